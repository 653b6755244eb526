//! Builds a rig from a tree: pivots, colours, what is hidden, and the order of drawing.

use super::{
    Pose,
    rig::{Draw, Place, Rig},
    stack::{forgive, names_place},
    tree::{Node, find_anchor},
};
use crate::{
    catalog::{Colors, PartCatalog},
    diagnostic::{Diagnostic, Fault, Result},
    drawing::Color,
    part::{Bones, Joint, Part},
};
use glam::{Affine2, UVec2, Vec2};
use indexmap::IndexMap;

pub(super) struct Rigger<'a> {
    pub catalog: &'a PartCatalog,
    pub warnings: &'a mut Vec<Diagnostic>,
    pub is_complete: bool,
}

fn at_rest(joint: &Joint, part: &Part) -> Vec2 {
    joint.position(&part.look.grid.mix(Vec2::ZERO))
}

impl Rigger<'_> {
    pub fn rig(&mut self, nodes: Vec<Node>, colors: &Colors) -> Result<Rig> {
        let mut places = Vec::with_capacity(nodes.len());
        for index in 0..nodes.len() {
            places.push(self.place(&nodes, index)?);
        }
        let colors = self.colors(colors)?;
        self.check_names(&places);
        let hidden_layers = hide(&mut places);
        let mut own = Vec::new();
        for index in (0..places.len()).filter(|index| !places[*index].is_hidden) {
            own.extend(self.draws(&places, index, &colors, &hidden_layers)?);
        }
        // Depth first, and on each place its own layers before the pieces that ride on it.
        let mut draws = Vec::with_capacity(own.len());
        let mut pending = vec![0];
        while let Some(index) = pending.pop() {
            for is_piece in [false, true] {
                draws.extend(own.extract_if(.., |draw| {
                    draw.carrier == index && draw.fit.is_some() == is_piece
                }));
            }
            pending.extend(
                (index + 1..places.len())
                    .rev()
                    .filter(|child| places[*child].parent() == Some(index)),
            );
        }
        Ok(Rig::new(places, draws, colors))
    }

    /// A part may name a place or a layer that this character lacks, but not one that nothing has.
    fn check_names(&mut self, places: &[Place]) {
        let catalog = self.catalog;
        let is_place = |name: &str| {
            catalog.joint_names.contains(name.rsplit('/').next().unwrap_or(name))
                || places.iter().any(|place| names_place(name, &place.node.path))
        };
        for file in places.iter().filter_map(Place::part).map(|part| &part.info.file) {
            for name in file.hides.iter().chain(file.pieces.keys()).filter(|name| !is_place(name)) {
                let fault = match name.rsplit_once('.').filter(|(place, _)| is_place(place)) {
                    Some((_, layer)) if catalog.layer_names.contains(layer) => continue,
                    Some((_, layer)) => name
                        .error(format!("no part lists `{layer}` among its `layers`"))
                        .suggest(layer, &catalog.layer_names),
                    None => name
                        .error(format!("no part offers a place `{name}`"))
                        .suggest(name, &catalog.joint_names),
                };
                self.warnings.push(fault.of_kind(Fault::UnknownName).into_warning());
            }
        }
    }

    fn colors(&mut self, colors: &Colors) -> Result<IndexMap<String, Color>> {
        colors
            .iter()
            .map(|(name, color)| Ok((name.to_string(), self.catalog.color(color, self.warnings)?)))
            .collect()
    }

    fn place(&mut self, nodes: &[Node], index: usize) -> Result<Place> {
        let node = &nodes[index];
        let spec = &node.merged.spec;
        let is_unique =
            nodes.iter().filter(|other| other.joint.name == node.joint.name).count() == 1;
        let name = if is_unique { &*node.joint.name } else { node.short_path() }.to_owned();
        // A part without a pivot was drawn in place on its parent's page.
        let in_place = node
            .parent
            .and_then(|parent| nodes[parent].part.as_ref())
            .map(|parent| at_rest(&node.joint, parent));
        let mut pivot = Joint::fixed(
            Default::default(),
            in_place
                .or(node.part.as_ref().map(|part| part.look.page.0.center()))
                .unwrap_or_default(),
        );
        let mut rest = Pose::default();
        if let Some(part) = &node.part {
            let may_be_gone = node.is_stand_in || self.is_complete;
            pivot = part.look.joint("pivot").cloned().unwrap_or(pivot);
            match spec.pivot.as_ref().map(|anchor| find_anchor(part, anchor)) {
                Some(Ok(stated)) => pivot = stated,
                Some(Err(fault)) => forgive(fault, may_be_gone, self.warnings)?,
                None => {}
            }
            if let Some(cell) = &spec.cell {
                let size = part.look.grid.size();
                if UVec2::from(cell.value).cmpge(size).any() {
                    let message = cell.error(format!(
                        "part `{}` has no cell {:?}",
                        part.info.id(),
                        cell.value
                    ));
                    forgive(
                        message.help(format!("its last is [{}, {}]", size.x - 1, size.y - 1)),
                        may_be_gone,
                        self.warnings,
                    )?;
                }
                rest.morph = part.look.grid.morph_of(cell.value.into());
            }
            // A part may have been swapped for one that lacks what its place is posed with.
            let others = || {
                self.catalog
                    .parts_in(&node.joint.accepts)
                    .filter(|other| other.id() != part.info.id())
            };
            for (name, degrees) in &spec.bends {
                match part.look.bones.as_ref().and_then(|bones| bones.hinge(name)) {
                    Some(hinge) => rest.bends[hinge] = degrees.0,
                    None if others().any(|other| other.file.bones.contains(name)) => {}
                    None => {
                        let message = name
                            .error(format!("part `{}` does not bend at `{name}`", part.info.id()));
                        let known =
                            part.look.bones.iter().flat_map(Bones::hinges).map(|joint| &joint.name);
                        self.warnings.push(
                            message.of_kind(Fault::UnknownName).suggest(name, known).into_warning(),
                        );
                    }
                }
            }
            for (name, weight) in &spec.expressions {
                match part.look.expressions.iter().position(|own| own == name) {
                    Some(index) => rest.expressions.add(index as u32, weight.0),
                    None if others()
                        .chain([&part.info])
                        .any(|other| other.file.expressions.contains_key(name)) => {}
                    None => {
                        let message = name
                            .error(format!("part `{}` has no expression `{name}`", part.info.id()));
                        self.warnings.push(
                            message
                                .of_kind(Fault::UnknownName)
                                .suggest(name, part.info.expressions())
                                .into_warning(),
                        );
                    }
                }
            }
        }
        let follows_parent = node.part.as_ref().is_some_and(|part| part.info.file.follow.is_some());
        Ok(Place {
            name,
            turn: node.turn(),
            pivot,
            follows_parent,
            rest: rest.with_numbers_of(spec),
            is_hidden: false,
            node: node.clone(),
        })
    }

    fn draws(
        &mut self,
        places: &[Place],
        index: usize,
        colors: &IndexMap<String, Color>,
        hidden: &[(usize, String)],
    ) -> Result<Vec<Draw>> {
        let place = &places[index];
        let own_colors = self.colors(&place.node.merged.spec.colors)?;
        let Some(part) = place.part() else { return Ok(Vec::new()) };
        let parent = place.parent().and_then(|parent| places[parent].part());
        let stencil = part.info.file.clip.as_ref().zip(parent).and_then(|(group, parent)| {
            let stencil = parent.look.stencil(group);
            if stencil.is_none() {
                let message = group.error(format!(
                    "part `{}` has no filled group `{group}`, so `{}` is not clipped",
                    parent.info.id(),
                    part.info.id()
                ));
                self.warnings.push(message.suggest(group, parent.look.names()).into_warning());
            }
            stencil
        });

        let mut draws = Vec::new();
        for (layer_index, layer) in part.look.layers.iter().enumerate() {
            if hidden
                .iter()
                .any(|(place, group)| *place == index && layer.group.as_deref() == Some(group))
            {
                continue;
            }
            let tint = |swatch: &crate::part::Swatch| {
                let field = &part.look.fields[swatch.field];
                swatch.tinted(
                    field,
                    own_colors.get(&*field.color).or_else(|| colors.get(&*field.color)).copied(),
                )
            };
            let draw = Draw {
                owner: index,
                carrier: index,
                fit: None,
                follows_carrier: place.follows_parent,
                layer: layer_index,
                artwork: layer.artwork.clone(),
                z: layer.z,
                tints: layer.swatches.iter().map(tint).collect(),
                stencil: None,
            };
            let mut riders = part
                .info
                .file
                .pieces
                .iter()
                .filter(|(_, group)| layer.group.as_ref() == Some(group))
                .map(|(place, _)| place)
                .peekable();
            if riders.peek().is_none() {
                draws.push(Draw { stencil: stencil.clone(), ..draw });
                continue;
            }
            let carriers: Vec<usize> = riders
                .flat_map(|key| {
                    (0..places.len()).filter(|other| names_place(key, &places[*other].node.path))
                })
                .collect();
            // The piece was drawn as worn on the first of them. If that is empty, its twin tells where its pivot is.
            let model = carriers
                .iter()
                .find_map(|carrier| Some((places[*carrier].part()?, &places[*carrier].pivot)));
            let fit = carriers.first().zip(model).map(|(first, (part, pivot))| {
                rest_transform(places, *first, Some(at_rest(pivot, part))).inverse()
                    * rest_transform(places, index, None)
            });
            let worn = carriers.iter().filter(|carrier| {
                places[**carrier].part().is_some() && !places[**carrier].is_hidden
            });
            draws.extend(worn.map(|carrier| Draw { carrier: *carrier, fit, ..draw.clone() }));
        }
        Ok(draws)
    }
}

/// Where a place lies with every morph at 0, 0 and nothing posed.
fn rest_transform(places: &[Place], index: usize, pivot: Option<Vec2>) -> Affine2 {
    let place = &places[index];
    let Some((parent, parent_part)) =
        place.parent().and_then(|parent| Some((parent, places[parent].part()?)))
    else {
        return Affine2::IDENTITY;
    };
    let pivot = pivot.or_else(|| Some(at_rest(&place.pivot, place.part()?))).unwrap_or_default();
    rest_transform(places, parent, None)
        * place.local(at_rest(&place.node.joint, parent_part), &Pose::default(), pivot)
}

/// Marks the places that parts hide, and returns the layers that they hide.
fn hide(places: &mut [Place]) -> Vec<(usize, String)> {
    let hides: Vec<_> = places
        .iter()
        .filter_map(Place::part)
        .flat_map(|part| part.info.file.hides.clone())
        .collect();
    let mut layers = Vec::new();
    for index in 0..places.len() {
        let path = &places[index].node.path;
        let of_layers = hides
            .iter()
            .filter_map(|name| name.rsplit_once('.'))
            .filter(|(place, _)| names_place(place, path));
        layers.extend(of_layers.map(|(_, layer)| (index, layer.to_owned())));
        places[index].is_hidden = hides.iter().any(|name| names_place(name, path))
            || places[index].parent().is_some_and(|parent| places[parent].is_hidden);
    }
    layers
}
