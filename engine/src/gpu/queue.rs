//! Submissions in flight.

use super::{Doing, Gpu, Recorder, lock};
use crate::diagnostic::Result;
use ash::vk;
use std::time::{Duration, Instant};

/// Two frames, and a pick beside each.
pub(super) const IN_FLIGHT: usize = 4;

/// Names a submission. Later ones compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket(u64);

/// What a submission that presents waits for and signals.
#[derive(Clone, Copy)]
pub(crate) struct Handoff {
    pub(super) wait: vk::Semaphore,
    pub(super) signal: vk::Semaphore,
}

struct Slot {
    recorder: Recorder,
    pool: vk::CommandPool,
    commands: vk::CommandBuffer,
    fence: vk::Fence,
}

pub(crate) struct Queue {
    gpu: Gpu,
    /// Submission n uses slot n modulo their number.
    slots: Vec<Slot>,
    submitted: u64,
    retired: u64,
    pub last_submitted: Instant,
    /// Of the last timed submission that has finished.
    pub pass_times: Vec<(&'static str, Duration)>,
}

impl Queue {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let mut queue = Self {
            gpu: gpu.clone(),
            slots: Vec::new(),
            submitted: 0,
            retired: 0,
            last_submitted: Instant::now(),
            pass_times: Vec::new(),
        };
        let device = &gpu.0.raw;
        for index in 0..IN_FLIGHT {
            queue.slots.push(Slot {
                recorder: Recorder::new(gpu),
                pool: Default::default(),
                commands: Default::default(),
                fence: Default::default(),
            });
            let slot = &mut queue.slots[index];
            // SAFETY: these are plain creations, and `drop` destroys what they made.
            unsafe {
                let info = vk::CommandPoolCreateInfo::default()
                    .queue_family_index(gpu.0.family)
                    .flags(vk::CommandPoolCreateFlags::TRANSIENT);
                slot.pool =
                    device.create_command_pool(&info, None).doing("create a command pool")?;
                let info = vk::CommandBufferAllocateInfo::default()
                    .command_pool(slot.pool)
                    .command_buffer_count(1);
                slot.commands =
                    device.allocate_command_buffers(&info).doing("allocate a command buffer")?[0];
                slot.fence =
                    device.create_fence(&Default::default(), None).doing("create a fence")?;
            }
        }
        Ok(queue)
    }

    /// Waits, if need be, until the next submission's slot is free, and returns that slot.
    pub(super) fn make_room(&mut self) -> Result<usize> {
        self.wait(Ticket((self.submitted + 1).saturating_sub(IN_FLIGHT as u64)))?;
        Ok(self.submitted as usize % IN_FLIGHT)
    }

    /// Submits what `record` records. Nothing is submitted if that fails.
    pub fn submit<T>(
        &mut self,
        handoff: Option<Handoff>,
        record: impl FnOnce(&mut Recorder) -> Result<T>,
    ) -> Result<(Ticket, T)> {
        self.gpu.0.pretend(super::Failure::Device).doing("submit work to the GPU")?;
        let index = self.make_room()?;
        let (device, slot) = (&self.gpu.0, &mut self.slots[index]);
        // SAFETY: the slot's last submission has been retired, so its pool, fence and recorder are free.
        unsafe {
            device
                .raw
                .reset_command_pool(slot.pool, Default::default())
                .doing("reset a command pool")?;
            let info = vk::CommandBufferBeginInfo::default()
                .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
            device.raw.begin_command_buffer(slot.commands, &info).doing("start recording")?;
            slot.recorder.begin(slot.commands);
            let recorded = record(&mut slot.recorder);
            slot.recorder.end();
            let submitted = device
                .raw
                .end_command_buffer(slot.commands)
                .doing("finish recording")
                .and(recorded)
                .and_then(|value| {
                    let (commands, stages) =
                        ([slot.commands], [vk::PipelineStageFlags::ALL_COMMANDS]);
                    let mut info = vk::SubmitInfo::default().command_buffers(&commands);
                    if let Some(Handoff { wait, signal }) = &handoff {
                        info = info
                            .wait_semaphores(std::slice::from_ref(wait))
                            .wait_dst_stage_mask(&stages)
                            .signal_semaphores(std::slice::from_ref(signal));
                    }
                    device.raw.reset_fences(&[slot.fence]).doing("reset a fence")?;
                    self.last_submitted = Instant::now();
                    device
                        .raw
                        .queue_submit(*lock(&device.queue), &[info], slot.fence)
                        .doing("submit work to the GPU")
                        .map(|()| value)
                });
            let value = submitted.inspect_err(|_| drop(slot.recorder.retire(false)))?;
            self.submitted += 1;
            Ok((Ticket(self.submitted), value))
        }
    }

    /// The newest submission.
    pub fn last(&self) -> Ticket {
        Ticket(self.submitted)
    }

    /// Waits for a submission and all before it, and delivers their downloads.
    pub fn wait(&mut self, ticket: Ticket) -> Result<()> {
        self.retire(ticket, u64::MAX)
    }

    /// Delivers the downloads of the submissions that have finished, without waiting.
    pub fn poll(&mut self) -> Result<()> {
        self.retire(self.last(), 0)
    }

    /// Whether a submission had finished when it was last waited for or polled.
    pub fn is_done(&self, ticket: Ticket) -> bool {
        self.retired >= ticket.0
    }

    fn retire(&mut self, until: Ticket, patience_ns: u64) -> Result<()> {
        while self.retired < until.0 {
            let slot = &mut self.slots[self.retired as usize % IN_FLIGHT];
            // SAFETY: the fence belongs to a submission, and the recorder is retired only after it.
            let times = unsafe {
                match self.gpu.0.raw.wait_for_fences(&[slot.fence], true, patience_ns) {
                    Err(vk::Result::TIMEOUT) => break,
                    waited => waited.doing("wait for the GPU")?,
                }
                slot.recorder.retire(true)
            };
            if !times.is_empty() {
                self.pass_times = times;
            }
            self.retired += 1;
        }
        Ok(())
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // If the device is lost, its work counts as finished.
        let _ = self.wait(self.last());
        for slot in &self.slots {
            // SAFETY: nothing is pending. Null handles are ignored.
            unsafe {
                self.gpu.0.raw.destroy_fence(slot.fence, None);
                self.gpu.0.raw.destroy_command_pool(slot.pool, None);
            }
        }
    }
}
