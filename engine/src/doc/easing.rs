//! CSS easing functions.

use crate::{diagnostic::Diagnostic, drawing::ROUNDER};
use glam::Vec4;
use kurbo::{CubicBez, ParamCurve, common::solve_itp};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, de::Error as _};
use std::sync::{Arc, LazyLock, Mutex};

/// A curve is looked up, not solved, in every frame. With this many stretches the usual ones are
/// right to 0.00002.
const STRETCHES: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Easing {
    #[default]
    Linear,
    Curve(Arc<[f32; STRETCHES + 1]>),
    Steps {
        count: u16,
        jumps: u16,
        jumps_at_start: bool,
    },
    /// Inputs in order, each with its output.
    Points(Arc<[[f32; 2]]>),
}

impl Easing {
    pub const HOLD: Self = Self::Steps { count: 1, jumps: 1, jumps_at_start: false };

    pub fn is_stepped(&self) -> bool {
        matches!(self, Self::Steps { .. })
    }

    /// The same, with a straight line as a table too. Then keys of both kinds are read alike, and its values are still exact.
    pub fn tabled(&self) -> Self {
        static LINE: LazyLock<Easing> = LazyLock::new(|| {
            Easing::Curve(Arc::new(std::array::from_fn(|index| index as f32 / STRETCHES as f32)))
        });
        if *self == Self::Linear { &LINE } else { self }.clone()
    }

    /// Four at once.
    #[inline]
    pub fn at_each(eases: &[Self; 4], progress: Vec4) -> Vec4 {
        let [Self::Curve(a), Self::Curve(b), Self::Curve(c), Self::Curve(d)] = eases else {
            return Vec4::from_array(std::array::from_fn(|lane| eases[lane].at(progress[lane])));
        };
        look_up([a, b, c, d], progress)
    }

    /// `progress` is from 0 up to, but not including, 1.
    #[inline(never)]
    fn at(&self, progress: f32) -> f32 {
        match self {
            Self::Linear => progress,
            Self::Curve(table) => look_up([table; 4], Vec4::splat(progress)).x,
            Self::Steps { count, jumps, jumps_at_start } => {
                // A time such as 0.3 is meant to be on its step, though it rounds to just before it.
                let step = ((progress * f32::from(*count) + 1e-5) as u16).min(count - 1);
                f32::from(step + u16::from(*jumps_at_start)) / f32::from(*jumps)
            }
            Self::Points(points) => {
                let next = points.partition_point(|[input, _]| *input <= progress);
                let next = next.clamp(1, points.len() - 1);
                let ([x0, y0], [x1, y1]) = (points[next - 1], points[next]);
                if x1 > x0 { y0 + (y1 - y0) * (progress - x0) / (x1 - x0) } else { y1 }
            }
        }
    }

    fn curve(handles: [f32; 4]) -> Option<Self> {
        static KNOWN: LazyLock<Mutex<FxHashMap<[u32; 4], Easing>>> = LazyLock::new(Mutex::default);
        let [x1, y1, x2, y2] = handles.map(f64::from);
        let curve = CubicBez::new((0.0, 0.0), (x1, y1), (x2, y2), (1.0, 1.0));
        let output = |index: usize| match index as f64 / STRETCHES as f64 {
            end @ (0.0 | 1.0) => end as f32,
            x => {
                let t = solve_itp(|t| curve.eval(t).x - x, 0.0, 1.0, 1e-9, 1, 0.2, -x, 1.0 - x);
                curve.eval(t).y as f32
            }
        };
        [x1, x2].iter().all(|x| (0.0..=1.0).contains(x)).then(|| {
            let mut known = crate::sync::lock(&KNOWN);
            let make = || Self::Curve(Arc::new(std::array::from_fn(output)));
            known.entry(handles.map(f32::to_bits)).or_insert_with(make).clone()
        })
    }

    fn steps(count: &str, position: &str) -> Option<Self> {
        let count: u16 = count.parse().ok().filter(|count| *count > 0)?;
        let (jumps, jumps_at_start) = match position {
            "end" | "jump-end" => (count, false),
            "start" | "jump-start" => (count, true),
            "jump-none" if count > 1 => (count - 1, false),
            "jump-both" => (count.checked_add(1)?, true),
            _ => return None,
        };
        Some(Self::Steps { count, jumps, jumps_at_start })
    }

    /// Each stop is an output and up to two percentages. Those without one are spread evenly.
    fn points(stops: &[&str]) -> Option<Self> {
        let mut points: Vec<(Option<f32>, f32)> = Vec::new();
        for stop in stops {
            let mut words = stop.split_whitespace();
            let (output, count) = (number(words.next()?)?, points.len());
            for word in words {
                points.push((Some(number(word.strip_suffix('%')?)? / 100.0), output));
            }
            points.extend((points.len() == count).then_some((None, output)));
        }
        let [(first, _), .., (last, _)] = &mut points[..] else { return None };
        (*first, *last) = (first.or(Some(0.0)), last.or(Some(1.0)));
        let mut input = f32::MIN;
        let spread = (0..points.len()).map(|index| {
            let (gap, next) =
                (1..).zip(&points[index..]).find_map(|(gap, point)| Some((gap, point.0?)))?;
            input = if gap == 1 {
                next.max(input)
            } else {
                input + (next - input).max(0.0) / gap as f32
            };
            Some([input, points[index].1])
        });
        spread.collect::<Option<_>>().map(Self::Points)
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        let (name, arguments): (&str, Vec<&str>) = match text.split_once('(') {
            Some((name, rest)) => {
                (name, rest.strip_suffix(')')?.split(',').map(str::trim).collect())
            }
            None => (&text, Vec::new()),
        };
        match (name, &arguments[..]) {
            ("linear", []) => Some(Self::Linear),
            ("ease", []) => Self::curve([0.25, 0.1, 0.25, 1.0]),
            ("ease-in", []) => Self::curve([0.42, 0.0, 1.0, 1.0]),
            ("ease-out", []) => Self::curve([0.0, 0.0, 0.58, 1.0]),
            ("ease-in-out", []) => Self::curve([0.42, 0.0, 0.58, 1.0]),
            ("step-start", []) => Self::steps("1", "start"),
            ("step-end", []) => Some(Self::HOLD),
            ("steps", [count]) => Self::steps(count, "end"),
            ("steps", [count, position]) => Self::steps(count, position),
            ("cubic-bezier", [a, b, c, d]) => {
                Self::curve([number(a)?, number(b)?, number(c)?, number(d)?])
            }
            ("linear", stops) => Self::points(stops),
            _ => None,
        }
    }
}

#[inline]
fn look_up(tables: [&[f32; STRETCHES + 1]; 4], progress: Vec4) -> Vec4 {
    let place = progress * STRETCHES as f32;
    let rounded = (place - 0.5).min(Vec4::splat(STRETCHES as f32 - 1.0)) + ROUNDER;
    let indices = rounded.to_array().map(|lane| lane.to_bits() as usize % STRETCHES);
    let [low, high] = [0, 1].map(|step| {
        Vec4::from_array(std::array::from_fn(|lane| tables[lane][indices[lane] + step]))
    });
    low + (high - low) * (place - (rounded - ROUNDER))
}

fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() < 1e6)
}

/// The way from one key to the next: a CSS easing, such as `"ease-in".parse()`. It is `linear` by default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ease {
    /// As it was typed. Empty for the default.
    text: String,
    pub(crate) curve: Easing,
}

impl std::str::FromStr for Ease {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        match Easing::parse(text) {
            Some(Easing::Linear) => Ok(Self::default()),
            Some(curve) => Ok(Self { text: text.to_owned(), curve }),
            None if text.contains('(') && !text.contains(')') => Err(Diagnostic::error(format!(
                "`{text}` ends at its comma: put the whole easing in quotes"
            ))),
            None => Err(Diagnostic::error(format!(
                "`{text}` is not a CSS easing, such as linear, ease, ease-in, ease-out, ease-in-out, \
                 steps(4) or \"cubic-bezier(0.3, 0, 0.2, 1)\""
            ))),
        }
    }
}

impl<'de> Deserialize<'de> for Ease {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(|fault: Diagnostic| D::Error::custom(fault.message))
    }
}

impl serde::Serialize for Ease {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(if self.text.is_empty() { "linear" } else { &self.text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn easings_have_the_values_that_css_gives_them() {
        for (text, progress, expected) in [
            ("ease", 0.5, 0.802_403),
            ("ease-in", 0.5, 0.315_357),
            ("Ease-In-Out", 0.25, 0.129_162),
            ("cubic-bezier(0, 0, 1, 1)", 0.3, 0.3),
            ("steps(10)", 0.3, 0.3),
            ("steps(4, start)", 0.0, 0.25),
            ("steps(3, jump-none)", 0.5, 0.5),
            ("steps(3, jump-both)", 0.9, 0.75),
            ("step-end", 0.999_999_9, 0.0),
            ("linear(0, 0.8 25%, 0.9, 1)", 0.625, 0.9),
            ("linear(0, 0.5 25% 75%, 1)", 0.6, 0.5),
        ] {
            let value = Easing::parse(text).unwrap().at(progress);
            assert!((value - expected).abs() < 5e-5, "{text} gives {value}");
        }
        for text in
            ["bounce", "steps(0)", "steps(1, jump-none)", "cubic-bezier(2, 0, 0, 1)", "linear(1)"]
        {
            assert_eq!(Easing::parse(text), None, "{text}");
        }
    }
}
