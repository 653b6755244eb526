//! How one file lies over another of its kind. Mods, characters, overrides and `explain` all go by this.

use crate::doc::*;

pub(crate) trait Merge {
    /// Takes what `over` says, and keeps the rest.
    fn merge(&mut self, over: &Self);
}

/// Each key of a place, with those that it pushes out: `part` and `variant` make one choice, as do
/// `cell` and the morph, and a cell belongs to the part that it was typed for.
pub(super) const RIVALS: [(&str, [&str; 2]); 3] = [
    ("part", ["variant", "cell"]),
    ("variant", ["part", "cell"]),
    ("cell", ["morph_x", "morph_y"]),
];

impl Merge for PlaceSpec {
    fn merge(&mut self, over: &Self) {
        for (key, rivals) in RIVALS {
            for rival in rivals.into_iter().filter(|_| over.has(key)) {
                self.clear(rival);
            }
        }
        self.copy_single_keys(over);
        merge_colors(&mut self.colors, &over.colors);
        self.expressions.extend(over.expressions.clone());
        self.bends.extend(over.bends.clone());
    }
}

pub(crate) fn merge_colors(colors: &mut Colors, over: &Colors) {
    for (name, color) in over {
        let mut color = color.clone();
        if let (ColorSpec::Swatch(new), Some(ColorSpec::Swatch(old))) =
            (&mut color.value, colors.get(name).map(|old| &old.value))
        {
            new.palette = new.palette.take().or(old.palette.clone());
        }
        colors.insert(name.clone(), color);
    }
}

/// Merges a change into a file's entry for a place. `None` empties the place.
pub(crate) fn lay_over(places: &mut Places, key: Id, change: Option<PlaceSpec>) {
    match (places.get_mut(&key), change) {
        (Some(Some(own)), Some(change)) => own.merge(&change),
        // Posing an emptied place does not fill it again.
        (Some(None), Some(change)) if change.part.is_none() && change.variant.is_none() => {}
        (_, change) => drop(places.insert(key, change)),
    }
}

impl Merge for OutfitFile {
    fn merge(&mut self, over: &Self) {
        for (key, spec) in &over.parts {
            lay_over(&mut self.parts, key.clone(), spec.clone());
        }
        merge_colors(&mut self.colors, &over.colors);
    }
}

impl Merge for CharacterFile {
    fn merge(&mut self, over: &Self) {
        let over = over.clone();
        if over.wear.is_some() {
            self.over_outfits = OverOutfits::default();
        }
        for (key, spec) in over.parts {
            let key = self.key_for(&key);
            if self.over_outfits.parts.contains_key(&key) {
                lay_over(&mut self.over_outfits.parts, key.clone(), spec.clone());
            }
            lay_over(&mut self.parts, key, spec);
        }
        for (key, spec) in over.over_outfits.parts {
            lay_over(&mut self.over_outfits.parts, key, spec);
        }
        merge_colors(&mut self.colors, &over.colors);
        for (name, color) in &mut self.over_outfits.colors {
            if over.colors.contains_key(name) {
                color.clone_from(&self.colors[name]);
            }
        }
        merge_colors(&mut self.over_outfits.colors, &over.over_outfits.colors);
        self.sliders.extend(over.sliders);
        self.race = over.race.or(self.race.take());
        self.name = over.name.or(self.name.take());
        self.wear = over.wear.or(self.wear.take());
        self.flip = over.flip.or(self.flip);
        self.view = over.view.or(self.view.take());
    }
}

impl Merge for PaletteFile {
    fn merge(&mut self, over: &Self) {
        self.colors = over.colors.clone().or(self.colors.take());
        self.append.extend(over.append.clone());
    }
}

impl Merge for ClipFile {
    fn merge(&mut self, over: &Self) {
        self.duration = over.duration.clone().or(self.duration.take());
        self.loops = over.loops.or(self.loops);
        self.travel = over.travel.or(self.travel);
        for (name, keys) in &over.tracks.0 {
            // A track has several spellings.
            let target = Target::parse(name).ok();
            self.tracks.0.retain(|own, _| own == name || Target::parse(own).ok() != target);
            self.tracks.0.insert(name.clone(), keys.clone());
        }
        self.events = over.events.clone().or(self.events.take());
    }
}

impl Merge for MachineLayerSpec {
    /// A patch's transitions come first, so that they win.
    fn merge(&mut self, over: &Self) {
        let over = over.clone();
        self.start = over.start.or(self.start.take());
        self.mask = over.mask.or(self.mask.take());
        self.additive = over.additive.or(self.additive);
        self.weight = over.weight.or(self.weight);
        self.states.extend(over.states);
        self.transitions.splice(..0, over.transitions);
    }
}

impl Merge for StatesFile {
    fn merge(&mut self, over: &Self) {
        let mut layers = self.layers();
        if let Some(top) = over.top() {
            layers.resize_with(layers.len().max(1), MachineLayerSpec::default);
            layers[0].merge(&top);
        }
        for layer in over.layers.iter().cloned() {
            match layers.iter_mut().find(|own| own.name.is_some() && own.name == layer.name) {
                Some(own) => own.merge(&layer),
                None => layers.push(layer),
            }
        }
        (self.layers, self.start, self.states, self.transitions) =
            (layers, None, States::new(), Vec::new());
        self.parameters.extend(over.parameters.clone());
        self.triggers.retain(|trigger| !over.triggers.contains(trigger));
        self.triggers.extend(over.triggers.clone());
    }
}

impl JointSpec {
    /// This one's keys, and the other's where it has none.
    pub(crate) fn over(self, under: Self) -> Self {
        Self {
            name: self.name.or(under.name),
            position: self.position.or(under.position),
            accepts: self.accepts.or(under.accepts),
            default: self.default.or(under.default),
            z: self.z.or(under.z),
            mirror: self.mirror.or(under.mirror),
            rotation: self.rotation.or(under.rotation),
            scale: self.scale.or(under.scale),
            limits: self.limits.or(under.limits),
            softness: self.softness.or(under.softness),
        }
    }
}

/// Merges each item into the one of the same key, or adds it.
fn merge_by<T: Clone, K: PartialEq>(
    own: &mut Vec<T>,
    over: &[T],
    key: impl Fn(usize, &T) -> K,
    merge: impl Fn(T, T) -> T,
) {
    for (index, item) in over.iter().enumerate() {
        match own.iter_mut().enumerate().find(|(at, own)| key(*at, own) == key(index, item)) {
            Some((_, own)) => *own = merge(item.clone(), own.clone()),
            None => own.push(item.clone()),
        }
    }
}

fn merge_joints(own: &mut Vec<Spanned<JointSpec>>, over: &[Spanned<JointSpec>]) {
    let name = |index: usize, joint: &Spanned<JointSpec>| {
        joint.value.name.as_ref().map_or(index.to_string(), Id::to_string)
    };
    merge_by(own, over, name, |over, under| over.with(over.value.clone().over(under.value)));
}

fn merge_layers(own: &mut Vec<LayerSpec>, over: &[LayerSpec]) {
    merge_by(own, over, |_, layer| layer.group.clone(), |over, _| over);
}

impl Merge for PartFile {
    fn merge(&mut self, over: &Self) {
        macro_rules! take {
            ($($key:ident),*) => { $(self.$key = over.$key.clone().or(self.$key.take());)* };
        }
        take!(
            original_key,
            resource,
            slot,
            variant,
            morph_x,
            morph_y,
            blend,
            follow,
            clip,
            reach,
            spring,
            gaze,
            author,
            license
        );
        for (own, over) in [
            (&mut self.hides, &over.hides),
            (&mut self.tags, &over.tags),
            (&mut self.bones, &over.bones),
        ] {
            if !over.is_empty() {
                own.clone_from(over);
            }
        }
        merge_joints(&mut self.joints, &over.joints);
        merge_layers(&mut self.layers, &over.layers);
        merge_by(
            &mut self.fields,
            &over.fields,
            |_, field| field.name.clone(),
            |over, under| FieldSpec {
                color: over.color.or(under.color),
                paints: if over.paints.is_empty() { under.paints } else { over.paints },
                base: over.base.or(under.base),
                strokes: over.strokes.or(under.strokes),
                name: over.name,
            },
        );
        merge_by(
            &mut self.variants,
            &over.variants,
            |_, variant| (variant.x, variant.y),
            |over, _| over,
        );
        self.pieces.extend(over.pieces.clone());
        self.expressions.extend(over.expressions.clone());
        for (name, view) in &over.views {
            let own = self.views.entry(name.clone()).or_default();
            if view.dir.is_some() || !view.variants.is_empty() {
                (own.dir, own.variants) = (view.dir.clone(), view.variants.clone());
            }
            merge_joints(&mut own.joints, &view.joints);
            merge_layers(&mut own.layers, &view.layers);
        }
    }
}
