//! Making a character's appearance again, for new choices or a reloaded library, with its pose kept.

use super::{Character, choices::Choices, draft::Draft};
use crate::{
    assembly::{Appearance, Assembly, PlaceInfo, ResolvedRace},
    diagnostic::Result,
    doc::{CharacterFile, Id, Property},
    part::Library,
    rig::{Pose, PoseState},
};

/// Moves a place from its rest as another has been moved from its own. Their parts may differ,
/// so bends and expressions go by their names.
fn carry_pose(
    pose: &mut Pose,
    place: &PlaceInfo,
    other: &PlaceInfo,
    old_rest: &Pose,
    posed: &Pose,
) {
    let rest = *pose;
    for &property in Property::ALL {
        *pose.get_mut(property) = posed.get(property);
        pose.move_rest(property, old_rest.get(property), rest.get(property));
    }
    for (from, name) in other.bend_names().enumerate() {
        if let Some(to) = place.bend_names().position(|own| own == name) {
            pose.move_bend(to, posed.bends[from], old_rest.bends[from]);
        }
    }
    let Some((part, other_part)) = place.part().zip(other.part()) else { return };
    for (from, name) in (0..).zip(&other_part.look.expressions) {
        let weight = posed.expressions.get(from);
        if weight != old_rest.expressions.get(from)
            && let Some(to) = part.look.expressions.iter().position(|own| own == name)
        {
            pose.expressions.set(to as u32, weight);
        }
    }
}

impl Character {
    /// One at rest, of a file and what that has come to.
    pub(super) fn of(library: &Library, file: CharacterFile, appearance: Appearance) -> Self {
        let pose = PoseState::new(&appearance.rig, file.flip.unwrap_or_default());
        Self {
            library: library.clone(),
            choices: Choices::new(file),
            own: appearance.finished(library.catalog()),
            overrides: Vec::new(),
            shown: None,
            pose,
            lag: Default::default(),
            showing: Default::default(),
        }
    }

    /// Its choices as they stand, with none of its race's.
    pub(super) fn draft(&self) -> Draft<'_> {
        self.choices.draft(self.library.catalog(), &self.own)
    }

    pub(crate) fn keys(&self) -> CharacterFile {
        self.draft().file
    }

    pub(super) fn reassemble(&mut self, file: CharacterFile) -> Result<()> {
        let appearance = Assembly::new(&self.library, &self.own.race, &file).run()?;
        let old = std::mem::replace(self, Self::of(&self.library, file, appearance));
        self.take_pose_of(&old);
        Ok(())
    }

    /// Takes the pose of the character that it has been made in place of.
    pub(crate) fn take_pose_of(&mut self, old: &Self) {
        if old.lag.is_watched() {
            self.watch();
        }
        // A clip's switches go by channels, which an unrelated library numbers in its own way.
        if self.library.is(&old.library) || self.library.since(&old.library).is_some() {
            self.show_as(old);
        }
        let (appearance, pose) = self.posing();
        pose.color_overrides.clone_from(&old.exact_pose().color_overrides);
        pose.set_turned(old.pose.is_turned());
        for ((other, rest), posed) in
            old.appearance().places.iter().zip(old.rig().rests()).zip(old.exact_pose().poses())
        {
            if *posed != rest
                && let Some(index) = appearance.places.iter().position(|own| own.path == other.path)
            {
                carry_pose(pose.pose_mut(index), &appearance.places[index], other, &rest, posed);
            }
        }
        self.settle();
    }

    /// Takes its parts and race from a library that has been reloaded, and keeps its choices and
    /// its pose. If that fails it stays as it was. It is assembled again only if it uses a file that
    /// has changed.
    pub fn refresh(&mut self, library: &Library) -> Result<()> {
        self.take_library(library).map(drop)
    }

    /// The same, and says whether it has been assembled again.
    pub(crate) fn take_library(&mut self, library: &Library) -> Result<bool> {
        if library.is(&self.library) {
            return Ok(false);
        }
        if library
            .since(&self.library)
            .is_some_and(|since| self.appearances().all(|own| own.is_current(&since)))
        {
            if library.catalog().targets.len() != self.library.catalog().targets.len() {
                for appearance in self.appearances_mut() {
                    appearance.bind(library.catalog());
                }
            }
            self.library = library.clone();
            return Ok(false);
        }
        let file = self.keys();
        let fresh = ResolvedRace::with(
            library,
            &Id::new(self.race()),
            self.own.race.loose.as_ref(),
            |race| {
                let assemble = |file: CharacterFile| {
                    Assembly::new(library, race, &file).run().map(|appearance| (file, appearance))
                };
                assemble(file.clone()).or_else(|fault| {
                    // If its race is sound, what it chose has gone. A save keeps such a choice, so it becomes one.
                    assemble(CharacterFile {
                        race: file.race.clone(),
                        ..CharacterFile::default()
                    })?;
                    assemble(self.to_document().map_err(|_| fault)?)
                })
            },
        )?;
        let old = std::mem::replace(self, Self::of(library, fresh.0, fresh.1));
        self.take_pose_of(&old);
        Ok(true)
    }
}
