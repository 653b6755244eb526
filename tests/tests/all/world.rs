//! Entities, systems, commands, observers and relationships.

use inkfolk::{Diagnostic, Fault, Result, world::*};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex};

#[derive(Debug, Default, PartialEq)]
struct Log(Vec<String>);

fn log(world: &mut World, line: impl ToString) -> Result<()> {
    world.singleton_mut::<Log>().unwrap().0.push(line.to_string());
    Ok(())
}

fn logged(world: &mut World) -> String {
    std::mem::take(&mut world.singleton_mut::<Log>().unwrap().0).join(" ")
}

fn new_world() -> World {
    let mut world = World::new();
    world.set_singleton(Log::default());
    world
}

/// Counts down through the queue, and fails at 13.
#[derive(Serialize, Deserialize)]
struct Count(u32);

impl Command for Count {
    const NAME: &str = "count";

    fn apply(self, world: &mut World) -> Result<()> {
        match self.0 {
            13 => return Err(Diagnostic::error("unlucky")),
            0 => {}
            more => world.commands().queue(Self(more - 1)),
        }
        let entity = world.spawn((self.0,));
        log(
            world,
            format!(
                "{}{}",
                self.0,
                if self.0 == 0 { world.id(entity).unwrap().to_string() } else { String::new() }
            ),
        )
    }
}

#[test]
fn an_entity_that_has_gone_never_comes_back() {
    let mut world = World::new();
    let first = world.spawn((1u8, 2u16, 3u32, 4u64, 5i8, 6i16));
    assert_eq!(
        world
            .query::<Without<With<(&u8, &u16, &u32, &u64, &i8, &i16), &u8>, &bool>>()
            .iter()
            .count(),
        1
    );
    let id = world.id(first).unwrap();
    world.despawn(first).unwrap();
    let second = world.spawn((7u8,));
    assert_eq!((first.id(), world.contains(first), world.find(id)), (second.id(), false, None));
    assert!(
        world.get::<u8>(first).is_none()
            && world.insert(first, 0u8).is_err()
            && world.despawn(first).is_err()
    );
}

#[test]
fn systems_run_in_order_on_their_own_ticks_with_commands_drained_between() {
    let mut world = new_world();
    world.add_system(Runs::Timed, |world, seconds| {
        world.commands().queue(Count(13));
        world.commands().queue(Count(14));
        log(world, seconds)
    });
    let logical = world.add_system(Runs::Logical, |world, _| log(world, "turn"));
    world.add_system(Runs::Always, move |world, _| {
        let was_there = world.remove_system(logical);
        log(world, was_there)
    });
    world.run(Tick::Logical);
    world.run(Tick::Timed(0.5));
    world.run(Tick::Logical);
    assert_eq!(logged(&mut world), "turn true 0.5 14 false false");
    assert_eq!(world.take_errors(), vec![Diagnostic::error("command `count` failed: unlucky"); 2]);
}

#[test]
fn a_recorded_run_replays_to_the_same_world() {
    let start = || {
        let mut world = new_world();
        world.register_command::<Count>();
        world.add_system(Runs::Timed, |world, seconds| {
            world.commands().queue(Count(seconds as u32));
            Ok(())
        });
        world
    };
    let (mut first, mut second) = (start(), start());
    first.start_recording();
    for turn in 0..4 {
        first.commands().queue(Count(turn));
        if turn == 2 { first.drain() } else { first.run(Tick::Timed(turn as f32)) }
    }
    let text = serde_json::to_string(&first.stop_recording()).unwrap();
    second.replay(&serde_json::from_str(&text).unwrap()).unwrap();
    assert_eq!((first.len(), logged(&mut first)), (17, logged(&mut second)));
    assert_eq!(
        new_world().replay(&serde_json::from_str(&text).unwrap()).unwrap_err().fault,
        Fault::UnknownName
    );
}

#[test]
fn observers_hear_of_each_change_once() {
    let (mut world, heard) = (World::new(), Arc::new(Mutex::new(Vec::new())));
    let ear = |name: &'static str| {
        let heard = heard.clone();
        move |_: &World, changed: &Changed| {
            heard.lock().unwrap().push(format!(
                "{name}+{}-{}~{}",
                changed.added.len(),
                changed.removed.len(),
                changed.modified.len()
            ))
        }
    };
    let everything = world.observe_entities(ear("all"));
    world.observe_component::<u8>(ear("u8"));
    world.observe_query::<Without<&u16, &bool>>(ear("query"));
    let after = |world: &mut World| {
        world.drain();
        std::mem::take(&mut *heard.lock().unwrap()).join(" ")
    };
    let [a, b, brief] = [(); 3].map(|()| world.spawn((1u8, 1u16)));
    world.despawn(brief).unwrap();
    *world.get_mut::<u8>(a).unwrap() += 1;
    assert_eq!(after(&mut world), "all+2-0~0 u8+2-0~0 query+2-0~0");
    for _ in 0..3 {
        world.query_mut::<(&mut u8, &u16)>().for_each(|(number, _)| *number += 1);
    }
    assert_eq!(after(&mut world), "all+0-0~2 u8+0-0~2");
    assert!(world.remove_observer(everything));
    world.insert(a, true).unwrap();
    world.remove::<u8>(b);
    assert_eq!([after(&mut world), after(&mut world)], ["u8+0-1~0 query+0-1~0", ""]);
}

#[test]
fn relationships_go_both_ways_and_end_with_their_entities() {
    struct Likes;
    impl Relation for Likes {}
    let mut world = World::new();
    let [root, child, grandchild, fan] = [(); 4].map(|()| world.spawn(()));
    for (source, target) in [(child, fan), (child, root), (grandchild, child)] {
        world.relate::<ChildOf>(source, target).unwrap();
    }
    for target in [child, grandchild, child] {
        world.relate::<Likes>(fan, target).unwrap();
    }
    assert_eq!(
        (world.children(fan), world.children(root), world.sources::<Likes>(child)),
        (&[][..], &[child][..], &[fan][..])
    );
    assert_eq!(world.relate::<ChildOf>(root, grandchild).unwrap_err().fault, Fault::Cycle);
    world.despawn(root).unwrap();
    assert_eq!((world.entities(), world.targets::<Likes>(fan)), (vec![fan], &[][..]));
}
