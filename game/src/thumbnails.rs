//! Draws thumbnails and exports on another thread, so that the window never waits.

use crate::notices::Notices;
use egui::mutex::Mutex;
use egui::{ColorImage, TextureHandle, TextureId};
use inkfolk::{Canvas, Gpu, Picture, Quality, Result};
use std::{
    collections::{HashMap, VecDeque},
    hash::{BuildHasher, Hash},
    sync::{Arc, mpsc},
};

/// The user interface's renderer holds a thousand textures or so.
const MOST_KEPT: usize = 400;

type Draw = Box<dyn FnOnce(&mut Canvas) -> Result<Picture> + Send>;
type Chore = Box<dyn FnOnce(&mut Canvas) -> Result<String> + Send>;

enum Job {
    /// With its key and its version.
    Picture(u64, u64, Draw),
    Chore(Chore),
}

enum Done {
    Picture(u64, u64, Option<ColorImage>),
    Chore(Result<String>),
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    /// The key and the version that was last taken.
    taken: Option<(u64, u64)>,
}

struct Kept {
    version: u64,
    texture: Option<TextureHandle>,
    last_shown: u64,
}

pub struct ThumbnailWorker {
    context: egui::Context,
    queue: Arc<Mutex<Queue>>,
    worker: Option<(mpsc::Sender<()>, mpsc::Receiver<Done>, std::thread::JoinHandle<()>)>,
    wanted: Vec<Job>,
    kept: HashMap<u64, Kept>,
    frame: u64,
    chores: usize,
}

pub fn hash(value: impl Hash) -> u64 {
    std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(value)
}

/// It has a device of its own, whose queue nothing else uses.
fn work(
    queue: &Mutex<Queue>,
    nudges: mpsc::Receiver<()>,
    done: mpsc::Sender<Done>,
    context: egui::Context,
) {
    let mut canvas: Option<Canvas> = None;
    let next = || {
        let mut queue = queue.lock();
        let job = queue.jobs.pop_front();
        queue.taken = if let Some(Job::Picture(key, version, _)) = job {
            Some((key, version))
        } else {
            queue.taken
        };
        job
    };
    for job in nudges.iter().flat_map(|()| std::iter::from_fn(next)) {
        let options = inkfolk::gpu::GpuOptions { fail: None, ..Default::default() };
        let mut opened =
            canvas.take().map_or_else(|| Canvas::new(&Gpu::new(&options)?, Quality::High), Ok);
        let own = opened.as_mut().map_err(|fault| fault.clone());
        let result = match job {
            Job::Chore(chore) => Done::Chore(own.and_then(chore)),
            Job::Picture(key, version, draw) => {
                let image = |picture: Picture| {
                    ColorImage::from_rgba_unmultiplied(
                        picture.size.to_array().map(|side| side as usize),
                        picture.pixels.as_flattened(),
                    )
                };
                Done::Picture(key, version, own.and_then(draw).ok().map(image))
            }
        };
        canvas = opened.ok().and_then(|mut canvas| canvas.finish().is_ok().then_some(canvas));
        done.send(result).ok();
        context.request_repaint();
    }
}

impl ThumbnailWorker {
    pub fn new(context: &egui::Context) -> Self {
        Self {
            context: context.clone(),
            queue: Arc::default(),
            worker: None,
            wanted: Vec::new(),
            kept: HashMap::new(),
            frame: 0,
            chores: 0,
        }
    }

    /// The latest picture for a key. If it is of another version, a new one is drawn for as long as it is asked for.
    pub fn picture(
        &mut self,
        key: impl Hash,
        version: u64,
        draw: impl FnOnce(&mut Canvas) -> Result<Picture> + Send + 'static,
    ) -> Option<TextureId> {
        let key = hash(key);
        if self.kept.get(&key).is_none_or(|kept| kept.version != version) {
            self.wanted.push(Job::Picture(key, version, Box::new(draw)));
        }
        let kept = self.kept.get_mut(&key)?;
        kept.last_shown = self.frame;
        kept.texture.as_ref().map(TextureHandle::id)
    }

    /// Work that is done even if the window closes first. It returns news of itself.
    pub fn chore(&mut self, chore: impl FnOnce(&mut Canvas) -> Result<String> + Send + 'static) {
        self.chores += 1;
        self.wanted.insert(0, Job::Chore(Box::new(chore)));
    }

    pub fn is_busy(&self) -> bool {
        self.chores > 0
    }

    /// The textures have gone with their device.
    pub fn forget(&mut self) {
        self.kept.clear();
        self.queue.lock().taken = None;
    }

    pub fn end_frame(&mut self, notices: &mut Notices) {
        self.frame += 1;
        let mut queue = self.queue.lock();
        for done in self.worker.iter().flat_map(|(_, done, _)| done.try_iter()) {
            match done {
                Done::Picture(key, version, image) => {
                    let texture = image.map(|image| {
                        self.context.load_texture("picture", image, Default::default())
                    });
                    self.kept.insert(key, Kept { version, texture, last_shown: self.frame });
                    queue.taken.take_if(|taken| *taken == (key, version));
                }
                Done::Chore(result) => {
                    self.chores -= 1;
                    notices.ok(result).into_iter().for_each(|news| notices.news(news));
                }
            }
            self.context.request_repaint();
        }
        // What has scrolled out of view is no longer wanted.
        queue.jobs.retain(|job| matches!(job, Job::Chore(_)));
        let taken = queue.taken;
        let is_done = |key: u64, version: u64| {
            taken == Some((key, version))
                || self.kept.get(&key).is_some_and(|kept| kept.version == version)
        };
        queue.jobs.extend(self.wanted.drain(..).filter(
            |job| !matches!(job, Job::Picture(key, version, _) if is_done(*key, *version)),
        ));
        if !queue.jobs.is_empty() {
            let (nudge, ..) = self.worker.get_or_insert_with(|| {
                let ((nudge, nudges), (finished, done)) = (mpsc::channel(), mpsc::channel());
                let (queue, context) = (self.queue.clone(), self.context.clone());
                (nudge, done, std::thread::spawn(move || work(&queue, nudges, finished, context)))
            });
            nudge.send(()).ok();
        }
        if self.kept.len() > MOST_KEPT {
            self.kept.retain(|_, kept| kept.last_shown + 2 >= self.frame);
        }
    }
}

impl Drop for ThumbnailWorker {
    fn drop(&mut self) {
        self.queue.lock().jobs.retain(|job| matches!(job, Job::Chore(_)));
        if let Some((nudge, _done, thread)) = self.worker.take() {
            drop(nudge);
            thread.join().ok();
        }
    }
}
