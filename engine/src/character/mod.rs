//! Characters: assembled from a race's joint graph, coloured, posed and saved.

mod assemble;
mod chain;
mod channels;
mod choice;
mod draw;
mod edit;
mod gaps;
mod gaze;
mod ground;
mod guise;
mod kin;
mod lineage;
mod load;
mod outfits;
mod pose;
mod random;
mod reach;
mod rig;
mod rigger;
mod save;
mod skeleton;
mod stack;
mod sway;
mod tree;

pub(crate) use {
    channels::{Channel, Switches},
    lineage::Lineage,
    sway::Lever,
};
pub use {
    draw::PosedJoint,
    pose::Pose,
    reach::{Reach, Side},
    rig::Place,
};

use crate::{
    catalog::{CharacterFile, PartInfo},
    diagnostic::{Diagnostic, Fault, Result},
    drawing::Color,
    part::Library,
    source::normalised,
};
use rig::Rig;
use stack::names_place;
use std::sync::Arc;

/// A figure made of parts.
///
/// Its *choices* (parts, colours, sliders, outfits) change through the `set_` methods, which leave
/// it as it was if they fail, and are what a save records. Its *pose* is yours to change in every
/// frame, and lasts through a change of choices. Warnings go to its [`Library`].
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
    lineage: Lineage,
    file: CharacterFile,
    /// As its choices make it.
    own_rig: Arc<Rig>,
    /// As it is shown, which a clip may change.
    rig: Arc<Rig>,
    /// The other rigs that clips have asked for.
    guises: Vec<guise::Guise>,
    poses: Vec<Pose>,
    /// The colours that clips have changed, each by its first channel.
    dyes: Vec<(usize, glam::Vec4)>,
    is_turned: bool,
}

impl Character {
    /// The library that its parts come from.
    pub fn library(&self) -> &Library {
        &self.library
    }

    pub(crate) fn lineage(&self) -> &Lineage {
        &self.lineage
    }

    /// Whether it is mirrored, as now posed.
    pub fn is_flipped(&self) -> bool {
        self.file.flip.unwrap_or_default() != self.is_turned
    }

    /// The view that it has been given.
    pub fn view(&self) -> Option<&str> {
        self.file.view.as_deref()
    }

    /// The outfits that it wears, the outermost last.
    pub fn outfits(&self) -> impl Iterator<Item = &str> {
        self.file.wear.iter().flatten().map(|id| &**id)
    }

    /// The palette that its race takes a colour from.
    pub fn palette(&self, color: &str) -> Option<&[Color]> {
        let palette =
            self.library.catalog().palette_of(self.lineage.colors().get(color)?, &mut Vec::new());
        palette.ok()?.map(|(_, colors)| colors.as_slice())
    }

    /// The pose of each place, in the order of [`Self::places`].
    pub fn poses(&self) -> &[Pose] {
        &self.poses
    }

    /// Its race's id.
    pub fn race(&self) -> &str {
        &self.lineage.id
    }

    /// What it is called.
    pub fn name(&self) -> Option<&str> {
        self.file.name.as_deref()
    }

    /// Its places, filled or not. The root is first, and parents come before their children.
    pub fn places(&self) -> &[Place] {
        &self.rig.places
    }

    /// The index of the place with this name or path.
    pub fn place_index(&self, name: &str) -> Result<usize> {
        let name =
            if name.is_ascii() { name.into() } else { std::borrow::Cow::Owned(normalised(name)) };
        let places = self.places();
        let mut named =
            (0..places.len()).filter(|index| names_place(&name, &places[*index].node.path));
        match (named.next(), named.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), _) if places[first].node.short_path() == name => Ok(first),
            (Some(first), Some(second)) => {
                Err(Diagnostic::error(format!("more than one joint is called `{name}`"))
                    .of_kind(Fault::AmbiguousPlace)
                    .help(format!(
                        "write its path: `{}` or `{}`",
                        places[first].name(),
                        places[second].name()
                    )))
            }
            (None, _) => {
                Err(Diagnostic::error(format!("this {} has no place `{name}`", self.race()))
                    .of_kind(Fault::UnknownPlace)
                    .suggest(&name, places.iter().map(Place::name)))
            }
        }
    }

    /// The parts that fit a place.
    pub fn fitting(&self, place: &str) -> Result<impl Iterator<Item = &Arc<PartInfo>> + use<'_>> {
        Ok(self.library.catalog().parts_in(self.places()[self.place_index(place)?].slot()))
    }

    /// Its colours, by name.
    pub fn colors(&self) -> impl Iterator<Item = (&str, Color)> {
        self.rig.colors.iter().map(|(name, color)| (name.as_str(), *color))
    }

    /// Its race's sliders, each with its value if it has been set.
    pub fn sliders(&self) -> impl Iterator<Item = (&str, Option<f32>)> {
        self.lineage
            .sliders()
            .into_keys()
            .map(|name| (&**name, self.file.sliders.get(name).map(|value| value.0)))
    }

    /// The same, to change.
    pub fn poses_mut(&mut self) -> &mut [Pose] {
        &mut self.poses
    }

    /// The pose of one place.
    pub fn pose_mut(&mut self, place: &str) -> Result<&mut Pose> {
        let index = self.place_index(place)?;
        Ok(&mut self.poses[index])
    }

    /// Poses a place with an expression, from 0 to 1. A part shows its four strongest.
    pub fn express(&mut self, place: &str, expression: &str, weight: f32) -> Result<()> {
        let index = self.place_index(place)?;
        let known = self.rig.places[index].part().map_or(&[][..], |part| &part.look.expressions);
        let wanted =
            known.iter().position(|own| **own == normalised(expression)).ok_or_else(|| {
                Diagnostic::error(format!("`{place}` has no expression `{expression}`"))
                    .of_kind(Fault::UnknownName)
                    .suggest(expression, known)
            })?;
        self.poses[index].expressions.set(wanted as u32, weight);
        Ok(())
    }

    /// Returns every place to its rest pose, and undoes all else that a clip has shown.
    pub fn rest(&mut self) {
        if !Arc::ptr_eq(&self.rig, &self.own_rig) {
            self.rig = self.own_rig.clone();
        }
        self.rest_as_shown();
    }

    /// Reads a little of all that posing will, so that the memory comes at once and not piece by piece.
    pub(crate) fn fetch(&self) -> usize {
        let rig = &*self.rig;
        let poses = self.poses.iter().chain(&rig.rests).filter(|pose| pose.z > 0.0).count();
        let limbs = rig.limbs.iter().filter(|limb| limb.has_bones()).count();
        poses
            + limbs
            + rig.links.iter().map(skeleton::Link::fetch).sum::<usize>()
            + (self.lineage.mark() & 1)
    }

    fn rest_as_shown(&mut self) {
        self.poses.clone_from(&self.rig.rests);
        self.dyes.clear();
        self.is_turned = false;
    }
}
