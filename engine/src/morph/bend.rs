//! Bending a drawing along a chain of bones. `bend.glsl` is its twin on the GPU.

use crate::drawing::{Contour, Drawing, Rect, unit_vector};
use glam::{Affine2, Vec2, Vec4};

/// A joint of a chain, laid out as the shader reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Hinge {
    pub position: Vec2,
    /// Clockwise, in radians.
    pub angle: f32,
    /// How far along the chain the bend reaches to each side.
    pub spread: f32,
}

/// A number for each inner joint of a chain: an angle, or the share of that by which a point turns.
pub(crate) type PerHinge = [f32; Bend::MOST_HINGES];

/// A chain of bones in an artwork's units, and how it is bent.
///
/// A point turns about each inner joint by a share of that joint's angle. Blending angles, and
/// not positions, keeps a limb's thickness at the joint. The share depends on how far along the
/// chain the point lies, for which the nearest bones count most.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Bend {
    joints: [Hinge; Bend::MOST_JOINTS],
    count: u32,
}

impl Bend {
    /// The most joints in a chain, with its ends.
    pub const MOST_JOINTS: usize = 6;
    /// The most joints that bend.
    pub const MOST_HINGES: usize = Self::MOST_JOINTS - 2;

    /// A chain that is not bent, through joints that each have a position and a softness: how far
    /// its bend spreads, as a share of the shorter bone there. Joints past the most are left out.
    pub fn along(joints: &[(Vec2, f32)]) -> Self {
        let mut bend =
            Self { count: joints.len().min(Self::MOST_JOINTS) as u32, ..Self::default() };
        for (index, (hinge, (position, softness))) in bend.joints.iter_mut().zip(joints).enumerate()
        {
            let neighbours = [index.wrapping_sub(1), index + 1]
                .into_iter()
                .filter_map(|index| joints.get(index));
            let shortest =
                neighbours.map(|(other, _)| other.distance(*position)).fold(f32::MAX, f32::min);
            *hinge =
                Hinge { position: *position, angle: 0.0, spread: (shortest * softness).max(1e-9) };
        }
        bend
    }

    /// Bent at its inner joints by these clockwise degrees. What is not finite counts as 0.
    pub fn by(mut self, degrees: &[f32]) -> Self {
        let count = degrees.len().min(self.hinge_count());
        let angles =
            Self::radians(&std::array::from_fn(|hinge| degrees.get(hinge).copied().unwrap_or(0.0)));
        for (hinge, angle) in self.joints[1..][..count].iter_mut().zip(angles) {
            hinge.angle = angle;
        }
        self
    }

    /// The angles that [`Self::by`] makes of some degrees.
    #[inline]
    pub(crate) fn radians(degrees: &PerHinge) -> PerHinge {
        let degrees = Vec4::from_array(*degrees);
        let clamped = degrees.clamp(Vec4::splat(-180.0), Vec4::splat(180.0));
        (Vec4::select(degrees.is_finite_mask(), clamped, Vec4::ZERO) * 1f32.to_radians()).to_array()
    }

    pub(crate) fn angles(&self) -> PerHinge {
        std::array::from_fn(|hinge| self.joints[hinge + 1].angle)
    }

    #[inline]
    pub(crate) fn hinge_count(&self) -> usize {
        (self.count as usize).clamp(2, Self::MOST_JOINTS) - 2
    }

    #[inline]
    pub(crate) fn joints(&self) -> &[Hinge] {
        &self.joints[..self.hinge_count() + 2]
    }

    /// Whether it moves anything.
    pub fn is_bent(&self) -> bool {
        self.joints.iter().any(|hinge| hinge.angle != 0.0)
    }

    /// The same bend in other units, which differ from these by a turn, an even scale or a mirror.
    pub(crate) fn transformed(mut self, transform: Affine2) -> Self {
        let area = transform.matrix2.determinant();
        for hinge in &mut self.joints {
            hinge.position = transform.transform_point2(hinge.position);
            hinge.angle *= area.signum();
            hinge.spread *= area.abs().sqrt();
        }
        self
    }

    /// Where a point goes, and the radians by which its surroundings turn.
    pub fn apply(&self, point: Vec2) -> (Vec2, f32) {
        self.turn(point, &self.shares_at(point), &self.angles())
    }

    /// They depend on where the point lies, and not on how the chain is bent.
    pub(crate) fn shares_at(&self, point: Vec2) -> PerHinge {
        let joints = self.joints();
        let mut stations = [0.0; Self::MOST_JOINTS];
        for index in 1..joints.len() {
            stations[index] =
                stations[index - 1] + joints[index].position.distance(joints[index - 1].position);
        }
        let length = stations[joints.len().saturating_sub(1)].max(1e-9);
        let mut votes = Vec2::ZERO;
        for (index, ends) in joints.windows(2).enumerate() {
            let (from, span) = (point - ends[0].position, stations[index + 1] - stations[index]);
            let direction = (ends[1].position - ends[0].position) / span.max(1e-9);
            let along = from.dot(direction);
            let gap =
                ((from - direction * along.clamp(0.0, span)) / length).length_squared() + 1e-4;
            votes += Vec2::new(stations[index] + along, 1.0) / (gap * gap);
        }
        let station = votes.x / votes.y.max(1e-30);
        let mut shares = PerHinge::default();
        for hinge in 0..self.hinge_count() {
            let share = (0.5 + 0.5 * (station - stations[hinge + 1]) / joints[hinge + 1].spread)
                .clamp(0.0, 1.0);
            shares[hinge] = share * share * (3.0 - 2.0 * share);
        }
        shares
    }

    /// As [`Self::apply`], for a point whose shares are known, and as if it were bent by these angles.
    #[inline]
    pub(crate) fn turn(
        &self,
        mut point: Vec2,
        shares: &PerHinge,
        angles: &PerHinge,
    ) -> (Vec2, f32) {
        let mut total = 0.0;
        for hinge in (0..self.hinge_count()).rev() {
            let (position, angle) =
                (self.joints[hinge + 1].position, angles[hinge] * shares[hinge]);
            if angle != 0.0 {
                point = position + unit_vector(angle).rotate(point - position);
                total += angle;
            }
        }
        (point, total)
    }

    /// Where these angles take its own joints. Each is turned wholly by every joint before it.
    #[inline]
    pub(crate) fn posed_joints(&self, angles: &PerHinge) -> [Vec2; Self::MOST_JOINTS] {
        let mut posed = [self.joints[0].position; Self::MOST_JOINTS];
        posed[1] = self.joints[1].position;
        let (mut angle, mut direction) = (0.0, Vec2::X);
        for hinge in 0..self.hinge_count() {
            if angles[hinge] != 0.0 {
                angle += angles[hinge];
                direction = unit_vector(angle);
            }
            posed[hinge + 2] = posed[hinge + 1]
                + direction
                    .rotate(self.joints[hinge + 2].position - self.joints[hinge + 1].position);
        }
        posed
    }

    /// Bounds that hold whatever these held before the bend.
    pub fn reach(&self, bounds: Rect) -> Rect {
        let sweep = |bounds: Rect, hinge: &Hinge| {
            let (position, half) = (hinge.position, Vec2::from_angle(hinge.angle * 0.5));
            let radius = (bounds.min - position).abs().max((bounds.max - position).abs()).length();
            let matrix = glam::Mat2::from_cols(half, half.perp());
            let turn = Affine2::from_mat2_translation(matrix, position - matrix * position);
            // Between the start, the middle and the end of its way, a point bulges by less than this.
            let bulge = radius * hinge.angle * hinge.angle / 32.0;
            bounds
                .union(bounds.transformed(turn))
                .union(bounds.transformed(turn * turn))
                .grown(bulge)
        };
        self.joints()
            .iter()
            .rev()
            .filter(|hinge| hinge.angle != 0.0 && !bounds.is_empty())
            .fold(bounds, sweep)
    }

    /// The same, looser and much quicker.
    pub(crate) fn rough_reach(&self, bounds: Rect) -> Rect {
        // From the outermost joint in: how far any point can be from it, and how far it can have moved.
        let (mut radius, mut moved, mut last) = (0.0f32, 0.0, None);
        for hinge in self.joints().iter().rev().filter(|hinge| hinge.angle != 0.0) {
            let own = (bounds.min - hinge.position)
                .abs()
                .max((bounds.max - hinge.position).abs())
                .length();
            let carried = last.map_or(0.0, |last: Vec2| radius + last.distance(hinge.position));
            radius = own.max(carried.min(own + moved));
            moved += radius * hinge.angle.abs();
            last = Some(hinge.position);
        }
        last.map_or(bounds, |centre| {
            bounds.grown(moved).intersection(Rect { min: centre, max: centre }.grown(radius))
        })
    }

    pub(crate) fn of_joints(joints: &[Hinge]) -> Self {
        let mut bend = Self { count: joints.len() as u32, ..Self::default() };
        bend.joints[..joints.len()].copy_from_slice(joints);
        bend
    }

    /// The most that it would curve a straight line with all its joints at one angle.
    pub(crate) fn curvature_at(&self, angle: f32) -> f32 {
        let inner = &self.joints[1..][..self.hinge_count()];
        inner.iter().map(|hinge| 2.0 * angle / hinge.spread).fold(0.0, f32::max)
    }

    /// About the most that it curves a straight line, in radians a unit.
    pub(crate) fn curvature(&self) -> f32 {
        // Slight bends count as one size, so that a swaying part keeps its mesh.
        let bent = self.joints().iter().filter(|hinge| hinge.angle != 0.0);
        bent.map(|hinge| 2.0 * hinge.angle.abs().max(0.5) / hinge.spread).fold(0.0, f32::max)
    }

    pub(crate) fn drawing(&self, drawing: &mut Drawing) {
        for shape in &mut drawing.shapes {
            for contour in &mut shape.contours {
                *contour = self.contour(&contour.as_drawn());
            }
            for gradient in shape.paints_mut().filter_map(|paint| paint.gradient.as_mut()) {
                (gradient.start, gradient.end) =
                    (self.apply(gradient.start).0, self.apply(gradient.end).0);
            }
        }
    }

    fn contour(&self, contour: &Contour) -> Contour {
        let tolerance = 2e-3 / self.curvature().max(1e-9);
        let mut points = vec![self.apply(contour.points[0]).0];
        for segment in (0..contour.segment_count()).map(|index| contour.segment(index)) {
            fit(
                &|t| self.apply(Contour::point_on(segment, t)).0,
                [0.0, 1.0],
                tolerance,
                &mut points,
            );
        }
        Contour { points, ..*contour }
    }
}

/// Adds cubics that run through a curve at their thirds, halving them until they follow it between.
fn fit(curve: &dyn Fn(f32) -> Vec2, [from, to]: [f32; 2], tolerance: f32, points: &mut Vec<Vec2>) {
    const SHORTEST: f32 = 1.0 / 256.0;
    let at = |share: f32| curve(from * (1.0 - share) + to * share);
    let [a, p, q, d] = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(at);
    let (p, q, span) = (p - a, q - a, d - a);
    let cubic =
        [a, a + 3.0 * p - 1.5 * q + span / 3.0, a - 1.5 * p + 3.0 * q - span * (5.0 / 6.0), d];
    let strays = |share: &f32| Contour::point_on(cubic, *share).distance(at(*share)) > tolerance;
    if to - from > SHORTEST && [0.1, 0.22, 0.5, 0.78, 0.9].iter().any(strays) {
        let middle = from.midpoint(to);
        fit(curve, [from, middle], tolerance, points);
        fit(curve, [middle, to], tolerance, points);
    } else {
        points.extend(&cubic[1..]);
    }
}
