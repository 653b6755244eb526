//! Records commands, and owns what must live until they have run.

use super::{
    Buffer, Doing, Gpu, Image, Memory, Pipeline,
    hazards::Hazards,
    image::{LAYER, WHOLE, extent},
    pipeline::descriptor_type,
    staging::{ALIGNMENT, Staging},
    timestamps::GpuTimestamps,
};
use crate::{
    backend::{BUFFER_BINDINGS, Commands, Groups, MOST_DISPATCHES},
    diagnostic::Result,
};
use ash::vk::{self, Handle};
use rayon::prelude::*;
use std::{any::Any, ops::Range, sync::Arc, sync::atomic::Ordering, time::Duration};

const SETS_PER_POOL: u32 = 16;
/// The most workgroups that every device allows along an axis.
const GROUPS_ACROSS: u32 = 65_535;

const STAGES: vk::PipelineStageFlags = vk::PipelineStageFlags::from_raw(
    vk::PipelineStageFlags::COMPUTE_SHADER.as_raw()
        | vk::PipelineStageFlags::TRANSFER.as_raw()
        | vk::PipelineStageFlags::DRAW_INDIRECT.as_raw(),
);

type Delivery = Box<dyn FnOnce(&[u8]) + Send>;

/// The commands of one submission, with the memory and resources that they use.
///
/// A [`Canvas`](crate::render::Canvas) has its own. A host that submits for itself keeps one for
/// each of its frames in flight: see [`interop`](super::interop).
pub struct Recorder {
    pub(super) gpu: Gpu,
    pub(super) commands: vk::CommandBuffer,
    hazards: Hazards,
    held: Vec<Arc<dyn Any + Send + Sync>>,
    bound: [u64; BUFFER_BINDINGS + 1],
    /// The bound set, and the memory that its dispatches' constants go to: its buffer, its start, and how much is used.
    set: vk::DescriptorSet,
    constants: Option<(Buffer, u64, u64)>,
    /// The command buffers of an own queue, which may take the work in several submissions.
    pub(super) relay: Option<super::relay::Relay>,
    pools: Vec<vk::DescriptorPool>,
    sets_used: u32,
    uploads: Staging,
    downloads: Staging,
    deliveries: Vec<(Buffer, Range<usize>, Delivery)>,
    timestamps: GpuTimestamps,
}

impl Recorder {
    /// A recorder that is not yet recording.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            commands: vk::CommandBuffer::null(),
            hazards: Hazards::default(),
            held: Vec::new(),
            bound: Default::default(),
            set: vk::DescriptorSet::null(),
            constants: None,
            relay: None,
            pools: Vec::new(),
            sets_used: 0,
            uploads: Staging::new(Memory::Upload),
            downloads: Staging::new(Memory::Download),
            deliveries: Vec::new(),
            timestamps: GpuTimestamps::new(gpu),
        }
    }

    pub(crate) fn is_recording(&self) -> bool {
        !self.commands.is_null()
    }

    /// # Safety
    /// `commands` is recording, outside a render pass, until [`Self::end`]. This recorder is retired.
    pub(super) unsafe fn begin(&mut self, commands: vk::CommandBuffer) {
        self.commands = commands;
        self.hazards.clear();
        self.barrier(vk::PipelineStageFlags::ALL_COMMANDS, STAGES);
    }

    /// Makes all that was written visible to the host, and to whatever commands follow.
    pub(super) fn end(&mut self) {
        self.barrier(STAGES, vk::PipelineStageFlags::ALL_COMMANDS | vk::PipelineStageFlags::HOST);
        self.commands = vk::CommandBuffer::null();
    }

    /// Delivers the downloads and lets go of everything. Returns how long each pass took, if timed.
    ///
    /// # Safety
    /// The commands have run, or (with `ran` false) never will.
    pub(super) unsafe fn retire(&mut self, ran: bool) -> Vec<(&'static str, Duration)> {
        for (buffer, range, deliver) in self.deliveries.drain(..).filter(|_| ran) {
            // SAFETY: the commands have run.
            deliver(&unsafe { buffer.read() }[range]);
        }
        let times = self.timestamps.finish(ran);
        for pool in &self.pools {
            // SAFETY: no pending command uses its sets. Resetting cannot fail.
            let _ = unsafe { self.gpu.0.raw.reset_descriptor_pool(*pool, Default::default()) };
        }
        self.sets_used = 0;
        self.constants = None;
        self.held.clear();
        self.uploads.reset();
        self.downloads.reset();
        times
    }

    fn device(&self) -> &ash::Device {
        &self.gpu.0.raw
    }

    fn barrier(&self, from: vk::PipelineStageFlags, to: vk::PipelineStageFlags) {
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        // SAFETY: here and in every command below, `begin` has given a recording command buffer,
        // and the resources are held until it has run.
        unsafe {
            self.device().cmd_pipeline_barrier(
                self.commands,
                from,
                to,
                Default::default(),
                &[barrier],
                &[],
                &[],
            )
        }
    }

    fn will_use(&mut self, reads: &[u64], writes: &[u64]) {
        if self.hazards.admit(reads, writes) {
            self.barrier(STAGES, STAGES);
        }
    }

    pub(super) fn change_layout(&self, image: vk::Image, layouts: [vk::ImageLayout; 2]) {
        let barrier = vk::ImageMemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)
            .old_layout(layouts[0])
            .new_layout(layouts[1])
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .image(image)
            .subresource_range(WHOLE);
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        // SAFETY: as in `barrier`.
        unsafe {
            self.device().cmd_pipeline_barrier(
                self.commands,
                all,
                all,
                Default::default(),
                &[],
                &[],
                &[barrier],
            )
        }
    }

    fn hold_buffer(&mut self, buffer: &Buffer) -> u64 {
        self.held.push(buffer.0.clone());
        buffer.0.handle.as_raw()
    }

    fn hold_image(&mut self, image: &Image) -> u64 {
        if !image.0.has_layout.swap(true, Ordering::Relaxed) {
            self.change_layout(
                image.0.handle,
                [vk::ImageLayout::UNDEFINED, vk::ImageLayout::GENERAL],
            );
        }
        self.held.push(image.0.clone());
        image.0.handle.as_raw()
    }

    fn stage_download(&mut self, size: u64, deliver: Delivery) -> Result<(vk::Buffer, u64)> {
        let (staging, start) = self.downloads.take(&self.gpu, size)?;
        let handle = staging.0.handle;
        self.deliveries.push((staging, start as usize..(start + size) as usize, deliver));
        Ok((handle, start))
    }

    /// Hands the pixels of `source` to `deliver`, once the commands have run.
    pub(crate) fn download_image(
        &mut self,
        source: &Image,
        deliver: impl FnOnce(&[u8]) + Send + 'static,
    ) -> Result<()> {
        let (staging, start) = self
            .stage_download(4 * source.size().as_u64vec2().element_product(), Box::new(deliver))?;
        let region = vk::BufferImageCopy::default()
            .buffer_offset(start)
            .image_subresource(LAYER)
            .image_extent(extent(source.size()));
        // SAFETY: as in `barrier`, and the staging range holds the whole image.
        self.copy_from(source, |device, commands, layout| unsafe {
            device.cmd_copy_image_to_buffer(commands, source.0.handle, layout, staging, &[region])
        });
        Ok(())
    }

    /// Has `copy` record a copy out of an image, in the layout that is best for that. The changes
    /// of layout are barriers too.
    pub(super) fn copy_from(
        &mut self,
        source: &Image,
        copy: impl FnOnce(&ash::Device, vk::CommandBuffer, vk::ImageLayout),
    ) {
        use vk::ImageLayout as Layout;
        self.hold_image(source);
        self.change_layout(source.0.handle, [Layout::GENERAL, Layout::TRANSFER_SRC_OPTIMAL]);
        copy(self.device(), self.commands, Layout::TRANSFER_SRC_OPTIMAL);
        self.change_layout(source.0.handle, [Layout::TRANSFER_SRC_OPTIMAL, Layout::GENERAL]);
    }

    fn next_set(&mut self) -> Result<vk::DescriptorSet> {
        let pool = (self.sets_used / SETS_PER_POOL) as usize;
        if pool == self.pools.len() {
            let sizes = [
                (vk::DescriptorType::STORAGE_BUFFER, BUFFER_BINDINGS as u32),
                (vk::DescriptorType::STORAGE_IMAGE, 1),
                (vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC, 1),
            ]
            .map(|(ty, count)| vk::DescriptorPoolSize {
                ty,
                descriptor_count: count * SETS_PER_POOL,
            });
            let info =
                vk::DescriptorPoolCreateInfo::default().max_sets(SETS_PER_POOL).pool_sizes(&sizes);
            // SAFETY: all that `info` points to outlives the call.
            self.pools.push(
                unsafe { self.device().create_descriptor_pool(&info, None) }
                    .doing("create a descriptor pool")?,
            );
        }
        self.sets_used += 1;
        let layouts = [self.gpu.0.layout.set];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(self.pools[pool])
            .set_layouts(&layouts);
        // SAFETY: the pool has room for this set.
        Ok(unsafe { self.device().allocate_descriptor_sets(&info) }
            .doing("allocate descriptors")?[0])
    }

    /// Starts timing the passes, where the device can.
    pub(crate) fn start_timing(&mut self) -> Result<()> {
        // SAFETY: as in `barrier`.
        unsafe { self.timestamps.start(self.commands) }
    }
}

impl Commands<Gpu> for Recorder {
    fn upload(&mut self, target: &Buffer, offset: u64, runs: &[&[u8]]) -> Result<()> {
        /// Fewer bytes than this are not worth another core.
        const SHARE: usize = 1 << 19;
        let size: u64 = runs.iter().map(|run| run.len() as u64).sum();
        if size == 0 {
            return Ok(());
        }
        assert!(offset + size <= target.size());
        let (staging, start) = self.uploads.take(&self.gpu, size)?;
        let (mut shares, mut end) = (Vec::new(), start);
        for share in runs.chunks((runs.len() * SHARE / size as usize).max(1)) {
            shares.push((end, share));
            end += share.iter().map(|run| run.len() as u64).sum::<u64>();
        }
        shares.into_par_iter().for_each(|(mut at, share)| {
            for run in share {
                // SAFETY: this stretch of the staging buffer was just handed out, and the shares lie apart.
                unsafe { staging.write(at, run) };
                at += run.len() as u64;
            }
        });
        self.hold_buffer(&staging);
        let written = self.hold_buffer(target);
        self.will_use(&[], &[written]);
        let region = vk::BufferCopy { src_offset: start, dst_offset: offset, size };
        // SAFETY: as in `barrier`, and both ranges are in bounds.
        unsafe {
            self.device().cmd_copy_buffer(
                self.commands,
                staging.0.handle,
                target.0.handle,
                &[region],
            )
        };
        Ok(())
    }

    fn zero(&mut self, target: &Buffer, bytes: u64) {
        assert!(bytes <= target.size() && bytes.is_multiple_of(4));
        let written = self.hold_buffer(target);
        self.will_use(&[], &[written]);
        // SAFETY: as in `barrier`, and the range is in bounds.
        unsafe { self.device().cmd_fill_buffer(self.commands, target.0.handle, 0, bytes, 0) }
    }

    fn clear(&mut self, target: &Image, color: [f32; 4]) {
        let written = self.hold_image(target);
        self.will_use(&[], &[written]);
        let color = vk::ClearColorValue { float32: color };
        // SAFETY: as in `barrier`.
        unsafe {
            self.device().cmd_clear_color_image(
                self.commands,
                target.0.handle,
                vk::ImageLayout::GENERAL,
                &color,
                &[WHOLE],
            )
        }
    }

    fn download(
        &mut self,
        source: &Buffer,
        size: u64,
        deliver: impl FnOnce(&[u8]) + Send + 'static,
    ) -> Result<()> {
        assert!(size <= source.size());
        let (staging, start) = self.stage_download(size, Box::new(deliver))?;
        let read = self.hold_buffer(source);
        self.will_use(&[read], &[]);
        let region = vk::BufferCopy { src_offset: 0, dst_offset: start, size };
        // SAFETY: as in `barrier`, and both ranges are in bounds.
        unsafe {
            self.device().cmd_copy_buffer(self.commands, source.0.handle, staging, &[region])
        };
        Ok(())
    }

    fn copy_to_buffer(&mut self, source: &Image, target: &Buffer) {
        assert!(4 * source.size().as_u64vec2().element_product() <= target.size());
        let written = self.hold_buffer(target);
        self.will_use(&[], &[written]);
        let region = vk::BufferImageCopy::default()
            .image_subresource(LAYER)
            .image_extent(extent(source.size()));
        // SAFETY: as in `barrier`, and the buffer holds the whole image.
        self.copy_from(source, |device, commands, layout| unsafe {
            device.cmd_copy_image_to_buffer(
                commands,
                source.0.handle,
                layout,
                target.0.handle,
                &[region],
            )
        });
    }

    fn bind(&mut self, buffers: [&Buffer; BUFFER_BINDINGS], image: &Image) -> Result<()> {
        for (binding, buffer) in buffers.into_iter().enumerate() {
            self.bound[binding] = self.hold_buffer(buffer);
        }
        self.bound[BUFFER_BINDINGS] = self.hold_image(image);
        let set = self.next_set()?;
        let (staging, start) = self.uploads.take(&self.gpu, MOST_DISPATCHES * ALIGNMENT)?;
        let constants = [vk::DescriptorBufferInfo {
            buffer: staging.0.handle,
            offset: start,
            range: ALIGNMENT,
        }];
        self.hold_buffer(&staging);
        (self.set, self.constants) = (set, Some((staging, start, 0)));
        let buffers = buffers.map(|buffer| {
            [vk::DescriptorBufferInfo { buffer: buffer.0.handle, offset: 0, range: vk::WHOLE_SIZE }]
        });
        let image = [vk::DescriptorImageInfo::default()
            .image_view(image.0.view)
            .image_layout(vk::ImageLayout::GENERAL)];
        let writes: [_; BUFFER_BINDINGS + 2] = std::array::from_fn(|binding| {
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(binding as u32)
                .descriptor_type(descriptor_type(binding));
            match binding == BUFFER_BINDINGS {
                true => write.image_info(&image),
                false => write.buffer_info(buffers.get(binding).unwrap_or(&constants)),
            }
        });
        // SAFETY: as in `barrier`, and the set is new, so no command uses it yet.
        unsafe { self.device().update_descriptor_sets(&writes, &[]) };
        Ok(())
    }

    fn dispatch(&mut self, pipeline: &Pipeline, constants: &[u8], groups: Groups, is_beside: bool) {
        // The validation layer sees whole buffers, and would take two that write apart for a race.
        if !is_beside || self.gpu.0.is_validated {
            let bound = self.bound;
            self.will_use(&[], &bound);
        }
        let (staging, start, used) = self.constants.as_mut().expect("a dispatch follows `bind`");
        let offset = std::mem::replace(used, *used + ALIGNMENT);
        assert!(offset < MOST_DISPATCHES * ALIGNMENT && constants.len() as u64 <= ALIGNMENT);
        // SAFETY: `bind` took this stretch, and no other dispatch has it.
        unsafe { staging.write(*start + offset, constants) };
        self.held.push(pipeline.0.clone());
        // SAFETY: as in `barrier`. `bind` has set every binding, and the constants fit the layout.
        unsafe {
            self.device().cmd_bind_pipeline(
                self.commands,
                vk::PipelineBindPoint::COMPUTE,
                pipeline.0.handle,
            );
            self.device().cmd_bind_descriptor_sets(
                self.commands,
                vk::PipelineBindPoint::COMPUTE,
                self.gpu.0.layout.pipeline,
                0,
                &[self.set],
                &[offset as u32],
            );
            match groups {
                Groups::AtLeast(count) => {
                    let rows = count.div_ceil(GROUPS_ACROSS).max(1);
                    self.device().cmd_dispatch(self.commands, count.div_ceil(rows), rows, 1);
                }
                Groups::CountedIn { binding, word } => {
                    let buffer = vk::Buffer::from_raw(self.bound[binding as usize]);
                    self.device().cmd_dispatch_indirect(self.commands, buffer, 4 * u64::from(word));
                }
            }
        }
    }

    fn rest(&mut self, work: u64) -> Result<()> {
        if let Some(relay) = &mut self.relay {
            // SAFETY: a recorder that has a relay records into its last command buffer. Barriers
            // order commands across submissions too.
            self.commands = unsafe { relay.after(work) }?;
        }
        Ok(())
    }

    fn time_pass(&mut self, pass: &'static str) {
        // SAFETY: as in `barrier`.
        unsafe { self.timestamps.time_pass(self.commands, pass) }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // SAFETY: its queue has waited for its commands, or its host has promised to.
        unsafe {
            for pool in &self.pools {
                self.device().destroy_descriptor_pool(*pool, None);
            }
        }
    }
}
