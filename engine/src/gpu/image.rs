use super::{Doing, Gpu};
use crate::diagnostic::{Diagnostic, Result};
use ash::vk;
use glam::UVec2;
use gpu_allocator::{MemoryLocation, vulkan::Allocation};
use std::sync::{Arc, atomic::AtomicBool};

pub(super) const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};
pub(super) const LAYER: vk::ImageSubresourceLayers = vk::ImageSubresourceLayers {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    mip_level: 0,
    base_array_layer: 0,
    layer_count: 1,
};
const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;

pub(super) struct RawImage {
    gpu: Gpu,
    pub handle: vk::Image,
    pub view: vk::ImageView,
    pub size: UVec2,
    /// It has been moved to the general layout, where it stays.
    pub has_layout: AtomicBool,
    /// `None` if the image is a host's.
    allocation: Option<Allocation>,
}

/// An RGBA8 image to draw into. Clones share it.
#[derive(Clone)]
pub struct Image(pub(super) Arc<RawImage>);

pub(super) fn extent(size: UVec2) -> vk::Extent3D {
    vk::Extent3D { width: size.x, height: size.y, depth: 1 }
}

/// # Safety
/// `image` is a live, bound 2D image of this format.
pub(super) unsafe fn view(
    gpu: &Gpu,
    image: vk::Image,
    format: vk::Format,
) -> Result<vk::ImageView> {
    let info = vk::ImageViewCreateInfo::default()
        .image(image)
        .view_type(vk::ImageViewType::TYPE_2D)
        .format(format)
        .subresource_range(WHOLE);
    // SAFETY: by this function's contract.
    unsafe { gpu.0.raw.create_image_view(&info, None) }.doing("create an image view")
}

impl Image {
    /// A new image, whose pixels are not yet defined.
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        if size.min_element() == 0 || size.max_element() > gpu.longest_side() {
            let message = Diagnostic::error(format!(
                "cannot draw a picture of {} by {} pixels",
                size.x, size.y
            ));
            return Err(message.help(format!(
                "on this device each side can be from 1 to {}",
                gpu.longest_side()
            )));
        }
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(FORMAT)
            .extent(extent(size))
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(Usage::STORAGE | Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        let device = &gpu.0;
        // SAFETY: every device allows these uses of this format. The image is bound once, to memory that suits it.
        unsafe {
            let handle = device.raw.create_image(&info, None).doing("create an image")?;
            let allocation = Some(Allocation::default());
            let mut image = RawImage {
                gpu: gpu.clone(),
                handle,
                view: vk::ImageView::null(),
                size,
                has_layout: false.into(),
                allocation,
            };
            let memory = image.allocation.insert(device.allocate(
                device.raw.get_image_memory_requirements(handle),
                MemoryLocation::GpuOnly,
                false,
            )?);
            device
                .raw
                .bind_image_memory(handle, memory.memory(), memory.offset())
                .doing("bind an image")?;
            image.view = view(gpu, handle, FORMAT)?;
            Ok(Self(Arc::new(image)))
        }
    }

    /// # Safety
    /// See [`interop::borrow_image`](super::interop::borrow_image).
    pub(super) unsafe fn borrowed(gpu: &Gpu, handle: vk::Image, size: UVec2) -> Result<Self> {
        // SAFETY: by this function's contract.
        let view = unsafe { view(gpu, handle, FORMAT) }?;
        Ok(Self(Arc::new(RawImage {
            gpu: gpu.clone(),
            handle,
            view,
            size,
            has_layout: true.into(),
            allocation: None,
        })))
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.0.size
    }
}

impl Drop for RawImage {
    fn drop(&mut self) {
        let device = &self.gpu.0;
        // SAFETY: a recorder holds every image that its commands use until they have run.
        unsafe {
            device.raw.destroy_image_view(self.view, None);
            if let Some(allocation) = self.allocation.take() {
                device.raw.destroy_image(self.handle, None);
                device.free(allocation);
            }
        }
    }
}
