//! Scanning a part library, the first picture from it, and wardrobes in a crowd.

use super::compare;
use crate::{Result, report::Comparison, scene::SIZE};
use inkfolk::{
    Canvas, Character, Folders, Frame, Gpu, Library, Quality, Rect,
    glam::{Affine2, UVec2, Vec2},
};
use std::path::Path;

fn open(folder: &Path) -> Result<Library> {
    Ok(Library::open(&Folders { assets: Some(folder.to_owned()), mods: Vec::new() })?)
}

fn first_picture(canvas: &mut Canvas, library: &Library) -> Result<()> {
    let character = Character::new(library, inkfolk_tests::legacy::RACE)?;
    let mut frame = Frame {
        view: character.bounds().fitted_into(Rect::new(Vec2::ZERO, Vec2::splat(512.0))),
        ..Frame::default()
    };
    character.draw(&mut frame, Affine2::IDENTITY, 0);
    Ok(canvas.render(&frame, UVec2::splat(512)).map(drop)?)
}

pub fn run(gpu: &Gpu) -> Result<Vec<Comparison>> {
    const TURNS: usize = 9;
    let (usual, large) = (tempfile::tempdir()?, tempfile::tempdir()?);
    inkfolk_tests::legacy::write(usual.path(), 1)?;
    inkfolk_tests::legacy::write(large.path(), 10)?;
    let scan = compare(
        TURNS,
        ("Scanning 1,750 parts", &mut || open(large.path()).map(drop)),
        ("175 parts", &mut || open(usual.path()).map(drop)),
    )?;

    // Each picture is the first from its library, which is kept so that freeing it is not timed.
    let picture_from = |folder: &Path| -> Result<_> {
        let libraries: Vec<Library> = (0..=TURNS).map(|_| open(folder)).collect::<Result<_>>()?;
        let (mut canvas, mut turn) = (Canvas::new(gpu, Quality::Live)?, 0);
        Ok(move || {
            turn += 1;
            first_picture(&mut canvas, &libraries[turn - 1])
        })
    };
    let picture = compare(
        TURNS,
        ("The first picture of a character, of 1,750 parts", &mut picture_from(large.path())?),
        ("of 175 parts", &mut picture_from(usual.path())?),
    )?;
    Ok(vec![scan, picture, clipped_pupils(gpu)?])
}

/// 1,000 random characters of the built-in art, posed and drawn anew in each frame.
fn clipped_pupils(gpu: &Gpu) -> Result<Comparison> {
    let library = Library::open(&Folders::default())?;
    let races: Vec<&str> = library.catalog().races().collect();
    let random = |seed: usize| Character::random(&library, races[seed % races.len()], seed as u64);
    let cast: Vec<Character> = (0..1000).map(random).collect::<inkfolk::Result<_>>()?;
    let scale = 96.0
        / cast
            .iter()
            .take(races.len())
            .map(|character| character.bounds().size().y)
            .fold(0.0, f32::max);
    let crowd = |is_clipped: bool| -> Result<_> {
        let (mut cast, mut canvas, mut frame, mut number) =
            (cast.clone(), Canvas::new(gpu, Quality::Live)?, Frame::default(), 0.0f32);
        Ok(move || {
            number += 1.0;
            frame.clear();
            for (index, character) in (0..).zip(&mut cast) {
                let swing = (number * 0.0371 + index as f32 * 0.618_034).fract();
                character.poses_mut().iter_mut().for_each(|pose| pose.morph = Vec2::splat(swing));
                let position = UVec2::new(index % 40, index / 40).as_vec2() * Vec2::new(47.0, 40.0)
                    + Vec2::new(10.0, 40.0);
                character.draw(
                    &mut frame,
                    Affine2::from_scale_angle_translation(
                        Vec2::splat(scale),
                        swing * 0.1,
                        position,
                    ),
                    index,
                );
            }
            frame
                .instances
                .edit(|instances| instances.retain(|instance| is_clipped || !instance.is_stencil));
            canvas.draw(&frame, SIZE)?;
            Ok(canvas.finish()?)
        })
    };
    compare(
        15,
        ("1,000 characters of the cast, pupils clipped", &mut crowd(true)?),
        ("not clipped", &mut crowd(false)?),
    )
}
