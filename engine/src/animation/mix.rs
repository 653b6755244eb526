//! The layers' clips into one pose.

use super::{
    Animator,
    layer::Layer,
    motion::sample,
    turns::{self, Change},
};
use crate::{
    catalog::{Clip, KEY_SLACK},
    character::{Channel, Character, Switches},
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
    pub(super) fn fit_mask(&mut self, character: &Character) {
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
                let key = switch
                    .keys
                    .partition_point(|(at, _)| *at <= time + KEY_SLACK)
                    .saturating_sub(1);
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

    /// How much of a clip on a layer the later layers leave showing, in the track that shows most.
    pub(super) fn exposure(&self, index: usize, clip: &Clip, character: &Character) -> f32 {
        let channels = character.channels();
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
    fn mix_layer(&mut self, index: usize, channels: &[Channel], board: &mut Board) {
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
                for track in
                    clip.tracks.iter().filter(|track| layer.moves(&channels[track.channel]))
                {
                    let (channel, below) = (&channels[track.channel], &mut values[track.channel]);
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
        self.layers.iter_mut().for_each(|layer| layer.fit_mask(character));
        BOARD.with_borrow_mut(|board| {
            let channels = character.channels();
            board.values.resize(board.values.len().max(channels.len()), f32::NAN);
            for index in 0..self.layers.len() {
                self.mix_layer(index, channels, board);
            }
            let Board { values, touched, .. } = board;
            character.apply_channels(
                touched
                    .drain(..)
                    .map(|channel| (channel, std::mem::replace(&mut values[channel], f32::NAN))),
            );
        });
    }
}
