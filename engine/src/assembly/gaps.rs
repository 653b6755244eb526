//! Whether a part stays on its parent, however both morph.

use super::appearance::Appearance;
use crate::{diagnostic::Diagnostic, drawing::Rect, rig::Skeleton};
use glam::Vec2;

/// The bounds of each shape that a place shows, where it shows them. Its pieces ride elsewhere.
fn boxes(skeleton: &Skeleton, index: usize) -> Vec<Rect> {
    let (transform, mut boxes) = (skeleton.placed(index).transform(), Vec::new());
    for draw in skeleton.rig.draws.iter().filter(|draw| draw.owner == index && draw.fit.is_none()) {
        let nearest = draw.artwork.grid().mix(skeleton.morph(index)).nearest();
        for shape in &draw.artwork.variants()[nearest].shapes {
            let margin = shape.stroke.as_ref().map_or(0.0, |stroke| stroke.width * 0.5);
            boxes.push(shape.hull().grown(margin).transformed(transform));
        }
    }
    boxes
}

impl Appearance {
    /// A warning if a place's part touches its parent at some corners of their grids and is well
    /// clear of it at another, or is far from it at all of them.
    pub(crate) fn gap_at(&self, index: usize) -> Option<Diagnostic> {
        let parent = self.places[index].parent?;
        let [part, above] = [index, parent].map(|index| self.places[index].part());
        let (part, above) = (part?, above?);
        let corners = |part: &crate::part::Part| {
            let size = part.look.grid.size();
            [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter().filter(move |corner| {
                (corner.x == 0.0 || size.x > 1) && (corner.y == 0.0 || size.y > 1)
            })
        };
        let (mut poses, mut gaps) = (self.rig.rests(), Vec::new());
        for (outer, inner) in
            corners(above).flat_map(|outer| corners(part).map(move |inner| (outer, inner)))
        {
            let mut leader = parent;
            while let Some(next) =
                self.places[leader].parent.filter(|_| self.places[leader].follows_parent())
            {
                leader = next;
            }
            (poses[leader].morph, poses[index].morph) = (outer, inner);
            let skeleton = self.rig.posed(&poses);
            let (own, others) = (boxes(&skeleton, index), boxes(&skeleton, parent));
            let distance =
                |a: &Rect, b: &Rect| (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO).length();
            let gap = own
                .iter()
                .flat_map(|a| others.iter().map(move |b| distance(a, b)))
                .reduce(f32::min)?;
            let size = others.into_iter().fold(Rect::EMPTY, Rect::union).size().max_element();
            gaps.push((
                gap / size,
                outer,
                if self.places[index].follows_parent() { outer } else { inner },
            ));
        }
        let (worst, outer, inner) = gaps.iter().copied().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let touches = gaps.iter().any(|(gap, ..)| *gap == 0.0);
        (worst > if touches { 0.02 } else { 0.5 }).then(|| {
            let (own, other) = (part.info.id(), above.info.id());
            let [here, there] =
                [inner, outer].map(|morph| format!("at morph {}, {}", morph.x, morph.y));
            let message =
                format!("part `{own}` {here} comes apart from its parent `{other}` {there}");
            let help = "draw its `joint-pivot`, and the parent's joint, in every drawing \
                so that they move with the morph";
            Diagnostic::warning(message)
                .in_file(&part.look.sources[part.look.grid.mix(inner).nearest()])
                .help(help)
        })
    }
}
