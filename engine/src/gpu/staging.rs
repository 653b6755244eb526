use super::{Buffer, Gpu, Memory};
use crate::diagnostic::Result;

/// The most that any device asks of the offset of constants.
pub(super) const ALIGNMENT: u64 = 256;

/// Host memory that is handed out front to back, and all taken back at once.
pub(super) struct Staging {
    memory: Memory,
    buffer: Option<Buffer>,
    used: u64,
    /// By this submission, in this buffer and those that it outgrew.
    total: u64,
}

impl Staging {
    pub fn new(memory: Memory) -> Self {
        Self { memory, buffer: None, used: 0, total: 0 }
    }

    pub fn take(&mut self, gpu: &Gpu, size: u64) -> Result<(Buffer, u64)> {
        let size = size.next_multiple_of(ALIGNMENT);
        self.total += size;
        let buffer = match self.buffer.take().filter(|buffer| self.used + size <= buffer.size()) {
            Some(buffer) => buffer,
            None => {
                self.used = 0;
                Buffer::new(gpu, (self.total + self.total / 2).max(1 << 16), self.memory)?
            }
        };
        self.used += size;
        Ok((self.buffer.insert(buffer).clone(), self.used - size))
    }

    pub fn reset(&mut self) {
        // What loading needed is not kept for the frames that follow it.
        self.buffer.take_if(|buffer| buffer.size() > (4 * self.total).max(4 << 20));
        (self.used, self.total) = (0, 0);
    }
}
