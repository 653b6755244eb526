//! The layers' clips into one pose.

use super::{Animator, layer::Layer, motion::sample};
use crate::character::{Channel, Character, Switches};
use std::cell::RefCell;

/// A value for each channel that any clip has moved. A frame touches only those.
#[derive(Default)]
struct Board {
    /// NaN for the others.
    values: Vec<f32>,
    touched: Vec<usize>,
    /// What the clips of one layer add, which all start from the layers below it.
    changes: Vec<(usize, f32)>,
}

thread_local! {
    static BOARD: RefCell<Board> = RefCell::default();
}

impl Layer {
    fn fit_mask(&mut self, character: &Character) {
        let (rig, places) = &mut self.open_places;
        if let Some(mask) = self.mask.as_ref().filter(|_| *rig != character.rig_id()) {
            *rig = character.rig_id();
            places.clear();
            places.grow(character.places().len());
            places.extend(
                (0..character.places().len()).filter(|index| character.is_within(*index, mask)),
            );
        }
    }

    fn moves(&self, channel: &Channel) -> bool {
        channel.is_used()
            && (self.mask.is_none() || self.open_places.1.contains(channel.place.into()))
    }
}

impl Animator {
    /// Parts and views cannot blend, so each layer's strongest clip chooses them.
    fn switch(&mut self, character: &mut Character) {
        let mut switches = Switches::new();
        for (index, layer) in
            self.layers.iter().enumerate().filter(|(_, layer)| layer.weight >= 0.5)
        {
            let strongest =
                layer.playing.iter().zip(layer.shares()).max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((playing, _)) =
                strongest.filter(|(_, share)| *share >= 1.0 - layer.shares().sum::<f32>())
            else {
                continue;
            };
            let motion = self.repertoire.motion(index, playing);
            let Some((clip, _)) = motion.clips[0] else { continue };
            for switch in &clip.switches {
                let time = motion.time_in(clip, playing.time);
                let key = switch.keys.partition_point(|(at, _)| *at <= time).saturating_sub(1);
                if layer
                    .mask
                    .as_ref()
                    .is_none_or(|mask| character.is_switch_within(switch.channel, mask))
                {
                    switches.retain(|(channel, _)| *channel != switch.channel);
                    switches.push((switch.channel, switch.keys[key].1.as_ref()));
                }
            }
        }
        character.show(&switches);
    }

    pub(super) fn mix_into(&mut self, character: &mut Character) {
        self.switch(character);
        self.layers.iter_mut().for_each(|layer| layer.fit_mask(character));
        BOARD.with_borrow_mut(|Board { values, touched, changes }| {
            let channels = character.channels();
            values.resize(values.len().max(channels.len()), f32::NAN);
            for (index, layer) in self.layers.iter().enumerate() {
                for (playing, share) in layer.playing.iter().zip(layer.shares()) {
                    let motion = self.repertoire.motion(index, playing);
                    for (clip, part) in motion.clips.into_iter().flatten() {
                        let (weight, time) =
                            (layer.weight * share * part, motion.time_in(clip, playing.time));
                        for track in
                            clip.tracks.iter().filter(|track| layer.moves(&channels[track.channel]))
                        {
                            let (channel, below) =
                                (&channels[track.channel], &mut values[track.channel]);
                            if below.is_nan() {
                                *below = channel.rest;
                                touched.push(track.channel);
                            }
                            let wanted = match (sample(track, time), layer.is_additive) {
                                (value, false) => value,
                                (value, true) if channel.is_factor() => *below * value,
                                (value, true) => *below + value,
                            };
                            if weight == 1.0 {
                                *below = wanted;
                            } else {
                                changes.push((track.channel, (wanted - *below) * weight));
                            }
                        }
                    }
                }
                changes.drain(..).for_each(|(channel, change)| values[channel] += change);
            }
            character.apply(
                touched
                    .drain(..)
                    .map(|channel| (channel, std::mem::replace(&mut values[channel], f32::NAN))),
            );
        });
    }
}
