//! The game's real window, on a display of its own.

use crate::support::*;
use inkfolk::{Picture, glam::*};
use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};
use x11rb::{
    connection::Connection,
    protocol::{xproto::*, xtest::ConnectionExt as _},
    rust_connection::RustConnection,
    wrapper::ConnectionExt as _,
};

struct Display {
    x: RustConnection,
    name: String,
    _server: Process,
}

impl Display {
    fn new() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "2100x1600x24", "-nolisten", "tcp"];
        let mut server = Process(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("scripts/test installs Xvfb"),
        );
        let name = format!(
            ":{}",
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
        );
        let display = Self { x: x11rb::connect(Some(&name)).unwrap().0, name, _server: server };
        display.set_dpi(96);
        display.point_at(display.root(), ivec2(2099, 1599));
        display
    }

    fn game(&self, folder: &Folder) -> Command {
        let mut command = program("inkfolk-game", folder);
        command
            .env("DISPLAY", &self.name)
            .env("INKFOLK_DEVICE", "llvmpipe")
            .env_remove("WINIT_X11_SCALE_FACTOR");
        command
    }

    fn root(&self) -> Window {
        self.x.setup().roots[0].root
    }

    fn atom(&self, name: &str) -> Atom {
        self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    /// As a desktop's settings daemon does it, by the XSETTINGS protocol.
    fn set_dpi(&self, dpi: u32) {
        let words =
            |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
        let settings =
            [words(&[0, dpi, 1, 7 << 16]), b"Xft/DPI\0".to_vec(), words(&[dpi, dpi * 1024])]
                .concat();
        let name = self.atom("_XSETTINGS_SETTINGS");
        self.x.change_property8(PropMode::REPLACE, self.root(), name, name, &settings).unwrap();
        self.x
            .set_selection_owner(self.root(), self.atom("_XSETTINGS_S0"), x11rb::CURRENT_TIME)
            .unwrap()
            .check()
            .unwrap();
    }

    fn point_at(&self, window: Window, pixel: IVec2) {
        self.x
            .warp_pointer(x11rb::NONE, window, 0, 0, 0, 0, pixel.x as i16, pixel.y as i16)
            .unwrap()
            .check()
            .unwrap();
    }

    fn title(&self, window: Window) -> String {
        let name = self
            .x
            .get_property(false, window, self.atom("_NET_WM_NAME"), AtomEnum::ANY, 0, 99)
            .unwrap()
            .reply();
        String::from_utf8(name.map(|name| name.value).unwrap_or_default()).unwrap()
    }

    fn picture(&self, window: Window) -> Option<Picture> {
        let GetGeometryReply { width, height, .. } =
            self.x.get_geometry(window).unwrap().reply().ok()?;
        let image = self
            .x
            .get_image(ImageFormat::Z_PIXMAP, window, 0, 0, width, height, !0)
            .unwrap()
            .reply()
            .ok()?;
        let pixels = image
            .data
            .as_chunks()
            .0
            .iter()
            .map(|[blue, green, red, _]| [*red, *green, *blue, 255])
            .collect();
        Some(Picture { size: uvec2(width.into(), height.into()), pixels })
    }

    /// Starts the game, and returns once its window shows this title.
    fn play(&self, game: &mut Command, title: &str) -> Player<'_> {
        let process = Process(game.stderr(Stdio::piped()).spawn().unwrap());
        let windows = || self.x.query_tree(self.root()).unwrap().reply().unwrap().children;
        let window = eventually(title, || {
            windows().into_iter().find(|window| self.title(*window).starts_with(title))
        });
        eventually("the focus", || {
            self.x
                .set_input_focus(InputFocus::PARENT, window, x11rb::CURRENT_TIME)
                .unwrap()
                .check()
                .ok()
        });
        Player { display: self, window, process }
    }

    fn fake(&self, event: u8, detail: u8) {
        self.x.xtest_fake_input(event, detail, 0, self.root(), 0, 0, 0).unwrap().check().unwrap();
    }
}

/// Someone at the game's window.
struct Player<'a> {
    display: &'a Display,
    window: Window,
    process: Process,
}

/// Key codes of the usual layout.
const CONTROL: u8 = 37;
const F2: u8 = 68;
const N: u8 = 57;
const R: u8 = 27;
const S: u8 = 39;
const Z: u8 = 52;
const Y: u8 = 29;

impl Player<'_> {
    fn press(&self, keys: &[u8]) {
        keys.iter().for_each(|key| self.display.fake(KEY_PRESS_EVENT, *key));
        keys.iter().rev().for_each(|key| self.display.fake(KEY_RELEASE_EVENT, *key));
    }

    fn click(&self, at: [i32; 2]) {
        self.display.point_at(self.window, at.into());
        for event in [BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT] {
            std::thread::sleep(Duration::from_millis(100));
            self.display.fake(event, 1);
        }
    }

    #[track_caller]
    fn reads(&self, title: &str) {
        eventually(title, || self.display.title(self.window).ends_with(title).then_some(()));
    }

    #[track_caller]
    fn sees(&self, what: &str, is_right: impl Fn(&Picture) -> bool) -> Picture {
        eventually(what, || self.display.picture(self.window).filter(&is_right))
    }

    #[track_caller]
    fn sees_at(&self, [x, y]: [i32; 2], color: [u8; 4]) {
        self.sees(&format!("{color:?} at {x}, {y}"), |picture| {
            picture.pixel(x as u32, y as u32).0 == color
        });
    }

    /// Returns what the game said.
    fn close(mut self) -> String {
        let display = self.display;
        let close = ClientMessageEvent::new(
            32,
            self.window,
            display.atom("WM_PROTOCOLS"),
            [display.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
        );
        display
            .x
            .send_event(false, self.window, EventMask::NO_EVENT, close)
            .unwrap()
            .check()
            .unwrap();
        let status = eventually("the game to close", || self.process.0.try_wait().unwrap());
        let said = std::io::read_to_string(self.process.0.stderr.take().unwrap()).unwrap();
        assert!(status.success(), "{said}");
        said
    }
}

/// In the creator: the doll's chest, its hair, the tile of the bob, and the swatch of its darkest skin.
const CHEST: [i32; 2] = [566, 540];
const HAIR: [i32; 2] = [566, 235];
const BOB: [i32; 2] = [1040, 230];
const DARK_SKIN: [i32; 2] = [961, 207];
const SKINS: [[u8; 4]; 2] = [[0xff, 0xcc, 0xaa, 255], [0x44, 0x22, 0x11, 255]];

fn count(picture: &Picture, color: [u8; 4]) -> usize {
    picture.pixels.iter().filter(|pixel| **pixel == color).count()
}

#[test]
fn a_player_changes_and_recolours_a_part_undoes_saves_and_finds_it_after_a_crash() {
    let (display, folder) = (Display::new(), Folder::with_doll());
    let player = display.play(&mut display.game(&folder), "inkfolk: Village");
    player.press(&[F2]);
    player.reads("doll, hair: long");
    player.sees_at(CHEST, SKINS[0]);
    let pick = |at: [i32; 2], title: &str| {
        display.point_at(player.window, at.into());
        let plain = [SKINS[0], SKINS[1], [0x44, 0x44, 0x44, 255]];
        player.sees("the part to light up", |picture| {
            !plain.contains(&picture.pixel(at[0] as u32, at[1] as u32).0)
        });
        player.click(at);
        player.reads(title);
    };
    pick(CHEST, "body: plain");
    player.click(DARK_SKIN);
    player.sees_at(CHEST, SKINS[1]);
    pick(HAIR, "hair: long");
    player.click(BOB);
    player.reads("hair: bob");
    for _ in 0..2 {
        player.press(&[CONTROL, Z]);
        player.reads("hair: long");
    }
    player.sees_at(CHEST, SKINS[0]);
    player.press(&[CONTROL, Y]);
    player.sees_at(CHEST, SKINS[1]);
    player.press(&[CONTROL, S]);
    let saved = || std::fs::read_to_string(folder.path("data/inkfolk/characters/doll.yaml")).ok();
    assert!(eventually("the save", saved).contains("#442211"));

    player.click(BOB);
    eventually("the draft", || {
        folder.read("data/inkfolk/drafts/draft.yaml").contains("Bob").then_some(())
    });
    drop(player);
    let player = display.play(&mut display.game(&folder), "inkfolk: Creator, doll, hair: bob");
    player.sees_at(CHEST, SKINS[1]);
    // The gallery's tab, and then its first tile.
    player.click([1216, 72]);
    player.sees("the gallery", |picture| (150..230).any(|y| picture.pixel(964, y).0 == SKINS[1]));
    player.click([964, 190]);
    player.reads("hair: long");
    assert_eq!(player.close(), "");
}

#[test]
fn broken_files_are_told_of_and_kept_and_the_game_goes_on() {
    let (display, folder) = (Display::new(), Folder::with_doll());
    let files = [
        "config/inkfolk/settings.yaml",
        "data/inkfolk/drafts/draft.yaml",
        "data/inkfolk/characters/ada.yaml",
        "mods/torn/manifest.yaml",
    ];
    files.iter().for_each(|name| _ = folder.file(name, "race: [doll"));
    let player = display.play(&mut display.game(&folder), "inkfolk: Village");
    player.sees("a message in red", |picture| {
        picture
            .pixels
            .iter()
            .filter(|[red, green, ..]| (165..190).contains(red) && *green < 70)
            .count()
            > 50
    });
    player.press(&[F2]);
    player.reads("hair: long");
    player.click(BOB);
    player.reads("hair: bob");
    let said = player.close();
    assert!(
        files.iter().all(|name| said.contains(name) && folder.read(name) == "race: [doll"),
        "{said}"
    );
    assert!(folder.read("data/inkfolk/drafts/draft-2.yaml").contains("Bob"));
}

#[test]
fn the_workshop_shows_a_file_as_it_is_saved_and_sleeps_between() {
    let (display, folder) = (Display::new(), Folder::with_doll());
    let square = |color: &str| page(&format!(r#"<rect width="100" height="100" fill="{color}"/>"#));
    let player = display.play(
        display.game(folder.file("art.svg", square("red"))).args(["--open", "art.svg"]),
        "inkfolk: Workshop",
    );
    player.sees_at([600, 400], [255, 0, 0, 255]);
    folder.file("art.svg", "<svg");
    player.reads("art.svg, 1 message");
    player.sees_at([600, 400], [255, 0, 0, 255]);
    folder.file("art.svg", square("blue"));
    player.sees_at([600, 400], [0, 0, 255, 255]);
    let ticks = || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/stat", player.process.0.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>()
    };
    eventually("the game to sleep", || {
        let before = ticks();
        std::thread::sleep(Duration::from_secs(1));
        (ticks() == before).then_some(())
    });
    assert_eq!(player.close(), "");
}

#[test]
fn the_game_outlives_a_lost_device_a_lost_surface_and_a_lack_of_memory() {
    let display = Display::new();
    for failure in ["device:6", "surface:4", "memory:10"] {
        let folder = Folder::with_doll();
        folder
            .file("config/inkfolk/settings.yaml", "screen: creator")
            .file("data/inkfolk/drafts/draft.yaml", "race: doll\ncolors: {skin: '#442211'}");
        let player =
            display.play(display.game(&folder).env("INKFOLK_FAIL", failure), "inkfolk: Creator");
        // The creator draws for two seconds as it settles, which is past each failure.
        std::thread::sleep(Duration::from_secs(2));
        player.sees_at(CHEST, SKINS[1]);
        player.click(BOB);
        player.reads("hair: bob");
        assert_eq!(player.close(), "", "{failure}");
    }
}

#[test]
fn the_window_survives_what_a_desktop_does() {
    let (display, folder) = (Display::new(), Folder::with_doll());
    let player = display.play(display.game(&folder).args(["--open", "doll"]), "inkfolk: Workshop");
    let (x, window) = (&display.x, player.window);
    let shows_doll = |size: UVec2| {
        player.sees(&format!("the doll at {size}"), |picture| {
            let is_filled = || picture.pixel(size.x - 2, size.y - 2).0[0] > 200;
            picture.size == size && is_filled() && count(picture, SKINS[0]) > 5000
        })
    };
    shows_doll(uvec2(1280, 760));
    for size in [uvec2(1, 1), uvec2(333, 901), uvec2(1024, 640)] {
        x.configure_window(window, &ConfigureWindowAux::new().width(size.x).height(size.y))
            .unwrap()
            .check()
            .unwrap();
        std::thread::sleep(Duration::from_millis(200));
    }
    shows_doll(uvec2(1024, 640));

    // As a window manager minimises and restores it.
    let state = display.atom("_NET_WM_STATE");
    x.change_property32(
        PropMode::REPLACE,
        window,
        state,
        AtomEnum::ATOM,
        &[display.atom("_NET_WM_STATE_HIDDEN")],
    )
    .unwrap();
    x.unmap_window(window).unwrap().check().unwrap();
    std::thread::sleep(Duration::from_millis(500));
    x.delete_property(window, state).unwrap();
    x.map_window(window).unwrap().check().unwrap();
    shows_doll(uvec2(1024, 640));

    assert!(folder.read("config/inkfolk/settings.yaml").contains("1024"));

    display.set_dpi(192);
    shows_doll(uvec2(2048, 1280));
    assert_eq!(player.close(), "");
}

#[test]
fn a_headless_run_draws_what_the_window_does() {
    let (display, folder) = (Display::new(), Folder::new());
    for arguments in
        [&["--screenshot", "window.png"][..], &["--screenshot", "headless.png", "--headless"]]
    {
        assert_eq!(
            run(display.game(&folder).args(["--frames", "8"]).args(arguments)),
            (0, String::new(), String::new())
        );
    }
    assert!(screenshot(&folder.path("window.png")) == screenshot(&folder.path("headless.png")));
}

/// The files in one of the game's folders, by name.
fn stored(folder: &Folder, name: &str) -> Vec<String> {
    let entries = folder.path(&format!("data/inkfolk/{name}")).read_dir().into_iter().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    paths.sort_by_key(|path| path.file_stem().unwrap().to_owned());
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

impl Display {
    /// A game in the creator, with the doll's own hair.
    fn creator(&self, folder: &Folder) -> Player<'_> {
        let player = self.play(&mut self.game(folder), "inkfolk: ");
        player.press(&[F2]);
        player.reads("doll, hair: long");
        player.sees_at(CHEST, SKINS[0]);
        player
    }
}

#[test]
fn the_creator_never_saves_one_character_over_another() {
    let (display, folder) = (Display::new(), Folder::with_doll());
    let player = display.creator(&folder);
    let holds = |count: usize| {
        eventually(&format!("{count} characters"), || {
            Some(stored(&folder, "characters")).filter(|all| all.len() == count)
        })
    };
    player.press(&[CONTROL, S]);
    let first = holds(1).remove(0);
    player.click(BOB);
    player.reads("hair: bob");
    player.press(&[CONTROL, S]);
    eventually("the replaced file", || {
        (stored(&folder, "replaced") == [first.clone()]).then_some(())
    });
    let bobbed = eventually("the save", || holds(1).pop().filter(|save| save.contains("Bob")));

    // The gallery's tab, and "Save as a new one".
    player.click([1216, 72]);
    player.click([970, 118]);
    holds(2);
    player.press(&[CONTROL, Z]);
    player.reads("hair: long");
    for (count, key) in [(3, None), (4, Some(R)), (5, Some(N))] {
        if let Some(key) = key {
            player.press(&[CONTROL, key]);
            std::thread::sleep(Duration::from_millis(500));
        }
        player.press(&[CONTROL, S]);
        assert_eq!(holds(count)[..2], [bobbed.clone(), bobbed.clone()]);
    }
    assert_eq!((holds(5).pop(), stored(&folder, "replaced").len()), (Some(first), 1));
}

#[test]
fn two_games_keep_a_draft_each() {
    let (displays, folder) = ([Display::new(), Display::new()], Folder::with_doll());
    let first = displays[0].creator(&folder);
    first.click(BOB);
    eventually("the first draft", || stored(&folder, "drafts").pop());
    let second = displays[1].creator(&folder);
    second.press(&[CONTROL, R]);
    let drafts = eventually("the second draft", || {
        Some(stored(&folder, "drafts")).filter(|all| all.len() == 2)
    });
    assert!(drafts[0].contains("Bob") && drafts[0] != drafts[1]);
}

#[test]
fn a_window_with_a_clear_background_keeps_its_antialiasing() {
    let (display, folder) = (Display::new(), Folder::with_doll());
    // The game puts its own backdrop behind a scene whose background has no alpha at all.
    let scene = "entities: [components: {drawing: {file: disc.svg}}]\nresources: {camera: {position: [50, 50], size: [100, 100], background: '#00000001'}}";
    folder
        .file("disc.svg", page(r#"<circle cx="50" cy="50" r="30" fill="lime"/>"#))
        .file("a.yaml", scene);
    let player = display.play(display.game(&folder).args(["--scene", "a.yaml"]), "inkfolk: ");
    player.sees("a smooth edge", |picture| {
        let is_edge = |[red, green, ..]: &&[u8; 4]| *red == 0 && (60..200).contains(green);
        picture.pixels.iter().filter(is_edge).count() > 300
    });
}
