//! A host that owns its Vulkan device has inkfolk record into its command buffer and its image,
//! and writes that to `host.png`. Run it with `VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation`.
#![allow(unsafe_code)]

use inkfolk::{
    Character, Folders, Frame, Library, Picture, Quality, Rect,
    glam::*,
    gpu::{
        Recorder,
        interop::{self, Handles, ash, ash::vk},
    },
    render::{Backdrop, Renderer},
};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIZE: UVec2 = uvec2(400, 600);
const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;

/// inkfolk needs Vulkan 1.1 and a queue that can compute, with no features or extensions.
fn open_device() -> Result<Handles> {
    // SAFETY: each handle comes from the one before it.
    unsafe {
        let entry = ash::Entry::load()?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_1);
        let instance = entry.create_instance(
            &vk::InstanceCreateInfo::default().application_info(&application),
            None,
        )?;
        let physical_device = *instance.enumerate_physical_devices()?.first().ok_or("no device")?;
        let families = instance.get_physical_device_queue_family_properties(physical_device);
        let queue_family = families
            .iter()
            .position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE))
            .ok_or("no queue")? as u32;
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(queue_family)
            .queue_priorities(&[1.0])];
        let device = instance.create_device(
            physical_device,
            &vk::DeviceCreateInfo::default().queue_create_infos(&queues),
            None,
        )?;
        let queue = device.get_device_queue(queue_family, 0);
        Ok(Handles { entry, instance, physical_device, device, queue_family, queue })
    }
}

fn allocate(
    host: &Handles,
    needs: vk::MemoryRequirements,
    flags: vk::MemoryPropertyFlags,
) -> Result<vk::DeviceMemory> {
    // SAFETY: the handles are live, and the type is one that the device has.
    unsafe {
        let memory = host.instance.get_physical_device_memory_properties(host.physical_device);
        let suits = |index: &u32| {
            needs.memory_type_bits >> index & 1 == 1
                && memory.memory_types[*index as usize].property_flags.contains(flags)
        };
        let index = (0..memory.memory_type_count).find(suits).ok_or("no memory of that kind")?;
        Ok(host.device.allocate_memory(
            &vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index),
            None,
        )?)
    }
}

fn main() -> Result<()> {
    let ada = Character::new(&Library::open(&Folders::default())?, "human")?;
    let mut frame = Frame {
        view: ada.bounds().grown(20.0).fitted_into(Rect::new(Vec2::ZERO, SIZE.as_vec2())),
        ..Frame::default()
    };
    ada.draw(&mut frame, Affine2::IDENTITY, 0);

    let host = open_device()?;
    let (device, extent, bytes) = (
        &host.device,
        vk::Extent3D { width: SIZE.x, height: SIZE.y, depth: 1 },
        4 * u64::from(SIZE.element_product()),
    );
    // SAFETY: the image is as `borrow_image` asks, the commands are submitted once and waited for,
    // and inkfolk's objects are dropped before the host's.
    unsafe {
        let usage = vk::ImageUsageFlags::STORAGE
            | vk::ImageUsageFlags::TRANSFER_DST
            | vk::ImageUsageFlags::TRANSFER_SRC;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(vk::Format::R8G8B8A8_UNORM)
            .extent(extent);
        let image = device.create_image(
            &info.mip_levels(1).array_layers(1).samples(vk::SampleCountFlags::TYPE_1).usage(usage),
            None,
        )?;
        let buffer = device.create_buffer(
            &vk::BufferCreateInfo::default().size(bytes).usage(vk::BufferUsageFlags::TRANSFER_DST),
            None,
        )?;
        let image_memory = allocate(
            &host,
            device.get_image_memory_requirements(image),
            vk::MemoryPropertyFlags::DEVICE_LOCAL,
        )?;
        let readable =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let buffer_memory =
            allocate(&host, device.get_buffer_memory_requirements(buffer), readable)?;
        device.bind_image_memory(image, image_memory, 0)?;
        device.bind_buffer_memory(buffer, buffer_memory, 0)?;
        let pool = device.create_command_pool(
            &vk::CommandPoolCreateInfo::default().queue_family_index(host.queue_family),
            None,
        )?;
        let commands = device.allocate_command_buffers(
            &vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1),
        )?[0];

        // The host's own drawing: a sky.
        let (general, transfer) = (vk::ImageLayout::GENERAL, vk::PipelineStageFlags::TRANSFER);
        let whole =
            vk::ImageSubresourceRange::default().aspect_mask(COLOR).level_count(1).layer_count(1);
        let layout = vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(whole)
            .new_layout(general)
            .dst_access_mask(vk::AccessFlags::TRANSFER_WRITE);
        device.begin_command_buffer(commands, &Default::default())?;
        device.cmd_pipeline_barrier(
            commands,
            transfer,
            transfer,
            Default::default(),
            &[],
            &[],
            &[layout],
        );
        device.cmd_clear_color_image(
            commands,
            image,
            general,
            &vk::ClearColorValue { float32: [0.6, 0.8, 1.0, 1.0] },
            &[whole],
        );

        // inkfolk's part. Keep one renderer, and a recorder for each frame in flight.
        let gpu = interop::borrow_device(host.clone())?;
        let target = interop::borrow_image(&gpu, image, SIZE)?;
        let (mut renderer, mut recorder) =
            (Renderer::new(&gpu, Quality::Live)?, Recorder::new(&gpu));
        interop::record(&mut recorder, commands, |recorder| {
            renderer.record(recorder, &frame, &target, Backdrop::Target)
        })?;

        let layer = vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(1);
        device.cmd_copy_image_to_buffer(
            commands,
            image,
            general,
            buffer,
            &[vk::BufferImageCopy::default().image_subresource(layer).image_extent(extent)],
        );
        let to_host = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::TRANSFER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ);
        device.cmd_pipeline_barrier(
            commands,
            transfer,
            vk::PipelineStageFlags::HOST,
            Default::default(),
            &[to_host],
            &[],
            &[],
        );
        device.end_command_buffer(commands)?;
        device.queue_submit(
            host.queue,
            &[vk::SubmitInfo::default().command_buffers(&[commands])],
            vk::Fence::null(),
        )?;
        device.queue_wait_idle(host.queue)?;
        let pixels =
            device.map_memory(buffer_memory, 0, bytes, Default::default())?.cast::<[u8; 4]>();
        let picture = Picture {
            size: SIZE,
            pixels: std::slice::from_raw_parts(pixels, bytes as usize / 4).to_vec(),
        };

        drop((recorder, renderer, target, gpu));
        device.destroy_command_pool(pool, None);
        device.destroy_buffer(buffer, None);
        device.destroy_image(image, None);
        [image_memory, buffer_memory]
            .into_iter()
            .for_each(|memory| device.free_memory(memory, None));
        device.destroy_device(None);
        host.instance.destroy_instance(None);
        Ok(picture.save("host.png")?)
    }
}
