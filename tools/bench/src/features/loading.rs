//! Matching a large part, beside parsing it.

use super::compare;
use crate::{
    Result,
    art::{Figure, bent},
    report::Comparison,
};
use inkfolk::{
    Artwork, Color,
    drawing::Drawing,
    glam::{Affine2, UVec2},
    morph::Grid,
    svg,
};
use resvg::usvg;
use std::sync::Arc;

const VARIANTS: u32 = 22;
const SHAPES: usize = 100;

pub fn text_of(drawing: &Drawing) -> String {
    let mut writer = svg::Writer::new(
        drawing.page,
        (drawing.page.size() * 512.0 / drawing.page.size().max_element()).ceil().as_uvec2(),
        Color::CLEAR,
    );
    writer.add(drawing, Affine2::IDENTITY, 1.0);
    writer.finish()
}

/// The same picture as another artist might have drawn it: each outline has one more node, and
/// every other one runs the other way.
fn redrawn(mut drawing: Drawing, variant: usize) -> Drawing {
    for contour in drawing.shapes.iter_mut().flat_map(|shape| &mut shape.contours) {
        let at = 3 * (variant % (contour.points.len() / 3));
        let [a, b, c, d] = std::array::from_fn(|point| contour.points[at + point]);
        let (ab, bc, cd) = (a.midpoint(b), b.midpoint(c), c.midpoint(d));
        let (left, right) = (ab.midpoint(bc), bc.midpoint(cd));
        if !variant.is_multiple_of(3) {
            contour.points.splice(at + 1..at + 3, [ab, left, left.midpoint(right), right, cd]);
        }
        if variant % 2 == 1 {
            contour.points.reverse();
        }
    }
    drawing
}

pub fn run(figures: &[Arc<Figure>]) -> Result<Vec<Comparison>> {
    let mut first = Drawing { page: figures[0].drawings[0].page, ..Drawing::default() };
    for shape in figures.iter().flat_map(|figure| &figure.drawings[0].shapes).cycle().take(SHAPES) {
        // Without names, shapes must be paired by order, paint and place.
        let node = first.add_shape(inkfolk::drawing::Shape {
            names: Default::default(),
            has_own_name: false,
            ..shape.clone()
        });
        first.nodes.push(node);
    }
    let grid = Grid::new(UVec2::ONE, (0..VARIANTS).map(|row| UVec2::new(0, row)).collect(), true);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let time = |name: &str, change: fn(Drawing, usize) -> Drawing| {
        let texts: Vec<String> = (0..VARIANTS)
            .map(|row| text_of(&change(bent(&first, row as f32 / 7.0), row as usize)))
            .collect();
        let drawings: Vec<Drawing> = texts
            .iter()
            .map(|text| svg::read(text.as_bytes(), "part", &mut Vec::new()))
            .collect::<inkfolk::Result<_>>()?;
        let mut copies = vec![drawings; 10];
        let mut matching = || {
            copies
                .pop()
                .map(|drawings| drop(one_thread.install(|| Artwork::new(grid.clone(), drawings))))
                .ok_or("no copy is left".into())
        };
        let mut parsing = || {
            Ok(texts.iter().try_for_each(|text| {
                usvg::Tree::from_str(text, &Default::default(), &Default::default()).map(drop)
            })?)
        };
        compare(
            9,
            (&format!("Matching 22 variants of 100 shapes on one thread, {name}"), &mut matching),
            ("usvg parsing them", &mut parsing),
        )
    };
    Ok(vec![time("nodes moved", |drawing, _| drawing)?, time("every outline redrawn", redrawn)?])
}
