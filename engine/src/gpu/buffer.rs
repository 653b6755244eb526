use super::{Doing, Gpu};
use crate::diagnostic::Result;
use ash::vk;
use gpu_allocator::{MemoryLocation, vulkan::Allocation};
use std::sync::{Arc, atomic::Ordering};

/// Who reads and writes a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Memory {
    Device,
    Upload,
    Download,
}

pub(super) struct RawBuffer {
    gpu: Gpu,
    pub handle: vk::Buffer,
    size: u64,
    allocation: Allocation,
}

#[derive(Clone)]
pub(crate) struct Buffer(pub(super) Arc<RawBuffer>);

impl Buffer {
    pub fn new(gpu: &Gpu, size: u64, memory: Memory) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let (usage, location) = match memory {
            Memory::Device => (
                Usage::STORAGE_BUFFER
                    | Usage::INDIRECT_BUFFER
                    | Usage::TRANSFER_SRC
                    | Usage::TRANSFER_DST,
                MemoryLocation::GpuOnly,
            ),
            Memory::Upload => {
                (Usage::TRANSFER_SRC | Usage::UNIFORM_BUFFER, MemoryLocation::CpuToGpu)
            }
            Memory::Download => (Usage::TRANSFER_DST, MemoryLocation::GpuToCpu),
        };
        let device = &gpu.0;
        // SAFETY: the buffer is new, and is bound once to memory that meets its requirements.
        unsafe {
            let handle = device
                .raw
                .create_buffer(&vk::BufferCreateInfo::default().size(size).usage(usage), None)
                .doing("create a buffer")?;
            device.buffer_bytes.fetch_add(size, Ordering::Relaxed);
            let mut buffer =
                RawBuffer { gpu: gpu.clone(), handle, size, allocation: Allocation::default() };
            buffer.allocation = device.allocate(
                device.raw.get_buffer_memory_requirements(handle),
                location,
                true,
            )?;
            device
                .raw
                .bind_buffer_memory(handle, buffer.allocation.memory(), buffer.allocation.offset())
                .doing("bind a buffer")?;
            Ok(Self(Arc::new(buffer)))
        }
    }

    pub fn size(&self) -> u64 {
        self.0.size
    }

    /// gpu-allocator maps only coherent memory, so neither this nor `read` needs a flush.
    ///
    /// # Safety
    /// The GPU is not using these bytes, and no other thread is.
    pub(super) unsafe fn write(&self, offset: u64, bytes: &[u8]) {
        assert!(offset + bytes.len() as u64 <= self.0.size);
        let start = self.0.allocation.mapped_ptr().expect("upload memory is mapped").cast::<u8>();
        // SAFETY: the range lies within the mapping, and the caller has it to itself.
        unsafe {
            start
                .add(offset as usize)
                .copy_from_nonoverlapping(std::ptr::NonNull::from(bytes).cast(), bytes.len())
        }
    }

    /// # Safety
    /// The GPU has finished with this buffer, and is given no more work on it while the slice lives.
    pub(super) unsafe fn read(&self) -> &[u8] {
        self.0.allocation.mapped_slice().expect("download memory is mapped")
    }
}

impl Drop for RawBuffer {
    fn drop(&mut self) {
        // SAFETY: a recorder holds every buffer that its commands use until they have run.
        unsafe { self.gpu.0.raw.destroy_buffer(self.handle, None) };
        self.gpu.0.buffer_bytes.fetch_sub(self.size, Ordering::Relaxed);
        self.gpu.0.free(std::mem::take(&mut self.allocation));
    }
}
