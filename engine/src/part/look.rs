//! A part as one view shows it: its layers, joints and fields.

use super::{
    bones::Bones,
    drawings::{self, Sheets, Source, names_in},
    fields::{self, Field},
    joints::{self, Joint},
};
use crate::{
    catalog::PartInfo,
    diagnostic::{Diagnostic, Result},
    doc::{Id, LayerSpec},
    drawing::{Drawing, Node, Rect, Shape},
    morph::{Artwork, Grid, PoorMatch},
    rig::{NameKey, Swatch},
};
use glam::{UVec2, Vec2};
use indexmap::IndexMap;
use rayon::prelude::*;
use std::sync::{Arc, Mutex};

/// The shapes of a part that are drawn together.
#[derive(Debug)]
pub(crate) struct Layer {
    /// The group that it is cut from. `None` is all that no other layer takes.
    pub group: Option<Id>,
    pub z: f32,
    pub artwork: Arc<Artwork>,
    pub swatches: Arc<[Swatch]>,
}

#[derive(Debug)]
pub(crate) struct Look {
    pub grid: Grid,
    pub page: (Rect, Vec2),
    pub layers: Vec<Layer>,
    pub joints: Vec<Joint>,
    pub bones: Option<Bones>,
    /// The file of each drawing.
    pub sources: Vec<crate::source::Entry>,
    /// Warnings for the drawings with shapes that lie off the page, and so are left out.
    pub off_page: Vec<Diagnostic>,
    pub fields: Vec<Field>,
    /// In the order that its artworks have them.
    pub expressions: Vec<Id>,
    pub expression_keys: Vec<NameKey>,
    stencils: Mutex<IndexMap<String, Option<Arc<Artwork>>>>,
}

fn is_guide(shape: &Shape) -> bool {
    shape.names.iter().any(|name| name.is("guide") || name.after("guide-").is_some())
}

fn is_off_page(shape: &Shape, page: Rect) -> bool {
    let margin = shape.stroke.as_ref().map_or(0.0, |stroke| stroke.width * 0.5);
    !joints::is_mark(shape)
        && page.union(shape.hull()) != page
        && shape.outline_bounds().grown(margin).intersection(page).is_empty()
}

fn off_page_warning(drawing: &Drawing, source: &Source) -> Option<Diagnostic> {
    let painted =
        drawing.nodes.iter().flat_map(Node::painted_shapes).map(|index| &drawing.shapes[index]);
    let lost: Vec<&Shape> =
        painted.filter(|shape| is_off_page(shape, drawing.page) && !is_guide(shape)).collect();
    let first = lost.first()?.name().map_or("a shape".to_owned(), |name| format!("`{name}`"));
    let message = match lost.len() {
        1 => format!("{first} lies off the page, so it is not drawn"),
        count => format!("{first} and {} more lie off the page, so they are not drawn", count - 1),
    };
    let help = "make the page larger, or put what is not meant to show in a layer named `guide`";
    Some(Diagnostic::warning(message).in_file(&source.file).help(help))
}

impl Look {
    /// `view` is one that the part has.
    pub(super) fn load(
        info: &PartInfo,
        view: Option<&str>,
        sheets: &Sheets,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let file = &info.file;
        if let Some(side) = file
            .morph_x
            .iter()
            .chain(&file.morph_y)
            .find(|side| !(1..=Grid::LONGEST_SIDE).contains(&side.value))
        {
            let message = side.error(format!(
                "a grid has from 1 to {} drawings along a side",
                Grid::LONGEST_SIDE
            ));
            return Err(
                message.help("in part.yaml, morph_x and morph_y count the grid's columns and rows")
            );
        }
        let view = view.and_then(|view| file.views.get(view)).cloned().unwrap_or_default();
        let is_redrawn = view.dir.is_some() || !view.variants.is_empty();
        let folder =
            view.dir.as_ref().map(|dir| drawings::find(info.folder_of(dir), dir)).transpose()?;
        let listed = if is_redrawn { &view.variants } else { &file.variants };
        let view_folder =
            folder.as_ref().or(view.variants.first().map(|variant| info.folder_of(&variant.file)));
        let (cells, mut sources): (Vec<_>, Vec<_>) =
            drawings::grid_sources(info, view_folder, listed)?.into_iter().unzip();
        let stated = UVec2::from(
            [&file.morph_x, &file.morph_y]
                .map(|side| side.as_ref().filter(|_| !is_redrawn).map_or(1, |side| side.value)),
        );
        let grid = Grid::new(stated, cells, file.blend.unwrap_or(true));

        let mut expressions = Vec::new();
        for (name, path) in &file.expressions {
            // A view with drawings of its own has only the expressions that are drawn again for it.
            if !is_redrawn || folder.as_ref().is_some_and(|folder| folder.find(path).is_some()) {
                expressions.push(name.clone());
                sources.push(Source {
                    file: drawings::find(folder.as_ref().unwrap_or(info.folder_of(path)), path)?,
                    select: sources[0].select.clone(),
                });
            }
        }

        if sources.len() > 1 << 16 {
            return Err(
                Diagnostic::error("a part has at most 65,536 drawings").in_file(&info.folder)
            );
        }
        let read = |source: &Source| {
            let mut warnings = Vec::new();
            let drawing = sheets.read(source, &mut warnings)?;
            // Guides, and what lies beside the page, are there only to help the artist.
            let kept =
                drawing.filtered(|shape| !is_guide(shape) && !is_off_page(shape, drawing.page));
            let has_lost = kept.shapes.len() < drawing.shapes.len();
            Ok((kept, (warnings, has_lost.then(|| off_page_warning(&drawing, source)).flatten())))
        };
        let (drawings, notes): (Vec<Drawing>, Vec<_>) = sources
            .par_iter()
            .map(read)
            .collect::<Vec<Result<_>>>()
            .into_iter()
            .collect::<Result<_>>()?;
        let mut off_page = Vec::new();
        for (own, lost) in notes {
            warnings.extend(own);
            off_page.extend(lost);
        }
        let joints = joints::gather(file, &view.joints, &drawings, &grid)?;
        let bones = Bones::find(file, &joints)?;

        let absent = |name: &Id, what: &str| {
            let message = name.error(format!(
                "no drawing of part `{}` has a group or shape for {what} `{name}`",
                info.id()
            ));
            message.suggest(name, drawings.iter().flat_map(names_in)).into_warning()
        };
        let (fields, found): (Vec<_>, Vec<_>) =
            fields::find(&file.fields, &drawings).into_iter().unzip();
        let mut depths: IndexMap<Id, f32> =
            file.pieces.values().map(|group| (group.clone(), 0.0)).collect();
        depths.extend(
            file.layers
                .iter()
                .chain(&view.layers)
                .map(|LayerSpec { group, z }| (group.clone(), z.0)),
        );
        if !is_redrawn {
            warnings.extend(
                file.fields
                    .iter()
                    .zip(found)
                    // Another view's drawings may have it.
                    .filter(|(_, found)| {
                        !found
                            && file
                                .views
                                .values()
                                .all(|view| view.dir.is_none() && view.variants.is_empty())
                    })
                    .map(|(field, _)| absent(&field.name, "field")),
            );
            let is_drawn = |group: &Id| {
                drawings.iter().flat_map(|drawing| &drawing.shapes).any(|shape| shape.is_in(group))
            };
            warnings.extend(
                depths.keys().filter(|group| !is_drawn(group)).map(|group| absent(group, "layer")),
            );
        }

        let mut layers = Vec::new();
        for index in layer_order(&depths, &drawings) {
            let own = drawings.iter().map(|drawing| {
                drawing
                    .filtered(|shape| !joints::is_mark(shape) && layer_of(shape, &depths) == index)
            });
            let (artwork, poor) = Artwork::new(grid.clone(), own.collect());
            warnings.extend(poor.into_iter().map(|poor| poor_match(&poor, &sources)));
            let mut swatches = Vec::new();
            let artwork = Arc::new(artwork.repainted(|variants| {
                swatches = fields::assign_tints(&file.fields, &fields, variants)
            }));
            let (group, z) = index
                .and_then(|index| depths.get_index(index))
                .map(|(group, z)| (group.clone(), *z))
                .unzip();
            layers.push(Layer { group, z: z.unwrap_or(0.0), artwork, swatches: swatches.into() });
        }
        Ok(Self {
            grid,
            page: (drawings[0].page, drawings[0].size),
            layers,
            joints,
            bones,
            sources: sources.into_iter().map(|source| source.file).collect(),
            off_page,
            fields,
            expression_keys: expressions.iter().map(|name| NameKey::of(name)).collect(),
            expressions,
            stencils: Mutex::default(),
        })
    }

    /// Bounds that hold it at every morph.
    pub fn max_bounds(&self) -> Rect {
        self.layers.iter().map(|layer| layer.artwork.reach()).fold(Rect::EMPTY, Rect::union)
    }

    pub fn middle(&self) -> Option<Vec2> {
        Some(self.max_bounds().center()).filter(|middle| middle.is_finite())
    }

    pub fn joint(&self, name: &str) -> Option<&Joint> {
        self.joints.iter().find(|joint| &*joint.name == name)
    }

    /// The fills of a named group, to clip another part by.
    pub fn stencil(&self, group: &str) -> Option<Arc<Artwork>> {
        let cut = |layer: &Layer| {
            Some(layer.artwork.silhouette(|shape| shape.is_in(group)))
                .filter(|cut| !cut.variants()[0].shapes.is_empty())
        };
        let mut stencils = crate::sync::lock(&self.stencils);
        stencils
            .entry(group.to_owned())
            .or_insert_with(|| self.layers.iter().find_map(cut).map(Arc::new))
            .clone()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().flat_map(|layer| names_in(&layer.artwork.variants()[0]))
    }
}

/// The innermost group around a shape that is a layer.
fn layer_of(shape: &Shape, depths: &IndexMap<Id, f32>) -> Option<usize> {
    shape.names.iter().rev().find_map(|name| {
        depths.get_index_of(name.exact()).or_else(|| depths.keys().position(|group| name.is(group)))
    })
}

/// The layers that hold anything, in the order in which the drawings come to them.
fn layer_order(depths: &IndexMap<Id, f32>, drawings: &[Drawing]) -> Vec<Option<usize>> {
    let painted = drawings.iter().flat_map(|drawing| {
        drawing
            .nodes
            .iter()
            .flat_map(|node| node.painted_shapes())
            .map(|index| &drawing.shapes[index])
    });
    let layers: indexmap::IndexSet<_> = painted
        .filter(|shape| !joints::is_mark(shape))
        .map(|shape| layer_of(shape, depths))
        .collect();
    layers.into_iter().collect()
}

fn poor_match(
    PoorMatch { variants, shapes: [old, new] }: &PoorMatch,
    sources: &[Source],
) -> Diagnostic {
    let [from, to] = variants.map(|variant| &sources[variant].file);
    Diagnostic::warning(format!("{new} here morphs from {old} in {}, though they have little in common", from.name()))
        .in_file(to)
        .help("give both the same id if they belong together, or each its own id to have one fade out and the other in")
}
