//! Many characters, posed, culled and sorted on all cores, with no entities.
//!
//! ```
//! use inkfolk::{Animator, Character, Crowd, Folders, Frame, Library, crowd::Member, glam::{Affine2, vec2}};
//!
//! let library = Library::open(&Folders::default())?;
//! let mut crowd = Crowd::default();
//! for seed in 0..20 {
//!     let character = Character::random(&library, "human", seed)?;
//!     let animator = Some(Animator::of_race(&character)?);
//!     let transform = Affine2::from_translation(vec2(seed as f32 * 300.0, 0.0));
//!     crowd.add(Member { animator, transform, ..Member::new(character) });
//! }
//! crowd.update(1.0 / 60.0);
//! let mut frame = Frame::default();
//! crowd.draw(&mut frame, None);
//! # Ok::<(), inkfolk::Diagnostic>(())
//! ```

mod order;
mod work;

pub use order::Depth;
pub(crate) use {
    order::{Order, Standing},
    work::{Drawable, Entrant, line_up, refresh, update},
};

use crate::{
    animation::Animator, character::Character, diagnostic::Diagnostic, drawing::Rect, frame::Frame,
    part::Library,
};
use glam::Affine2;
use indexmap::IndexMap;
use rayon::prelude::*;

/// One character of a [`Crowd`].
#[derive(Clone, Debug)]
pub struct Member {
    /// Who it is.
    pub character: Character,
    /// Without one it keeps the pose that you give it.
    pub animator: Option<Animator>,
    /// From its root part's units to the crowd's.
    pub transform: Affine2,
    /// Its place in the order of drawing.
    pub depth: Depth,
}

impl Member {
    /// One that stands still at the origin, and is sorted by where it stands.
    pub fn new(character: Character) -> Self {
        Self {
            character,
            animator: None,
            transform: Affine2::IDENTITY,
            depth: Depth { z: 0.0, by_y: true },
        }
    }
}

/// Stands for a member for as long as that is in its crowd. It is not given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId(u64);

/// Characters that are updated and drawn together. Index it with a [`MemberId`].
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    members: IndexMap<MemberId, Member, rustc_hash::FxBuildHasher>,
    added: u64,
}

impl Crowd {
    /// Adds one, in front of those of the same depth.
    pub fn add(&mut self, member: Member) -> MemberId {
        let id = MemberId(self.added);
        self.added += 1;
        self.members.insert(id, member);
        id
    }

    /// Takes one out.
    pub fn remove(&mut self, id: MemberId) -> Option<Member> {
        self.members.swap_remove(&id)
    }

    /// How many it has.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// One, unless it has been removed.
    pub fn get(&self, id: MemberId) -> Option<&Member> {
        self.members.get(&id)
    }

    /// The same, to change.
    pub fn get_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.get_mut(&id)
    }

    /// All, in no order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (MemberId, &Member)> {
        self.members.iter().map(|(id, member)| (*id, member))
    }

    /// The same, to change.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (MemberId, &mut Member)> {
        self.members.iter_mut().map(|(id, member)| (*id, member))
    }

    /// Moves every animator on by some seconds, and poses its character.
    pub fn update(&mut self, seconds: f32) {
        let members = self.members.par_values_mut();
        update(
            members
                .map(|member| (&mut member.character, member.animator.as_mut(), member.transform)),
            seconds,
        );
    }

    /// Adds its members to a frame as [figures](Frame::figures), in order of [`Depth`]. With an `area` in
    /// the crowd's units, those that are far outside it cost next to nothing.
    pub fn draw(&self, frame: &mut Frame, area: Option<Rect>) {
        let entrants =
            self.members.par_iter().map(|(id, Member { character, transform, depth, .. })| {
                Entrant {
                    standing: Standing {
                        transform: *transform,
                        order: Order::new(depth, *transform, || character.ground()),
                    },
                    serial: id.0,
                    character: Drawable::of(character, *transform, frame, area, true),
                    other: None::<()>,
                }
            });
        for entrant in line_up(entrants) {
            entrant.draw(frame);
        }
    }

    /// The member that a figure of [`Self::draw`] stands for, from a hit's tag, with the index of
    /// the place. One that has gone since the frame was drawn gives nothing.
    pub fn picked(&self, tag: u64) -> Option<(MemberId, usize)> {
        // A tag has room for the low half of an id.
        let (low, place) = Character::untag(tag);
        self.members.keys().find(|id| id.0 as u32 == low).map(|id| (*id, place))
    }

    /// Gives every member a reloaded library. Only those that use what has changed are made again.
    /// Those that cannot take it stay as they were, and their errors are returned.
    pub fn refresh(&mut self, library: &Library) -> Vec<Diagnostic> {
        refresh(
            self.members
                .par_values_mut()
                .map(|member| (&mut member.character, member.animator.as_mut())),
            library,
        )
    }
}

/// # Panics
/// If the member has been removed.
impl std::ops::Index<MemberId> for Crowd {
    type Output = Member;

    fn index(&self, id: MemberId) -> &Member {
        &self.members[&id]
    }
}

impl std::ops::IndexMut<MemberId> for Crowd {
    fn index_mut(&mut self, id: MemberId) -> &mut Member {
        &mut self.members[&id]
    }
}
