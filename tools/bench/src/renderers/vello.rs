//! Vello, with area antialiasing. Its scenes are encoded on several threads where that is faster.

use super::{
    Devices, Renderer,
    paths::{Brush, Script, Sink},
};
use crate::{
    Result,
    scene::{Actor, BACKGROUND, SIZE, Scene},
};
use inkfolk::{
    Picture,
    kurbo::{self, Affine, BezPath},
};
use rayon::prelude::*;
use std::time::Instant;
use vello::peniko::{BrushRef, Color, Fill, Mix};

struct Band<'a> {
    top: u32,
    actors: Vec<&'a Actor>,
    target: wgpu::TextureView,
    /// One for each thread.
    fragments: Vec<(vello::Scene, BezPath)>,
}

pub struct Vello<'a> {
    devices: Devices,
    renderer: vello::Renderer,
    scripts: Vec<Script>,
    /// They are never put together, which would cost it more.
    bands: Vec<Band<'a>>,
}

fn unpack(brush: &Brush) -> (BrushRef<'_>, Option<Affine>) {
    match brush {
        Brush::Solid(color) => ((*color).into(), None),
        Brush::Gradient(gradient, transform) => ((&**gradient).into(), Some(*transform)),
    }
}

impl Sink for vello::Scene {
    fn fill(&mut self, path: &BezPath, rule: Fill, brush: &Brush, transform: Affine) {
        let (brush, brush_transform) = unpack(brush);
        self.fill(rule, transform, brush, brush_transform, path);
    }

    fn stroke(&mut self, path: &BezPath, style: &kurbo::Stroke, brush: &Brush, transform: Affine) {
        let (brush, brush_transform) = unpack(brush);
        self.stroke(style, transform, brush, brush_transform, path);
    }

    fn push_clip(&mut self, path: &BezPath, rule: Fill, transform: Affine) {
        self.push_clip_layer(rule, transform, path);
    }

    fn pop_clip(&mut self) {
        self.pop_layer();
    }

    fn push_layer(&mut self, bounds: kurbo::Rect, blend: Mix, opacity: f32, transform: Affine) {
        self.push_layer(Fill::NonZero, blend, opacity, transform, &bounds);
    }

    fn pop_layer(&mut self) {
        self.pop_layer();
    }
}

impl<'a> Vello<'a> {
    pub fn new(devices: &Devices, scene: &'a Scene, bands: u32, threads: usize) -> Result<Self> {
        let options = vello::RendererOptions {
            antialiasing_support: vello::AaSupport::area_only(),
            ..Default::default()
        };
        let height = SIZE.y / bands;
        let band = |top| Band {
            top,
            fragments: (0..threads).map(|_| Default::default()).collect(),
            actors: scene.actors_in(top..top + height),
            target: devices.target(SIZE.with_y(height), wgpu::TextureUsages::STORAGE_BINDING, 1),
        };
        Ok(Self {
            devices: devices.clone(),
            renderer: vello::Renderer::new(&devices.device, options)?,
            scripts: scene.figures.iter().map(|figure| Script::new(figure)).collect(),
            bands: (0..bands).map(|index| band(index * height)).collect(),
        })
    }
}

impl Renderer for Vello<'_> {
    fn draw(&mut self, frame: u32) -> Result<Instant> {
        for Band { top, actors, fragments, .. } in &mut self.bands {
            let encode = |((scene, path), actors): (&mut (vello::Scene, BezPath), &[&Actor])| {
                let view = Affine::translate((0.0, -f64::from(*top)));
                actors.iter().for_each(|actor| {
                    self.scripts[actor.figure].play(actor, frame, view, path, scene)
                });
            };
            fragments.iter_mut().for_each(|(scene, _)| scene.reset());
            match &mut fragments[..] {
                [only] => encode((only, actors)),
                several => {
                    let share = actors.len().div_ceil(several.len()).max(1);
                    several.par_iter_mut().zip(actors.par_chunks(share)).for_each(encode);
                }
            }
            if let [(whole, _), rest @ ..] = &mut fragments[..] {
                rest.iter().for_each(|(fragment, _)| whole.append(fragment, None));
            }
        }
        // What the later bands take to submit is not counted, since that may wait for the GPU.
        let mut submitted = None;
        let errors = self.devices.device.push_error_scope(wgpu::ErrorFilter::Validation);
        for band in &self.bands {
            let [red, green, blue, _] = BACKGROUND.0;
            let height = band.target.texture().height();
            let parameters = vello::RenderParams {
                base_color: Color::from_rgb8(red, green, blue),
                width: SIZE.x,
                height,
                antialiasing_method: vello::AaConfig::Area,
            };
            self.renderer.render_to_texture(
                &self.devices.device,
                &self.devices.queue,
                &band.fragments[0].0,
                &band.target,
                &parameters,
            )?;
            submitted.get_or_insert_with(Instant::now);
        }
        if pollster::block_on(errors.pop()).is_some() {
            return Err("its buffers exceed the device's limits".into());
        }
        self.devices.wait()?;
        Ok(submitted.unwrap_or_else(Instant::now))
    }

    fn picture(&mut self) -> Result<Picture> {
        let bands: Vec<Picture> =
            self.bands.iter().map(|band| self.devices.read(&band.target)).collect::<Result<_>>()?;
        Ok(Picture { size: SIZE, pixels: bands.into_iter().flat_map(|band| band.pixels).collect() })
    }
}
