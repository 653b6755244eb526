//! Draws egui's shapes over the window's picture.

#![allow(unsafe_code)]

use egui::{ColorImage, TextureId, epaint::ImageDelta};
use egui_ash_renderer::{Options, RenderMode, Renderer, allocator::DefaultAllocator};
use inkfolk::{
    Diagnostic, Fault, Gpu, Result,
    gpu::interop::{self, FRAMES_IN_FLIGHT, Handles, OverlayTarget, ash::vk},
};
use std::collections::VecDeque;

pub struct Painter {
    renderer: Option<Renderer<DefaultAllocator>>,
    pass: vk::RenderPass,
    uploads: vk::CommandPool,
    /// One for each frame that may still be running, with the textures to free after it.
    frames: VecDeque<(vk::Framebuffer, Vec<TextureId>)>,
    unused: Vec<TextureId>,
    /// The renderer may lose the rest of a texture when it updates a part, so the fonts' is sent whole.
    fonts: ColorImage,
    /// egui's colours are meant to blend as they are, but the renderer makes them linear first.
    /// For a window that does not encode them again, these undo that, in vertices and in textures.
    undo: Option<[[u8; 256]; 2]>,
    handles: Handles,
    _gpu: Gpu,
}

fn failed(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot draw the panels: {error}")).of_kind(Fault::DeviceLost)
}

fn look_up(color: &mut egui::Color32, table: &[u8; 256]) {
    let [red, green, blue] =
        [color.r(), color.g(), color.b()].map(|level| table[usize::from(level)]);
    *color = egui::Color32::from_rgba_premultiplied(red, green, blue, color.a());
}

impl Painter {
    pub fn new(gpu: &Gpu, format: vk::Format) -> Result<Self> {
        let (handles, layout) = (interop::handles(gpu), vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL);
        let (pass, uploads) = Default::default();
        let mut painter = Self {
            renderer: None,
            pass,
            uploads,
            frames: VecDeque::new(),
            unused: Vec::new(),
            fonts: ColorImage::default(),
            undo: None,
            handles,
            _gpu: gpu.clone(),
        };
        let attachments = [vk::AttachmentDescription::default()
            .format(format)
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(vk::AttachmentLoadOp::LOAD)
            .store_op(vk::AttachmentStoreOp::STORE)
            .initial_layout(layout)
            .final_layout(layout)];
        let colors = [vk::AttachmentReference { attachment: 0, layout }];
        let subpasses = [vk::SubpassDescription::default().color_attachments(&colors)];
        let Handles { instance, physical_device, device, queue_family, .. } = &painter.handles;
        // SAFETY: the device lives as long as `gpu`, and `Drop` destroys both objects.
        unsafe {
            let info =
                vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
            painter.pass = device.create_render_pass(&info, None).map_err(failed)?;
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(*queue_family);
            painter.uploads = device.create_command_pool(&info, None).map_err(failed)?;
        }
        let encodes = [vk::Format::B8G8R8A8_SRGB, vk::Format::R8G8B8A8_SRGB].contains(&format);
        let curves: [fn(f32) -> u8; 2] = [
            |level| (level.powf(1.0 / 2.2) * 255.0).round() as u8,
            egui::ecolor::gamma_u8_from_linear_f32,
        ];
        painter.undo = (!encodes)
            .then(|| curves.map(|curve| std::array::from_fn(|level| curve(level as f32 / 255.0))));
        let options = Options {
            in_flight_frames: FRAMES_IN_FLIGHT,
            srgb_framebuffer: true,
            ..Options::default()
        };
        let renderer = Renderer::with_default_allocator(
            instance,
            *physical_device,
            device.clone(),
            RenderMode::RenderPass(painter.pass),
            options,
        );
        painter.renderer = Some(renderer.map_err(failed)?);
        Ok(painter)
    }

    pub fn update(&mut self, textures: &mut egui::TexturesDelta) -> Result<()> {
        self.unused.extend(textures.free.drain());
        for (id, deltas) in std::mem::take(&mut textures.set) {
            let Some((renderer, mut whole)) = self.renderer.as_mut().zip(deltas.last().cloned())
            else {
                continue;
            };
            if id == TextureId::default() {
                for ImageDelta { image: egui::ImageData::Color(image), pos, .. } in &deltas {
                    let Some([left, top]) = *pos else {
                        self.fonts = (**image).clone();
                        continue;
                    };
                    for (y, row) in (top..).zip(image.pixels.chunks(image.width().max(1))) {
                        let start = y * self.fonts.width() + left;
                        self.fonts.pixels[start..start + row.len()].copy_from_slice(row);
                    }
                }
                whole = ImageDelta::full(self.fonts.clone(), whole.options);
            }
            if let (egui::ImageData::Color(image), Some([_, table])) =
                (&mut whole.image, &self.undo)
            {
                std::sync::Arc::make_mut(image)
                    .pixels
                    .iter_mut()
                    .for_each(|pixel| look_up(pixel, table));
            }
            // It waits for the queue to be idle, so no frame still uses a texture that it replaces.
            renderer.set_texture(self.handles.queue, self.uploads, id, &whole).map_err(failed)?;
        }
        Ok(())
    }

    pub fn paint(
        &mut self,
        target: OverlayTarget,
        pixels_per_point: f32,
        mut shapes: Vec<egui::ClippedPrimitive>,
    ) -> Result<()> {
        let (Some(renderer), device) = (&mut self.renderer, &self.handles.device) else {
            return Ok(());
        };
        let (extent, views) =
            (vk::Extent2D { width: target.size.x, height: target.size.y }, [target.view]);
        for shape in &mut shapes {
            if let (egui::epaint::Primitive::Mesh(mesh), Some([table, _])) =
                (&mut shape.primitive, &self.undo)
            {
                mesh.vertices.iter_mut().for_each(|vertex| look_up(&mut vertex.color, table));
            }
        }
        // SAFETY: the frames before the last few have finished, and the commands are recording outside a render pass.
        unsafe {
            if let Some((framebuffer, textures)) =
                (self.frames.len() >= FRAMES_IN_FLIGHT).then(|| self.frames.pop_front()).flatten()
            {
                device.destroy_framebuffer(framebuffer, None);
                textures
                    .into_iter()
                    .try_for_each(|id| renderer.free_texture(id))
                    .map_err(failed)?;
            }
            let info = vk::FramebufferCreateInfo::default()
                .render_pass(self.pass)
                .attachments(&views)
                .width(extent.width)
                .height(extent.height)
                .layers(1);
            let framebuffer = device.create_framebuffer(&info, None).map_err(failed)?;
            self.frames.push_back((framebuffer, std::mem::take(&mut self.unused)));
            let begin = vk::RenderPassBeginInfo::default()
                .render_pass(self.pass)
                .framebuffer(framebuffer)
                .render_area(extent.into());
            device.cmd_begin_render_pass(target.commands, &begin, vk::SubpassContents::INLINE);
            let drawn = renderer.cmd_draw(target.commands, extent, pixels_per_point, &shapes);
            device.cmd_end_render_pass(target.commands);
            drawn.map_err(failed)
        }
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        let device = &self.handles.device;
        // SAFETY: once the device is idle, or lost, nothing uses these.
        unsafe {
            device.device_wait_idle().ok();
            self.renderer = None;
            self.frames
                .drain(..)
                .for_each(|(framebuffer, _)| device.destroy_framebuffer(framebuffer, None));
            device.destroy_command_pool(self.uploads, None);
            device.destroy_render_pass(self.pass, None);
        }
    }
}
