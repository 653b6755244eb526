//! The timing of GIFs and APNGs.

use crate::support::*;
use inkfolk::{Character, Folders, Library, export::*};

fn sliding(seconds: f32) -> Folder {
    let folder = Folder::with_doll();
    let clip = format!(
        "loop: true\ntracks: {{body.x: [{{time: 0, value: -20}}, {{time: {seconds}, value: 20}}]}}"
    );
    folder.file("Assets/Animations/slide.yaml", clip);
    folder
}

/// Each frame's milliseconds.
fn delays(folder: &Folder, name: &str) -> Vec<f32> {
    let file = std::io::BufReader::new(std::fs::File::open(folder.path(name)).unwrap());
    let mut delays = Vec::new();
    if name.ends_with("gif") {
        let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            delays.push(10.0 * f32::from(frame.delay));
        }
    } else {
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        while reader.next_frame(&mut pixels).is_ok() {
            let control = reader.info().frame_control.unwrap();
            delays.push(1000.0 * f32::from(control.delay_num) / f32::from(control.delay_den));
        }
    }
    delays
}

#[test]
fn a_film_has_its_clips_length_in_even_frames_that_no_browser_slows() {
    for (seconds, fps) in [(1.0, 60), (0.9, 12), (0.53, 25), (0.5, 240)] {
        let folder = sliding(seconds);
        // A GIF counts in hundredths of a second.
        for (name, shortest, grain) in [("a.gif", 20.0, 10.0), ("a.apng", 10.5, 1.0)] {
            folder.succeed(&format!(
                "render doll --animation slide --fps {fps} --view 0,0,100,100 --width 200 -o {name}"
            ));
            let delays = delays(&folder, name);
            let [least, most] =
                [f32::min, f32::max].map(|pick| delays.iter().copied().reduce(pick).unwrap());
            let is_whole = (delays.iter().sum::<f32>() - 1000.0 * seconds).abs() < 1.0;
            assert!(
                is_whole && least >= shortest && most - least <= grain,
                "{name} of {seconds} s at {fps}: {delays:?}"
            );
        }
    }
}

#[test]
fn springs_loop_under_a_layer_that_does_not() {
    let library = Library::open(&Folders::default()).unwrap();
    let reel = |clips: &[&str]| {
        let fox = Character::new(&library, "wildkin").unwrap();
        let clips = Vec::from_iter(clips.iter().map(|clip| clip.to_string()));
        let reel = Reel::new(&fox, &Shot::default(), &[clips], 10.0).unwrap();
        Vec::from_iter(reel.frames().map(|frame| frame.bends.clone()))
    };
    // `happy` is a pose of the face alone.
    let (alone, layered) = (reel(&["run"]), reel(&["run", "happy"]));
    assert_eq!(alone, layered);
    assert_ne!(alone[0], alone[1]);
}
