//! The command buffers of one picture. A heavy one takes several, each submitted by itself, so that
//! no driver takes it for a hang.

use super::{Doing, Gpu};
use crate::diagnostic::Result;
use ash::vk;

/// The commands and pieces after which a submission ends: well under a second of a slow GPU.
const MOST_WORK: u64 = 1 << 24;

pub(super) struct Relay {
    gpu: Gpu,
    pool: vk::CommandPool,
    all: Vec<vk::CommandBuffer>,
    used: usize,
    /// In the last of those.
    work: u64,
}

impl Relay {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let info = vk::CommandPoolCreateInfo::default()
            .queue_family_index(gpu.0.family)
            .flags(vk::CommandPoolCreateFlags::TRANSIENT);
        // SAFETY: this is a plain creation, and `drop` destroys what it made.
        let pool =
            unsafe { gpu.0.raw.create_command_pool(&info, None) }.doing("create a command pool")?;
        Ok(Self { gpu: gpu.clone(), pool, all: Vec::new(), used: 0, work: 0 })
    }

    /// Returns the first command buffer, recording.
    ///
    /// # Safety
    /// What it recorded last has run, or never will.
    pub unsafe fn begin(&mut self) -> Result<vk::CommandBuffer> {
        self.used = 0;
        // SAFETY: by this function's contract.
        unsafe {
            self.gpu
                .0
                .raw
                .reset_command_pool(self.pool, Default::default())
                .doing("reset a command pool")?;
            self.next()
        }
    }

    unsafe fn next(&mut self) -> Result<vk::CommandBuffer> {
        let device = &self.gpu.0.raw;
        // SAFETY: the buffers past those used have been reset, or are new.
        unsafe {
            if self.used == self.all.len() {
                let info = vk::CommandBufferAllocateInfo::default()
                    .command_pool(self.pool)
                    .command_buffer_count(1);
                self.all.extend(
                    device.allocate_command_buffers(&info).doing("allocate a command buffer")?,
                );
            }
            let info = vk::CommandBufferBeginInfo::default()
                .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
            device.begin_command_buffer(self.all[self.used], &info).doing("start recording")?;
        }
        (self.used, self.work) = (self.used + 1, 0);
        Ok(self.all[self.used - 1])
    }

    /// Counts some work, and returns the command buffer to go on in.
    ///
    /// # Safety
    /// Here and in [`Self::end`], it has begun and not ended.
    pub unsafe fn after(&mut self, work: u64) -> Result<vk::CommandBuffer> {
        self.work += work;
        // SAFETY: by this function's contract.
        if self.work < MOST_WORK { Ok(self.all[self.used - 1]) } else { unsafe { self.next() } }
    }

    /// Returns all that it has recorded, in order.
    ///
    /// # Safety
    /// See [`Self::after`].
    pub unsafe fn end(&mut self) -> Result<&[vk::CommandBuffer]> {
        for commands in &self.all[..self.used] {
            // SAFETY: by this function's contract, each is recording.
            unsafe { self.gpu.0.raw.end_command_buffer(*commands) }.doing("finish recording")?;
        }
        Ok(&self.all[..self.used])
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        // SAFETY: its queue has waited for its commands.
        unsafe { self.gpu.0.raw.destroy_command_pool(self.pool, None) }
    }
}
