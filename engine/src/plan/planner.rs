//! What planning keeps from one picture to the next.

use super::{
    arena::{Arena, Capacity, VEC4},
    batch::{Batch, Budget, Splitter},
    cost::Margins,
    cull::{Culler, Fate, Window},
    hide,
    lists::{Inputs, Lists},
    magnify::{self, Region},
    meshes::Meshes,
    models::Models,
    quality::{Quality, Stats},
    reports::Reports,
    residents::Residents,
    visible::{Bones, Item, Visible},
};
use crate::{
    backend::BUFFER_BINDINGS,
    diagnostic::Result,
    frame::{BONE_SIZE, Frame},
};
use glam::Affine2;
use inkfolk_shaders::layout::*;

/// However small the estimate, there is room for this many pieces.
const FEWEST_PIECES: u64 = 1 << 17;
/// No edge of a fill has more than three times the pieces that it is taken to have, and no small step
/// lies in more than four times the tiles.
const CAUTION: f32 = 4.0;

/// A hash of a mesh's id, a mix and a bend. At 128 bits no two will meet, and the table stays small.
fn pose_key(mesh: u64, item: &Item, visible: &Visible) -> u128 {
    let Bones::Own(range) = &item.bones else { return 0 };
    let end = if item.tints == 0 { range.end } else { range.start + item.tints };
    let shape = &visible.data[range.start as usize + BONE_SIZE..end as usize];
    twox_hash::XxHash3_128::oneshot_with_seed(mesh, bytemuck::cast_slice(shape))
}

pub(crate) struct Planner {
    pub quality: Quality,
    /// The bytes that one batch may take.
    pub scratch_bytes: u64,
    /// Its pictures cannot be drawn again, so it takes every care beforehand.
    pub is_cautious: bool,
    pub meshes: Meshes,
    pub models: Models,
    pub reports: Reports,
    /// What each buffer must hold, by its binding.
    pub capacities: [Capacity; BUFFER_BINDINGS],
    pub residents: Residents,
    /// Of the last batch that was filled.
    pub lists: Lists,
    /// All that the picture needs lies among the meshes at once.
    is_resident: bool,
    pose_arena: Arena<u128>,
    fates: Vec<Fate>,
}

impl Planner {
    pub fn new(quality: Quality, scratch_bytes: u64, largest_buffer: u64) -> Self {
        Self {
            quality,
            scratch_bytes,
            is_cautious: false,
            meshes: Meshes::new(),
            models: Models::default(),
            reports: Reports::new(),
            capacities: [Capacity::new(largest_buffer); BUFFER_BINDINGS],
            residents: Residents::new(),
            lists: Lists::default(),
            is_resident: false,
            pose_arena: Arena::default(),
            fates: Vec::new(),
        }
    }

    /// Finds what of a frame shows in a window, and returns how many meshes it had to make. What it
    /// finds holds until it culls again.
    pub fn cull(&mut self, frame: &Frame, window: Window, visible: &mut Visible) -> usize {
        let (meshes, models, tolerance) =
            (&mut self.meshes, &mut self.models, self.quality.tolerance());
        let made =
            Culler { frame, window, tolerance, meshes, models }.run(visible, &mut self.fates);
        let clock = self.models.clock;
        for item in &visible.items {
            self.models[item.slot].last_used = clock;
        }
        hide::drop_hidden(
            visible,
            frame,
            Affine2::from_translation(-window.origin) * frame.view,
            &self.models,
        );
        made
    }

    /// Whether drawing the same frame again may use finer meshes.
    pub fn is_busy(&self) -> bool {
        self.meshes.is_busy() || self.models.is_behind
    }

    /// What was planned will not run, so the buffers do not hold what they were told.
    pub fn forget(&mut self) {
        self.residents.forget();
        self.pose_arena.forget();
    }

    /// Starts a picture. Returns its counts so far, and the regions of it that are drawn apart.
    pub fn begin(&mut self, visible: &Visible) -> (Stats, Vec<Region>) {
        self.reports.begin_picture();
        let mut stats = Stats::default();
        for totals in visible.items.iter().map(|item| &self.models[item.slot].model.totals) {
            stats.instances += totals.draws as usize;
            stats.steps += totals.steps as usize;
            stats.edges += totals.edges as usize;
        }
        // Where they fit one buffer, no batch drives out another's.
        let slots = visible.items.iter().map(|item| item.slot);
        self.is_resident = self
            .residents
            .place(slots, &mut self.models, &mut self.capacities[MESHES as usize])
            .is_ok();
        (stats, magnify::regions(visible, &self.models, self.quality.zoom_budget(visible.size)))
    }

    fn care_flags(&self) -> u32 {
        if self.is_cautious { CARE_DEEP | CARE_PILES } else { self.reports.care_flags() }
    }

    /// In the order of drawing.
    pub fn batches(
        &self,
        visible: &Visible,
        magnified: &[Region],
        over_target: bool,
        is_ids: bool,
    ) -> Vec<Batch> {
        // The id pass has commands of twice the size.
        let each = self.capacities[0].largest / if is_ids { 16 } else { 8 } * 7;
        let splitter = Splitter {
            items: &visible.items,
            models: &self.models,
            budget: Budget { all: self.scratch_bytes, each },
            margins: Margins {
                learnt: self.reports.margin,
                caution: if self.is_cautious { CAUTION } else { 1.0 },
            },
            parts_piles: self.care_flags() & CARE_PILES != 0,
            magnified,
        };
        splitter.plan(visible.size, over_target)
    }

    /// Makes room for a batch, and lists its work. Returns `pass` with the limits that the shaders keep to.
    pub fn fill(
        &mut self,
        visible: &Visible,
        batch: &mut Batch,
        magnified: &[Region],
        pass: Pass,
        stats: &mut Stats,
    ) -> Result<Pass> {
        let items = batch.items.iter().rev().map(|index| &visible.items[*index]);
        if !self.is_resident {
            self.residents.place(
                items.clone().map(|item| item.slot),
                &mut self.models,
                &mut self.capacities[MESHES as usize],
            )?;
        }
        // Instances share their poses, from frame to frame too. A figure's are its own.
        let models = &self.models;
        let shared = items
            .filter(|item| !item.is_figure())
            .map(|item| (item, &models[item.slot].model))
            .filter(|(_, model)| model.totals.pose > 0);
        let passing = batch.cost.poses
            - shared.clone().map(|(_, model)| u64::from(model.totals.pose)).sum::<u64>();
        let shared = shared
            .map(|(item, model)| (pose_key(model.meshes[0].id, item, visible), model.totals.pose));
        let first_passing =
            self.pose_arena.place(shared, passing, &mut self.capacities[POSES as usize])?;
        let poses = &self.pose_arena.placement;
        stats.morphs +=
            self.lists.build(&Inputs { visible, batch, models, poses, first_passing, magnified });
        stats.batches += 1;
        self.make_room(batch, pass)
    }

    fn make_room(&mut self, batch: &mut Batch, pass: Pass) -> Result<Pass> {
        let (cost, region) = (&mut batch.cost, batch.region);
        let tile_limit = u64::from(self.lists.bins().count * BIN * BIN);
        let command_size = if pass.output_flags & OUTPUT_IDS != 0 { 2 } else { 1 };
        cost.commands = cost.commands * command_size + tile_limit;
        // The tallies hold counters, presence bits and cells, in pairs of words. Each tile's first piece and the painters' lists follow.
        let first_cell = u64::from(TALLIES_SIZE) / 2 + 2 * cost.presence;
        let cell_limit = first_cell + cost.cells;
        let first_list = 2 * cell_limit + region.area();
        let first_spill =
            if batch.over_target { region.area() * u64::from(TILE * TILE / 4) } else { 0 };
        for (binding, bytes) in [
            (FRAME, self.lists.bytes()),
            (PLACED, cost.placed * VEC4),
            (TALLIES, 4 * (first_list + tile_limit * u64::from((PAINTER_ALL + 1) * LOAD_CLASSES))),
            (ROWS, cost.rows.max(cost.commands) * VEC4),
            (PIECES, (cost.small_pieces + cost.pieces.max(FEWEST_PIECES)) * VEC4),
            (SPILLS, (first_spill + cost.spill_size(region)) * VEC4),
        ] {
            self.capacities[binding as usize].reserve(bytes)?;
        }
        let room = |binding: u32| self.capacities[binding as usize].bytes / VEC4;
        Ok(Pass {
            corner: region.first.into(),
            stride: region.size().x,
            first_cell: first_cell as u32,
            cell_limit: cell_limit as u32,
            first_list: first_list as u32,
            tile_limit: tile_limit as u32,
            row_limit: cost.rows as u32,
            command_limit: room(ROWS) as u32,
            first_piece: cost.small_pieces as u32,
            piece_limit: (room(PIECES) - cost.small_pieces) as u32,
            first_spill: first_spill as u32,
            spill_limit: cost.spill_size(region) as u32,
            output_flags: pass.output_flags | if batch.over_target { OUTPUT_OVER } else { 0 },
            care_flags: self.care_flags(),
            ..pass
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{frame::Instance, morph::Artwork, plan::tiles::Tiles};
    use glam::{UVec2, Vec2, uvec2, vec2};
    use std::sync::Arc;

    /// Discs 20 units wide, with their corners at these points.
    fn discs(corners: impl IntoIterator<Item = Vec2>) -> Frame {
        let text = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><circle cx="10" cy="10" r="10"/></svg>"#;
        let disc = Arc::new(Artwork::still(
            crate::svg::read(text.as_bytes(), "disc.svg", &mut Vec::new()).unwrap(),
        ));
        let at = |corner| Instance {
            transform: Affine2::from_translation(corner),
            ..Instance::new(disc.clone())
        };
        Frame { instances: corners.into_iter().map(at).collect(), ..Frame::default() }
    }

    fn planner() -> Planner {
        Planner::new(Quality::Live, 1 << 24, 1 << 27)
    }

    fn plan(planner: &mut Planner, frame: &Frame, size: UVec2) -> (Visible, Vec<Batch>, Stats) {
        let mut visible = Visible::default();
        let tessellations = planner.cull(frame, Window::new(size, false), &mut visible);
        let (mut stats, magnified) = planner.begin(&visible);
        let mut batches = planner.batches(&visible, &magnified, false, false);
        for batch in &mut batches {
            planner.fill(&visible, batch, &magnified, Pass::default(), &mut stats).unwrap();
        }
        (visible, batches, Stats { tessellations, ..stats })
    }

    #[test]
    fn what_lies_off_the_target_or_is_clear_is_culled() {
        let mut frame =
            discs([vec2(-15.0, 0.0), vec2(-30.0, 0.0), vec2(0.0, 110.0), Vec2::ZERO, Vec2::NAN]);
        frame.instances[3].opacity = 0.0;
        let (visible, ..) = plan(&mut planner(), &frame, uvec2(100, 100));
        assert_eq!(Vec::from_iter(visible.items.iter().map(|item| item.source.index)), [0]);
    }

    #[test]
    fn copies_share_a_mesh_and_a_pose_which_the_next_picture_still_has() {
        let (planner, frame) =
            (&mut planner(), discs((0..50).map(|index| vec2(index as f32, 0.0))));
        let [first, second] = [(); 2]
            .map(|()| (plan(planner, &frame, uvec2(100, 100)).2, planner.residents.take_new().1));
        assert_eq!(
            (first.0.instances, first.0.tessellations, first.0.morphs, first.0.batches),
            (50, 1, 1, 1)
        );
        assert_eq!((second.0.tessellations, second.0.morphs), (0, 0));
        assert!(!first.1.is_empty() && second.1.is_empty());
        planner.forget();
        plan(planner, &frame, uvec2(100, 100));
        assert_eq!(planner.residents.take_new().1, first.1);
    }

    /// Every tile of every item is painted once, and after all that lies behind it there.
    fn assert_painted_in_order(visible: &Visible, batches: &[Batch]) {
        let target = Tiles::of_target(visible.size);
        let mut areas = vec![0; visible.items.len()];
        for (index, batch) in batches.iter().enumerate() {
            assert!(batch.items.is_sorted() && batch.region.first % BIN == UVec2::ZERO);
            for earlier in batches[..index]
                .iter()
                .filter(|earlier| earlier.region.within(batch.region).area() > 0)
            {
                assert!(batch.over_target && earlier.items.last() < batch.items.first());
            }
            for item in &batch.items {
                areas[*item] += visible.items[*item].tiles.within(batch.region).area();
            }
        }
        assert!(
            areas.into_iter().eq(visible.items.iter().map(|item| item.tiles.within(target).area()))
        );
    }

    #[test]
    fn a_wide_crowd_is_split_by_region() {
        let frame =
            discs((0..90_000).map(|index| uvec2(index % 300, index / 300).as_vec2() * 12.0));
        let (visible, batches, _) = plan(&mut planner(), &frame, uvec2(3600, 3600));
        assert!(batches.len() > 1 && batches.iter().all(|batch| !batch.over_target));
        assert_painted_in_order(&visible, &batches);
    }

    #[test]
    fn a_pile_is_split_by_depth() {
        let (visible, batches, _) =
            plan(&mut planner(), &discs(vec![Vec2::ONE; 60_000]), uvec2(24, 24));
        assert!(batches.len() > 1 && !batches[0].over_target);
        assert_painted_in_order(&visible, &batches);
    }

    #[test]
    fn a_report_of_too_few_pieces_spoils_the_picture_and_raises_the_estimate_for_a_while() {
        let (planner, frame) = (&mut planner(), discs([Vec2::ZERO]));
        let cost = plan(planner, &frame, uvec2(32, 32)).1[0].cost;
        let pass = Pass { piece_limit: cost.pieces as u32, ..Pass::default() };
        let mut report = [0u32; super::super::REPORT_BYTES as usize / 4];
        report[PIECES_TALLY as usize] = 4 * cost.pieces as u32;
        planner.reports.reader(&cost, &pass)(bytemuck::bytes_of(&report));
        assert!(planner.reports.overflowed.load(std::sync::atomic::Ordering::Relaxed));
        assert!(plan(planner, &frame, uvec2(32, 32)).1[0].cost.pieces >= 4 * cost.pieces);
        for _ in 0..60 {
            planner.reports.reader(&cost, &pass)(&[0; super::super::REPORT_BYTES as usize]);
            plan(planner, &frame, uvec2(32, 32));
        }
        assert_eq!(plan(planner, &frame, uvec2(32, 32)).1[0].cost.pieces, cost.pieces);
    }
}
