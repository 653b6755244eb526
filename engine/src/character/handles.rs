//! Ids that a game resolves once, so that a frame looks up no name.

use super::Character;
use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    rig::NameKey,
    source::normalised,
};

/// A place. It holds through edits and reloads, and for every character that has a place of that name.
///
/// ```
/// use inkfolk::{Character, Folders, Library};
///
/// let library = Library::open(&Folders::default())?;
/// let head = Character::new(&library, "human")?.place_id("head")?;
/// let mut other = Character::random(&library, "wildkin", 7)?;
/// if let Some(pose) = other.pose_at(head) {
///     pose.rotation += 10.0;
/// }
/// # Ok::<(), inkfolk::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlaceId(NameKey);

/// A joint of whichever part is in a place. It holds as a [`PlaceId`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JointId {
    pub(super) place: PlaceId,
    pub(super) joint: NameKey,
}

/// An expression of whichever part is in a place. It holds as a [`PlaceId`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExpressionId {
    pub(super) place: PlaceId,
    pub(super) expression: NameKey,
}

impl Character {
    /// The id of the place with this name or path.
    pub fn place_id(&self, name: &str) -> Result<PlaceId> {
        let place = self.place(name)?;
        // A path still tells its place once a new part brings another joint of the same name.
        Ok(PlaceId(NameKey::of(if name.contains('/') { place.short_path() } else { place.name() })))
    }

    /// A place's index in [`Self::places`], if it has that place now.
    pub fn index_of(&self, place: PlaceId) -> Option<usize> {
        self.appearance().index_of(place.0)
    }

    /// The id of a joint of the part that is in a place now.
    pub fn joint_id(&self, place: &str, joint: &str) -> Result<JointId> {
        let (part, joint) = (self.place(place)?.part(), normalised(joint));
        if part.and_then(|part| part.look.joint(&joint)).is_none() {
            let message = Diagnostic::error(format!("`{place}` has no joint `{joint}`"))
                .of_kind(Fault::UnknownPlace);
            return Err(message.suggest(&joint, part.iter().flat_map(|part| part.joint_names())));
        }
        Ok(JointId { place: self.place_id(place)?, joint: NameKey::of(&joint) })
    }

    /// The id of an expression of the part that is in a place now.
    pub fn expression_id(&self, place: &str, expression: &str) -> Result<ExpressionId> {
        let known = self.place(place)?.part().map_or(&[][..], |part| &part.look.expressions);
        let name = normalised(expression);
        if !known.iter().any(|own| **own == name) {
            let message = Diagnostic::error(format!("`{place}` has no expression `{expression}`"));
            return Err(message.of_kind(Fault::UnknownName).suggest(expression, known));
        }
        Ok(ExpressionId { place: self.place_id(place)?, expression: NameKey::of(&name) })
    }
}
