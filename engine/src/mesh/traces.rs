//! A plain copy of where a mesh's outlines run, from which its crowding is measured.

use super::flatten::Polyline;
use glam::Vec2;
use std::ops::Range;

/// How a contour compares with a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    /// Wide enough for a pixel's samples to find.
    Broad,
    /// A fill that is thinner than half a pixel.
    Sliver,
    /// A stroke that the painter may widen.
    Hairline,
    /// A hairline so short that its caps are most of it.
    Dot,
}

/// One contour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trace {
    pub step: u32,
    pub ink: Ink,
    pub half_width: f32,
    /// About how many edges the GPU cuts for it.
    pub load: f32,
}

/// Every contour, as the first variant has it.
#[derive(Default)]
pub(super) struct Traces {
    traces: Vec<(Trace, Range<usize>)>,
    points: Vec<Vec2>,
}

impl Traces {
    pub fn add(&mut self, trace: Trace, line: &Polyline) {
        let first = self.points.len();
        self.points.extend(line.points_of(0));
        self.traces.push((trace, first..self.points.len()));
    }

    pub fn bounds(&self) -> crate::drawing::Rect {
        self.points.iter().copied().collect()
    }

    /// In the order of their steps.
    pub fn iter(&self) -> impl Iterator<Item = (&Trace, &[Vec2])> {
        self.traces.iter().map(|(trace, points)| (trace, &self.points[points.clone()]))
    }
}
