//! The data that the host writes and the shaders read.
//!
//! A mesh is a program of [`Step`]s, front to back, with lists of [`Edge`]s and, for each drawing,
//! one array of `vec4` *values*. Everything that morphs is a value, so a pose is a weighted sum of
//! such arrays. From [`Step::values`] on, a pose holds:
//!
//! | Offset | Holds |
//! |---|---|
//! | 0 | bounds: left, top, right, bottom |
//! | 1 | colour, with straight alpha; a layer's opacity is its alpha |
//! | 2, strokes | the pen's xx, xy and yy; half the width |
//! | 3, strokes | miter limit, dash offset, dash period, above 0 if dashed |
//! | 4.., dashed strokes | for each dash: start, end, number of dashes |
//!
//! A gradient has (start, end), then (xx, xy, yy of its axes, inner radius), then (number of stops),
//! then for each stop its colour and (offset, tint + 1). A fill's points are `vec2`s. A stroke's
//! are (x, y, share of the width, distance along the outline), with one spare point at each end of
//! a contour so that every edge has two neighbours.

crate::shared::shared! {
    constants {
        /// Pixels along a tile's side. A row of a tile is one nibble a pixel in a 32-bit word.
        TILE = 8;
        /// Tiles along a bin's side. The host lists the instances in each bin.
        BIN = 4;
        /// Threads in a workgroup.
        GROUP = 64;
        /// Steps in one [`Work`] item. Parts are often small, so this is less than a workgroup.
        STEPS_PER_WORK = 8;
        /// Steps in one plane of presence bits, which has a `uvec4` for each tile.
        PLANE_STEPS = 128;
        /// `vec4`s of scratch memory that a placed step takes.
        PLACED_SIZE = 3;

        /// The bits in which painters count winding, until some art needs more.
        SHALLOW_PLANES = 6;
        /// The bits in which they count it then.
        DEEP_PLANES = 16;

        /// Binding: every mesh in use.
        MESHES = 0;
        /// Binding: what the host writes for one batch.
        FRAME = 1;
        /// Binding: blended values.
        POSES = 2;
        /// Binding: placed steps and gradients.
        PLACED = 3;
        /// Binding: tallies, presence bits and cells, all zeroed for each batch.
        TALLIES = 4;
        /// Binding: the rows of tiles to wind, and after that each cell's command.
        ROWS = 5;
        /// Binding: the pieces of edges, and after that the pixels of a magnified region.
        PIECES = 6;
        /// Binding: the image.
        TARGET = 7;

        /// The bits of [`Step::flags`] that hold one of the `STEP_` kinds.
        STEP_KIND = 0xf;
        /// Paints a shape behind what the layer holds.
        STEP_PAINT = 0;
        /// Adds a shape to the clip being gathered.
        STEP_GATHER = 1;
        /// Makes a shape the stencil. Only listing gives this kind, and the next.
        STEP_START_STENCIL = 2;
        /// Adds a shape to the stencil.
        STEP_ADD_TO_STENCIL = 3;
        /// Saves the clip and starts to gather another. From here on, a step has no outline.
        STEP_SAVE_CLIP = 4;
        /// Makes what was gathered the clip.
        STEP_APPLY_CLIP = 5;
        /// Returns to the saved clip.
        STEP_RESTORE_CLIP = 6;
        /// Opens a layer over the samples that still show.
        STEP_OPEN_GROUP = 7;
        /// Opens a layer over the samples that the current one has painted.
        STEP_OPEN_MASK = 8;
        /// Opens a layer over the same samples as the current one.
        STEP_OPEN_BLEND = 9;
        /// Closes a layer and paints it behind what its parent holds.
        STEP_CLOSE_GROUP = 10;
        /// Closes a layer and fades its parent by it.
        STEP_CLOSE_MASK = 11;
        /// Closes a layer and blends it over its parent.
        STEP_CLOSE_BLEND = 12;

        /// The shape fills by the even-odd rule.
        EVEN_ODD = 1 << 4;
        /// The shape is a stroke.
        STROKED = 1 << 5;
        /// The paint is a gradient.
        GRADIENT = 1 << 6;
        /// The gradient is radial.
        RADIAL = 1 << 7;
        /// The paint hides what is behind it. Set while placing.
        OPAQUE = 1 << 8;
        /// The step opens or closes the layer that exists only while its instance is faded.
        WHEN_FADED = 1 << 9;
        /// The five bits from here hold a spread method, a mask kind or a blend mode.
        MODE_SHIFT = 10;
        /// On a paint: the value before its bounds holds, in x, what its colours are to be divided by.
        WEIGHTED = 1 << 13;
        /// On a stroke: it is made of dots, whose round caps must keep their area however small.
        DOTTED = 1 << 14;
        /// On a step: it steers a clip of plain shapes that lies in no other.
        OUTER_CLIP = 1 << 15;
        /// On a command: it shows only inside the stencil.
        IN_STENCIL = 1 << 15;

        /// A value that bends: its first half is a point. Each value has two bits for its kind.
        VALUE_POINT = 1;
        /// A value that bends: both its halves are points.
        VALUE_POINTS = 2;
        /// A value that a bend replaces with the bounds of the whole bent mesh.
        VALUE_BOUNDS = 3;

        /// Spread method: the last colour goes on.
        SPREAD_PAD = 0;
        /// Spread method: there and back.
        SPREAD_REFLECT = 1;
        /// Spread method: over again.
        SPREAD_REPEAT = 2;

        /// Mask kind: by alpha.
        MASK_ALPHA = 0;
        /// Mask kind: by luminance.
        MASK_LUMINANCE = 1;
        /// Mask kind: by the luminance of linear light.
        MASK_LINEAR_LUMINANCE = 2;

        /// A straight cut: a bevel join or a butt cap.
        TURN_BEVEL = 0;
        /// A round join or cap.
        TURN_ROUND = 1;
        /// A point, or a bevel past the miter limit.
        TURN_MITER = 2;
        /// A point cut off at the miter limit, or a square cap.
        TURN_CLIPPED = 3;

        /// The bits of a stroke's [`Edge::point`] that hold the point. The rest are `EDGE_` flags.
        EDGE_POINT = (1 << 22) - 1;
        /// Where the `TURN_` at the edge's start lies.
        EDGE_START_SHIFT = 22;
        /// Where the `TURN_` at the edge's end lies.
        EDGE_END_SHIFT = 24;
        /// Where the `TURN_` of caps lies.
        EDGE_CAP_SHIFT = 26;
        /// The first edge of its contour.
        EDGE_FIRST = 1 << 28;
        /// The last edge of its contour.
        EDGE_LAST = 1 << 29;
        /// Its contour is closed.
        EDGE_CLOSED = 1 << 30;
        /// Its stroke has dashes.
        EDGE_DASHED = 1 << 31;
        /// The [`Edge::step`] of the edges that pad a list to whole workgroups.
        NO_STEP = u32::MAX;

        /// An [`Entry`] that is not painted. The next one shows only inside its shapes.
        STENCIL = 1 << 14;
        /// An [`Entry`] that shows only inside the one before it.
        STENCILLED = 1 << 15;

        /// The tally of pieces asked for. It may pass the capacity, which the host then raises.
        PIECES_TALLY = 0;
        /// Set by a painter that met a winding which [`SHALLOW_PLANES`] cannot hold.
        DEEP_TALLY = 1;
        /// The tally of cells handed out.
        CELLS_TALLY = 32;
        /// The tally of rows handed out.
        ROWS_TALLY = 33;
        /// The first of four words for each painter: the arguments of its dispatch, and its tiles.
        PAINTERS_TALLY = 64;
        /// Words of tallies. The presence bits, the cells and each painter's tiles follow.
        TALLIES_SIZE = 96;

        /// The painter of tiles that hold only solid colours.
        PAINTER_PLAIN = 0;
        /// The painter of tiles that hold gradients too.
        PAINTER_GRADIENTS = 1;
        /// The painter of tiles that hold layers or nested clips.
        PAINTER_LAYERS = 2;

        /// Output: alpha is straight, not premultiplied.
        OUTPUT_STRAIGHT = 1;
        /// Output: blue comes first.
        OUTPUT_BGRA = 2;
    }

    /// One instruction of a mesh's program.
    struct Step {
        /// Its kind and flags, in 16 bits. Above them, the top half of a float: the greatest half
        /// width to which a hairline may be widened, or 0 for any.
        flags: u32,
        /// Its first value.
        values: u32,
        /// A solid's tint + 1, a gradient's first value, or how many steps on a group closes.
        paint: u32,
        /// Where its placed gradient goes, in `vec4`s from the instance's `placed`.
        placed_gradient: u32,
    }

    /// The line from a point to the next.
    struct Edge {
        /// The point's index in the pose, in units of its own size.
        point: u32,
        /// The step whose outline it belongs to.
        step: u32,
    }

    /// A run of threads.
    struct Work {
        /// The index of its [`InstanceRecord`] or [`Blend`].
        owner: u32,
        /// Its first value or step, or the index of its first edge among all meshes.
        first: u32,
    }

    /// A pose to compute. Addresses count `vec4`s.
    struct Blend {
        /// The values of each drawing.
        sources: [u32; 4],
        /// Their weights, with the zeros last.
        weights: [f32; 4],
        /// The differences that expressions add.
        extra_sources: [u32; 4],
        /// Their weights, with the zeros last.
        extra_weights: [f32; 4],
        /// The pose.
        pose: u32,
        /// The number of values.
        size: u32,
        /// The mesh's steps.
        steps: u32,
        /// Its bend, if it has one. `bend.glsl` says what lies there.
        bend: u32,
    }

    /// A posed mesh on the target. Addresses count `vec4`s.
    struct InstanceRecord {
        /// The columns of the linear part of its transform to pixels.
        matrix: [f32; 4],
        /// The translation of that transform.
        origin: [f32; 2],
        /// Its first tile and the one past its last, each as x | y << 16.
        tiles: [u32; 2],
        /// Its pose.
        pose: u32,
        /// Its placed steps.
        placed: u32,
        /// Its mesh's steps.
        steps: u32,
        /// How many those are.
        step_count: u32,
        /// Its planes of presence bits.
        presence: u32,
        /// The word of its first tint, or 0 to keep the drawn colours.
        tints: u32,
        /// A colour mixed into all its paints by that colour's alpha, as RGBA8.
        highlight: u32,
        /// Its group opacity.
        opacity: f32,
    }

    /// An instance, as one bin sees it.
    struct Entry {
        /// The presence bits that the bin's first tile has, or would have.
        presence: u32,
        /// The instance's placed steps.
        placed: u32,
        /// The instance's width in tiles | its stencil flags | a bit for each tile of the bin that it covers << 16.
        width_and_tiles: u32,
        /// The instance's height in tiles | its number of presence planes << 12.
        height_and_planes: u32,
    }

    /// A square of tiles that holds art.
    struct Bin {
        /// Its first tile, as x | y << 16.
        tile: u32,
        /// Its first [`Entry`]. They run front to back.
        first: u32,
        /// The entry past its last.
        end: u32,
        /// Unused.
        spare: u32,
    }

    /// The push constants of every pass.
    struct Pass {
        /// What lies behind the art, premultiplied.
        background: [f32; 4],
        /// The target's size in pixels, or that of the region to shrink into.
        size: [u32; 2],
        /// The index of the pass's first [`Work`] item or [`Bin`], or the painter.
        first: u32,
        /// How many it has.
        count: u32,
        /// The index of the first cell, in cells from the start of the tallies.
        first_cell: u32,
        /// The index past the last cell.
        cell_limit: u32,
        /// The capacity for rows.
        row_limit: u32,
        /// The capacity for pieces.
        piece_limit: u32,
        /// Added to a placed step's address to make its id.
        first_id: u32,
        /// `OUTPUT_` flags.
        output_flags: u32,
        /// How far an edge may stray from a round join, in pixels.
        tolerance: f32,
        /// The capacity of each painter's list of tiles.
        tile_limit: u32,
        /// The first pixel of the region to shrink into.
        corner: [u32; 2],
        /// How many times it was magnified.
        zoom: u32,
        /// The pixels in a row of the magnified picture.
        stride: u32,
    }
}

/// The specialisation constants, in the order of their ids. A pipeline holds only the code that
/// its art needs.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Specialisation {
    /// Samples a pixel: 8 or 16.
    pub samples: u32,
    /// 1 to write ids in place of colours.
    pub ids: u32,
    /// 1 to paint over what the target holds.
    pub over_target: u32,
    /// 1 if any stroke has dashes.
    pub dashes: u32,
    /// 1 if any paint is a gradient.
    pub gradients: u32,
    /// 1 if any layer is a mask.
    pub masks: u32,
    /// 1 if any layer has a blend mode.
    pub blends: u32,
    /// How deep clips nest.
    pub clip_depth: u32,
    /// How deep layers nest.
    pub layer_depth: u32,
    /// 1 to bend the poses.
    pub bends: u32,
    /// 1 to count winding in [`DEEP_PLANES`].
    pub deep: u32,
}
