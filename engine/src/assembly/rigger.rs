//! Builds a rig from a tree: pivots, rest poses, colours, what is hidden, and the order of drawing.

use super::{
    links::link_of,
    place::{PlaceInfo, Worn, names_place},
    stack::forgive,
    tree::{Branch, find_anchor},
};
use crate::{
    catalog::{AssetKey, PartCatalog},
    diagnostic::{Diagnostic, Fault, Result},
    doc::{Colors, Property},
    drawing::Color,
    part::{Bones, Joint, Part},
    rig::{Draw, Link, NameKey, Pose, Rig, Tints},
};
use glam::{Affine2, UVec2, Vec2};
use std::sync::Arc;

pub(super) struct Rigger<'a> {
    pub catalog: &'a PartCatalog,
    pub branches: &'a [Branch],
    pub is_complete: bool,
    pub warnings: &'a mut Vec<Diagnostic>,
    /// The palettes that colours are taken from.
    pub assets: &'a mut Vec<AssetKey>,
}

/// What parts hide of others.
struct Hidden<'a> {
    /// One for each place.
    places: Vec<bool>,
    /// Each with its place.
    layers: Vec<(usize, &'a str)>,
}

fn at_rest(joint: &Joint, part: &Part) -> Vec2 {
    joint.position(&part.look.grid.mix(Vec2::ZERO))
}

impl<'a> Rigger<'a> {
    pub fn rig(&mut self, colors: &Colors) -> Result<(Rig, Arc<[Arc<PlaceInfo>]>)> {
        let hidden = self.hidden();
        let (mut places, mut pivots, mut links) = (Vec::new(), Vec::new(), Vec::<Arc<Link>>::new());
        let (mut rests, mut own_colors) = (Vec::new(), Vec::new());
        for (index, branch) in self.branches.iter().enumerate() {
            let (pivot, rest) = (self.pivot(branch)?, self.rest(branch)?);
            let parent = branch.parent.map(|parent| &*links[parent]);
            links.push(Arc::new(link_of(branch, &pivot, hidden.places[index], parent)));
            pivots.push(pivot);
            rests.push(rest);
            places.push(Arc::new(self.info(branch, hidden.places[index])));
        }
        let colors = self.colors(colors)?;
        self.check_names();

        let mut unsorted = Vec::new();
        for (index, branch) in
            self.branches.iter().enumerate().filter(|(index, _)| !hidden.places[*index])
        {
            for (name, color) in self.colors(&branch.merged.spec.colors)? {
                own_colors.push((index, name, color));
            }
            self.add_draws(index, &pivots, &hidden, &mut unsorted);
        }
        // Depth first, and on each place its own layers before the pieces that ride on it.
        let (mut draws, mut pending) = (Vec::with_capacity(unsorted.len()), vec![0]);
        while let Some(index) = pending.pop() {
            for is_piece in [false, true] {
                let riding = unsorted
                    .extract_if(.., |draw| draw.carrier == index && draw.fit.is_some() == is_piece);
                draws.extend(riding.map(Arc::new));
            }
            pending.extend(
                (index + 1..places.len())
                    .rev()
                    .filter(|child| places[*child].parent == Some(index)),
            );
        }
        let tints = Tints::new(&draws, colors, own_colors);
        Ok((Rig::new(links, &rests, draws, tints), places.into()))
    }

    fn parts(&self) -> impl Iterator<Item = &'a Arc<Part>> + use<'a> {
        self.branches.iter().filter_map(|branch| branch.part.as_ref())
    }

    fn named<'b>(&self, name: &'b str) -> impl Iterator<Item = usize> + use<'a, 'b> {
        let branches = self.branches;
        (0..branches.len()).filter(move |index| names_place(name, &branches[*index].path))
    }

    fn hidden(&self) -> Hidden<'a> {
        let mut hidden = Hidden { places: vec![false; self.branches.len()], layers: Vec::new() };
        for name in self.parts().flat_map(|part| &part.info.file.hides) {
            for index in self.named(name) {
                hidden.places[index] = true;
            }
            if let Some((place, layer)) = name.rsplit_once('.') {
                hidden.layers.extend(self.named(place).map(|index| (index, layer)));
            }
        }
        for (index, branch) in self.branches.iter().enumerate() {
            hidden.places[index] |= branch.parent.is_some_and(|parent| hidden.places[parent]);
        }
        hidden
    }

    /// A part may name a place or a layer that this character lacks, but not one that nothing has.
    fn check_names(&mut self) {
        let index = &self.catalog.index;
        for file in self.parts().map(|part| &part.info.file) {
            for name in file.hides.iter().chain(file.pieces.keys()) {
                let is_place = |name: &str| {
                    index.joint_names.contains(name.rsplit('/').next().unwrap_or(name))
                        || self.named(name).next().is_some()
                };
                let fault = match name.rsplit_once('.').filter(|(place, _)| is_place(place)) {
                    _ if is_place(name) => continue,
                    Some((_, layer)) if index.layer_names.contains(layer) => continue,
                    Some((_, layer)) => name
                        .error(format!("no part lists `{layer}` among its `layers`"))
                        .suggest(layer, &index.layer_names),
                    None => name
                        .error(format!("no part offers a place `{name}`"))
                        .suggest(name, &index.joint_names),
                };
                self.warnings.push(fault.of_kind(Fault::UnknownName).into_warning());
            }
        }
    }

    fn colors(&mut self, colors: &Colors) -> Result<Vec<(NameKey, Color)>> {
        let mut values = Vec::with_capacity(colors.len());
        for (name, color) in colors {
            values.push((NameKey::of(name), self.catalog.color(color, self.warnings)?));
            if let Some((palette, _)) = self.catalog.palette_of(color)? {
                self.assets.push(AssetKey::new("palette", palette));
            }
        }
        Ok(values)
    }

    fn info(&self, branch: &Branch, is_hidden: bool) -> PlaceInfo {
        PlaceInfo {
            path: branch.path.clone(),
            slot: branch.joint.accepts.to_string(),
            parent: branch.parent,
            worn: branch
                .part
                .clone()
                .map(|part| Worn { asset: AssetKey::new("part", part.info.id()), part }),
            is_unique: self
                .branches
                .iter()
                .filter(|other| other.joint.name == branch.joint.name)
                .count()
                == 1,
            is_hidden,
            is_stand_in: branch.is_stand_in,
            is_stated: branch.merged.spec.parent.is_some(),
            is_usually_filled: branch.is_usually_filled,
        }
    }

    /// The point of a place's part that lies on its joint.
    fn pivot(&mut self, branch: &Branch) -> Result<Joint> {
        if let Some(part) = &branch.part {
            match branch.merged.spec.pivot.as_ref().map(|anchor| find_anchor(part, anchor)) {
                Some(Ok(stated)) => return Ok(stated),
                Some(Err(fault)) => {
                    forgive(fault, branch.is_stand_in || self.is_complete, self.warnings)?
                }
                None => {}
            }
            if let Some(drawn) = part.look.joint("pivot") {
                return Ok(drawn.clone());
            }
        }
        // A part without a pivot was drawn in place on its parent's page.
        let position = match (
            branch.parent.and_then(|parent| self.branches[parent].part.as_ref()),
            &branch.part,
        ) {
            (Some(parent), _) => at_rest(&branch.joint, parent),
            (None, Some(part)) => part.look.page.0.center(),
            (None, None) => Vec2::ZERO,
        };
        Ok(Joint::fixed(Default::default(), position))
    }

    fn rest(&mut self, branch: &Branch) -> Result<Pose> {
        let mut rest = match &branch.part {
            Some(part) => self.rest_on(branch, part)?,
            None => Pose::PLAIN,
        };
        for &property in Property::ALL {
            if let Some(number) = branch.merged.spec.number(property) {
                *rest.get_mut(property) = number;
            }
        }
        Ok(rest)
    }

    /// What a place's keys say that means something only on a part: its cell, bends and expressions.
    fn rest_on(&mut self, branch: &Branch, part: &Part) -> Result<Pose> {
        let (spec, id, mut rest) = (&branch.merged.spec, part.info.id(), Pose::PLAIN);
        if let Some(cell) = &spec.cell {
            let size = part.look.grid.size();
            if UVec2::from(cell.value).cmpge(size).any() {
                let message = cell.error(format!("part `{id}` has no cell {:?}", cell.value));
                let help = format!("its last is [{}, {}]", size.x - 1, size.y - 1);
                forgive(message.help(help), branch.is_stand_in || self.is_complete, self.warnings)?;
            }
            rest.morph = part.look.grid.morph_of(cell.value.into());
        }
        // A part may have been swapped for one that lacks what its place is posed with.
        let others =
            || self.catalog.parts_in(&branch.joint.accepts).filter(|other| other.id() != id);
        for (name, degrees) in &spec.bends {
            if let Some(hinge) = part.look.bones.as_ref().and_then(|bones| bones.hinge(name)) {
                rest.bends[hinge] = degrees.0;
            } else if !others().any(|other| other.file.bones.contains(name)) {
                let message = name.error(format!("part `{id}` does not bend at `{name}`"));
                let known = part.look.bones.iter().flat_map(Bones::hinges).map(|joint| &joint.name);
                self.warnings
                    .push(message.of_kind(Fault::UnknownName).suggest(name, known).into_warning());
            }
        }
        for (name, weight) in &spec.expressions {
            if let Some(index) = part.look.expressions.iter().position(|own| own == name) {
                rest.expressions.add(index as u32, weight.0);
            } else if !others()
                .chain([&part.info])
                .any(|other| other.file.expressions.contains_key(name))
            {
                let message = name.error(format!("part `{id}` has no expression `{name}`"));
                self.warnings.push(
                    message
                        .of_kind(Fault::UnknownName)
                        .suggest(name, part.info.expressions())
                        .into_warning(),
                );
            }
        }
        Ok(rest)
    }

    fn add_draws(
        &mut self,
        index: usize,
        pivots: &[Joint],
        hidden: &Hidden,
        draws: &mut Vec<Draw>,
    ) {
        let branches = self.branches;
        let Some(part) = &branches[index].part else { return };
        let mut stencil = None;
        if let Some(group) = &part.info.file.clip
            && let Some(parent) =
                branches[index].parent.and_then(|parent| branches[parent].part.as_ref())
        {
            stencil = parent.look.stencil(group);
            if stencil.is_none() {
                let message = group.error(format!(
                    "part `{}` has no filled group `{group}`, so `{}` is not clipped",
                    parent.info.id(),
                    part.info.id()
                ));
                self.warnings.push(message.suggest(group, parent.look.names()).into_warning());
            }
        }
        for layer in &part.look.layers {
            if layer.group.as_ref().is_some_and(|group| hidden.layers.contains(&(index, group))) {
                continue;
            }
            let draw = Draw {
                owner: index,
                carrier: index,
                fit: None,
                follows_carrier: part.info.file.follow.is_some(),
                artwork: layer.artwork.clone(),
                swatches: layer.swatches.clone(),
                z: layer.z,
                stencil: None,
            };
            let riders = Vec::from_iter(
                part.info
                    .file
                    .pieces
                    .iter()
                    .filter(|(_, group)| layer.group.as_ref() == Some(group)),
            );
            if riders.is_empty() {
                draws.push(Draw { stencil: stencil.clone(), ..draw });
                continue;
            }
            let carriers = Vec::from_iter(riders.iter().flat_map(|(place, _)| self.named(place)));
            // The piece was drawn as worn on the first of them. If that is empty, its twin tells where its pivot is.
            let Some(pivot) = carriers.iter().find_map(|carrier| {
                Some(at_rest(&pivots[*carrier], branches[*carrier].part.as_ref()?))
            }) else {
                continue;
            };
            let fit = self.as_drawn(carriers[0], pivot, pivots).inverse()
                * self.as_drawn(index, at_rest(&pivots[index], part), pivots);
            for carrier in carriers {
                if branches[carrier].part.is_some() && !hidden.places[carrier] {
                    draws.push(Draw { carrier, fit: Some(fit), ..draw.clone() });
                }
            }
        }
    }

    /// Where a place lies with every morph at 0, 0 and nothing posed, if this is its pivot.
    fn as_drawn(&self, index: usize, pivot: Vec2, pivots: &[Joint]) -> Affine2 {
        let branch = &self.branches[index];
        let Some(parent) = branch.parent else { return Affine2::IDENTITY };
        let Some(above) = &self.branches[parent].part else { return Affine2::IDENTITY };
        let local = Affine2::from_translation(at_rest(&branch.joint, above))
            * branch.turn()
            * Affine2::from_translation(-pivot);
        self.as_drawn(parent, at_rest(&pivots[parent], above), pivots) * local
    }
}
