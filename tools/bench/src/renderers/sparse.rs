//! vello_gpu and vello_cpu, which share a way of being called.

use super::{
    Devices, Renderer,
    device::FORMAT,
    paths::{Brush, Script, Sink},
};
use crate::{
    Result,
    scene::{BACKGROUND, SIZE, Scene},
};
use inkfolk::{
    Picture,
    kurbo::{self, Affine, BezPath},
};
use std::time::Instant;
use vello::peniko::{Color, Fill, Mix};

const WIDTH: u16 = SIZE.x as u16;
const HEIGHT: u16 = SIZE.y as u16;
const CLEAR: Color = Color::from_rgb8(BACKGROUND.0[0], BACKGROUND.0[1], BACKGROUND.0[2]);

macro_rules! sink {
    ($context:ty) => {
        impl Sink for $context {
            fn fill(&mut self, path: &BezPath, rule: Fill, brush: &Brush, transform: Affine) {
                sink!(self, brush, transform);
                self.set_fill_rule(rule);
                self.fill_path(path);
            }

            fn stroke(
                &mut self,
                path: &BezPath,
                style: &kurbo::Stroke,
                brush: &Brush,
                transform: Affine,
            ) {
                sink!(self, brush, transform);
                self.set_stroke(style.clone());
                self.stroke_path(path);
            }

            fn push_clip(&mut self, path: &BezPath, rule: Fill, transform: Affine) {
                self.set_transform(transform);
                self.set_fill_rule(rule);
                self.push_clip_path(path);
            }

            fn pop_clip(&mut self) {
                <$context>::pop_clip(self);
            }

            fn push_layer(&mut self, _: kurbo::Rect, blend: Mix, opacity: f32, _: Affine) {
                self.push_layer(
                    None,
                    (blend != Mix::Normal).then(|| blend.into()),
                    Some(opacity),
                    None,
                    None,
                );
            }

            fn pop_layer(&mut self) {
                self.pop_layer();
            }
        }
    };
    ($context:ident, $brush:ident, $transform:ident) => {
        $context.set_transform($transform);
        match $brush {
            Brush::Solid(color) => $context.set_paint(*color),
            Brush::Gradient(gradient, transform) => {
                $context.set_paint((**gradient).clone());
                $context.set_paint_transform(*transform);
            }
        }
    };
}

sink!(vello_gpu::Scene);
sink!(vello_cpu::RenderContext);

struct Player<'a> {
    scene: &'a Scene,
    scripts: Vec<Script>,
    path: BezPath,
}

impl<'a> Player<'a> {
    fn new(scene: &'a Scene) -> Self {
        Self {
            scene,
            scripts: scene.figures.iter().map(|figure| Script::new(figure)).collect(),
            path: BezPath::new(),
        }
    }

    fn play(&mut self, frame: u32, sink: &mut impl Sink) {
        for actor in &self.scene.actors {
            self.scripts[actor.figure].play(actor, frame, Affine::IDENTITY, &mut self.path, sink);
        }
    }
}

pub struct VelloGpu<'a> {
    devices: Devices,
    player: Player<'a>,
    scene: vello_gpu::Scene,
    renderer: (vello_gpu::Renderer, vello_gpu::Resources),
    target: wgpu::TextureView,
    depth: Option<wgpu::TextureView>,
}

impl<'a> VelloGpu<'a> {
    const SIZE: vello_gpu::RenderSize = vello_gpu::RenderSize { width: WIDTH, height: HEIGHT };

    pub fn new(devices: &Devices, scene: &'a Scene, depth: bool) -> Self {
        Self {
            devices: devices.clone(),
            player: Player::new(scene),
            scene: vello_gpu::Scene::new(WIDTH, HEIGHT),
            renderer: vello_gpu::Renderer::new(
                &devices.device,
                &vello_gpu::RenderTargetConfig { format: FORMAT, width: WIDTH, height: HEIGHT },
            ),
            target: devices.target(SIZE, wgpu::TextureUsages::RENDER_ATTACHMENT, 1),
            depth: depth.then(|| {
                vello_gpu::Renderer::create_depth_texture_view(&devices.device, &Self::SIZE)
            }),
        }
    }
}

impl Renderer for VelloGpu<'_> {
    fn draw(&mut self, frame: u32) -> Result<Instant> {
        self.scene.reset();
        self.player.play(frame, &mut self.scene);
        let Devices { device, queue, .. } = &self.devices;
        let mut encoder = device.create_command_encoder(&Default::default());
        let (renderer, resources) = &mut self.renderer;
        let (textures, start) = (
            vello_gpu::TextureBindings::new(),
            vello_gpu::TargetInit::Clear(vello_gpu::ClearSettings::Viewport { color: CLEAR }),
        );
        renderer.render(
            &self.scene,
            resources,
            device,
            queue,
            &mut encoder,
            &Self::SIZE,
            &self.target,
            self.depth.as_ref(),
            &textures,
            start,
        )?;
        let commands = encoder.finish();
        let submitted = Instant::now();
        queue.submit([commands]);
        self.devices.wait()?;
        Ok(submitted)
    }

    fn picture(&mut self) -> Result<Picture> {
        self.devices.read(&self.target)
    }
}

pub struct VelloCpu<'a> {
    player: Player<'a>,
    context: vello_cpu::RenderContext,
    resources: vello_cpu::Resources,
    target: vello_cpu::Pixmap,
}

impl<'a> VelloCpu<'a> {
    pub fn new(scene: &'a Scene, num_threads: u16) -> Self {
        let context = vello_cpu::RenderContext::new_with(
            WIDTH,
            HEIGHT,
            vello_cpu::RenderSettings { num_threads, ..Default::default() },
        );
        Self {
            player: Player::new(scene),
            context,
            resources: vello_cpu::Resources::new(),
            target: vello_cpu::Pixmap::new(WIDTH, HEIGHT),
        }
    }
}

impl Renderer for VelloCpu<'_> {
    fn draw(&mut self, frame: u32) -> Result<Instant> {
        self.context.reset();
        self.player.play(frame, &mut self.context);
        self.context.flush();
        let settings = vello_cpu::RasterizerSettings {
            target_init: vello_cpu::TargetInit::Clear(CLEAR),
            ..Default::default()
        };
        self.context.render_with(&mut self.target, &mut self.resources, settings);
        Ok(Instant::now())
    }

    fn picture(&mut self) -> Result<Picture> {
        Ok(Picture { size: SIZE, pixels: self.target.data_as_u8_slice().as_chunks().0.to_vec() })
    }
}
