//! A clip's numbers over time, laid out to be read four tracks at once, and with few branches.

use crate::doc::Easing;
use glam::Vec4;

/// A time that is typed to three decimals lies within this many seconds of the frame that it is for.
pub(crate) const KEY_SLACK: f32 = 0.000_51;

/// A clip's length is cut into this many equal sections.
const SECTIONS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Key {
    pub time: f32,
    /// When it takes over from the key before it: where the value jumps, a little before its time.
    pub start: f32,
    pub value: f32,
    pub ease: Easing,
}

/// A stretch of time in which none of four tracks passes a key. Each is on its way from one key to
/// the next, or holds a value.
#[derive(Clone, Debug)]
struct Span {
    end: f32,
    time: Vec4,
    length: Vec4,
    value: Vec4,
    rise: Vec4,
    eases: [Easing; 4],
}

impl Span {
    fn new(tracks: &[Vec<Key>], start: f32, end: f32) -> Self {
        let eases = std::array::from_fn(|_| Easing::Linear.tabled());
        let mut span = Self {
            end,
            time: Vec4::ZERO,
            length: Vec4::INFINITY,
            value: Vec4::ZERO,
            rise: Vec4::ZERO,
            eases,
        };
        for (lane, keys) in tracks.iter().enumerate() {
            let next = keys.partition_point(|key| key.start <= start);
            let from = &keys[next.saturating_sub(1)];
            span.value[lane] = from.value;
            if let Some(to) = keys.get(next).filter(|_| next > 0) {
                span.time[lane] =
                    if from.ease.is_stepped() { from.time - KEY_SLACK } else { from.time };
                (span.length[lane], span.rise[lane]) = (to.time - from.time, to.value - from.value);
                span.eases[lane] = from.ease.tabled();
            }
        }
        span
    }
}

/// Up to four tracks.
#[derive(Clone, Debug)]
struct Group {
    spans: Box<[Span]>,
    /// For each section, a span that starts no later than that does.
    firsts: [u16; SECTIONS],
}

impl Group {
    fn new(tracks: &[Vec<Key>], duration: f32) -> Self {
        let mut borders = Vec::from_iter(tracks.iter().flatten().map(|key| key.start));
        borders.extend([f32::NEG_INFINITY, f32::INFINITY]);
        borders.sort_by(f32::total_cmp);
        borders.dedup();
        let spans: Box<[Span]> =
            borders.windows(2).map(|ends| Span::new(tracks, ends[0], ends[1])).collect();
        let firsts = std::array::from_fn(|section| {
            // Rounding may put a time in the section after its own.
            let start = duration * ((section as f32 - 1e-3).max(0.0) / SECTIONS as f32);
            spans.partition_point(|span| span.end <= start).min(u16::MAX.into()) as u16
        });
        Self { spans, firsts }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracks {
    /// Each track's target, by its index among the catalog's.
    pub channels: Vec<usize>,
    groups: Vec<Group>,
    sections_per_second: f32,
}

impl Tracks {
    /// Each is a channel, and at least one key in order.
    pub(super) fn new(tracks: Vec<(usize, Vec<Key>)>, duration: f32) -> Self {
        let (channels, keys): (_, Vec<_>) = tracks.into_iter().unzip();
        let groups = keys.chunks(4).map(|tracks| Group::new(tracks, duration)).collect();
        Self { channels, groups, sections_per_second: SECTIONS as f32 / duration }
    }

    /// Each track's value at a time within its clip. `scratch` is where they are put.
    #[inline]
    pub fn sample<'a>(&self, time: f32, scratch: &'a mut Vec<Vec4>) -> &'a [f32] {
        let section = usize::from((time * self.sections_per_second) as u8).min(SECTIONS - 1);
        scratch.clear();
        scratch.extend(self.groups.iter().map(|group| {
            let later = &group.spans[group.firsts[section].into()..];
            let span = if time < later[0].end {
                &later[0]
            } else {
                &later[later.partition_point(|span| span.end <= time)]
            };
            let progress = (Vec4::splat(time) - span.time).max(Vec4::ZERO) / span.length;
            span.value + span.rise * Easing::at_each(&span.eases, progress)
        }));
        &bytemuck::cast_slice(scratch)[..self.channels.len()]
    }
}
