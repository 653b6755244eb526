//! Real files, edited under a running watcher.

use crate::support::*;
use inkfolk::{Animator, Character, Library, glam::Affine2, reload::Watcher};
use std::{sync::Arc, time::Duration};

struct Live {
    folder: Folder,
    library: Library,
    doll: Character,
    watcher: Watcher,
}

impl Live {
    fn new() -> Self {
        let folder = Folder::with_doll();
        folder.file("mods/readme.txt", "").file(
            "Assets/Animations/nod.yaml",
            "loop: true\ntracks: {head.x: [{time: 0, value: 0}, {time: 1, value: 10}]}",
        );
        let doll = folder.doll("parts: {hair: {variant: bob}}");
        let library = doll.library().clone();
        Self { watcher: Watcher::new(&library, || {}).unwrap(), folder, library, doll }
    }

    #[track_caller]
    fn until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            self.library = self
                .watcher
                .wait(Duration::from_secs(30))
                .unwrap_or_else(|| panic!("waited in vain for {what}"))
                .library;
            self.library.report(self.doll.refresh(&self.library).err());
        }
    }

    fn shows(&self, color: &str) -> bool {
        frame_of(&self.doll).to_svg(SIZE).contains(color)
    }

    fn says(&self, words: &str) -> bool {
        self.library.messages().iter().any(|message| message.to_string().contains(words))
    }
}

fn hair(color: &str) -> String {
    page(&format!(r#"<rect id="hair" x="40" y="34" width="20" height="8" fill="{color}"/>"#))
}

const BOB: &str = "Assets/Parts/Bob/x0y0.svg";

#[test]
fn a_saved_drawing_is_loaded_again_and_nothing_else_is() {
    let mut live = Live::new();
    let parts = |doll: &Character| {
        Vec::from_iter(doll.places().iter().filter_map(|place| place.part().cloned()))
    };
    let before = parts(&live.doll);
    live.doll.pose_mut("left_arm").unwrap().rotation = 33.0;
    live.folder.file(BOB, hair("#112233"));
    live.until("a plain save", |live| live.shows("#112233"));
    assert_eq!(
        before.iter().zip(parts(&live.doll)).filter(|(old, new)| !Arc::ptr_eq(old, new)).count(),
        1
    );
    assert_eq!(live.doll.pose_mut("left_arm").unwrap().rotation, 33.0);

    for (name, color) in [(".x0y0.svg.swp", "#445566"), ("x0y0.svg.tmp", "#778899")] {
        let aside = format!("Assets/Parts/Bob/{name}");
        std::fs::rename(live.folder.path(BOB), live.folder.path(&format!("{BOB}~"))).unwrap();
        std::fs::rename(live.folder.file(&aside, hair(color)).path(&aside), live.folder.path(BOB))
            .unwrap();
        live.until("a save by renaming", |live| {
            live.shows(color) && live.library.messages().is_empty()
        });
    }
}

#[test]
fn a_broken_edit_keeps_the_last_good_version_until_it_is_mended() {
    let mut live = Live::new();
    let picture = frame_of(&live.doll).to_svg(SIZE);
    for (file, broken) in [
        (BOB, ""),
        (BOB, "<svg><rect"),
        ("Assets/Parts/Bob/part.yaml", ""),
        ("Assets/Parts/Bob/part.yaml", "slot: ["),
        ("Assets/Races/doll.yaml", "parts: {body: {variant: plian}}"),
        ("Assets/Colors/tones.yaml", "colors: [re"),
    ] {
        let good = live.folder.read(file);
        live.folder.file(file, broken);
        live.until(file, |live| live.says(file));
        live.folder.file("Assets/Colors/other.yaml", "colors: [red]");
        live.library = live.watcher.wait(Duration::from_secs(30)).unwrap().library;
        live.library.report(live.doll.refresh(&live.library).err());
        assert!(
            live.says(file) && frame_of(&live.doll).to_svg(SIZE) == picture,
            "{file}: {broken}"
        );
        live.folder.file(file, good);
        live.until("the mended file", |live| live.library.messages().is_empty());
    }
}

#[test]
fn a_character_keeps_its_choices_and_its_time_as_mods_come_and_go() {
    let mut live = Live::new();
    let mut animator = Animator::new(&live.doll);
    animator.play("nod", 0.0).unwrap();
    animator.update(&mut live.doll, 0.25, Affine2::IDENTITY);
    live.folder
        .file("waiting/manifest.yaml", "id: wigs")
        .file("waiting/Parts/Wig/x0y0.svg", hair("#abcdef"))
        .file("waiting/Parts/Wig/part.yaml", "slot: hair");
    live.folder.file(
        "waiting/Animations/x.yaml",
        "patch: nod\ntracks: {head.x: [{time: 0, value: 0}, {time: 1, value: 100}]}",
    );
    let shift = |live: &Live, from: &str, to: &str| {
        std::fs::rename(live.folder.path(from), live.folder.path(to)).unwrap()
    };
    shift(&live, "waiting", "mods/wigs");
    live.until("the mod", |live| live.library.catalog().mods().len() == 1);
    animator.update(&mut live.doll, 0.25, Affine2::IDENTITY);
    assert_eq!(live.doll.pose_mut("head").unwrap().offset.x, 50.0);

    live.doll.set_variant("hair", "Wig").unwrap();
    shift(&live, "mods/wigs", "waiting");
    live.until("the mod to go", |live| !live.shows("#abcdef"));
    assert!(live.doll.to_yaml().unwrap().contains("wigs:Wig"));
    shift(&live, "waiting", "mods/renamed");
    live.until("the mod to come back", |live| live.shows("#abcdef"));
    live.folder.file("mods/renamed/Parts/Wig/x0y0.svg", hair("#fedcba"));
    live.until("an edit in it", |live| live.shows("#fedcba"));
}

#[test]
fn a_thousand_files_may_change_at_once() {
    let mut live = Live::new();
    for part in 0..500 {
        live.folder.part(
            &format!("Many/Hat{part}"),
            "slot: hat",
            &["<rect width='9' height='9'/>"],
        );
    }
    live.folder.file(BOB, hair("#123456"));
    live.until("all of them", |live| {
        live.shows("#123456")
            && live.library.catalog().parts_in("hat").count() == 500
            && live.library.messages().is_empty()
    });
    std::fs::remove_dir_all(live.folder.path("Assets/Parts/Many")).unwrap();
    live.until("them to go", |live| live.library.catalog().parts_in("hat").count() == 0);
}

#[test]
fn render_watch_draws_again_at_each_save() {
    let folder = Folder::with_doll();
    folder.file("ada.yaml", "race: doll\nparts: {hair: {variant: bob}}");
    let _render = Process(
        program("inkfolk", &folder)
            .args(["render", "ada.yaml", "--watch", "-o", "ada.svg"])
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap(),
    );
    let shows = |color: &str| {
        eventually(color, || {
            std::fs::read_to_string(folder.path("ada.svg")).ok().filter(|text| text.contains(color))
        })
    };
    shows("#ffccaa");
    folder.file(BOB, hair("#112233"));
    shows("#112233");
    folder.file("ada.yaml", "race: doll\ncolors: {skin: '#010203'}");
    shows("#010203");
}

#[test]
fn a_folder_that_is_replaced_whole_is_still_watched() {
    let mut live = Live::new();
    let (assets, aside) = (live.folder.path("Assets"), live.folder.path("aside"));
    let fresh = Folder::with_doll();
    fresh.file(BOB, hair("#123456"));
    std::fs::rename(&assets, aside).unwrap();
    std::fs::rename(fresh.path("Assets"), &assets).unwrap();
    live.until("the new folder", |live| live.shows("#123456"));
    live.folder.file(BOB, hair("#654321"));
    live.until("an edit in it", |live| live.shows("#654321"));
}

#[test]
fn files_that_nothing_uses_cause_no_reload() {
    let mut live = Live::new();
    for stray in [
        "Assets/notes.txt",
        "Assets/Parts/Bob/bob.kra",
        "Assets/Parts/Bob/sketch.svg",
        "mods/log.txt",
        "Assets/Races/a.log",
    ] {
        live.folder.file(stray, "x");
    }
    let reload = live.folder.file(BOB, hair("#112233")).path(BOB);
    let changes = live.watcher.wait(Duration::from_secs(30)).unwrap().changes;
    assert!(changes.affect(&reload) && !changes.affect(&live.folder.path("mods/log.txt")));
    assert!(!changes.affect(&live.folder.path("Assets/Parts/Bob/sketch.svg")));
    live.folder.file(BOB, hair("#445566"));
    live.until("the next save", |live| live.shows("#445566"));
}

#[cfg(unix)]
#[test]
fn a_link_that_is_made_later_is_followed() {
    let mut live = Live::new();
    let link = |live: &Live, to: &str, name: &str| {
        std::os::unix::fs::symlink(live.folder.path(to), live.folder.path(name)).unwrap()
    };
    live.folder
        .file("studio/wigs/manifest.yaml", "id: wigs")
        .file("studio/wigs/Parts/Bob/part.yaml", "patch: Bob")
        .file("studio/wigs/Parts/Bob/x0y0.svg", hair("#111111"));
    link(&live, "studio/wigs", "mods/wigs");
    live.until("the linked mod", |live| live.shows("#111111"));
    live.folder.file("studio/wigs/Parts/Bob/x0y0.svg", hair("#222222"));
    live.until("an edit behind the link", |live| live.shows("#222222"));
}

#[test]
fn render_watch_follows_the_files_that_its_target_comes_to_use() {
    let folder = Folder::with_doll();
    let scene = |file: &str| format!("entities: [components: {{drawing: {{file: {file}}}}}]");
    folder.file("scenes/a.yaml", scene("../art/a.svg")).file("art/a.svg", hair("#111111"));
    let mut render = program("inkfolk", &folder);
    let _render = Process(
        render
            .args(["render", "scenes/a.yaml", "--watch", "-o", "a.svg"])
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap(),
    );
    let shows = |color: &str| {
        eventually(color, || {
            std::fs::read_to_string(folder.path("a.svg")).ok().filter(|text| text.contains(color))
        })
    };
    shows("#111111");
    folder.file("art/a.svg", hair("#222222"));
    shows("#222222");
    folder.file("scenes/a.yaml", scene("../later/b.svg"));
    std::thread::sleep(Duration::from_millis(300));
    folder.file("later/b.svg", hair("#333333"));
    shows("#333333");
}
