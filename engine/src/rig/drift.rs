//! How far a rig's pose has fallen behind its channels.

use super::{
    bones::Rig,
    channels::{Channel, Channels, Effect},
    pose::{Pose, Property},
};

#[derive(Clone, Copy, Debug)]
struct Value {
    channel: u32,
    /// About how far a change of one moves the rig's farthest point.
    lever: f32,
    posed: f32,
    now: f32,
}

/// The channels that moved a rig when it was last posed, with their values then and now.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drift(Vec<Value>);

/// As a share of the rig's size, unless it moves by as much whatever that is.
fn lever(channel: &Channel, size: f32) -> f32 {
    /// For what jumps, so that any change counts.
    const JUMP: f32 = 1e9;
    match channel.effect {
        Effect::None | Effect::Switch => 0.0,
        Effect::Add(number) if number == Property::X as u8 || number == Property::Y as u8 => 1.0,
        Effect::Reach(_, 0 | 1) => 1.0,
        Effect::Add(number) if number == Property::Rotation as u8 => 0.4 * size * 1f32.to_radians(),
        Effect::Add(number) if number >= Pose::FIRST_BEND => 0.2 * size * 1f32.to_radians(),
        Effect::Multiply(_) | Effect::Reach(..) => 0.4 * size,
        Effect::Set(Property::MorphX | Property::MorphY)
        | Effect::Expression(_)
        | Effect::Slider(_) => 0.1 * size,
        Effect::Set(Property::Opacity) | Effect::Color(..) => 0.5 * size,
        Effect::Add(_) | Effect::Set(_) | Effect::Flip => JUMP * size,
    }
}

impl Drift {
    /// Takes the values that some channels have now. Returns about how far they would move any point from where
    /// it was posed, which is endless if they are other channels than then.
    #[inline]
    pub fn follow(
        &mut self,
        rig: &Rig,
        channels: &Channels,
        values: impl ExactSizeIterator<Item = (usize, f32)>,
    ) -> f32 {
        let mut squares = 0.0;
        if self.0.len() != values.len() {
            self.0.reserve_exact(values.len().saturating_sub(self.0.len()));
            self.0.resize(
                values.len(),
                Value { channel: u32::MAX, lever: 0.0, posed: 0.0, now: 0.0 },
            );
            squares = f32::INFINITY;
        }
        for (value, (channel, now)) in self.0.iter_mut().zip(values) {
            if value.channel as usize != channel {
                *value = Value {
                    channel: channel as u32,
                    lever: lever(&channels.all[channel], rig.size()),
                    posed: now,
                    now,
                };
                squares = f32::INFINITY;
            }
            value.now = now;
            squares += ((now - value.posed) * value.lever).powi(2);
        }
        // Most channels move other parts than each other, so they do not simply add up.
        if squares < f32::INFINITY { squares.sqrt() } else { f32::INFINITY }
    }

    pub fn values(&self) -> impl Iterator<Item = (usize, f32)> {
        self.0.iter().map(|value| (value.channel as usize, value.now))
    }

    /// The rig has been posed with them.
    pub fn settle(&mut self) {
        for value in &mut self.0 {
            value.posed = value.now;
        }
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }
}
