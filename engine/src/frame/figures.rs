//! Whole characters as one record each, which is what makes a crowd cheap.

use super::drawn::{Drawn, Shown};
use crate::{
    drawing::{Color, Rect},
    morph::{Artwork, Bend, Mix},
};
use glam::{Affine2, Mat2};
use inkfolk_shaders::layout::{BONE_ADDRESS, BONE_JOINTS_SHIFT, BONE_MIXED, Bone};
use std::{
    hash::Hasher,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

/// The `vec4`s of a bone, and of a mix.
pub(crate) const BONE_SIZE: usize = size_of::<Bone>() / 16;
const MIX_SIZE: usize = size_of::<Mix>() / 16;

/// What stays the same of one draw of a figure while it moves.
#[derive(Debug)]
pub(crate) struct Garment {
    pub artwork: Arc<Artwork>,
    /// Unless its bone has one.
    pub mix: Mix,
    pub style: usize,
    /// Added to the figure's tag.
    pub place: u32,
    /// Among the figure's tints.
    pub tints: Range<u32>,
    /// Its scale within the figure is near 2^(level / 2).
    pub level: i32,
    /// In radians a unit, or 0 unless it is bent.
    pub curvature: f32,
    pub is_faded: bool,
    /// The next one shows only inside it.
    pub is_stencil: bool,
}

/// All that settles a figure's meshes and their order.
#[derive(Debug, Default)]
pub(crate) struct Costume {
    /// Front to back, but for each stencil, which comes just before what shows through it.
    pub garments: Vec<Garment>,
    /// A hash of them.
    pub key: u64,
}

impl Costume {
    pub fn new(garments: Vec<Garment>) -> Self {
        let mut hasher = twox_hash::XxHash64::default();
        for Garment {
            artwork, mix, style, tints, level, curvature, is_faded, is_stencil, ..
        } in &garments
        {
            let flags = u32::from(*is_faded) | u32::from(*is_stencil) << 1;
            hasher.write_u64(artwork.id());
            hasher.write(bytemuck::bytes_of(mix));
            hasher.write(bytemuck::bytes_of(&[
                *style as u32,
                tints.start,
                tints.end,
                *level as u32,
                curvature.to_bits(),
                flags,
            ]));
        }
        Self { garments, key: hasher.finish() }
    }
}

/// A figure at one moment, as the shaders read it.
#[derive(Debug, Default)]
pub(crate) struct FigurePose {
    pub costume: Arc<Costume>,
    /// The costume's, at hand.
    pub key: u64,
    /// No other pose of this process has it.
    pub stamp: u64,
    /// They hold all that it paints, in its own units.
    pub bounds: Rect,
    /// A bone for each garment, their mixes and bends, and the tints.
    pub data: Vec<[u32; 4]>,
    /// In `data`.
    pub first_tints: u32,
}

/// Writes a bone at an index of `data`, and appends its mix and its bend. Its address counts from `first`.
#[inline]
pub(crate) fn write_bone(
    data: &mut Vec<[u32; 4]>,
    [first, index]: [usize; 2],
    transform: Affine2,
    opacity: f32,
    mix: Option<&Mix>,
    bend: Option<&Bend>,
) {
    let mut extras = (data.len() - first) as u32;
    if let Some(mix) = mix {
        data.extend(bytemuck::cast::<_, [[u32; 4]; MIX_SIZE]>(*mix));
        extras |= BONE_MIXED;
    }
    if let Some(bend) = bend {
        data.extend_from_slice(bytemuck::cast_slice(bend.joints()));
        extras |= (bend.joints().len() as u32) << BONE_JOINTS_SHIFT;
    }
    let bone = Bone {
        matrix: transform.matrix2.to_cols_array(),
        origin: transform.translation.into(),
        opacity,
        extras,
    };
    data[index..][..BONE_SIZE].copy_from_slice(&bytemuck::cast::<_, [[u32; 4]; BONE_SIZE]>(bone));
}

/// Appends tints to `data`, and returns where they start.
pub(crate) fn write_tints(data: &mut Vec<[u32; 4]>, tints: &[Color]) -> usize {
    let first = data.len();
    data.resize(first + tints.len().div_ceil(4), [0; 4]);
    bytemuck::cast_slice_mut(&mut data[first..])[..tints.len()].copy_from_slice(tints);
    first
}

impl FigurePose {
    /// A number for [`Self::stamp`].
    pub fn new_stamp() -> u64 {
        /// Each thread takes this many at once, so that threads do not fight over the counter.
        const BLOCK: u64 = 1 << 16;
        static NEXT_BLOCK: AtomicU64 = AtomicU64::new(0);
        thread_local!(static NEXT: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
        if NEXT.get().is_multiple_of(BLOCK) {
            NEXT.set(NEXT_BLOCK.fetch_add(BLOCK, Ordering::Relaxed));
        }
        NEXT.replace(NEXT.get() + 1)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub pose: Arc<FigurePose>,
    /// From its units to the frame's.
    pub transform: Affine2,
    pub tag: u64,
    /// How many of the frame's instances lie behind it.
    pub instances_behind: usize,
}

impl Figure {
    fn drawn(&self, index: usize) -> Drawn<'_> {
        let (garment, data) = (&self.pose.costume.garments[index], &self.pose.data);
        let bone: &Bone = &bytemuck::cast_slice(&data[index * BONE_SIZE..][..BONE_SIZE])[0];
        let (mut extras, mut mix) = (&data[(bone.extras & BONE_ADDRESS) as usize..], garment.mix);
        if bone.extras & BONE_MIXED != 0 {
            mix = bytemuck::cast_slice(&extras[..MIX_SIZE])[0];
            extras = &extras[MIX_SIZE..];
        }
        let joints = &extras[..(bone.extras >> BONE_JOINTS_SHIFT) as usize];
        let tints: &[Color] = bytemuck::cast_slice(&data[self.pose.first_tints as usize..]);
        Drawn {
            artwork: &garment.artwork,
            mix,
            bend: (!joints.is_empty()).then(|| Bend::of_joints(bytemuck::cast_slice(joints))),
            transform: self.transform
                * Affine2::from_mat2_translation(
                    Mat2::from_cols_array(&bone.matrix),
                    bone.origin.into(),
                ),
            opacity: bone.opacity,
            highlight: Color::CLEAR,
            tints: &tints[garment.tints.start as usize..garment.tints.end as usize],
            tag: self.tag + u64::from(garment.place),
        }
    }

    /// The garment of an index, unless it is a stencil.
    pub fn shown(&self, index: usize) -> Option<Shown<'_>> {
        let garments = &self.pose.costume.garments;
        let has_stencil = index > 0 && garments[index - 1].is_stencil;
        (!garments[index].is_stencil).then(|| Shown {
            drawn: self.drawn(index),
            stencil: has_stencil.then(|| self.drawn(index - 1)),
        })
    }

    /// The indices of its garments, back to front.
    pub fn parts(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.pose.costume.garments.len()).rev()
    }
}

/// The characters of a frame that were added whole, by [`Crowd::draw`](crate::Crowd::draw) or
/// [`Character::draw_figure`](crate::Character::draw_figure). Each lies in front of as many instances as
/// the frame had then.
#[derive(Clone, Debug, Default)]
pub struct Figures {
    pub(crate) all: Vec<Figure>,
    /// Has each posed in every update. Otherwise one that is small or out of view keeps its picture until
    /// it has moved by a share of a pixel, going by the frame's `view` as it is when the figure is added.
    pub poses_in_full: bool,
}

impl Figures {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The tag of each one's first place, from back to front.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = u64> {
        self.all.iter().map(|figure| figure.tag)
    }
}
