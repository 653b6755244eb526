//! Changes that wait their turn, and can be written down and played again.

use super::{Tick, World, id::IdSource};
use crate::diagnostic::{Diagnostic, Fault, Result};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

/// A change to a world, as data. It names entities by [`EntityId`](super::EntityId).
pub trait Command: Serialize + DeserializeOwned + Send + 'static {
    /// What recordings call it.
    const NAME: &'static str;

    /// Makes the change.
    fn apply(self, world: &mut World) -> Result<()>;
}

trait Queued: Send {
    fn record(&self) -> Result<Step>;
    fn run(self: Box<Self>, world: &mut World) -> Result<()>;
}

impl<C: Command> Queued for C {
    fn record(&self) -> Result<Step> {
        let data = serde_json::to_value(self)
            .map_err(|error| Diagnostic::error(format!("cannot record `{}`: {error}", C::NAME)))?;
        Ok(Step::Command { name: C::NAME.to_owned(), data })
    }

    fn run(self: Box<Self>, world: &mut World) -> Result<()> {
        self.apply(world).map_err(|fault| Diagnostic {
            message: format!("command `{}` failed: {}", C::NAME, fault.message),
            ..fault
        })
    }
}

/// A world's queue. Clones share it, and it can be used while the world is borrowed.
#[derive(Clone, Default)]
pub struct Commands(Arc<Mutex<VecDeque<Box<dyn Queued>>>>);

impl Commands {
    fn list(&self) -> MutexGuard<'_, VecDeque<Box<dyn Queued>>> {
        crate::sync::lock(&self.0)
    }

    /// Adds a command, to run at the next drain or in the one that is under way.
    pub fn queue(&self, command: impl Command) {
        self.list().push_back(Box::new(command));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    /// Where new ids came from when the recording began. A saved world does not hold that.
    Ids(IdSource),
    Command {
        name: String,
        data: Value,
    },
    Drain,
    Tick(Tick),
}

/// The commands that came from outside a world, and its ticks. What its systems, commands and
/// observers queued is left out, since they queue it again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Recording(Vec<Step>);

type Decoder = fn(&Value) -> serde_json::Result<Box<dyn Queued>>;

#[derive(Default)]
pub(super) struct Queue {
    waiting: Commands,
    decoders: FxHashMap<&'static str, Decoder>,
    recording: Option<Recording>,
    /// A tick or a drain is under way.
    pub is_busy: bool,
}

impl World {
    /// Its queue.
    pub fn commands(&self) -> Commands {
        self.commands.waiting.clone()
    }

    /// Lets it replay commands of this type.
    pub fn register_command<C: Command>(&mut self) {
        self.commands.decoders.insert(C::NAME, |data| Ok(Box::new(C::deserialize(data)?)));
    }

    /// Runs the queued commands and posts the changes, until neither brings more. A command that
    /// fails leaves its error for [`Self::take_errors`], and the rest still run.
    pub fn drain(&mut self) {
        self.record(None);
        let was_busy = std::mem::replace(&mut self.commands.is_busy, true);
        self.settle();
        self.commands.is_busy = was_busy;
    }

    pub(super) fn settle(&mut self) {
        /// Commands that have queued others this many times over will never stop.
        const MOST_ROUNDS: usize = 1 << 16;
        const MOST_WAITING: usize = 1 << 22;
        for _ in 0..MOST_ROUNDS {
            let round = std::mem::take(&mut *self.commands.waiting.list());
            for command in round {
                let failure = command.run(self).err();
                self.errors.extend(failure);
            }
            if self.commands.waiting.list().is_empty() {
                self.post_changes();
            }
            match self.commands.waiting.list().len() {
                0 => return,
                MOST_WAITING.. => break,
                _ => {}
            }
        }
        self.commands.waiting.list().clear();
        self.errors.push(
            Diagnostic::error(
                "commands go on queueing others without end, so the rest are dropped",
            )
            .of_kind(Fault::Cycle),
        );
    }

    pub(super) fn record(&mut self, tick: Option<Tick>) {
        let Some(Recording(steps)) =
            self.commands.recording.as_mut().filter(|_| !self.commands.is_busy)
        else {
            return;
        };
        for command in &*self.commands.waiting.list() {
            command.record().map_or_else(|fault| self.errors.push(fault), |step| steps.push(step));
        }
        steps.push(tick.map_or(Step::Drain, Step::Tick));
    }

    /// Starts to write down its commands and ticks.
    pub fn start_recording(&mut self) {
        self.commands.recording = Some(Recording(vec![Step::Ids(self.ids)]));
    }

    /// Stops, and returns what it wrote down.
    pub fn stop_recording(&mut self) -> Recording {
        self.commands.recording.take().unwrap_or_default()
    }

    /// Plays a recording. On a world that is as the recorded one was, or was loaded from its save,
    /// and has the same systems, it leads to the same world with the same new ids. If any command
    /// cannot be read, nothing runs.
    pub fn replay(&mut self, Recording(steps): &Recording) -> Result<()> {
        let decode = |step: &Step| {
            let Step::Command { name, data } = step else { return None };
            let decoders = &self.commands.decoders;
            let unknown = || {
                Diagnostic::error(format!("no command `{name}` is registered"))
                    .of_kind(Fault::UnknownName)
                    .suggest(name, decoders.keys())
            };
            let unreadable =
                |error| Diagnostic::error(format!("cannot read the command `{name}`: {error}"));
            Some(
                decoders
                    .get(&**name)
                    .ok_or_else(unknown)
                    .and_then(|decode| decode(data).map_err(unreadable)),
            )
        };
        let mut commands = steps.iter().filter_map(decode).collect::<Result<Vec<_>>>()?.into_iter();
        for step in steps {
            match step {
                Step::Command { .. } => self.commands.waiting.list().extend(commands.next()),
                Step::Ids(ids) => self.ids = *ids,
                Step::Drain => self.drain(),
                Step::Tick(tick) => self.run(*tick),
            }
        }
        Ok(())
    }
}
