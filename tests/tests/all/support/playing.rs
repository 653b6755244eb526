use super::Folder;
use inkfolk::{Animator, Character, character::Pose, glam::Affine2};

/// A doll with an animator.
pub struct Playing {
    pub character: Character,
    pub animator: Animator,
    _folder: Folder,
}

impl Playing {
    /// `clips` are files in `Animations`, and `yaml` has the doll's further keys.
    pub fn new(clips: &[(&str, &str)], yaml: &str) -> Self {
        let folder = Folder::with_doll();
        for (name, text) in clips {
            folder.file(&format!("Assets/Animations/{name}.yaml"), text);
        }
        let character = folder.doll(yaml);
        Self { animator: Animator::new(&character), character, _folder: folder }
    }

    /// Returns the names of the events, run together.
    pub fn step(&mut self, seconds: f32) -> String {
        self.animator.update(&mut self.character, seconds, Affine2::IDENTITY);
        self.animator.events().iter().map(|event| &*event.name).collect()
    }

    pub fn pose(&self, place: &str) -> Pose {
        self.character.poses()[self.character.place_index(place).unwrap()]
    }
}
