//! Choosing and opening a device, and its memory.

use super::{
    Doing, Failure, GpuOptions,
    cache::Cache,
    instance::{VulkanInstance, no_driver},
    lock,
    pipeline::Layout,
};
use crate::diagnostic::{Diagnostic, Result};
use ash::{khr, vk};
use gpu_allocator::{
    AllocationSizes, MemoryLocation,
    vulkan::{Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc},
};
use std::{
    ffi::CStr,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

/// Says whether a queue family of a device can present.
pub(super) type Presents<'a> = &'a dyn Fn(vk::PhysicalDevice, u32) -> bool;

pub(super) struct Device {
    pub raw: ash::Device,
    pub physical: vk::PhysicalDevice,
    pub family: u32,
    pub queue: Mutex<vk::Queue>,
    pub layout: Layout,
    pub cache: Cache,
    pub limits: vk::PhysicalDeviceLimits,
    /// The valid bits of a timestamp on its queue.
    pub timestamp_bits: u32,
    pub name: String,
    pub driver: String,
    pub is_software: bool,
    pub scratch_bytes: u64,

    /// The validation layer is watching.
    pub is_validated: bool,
    pub fail: Option<(Failure, u64)>,
    /// How often what is to fail has been tried.
    tries: AtomicU64,
    pub allocations: AtomicU64,
    pub buffer_bytes: AtomicU64,
    allocator: Mutex<Option<Allocator>>,
    owned: bool,
    pub instance: VulkanInstance,
}

fn text(name: Result<&CStr, std::ffi::FromBytesUntilNulError>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn has_extension(instance: &VulkanInstance, physical: vk::PhysicalDevice, name: &CStr) -> bool {
    // SAFETY: `physical` belongs to this instance.
    let extensions = unsafe { instance.raw.enumerate_device_extension_properties(physical) };
    extensions
        .unwrap_or_default()
        .iter()
        .any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

/// The fastest kind of device that can do the work, and its queue family.
pub(super) fn choose(
    instance: &VulkanInstance,
    options: &GpuOptions,
    presents: Option<Presents>,
) -> Result<(vk::PhysicalDevice, u32)> {
    use vk::PhysicalDeviceType as Kind;
    // SAFETY: the instance is alive.
    let all = unsafe { instance.raw.enumerate_physical_devices() }.unwrap_or_default();
    let mut usable = Vec::new();
    for physical in all.iter().copied() {
        // SAFETY: `physical` belongs to this instance.
        let (properties, families) = unsafe {
            (
                instance.raw.get_physical_device_properties(physical),
                instance.raw.get_physical_device_queue_family_properties(physical),
            )
        };
        // A window needs graphics too, for what an overlay draws.
        let needed = if presents.is_some() {
            vk::QueueFlags::COMPUTE | vk::QueueFlags::GRAPHICS
        } else {
            vk::QueueFlags::COMPUTE
        };
        let suits = |index: &u32| {
            families[*index as usize].queue_flags.contains(needed)
                && presents.is_none_or(|presents| presents(physical, *index))
        };
        let is_able = is_able(&properties);
        if let Some(family) = (0..families.len() as u32).find(suits).filter(|_| is_able) {
            let rank = [Kind::DISCRETE_GPU, Kind::INTEGRATED_GPU, Kind::VIRTUAL_GPU]
                .iter()
                .take_while(|kind| **kind != properties.device_type)
                .count();
            usable.push((rank, text(properties.device_name_as_c_str()), physical, family));
        }
    }
    usable.sort_by_key(|(rank, ..)| *rank);
    let wanted = options.device.as_deref().unwrap_or_default();
    match usable.iter().find(|(_, name, ..)| name.to_lowercase().contains(&wanted.to_lowercase())) {
        Some((.., physical, family)) => Ok((*physical, *family)),
        None if all.is_empty() => Err(no_driver("no installed driver has a device")),
        None if usable.is_empty() => {
            Err(no_driver("no device here has Vulkan 1.1 and can draw to this display"))
        }
        None => Err(Diagnostic::error(format!("no Vulkan device is called `{wanted}`"))
            .suggest(wanted, usable.iter().map(|(_, name, ..)| name))),
    }
}

fn is_able(properties: &vk::PhysicalDeviceProperties) -> bool {
    properties.api_version >= vk::API_VERSION_1_1
        && properties.limits.max_per_stage_descriptor_storage_buffers as usize
            >= crate::backend::BUFFER_BINDINGS
}

/// An eighth of a GPU's own memory, and less of what it shares with the processor.
fn scratch_bytes(
    properties: &vk::PhysicalDeviceProperties,
    memory: &vk::PhysicalDeviceMemoryProperties,
) -> u64 {
    let own = memory
        .memory_heaps_as_slice()
        .iter()
        .filter(|heap| heap.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL));
    let most =
        if properties.device_type == vk::PhysicalDeviceType::DISCRETE_GPU { 1024 } else { 320 };
    (own.map(|heap| heap.size).max().unwrap_or(0) / 8).clamp(96 << 20, most << 20)
}

impl Device {
    /// Opens what [`choose`] chose.
    pub fn open(
        instance: VulkanInstance,
        (physical, family): (vk::PhysicalDevice, u32),
        options: &GpuOptions,
        presents: bool,
    ) -> Result<Self> {
        let mut extensions = Vec::from_iter(presents.then_some(khr::swapchain::NAME.as_ptr()));
        if has_extension(&instance, physical, khr::portability_subset::NAME) {
            extensions.push(khr::portability_subset::NAME.as_ptr());
        }
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(family)
            .queue_priorities(&[1.0])];
        // SAFETY: `physical` belongs to this instance.
        let offered = unsafe { instance.raw.get_physical_device_features(physical) };
        let features = vk::PhysicalDeviceFeatures {
            robust_buffer_access: offered.robust_buffer_access,
            ..Default::default()
        };
        let info = vk::DeviceCreateInfo::default()
            .enabled_features(&features)
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions);
        // SAFETY: the family and the extensions are this device's, and it has the one queue asked for.
        unsafe {
            let raw = instance.raw.create_device(physical, &info, None).doing("open the GPU")?;
            let queue = raw.get_device_queue(family, 0);
            Self::wrap(instance, physical, raw, (family, queue), Some(options))
        }
    }

    /// A device that was not `opened_with` any options is a host's.
    ///
    /// # Safety
    /// The handles belong together and are alive, on Vulkan 1.1 or later.
    pub unsafe fn wrap(
        instance: VulkanInstance,
        physical: vk::PhysicalDevice,
        raw: ash::Device,
        (family, queue): (u32, vk::Queue),
        opened_with: Option<&GpuOptions>,
    ) -> Result<Self> {
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        let mut all = vk::PhysicalDeviceProperties2::default();
        if has_extension(&instance, physical, khr::driver_properties::NAME) {
            all = all.push_next(&mut driver);
        }
        // SAFETY: by this function's contract.
        let (families, memory) = unsafe {
            instance.raw.get_physical_device_properties2(physical, &mut all);
            (
                instance.raw.get_physical_device_queue_family_properties(physical),
                instance.raw.get_physical_device_memory_properties(physical),
            )
        };
        let properties = all.properties;
        let mut device = Self {
            raw,
            physical,
            family,
            queue: Mutex::new(queue),
            layout: Layout::default(),
            cache: Cache::default(),
            limits: properties.limits,
            timestamp_bits: families
                .get(family as usize)
                .map_or(0, |family| family.timestamp_valid_bits),
            name: text(properties.device_name_as_c_str()),
            driver: format!(
                "{} {}",
                text(driver.driver_name_as_c_str()),
                text(driver.driver_info_as_c_str())
            ),
            is_software: properties.device_type == vk::PhysicalDeviceType::CPU,
            scratch_bytes: scratch_bytes(&properties, &memory),

            // A host may run the layer without saying so.
            is_validated: opened_with.is_none_or(|options| options.validate),
            fail: opened_with.and_then(|options| options.fail),
            tries: AtomicU64::new(0),
            allocations: AtomicU64::new(0),
            buffer_bytes: AtomicU64::new(0),
            allocator: Mutex::new(None),
            owned: opened_with.is_some(),
            instance,
        };
        if !is_able(&properties) {
            return Err(no_driver("this device lacks Vulkan 1.1, or has too few storage buffers"));
        }
        device.layout.create(&device.raw)?;
        device.cache = Cache::open(
            &device.raw,
            &properties,
            opened_with.and_then(|options| options.cache.as_deref()),
        )?;
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: device.instance.raw.clone(),
            device: device.raw.clone(),
            physical_device: physical,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(16 << 20, 8 << 20),
        });
        device.allocator = Mutex::new(Some(allocator.map_err(out_of_memory)?));
        Ok(device)
    }

    pub fn pretend(&self, at: Failure) -> Result<(), vk::Result> {
        let Some((_, allowed)) = self.fail.filter(|(failure, _)| *failure == at) else {
            return Ok(());
        };
        match (at, self.tries.fetch_add(1, Ordering::Relaxed).cmp(&allowed)) {
            (Failure::Memory, std::cmp::Ordering::Equal) => {
                Err(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)
            }
            (_, std::cmp::Ordering::Less) | (Failure::Memory, _) => Ok(()),
            (Failure::Device, _) => Err(vk::Result::ERROR_DEVICE_LOST),
            (Failure::Surface, _) => Err(vk::Result::ERROR_SURFACE_LOST_KHR),
        }
    }

    pub fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        self.pretend(Failure::Memory).doing("allocate memory")?;
        self.allocations.fetch_add(1, Ordering::Relaxed);
        let description = AllocationCreateDesc {
            name: "inkfolk",
            requirements,
            location,
            linear,
            allocation_scheme: AllocationScheme::GpuAllocatorManaged,
        };
        let allocation =
            lock(&self.allocator).as_mut().map(|allocator| allocator.allocate(&description));
        allocation
            .unwrap_or(Err(gpu_allocator::AllocationError::OutOfMemory))
            .map_err(out_of_memory)
    }

    pub fn free(&self, allocation: Allocation) {
        if let Some(allocator) = lock(&self.allocator).as_mut() {
            // It fails only for an allocation that is not its own.
            let _ = allocator.free(allocation);
        }
    }
}

fn out_of_memory(error: gpu_allocator::AllocationError) -> Diagnostic {
    Diagnostic::error(format!("cannot allocate GPU memory: {error}"))
        .of_kind(crate::diagnostic::Fault::DeviceLost)
}

impl Drop for Device {
    fn drop(&mut self) {
        lock(&self.allocator).take();
        // SAFETY: every resource holds the device, and every queue waits for its work, so nothing is left.
        unsafe {
            self.layout.destroy(&self.raw);
            self.cache.close(&self.raw);
            if self.owned {
                self.raw.destroy_device(None);
            }
        }
    }
}
