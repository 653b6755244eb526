//! The layers' clips into one pose.

use super::{
    Animator,
    layer::Layer,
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
    /// The first `count` are those channels. It has room for one more than there are, so that noting
    /// a channel takes no branch.
    touched: Vec<usize>,
    count: usize,
    /// What the clips of one layer add, which all start from the layers below it.
    changes: Vec<Change>,
    /// The values of one clip's tracks.
    samples: Vec<glam::Vec4>,
}

/// NaN marks a channel that nothing has moved, so a sum that gives it becomes another value that poses nothing.
#[inline]
fn number(value: f32) -> f32 {
    if value < f32::INFINITY { value } else { f32::INFINITY }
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
        if !self.repertoire.has_switches {
            return character.switch_to(&switches);
        }
        for (index, layer) in
            self.layers.iter_mut().enumerate().filter(|(_, layer)| layer.weight >= 0.5)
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
                if layer.mask.lets_through(own.channels.all[switch.channel].place) {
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
        character.switch_to(&switches);
    }

    /// How much of a clip on a layer the later layers leave showing, in the track that shows most.
    pub(super) fn exposure(&self, index: usize, clip: &Clip, character: &Character) -> f32 {
        let channels = &character.channels().all;
        let mut most: Option<f32> = None;
        for &track in &clip.tracks.channels {
            let channel = &channels[track];
            if !self.layers[index].moves(channel) {
                continue;
            }
            let mut showing = 1.0;
            for (above, layer) in self.layers.iter().enumerate().skip(index + 1) {
                if !layer.is_additive && layer.moves(channel) {
                    showing *= 1.0 - layer.weight * self.share_in(above, track);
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
                if clip.tracks.channels.contains(&channel) {
                    sum += share * part;
                }
            }
        }
        sum
    }

    /// Lays one layer over the values of those below it.
    fn mix_layer(&mut self, index: usize, channels: &Channels, rig: &Rig, board: &mut Board) {
        let (values, touched, mut count) =
            (&mut board.values[..], &mut board.touched[..], board.count);
        let layer = &self.layers[index];
        let (progress, mut is_wide) = (layer.progress(), false);
        for (entry, playing) in layer.playing.iter().enumerate() {
            let (motion, share) = (
                self.repertoire.motion(index, playing),
                layer.weight * layer.share_at(entry, progress),
            );
            is_wide |= !playing.turns.is_empty();
            for (clip, slot) in motion.clips.iter().zip(motion.slots) {
                let Some((clip, part)) = *clip else { continue };
                let weight = share * part;
                if weight == 0.0 {
                    continue;
                }
                let samples =
                    clip.tracks.sample(motion.time_in(clip, playing.time), &mut board.samples);
                let tracks = clip.tracks.channels.iter().copied().zip(samples.iter().copied());
                // Nearly all layers, nearly always, lie wholly over what is below them.
                if weight == 1.0 && !layer.is_additive && layer.mask.names.is_none() {
                    for (track, value) in tracks {
                        touched[count] = track;
                        count += usize::from(
                            std::mem::replace(&mut values[track], number(value)).is_nan(),
                        );
                    }
                    continue;
                }
                for (track, value) in tracks.filter(|(track, _)| layer.moves(&channels.all[*track]))
                {
                    let (channel, below) = (&channels.all[track], &mut values[track]);
                    if below.is_nan() {
                        *below = channels.rest(channel, rig);
                        touched[count] = track;
                        count += 1;
                    }
                    let wanted = match layer.is_additive {
                        false => value,
                        true if channel.is_factor() => *below * value,
                        true => *below + value,
                    };
                    let (difference, is_rotation) = (wanted - *below, channel.is_rotation());
                    if weight == 1.0 {
                        *below = number(wanted);
                        continue;
                    }
                    is_wide |= is_rotation && difference.abs() >= turns::NARROW;
                    board.changes.push(Change {
                        channel: track,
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
        board.count = count;
        let (changes, layer) = (&mut board.changes, &mut self.layers[index]);
        if is_wide {
            turns::shorten(changes, &mut layer.playing);
        }
        for change in changes.drain(..) {
            values[change.channel] =
                number(values[change.channel] + change.difference * change.weight);
        }
    }

    pub(super) fn mix_into(&mut self, character: &mut Character) {
        self.mix_within(character, 0.0);
    }

    /// Returns whether it has posed the character, which it need not while that stays within an `allowance`.
    pub(super) fn mix_within(&mut self, character: &mut Character, allowance: f32) -> bool {
        self.switch(character);
        BOARD.with_borrow_mut(|board| {
            let appearance = character.appearance();
            let (rig, channels) = (&appearance.rig, &*appearance.channels);
            if board.touched.len() <= channels.all.len() {
                board.values.resize(channels.all.len(), f32::NAN);
                board.touched.resize(channels.all.len() + 1, 0);
            }
            for index in 0..self.layers.len() {
                self.layers[index].mask.fit(appearance);
                self.mix_layer(index, channels, rig, board);
            }
            let (values, touched) =
                (&mut board.values[..], &board.touched[..std::mem::take(&mut board.count)]);
            let values = touched
                .iter()
                .map(|&channel| (channel, std::mem::replace(&mut values[channel], f32::NAN)));
            character.take_values(values, allowance, self.springs.swayed())
        })
    }
}
