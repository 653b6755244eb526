//! Records the commands that draw a frame.

use super::{
    Quality, Stats,
    arena::{Arena, Placement, Scratch, UNIT},
    batch::{Batch, Planner},
    ids::{ID_POINT, Legend},
    lists::{Inputs, Lists},
    magnify::{self, Region},
    meshes::Meshes,
    passes::Passes,
    reports::{REPORT_BYTES, Reports},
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

/// One image to draw: the picture, or a magnified region of it.
#[derive(Clone, Copy)]
struct Job<'a> {
    survey: &'a Survey,
    target: &'a Image,
    output: Output,
    /// Regions to leave alone.
    magnified: &'a [Region],
}

impl Job<'_> {
    /// Straight, in the target's order of channels.
    fn background(&self) -> Vec4 {
        match self.output {
            Output::Colors(_, flags) if flags & OUTPUT_BGRA != 0 => {
                Vec4::from(self.survey.background).zyxw()
            }
            Output::Colors(..) => self.survey.background.into(),
            Output::Ids => Vec4::ZERO,
        }
    }

    fn is_over_target(&self) -> bool {
        matches!(self.output, Output::Colors(Backdrop::Target, _))
    }

    fn pass(&self) -> Pass {
        let background = self.background();
        Pass {
            background: (background.xyz() * background.w).extend(background.w).into(),
            size: self.survey.size.into(),
            output_flags: if let Output::Colors(_, flags) = self.output { flags } else { 0 },
            ..Pass::default()
        }
    }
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
    survey: Survey,
    pub(super) reports: Reports,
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
            survey: Survey::default(),
            reports: Reports::new(),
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
        self.reports.begin_picture();
        if std::mem::replace(&mut self.shaders, survey.shaders) != survey.shaders {
            self.passes = Passes::default();
            self.forget();
        }
        let mut stats = Stats { instances: survey.items.len(), ..Stats::default() };
        for mesh in survey.items.iter().map(|item| &self.meshes[item.slot].mesh) {
            stats.steps += mesh.step_count() as usize;
            stats.edges += (mesh.fill_edges.count + mesh.stroke_edges.count) as usize;
        }
        let magnified =
            magnify::regions(survey, &self.meshes, self.quality.zoom_budget(survey.size));
        let job = Job { survey, target, output, magnified: &magnified };
        self.paint(recorder, job, &mut ids, &mut stats)
            .and_then(|()| self.paint_magnified(recorder, job, &mut ids, &mut stats))
            .inspect_err(|_| self.forget())?;
        let buffers = self.scratch.iter().chain([&self.mesh_arena.memory, &self.pose_arena.memory]);
        Ok(Stats { memory_bytes: buffers.map(|scratch| scratch.buffer.size()).sum(), ..stats })
    }

    fn paint(
        &mut self,
        recorder: &mut Recorder,
        job: Job,
        ids: &mut Option<(&Frame, &mut Legend)>,
        stats: &mut Stats,
    ) -> Result<()> {
        let mut pass = Pass { tolerance: self.quality.tolerance() * 0.5, ..job.pass() };
        if !job.is_over_target() {
            let is_straight = pass.output_flags & OUTPUT_STRAIGHT != 0;
            recorder.clear(
                job.target,
                if is_straight { job.background().into() } else { pass.background },
            );
            recorder.lap("clear");
        }
        let planner = Planner {
            items: &job.survey.items,
            meshes: &self.meshes,
            piece_margin: self.reports.piece_margin,
            magnified: job.magnified,
        };
        for batch in planner.plan(job.survey.size, job.is_over_target()) {
            let mut constants = Specialisation {
                samples: self.quality.samples(),
                over_target: batch.over_target.into(),
                deep: self.reports.is_deep().into(),
                ..Default::default()
            };
            if let Some((frame, legend)) = ids {
                pass.first_id = legend.next_id();
                constants = Specialisation { samples: 8, ids: 1, over_target: 0, ..constants };
                for item in batch.items.iter().map(|index| &job.survey.items[*index]) {
                    legend.add(
                        item.instance,
                        &frame.instances[item.instance],
                        &self.meshes[item.slot].mesh,
                    );
                }
            }
            self.upload(recorder, job, &batch, stats)?;
            stats.dispatches += self.draw(recorder, &batch, job.target, pass, constants)?;
            stats.batches += 1;
        }
        Ok(())
    }

    /// Fills in the regions that [`Self::paint`] left alone.
    fn paint_magnified(
        &mut self,
        recorder: &mut Recorder,
        job: Job,
        ids: &mut Option<(&Frame, &mut Legend)>,
        stats: &mut Stats,
    ) -> Result<()> {
        let Some(size) =
            job.magnified.iter().map(|region| region.size * region.zoom).reduce(UVec2::max)
        else {
            return Ok(());
        };
        let image = Image::new(&self.gpu, size)?;
        let (output, fixed) = match job.output {
            Output::Colors(_, flags) => {
                (Output::Colors(Backdrop::Background, flags & OUTPUT_BGRA), Vec2::ZERO)
            }
            Output::Ids => (Output::Ids, ID_POINT),
        };
        let constants = Specialisation {
            samples: 8,
            ids: ids.is_some().into(),
            over_target: job.is_over_target().into(),
            ..Default::default()
        };
        for region in job.magnified {
            let survey = region.survey(job.survey, &self.meshes, fixed);
            self.paint(
                recorder,
                Job { survey: &survey, target: &image, output, magnified: &[] },
                ids,
                stats,
            )?;
            let [.., pixels] = &mut self.scratch;
            pixels.reserve(&self.gpu, 4 * size.as_u64vec2().element_product())?;
            recorder.copy_to_buffer(&image, &pixels.buffer);
            self.bind(recorder, job.target)?;
            let pass = Pass {
                size: region.size.into(),
                corner: region.corner().into(),
                zoom: region.zoom,
                stride: size.x,
                ..job.pass()
            };
            self.passes.shrink(&self.gpu, recorder, pass, constants)?;
            stats.dispatches += 1;
        }
        Ok(())
    }

    fn bind(&self, recorder: &mut Recorder, target: &Image) -> Result<()> {
        let [lists, placed, tallies, rows, pieces] = &self.scratch;
        let buffers = [
            &self.mesh_arena.memory,
            lists,
            &self.pose_arena.memory,
            placed,
            tallies,
            rows,
            pieces,
        ];
        recorder.bind(buffers.map(|scratch| &scratch.buffer), target)
    }

    fn upload(
        &mut self,
        recorder: &mut Recorder,
        job: Job,
        batch: &Batch,
        stats: &mut Stats,
    ) -> Result<()> {
        let (survey, meshes) = (job.survey, &self.meshes);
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
            magnified: job.magnified,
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
        let [_, placed, tallies, rows, pieces] = &mut self.scratch;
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
        self.bind(recorder, target)?;
        let dispatches = self.passes.record(&self.gpu, recorder, &self.lists, pass, constants)?;
        let [_, _, tallies, ..] = &self.scratch;
        recorder.download(
            &tallies.buffer,
            REPORT_BYTES,
            self.reports.reader(cost.pieces, pass.piece_limit),
        )?;
        Ok(dispatches)
    }
}
