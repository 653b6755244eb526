//! Changes to a character's choices. A colour or a number is set in the rig as it is, and anything
//! else assembles it again.

use super::{Character, choices::QuickEdit, edit::Edit};
use crate::{
    assembly::{Choice, unheeded},
    catalog::{lay_over, merge_colors},
    diagnostic::{Diagnostic, Fault, Result},
    doc::{CharacterFile, ColorSpec, Colors, Id, PlaceSpec, Property, Spanned, check_readable},
    drawing::Color,
    rig::NameKey,
};
use glam::Vec2;
use smallvec::SmallVec;
use std::sync::Arc;

/// Numbers of rest poses, each with its place.
type Numbers = SmallVec<[(usize, Property, f32); 4]>;

fn check_finite(value: f32) -> Result<()> {
    if value.is_finite() {
        return Ok(());
    }
    Err(Diagnostic::error(format!("{value} is not a number that a character can have")))
}

impl Character {
    /// Makes a change, or fails and leaves it as it was. One to a colour, a slider or a number of a
    /// place is cheap enough for every frame.
    pub fn apply(&mut self, edit: &Edit) -> Result<&mut Self> {
        let catalog = self.library.catalog();
        match edit {
            Edit::Race(race) => {
                let file = CharacterFile { race: Some(race.clone()), ..self.draft().file };
                *self = Self::from_file(&self.library, file)?;
            }
            Edit::Name(name) => self.choices.name.clone_from(name),
            Edit::Flip(flip) => drop(self.set_flip(*flip)),
            Edit::View(view) => {
                self.library.warn(unheeded(catalog, [], view.as_ref()));
                self.reassemble(CharacterFile { view: view.clone(), ..self.draft().file })?;
            }
            Edit::Outfits(ids) => self.wear(ids)?,
            Edit::Color(name, color) => {
                self.library.warn(unheeded(catalog, [name], None));
                self.apply_color(name, color)?;
            }
            Edit::Slider(name, value) => self.apply_slider(name, *value)?,
            Edit::Place(place, change) => self
                .apply_place(place, change.as_deref())
                .map_err(|fault| fault.or_near(place.0.location()))?,
            Edit::All(edits) => {
                let (mut edited, mut waiting) = (self.clone(), Vec::from_iter(edits));
                while !waiting.is_empty() {
                    let is_ready = |edit: &&Edit| !matches!(edit, Edit::Place(place, _) if edited.own.keyed(place).is_none());
                    let next = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
                    edited.apply(next)?;
                }
                *self = edited;
            }
        }
        Ok(self)
    }

    fn apply_color(&mut self, name: &Id, color: &Spanned<ColorSpec>) -> Result<()> {
        if let ColorSpec::Value(value) = color.value
            && let Some(index) = self.own.color_names.iter().position(|own| *own == **name)
        {
            self.choices.note(QuickEdit::Color(index, value));
            self.posing();
            for appearance in self.appearances_mut() {
                let rig = &mut appearance.rig;
                Arc::make_mut(&mut rig.tints).set_color(&rig.draws, NameKey::of(name), value);
            }
            return Ok(());
        }
        let mut colors = self.own.race.colors.clone();
        merge_colors(&mut colors, &Colors::from([(name.clone(), color.clone())]));
        let mut draft = self.draft();
        draft.set_color(name.clone(), colors[name].clone());
        self.reassemble(draft.file)
    }

    fn apply_slider(&mut self, name: &Id, value: f32) -> Result<()> {
        check_finite(value)?;
        self.own.race.slider(name)?;
        let slider = self.own.race.sliders.get_index_of(name).unwrap_or_default();
        let slides = self.own.slides(name);
        // A save's entry for an empty place may take no numbers, where a slider of any other file needs none.
        if self.own.is_complete && slides.iter().any(|slide| !self.is_plainly_filled(slide.place)) {
            let mut draft = self.draft();
            draft.set_slider(slider, value);
            return self.reassemble(draft.file);
        }
        self.choices.note(QuickEdit::Slider(slider, value));
        self.own.slider_values[slider] = Some(value);
        self.set_rests(
            &slides
                .iter()
                .map(|slide| (slide.place, slide.property, slide.at(value.clamp(0.0, 1.0))))
                .collect(),
        );
        Ok(())
    }

    fn is_plainly_filled(&self, place: usize) -> bool {
        self.own.places[place].part().is_some() && !self.own.places[place].is_stand_in
    }

    fn apply_place(&mut self, place: &Id, change: Option<&PlaceSpec>) -> Result<()> {
        let found = self.own.place_index(place);
        let mut misfits = Vec::new();
        if let Some(spec) = change {
            let mut numbers = Numbers::new();
            for &property in Property::ALL {
                if let Some(value) = spec.number(property) {
                    check_finite(value)?;
                    numbers.extend(found.as_ref().map(|index| (*index, property, value)));
                }
            }
            if spec.has_only_numbers()
                && found.as_ref().is_ok_and(|index| self.is_plainly_filled(*index))
            {
                for &(place, property, value) in &numbers {
                    self.choices.note(QuickEdit::Number(place, property, value));
                }
                self.set_rests(&numbers);
                return Ok(());
            }
            check_readable(spec)?;
            if let Ok(index) = found {
                misfits = self.check_choice(place, index, spec)?;
            }
        }
        let mut draft = self.draft();
        match found {
            Ok(index) => draft.set_place(index, change.cloned()),
            Err(_) if change.is_some_and(|spec| spec.parent.is_some()) => {
                lay_over(&mut draft.file.parts, place.clone(), change.cloned())
            }
            Err(fault) => return Err(fault),
        }
        for index in misfits {
            draft.set_place(index, None);
        }
        self.reassemble(draft.file)
    }

    /// A save may name a part that is gone, but a new choice must be of one that is there.
    /// Returns the places on it that must be emptied, since the new part accepts other slots there.
    fn check_choice(&self, name: &str, index: usize, spec: &PlaceSpec) -> Result<Vec<usize>> {
        let Some(choice) = Choice::of(spec) else { return Ok(Vec::new()) };
        let (place, mut warnings, mut misfits) = (&self.own.places[index], Vec::new(), Vec::new());
        let must_fit = place.parent.is_some() && !place.is_stated && spec.parent.is_none();
        let info = choice.find(
            self.library.catalog(),
            name,
            place.slot.as_str(),
            must_fit,
            &mut warnings,
        )?;
        self.library.warn(warnings);
        let Ok(part) = self.library.load(info, self.view()) else { return Ok(misfits) };
        for (at, child) in self.own.places.iter().enumerate() {
            let is_offered =
                child.parent == Some(index) && child.part().is_some() && !child.is_stated;
            if is_offered
                && part
                    .look
                    .joint(child.joint_name())
                    .is_some_and(|joint| *joint.accepts != *child.slot.as_str())
            {
                misfits.push(at);
            }
        }
        Ok(misfits)
    }

    /// Changes rest poses, and keeps each place as far from its rest as it is.
    fn set_rests(&mut self, numbers: &Numbers) {
        let layout = self.own.layout;
        if self.appearance().layout != layout {
            // A clip shows other places than its own, so the indices do not hold for what is shown.
            let before = self.clone();
            self.forget_overrides();
            self.set_rests(numbers);
            return self.take_pose_of(&before);
        }
        self.keep_overrides(|appearance| appearance.layout == layout);
        let mut rests = self.rig().rests();
        for &(place, property, value) in numbers {
            let old = std::mem::replace(rests[place].get_mut(property), value);
            self.posing().1.pose_mut(place).move_rest(property, old, value);
        }
        for appearance in self.appearances_mut() {
            appearance.set_rests(numbers);
        }
        self.settle();
    }

    /// Puts a part in a place, by its name within the place's slot.
    pub fn set_variant(&mut self, place: &str, variant: &str) -> Result<&mut Self> {
        self.apply(&Edit::variant(place, variant))
    }

    /// Puts a part in a place, by its id.
    pub fn set_part(&mut self, place: &str, part: &str) -> Result<&mut Self> {
        self.apply(&Edit::part(place, part))
    }

    /// Empties a place.
    pub fn clear_place(&mut self, place: &str) -> Result<&mut Self> {
        self.apply(&Edit::Place(place.into(), None))
    }

    /// Sets one number of a place's rest pose.
    pub fn set_property(
        &mut self,
        place: &str,
        property: Property,
        value: f32,
    ) -> Result<&mut Self> {
        self.apply(&Edit::property(place, property, value))
    }

    /// Sets a place's morph at rest.
    pub fn set_morph(&mut self, place: &str, morph: Vec2) -> Result<&mut Self> {
        self.apply(&Edit::morph(place, morph))
    }

    /// Sets a colour, such as `skin`.
    pub fn set_color(&mut self, name: &str, color: Color) -> Result<&mut Self> {
        let name = Id::new(name);
        if !self.own.color_names.iter().any(|own| *own == *name)
            && let Some(fault) = unheeded(self.library.catalog(), [&name], None).pop()
        {
            return Err(fault.of_kind(Fault::UnknownColor).into_error());
        }
        self.apply_color(&name, &color.into()).map(|()| self)
    }

    /// Moves one of its race's sliders, from 0 to 1. That replaces its own values for what the slider moves.
    pub fn set_slider(&mut self, name: &str, value: f32) -> Result<&mut Self> {
        self.apply(&Edit::Slider(name.into(), value))
    }

    /// Sets the outfits that lie over its own parts and colours, the outermost last. Those that it
    /// did not wear, or all if the list is the same, also lie over what was chosen since.
    pub fn set_outfits(&mut self, outfits: &[&str]) -> Result<&mut Self> {
        self.apply(&Edit::Outfits(outfits.iter().map(|id| Id::new(id)).collect()))
    }

    /// Shows it in another view, or with `None` in the usual one.
    pub fn set_view(&mut self, view: Option<&str>) -> Result<&mut Self> {
        self.apply(&Edit::View(view.map(Id::new)))
    }

    /// Mirrors it about its root's pivot.
    pub fn set_flip(&mut self, flip: bool) -> &mut Self {
        if self.choices.flip.unwrap_or_default() != flip {
            self.posing().1.set_mirrored(flip);
            self.settle();
        }
        self.choices.flip = flip.then_some(true);
        self
    }

    /// Names it.
    pub fn set_name(&mut self, name: Option<&str>) -> &mut Self {
        self.choices.name = name.map(str::to_owned);
        self
    }

    /// Applies what [`Edit::parse`] makes of a key and a value.
    pub fn set(&mut self, key: &str, value: &str) -> Result<&mut Self> {
        self.apply(&Edit::parse(key, value)?)
    }
}
