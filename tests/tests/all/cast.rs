//! The base game's art.

use crate::support::*;
use inkfolk::{Character, Folders, Frame, Library, Quality, Rect, drawing::Drawing, glam::*};

fn library() -> Library {
    Library::open(&Folders::default()).unwrap()
}

/// Side by side, each in a cell of the same size.
fn row(characters: &[Character]) -> inkfolk::Picture {
    let cell = vec2(110.0, 170.0);
    let view = characters.iter().map(Character::bounds).fold(Rect::EMPTY, Rect::union);
    let mut frame = Frame::default();
    for (index, character) in characters.iter().enumerate() {
        character.draw(
            &mut frame,
            view.fitted_into(Rect::new(cell.with_y(0.0) * index as f32, cell).grown(-3.0)),
            0,
        );
    }
    canvas(Quality::High)
        .render(&frame, (cell * vec2(characters.len() as f32, 1.0)).as_uvec2())
        .unwrap()
}

#[test]
fn every_part_and_outfit_loads_without_a_warning() {
    let library = library();
    for part in library.catalog().parts() {
        library.load(part, None).unwrap();
        assert_eq!(part.license(), Some("CC0-1.0"), "{}", part.id());
        assert!(part.tags().next().is_some(), "{} has no tags", part.id());
    }
    for outfit in library.catalog().outfits() {
        Character::new(&library, "human").unwrap().set_outfits(&[outfit]).unwrap();
    }
    assert_eq!(library.take_warnings(), []);
}

#[test]
fn every_face_has_its_expressions() {
    let library = library();
    let wanted: [(&str, &[&str]); 3] = [
        ("eyes", &["blink"]),
        ("pupils", &["look_left", "look_right", "look_up", "look_down"]),
        ("mouth", &["smile", "frown", "open"]),
    ];
    for (slot, expressions) in wanted {
        assert!(library.catalog().parts_in(slot).count() > 2);
        for part in library.catalog().parts_in(slot) {
            assert!(
                expressions.iter().all(|wanted| part.expressions().any(|own| own == *wanted)),
                "{}",
                part.id()
            );
        }
    }
}

#[test]
fn each_race_at_its_morph_extremes() {
    let library = library();
    let pictures: Vec<_> = library
        .catalog()
        .races()
        .map(|race| {
            let extreme = |morph: Vec2| {
                let mut character = Character::new(&library, race).unwrap();
                character.poses_mut().iter_mut().for_each(|pose| pose.morph = morph);
                character
            };
            (race, row(&[Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(extreme)))
        })
        .collect();
    let failures = pictures.iter().filter(|(race, picture)| {
        std::panic::catch_unwind(|| assert_picture(picture, &format!("race-{race}"))).is_err()
    });
    assert_eq!(failures.count(), 0);
}

#[test]
fn random_figures_are_light_and_match_their_export() {
    let library = library();
    for (seed, race) in (0..40).zip(Vec::from_iter(library.catalog().races()).into_iter().cycle()) {
        let character = Character::random(&library, race, seed).unwrap();
        let frame = Frame {
            view: character.bounds().fitted_into(Rect::new(Vec2::ZERO, SIZE.as_vec2())),
            ..frame_of(&character)
        };
        let drawings: Vec<Drawing> = frame
            .instances
            .iter()
            .filter(|instance| !instance.is_stencil)
            .map(|instance| frame.drawing_of(instance))
            .collect();
        assert!(
            drawings.iter().map(|drawing| drawing.shapes.len()).sum::<usize>() <= 125,
            "{race} {seed}"
        );
        render_checked(&frame);
    }
    assert_eq!(library.take_warnings(), []);
}

#[test]
fn the_manuals_human_is_dressed_and_has_a_face() {
    let manual = std::fs::read_to_string("../docs/characters.md").unwrap();
    let race = manual.split("```yaml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_picture(
        &row(&[Character::from_yaml(&library(), race, "human.yaml").unwrap()]),
        "manual-human",
    );
}
