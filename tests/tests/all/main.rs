//! Tests through the public API and the programs. Every one that draws runs under Vulkan's
//! validation layer, and fails on any message from it.

mod assembly;
mod bad_input;
mod cast;
mod catalog;
mod checking;
mod choices;
mod clips;
mod commands;
mod crowds;
mod documents;
mod drawing;
mod edits;
mod embedding;
mod exports;
mod figures;
mod films;
mod fine_detail;
mod hard_use;
mod layering;
mod limbs;
mod machines;
#[cfg(unix)]
mod manual;
mod mixing;
mod mods;
mod morphing;
mod ordinary_files;
mod outputs;
mod overrides;
mod picking;
mod random_art;
mod reloading;
mod saved_worlds;
mod saves;
mod scenes;
mod slips;
mod sources;
mod stencils;
mod support;
mod wardrobe;
#[cfg(target_os = "linux")]
mod window;
mod work;
mod world;
