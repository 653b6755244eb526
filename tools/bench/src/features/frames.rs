//! Picking, culling, stillness and zooming.

use super::compare;
use crate::{
    Result,
    art::Figure,
    report::{Comparison, median_ms},
    scene::{CROWD, Layout, PARTY, SIZE, Scene},
};
use inkfolk::{
    Canvas, Frame, Gpu, Quality,
    glam::{Affine2, UVec2, Vec2},
};
use std::{sync::Arc, time::Instant};

const TURNS: usize = 15;

/// A scene on a canvas of its own.
struct Stage<'a> {
    scene: &'a Scene,
    canvas: Canvas,
    frame: Frame,
    number: u32,
}

impl<'a> Stage<'a> {
    fn new(gpu: &Gpu, scene: &'a Scene) -> Result<Self> {
        Ok(Self {
            scene,
            canvas: Canvas::new(gpu, Quality::Live)?,
            frame: scene.frame(),
            number: 0,
        })
    }

    fn show(&mut self) -> Result<()> {
        self.canvas.draw(&self.frame, SIZE)?;
        Ok(self.canvas.finish()?)
    }

    fn advance(&mut self) -> Result<()> {
        self.number += 1;
        self.scene.pose(&mut self.frame, self.number);
        self.show()
    }
}

pub fn run(gpu: &Gpu, figures: &[Arc<Figure>]) -> Result<Vec<Comparison>> {
    let crowd = Scene::new(&CROWD, figures);
    let (mut moving, mut other) = (Stage::new(gpu, &crowd)?, Stage::new(gpu, &crowd)?);
    let frame = "a frame of `crowd`";
    let pick = compare(
        TURNS,
        ("A pick in `crowd`, waited for", &mut || {
            Ok(other.canvas.pick(&other.frame, SIZE / 2).map(drop)?)
        }),
        (frame, &mut || moving.advance()),
    )?;
    let mut with_pick = || {
        other.canvas.request_pick(&other.frame, SIZE / 2)?;
        other.advance()?;
        Ok(other.canvas.poll_pick().map(drop)?)
    };
    let picking = compare(
        TURNS,
        ("A frame of `crowd` that follows a pick", &mut with_pick),
        (frame, &mut || moving.advance()),
    )?;
    let still = compare(
        TURNS,
        ("`crowd`, standing still", &mut || other.show()),
        (frame, &mut || moving.advance()),
    )?;
    Ok(vec![pick, picking, still, culling(gpu, figures)?, zooming(gpu, figures)?])
}

/// The 100 on screen move in both. The other 9,900 stand in the world around them.
fn culling(gpu: &Gpu, figures: &[Arc<Figure>]) -> Result<Comparison> {
    let hundred = Scene::new(&Layout { grid: UVec2::splat(10), ..CROWD }, figures);
    let (mut alone, mut world) = (Stage::new(gpu, &hundred)?, Stage::new(gpu, &hundred)?);
    for screen in (0..100).filter(|screen| *screen != 55) {
        let shift = Affine2::from_translation(
            (UVec2::new(screen % 10, screen / 10).as_vec2() - 5.0) * SIZE.as_vec2() * 1.2,
        );
        for mut instance in hundred.frame().instances.to_vec() {
            instance.transform = shift * instance.transform;
            world.frame.instances.push(instance);
        }
    }
    compare(
        10 * TURNS,
        ("10,000 figures, 100 of them on screen", &mut || world.advance()),
        ("those 100 alone", &mut || alone.advance()),
    )
}

/// The longest that the host holds up a frame, which is where tessellating would show.
fn zooming(gpu: &Gpu, figures: &[Arc<Figure>]) -> Result<Comparison> {
    let party = Scene::new(&PARTY, figures);
    let mut stage = Stage::new(gpu, &party)?;
    let (mut hosts, mut frames) = (Vec::new(), Vec::new());
    for step in 0..=120 {
        let (zoom, middle) = (0.25 * 2f32.powf(step as f32 / 20.0), SIZE.as_vec2() * 0.5);
        stage.frame.view =
            Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, middle * (1.0 - zoom));
        let start = Instant::now();
        stage.advance()?;
        hosts.push(stage.canvas.last_submitted() - start);
        frames.push(start.elapsed());
    }
    let worst = hosts[1..].iter().max().copied().unwrap_or_default();
    Ok(Comparison {
        name: "Zooming `party` 64 times: the worst `host_ms`".into(),
        ms: median_ms(&[worst]),
        baseline: "the median frame".into(),
        baseline_ms: median_ms(&frames),
    })
}
