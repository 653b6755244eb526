//! The dispatches of one batch, in stages. Those of one stage write apart, and run side by side.

use crate::{
    backend::Groups,
    plan::{List, Lists, Table},
};
use inkfolk_shaders::{Shader, layout::*};

#[derive(Clone, Copy)]
pub(super) struct Dispatch {
    pub shader: Shader,
    pub list: List,
    pub phase: u32,
    pub groups: Groups,
    /// It needs nothing of the one before it.
    pub is_beside: bool,
}

/// Each painter's shader, by its number.
fn painter_shaders(pass: &Pass) -> [Shader; 4] {
    use Shader::*;
    match pass.samples {
        _ if pass.output_flags & OUTPUT_IDS != 0 => {
            [PaintIds, PaintIdsGradients, PaintIdsAll, PaintIdsAll]
        }
        8 => [Paint, PaintGradients, PaintLayers, PaintAll],
        _ => [Paint16, Paint16Gradients, Paint16Layers, Paint16All],
    }
}

/// All that pictures of this many samples and their picks may need, the likeliest first.
pub(super) fn shaders_for(samples: u32) -> Vec<Shader> {
    let painters =
        |output_flags| painter_shaders(&Pass { samples, output_flags, ..Pass::default() });
    let mut shaders =
        Vec::from_iter(Shader::ALL.iter().copied().filter(|shader| shader.pass() != "paint"));
    shaders.extend(painters(0).into_iter().chain(painters(OUTPUT_IDS)));
    shaders.dedup();
    shaders
}

impl Dispatch {
    /// One for some units.
    pub fn new(shader: Shader, units: u32) -> Self {
        Self {
            shader,
            list: List::default(),
            phase: 0,
            groups: Groups::AtLeast(units.div_ceil(UNITS)),
            is_beside: false,
        }
    }

    /// Its size is in the tallies.
    pub fn of_painter(shader: Shader, painter: u32) -> Self {
        let groups = Groups::CountedIn { binding: TALLIES, word: PAINTERS_TALLY + 8 * painter };
        Self { shader, list: List { first: painter, count: 0 }, phase: 0, groups, is_beside: false }
    }
}

/// Sets `pass.painters` too.
pub(super) fn of_batch(lists: &Lists, pass: &mut Pass) -> Vec<Dispatch> {
    let needs = lists.needs;
    let is_rare =
        needs.masks || needs.blends || needs.layer_depth > HELD_LAYERS || needs.clip_depth > 1;
    let has_layers = needs.layer_depth + needs.clip_depth > 0;
    // Where the greater painter must be compiled anyway, it takes the tiles of the lesser.
    let layers =
        if is_rare || pass.output_flags & OUTPUT_IDS != 0 { PAINTER_ALL } else { PAINTER_LAYERS };
    pass.painters = u32::from_le_bytes(
        [PAINTER_PLAIN, PAINTER_GRADIENTS, layers, PAINTER_ALL].map(|painter| painter as u8),
    );
    let are_needed = [
        true,
        needs.gradients,
        has_layers && layers == PAINTER_LAYERS,
        (has_layers && layers == PAINTER_ALL) || pass.care_flags & CARE_DEEP != 0,
    ];

    let listed = |shader: Shader, list: List, units_each: u32, phase: u32| {
        (list.count > 0).then(|| Dispatch {
            list,
            phase,
            ..Dispatch::new(shader, list.count * units_each)
        })
    };
    let table =
        |shader: Shader, table: Table, phase: u32| listed(shader, lists.table(table), 1, phase);
    let place = if needs.gradients { Shader::PlaceGradients } else { Shader::Place };
    let stroke = if needs.dashes { Shader::StrokeDashes } else { Shader::Stroke };
    let cut =
        |phase: u32| [table(Shader::Fill, Table::Fill, phase), table(stroke, Table::Stroke, phase)];
    let fetch = listed(Shader::Fetch, lists.bins(), BIN * BIN, 0)
        .filter(|_| pass.output_flags & OUTPUT_OVER != 0);
    let wind = (lists.table(Table::Place).count > 0)
        .then(|| Dispatch::new(Shader::Wind, pass.row_limit.div_ceil(UNIT)));
    let shaders = painter_shaders(pass);
    let painter = |painter: usize| {
        are_needed[painter].then(|| Dispatch::of_painter(shaders[painter], painter as u32))
    };
    let stages: [&[Option<Dispatch>]; 10] = [
        &[listed(Shader::Expand, lists.expand(), 1, 0), fetch],
        &[
            table(Shader::Morph, Table::Morph, 0),
            table(Shader::MorphBends, Table::MorphBends, 0),
            table(Shader::Trace, Table::Trace, 0),
            table(Shader::TraceBends, Table::TraceBends, 0),
        ],
        &[table(Shader::Measure, Table::Measure, 0), table(place, Table::Place, 0)],
        &[table(Shader::Measure, Table::Measure, 1)],
        &[table(Shader::Measure, Table::Measure, 2)],
        &cut(0),
        &[wind],
        &[listed(Shader::List, lists.bins(), BIN * BIN / UNIT, 0)],
        &cut(1),
        &[0, 1, 2, 3].map(painter),
    ];
    let mut dispatches = Vec::new();
    for stage in stages {
        for (index, dispatch) in stage.iter().flatten().enumerate() {
            dispatches.push(Dispatch { is_beside: index > 0, ..*dispatch });
        }
    }
    dispatches
}
