//! How a target is framed and posed.

use super::Target;
use crate::{
    animation::Animator,
    character::Character,
    diagnostic::{Diagnostic, Result},
    drawing::{Color, Rect},
    frame::{Frame, Instance},
};
#[cfg(feature = "scene")]
use crate::{
    scene::{self, Camera},
    world::Tick,
};
use glam::{Affine2, UVec2, Vec2};

/// The longer side of a picture whose target gives it no size worth having.
const USUAL_SIDE: f32 = 512.0;
/// A page smaller than this, such as `viewBox="0 0 1 1"`, is in units and not in pixels.
const SMALLEST_PAGE: f32 = 8.0;

/// What a picture of a target shows. These are the options of `inkfolk render`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shot {
    /// In pixels. The height follows, rounded up.
    pub width: Option<u32>,
    /// In pixels. The view is fitted into its middle.
    pub size: Option<UVec2>,
    /// In the target's units. Default: a drawing's page, a scene's camera, or else the bounds.
    pub view: Option<Rect>,
    /// Of a part, or of a character's root.
    pub morph: Option<Vec2>,
    /// Keys of a character and their values, as for [`Character::set`].
    pub settings: Vec<(String, String)>,
    /// Clips for a character, each on a layer over those before it.
    pub animations: Vec<String>,
    /// Seconds into the clips, or for which a scene runs.
    pub time: f64,
    /// Default: a scene's own, or else clear.
    pub background: Option<Color>,
}

/// A picture that is ready to draw.
#[derive(Clone, Debug)]
pub struct Still {
    /// What it shows.
    pub frame: Frame,
    /// In pixels.
    pub size: UVec2,
}

impl Shot {
    pub(super) fn dress(&self, character: &mut Character) -> Result<()> {
        self.settings.iter().try_for_each(|(key, value)| character.set(key, value).map(drop))
    }

    /// With a `period`, the clips have all started again at each multiple of it.
    pub(super) fn posed(
        &self,
        character: &mut Character,
        clips: &[String],
        time: f64,
        period: Option<f64>,
    ) -> Result<Frame> {
        let mut animator = Animator::new(character);
        for (index, clip) in clips.iter().enumerate() {
            animator.layer(index).play(clip, 0.0)?;
        }
        if !clips.is_empty() {
            animator.run_within(character, time, period);
        }
        if let Some(morph) = self.morph {
            character.poses_mut()[0].morph = morph;
        }
        let mut frame =
            Frame { background: self.background.unwrap_or_default(), ..Frame::default() };
        character.draw(&mut frame, Affine2::IDENTITY, 0);
        Ok(frame)
    }

    /// Poses a target and frames it.
    pub fn take(&self, target: &mut Target) -> Result<Still> {
        let mut frame = Frame::default();
        let mut page = None;
        match target {
            Target::Character(character) => {
                self.dress(character)?;
                frame = self.posed(character, &self.animations, self.time, None)?;
            }
            _ if !self.settings.is_empty() || !self.animations.is_empty() => {
                return Err(Diagnostic::error(
                    "--set and --animation change a character, and this target is a drawing, a part or a scene",
                ));
            }
            Target::Drawing(artwork) => {
                frame.instances.push(Instance::new(artwork.clone()));
                page = Some((artwork.variants()[0].page, Some(artwork.variants()[0].size)));
            }
            Target::Part(part) => {
                part.draw(self.morph.unwrap_or_default(), &mut frame);
                page = Some((part.page().0, Some(part.page().1)));
            }
            #[cfg(feature = "scene")]
            Target::Scene(world) => {
                // The last seconds go by in frames, which springs need.
                let (time, frames) =
                    (self.time.max(0.0), (self.time * 60.0).ceil().clamp(0.0, 240.0));
                let run_up = time.min(frames / 60.0);
                let steps = [time - run_up]
                    .into_iter()
                    .chain(std::iter::repeat_n(run_up / frames, frames as usize));
                for seconds in steps.filter(|seconds| *seconds > 0.0) {
                    world.run(Tick::Timed(seconds as f32));
                }
                scene::draw(world, &mut frame, None);
                frame.background =
                    world.singleton::<Camera>().map_or(Color::CLEAR, |camera| camera.background);
                page = world.singleton::<Camera>().map(|camera| (camera.area(), None));
            }
        }
        frame.background = self.background.unwrap_or(frame.background);
        let (view, size) = self.framing(|| page.unwrap_or_else(|| (frame.bounds(), None)))?;
        Ok(Still { frame: Frame { view, ..frame }, size })
    }

    /// The view's transform and the picture's size. `usual` gives the target's own view, and the
    /// size in pixels that its file gives that, by which a page may be stretched.
    pub(super) fn framing(
        &self,
        usual: impl FnOnce() -> (Rect, Option<Vec2>),
    ) -> Result<(Affine2, UVec2)> {
        let (view, shape) = self.view.map_or_else(usual, |view| (view, None));
        if !(view.size().min_element() > 0.0 && view.size().is_finite()) {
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
        Ok((Affine2::from_scale_angle_translation(zoom, 0.0, corner - view.min * zoom), size))
    }
}
