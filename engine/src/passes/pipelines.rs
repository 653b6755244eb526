//! Each shader's pipeline, made when it is first needed or, on another thread, before that.

use crate::{backend::Backend, diagnostic::Result};
use inkfolk_shaders::Shader;
use rayon::prelude::*;
use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    thread::JoinHandle,
};

struct Shared<B: Backend> {
    backend: B,
    /// In the order of [`Shader::ALL`].
    made: Vec<OnceLock<B::Pipeline>>,
    is_closing: AtomicBool,
}

impl<B: Backend> Shared<B> {
    fn get(&self, shader: Shader) -> Result<&B::Pipeline> {
        let slot = &self.made[shader as usize];
        match slot.get() {
            Some(pipeline) => Ok(pipeline),
            None => self.backend.new_pipeline(shader).map(|pipeline| slot.get_or_init(|| pipeline)),
        }
    }
}

pub(super) struct Pipelines<B: Backend> {
    shared: Arc<Shared<B>>,
    worker: Option<JoinHandle<()>>,
}

impl<B: Backend> Pipelines<B> {
    pub fn new(backend: &B) -> Self {
        let made = Shader::ALL.iter().map(|_| OnceLock::new()).collect();
        Self {
            shared: Arc::new(Shared { backend: backend.clone(), made, is_closing: false.into() }),
            worker: None,
        }
    }

    /// Starts to make these on a thread of their own, unless it has before. One that fails there fails
    /// again, with its message, when it is needed.
    pub fn make_ahead(&mut self, shaders: Vec<Shader>) {
        let shared = self.shared.clone();
        let work = move || {
            for shader in shaders {
                if shared.is_closing.load(Ordering::Relaxed) || shared.get(shader).is_err() {
                    return;
                }
            }
        };
        if self.worker.is_none() {
            self.worker =
                std::thread::Builder::new().name("inkfolk pipelines".into()).spawn(work).ok();
        }
    }

    /// Makes, on all cores, those of these that it lacks. Returns their number.
    pub fn make(&self, shaders: impl Iterator<Item = Shader>) -> Result<usize> {
        let shared = &*self.shared;
        let mut missing =
            Vec::from_iter(shaders.filter(|shader| shared.made[*shader as usize].get().is_none()));
        missing.sort_unstable_by_key(|shader| *shader as usize);
        missing.dedup();
        missing.par_iter().try_for_each(|shader| shared.get(*shader).map(drop))?;
        Ok(missing.len())
    }

    pub fn get(&self, shader: Shader) -> Result<&B::Pipeline> {
        self.shared.get(shader)
    }
}

/// A process must not end while a thread is inside the driver.
impl<B: Backend> Drop for Pipelines<B> {
    fn drop(&mut self) {
        self.shared.is_closing.store(true, Ordering::Relaxed);
        if let Some(worker) = self.worker.take() {
            worker.join().ok();
        }
    }
}
