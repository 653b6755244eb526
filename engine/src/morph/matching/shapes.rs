//! Pairs shapes: by name, then by order, paint and place.

use super::{
    PoorMatch,
    tracks::{self, Pairing, Track, cheapest_pairs},
};
use crate::{
    drawing::{Drawing, Rect, Role, Shape, visit_shapes},
    morph::Grid,
};
use glam::{Vec2, Vec4};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// A pair that costs this much is reported.
const POOR: f32 = 1.1;
/// Where one drawing has shapes to spare, a pair that costs this much fades instead.
const UNRELATED: f32 = 1.4;
const NEVER: f32 = 100.0;

struct Traits<'a> {
    shape: &'a Shape,
    role: Role,
    /// Its own name, if an artist chose it.
    name: Option<&'a str>,
    /// Its own name, if an editor made it up. Copies of a file share these, and so may strangers.
    automatic_name: Option<&'a str>,
    /// The nearest group around it that an artist has named.
    group: Option<&'a str>,
    /// That name tells it from other shapes of its drawing.
    is_group_telling: bool,
    segment_counts: u64,
    /// In sizes of the whole drawing.
    center: Vec2,
    size: Vec2,
    colors: [Option<Vec4>; 2],
    /// From 0 at the back to 1 at the front.
    rank: f32,
}

fn traits(drawing: &Drawing, extent: f32) -> Vec<Traits<'_>> {
    let mut roles = vec![Role::Paint; drawing.shapes.len()];
    visit_shapes(&drawing.nodes, Role::Paint, &mut |index, role| roles[index] = role);
    let describe = |(index, shape): (usize, _)| {
        let shape: &Shape = shape;
        let (groups, own) =
            shape.names.split_at(shape.names.len() - usize::from(shape.has_own_name));
        let hull = shape.hull();
        let fold = |hash: u64, value: u64| FxBuildHasher.hash_one((hash, value));
        Traits {
            shape,
            role: roles[index],
            name: own.iter().find(|name| !name.is_automatic()).map(|name| name.exact()),
            automatic_name: own.iter().find(|name| name.is_automatic()).map(|name| name.exact()),
            group: groups.iter().rfind(|name| !name.is_automatic()).map(|name| name.exact()),
            is_group_telling: false,
            segment_counts: shape
                .contours
                .iter()
                .map(|contour| contour.segment_count() as u64)
                .fold(0, fold),
            center: hull.center() / extent,
            size: hull.size() / extent,
            colors: [
                shape.fill.as_ref().map(|fill| fill.paint.mean_color()),
                shape.stroke.as_ref().map(|stroke| stroke.paint.mean_color()),
            ],
            rank: index as f32 / drawing.shapes.len() as f32,
        }
    };
    let mut all: Vec<Traits> = drawing.shapes.iter().enumerate().map(describe).collect();
    if all.windows(2).any(|pair| pair[0].group != pair[1].group) {
        all.iter_mut().for_each(|shape| shape.is_group_telling = shape.group.is_some());
    }
    all
}

impl Traits<'_> {
    fn is_plainly(&self, other: &Self) -> bool {
        let reach = self.size.min(other.size).max_element()
            * if self.colors == other.colors { 0.25 } else { 0.1 };
        (self.role, self.group, self.segment_counts)
            == (other.role, other.group, other.segment_counts)
            && self.center.distance(other.center) <= reach
            && self.size.distance(other.size) <= 2.0 * reach
    }

    /// About 1 for two shapes that have nothing in common. Distance counts squared, so that a row
    /// of like shapes that all move keeps its order.
    fn cost(&self, other: &Self) -> f32 {
        let is_named_apart =
            (self.name.is_some() && other.name.is_some() && self.name != other.name)
                || (self.is_group_telling && other.is_group_telling && self.group != other.group);
        let is_copy = self.automatic_name.is_some() && self.automatic_name == other.automatic_name;
        let distance = self.center.distance_squared(other.center);
        let growth =
            ((self.size - other.size).abs() / (self.size + other.size + 0.02)).element_sum();
        if self.role != other.role || (is_named_apart && (distance > 0.01 || growth > 0.3)) {
            return NEVER;
        }
        let recolouring = self.colors.iter().zip(&other.colors).map(|colors| match colors {
            (Some(a), Some(b)) => 0.6 * a.distance(*b),
            (None, None) => 0.0,
            _ => 0.25,
        });
        let when = |condition: bool, cost: f32| if condition { cost } else { 0.0 };
        2.0 * distance
            + 0.3 * growth
            + recolouring.sum::<f32>()
            + 0.02 * (self.rank - other.rank).abs()
            + when(self.rank != other.rank, 0.002)
            + when(self.segment_counts != other.segment_counts, 0.15)
            + when(self.group != other.group, 0.4)
            - when(is_copy, 0.3)
    }

    fn description(&self, index: usize) -> String {
        match self.shape.name() {
            Some(name) if self.shape.has_own_name => format!("`{name}`"),
            Some(group) => format!("shape {} (in `{group}`)", index + 1),
            None => format!("shape {}", index + 1),
        }
    }
}

fn pair_by_name(pairing: &mut Pairing, old: &[&Traits], new: &[Traits]) {
    let mut named: FxHashMap<(Role, &str), [Vec<usize>; 2]> = FxHashMap::default();
    let sides = old
        .iter()
        .copied()
        .enumerate()
        .map(|item| (0, item))
        .chain(new.iter().enumerate().map(|item| (1, item)));
    for (side, (index, shape)) in sides {
        if let Some(name) = shape.name {
            named.entry((shape.role, name)).or_default()[side].push(index);
        }
    }
    for [left, right] in named.into_values() {
        match (&left[..], &right[..]) {
            ([a], [b]) => pairing.add(*a, *b),
            _ => cheapest_pairs(&left, &right, NEVER, &|a, b| old[a].cost(&new[b]))
                .into_iter()
                .for_each(|(a, b)| pairing.add(a, b)),
        }
    }
}

/// Shapes in groups of one name pair with each other first.
fn pair_within_groups(pairing: &mut Pairing, old: &[&Traits], new: &[Traits]) {
    let [left, right] = pairing.rest();
    let mut groups: FxHashMap<&str, [Vec<usize>; 2]> = FxHashMap::default();
    let sides = left
        .into_iter()
        .map(|index| (0, index, old[index]))
        .chain(right.into_iter().map(|index| (1, index, &new[index])));
    for (side, index, shape) in sides {
        if let Some(group) = shape.group.filter(|_| shape.is_group_telling) {
            groups.entry(group).or_default()[side].push(index);
        }
    }
    for [left, right] in groups.into_values() {
        let limit = if left.len() == 1 && right.len() == 1 { NEVER } else { POOR };
        cheapest_pairs(&left, &right, limit, &|a, b| old[a].cost(&new[b]))
            .into_iter()
            .for_each(|(a, b)| pairing.add(a, b));
    }
}

/// The tracks of shapes, the role of each, and the pairs to warn about.
pub(super) fn link(grid: &Grid, drawings: &[Drawing]) -> (Vec<Track>, Vec<Role>, Vec<PoorMatch>) {
    let art = drawings
        .iter()
        .flat_map(|drawing| &drawing.shapes)
        .map(Shape::hull)
        .fold(Rect::EMPTY, Rect::union);
    let extent = art.size().min(drawings[0].page.size()).length().max(f32::MIN_POSITIVE);
    let traits: Vec<_> = drawings.iter().map(|drawing| traits(drawing, extent)).collect();
    let counts: Vec<_> = traits.iter().map(Vec::len).collect();
    let mut poor = Vec::new();
    let tracks = tracks::link(grid, &counts, |members, variant| {
        let old: Vec<&Traits> =
            members.iter().map(|(owner, index)| &traits[*owner][*index]).collect();
        let new = &traits[variant];
        let mut pairing = Pairing::new(old.len(), new.len());
        pair_by_name(&mut pairing, &old, new);
        let is_obvious =
            |a: usize, b: usize| old[a].is_plainly(&new[b]) && old[a].cost(&new[b]) < NEVER;
        pairing.add_in_order(is_obvious, |b| (new[b].segment_counts, new[b].colors));
        pair_within_groups(&mut pairing, &old, new);
        let [left, right] = pairing.rest();
        let limit = if left.len() == right.len() { NEVER } else { UNRELATED };
        for (a, b) in cheapest_pairs(&left, &right, limit, &|a, b| old[a].cost(&new[b])) {
            pairing.add(a, b);
            let has_only_moved =
                (old[a].segment_counts, old[a].colors) == (new[b].segment_counts, new[b].colors);
            if new[b].role == Role::Paint && !has_only_moved && old[a].cost(&new[b]) >= POOR {
                let shapes = [old[a].description(members[a].1), new[b].description(b)];
                poor.push(PoorMatch { variants: [members[a].0, variant], shapes });
            }
        }
        pairing.pairs
    });
    let role = |track: &Track| {
        track
            .iter()
            .zip(&traits)
            .find_map(|(index, traits)| Some(traits[(*index)?].role))
            .unwrap_or_default()
    };
    let roles = tracks.iter().map(role).collect();
    (tracks, roles, poor)
}
