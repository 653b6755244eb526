//! The dispatches of one batch, and their pipelines.

use crate::{
    backend::{Backend, Commands, Groups},
    diagnostic::Result,
    plan::{List, Lists},
};
use inkfolk_shaders::{Shader, layout::*};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

struct Dispatch {
    shader: Shader,
    constants: Specialisation,
    list: List,
    groups: Groups,
}

/// The bindings that a shader reads and those that it writes.
fn accesses(shader: Shader) -> (&'static [u32], &'static [u32]) {
    match shader {
        Shader::Morph | Shader::Measure => (&[MESHES, FRAME], &[POSES]),
        Shader::Place => (&[MESHES, FRAME, POSES], &[PLACED, TALLIES, ROWS]),
        Shader::Fill | Shader::Stroke => (&[MESHES, FRAME, POSES, PLACED], &[TALLIES, PIECES]),
        Shader::Wind => (&[ROWS], &[TALLIES]),
        Shader::List => (&[FRAME, PLACED], &[TALLIES, ROWS]),
        Shader::Paint => (&[PLACED, ROWS, PIECES], &[TALLIES, TARGET]),
        Shader::Shrink => (&[PIECES], &[TARGET]),
    }
}

/// `output` has the samples and says what is written. Each pass gets only the constants that it
/// reads, so that it has few pipelines.
fn dispatches(lists: &Lists, rows: u32, output: Specialisation) -> impl Iterator<Item = Dispatch> {
    let needs = lists.needs;
    let none = Specialisation { samples: 8, ..Default::default() };
    let cutting = Specialisation { samples: output.samples, ..none };
    let depth = |needed: u32| if needed == 0 { 0 } else { needed.next_power_of_two() };
    let everything = Specialisation {
        gradients: needs.gradients.into(),
        masks: needs.masks.into(),
        blends: needs.blends.into(),
        clip_depth: depth(needs.clip_depth),
        layer_depth: depth(needs.layer_depth),
        ..output
    };
    let some = |shader, constants, list: List, per_group: u32| {
        let groups = Groups::AtLeast(list.count.div_ceil(per_group));
        (list.count > 0).then_some(Dispatch { shader, constants, list, groups })
    };
    let painter = |painter: u32, constants, is_needed: bool| {
        let groups = Groups::CountedIn { binding: TALLIES, word: PAINTERS_TALLY + 4 * painter };
        is_needed.then_some(Dispatch {
            shader: Shader::Paint,
            constants,
            list: List { first: painter, count: 0 },
            groups,
        })
    };
    let gradients = needs.gradients.into();
    let all = [
        some(Shader::Morph, none, lists.morph, 1),
        some(Shader::Morph, Specialisation { bends: 1, ..none }, lists.bend, 1),
        some(Shader::Measure, none, lists.measure, 1),
        some(
            Shader::Place,
            Specialisation { gradients, ..none },
            lists.place,
            GROUP / STEPS_PER_WORK,
        ),
        some(Shader::Fill, cutting, lists.fill, 1),
        some(
            Shader::Stroke,
            Specialisation { dashes: needs.dashes.into(), ..cutting },
            lists.stroke,
            1,
        ),
        some(Shader::Wind, none, List { first: 0, count: rows }, GROUP),
        some(
            Shader::List,
            Specialisation { ids: output.ids, ..none },
            lists.bins,
            GROUP / (BIN * BIN),
        ),
        painter(PAINTER_PLAIN, output, true),
        painter(PAINTER_GRADIENTS, Specialisation { gradients, ..output }, needs.gradients),
        painter(PAINTER_LAYERS, everything, needs.clip_depth + needs.layer_depth > 0),
    ];
    all.into_iter().flatten()
}

/// Pipelines, each made when first needed.
pub(super) struct Pipelines<B: Backend> {
    backend: B,
    made: FxHashMap<(Shader, Specialisation), B::Pipeline>,
}

impl<B: Backend> Pipelines<B> {
    pub fn new(backend: &B) -> Self {
        Self { backend: backend.clone(), made: FxHashMap::default() }
    }

    /// Returns the number of dispatches.
    pub fn paint(
        &mut self,
        commands: &mut B::Commands,
        lists: &Lists,
        pass: Pass,
        output: Specialisation,
    ) -> Result<usize> {
        let dispatches = Vec::from_iter(dispatches(lists, pass.row_limit, output));
        self.run(commands, &dispatches, pass)?;
        Ok(dispatches.len())
    }

    /// Records the shrinking of a magnified region, whose pixels lie among the pieces.
    pub fn shrink(
        &mut self,
        commands: &mut B::Commands,
        pass: Pass,
        constants: Specialisation,
    ) -> Result<()> {
        let groups = Groups::AtLeast((pass.size[0] * pass.size[1]).div_ceil(GROUP));
        self.run(
            commands,
            &[Dispatch { shader: Shader::Shrink, constants, list: List::default(), groups }],
            pass,
        )
    }

    fn run(
        &mut self,
        commands: &mut B::Commands,
        dispatches: &[Dispatch],
        pass: Pass,
    ) -> Result<()> {
        let keys = dispatches.iter().map(|dispatch| (dispatch.shader, dispatch.constants));
        let missing: Vec<_> = keys.filter(|key| !self.made.contains_key(key)).collect();
        if !missing.is_empty() {
            let backend = &self.backend;
            let make =
                |key: (Shader, Specialisation)| Ok((key, backend.new_pipeline(key.0, key.1)?));
            self.made.extend(missing.into_par_iter().map(make).collect::<Result<Vec<_>>>()?);
        }
        for &Dispatch { shader, constants, list, groups } in dispatches {
            let (reads, writes) = accesses(shader);
            let pass = Pass { first: list.first, count: list.count, ..pass };
            commands.dispatch(
                &self.made[&(shader, constants)],
                bytemuck::bytes_of(&pass),
                groups,
                reads,
                writes,
            );
            commands.time_pass(shader.name());
        }
        Ok(())
    }
}
