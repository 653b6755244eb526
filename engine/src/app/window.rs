use super::{App, RunOptions, Tick};
use crate::{
    diagnostic::{Diagnostic, Result},
    frame::Frame,
    picture::Picture,
    render::Screen,
};
use glam::Vec2;
use std::{sync::Arc, time::Instant};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::{ElementState, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowId},
};

/// After a pause, time goes on by no more than this many seconds.
const LONGEST_STEP: f32 = 0.25;

/// Whether there is a display to open a window on.
pub fn has_display() -> bool {
    let has_own_server = cfg!(any(windows, target_vendor = "apple", target_os = "android"));
    has_own_server
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()))
}

fn no_window(error: impl std::fmt::Display) -> Diagnostic {
    // winit puts its own source file in front of the cause.
    let cause = error.to_string();
    Diagnostic::error(format!(
        "cannot open a window: {}",
        cause.rsplit(": ").next().unwrap_or_default()
    ))
}

/// Runs an app in a window until that is closed, and returns its last picture if it drew any.
/// Call it from the main thread.
pub fn run_window(app: &mut dyn App, options: &RunOptions) -> Result<Option<Picture>> {
    let mut runner = Runner {
        app,
        options,
        open: None,
        frame: Frame::default(),
        tick: Tick::start(options.size),
        last_frame: Instant::now(),
        frames_shown: 0,
        is_covered: false,
        outcome: Ok(None),
    };
    EventLoop::new().map_err(no_window)?.run_app(&mut runner).map_err(no_window)?;
    runner.outcome
}

struct Open {
    screen: Screen,
    window: Arc<Window>,
    title: String,
}

struct Runner<'a> {
    app: &'a mut dyn App,
    options: &'a RunOptions,
    open: Option<Open>,
    frame: Frame,
    tick: Tick,
    last_frame: Instant,
    frames_shown: u64,
    is_covered: bool,
    outcome: Result<Option<Picture>>,
}

impl Runner<'_> {
    fn open(&self, events: &ActiveEventLoop) -> Result<Open> {
        let size = LogicalSize::new(self.options.size.x, self.options.size.y);
        let title = self.app.title().to_owned();
        let window = Arc::new(
            events
                .create_window(
                    Window::default_attributes().with_title(&title).with_inner_size(size),
                )
                .map_err(no_window)?,
        );
        Ok(Open { screen: Screen::new(window.clone(), &self.options.gpu)?, window, title })
    }

    /// While the window is minimised this asks for no next frame, so the program sleeps until an event.
    fn redraw(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Some(Open { screen, window, title }) = &mut self.open else { return Ok(()) };
        let is_hidden = (self.is_covered || window.is_minimized() == Some(true))
            && self.options.frames.is_none();
        let Some(size) = screen.size()?.filter(|_| !is_hidden) else { return Ok(()) };

        let tick = &mut self.tick;
        match self.options.frames {
            Some(frames) => tick.step_to((self.frames_shown + 1).min(frames)),
            None => {
                tick.delta = std::mem::replace(&mut self.last_frame, Instant::now())
                    .elapsed()
                    .as_secs_f32()
                    .min(LONGEST_STEP);
                tick.time += f64::from(tick.delta);
            }
        }
        (tick.size, tick.scale_factor) = (size, window.scale_factor() as f32);
        let pointer = tick.pointer.filter(|pointer| {
            pointer.cmpge(Vec2::ZERO).all() && pointer.cmplt(size.as_vec2()).all()
        });
        tick.hovered =
            screen.canvas.poll_pick()?.unwrap_or(tick.hovered.take()).filter(|_| pointer.is_some());
        self.app.update(tick, &mut self.frame)?;
        tick.clicked = false;

        let gpu = screen.gpu().clone();
        self.frames_shown += u64::from(screen.show(&self.frame, size, self.app.overlay(&gpu))?);
        if let Some(pointer) = pointer {
            screen.canvas.request_pick(&self.frame, pointer.as_uvec2())?;
        }
        if self.app.title() != title {
            self.app.title().clone_into(title);
            window.set_title(title);
        }
        match self.options.frames {
            Some(frames) if self.frames_shown >= frames.max(1) => events.exit(),
            _ => window.request_redraw(),
        }
        Ok(())
    }

    fn or_exit(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if let Err(fault) = result {
            self.outcome = Err(fault);
            events.exit();
        }
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened =
                self.open(events).map(|open| self.open.insert(open).window.request_redraw());
            self.or_exit(events, opened);
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            _ if events.exiting() => return,
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw(events);
                return self.or_exit(events, drawn);
            }
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Destroyed => {
                self.open = None;
                events.exit();
            }
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            WindowEvent::CursorMoved { position, .. } => {
                self.tick.pointer = Some(Vec2::new(position.x as f32, position.y as f32))
            }
            WindowEvent::CursorLeft { .. } => self.tick.pointer = None,
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => self.tick.clicked = true,
            _ => {}
        }
        // Any event may be the one that shows the window again, or gives it a size.
        self.open.iter().for_each(|open| open.window.request_redraw());
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut open) =
            self.open.take().filter(|_| self.outcome.is_ok() && self.frames_shown > 0)
        {
            self.outcome = open.screen.last_picture(&self.frame, self.tick.size).map(Some);
        }
    }
}
