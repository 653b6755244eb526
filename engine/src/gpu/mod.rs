//! Vulkan, and nothing about characters.
//!
//! A resource is a shared handle. A [`Recorder`] holds on to every resource that its commands use
//! until they have run, so the last `Drop` never comes too early.

#![allow(unsafe_code)]

mod buffer;
mod cache;
mod device;
mod hazards;
mod image;
mod instance;
pub mod interop;
mod pipeline;
mod queue;
mod recorder;
mod relay;
mod staging;
#[cfg(feature = "window")]
mod swapchain;
mod timestamps;

#[cfg(feature = "window")]
pub(crate) use swapchain::Swapchain;
pub(crate) use {
    buffer::{Buffer, Memory},
    pipeline::Pipeline,
    queue::{Handoff, Queue, Ticket},
};
pub use {image::Image, recorder::Recorder};

use crate::diagnostic::{Diagnostic, Fault, Result};
use crate::sync::lock;
use ash::vk;
use inkfolk_shaders::Shader;
use std::sync::{Arc, atomic::Ordering};

/// What [`GpuOptions::fail`] can pretend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The device is lost, at every submission from then on.
    Device,
    /// The window's surface is lost, at every frame from then on.
    Surface,
    /// One allocation finds no memory.
    Memory,
}

/// How to choose and open a device.
#[derive(Clone, Debug)]
pub struct GpuOptions {
    /// Runs Vulkan's validation layer, with its synchronisation checks. What it finds becomes an error.
    pub validate: bool,
    /// Takes the first device whose name holds this, in place of the fastest.
    pub device: Option<String>,
    /// The folder in which compiled pipelines are kept between runs.
    pub cache: Option<std::path::PathBuf>,
    /// Pretends that something fails, once it has gone well this many times, to test a program's recovery.
    pub fail: Option<(Failure, u64)>,
}

/// From `INKFOLK_VALIDATE=1`, `INKFOLK_DEVICE=name` and `INKFOLK_FAIL=device:100`, with the cache in the user's usual folder.
impl Default for GpuOptions {
    fn default() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value: &String| !value.is_empty());
        Self {
            validate: variable("INKFOLK_VALIDATE").is_some_and(|value| value != "0"),
            device: variable("INKFOLK_DEVICE"),
            fail: variable("INKFOLK_FAIL").and_then(|value| {
                let (what, count) = value.split_once(':')?;
                let known = [
                    ("device", Failure::Device),
                    ("surface", Failure::Surface),
                    ("memory", Failure::Memory),
                ];
                Some((known.iter().find(|(name, _)| *name == what)?.1, count.parse().ok()?))
            }),
            cache: dirs::cache_dir().map(|folder| folder.join("inkfolk")),
        }
    }
}

/// A Vulkan device. Clones share it, and it closes once nothing uses it.
#[derive(Clone)]
pub struct Gpu(Arc<device::Device>);

impl Gpu {
    /// Opens a device for drawing without a window.
    pub fn new(options: &GpuOptions) -> Result<Self> {
        let instance = instance::VulkanInstance::new(options, &[])?;
        let chosen = device::choose(&instance, options, None)?;
        Ok(Self(Arc::new(device::Device::open(instance, chosen, options, false)?)))
    }

    /// The device's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Whether it is the processor, standing in for a GPU.
    pub fn is_software(&self) -> bool {
        self.0.is_software
    }

    /// The driver's name and version.
    pub fn driver(&self) -> &str {
        &self.0.driver
    }

    /// The most pixels that a picture can have along a side.
    pub fn longest_side(&self) -> u32 {
        self.0.limits.max_image_dimension2_d.min(32_736)
    }

    /// How many buffers and images have been allocated since it opened.
    pub fn allocations(&self) -> u64 {
        self.0.allocations.load(Ordering::Relaxed)
    }

    /// The bytes that its buffers take now.
    pub fn buffer_bytes(&self) -> u64 {
        self.0.buffer_bytes.load(Ordering::Relaxed)
    }

    /// Fails with what the validation layer has reported since the last call, if anything.
    pub fn check(&self) -> Result<()> {
        match self.0.instance.take_messages() {
            messages if messages.is_empty() => Ok(()),
            messages => Err(Diagnostic::error(format!(
                "Vulkan validation failed:\n{}",
                messages.join("\n")
            ))),
        }
    }
}

impl crate::backend::Backend for Gpu {
    type Buffer = Buffer;
    type Image = Image;
    type Pipeline = Pipeline;
    type Commands = Recorder;

    fn largest_buffer(&self) -> u64 {
        self.0.limits.max_storage_buffer_range.into()
    }

    fn new_buffer(&self, bytes: u64) -> Result<Buffer> {
        Buffer::new(self, bytes, Memory::Device)
    }

    fn new_image(&self, size: glam::UVec2) -> Result<Image> {
        Image::new(self, size)
    }

    fn scratch_bytes(&self) -> u64 {
        self.0.scratch_bytes
    }

    fn new_pipeline(&self, shader: Shader) -> Result<Pipeline> {
        Pipeline::new(self, &shader.spirv())
    }
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Gpu({})", self.name())
    }
}

/// Turns a Vulkan result into a message.
trait Doing<T> {
    fn doing(self, what: &str) -> Result<T>;
}

impl<T> Doing<T> for Result<T, vk::Result> {
    fn doing(self, what: &str) -> Result<T> {
        self.map_err(|result| {
            let cause = match result {
                vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => "the GPU is out of memory".to_owned(),
                vk::Result::ERROR_OUT_OF_HOST_MEMORY => "the computer is out of memory".to_owned(),
                vk::Result::ERROR_DEVICE_LOST => "the GPU was reset or removed".to_owned(),
                vk::Result::ERROR_SURFACE_LOST_KHR => "the window's surface was lost".to_owned(),
                other => {
                    return Diagnostic::error(format!("cannot {what}: Vulkan answered {other:?}"));
                }
            };
            Diagnostic::error(format!("cannot {what}: {cause}")).of_kind(Fault::DeviceLost)
        })
    }
}
