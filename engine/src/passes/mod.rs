//! Records what the planner has decided, for any [`Backend`].

mod dispatches;
mod pipelines;

use crate::{
    backend::{BUFFER_BINDINGS, Backend, Commands},
    diagnostic::Result,
    frame::Frame,
    plan::{Batch, ID_POINT, Legend, Planner, Quality, REPORT_BYTES, Region, Stats, Visible},
};
use dispatches::Dispatch;
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use inkfolk_shaders::{Shader, layout::*};
use pipelines::Pipelines;

/// What a frame is drawn over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    /// The frame's background.
    Background,
    /// What the target already holds.
    Target,
}

/// What the target's pixels are to be.
pub(crate) enum Output<'a> {
    /// With `OUTPUT_` flags.
    Colors(Backdrop, u32),
    /// Which the legend is told of.
    Ids(&'a mut Legend),
}

impl Output<'_> {
    fn flags(&self) -> u32 {
        if let Self::Colors(_, flags) = self { *flags } else { OUTPUT_IDS }
    }

    fn is_over_target(&self) -> bool {
        matches!(self, Self::Colors(Backdrop::Target, _))
    }

    /// Straight, in the target's order of channels.
    fn background(&self, visible: &Visible) -> Vec4 {
        match self {
            Self::Colors(_, flags) if flags & OUTPUT_BGRA != 0 => {
                Vec4::from(visible.background).zyxw()
            }
            Self::Colors(..) => visible.background.into(),
            Self::Ids(..) => Vec4::ZERO,
        }
    }
}

/// One image to draw: the picture, or a magnified region of it.
struct Job<'a, B: Backend> {
    /// The one that was culled.
    frame: &'a Frame,
    visible: &'a Visible,
    target: &'a B::Image,
    /// Regions to leave alone.
    magnified: &'a [Region],
}

/// It keeps meshes, poses, scratch memory and pipelines from one picture to the next.
pub(crate) struct Passes<B: Backend> {
    backend: B,
    pub planner: Planner,
    /// By their bindings, each with its size.
    buffers: Vec<(B::Buffer, u64)>,
    pipelines: Pipelines<B>,
    /// The reload of the shaders that the pipelines were made from.
    shaders: u64,
}

impl<B: Backend> Passes<B> {
    pub fn new(backend: &B, quality: Quality) -> Result<Self> {
        let planner = Planner::new(quality, backend.scratch_bytes(), backend.largest_buffer());
        let mut buffers = Vec::new();
        for capacity in planner.capacities {
            buffers.push((backend.new_buffer(capacity.bytes)?, capacity.bytes));
        }
        Ok(Self {
            backend: backend.clone(),
            planner,
            buffers,
            pipelines: Pipelines::new(backend),
            shaders: 0,
        })
    }

    /// Records the drawing of what the planner has last culled. If that fails, or the commands are
    /// not run, call [`Self::forget`].
    pub fn record(
        &mut self,
        commands: &mut B::Commands,
        frame: &Frame,
        visible: &Visible,
        target: &B::Image,
        mut output: Output,
    ) -> Result<Stats> {
        if std::mem::replace(&mut self.shaders, visible.shaders) != visible.shaders {
            self.pipelines = Pipelines::new(&self.backend);
            self.forget();
        }
        let (mut stats, magnified) = self.planner.begin(visible);
        let job = Job { frame, visible, target, magnified: &magnified };
        self.paint(commands, &job, &mut output, &mut stats)?;
        self.paint_magnified(commands, &job, output, &mut stats)?;
        Ok(Stats { memory_bytes: self.buffers.iter().map(|(_, bytes)| bytes).sum(), ..stats })
    }

    /// Starts to make, on another thread, every pipeline that it may come to need.
    pub fn make_pipelines_ahead(&mut self) {
        self.pipelines.make_ahead(dispatches::shaders_for(self.planner.quality.samples()));
    }

    /// Records a dispatch of no size for each of those pipelines. Some drivers compile one only then.
    pub fn warm_up(&mut self, commands: &mut B::Commands, target: &B::Image) -> Result<()> {
        let shaders = dispatches::shaders_for(self.planner.quality.samples());
        self.bind(commands, target)?;
        commands.zero(self.buffer(TALLIES), 4 * u64::from(TALLIES_SIZE));
        let dispatches =
            Vec::from_iter(shaders.into_iter().map(|shader| Dispatch::of_painter(shader, 0)));
        self.run(commands, &dispatches, Pass::default(), &mut Stats::default())
    }

    /// What was recorded will not run, so the buffers neither hold what was planned nor need its room.
    pub fn forget(&mut self) {
        self.planner.forget();
        for (capacity, (_, bytes)) in self.planner.capacities.iter_mut().zip(&self.buffers) {
            capacity.bytes = *bytes;
        }
    }

    fn buffer(&self, binding: u32) -> &B::Buffer {
        &self.buffers[binding as usize].0
    }

    /// Makes the buffers as large as the planner wants them, and binds them.
    fn bind(&mut self, commands: &mut B::Commands, target: &B::Image) -> Result<()> {
        for (held, capacity) in self.buffers.iter_mut().zip(self.planner.capacities) {
            if held.1 != capacity.bytes {
                *held = (self.backend.new_buffer(capacity.bytes)?, capacity.bytes);
            }
        }
        let buffers: [_; BUFFER_BINDINGS] = std::array::from_fn(|binding| &self.buffers[binding].0);
        commands.bind(buffers, target)
    }

    fn pass(&self, output: &Output, visible: &Visible) -> Pass {
        let (background, quality) = (output.background(visible), self.planner.quality);
        Pass {
            background: (background.xyz() * background.w).extend(background.w).into(),
            size: visible.size.into(),
            output_flags: output.flags(),
            tolerance: quality.tolerance() * 0.5,
            samples: if matches!(output, Output::Ids(_)) { 8 } else { quality.samples() },

            two: 2,
            ..Pass::default()
        }
    }

    fn run(
        &self,
        commands: &mut B::Commands,
        dispatches: &[Dispatch],
        pass: Pass,
        stats: &mut Stats,
    ) -> Result<()> {
        stats.pipelines +=
            self.pipelines.make(dispatches.iter().map(|dispatch| dispatch.shader))?;
        stats.dispatches += dispatches.len();
        for &Dispatch { shader, list, phase, groups, is_beside } in dispatches {
            let pass = Pass { first: list.first, count: list.count, phase, ..pass };
            commands.dispatch(
                self.pipelines.get(shader)?,
                bytemuck::bytes_of(&pass),
                groups,
                is_beside,
            );
            commands.time_pass(shader.pass());
            stats.barriers += usize::from(!is_beside);
        }
        Ok(())
    }

    fn paint(
        &mut self,
        commands: &mut B::Commands,
        job: &Job<B>,
        output: &mut Output,
        stats: &mut Stats,
    ) -> Result<()> {
        let visible = job.visible;
        let mut pass = self.pass(output, visible);
        if !output.is_over_target() {
            let is_straight = output.flags() & OUTPUT_STRAIGHT != 0;
            commands.clear(
                job.target,
                if is_straight { output.background(visible).into() } else { pass.background },
            );
            commands.time_pass("clear");
        }
        let is_ids = matches!(output, Output::Ids(_));
        for mut batch in
            self.planner.batches(visible, job.magnified, output.is_over_target(), is_ids)
        {
            if let Output::Ids(legend) = output {
                // Ids do not blend, so a later batch only writes over some.
                (pass.first_id, batch.over_target) = (legend.next_id(), false);
                for item in batch.items.iter().rev().map(|index| &visible.items[*index]) {
                    legend.add(job.frame, item, &self.planner.models[item.slot].model);
                }
            }
            let pass = self.planner.fill(visible, &mut batch, job.magnified, pass, stats)?;
            self.paint_batch(commands, job, &batch, pass, stats)?;
        }
        Ok(())
    }

    fn paint_batch(
        &mut self,
        commands: &mut B::Commands,
        job: &Job<B>,
        batch: &Batch,
        mut pass: Pass,
        stats: &mut Stats,
    ) -> Result<()> {
        self.bind(commands, job.target)?;
        let (start, meshes) = self.planner.residents.take_new();
        commands.upload(self.buffer(MESHES), start, &[bytemuck::cast_slice(&meshes)])?;
        let (lists, visible) = (&self.planner.lists, job.visible);
        let bones =
            batch.items.iter().rev().map(|index| {
                bytemuck::cast_slice(visible.data_of(&visible.items[*index], job.frame))
            });
        let start = 16 * u64::from(lists.first_bones);
        commands.upload(self.buffer(FRAME), start, &Vec::from_iter(bones.chain(lists.runs())))?;
        stats.uploaded_bytes += size_of_val(&meshes[..]) + (lists.bytes() - start) as usize;
        commands.zero(self.buffer(TALLIES), 8 * u64::from(pass.cell_limit));
        commands.time_pass("upload");
        let dispatches = dispatches::of_batch(lists, &mut pass);
        self.run(commands, &dispatches, pass, stats)?;
        commands.download(
            self.buffer(TALLIES),
            REPORT_BYTES,
            self.planner.reports.reader(&batch.cost, &pass),
        )?;
        commands.rest(batch.cost.commands + batch.cost.pieces)
    }

    /// Fills in the regions that [`Self::paint`] left alone.
    fn paint_magnified(
        &mut self,
        commands: &mut B::Commands,
        job: &Job<B>,
        output: Output,
        stats: &mut Stats,
    ) -> Result<()> {
        let Some(size) =
            job.magnified.iter().map(|region| region.size * region.zoom).reduce(UVec2::max)
        else {
            return Ok(());
        };
        let image = self.backend.new_image(size)?;
        let (whole, is_over) = (self.pass(&output, job.visible), output.is_over_target());
        let (mut output, fixed) = match output {
            Output::Colors(_, flags) => {
                (Output::Colors(Backdrop::Background, flags & OUTPUT_BGRA), Vec2::ZERO)
            }
            ids => (ids, ID_POINT),
        };
        for region in job.magnified {
            let visible = region.visible(job.visible, fixed);
            self.paint(
                commands,
                &Job { frame: job.frame, visible: &visible, target: &image, magnified: &[] },
                &mut output,
                stats,
            )?;
            // The pieces are done with, so their buffer carries the pixels.
            self.planner.capacities[PIECES as usize]
                .reserve(4 * size.as_u64vec2().element_product())?;
            let behind = if is_over { region.tiles.area() * u64::from(TILE * TILE / 4) } else { 0 };
            self.planner.capacities[SPILLS as usize].reserve(16 * behind)?;
            self.bind(commands, job.target)?;
            commands.copy_to_buffer(&image, self.buffer(PIECES));
            if is_over {
                let pass = Pass {
                    corner: region.tiles.first.into(),
                    stride: region.tiles.size().x,
                    first_spill: behind as u32,
                    ..whole
                };
                let fetch = Dispatch {
                    phase: 1,
                    ..Dispatch::new(Shader::Fetch, region.tiles.area() as u32)
                };
                self.run(commands, &[fetch], pass, stats)?;
            }
            let output_flags = whole.output_flags | if is_over { OUTPUT_OVER } else { 0 };
            let pass = Pass {
                size: region.size.into(),
                corner: region.corner().into(),
                stride: size.x,
                output_flags,
                ..whole
            };
            let shrink =
                Dispatch::new(Shader::Shrink, region.size.element_product().div_ceil(UNIT));
            self.run(commands, &[Dispatch { phase: region.zoom, ..shrink }], pass, stats)?;
        }
        Ok(())
    }
}
