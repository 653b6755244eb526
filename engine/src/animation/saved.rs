//! An animator as a scene holds it. It resumes exactly.

use super::{
    Animator,
    layer::{Layer, Playing, Source},
    springs::Springs,
};
use crate::{
    catalog::{Id, Initial, InputKind, Number},
    character::Character,
    diagnostic::Diagnostic,
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PlayingFile {
    #[serde(skip_serializing_if = "is_default")]
    state: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    clip: Option<Id>,
    time: f64,
    covered: f64,
    age: f64,
    #[serde(skip_serializing_if = "is_default")]
    speed: Option<Number>,
    #[serde(rename = "loop", skip_serializing_if = "is_default")]
    loops: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    share: Number,
    started: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LayerFile {
    #[serde(skip_serializing_if = "is_default")]
    weight: Option<Number>,
    #[serde(skip_serializing_if = "is_default")]
    additive: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    mask: Option<Vec<Id>>,
    #[serde(skip_serializing_if = "is_default")]
    fade: [Number; 2],
    playing: Vec<PlayingFile>,
}

/// With neither `clip`, `states` nor `layers`, it runs its race's state machine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AnimatorFile {
    #[serde(skip_serializing_if = "is_default")]
    clip: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    states: Option<Id>,
    time: f64,
    #[serde(skip_serializing_if = "is_default")]
    speed: Option<Number>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "crate::catalog::yaml::unique")]
    parameters: IndexMap<Id, Initial>,
    #[serde(skip_serializing_if = "is_default")]
    triggers: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<serde_json::Value>>")]
    layers: Option<Vec<LayerFile>>,
    #[serde(skip_serializing_if = "Springs::is_calm")]
    #[schemars(with = "serde_json::Value")]
    springs: Springs,
}

impl AnimatorFile {
    /// Whether a program wrote it, so that what it names may be gone through no fault of its own.
    pub fn is_written(&self) -> bool {
        self.layers.is_some() || self.clip.iter().chain(&self.states).any(|id| id.contains(':'))
    }
}

fn finite(number: f64) -> f64 {
    if number.is_finite() { number } else { 0.0 }
}

impl Animator {
    /// What the machine's own file says is left out, so that an edit to that file still counts.
    fn layer_file(&self, (index, layer): (usize, &Layer)) -> LayerFile {
        let graph = self.repertoire.machine.as_ref().and_then(|machine| machine.layers.get(index));
        let entry = |playing: &Playing| {
            let (name, state) = (
                self.repertoire.name(index, playing.source).cloned(),
                self.repertoire.state(index, playing.source),
            );
            PlayingFile {
                state: name.clone().filter(|_| state.is_some()),
                clip: name.filter(|_| state.is_none()),
                time: playing.time,
                covered: playing.covered,
                age: playing.age,
                speed: Some(Number(playing.speed))
                    .filter(|speed| speed.0 != state.map_or(1.0, |state| state.speed)),
                loops: playing
                    .loops
                    .filter(|loops| Some(*loops) != state.and_then(|state| state.loops)),
                share: Number(playing.share),
                started: playing.has_started,
            }
        };
        LayerFile {
            weight: Some(Number(layer.weight))
                .filter(|weight| weight.0 != graph.map_or(1.0, |graph| graph.weight)),
            additive: Some(layer.is_additive)
                .filter(|own| *own != graph.is_some_and(|graph| graph.is_additive)),
            mask: (layer.mask.as_ref() != graph.and_then(|graph| graph.mask.as_ref()))
                .then(|| layer.mask.clone().unwrap_or_default()),
            fade: if layer.faded < layer.fade {
                [layer.faded, layer.fade].map(Number)
            } else {
                Default::default()
            },
            playing: layer.playing.iter().map(entry).collect(),
        }
    }

    pub(crate) fn to_file(&self) -> AnimatorFile {
        let layers: Vec<LayerFile> =
            self.layers.iter().enumerate().map(|layer| self.layer_file(layer)).collect();
        let parameters = self.inputs().filter_map(|(name, kind, value)| match kind {
            InputKind::Trigger => None,
            InputKind::Flag if value == 0.0 || value == 1.0 => {
                Some((Id::new(name), Initial::Flag(value == 1.0)))
            }
            _ => Some((Id::new(name), Initial::Number(Number(value)))),
        });
        let triggers =
            self.inputs().filter(|(_, kind, value)| *kind == InputKind::Trigger && *value != 0.0);
        let file = AnimatorFile {
            clip: None,
            states: self.repertoire.machine.as_ref().map(|machine| Id::new(&machine.id)),
            time: self.time,
            speed: Some(Number(self.speed)).filter(|speed| speed.0 != 1.0),
            parameters: parameters.collect(),
            triggers: triggers.map(|(name, ..)| Id::new(name)).collect(),
            layers: None,
            springs: self.springs.clone(),
        };
        // One clip, playing plainly, is written as it would be typed.
        if let ([layer], None) = (&layers[..], &file.states)
            && let [PlayingFile { clip: Some(clip), time, speed: None, loops: None, started, .. }] =
                &layer.playing[..]
            && *layer == (LayerFile { playing: layer.playing.clone(), ..LayerFile::default() })
            && *started == (*time != 0.0)
        {
            return AnimatorFile { clip: Some(clip.clone()), time: *time, ..file };
        }
        AnimatorFile { layers: Some(layers), ..file }
    }

    /// What the file names and the library lacks is left out, with an error in `faults`.
    pub(crate) fn restore(
        character: &Character,
        file: &AnimatorFile,
        faults: &mut Vec<Diagnostic>,
    ) -> Self {
        let made = match (&file.states, &file.clip, &file.layers) {
            (Some(states), ..) => Self::running(character, states),
            (None, None, None) => Self::of_race(character),
            _ => Ok(Self::new(character)),
        };
        let mut animator = made.unwrap_or_else(|fault| {
            faults.push(fault);
            Self::new(character)
        });
        let located = |name: &Id, set: crate::diagnostic::Result<()>| {
            set.err().map(|fault| fault.near(name.0.location().as_ref()))
        };
        faults.extend(
            file.parameters
                .iter()
                .filter_map(|(name, value)| located(name, animator.set(name, value.number()))),
        );
        let time = finite(file.time);
        match file.clip.as_ref().map(|clip| animator.named_clip(clip)) {
            Some(Ok(source)) => {
                let index = animator.layers.len();
                animator.layer(index);
                animator.layers[index].start(source, 0.0, &animator.repertoire, index);
                animator.layer(index).seek(time);
                animator.layers[index].playing[0].has_started = time != 0.0;
            }
            Some(Err(fault)) => faults.push(fault),
            None if file.layers.is_none() && time > 0.0 => animator.advance(time),
            None => {}
        }
        for (index, layer) in file.layers.iter().flatten().enumerate() {
            faults.extend(animator.restore_layer(index, layer).err());
        }
        faults
            .extend(file.triggers.iter().filter_map(|name| located(name, animator.trigger(name))));
        Self {
            time,
            speed: file.speed.map_or(1.0, |speed| speed.0),
            springs: file.springs.clone(),
            events: Vec::new(),
            travel: 0.0,
            ..animator
        }
    }

    fn restore_layer(&mut self, index: usize, file: &LayerFile) -> crate::diagnostic::Result<()> {
        let mut controls = self.layer(index);
        file.weight.map(|weight| controls.set_weight(weight.0));
        file.additive.map(|additive| controls.set_additive(additive));
        file.mask
            .as_ref()
            .map(|mask| controls.set_mask(&Vec::from_iter(mask.iter().map(|place| &**place))));
        let entry = |entry: &PlayingFile| {
            let source = match (&entry.state, &entry.clip) {
                (Some(state), _) => self.named_state(index, state)?,
                (None, Some(clip)) => self.named_clip(clip)?,
                (None, None) => Source::Nothing,
            };
            let state = self.repertoire.state(index, source);
            Ok(Playing {
                source,
                time: finite(entry.time),
                covered: finite(entry.covered),
                age: finite(entry.age),
                speed: entry.speed.map_or(state.map_or(1.0, |state| state.speed), |speed| speed.0),
                loops: entry.loops.or(state.and_then(|state| state.loops)),
                share: entry.share.0.clamp(0.0, 1.0),
                has_started: entry.started,
            })
        };
        let playing = file.playing.iter().map(entry).collect::<crate::diagnostic::Result<_>>()?;
        let layer = &mut self.layers[index];
        (layer.playing, layer.faded, layer.fade) =
            (playing, file.fade[0].0.max(0.0), file.fade[1].0.max(0.0));
        Ok(())
    }
}
