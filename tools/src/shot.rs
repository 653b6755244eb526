//! The options that `render`, `pick` and `sheet` share.

use clap::{Args, ValueEnum};
use inkfolk::{
    Color, Quality, Rect,
    export::Shot,
    glam::{UVec2, Vec2},
};

#[derive(Clone, Copy, ValueEnum)]
enum QualityName {
    /// 16 samples a pixel, and finer curves
    High,
    /// Exactly what a window draws
    Live,
}

#[derive(Args)]
pub struct Options {
    /// The picture's width in pixels; its height follows
    #[arg(long, value_name = "N", conflicts_with = "size", value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
    /// The picture's size in pixels; the view is fitted into it
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    /// What to show, in the target's units [default: a drawing's page, a character's bounds, a scene's camera]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = parse_view)]
    view: Option<Rect>,
    /// Where in a part's grid, from 0 to 1; for a character, in its root's
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_morph)]
    morph: Option<Vec2>,
    /// Sets a key of a character, such as parts.hair.variant=bob or colors.skin=#c68a5b
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = parse_setting)]
    settings: Vec<(String, String)>,
    /// Plays a clip on a character; repeat it, or write walk+wave, to layer several
    #[arg(long = "animation", value_name = "ID")]
    pub animations: Vec<String>,
    /// Seconds into the clips, or for which a scene runs
    #[arg(long, value_name = "T", default_value_t = 0.0, allow_hyphen_values = true, value_parser = parse_time)]
    time: f64,
    /// Any CSS colour [default: clear]
    #[arg(long, value_name = "COLOR", value_parser = parse_color)]
    background: Option<Color>,
    /// How finely to draw
    #[arg(long, value_enum, default_value = "high")]
    quality: QualityName,
}

fn numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f32| number.is_finite()))
        .collect();
    numbers?.try_into().ok()
}

pub fn parse_color(text: &str) -> Result<Color, String> {
    text.parse::<Color>().map_err(|fault| fault.message)
}

fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)));
    size.filter(|size| size.min_element() > 0).ok_or("write a width and a height, as in 640x480")
}

fn parse_view(text: &str) -> Result<Rect, &'static str> {
    let view = numbers(text)
        .map(|[x, y, width, height]| Rect::new(Vec2::new(x, y), Vec2::new(width, height)));
    view.filter(|view| view.size().min_element() > 0.0)
        .ok_or("write four numbers, as in 0,0,100,150, with the last two above zero")
}

fn parse_morph(text: &str) -> Result<Vec2, &'static str> {
    let morph = numbers(text)
        .map(Vec2::from_array)
        .filter(|morph| morph.min_element() >= 0.0 && morph.max_element() <= 1.0);
    morph.ok_or("write two numbers from 0 to 1, as in 0.5,0")
}

fn parse_time(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|time: &f64| time.is_finite())
        .ok_or("write a number of seconds, as in 0.5")
}

/// A shot parses the two into an [`Edit`](inkfolk::character::Edit), whose faults can quote them.
fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned()))
        .ok_or("write a key and a value, as in hair.variant=bob")
}

/// `walk+wave` is two clips, layered.
pub fn clips_of(take: &str) -> Vec<String> {
    take.split('+').map(str::to_owned).collect()
}

impl Options {
    pub fn quality(&self) -> Quality {
        match self.quality {
            QualityName::High => Quality::High,
            QualityName::Live => Quality::Live,
        }
    }

    pub fn shot(&self) -> Shot {
        let Self { width, size, view, morph, time, background, .. } = *self;
        Shot {
            width,
            size,
            view,
            morph,
            settings: self.settings.clone(),
            animations: self.animations.iter().flat_map(|take| clips_of(take)).collect(),
            time,
            background,
        }
    }
}
