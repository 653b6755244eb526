//! Finds the instances and figures that lie on a target, and their models.

use super::{
    meshes::{Meshes, Slot},
    models::{Found, ModelSlot, Models},
    tiles::{MARGIN, Tiles},
    visible::{Bones, Item, Visible},
};
use crate::{
    drawing::{Color, Rect, largest_scale, level_of},
    frame::{BONE_SIZE, Drawn, Figure, Frame, Source, write_bone, write_tints},
    mesh::Detail,
    morph::Bend,
};
use glam::{Affine2, UVec2, Vec2};
use inkfolk_shaders::layout::{STENCIL, STENCILLED};
use rayon::prelude::*;

/// A figure of more pixels than this along a side is drawn as its parts. Few so large fit a picture,
/// and parts are culled, measured and cut more exactly.
const LARGEST_FIGURE: f32 = 384.0;

/// What to cull a frame for.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub size: UVec2,
    /// Where the target's corner lies among the frame's pixels.
    pub origin: Vec2,
    /// A mesh of another detail may stand in while the right one is made.
    pub stand_ins: bool,
    /// Every figure is drawn as its parts, so that each has its own ids.
    pub in_parts: bool,
}

impl Window {
    /// For a picture's colours.
    pub fn new(size: UVec2, stand_ins: bool) -> Self {
        Self { size, origin: Vec2::ZERO, stand_ins, in_parts: false }
    }

    fn shows(&self, pixels: Rect) -> bool {
        pixels.min.cmplt(self.size.as_vec2() + MARGIN).all()
            && pixels.max.cmpgt(Vec2::splat(-MARGIN)).all()
    }

    /// The margin allows for a mesh's tolerance.
    fn may_show(&self, bounds: Rect, transform: Affine2) -> bool {
        self.shows(bounds.transformed(transform).grown(MARGIN))
            && transform.is_finite()
            && transform.matrix2.determinant().is_normal()
    }
}

/// What becomes of one of a frame's figures.
#[derive(Clone)]
pub(super) enum Fate {
    Unseen,
    Whole(Item),
    InParts,
    /// It has no model yet at this level.
    Unmade(i32),
}

pub(super) struct Culler<'a> {
    pub frame: &'a Frame,
    pub window: Window,
    pub tolerance: f32,
    pub meshes: &'a mut Meshes,
    pub models: &'a mut Models,
}

impl Culler<'_> {
    /// Returns how many meshes it had to make. `fates` is only room to work in.
    pub fn run(&mut self, visible: &mut Visible, fates: &mut Vec<Fate>) -> usize {
        self.meshes.advance();
        self.models.advance();
        (visible.size, visible.background, visible.shaders) =
            (self.window.size, self.frame.background, inkfolk_shaders::reloads());
        let mut total = self.settle_figures(fates);
        // A stencil is not asked for until what shows through it is known to be on the target.
        loop {
            self.list(fates, visible);
            match self.meshes.make_wanted() {
                0 => return total,
                made => total += made,
            }
        }
    }

    fn view(&self) -> Affine2 {
        Affine2::from_translation(-self.window.origin) * self.frame.view
    }

    /// Returns how many meshes it had to make.
    fn settle_figures(&mut self, fates: &mut Vec<Fate>) -> usize {
        let (frame, window, view) = (self.frame, self.window, self.view());
        let (meshes, models) = (&self.meshes.made, &*self.models);
        let fate = |(index, figure): (usize, &Figure)| {
            let (pose, transform) = (&*figure.pose, view * figure.transform);
            if !window.may_show(pose.bounds, transform) {
                return Fate::Unseen;
            }
            if window.in_parts
                || pose.bounds.transformed(transform).size().max_element() > LARGEST_FIGURE
            {
                return Fate::InParts;
            }
            let level = level_of(largest_scale(transform.matrix2));
            match models.of_figure(pose.key, level, *meshes, window.stand_ins) {
                Some(found) => whole(frame, index, transform, found, models),
                None => Fate::Unmade(level),
            }
        };
        frame
            .figures
            .all
            .par_iter()
            .enumerate()
            .with_min_len(256)
            .map(fate)
            .collect_into_vec(fates);

        let (mut indices, mut wanted) = (Vec::new(), Vec::new());
        for (index, fate) in fates.iter().enumerate() {
            if let Fate::Unmade(level) = fate {
                indices.push(index);
                wanted.push((&*frame.figures.all[index].pose.costume, *level));
            }
        }
        if window.in_parts {
            return 0;
        }
        let (found, made) =
            self.models.make(&wanted, self.meshes, self.tolerance, window.stand_ins);
        for (index, found) in indices.into_iter().zip(found) {
            fates[index] =
                whole(frame, index, view * frame.figures.all[index].transform, found, self.models);
        }
        made
    }

    fn list(&mut self, fates: &[Fate], visible: &mut Visible) {
        let frame = self.frame;
        visible.items.clear();
        visible.data.clear();
        let area = Rect::new(Vec2::ZERO, self.window.size.as_vec2())
            .grown(3.0 * MARGIN)
            .transformed(self.view().inverse());
        frame.visit(frame.instances.near(area), |index| {
            match index.checked_sub(frame.instances.len()) {
                None => {
                    // Most of a large world, and nearly all of a pick, end here.
                    let instance = &frame.instances[index];
                    if instance.bend.is_some()
                        || !instance
                            .artwork
                            .reach()
                            .transformed(instance.transform)
                            .intersection(area)
                            .is_empty()
                    {
                        self.add(Source { index, garment: 0 }, visible);
                    }
                }
                Some(figure) => match &fates[figure] {
                    Fate::Whole(item) => visible.items.push(item.clone()),
                    Fate::InParts => {
                        for garment in frame.figures.all[figure].parts() {
                            self.add(Source { index, garment }, visible);
                        }
                    }
                    Fate::Unseen | Fate::Unmade(_) => {}
                },
            }
        });
    }

    /// Adds the items of one instance or part, unless it cannot show or its mesh is yet to be made.
    fn add(&mut self, source: Source, visible: &mut Visible) -> Option<()> {
        let shown = self.frame.shown(source)?;
        let (mut item, slot) = self.item(&shown.drawn, source, &mut visible.data)?;
        let mut stencil = None;
        if let Some(drawn) = &shown.stencil {
            let (own, _) = self.item(drawn, source, &mut visible.data)?;
            (item.tiles, item.role) = (item.tiles.within(own.tiles), STENCILLED);
            stencil = Some(Item { tiles: item.tiles, role: STENCIL, ..own });
        }
        if item.tiles.area() == 0 {
            return None;
        }
        // A faded instance is one layer, which cannot be painted in turns.
        let slices = if item.is_faded { 0 } else { self.meshes[slot].slices };
        for slice in slot + 1..=slot + slices {
            let slot = self.models.of_instance(&self.meshes[slice].mesh, item.is_bent, false);
            visible.items.push(Item { slot, model_id: self.models[slot].id, ..item.clone() });
            visible.items.extend(stencil.clone());
        }
        if slices == 0 {
            visible.items.push(item);
            visible.items.extend(stencil);
        }
        Some(())
    }

    /// Returns its mesh too.
    fn item(
        &mut self,
        drawn: &Drawn,
        source: Source,
        data: &mut Vec<[u32; 4]>,
    ) -> Option<(Item, Slot)> {
        let (artwork, transform) = (drawn.artwork, self.view() * drawn.transform);
        if !(drawn.opacity > 0.0 && self.window.may_show(drawn.bent(artwork.reach()), transform)) {
            return None;
        }
        let curvature = drawn.bend.as_ref().map_or(0.0, Bend::curvature);
        let detail = Detail::new(largest_scale(transform.matrix2), self.tolerance, curvature);
        let mesh_slot =
            self.meshes.find(artwork, artwork.style(&drawn.mix), detail, self.window.stand_ins)?;
        let mesh = &self.meshes[mesh_slot].mesh;
        let bounds = drawn.bent(mesh.bounds);
        let pixels = bounds.transformed(transform);
        if !self.window.shows(pixels) {
            return None;
        }
        let (is_bent, is_faded) = (drawn.bend.is_some(), drawn.opacity < 1.0);
        let slot = self.models.of_instance(mesh, is_bent, is_faded);
        let first = data.len();
        data.extend([[0; 4]; BONE_SIZE]);
        write_bone(
            data,
            [first; 2],
            Affine2::IDENTITY,
            drawn.opacity.min(1.0),
            Some(&drawn.mix),
            drawn.bend.as_ref(),
        );
        let tints = if drawn.tints.is_empty() { 0 } else { write_tints(data, drawn.tints) - first };
        let item = Item {
            transform,
            bounds,
            tiles: Tiles::covering(pixels),
            source,
            slot,
            model_id: self.models[slot].id,
            bones: Bones::Own(first as u32..data.len() as u32),
            tints: tints as u32,
            role: 0,
            highlight: drawn.highlight,
            is_bent,
            is_faded,
        };
        Some((item, mesh_slot))
    }
}

/// `index` counts among the frame's figures.
fn whole(frame: &Frame, index: usize, transform: Affine2, found: Found, models: &Models) -> Fate {
    let slot: ModelSlot = match found {
        Found::Model(slot) => slot,
        Found::InParts => return Fate::InParts,
    };
    let pose = &*frame.figures.all[index].pose;
    Fate::Whole(Item {
        transform,
        bounds: pose.bounds,
        tiles: Tiles::covering(pose.bounds.transformed(transform)),
        source: Source { index: frame.instances.len() + index, garment: 0 },
        slot,
        model_id: models[slot].id,
        bones: Bones::Figure { stamp: pose.stamp, size: pose.data.len() as u32 },
        tints: pose.first_tints,
        role: 0,
        highlight: Color::CLEAR,
        is_bent: false,
        is_faded: false,
    })
}
