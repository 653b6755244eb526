//! `States/*.yaml`.

use super::{
    Format, Id, Number, OneOrMany, Short, Shortened, Spanned, is_default, optional_keys,
    yaml::or_empty,
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

optional_keys! {
    /// A state machine. One of a single layer may have its states at the top.
    pub struct StatesFile {
        /// The version of the file's form.
        format: Format,
        /// Its name in the catalog. Default: that of its file or folder.
        id: Option<Id>,
        /// The id of what it merges into.
        patch: Option<Id>,
        /// The id of what it takes the place of.
        replace: Option<Id>,
        /// Its inputs that keep their values.
        #[serde(deserialize_with = "or_empty")]
        parameters: IndexMap<Id, Initial>,
        /// Its inputs that are on for one update.
        #[serde(deserialize_with = "or_empty")]
        triggers: Vec<Id>,
        /// Later ones lie over earlier ones.
        #[serde(deserialize_with = "or_empty")]
        layers: Vec<MachineLayerSpec>,
        /// The first state of the layer at the top.
        start: Option<Id>,
        /// That layer's states.
        #[serde(deserialize_with = "or_empty")]
        states: States,
        /// That layer's transitions.
        #[serde(deserialize_with = "or_empty")]
        transitions: Vec<TransitionSpec>,
    }
}

/// A parameter's first value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a number, true or false")]
pub enum Initial {
    /// True or false.
    Flag(bool),
    /// Any number.
    Number(Number),
}

impl Initial {
    /// A flag is 0 or 1.
    pub fn number(self) -> f32 {
        match self {
            Self::Flag(flag) => flag.into(),
            Self::Number(number) => number.0,
        }
    }
}

/// A layer's states, by name.
pub type States = IndexMap<Id, Spanned<Short<StateSpec>>>;

optional_keys! {
    /// One layer of a state machine.
    pub struct MachineLayerSpec {
        /// What patches know it by.
        name: Option<Id>,
        /// Its first state. Default: the first listed.
        start: Option<Id>,
        /// It moves only these places, and what hangs from them.
        mask: Option<Vec<Id>>,
        /// It adds to the layers before it.
        additive: Option<bool>,
        /// From 0 to 1.
        weight: Option<Number>,
        /// What it may play.
        #[serde(deserialize_with = "or_empty")]
        states: States,
        /// The first that can be taken is.
        #[serde(deserialize_with = "or_empty")]
        transitions: Vec<TransitionSpec>,
    }
}

optional_keys! {
    /// A clip, a blend of clips, or nothing.
    pub struct StateSpec {
        /// The one clip that it plays.
        clip: Option<Id>,
        /// The parameter that chooses among `clips`.
        blend: Option<Id>,
        /// Each with the parameter's value at which it plays alone.
        clips: IndexMap<Id, Number>,
        /// It may be negative.
        speed: Option<Number>,
        /// This overrides the clip's own.
        #[serde(rename = "loop")]
        loops: Option<bool>,
    }
}

impl Shortened for StateSpec {
    fn from_name(clip: Id) -> Self {
        Self { clip: Some(clip), ..Self::default() }
    }

    fn as_name(&self) -> Option<&Id> {
        self.clip.as_ref().filter(|clip| *self == Self::from_name((*clip).clone()))
    }
}

/// A way from some states to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TransitionSpec {
    /// States, or `any`.
    pub from: Spanned<OneOrMany>,
    /// A state.
    pub to: Id,
    /// Tests joined by `and`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Option<Id>,
    /// Seconds, or `end`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: Option<Id>,
    /// Seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fade: Spanned<Number>,
}

impl StatesFile {
    pub(crate) fn top(&self) -> Option<MachineLayerSpec> {
        let (start, states, transitions) =
            (self.start.clone(), self.states.clone(), self.transitions.clone());
        (start.is_some() || !states.is_empty() || !transitions.is_empty())
            .then(|| MachineLayerSpec { start, states, transitions, ..MachineLayerSpec::default() })
    }

    /// What stands at the top of the file is the first.
    pub(crate) fn layers(&self) -> Vec<MachineLayerSpec> {
        self.top().into_iter().chain(self.layers.iter().cloned()).collect()
    }
}
