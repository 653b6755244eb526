//! Finds the instances that lie on a target, and their meshes.

use super::meshes::{Meshes, Slot};
use crate::{
    drawing::{Color, Rect, largest_scale},
    frame::{Frame, Instance},
    mesh::{Detail, Needs},
    morph::{Bend, Mix},
};
use glam::{Affine2, UVec2, Vec2};
use inkfolk_shaders::layout::{BIN, STENCIL, STENCILLED, TILE};
use std::ops::Range;

/// The pixels around its bounds that `place.comp` gives a step.
pub(super) const MARGIN: f32 = 1.0;

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tiles {
    pub first: UVec2,
    pub end: UVec2,
}

impl Tiles {
    pub fn covering(pixels: Rect) -> Self {
        // Casts saturate and round toward zero, so neither needs a call to round first.
        Self {
            first: ((pixels.min - MARGIN) / TILE as f32).as_uvec2(),
            end: ((pixels.max + MARGIN) / TILE as f32 + 1.0).as_uvec2(),
        }
    }

    pub fn size(self) -> UVec2 {
        self.end.saturating_sub(self.first)
    }

    pub fn area(self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    /// Those of a picture of this many pixels.
    pub fn of_target(size: UVec2) -> Self {
        Self { first: UVec2::ZERO, end: size.map(|pixels| pixels.div_ceil(TILE)) }
    }

    /// Its longer side, as an index.
    pub fn long_axis(self) -> usize {
        usize::from(self.size().y > self.size().x)
    }

    /// Cut across its longer side, between two bins. That side must be longer than one.
    pub fn halves(self) -> [Self; 2] {
        let axis = self.long_axis();
        let (mut near, mut far) = (self, self);
        far.first[axis] += (self.size()[axis] / 2).next_multiple_of(BIN);
        near.end[axis] = far.first[axis];
        [near, far]
    }

    pub fn holds(self, other: Self) -> bool {
        other.within(self) == other
    }

    pub fn within(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), end: self.end.min(other.end) }
    }
}

/// An instance on the target.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    /// Its index in the frame.
    pub instance: usize,
    pub slot: Slot,
    pub mesh_id: u64,
    pub mix: Mix,
    /// In [`Survey::bends`].
    pub bend: Option<usize>,
    /// To pixels.
    pub transform: Affine2,
    /// Not cut to the target.
    pub tiles: Tiles,
    pub needs: Needs,
    /// `STENCILLED`, or `STENCIL` for the item in front of such a one, or 0.
    pub role: u32,
    pub opacity: f32,
    pub highlight: Color,
    /// In [`Survey::tints`].
    pub tints: Range<usize>,
}

/// All that a picture depends on. Two equal surveys give the same picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Survey {
    pub size: UVec2,
    pub background: Color,
    /// How many times the shaders have been reloaded.
    pub shaders: u64,
    /// Back to front.
    pub items: Vec<Item>,
    pub tints: Vec<[u8; 4]>,
    /// Each with the bounds of the mesh once bent.
    pub bends: Vec<(Bend, Rect)>,
}

/// What to survey a frame for.
pub(super) struct Window {
    pub size: UVec2,
    /// Where the target's corner lies among the frame's pixels.
    pub origin: Vec2,
    pub tolerance: f32,
    /// A mesh of another detail may stand in while the right one is made.
    pub stand_ins: bool,
}

impl Survey {
    /// Returns how many meshes it had to make.
    pub fn take(&mut self, frame: &Frame, window: &Window, meshes: &mut Meshes) -> usize {
        meshes.advance();
        let mut total = 0;
        // A stencil is not asked for until what shows through it is known to be on the target.
        loop {
            self.list(frame, window, meshes);
            match meshes.make_wanted() {
                0 => return total,
                made => total += made,
            }
        }
    }

    fn list(&mut self, frame: &Frame, window: &Window, meshes: &mut Meshes) {
        (self.size, self.background, self.shaders) =
            (window.size, frame.background, inkfolk_shaders::reloads());
        self.items.clear();
        self.tints.clear();
        self.bends.clear();
        let view = Affine2::from_translation(-window.origin) * frame.view;
        let area = Rect::new(Vec2::ZERO, window.size.as_vec2())
            .grown(3.0 * MARGIN)
            .transformed(view.inverse());
        let near = frame.instances.near(area).map(|index| (index, &frame.instances[index]));
        for (index, instance) in near.filter(|(_, instance)| !instance.is_stencil) {
            let Some(mut item) = window.item(
                (instance, frame.bend_of(instance)),
                index,
                view,
                meshes,
                &mut self.bends,
            ) else {
                continue;
            };
            let stencil = frame.stencil_of(index).map(|stencil| {
                window.item((stencil, frame.bend_of(stencil)), index, view, meshes, &mut self.bends)
            });
            if let Some(stencil) = &stencil {
                item.tiles = stencil
                    .as_ref()
                    .map_or(Tiles::default(), |stencil| stencil.tiles.within(item.tiles));
                item.role = STENCILLED;
            }
            if item.tiles.area() == 0 {
                continue;
            }
            let first_tint = self.tints.len();
            self.tints.extend(frame.tints_of(instance).iter().map(|tint| tint.0));
            item.tints = first_tint..self.tints.len();
            let stencil = stencil.flatten().map(|stencil| Item {
                tiles: item.tiles,
                role: STENCIL,
                ..stencil
            });
            // A faded instance is one layer, which cannot be painted in turns.
            let slices = if item.opacity < 1.0 { 0 } else { meshes[item.slot].slices };
            for slot in item.slot + 1..=item.slot + slices {
                let kept = &meshes[slot];
                self.items.push(Item {
                    slot,
                    mesh_id: kept.id,
                    needs: kept.mesh.needs,
                    ..item.clone()
                });
                self.items.extend(stencil.clone());
            }
            if slices == 0 {
                self.items.push(item);
                self.items.extend(stencil);
            }
        }
    }
}

impl Item {
    /// The bounds of its mesh, once bent.
    pub fn bounds(&self, survey: &Survey, meshes: &Meshes) -> Rect {
        self.bend.map_or(meshes[self.slot].mesh.bounds, |bend| survey.bends[bend].1)
    }
}

impl Window {
    fn shows(&self, pixels: Rect) -> bool {
        pixels.min.cmplt(self.size.as_vec2() + MARGIN).all()
            && pixels.max.cmpgt(Vec2::splat(-MARGIN)).all()
    }

    /// Without its tints. None if it cannot show, or its mesh is yet to be made.
    fn item(
        &self,
        (instance, bend): (&Instance, Option<&Bend>),
        index: usize,
        view: Affine2,
        meshes: &mut Meshes,
        bends: &mut Vec<(Bend, Rect)>,
    ) -> Option<Item> {
        let bent = |bounds: Rect| bend.map_or(bounds, |bend| bend.reach(bounds));
        let (artwork, transform) = (instance.shapes(), view * instance.transform);
        let opacity = if instance.is_stencil { 1.0 } else { instance.opacity };
        // The margin allows for the mesh's tolerance.
        let may_show = self.shows(bent(artwork.reach()).transformed(transform).grown(MARGIN))
            && opacity > 0.0
            && transform.is_finite()
            && transform.matrix2.determinant().is_normal();
        if !may_show {
            return None;
        }
        let mix = instance.mix();
        let detail = Detail::new(
            largest_scale(transform.matrix2),
            self.tolerance,
            bend.map_or(0.0, Bend::curvature),
        );
        let slot = meshes.find(artwork, artwork.style(&mix), detail, self.stand_ins)?;
        let kept = &meshes[slot];
        let bounds = bent(kept.mesh.bounds);
        let pixels = bounds.transformed(transform);
        self.shows(pixels).then(|| Item {
            instance: index,
            slot,
            mesh_id: kept.id,
            mix,
            bend: bend.map(|bend| {
                bends.push((*bend, bounds));
                bends.len() - 1
            }),
            transform,
            tiles: Tiles::covering(pixels),
            needs: Needs {
                layer_depth: kept.mesh.needs.layer_depth + u32::from(opacity < 1.0),
                ..kept.mesh.needs
            },
            role: 0,
            opacity: opacity.min(1.0),
            highlight: instance.highlight,
            tints: 0..0,
        })
    }
}
