//! The game's real window, on a display of its own.

use crate::support::*;
use inkfolk::{Picture, glam::*};
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};
use x11rb::{
    connection::Connection, protocol::xproto::*, rust_connection::RustConnection,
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

    /// Waits for the doll to stand in the middle of a window of this size, in this skin.
    #[track_caller]
    fn await_doll(&self, window: Window, size: UVec2, is_skin: impl Fn([u8; 4]) -> bool) {
        let is_right = |picture: &Picture| {
            let at = |share: Vec2| {
                picture.pixel((share.x * size.x as f32) as u32, (share.y * size.y as f32) as u32).0
            };
            picture.size == size
                && is_skin(at(CHEST))
                && at(Vec2::splat(0.99)) == at(Vec2::ZERO)
                && at(Vec2::ZERO)[0] > 200
        };
        eventually(&format!("the doll at {size}"), || self.picture(window).filter(is_right));
    }
}

/// Where the doll's chest is, as a share of the window.
const CHEST: Vec2 = vec2(0.5, 0.62);
const SKIN: [u8; 4] = [0xff, 0xcc, 0xaa, 255];

#[test]
fn the_window_lights_up_what_is_pointed_at_and_survives_what_a_desktop_does() {
    let (display, folder) = (Display::new(), Folder::with_doll());
    let mut game = Process(display.game(&folder).stderr(Stdio::piped()).spawn().unwrap());
    let x = &display.x;
    let window = eventually("the window", || {
        x.query_tree(display.root())
            .unwrap()
            .reply()
            .unwrap()
            .children
            .into_iter()
            .find(|child| display.title(*child) == "inkfolk")
    });
    let is_plain = |pixel| pixel == SKIN;
    display.await_doll(window, uvec2(1024, 768), is_plain);
    let first = display.picture(window);
    eventually("the doll to morph", || (display.picture(window) != first).then_some(()));

    display.point_at(window, (CHEST * vec2(1024.0, 768.0)).as_ivec2());
    eventually("the body's name", || (display.title(window) == "inkfolk: body").then_some(()));
    display
        .await_doll(window, uvec2(1024, 768), |pixel| pixel[0] == 255 && pixel[1] > SKIN[1] + 10);
    display.point_at(display.root(), ivec2(2099, 1599));
    display.await_doll(window, uvec2(1024, 768), is_plain);

    for size in [uvec2(1, 1), uvec2(333, 901), uvec2(601, 403)] {
        x.configure_window(window, &ConfigureWindowAux::new().width(size.x).height(size.y))
            .unwrap()
            .check()
            .unwrap();
        std::thread::sleep(Duration::from_millis(200));
    }
    display.await_doll(window, uvec2(601, 403), is_plain);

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
    display.await_doll(window, uvec2(601, 403), is_plain);

    display.set_dpi(192);
    display.await_doll(window, uvec2(1202, 806), is_plain);

    let close = ClientMessageEvent::new(
        32,
        window,
        display.atom("WM_PROTOCOLS"),
        [display.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
    );
    x.send_event(false, window, EventMask::NO_EVENT, close).unwrap().check().unwrap();
    let status = eventually("the game to close", || game.0.try_wait().unwrap());
    assert_eq!(
        (status.code(), std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap().as_str()),
        (Some(0), "")
    );
}

#[test]
fn a_headless_run_draws_what_the_window_does() {
    let (display, folder) = (Display::new(), Folder::new());
    for arguments in
        [&["--screenshot", "window.png"][..], &["--screenshot", "headless.png", "--headless"]]
    {
        assert_eq!(
            run(display.game(&folder).args(["--frames", "20"]).args(arguments)),
            (0, String::new(), String::new())
        );
    }
    assert!(screenshot(&folder.path("window.png")) == screenshot(&folder.path("headless.png")));
}
