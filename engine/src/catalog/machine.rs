//! A state machine, with its names turned into indices.

use super::condition::{self, Test};
use crate::{
    diagnostic::{Diagnostic, Fault, Result},
    doc::{Id, Initial, MachineLayerSpec, Spanned, StateSpec, StatesFile, TransitionSpec},
};

/// What kind of value a state machine's input takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// Any number.
    Number,
    /// 0 or 1.
    Flag,
    /// It is on for one update.
    Trigger,
}

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub name: Id,
    pub key: crate::rig::NameKey,
    pub kind: InputKind,
    pub initial: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub name: Id,
    /// Indices into [`Machine::clips`], each with the parameter's value at which it plays alone, in order.
    pub clips: Vec<(usize, f32)>,
    pub blend: Option<usize>,
    pub speed: f32,
    pub loops: Option<bool>,
    /// The transitions that may leave it, in order.
    pub exits: Vec<Transition>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wait {
    Seconds(f32),
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Transition {
    pub to: usize,
    pub tests: Vec<Test>,
    pub wait: Wait,
    pub fade: f32,
    typed: Id,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub start: usize,
    pub mask: Option<std::sync::Arc<[Id]>>,
    pub is_additive: bool,
    pub weight: f32,
    pub states: Vec<State>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Machine {
    pub id: String,
    pub asset: super::AssetKey,
    pub inputs: Vec<Input>,
    /// By name, since a race may give its own for one.
    pub clips: Vec<Id>,
    pub layers: Vec<Graph>,
}

impl Machine {
    pub(super) fn compile(file: &StatesFile, id: &str) -> Result<Self> {
        let parameters = file.parameters.iter().map(|(name, initial)| match initial {
            Initial::Flag(flag) => (name, InputKind::Flag, f32::from(*flag)),
            Initial::Number(number) => (name, InputKind::Number, number.0),
        });
        let mut machine = Self {
            id: id.to_owned(),
            asset: super::AssetKey::new("states", id),
            ..Self::default()
        };
        for (name, kind, initial) in
            parameters.chain(file.triggers.iter().map(|name| (name, InputKind::Trigger, 0.0)))
        {
            if machine.inputs.iter().any(|input| input.name == *name) {
                return Err(name.error(format!("there is already a parameter or trigger `{name}`")));
            }
            machine.inputs.push(Input {
                name: name.clone(),
                key: crate::rig::NameKey::of(name),
                kind,
                initial,
            });
        }
        for layer in file.layers() {
            let graph = machine.graph(layer)?;
            machine.refuse_circles(&graph)?;
            machine.layers.push(graph);
        }
        if machine.layers.is_empty() {
            return Err(Diagnostic::error("this state machine has no states")
                .help("list them under `states`"));
        }
        Ok(machine)
    }

    fn state(&mut self, name: &Id, typed: Spanned<&StateSpec>) -> Result<State> {
        let spec = typed.value;
        if spec.blend.is_some() == spec.clips.is_empty()
            || (spec.blend.is_some() && spec.clip.is_some())
        {
            let message =
                name.error(format!("state `{name}` takes either `clip`, or `blend` with `clips`"));
            return Err(message.help("write one such as {blend: speed, clips: {walk: 1, run: 2}}"));
        }
        let parameters = || self.inputs.iter().filter(|input| input.kind != InputKind::Trigger);
        let blend = spec.blend.as_ref().map(|name| {
            parameters().position(|input| input.name == *name).ok_or_else(|| {
                let message = name
                    .error(format!("there is no parameter `{name}`"))
                    .of_kind(Fault::UnknownName);
                message.suggest(name, parameters().map(|input| &input.name))
            })
        });
        let blend = blend.transpose()?;
        // A state that is only a clip's name is located as a whole.
        let alone = spec.clip.iter().map(|clip| (Id(typed.with(clip.to_string())), 0.0));
        let mut clips = Vec::new();
        for (clip, at) in alone.chain(spec.clips.iter().map(|(clip, at)| (clip.clone(), at.0))) {
            clips.push((self.clips.len(), at));
            self.clips.push(clip);
        }
        clips.sort_by(|a, b| a.1.total_cmp(&b.1));
        let speed = spec.speed.map_or(1.0, |speed| speed.0);
        Ok(State { name: name.clone(), clips, blend, speed, loops: spec.loops, exits: Vec::new() })
    }

    fn transition(&self, spec: &TransitionSpec, to: usize) -> Result<Transition> {
        let inputs: Vec<&Id> = self.inputs.iter().map(|input| &input.name).collect();
        let tests =
            spec.when.as_ref().map_or(Ok(Vec::new()), |text| condition::parse(text, &inputs))?;
        let wait = match &spec.after {
            None => Wait::Seconds(0.0),
            Some(after) if &**after == "end" => Wait::End,
            Some(after) => match after.parse() {
                Ok(seconds @ 0.0..=f32::MAX) => Wait::Seconds(seconds),
                _ => {
                    return Err(
                        after.error(format!("`{after}` is neither a number of seconds nor `end`"))
                    );
                }
            },
        };
        if spec.fade.value.0 < 0.0 {
            return Err(spec.fade.error("a fade cannot be negative"));
        }
        Ok(Transition { to, tests, wait, fade: spec.fade.value.0, typed: spec.to.clone() })
    }

    fn graph(&mut self, layer: MachineLayerSpec) -> Result<Graph> {
        let states =
            layer.states.iter().map(|(name, spec)| self.state(name, spec.with(&spec.value.0)));
        let mut states: Vec<State> = states.collect::<Result<_>>()?;
        let index = |name: &Id| {
            layer.states.get_index_of(name).ok_or_else(|| {
                let message = name
                    .error(format!("this layer has no state `{name}`"))
                    .of_kind(Fault::UnknownName);
                message.suggest(name, layer.states.keys())
            })
        };
        for spec in &layer.transitions {
            let transition = self.transition(spec, index(&spec.to)?)?;
            for name in &spec.from.value.0 {
                let sources = match &**name {
                    "any" => (0..states.len()).filter(|state| *state != transition.to).collect(),
                    _ => vec![
                        index(name).map_err(|fault| fault.near(spec.from.location().as_ref()))?,
                    ],
                };
                for state in sources {
                    states[state].exits.push(transition.clone());
                }
            }
        }
        if states.is_empty() {
            return Err(layer.name.unwrap_or_default().error("this layer has no states"));
        }
        Ok(Graph {
            start: layer.start.as_ref().map_or(Ok(0), index)?,
            mask: layer.mask.map(Into::into),
            is_additive: layer.additive.unwrap_or_default(),
            weight: layer.weight.map_or(1.0, |weight| weight.0.clamp(0.0, 1.0)),
            states,
        })
    }

    /// A trigger is used up by the transition that it starts, so only other transitions can go round.
    fn is_instant(&self, transition: &Transition) -> bool {
        let needs_trigger =
            |test: &Test| self.inputs[test.input].kind == InputKind::Trigger && !test.passes(0.0);
        transition.wait == Wait::Seconds(0.0) && !transition.tests.iter().any(needs_trigger)
    }

    /// Follows instant transitions for as long as their conditions can all hold at once.
    fn refuse_circles(&self, graph: &Graph) -> Result<()> {
        /// A machine too tangled to search is held at run time, where an update takes few transitions.
        const MOST_STEPS: usize = 20_000;
        let mut paths: Vec<(Vec<usize>, Vec<Test>)> =
            (0..graph.states.len()).rev().map(|state| (vec![state], Vec::new())).collect();
        for _ in 0..MOST_STEPS {
            let Some((path, tests)) = paths.pop() else { break };
            for exit in
                graph.states[path[path.len() - 1]].exits.iter().filter(|exit| self.is_instant(exit))
            {
                let (path, tests) =
                    ([&path[..], &[exit.to]].concat(), [&tests[..], &exit.tests].concat());
                if !Test::can_all_pass(&tests) {
                    continue;
                }
                if let Some(first) =
                    path[..path.len() - 1].iter().position(|state| *state == exit.to)
                {
                    let names: Vec<&str> =
                        path[first..].iter().map(|state| &*graph.states[*state].name).collect();
                    let message = format!(
                        "these transitions can go round without time passing: {}",
                        names.join(" → ")
                    );
                    let help =
                        "give one an `after` or a trigger, or conditions that cannot hold together";
                    return Err(exit.typed.error(message).of_kind(Fault::Cycle).help(help));
                }
                paths.push((path, tests));
            }
        }
        Ok(())
    }
}
