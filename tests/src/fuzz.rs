//! What the fuzzer runs. Nothing here may panic, whatever the bytes.

use inkfolk::{
    Artwork, Folders, Frame, Instance, Library, PartCatalog, Quality,
    glam::{UVec2, Vec2},
    morph::{Bend, Grid},
    scene::{self, Form, Registry, Scene},
    svg,
    world::Tick,
};
use std::sync::{Arc, LazyLock};

/// Gives a changed cooked scene its right hash and length, so that reading gets past them.
pub fn mend_hash(bytes: &mut [u8]) {
    if bytes.starts_with(b"WSCN") && bytes.len() >= 64 {
        let (hash, length) = (twox_hash::XxHash64::oneshot(0, &bytes[64..]), bytes.len() as u64);
        bytes[8..24].copy_from_slice([hash.to_le_bytes(), length.to_le_bytes()].as_flattened());
    }
}

/// Reads a binary scene, writes it again, and lets it live for a frame.
pub fn scene(bytes: &[u8], form: Form) {
    static LIBRARY: LazyLock<Option<Library>> =
        LazyLock::new(|| Library::open(&Folders::default()).ok());
    let (mut bytes, registry) = (bytes.to_vec(), Registry::default());
    mend_hash(&mut bytes);
    let Some((scene, library)) =
        Scene::from_bytes(&registry, &bytes, form, "fuzz").ok().zip(LIBRARY.as_ref())
    else {
        return;
    };
    if let Ok(again) = scene.to_bytes(form) {
        assert_eq!(
            Scene::from_bytes(&registry, &again, form, "fuzz").map(|again| again.len()),
            Ok(scene.len())
        );
    }
    // A path would lead the fuzzer round the disk.
    let mut world = scene::new_world(library, &registry);
    if !bytes.windows(4).any(|word| word == b"file") && scene.spawn(&mut world).is_ok() {
        world.run(Tick::Timed(1.0 / 60.0));
        scene::draw(&world, &mut Frame::default(), None);
    }
}

/// Scans the bytes as a palette of either kind.
pub fn palette(bytes: &[u8]) {
    static FOLDER: LazyLock<std::io::Result<tempfile::TempDir>> = LazyLock::new(tempfile::tempdir);
    let Ok(folder) = FOLDER.as_ref().map(|folder| folder.path()) else { return };
    for name in ["gpl", "yaml"] {
        let colors = folder.join(name).join("Colors");
        assert!(
            std::fs::create_dir_all(&colors)
                .and_then(|()| std::fs::write(colors.join(format!("a.{name}")), bytes))
                .is_ok()
        );
        match PartCatalog::scan(
            &Folders { assets: Some(folder.join(name)), mods: Vec::new() },
            &mut Vec::new(),
        ) {
            Ok(catalog) => assert!(catalog.palettes().all(|(_, colors)| !colors.is_empty())),
            Err(fault) => assert!(fault.to_string().contains("Colors")),
        }
    }
}

/// Reads the contents of two drawings, with a NUL between, and matches, bends, meshes and exports them.
pub fn drawings(bytes: &[u8]) {
    let read = |body: &[u8]| {
        let text =
            [br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">"#, body, b"</svg>"]
                .concat();
        svg::read(&text, "fuzz.svg", &mut Vec::new()).ok()
    };
    let Some(drawings) = bytes.splitn(2, |byte| *byte == 0).map(read).collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let grid =
        Grid::new(UVec2::ONE, (0..drawings.len() as u32).map(|x| UVec2::new(x, 0)).collect(), true);
    let instance = Instance {
        morph: Vec2::new(0.4, 0.0),
        bend: Some(bytes.len() as u32 % 2),
        ..Instance::new(Arc::new(Artwork::new(grid, drawings).0))
    };
    let bend = Bend::along(&[0.0, 50.0, 100.0].map(|x| (Vec2::new(x, 50.0), 0.4))).by(&[60.0]);
    let frame = Frame {
        instances: [instance].into_iter().collect(),
        bends: vec![bend],
        ..Frame::default()
    };
    inkfolk::render::mesh_edges(&frame, Quality::Live);
    frame.to_svg(UVec2::splat(100));
}
