//! One character, swaying through its morphs.

use inkfolk::{
    Character, Color, Frame, Library, Rect, Result,
    app::{App, Tick},
    glam::{Affine2, Vec2},
};
use std::f64::consts::TAU;

const BACKGROUND: Color = Color([238, 232, 218, 255]);
const HIGHLIGHT: Color = Color([255, 244, 160, 120]);
/// Around the figure, as a share of its height.
const MARGIN: f32 = 0.08;

pub struct Showcase {
    character: Character,
    view: Rect,
    title: String,
}

/// From 0 to 1 and back, starting at `start`.
fn sway(time: f64, period: f64, start: f32) -> f32 {
    let phase = f64::from(1.0 - 2.0 * start.clamp(0.0, 1.0)).acos();
    (0.5 - 0.5 * (phase + TAU * time / period).cos()) as f32
}

/// 0, but for a brief rise to 1 every few seconds.
fn blink(time: f64) -> f32 {
    const PERIOD: f64 = 3.7;
    const HALF_LENGTH: f64 = 0.14;
    (1.0 - (time % PERIOD - (PERIOD - HALF_LENGTH)).abs() / HALF_LENGTH).max(0.0) as f32
}

impl Showcase {
    pub fn new(library: &Library) -> Result<Self> {
        let catalog = library.catalog();
        let race = catalog.races().next().filter(|_| !catalog.has_race("human")).unwrap_or("human");
        let character = Character::new(library, race)?;
        let bounds = character.bounds();
        Ok(Self {
            character,
            view: bounds.grown(bounds.size().y * MARGIN),
            title: "inkfolk".to_owned(),
        })
    }

    fn pose(&mut self, time: f64) {
        for index in 0..self.character.places().len() {
            let place = &self.character.places()[index];
            // Places of one slot keep in step, as a pair of arms should.
            let period =
                4.0 + f64::from(place.slot().bytes().map(u32::from).sum::<u32>() % 7) * 0.6;
            let rest = place.rest_pose().morph;
            self.character.poses_mut()[index].morph =
                Vec2::new(sway(time, period, rest.x), sway(time, period * 1.618, rest.y));
        }
        let glance = (time * 0.9).sin() as f32;
        let face = [
            ("eyes", "blink", blink(time)),
            ("mouth", "smile", sway(time, 5.3, 0.0)),
            ("pupils", "look_left", -glance),
            ("pupils", "look_right", glance),
        ];
        for (place, expression, weight) in face {
            // Other art need not have these.
            let _ = self.character.express(place, expression, weight);
        }
    }
}

impl App for Showcase {
    fn update(&mut self, tick: &Tick, frame: &mut Frame) -> Result<()> {
        self.pose(tick.time);
        frame.clear();
        frame.background = BACKGROUND;
        frame.view = self.view.fitted_into(Rect::new(Vec2::ZERO, tick.size.as_vec2()));
        self.character.draw(frame, Affine2::IDENTITY, 0);

        self.title.truncate("inkfolk".len());
        if let Some(hit) = &tick.hovered {
            frame
                .instances
                .iter_mut()
                .filter(|instance| instance.tag == hit.tag)
                .for_each(|instance| instance.highlight = HIGHLIGHT);
            self.title.extend([": ", self.character.places()[Character::untag(hit.tag).1].name()]);
        }
        Ok(())
    }

    fn title(&self) -> &str {
        &self.title
    }
}
