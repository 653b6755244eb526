//! Characters: assembled from a race's joint graph, coloured, posed and saved.

mod choices;
mod draft;
mod edit;
mod figure;
mod handles;
mod lag;
mod load;
mod outfits;
mod overrides;
mod posing;
mod reassemble;
mod save;
mod setters;

pub(crate) use overrides::Switches;
pub use {
    crate::{
        assembly::Place,
        rig::{Pose, Reach, Side},
    },
    edit::Edit,
    handles::{ExpressionId, JointId, PlaceId},
    posing::PosedJoint,
};

use crate::{
    assembly::{Appearance, ResolvedRace},
    catalog::PartInfo,
    diagnostic::Result,
    drawing::Color,
    part::Library,
    rig::{PoseState, Slide},
    source::normalised,
};
use std::sync::Arc;

/// A figure made of parts.
///
/// Its *choices* (parts, colours, sliders, outfits) change through [`Self::apply`] and the `set_`
/// methods, which leave it as it was if they fail, and are what a save records. Its *pose* is yours
/// to change in every frame, and lasts through a change of choices. Warnings go to its [`Library`].
///
/// ```
/// use inkfolk::{Character, Folders, Library};
///
/// let library = Library::open(&Folders::default())?;
/// let mut ada = Character::new(&library, "human")?;
/// ada.set_variant("hair", "bob")?.set_color("hair", "#aa3311".parse()?)?;
/// ada.pose_mut("right_arm")?.rotation = 100.0;
/// assert!(ada.to_yaml()?.contains("#aa3311"));
/// # Ok::<(), inkfolk::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Character {
    library: Library,
    choices: choices::Choices,
    /// As its choices make it.
    own: Appearance,
    /// The other appearances that clips have asked for, and the one of them that is shown.
    overrides: Vec<overrides::RigOverride>,
    shown: Option<usize>,
    pose: PoseState,
    lag: lag::Lag,
    showing: figure::Showing,
}

impl Character {
    /// The library that its parts come from.
    pub fn library(&self) -> &Library {
        &self.library
    }

    pub(crate) fn resolved_race(&self) -> &Arc<ResolvedRace> {
        &self.own.race
    }

    /// Its race's id.
    pub fn race(&self) -> &str {
        &self.own.race.id
    }

    /// What it is called.
    pub fn name(&self) -> Option<&str> {
        self.choices.name.as_deref()
    }

    /// The view that it has been given.
    pub fn view(&self) -> Option<&str> {
        self.own.view.as_deref()
    }

    /// The outfits that it wears, the outermost last.
    pub fn outfits(&self) -> impl Iterator<Item = &str> {
        self.own.outfits.iter().map(String::as_str)
    }

    /// Its places, filled or not. The root is first, and parents come before their children.
    pub fn places(&self) -> &[Place] {
        self.appearance().listed()
    }

    fn place(&self, name: &str) -> Result<&crate::assembly::PlaceInfo> {
        Ok(&self.appearance().places[self.place_index(name)?])
    }

    /// The index of the place with this name or path.
    pub fn place_index(&self, name: &str) -> Result<usize> {
        self.appearance().place_index(name)
    }

    /// The parts that fit a place.
    pub fn fitting(&self, place: &str) -> Result<impl Iterator<Item = &Arc<PartInfo>> + use<'_>> {
        Ok(self.library.catalog().parts_in(&self.place(place)?.slot))
    }

    /// Its colours, by name.
    pub fn colors(&self) -> impl Iterator<Item = (&str, Color)> {
        let colors = self.own.color_names.iter().zip(&self.own.rig.tints.colors);
        colors.map(|(name, (_, color))| (name.as_str(), *color))
    }

    /// The palette that its race takes a colour from.
    pub fn palette(&self, color: &str) -> Option<&[Color]> {
        let palette = self.library.catalog().palette_of(self.own.race.colors.get(color)?);
        palette.ok()?.map(|(_, colors)| colors.as_slice())
    }

    /// Its race's sliders, each with its value if it has been set.
    pub fn sliders(&self) -> impl Iterator<Item = (&str, Option<f32>)> {
        self.own.race.sliders.keys().map(|name| &**name).zip(self.own.slider_values.iter().copied())
    }

    /// Where a slider stands, going by the first number that it moves, also if it has never been set.
    pub fn slider(&self, name: &str) -> Option<f32> {
        Slide::at_rest(&self.own.slides(&normalised(name)), &self.own.rig)
    }

    /// The point that it stands on at rest, unless its race states one: below its root's pivot, level
    /// with the lowest paint of its body and its shoes. What it holds does not count.
    pub fn ground(&self) -> glam::Vec2 {
        self.own.ground()
    }

    /// The clips that suit it, by the names that it plays them under: those that its race has
    /// its own for, and the others of which it can use most tracks.
    pub fn clips(&self) -> Vec<&str> {
        let catalog = self.library.catalog();
        let mut stand_ins = rustc_hash::FxHashSet::default();
        for race in catalog.histories.races.iter().flat_map(|(_, history)| history) {
            stand_ins.extend(
                race.value.animations.values().filter_map(|id| Some(catalog.clips.entry(id)?.0)),
            );
        }
        let mut names =
            indexmap::IndexSet::<&str>::from_iter(self.own.race.own_clips().map(|name| &**name));
        for clip in catalog.clips().filter(|clip| !stand_ins.contains(clip.id())) {
            let used =
                clip.names.iter().filter(|(_, channel)| self.channels().all[*channel].is_used());
            if 2 * used.count() > clip.names.len() {
                names.insert(clip.id());
            }
        }
        names.into_iter().collect()
    }
}
