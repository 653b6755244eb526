//! Changes to a character's choices.

use super::{
    Character,
    stack::{names_place, split_target},
};
use crate::{
    catalog::{
        CharacterFile, ColorSpec, Id, Number, PlaceSpec, Property, Typed, lay_over, merge_colors,
        yaml,
    },
    diagnostic::{Diagnostic, Fault, Result, TextFile},
    drawing::Color,
};
use glam::Vec2;
use std::sync::Arc;

fn finite(value: f32) -> Result<Number> {
    if value.is_finite() {
        Ok(Number(value))
    } else {
        Err(Diagnostic::error(format!("{value} is not a number that a character can have")))
    }
}

impl Character {
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut CharacterFile)) -> Result<&mut Self> {
        let mut file = self.file.clone();
        change(&mut file);
        let mut edited = Self::assemble(&self.library, self.lineage.clone(), file, false)?;
        edited.take_pose_of(self);
        *self = edited;
        Ok(self)
    }

    /// The character's own entry for a place, under whichever name its file has for that.
    pub(super) fn key_of(&self, index: usize) -> Id {
        let place = &self.places()[index];
        let own = self.file.parts.keys().filter(|key| self.place_index(key) == Ok(index));
        own.max_by_key(|key| key.len()).cloned().unwrap_or_else(|| {
            // Its name alone would also make a place of every bone that has that name.
            let mut parts = self.places().iter().filter_map(|place| place.part());
            let is_shared = parts.any(|part| part.info.bones().any(|bone| bone == place.name()));
            Id::new(if is_shared { place.node.short_path() } else { place.name() })
        })
    }

    fn edit_place(&mut self, place: &str, change: Option<PlaceSpec>) -> Result<&mut Self> {
        let misfits =
            change.as_ref().map_or(Ok(Vec::new()), |spec| self.check_choice(place, spec))?;
        let mut file = self.file.clone();
        match self.place_index(place) {
            Ok(index) => self.choose_for(&mut file, index, change),
            Err(_) if change.as_ref().is_some_and(|spec| spec.parent.is_some()) => {
                lay_over(&mut file.parts, Id::new(place), change)
            }
            Err(fault) => return Err(fault),
        }
        for index in misfits {
            self.choose_for(&mut file, index, None);
        }
        self.edit(|own| *own = file)
    }

    /// A save may name a part that is gone, but a new choice must be of one that is there.
    /// Returns the places on it that must be emptied, since the new part accepts other slots there.
    fn check_choice(&self, place: &str, spec: &PlaceSpec) -> Result<Vec<usize>> {
        let (Some(choice), Ok(index)) = (super::choice::Choice::of(spec), self.place_index(place))
        else {
            return Ok(Vec::new());
        };
        let node = &self.places()[index].node;
        let must_fit =
            node.parent.is_some() && node.merged.spec.parent.is_none() && spec.parent.is_none();
        let info = choice.find(
            self.library.catalog(),
            place,
            &node.joint.accepts,
            must_fit,
            &mut Vec::new(),
        )?;
        let part = self.library.load(info, self.view()).ok();
        let is_misfit = |child: &usize| {
            let (place, joint) = (&self.places()[*child], &self.places()[*child].node.joint);
            let accepts = part
                .as_ref()
                .and_then(|part| part.look.joint(&joint.name))
                .map(|joint| &joint.accepts);
            place.parent() == Some(index)
                && place.part().is_some()
                && place.node.merged.spec.parent.is_none()
                && accepts.is_some_and(|slot| *slot != joint.accepts)
        };
        Ok((0..self.places().len()).filter(is_misfit).collect())
    }

    /// Puts a part in a place, by its name within the place's slot.
    pub fn set_variant(&mut self, place: &str, variant: &str) -> Result<&mut Self> {
        self.edit_place(
            place,
            Some(PlaceSpec { variant: Some(Id::new(variant)), ..PlaceSpec::default() }),
        )
    }

    /// Puts a part in a place, by its id.
    pub fn set_part(&mut self, place: &str, part: &str) -> Result<&mut Self> {
        self.edit_place(
            place,
            Some(PlaceSpec { part: Some(Id::new(part)), ..PlaceSpec::default() }),
        )
    }

    /// Empties a place.
    pub fn clear_place(&mut self, place: &str) -> Result<&mut Self> {
        self.edit_place(place, None)
    }

    /// Sets one number of a place's rest pose.
    pub fn set_property(
        &mut self,
        place: &str,
        property: Property,
        value: f32,
    ) -> Result<&mut Self> {
        let mut spec = PlaceSpec::default();
        *spec.number_mut(property) = Some(finite(value)?);
        self.edit_place(place, Some(spec))
    }

    /// Sets a place's morph at rest.
    pub fn set_morph(&mut self, place: &str, morph: Vec2) -> Result<&mut Self> {
        self.edit_place(
            place,
            Some(PlaceSpec {
                morph_x: Some(finite(morph.x)?),
                morph_y: Some(finite(morph.y)?),
                ..PlaceSpec::default()
            }),
        )
    }

    /// Sets a colour, such as `skin`.
    pub fn set_color(&mut self, name: &str, color: Color) -> Result<&mut Self> {
        let (name, known) = (Id::new(name), &self.library.catalog().color_names);
        if !known.contains(&*name) && !self.rig.colors.contains_key(&*name) {
            return Err(name
                .error(format!("no part takes a colour `{name}`"))
                .of_kind(Fault::UnknownColor)
                .suggest(&name, known));
        }
        let mut file = self.file.clone();
        self.choose_color(&mut file, name, Typed::new(ColorSpec::Value(color)));
        self.edit(|own| *own = file)
    }

    /// Where a slider stands, going by the first number that it moves, also if it has never been set.
    pub fn slider(&self, name: &str) -> Option<f32> {
        let (name, sliders) = (Id::new(name), self.lineage.sliders());
        sliders.get(&&name)?.iter().find_map(|(target, range)| {
            let (place, property) = split_target(target).ok()?;
            let place = self.places().iter().find(|own| names_place(place, &own.node.path))?;
            Some((place.rest.get(property) - range.at(0.0)) / (range.at(1.0) - range.at(0.0)))
                .filter(|value| value.is_finite())
        })
    }

    /// Moves one of its race's sliders, from 0 to 1. That replaces its own values for what the slider moves.
    pub fn set_slider(&mut self, name: &str, value: f32) -> Result<&mut Self> {
        let (name, value) = (Id::new(name), finite(value)?);
        let sliders = self.lineage.sliders();
        let targets = sliders.get(&&name).ok_or_else(|| {
            name.error(format!("race `{}` has no slider `{name}`", self.race()))
                .of_kind(Fault::UnknownName)
                .suggest(&name, sliders.keys())
        })?;
        let mut file = self.file.clone();
        for (target, range) in targets {
            let (place, property) = split_target(target)?;
            let number = Number(range.at(value.0.clamp(0.0, 1.0)));
            for (index, own) in self.places().iter().enumerate() {
                if !names_place(place, &own.node.path) {
                    continue;
                }
                if let Some(Some(spec)) = file.parts.get_mut(&self.key_of(index)) {
                    *spec.number_mut(property) = file.complete.then_some(number);
                }
                let mut change = PlaceSpec::default();
                *change.number_mut(property) = Some(number);
                self.choose_over_outfits(&mut file, index, Some(change));
            }
        }
        file.sliders.insert(name, value);
        self.edit(|own| *own = file)
    }

    /// Shows it in another view, or with `None` in the usual one.
    pub fn set_view(&mut self, view: Option<&str>) -> Result<&mut Self> {
        self.edit(|file| file.view = view.map(Id::new))
    }

    /// Mirrors it about its root's pivot.
    pub fn set_flip(&mut self, flip: bool) -> &mut Self {
        self.file.flip = flip.then_some(true);
        self
    }

    /// Names it.
    pub fn set_name(&mut self, name: Option<&str>) -> &mut Self {
        self.file.name = name.map(str::to_owned);
        self
    }

    /// Sets any key of a character's file, such as `parts.hair.variant` or `colors.skin`, to a value
    /// in YAML. `parts.` may be left out.
    pub fn set(&mut self, key: &str, value: &str) -> Result<&mut Self> {
        const TOP: [&str; 8] =
            ["race", "name", "parts", "colors", "sliders", "wear", "flip", "view"];
        let mut path: Vec<&str> = key
            .split('.')
            .map(|name| match name {
                "expression" => "expressions",
                "bend" => "bends",
                _ => name,
            })
            .collect();
        if !TOP.contains(&path[0]) {
            path.insert(0, "parts");
        }
        let quoted = |text: &str| format!("'{}'", text.replace('\'', "''"));
        let value = match path[..] {
            _ if value.starts_with('#') => quoted(value),
            ["name"] => quoted(value),
            ["parts", _] if value != "null" && !value.starts_with('{') => {
                format!("{{variant: {}}}", quoted(value))
            }
            ["wear"] if !value.starts_with('[') => format!("[{value}]"),
            _ => value.to_owned(),
        };
        let text = path
            .iter()
            .enumerate()
            .map(|(depth, name)| format!("\n{}{}:", " ".repeat(depth), quoted(name)))
            .collect::<String>()
            .split_off(1)
            + " "
            + &value;
        let over: CharacterFile =
            yaml::parse(&Arc::new(TextFile { name: key.to_owned(), text }), &None)?;
        match path[0] {
            "race" => {
                *self = Self::from_file(
                    &self.library,
                    CharacterFile { race: over.race, ..self.file.clone() },
                )?
            }
            "name" => self.file.name = over.name,
            "flip" => self.file.flip = over.flip,
            "wear" => drop(self.wear(over.wear.unwrap_or_default())?),
            "view" if over.view.is_none() => drop(self.set_view(None)?),
            _ => {
                let mut edited = self.clone();
                edited.apply(over)?;
                *self = edited;
            }
        }
        Ok(self)
    }

    /// Makes each choice that some keys have but for their race, as the `set_` methods do. The outfits
    /// come first, so that the rest show. If it fails, it may have made some.
    pub(crate) fn apply(&mut self, over: CharacterFile) -> Result<()> {
        let located = |name: &Id, fault: Diagnostic| match fault.location {
            Some(_) => fault,
            None => fault.near(name.0.location().as_ref()),
        };
        self.library.warn(super::load::unheeded(&self.library, &over).collect());
        self.file.name = over.name.or(self.file.name.take());
        self.file.flip = over.flip.or(self.file.flip);
        if let Some(outfits) = over.wear {
            self.wear(outfits)?;
        }
        if over.view.is_some() {
            self.edit(|file| file.view = over.view)?;
        }
        for (name, value) in &over.sliders {
            self.set_slider(name, value.0).map_err(|fault| located(name, fault))?;
        }
        // A part may bring the place of another that is listed before it.
        let mut waiting = over.parts;
        while !waiting.is_empty() {
            let ready = waiting.keys().position(|place| self.place_index(place).is_ok());
            let Some((place, spec)) = waiting.shift_remove_index(ready.unwrap_or(0)) else { break };
            self.edit_place(&place, spec).map_err(|fault| located(&place, fault))?;
        }
        if !over.colors.is_empty() {
            // An index alone still means the race's palette.
            let (mut colors, mut file) = (self.lineage.colors(), self.file.clone());
            merge_colors(&mut colors, &over.colors);
            for (name, color) in
                colors.into_iter().filter(|(name, _)| over.colors.contains_key(name))
            {
                self.choose_color(&mut file, name, color);
            }
            self.edit(|own| *own = file)?;
        }
        Ok(())
    }

    /// Its choices as they stand, with none of its race's.
    pub(crate) fn into_keys(self) -> CharacterFile {
        self.file
    }
}
