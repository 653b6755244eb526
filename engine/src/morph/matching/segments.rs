//! Splits the variants of one contour until all have the same segments.
//!
//! A place on a contour is a number: its segment plus the parameter within it. On a closed contour
//! it counts on past the end. Each variant keeps a list of *knots*, the places where it will be
//! cut, and the lists stay in step as variants join.

use super::correspond::{Correspondence, correspond};
use crate::{drawing::Contour, morph::Grid};
use glam::Vec2;
use std::borrow::Cow;

/// A knot this near a node, as a share of the segment, moves onto it and saves a cut.
const SNAP: f64 = 0.01;

struct Member<'a> {
    /// Turned round if need be, and still starting where it was drawn.
    contour: Cow<'a, Contour>,
    knots: Vec<f64>,
}

pub(super) fn unify(grid: &Grid, contours: &[Option<&Contour>]) -> Vec<Option<Contour>> {
    let cyclic = contours.iter().flatten().all(|contour| contour.closed);
    let mut members: Vec<Option<Member>> = Vec::with_capacity(contours.len());
    for (variant, contour) in contours.iter().enumerate() {
        let neighbour = grid.nearest_to(grid.cells()[variant], |other| {
            other < variant && contours[other].is_some()
        });
        let (member, cuts) = match (contour, neighbour.and_then(|other| members[other].as_ref())) {
            (None, _) => (None, Vec::new()),
            (Some(contour), None) => {
                let knots = (0..=contour.segment_count()).map(|node| node as f64).collect();
                (Some(Member { contour: Cow::Borrowed(*contour), knots }), Vec::new())
            }
            (Some(contour), Some(neighbour)) => {
                let map = correspond(&neighbour.contour, contour, cyclic);
                let member = follow(neighbour, contour, &map);
                let cuts = missing_nodes(&member, neighbour, &map);
                (Some(member), cuts)
            }
        };
        members.push(member);
        add_knots(&mut members, &cuts);
    }
    members.into_iter().map(|member| member.map(cut)).collect()
}

fn follow<'a>(neighbour: &Member, contour: &'a Contour, map: &Correspondence) -> Member<'a> {
    let mut knots: Vec<f64> = neighbour.knots.iter().map(|knot| map.place_of(*knot)).collect();
    let last = knots.len() - 1;
    for index in 0..last {
        let (knot, node) = (knots[index], knots[index].round());
        let is_nearest = |other: Option<&f64>| {
            other.is_none_or(|other| (other - node).abs() > (knot - node).abs())
        };
        if (knot - node).abs() < SNAP
            && is_nearest(knots.get(index + 1))
            && is_nearest(knots.get(index.wrapping_sub(1)))
        {
            knots[index] = node;
        }
    }
    knots[last] = knots[0] + contour.segment_count() as f64;
    for index in (0..last).rev() {
        knots[index] = knots[index].min(knots[index + 1]);
    }
    let contour = match map.reversed {
        true => Cow::Owned(Contour {
            points: contour.points.iter().rev().copied().collect(),
            reversed: true,
            ..*contour
        }),
        false => Cow::Borrowed(contour),
    };
    Member { contour, knots }
}

/// An interval between knots, a share of it, and the newest member's node that lies there.
type Cut = (usize, f64, f64);

/// A member's nodes that are not knots yet. Each takes its share from where it lies on the neighbour.
fn missing_nodes(member: &Member, neighbour: &Member, map: &Correspondence) -> Vec<Cut> {
    let back = std::cell::LazyCell::new(|| map.inverse());
    let mut cuts = Vec::new();
    for (interval, (own, other)) in
        member.knots.windows(2).zip(neighbour.knots.windows(2)).enumerate()
    {
        let nodes = (own[0].floor() as i64 + 1..own[1].ceil() as i64).map(|node| node as f64);
        let share = |node| {
            ((back.place_of(node) - other[0]) / (other[1] - other[0]).max(1e-12)).clamp(0.0, 1.0)
        };
        cuts.extend(nodes.map(|node| (interval, share(node), node)));
    }
    cuts
}

fn add_knots(members: &mut [Option<Member>], cuts: &[Cut]) {
    if cuts.is_empty() {
        return;
    }
    for (age, member) in members.iter_mut().rev().flatten().enumerate() {
        let old = std::mem::take(&mut member.knots);
        let mut cuts = cuts.iter().peekable();
        for (interval, &knot) in old.iter().enumerate() {
            member.knots.push(knot);
            while let Some(&(_, share, node)) = cuts.next_if(|cut| cut.0 == interval) {
                member.knots.push(if age == 0 {
                    node
                } else {
                    knot + (old[interval + 1] - knot) * share
                });
            }
        }
    }
}

fn cut(Member { contour, knots }: Member) -> Contour {
    let count = contour.segment_count();
    if knots.len() == count + 1 && knots[0] == 0.0 {
        return contour.into_owned();
    }
    let mut points = Vec::with_capacity(3 * knots.len());
    for pair in knots.windows(2) {
        // A knot at the very end of an open contour belongs to its last segment.
        let node = pair[0].floor().min((knots[0] + count as f64).ceil() - 1.0);
        let piece = stretch(
            contour.segment(node.rem_euclid(count as f64) as usize),
            (pair[0] - node) as f32,
            (pair[1] - node) as f32,
        );
        points.extend(&piece[usize::from(!points.is_empty())..]);
    }
    let last = points.len() - 1;
    if contour.closed {
        points[last] = points[0];
    }
    let origin = knots[..knots.len() - 1]
        .iter()
        .position(|knot| knot.rem_euclid(count as f64) == 0.0)
        .unwrap_or(0);
    Contour { points, origin, ..*contour }
}

/// The part of a cubic between two parameters, by blossoming.
fn stretch([a, b, c, d]: [Vec2; 4], from: f32, to: f32) -> [Vec2; 4] {
    let mix = |p: Vec2, q: Vec2, t: f32| p * (1.0 - t) + q * t;
    [[from; 3], [from, from, to], [from, to, to], [to; 3]].map(|[u, v, w]| {
        let (p, q, r) = (mix(a, b, u), mix(b, c, u), mix(c, d, u));
        mix(mix(p, q, v), mix(q, r, v), w)
    })
}
