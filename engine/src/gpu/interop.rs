//! For programs that use Vulkan themselves: lend inkfolk a device, a command buffer and an image,
//! or draw over its window.
//!
//! In each of its frames a host calls [`record`] with a [`Recorder`] whose last commands have
//! finished, and inside it [`Renderer::record`](crate::render::Renderer::record).

pub use ash;

use super::{Gpu, Image, Recorder, device::Device, instance::VulkanInstance, lock};
use crate::diagnostic::Result;
use ash::vk;
use glam::UVec2;
use std::sync::Arc;

/// When an [`Overlay`] records a frame, the one that it recorded this many frames ago has finished.
pub const FRAMES_IN_FLIGHT: usize = super::queue::IN_FLIGHT;

/// The handles of one device.
#[derive(Clone)]
pub struct Handles {
    /// The loader.
    pub entry: ash::Entry,
    /// An instance of Vulkan 1.1 or later.
    pub instance: ash::Instance,
    /// The physical device.
    pub physical_device: vk::PhysicalDevice,
    /// The device. It needs no features and no extensions.
    pub device: ash::Device,
    /// A queue family that can compute.
    pub queue_family: u32,
    /// A queue of that family. Only a [`Canvas`](crate::render::Canvas) submits to it.
    pub queue: vk::Queue,
}

/// Uses a host's device, which stays the host's to destroy.
///
/// # Safety
/// The handles belong together, and outlive the result and all that is made from it. No other
/// thread uses the queue while a canvas on this device draws.
pub unsafe fn borrow_device(handles: Handles) -> Result<Gpu> {
    let instance = VulkanInstance::borrowed(handles.entry, handles.instance);
    // SAFETY: by this function's contract.
    let device = unsafe {
        Device::wrap(
            instance,
            handles.physical_device,
            handles.device,
            (handles.queue_family, handles.queue),
            None,
        )
    }?;
    Ok(Gpu(Arc::new(device)))
}

/// A device's handles. They are valid while `gpu` lives.
pub fn handles(gpu: &Gpu) -> Handles {
    let device = &gpu.0;
    Handles {
        entry: device.instance.entry.clone(),
        instance: device.instance.raw.clone(),
        physical_device: device.physical,
        device: device.raw.clone(),
        queue_family: device.family,
        queue: *lock(&device.queue),
    }
}

/// Uses a host's image as a target.
///
/// # Safety
/// It is a 2D `R8G8B8A8_UNORM` image of this size on this device, with `STORAGE` and `TRANSFER_DST`
/// usage. It is in the `GENERAL` layout whenever inkfolk's commands run, and outlives the result.
pub unsafe fn borrow_image(gpu: &Gpu, image: vk::Image, size: UVec2) -> Result<Image> {
    // SAFETY: by this function's contract.
    unsafe { Image::borrowed(gpu, image, size) }
}

/// An image's handle. After it has been drawn to, it is in the `GENERAL` layout.
pub fn image_handle(image: &Image) -> vk::Image {
    image.0.handle
}

/// Records what `draw` asks for into a host's command buffer, between barriers that order it with
/// all other commands. It leaves the compute pipeline and its descriptors changed.
///
/// # Safety
/// `commands` is recording, outside a render pass. It will be submitted once, to the same queue
/// and in the same order as it was recorded among inkfolk's other commands. What `recorder` recorded
/// last has finished, and it is not dropped until this has.
pub unsafe fn record<T>(
    recorder: &mut Recorder,
    commands: vk::CommandBuffer,
    draw: impl FnOnce(&mut Recorder) -> Result<T>,
) -> Result<T> {
    // SAFETY: by this function's contract.
    unsafe {
        recorder.retire(true);
        recorder.begin(commands);
    }
    let result = draw(recorder);
    recorder.end();
    result
}

/// The window's image while an overlay draws on it.
#[derive(Clone, Copy, Debug)]
pub struct OverlayTarget {
    /// Recording, and outside a render pass.
    pub commands: vk::CommandBuffer,
    /// Holds the picture. It is in the `COLOR_ATTACHMENT_OPTIMAL` layout, and must be left so.
    pub image: vk::Image,
    /// A view of all of it.
    pub view: vk::ImageView,
    /// Its format.
    pub format: vk::Format,
    /// Its size.
    pub size: UVec2,
}

/// Draws over a window's picture, as a user interface does.
pub trait Overlay {
    /// Records its commands.
    fn record(&mut self, target: OverlayTarget) -> Result<()>;
}
