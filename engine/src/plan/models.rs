//! Keeps the models of instances and figures, and makes them when first needed.

use super::{
    meshes::Meshes,
    model::{MOST_DRAWS, Member, Model},
};
use crate::{
    frame::Costume,
    mesh::{Detail, Mesh},
};
use inkfolk_shaders::layout::{NO_STEP, STENCIL, STENCILLED};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A model that this many culls have not used is dropped.
const LIFETIME: u64 = 512;
/// Culls between two looks for models to drop.
const SWEEP: u64 = 64;
/// The most that a frame makes while it has others of about the right size to show.
const MOST_AT_ONCE: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Key {
    Instance {
        mesh: u64,
        is_bent: bool,
        is_faded: bool,
    },
    /// A costume's key, and its level of detail.
    Figure(u64, i32),
}

/// Names a model until the next call to [`Models::advance`].
pub(crate) type ModelSlot = usize;

pub(crate) struct KeptModel {
    /// Never given to another model.
    pub id: u64,
    /// Where it lies among the meshes, if that buffer is still in this epoch.
    pub address: u32,
    pub epoch: u64,
    pub last_used: u64,
    pub model: Model,
    key: Key,
    /// If other meshes stand in for some of its own: how many meshes had been made by then.
    made_among: Option<u64>,
}

/// How to draw a figure.
#[derive(Clone, Copy, Debug)]
pub(super) enum Found {
    Model(ModelSlot),
    /// As its parts, since it has too many, or some that are crowded.
    InParts,
}

#[derive(Default)]
pub(crate) struct Models {
    kept: Vec<KeptModel>,
    found: FxHashMap<Key, Found>,
    pub clock: u64,
    next_id: u64,
    /// How many there were after the last sweep.
    survivors: usize,
    /// Some figure was last drawn with a model of another size.
    pub is_behind: bool,
}

impl Models {
    /// Drops what has long gone unused. A zoom through a crowd leaves many behind, and so is swept after sooner.
    pub fn advance(&mut self) {
        self.clock += 1;
        let is_swollen = self.kept.len() > 3 * self.survivors + 8 * MOST_AT_ONCE;
        if !is_swollen && !self.clock.is_multiple_of(SWEEP) {
            return;
        }
        let (count, lifetime) = (self.kept.len(), if is_swollen { 8 } else { LIFETIME });
        let is_used = |kept: &KeptModel| kept.last_used + lifetime > self.clock;
        // Dropping a few is not worth finding all others again.
        if 8 * self.kept.iter().filter(|kept| !is_used(kept)).count() > count {
            self.kept.retain(is_used);
            self.found = self
                .kept
                .iter()
                .enumerate()
                .map(|(slot, kept)| (kept.key, Found::Model(slot)))
                .collect();
        }
        self.survivors = self.kept.len();
    }

    fn insert(&mut self, key: Key, model: Model, made_among: Option<u64>) -> ModelSlot {
        self.next_id += 1;
        self.kept.push(KeptModel {
            id: self.next_id,
            address: 0,
            epoch: 0,
            last_used: self.clock,
            model,
            key,
            made_among,
        });
        self.found.insert(key, Found::Model(self.kept.len() - 1));
        self.kept.len() - 1
    }

    pub(super) fn of_instance(
        &mut self,
        mesh: &Arc<Mesh>,
        is_bent: bool,
        is_faded: bool,
    ) -> ModelSlot {
        let key = Key::Instance { mesh: mesh.id, is_bent, is_faded };
        match self.found.get(&key) {
            Some(Found::Model(slot)) => *slot,
            _ => self.insert(key, Model::of_instance(mesh, is_bent, is_faded), None),
        }
    }

    /// One that has stand-ins serves, if they are allowed, until more meshes have been `made`.
    pub(super) fn of_figure(
        &self,
        costume: u64,
        level: i32,
        made: u64,
        stand_ins: bool,
    ) -> Option<Found> {
        self.found.get(&Key::Figure(costume, level)).copied().filter(|found| match found {
            Found::Model(slot) => {
                self.kept[*slot].made_among.is_none_or(|count| stand_ins && count == made)
            }
            Found::InParts => true,
        })
    }

    /// Makes the models that [`Self::of_figure`] had nothing for. Returns what to draw each with, and how many meshes it made.
    pub(super) fn make(
        &mut self,
        wanted: &[(&Costume, i32)],
        meshes: &mut Meshes,
        tolerance: f32,
        stand_ins: bool,
    ) -> (Vec<Found>, usize) {
        let mut keys = Vec::with_capacity(wanted.len());
        let mut to_make = FxHashMap::default();
        self.is_behind = false;
        for &(costume, level) in wanted {
            let mut near =
                [0, -1, 1, -2, 2].into_iter().map(|step| Key::Figure(costume.key, level + step));
            if stand_ins
                && to_make.len() >= MOST_AT_ONCE
                && let Some(key) = near.find(|key| self.found.contains_key(key))
            {
                keys.push(key);
                self.is_behind = true;
            } else {
                keys.push(Key::Figure(costume.key, level));
                to_make.insert(Key::Figure(costume.key, level), (costume, level));
            }
        }
        let (mut made, mut gathered) = (0, Vec::with_capacity(to_make.len()));
        while !to_make.is_empty() {
            to_make.retain(|key, (costume, level)| {
                match members_of(costume, *level, meshes, tolerance, stand_ins) {
                    Some(members) => {
                        gathered.push((*key, members));
                        false
                    }
                    None => true,
                }
            });
            made += meshes.make_wanted();
        }
        let build = |(key, members): (Key, Members)| {
            (key, (!members.needs_parts).then(|| Model::new(members.all)), members.has_stand_ins)
        };
        for (key, model, has_stand_ins) in
            gathered.into_par_iter().with_min_len(16).map(build).collect::<Vec<_>>()
        {
            if let Some(model) = model {
                self.insert(key, model, has_stand_ins.then_some(meshes.made));
            } else {
                self.found.insert(key, Found::InParts);
            }
        }
        (keys.iter().map(|key| self.found[key]).collect(), made)
    }
}

#[derive(Default)]
struct Members {
    all: Vec<Member>,
    has_stand_ins: bool,
    needs_parts: bool,
}

/// Nothing, until the meshes that it has asked for are made.
fn members_of(
    costume: &Costume,
    level: i32,
    meshes: &mut Meshes,
    tolerance: f32,
    stand_ins: bool,
) -> Option<Members> {
    let mut members =
        Members { needs_parts: costume.garments.len() > MOST_DRAWS, ..Members::default() };
    if members.needs_parts {
        return Some(members);
    }
    let mut role = 0;
    for garment in &costume.garments {
        role = if garment.is_stencil {
            STENCIL
        } else if role == STENCIL {
            STENCILLED
        } else {
            0
        };
        // The middle of the level.
        let scale = (0.5 * (level + garment.level) as f32 - 0.25).exp2();
        let detail = Detail::new(scale, tolerance, garment.curvature);
        let Some(slot) = meshes.find(&garment.artwork, garment.style, detail, stand_ins) else {
            continue;
        };
        let kept = &meshes[slot];
        members.has_stand_ins |= kept.detail != detail;
        members.needs_parts |= kept.slices > 0 || !kept.mesh.crowding.patches.is_empty();
        members.all.push(Member {
            mesh: kept.mesh.clone(),
            mix: garment.mix,
            tints: if garment.tints.is_empty() { NO_STEP } else { garment.tints.start },
            role,
            scale: (0.5 * garment.level as f32 + 0.25).exp2(),
            is_bent: garment.curvature > 0.0,
            is_faded: garment.is_faded,
        });
    }
    (members.all.len() == costume.garments.len()).then_some(members)
}

impl std::ops::Index<ModelSlot> for Models {
    type Output = KeptModel;

    fn index(&self, slot: ModelSlot) -> &KeptModel {
        &self.kept[slot]
    }
}

impl std::ops::IndexMut<ModelSlot> for Models {
    fn index_mut(&mut self, slot: ModelSlot) -> &mut KeptModel {
        &mut self.kept[slot]
    }
}
