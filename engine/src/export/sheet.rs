//! Sprite sheets, with the JSON that Aseprite and TexturePacker write.

use super::Reel;
use crate::{
    diagnostic::{Diagnostic, Result},
    picture::Picture,
    render::Canvas,
    source::{FileKind, write_outputs},
};
use glam::{IVec2, UVec2};
use indexmap::IndexSet;
use serde_json::{Value, json};
use std::path::Path;

/// Frames packed into one picture, and where each lies.
#[derive(Debug)]
pub struct Sheet {
    /// With straight alpha.
    pub picture: Picture,
    json: Value,
}

/// A frame without its clear margins, in a border of `padding`, and where in the frame that lay.
fn trimmed(picture: Picture, padding: u32) -> (Picture, UVec2) {
    let (mut first, mut end) = (picture.size, UVec2::ZERO);
    for (y, row) in (0..).zip(picture.pixels.chunks(picture.size.x as usize)) {
        let shows = |pixel: &[u8; 4]| pixel[3] > 0;
        if let Some((left, right)) = row.iter().position(shows).zip(row.iter().rposition(shows)) {
            (first, end) =
                (first.min(UVec2::new(left as u32, y)), end.max(UVec2::new(right as u32, y) + 1));
        }
    }
    // Importers refuse a frame of no size.
    let (first, end) = if end == UVec2::ZERO { (UVec2::ZERO, UVec2::ONE) } else { (first, end) };
    let mut sprite = Picture::clear(end - first + 2 * padding);
    sprite.copy(&picture, first, end - first, UVec2::splat(padding));
    bleed(&mut sprite);
    (sprite, first)
}

/// Gives the clear pixels beside the art its colours. A game that filters straight alpha would
/// otherwise mix black into the edges.
fn bleed(sprite: &mut Picture) {
    const REACH: usize = 3;
    let size = sprite.size.as_ivec2();
    let neighbours = |index: usize| {
        let at = IVec2::new(index as i32 % size.x, index as i32 / size.x);
        let around =
            [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].into_iter().map(move |step| at + step);
        around
            .filter(|at| at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all())
            .map(|at| (at.y * size.x + at.x) as usize)
    };
    let mut has_color: Vec<bool> = sprite.pixels.iter().map(|pixel| pixel[3] > 0).collect();
    let (width, lacks) = (size.x as usize, |index: usize| has_color.get(index) == Some(&false));
    let is_edge = |index: &usize| {
        has_color[*index]
            && (lacks(index + 1)
                || lacks(index.wrapping_sub(1))
                || lacks(index + width)
                || lacks(index.wrapping_sub(width)))
    };
    let mut edge: Vec<usize> = (0..has_color.len()).filter(is_edge).collect();
    for _ in 0..REACH {
        for from in std::mem::take(&mut edge) {
            for to in neighbours(from).filter(|to| !std::mem::replace(&mut has_color[*to], true)) {
                let [red, green, blue, _] = sprite.pixels[from];
                sprite.pixels[to] = [red, green, blue, 0];
                edge.push(to);
            }
        }
    }
}

/// Each sprite's corner, in a sheet that is about square.
fn arrange(sprites: &IndexSet<Picture, impl Sized>) -> Result<Vec<UVec2>> {
    let area: u64 = sprites.iter().map(|sprite| sprite.size.as_u64vec2().element_product()).sum();
    let mut tallest_first: Vec<usize> = (0..sprites.len()).collect();
    tallest_first.sort_by_key(|index| std::cmp::Reverse(sprites[*index].size.y));
    let options =
        etagere::AllocatorOptions { alignment: etagere::size2(1, 1), ..Default::default() };
    let attempt = |side: u32| {
        let (mut atlas, mut corners) = (
            etagere::AtlasAllocator::with_options(
                etagere::size2(side as i32, side as i32),
                &options,
            ),
            vec![UVec2::ZERO; sprites.len()],
        );
        for index in &tallest_first {
            let size = sprites[*index].size.as_ivec2();
            corners[*index] = IVec2::from(
                atlas.allocate(etagere::size2(size.x, size.y))?.rectangle.min.to_array(),
            )
            .as_uvec2();
        }
        Some(corners)
    };
    let sides =
        std::iter::successors(Some(area.isqrt() as u32 + 1), |side| Some(side + side / 32 + 1));
    sides.take_while(|side| *side <= Picture::LONGEST_SIDE).find_map(attempt).ok_or_else(|| {
        Diagnostic::error(format!(
            "this sheet would pass the limit of {} px a side",
            Picture::LONGEST_SIDE
        ))
        .help("lower --width or --fps")
    })
}

fn rect(corner: UVec2, size: UVec2) -> Value {
    json!({ "x": corner.x, "y": corner.y, "w": size.x, "h": size.y })
}

impl Reel {
    /// Draws a sheet with `padding` clear pixels around each frame. Frames that are the same share
    /// their pixels. `progress` is called for each.
    pub fn to_sheet(
        &self,
        canvas: &mut Canvas,
        padding: u32,
        progress: &mut dyn FnMut(),
    ) -> Result<Sheet> {
        let drawn = self.draw(canvas, progress, |picture| trimmed(picture, padding))?;
        let mut sprites = IndexSet::<_, rustc_hash::FxBuildHasher>::default();
        let placed: Vec<(usize, UVec2)> = drawn
            .into_iter()
            .map(|(sprite, offset)| (sprites.insert_full(sprite).0, offset))
            .collect();
        let corners = arrange(&sprites)?;
        let size = sprites
            .iter()
            .zip(&corners)
            .fold(UVec2::ONE, |size, (sprite, corner)| size.max(corner + sprite.size));
        let mut picture = Picture::clear(size);
        sprites
            .iter()
            .zip(&corners)
            .for_each(|(sprite, corner)| picture.copy(sprite, UVec2::ZERO, sprite.size, *corner));

        let (whole, pivot) =
            (json!({ "w": self.size.x, "h": self.size.y }), self.pivot.round().as_ivec2());
        let frames = placed.iter().enumerate().map(|(index, (sprite, offset))| {
            let size = sprites[*sprite].size - 2 * padding;
            json!({
                "filename": index.to_string(),
                "frame": rect(corners[*sprite] + padding, size),
                "rotated": false,
                "trimmed": size != self.size,
                "spriteSourceSize": rect(*offset, size),
                "sourceSize": whole,
                "duration": self.duration(index, 1000.0),
                "pivot": { "x": f64::from(pivot.x) / f64::from(self.size.x), "y": f64::from(pivot.y) / f64::from(self.size.y) },
            })
        });
        let tags = self.takes.iter().map(|take| {
            let mut tag = json!({ "name": take.clips.join("+"), "from": take.frames.start, "to": take.frames.end - 1, "direction": "forward" });
            if !take.loops {
                tag["repeat"] = "1".into();
            }
            tag
        });
        let key = json!({ "frame": 0, "bounds": rect(UVec2::ZERO, self.size), "pivot": { "x": pivot.x, "y": pivot.y } });
        let meta = json!({
            "app": "inkfolk",
            "version": env!("CARGO_PKG_VERSION"),
            "format": "RGBA8888",
            "size": { "w": size.x, "h": size.y },
            "scale": "1",
            "frameTags": Vec::from_iter(tags),
            "slices": [{ "name": "pivot", "color": "#0000ffff", "keys": [key] }],
            "credits": self.credits(),
        });
        Ok(Sheet { picture, json: json!({ "frames": Vec::from_iter(frames), "meta": meta }) })
    }
}

impl Sheet {
    /// Its JSON, for a picture with this file name.
    pub fn to_json(&self, image: &str) -> String {
        let mut json = self.json.clone();
        json["meta"]["image"] = image.into();
        format!("{json:#}\n")
    }

    /// Writes the PNG, and the JSON beside it, by the rule of [`write_outputs`]. Neither is replaced
    /// until both are whole, and a process that is killed then leaves no JSON rather than an old one.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let json = self.to_json(&path.file_name().unwrap_or_default().to_string_lossy());
        write_outputs(&[
            (path, FileKind::Png, &self.picture.to_png()?),
            (&path.with_extension("json"), FileKind::SheetJson, json.as_bytes()),
        ])
    }
}
