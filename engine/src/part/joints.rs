//! A part's joints, from its `part.yaml` and from the marks in its drawings.

use crate::{
    diagnostic::Result,
    doc::{Id, JointSpec, Pair, PartFile, Spanned},
    drawing::{Drawing, Name, Rect, Shape},
    morph::{Grid, Mix},
    rig::{Mark, NameKey},
};
use glam::{Affine2, Vec2};
use indexmap::IndexMap;

#[derive(Clone, Debug)]
pub(crate) struct Joint {
    pub name: Id,
    pub key: NameKey,
    pub accepts: Id,
    pub default: Option<Id>,
    pub z: f32,
    /// Its rotation, scale and mirroring.
    pub turn: Affine2,
    /// The least and the most that it bends, in degrees.
    pub limits: Option<Vec2>,
    pub softness: f32,
    /// The drawings of the grid that lack the mark which others have.
    pub unmarked: Vec<usize>,
    /// Two marks that lie apart, and both count as this joint's.
    pub rival_marks: Option<Box<[String; 2]>>,
    pub mark: Mark,
}

impl Joint {
    /// One that does nothing but lie somewhere.
    pub fn fixed(name: Id, position: Vec2) -> Self {
        Self {
            accepts: name.clone(),
            key: NameKey::of(&name),
            name,
            default: None,
            z: 0.0,
            turn: Affine2::IDENTITY,
            limits: None,
            softness: 0.0,
            unmarked: Vec::new(),
            rival_marks: None,
            mark: Mark::fixed(position),
        }
    }

    pub fn position(&self, mix: &Mix) -> Vec2 {
        self.mark.at(mix)
    }
}

/// The name that makes a shape a joint's mark.
fn mark(shape: &Shape) -> Option<&Name> {
    shape.names.iter().rev().find(|name| name.after("joint-").is_some())
}

pub(super) fn is_mark(shape: &Shape) -> bool {
    mark(shape).is_some()
}

/// The file's own come first and `view` is laid over it, by name. Drawn joints that neither names follow.
pub(super) fn gather(
    file: &PartFile,
    view: &[Spanned<JointSpec>],
    drawings: &[Drawing],
    grid: &Grid,
) -> Result<Vec<Joint>> {
    let mut specs: IndexMap<Id, Spanned<JointSpec>> = IndexMap::new();
    for (list, may_repeat) in [(&file.joints[..], false), (view, true)] {
        for (index, spec) in list.iter().enumerate() {
            let name = spec.value.name.clone().unwrap_or_else(|| Id(spec.with(index.to_string())));
            let under = specs.get(&name).map(|under| under.value.clone());
            if under.is_some() && !may_repeat {
                return Err(name.error(format!("this part already has a joint `{name}`")));
            }
            specs.insert(name, spec.with(spec.value.clone().over(under.unwrap_or_default())));
        }
    }

    let mut marks: IndexMap<Id, Vec<Rect>> = IndexMap::new();
    let is_named = |name: &str| {
        specs.contains_key(name) || file.bones.iter().chain(&file.reach).any(|own| &**own == name)
    };
    // For each joint, the names and places of its marks in the first drawing.
    let mut first_marks: IndexMap<Id, IndexMap<&str, Rect>> = IndexMap::new();
    for (variant, drawing) in drawings.iter().enumerate() {
        for shape in &drawing.shapes {
            let Some(label) = mark(shape) else { continue };
            // `joint-horn-2` is a copy of `joint-horn`, unless the part names a joint `horn-2`.
            let Some(name) = label.known_after("joint-", is_named) else { continue };
            if variant == 0 {
                let own = first_marks.entry(Id::new(name)).or_default();
                let bounds = own.entry(label.exact()).or_insert(Rect::EMPTY);
                *bounds = bounds.union(shape.outline_bounds());
            }
            let bounds = &mut marks
                .entry(Id::new(name))
                .or_insert_with(|| vec![Rect::EMPTY; drawings.len()])[variant];
            *bounds = bounds.union(shape.outline_bounds());
        }
    }
    for name in marks.keys() {
        specs.entry(name.clone()).or_default();
    }

    let joint = |(name, Spanned { value: spec, .. }): (Id, Spanned<JointSpec>)| {
        let positions = match (marks.get(&name), spec.position) {
            (Some(marks), _) => {
                (0..drawings.len()).map(|variant| centre_in(marks, variant, grid)).collect()
            }
            (None, Some(position)) => vec![position.point()],
            (None, None) => {
                let message = name.error(format!("joint `{name}` has no position"));
                return Err(message.help(format!(
                    "give it `position: [x, y]`, or draw a visible shape named `joint-{name}`"
                )));
            }
        };
        let number = |number: Option<crate::doc::Number>, default: f32| {
            number.map_or(default, |number| number.0)
        };
        let scale = number(spec.scale, 1.0)
            * Vec2::new(if spec.mirror == Some(true) { -1.0 } else { 1.0 }, 1.0);
        let turn = Affine2::from_scale_angle_translation(
            scale,
            number(spec.rotation, 0.0).to_radians(),
            Vec2::ZERO,
        );
        Ok(Joint {
            key: NameKey::of(&name),
            accepts: spec.accepts.unwrap_or_else(|| name.clone()),
            unmarked: (0..grid.cells().len())
                .filter(|variant| marks.get(&name).is_some_and(|marks| marks[*variant].is_empty()))
                .collect(),
            rival_marks: first_marks.get(&name).and_then(lying_apart),
            limits: spec
                .limits
                .map(Pair::point)
                .map(|ends| Vec2::new(ends.min_element(), ends.max_element())),
            softness: number(spec.softness, 0.4).clamp(0.02, 1.0),
            name,
            default: spec.default,
            z: number(spec.z, 0.0),
            turn,
            mark: Mark::new(positions),
        })
    };
    specs.into_iter().map(joint).collect()
}

fn lying_apart(marks: &IndexMap<&str, Rect>) -> Option<Box<[String; 2]>> {
    let (first, bounds) = marks.first()?;
    let (other, _) = marks.iter().find(|(_, other)| other.intersection(*bounds).is_empty())?;
    (other != first).then(|| Box::new([first.to_string(), other.to_string()]))
}

/// A drawing that lacks the mark takes the nearest one's. An expression takes the first drawing's.
fn centre_in(marks: &[Rect], variant: usize, grid: &Grid) -> Vec2 {
    let cell = grid.cells().get(variant).unwrap_or(&grid.cells()[0]);
    let nearest =
        grid.nearest_to(*cell, |other| !marks[other].is_empty()).map(|other| marks[other]);
    let mut choices = [marks[variant]].into_iter().chain(nearest).chain(marks.iter().copied());
    choices.find(|mark| !mark.is_empty()).map_or(Vec2::ZERO, Rect::center)
}
