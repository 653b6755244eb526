//! The village: a world of characters and props.

mod controls;
mod crowd;
mod villager;

use crate::{Shared, view::View};
use crowd::Crowd;
use inkfolk::{
    Character, Color, Frame, Library, Rect, Result,
    app::Tick,
    glam::Vec2,
    scene::{self, Camera, Properties, Registry, Scene},
    source::{Changes, UsedFiles, real_path},
    world::{self, Entity, Runs, World},
};
use std::path::{Path, PathBuf};
use villager::Villager;

const VILLAGE: &str = "village";
/// Villagers are saved among an entity's properties, so that any tool can convert a saved world.
const PROPERTY: &str = "villager";
const MEADOW: Color = Color([0xa9, 0xcf, 0x7f, 255]);
const USUAL_CAMERA: Camera = Camera {
    position: Vec2::new(0.0, -750.0),
    size: Vec2::new(6600.0, 4100.0),
    background: MEADOW,
};
/// On the processor alone, and on a GPU.
const POPULATIONS: [u32; 2] = [14, 60];

/// A scene that the stage has loaded.
struct Source {
    /// Its file or id.
    name: PathBuf,
    entities: Vec<Entity>,
    /// What it held when it brought them.
    bytes: Vec<u8>,
    /// Its own file, and those that it names.
    files: UsedFiles,
}

fn bytes_of(scene: &Scene) -> Result<Vec<u8>> {
    // The quicker form holds no `patch`.
    scene.to_bytes(scene::Form::Saved).or_else(|_| scene.to_bytes(scene::Form::Json))
}

pub struct Stage {
    world: World,
    sources: Vec<Source>,
    crowd: Crowd,
    /// It is the village, and not scenes that were asked for.
    is_village: bool,
    is_paused: bool,
    /// For a world that has none, so that it is saved as it was loaded.
    own_camera: Option<Camera>,
    population: u32,
    /// A world that another thread is loading.
    loading: Option<std::sync::mpsc::Receiver<Result<World>>>,
    /// Smoothed: a frame's seconds, and those of them spent on the world.
    times: [f32; 2],
}

fn new_world(library: &Library) -> World {
    let mut world = scene::new_world(library, &Registry::default());
    for system in [villager::wander, villager::greet, villager::watch] {
        world.add_system(Runs::Timed, system);
    }
    world
}

fn read(library: &Library, source: &Path) -> Result<Scene> {
    let id = source.to_string_lossy();
    let is_id = !source.is_file()
        && library.catalog().scenes().any(|own| own == id || own.rsplit(':').next() == Some(&id));
    if is_id {
        Scene::find(library, &Registry::default(), &id)
    } else {
        Scene::load(&Registry::default(), source)
    }
}

fn spawn(scene: Scene, world: &mut World) -> Result<Vec<Entity>> {
    let entities = scene.spawn(world)?;
    for entity in &entities {
        let saved = world
            .get::<Properties>(*entity)
            .and_then(|properties| properties.0.get(PROPERTY).cloned());
        if let Some(villager) =
            saved.and_then(|saved| serde_json::from_value::<Villager>(saved).ok())
        {
            world.insert(*entity, villager)?;
        }
    }
    Crowd::fence(world, crowd::count(world));
    Ok(entities)
}

impl Stage {
    pub fn new(shared: &mut Shared, scenes: &[PathBuf]) -> Result<Self> {
        let (library, is_village) = (&shared.library, scenes.is_empty());
        let (world, crowd) = (new_world(library), Crowd::new(library));
        let mut stage = Self {
            world,
            sources: Vec::new(),
            crowd,
            is_village,
            is_paused: false,
            own_camera: None,
            population: 0,
            loading: None,
            times: [0.0; 2],
        };
        let village =
            library.catalog().scenes().find(|id| is_village && *id == VILLAGE).map(PathBuf::from);
        for source in scenes.iter().chain(&village) {
            let (loaded, files) = UsedFiles::of(|| -> Result<_> {
                let scene = read(library, source)?;
                Ok((bytes_of(&scene)?, spawn(scene, &mut stage.world)?))
            });
            let (bytes, entities) = loaded?;
            stage.sources.push(Source { name: source.clone(), entities, bytes, files });
        }
        stage.population = crowd::count(&stage.world);
        if is_village {
            stage.world.set_singleton(stage.world.singleton().copied().unwrap_or(USUAL_CAMERA));
            for (_, character) in shared.store.characters("characters", library).take(40) {
                shared
                    .notices
                    .ok(character)
                    .map(|character| stage.crowd.newcomer(&mut stage.world, character));
            }
            stage.set_population(
                library,
                shared.store.settings.population.unwrap_or(POPULATIONS[0]),
            );
            stage.crowd.admit(&mut stage.world, library, shared.store.is_scripted);
        }
        Ok(stage)
    }

    pub fn suit_device(&mut self, shared: &mut Shared, is_software: bool) {
        if self.is_village
            && !shared.store.is_scripted
            && shared.store.settings.population.is_none()
        {
            self.set_population(&shared.library, POPULATIONS[usize::from(!is_software)]);
        }
    }

    fn set_population(&mut self, library: &Library, population: u32) {
        self.population = population.min(crowd::MOST);
        self.crowd.resize(&mut self.world, library, self.population);
    }

    pub fn watch(&self, shared: &mut Shared) {
        for (index, source) in self.sources.iter().enumerate() {
            shared.follow(&format!("scene {index}"), &source.files);
        }
    }

    pub fn is_loaded_from(&self, path: &Path) -> bool {
        matches!(&self.sources[..], [only] if real_path(&only.name) == real_path(path))
    }

    /// A scene whose files have changed is loaded again. All else lives on.
    pub fn reload(&mut self, shared: &mut Shared, changes: &Changes) {
        let library = &shared.library;
        library.report(scene::refresh(&mut self.world, library, changes));
        for source in &mut self.sources {
            // A drawing is taken up where it stands, and the scene's own file is judged by what it holds.
            let is_stale = source.files.paths.iter().any(|path| {
                *path != source.name && scene::Form::of(path).is_ok() && changes.affect(path)
            });
            let (reloaded, files) = UsedFiles::of(|| -> Result<bool> {
                let scene = read(library, &source.name)?;
                let (bytes, camera) =
                    (bytes_of(&scene)?, self.world.singleton::<Camera>().copied());
                if bytes == source.bytes && !is_stale {
                    return Ok(false);
                }
                for old in std::mem::replace(&mut source.entities, spawn(scene, &mut self.world)?) {
                    self.world.despawn(old).ok();
                }
                if let Some(camera) = camera {
                    self.world.set_singleton(camera);
                }
                source.bytes = bytes;
                Ok(true)
            });
            match reloaded {
                Ok(true) => source.files = files,
                Ok(false) => {}
                Err(fault) => {
                    source.files.paths.extend(files.paths);
                    library.report([fault]);
                }
            }
        }
        self.watch(shared);
    }

    pub fn snapshot(&mut self) -> Result<Scene> {
        let villagers: Vec<_> = self
            .world
            .query::<(Entity, &Villager)>()
            .iter()
            .map(|(entity, villager)| (entity, serde_json::json!(villager)))
            .collect();
        for (entity, villager) in villagers {
            let mut properties = self.world.remove::<Properties>(entity).unwrap_or_default();
            properties.0.insert(PROPERTY.to_owned(), villager);
            self.world.insert(entity, properties)?;
        }
        Scene::of(&self.world)
    }

    fn steered(&self) -> Option<Entity> {
        self.world
            .query::<world::With<(Entity, &Villager), &Character>>()
            .iter()
            .find_map(|(entity, villager)| villager.is_steered.then_some(entity))
    }

    fn steer(&mut self, chosen: Entity) {
        self.world
            .query_mut::<(Entity, &mut Villager)>()
            .for_each(|(entity, villager)| villager.is_steered = entity == chosen);
    }

    pub fn welcome(&mut self, character: Character, shared: &mut Shared) {
        shared.notices.news("Walk with the arrow keys, or click where to go.".to_owned());
        let entity = self.crowd.newcomer(&mut self.world, character);
        self.steer(entity);
        self.follow(entity);
        self.is_paused = false;
    }

    /// A scene without a camera is shown whole.
    fn camera(&mut self) -> &mut Camera {
        if let Some(camera) = self.world.singleton::<Camera>() {
            self.own_camera = Some(*camera);
        }
        let own = self.own_camera.get_or_insert_with(|| {
            let mut frame = Frame::default();
            scene::draw(&self.world, &mut frame, None);
            let View { middle, size } = View::of(frame.bounds(), 0.08);
            Camera { position: middle, size, background: Color::CLEAR }
        });
        self.world.singleton_mut().unwrap_or(own)
    }

    /// Lets a tick's time pass, and draws.
    pub fn run(&mut self, shared: &mut Shared, tick: &Tick, frame: &mut Frame) {
        let start = std::time::Instant::now();
        self.crowd.admit(&mut self.world, &shared.library, false);
        if self.steered().is_none() {
            let first =
                self.world.query::<world::With<Entity, (&Villager, &Character)>>().iter().next();
            first.into_iter().for_each(|first| self.steer(first));
        }
        if !self.is_paused && tick.delta > 0.0 {
            self.world.run(world::Tick::Timed(tick.delta));
        }
        shared.notices.faults(self.world.take_errors());
        let camera = *self.camera();
        frame.clear();
        (frame.view, frame.background) = (
            camera.view(tick.size),
            if camera.background.0[3] == 0 { crate::ui::BACKDROP } else { camera.background },
        );
        // A script's world is to be the same in a window of any size.
        frame.figures.poses_in_full = shared.store.is_scripted;
        scene::draw_figures(
            &self.world,
            frame,
            Some(Rect::new(Vec2::ZERO, tick.size.as_vec2()).transformed(frame.view.inverse())),
        );
        for (smooth, now) in self.times.iter_mut().zip([tick.delta, start.elapsed().as_secs_f32()])
        {
            *smooth += (now - *smooth) * 0.15;
        }
    }
}
