//! The options that `render` and `pick` share, and the frame that they make of a target.

use crate::target::Target;
use clap::{Args, ValueEnum};
use inkfolk::{
    Color, Diagnostic, Frame, Instance, Quality, Rect, Result,
    glam::{Affine2, UVec2, Vec2},
};

/// The longer side of a picture whose target gives it no size worth having.
const USUAL_SIDE: f32 = 512.0;
/// A page smaller than this, such as `viewBox="0 0 1 1"`, is in units and not in pixels.
const SMALLEST_PAGE: f32 = 8.0;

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
    /// What to show, in the target's units [default: a drawing's page, a character's bounds]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = parse_view)]
    view: Option<Rect>,
    /// Where in a part's grid, from 0 to 1; for a character, in its root's
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_morph)]
    morph: Option<Vec2>,
    /// Sets a key of a character, such as parts.hair.variant=bob or colors.skin=#c68a5b
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = parse_setting)]
    settings: Vec<(String, String)>,
    /// Plays a clip on a character; repeat it to layer several
    #[arg(long = "animation", value_name = "ID")]
    pub animations: Vec<String>,
    /// Seconds into the clips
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

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned()))
        .ok_or("write a key and a value, as in hair.variant=bob")
}

/// A picture that is ready to draw.
pub struct Shot {
    pub frame: Frame,
    pub size: UVec2,
}

impl Options {
    pub fn quality(&self) -> Quality {
        match self.quality {
            QualityName::High => Quality::High,
            QualityName::Live => Quality::Live,
        }
    }

    pub fn shoot(&self, target: &mut Target) -> Result<Shot> {
        let mut frame =
            Frame { background: self.background.unwrap_or_default(), ..Frame::default() };
        let morph = self.morph.unwrap_or_default();
        let page = match target {
            Target::Character(character) => {
                self.settings
                    .iter()
                    .try_for_each(|(key, value)| character.set(key, value).map(drop))?;
                let mut animator = inkfolk::Animator::new(character);
                for (index, clip) in self.animations.iter().enumerate() {
                    animator.layer(index).play(clip, 0.0)?;
                }
                animator.run_to(character, self.time);
                self.morph.into_iter().for_each(|morph| character.poses_mut()[0].morph = morph);
                character.draw(&mut frame, Affine2::IDENTITY, 0);
                None
            }
            _ if !self.settings.is_empty() => {
                return Err(Diagnostic::error(
                    "--set changes a character, and this target is a drawing or a part",
                ));
            }
            Target::Drawing(artwork) => {
                frame.instances.push(Instance::new(artwork.clone()));
                Some((artwork.variants()[0].page, artwork.variants()[0].size))
            }
            Target::Part(part) => {
                part.draw(morph, &mut frame);
                Some(part.page())
            }
        };

        // `shape` is what the view looks like: a page may be stretched by its file.
        let (view, shape) = match (self.view, page) {
            (Some(view), _) => (view, None),
            (None, Some((page, size))) => (page, Some(size)),
            (None, None) => (frame.bounds(), None),
        };
        if view.size().min_element() <= 0.0 {
            return Err(Diagnostic::error(
                "this target paints nothing, so it has no bounds to show",
            )
            .help("give --view"));
        }
        let own_size = shape.filter(|size| size.max_element() >= SMALLEST_PAGE);
        let shape = shape.unwrap_or(view.size());
        let scale = match (self.size, self.width) {
            (Some(size), _) => (size.as_vec2() / shape).min_element(),
            (None, Some(width)) => width as f32 / shape.x,
            (None, None) => own_size.map_or(USUAL_SIDE / shape.max_element(), |_| 1.0),
        };
        // Rounding must not turn a whole number of pixels into one more.
        let size = self
            .size
            .unwrap_or_else(|| (shape * scale * (1.0 - 1e-6)).ceil().as_uvec2().max(UVec2::ONE));
        let corner = self.size.map_or(Vec2::ZERO, |size| (size.as_vec2() - shape * scale) * 0.5);
        let zoom = shape * scale / view.size();
        frame.view = Affine2::from_scale_angle_translation(zoom, 0.0, corner - view.min * zoom);
        Ok(Shot { frame, size })
    }
}
