//! The game's screens, driven without a window.

use super::{compare, compare_timed};
use crate::{Result, report::Comparison};
use inkfolk::{Canvas, Folders, Frame, Gpu, Quality, app::Tick, glam::UVec2};
use inkfolk_game::{Game, Start, egui};
use std::{path::Path, time::Instant};

const SIZE: UVec2 = UVec2::new(1280, 760);

struct Player {
    game: Game,
    tick: Tick,
    frame: Frame,
    canvas: Canvas,
}

impl Player {
    fn new(gpu: &Gpu, mods: &[&Path]) -> Result<Self> {
        let folders = Folders {
            assets: None,
            mods: mods.iter().map(|folder| folder.to_path_buf()).collect(),
        };
        Ok(Self {
            game: Game::new(Start { folders, is_scripted: true, ..Start::default() })?,
            tick: Tick::start(SIZE),
            frame: Frame::default(),
            canvas: Canvas::new(gpu, Quality::Live)?,
        })
    }

    /// The panels are laid out, and what lies under them is drawn.
    fn show(&mut self) -> Result<()> {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                Default::default(),
                SIZE.as_vec2().to_array().into(),
            )),
            ..Default::default()
        };
        self.game.show(input, &self.tick, &mut self.frame).textures_delta.clear();
        Ok(self.canvas.draw(&self.frame, SIZE).and_then(|()| self.canvas.finish())?)
    }

    /// The time from choosing to the frame that shows it. Its thumbnails are then left to finish.
    fn choose(
        &mut self,
        [before, after]: [(Option<&str>, Option<&str>); 2],
    ) -> Result<std::time::Duration> {
        self.game.create(before.0, before.1)?;
        self.show()?;
        std::thread::sleep(std::time::Duration::from_millis(400));
        let start = Instant::now();
        self.game.create(after.0, after.1)?;
        self.show()?;
        let time = start.elapsed();
        std::thread::sleep(std::time::Duration::from_millis(400));
        Ok(time)
    }
}

/// A mod that brings the hats to this many.
fn hats(count: usize) -> Result<tempfile::TempDir> {
    let (folder, library) = (tempfile::tempdir()?, inkfolk::Library::open(&Folders::default())?);
    std::fs::write(folder.path().join("manifest.yaml"), "id: hats")?;
    for hat in library.catalog().parts_in("hat").count()..count {
        let part = folder.path().join(format!("Parts/Hat{hat}"));
        std::fs::create_dir_all(&part)?;
        std::fs::write(part.join("part.yaml"), "slot: hat")?;
        std::fs::write(
            part.join("x0y0.svg"),
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -70 380 470"><circle cx="180" cy="40" r="{}"/></svg>"#,
                40 + hat % 50
            ),
        )?;
    }
    Ok(folder)
}

pub fn run(gpu: &Gpu) -> Result<Vec<Comparison>> {
    let mut running = Player::new(gpu, &[])?;
    let mut next = || {
        running.tick.step_to((running.tick.time * 60.0).round() as u64 + 1);
        running.show()
    };
    let first = compare(
        5,
        ("The game, from its start to its first frame", &mut || Player::new(gpu, &[])?.show()),
        ("a later frame of the village", &mut next),
    )?;

    let mods = [hats(500)?, hats(20)?];
    let (mut many, mut few) =
        (Player::new(gpu, &[mods[0].path()])?, Player::new(gpu, &[mods[1].path()])?);
    let slot = [(Some("human"), Some("torso")), (None, Some("hat"))];
    let opening = compare_timed(
        7,
        ("The creator, opening a slot of 500 parts", &mut || many.choose(slot)),
        ("of 20", &mut || few.choose(slot)),
    )?;
    let races = |[from, to]: [&'static str; 2]| [(Some(from), None), (Some(to), None)];
    let race = compare_timed(
        5,
        ("The creator, changing to the drake", &mut || many.choose(races(["human", "drake"]))),
        ("to the human", &mut || few.choose(races(["drake", "human"]))),
    )?;
    Ok(vec![first, opening, race])
}
