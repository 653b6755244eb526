//! Many characters with no entities.

use crate::support::*;
use inkfolk::{
    Animator, Character, Crowd, Folders, Frame, Library, Rect,
    crowd::{Depth, Member},
    glam::*,
    scene::{self, Registry, Transform},
    source::Changes,
    world::Tick,
};

/// The tag of each character in a frame, from back to front.
fn order(frame: &Frame) -> Vec<u32> {
    let mut tags = Vec::from_iter(
        frame.instances.iter().map(|instance| instance.tag).chain(frame.figures.tags()),
    );
    tags.dedup_by_key(|tag| Character::untag(*tag).0);
    tags.into_iter().map(|tag| Character::untag(tag).0).collect()
}

#[test]
fn a_crowd_draws_what_a_world_of_the_same_characters_does() {
    let library = Library::open(&Folders::default()).unwrap();
    let (mut crowd, mut world) =
        (Crowd::default(), scene::new_world(&library, &Registry::default()));
    for (seed, race) in (0..200).zip(Vec::from_iter(library.catalog().races()).into_iter().cycle())
    {
        let character = Character::random(&library, race, seed).unwrap();
        let mut animator = Animator::of_race(&character).unwrap();
        animator.set("speed", (seed % 3) as u8).unwrap();
        let transform = Transform::at(Vec2::from_angle(seed as f32) * 50.0 * seed as f32);
        let depth = Depth { z: (seed % 2) as f32, by_y: seed % 5 > 0 };
        world.spawn((character.clone(), animator.clone(), transform, depth));
        crowd.add(Member {
            character,
            animator: Some(animator),
            transform: transform.matrix(),
            depth,
        });
    }
    for _ in 0..10 {
        crowd.update(0.05);
        world.run(Tick::Timed(0.05));
    }
    for (area, counts) in
        [(None, 200..=200), (Some(Rect::new(Vec2::ZERO, Vec2::splat(500.0))), 5..=100)]
    {
        let [mut ours, mut theirs] = [(); 2].map(|()| Frame::default());
        crowd.draw(&mut ours, area);
        scene::draw(&world, &mut theirs, area);
        assert!(counts.contains(&order(&ours).len()));
        assert_eq!(order(&ours), order(&theirs));
        assert!(
            ours.bounds().min.abs_diff_eq(theirs.bounds().min, 0.01)
                && ours.bounds().max.abs_diff_eq(theirs.bounds().max, 0.01)
        );
    }
}

#[test]
fn members_are_sorted_by_where_they_stand_and_keep_their_ids() {
    let (doll, mut crowd) = (Folder::with_doll().doll(""), Crowd::default());
    let ids = [5.0, 0.0, 9.0, 5.0].map(|y| {
        crowd.add(Member {
            transform: Affine2::from_translation(vec2(0.0, y)),
            ..Member::new(doll.clone())
        })
    });
    let drawn = |crowd: &Crowd| {
        let mut frame = Frame::default();
        crowd.draw(&mut frame, None);
        frame
    };
    let before = drawn(&crowd);
    assert_eq!(order(&before), [1, 0, 3, 2]);
    assert!(crowd.remove(ids[1]).is_some() && crowd.get(ids[1]).is_none());
    crowd[ids[2]].depth.z = -1.0;
    assert_eq!(order(&drawn(&crowd)), [2, 0, 3]);
    let picked = [before.figures.tags().next(), before.figures.tags().last()]
        .map(|tag| crowd.picked(tag.unwrap()).map(|(id, _)| id));
    assert_eq!(picked, [None, Some(ids[2])]);
}

#[test]
fn a_crowd_takes_a_reloaded_clip_at_once() {
    let folder = Folder::with_doll();
    let clip = |x: u8| {
        folder.file(
            "Assets/Animations/nod.yaml",
            format!("tracks: {{head.x: [{{time: 0, value: {x}}}]}}"),
        )
    };
    let (doll, mut crowd) = (clip(1).doll(""), Crowd::default());
    let (library, mut animator) = (doll.library().clone(), Animator::new(&doll));
    animator.play("nod", 0.0).unwrap();
    let id = crowd.add(Member { animator: Some(animator), ..Member::new(doll) });
    let changes = Changes::from_iter([clip(7).path("Assets/Animations/nod.yaml")]);
    assert_eq!(crowd.refresh(&library.reloaded(&changes).unwrap()), []);
    assert_eq!(crowd[id].character.pose_mut("head").unwrap().offset.x, 7.0);
}
