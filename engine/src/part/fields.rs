//! Finds the paints that a character's colours change.

use crate::{
    doc::{FieldSpec, Id},
    drawing::{Color, Drawing, Node, Paint, Shape},
    rig::{NameKey, Swatch},
};
use glam::{Vec3, Vec4, Vec4Swizzles};
use indexmap::IndexMap;
use kurbo::Shape as _;
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Field {
    /// The character's colour that it takes.
    pub color: Id,
    /// The paint that becomes exactly that colour.
    pub base: Vec3,
}

fn is_matched(field: &FieldSpec, paint: &Paint) -> bool {
    let is_listed = |color: Color| {
        field
            .paints
            .iter()
            .any(|listed| listed.plain().is_ok_and(|listed| listed.0[..3] == color.0[..3]))
    };
    paint.stops.iter().any(|stop| is_listed(stop.color.into()))
}

/// The fields of a shape's fill and of its stroke. A name wins over a paint, and the innermost name wins.
fn fields_of(shape: &Shape, specs: &[FieldSpec]) -> [Option<usize>; 2] {
    let named = shape.names.iter().rev().find_map(|name| {
        specs
            .iter()
            .position(|field| name.exact() == &*field.name)
            .or_else(|| specs.iter().position(|field| name.is(&field.name)))
    });
    let of =
        |paint: &Paint| named.or_else(|| specs.iter().position(|field| is_matched(field, paint)));
    let stroke = shape.stroke.as_ref().and_then(|stroke| of(&stroke.paint));
    [
        shape.fill.as_ref().and_then(|fill| of(&fill.paint)),
        stroke.filter(|field| specs[*field].strokes == Some(true)),
    ]
}

fn painted(drawing: &Drawing) -> impl Iterator<Item = usize> {
    drawing.nodes.iter().flat_map(Node::painted_shapes)
}

/// The fields with their base paints, each with whether any drawing has it.
pub(super) fn find(specs: &[FieldSpec], drawings: &[Drawing]) -> Vec<(Field, bool)> {
    // For each field, how much each colour covers: by fills, and failing those by strokes.
    let mut areas: Vec<IndexMap<Color, (f64, f64)>> = vec![IndexMap::new(); specs.len()];
    for drawing in drawings {
        let is_known: Vec<bool> = areas.iter().map(|areas| !areas.is_empty()).collect();
        if !is_known.contains(&false) {
            break;
        }
        for shape in painted(drawing).map(|index| &drawing.shapes[index]) {
            let [fill_field, stroke_field] =
                fields_of(shape, specs).map(|field| field.filter(|field| !is_known[*field]));
            // Each stop of a gradient covers an equal share.
            let mut cover = |field: usize, paint: &Paint, fill: f64, stroke: f64| {
                for stop in &paint.stops {
                    let share = f64::from(stop.color.w) / paint.stops.len() as f64;
                    let area = areas[field].entry(stop.color.with_w(1.0).into()).or_default();
                    *area = (area.0 + fill * share, area.1 + stroke * share);
                }
            };
            if let Some((field, fill)) = fill_field.zip(shape.fill.as_ref()) {
                cover(field, &fill.paint, shape.path().area().abs(), 0.0);
            }
            if let Some((field, stroke)) = stroke_field.zip(shape.stroke.as_ref()) {
                cover(
                    field,
                    &stroke.paint,
                    0.0,
                    shape.path().perimeter(1e-2) * f64::from(stroke.width),
                );
            }
        }
    }
    let field = |(spec, areas): (&FieldSpec, IndexMap<Color, (f64, f64)>)| {
        let largest = areas
            .iter()
            .rev()
            .max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .map(|(color, _)| *color);
        let base =
            spec.base.as_ref().and_then(|base| base.plain().ok()).or(largest).unwrap_or_default();
        (
            Field {
                color: spec.color.clone().unwrap_or_else(|| spec.name.clone()),
                base: Vec4::from(base).xyz(),
            },
            largest.is_some(),
        )
    };
    specs.iter().zip(areas).map(field).collect()
}

/// Gives each stop of a field its tint, in matched variants, and returns what the tints stand for.
pub(super) fn assign_tints(
    specs: &[FieldSpec],
    found: &[Field],
    variants: &mut [Drawing],
) -> Vec<Swatch> {
    let names: Vec<Arc<str>> = specs.iter().map(|field| (*field.name).into()).collect();
    let mut swatches: Vec<Swatch> = Vec::new();
    for index in painted(&variants[0]).collect::<Vec<_>>() {
        let mut shapes: Vec<&mut Shape> =
            variants.iter_mut().map(|variant| &mut variant.shapes[index]).collect();
        let fields =
            [0, 1].map(|side| shapes.iter().find_map(|shape| fields_of(shape, specs)[side]));
        for shape in &mut shapes {
            shape.field = fields[0].or(fields[1]).map(|field| names[field].clone());
        }
        for (side, field) in
            fields.into_iter().enumerate().filter_map(|(side, field)| Some((side, field?)))
        {
            let mut paints: Vec<&mut Paint> = shapes
                .iter_mut()
                .filter_map(|shape| {
                    if side == 0 { shape.paints_mut().next() } else { shape.paints_mut().last() }
                })
                .collect();
            for stop in 0..paints[0].stops.len() {
                let mut swatch = Swatch {
                    field,
                    color: NameKey::of(&found[field].color),
                    base: found[field].base,
                    drawn: paints.iter().map(|paint| paint.stops[stop].color.xyz()).collect(),
                };
                if swatch.drawn.iter().all(|color| *color == swatch.drawn[0]) {
                    swatch.drawn.truncate(1);
                }
                let tint =
                    swatches.iter().position(|known| *known == swatch).unwrap_or_else(|| {
                        swatches.push(swatch);
                        swatches.len() - 1
                    });
                for paint in &mut paints {
                    paint.stops[stop].tint = Some(tint as u32);
                }
            }
        }
    }
    swatches
}
