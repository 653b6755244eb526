//! The stage's panels, its camera, and steering a villager.

use super::{
    Stage, crowd, new_world, spawn,
    villager::{Doing, Green, HEIGHT, Villager, feet},
};
use crate::{
    Shared,
    store::{files_in, free_path},
    ui,
    view::{self, View},
};
use egui::{Align2, Key, Sense, Ui};
use inkfolk::{
    Animator, Character, Frame, Rect,
    app::Tick,
    glam::{Affine2, Vec2},
    scene::{self, Prop, Registry, Scene, Tag, Transform},
    world::Entity,
};

/// Farther than this, a villager that is sent somewhere runs.
const WALKING_DISTANCE: f32 = 2.5 * HEIGHT;

impl Stage {
    fn feet_of(&self, entity: Entity) -> Option<Vec2> {
        Some(feet(&*self.world.get::<Transform>(entity)?, &*self.world.get::<Character>(entity)?))
    }

    /// Moves the camera just enough to keep a villager well in view.
    pub(super) fn follow(&mut self, entity: Entity) {
        let Some(middle) = self.feet_of(entity).map(|feet| feet - Vec2::Y * 0.5 * HEIGHT) else {
            return;
        };
        let camera = self.camera();
        camera.position =
            camera.position.max(middle - camera.size * 0.42).min(middle + camera.size * 0.42);
    }

    fn save_menu(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if ui.button("Save this world").clicked() {
            let folder = shared.store.made_folder("worlds");
            if let Some((scene, folder)) =
                shared.notices.ok(self.snapshot()).zip(shared.notices.ok(folder))
            {
                shared.thumbnails.chore(move |_| {
                    let path = free_path(&folder, "village", "vscn");
                    scene.save(&path).map(|()| format!("Saved the world as {}", path.display()))
                });
            }
        }
        for path in files_in(&shared.store.folder("worlds"), &["vscn", "json", "yaml", "bin"])
            .into_iter()
            .take(12)
        {
            if ui
                .button(format!("Load {}", path.file_stem().unwrap_or_default().to_string_lossy()))
                .clicked()
            {
                let (library, (sender, loading)) =
                    (shared.library.clone(), std::sync::mpsc::channel());
                self.loading = Some(loading);
                std::thread::spawn(move || {
                    let mut world = new_world(&library);
                    sender
                        .send(
                            Scene::load(&Registry::default(), path)
                                .and_then(|scene| spawn(scene, &mut world))
                                .map(|_| world),
                        )
                        .ok();
                });
            }
        }
    }

    /// The buttons of the top bar, from the right.
    pub fn tools(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.menu_button("World", |ui| self.save_menu(ui, shared));
        ui.toggle_value(&mut shared.store.settings.statistics, "Statistics");
        ui.toggle_value(&mut self.is_paused, "Pause").on_hover_text("P");
        let mut population = self.population;
        if ui
            .add(
                egui::Slider::new(&mut population, 0..=crowd::MOST)
                    .logarithmic(true)
                    .smallest_positive(1.0),
            )
            .changed()
        {
            shared.store.settings.population = Some(population);
            self.set_population(&shared.library, population);
        }
        ui.label("Population");
        if self.crowd.is_growing() {
            ui.add(
                egui::ProgressBar::new(crowd::count(&self.world) as f32 / self.population as f32)
                    .desired_width(90.0),
            );
        }
        if self.loading.is_some() || shared.thumbnails.is_busy() {
            ui.spinner();
        }
    }

    /// What the skyline covers, if there is one. Nothing is drawn above it or beside it.
    fn skyline(&self) -> Option<Rect> {
        let mut frame = Frame::default();
        for (_, prop, transform) in self
            .world
            .query::<(&Tag, &Prop, &Transform)>()
            .iter()
            .filter(|(tag, ..)| tag.0 == "skyline")
        {
            prop.draw(&mut frame, transform.matrix(), 0);
        }
        frame
            .instances
            .iter()
            .map(|instance| instance.artwork.reach().transformed(instance.transform))
            .reduce(Rect::union)
    }

    /// Returns the transform from the world to the window's points.
    fn move_camera(&mut self, ui: &Ui, response: &egui::Response) -> Affine2 {
        let (window, skyline) = (ui.viewport_rect(), self.skyline());
        let everyone =
            self.world.singleton::<Green>().map(|green| View::of(green.area.grown(HEIGHT), 0.02));
        let shows_all =
            !ui.egui_wants_keyboard_input() && ui.input(|input| input.key_pressed(Key::Home));
        let camera = self.camera();
        let mut view = everyone
            .filter(|_| shows_all)
            .unwrap_or(View { middle: camera.position, size: camera.size });
        view.steer(response, window, if skyline.is_some() { [20.0, 1e5] } else { [1e-3, 1e7] });
        if let Some(skyline) = skyline.map(|skyline| skyline.grown(-60.0)) {
            let shown = |view: View| {
                view.onto(window).inverse().transform_vector2(view::point(window.size().to_pos2()))
            };
            view.size *= (skyline.size().x / shown(view).x).min(1.0);
            view.middle = view.middle.max(skyline.min + shown(view) * 0.5);
            view.middle.x = view.middle.x.min(skyline.max.x - shown(view).x * 0.5);
        }
        (camera.position, camera.size) = (view.middle, view.size);
        view.onto(window)
    }

    fn follow_keys(&mut self, ui: &Ui, steered: Entity) {
        let (is_typing, input) = (ui.egui_wants_keyboard_input(), ui.input(Clone::clone));
        let held = |keys: [Key; 2]| {
            f32::from(
                !is_typing
                    && !input.modifiers.command
                    && keys.iter().any(|key| input.key_down(*key)),
            )
        };
        let pressed = |key: Key| !is_typing && input.key_pressed(key);
        let way = Vec2::new(
            held([Key::ArrowRight, Key::D]) - held([Key::ArrowLeft, Key::A]),
            held([Key::ArrowDown, Key::S]) - held([Key::ArrowUp, Key::W]),
        );
        let (Some(at), top) = (
            self.feet_of(steered),
            self.world.singleton::<Green>().map_or(f32::MIN, |green| green.area.min.y),
        ) else {
            return;
        };
        let Some((villager, animator)) =
            self.world.query_one_mut::<(&mut Villager, &mut Animator)>(steered)
        else {
            return;
        };
        if way != Vec2::ZERO {
            villager.go((at + way * HEIGHT).max(Vec2::new(f32::MIN, top)), input.modifiers.shift);
            villager.patience = 0.02 + input.stable_dt * 1.5;
        }
        for (_, trigger) in
            [(Key::Space, "jump"), (Key::E, "wave")].into_iter().filter(|(key, _)| pressed(*key))
        {
            animator.trigger(trigger).ok();
        }
        if pressed(Key::Q) {
            (villager.doing, villager.patience) = (
                if villager.doing == Doing::Sitting { Doing::Resting } else { Doing::Sitting },
                3600.0,
            );
        }
        if matches!(villager.doing, Doing::Walking | Doing::Running) && !input.pointer.any_down() {
            self.follow(steered);
        }
        if pressed(Key::N) {
            let all: Vec<Entity> = self
                .world
                .query::<inkfolk::world::With<Entity, (&Villager, &Character)>>()
                .iter()
                .collect();
            let next = all[all
                .iter()
                .position(|entity| *entity == steered)
                .map_or(0, |index| (index + 1) % all.len())];
            self.steer(next);
            self.follow(next);
        }
    }

    fn follow_pointer(&mut self, response: &egui::Response, tick: &Tick, to_points: Affine2) {
        let pointed = tick
            .hovered
            .as_ref()
            .filter(|_| response.hovered())
            .and_then(|hit| scene::picked(&self.world, hit.tag));
        let pointed = pointed
            .map(|(entity, _)| entity)
            .filter(|entity| self.world.get::<Villager>(*entity).is_some());
        let goal = response
            .interact_pointer_pos()
            .filter(|_| response.clicked())
            .map(|at| to_points.inverse().transform_point2(view::point(at)));
        match (pointed, self.steered()) {
            (Some(entity), _) if response.secondary_clicked() || response.double_clicked() => {
                self.steer(entity)
            }
            (Some(entity), _) => {
                response.ctx.set_cursor_icon(egui::CursorIcon::PointingHand);
                let clicked = self
                    .world
                    .query_one_mut::<(&mut Villager, &mut Animator)>(entity)
                    .filter(|_| response.clicked());
                clicked.into_iter().for_each(|(villager, animator)| villager.startle(animator));
            }
            (None, Some(steered)) => {
                let top =
                    self.world.singleton::<Green>().map_or(f32::MIN, |green| green.area.min.y);
                if let Some(((goal, at), villager)) =
                    goal.zip(self.feet_of(steered)).zip(self.world.get_mut::<Villager>(steered))
                {
                    villager.go(
                        goal.max(Vec2::new(f32::MIN, top)),
                        goal.distance(at) > WALKING_DISTANCE,
                    );
                }
            }
            (None, None) => {}
        }
    }

    fn mark_steered(&self, ui: &Ui, to_points: Affine2) -> Option<()> {
        let steered = self.steered()?;
        let (character, transform) =
            (self.world.get::<Character>(steered)?, self.world.get::<Transform>(steered)?);
        let top = character.rough_bounds().transformed(transform.matrix()).min.y;
        let tip = view::position(
            to_points.transform_point2(Vec2::new(feet(&transform, &character).x, top)),
        ) - egui::vec2(0.0, 4.0);
        let corners = vec![tip, tip + egui::vec2(-8.0, -12.0), tip + egui::vec2(8.0, -12.0)];
        ui.painter().add(egui::Shape::convex_polygon(
            corners,
            egui::Color32::from_rgb(0xf5, 0xbb, 0x48),
            egui::Stroke::new(1.5, ui::INK),
        ));
        ui.painter().text(
            tip - egui::vec2(0.0, 15.0),
            Align2::CENTER_BOTTOM,
            character.name()?,
            egui::FontId::proportional(15.0),
            ui::INK,
        );
        Some(())
    }

    fn statistics(&self, ui: &mut Ui, tick: &Tick) {
        let [frame, world] = self.times.map(|seconds| seconds * 1000.0);
        let rows = [
            ("Frame", format!("{frame:.1} ms")),
            ("World and posing", format!("{world:.1} ms")),
            ("Characters", self.world.query::<&Character>().iter().count().to_string()),
            ("Parts on screen", tick.stats.instances.to_string()),
            ("Edges", tick.stats.edges.to_string()),
            ("Poses blended", tick.stats.morphs.to_string()),
            ("Dispatches", tick.stats.dispatches.to_string()),
            ("GPU memory", format!("{} MiB", tick.stats.memory_bytes >> 20)),
        ];
        egui::Grid::new("statistics").min_row_height(16.0).min_col_width(70.0).show(ui, |ui| {
            for (name, value) in rows {
                ui.small(name);
                ui.monospace(value);
                ui.end_row();
            }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, tick: &Tick, frame: &mut Frame) {
        if let Some(loaded) = self.loading.as_ref().and_then(|loading| loading.try_recv().ok()) {
            self.loading = None;
            if let Some(world) = shared.notices.ok(loaded) {
                (self.world, self.sources, self.own_camera) = (world, Vec::new(), None);
                self.set_population(&shared.library, crowd::count(&self.world));
            }
        }
        self.is_paused ^=
            !ui.egui_wants_keyboard_input() && ui.input(|input| input.key_pressed(Key::P));
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let (_, response) =
                ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
            self.steered().into_iter().for_each(|steered| self.follow_keys(ui, steered));
            let to_points = self.move_camera(ui, &response);
            self.follow_pointer(&response, tick, to_points);
            self.run(shared, tick, frame);
            self.mark_steered(ui, to_points);
        });
        if self.steered().is_some() {
            egui::Area::new("hints".into()).anchor(Align2::CENTER_BOTTOM, [0.0, -8.0]).interactable(false).show(ui, |ui| {
                let hints = "Arrows or click: walk · Shift: run · Space: jump · E: wave · Q: sit · N or right-click: steer another · Drag, scroll, Home: look about";
                ui::card().inner_margin(egui::vec2(12.0, 3.0)).show(ui, |ui| ui.add(egui::Label::new(egui::RichText::new(hints).size(13.0)).extend()));
            });
        }
        if shared.store.settings.statistics {
            let area = egui::Area::new("statistics".into())
                .anchor(Align2::RIGHT_TOP, [-10.0, 62.0])
                .interactable(false);
            area.show(ui, |ui| ui::card().show(ui, |ui| self.statistics(ui, tick)));
        }
        if self.crowd.is_growing()
            || (!self.is_paused && self.world.query::<&Animator>().iter().next().is_some())
        {
            ui.request_repaint();
        }
    }
}
