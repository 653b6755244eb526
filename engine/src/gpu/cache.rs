//! Compiled pipelines, kept on disk from one run to the next.

use super::Doing;
use crate::diagnostic::Result;
use ash::vk;
use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};
use twox_hash::XxHash64;

#[derive(Default)]
pub(super) struct Cache {
    pub handle: vk::PipelineCache,
    file: Option<PathBuf>,
    /// The hash of what the file holds.
    stored: u64,
}

impl Cache {
    /// A file that is missing or damaged only makes the cache start empty. Drivers check that the
    /// data is theirs but not that it is whole, so a hash comes before it.
    pub fn open(
        device: &ash::Device,
        properties: &vk::PhysicalDeviceProperties,
        folder: Option<&Path>,
    ) -> Result<Self> {
        let name = format!(
            "pipelines-{}-{:032x}.bin",
            env!("CARGO_PKG_VERSION"),
            u128::from_be_bytes(properties.pipeline_cache_uuid)
        );
        let file = folder.map(|folder| folder.join(name));
        let bytes = file.as_ref().and_then(|file| fs::read(file).ok()).unwrap_or_default();
        let whole = bytes
            .split_first_chunk()
            .filter(|(hash, data)| u64::from_le_bytes(**hash) == XxHash64::oneshot(0, data));
        let (stored, data) =
            whole.map_or((0, &[][..]), |(hash, data)| (u64::from_le_bytes(*hash), data));
        // SAFETY: the data is empty, or is just what a driver once wrote.
        let handle = unsafe {
            device.create_pipeline_cache(
                &vk::PipelineCacheCreateInfo::default().initial_data(data),
                None,
            )
        };
        Ok(Self { handle: handle.doing("create a pipeline cache")?, file, stored })
    }

    /// Saves it if it has changed. Failing to costs only time, so that is not reported.
    ///
    /// # Safety
    /// Nothing uses it any more.
    pub unsafe fn close(&self, device: &ash::Device) {
        // SAFETY: a cache that has a file was opened on this device. A null handle is ignored.
        let data = unsafe {
            let data =
                self.file.as_ref().and_then(|_| device.get_pipeline_cache_data(self.handle).ok());
            device.destroy_pipeline_cache(self.handle, None);
            data
        };
        let save = |(file, data): (&PathBuf, Vec<u8>)| {
            let (folder, hash) = (file.parent()?, XxHash64::oneshot(0, &data));
            (hash != self.stored).then(|| fs::create_dir_all(folder))?.ok()?;
            let mut new = tempfile::NamedTempFile::new_in(folder).ok()?;
            new.write_all(&[&hash.to_le_bytes()[..], &data].concat()).ok()?;
            new.persist(file).ok()
        };
        self.file.as_ref().zip(data).and_then(save);
    }
}
