//! State machines.

use crate::support::*;
use inkfolk::{Animator, Fault};

const MACHINE: &str = "parameters: {speed: 0, tired: false}
triggers: [hop]
states:
  idle: null
  move: {blend: speed, clips: {walk: 1, run: 2}}
  hop: hop
  rest: null
transitions:
- {from: any, to: hop, when: hop}
- {from: idle, to: move, when: speed > 0 and not tired}
- {from: move, to: idle, when: speed <= 0}
- {from: hop, to: rest, after: end}
- {from: rest, to: idle, after: 0.25}
";

fn machine() -> Playing {
    let stride = |seconds: f32, degrees: u32| {
        format!(
            "loop: true\ntravel: {degrees}\ntracks:\n  head.rotation: [{{time: 0, value: 0}}, {{time: {seconds}, value: {degrees}}}]"
        )
    };
    let hop = "tracks:\n  head.y: [{time: 0, value: 0}, {time: 0.5, value: -10}]\nevents: [{time: 0.5, name: land}]";
    let mut doll = Playing::new(
        &[
            ("walk", &stride(1.0, 100)),
            ("run", &stride(0.5, 300)),
            ("hop", hop),
            ("../States/doll", MACHINE),
        ],
        "",
    );
    doll.animator = Animator::with_states(&doll.character, "doll").unwrap();
    doll
}

#[test]
fn a_machine_follows_parameters_triggers_and_time() {
    let mut doll = machine();
    let mut after = |seconds: f32, change: fn(&mut Animator) -> inkfolk::Result<()>| {
        change(&mut doll.animator).unwrap();
        doll.step(seconds) + doll.animator.state(0).unwrap()
    };
    assert_eq!(
        after(0.1, |animator| animator.set("tired", true).and(animator.set("speed", 1))),
        "idle"
    );
    assert_eq!(after(0.1, |animator| animator.set("tired", false)), "move");
    assert_eq!(after(0.4, |animator| animator.trigger("hop")), "hop");
    assert_eq!(after(0.3, |_| Ok(())), "landrest");
    assert_eq!(after(0.1, |_| Ok(())), "move");
    let fault = doll.animator.set("sped", 1).unwrap_err();
    assert_eq!(
        (fault.fault, fault.help.as_deref()),
        (Fault::UnknownName, Some("did you mean `speed`?"))
    );
}

#[test]
fn one_long_frame_passes_through_states_as_many_short_ones_do() {
    let ends = [1, 100].map(|steps| {
        let mut doll = machine();
        doll.animator.set("speed", 1).and(doll.animator.trigger("hop")).unwrap();
        (
            String::from_iter((0..steps).map(|_| doll.step(1.0 / steps as f32))),
            doll.pose("head").rotation.round(),
        )
    });
    assert_eq!(ends, [("land".to_owned(), 25.0), ("land".to_owned(), 25.0)]);
}

#[test]
fn a_blend_keeps_its_clips_in_step_and_says_how_far_they_travel() {
    let mut doll = machine();
    doll.animator.set("speed", 1.5).unwrap();
    // Half of the blend's own length of 0.75 s.
    doll.step(0.375);
    assert!(
        (doll.pose("head").rotation - 100.0).abs() < 1e-3
            && (doll.animator.travel() - 100.0).abs() < 1e-3
    );
}

#[test]
fn a_bad_machine_gets_a_located_message() {
    for (from, to, said) in [
        ("to: rest", "to: rets", ["did you mean `rest`", ":12:19"]),
        ("speed <= 0", "sped <= 0", ["did you mean `speed`", ":11:32"]),
        ("speed <= 0", "speed <= 0.5", ["without time passing: idle → move → idle", ":11:"]),
        ("speed > 0 and", "speed = 0 and", ["`==`", ":10:"]),
        ("blend: speed", "blend: hop", ["no parameter `hop`", ":5:"]),
    ] {
        let message = Folder::with_doll()
            .file("Assets/States/doll.yaml", MACHINE.replace(from, to))
            .fault("race: doll")
            .to_string();
        assert!(said.iter().all(|part| message.contains(part)), "{message}");
    }
}
