//! Pairs the subpaths of one shape, by nesting and position.

use super::{
    segments,
    tracks::{self, Pairing, cheapest_pairs},
};
use crate::{
    drawing::{Contour, FillRule, Rect, Shape},
    morph::Grid,
};
use glam::Vec2;
use kurbo::Shape as _;
use std::cell::OnceCell;

const NEVER: f32 = 100.0;

/// The contours of one variant of the shape.
#[derive(Default)]
struct Layout {
    contours: Vec<Contour>,
    hull: Rect,
    /// The hull of each, in the shape's hull taken as a unit square.
    places: Vec<Rect>,
    holes: OnceCell<Vec<bool>>,
}

impl Layout {
    fn new(shape: &mut Shape) -> Self {
        let hull = shape.hull();
        let size =
            hull.size().max(Vec2::splat(hull.size().max_element() * 0.01 + f32::MIN_POSITIVE));
        let place = |contour: &Contour| {
            contour.points.iter().map(|point| (*point - hull.min) / size).collect()
        };
        let places = shape.contours.iter().map(place).collect();
        // Lines that only a stroke draws enclose nothing.
        let holes = if shape.fill.is_some() && shape.contours.len() > 1 {
            OnceCell::new()
        } else {
            vec![false; shape.contours.len()].into()
        };
        Self { contours: std::mem::take(&mut shape.contours), hull, places, holes }
    }

    fn is_hole(&self, index: usize) -> bool {
        let holes = self.holes.get_or_init(|| {
            let paths: Vec<kurbo::BezPath> = self
                .contours
                .iter()
                .map(|contour| contour.elements().chain([kurbo::PathEl::ClosePath]).collect())
                .collect();
            let areas: Vec<f32> =
                self.contours.iter().map(|contour| contour.area().abs()).collect();
            let encloses = |outer: usize, inner: usize| {
                let start = self.contours[inner].points[0].as_dvec2();
                areas[outer] > areas[inner]
                    && self.places[outer].union([self.places[inner].center()].into_iter().collect())
                        == self.places[outer]
                    && paths[outer].winding((start.x, start.y).into()) != 0
            };
            let all = 0..paths.len();
            all.clone()
                .map(|inner| all.clone().filter(|outer| encloses(*outer, inner)).count() % 2 == 1)
                .collect()
        });
        holes[index]
    }
}

fn pair(old: &[(&Layout, usize)], new: &Layout) -> Vec<(usize, usize)> {
    if let ([_], [_]) = (old, &new.contours[..]) {
        return vec![(0, 0)];
    }
    let compare = |a: usize, b: usize| {
        let (layout, index) = old[a];
        let (from, to) = (layout.places[index], new.places[b]);
        let is_alike = layout.contours[index].segment_count() == new.contours[b].segment_count();
        let growth =
            ((from.size() - to.size()).abs() / (from.size() + to.size() + 0.01)).element_sum();
        (from.center().distance(to.center()), growth, is_alike, from.size().max_element())
    };
    let mut pairing = Pairing::new(old.len(), new.contours.len());
    let nests_apart = |a: usize, b: usize| old[a].0.is_hole(old[a].1) != new.is_hole(b);
    let is_obvious = |a: usize, b: usize| {
        let (distance, growth, is_alike, size) = compare(a, b);
        is_alike && growth < 0.1 && distance < 0.25 * size && !nests_apart(a, b)
    };
    pairing.add_in_order(is_obvious, |b| new.contours[b].segment_count());
    let [left, right] = pairing.rest();
    let cost = |a: usize, b: usize| {
        let (distance, growth, is_alike, _) = compare(a, b);
        let is_same_place = a == b && old.len() == new.contours.len();
        // A contour that keeps its nodes and its place in the list may cross into another.
        let nesting = match (nests_apart(a, b), is_alike && is_same_place) {
            (false, _) => 0.0,
            (true, true) => 0.25,
            (true, false) => NEVER,
        };
        distance * distance
            + 0.3 * growth
            + nesting
            + if is_alike { 0.0 } else { 0.3 }
            + if is_same_place { 0.0 } else { 0.002 }
    };
    pairing.pairs.extend(cheapest_pairs(&left, &right, NEVER, &cost));
    pairing.pairs
}

/// Gives the shape the same contours, with the same segments, in every variant that has it.
pub(super) fn unify(grid: &Grid, column: &mut [Option<Shape>]) {
    let layouts: Vec<Layout> = column
        .iter_mut()
        .map(|shape| shape.as_mut().map(Layout::new).unwrap_or_default())
        .collect();
    let counts: Vec<usize> = layouts.iter().map(|layout| layout.contours.len()).collect();
    let tracks = tracks::link(grid, &counts, |members, variant| {
        let old: Vec<_> = members.iter().map(|(owner, index)| (&layouts[*owner], *index)).collect();
        pair(&old, &layouts[variant])
    });
    let unify_track = |track: &tracks::Track| {
        let contours: Vec<_> = track
            .iter()
            .zip(&layouts)
            .map(|(index, layout)| Some(&layout.contours[(*index)?]))
            .collect();
        segments::unify(grid, &contours)
    };
    let unified: Vec<_> = tracks.iter().map(unify_track).collect();
    let turned: Vec<Vec<Option<bool>>> = unified
        .iter()
        .map(|track| track.iter().map(|contour| Some(contour.as_ref()?.reversed)).collect())
        .collect();

    for track in unified {
        // A contour that a variant lacks is a point there, at the same place within the shape.
        let contours = tracks::fill_gaps(grid, track, |variant, donor, contour| {
            let (from, to) = (layouts[donor].hull, layouts[variant].hull);
            let center = contour.points.iter().copied().collect::<Rect>().center();
            let point =
                center + if to.is_empty() { Vec2::ZERO } else { to.center() - from.center() };
            // A hole must still wind against its shape, which may have been turned round here.
            let shape_turned = turned
                .iter()
                .find_map(|track| Some(track[variant]? != track[donor]?))
                .unwrap_or(false);
            Contour {
                points: vec![point; contour.points.len()],
                weight: 0.0,
                reversed: contour.reversed != shape_turned,
                ..*contour
            }
        });
        for (shape, contour) in column.iter_mut().zip(contours) {
            if let Some(shape) = shape {
                shape.contours.push(contour);
            }
        }
    }
    let any_dashed = column
        .iter()
        .flatten()
        .any(|shape| shape.stroke.as_ref().is_some_and(|stroke| stroke.dashes.is_some()));
    if !any_dashed {
        column.iter_mut().flatten().for_each(forget_needless_order);
    }
}

/// Each distinct order costs a mesh of its own, so it is kept only where it shows.
fn forget_needless_order(shape: &mut Shape) {
    let winding_matters = shape.fill.as_ref().is_some_and(|fill| fill.rule == FillRule::NonZero);
    let first_reversed = shape.contours.first().is_some_and(|contour| contour.reversed);
    for contour in &mut shape.contours {
        contour.origin = 0;
        contour.reversed = winding_matters && contour.reversed != first_reversed;
    }
}
