//! Records the commands that draw a frame.

use super::{
    Quality, Stats,
    arena::{Arena, Placement, Scratch, UNIT},
    batch::{Batch, Planner},
    ids::Legend,
    lists::{Inputs, Lists},
    meshes::Meshes,
    passes::Passes,
    survey::{Item, Survey, Window},
};
use crate::{
    diagnostic::{Diagnostic, Result},
    frame::Frame,
    gpu::{Gpu, Image, Recorder},
    morph::Weights,
};
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use inkfolk_shaders::layout::*;
use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU32, Ordering},
};

/// However small the estimate, there is room for this many pieces.
const FEWEST_PIECES: u64 = 1 << 17;

/// What a frame is drawn over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    /// The frame's background.
    Background,
    /// What the target already holds.
    Target,
}

/// What the target's pixels are to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Output {
    /// With `OUTPUT_` flags.
    Colors(Backdrop, u32),
    Ids,
}

/// A hash of a mesh's id, a mix and a bend. At 128 bits no two will meet, and the table stays small.
fn pose_key(item: &Item, survey: &Survey) -> u128 {
    let bits = |weights: Weights| [weights.indices, weights.weights.map(f32::to_bits)];
    let mix = [item.mix.grid, item.mix.expressions].map(bits);
    let hash = |bytes: &[u8]| twox_hash::XxHash3_128::oneshot_with_seed(item.mesh_id, bytes);
    let bend =
        item.bend.map_or(0, |bend| hash(bytemuck::cast_slice(survey.bends[bend].0.joints())));
    hash(bytemuck::cast_slice(&mix)) ^ bend.rotate_left(1)
}

/// Turns frames into commands. It keeps meshes, poses and scratch memory from one to the next.
///
/// Most programs want a [`Canvas`](super::Canvas), which also owns a target and submits the work.
pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    meshes: Meshes,
    mesh_arena: Arena<u64>,
    pose_arena: Arena<u128>,
    mesh_places: Placement,
    pose_places: Placement,
    /// In the order of their bindings, but for the poses.
    scratch: [Scratch; 5],
    lists: Lists,
    passes: Passes,
    /// The reload of the shaders that the passes were made from.
    shaders: u64,
    piece_margin: f32,
    /// The bits of the largest margin that a batch which ran out of pieces would have needed.
    shortfall: Arc<AtomicU32>,
    survey: Survey,
    /// Set if the last picture encoded turns out to have run out of pieces.
    pub(super) is_spoilt: Arc<AtomicBool>,
}

impl Renderer {
    /// A renderer that has drawn nothing yet.
    pub fn new(gpu: &Gpu, quality: Quality) -> Result<Self> {
        let scratch = || Scratch::new(gpu);
        Ok(Self {
            gpu: gpu.clone(),
            quality,
            meshes: Meshes::new(),
            mesh_arena: Arena::new(gpu)?,
            pose_arena: Arena::new(gpu)?,
            mesh_places: Placement::default(),
            pose_places: Placement::default(),
            scratch: [scratch()?, scratch()?, scratch()?, scratch()?, scratch()?],
            lists: Lists::default(),
            passes: Passes::default(),
            shaders: 0,
            piece_margin: 1.0,
            shortfall: Arc::default(),
            survey: Survey::default(),
            is_spoilt: Arc::default(),
        })
    }

    /// Records the drawing of `frame` into `target`, with premultiplied alpha.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        frame: &Frame,
        target: &Image,
        backdrop: Backdrop,
    ) -> Result<Stats> {
        if !recorder.is_recording() {
            return Err(Diagnostic::error("this recorder has no command buffer")
                .help("draw inside `gpu::interop::record`"));
        }
        let mut survey = std::mem::take(&mut self.survey);
        let tessellations = self.survey(frame, target.size(), Vec2::ZERO, true, &mut survey);
        let stats = self.encode(recorder, &survey, target, Output::Colors(backdrop, 0), None);
        self.survey = survey;
        Ok(Stats { tessellations, ..stats? })
    }

    /// Returns the number of meshes made. The survey holds until the next one is taken.
    pub(super) fn survey(
        &mut self,
        frame: &Frame,
        size: UVec2,
        origin: Vec2,
        stand_ins: bool,
        survey: &mut Survey,
    ) -> usize {
        survey.take(
            frame,
            &Window { size, origin, tolerance: self.quality.tolerance(), stand_ins },
            &mut self.meshes,
        )
    }

    /// Whether finer meshes are on their way.
    pub(super) fn is_refining(&self) -> bool {
        self.meshes.is_busy()
    }

    /// What was recorded will not run, so the arenas do not hold what they were told.
    pub(super) fn forget(&mut self) {
        self.mesh_arena.forget();
        self.pose_arena.forget();
    }

    pub(super) fn encode(
        &mut self,
        recorder: &mut Recorder,
        survey: &Survey,
        target: &Image,
        output: Output,
        mut ids: Option<(&Frame, &mut Legend)>,
    ) -> Result<Stats> {
        let (backdrop, flags, straight) = match output {
            Output::Colors(backdrop, flags) => (backdrop, flags, Vec4::from(survey.background)),
            Output::Ids => (Backdrop::Background, 0, Vec4::ZERO),
        };
        let straight = if flags & OUTPUT_BGRA != 0 { straight.zyxw() } else { straight };
        let premultiplied = (straight.xyz() * straight.w).extend(straight.w);
        if backdrop == Backdrop::Background {
            recorder.clear(
                target,
                if flags & OUTPUT_STRAIGHT != 0 { straight } else { premultiplied }.into(),
            );
            recorder.lap("clear");
        }

        self.piece_margin =
            self.piece_margin.max(f32::from_bits(self.shortfall.load(Ordering::Relaxed)) * 1.25);
        self.is_spoilt = Arc::default();
        if std::mem::replace(&mut self.shaders, survey.shaders) != survey.shaders {
            self.passes = Passes::default();
            self.forget();
        }
        let planner =
            Planner { items: &survey.items, meshes: &self.meshes, piece_margin: self.piece_margin };
        let batches = planner.plan(survey.size, backdrop == Backdrop::Target);
        let mut stats =
            Stats { instances: survey.items.len(), batches: batches.len(), ..Stats::default() };
        for mesh in survey.items.iter().map(|item| &self.meshes[item.slot].mesh) {
            stats.steps += mesh.step_count() as usize;
            stats.edges += (mesh.fill_edges.count + mesh.stroke_edges.count) as usize;
        }
        for batch in &batches {
            let mut pass = Pass {
                background: premultiplied.into(),
                size: survey.size.into(),
                output_flags: flags,
                tolerance: self.quality.tolerance() * 0.5,
                ..Pass::default()
            };
            let mut constants = Specialisation {
                samples: self.quality.samples(),
                over_target: batch.over_target.into(),
                ..Default::default()
            };
            if let Some((frame, legend)) = &mut ids {
                pass.first_id = legend.next_id();
                constants = Specialisation { samples: 8, ids: 1, ..Default::default() };
                for item in batch.items.iter().map(|index| &survey.items[*index]) {
                    legend.add(
                        item.instance,
                        &frame.instances[item.instance],
                        &self.meshes[item.slot].mesh,
                    );
                }
            }
            let recorded = self
                .upload(recorder, survey, batch, &mut stats)
                .and_then(|()| self.draw(recorder, batch, target, pass, constants));
            stats.dispatches += recorded.inspect_err(|_| self.forget())?;
        }
        let buffers = self.scratch.iter().chain([&self.mesh_arena.memory, &self.pose_arena.memory]);
        Ok(Stats { memory_bytes: buffers.map(|scratch| scratch.buffer.size()).sum(), ..stats })
    }

    fn upload(
        &mut self,
        recorder: &mut Recorder,
        survey: &Survey,
        batch: &Batch,
        stats: &mut Stats,
    ) -> Result<()> {
        let meshes = &self.meshes;
        let items = || {
            batch
                .items
                .iter()
                .map(|index| (&survey.items[*index], &meshes[survey.items[*index].slot].mesh))
        };
        self.mesh_arena.place(
            &self.gpu,
            items().map(|(item, mesh)| (item.mesh_id, mesh.data.len() as u32)),
            &mut self.mesh_places,
        )?;
        if let Some(first) = self.mesh_places.new.first() {
            let data =
                self.mesh_places.new.iter().map(|index| {
                    meshes[survey.items[batch.items[*index]].slot].mesh.data.as_slice()
                });
            stats.uploaded_bytes += data.clone().map(size_of_val).sum::<usize>();
            let offset = u64::from(self.mesh_places.addresses[*first]) * UNIT;
            recorder.upload(
                &self.mesh_arena.memory.buffer,
                offset,
                data.map(bytemuck::cast_slice),
            )?;
        }
        let poses = items().map(|(item, mesh)| (pose_key(item, survey), mesh.values.count));
        self.pose_arena.place(&self.gpu, poses, &mut self.pose_places)?;
        stats.morphs += self.pose_places.new.len();

        self.lists.build(&Inputs {
            survey,
            batch,
            meshes,
            mesh_places: &self.mesh_places,
            pose_places: &self.pose_places,
        });
        let bytes: &[u8] = bytemuck::cast_slice(&self.lists.words);
        stats.uploaded_bytes += bytes.len();
        let [lists, ..] = &mut self.scratch;
        lists.reserve(&self.gpu, bytes.len() as u64)?;
        recorder.upload(&lists.buffer, 0, [bytes].into_iter())
    }

    /// Returns the number of dispatches.
    fn draw(
        &mut self,
        recorder: &mut Recorder,
        batch: &Batch,
        target: &Image,
        pass: Pass,
        constants: Specialisation,
    ) -> Result<usize> {
        let cost = batch.cost;
        let first_cell = u64::from(TALLIES_SIZE) / 2 + 2 * cost.presence;
        let tile_limit = self.lists.bins.count * BIN * BIN;
        let tally_bytes = 8 * (first_cell + cost.cells);
        let [lists, placed, tallies, rows, pieces] = &mut self.scratch;
        placed.reserve(&self.gpu, cost.placed * UNIT)?;
        tallies
            .reserve(&self.gpu, tally_bytes + 8 * u64::from(tile_limit * (PAINTER_LAYERS + 1)))?;
        rows.reserve(&self.gpu, cost.rows.max(cost.cells) * UNIT)?;
        pieces.reserve(&self.gpu, cost.pieces.max(FEWEST_PIECES) * UNIT)?;
        let pass = Pass {
            first_cell: first_cell as u32,
            cell_limit: (first_cell + cost.cells) as u32,
            row_limit: cost.rows as u32,
            tile_limit,
            piece_limit: (pieces.buffer.size() / UNIT) as u32,
            ..pass
        };

        recorder.zero(&tallies.buffer, tally_bytes);
        recorder.lap("upload");
        let buffers = [
            &self.mesh_arena.memory,
            lists,
            &self.pose_arena.memory,
            placed,
            tallies,
            rows,
            pieces,
        ];
        recorder.bind(buffers.map(|scratch| &scratch.buffer), target)?;
        let dispatches = self.passes.record(&self.gpu, recorder, &self.lists, pass, constants)?;

        let (shortfall, is_spoilt, margin) =
            (self.shortfall.clone(), self.is_spoilt.clone(), self.piece_margin);
        recorder.download(&tallies.buffer, 4 * u64::from(PIECES_TALLY + 1), move |tallies| {
            let asked: u32 = bytemuck::pod_read_unaligned(&tallies[4 * PIECES_TALLY as usize..]);
            if asked >= pass.piece_limit {
                is_spoilt.store(true, Ordering::Relaxed);
                // Positive floats order as their bits do.
                shortfall.fetch_max(
                    (margin * asked as f32 / cost.pieces.max(1) as f32).to_bits(),
                    Ordering::Relaxed,
                );
            }
        })?;
        Ok(dispatches)
    }
}
