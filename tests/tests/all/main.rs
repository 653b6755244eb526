//! Tests through the public API and the programs. Every one that draws runs under Vulkan's
//! validation layer, and fails on any message from it.

mod assembly;
mod bad_input;
mod cast;
mod catalog;
mod commands;
mod drawing;
mod embedding;
mod layering;
mod morphing;
mod picking;
mod random_art;
mod saves;
mod support;
mod wardrobe;
#[cfg(target_os = "linux")]
mod window;
mod work;
