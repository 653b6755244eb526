//! Where the figures stand, and how they move.

use crate::art::Figure;
use inkfolk::{
    Color, Frame, Instance,
    glam::{Affine2, Mat2, UVec2, Vec2},
};
use std::sync::Arc;

pub const SIZE: UVec2 = UVec2::new(1920, 1080);
pub const BACKGROUND: Color = Color::WHITE;

pub struct Layout {
    pub name: &'static str,
    pub grid: UVec2,
    /// The longer side of a figure's page.
    pub pixels: f32,
    pub has_effects: bool,
}

const fn layout(name: &'static str, columns: u32, rows: u32, pixels: f32) -> Layout {
    Layout { name, grid: UVec2::new(columns, rows), pixels, has_effects: false }
}

pub const CROWD: Layout = layout("crowd", 40, 25, 96.0);
pub const PARTY: Layout = layout("party", 8, 3, 400.0);
pub const LAYOUTS: [Layout; 5] = [
    layout("hero", 1, 1, 1000.0),
    PARTY,
    CROWD,
    layout("horde", 125, 80, 48.0),
    Layout { has_effects: true, ..layout("effects", 15, 8, 200.0) },
];

pub struct Actor {
    /// An index into the scene's figures.
    pub figure: usize,
    pub position: Vec2,
    scale: f32,
    center: Vec2,
    phase: f32,
}

pub struct Scene {
    pub name: &'static str,
    pub pixels: f32,
    pub figures: Vec<Arc<Figure>>,
    pub actors: Vec<Actor>,
}

impl Actor {
    /// Its morph weight and its transform. No two frames give the same.
    pub fn pose(&self, frame: u32) -> (f32, Affine2) {
        let swing = |speed: f32| ((self.phase + speed * frame as f32).fract() * 2.0 - 1.0).abs();
        // The tangent of half the angle, which gives a rotation without trigonometry.
        let half = (swing(0.013_717) - 0.5) * 0.3;
        let turn = Vec2::new(1.0 - half * half, 2.0 * half) * (self.scale / (1.0 + half * half));
        let matrix = Mat2::from_cols(turn, turn.perp());
        (
            0.02 + 0.96 * swing(0.021_103),
            Affine2::from_mat2_translation(matrix, self.position - matrix * self.center),
        )
    }
}

impl Scene {
    pub fn new(layout: &Layout, figures: &[Arc<Figure>]) -> Self {
        let mut figures = figures.to_vec();
        if layout.has_effects {
            figures = figures.iter().map(|figure| Arc::new(figure.with_effects())).collect();
        }
        if layout.grid == UVec2::ONE {
            // A lone figure is the one with the middle number of points.
            figures.sort_by_cached_key(|figure| {
                figure.drawings[0]
                    .shapes
                    .iter()
                    .flat_map(|shape| &shape.contours)
                    .map(|contour| contour.points.len())
                    .sum::<usize>()
            });
            figures = vec![figures.swap_remove(figures.len() / 2)];
        }
        let margin = Vec2::splat(layout.pixels * 0.4);
        let actor = |index: u32| {
            let figure = index as usize % figures.len();
            let (page, phase) =
                (figures[figure].drawings[0].page, (index as f32 * 0.618_034).fract());
            let cell = UVec2::new(index % layout.grid.x, index / layout.grid.x).as_vec2();
            let share = if layout.grid == UVec2::ONE {
                Vec2::splat(0.5)
            } else {
                cell / (layout.grid - 1).as_vec2()
            };
            let position = margin + share * (SIZE.as_vec2() - 2.0 * margin) + phase;
            Actor {
                figure,
                position,
                scale: layout.pixels / page.size().max_element(),
                center: page.center(),
                phase,
            }
        };
        let actors = (0..layout.grid.element_product()).map(actor).collect();
        Self { name: layout.name, pixels: layout.pixels, figures, actors }
    }

    /// The scene for inkfolk, at its first frame.
    pub fn frame(&self) -> Frame {
        let instances = self
            .actors
            .iter()
            .map(|actor| Instance::new(self.figures[actor.figure].artwork.clone()))
            .collect();
        let mut frame = Frame { background: BACKGROUND, instances, ..Frame::default() };
        self.pose(&mut frame, 0);
        frame
    }

    pub fn pose(&self, frame: &mut Frame, number: u32) {
        for (actor, instance) in self.actors.iter().zip(frame.instances.iter_mut()) {
            (instance.morph.x, instance.transform) = actor.pose(number);
        }
    }

    /// The actors that may reach into these rows of pixels.
    pub fn actors_in(&self, rows: std::ops::Range<u32>) -> Vec<&Actor> {
        let reaches = |actor: &&Actor| {
            let reach = self.figures[actor.figure].artwork.reach().intersection(
                self.figures[actor.figure].drawings[0].page.grown(self.pixels / actor.scale),
            );
            let radius = (reach.max - actor.center).max(actor.center - reach.min) * actor.scale;
            let height = radius.y + radius.x * 0.3 + 1.0;
            actor.position.y + height > rows.start as f32
                && actor.position.y - height < rows.end as f32
        };
        self.actors.iter().filter(reaches).collect()
    }
}
