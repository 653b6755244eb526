//! A contour measured along its length, and moved and scaled to a standard place.

use crate::drawing::Contour;
use glam::Vec2;

pub(super) struct Outline {
    /// About the origin, at a mean square distance of 1.
    points: Vec<Vec2>,
    /// The share of the whole length that lies before each point.
    shares: Vec<f64>,
    per_segment: usize,
    cyclic: bool,
}

/// A node, with how sharply the outline turns there.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub share: f64,
    pub point: Vec2,
    /// In radians, with its sign.
    pub turn: f32,
}

impl Outline {
    pub fn new(contour: &Contour, cyclic: bool) -> Self {
        let per_segment = (64 / contour.segment_count()).max(6);
        let samples = |index| {
            (1..=per_segment).map(move |step| {
                Contour::point_on(contour.segment(index), step as f32 / per_segment as f32)
            })
        };
        let mut points: Vec<Vec2> = [contour.points[0]]
            .into_iter()
            .chain((0..contour.segment_count()).flat_map(samples))
            .collect();
        let lengths: Vec<f32> = points.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
        // Every step has some length, so that a share names one place even where nodes are stacked.
        let least = f64::from(lengths.iter().sum::<f32>()).max(1e-20) * 1e-9;
        let mut shares = vec![0.0];
        shares.extend(lengths.iter().scan(0.0, |sum, length| {
            *sum += f64::from(*length) + least;
            Some(*sum)
        }));
        let total = shares[lengths.len()];
        shares.iter_mut().for_each(|share| *share /= total);

        let middles = || {
            points
                .windows(2)
                .zip(shares.windows(2))
                .map(|(ends, span)| (ends[0].midpoint(ends[1]), (span[1] - span[0]) as f32))
        };
        let center: Vec2 = middles().map(|(middle, weight)| middle * weight).sum();
        let radius = middles()
            .map(|(middle, weight)| middle.distance_squared(center) * weight)
            .sum::<f32>()
            .sqrt();
        points
            .iter_mut()
            .for_each(|point| *point = (*point - center) / radius.max(f32::MIN_POSITIVE));
        Self { points, shares, per_segment, cyclic }
    }

    pub fn reversed(&self) -> Self {
        let shares = self.shares.iter().rev().map(|share| 1.0 - share).collect();
        Self { points: self.points.iter().rev().copied().collect(), shares, ..*self }
    }

    pub fn segment_count(&self) -> usize {
        self.points.len() / self.per_segment
    }

    /// Whether it crosses itself, as far as a few hundred of its points show.
    pub fn is_tangled(&self) -> bool {
        let points: Vec<Vec2> =
            self.points.iter().step_by(1 + self.points.len() / 400).copied().collect();
        let cross = |a: &[Vec2], b: &[Vec2]| {
            let (along, other, apart) = (a[1] - a[0], b[1] - b[0], b[0] - a[0]);
            let turn = along.perp_dot(other);
            // Each edge holds its start and not its end, so neighbours never cross, and a crossing
            // through a point is found.
            let is_within = |share: f32| (-1e-3..1.0 - 1e-3).contains(&share);
            turn * turn > 1e-4 * along.length_squared() * other.length_squared()
                && is_within(apart.perp_dot(other) / turn)
                && is_within(apart.perp_dot(along) / turn)
        };
        points
            .windows(2)
            .enumerate()
            .any(|(index, a)| points.windows(2).skip(index + 2).any(|b| cross(a, b)))
    }

    /// Points at even shares of its length, the first half a step from its start.
    pub fn samples<const COUNT: usize>(&self) -> [Vec2; COUNT] {
        let mut index = 0;
        std::array::from_fn(|sample| {
            let share = (sample as f64 + 0.5) / COUNT as f64;
            index += self.shares[index + 1..].iter().take_while(|end| **end < share).count();
            let t = (share - self.shares[index]) / (self.shares[index + 1] - self.shares[index]);
            self.points[index].lerp(self.points[index + 1], t as f32)
        })
    }

    /// The laps before a share, the sample before it, and how far it is to the next.
    fn locate(&self, share: f64) -> (f64, usize, f64) {
        let laps = if self.cyclic && !(0.0..1.0).contains(&share) { share.floor() } else { 0.0 };
        let share = (share - laps).clamp(0.0, 1.0);
        let index =
            self.shares.partition_point(|before| *before <= share).clamp(1, self.shares.len() - 1)
                - 1;
        (laps, index, (share - self.shares[index]) / (self.shares[index + 1] - self.shares[index]))
    }

    pub fn point_at(&self, share: f64) -> Vec2 {
        self.point_and_place_at(share).0
    }

    /// The segment plus the parameter within it, counting on through further laps.
    pub fn place_at(&self, share: f64) -> f64 {
        self.point_and_place_at(share).1
    }

    #[inline]
    pub fn point_and_place_at(&self, share: f64) -> (Vec2, f64) {
        let (laps, index, t) = self.locate(share);
        (
            self.points[index].lerp(self.points[index + 1], t as f32),
            laps * self.segment_count() as f64 + (index as f64 + t) / self.per_segment as f64,
        )
    }

    /// The point at a place, found without a search.
    pub fn point_of(&self, place: f64) -> Vec2 {
        let (_, index, t) = self.sample_of(place);
        self.points[index].lerp(self.points[index + 1], t.clamp(0.0, 1.0) as f32)
    }

    /// As `locate`, for a place.
    fn sample_of(&self, place: f64) -> (f64, usize, f64) {
        let count = self.segment_count() as f64;
        let laps = if self.cyclic && !(0.0..count).contains(&place) {
            (place / count).floor()
        } else {
            0.0
        };
        let sample = (place - laps * count) * self.per_segment as f64;
        let index = (sample as usize).min(self.shares.len() - 2);
        (laps, index, sample - index as f64)
    }

    pub fn share_at(&self, place: f64) -> f64 {
        let (laps, index, t) = self.sample_of(place);
        laps + self.shares[index] + (self.shares[index + 1] - self.shares[index]) * t
    }

    /// Every node but the ends of an open outline.
    pub fn corners(&self) -> Vec<Corner> {
        // The turn is taken over a short reach, so that a stray tiny segment does not hide or fake one.
        let reach = (0.1 / self.segment_count() as f64).min(0.004);
        let corner = |node: usize| {
            let (share, point) =
                (self.shares[node * self.per_segment], self.points[node * self.per_segment]);
            let (arriving, leaving) =
                (point - self.point_at(share - reach), self.point_at(share + reach) - point);
            Corner { share, point, turn: arriving.perp_dot(leaving).atan2(arriving.dot(leaving)) }
        };
        (usize::from(!self.cyclic)..self.segment_count()).map(corner).collect()
    }
}
