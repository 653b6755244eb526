//! Drops the vertices that a polyline does not need at its size, across the artist's nodes.
//!
//! A stretch between two pinned vertices gives the same result whichever way it runs.

use super::flatten::{Mark, Polyline};
use glam::Vec2;

/// Where along a chord a vertex lies. It is one share for all variants, so that a blend strays no
/// farther than they do.
fn strays(line: &Polyline, [from, to]: [usize; 2], vertex: usize, tolerance: f32) -> bool {
    let variants = || {
        line.vertex(from)
            .iter()
            .zip(line.vertex(to))
            .zip(line.vertex(vertex))
            .map(|((a, b), p)| (*b - *a, *p - *a))
    };
    let (along, length) = variants().fold((0.0, 0.0), |sums, (chord, point)| {
        (sums.0 + chord.dot(point), sums.1 + chord.length_squared())
    });
    let share = if length > 0.0 { (along / length).clamp(0.0, 1.0) } else { 0.0 };
    variants().any(|(chord, point)| point.distance_squared(chord * share) > tolerance * tolerance)
}

/// The positions in `run` to keep: each chord reaches as far as it can.
fn longest_chords(line: &Polyline, run: &[usize], tolerance: f32) -> Vec<usize> {
    let last = run.len() - 1;
    let mut kept = vec![0];
    let mut from = 0;
    while from < last {
        let fits = |to: usize| {
            !run[from + 1..to]
                .iter()
                .any(|vertex| strays(line, [run[from], run[to]], *vertex, tolerance))
        };
        let (mut good, mut bad) = (from + 1, last + 1);
        while good + 1 < bad {
            let tried = if bad > last { (2 * good - from).min(last) } else { (good + bad) / 2 };
            if fits(tried) { good = tried } else { bad = tried }
        }
        kept.push(good);
        from = good;
    }
    kept
}

fn order(line: &Polyline, vertex: usize) -> (f32, f32) {
    line.vertex(vertex)[0].into()
}

/// Every vertex in order, starting and ending at a pinned one where the line has any.
fn route(line: &Polyline, closed: bool) -> Vec<usize> {
    let last = line.len() - 1;
    let nodes = (0..last).filter(|vertex| line.marks[*vertex].node);
    let start = match nodes.clone().find(|vertex| line.marks[*vertex].pinned) {
        _ if !closed => return (0..=last).collect(),
        Some(pinned) => pinned,
        None => nodes
            .min_by(|a, b| {
                order(line, *a).partial_cmp(&order(line, *b)).unwrap_or(std::cmp::Ordering::Equal)
            })
            .unwrap_or(0),
    };
    (start..last).chain(0..=start).collect()
}

pub(super) fn simplified(line: &Polyline, closed: bool, tolerance: f32) -> Polyline {
    let route = route(line, closed);
    let last = route.len() - 1;
    let pins: Vec<usize> =
        (0..=last).filter(|at| *at == 0 || *at == last || line.marks[route[*at]].pinned).collect();
    let mut kept = vec![0];
    for ends in pins.windows(2) {
        let mut run = route[ends[0]..=ends[1]].to_vec();
        let end = run.len() - 1;
        if (order(line, run[0]), order(line, run[1]))
            <= (order(line, run[end]), order(line, run[end - 1]))
        {
            kept.extend(
                longest_chords(line, &run, tolerance).into_iter().skip(1).map(|at| ends[0] + at),
            );
        } else {
            run.reverse();
            kept.extend(
                longest_chords(line, &run, tolerance)
                    .into_iter()
                    .rev()
                    .skip(1)
                    .map(|at| ends[1] - at),
            );
        }
    }

    // Chords cut inside every curve, which would thin the whole picture. Each vertex that is free
    // to move therefore gives back the area that its two chords lost.
    let chords = kept.len() - 1;
    let losses: Vec<(Vec2, f32)> = kept
        .windows(2)
        .flat_map(|ends| {
            (0..line.variants).map(|variant| loss(line, &route[ends[0]..=ends[1]], variant))
        })
        .collect();
    let mut result = Polyline::new(line.variants);
    for (index, at) in kept.iter().enumerate() {
        let vertex = route[*at];
        let mark: Mark = line.marks[vertex];
        result.push(mark, |variant| {
            let [before, after] = [index + chords - 1, index]
                .map(|chord| losses[chord % chords * line.variants + variant]);
            let shift = (before.0 + after.0) / (before.1 + after.1);
            line.vertex(vertex)[variant]
                + if mark.pinned || !shift.is_finite() { Vec2::ZERO } else { shift }
        });
    }
    result
}

/// The area between a run and its chord, as a vector square to the chord; and the chord's length.
fn loss(line: &Polyline, run: &[usize], variant: usize) -> (Vec2, f32) {
    let from_start = |vertex: usize| line.vertex(vertex)[variant] - line.vertex(run[0])[variant];
    let area: f32 =
        run.windows(2).map(|pair| from_start(pair[0]).perp_dot(from_start(pair[1]))).sum();
    let chord = from_start(run[run.len() - 1]);
    (chord.perp().normalize_or_zero() * (-0.5 * area), chord.length())
}
