//! Records what the planner has decided, for any [`Backend`].

mod dispatches;

use crate::{
    backend::{BUFFER_BINDINGS, Backend, Commands},
    diagnostic::Result,
    frame::Frame,
    plan::{Batch, ID_POINT, Legend, Planner, Quality, REPORT_BYTES, Region, Stats, Visible},
};
use dispatches::Pipelines;
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use inkfolk_shaders::layout::*;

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
    /// Of the instances of this frame, which the legend is told of.
    Ids(&'a Frame, &'a mut Legend),
}

impl Output<'_> {
    fn flags(&self) -> u32 {
        if let Self::Colors(_, flags) = self { *flags } else { 0 }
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

    fn pass(&self, visible: &Visible) -> Pass {
        let background = self.background(visible);
        Pass {
            background: (background.xyz() * background.w).extend(background.w).into(),
            size: visible.size.into(),
            output_flags: self.flags(),
            ..Pass::default()
        }
    }
}

/// One image to draw: the picture, or a magnified region of it.
struct Job<'a, B: Backend> {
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
        let planner = Planner::new(quality, backend.largest_buffer());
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
        visible: &Visible,
        target: &B::Image,
        mut output: Output,
    ) -> Result<Stats> {
        if std::mem::replace(&mut self.shaders, visible.shaders) != visible.shaders {
            self.pipelines = Pipelines::new(&self.backend);
            self.forget();
        }
        let (mut stats, magnified) = self.planner.begin(visible);
        let job = Job { visible, target, magnified: &magnified };
        self.paint(commands, &job, &mut output, &mut stats)?;
        self.paint_magnified(commands, &job, output, &mut stats)?;
        Ok(Stats { memory_bytes: self.buffers.iter().map(|(_, bytes)| bytes).sum(), ..stats })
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

    fn paint(
        &mut self,
        commands: &mut B::Commands,
        job: &Job<B>,
        output: &mut Output,
        stats: &mut Stats,
    ) -> Result<()> {
        let (visible, quality) = (job.visible, self.planner.quality);
        let mut pass = Pass { tolerance: quality.tolerance() * 0.5, ..output.pass(visible) };
        if !output.is_over_target() {
            let is_straight = output.flags() & OUTPUT_STRAIGHT != 0;
            commands.clear(
                job.target,
                if is_straight { output.background(visible).into() } else { pass.background },
            );
            commands.time_pass("clear");
        }
        for batch in self.planner.batches(visible, job.magnified, output.is_over_target()) {
            let mut constants = Specialisation {
                samples: quality.samples(),
                over_target: batch.over_target.into(),
                deep: self.planner.reports.is_deep().into(),
                ..Default::default()
            };
            if let Output::Ids(frame, legend) = output {
                pass.first_id = legend.next_id();
                constants = Specialisation { samples: 8, ids: 1, over_target: 0, ..constants };
                for item in batch.items.iter().map(|index| &visible.items[*index]) {
                    legend.add(
                        item.instance,
                        &frame.instances[item.instance],
                        &self.planner.meshes[item.slot].mesh,
                    );
                }
            }
            let pass = self.planner.fill(visible, &batch, job.magnified, pass, stats)?;
            stats.dispatches += self.paint_batch(commands, job, &batch, pass, constants)?;
        }
        Ok(())
    }

    /// Returns the number of dispatches.
    fn paint_batch(
        &mut self,
        commands: &mut B::Commands,
        job: &Job<B>,
        batch: &Batch,
        pass: Pass,
        constants: Specialisation,
    ) -> Result<usize> {
        self.bind(commands, job.target)?;
        let (start, meshes) = self.planner.new_meshes(job.visible, batch);
        commands.upload(self.buffer(MESHES), start, meshes)?;
        commands.upload(
            self.buffer(FRAME),
            0,
            [bytemuck::cast_slice(&self.planner.lists.words)].into_iter(),
        )?;
        commands.zero(self.buffer(TALLIES), 8 * u64::from(pass.cell_limit));
        commands.time_pass("upload");
        let dispatches = self.pipelines.paint(commands, &self.planner.lists, pass, constants)?;
        let reader = self.planner.reports.reader(batch.cost.pieces, pass.piece_limit);
        commands.download(self.buffer(TALLIES), REPORT_BYTES, reader)?;
        Ok(dispatches)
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
        let is_ids = matches!(output, Output::Ids(..));
        let constants = Specialisation {
            samples: 8,
            ids: is_ids.into(),
            over_target: output.is_over_target().into(),
            ..Default::default()
        };
        let whole = output.pass(job.visible);
        let (mut output, fixed) = match output {
            Output::Colors(_, flags) => {
                (Output::Colors(Backdrop::Background, flags & OUTPUT_BGRA), Vec2::ZERO)
            }
            ids => (ids, ID_POINT),
        };
        for region in job.magnified {
            let visible = region.visible(job.visible, &self.planner.meshes, fixed);
            self.paint(
                commands,
                &Job { visible: &visible, target: &image, magnified: &[] },
                &mut output,
                stats,
            )?;
            // The pieces are done with, so their buffer carries the pixels.
            self.planner.capacities[PIECES as usize]
                .reserve(4 * size.as_u64vec2().element_product())?;
            self.bind(commands, job.target)?;
            commands.copy_to_buffer(&image, self.buffer(PIECES));
            let pass = Pass {
                size: region.size.into(),
                corner: region.corner().into(),
                zoom: region.zoom,
                stride: size.x,
                ..whole
            };
            self.pipelines.shrink(commands, pass, constants)?;
            stats.dispatches += 1;
        }
        Ok(())
    }
}
