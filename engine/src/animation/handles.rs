//! Ids that a game resolves once, so that a frame looks up no name.

use super::{Animator, layer::Source};
use crate::{
    catalog::InputKind,
    diagnostic::{Diagnostic, Fault, Result},
    doc::Id,
    rig::NameKey,
    source::normalised,
};

/// A parameter or a trigger. It holds through reloads, and for every animator whose state machine
/// has one of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParameterId(NameKey);

/// A clip, by the name that it is played under. It holds through reloads and for every animator,
/// and each race plays its own clip for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClipId(NameKey);

impl Animator {
    /// The index of the input with this name, if that is of a kind that is wanted.
    fn input(&self, name: &str, what: &str, is_wanted: fn(InputKind) -> bool) -> Result<usize> {
        let name =
            if name.is_ascii() { name.into() } else { std::borrow::Cow::Owned(normalised(name)) };
        self.inputs().position(|(own, kind, _)| own == name && is_wanted(kind)).ok_or_else(|| {
            let known =
                self.inputs().filter(|(_, kind, _)| is_wanted(*kind)).map(|(name, ..)| name);
            Diagnostic::error(format!("there is no {what} `{name}`"))
                .of_kind(Fault::UnknownName)
                .suggest(&name, known)
        })
    }

    /// Sets a parameter to a number, or to `true` or `false`.
    pub fn set(&mut self, parameter: &str, value: impl Into<f64>) -> Result<()> {
        let (index, value) = (
            self.input(parameter, "parameter", |kind| kind != InputKind::Trigger)?,
            value.into() as f32,
        );
        if !value.is_finite() {
            return Err(Diagnostic::error(format!("parameter `{parameter}` cannot be {value}")));
        }
        self.repertoire.inputs[index] = value;
        Ok(())
    }

    /// Fires a trigger in the next update.
    pub fn trigger(&mut self, name: &str) -> Result<()> {
        let index = self.input(name, "trigger", |kind| kind == InputKind::Trigger)?;
        self.repertoire.inputs[index] = 1.0;
        Ok(())
    }

    /// The id of one of its parameters or triggers.
    pub fn parameter_id(&self, name: &str) -> Result<ParameterId> {
        self.input(name, "parameter or trigger", |_| true)
            .map(|_| ParameterId(NameKey::of(&normalised(name))))
    }

    /// As [`Self::set`]. It says whether it has that parameter and the value is finite.
    pub fn set_at(&mut self, parameter: ParameterId, value: impl Into<f64>) -> bool {
        let value = value.into() as f32;
        value.is_finite() && self.set_input(parameter, false, value)
    }

    /// As [`Self::trigger`]. It says whether it has that trigger.
    pub fn trigger_at(&mut self, trigger: ParameterId) -> bool {
        self.set_input(trigger, true, 1.0)
    }

    fn set_input(&mut self, ParameterId(key): ParameterId, is_trigger: bool, value: f32) -> bool {
        let inputs = self.repertoire.machine.as_ref().map_or(&[][..], |machine| &machine.inputs);
        let found = inputs
            .iter()
            .position(|input| input.key == key && (input.kind == InputKind::Trigger) == is_trigger);
        if let Some(index) = found {
            self.repertoire.inputs[index] = value;
        }
        found.is_some()
    }

    /// The id of a clip that it can play.
    pub fn clip_id(&self, name: &str) -> Result<ClipId> {
        self.clip(name).map(|_| ClipId(NameKey::of(&Id::new(name))))
    }

    /// An animator looks for the name behind an id the first time that it plays that.
    pub(super) fn clip_at(&mut self, ClipId(key): ClipId) -> Result<Source> {
        if let Some(known) = self.repertoire.named.iter().position(|named| named.key == key) {
            return Ok(Source::Clip(known as u32));
        }
        let ids = self.library.catalog().clips.names();
        let names = ids.flat_map(|id| [id, id.split_once(':').map_or(id, |(_, bare)| bare)]);
        let name = names
            .chain(self.race.own_clips().map(|name| &**name))
            .find(|name| NameKey::of(name) == key)
            .map(Id::new);
        let missing = || {
            Diagnostic::error(format!("race `{}` has no clip for this id", self.race.id))
                .of_kind(Fault::UnknownName)
        };
        self.named_clip(&name.ok_or_else(missing)?)
    }
}
