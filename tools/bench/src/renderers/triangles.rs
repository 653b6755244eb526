//! The other way to keep geometry: lyon's triangles, morphed in a vertex shader and drawn with four
//! samples. It does nothing about triangles that fold, so a correct renderer of this kind is slower.

use super::{Devices, Renderer, device::FORMAT};
use crate::{
    Result,
    art::Figure,
    scene::{BACKGROUND, SIZE, Scene},
};
use inkfolk::{
    Picture,
    drawing::{FillRule, Node, Paint},
    glam::{Vec2, Vec4},
};
use lyon::{geom::CubicBezierSegment, path::Path, tessellation as lyon_mesh};
use std::{ops::Range, time::Instant};
use wgpu::util::DeviceExt;

const TOLERANCE_PX: f32 = 0.25;
const SHADER: &str = "
struct Corner { @builtin(position) position: vec4f, @location(0) @interpolate(flat) color: vec4f }
@vertex fn place(@location(0) ends: vec4f, @location(1) color: vec4f, @location(2) matrix: vec4f, @location(3) rest: vec4f) -> Corner {
    let pixel = mat2x2f(matrix.xy, matrix.zw) * mix(ends.xy, ends.zw, rest.z) + rest.xy;
    return Corner(vec4f(pixel / vec2f(960.0, -540.0) + vec2f(-1.0, 1.0), 0.0, 1.0), color);
}
@fragment fn paint(corner: Corner) -> @location(0) vec4f { return corner.color; }";

/// Its place in both drawings, and its colour.
type Vertex = [[f32; 4]; 2];

pub struct Triangles<'a> {
    devices: Devices,
    scene: &'a Scene,
    pipeline: wgpu::RenderPipeline,
    /// Vertices, indices and instances.
    buffers: [wgpu::Buffer; 3],
    figures: Vec<Range<u32>>,
    /// With four samples, and resolved.
    targets: [wgpu::TextureView; 2],
}

/// Each point carries its place in the second drawing.
fn polylines(figure: &Figure, shape: usize, tolerance: f32) -> Path {
    let mut path = Path::builder_with_attributes(2);
    let [from, to] = figure.drawings.each_ref().map(|drawing| &drawing.shapes[shape].contours);
    for (from, to) in from.iter().zip(to) {
        let mut last = from.points[0];
        path.begin(last.to_array().into(), to.points[0].as_ref());
        for index in (0..from.points.len() - 1).step_by(3) {
            let [own, other] = [from, to].map(|contour| {
                let [from, ctrl1, ctrl2, to] =
                    std::array::from_fn(|point| contour.points[index + point].to_array().into());
                CubicBezierSegment { from, ctrl1, ctrl2, to }
            });
            own.for_each_flattened_with_t(tolerance, &mut |line, range| {
                if last.distance(line.to.to_array().into()) > tolerance {
                    last = line.to.to_array().into();
                    path.line_to(line.to, &other.sample(range.end).to_array());
                }
            });
        }
        path.end(from.closed);
    }
    path.build()
}

/// `None` for anything but solid shapes.
fn tessellate(
    figure: &Figure,
    tolerance: f32,
    mesh: &mut lyon_mesh::VertexBuffers<Vertex, u32>,
) -> Option<()> {
    let solid = |paint: &Paint| paint.gradient.is_none().then(|| paint.stops[0].color.to_array());
    for node in &figure.drawings[0].nodes {
        let Node::Shape(index) = node else { return None };
        let (shape, path) =
            (&figure.drawings[0].shapes[*index], polylines(figure, *index, tolerance));
        if let Some(fill) = &shape.fill {
            let color = solid(&fill.paint)?;
            let rule = if fill.rule == FillRule::EvenOdd {
                lyon_mesh::FillRule::EvenOdd
            } else {
                lyon_mesh::FillRule::NonZero
            };
            let corner = |mut vertex: lyon_mesh::FillVertex| {
                [
                    Vec4::from((
                        Vec2::from(vertex.position().to_array()),
                        Vec2::from_slice(vertex.interpolated_attributes()),
                    ))
                    .into(),
                    color,
                ]
            };
            let options = lyon_mesh::FillOptions::tolerance(tolerance).with_fill_rule(rule);
            lyon_mesh::FillTessellator::new()
                .tessellate_path(&path, &options, &mut lyon_mesh::BuffersBuilder::new(mesh, corner))
                .ok()?;
        }
        if let Some(stroke) = &shape.stroke {
            let color = solid(&stroke.paint)?;
            let corner = |mut vertex: lyon_mesh::StrokeVertex| {
                let offset = Vec2::from((vertex.position() - vertex.position_on_path()).to_array());
                [
                    Vec4::from((
                        Vec2::from(vertex.position().to_array()),
                        Vec2::from_slice(vertex.interpolated_attributes()) + offset,
                    ))
                    .into(),
                    color,
                ]
            };
            let options =
                lyon_mesh::StrokeOptions::tolerance(tolerance).with_line_width(stroke.width);
            lyon_mesh::StrokeTessellator::new()
                .tessellate_path(&path, &options, &mut lyon_mesh::BuffersBuilder::new(mesh, corner))
                .ok()?;
        }
    }
    Some(())
}

impl<'a> Triangles<'a> {
    pub fn new(devices: &Devices, scene: &'a Scene) -> Result<Option<Self>> {
        let (mut mesh, mut figures) = (lyon_mesh::VertexBuffers::new(), Vec::new());
        for figure in &scene.figures {
            let first = mesh.indices.len() as u32;
            if tessellate(
                figure,
                TOLERANCE_PX * figure.drawings[0].page.size().max_element() / scene.pixels,
                &mut mesh,
            )
            .is_none()
            {
                return Ok(None);
            }
            figures.push(first..mesh.indices.len() as u32);
        }
        let device = &devices.device;
        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let buffers = [
            buffer(bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX),
            buffer(bytemuck::cast_slice(&mesh.indices), wgpu::BufferUsages::INDEX),
            buffer(
                &vec![0; size_of::<Vertex>() * scene.actors.len()],
                wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            ),
        ];
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let attributes = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4];
        let instance_attributes = wgpu::vertex_attr_array![2 => Float32x4, 3 => Float32x4];
        let layouts = [
            (wgpu::VertexStepMode::Vertex, &attributes),
            (wgpu::VertexStepMode::Instance, &instance_attributes),
        ]
        .map(|(step_mode, attributes)| {
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode,
                attributes,
            })
        });
        let colors = [Some(wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            ..FORMAT.into()
        })];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &layouts,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &colors,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState { count: 4, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        let targets = [4, 1]
            .map(|samples| devices.target(SIZE, wgpu::TextureUsages::RENDER_ATTACHMENT, samples));
        Ok(Some(Self { devices: devices.clone(), scene, pipeline, buffers, figures, targets }))
    }
}

impl Renderer for Triangles<'_> {
    fn draw(&mut self, frame: u32) -> Result<Instant> {
        let poses = self.scene.actors.iter().map(|actor| actor.pose(frame));
        let instances: Vec<Vertex> = poses
            .map(|(weight, transform)| {
                [
                    transform.matrix2.to_cols_array(),
                    transform.translation.extend(weight).extend(0.0).into(),
                ]
            })
            .collect();
        let [vertices, indices, instance_buffer] = &self.buffers;
        self.devices.queue.write_buffer(instance_buffer, 0, bytemuck::cast_slice(&instances));
        let mut encoder = self.devices.device.create_command_encoder(&Default::default());
        let [r, g, b, a] = Vec4::from(BACKGROUND).as_dvec4().to_array();
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
            store: wgpu::StoreOp::Discard,
        };
        let target = wgpu::RenderPassColorAttachment {
            view: &self.targets[0],
            depth_slice: None,
            resolve_target: Some(&self.targets[1]),
            ops,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_vertex_buffer(1, instance_buffer.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (index, actor) in (0..).zip(&self.scene.actors) {
            pass.draw_indexed(self.figures[actor.figure].clone(), 0, index..index + 1);
        }
        drop(pass);
        let commands = encoder.finish();
        let submitted = Instant::now();
        self.devices.queue.submit([commands]);
        self.devices.wait()?;
        Ok(submitted)
    }

    fn picture(&mut self) -> Result<Picture> {
        self.devices.read(&self.targets[1])
    }
}
