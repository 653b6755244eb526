//! The loader, the instance and the validation layer.

use super::{Doing, GpuOptions, lock};
use crate::diagnostic::{Diagnostic, Result};
use ash::{ext::debug_utils, khr::portability_enumeration, vk};
use std::{
    ffi::{CStr, c_char, c_void},
    sync::Mutex,
};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

type Messages = Mutex<Vec<String>>;

pub(super) struct VulkanInstance {
    pub entry: ash::Entry,
    pub raw: ash::Instance,
    owned: bool,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    /// Boxed, since the layer holds its address.
    messages: Box<Messages>,
}

pub(super) fn no_driver(cause: &str) -> Diagnostic {
    Diagnostic::error(format!("no Vulkan driver was found: {cause}")).help(
        "install your graphics card's Vulkan driver. Without a card, Mesa's lavapipe will do \
         (on Debian or Ubuntu: sudo apt-get install libvulkan1 mesa-vulkan-drivers)",
    )
}

unsafe extern "system" fn collect(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and `messages` outlives the messenger.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    lock(messages).push(text.unwrap_or_default().to_string_lossy().into_owned());
    vk::FALSE
}

impl VulkanInstance {
    /// `window_extensions` are static strings.
    pub fn new(options: &GpuOptions, window_extensions: &[*const c_char]) -> Result<Self> {
        // SAFETY: this loads the system's Vulkan loader, which `entry` then keeps loaded.
        let entry = unsafe { ash::Entry::load() }
            .map_err(|_| no_driver("the Vulkan loader is not installed"))?;
        // SAFETY: no preconditions.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) }
            .doing("list Vulkan's extensions")?;
        let mut extensions = window_extensions.to_vec();
        let mut flags = vk::InstanceCreateFlags::empty();
        if offered.iter().any(|extension| {
            extension.extension_name_as_c_str() == Ok(portability_enumeration::NAME)
        }) {
            extensions.push(portability_enumeration::NAME.as_ptr());
            flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }

        let application =
            vk::ApplicationInfo::default().engine_name(c"inkfolk").api_version(vk::API_VERSION_1_1);
        let mut info =
            vk::InstanceCreateInfo::default().application_info(&application).flags(flags);
        let layers = [VALIDATION_LAYER.as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features =
            vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        if options.validate {
            extensions
                .extend([debug_utils::NAME.as_ptr(), ash::ext::validation_features::NAME.as_ptr()]);
            info = info.enabled_layer_names(&layers).push_next(&mut features);
        }
        // SAFETY: all that `info` points to outlives the call.
        let raw = match unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) } {
            Err(vk::Result::ERROR_INCOMPATIBLE_DRIVER) => Err(no_driver("the loader knows of none")),
            Err(vk::Result::ERROR_EXTENSION_NOT_PRESENT) => Err(no_driver("none can draw to this display")),
            Err(vk::Result::ERROR_LAYER_NOT_PRESENT) => Err(Diagnostic::error("Vulkan's validation layer is not installed")
                .help("install it (on Debian or Ubuntu: vulkan-validationlayers), or unset INKFOLK_VALIDATE")),
            other => other.doing("start Vulkan"),
        }?;
        let mut instance =
            Self { entry, raw, owned: true, messenger: None, messages: Box::default() };
        if options.validate {
            instance.listen()?;
        }
        Ok(instance)
    }

    pub fn borrowed(entry: ash::Entry, raw: ash::Instance) -> Self {
        Self { entry, raw, owned: false, messenger: None, messages: Box::default() }
    }

    fn listen(&mut self) -> Result<()> {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind,
        };
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(collect))
            .user_data(std::ptr::from_ref(&*self.messages).cast_mut().cast());
        // SAFETY: the extension is enabled, and `drop` removes the messenger before `messages`.
        let messenger = unsafe {
            debug_utils::Instance::new(&self.entry, &self.raw)
                .create_debug_utils_messenger(&info, None)
        };
        self.messenger = Some(messenger.doing("listen to the validation layer")?);
        Ok(())
    }

    pub fn take_messages(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.messages))
    }
}

impl Drop for VulkanInstance {
    fn drop(&mut self) {
        // SAFETY: the device, which owns this instance, has destroyed all that was made from it.
        unsafe {
            if let Some(messenger) = self.messenger {
                debug_utils::Instance::new(&self.entry, &self.raw)
                    .destroy_debug_utils_messenger(messenger, None);
            }
            if self.owned {
                self.raw.destroy_instance(None);
            }
        }
        // What the layer finds while closing, such as a leak, has no caller left to return to.
        for message in self.take_messages() {
            use std::io::Write;
            writeln!(std::io::stderr(), "error: Vulkan validation failed: {message}").ok();
        }
    }
}
