//! A window's surface and its images.

use super::{
    Doing, Gpu, GpuOptions, Image, Queue, Recorder,
    device::Device,
    image::{self, LAYER, extent},
    instance::VulkanInstance,
    interop::{Overlay, OverlayTarget},
    lock,
    queue::{Handoff, IN_FLIGHT},
};
use crate::diagnostic::{Diagnostic, Result};
use ash::{khr, vk};
use glam::UVec2;
use std::sync::Arc;
use winit::{
    raw_window_handle::{HasDisplayHandle, HasWindowHandle},
    window::Window,
};

/// The picture is copied in as it is, so any of these shows it. Those that blend in sRGB come first.
const FORMATS: [vk::Format; 4] = [
    vk::Format::B8G8R8A8_UNORM,
    vk::Format::R8G8B8A8_UNORM,
    vk::Format::B8G8R8A8_SRGB,
    vk::Format::R8G8B8A8_SRGB,
];
/// A hidden window may never get an image. After this long the frame is skipped.
const PATIENCE_NS: u64 = 250_000_000;

#[derive(Default)]
struct Page {
    image: vk::Image,
    view: vk::ImageView,
    /// One for each image, since presenting does not say when it is done with one.
    drawn: vk::Semaphore,
}

pub(crate) struct Swapchain {
    gpu: Gpu,
    surfaces: khr::surface::Instance,
    swapchains: khr::swapchain::Device,
    surface: vk::SurfaceKHR,
    handle: vk::SwapchainKHR,
    format: vk::Format,
    size: UVec2,
    /// The window's size when the images were made, while they still suit it.
    made_for: Option<UVec2>,
    is_turned: bool,
    alpha: vk::CompositeAlphaFlagsKHR,
    pages: Vec<Page>,
    /// One for each of the queue's slots.
    acquired: Vec<vk::Semaphore>,
    /// Held so that it outlives the surface.
    window: Arc<Window>,
}

/// An image that must now be drawn and presented.
#[derive(Clone, Copy)]
pub(crate) struct Acquired {
    index: u32,
    pub handoff: Handoff,
}

fn unusable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot draw in this window: {error}"))
}

impl Swapchain {
    /// Opens a device that can present to the window.
    pub fn new(window: Arc<Window>, options: &GpuOptions) -> Result<Self> {
        let display = window.display_handle().map_err(unusable)?.as_raw();
        let handle = window.window_handle().map_err(unusable)?.as_raw();
        let instance = VulkanInstance::new(
            options,
            ash_window::enumerate_required_extensions(display).doing("draw on this display")?,
        )?;
        let surfaces = khr::surface::Instance::new(&instance.entry, &instance.raw);
        // SAFETY: the window outlives each surface, and the instance has the extensions for it. The
        // first surface only serves to choose a device, and is gone before the instance can be.
        let (gpu, surface) = unsafe {
            let create = |instance: &VulkanInstance| {
                ash_window::create_surface(&instance.entry, &instance.raw, display, handle, None)
                    .doing("create a surface")
            };
            let trial = create(&instance)?;
            let presents = |physical, family| {
                surfaces.get_physical_device_surface_support(physical, family, trial) == Ok(true)
            };
            let chosen = super::device::choose(&instance, options, Some(&presents));
            surfaces.destroy_surface(trial, None);
            let gpu = Gpu(Arc::new(Device::open(instance, chosen?, options, true)?));
            let surface = create(&gpu.0.instance)?;
            (gpu, surface)
        };
        let mut swapchain = Self {
            swapchains: khr::swapchain::Device::new(&gpu.0.instance.raw, &gpu.0.raw),
            gpu,
            surfaces,
            surface,
            handle: vk::SwapchainKHR::null(),
            format: FORMATS[0],
            size: UVec2::ZERO,
            made_for: None,
            is_turned: false,
            alpha: vk::CompositeAlphaFlagsKHR::OPAQUE,
            pages: Vec::new(),
            acquired: Vec::new(),
            window,
        };
        // SAFETY: the surface and the device belong to one instance.
        let offered = unsafe {
            swapchain
                .surfaces
                .get_physical_device_surface_formats(swapchain.gpu.0.physical, surface)
        }
        .doing("ask the window's formats")?;
        let is_offered = |format: &vk::Format| {
            offered.contains(&vk::SurfaceFormatKHR {
                format: *format,
                color_space: vk::ColorSpaceKHR::SRGB_NONLINEAR,
            })
        };
        swapchain.format = FORMATS
            .into_iter()
            .find(is_offered)
            .ok_or_else(|| unusable("it has no 8-bit sRGB format"))?;
        for _ in 0..IN_FLIGHT {
            swapchain.acquired.push(swapchain.semaphore()?);
        }
        Ok(swapchain)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn is_bgra(&self) -> bool {
        matches!(self.format, vk::Format::B8G8R8A8_UNORM | vk::Format::B8G8R8A8_SRGB)
    }

    /// Whether the display multiplies by alpha itself.
    pub fn wants_straight_alpha(&self) -> bool {
        self.alpha == vk::CompositeAlphaFlagsKHR::POST_MULTIPLIED
    }

    fn semaphore(&self) -> Result<vk::Semaphore> {
        // SAFETY: a plain creation.
        unsafe { self.gpu.0.raw.create_semaphore(&Default::default(), None) }
            .doing("create a semaphore")
    }

    /// Remakes the images if the window has changed, and returns their size: none if it is minimised.
    pub fn fit_window(&mut self) -> Result<Option<UVec2>> {
        let wanted = UVec2::from(<[u32; 2]>::from(self.window.inner_size()));
        if self.made_for == Some(wanted) {
            return Ok(Some(self.size));
        }
        // SAFETY: the surface and the device belong to one instance.
        let limits = unsafe {
            self.surfaces
                .get_physical_device_surface_capabilities(self.gpu.0.physical, self.surface)
        }
        .doing("ask the window's size")?;
        let vector = |extent: vk::Extent2D| UVec2::new(extent.width, extent.height);
        // Wayland leaves the size to the program.
        let size = match limits.current_extent.width {
            u32::MAX => {
                wanted.max(vector(limits.min_image_extent)).min(vector(limits.max_image_extent))
            }
            _ => vector(limits.current_extent),
        };
        if size.min(wanted).min_element() == 0 {
            return Ok(None);
        }
        let most_images =
            if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        let usage = vk::ImageUsageFlags::TRANSFER_DST | vk::ImageUsageFlags::COLOR_ATTACHMENT;
        if !limits.supported_usage_flags.contains(usage) {
            return Err(Diagnostic::error("this driver cannot copy a picture into a window"));
        }
        let upright = vk::SurfaceTransformFlagsKHR::IDENTITY;
        let transform = if limits.supported_transforms.contains(upright) {
            upright
        } else {
            limits.current_transform
        };
        self.is_turned = transform != limits.current_transform;
        let alphas = limits.supported_composite_alpha.as_raw();
        // The lowest bit, which is "opaque" wherever that is offered.
        self.alpha = vk::CompositeAlphaFlagsKHR::from_raw(alphas & alphas.wrapping_neg());
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(self.surface)
            .min_image_count(limits.min_image_count.max(3).min(most_images))
            .image_format(self.format)
            .image_extent(vk::Extent2D { width: size.x, height: size.y })
            .image_array_layers(1)
            .image_usage(usage)
            .pre_transform(transform)
            .composite_alpha(self.alpha)
            .present_mode(vk::PresentModeKHR::FIFO)
            .clipped(true)
            .old_swapchain(self.handle);
        // SAFETY: the settings are within the surface's limits, and each view is of a live image.
        unsafe {
            let created = self.swapchains.create_swapchain(&info, None);
            self.destroy_images();
            self.handle = created.doing("create the window's images")?;
            for image in self
                .swapchains
                .get_swapchain_images(self.handle)
                .doing("get the window's images")?
            {
                let drawn = self.semaphore()?;
                let view = image::view(&self.gpu, image, self.format);
                self.pages.push(Page { image, view: view.clone().unwrap_or_default(), drawn });
                view?;
            }
        }
        (self.size, self.made_for) = (size, Some(wanted));
        Ok(Some(size))
    }

    /// The image for the queue's next submission, or none if this frame must be skipped.
    pub fn acquire(&mut self, queue: &mut Queue) -> Result<Option<Acquired>> {
        self.gpu.0.pretend(super::Failure::Surface).doing("get an image of the window")?;
        let wait = self.acquired[queue.make_room()?];
        // SAFETY: the submission that last waited on this semaphore has finished.
        match unsafe {
            self.swapchains.acquire_next_image(self.handle, PATIENCE_NS, wait, vk::Fence::null())
        } {
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => Ok(None),
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => Ok(self.made_for.take().and(None)),
            acquired => {
                let (index, _) = acquired.doing("get an image of the window")?;
                Ok(Some(Acquired {
                    index,
                    handoff: Handoff { wait, signal: self.pages[index as usize].drawn },
                }))
            }
        }
    }

    /// Copies a picture of the window's size into the acquired image, and lets the overlay draw on it.
    pub fn fill(
        &self,
        recorder: &mut Recorder,
        acquired: Acquired,
        picture: &Image,
        overlay: Option<&mut dyn Overlay>,
    ) -> Result<()> {
        use vk::ImageLayout as Layout;
        assert_eq!(picture.size(), self.size);
        let Page { image, view, .. } = self.pages[acquired.index as usize];
        let mut layout = Layout::TRANSFER_DST_OPTIMAL;
        recorder.change_layout(image, [Layout::UNDEFINED, layout]);
        let region = vk::ImageCopy::default()
            .src_subresource(LAYER)
            .dst_subresource(LAYER)
            .extent(extent(self.size));
        // SAFETY: the recorder is recording, and the images have one size and formats of four bytes.
        recorder.copy_from(picture, |device, commands, source| unsafe {
            device.cmd_copy_image(commands, picture.0.handle, source, image, layout, &[region])
        });
        if let Some(overlay) = overlay {
            recorder.change_layout(image, [layout, Layout::COLOR_ATTACHMENT_OPTIMAL]);
            layout = Layout::COLOR_ATTACHMENT_OPTIMAL;
            overlay.record(OverlayTarget {
                commands: recorder.commands,
                image,
                view,
                format: self.format,
                size: self.size,
            })?;
        }
        recorder.change_layout(image, [layout, Layout::PRESENT_SRC_KHR]);
        Ok(())
    }

    /// Says whether the image was surely shown.
    pub fn present(&mut self, acquired: Acquired) -> Result<bool> {
        let (waits, swapchains, indices) =
            ([acquired.handoff.signal], [self.handle], [acquired.index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&waits)
            .swapchains(&swapchains)
            .image_indices(&indices);
        self.window.pre_present_notify();
        // SAFETY: the image was acquired, and a submission will signal the semaphore.
        let presented = unsafe { self.swapchains.queue_present(*lock(&self.gpu.0.queue), &info) };
        let is_stale = presented == Err(vk::Result::ERROR_OUT_OF_DATE_KHR);
        // Images that the display must turn are "suboptimal" however often they are made.
        if is_stale || (presented.doing("show the picture")? && !self.is_turned) {
            self.made_for = None;
        }
        Ok(!is_stale)
    }

    fn destroy_images(&mut self) {
        let device = &self.gpu.0;
        // SAFETY: once the queue is idle nothing uses these. If the device is lost, it counts as idle.
        unsafe {
            let _ = device.raw.queue_wait_idle(*lock(&device.queue));
            for page in self.pages.drain(..) {
                device.raw.destroy_image_view(page.view, None);
                device.raw.destroy_semaphore(page.drawn, None);
            }
            self.swapchains.destroy_swapchain(std::mem::take(&mut self.handle), None);
        }
        self.made_for = None;
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.destroy_images();
        // SAFETY: the queue is idle, and the swapchain is gone.
        unsafe {
            self.acquired
                .iter()
                .for_each(|semaphore| self.gpu.0.raw.destroy_semaphore(*semaphore, None));
            self.surfaces.destroy_surface(self.surface, None);
        }
    }
}
