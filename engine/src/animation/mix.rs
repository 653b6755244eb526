//! The layers' clips into one pose.

use super::{
    Animator,
    layer::Layer,
    motion::sample,
    turns::{self, Change},
};
use crate::{
    catalog::{Clip, KEY_SLACK},
    character::{Character, Switches},
    rig::{Channel, Channels, Rig},
};
use std::cell::RefCell;

/// A value for each channel that any clip has moved. A frame touches only those.
#[derive(Default)]
struct Board {
    /// NaN for the others.
    values: Vec<f32>,
    touched: Vec<usize>,
    /// What the clips of one layer add, which all start from the layers below it.
    changes: Vec<Change>,
}

thread_local! {
    static BOARD: RefCell<Board> = RefCell::default();
}

impl Layer {
    fn moves(&self, channel: &Channel) -> bool {
        channel.is_used() && self.mask.lets_through(channel.place)
    }
}

impl Animator {
    /// Parts and views cannot blend, so each layer's strongest clip chooses them.
    fn switch(&mut self, character: &mut Character) {
        let mut switches = Switches::new();
        for (index, layer) in self
            .layers
            .iter_mut()
            .enumerate()
            .filter(|(_, layer)| layer.weight >= 0.5 && self.repertoire.has_switches)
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
                // A switch goes by the places that the character has by itself.
                let own = character.own_appearance();
                layer.mask.fit(own);
                if layer.mask.lets_through(
                    own.channels(character.library().catalog()).all[switch.channel].place,
                ) {
                    let time = motion.time_in(clip, playing.time);
                    let key = switch
                        .keys
                        .partition_point(|(at, _)| *at <= time + KEY_SLACK)
                        .saturating_sub(1);
                    switches.retain(|(channel, _)| *channel != switch.channel);
                    switches.push((switch.channel, &switch.keys[key].1));
                }
            }
        }
        character.show(&switches);
    }

    /// How much of a clip on a layer the later layers leave showing, in the track that shows most.
    pub(super) fn exposure(&self, index: usize, clip: &Clip, character: &Character) -> f32 {
        let channels = &character.channels().all;
        let mut most: Option<f32> = None;
        for track in &clip.tracks {
            let channel = &channels[track.channel];
            if !self.layers[index].moves(channel) {
                continue;
            }
            let mut showing = 1.0;
            for (above, layer) in self.layers.iter().enumerate().skip(index + 1) {
                if !layer.is_additive && layer.moves(channel) {
                    showing *= 1.0 - layer.weight * self.share_in(above, track.channel);
                }
            }
            if showing >= 1.0 {
                return 1.0;
            }
            most = Some(most.map_or(showing, |most| most.max(showing)));
        }
        // Shares that make a whole may add up to a little less.
        most.map_or(1.0, |most| if most < 1e-5 { 0.0 } else { most })
    }

    /// The share of a layer that has a track for a channel.
    fn share_in(&self, index: usize, channel: usize) -> f32 {
        let (layer, mut sum) = (&self.layers[index], 0.0);
        for (playing, share) in layer.playing.iter().zip(layer.shares()) {
            for (clip, part) in self.repertoire.motion(index, playing).clips.into_iter().flatten() {
                if clip.tracks.iter().any(|track| track.channel == channel) {
                    sum += share * part;
                }
            }
        }
        sum
    }

    /// Lays one layer over the values of those below it.
    fn mix_layer(&mut self, index: usize, channels: &Channels, rig: &Rig, board: &mut Board) {
        let Board { values, touched, changes } = board;
        let layer = &mut self.layers[index];
        let mut is_wide = false;
        for (entry, (playing, share)) in layer.playing.iter().zip(layer.shares()).enumerate() {
            let motion = self.repertoire.motion(index, playing);
            is_wide |= !playing.turns.is_empty();
            for ((clip, part), slot) in motion.clips.into_iter().flatten().zip(motion.slots) {
                let (weight, time) =
                    (layer.weight * share * part, motion.time_in(clip, playing.time));
                if weight == 0.0 {
                    continue;
                }
                for track in &clip.tracks {
                    let (channel, below) =
                        (&channels.all[track.channel], &mut values[track.channel]);
                    if !layer.moves(channel) {
                        continue;
                    }
                    if below.is_nan() {
                        *below = channels.rest(channel, rig);
                        touched.push(track.channel);
                    }
                    let wanted = match (sample(track, time), layer.is_additive) {
                        (value, false) => value,
                        (value, true) if channel.is_factor() => *below * value,
                        (value, true) => *below + value,
                    };
                    if weight == 1.0 {
                        *below = wanted;
                        continue;
                    }
                    let (difference, is_rotation) = (wanted - *below, channel.is_rotation());
                    is_wide |= is_rotation && difference.abs() >= turns::NARROW;
                    let channel = track.channel;
                    changes.push(Change {
                        channel,
                        entry,
                        slot,
                        difference,
                        weight,
                        is_rotation,
                        turned: None,
                    });
                }
            }
        }
        if is_wide {
            turns::shorten(changes, &mut layer.playing);
        }
        for change in changes.drain(..) {
            values[change.channel] += change.difference * change.weight;
        }
    }

    pub(super) fn mix_into(&mut self, character: &mut Character) {
        self.switch(character);
        let (appearance, pose) = character.posing();
        let (rig, channels) = (&appearance.rig, appearance.channels(self.library.catalog()));
        BOARD.with_borrow_mut(|board| {
            board.values.resize(board.values.len().max(channels.all.len()), f32::NAN);
            for index in 0..self.layers.len() {
                self.layers[index].mask.fit(appearance);
                self.mix_layer(index, channels, rig, board);
            }
            let Board { values, touched, .. } = board;
            pose.apply(
                rig,
                channels,
                touched
                    .drain(..)
                    .map(|channel| (channel, std::mem::replace(&mut values[channel], f32::NAN))),
            );
        });
    }
}
