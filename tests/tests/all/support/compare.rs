//! Comparing pictures in a way that allows for other antialiasing, but not for a missing line.

use inkfolk::{
    Color, Picture,
    glam::{UVec2, Vec4},
};
use resvg::{tiny_skia, usvg};
use std::path::{Path, PathBuf};

/// resvg's picture, from four by four times the pixels so that it shows no seams of its own.
pub fn resvg(text: &str, size: UVec2) -> Picture {
    const FACTOR: u32 = 4;
    let tree = usvg::Tree::from_str(text, &Default::default(), &Default::default()).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(size.x * FACTOR, size.y * FACTOR).unwrap();
    let scale = tiny_skia::Transform::from_scale(
        pixmap.width() as f32 / tree.size().width(),
        pixmap.height() as f32 / tree.size().height(),
    );
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    let samples = pixmap.data().as_chunks::<4>().0;
    let pixel = |index: u32| {
        let sample = |offset: u32| {
            (index / size.x * FACTOR + offset / FACTOR) * pixmap.width()
                + index % size.x * FACTOR
                + offset % FACTOR
        };
        let mean = (0..FACTOR * FACTOR)
            .map(|offset| Vec4::from(Color(samples[sample(offset) as usize])))
            .sum::<Vec4>()
            / (FACTOR * FACTOR) as f32;
        Color::from((mean / mean.w.max(1e-9)).with_w(mean.w)).0
    };
    Picture { size, pixels: (0..size.element_product()).map(pixel).collect() }
}

fn difference(actual: &Picture, expected: &Picture) -> Option<String> {
    inkfolk::snapshot::Difference::between(actual, expected).map(|difference| difference.summary)
}

fn keep(picture: &Picture, folder: &str, name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name(folder);
    std::fs::create_dir_all(&folder).unwrap();
    let path = folder.join(format!("{}.png", name.replace([':', ' '], "-")));
    picture.save(&path).unwrap();
    path
}

#[track_caller]
pub fn assert_alike(actual: &Picture, expected: &Picture, what: &str) {
    if let Some(difference) = difference(actual, expected) {
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        keep(expected, "differences", &format!("{test}-expected"));
        panic!("{what}: {difference}; see {}", keep(actual, "differences", &test).display());
    }
}

pub fn screenshot(path: &Path) -> Picture {
    Picture::load(path).unwrap()
}

/// Compares with `tests/pictures/NAME.png`.
#[track_caller]
pub fn assert_picture(actual: &Picture, name: &str) {
    let path = PathBuf::from(format!("pictures/{name}.png"));
    let fault = if path.exists() {
        difference(actual, &screenshot(&path))
    } else {
        Some("it has no expected picture".to_owned())
    };
    if let Some(fault) = fault {
        panic!(
            "{name}: {fault}; if {} is right, run scripts/bless",
            keep(actual, "pictures", name).display()
        );
    }
}

/// The pixel at a point of the test page.
#[track_caller]
pub fn assert_color(picture: &Picture, [x, y]: [u32; 2], expected: &str) {
    let (actual, expected): (Color, Color) =
        (picture.pixel(2 * x, 2 * y), expected.parse().unwrap());
    let channels = if expected.0[3] == 0 { 3..4 } else { 0..4 };
    assert!(
        channels.into_iter().all(|channel| actual.0[channel].abs_diff(expected.0[channel]) <= 2),
        "{x}, {y} is {actual}, not {expected}"
    );
}

#[test]
fn the_comparison_misses_neither_a_thin_line_nor_a_slight_tone() {
    let draw = |body: &str| resvg(&super::page(body), super::SIZE);
    let square = r##"<rect x="20" y="20" width="60" height="60" fill="#808080"/>"##;
    assert!(difference(&draw(square), &draw(&square.replace("x=\"20\"", "x=\"20.1\""))).is_none());
    assert!(
        difference(
            &draw(square),
            &draw(&format!(r#"{square}<path d="M5 5H15" stroke="black" stroke-width=".25"/>"#))
        )
        .is_some()
    );
    assert!(difference(&draw(square), &draw(&square.replace("808080", "808087"))).is_some());
}
