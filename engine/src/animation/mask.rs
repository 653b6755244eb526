//! The places that a layer may move.

use crate::{
    assembly::Appearance,
    diagnostic::{Fault, Result},
    doc::Id,
    part::Library,
};
use smallvec::SmallVec;
use std::sync::Arc;

/// Races share masks, so a place that only some have is no fault.
pub(crate) fn check_mask(library: &Library, mask: &[Id]) -> Result<()> {
    let Some(place) = mask.iter().find(|place| !library.is_place(place)) else { return Ok(()) };
    let message = place.error(format!("a mask names `{place}`, but no race has such a place"));
    Err(message.of_kind(Fault::UnknownPlace).suggest(place, &library.catalog().index.joint_names))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mask {
    /// `None` lets everything through.
    pub names: Option<Arc<[Id]>>,
    /// A bit for each place that it lets through, in appearances of this layout.
    layout: u64,
    open: SmallVec<[u64; 1]>,
}

impl Mask {
    pub fn new(names: Option<Arc<[Id]>>) -> Self {
        Self { names, ..Self::default() }
    }

    /// With no names it lets everything through.
    pub fn of(names: Vec<Id>) -> Self {
        Self::new((!names.is_empty()).then(|| names.into()))
    }

    pub fn check(&self, library: &Library) -> Result<()> {
        check_mask(library, self.names.as_deref().unwrap_or_default())
    }

    #[inline]
    pub fn fit(&mut self, appearance: &Appearance) {
        let Some(names) = self.names.as_ref().filter(|_| self.layout != appearance.layout) else {
            return;
        };
        self.layout = appearance.layout;
        self.open = SmallVec::from_elem(0, appearance.places.len().div_ceil(64));
        for place in
            (0..appearance.places.len()).filter(|place| appearance.is_within(*place, names))
        {
            self.open[place / 64] |= 1 << (place % 64);
        }
    }

    /// By the place's index in the appearance that it was last fitted to.
    #[inline]
    pub fn lets_through(&self, place: u16) -> bool {
        self.names.is_none()
            || self
                .open
                .get(usize::from(place / 64))
                .is_some_and(|word| word >> (place % 64) & 1 == 1)
    }
}
