//! Compute pipelines. All share one layout: some storage buffers, a storage image and constants.

use super::{Doing, Gpu};
use crate::{
    backend::BUFFER_BINDINGS,
    diagnostic::{Diagnostic, Result},
};
use ash::vk;
use std::sync::Arc;

/// By binding.
pub(super) fn descriptor_type(binding: usize) -> vk::DescriptorType {
    match binding.checked_sub(BUFFER_BINDINGS) {
        None => vk::DescriptorType::STORAGE_BUFFER,
        Some(0) => vk::DescriptorType::STORAGE_IMAGE,
        Some(_) => vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC,
    }
}

#[derive(Default)]
pub(super) struct Layout {
    pub set: vk::DescriptorSetLayout,
    pub pipeline: vk::PipelineLayout,
}

impl Layout {
    pub fn create(&mut self, device: &ash::Device) -> Result<()> {
        let bindings: [_; BUFFER_BINDINGS + 2] = std::array::from_fn(|index| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(index as u32)
                .descriptor_type(descriptor_type(index))
                .descriptor_count(1)
                .stage_flags(vk::ShaderStageFlags::COMPUTE)
        });
        // SAFETY: all that the infos point to outlives the calls.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            self.set = device
                .create_descriptor_set_layout(&info, None)
                .doing("create a descriptor layout")?;
            let sets = [self.set];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
            self.pipeline =
                device.create_pipeline_layout(&info, None).doing("create a pipeline layout")?;
        }
        Ok(())
    }

    /// # Safety
    /// Nothing uses it any more.
    pub unsafe fn destroy(&self, device: &ash::Device) {
        // SAFETY: by this function's contract. Null handles are ignored.
        unsafe {
            device.destroy_pipeline_layout(self.pipeline, None);
            device.destroy_descriptor_set_layout(self.set, None);
        }
    }
}

pub(super) struct RawPipeline {
    gpu: Gpu,
    pub handle: vk::Pipeline,
}

#[derive(Clone)]
pub(crate) struct Pipeline(pub(super) Arc<RawPipeline>);

impl Pipeline {
    /// `spirv` is one of the engine's shaders.
    pub fn new(gpu: &Gpu, spirv: &[u8]) -> Result<Self> {
        let code = ash::util::read_spv(&mut std::io::Cursor::new(spirv))
            .map_err(|error| Diagnostic::error(format!("a shader is damaged: {error}")))?;
        let device = &gpu.0;
        // SAFETY: the code is valid SPIR-V for the shared layout, and a pipeline outlives its module.
        let created = unsafe {
            let module = device
                .raw
                .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None)
                .doing("load a shader")?;
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(module)
                .name(c"main");
            let info = vk::ComputePipelineCreateInfo::default()
                .stage(stage)
                .layout(device.layout.pipeline);
            let created = device.raw.create_compute_pipelines(device.cache.handle, &[info], None);
            device.raw.destroy_shader_module(module, None);
            created
        };
        let handle = created.map_err(|(_, result)| result).doing("compile a shader")?[0];
        Ok(Self(Arc::new(RawPipeline { gpu: gpu.clone(), handle })))
    }
}

impl Drop for RawPipeline {
    fn drop(&mut self) {
        // SAFETY: a recorder holds every pipeline that its commands use until they have run.
        unsafe { self.gpu.0.raw.destroy_pipeline(self.handle, None) }
    }
}
