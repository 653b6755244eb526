//! Submissions in flight.

use super::{Doing, Gpu, Recorder, lock, relay::Relay};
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

fn relay(recorder: &mut Recorder) -> &mut Relay {
    recorder.relay.as_mut().expect("a slot's recorder has a relay")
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
        for _ in 0..IN_FLIGHT {
            let mut recorder = Recorder::new(gpu);
            recorder.relay = Some(Relay::new(gpu)?);
            // SAFETY: this is a plain creation, and `drop` destroys what it made.
            let fence = unsafe { device.create_fence(&Default::default(), None) }
                .doing("create a fence")?;
            queue.slots.push(Slot { recorder, fence });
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
            let commands = relay(&mut slot.recorder).begin()?;
            slot.recorder.begin(commands);
            let recorded = record(&mut slot.recorder);
            slot.recorder.end();
            let submitted = relay(&mut slot.recorder).end().and_then(|all| {
                let (value, (earlier, last)) = (recorded?, all.split_at(all.len() - 1));
                let stages = [vk::PipelineStageFlags::ALL_COMMANDS];
                let mut info = vk::SubmitInfo::default().command_buffers(last);
                if let Some(Handoff { wait, signal }) = &handoff {
                    info = info
                        .wait_semaphores(std::slice::from_ref(wait))
                        .wait_dst_stage_mask(&stages)
                        .signal_semaphores(std::slice::from_ref(signal));
                }
                device.raw.reset_fences(&[slot.fence]).doing("reset a fence")?;
                self.last_submitted = Instant::now();
                let queue = lock(&device.queue);
                let submit = |info, fence| {
                    device.raw.queue_submit(*queue, &[info], fence).doing("submit work to the GPU")
                };
                let mut submitted = Ok(());
                for commands in earlier.chunks(1) {
                    submitted = submitted.and_then(|()| {
                        submit(
                            vk::SubmitInfo::default().command_buffers(commands),
                            vk::Fence::null(),
                        )
                    });
                }
                // Should a later one fail, the earlier ones must not outlive what they use.
                submitted
                    .and_then(|()| submit(info, slot.fence))
                    .inspect_err(|_| device.raw.queue_wait_idle(*queue).unwrap_or_default())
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
            // SAFETY: nothing is pending.
            unsafe {
                self.gpu.0.raw.destroy_fence(slot.fence, None);
            }
        }
    }
}
