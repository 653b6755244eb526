//! Time passing: transitions, events and travel.

use super::{
    Animator, Event,
    layer::{Playing, Source},
};
use crate::{
    catalog::{InputKind, Wait},
    character::Character,
};
use smallvec::SmallVec;

/// A frame's seconds come as `f32`, so sixty of them may fall this far short of a whole second.
const ROUNDING: f64 = 1e-6;

impl Animator {
    pub(super) fn advance(&mut self, seconds: f64, character: &Character) {
        for layer in &mut self.layers {
            layer.mask.fit(character.appearance());
        }
        self.time += seconds;
        for index in 0..self.layers.len() {
            self.advance_layer(index, seconds * f64::from(self.speed.abs()), character);
        }
        let inputs = self.repertoire.machine.iter().flat_map(|machine| &machine.inputs);
        for (value, _) in self
            .repertoire
            .inputs
            .iter_mut()
            .zip(inputs)
            .filter(|(_, input)| input.kind == InputKind::Trigger)
        {
            *value = 0.0;
        }
    }

    /// A transition that falls within the frame is taken at its own time, and the rest of the
    /// frame goes to the next state.
    fn advance_layer(&mut self, index: usize, mut seconds: f64, character: &Character) {
        /// Holds a machine whose states take no time, or a frame of days.
        const MOST_TRANSITIONS: usize = 4096;
        if !matches!(
            self.layers[index].playing.last(),
            Some(Playing { source: Source::State(_), .. })
        ) {
            return self.play_on(index, seconds, character);
        }
        let mut used_up: SmallVec<[usize; 4]> = SmallVec::new();
        let mut at_once = 0;
        for _ in 0..MOST_TRANSITIONS {
            let Some((wait, to, fade)) = self.next_transition(index, seconds, &mut used_up) else {
                break;
            };
            let states = self
                .repertoire
                .machine
                .as_ref()
                .map_or(0, |machine| machine.layers[index].states.len());
            at_once = if wait > 0.0 { 0 } else { at_once + 1 };
            if at_once > states {
                break;
            }
            self.play_on(index, wait, character);
            seconds -= wait;
            self.layers[index].start(
                Source::State(to as u32),
                fade,
                &self.repertoire,
                index,
                self.speed,
            );
        }
        self.play_on(index, seconds, character);
    }

    /// The first transition that comes within these seconds: how soon, where to, and its fade.
    fn next_transition(
        &self,
        index: usize,
        seconds: f64,
        used_up: &mut SmallVec<[usize; 4]>,
    ) -> Option<(f64, usize, f32)> {
        let (repertoire, playing) = (&self.repertoire, self.layers[index].playing.last()?);
        let value =
            |input: usize| if used_up.contains(&input) { 0.0 } else { repertoire.inputs[input] };
        let exits = repertoire.state(index, playing.source)?.exits.iter();
        let waits = exits
            .filter(|exit| exit.tests.iter().all(|test| test.passes(value(test.input))))
            .map(|exit| {
                let wait = match exit.wait {
                    Wait::Seconds(wait) => f64::from(wait) - playing.age,
                    Wait::End => {
                        let motion = repertoire.motion(index, playing);
                        (motion.length - playing.covered) / motion.rate.abs().max(1e-30)
                    }
                };
                (wait.max(0.0), exit)
            });
        let (wait, exit) = waits
            .filter(|(wait, _)| *wait <= seconds + ROUNDING)
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let inputs = &repertoire.machine.as_ref()?.inputs;
        used_up.extend(
            exit.tests
                .iter()
                .map(|test| test.input)
                .filter(|input| inputs[*input].kind == InputKind::Trigger),
        );
        Some((wait, exit.to, exit.fade))
    }

    fn play_on(&mut self, index: usize, seconds: f64, character: &Character) {
        let (layer, seconds) = (&mut self.layers[index], seconds.max(0.0));
        let before = layer.progress();
        layer.faded = (layer.faded + seconds as f32).min(layer.fade);
        let (progress, count) = (0.5 * (before + layer.progress()), layer.playing.len());
        for position in 0..count {
            let (weight, playing) =
                (self.layers[index].weight, &self.layers[index].playing[position]);
            let motion = self.repertoire.motion(index, playing);
            let step = seconds * motion.rate * f64::from(self.speed.signum());
            let (from, mut to) = (playing.time, playing.time + step);
            if !motion.loops {
                to = if to > motion.length - 1e-12 {
                    motion.length
                } else if to < 1e-12 {
                    0.0
                } else {
                    to
                };
            }
            // What does not show neither fires events nor travels.
            let showing = motion.clips[0].map_or(0.0, |(clip, _)| {
                let is_heeded = !clip.events.is_empty()
                    || motion.clips.iter().flatten().any(|(clip, _)| clip.travel != 0.0);
                if is_heeded { weight * self.exposure(index, clip, character) } else { 0.0 }
            });
            if position + 1 == count && showing > 0.0 {
                motion.events((from, to), !playing.has_started, |name| {
                    self.events.push(Event { name: name.clone(), layer: index })
                });
            }
            if motion.length > 0.0 && showing > 0.0 {
                let travel: f32 =
                    motion.clips.iter().flatten().map(|(clip, share)| clip.travel * share).sum();
                self.travel += travel
                    * self.layers[index].share_at(position, progress)
                    * showing
                    * ((to - from) / motion.length) as f32;
            }
            let playing = &mut self.layers[index].playing[position];
            (playing.time, playing.has_started) = (to, true);
            (playing.covered, playing.age) = (playing.covered + step.abs(), playing.age + seconds);
        }
        let layer = &mut self.layers[index];
        if layer.faded >= layer.fade && count > 1 {
            layer.playing.drain(..count - 1);
        }
    }
}
