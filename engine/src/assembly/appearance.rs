//! What a character's choices come to: a rig, and the names by which a game finds things in it.

use super::{
    place::{Place, PlaceInfo, names_place},
    pool::Pool,
    race::ResolvedRace,
};
use crate::{
    catalog::AssetKey,
    diagnostic::{Diagnostic, Fault, Result},
    doc::{Id, ROOT},
    part::Since,
    rig::{Channels, Draw, Link, NameKey, Pose, Property, Rig, Slide, Tints},
    source::normalised,
};
use glam::Vec2;
use std::{
    borrow::Cow,
    hash::BuildHasher,
    sync::{Arc, OnceLock},
};

/// The names that a place goes by: its joint's if that is its alone, and its short path.
pub(super) type PlaceKeys = [NameKey; 2];

#[derive(Clone, Debug)]
pub(crate) struct Appearance {
    pub rig: Rig,
    pub(super) channels: OnceLock<Arc<Channels>>,
    /// Equal for those whose places have the same paths.
    pub layout: u64,
    pub race: Arc<ResolvedRace>,
    /// Parents come before their children.
    pub places: Box<[Place]>,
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
    pub(super) ground: OnceLock<Vec2>,
}

impl Appearance {
    /// The indices of the places that have this name, or whose paths end so.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> + 'a {
        (0..self.places.len())
            .filter(move |index| names_place(name, &self.places[*index].info.path))
    }

    /// The one place that a name means, or else the first two that it could.
    fn only(&self, name: &str) -> Result<usize, Option<[usize; 2]>> {
        let mut named = self.named(name);
        let first = named.next().ok_or(None)?;
        match named.next() {
            Some(second) if self.places[first].info.short_path() != name => {
                Err(Some([first, second]))
            }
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
                    .suggest(&name, self.places.iter().map(Place::name)),
            }
        })
    }

    pub fn index_of(&self, key: NameKey) -> Option<usize> {
        self.keys.iter().position(|keys| keys.contains(&key))
    }

    /// Whether a place is one of these, or hangs from one.
    pub fn is_within(&self, index: usize, names: &[Id]) -> bool {
        let mut upward = std::iter::successors(Some(index), |index| self.places[*index].parent());
        upward.any(|index| {
            names.iter().any(|name| {
                names_place(name, &self.places[index].info.path) || (index == 0 && &**name == ROOT)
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
        let rests = Arc::make_mut(&mut self.rig.rests);
        for &(place, property, value) in numbers {
            // The place lets go first, so that a pose which is this character's own is not copied.
            self.places[place].rest = None;
            *Arc::make_mut(rests[place].get_or_insert_default()).get_mut(property) = value;
            self.places[place].rest = rests[place].clone();
        }
        self.rig.measure();
        self.ground.take();
    }

    /// A copy, for where another appearance does not assemble. A reload tries that again.
    pub fn in_place_of_a_failure(&self) -> Self {
        Self { has_warned: true, ..self.clone() }
    }

    /// Whether assembling it again after these reloads would give the same.
    pub fn is_current(&self, since: &Since) -> bool {
        let parts = self.places.iter().filter_map(|place| Some(&place.info.worn.as_ref()?.asset));
        let mut assets = self.race.assets.iter().chain(&self.assets).chain(parts);
        !self.has_warned && !self.race.has_warned && !assets.any(|asset| since.has_changed(*asset))
    }

    /// Trades each of its pieces for an equal one that another character holds.
    pub fn shared(mut self) -> Arc<Self> {
        static INFOS: Pool<PlaceInfo> = Pool::new();
        static POSES: Pool<Pose> = Pool::new();
        static LINKS: (Pool<Link>, Pool<[Arc<Link>]>) = (Pool::new(), Pool::new());
        static DRAWS: (Pool<Draw>, Pool<[Arc<Draw>]>) = (Pool::new(), Pool::new());
        static TINTS: Pool<Tints> = Pool::new();
        static BONES: Pool<[crate::rig::Bone]> = Pool::new();
        static CHAINS: Pool<[crate::morph::Bend]> = Pool::new();
        static KEYS: Pool<[PlaceKeys]> = Pool::new();
        static NAMES: Pool<[String]> = Pool::new();

        let rig = &mut self.rig;
        for (place, rest) in self.places.iter_mut().zip(Arc::make_mut(&mut rig.rests)) {
            INFOS.share(&mut place.info);
            if let Some(pose) = rest {
                let numbers = Vec::from_iter(
                    Property::ALL.iter().map(|property| pose.get(*property).to_bits()),
                );
                POSES.share_by(
                    rustc_hash::FxBuildHasher.hash_one((
                        numbers,
                        pose.bends.map(f32::to_bits),
                        pose.expressions.weights.map(f32::to_bits),
                    )),
                    pose,
                );
            }
            place.rest = rest.clone();
        }
        for link in Arc::make_mut(&mut rig.links) {
            LINKS.0.share(link);
        }
        for draw in Arc::make_mut(&mut rig.draws) {
            DRAWS.0.share(draw);
        }
        LINKS.1.share(&mut rig.links);
        DRAWS.1.share(&mut rig.draws);
        TINTS.share(&mut rig.tints);
        BONES.share(&mut rig.bones);
        let joints = Vec::from_iter(
            rig.chains.iter().map(|chain| bytemuck::cast_slice::<_, u8>(chain.joints())),
        );
        CHAINS.share_by(rustc_hash::FxBuildHasher.hash_one(joints), &mut rig.chains);
        KEYS.share(&mut self.keys);
        NAMES.share(&mut self.color_names);
        Arc::new(self)
    }
}
