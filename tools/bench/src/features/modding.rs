//! Hot reload and `check`.

use super::compare;
use crate::{Result, report::Comparison};
use inkfolk::{
    Canvas, Character, Folders, Frame, Gpu, Library, Quality, Rect,
    glam::{Affine2, UVec2, Vec2},
    reload::Watcher,
    scene::Registry,
};
use inkfolk_tests::legacy;
use resvg::usvg;
use std::time::Duration;

/// A character on a canvas, whose library is watched.
pub struct WatchedCharacter {
    folder: tempfile::TempDir,
    character: Character,
    watcher: Watcher,
    canvas: Canvas,
    saves: u32,
}

fn folders(folder: &tempfile::TempDir) -> Folders {
    Folders { assets: Some(folder.path().to_owned()), mods: Vec::new() }
}

impl WatchedCharacter {
    pub fn new(gpu: &Gpu, scale: usize) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        legacy::write(folder.path(), scale)?;
        let library = Library::open(&folders(&folder))?;
        let (character, watcher) =
            (Character::new(&library, legacy::RACE)?, Watcher::new(&library, || {})?);
        Ok(Self { folder, character, watcher, canvas: Canvas::new(gpu, Quality::Live)?, saves: 0 })
    }

    /// Saves one of its parts' drawings, and waits for the new picture.
    pub fn save(&mut self) -> Result<()> {
        let file = self.folder.path().join("Parts/頭1/x0y0.svg");
        let width = |saves: u32| if saves.is_multiple_of(2) { "1E-03" } else { "4E-03" };
        std::fs::write(
            &file,
            std::fs::read_to_string(&file)?.replace(width(self.saves), width(self.saves + 1)),
        )?;
        self.saves += 1;
        self.character.refresh(
            &self.watcher.wait(Duration::from_secs(10)).ok_or("the save was not noticed")?.library,
        )?;
        let mut frame = Frame {
            view: Rect::new(Vec2::ZERO, Vec2::ONE)
                .fitted_into(Rect::new(Vec2::ZERO, Vec2::splat(512.0))),
            ..Frame::default()
        };
        self.character.draw(&mut frame, Affine2::IDENTITY, 0);
        Ok(self.canvas.render(&frame, UVec2::splat(512)).map(drop)?)
    }
}

pub fn run(gpu: &Gpu) -> Result<Vec<Comparison>> {
    let (mut large, mut usual) = (WatchedCharacter::new(gpu, 10)?, WatchedCharacter::new(gpu, 1)?);
    let reload = compare(
        21,
        ("From a saved part to its new picture, of 1,750 parts", &mut || large.save()),
        ("of 175", &mut || usual.save()),
    )?;

    let files = usual
        .folder
        .path()
        .join("Parts")
        .read_dir()?
        .flatten()
        .flat_map(|part| part.path().read_dir().into_iter().flatten().flatten());
    let drawings = files
        .map(|file| file.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "svg"));
    let texts: Vec<String> =
        drawings.map(std::fs::read_to_string).collect::<std::io::Result<_>>()?;
    let mut parse = || {
        Ok(texts.iter().try_for_each(|text| {
            usvg::Tree::from_str(text, &Default::default(), &Default::default()).map(drop)
        })?)
    };
    let mut check =
        || match inkfolk::check::check(&folders(&usual.folder), &Registry::default()).first() {
            Some(message) => Err(message.to_string().into()),
            None => Ok(()),
        };
    Ok(vec![
        reload,
        compare(
            7,
            (&format!("`check` of {} SVGs", texts.len()), &mut check),
            ("usvg parsing them from memory, on one thread", &mut parse),
        )?,
    ])
}
