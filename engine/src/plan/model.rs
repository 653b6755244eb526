//! What lasts of a figure at one size: its meshes, and which of their items each pass has to run.
//! An instance is a figure of one draw.

use crate::{
    mesh::{Demand, Mesh, Needs},
    morph::Mix,
};
use inkfolk_shaders::layout::*;
use std::sync::Arc;

/// The most draws that the words of a table can tell apart.
pub(super) const MOST_DRAWS: usize = (NO_STEP >> DRAW_SHIFT) as usize;

/// A model's tables, in the order that they lie in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    Morph,
    MorphBends,
    Trace,
    TraceBends,
    Measure,
    Place,
    Fill,
    Stroke,
}

impl Table {
    pub const ALL: [Self; 8] = [
        Self::Morph,
        Self::MorphBends,
        Self::Trace,
        Self::TraceBends,
        Self::Measure,
        Self::Place,
        Self::Fill,
        Self::Stroke,
    ];

    /// A table of steps has a word for each thread. In the others, a word stands for a unit's items in a row.
    pub fn words_per_unit(self) -> u32 {
        if matches!(self, Self::Trace | Self::TraceBends | Self::Place) { UNIT } else { 1 }
    }
}

/// One draw of a model.
pub(super) struct Member {
    pub mesh: Arc<Mesh>,
    pub mix: Mix,
    /// Its first tint, or `NO_STEP`.
    pub tints: u32,
    pub role: u32,
    /// The most that the figure scales it by.
    pub scale: f32,
    pub is_bent: bool,
    pub is_faded: bool,
}

/// What a figure takes whatever its size. Sizes are in `vec4`s.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub draws: u32,
    pub steps: u32,
    pub edges: u32,
    pub placed: u32,
    pub pose: u32,
    pub pieces: u32,
    /// Its draws that have a pose.
    pub poses: u32,
    /// Of each of its tables.
    pub units: [u32; Table::ALL.len()],
}

pub(crate) struct Model {
    pub totals: Totals,
    /// In the figure's units.
    pub demand: Demand,
    pub needs: Needs,
    /// About the most that it puts on one tile.
    pub load: u32,
    /// Its addresses of meshes count from each one's start.
    rows: Vec<DrawRow>,
    tables: Vec<u32>,
    pub meshes: Vec<Arc<Mesh>>,
}

impl Model {
    /// Of one draw, whose transform and mix each instance gives.
    pub(super) fn of_instance(mesh: &Arc<Mesh>, is_bent: bool, is_faded: bool) -> Self {
        let mix = bytemuck::Zeroable::zeroed();
        let member =
            Member { mesh: mesh.clone(), mix, tints: 0, role: 0, scale: 1.0, is_bent, is_faded };
        Self { demand: mesh.demand, ..Self::new(vec![member]) }
    }

    /// `members` run from front to back.
    pub(super) fn new(members: Vec<Member>) -> Self {
        /// About how much a bend widens a step's bounds.
        const BENT_GROWTH: f32 = 1.5;
        let (mut totals, mut demand, mut needs) =
            (Totals::default(), Demand::default(), Needs::default());
        let (mut rows, mut loads) =
            (Vec::with_capacity(members.len()), Vec::with_capacity(members.len()));
        for member in &members {
            let (mesh, steps) = (&*member.mesh, member.steps());
            let [mix_0, mix_1, mix_2] = bytemuck::cast(member.mix);
            rows.push(DrawRow {
                mesh: 0,
                values: mesh.values.start,
                stride: mesh.values.count,
                pose_size: mesh.pose_size,
                pose: totals.pose,
                extras: totals.placed,
                pieces: totals.pieces,
                first_step: totals.steps.wrapping_sub(steps.start),
                tints: member.tints,
                role: member.role,
                spare: [0; 2],
                mix_0,
                mix_1,
                mix_2,
            });
            totals.draws += 1;
            totals.steps += steps.len() as u32;
            totals.edges += mesh.edge_count;
            totals.placed += mesh.extras_size;
            totals.pose += member.pose_size();
            totals.poses += u32::from(member.pose_size() > 0);
            totals.pieces += mesh.small_pieces;
            let mut own = mesh.demand;
            if member.is_faded {
                own.large.add(mesh.bounds.size());
                own.large.add(mesh.bounds.size());
            }
            demand.add_turned(&own, member.scale, if member.is_bent { BENT_GROWTH } else { 1.0 });
            needs = needs.union(Needs {
                layer_depth: mesh.needs.layer_depth + u32::from(member.is_faded),
                ..mesh.needs
            });
            loads.push(mesh.crowding.load);
        }
        // Pens and gradients follow the steps.
        totals.placed += totals.steps * PLACED_SIZE;
        for row in &mut rows {
            row.extras += totals.steps * PLACED_SIZE;
        }
        let mut tables = Vec::new();
        for table in Table::ALL {
            let first = tables.len();
            fill_table(table, &members, &mut tables);
            totals.units[table as usize] = (tables.len() - first) as u32 / table.words_per_unit();
        }
        tables.resize(tables.len().next_multiple_of(4), 0);
        tables.shrink_to_fit();
        // Few of a figure's parts meet in one tile.
        loads.sort_unstable();
        let load = loads.iter().rev().take(3).sum();
        Self {
            totals,
            demand,
            needs,
            load,
            rows,
            tables,
            meshes: members.into_iter().map(|member| member.mesh).collect(),
        }
    }

    /// In `vec4`s. Its tables follow.
    pub(super) fn rows_size(&self) -> u32 {
        self.totals.draws * (size_of::<DrawRow>() / 16) as u32
    }

    /// Appends it as the shaders read it, with its meshes at these addresses.
    pub(super) fn write(&self, address_of: impl Fn(&Mesh) -> u32, data: &mut Vec<[u32; 4]>) {
        for (row, mesh) in self.rows.iter().zip(&self.meshes) {
            let address = address_of(mesh);
            data.extend_from_slice(bytemuck::cast_slice(&[DrawRow {
                mesh: address,
                values: address + row.values,
                ..*row
            }]));
        }
        data.extend_from_slice(bytemuck::cast_slice(&self.tables));
    }
}

impl Member {
    /// The first and the last of a mesh's steps act only on a faded draw.
    fn steps(&self) -> std::ops::Range<u32> {
        let unused = u32::from(!self.is_faded);
        unused..self.mesh.step_count() - unused
    }

    fn pose_size(&self) -> u32 {
        if self.is_faded || self.mesh.demand.large.count > 0.0 { self.mesh.pose_size } else { 0 }
    }
}

fn fill_table(table: Table, members: &[Member], words: &mut Vec<u32>) {
    let first = words.len();
    for (draw, member) in (0u32..).zip(members) {
        let mesh = &*member.mesh;
        let word = |item: u32| draw << DRAW_SHIFT | item;
        let units =
            |first: u32, count: u32| (first / UNIT..(first + count).div_ceil(UNIT)).map(word);
        let steps = |is_small: bool| {
            member
                .steps()
                .filter(move |step| (mesh.points[*step as usize] > 0) == is_small)
                .map(word)
        };
        // A `vec4` holds two edges, and each of a stroke's takes two threads.
        let (fills, strokes) = (mesh.fill_edges, mesh.stroke_edges);
        match (table, member.is_bent) {
            (Table::Morph, false) | (Table::MorphBends, true) => {
                words.extend(units(0, member.pose_size()))
            }
            (Table::Trace, false) | (Table::TraceBends, true) => words.extend(steps(true)),
            (Table::Measure, _) if mesh.needs.dashes => {
                words.extend(units(2 * strokes.start, strokes.count))
            }
            (Table::Place, _) => words.extend(steps(false)),
            (Table::Fill, _) => words.extend(units(2 * fills.start, fills.count)),
            (Table::Stroke, _) => words.extend(units(4 * strokes.start, 2 * strokes.count)),
            _ => {}
        }
    }
    if matches!(table, Table::Trace | Table::TraceBends) {
        // The threads of a unit wait for the one with the most points.
        let points = |word: &u32| {
            members[(word >> DRAW_SHIFT) as usize].mesh.points
                [(word & ((1 << DRAW_SHIFT) - 1)) as usize]
        };
        words[first..].sort_by_key(|word| std::cmp::Reverse(points(word)));
    }
    let count = (words.len() - first).next_multiple_of(table.words_per_unit() as usize);
    words.resize(first + count, NO_STEP);
}
