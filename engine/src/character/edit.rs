//! A change to a character's choices, as a value.

use crate::{
    diagnostic::{Diagnostic, Result},
    doc::{CharacterFile, ColorSpec, Id, Number, PlaceSpec, Property, Spanned},
    drawing::Color,
};
use glam::Vec2;

/// What [`Character::apply`](super::Character::apply) changes.
///
/// ```
/// use inkfolk::{Character, Folders, Library, character::Edit};
///
/// assert_eq!("hair=bob".parse::<Edit>()?, Edit::variant("hair", "bob"));
/// let mut ada = Character::new(&Library::open(&Folders::default())?, "human")?;
/// ada.apply(&Edit::All(vec![Edit::variant("hair", "bob"), Edit::Slider("build".into(), 0.8)]))?;
/// # Ok::<(), inkfolk::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Makes it another race, with the same choices.
    Race(Id),
    /// Names it.
    Name(Option<String>),
    /// Mirrors it about its root's pivot.
    Flip(bool),
    /// Shows it in another view, or in the usual one.
    View(Option<Id>),
    /// Sets its outfits, the outermost last.
    Outfits(Vec<Id>),
    /// Sets a colour. An index alone is one in the race's palette for that colour.
    Color(Id, Spanned<ColorSpec>),
    /// Moves a slider, from 0 to 1.
    Slider(Id, f32),
    /// Merges keys into those of a place, or empties it.
    Place(Id, Option<Box<PlaceSpec>>),
    /// All of these or none. One for a place may come before the one that brings that place.
    All(Vec<Edit>),
}

impl Edit {
    fn place(place: &str, spec: PlaceSpec) -> Self {
        Self::Place(place.into(), Some(Box::new(spec)))
    }

    /// Puts a part in a place, by its name within the place's slot.
    pub fn variant(place: &str, variant: &str) -> Self {
        Self::place(place, PlaceSpec { variant: Some(variant.into()), ..PlaceSpec::default() })
    }

    /// Puts a part in a place, by its id.
    pub fn part(place: &str, part: &str) -> Self {
        Self::place(place, PlaceSpec { part: Some(part.into()), ..PlaceSpec::default() })
    }

    /// Sets one number of a place's rest pose.
    pub fn property(place: &str, property: Property, value: f32) -> Self {
        let mut spec = PlaceSpec::default();
        *spec.number_mut(property) = Some(Number(value));
        Self::place(place, spec)
    }

    /// Sets a place's morph at rest.
    pub fn morph(place: &str, morph: Vec2) -> Self {
        let [morph_x, morph_y] = morph.to_array().map(|value| Some(Number(value)));
        Self::place(place, PlaceSpec { morph_x, morph_y, ..PlaceSpec::default() })
    }

    /// Sets a colour, such as `skin`.
    pub fn color(name: &str, color: Color) -> Self {
        Self::Color(name.into(), color.into())
    }

    /// Reads any key of a character's file, such as `parts.hair.variant` or `colors.skin`, and a value
    /// in YAML. `parts.` may be left out.
    pub fn parse(key: &str, value: &str) -> Result<Self> {
        let file = CharacterFile::of_setting(key, value)?;
        // A file cannot tell a null from a key that is left out.
        Ok(match key.split('.').next() {
            Some("race") if file.race.is_none() => {
                return Err(Diagnostic::error("a character needs a race"));
            }
            Some("flip") => Self::Flip(file.flip.unwrap_or_default()),
            Some("view") => Self::View(file.view),
            Some("wear") => Self::Outfits(file.wear.unwrap_or_default()),
            _ => Self::of_keys(file),
        })
    }

    /// Each choice that some keys make. The outfits come first, so that the rest show.
    pub(crate) fn of_keys(file: CharacterFile) -> Self {
        let mut edits = Vec::from_iter(file.race.map(Self::Race));
        edits.extend(file.name.map(|name| Self::Name(Some(name))));
        edits.extend(file.flip.map(Self::Flip));
        edits.extend(file.wear.map(Self::Outfits));
        edits.extend(file.view.map(|view| Self::View(Some(view))));
        edits.extend(file.sliders.into_iter().map(|(name, value)| Self::Slider(name, value.0)));
        edits.extend(
            file.parts.into_iter().map(|(place, spec)| Self::Place(place, spec.map(Box::new))),
        );
        edits.extend(file.colors.into_iter().map(|(name, color)| Self::Color(name, color)));
        if edits.len() == 1 { edits.remove(0) } else { Self::All(edits) }
    }
}

/// `KEY=VALUE`, as `--set` takes it.
impl std::str::FromStr for Edit {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let (key, value) = text
            .split_once('=')
            .ok_or_else(|| Diagnostic::error("write KEY=VALUE, as in hair=bob"))?;
        Self::parse(key.trim(), value.trim())
    }
}
