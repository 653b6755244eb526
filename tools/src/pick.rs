use crate::{
    report,
    shot::Options,
    target::{Opener, Target},
};
use inkfolk::{Canvas, Character, Diagnostic, Folders, Gpu, Result, glam::UVec2};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Pick {
    /// An SVG file, a part's folder, a race's or character's file, or the id of a race or part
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
            .and_then(|mut target| Ok((self.options.shoot(&mut target)?, target)));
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
        let answer = canvas.pick(&shot.frame, pixel)?.map(|hit| {
            let (place, part) = match &target {
                Target::Drawing(_) => (None, None),
                Target::Part(part) => (None, Some(part)),
                Target::Character(character) => {
                    let place = &character.places()[Character::untag(hit.tag).1];
                    (Some(place.name()), place.part())
                }
            };
            let shape = hit.shape();
            serde_json::json!({ "place": place, "part": part.map(|part| part.info().id()), "field": shape.field.as_deref(), "shape": shape.name() })
        });
        report::print(&serde_json::json!(answer).to_string())
    }
}
