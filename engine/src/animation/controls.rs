use super::{
    Animator,
    handles::ClipId,
    layer::{Layer, Playing, Preset, Source},
    mask::Mask,
    motion::Named,
};
use crate::{
    diagnostic::{Fault, Result},
    doc::{Id, Target},
    rig::NameKey,
};

/// One layer of an [`Animator`], to change.
///
/// A speed, a loop or a time is the current clip's. It holds for the next as well if the layer is
/// playing nothing, or if `play` follows on the same controls.
#[derive(Debug)]
pub struct LayerControls<'a> {
    animator: &'a mut Animator,
    index: usize,
    /// What has been set through these controls, until they first start something.
    preset: Option<Preset>,
}

impl Animator {
    /// One of its layers, which is added if it is not there. Later layers lie over earlier ones.
    pub fn layer(&mut self, index: usize) -> LayerControls<'_> {
        self.layers.reserve_exact((index + 1).saturating_sub(self.layers.len()));
        self.layers.resize_with(self.layers.len().max(index + 1), Layer::default);
        LayerControls { animator: self, index, preset: Some(Preset::default()) }
    }

    pub(super) fn seek_layer(&mut self, index: usize, time: f64) {
        let Some(playing) = self.layers[index].playing.last_mut() else { return };
        let motion = self.repertoire.motion(index, playing);
        playing.time = if motion.loops { time } else { time.clamp(0.0, motion.length) };
        playing.turns.clear();
    }

    pub(super) fn named_clip(&mut self, name: &Id) -> Result<Source> {
        let (key, mut warnings) = (NameKey::of(name), Vec::new());
        if let Some(known) = self.repertoire.named.iter().position(|named| named.key == key) {
            return Ok(Source::Clip(known as u32));
        }
        let (clip, catalog) = (self.find_clip(name, &mut warnings)?, self.library.catalog());
        for (track, channel) in &clip.names {
            if let Target::Place(place, _) = &catalog.targets[*channel]
                && !catalog.is_place(place)
            {
                let message = track
                    .error(format!("no race can use the track `{track}`"))
                    .of_kind(Fault::UnknownName);
                warnings.push(message.suggest(place, &catalog.index.joint_names).into_warning());
            }
        }
        self.warn(warnings);
        self.repertoire.has_switches |= !clip.switches.is_empty();
        self.repertoire.named.push(Named { clip, key, name: name.clone().into() });
        Ok(Source::Clip(self.repertoire.named.len() as u32 - 1))
    }

    pub(super) fn named_state(&self, layer: usize, name: &Id) -> Result<Source> {
        let graph = self.repertoire.machine.as_ref().and_then(|machine| machine.layers.get(layer));
        let names = || graph.iter().flat_map(|graph| &graph.states).map(|state| &state.name);
        names().position(|own| own == name).map(|state| Source::State(state as u32)).ok_or_else(
            || {
                name.error(format!("layer {layer} has no state `{name}`"))
                    .of_kind(Fault::UnknownName)
                    .suggest(name, names())
            },
        )
    }
}

impl LayerControls<'_> {
    fn layer(&mut self) -> &mut Layer {
        &mut self.animator.layers[self.index]
    }

    fn start(&mut self, source: Source, fade: f32) {
        let Animator { layers, repertoire, speed, .. } = self.animator;
        layers[self.index].start(source, fade, repertoire, self.index, *speed);
    }

    fn start_with_preset(&mut self, source: Source, fade: f32) -> Result<&mut Self> {
        self.animator.layers[self.index].mask.check(&self.animator.library)?;
        let waiting = self.layer().preset.take().map(|preset| *preset).unwrap_or_default();
        let own = self.preset.take().unwrap_or_default();
        self.start(source, fade);
        if let Some(loops) = own.loops.or(waiting.loops) {
            self.set_loop(loops);
        }
        if let Some(speed) = own.speed.or(waiting.speed) {
            self.set_speed(speed);
        }
        if let Some(time) = own.time.or(waiting.time) {
            self.seek(time);
        }
        Ok(self)
    }

    /// Notes a setting for the next clip, where it holds for that, and returns the current one.
    fn note(&mut self, set: impl Fn(&mut Preset)) -> Option<&mut Playing> {
        if let Some(preset) = &mut self.preset {
            set(preset);
        }
        let layer = self.layer();
        if layer.is_idle() {
            set(layer.preset.get_or_insert_default());
            return None;
        }
        layer.playing.last_mut()
    }

    /// Fades to a clip over this many seconds. A state machine's layer leaves its states until
    /// [`Self::enter`] is called.
    pub fn play(&mut self, clip: &str, fade: f32) -> Result<&mut Self> {
        let source = self.animator.named_clip(&Id::new(clip))?;
        self.start_with_preset(source, fade)
    }

    /// The same by a clip's id.
    pub fn play_at(&mut self, clip: ClipId, fade: f32) -> Result<&mut Self> {
        let source = self.animator.clip_at(clip)?;
        self.start_with_preset(source, fade)
    }

    /// Fades to one of its states, whatever the transitions say.
    pub fn enter(&mut self, state: &str, fade: f32) -> Result<&mut Self> {
        let source = self.animator.named_state(self.index, &Id::new(state))?;
        self.start_with_preset(source, fade)
    }

    /// Fades to nothing.
    pub fn stop(&mut self, fade: f32) -> &mut Self {
        self.start(Source::Nothing, fade);
        self
    }

    /// Jumps to a time in what it plays, past any events.
    pub fn seek(&mut self, time: f64) -> &mut Self {
        if time.is_finite() && self.note(|preset| preset.time = Some(time)).is_some() {
            self.animator.seek_layer(self.index, time);
        }
        self
    }

    /// The time in what it plays. A loop's goes on past its end.
    pub fn time(&self) -> f64 {
        self.animator.layers[self.index].playing.last().map_or(0.0, |playing| playing.time)
    }

    /// Sets how fast the current clip runs. One that has not yet started runs backward from its end.
    pub fn set_speed(&mut self, speed: f32) -> &mut Self {
        let speed = if speed.is_finite() { speed } else { 0.0 };
        if let Some(playing) = self.note(|preset| preset.speed = Some(speed))
            && (std::mem::replace(&mut playing.speed, speed) < 0.0) != (speed < 0.0)
        {
            self.animator.face(self.index);
        }
        self
    }

    /// Sets whether the current clip loops, whatever its file says.
    pub fn set_loop(&mut self, loops: bool) -> &mut Self {
        if let Some(playing) = self.note(|preset| preset.loops = Some(loops))
            && playing.loops.replace(loops) != Some(loops)
        {
            let time = playing.time;
            self.animator.seek_layer(self.index, time);
        }
        self
    }

    /// Sets how much it counts, from 0 to 1.
    pub fn set_weight(&mut self, weight: f32) -> &mut Self {
        self.layer().weight = if weight > 0.0 { weight.min(1.0) } else { 0.0 };
        self
    }

    /// Makes it add to the layers before it, or replace them in the tracks that it has.
    pub fn set_additive(&mut self, is_additive: bool) -> &mut Self {
        self.layer().is_additive = is_additive;
        self
    }

    /// Limits it to these places and what hangs from them. With none it moves everything.
    ///
    /// A name that no race has makes [`Self::play`] and [`Self::enter`] fail. If the layer is playing
    /// already, the error is among the library's messages.
    pub fn set_mask(&mut self, places: &[&str]) -> &mut Self {
        self.layer().mask = Mask::of(places.iter().map(|place| Id::new(place)).collect());
        let layer = &self.animator.layers[self.index];
        if !layer.is_idle() {
            let fault = layer.mask.check(&self.animator.library).err();
            self.animator.warn(fault);
        }
        self
    }
}
