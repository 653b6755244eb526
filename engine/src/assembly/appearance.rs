//! What a character's choices come to: a rig, and the names by which a game finds things in it.

use super::{
    place::{Place, PlaceInfo, names_place},
    pool::{ListPool, Pool},
    race::ResolvedRace,
};
use crate::{
    catalog::AssetKey,
    diagnostic::{Diagnostic, Fault, Result},
    doc::{Id, ROOT},
    part::Since,
    rig::{Channels, Draw, Link, NameKey, Property, Rig, Slide, Socket, Tints},
    source::normalised,
};
use glam::Vec2;
use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
};

/// The names that a place goes by: its joint's if that is its alone, and its short path.
pub(super) type PlaceKeys = [NameKey; 2];

/// All but its smallest pieces are shared, so it is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Appearance {
    pub race: Arc<ResolvedRace>,
    /// Equal for those whose places have the same paths.
    pub layout: u64,
    /// One for each of the catalog's targets, once it is bound.
    pub channels: Arc<Channels>,
    pub rig: Rig,
    /// Parents come before their children.
    pub places: Arc<[Arc<PlaceInfo>]>,
    /// The same with their rest poses, once a game asks for those.
    pub(super) listed: OnceLock<Arc<[Place]>>,
    pub(super) keys: Arc<[PlaceKeys]>,
    /// In the order of the rig's colours.
    pub color_names: Arc<[String]>,
    /// Those of the race's sliders that have been set, in the race's order.
    pub slider_values: Box<[Option<f32>]>,
    pub outfits: Box<[String]>,
    pub view: Option<String>,
    /// It takes no choice from its race.
    pub is_complete: bool,
    /// The palettes and outfits that went into it.
    pub(super) assets: Box<[AssetKey]>,
    /// Assembling it gave a warning, which any change to the library may mend.
    pub(super) has_warned: bool,
    pub(super) ground: Arc<OnceLock<Vec2>>,
}

impl Appearance {
    pub fn listed(&self) -> &[Place] {
        let place = |(index, info): (usize, &Arc<PlaceInfo>)| Place {
            info: info.clone(),
            rest: self.rig.rest(index),
        };
        self.listed.get_or_init(|| self.places.iter().enumerate().map(place).collect())
    }

    /// The indices of the places that have this name, or whose paths end so.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> + 'a {
        (0..self.places.len()).filter(move |index| names_place(name, &self.places[*index].path))
    }

    /// The one place that a name means, or else the first two that it could.
    fn only(&self, name: &str) -> Result<usize, Option<[usize; 2]>> {
        let mut named = self.named(name);
        let first = named.next().ok_or(None)?;
        match named.next() {
            Some(second) if self.places[first].short_path() != name => Err(Some([first, second])),
            _ => Ok(first),
        }
    }

    /// The place that a key of a character's file means.
    pub fn keyed(&self, key: &Id) -> Option<usize> {
        self.only(key).ok()
    }

    /// The place that a clip means. Races share clips, so those may say `root`.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.only(name).ok().or((name == ROOT).then_some(0))
    }

    pub fn place_index(&self, name: &str) -> Result<usize> {
        let name = if name.is_ascii() { name.into() } else { Cow::Owned(normalised(name)) };
        self.only(&name).map_err(|rivals| {
            match rivals.map(|rivals| rivals.map(|index| self.places[index].name())) {
                Some([first, second]) => {
                    Diagnostic::error(format!("more than one joint is called `{name}`"))
                        .of_kind(Fault::AmbiguousPlace)
                        .help(format!("write its path: `{first}` or `{second}`"))
                }
                None => Diagnostic::error(format!("this {} has no place `{name}`", self.race.id))
                    .of_kind(Fault::UnknownPlace)
                    .suggest(&name, self.places.iter().map(|place| place.name())),
            }
        })
    }

    pub fn index_of(&self, key: NameKey) -> Option<usize> {
        self.keys.iter().position(|keys| keys.contains(&key))
    }

    /// Whether a place is one of these, or hangs from one.
    pub fn is_within(&self, index: usize, names: &[Id]) -> bool {
        let mut upward = std::iter::successors(Some(index), |index| self.places[*index].parent);
        upward.any(|index| {
            names.iter().any(|name| {
                names_place(name, &self.places[index].path) || (index == 0 && &**name == ROOT)
            })
        })
    }

    /// What one of its race's sliders moves on it.
    pub fn slides(&self, slider: &str) -> Vec<Slide> {
        let mut slides = Vec::new();
        for target in self.race.sliders.get(slider).into_iter().flatten().flatten() {
            for place in self.named(&target.place) {
                slides.push(Slide {
                    place,
                    property: target.property,
                    range: target.range.point(),
                });
            }
        }
        slides
    }

    /// Changes numbers of its rest poses, as assembling it with those would.
    pub fn set_rests(&mut self, numbers: &[(usize, Property, f32)]) {
        let mut rests = self.rig.rests();
        for &(place, property, value) in numbers {
            *rests[place].get_mut(property) = value;
        }
        self.rig.set_rests(&rests);
        (self.listed, self.ground) = Default::default();
    }

    /// A copy, for where another appearance does not assemble. A reload tries that again.
    pub fn in_place_of_a_failure(&self) -> Self {
        Self { has_warned: true, ..self.clone() }
    }

    /// Whether assembling it again after these reloads would give the same.
    pub fn is_current(&self, since: &Since) -> bool {
        let parts = self.places.iter().filter_map(|place| Some(&place.worn.as_ref()?.asset));
        let mut assets = self.race.assets.iter().chain(&self.assets).chain(parts);
        !self.has_warned && !self.race.has_warned && !assets.any(|asset| since.has_changed(*asset))
    }

    /// Trades each of its pieces for an equal one that another character holds.
    pub fn share(&mut self) {
        static PLACES: ListPool<PlaceInfo> = ListPool::new();
        static LINKS: ListPool<Link> = ListPool::new();
        static DRAWS: ListPool<Draw> = ListPool::new();
        static SOCKETS: Pool<[Socket]> = Pool::new();
        static MEASURES: Pool<[u32]> = Pool::new();
        static TINTS: Pool<Tints> = Pool::new();
        static KEYS: Pool<[PlaceKeys]> = Pool::new();
        static NAMES: Pool<[String]> = Pool::new();

        PLACES.share(&mut self.places);
        LINKS.share(&mut self.rig.links);
        DRAWS.share(&mut self.rig.draws);
        SOCKETS.share(&mut self.rig.sockets);
        MEASURES.share(&mut self.rig.measures);
        TINTS.share(&mut self.rig.tints);
        KEYS.share(&mut self.keys);
        NAMES.share(&mut self.color_names);
    }
}
