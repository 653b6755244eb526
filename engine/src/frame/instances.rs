//! A frame's instances, with a spatial index of those that stay as they are.

use super::Instance;
use crate::drawing::Rect;
use fixedbitset::FixedBitSet;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};
use std::{
    ops::{Deref, Index, IndexMut},
    slice::SliceIndex,
    sync::{Mutex, PoisonError},
};

/// Testing this many instances one by one costs less than indexing them could save.
const FEWEST_INDEXED: usize = 1024;

/// A list of instances, back to front. It reads as a slice.
///
/// It notes which ones you change. Those that you leave alone go into a spatial index, so a large
/// world costs a frame only what is in view and what moves.
#[derive(Debug, Default)]
pub struct Instances {
    items: Vec<Instance>,
    tracker: Mutex<Tracker>,
}

#[derive(Debug, Default)]
struct Tracker {
    /// Instances that are as they were at the last search. Those past its end are not.
    unchanged: FixedBitSet,
    /// Instances that the index still describes.
    indexed: FixedBitSet,
    /// With the instance that each of its boxes stands for.
    index: Option<(StaticAABB2DIndex<f32>, Vec<usize>)>,
    /// The indexed instances that are bent. A bend can change without its instance, so they are always near.
    bent: Vec<usize>,
    /// Searches in a row at which a new index would have helped.
    stale_for: u32,
}

impl Tracker {
    fn change(&mut self, index: usize) {
        for set in
            [&mut self.unchanged, &mut self.indexed].into_iter().filter(|set| index < set.len())
        {
            set.remove(index);
        }
    }

    fn rebuild(&mut self, items: &[Instance]) {
        let bounds = |index: usize| {
            (index, items[index].artwork.reach().transformed(items[index].transform))
        };
        let boxes = self
            .unchanged
            .ones()
            .map(bounds)
            .filter(|(_, bounds)| bounds.min.is_finite() && bounds.max.is_finite());
        self.bent = self.unchanged.ones().filter(|index| items[*index].bend.is_some()).collect();
        let (members, boxes): (Vec<usize>, Vec<Rect>) = boxes.unzip();
        let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
        for Rect { min, max } in boxes {
            builder.add(min.x, min.y, max.x, max.y);
        }
        self.index = builder.build().ok().map(|index| (index, members));
        // What has no finite bounds never shows, so it counts as indexed too.
        self.indexed =
            if self.index.is_some() { self.unchanged.clone() } else { FixedBitSet::new() };
    }
}

impl Instances {
    fn parts(&mut self) -> (&mut Vec<Instance>, &mut Tracker) {
        (&mut self.items, self.tracker.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Adds one in front.
    pub fn push(&mut self, instance: Instance) {
        self.items.push(instance);
    }

    /// Removes all.
    pub fn clear(&mut self) {
        self.edit(Vec::clear);
    }

    /// Each in turn, to change it. Only those that it gets to count as changed.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Instance> {
        let (items, tracker) = self.parts();
        items.iter_mut().enumerate().map(|(index, instance)| {
            tracker.change(index);
            instance
        })
    }

    /// Any other change, such as sorting or removing. All then count as changed.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Vec<Instance>) -> T) -> T {
        let (items, tracker) = self.parts();
        *tracker = Tracker::default();
        change(items)
    }

    /// The indices, in order, of all that may reach into an area of the frame.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let count = self.items.len();
        let tracker = &mut *crate::sync::lock(&self.tracker);
        let settled = tracker.unchanged.difference_count(&tracker.indexed);
        tracker.stale_for =
            if settled >= FEWEST_INDEXED.max(count / 16) { tracker.stale_for + 1 } else { 0 };
        // A pick and a picture of one frame are two searches, so three span more than a frame.
        if tracker.stale_for >= 3 {
            tracker.rebuild(&self.items);
        }
        tracker.unchanged.grow(count);
        tracker.unchanged.insert_range(..);

        let mut found = tracker.unchanged.clone();
        if let Some((index, members)) =
            tracker.index.as_ref().filter(|_| area.min.is_finite() && area.max.is_finite())
        {
            found.difference_with(&tracker.indexed);
            found.extend(tracker.bent.iter().copied());
            found.extend(
                index
                    .query_iter(area.min.x, area.min.y, area.max.x, area.max.y)
                    .map(|hit| members[hit]),
            );
        }
        found.into_ones()
    }
}

impl Deref for Instances {
    type Target = [Instance];

    fn deref(&self) -> &[Instance] {
        &self.items
    }
}

impl<I: SliceIndex<[Instance]>> Index<I> for Instances {
    type Output = I::Output;

    fn index(&self, index: I) -> &I::Output {
        &self.items[index]
    }
}

impl IndexMut<usize> for Instances {
    fn index_mut(&mut self, index: usize) -> &mut Instance {
        let (items, tracker) = self.parts();
        tracker.change(index);
        &mut items[index]
    }
}

impl Clone for Instances {
    fn clone(&self) -> Self {
        self.iter().cloned().collect()
    }
}

impl FromIterator<Instance> for Instances {
    fn from_iter<I: IntoIterator<Item = Instance>>(instances: I) -> Self {
        Self { items: instances.into_iter().collect(), tracker: Mutex::default() }
    }
}

impl Extend<Instance> for Instances {
    fn extend<I: IntoIterator<Item = Instance>>(&mut self, instances: I) {
        self.items.extend(instances);
    }
}
