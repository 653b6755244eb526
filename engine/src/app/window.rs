use super::{App, RunOptions, Tick};
use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    frame::Frame,
    gpu::{Gpu, GpuOptions},
    picture::Picture,
    render::Screen,
};
use glam::Vec2;
use std::{sync::Arc, time::Instant};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::{ElementState, MouseButton, StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    window::{Window, WindowId},
};

/// After a pause, time goes on by no more than this many seconds.
const LONGEST_STEP: f32 = 0.25;

/// A device that fails this many times, without showing many frames between, is given up.
const MOST_RECOVERIES: u32 = 3;

/// Wakes a sleeping window for an update, from any thread.
#[derive(Clone, Debug)]
pub struct Waker(EventLoopProxy<()>);

impl Waker {
    /// It does nothing once the window has closed.
    pub fn wake(&self) {
        self.0.send_event(()).ok();
    }
}

/// What an app runs in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Host {
    /// The window.
    pub window: Arc<Window>,
    /// Its device.
    pub gpu: Gpu,
    /// Its waker.
    pub waker: Waker,
}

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
/// Call it from the main thread. If the device or its surface is lost, it is opened again.
pub fn run_window(app: &mut dyn App, options: &RunOptions) -> Result<Option<Picture>> {
    let events = EventLoop::new().map_err(no_window)?;
    let mut runner = Runner {
        waker: Waker(events.create_proxy()),
        picked_at: None,
        recoveries: (0, 0),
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
    events.run_app(&mut runner).map_err(no_window)?;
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
    waker: Waker,
    picked_at: Option<Vec2>,
    /// How many there have been in a row, and the frames shown at the last.
    recoveries: (u32, u64),
    frame: Frame,
    tick: Tick,
    last_frame: Instant,
    frames_shown: u64,
    is_covered: bool,
    outcome: Result<Option<Picture>>,
}

impl Runner<'_> {
    fn create(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let points = |size: glam::UVec2| LogicalSize::new(size.x, size.y);
        let mut attributes = Window::default_attributes()
            .with_title(self.app.title())
            .with_inner_size(points(self.options.size));
        attributes.min_inner_size = self.options.least_size.map(|size| points(size).into());
        self.open(Arc::new(events.create_window(attributes).map_err(no_window)?), &self.options.gpu)
    }

    fn open(&mut self, window: Arc<Window>, options: &GpuOptions) -> Result<()> {
        let screen = Screen::new(window.clone(), options)?;
        let host =
            Host { window: window.clone(), gpu: screen.gpu().clone(), waker: self.waker.clone() };
        window.request_redraw();
        self.open = Some(Open { screen, window, title: String::new() });
        self.app.opened(&host)
    }

    fn close(&mut self) -> Option<Arc<Window>> {
        let mut open = self.open.take()?;
        // A lost device is idle too.
        open.screen.canvas.finish().ok();
        self.app.closing();
        Some(open.window)
    }

    fn recover(&mut self, fault: Diagnostic) -> Result<()> {
        let (count, at) = self.recoveries;
        self.recoveries =
            (if self.frames_shown > at + 100 { 1 } else { count + 1 }, self.frames_shown);
        if fault.fault != Fault::DeviceLost || self.recoveries.0 > MOST_RECOVERIES {
            return Err(fault);
        }
        let window = self.close().ok_or(fault)?;
        self.open(window, &GpuOptions { fail: None, ..self.options.gpu.clone() })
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
        let is_shown = screen.show(&self.frame, size, self.app.overlay(&gpu))?;
        self.frames_shown += u64::from(is_shown);
        let is_drawn = screen.canvas.stats().batches > 0;
        tick.stats = if is_drawn { screen.canvas.stats() } else { tick.stats };
        let has_moved = std::mem::replace(&mut self.picked_at, pointer) != pointer;
        if let Some(pointer) = pointer.filter(|_| has_moved || is_drawn) {
            screen.canvas.request_pick(&self.frame, pointer.as_uvec2())?;
        }
        if self.app.title() != title {
            self.app.title().clone_into(title);
            window.set_title(title);
        }
        match self.options.frames {
            Some(frames) if self.frames_shown >= frames.max(1) => events.exit(),
            frames if frames.is_some() || !is_shown || screen.is_settling() => {
                window.request_redraw()
            }
            _ => match self.app.sleep().and_then(|sleep| Instant::now().checked_add(sleep)) {
                Some(then) => events.set_control_flow(ControlFlow::WaitUntil(then)),
                None => events.set_control_flow(ControlFlow::Wait),
            },
        }
        Ok(())
    }

    /// It does not wait to be asked again: after a failed present, Wayland never asks.
    fn redraw_or_recover(&mut self, events: &ActiveEventLoop) -> Result<()> {
        while let Err(fault) = self.redraw(events) {
            self.recover(fault)?;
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
            let opened = self.create(events);
            self.or_exit(events, opened);
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.close();
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::ResumeTimeReached { .. } = cause {
            events.set_control_flow(ControlFlow::Wait);
            self.user_event(events, ());
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.open.iter().for_each(|open| open.window.request_redraw());
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            _ if events.exiting() => return,
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw_or_recover(events);
                return self.or_exit(events, drawn);
            }
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Destroyed => {
                self.close();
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
        self.app.event(&event);
        // Any event may be the one that shows the window again, or gives it a size.
        self.open.iter().for_each(|open| open.window.request_redraw());
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(open) =
            self.open.as_mut().filter(|_| self.outcome.is_ok() && self.frames_shown > 0)
        {
            self.outcome = open.screen.last_picture(&self.frame, self.tick.size).map(Some);
        }
        self.close();
    }
}
