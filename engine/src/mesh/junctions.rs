//! Finds where outlines that run together part. Keeping those nodes makes both simplify their
//! common stretch alike, so that no gap opens between shapes that touch.

use crate::drawing::Drawing;
use glam::Vec2;
use rustc_hash::FxHashMap;

pub(super) struct Junctions(FxHashMap<u64, Option<[u64; 2]>>);

fn key(point: Vec2) -> u64 {
    bytemuck::cast(point + 0.0)
}

impl Junctions {
    pub fn new(drawing: &Drawing) -> Self {
        // For each node, its two neighbours, or `None` once it has been seen with others.
        let mut nodes = FxHashMap::default();
        for contour in drawing.shapes.iter().flat_map(|shape| &shape.contours) {
            let count = contour.segment_count();
            for node in 0..count {
                let [before, at, after] = [node + count - 1, node, node + 1]
                    .map(|index| key(contour.points[3 * (index % count)]));
                let neighbours = Some([before.min(after), before.max(after)]);
                let known = nodes.entry(at).or_insert(neighbours);
                if *known != neighbours {
                    *known = None;
                }
            }
        }
        Self(nodes)
    }

    pub fn contains(&self, node: Vec2) -> bool {
        self.0.get(&key(node)) == Some(&None)
    }
}
