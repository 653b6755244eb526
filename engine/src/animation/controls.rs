use super::{
    Animator,
    layer::{Layer, Playing, Source},
};
use crate::{
    catalog::{Id, Target},
    diagnostic::{Fault, Result},
};

/// One layer of an [`Animator`], to change.
#[derive(Debug)]
pub struct LayerControls<'a> {
    pub(super) animator: &'a mut Animator,
    pub(super) index: usize,
}

impl Animator {
    pub(super) fn named_clip(&mut self, name: &Id) -> Result<Source> {
        let known = self.repertoire.named.iter().position(|(own, _)| own == name);
        if known.is_none() {
            let (clip, catalog) = (self.find_clip(name)?, self.library.catalog());
            let useless =
                clip.names.iter().filter_map(|(track, channel)| match &catalog.targets[*channel] {
                    Target::Place(place, _) if !catalog.is_place(place) => Some((track, place)),
                    _ => None,
                });
            let warning = |(track, place): (&Id, &String)| {
                track
                    .error(format!("no race can use the track `{track}`"))
                    .of_kind(Fault::UnknownName)
                    .suggest(place, &catalog.joint_names)
                    .into_warning()
            };
            self.library.warn(useless.map(warning).collect());
            self.repertoire.named.push((name.clone(), clip));
        }
        Ok(Source::Clip(known.unwrap_or(self.repertoire.named.len() - 1)))
    }

    pub(super) fn named_state(&self, layer: usize, name: &Id) -> Result<Source> {
        let graph = self.repertoire.machine.as_ref().and_then(|machine| machine.layers.get(layer));
        let names = || graph.iter().flat_map(|graph| &graph.states).map(|state| &state.name);
        names().position(|own| own == name).map(Source::State).ok_or_else(|| {
            name.error(format!("layer {layer} has no state `{name}`"))
                .of_kind(Fault::UnknownName)
                .suggest(name, names())
        })
    }
}

impl LayerControls<'_> {
    fn layer(&mut self) -> &mut Layer {
        &mut self.animator.layers[self.index]
    }

    fn start(&mut self, source: Source, fade: f32) -> &mut Self {
        self.animator.layers[self.index].start(source, fade, &self.animator.repertoire, self.index);
        self
    }

    fn change(&mut self, change: impl FnOnce(&mut Playing)) -> &mut Self {
        self.layer().playing.last_mut().map(change);
        self
    }

    /// Fades to a clip over this many seconds. A state machine's layer leaves its states until
    /// [`Self::enter`] is called.
    pub fn play(&mut self, clip: &str, fade: f32) -> Result<&mut Self> {
        let source = self.animator.named_clip(&Id::new(clip))?;
        Ok(self.start(source, fade))
    }

    /// Fades to one of its states, whatever the transitions say.
    pub fn enter(&mut self, state: &str, fade: f32) -> Result<&mut Self> {
        let source = self.animator.named_state(self.index, &Id::new(state))?;
        Ok(self.start(source, fade))
    }

    /// Fades to nothing.
    pub fn stop(&mut self, fade: f32) -> &mut Self {
        self.start(Source::Nothing, fade)
    }

    /// Jumps to a time in what it plays, past any events.
    pub fn seek(&mut self, time: f64) -> &mut Self {
        let Some(playing) =
            self.animator.layers[self.index].playing.last().filter(|_| time.is_finite())
        else {
            return self;
        };
        let motion = self.animator.repertoire.motion(self.index, playing);
        let time = if motion.loops { time } else { time.clamp(0.0, motion.length) };
        self.change(|playing| playing.time = time)
    }

    /// The time in what it plays. A loop's goes on past its end.
    pub fn time(&self) -> f64 {
        self.animator.layers[self.index].playing.last().map_or(0.0, |playing| playing.time)
    }

    /// Sets how fast the current clip runs. One that has not yet started runs backward from its end.
    pub fn set_speed(&mut self, speed: f32) -> &mut Self {
        let playing = self.animator.layers[self.index].playing.last();
        if let Some(fresh) =
            playing.filter(|playing| !playing.has_started && playing.time == 0.0 && speed < 0.0)
        {
            self.seek(self.animator.repertoire.motion(self.index, fresh).length);
        }
        self.change(|playing| playing.speed = if speed.is_finite() { speed } else { 0.0 })
    }

    /// Sets whether the current clip loops, whatever its file says.
    pub fn set_loop(&mut self, loops: bool) -> &mut Self {
        let time = self.change(|playing| playing.loops = Some(loops)).time();
        self.seek(time)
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
    pub fn set_mask(&mut self, places: &[&str]) -> &mut Self {
        self.layer().mask =
            (!places.is_empty()).then(|| places.iter().map(|place| Id::new(place)).collect());
        self.layer().open_places.0 = 0;
        self
    }
}
