//! Functions that run on a world, in the order added.

use super::World;
use crate::diagnostic::Result;

/// One turn of a world's systems.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tick {
    /// This many seconds pass, as in a frame.
    Timed(f32),
    /// No time passes, as in a turn of a board game.
    Logical,
}

/// The ticks on which a system runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runs {
    /// On [`Tick::Timed`].
    Timed,
    /// On [`Tick::Logical`].
    Logical,
    /// On both.
    Always,
}

/// Names a system, to remove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SystemId(u64);

type System = Box<dyn FnMut(&mut World, f32) -> Result<()> + Send + Sync>;

#[derive(Default)]
pub(super) struct Systems {
    /// One that is running has been taken out.
    all: Vec<(SystemId, Runs, Option<System>)>,
    made: u64,
}

impl World {
    /// Adds a system after the others. It gets the tick's seconds, which are 0 on a logical one.
    /// An error that it returns is kept for [`Self::take_errors`].
    pub fn add_system(
        &mut self,
        runs: Runs,
        system: impl FnMut(&mut World, f32) -> Result<()> + Send + Sync + 'static,
    ) -> SystemId {
        self.systems.made += 1;
        self.systems.all.push((SystemId(self.systems.made), runs, Some(Box::new(system))));
        SystemId(self.systems.made)
    }

    /// Removes a system, also during a tick, and says whether it was there.
    pub fn remove_system(&mut self, id: SystemId) -> bool {
        self.systems.all.extract_if(.., |system| system.0 == id).count() > 0
    }

    /// Runs the systems of this kind of tick. Commands drain and changes are posted before the
    /// first, and after each. A system that is added meanwhile waits for the next tick.
    pub fn run(&mut self, tick: Tick) {
        self.record(Some(tick));
        let was_busy = std::mem::replace(&mut self.commands.is_busy, true);
        self.settle();
        let (kind, seconds) = if let Tick::Timed(seconds) = tick {
            (Runs::Timed, seconds)
        } else {
            (Runs::Logical, 0.0)
        };
        let (mut done, last) = (SystemId(0), SystemId(self.systems.made));
        while let Some((id, runs, slot)) =
            self.systems.all.iter_mut().find(|system| system.0 > done && system.0 <= last)
        {
            done = *id;
            let Some(mut system) = slot.take_if(|_| [kind, Runs::Always].contains(runs)) else {
                continue;
            };
            let failure = system(self, seconds).err();
            self.errors.extend(failure);
            if let Some((.., slot)) = self.systems.all.iter_mut().find(|system| system.0 == done) {
                *slot = Some(system);
            }
            self.settle();
        }
        self.commands.is_busy = was_busy;
    }
}
