//! An animator as a scene holds it. It resumes exactly.

use super::{
    Animator, Event,
    layer::{Layer, Playing, Preset, Source},
    mask::Mask,
    springs::Springs,
    turns::Turn,
};
use crate::{
    catalog::InputKind,
    character::Character,
    diagnostic::{Diagnostic, Result},
    doc::{Id, Initial, Number, is_default},
    part::Library,
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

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
    /// For each wide rotation in a mix: which of its state's clips, the track, and the degrees.
    #[serde(skip_serializing_if = "is_default")]
    turns: Vec<(usize, Id, Number)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LayerFile {
    #[serde(skip_serializing_if = "is_default")]
    weight: Option<Number>,
    #[serde(skip_serializing_if = "is_default")]
    additive: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    mask: Option<Vec<Id>>,
    #[serde(skip_serializing_if = "is_default")]
    fade: [Number; 2],
    playing: Box<[PlayingFile]>,
    #[serde(skip_serializing_if = "is_default")]
    next: Preset,
}

/// With neither `clip`, `states` nor `layers`, it runs its race's state machine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AnimatorFile {
    #[serde(skip_serializing_if = "is_default")]
    pub clip: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub states: Option<Id>,
    time: f64,
    #[serde(skip_serializing_if = "is_default")]
    speed: Option<Number>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "crate::doc::yaml::unique")]
    parameters: IndexMap<Id, Initial>,
    #[serde(skip_serializing_if = "is_default")]
    triggers: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<serde_json::Value>>"))]
    layers: Option<Box<[LayerFile]>>,
    #[serde(skip_serializing_if = "Springs::is_calm")]
    #[cfg_attr(feature = "schema", schemars(with = "serde_json::Value"))]
    springs: Springs,
    /// These two are of the last update. Each event is its name and its layer.
    #[serde(skip_serializing_if = "is_default")]
    travel: Number,
    #[serde(skip_serializing_if = "is_default")]
    events: Vec<(String, usize)>,
}

impl AnimatorFile {
    /// As [`Character::qualify`].
    pub fn qualify(&mut self, library: &Library, race: Option<&Character>) {
        let catalog = library.catalog();
        catalog.machines.qualify(self.states.as_mut());
        // A race's own clip for a name goes by the bare name.
        let is_bare =
            |name: &&mut Id| race.is_none_or(|race| race.resolved_race().clip_for(name) == &**name);
        catalog.clips.qualify(self.clip.as_mut().filter(is_bare));
    }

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
        if let Some(lost) = &layer.lost {
            return (**lost).clone();
        }
        let graph = self.repertoire.machine.as_ref().and_then(|machine| machine.layers.get(index));
        let entry = |playing: &Playing| {
            let (name, state) = (
                self.repertoire.name(index, playing.source).cloned(),
                self.repertoire.state(index, playing.source),
            );
            let turn = |turn: &Turn| {
                let names =
                    &self.repertoire.clip_in(index, playing.source, turn.slot as usize)?.names;
                let (track, _) =
                    names.iter().find(|(_, channel)| *channel == turn.channel as usize)?;
                Some((turn.slot as usize, track.clone(), Number(turn.degrees)))
            };
            PlayingFile {
                turns: playing.turns.iter().filter_map(turn).collect(),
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
            mask: (layer.mask.names.as_ref() != graph.and_then(|graph| graph.mask.as_ref()))
                .then(|| layer.mask.names.as_deref().unwrap_or_default().to_vec()),
            fade: if layer.faded < layer.fade {
                [layer.faded, layer.fade].map(Number)
            } else {
                Default::default()
            },
            playing: layer.playing.iter().map(entry).collect(),
            next: layer.preset.as_deref().copied().unwrap_or_default(),
        }
    }

    pub(crate) fn to_file(&self) -> AnimatorFile {
        let layers: Box<[LayerFile]> =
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
        let mut file = AnimatorFile {
            clip: None,
            states: self.repertoire.machine.as_ref().map(|machine| Id::new(&machine.id)),
            time: self.time,
            speed: Some(Number(self.speed)).filter(|speed| speed.0 != 1.0),
            parameters: parameters.collect(),
            triggers: triggers.map(|(name, ..)| Id::new(name)).collect(),
            layers: None,
            springs: self.springs.clone(),
            travel: Number(if self.travel.is_finite() { self.travel } else { 0.0 }),
            events: self.events.iter().map(|event| (event.name.to_string(), event.layer)).collect(),
        };
        if let Some(lost) = &self.lost {
            file.states = file.states.or(lost.states.clone());
            file.parameters.extend(lost.parameters.clone());
            file.triggers.extend(lost.triggers.clone());
        }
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

    /// What the file names and the library lacks is not played, but kept for the next save, with an
    /// error in `faults`.
    pub(crate) fn restore(
        character: &Character,
        file: &AnimatorFile,
        faults: &mut Vec<Diagnostic>,
    ) -> Self {
        let races = character
            .resolved_race()
            .states()
            .filter(|_| file.clip.is_none() && file.layers.is_none());
        let (mut animator, mut lost) = (Self::new(character), AnimatorFile::default());
        if let Some(states) = file.states.as_ref().or(races) {
            match Self::running(character, states) {
                Ok(mut running) => {
                    faults.extend(running.check_masks().err());
                    animator = running;
                }
                Err(fault) => {
                    faults.push(fault);
                    lost.states = Some(states.clone());
                }
            }
        }
        for (name, value) in &file.parameters {
            if let Err(fault) = animator.set(name, value.number()) {
                faults.push(fault.near(name.0.location().as_ref()));
                lost.parameters.insert(name.clone(), *value);
            }
        }

        // A typed `time` is the clips' own, so of the speed only its sign counts until that has passed.
        let (time, speed) = (finite(file.time), file.speed.map_or(1.0, |speed| speed.0));
        animator.set_speed(if speed < 0.0 { -1.0 } else { 1.0 });
        if let Some(clip) = &file.clip {
            let entry = PlayingFile {
                clip: Some(clip.clone()),
                time,
                started: time != 0.0,
                ..Default::default()
            };
            let index = animator.layers.len();
            let layer = LayerFile { playing: [entry].into(), ..LayerFile::default() };
            faults.extend(animator.restore_layer(index, &layer).err());
            animator.seek_layer(index, time);
            animator.face(index);
        } else if file.layers.is_none() && time > 0.0 {
            animator.advance(time, character);
        }
        for (index, layer) in file.layers.iter().flatten().enumerate() {
            faults.extend(animator.restore_layer(index, layer).err());
        }
        for name in &file.triggers {
            if let Err(fault) = animator.trigger(name) {
                faults.push(fault.near(name.0.location().as_ref()));
                lost.triggers.push(name.clone());
            }
        }
        let event =
            |(name, layer): &(String, usize)| Event { name: name.as_str().into(), layer: *layer };
        Self {
            time,
            speed,
            springs: file.springs.clone(),
            events: file.events.iter().map(event).collect(),
            travel: file.travel.0,
            lost: (!is_default(&lost)).then(|| lost.into()),
            has_warned: animator.has_warned || !faults.is_empty(),
            ..animator
        }
    }

    fn restore_layer(&mut self, index: usize, file: &LayerFile) -> Result<()> {
        let mut controls = self.layer(index);
        if let Some(weight) = file.weight {
            controls.set_weight(weight.0);
        }
        if let Some(is_additive) = file.additive {
            controls.set_additive(is_additive);
        }
        if let Some(mask) = &file.mask {
            self.layers[index].mask = Mask::of(mask.clone());
        }
        let entry = |entry: &PlayingFile| {
            let source = match (&entry.state, &entry.clip) {
                (Some(state), _) => self.named_state(index, state)?,
                (None, Some(clip)) => self.named_clip(clip)?,
                (None, None) => Source::Nothing,
            };
            let state = self.repertoire.state(index, source);
            let turn = |(slot, track, degrees): &(usize, Id, Number)| {
                let names = &self.repertoire.clip_in(index, source, *slot)?.names;
                let (_, channel) = names.iter().find(|(name, _)| name == track)?;
                Some(Turn { slot: *slot as u32, channel: *channel as u32, degrees: degrees.0 })
            };
            Ok(Playing {
                turns: entry.turns.iter().filter_map(turn).collect(),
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
        let playing = file.playing.iter().map(entry).collect::<Result<_>>();
        let layer = &mut self.layers[index];
        layer.playing = playing.inspect_err(|_| layer.lost = Some(file.clone().into()))?;
        (layer.faded, layer.fade) = (file.fade[0].0.max(0.0), file.fade[1].0.max(0.0));
        layer.preset = (!is_default(&file.next)).then(|| file.next.into());
        match &file.mask {
            Some(mask) => super::check_mask(&self.library, mask),
            None => Ok(()),
        }
    }
}
