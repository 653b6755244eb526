//! What planning keeps from one picture to the next.

use super::{
    arena::{Arena, Capacity, UNIT},
    batch::{Batch, Splitter},
    cull::{Item, Visible, Window},
    lists::{Inputs, Lists},
    magnify::{self, Region},
    meshes::Meshes,
    quality::{Quality, Stats},
    reports::Reports,
};
use crate::{backend::BUFFER_BINDINGS, diagnostic::Result, frame::Frame};
use glam::{UVec2, Vec2};
use inkfolk_shaders::layout::*;

/// However small the estimate, there is room for this many pieces.
const FEWEST_PIECES: u64 = 1 << 17;

/// A hash of a mesh's id, a mix and a bend. At 128 bits no two will meet, and the table stays small.
fn pose_key(item: &Item, visible: &Visible) -> u128 {
    let mix = [item.mix.grid, item.mix.expressions];
    let hash = |bytes: &[u8]| twox_hash::XxHash3_128::oneshot_with_seed(item.mesh_id, bytes);
    let bend =
        item.bend.map_or(0, |bend| hash(bytemuck::cast_slice(visible.bends[bend].0.joints())));
    hash(bytemuck::cast_slice(&mix)) ^ bend.rotate_left(1)
}

pub(crate) struct Planner {
    pub quality: Quality,
    pub meshes: Meshes,
    pub reports: Reports,
    /// What each buffer must hold, by its binding.
    pub capacities: [Capacity; BUFFER_BINDINGS],
    /// Of the last batch that was filled.
    pub lists: Lists,
    mesh_arena: Arena<u64>,
    pose_arena: Arena<u128>,
}

impl Planner {
    pub fn new(quality: Quality, largest_buffer: u64) -> Self {
        Self {
            quality,
            meshes: Meshes::new(),
            reports: Reports::new(),
            capacities: [Capacity::new(largest_buffer); BUFFER_BINDINGS],
            lists: Lists::default(),
            mesh_arena: Arena::default(),
            pose_arena: Arena::default(),
        }
    }

    /// Finds what of a frame is on a target whose corner lies at `origin`, and returns how many meshes
    /// it had to make. What it finds holds until it culls again.
    pub fn cull(
        &mut self,
        frame: &Frame,
        size: UVec2,
        origin: Vec2,
        stand_ins: bool,
        visible: &mut Visible,
    ) -> usize {
        let window = Window { size, origin, tolerance: self.quality.tolerance(), stand_ins };
        visible.take(frame, &window, &mut self.meshes)
    }

    /// What was planned will not run, so the arenas do not hold what they were told.
    pub fn forget(&mut self) {
        self.mesh_arena.forget();
        self.pose_arena.forget();
    }

    /// Starts a picture. Returns its counts so far, and the regions of it that are drawn apart.
    pub fn begin(&mut self, visible: &Visible) -> (Stats, Vec<Region>) {
        self.reports.begin_picture();
        let mut stats = Stats { instances: visible.items.len(), ..Stats::default() };
        for mesh in visible.items.iter().map(|item| &self.meshes[item.slot].mesh) {
            stats.steps += mesh.step_count() as usize;
            stats.edges += (mesh.fill_edges.count + mesh.stroke_edges.count) as usize;
        }
        (stats, magnify::regions(visible, &self.meshes, self.quality.zoom_budget(visible.size)))
    }

    /// In the order of drawing.
    pub fn batches(
        &self,
        visible: &Visible,
        magnified: &[Region],
        over_target: bool,
    ) -> Vec<Batch> {
        let splitter = Splitter {
            items: &visible.items,
            meshes: &self.meshes,
            piece_margin: self.reports.piece_margin,
            magnified,
        };
        splitter.plan(visible.size, over_target)
    }

    /// Makes room for a batch, and lists its work. Returns `pass` with the limits that the shaders keep to.
    pub fn fill(
        &mut self,
        visible: &Visible,
        batch: &Batch,
        magnified: &[Region],
        pass: Pass,
        stats: &mut Stats,
    ) -> Result<Pass> {
        let (meshes, capacities) = (&self.meshes, &mut self.capacities);
        let items = batch
            .items
            .iter()
            .map(|index| (&visible.items[*index], &meshes[visible.items[*index].slot].mesh));
        self.mesh_arena.place(
            items.clone().map(|(item, mesh)| (item.mesh_id, mesh.data.len() as u32)),
            &mut capacities[MESHES as usize],
        )?;
        self.pose_arena.place(
            items.map(|(item, mesh)| (pose_key(item, visible), mesh.values.count)),
            &mut capacities[POSES as usize],
        )?;
        let (mesh_places, pose_places) = (&self.mesh_arena.placement, &self.pose_arena.placement);
        self.lists.build(&Inputs { visible, batch, meshes, mesh_places, pose_places, magnified });

        // The tallies count in pairs of words: counters, presence masks, cells, and each painter's tiles.
        let cost = batch.cost;
        let first_cell = u64::from(TALLIES_SIZE) / 2 + 2 * cost.presence;
        let (cell_limit, tile_limit) = (first_cell + cost.cells, self.lists.bins.count * BIN * BIN);
        for (binding, bytes) in [
            (FRAME, size_of_val(&self.lists.words[..]) as u64),
            (PLACED, cost.placed * UNIT),
            (TALLIES, 8 * (cell_limit + u64::from(tile_limit * (PAINTER_LAYERS + 1)))),
            (ROWS, cost.rows.max(cost.cells) * UNIT),
            (PIECES, cost.pieces.max(FEWEST_PIECES) * UNIT),
        ] {
            capacities[binding as usize].reserve(bytes)?;
        }
        let piece_limit = (capacities[PIECES as usize].bytes / UNIT) as u32;
        stats.batches += 1;
        stats.morphs += pose_places.new.len();
        stats.uploaded_bytes += size_of_val(&self.lists.words[..])
            + self.new_meshes(visible, batch).1.map(<[u8]>::len).sum::<usize>();
        Ok(Pass {
            first_cell: first_cell as u32,
            cell_limit: cell_limit as u32,
            row_limit: cost.rows as u32,
            tile_limit,
            piece_limit,
            ..pass
        })
    }

    /// The meshes that the last batch has added to their buffer: the byte that they start at, and each one's.
    pub fn new_meshes<'a>(
        &'a self,
        visible: &'a Visible,
        batch: &'a Batch,
    ) -> (u64, impl Iterator<Item = &'a [u8]> + Clone) {
        let places = &self.mesh_arena.placement;
        let start =
            places.new.first().map_or(0, |first| u64::from(places.addresses[*first]) * UNIT);
        let mesh = |index: &usize| &self.meshes[visible.items[batch.items[*index]].slot].mesh;
        (start, places.new.iter().map(move |index| bytemuck::cast_slice(&mesh(index).data)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{frame::Instance, morph::Artwork, plan::tiles::Tiles};
    use glam::{Affine2, uvec2, vec2};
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
        Planner::new(Quality::Live, 1 << 27)
    }

    fn plan(planner: &mut Planner, frame: &Frame, size: UVec2) -> (Visible, Vec<Batch>, Stats) {
        let mut visible = Visible::default();
        let tessellations = planner.cull(frame, size, Vec2::ZERO, false, &mut visible);
        let (mut stats, magnified) = planner.begin(&visible);
        let batches = planner.batches(&visible, &magnified, false);
        for batch in &batches {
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
        assert_eq!(Vec::from_iter(visible.items.iter().map(|item| item.instance)), [0]);
    }

    #[test]
    fn copies_share_a_mesh_and_a_pose_which_the_next_picture_still_has() {
        let (planner, frame) =
            (&mut planner(), discs((0..50).map(|index| vec2(index as f32, 0.0))));
        let [first, second] = [(); 2].map(|()| plan(planner, &frame, uvec2(100, 100)).2);
        assert_eq!(
            (first.instances, first.tessellations, first.morphs, first.batches),
            (50, 1, 1, 1)
        );
        assert_eq!((second.tessellations, second.morphs), (0, 0));
        assert!(second.uploaded_bytes < first.uploaded_bytes);
        planner.forget();
        assert_eq!(plan(planner, &frame, uvec2(100, 100)).2.uploaded_bytes, first.uploaded_bytes);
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
    fn a_report_of_too_few_pieces_spoils_the_picture_and_raises_the_next_estimate() {
        let (planner, frame) = (&mut planner(), discs([Vec2::ZERO]));
        let estimate = plan(planner, &frame, uvec2(32, 32)).1[0].cost.pieces;
        let mut report = [0u32; super::super::REPORT_BYTES as usize / 4];
        report[PIECES_TALLY as usize] = 4 * estimate as u32;
        planner.reports.reader(estimate, estimate as u32)(bytemuck::bytes_of(&report));
        assert!(planner.reports.overflowed.load(std::sync::atomic::Ordering::Relaxed));
        assert!(plan(planner, &frame, uvec2(32, 32)).1[0].cost.pieces >= 4 * estimate);
    }
}
