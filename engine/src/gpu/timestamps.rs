//! Timestamps between the passes of one submission.

use super::{Doing, Gpu};
use crate::diagnostic::Result;
use ash::vk;
use std::time::Duration;

const MOST_TIMESTAMPS: u32 = 512;

pub(super) struct GpuTimestamps {
    gpu: Gpu,
    pool: vk::QueryPool,
    /// What each timestamp ends. Empty unless this submission is timed.
    passes: Vec<&'static str>,
}

impl GpuTimestamps {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), pool: vk::QueryPool::null(), passes: Vec::new() }
    }

    /// Starts timing, where the device can.
    ///
    /// # Safety
    /// Here and in [`Self::time_pass`], `commands` is recording, and will have run before this is dropped.
    pub unsafe fn start(&mut self, commands: vk::CommandBuffer) -> Result<()> {
        let device = &self.gpu.0;
        if device.timestamp_bits == 0 {
            return Ok(());
        }
        // SAFETY: by this function's contract, and the pool is reset before its first use.
        unsafe {
            if self.pool == vk::QueryPool::null() {
                let info = vk::QueryPoolCreateInfo::default()
                    .query_type(vk::QueryType::TIMESTAMP)
                    .query_count(MOST_TIMESTAMPS);
                self.pool = device.raw.create_query_pool(&info, None).doing("create a timer")?;
            }
            device.raw.cmd_reset_query_pool(commands, self.pool, 0, MOST_TIMESTAMPS);
            device.raw.cmd_write_timestamp(
                commands,
                vk::PipelineStageFlags::BOTTOM_OF_PIPE,
                self.pool,
                0,
            );
        }
        self.passes = vec![""];
        Ok(())
    }

    /// Counts the time since the last timestamp toward `pass`.
    ///
    /// # Safety
    /// See [`Self::start`].
    pub unsafe fn time_pass(&mut self, commands: vk::CommandBuffer, pass: &'static str) {
        let query = self.passes.len() as u32;
        if (1..MOST_TIMESTAMPS).contains(&query) {
            // SAFETY: by this function's contract, and the query is reset and in range.
            unsafe {
                self.gpu.0.raw.cmd_write_timestamp(
                    commands,
                    vk::PipelineStageFlags::BOTTOM_OF_PIPE,
                    self.pool,
                    query,
                )
            };
            self.passes.push(pass);
        }
    }

    /// Stops timing. Returns the time of each pass, if the commands `ran`.
    pub fn finish(&mut self, ran: bool) -> Vec<(&'static str, Duration)> {
        let (device, passes) = (&self.gpu.0, std::mem::take(&mut self.passes));
        let mut ticks = vec![0u64; passes.len()];
        // SAFETY: the queries are in range, and the call does not wait for them.
        let read = |ticks| unsafe {
            device.raw.get_query_pool_results(self.pool, 0, ticks, vk::QueryResultFlags::TYPE_64)
        };
        if !ran || ticks.is_empty() || read(&mut ticks[..]).is_err() {
            return Vec::new();
        }
        let mut times = indexmap::IndexMap::<_, Duration>::new();
        for (pass, ends) in passes[1..].iter().zip(ticks.windows(2)) {
            let elapsed =
                ends[1].wrapping_sub(ends[0]) & (u64::MAX >> (64 - device.timestamp_bits));
            *times.entry(*pass).or_default() += Duration::from_nanos(
                (elapsed as f64 * f64::from(device.limits.timestamp_period)) as u64,
            );
        }
        times.into_iter().collect()
    }
}

impl Drop for GpuTimestamps {
    fn drop(&mut self) {
        // SAFETY: the commands that used it have run. A null handle is ignored.
        unsafe { self.gpu.0.raw.destroy_query_pool(self.pool, None) }
    }
}
