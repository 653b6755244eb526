//! Finds which place on one contour becomes which on another.
//!
//! Where both have as many nodes, the artist has most likely moved them, and node goes to node.
//! Otherwise corners are paired, and what lies between them is shared out by length.

use super::outline::{Corner, Outline};
use crate::drawing::Contour;
use glam::{Vec2, Vec4};
use std::cell::LazyCell;

/// A rising map between places (see `segments`), linear between its pairs.
pub(super) struct Correspondence {
    /// It leads to the second contour turned round.
    pub reversed: bool,
    /// One lap, with both its ends.
    pairs: Vec<[f64; 2]>,
}

impl Correspondence {
    fn node_to_node(count: usize, shift: usize, reversed: bool) -> Self {
        Self { reversed, pairs: vec![[0.0, shift as f64], [count as f64, (shift + count) as f64]] }
    }

    /// The way back, to the first contour.
    pub fn inverse(&self) -> Self {
        Self {
            reversed: self.reversed,
            pairs: self.pairs.iter().map(|[from, to]| [*to, *from]).collect(),
        }
    }

    pub fn place_of(&self, place: f64) -> f64 {
        let (first, last) = (self.pairs[0], self.pairs[self.pairs.len() - 1]);
        let (place, lapped) = if (first[0]..=last[0]).contains(&place) {
            (place, 0.0)
        } else {
            let laps = ((place - first[0]) / (last[0] - first[0])).floor();
            (place - laps * (last[0] - first[0]).round(), laps * (last[1] - first[1]).round())
        };
        let index =
            self.pairs.partition_point(|pair| pair[0] <= place).clamp(1, self.pairs.len() - 1);
        let (from, to) = (self.pairs[index - 1], self.pairs[index]);
        let slope = (to[1] - from[1]) / (to[0] - from[0]).max(1e-12);
        from[1] + (place - from[0]) * slope + lapped
    }

    /// The mean square distance that it moves the outline by.
    fn cost(&self, from: &Outline, to: &Outline) -> f32 {
        let moved = |sample: usize| {
            let share = (sample as f64 + 0.5) / SAMPLES as f64;
            let (point, place) = from.point_and_place_at(share);
            point.distance_squared(to.point_of(self.place_of(place)))
        };
        (0..SAMPLES).map(moved).sum::<f32>() / SAMPLES as f32
    }
}

/// Points along an outline by which two are compared.
const SAMPLES: usize = 64;
/// Nodes that move less than this, in mean squares of the contour's size, are left as they are.
const SETTLED: f32 = 0.01;

pub(super) fn correspond(from: &Contour, to: &Contour, cyclic: bool) -> Correspondence {
    // Two loops that wind opposite ways would turn inside out on the way, unless one is turned round.
    let areas = [from.area(), to.area()];
    let must_reverse = Some(areas[0] * areas[1])
        .filter(|product| cyclic && *product != 0.0)
        .map(|product| product < 0.0);
    let outlines = LazyCell::new(|| [from, to].map(|contour| Outline::new(contour, cyclic)));
    let by_nodes = (from.points.len() == to.points.len()).then(|| {
        let free = by_nodes(from, to, cyclic, None);
        // An outline that crosses itself winds both ways, and is left to its nodes.
        let is_fine = must_reverse.is_none_or(|reverse| reverse == free.0.reversed)
            || outlines.iter().any(Outline::is_tangled);
        if is_fine { free } else { by_nodes(from, to, cyclic, must_reverse) }
    });
    // Moving nodes changes the area. Adding some and removing others does not.
    let may_coincide = (areas[0].abs() - areas[1].abs()).abs() <= 2e-4 * areas[0].abs();
    let by_nodes = match by_nodes {
        Some((map, cost)) if cost < if may_coincide { 1e-8 } else { SETTLED } => return map,
        unsettled => unsettled,
    };
    let [from, forward] = &*outlines;
    let backward = LazyCell::new(|| forward.reversed());
    let to = |reversed: bool| if reversed { &*backward } else { forward };
    let directions = [false, true]
        .into_iter()
        .filter(|reversed| must_reverse.is_none_or(|must| must == *reversed));
    let by_length = by_length(from, directions.map(|reversed| (reversed, to(reversed))), cyclic);
    let cost = |map: &Correspondence| map.cost(from, to(map.reversed));
    // Equal counts can be chance. They are overruled only where the outlines all but coincide.
    let (factor, slack) = if may_coincide { (2.0, 0.0) } else { (20.0, 1e-4) };
    by_nodes
        .map(|(map, _)| map)
        .filter(|map| cost(map) < cost(&by_length) * factor + slack)
        .unwrap_or(by_length)
}

/// The start and direction that move the control points least, and by how much.
fn by_nodes(
    from: &Contour,
    to: &Contour,
    cyclic: bool,
    must_reverse: Option<bool>,
) -> (Correspondence, f32) {
    /// Another start or direction than the drawn one must be this much better.
    const LOYALTY: f32 = 0.5;
    let standard = |contour: &Contour| {
        let points = &contour.points[..contour.points.len() - usize::from(cyclic)];
        let center = points.iter().sum::<Vec2>() / points.len() as f32;
        let spread = points.iter().map(|point| point.distance_squared(center)).sum::<f32>()
            / points.len() as f32;
        let scale = spread.sqrt().max(f32::MIN_POSITIVE).recip();
        points.iter().map(|point| (*point - center) * scale).collect::<Vec<_>>()
    };
    let (a, b, count) = (standard(from), standard(to), from.segment_count());
    let partner = |index: usize, shift: usize, reversed: bool| {
        let place = index + 3 * shift;
        (if reversed { 3 * count + b.len() - place } else { place }) % b.len()
    };
    let cost = |shift: usize, reversed: bool, stride: usize| {
        let indices = (0..a.len()).step_by(stride);
        indices
            .clone()
            .map(|index| a[index].distance_squared(b[partner(index, shift, reversed)]))
            .sum::<f32>()
            / indices.len() as f32
    };
    let as_drawn = cost(0, false, 1);
    // On a contour of many nodes, even a start that is one node out moves them little.
    let may_stay = must_reverse != Some(true);
    if may_stay && as_drawn < SETTLED.min(1.0 / (count * count) as f32) {
        return (Correspondence::node_to_node(count, 0, false), as_drawn);
    }
    let stride = 1 + a.len() / SAMPLES;
    let choices = [false, true]
        .into_iter()
        .filter(|reversed| must_reverse.is_none_or(|must| must == *reversed))
        .flat_map(|reversed| {
            (0..if cyclic { count } else { 1 }).map(move |shift| (shift, reversed))
        });
    let scored = choices.map(|(shift, reversed)| (cost(shift, reversed, stride), shift, reversed));
    let (_, shift, reversed) = scored.min_by(|x, y| x.0.total_cmp(&y.0)).unwrap_or_default();
    let best = cost(shift, reversed, 1);
    // Squares would let one node that moves far outweigh many that stay where they are.
    let travel = |shift, reversed| {
        (0..a.len())
            .map(|index| from.points[index].distance(to.points[partner(index, shift, reversed)]))
            .sum::<f32>()
    };
    match !may_stay
        || (best < as_drawn * LOYALTY && travel(shift, reversed) < travel(0, false) * 1.001)
    {
        true => (Correspondence::node_to_node(count, shift, reversed), best),
        false => (Correspondence::node_to_node(count, 0, false), as_drawn),
    }
}

/// The share of `to` that lies best against the start of `from`, and how badly the rest then lies.
fn best_offset(from: &Outline, to: &Outline, cyclic: bool) -> (f64, f32) {
    let (own, other) = (from.samples::<SAMPLES>(), to.samples::<SAMPLES>());
    let twice = [other; 2];
    // Both have a mean square of 1, so the distance between them falls as their product rises.
    let cost = |shift: usize| {
        let fours = |points| {
            bytemuck::cast_slice::<Vec2, f32>(points).chunks_exact(4).map(Vec4::from_slice)
        };
        -fours(&own[..])
            .zip(fours(&twice.as_flattened()[shift % SAMPLES..]))
            .map(|(a, b)| a * b)
            .sum::<Vec4>()
            .element_sum()
    };
    if !cyclic {
        return (0.0, cost(0));
    }
    let (shift, least) = (0..SAMPLES)
        .map(|shift| (shift, cost(shift)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or_default();
    // The lowest point of the parabola through the best shift and its neighbours.
    let (before, after) = (cost(shift + SAMPLES - 1), cost(shift + 1));
    let between = 0.5 * (before - after) / (before + after - 2.0 * least).max(1e-9);
    ((shift as f64 + f64::from(between)) / SAMPLES as f64, least)
}

/// `directions` are the second outline as it may run, each with whether that is turned round.
fn by_length<'a>(
    from: &Outline,
    directions: impl Iterator<Item = (bool, &'a Outline)>,
    cyclic: bool,
) -> Correspondence {
    let tried = directions.map(|(reversed, to)| (reversed, to, best_offset(from, to, cyclic)));
    let (reversed, to, (offset, _)) =
        tried.min_by(|a, b| a.2.1.total_cmp(&b.2.1)).expect("a direction is allowed");
    let mut anchors = pair_corners(from.corners(), to.corners(), offset, cyclic);
    if cyclic {
        let first = anchors.first().copied().unwrap_or([0.0, offset]);
        anchors.splice(..anchors.len().min(1), [first]);
        anchors.push(first.map(|share| share + 1.0));
    } else {
        anchors.insert(0, [0.0; 2]);
        anchors.push([1.0; 2]);
    }
    Correspondence { reversed, pairs: spread_by_length(from, to, &anchors) }
}

/// Pairs nodes in order, as shares of their outlines: corners that lie near each other and turn
/// alike, and smooth nodes that all but coincide.
fn pair_corners(
    mut from: Vec<Corner>,
    mut to: Vec<Corner>,
    offset: f64,
    cyclic: bool,
) -> Vec<[f64; 2]> {
    /// The search is quadratic, so only this many of the sharpest take part.
    const MOST: usize = 400;
    // A lap starts in the longest stretch without a node, where no pair can lie across its ends.
    let mut all: Vec<f64> = from
        .iter()
        .map(|corner| corner.share)
        .chain(to.iter().map(|corner| (corner.share - offset).rem_euclid(1.0)))
        .collect();
    all.sort_by(f64::total_cmp);
    all.extend(all.first().map(|first| first + 1.0));
    let widest = all.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    let start = widest.map_or(0.0, |gap| (gap[0] + gap[1]) * 0.5);
    for (corners, start) in [(&mut from, start), (&mut to, start + offset)] {
        corners.sort_by(|a, b| b.turn.abs().total_cmp(&a.turn.abs()));
        corners.truncate(MOST);
        if cyclic {
            corners.iter_mut().for_each(|corner| corner.share -= (corner.share - start).floor());
        }
        corners.sort_by(|a, b| a.share.total_cmp(&b.share));
    }

    let gain = |a: &Corner, b: &Corner| {
        let sharpness = if a.turn * b.turn > 0.0 {
            (a.turn.abs().min(b.turn.abs()) - 0.25).clamp(0.0, 1.0)
        } else {
            0.0
        };
        let drift = (b.share - offset - a.share) as f32;
        1e-4 + 0.4 * sharpness
            - a.point.distance_squared(b.point)
            - 10.0 * (drift.abs() - 0.005).max(0.0).powi(2)
    };
    let width = to.len() + 1;
    let mut best = vec![0.0f32; (from.len() + 1) * width];
    for (i, a) in from.iter().enumerate().rev() {
        for (j, b) in to.iter().enumerate().rev() {
            let at = i * width + j;
            best[at] = (gain(a, b) + best[at + width + 1]).max(best[at + 1]).max(best[at + width]);
        }
    }
    let (mut i, mut j, mut anchors) = (0, 0, Vec::new());
    while i < from.len() && j < to.len() {
        let at = i * width + j;
        if best[at] == best[at + 1] {
            j += 1;
        } else if best[at] == best[at + width] {
            i += 1;
        } else {
            anchors.push([from[i].share, to[j].share]);
            (i, j) = (i + 1, j + 1);
        }
    }
    anchors
}

/// The anchors as places, and between them a pair for every node of either outline.
fn spread_by_length(from: &Outline, to: &Outline, anchors: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let outlines = [from, to];
    let places = |shares: [f64; 2]| {
        [0, 1].map(|side| {
            let place = outlines[side].place_at(shares[side]);
            if (place - place.round()).abs() < 1e-5 { place.round() } else { place }
        })
    };
    let mut pairs = vec![places(anchors[0])];
    for stretch in anchors.windows(2) {
        let (start, end) = (stretch[0], stretch[1]);
        let mut progress = vec![1.0];
        for (side, outline) in outlines.into_iter().enumerate() {
            let nodes = places(start)[side].floor() as i64 + 1..places(end)[side].ceil() as i64;
            progress.extend(nodes.map(|node| {
                (outline.share_at(node as f64) - start[side]) / (end[side] - start[side])
            }));
        }
        progress.sort_by(f64::total_cmp);
        pairs.extend(progress.into_iter().map(|share| {
            places([0, 1].map(|side| start[side] + (end[side] - start[side]) * share))
        }));
    }
    pairs
}
