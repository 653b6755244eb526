//! Loads a part's drawings when they are first needed, and keeps them.

mod bones;
mod drawings;
mod fields;
mod joints;
mod library;
mod look;

pub use library::Library;
pub(crate) use {
    bones::Bones,
    joints::Joint,
    library::Since,
    look::{Layer, Look},
};

use crate::{
    catalog::PartInfo,
    diagnostic::{Diagnostic, Result},
    drawing::Rect,
    frame::{Frame, Instance},
    source::Entry,
};
use glam::Vec2;
use std::{path::Path, sync::Arc};

/// A part with its drawings.
#[derive(Debug)]
pub struct Part {
    pub(crate) info: Arc<PartInfo>,
    pub(crate) look: Look,
}

impl Part {
    /// Loads the part in a folder, which need not be in any catalog.
    pub fn from_folder(path: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Self> {
        Self::from_entry(&Entry::on_disk(path), warnings)
    }

    pub(crate) fn from_entry(folder: &Entry, warnings: &mut Vec<Diagnostic>) -> Result<Self> {
        // A drawing that is added to the folder changes the part.
        folder.note_listed();
        let info = PartInfo::from_folder(folder, &None)?
            .map(|definition| definition.value)
            .ok_or_else(|| {
                Diagnostic::error("this folder holds no part")
                    .in_file(folder)
                    .help("a part has a part.yaml, or drawings named like x0y0.svg")
            })?;
        let look = Look::load(&info, None, &drawings::Sheets::default(), warnings)?;
        Ok(Self { info, look })
    }

    /// What its `part.yaml` says.
    pub fn info(&self) -> &Arc<PartInfo> {
        &self.info
    }

    /// The page of its first drawing, and the size in pixels that the file gives it.
    pub fn page(&self) -> (Rect, Vec2) {
        self.look.page
    }

    /// The names of its joints.
    pub fn joint_names(&self) -> impl Iterator<Item = &str> {
        self.look.joints.iter().map(|joint| &*joint.name)
    }

    /// Where its drawings lie.
    pub fn grid(&self) -> &crate::morph::Grid {
        &self.look.grid
    }

    /// Where a joint lies at a morph.
    pub fn joint(&self, name: &str, morph: Vec2) -> Option<Vec2> {
        Some(self.look.joint(name)?.position(&self.look.grid.mix(morph)))
    }

    /// Adds it to a frame by itself, where and as it was drawn.
    pub fn draw(&self, morph: Vec2, frame: &mut Frame) {
        self.draw_at(morph, frame, glam::Affine2::IDENTITY, 0);
    }

    /// The same, with a transform and a tag for its instances.
    pub fn draw_at(&self, morph: Vec2, frame: &mut Frame, transform: glam::Affine2, tag: u64) {
        let mut layers: smallvec::SmallVec<[&Layer; 4]> = self.look.layers.iter().collect();
        layers.sort_by(|a, b| a.z.total_cmp(&b.z));
        frame.instances.extend(layers.into_iter().map(|layer| Instance {
            morph,
            transform,
            tag,
            ..Instance::new(layer.artwork.clone())
        }));
    }
}
