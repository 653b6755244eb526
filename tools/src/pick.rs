use crate::{report, shot::Options};
use inkfolk::{
    Canvas, Character, Diagnostic, Folders, Gpu, Result,
    export::{Opener, Target},
    glam::UVec2,
    scene::{self, Prop, Tag},
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Pick {
    /// An SVG file, a part's folder, the file of a race, character or scene, or the id of a race, part or scene
    target: PathBuf,
    /// The pixel's column, from 0
    x: u32,
    /// The pixel's row, from 0
    y: u32,
    #[command(flatten)]
    options: Options,
}

impl Pick {
    pub fn run(&self, folders: Folders) -> Result<()> {
        let (opener, mut warnings) = (Opener::new(folders), Vec::new());
        let opened = opener
            .open(&self.target, &mut warnings)
            .and_then(|mut target| Ok((self.options.shot().take(&mut target)?, target)));
        report::tell(opener.take_warnings().into_iter().chain(warnings));
        let (shot, target) = opened?;
        let pixel = UVec2::new(self.x, self.y);
        if pixel.cmpge(shot.size).any() {
            return Err(Diagnostic::error(format!(
                "pixel {}, {} is outside the picture, which is {} by {}",
                self.x, self.y, shot.size.x, shot.size.y
            )));
        }

        let mut canvas = Canvas::new(&Gpu::new(&Default::default())?, self.options.quality())?;
        let answer = canvas.pick(&shot.frame, pixel)?.and_then(|hit| {
            let shape = hit.shape();
            let mut answer = serde_json::json!({ "place": null, "part": null, "field": shape.field.as_deref(), "shape": shape.name() });
            let of_character = |answer: &mut serde_json::Value, character: &Character| {
                let place = &character.places()[Character::untag(hit.tag).1];
                (answer["place"], answer["part"]) = (place.name().into(), place.part().map(|part| part.info().id()).into());
            };
            match &target {
                Target::Drawing(_) => {}
                Target::Part(part) => answer["part"] = part.info().id().into(),
                Target::Character(character) => of_character(&mut answer, character),
                Target::Scene(world) => {
                    let (entity, place) = scene::picked(world, hit.tag)?;
                    answer["entity"] = world.id(entity).map(|id| id.to_string()).into();
                    answer["tag"] = world.get::<Tag>(entity).map(|tag| tag.0.clone()).into();
                    match place {
                        Some(_) => of_character(&mut answer, &*world.get::<Character>(entity)?),
                        None => answer["part"] = world.get::<Prop>(entity)?.part().map(|part| part.info().id()).into(),
                    }
                }
            }
            Some(answer)
        });
        report::print(&serde_json::json!(answer).to_string())
    }
}
