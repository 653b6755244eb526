//! All that the passes ask of a graphics API.

use crate::diagnostic::Result;
use glam::UVec2;
use inkfolk_shaders::Shader;

/// Every shader can reach this many storage buffers, and then one storage image and its constants.
pub(crate) const BUFFER_BINDINGS: usize = 8;
/// The most dispatches that may follow one call to [`Commands::bind`].
pub(crate) const MOST_DISPATCHES: u64 = 32;

/// A device. What it makes stays alive for the commands that use it, whenever it is dropped.
pub(crate) trait Backend: Clone + Send + Sync + 'static {
    type Buffer;
    /// RGBA8.
    type Image;
    type Pipeline: Send + Sync;
    type Commands: Commands<Self>;

    /// In bytes.
    fn largest_buffer(&self) -> u64;
    /// What one batch may take. Few large batches keep a GPU full.
    fn scratch_bytes(&self) -> u64;

    fn new_buffer(&self, bytes: u64) -> Result<Self::Buffer>;
    fn new_image(&self, size: UVec2) -> Result<Self::Image>;
    fn new_pipeline(&self, shader: Shader) -> Result<Self::Pipeline>;
}

/// How many workgroups a dispatch runs.
#[derive(Clone, Copy)]
pub(crate) enum Groups {
    AtLeast(u32),
    /// By three words of a buffer that it reads.
    CountedIn {
        binding: u32,
        word: u32,
    },
}

/// Commands that are being recorded. Each sees what those before it have written.
pub(crate) trait Commands<B: Backend> {
    /// Copies these runs of bytes, one after another, into `target`.
    fn upload(&mut self, target: &B::Buffer, offset: u64, runs: &[&[u8]]) -> Result<()>;

    /// Sets the first bytes of `target` to 0.
    fn zero(&mut self, target: &B::Buffer, bytes: u64);

    fn clear(&mut self, target: &B::Image, color: [f32; 4]);

    /// Copies the pixels of `source` to the start of `target`, row after row.
    fn copy_to_buffer(&mut self, source: &B::Image, target: &B::Buffer);

    /// Sets what the dispatches that follow can reach.
    fn bind(&mut self, buffers: [&B::Buffer; BUFFER_BINDINGS], image: &B::Image) -> Result<()>;

    /// One that `is_beside` the last dispatch need not see what that writes.
    fn dispatch(
        &mut self,
        pipeline: &B::Pipeline,
        constants: &[u8],
        groups: Groups,
        is_beside: bool,
    );

    /// Hands the first bytes of `source` to `deliver`, once the commands have run.
    fn download(
        &mut self,
        source: &B::Buffer,
        size: u64,
        deliver: impl FnOnce(&[u8]) + Send + 'static,
    ) -> Result<()>;

    /// Those since the last call come to so many commands and pieces. A driver resets a GPU that spends
    /// seconds on one submission, so this is where one may end.
    fn rest(&mut self, work: u64) -> Result<()>;

    /// If they are being timed, counts those since the last call toward `pass`.
    fn time_pass(&mut self, _pass: &'static str) {}
}
