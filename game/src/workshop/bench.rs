//! The target in the middle, and what is drawn over it.

use super::{Look, Workshop};
use crate::{
    Shared,
    thumbnails::hash,
    ui,
    view::{self, View},
};
use egui::{Align2, Color32, FontId, Sense, Stroke, Ui};
use inkfolk::{
    Character, Color, Frame, Quality,
    app::Tick,
    export::Target,
    glam::{Affine2, Vec2},
};

const BEFORE: Color = Color([220, 60, 60, 200]);
const AFTER: Color = Color([40, 110, 220, 200]);
/// Seconds between onion skins.
const SKIN_STEP: f64 = 1.0 / 12.0;
const JOINT: Color32 = Color32::from_rgb(0xe0, 0x20, 0xc0);

/// Adds another frame's instances to a frame, as a ghost of one colour.
fn add_ghost(frame: &mut Frame, ghost: &Frame, color: Color, opacity: f32) {
    let first_bend = frame.bends.len() as u32;
    frame.bends.extend(&ghost.bends);
    frame.instances.extend(ghost.instances.iter().cloned().map(|instance| inkfolk::Instance {
        bend: instance.bend.map(|bend| first_bend + bend),
        tints: 0..0,
        highlight: color,
        opacity: instance.opacity * opacity,
        ..instance
    }));
}

impl Workshop {
    /// A part's other drawings, or a character's poses just before and after.
    fn skins(&mut self) -> Vec<(Frame, Color)> {
        match &self.target {
            Some(Target::Part(part)) => {
                let skin = |cell: &_| {
                    let mut frame = Frame::default();
                    part.draw(part.grid().morph_of(*cell), &mut frame);
                    (frame, AFTER)
                };
                part.grid().cells().iter().take(24).map(skin).collect()
            }
            Some(Target::Character(_)) if !self.shot.animations.is_empty() => {
                let skin = |steps: f64| {
                    Some((
                        self.still(steps * SKIN_STEP)?.0,
                        if steps < 0.0 { BEFORE } else { AFTER },
                    ))
                };
                [-2.0, 2.0, -1.0, 1.0].into_iter().filter_map(skin).collect()
            }
            _ => Vec::new(),
        }
    }

    fn joints(&self, ui: &Ui, to_points: Affine2, pointer: Option<egui::Pos2>) {
        let morph = self.shot.morph.unwrap_or_default();
        // Each with its place, and its index among that part's bones.
        let mut joints: Vec<(usize, Option<usize>, &str, Vec2)> = match &self.target {
            Some(Target::Part(part)) => part
                .joint_names()
                .filter_map(|name| {
                    Some((
                        0,
                        part.info().bones().position(|bone| bone == name),
                        name,
                        part.joint(name, morph)?,
                    ))
                })
                .collect(),
            Some(Target::Character(character)) => character
                .joints()
                .map(|joint| (joint.place, joint.bone, joint.name, joint.transform.translation))
                .collect(),
            _ => return,
        };
        joints.sort_by_key(|(place, bone, ..)| (*place, *bone));
        let (painter, at) =
            (ui.painter(), |point: Vec2| view::position(to_points.transform_point2(point)));
        for ends in joints.windows(2).filter(|ends| ends[0].0 == ends[1].0 && ends[0].1.is_some()) {
            for stroke in [Stroke::new(5.0, Color32::WHITE), Stroke::new(2.5, ui::ACCENT)] {
                painter.line_segment([at(ends[0].3), at(ends[1].3)], stroke);
            }
        }
        for (_, bone, name, point) in &joints {
            painter.circle(
                at(*point),
                4.0,
                if bone.is_some() { ui::ACCENT } else { JOINT },
                Stroke::new(1.5, Color32::WHITE),
            );
            if joints.len() <= 14
                || pointer.is_some_and(|pointer| pointer.distance(at(*point)) < 14.0)
            {
                let (text, corner) = (
                    painter.layout_no_wrap((*name).to_owned(), FontId::proportional(12.0), ui::INK),
                    at(*point) + egui::vec2(9.0, -7.0),
                );
                painter.rect_filled(
                    egui::Rect::from_min_size(corner, text.size()).expand(2.0),
                    4,
                    Color32::from_white_alpha(210),
                );
                painter.galley(corner, text, ui::INK);
            }
        }
    }

    pub(super) fn bench(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        tick: &Tick,
        frame: &mut Frame,
    ) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        self.view.take_if(|_| response.double_clicked());
        let skins =
            if self.shows_onion && self.look == Look::Painted { self.skins() } else { Vec::new() };
        let Some((still, area)) = self.still(0.0) else {
            *frame = Frame { background: ui::BACKDROP, ..Frame::default() };
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                "It will show here once it loads.",
                FontId::proportional(16.0),
                ui::INK,
            );
            return;
        };
        let view = self.view.get_or_insert_with(|| View::of(area, 0.12));
        view.steer(&response, rect, [1e-4, 1e7]);
        let (view, to_points) = (*view, view.onto(rect));
        *frame = Frame { view: view::in_pixels(ui, to_points), background: ui::BACKDROP, ..still };
        let count = frame.instances.len();
        skins.iter().for_each(|(skin, color)| add_ghost(frame, skin, *color, 0.16));
        if matches!(self.target, Some(Target::Character(_))) {
            frame.instances.edit(|instances| instances.rotate_left(count));
        }

        match self.look {
            Look::Painted => {}
            Look::Mesh => {
                frame
                    .instances
                    .iter_mut()
                    .for_each(|instance| instance.highlight = Color([255, 255, 255, 190]));
                let edges = inkfolk::render::mesh_edges(frame, Quality::Live)
                    .into_iter()
                    .map(|ends| ends.map(|end| view::position(end / ui.pixels_per_point())));
                for ends in edges
                    .filter(|ends| rect.intersects(egui::Rect::from_two_pos(ends[0], ends[1])))
                    .take(60_000)
                {
                    ui.painter().line_segment(ends, Stroke::new(0.8, ui::INK));
                    ui.painter().rect_filled(
                        egui::Rect::from_center_size(ends[0], egui::Vec2::splat(2.4)),
                        0,
                        JOINT,
                    );
                }
            }
            Look::Ids => {
                let corner =
                    Affine2::from_translation(-view::point(rect.min) * ui.pixels_per_point());
                let (shown, size) = (
                    Frame { view: corner * frame.view, ..frame.clone() },
                    (view::point(rect.size().to_pos2()) * ui.pixels_per_point()).as_uvec2(),
                );
                let version = hash((self.version, size, format!("{view:?}{:?}", self.shot)));
                let picture = shared.thumbnails.picture("ids", version, move |canvas| {
                    Ok(canvas.render_ids(&shown, size)?.to_picture())
                });
                ui.painter().rect_filled(rect, 0, Color32::from_gray(30));
                picture.into_iter().for_each(|picture| {
                    egui::Image::new((picture, rect.size())).paint_at(ui, rect)
                });
            }
        }
        if self.shows_joints {
            self.joints(ui, to_points, response.hover_pos());
        }
        if let Some(hit) = tick.hovered.as_ref().filter(|_| response.hovered()) {
            let place = match &self.target {
                Some(Target::Character(character)) => {
                    character.places().get(Character::untag(hit.tag).1).map(|place| place.name())
                }
                _ => None,
            };
            let facts = [
                ("place", place),
                ("shape", hit.shape().name()),
                ("field", hit.shape().field.as_deref()),
            ];
            let text: Vec<String> = facts
                .iter()
                .filter_map(|(what, name)| Some(format!("{what} {}", (*name)?)))
                .collect();
            let color = if self.look == Look::Ids { Color32::WHITE } else { ui::INK };
            ui.painter().text(
                rect.left_top() + egui::vec2(10.0, 8.0),
                Align2::LEFT_TOP,
                text.join(" · "),
                FontId::proportional(14.0),
                color,
            );
        }
    }
}
