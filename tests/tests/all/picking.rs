use crate::support::*;
use inkfolk::{Frame, Instance, Quality, glam::*};

const FACE: &str = r##"<circle id="face" cx="50" cy="50" r="42" fill="tan"/>
<g id="glasses"><path d="M30 30H70V60H30ZM35 35H65V55H35Z" fill-rule="evenodd"/></g>
<rect id="ghost" x="40" y="70" width="20" height="10" fill-opacity="0"/>
<clipPath id="c"><rect x="10" y="40" width="8" height="20"/></clipPath><rect id="patch" x="10" y="40" width="16" height="20" clip-path="url(#c)"/>
<mask id="m"><rect width="100" height="100" fill="white"/><rect x="72" y="50" width="30" height="30"/></mask>
<g opacity=".5" mask="url(#m)"><rect id="veil" x="74" y="40" width="12" height="20" fill="red" stroke="red"/></g>
<rect id="blush" x="45" y="62" width="10" height="5" fill="pink" style="mix-blend-mode:multiply"/>
<path id="lash" d="M40 20.25H60" stroke="black" stroke-width=".02"/>"##;

fn name_at(frame: &Frame, x: u32, y: u32) -> Option<String> {
    canvas(Quality::Live)
        .pick(frame, 2 * uvec2(x, y))
        .unwrap()
        .map(|hit| hit.shape().name().unwrap().to_owned())
}

#[test]
fn a_pick_finds_the_frontmost_shape_that_shows() {
    let frame = frame(&artwork(&[FACE]), 0.0);
    let expected = [
        (32, 45, "glasses"),
        (50, 45, "face"),
        (50, 75, "face"),
        (14, 50, "patch"),
        (22, 50, "face"),
        (80, 45, "veil"),
        (80, 55, "face"),
        (50, 64, "blush"),
        (50, 20, "lash"),
    ];
    for (x, y, name) in expected {
        assert_eq!(name_at(&frame, x, y).as_deref(), Some(name), "at {x}, {y}");
    }
    assert_eq!(name_at(&frame, 2, 2), None);
}

#[test]
fn a_pick_follows_the_morph_and_names_the_instance() {
    let dot = artwork(&[
        r#"<circle id="dot" cx="20" cy="20" r="9"/>"#,
        r#"<circle id="dot" cx="80" cy="20" r="9"/>"#,
    ]);
    let mut frame = frame(&dot, 0.0);
    frame.instances.push(Instance { morph: Vec2::X, tag: 77, ..Instance::new(dot) });
    let hit = canvas(Quality::Live).pick(&frame, uvec2(160, 40)).unwrap().unwrap();
    assert_eq!((hit.instance, hit.tag), (1, 77));
    assert_eq!(name_at(&frame, 50, 20), None);
}

#[test]
fn the_id_picture_agrees_with_single_picks_and_has_flat_colours() {
    let frame = frame(&artwork(&[FACE]), 0.0);
    let ids = canvas(Quality::Live).render_ids(&frame, SIZE).unwrap();
    for (x, y) in (0..100).map(|step| (step, 45 + step % 20)) {
        assert_eq!(
            ids.hit(2 * uvec2(x, y)).map(|hit| hit.shape().name().unwrap().to_owned()),
            name_at(&frame, x, y)
        );
    }
    let colours: std::collections::HashSet<_> = ids.to_picture().pixels.into_iter().collect();
    assert_eq!(colours.len(), 7, "six shapes and the background");
}

#[test]
fn a_requested_pick_arrives_without_being_waited_for() {
    let (frame, mut canvas) = (frame(&artwork(&[FACE]), 0.0), canvas(Quality::Live));
    canvas.request_pick(&frame, uvec2(2, 2)).unwrap();
    canvas.request_pick(&frame, uvec2(100, 90)).unwrap();
    assert!(canvas.is_settling());
    canvas.finish().unwrap();
    assert_eq!(canvas.poll_pick().unwrap().flatten().unwrap().shape().name(), Some("face"));
    assert!(canvas.poll_pick().unwrap().is_none());
}
