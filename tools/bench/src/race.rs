//! Finds each renderer's best setting for a scene, and then times them all in turns.

use crate::{
    Result,
    reference::Reference,
    renderers::{self, Devices, Renderer},
    report::{SceneReport, Score, median_ms},
    scene::Scene,
};
use std::{
    path::Path,
    time::{Duration, Instant},
};

const TURNS: u32 = 5;
/// The frame whose picture is judged.
const JUDGED: u32 = 7;
/// A setting whose `edge_error` is above this has not drawn the scene.
const BROKEN: f64 = 20.0;

/// A renderer whose frame takes this long is timed once, in the first setting that draws the scene.
const SLOW: Duration = Duration::from_secs(10);
/// And past this, its first frame is that one: warming up is lost in it.
const GLACIAL: Duration = Duration::from_secs(30);

pub struct Race<'a> {
    pub devices: Devices,
    pub names: Vec<&'static str>,
    pub budget: Duration,
    pub pictures: Option<&'a Path>,
}

struct Runner<'a> {
    name: &'static str,
    setting: String,
    renderer: Box<dyn Renderer + 'a>,
    edge_error: f64,
    frames: Vec<Duration>,
    hosts: Vec<Duration>,
    next_frame: u32,
}

impl Runner<'_> {
    fn is_slow(&self) -> bool {
        self.frames.iter().min().is_some_and(|best| *best > SLOW)
    }

    fn take_turn(&mut self, length: Duration) -> Result<()> {
        let turn = Instant::now();
        loop {
            self.next_frame += 1;
            let start = Instant::now();
            let submitted = self.renderer.draw(self.next_frame)?;
            self.frames.push(start.elapsed());
            self.hosts.push(submitted - start);
            if turn.elapsed() >= length {
                return Ok(());
            }
        }
    }
}

impl Race<'_> {
    fn best_setting<'a>(
        &self,
        name: &'static str,
        scene: &'a Scene,
        reference: &Reference,
    ) -> Result<Option<Runner<'a>>> {
        let mut best: Option<Runner> = None;
        // Each row is tried until one of its settings draws the scene.
        for row in renderers::settings(name) {
            for setting in row {
                let Some(mut renderer) = setting.make(&self.devices, scene)? else { continue };
                let start = Instant::now();
                let host = match renderer.draw(JUDGED) {
                    Ok(submitted) => submitted - start,
                    Err(error) => {
                        eprintln!("  {name} ({setting}) did not draw it: {error}");
                        continue;
                    }
                };
                let first = start.elapsed();
                let picture = renderer.picture()?;
                let edge_error = reference.error(&picture);
                if edge_error > BROKEN {
                    eprintln!("  {name} ({setting}) did not draw it: edge_error {edge_error:.1}");
                    continue;
                }
                let mut runner = Runner {
                    name,
                    setting: setting.to_string(),
                    renderer,
                    edge_error,
                    frames: Vec::new(),
                    hosts: Vec::new(),
                    next_frame: JUDGED,
                };
                if first > GLACIAL {
                    (runner.frames, runner.hosts) = (vec![first], vec![host]);
                } else {
                    runner.take_turn(self.budget / TURNS)?;
                }
                if best
                    .as_ref()
                    .is_none_or(|best| median_ms(&runner.frames) < median_ms(&best.frames))
                {
                    self.pictures
                        .map(|folder| {
                            picture.save(folder.join(format!("{}-{name}.png", scene.name)))
                        })
                        .transpose()?;
                    best = Some(runner);
                }
                break;
            }
            // The rows differ only in speed, so after one that fails all would.
            if best.as_ref().is_none_or(Runner::is_slow) {
                return Ok(best);
            }
        }
        Ok(best.map(|best| Runner { frames: Vec::new(), hosts: Vec::new(), ..best }))
    }

    pub fn run(&self, scene: &Scene) -> Result<SceneReport> {
        let reference = Reference::new(scene, JUDGED).ok_or("resvg could not draw the scene")?;
        let mut runners = Vec::new();
        for name in &self.names {
            runners.extend(self.best_setting(name, scene, &reference)?);
        }
        for _ in 0..TURNS {
            runners
                .iter_mut()
                .filter(|runner| !runner.is_slow())
                .try_for_each(|runner| runner.take_turn(self.budget / TURNS))?;
        }
        let score = |mut runner: Runner| {
            let (frame_ms, host_ms) = (median_ms(&runner.frames), median_ms(&runner.hosts));
            let detail = runner.renderer.detail(runner.next_frame + 1)?;
            Ok(Score {
                name: runner.name,
                setting: runner.setting,
                frame_ms,
                host_ms,
                edge_error: runner.edge_error,
                detail,
            })
        };
        Ok(SceneReport {
            name: scene.name,
            renderers: runners.into_iter().map(score).collect::<Result<_>>()?,
        })
    }
}
