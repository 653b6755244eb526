//! Clips, layers, state machines and springs. `docs/animation.md` gives the files.
//!
//! ```
//! use inkfolk::{Animator, Character, Folders, Library, glam::Affine2};
//!
//! let library = Library::open(&Folders::default())?;
//! let mut ada = Character::new(&library, "human")?;
//! let mut animator = Animator::new(&ada);
//! animator.play("walk", 0.0)?;
//! animator.layer(1).set_mask(&["right_arm"]).play("wave", 0.2)?;
//! animator.update(&mut ada, 1.0 / 60.0, Affine2::IDENTITY);
//! # Ok::<(), inkfolk::Diagnostic>(())
//! ```

mod advance;
mod controls;
mod handles;
mod layer;
mod mask;
mod mix;
mod motion;
mod saved;
mod springs;
mod turns;

pub use {
    controls::LayerControls,
    handles::{ClipId, ParameterId},
};
pub(crate) use {mask::check_mask, saved::AnimatorFile};

use crate::{
    assembly::ResolvedRace,
    catalog::{Clip, InputKind, Machine},
    character::Character,
    diagnostic::{Diagnostic, Result},
    doc::Id,
    part::Library,
};
use glam::Affine2;
use layer::{Layer, Source};
use mask::Mask;
use motion::Repertoire;
use springs::Springs;
use std::sync::Arc;

/// A frame longer than this many seconds is a pause.
const LONGEST_FRAME: f32 = 0.25;
/// A figure that is small or unseen is posed once in this many seconds at least.
const LONGEST_LAG: f32 = 0.2;
/// Springs see the animation about this often, however seldom frames come.
const LOOKS_PER_SECOND: f32 = 60.0;

/// Something that a clip marks at one time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Its name in the clip.
    pub name: Arc<str>,
    /// The index of the layer that played it.
    pub layer: usize,
}

/// Plays clips on one character. Equal calls give equal poses.
///
/// When its character takes a reloaded library or another race, it follows, and keeps its time.
#[derive(Clone, Debug)]
pub struct Animator {
    library: Library,
    race: Arc<ResolvedRace>,
    repertoire: Repertoire,
    /// The state machine's come first.
    layers: Vec<Layer>,
    time: f64,
    speed: f32,
    springs: Springs,
    events: Vec<Event>,
    travel: f32,
    /// The machine and inputs that a save had and the library lacks, to be saved again.
    lost: Option<Box<AnimatorFile>>,
    /// It has given a warning, which any change to the library may mend.
    has_warned: bool,
}

impl Animator {
    /// One that plays nothing yet.
    pub fn new(character: &Character) -> Self {
        Self {
            library: character.library().clone(),
            race: character.resolved_race().clone(),
            repertoire: Repertoire::default(),
            layers: Vec::new(),
            time: 0.0,
            speed: 1.0,
            springs: Springs::default(),
            events: Vec::new(),
            travel: 0.0,
            lost: None,
            has_warned: false,
        }
    }

    /// One that runs a state machine.
    pub fn with_states(character: &Character, id: &str) -> Result<Self> {
        let mut animator = Self::running(character, &Id::new(id))?;
        animator.check_masks().map(|()| animator)
    }

    fn warn(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        let warnings = Vec::from_iter(warnings);
        self.has_warned |= !warnings.is_empty();
        self.library.warn(warnings);
    }

    /// A mod's patch cannot take a machine away, so a slip in its mask is only reported.
    fn check_masks(&mut self) -> Result<()> {
        let Some(machine) = self.repertoire.machine.clone() else { return Ok(()) };
        let owner = machine.id.split_once(':').map(|(owner, _)| owner);
        for mask in machine.layers.iter().filter_map(|layer| layer.mask.as_ref()) {
            match check_mask(&self.library, mask) {
                Err(fault) if mask[0].0.owner.as_deref() == owner => return Err(fault),
                checked => self.warn(checked.err()),
            }
        }
        Ok(())
    }

    /// One that runs the state machine that the character's race names, if it names any.
    pub fn of_race(character: &Character) -> Result<Self> {
        let Some(id) = character.resolved_race().states() else { return Ok(Self::new(character)) };
        let mut animator = Self::running(character, id)?;
        animator.check_masks().map(|()| animator)
    }

    fn running(character: &Character, id: &Id) -> Result<Self> {
        let (mut animator, mut warnings) = (Self::new(character), Vec::new());
        let catalog = character.library().catalog();
        let (_, machine): (_, &Arc<Machine>) = catalog
            .machines
            .find(id, &mut warnings)
            .ok_or_else(|| catalog.unknown("state machine", id, catalog.state_machines()))?;
        // A state whose clip is missing plays nothing, and the rest of the machine still works.
        let mut clip = |name: &Id| {
            animator.find_clip(name, &mut warnings).unwrap_or_else(|fault| {
                warnings.push(fault.into_warning());
                Arc::default()
            })
        };
        let clips: Vec<Arc<Clip>> = machine.clips.iter().map(&mut clip).collect();
        animator.repertoire = Repertoire {
            has_switches: clips.iter().any(|clip| !clip.switches.is_empty()),
            clips,
            inputs: machine.inputs.iter().map(|input| input.initial).collect(),
            machine: Some(machine.clone()),
            named: Default::default(),
        };
        animator.layers.reserve_exact(machine.layers.len());
        for (index, graph) in machine.layers.iter().enumerate() {
            let mut layer = Layer {
                weight: graph.weight,
                is_additive: graph.is_additive,
                mask: Mask::new(graph.mask.clone()),
                ..Layer::default()
            };
            layer.start(Source::State(graph.start as u32), 0.0, &animator.repertoire, index, 1.0);
            animator.layers.push(layer);
        }
        animator.warn(warnings);
        Ok(animator)
    }

    pub(crate) fn find_clip(&self, name: &Id, warnings: &mut Vec<Diagnostic>) -> Result<Arc<Clip>> {
        let (catalog, own) = (self.library.catalog(), self.race.clip_for(name));
        match catalog.clips.find(own, warnings) {
            Some((_, clip)) => Ok(clip.clone()),
            None => Err(catalog.unknown(
                "clip",
                own,
                catalog.clips.names().chain(self.race.own_clips().map(|name| &**name)),
            )),
        }
    }

    /// The clip that its character's race plays for a name.
    pub fn clip(&self, name: &str) -> Result<Arc<Clip>> {
        let mut warnings = Vec::new();
        let clip = self.find_clip(&Id::new(name), &mut warnings);
        self.library.warn(warnings);
        clip
    }

    /// Fades to a clip on the first layer, over this many seconds.
    pub fn play(&mut self, clip: &str, fade: f32) -> Result<()> {
        self.layer(0).play(clip, fade).map(drop)
    }

    /// How many layers it has.
    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// The state that a layer is in, or the name of the clip that it was told to play.
    pub fn state(&self, layer: usize) -> Option<&str> {
        self.repertoire
            .name(layer, self.layers.get(layer)?.playing.last()?.source)
            .map(|name| &**name)
    }

    /// Its state machine's parameters and triggers, with their values.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, InputKind, f32)> {
        let inputs = self.repertoire.machine.iter().flat_map(|machine| &machine.inputs);
        inputs.zip(&self.repertoire.inputs).map(|(input, value)| (&*input.name, input.kind, *value))
    }

    /// Sets how fast all its layers run. It is 1 at first, and a negative speed runs clips backward:
    /// from their ends, if they have not yet started.
    pub fn set_speed(&mut self, speed: f32) {
        let speed = if speed.is_finite() { speed } else { 0.0 };
        if (std::mem::replace(&mut self.speed, speed) < 0.0) != (speed < 0.0) {
            for index in 0..self.layers.len() {
                self.face(index);
            }
        }
    }

    fn face(&mut self, layer: usize) {
        if let Some(playing) = self.layers[layer].playing.last_mut() {
            playing.face(self.speed, self.repertoire.motion(layer, playing).length);
        }
    }

    /// The seconds that it has run.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The events that the last update passed, in order within each layer.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How far forward its clips carried the character in the last update, in the character's units.
    pub fn travel(&self) -> f32 {
        self.travel
    }

    /// Stills its springs.
    pub fn calm(&mut self) {
        self.springs = Springs::default();
    }

    /// Moves on by some seconds, and poses the character. `transform` is where the character now
    /// is in the world, whose changes its springs feel.
    pub fn update(&mut self, character: &mut Character, seconds: f32, transform: Affine2) {
        self.follow(character);
        if self.springs.is_new() && character.rig().has_springs {
            // They start from the pose before this frame, whether or not that has been shown.
            self.pose(character);
        }
        self.events.clear();
        self.travel = 0.0;
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        let is_sprung = character.rig().has_springs && seconds <= LONGEST_FRAME;
        let looks = if is_sprung { ((seconds * LOOKS_PER_SECOND + 0.5) as u32).max(1) } else { 1 };
        let allowance = character.begin_update();
        // Springs must still see a pose now and then, and would take a longer wait for a pause.
        let may_lag = looks == 1 && self.springs.owed + seconds < LONGEST_LAG;
        let mut carried = None;
        for look in 0..looks {
            self.advance(f64::from(seconds) / f64::from(looks), character);
            self.springs.owed += seconds / looks as f32;
            // The least allowance leaves a figure's drift known, for the next update to go by.
            if !self.mix_within(
                character,
                if may_lag { allowance } else { allowance.min(f32::MIN_POSITIVE) },
            ) {
                return;
            }
            if look == 0 {
                carried =
                    self.springs.move_to(transform, seconds <= LONGEST_FRAME, character.rig());
            }
            let owed = std::mem::take(&mut self.springs.owed);
            self.springs.run(character, owed, carried, looks);
        }
        character.prepare_figure();
    }

    /// Poses the character as things stand, with no time passing.
    pub fn pose(&mut self, character: &mut Character) {
        self.follow(character);
        self.mix_into(character);
        self.springs.run(character, 0.0, None, 1);
    }

    /// Seeks every layer to a time, and poses a character that stands still as if it had played
    /// up to there: its springs are in full swing. It fires no events.
    pub fn run_to(&mut self, character: &mut Character, time: f64) {
        self.run_within(character, time, None);
    }

    /// The same. With a `period`, all its layers have started again at each multiple of that.
    pub(crate) fn run_within(&mut self, character: &mut Character, time: f64, period: Option<f64>) {
        /// By then a spring has forgotten how it started.
        const RUN_UP: f64 = 4.0;
        self.follow(character);
        self.calm();
        let repeats = |index: usize| {
            self.layers[index].playing.last().is_none_or(|playing| {
                let motion = self.repertoire.motion(index, playing);
                motion.loops || motion.length == 0.0
            })
        };
        let is_endless = period.is_some() || (0..self.layers.len()).all(repeats);
        let run_up = if is_endless { RUN_UP } else { time.clamp(0.0, RUN_UP) };
        let steps = if character.rig().has_springs {
            (run_up * f64::from(LOOKS_PER_SECOND)) as u32
        } else {
            0
        };
        for step in (0..=steps).rev() {
            let time = time - f64::from(step) / f64::from(LOOKS_PER_SECOND);
            let time = period.map_or(time, |period| time.rem_euclid(period));
            for index in (0..self.layers.len()).filter(|_| time.is_finite()) {
                self.seek_layer(index, time);
            }
            self.mix_into(character);
            self.springs.run(character, LOOKS_PER_SECOND.recip(), None, 1);
        }
    }

    /// Takes its character's library and race, and says whether that has changed what it plays.
    #[inline]
    pub(crate) fn follow(&mut self, character: &Character) -> bool {
        let is_same_race = Arc::ptr_eq(&self.race, character.resolved_race());
        if is_same_race && self.library.is(character.library()) {
            return false;
        }
        if is_same_race && self.is_current_in(character.library()) {
            self.library = character.library().clone();
            return false;
        }
        let mut faults = Vec::new();
        *self = Self::restore(character, &self.to_file(), &mut faults);
        self.warn(faults.into_iter().map(Diagnostic::into_warning));
        true
    }

    fn is_current_in(&self, library: &Library) -> bool {
        let Some(since) = library.since(&self.library).filter(|_| !self.has_warned) else {
            return false;
        };
        let Repertoire { machine, clips, named, .. } = &self.repertoire;
        let clips = clips.iter().chain(named.iter().map(|named| &named.clip));
        !clips
            .map(|clip| clip.asset)
            .chain(machine.iter().map(|machine| machine.asset))
            .any(|asset| since.has_changed(asset))
    }
}
