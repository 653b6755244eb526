//! `States/*.yaml`, as it is typed.

use super::{
    values::{Number, OneOrMany, Short, Shortened},
    yaml::{Format, Id, Typed, or_empty},
};
use indexmap::IndexMap;
use serde::Deserialize;

/// A parameter's first value.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "a number, true or false")]
pub(crate) enum Initial {
    Flag(bool),
    Number(Number),
}

impl Initial {
    pub fn number(self) -> f32 {
        match self {
            Self::Flag(flag) => flag.into(),
            Self::Number(number) => number.0,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StateSpec {
    pub clip: Option<Id>,
    /// The parameter that chooses among `clips`.
    pub blend: Option<Id>,
    pub clips: IndexMap<Id, Number>,
    pub speed: Option<Number>,
    #[serde(rename = "loop")]
    pub loops: Option<bool>,
}

impl Shortened for StateSpec {
    fn from_name(clip: Id) -> Self {
        Self { clip: Some(clip), ..Self::default() }
    }
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TransitionSpec {
    pub from: Typed<OneOrMany>,
    pub to: Id,
    pub when: Option<Id>,
    /// Seconds, or `end`.
    pub after: Option<Id>,
    #[serde(default)]
    pub fade: Typed<Number>,
}

type States = IndexMap<Id, Typed<Short<StateSpec>>>;

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LayerSpec {
    pub name: Option<Id>,
    pub start: Option<Id>,
    pub mask: Option<Vec<Id>>,
    pub additive: Option<bool>,
    pub weight: Option<Number>,
    #[serde(deserialize_with = "or_empty")]
    pub states: States,
    #[serde(deserialize_with = "or_empty")]
    pub transitions: Vec<TransitionSpec>,
}

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StatesFile {
    #[serde(rename = "format")]
    _format: Format,
    pub id: Option<Id>,
    pub patch: Option<Id>,
    pub replace: Option<Id>,
    #[serde(deserialize_with = "or_empty")]
    pub(super) parameters: IndexMap<Id, Initial>,
    #[serde(deserialize_with = "or_empty")]
    pub(super) triggers: Vec<Id>,
    #[serde(deserialize_with = "or_empty")]
    layers: Vec<LayerSpec>,
    start: Option<Id>,
    #[serde(deserialize_with = "or_empty")]
    states: States,
    #[serde(deserialize_with = "or_empty")]
    transitions: Vec<TransitionSpec>,
}

impl LayerSpec {
    /// A patch's transitions come first, so that they win.
    fn merge(&mut self, over: Self) {
        self.start = over.start.or(self.start.take());
        self.mask = over.mask.or(self.mask.take());
        self.additive = over.additive.or(self.additive);
        self.weight = over.weight.or(self.weight);
        self.states.extend(over.states);
        self.transitions.splice(..0, over.transitions);
    }
}

impl StatesFile {
    fn top(&self) -> Option<LayerSpec> {
        let (start, states, transitions) =
            (self.start.clone(), self.states.clone(), self.transitions.clone());
        (start.is_some() || !states.is_empty() || !transitions.is_empty()).then(|| LayerSpec {
            start,
            states,
            transitions,
            ..LayerSpec::default()
        })
    }

    /// What stands at the top of the file is the first.
    pub(super) fn layers(&self) -> Vec<LayerSpec> {
        self.top().into_iter().chain(self.layers.iter().cloned()).collect()
    }

    pub fn merge(&mut self, over: &Self) {
        let mut layers = self.layers();
        if let Some(top) = over.top() {
            layers.resize_with(layers.len().max(1), LayerSpec::default);
            layers[0].merge(top);
        }
        for layer in over.layers.iter().cloned() {
            match layers.iter_mut().find(|own| own.name.is_some() && own.name == layer.name) {
                Some(own) => own.merge(layer),
                None => layers.push(layer),
            }
        }
        (self.layers, self.start, self.states, self.transitions) =
            (layers, None, States::new(), Vec::new());
        self.parameters.extend(over.parameters.clone());
        self.triggers.retain(|trigger| !over.triggers.contains(trigger));
        self.triggers.extend(over.triggers.clone());
    }
}
