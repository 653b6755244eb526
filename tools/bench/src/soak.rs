//! A long run of small frames in which everything keeps changing, to show that memory stays flat.

use crate::{
    Result,
    features::{modding::WatchedCharacter, sizes::memory},
};
use inkfolk::{
    Animator, Canvas, Character, Folders, Frame, Gpu, Library, Quality, Rect,
    glam::{UVec2, Vec2},
    scene::{self, Registry, Transform},
    source::Changes,
};

fn report(what: &str, done: u32, gpu: &Gpu) {
    let held =
        memory(std::process::id(), "VmRSS").map_or("unknown".to_owned(), |mib| format!("{mib:.1}"));
    println!("| {done} {what} | {held} | {:.1} |", gpu.buffer_bytes() as f64 / f64::from(1 << 20));
}

/// With `INKFOLK_VALIDATE=1`, any message of the validation layer ends it.
pub fn run(gpu: &Gpu, frames: u32) -> Result<()> {
    println!("| After | Process, MiB | GPU buffers, MiB |\n|---|--:|--:|");
    let (mut library, mut canvas, mut frame) =
        (Library::open(&Folders::default())?, Canvas::new(gpu, Quality::Live)?, Frame::default());
    let races: Vec<String> = library.catalog().races().map(str::to_owned).collect();
    let mut world = scene::new_world(&library, &Registry::default());
    for number in 1..=frames {
        let turn = number as usize;
        if number % 50 == 1 {
            let character =
                Character::random(&library, &races[turn / 50 % races.len()], number.into())?;
            let mut animator = Animator::of_race(&character)?;
            animator.set("speed", (number / 50 % 3) as u8)?;
            world.spawn((Transform::default(), character, animator));
            world.entities().into_iter().rev().skip(1).try_for_each(|old| world.despawn(old))?;
        }
        for character in world.query_mut::<&mut Character>().filter(|_| number % 20 == 0) {
            let pupils: Vec<_> = character.fitting("pupils")?.cloned().collect();
            character.set_part("pupils", pupils[turn / 20 % pupils.len()].id())?;
        }
        if number % 500 == 0 {
            let changes =
                Changes::from_iter([
                    ["Parts/Hair", "Parts/Drake", "Animations", "Parts/Tops"][turn / 500 % 4]
                ]);
            library = library.reloaded(&changes)?;
            scene::refresh(&mut world, &library, &changes).into_iter().try_for_each(Err)?;
        }
        world.run(crate::village::STEP);
        let (size, zoom) =
            (UVec2::new(24 + number / 90 % 24, 32), (number as f32 * 0.013).sin().exp2());
        frame.clear();
        frame.view = Rect::new(Vec2::new(-200.0, -300.0), Vec2::splat(700.0) * zoom)
            .fitted_into(Rect::new(Vec2::ZERO, size.as_vec2()));
        scene::draw(&world, &mut frame, None);
        canvas.draw(&frame, size)?;
        if number % (frames / 5).max(1) == 0 {
            canvas.finish()?;
            report("frames", number, gpu);
        }
    }
    drop((world, canvas));
    let (mut thumbnails, saves) = (WatchedCharacter::new(gpu, 1)?, frames / 100);
    for save in 1..=saves {
        thumbnails.save()?;
        if save % (saves / 4).max(1) == 0 {
            report("saves under a watcher", save, gpu);
        }
    }
    Ok(())
}
