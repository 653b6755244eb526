//! Finds the instances that lie on a target, and their meshes.

use super::{
    meshes::{Meshes, Slot},
    tiles::{MARGIN, Tiles},
};
use crate::{
    drawing::{Color, Rect, largest_scale},
    frame::{Frame, Instance},
    mesh::{Detail, Needs},
    morph::{Bend, Mix},
};
use glam::{Affine2, UVec2, Vec2};
use inkfolk_shaders::layout::{STENCIL, STENCILLED};
use std::ops::Range;

/// An instance on the target.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    /// Its index in the frame.
    pub instance: usize,
    pub slot: Slot,
    pub mesh_id: u64,
    pub mix: Mix,
    /// In [`Visible::bends`].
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
    /// In [`Visible::tints`].
    pub tints: Range<usize>,
}

/// All that a picture depends on. Equal ones give the same picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Visible {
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

/// What to cull a frame for.
pub(crate) struct Window {
    pub size: UVec2,
    /// Where the target's corner lies among the frame's pixels.
    pub origin: Vec2,
    pub tolerance: f32,
    /// A mesh of another detail may stand in while the right one is made.
    pub stand_ins: bool,
}

impl Visible {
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
    pub fn bounds(&self, visible: &Visible, meshes: &Meshes) -> Rect {
        self.bend.map_or(meshes[self.slot].mesh.bounds, |bend| visible.bends[bend].1)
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
