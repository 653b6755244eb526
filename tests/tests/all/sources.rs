//! Libraries that are opened in other files than the disk's.

use crate::support::*;
use inkfolk::{
    Character, Folders, Library,
    scene::{self, Registry, Scene},
    source::{BuiltIn, Changes, Disk, Files, Memory, Overlay, Zip, plain_path},
};
use std::{
    ffi::OsString,
    io,
    path::Path,
    sync::{Arc, Mutex},
};

const SQUARE: &str = r##"<rect width="9" height="9" fill="#123456"/>"##;

fn hats() -> Vec<u8> {
    raw_zip(&[
        (b"manifest.yaml", "id: hats"),
        (b"Parts/Box/part.yaml", "slot: hat\nvariant: box"),
        (b"Parts/Box/x0y0.svg", &page(SQUARE)),
        (b"Scenes/shop.yaml", "entities: [components: {drawing: {file: ../Parts/Box/x0y0.svg}}]"),
    ])
}

fn with_mods(folder: &str) -> Folders {
    Folders { assets: None, mods: vec![folder.into()] }
}

fn wears_the_box(library: &Library) -> bool {
    let mut human = Character::new(library, "human").unwrap();
    frame_of(human.set_variant("hat", "box").unwrap()).to_svg(SIZE).contains("#123456")
}

#[test]
fn a_mod_loads_from_bytes_with_no_disk() {
    let library =
        Library::open_in(Zip::from_bytes(hats(), "hats.zip").unwrap(), &with_mods("")).unwrap();
    assert!(wears_the_box(&library));
    let (registry, mut frame) = (Registry::default(), empty_frame());
    let mut world = scene::new_world(&library, &registry);
    Scene::find(&library, &registry, "shop").unwrap().spawn(&mut world).unwrap();
    scene::draw(&world, &mut frame, None);
    assert!(frame.to_svg(SIZE).contains("#123456"));
    assert_eq!(library.take_warnings(), []);
}

#[test]
fn a_zip_among_files_in_memory_is_a_mod_and_the_disk_is_not_looked_at() {
    // On disk these paths lead to the example mods and to the base game's files.
    let files = Memory::default();
    files.insert("../mods/download", hats());
    files.insert("saves/ada.yaml", "file: base.yaml\nparts: {hat: {variant: box}}");
    files.insert("saves/base.yaml", "race: human\nname: Ada");
    let library = Library::open_in(files, &with_mods("../mods")).unwrap();
    assert_eq!(Vec::from_iter(library.catalog().mods().iter().map(|info| &*info.id)), ["hats"]);
    assert_eq!(Character::load(&library, "saves/ada.yaml").unwrap().name(), Some("Ada"));
    assert!(Character::load(&library, "../Assets/Races/human.yaml").is_err());
    assert!(scene::Prop::of_svg(&library, "../Assets/Parts/Hats/Crown/x0y0.svg".as_ref()).is_err());
    assert_eq!(library.take_warnings(), []);
}

#[test]
fn a_mod_in_memory_reads_only_its_own_folder() {
    let files = Memory::default();
    files.insert("secret.svg", page(SQUARE));
    files.insert("mods/spy/manifest.yaml", "id: spy");
    files.insert("mods/spy/Parts/Box/part.yaml", "variants: [{file: ../../../../secret.svg}]");
    let library = Library::open_in(files, &with_mods("mods")).unwrap();
    let fault = library.load(library.catalog().part("spy:Box").unwrap(), None).unwrap_err();
    assert!(fault.message.contains("outside its mod"), "{fault}");
}

/// The built-in art under `packs`, with a list of what was read.
#[derive(Clone, Default)]
struct Packs(Arc<Mutex<Vec<String>>>);

fn unpacked(path: &Path) -> io::Result<std::path::PathBuf> {
    Ok(plain_path(path).strip_prefix("packs").map_err(|_| io::ErrorKind::NotFound)?.to_owned())
}

impl Files for Packs {
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.0.lock().unwrap().push(folder.display().to_string());
        BuiltIn.list(&unpacked(folder)?)
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap().push(file.display().to_string());
        BuiltIn.read(&unpacked(file)?)
    }
}

#[test]
fn a_games_own_files_give_the_same_characters_and_a_reload_reads_only_near_what_changed() {
    let packs = Packs::default();
    let library = Library::open_in(
        packs.clone(),
        &Folders { assets: Some("packs".into()), mods: Vec::new() },
    )
    .unwrap();
    let drawn =
        |library: &Library| frame_of(&Character::random(library, "human", 3).unwrap()).to_svg(SIZE);
    assert_eq!(drawn(&library), drawn(&Library::open(&Folders::default()).unwrap()));

    let torso = library.catalog().part("HumanTorso").unwrap().path();
    for (file, around) in [
        (format!("{torso}/x0y0.svg"), &*torso),
        ("packs/Colors/skin_tones.yaml".into(), "packs/Colors"),
    ] {
        packs.0.lock().unwrap().clear();
        library.reloaded(&Changes::from_iter([&file])).unwrap();
        let read = packs.0.lock().unwrap();
        assert!(
            read.contains(&file)
                && read.iter().all(|path| path == "packs" || path.starts_with(around)),
            "{read:?}"
        );
    }
}

#[test]
fn unsaved_text_lies_over_the_disk_until_it_is_discarded() {
    let (folder, unsaved) = (Folder::with_doll(), Memory::default());
    folder.with_mod("mine", &[]);
    let folders = Folders { assets: Some(folder.path("Assets")), mods: vec![folder.path("mods")] };
    let library =
        Library::open_in(Overlay { unsaved: unsaved.clone(), under: Disk }, &folders).unwrap();
    let mut doll = Character::new(&library, "doll").unwrap();
    let saved = frame_of(&doll).to_svg(SIZE);

    let files =
        ["Assets/Parts/Arm/x0y0.svg", "mods/mine/Races/new.yaml"].map(|name| folder.path(name));
    unsaved.insert(&files[0], page(SQUARE));
    unsaved.insert(&files[1], "extends: doll");
    let library = library.reloaded(&Changes::from_iter(&files)).unwrap();
    doll.refresh(&library).unwrap();
    assert!(
        frame_of(&doll).to_svg(SIZE).contains("#123456") && library.catalog().has_race("mine:new")
    );
    assert!(!files[1].exists());

    assert!(files.iter().all(|file| unsaved.remove(file)));
    let library = library.reloaded(&Changes::from_iter(&files)).unwrap();
    doll.refresh(&library).unwrap();
    assert!(frame_of(&doll).to_svg(SIZE) == saved && !library.catalog().has_race("mine:new"));
}

#[test]
fn bytes_that_are_no_zip_get_an_error_with_their_name() {
    let whole = hats();
    let fault = Zip::from_bytes(whole[..whole.len() / 2].to_vec(), "hats.zip").unwrap_err();
    assert!(fault.to_string().contains("hats.zip"), "{fault}");
}
