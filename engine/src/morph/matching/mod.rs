//! Gives all variants of a drawing one structure, without changing how any of them looks.
//!
//! Each variant is compared with its nearest earlier neighbour in the grid. That strings shapes,
//! and then contours, into *tracks* that run through all the variants.

mod contours;
mod correspond;
mod groups;
mod outline;
mod paints;
mod segments;
mod shapes;
mod tracks;

use super::Grid;
use crate::drawing::{Drawing, Role, Shape};
use rayon::prelude::*;

/// Two shapes that morph into each other though they have little in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoorMatch {
    /// The variants that they are in.
    pub variants: [usize; 2],
    /// How a message can name each.
    pub shapes: [String; 2],
}

pub(super) fn unify(grid: &Grid, mut drawings: Vec<Drawing>) -> (Vec<Drawing>, Vec<PoorMatch>) {
    if drawings.len() == 1 {
        return (drawings, Vec::new());
    }
    let (tracks, roles, poor) = shapes::link(grid, &drawings);
    let take = |track: &tracks::Track| -> Vec<Option<Shape>> {
        track
            .iter()
            .zip(&mut drawings)
            .map(|(index, drawing)| Some(std::mem::take(&mut drawing.shapes[(*index)?])))
            .collect()
    };
    let columns: Vec<_> = tracks.iter().map(take).collect();
    let unified: Vec<_> = columns
        .into_par_iter()
        .zip(roles)
        .map(|(column, role)| unify_shape(grid, column, role))
        .collect();
    groups::unify(grid, &mut drawings, &tracks);
    for drawing in &mut drawings {
        drawing.shapes.clear();
    }
    for column in unified {
        for (drawing, shape) in drawings.iter_mut().zip(column) {
            drawing.shapes.push(shape);
        }
    }
    (drawings, poor)
}

/// A variant that lacks the shape gets its nearest neighbour's, without paint, so that it fades.
fn unify_shape(grid: &Grid, mut column: Vec<Option<Shape>>, role: Role) -> Vec<Shape> {
    contours::unify(grid, &mut column);
    let present: Vec<bool> = column.iter().map(Option::is_some).collect();
    let mut shapes = tracks::fill_gaps(grid, column, |_, _, donor| {
        let mut ghost = donor.clone();
        if role == Role::Paint {
            ghost.paints_mut().for_each(|paint| paint.fade(0.0));
        }
        ghost
    });
    for ghost in (0..shapes.len()).filter(|variant| !present[*variant]) {
        centre_ghost(grid, &mut shapes, &present, ghost);
    }
    paints::unify(grid, &mut shapes);
    shapes
}

/// Between neighbours that are as near as each other, a ghost lies in the middle.
fn centre_ghost(grid: &Grid, shapes: &mut [Shape], present: &[bool], ghost: usize) {
    let distance = |other: usize| {
        grid.cells()[other].as_ivec2().distance_squared(grid.cells()[ghost].as_ivec2())
    };
    let owners = (0..present.len()).filter(|other| present[*other]);
    // Expressions share the first cell, and are no neighbours in this sense.
    let least = owners.clone().map(distance).min().filter(|least| *least > 0);
    let mut contours = std::mem::take(&mut shapes[ghost].contours);
    for (count, other) in
        (1u16..).zip(owners.filter(|other| Some(distance(*other)) == least)).skip(1)
    {
        let share = 1.0 / f32::from(count);
        for (own, other) in contours.iter_mut().zip(&shapes[other].contours) {
            own.weight += (other.weight - own.weight) * share;
            own.points
                .iter_mut()
                .zip(&other.points)
                .for_each(|(own, other)| *own = own.lerp(*other, share));
        }
    }
    shapes[ghost].contours = contours;
}
