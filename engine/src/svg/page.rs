//! Undoes usvg's scaling of the viewBox to pixels, since a part's units are the viewBox's.

use glam::{DAffine2, DVec2};
use svgtypes::{Align, AspectRatio, ViewBox};
use usvg::roxmltree::Node;

/// The transform from the pixels of a page of this size to the viewBox's units.
pub(super) fn pixels_to_units(root: Node, size: DVec2) -> DAffine2 {
    let Some(view) = root.attribute("viewBox").and_then(|text| text.parse::<ViewBox>().ok()) else {
        return DAffine2::IDENTITY;
    };
    let aspect: AspectRatio = root
        .attribute("preserveAspectRatio")
        .and_then(|text| text.parse().ok())
        .unwrap_or_default();
    let view_size = DVec2::new(view.w, view.h);
    let stretch = size / view_size;
    let scale = match aspect.align {
        Align::None => stretch,
        _ if aspect.slice => DVec2::splat(stretch.max_element()),
        _ => DVec2::splat(stretch.min_element()),
    };
    let anchor = match aspect.align {
        Align::None | Align::XMinYMin => [0.0, 0.0],
        Align::XMidYMin => [0.5, 0.0],
        Align::XMaxYMin => [1.0, 0.0],
        Align::XMinYMid => [0.0, 0.5],
        Align::XMidYMid => [0.5, 0.5],
        Align::XMaxYMid => [1.0, 0.5],
        Align::XMinYMax => [0.0, 1.0],
        Align::XMidYMax => [0.5, 1.0],
        Align::XMaxYMax => [1.0, 1.0],
    };
    let origin =
        (size - view_size * scale) * DVec2::from(anchor) - DVec2::new(view.x, view.y) * scale;
    let transform = DAffine2::from_scale_angle_translation(scale, 0.0, origin).inverse();
    if transform.is_finite() { transform } else { DAffine2::IDENTITY }
}
