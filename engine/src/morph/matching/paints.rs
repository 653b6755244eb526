//! Gives the variants of one shape the same kinds of fill and stroke, with as many stops and dashes.

use super::tracks::fill_gaps;
use crate::{
    drawing::{Dashes, Fill, Paint, Shape, Stop, Stroke},
    morph::Grid,
};
use glam::{Vec2, Vec4};

/// If any item has a certain part, gives it to all, made by `stand_in` from the nearest one.
fn share_out<T, P>(
    grid: &Grid,
    items: &mut [&mut T],
    part: impl Fn(&mut T) -> &mut Option<P>,
    stand_in: impl Fn(&P) -> P,
) {
    let owners = items.iter_mut().filter_map(|item| part(item).as_ref().map(|_| ())).count();
    if owners > 0 && owners < items.len() {
        let parts = items.iter_mut().map(|item| part(item).take()).collect();
        for (item, filled) in
            items.iter_mut().zip(fill_gaps(grid, parts, |_, _, donor| stand_in(donor)))
        {
            *part(item) = Some(filled);
        }
    }
}

pub(super) fn unify(grid: &Grid, shapes: &mut [Shape]) {
    let mut shapes: Vec<&mut Shape> = shapes.iter_mut().collect();
    share_out(
        grid,
        &mut shapes,
        |shape| &mut shape.fill,
        |donor: &Fill| {
            let mut fill = donor.clone();
            fill.paint.fade(0.0);
            fill
        },
    );
    share_out(
        grid,
        &mut shapes,
        |shape| &mut shape.stroke,
        |donor| Stroke { width: 0.0, ..donor.clone() },
    );
    unify_paints(
        grid,
        shapes.iter_mut().flat_map(|shape| &mut shape.fill).map(|fill| &mut fill.paint).collect(),
    );

    let mut strokes: Vec<&mut Stroke> =
        shapes.iter_mut().flat_map(|shape| &mut shape.stroke).collect();
    share_out(
        grid,
        &mut strokes,
        |stroke| &mut stroke.dashes,
        |donor| Dashes {
            lengths: donor.lengths.iter().map(|dash| Vec2::new(dash.element_sum(), 0.0)).collect(),
            offset: donor.offset,
            is_solid: true,
        },
    );
    let most_dashes = strokes
        .iter()
        .flat_map(|stroke| &stroke.dashes)
        .map(|dashes| dashes.lengths.len())
        .max()
        .unwrap_or(0);
    for dashes in strokes.iter_mut().flat_map(|stroke| &mut stroke.dashes) {
        dashes.lengths.resize(most_dashes, Vec2::ZERO);
    }
    unify_paints(grid, strokes.into_iter().map(|stroke| &mut stroke.paint).collect());
}

fn unify_paints(grid: &Grid, mut paints: Vec<&mut Paint>) {
    color_clear_paints(grid, &mut paints);
    // A cone leaves part of the plane unpainted, so a solid takes a gradient's place but not its focus.
    share_out(
        grid,
        &mut paints,
        |paint| &mut paint.gradient,
        |donor| match donor.radial {
            true => crate::drawing::Gradient { start: donor.end, inner_radius: 0.0, ..*donor },
            false => *donor,
        },
    );
    // A line that turned more than a right angle would shrink to nothing on the way. It is the same paint backward.
    let direction = |paint: &Paint| {
        paint
            .gradient
            .filter(|gradient| !gradient.radial)
            .map_or(Vec2::ZERO, |gradient| gradient.end - gradient.start)
    };
    for variant in 1..paints.len() {
        let neighbour =
            grid.nearest_to(grid.cells()[variant], |other| other < variant).unwrap_or(0);
        if direction(paints[variant]).dot(direction(paints[neighbour])) < 0.0 {
            let Paint { stops, gradient } = &mut *paints[variant];
            gradient
                .iter_mut()
                .for_each(|gradient| std::mem::swap(&mut gradient.start, &mut gradient.end));
            stops.reverse();
            stops.iter_mut().for_each(|stop| stop.offset = 1.0 - stop.offset);
        }
    }
    if paints.windows(2).any(|pair| pair[0].stops.len() != pair[1].stops.len()) {
        share_stops(&mut paints);
    }
}

/// A clear paint's own colour never shows, so it must not show on the way to one that does.
fn color_clear_paints(grid: &Grid, paints: &mut [&mut Paint]) {
    for variant in 0..paints.len() {
        if !paints[variant].is_visible()
            && let Some(partner) =
                grid.nearest_to(grid.cells()[variant], |other| paints[other].is_visible())
        {
            let mut paint = paints[partner].clone();
            paint.fade(0.0);
            *paints[variant] = paint;
        }
    }
}

/// Each gets a stop wherever any has one, and two where any changes colour abruptly.
fn share_stops(paints: &mut [&mut Paint]) {
    let mut offsets: Vec<f32> = Vec::new();
    for stops in paints.iter().map(|paint| &paint.stops).filter(|stops| stops.len() > 1) {
        for run in stops.chunk_by(|a, b| a.offset == b.offset) {
            let known = offsets.iter().filter(|offset| **offset == run[0].offset).count();
            offsets
                .extend(std::iter::repeat_n(run[0].offset, run.len().min(2).saturating_sub(known)));
        }
    }
    offsets.sort_by(f32::total_cmp);
    for paint in paints {
        let stop = |(index, &offset): (usize, &f32)| {
            let is_arriving = offsets.get(index + 1) == Some(&offset);
            Stop { offset, color: color_at(&paint.stops, offset, is_arriving), tint: None }
        };
        paint.stops = offsets.iter().enumerate().map(stop).collect();
    }
}

fn color_at(stops: &[Stop], offset: f32, is_arriving: bool) -> Vec4 {
    let after = stops.partition_point(|stop| {
        if is_arriving { stop.offset < offset } else { stop.offset <= offset }
    });
    let (from, to) = (stops[after.saturating_sub(1)], stops[after.min(stops.len() - 1)]);
    if from.offset == to.offset {
        to.color
    } else {
        from.color.lerp(to.color, (offset - from.offset) / (to.offset - from.offset))
    }
}
