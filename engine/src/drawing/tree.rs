/// Something painted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// An index into [`Drawing::shapes`](super::Drawing::shapes).
    Shape(usize),
    /// Shapes that are composited as one.
    Group(Box<Group>),
}

/// Nodes that are composited as one. Blend modes inside it see nothing outside it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Group {
    /// What it holds, back to front.
    pub children: Vec<Node>,
    /// An index into [`Drawing::opacities`](super::Drawing::opacities).
    pub opacity: usize,
    /// How it mixes with what is behind it.
    pub blend: BlendMode,
    /// It shows only inside these shapes' fills.
    pub clip: Option<Vec<Node>>,
    /// It is faded by this picture.
    pub mask: Option<Mask>,
}

/// A picture that fades a group.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mask {
    /// What it fades by.
    pub kind: MaskKind,
    /// The picture.
    pub nodes: Vec<Node>,
}

/// What a mask fades by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaskKind {
    /// Alpha.
    Alpha,
    /// Luminance in sRGB, times alpha.
    Luminance,
    /// Luminance in linear light, times alpha.
    LinearLuminance,
}

macro_rules! blend_modes {
    ($($mode:ident => $css:literal),* $(,)?) => {
        /// A blend mode of CSS. `blend.glsl` numbers them in this order.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum BlendMode {
            #[default]
            $(#[doc = concat!("`", $css, "`.")] $mode,)*
        }

        impl BlendMode {
            /// Every mode.
            pub const ALL: &[Self] = &[$(Self::$mode),*];

            /// Its name in CSS.
            pub fn css_name(self) -> &'static str {
                match self {
                    $(Self::$mode => $css,)*
                }
            }
        }
    };
}

blend_modes! {
    Normal => "normal",
    Multiply => "multiply",
    Screen => "screen",
    Overlay => "overlay",
    Darken => "darken",
    Lighten => "lighten",
    ColorDodge => "color-dodge",
    ColorBurn => "color-burn",
    HardLight => "hard-light",
    SoftLight => "soft-light",
    Difference => "difference",
    Exclusion => "exclusion",
    Hue => "hue",
    Saturation => "saturation",
    Color => "color",
    Luminosity => "luminosity",
    PlusLighter => "plus-lighter",
}

/// What a shape is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    #[default]
    Paint,
    Clip,
    Mask,
}

impl Node {
    pub(crate) fn blends(&self) -> bool {
        matches!(self, Self::Group(group) if group.blend != BlendMode::Normal)
    }

    /// The shapes that it paints, back to front.
    pub(crate) fn painted_shapes(&self) -> Vec<usize> {
        let mut shapes = Vec::new();
        visit_shapes(std::slice::from_ref(self), Role::Paint, &mut |shape, role| {
            if role == Role::Paint {
                shapes.push(shape);
            }
        });
        shapes
    }
}

impl Group {
    /// Its clip, its mask and its children.
    pub(crate) fn lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<Node>> {
        self.clip
            .iter_mut()
            .chain(self.mask.as_mut().map(|mask| &mut mask.nodes))
            .chain([&mut self.children])
    }
}

pub(crate) fn visit_shapes(nodes: &[Node], role: Role, visit: &mut impl FnMut(usize, Role)) {
    for node in nodes {
        match node {
            Node::Shape(index) => visit(*index, role),
            Node::Group(group) => {
                visit_shapes(group.clip.as_deref().unwrap_or_default(), Role::Clip, visit);
                visit_shapes(
                    group.mask.as_ref().map_or(&[], |mask| &mask.nodes),
                    Role::Mask,
                    visit,
                );
                visit_shapes(&group.children, role, visit);
            }
        }
    }
}
