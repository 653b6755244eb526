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
//!
//! A *small* step has no edges, and is in no pose. Its values follow all others: its colour; its pen
//! times half the width, with what its colours are to be divided by; and its points, two to a value.
//!
//! The host sends *figures*, each of one or more *draws* of a mesh. What lasts of a figure is its
//! *model*, which lies among the meshes: a [`DrawRow`] for each draw, and a table for each pass. A
//! table's words each hold a draw above [`DRAW_SHIFT`], and below it an item of that draw's mesh.

crate::shared::shared! {
    constants {
        /// Pixels along a tile's side. A row of a tile is one nibble a pixel in a 32-bit word.
        TILE = 8;
        /// Tiles along a bin's side. The host lists the instances in each bin.
        BIN = 4;
        /// Threads in a *unit*, which runs one [`Work`] item or paints one tile.
        UNIT = 8;
        /// Units in a workgroup.
        UNITS = 8;
        /// Tiles in one row of a painter's dispatch.
        ROW_TILES = 64;
        /// Steps in one plane of presence bits, which has a `uvec4` for each tile.
        PLANE_STEPS = 128;
        /// `vec4`s of scratch memory that a placed step takes.
        PLACED_SIZE = 2;
        /// The most points of a small step.
        SMALL_POINTS = 32;
        /// Where a small step's [`Step::flags`] hold how many steps before it draw the same stroke.
        RUN_SHIFT = 22;
        /// Where a small step's [`Step::paint`] holds its first piece, among its mesh's.
        PIECE_SHIFT = 12;
        /// Where a word of a model's table holds its draw.
        DRAW_SHIFT = 24;
        /// The most edges whose lengths one thread adds up.
        MEASURED_EDGES = 1024;

        /// The most *load* that a tile should bear: about the rounds of its painter's loops. Debian 12's
        /// lavapipe ends a thread's loops after 65,535 rounds, and the host's loads are estimates.
        MOST_LOAD = 24_000;
        /// The layers that a painter sets aside in registers. Deeper ones go to [`SPILLS`].
        HELD_LAYERS = 2;
        /// The `vec4`s that a row of a tile takes there, for a layer or a clip.
        SPILL_SIZE = 7;

        /// The bits in which painters count winding, until some art needs more.
        SHALLOW_PLANES = 6;
        /// The bits in which they count it then.
        DEEP_PLANES = 16;

        /// Binding: every mesh and model in use.
        MESHES = 0;
        /// Binding: what the host writes for one batch, and after that the [`DrawRecord`]s.
        FRAME = 1;
        /// Binding: blended values.
        POSES = 2;
        /// Binding: placed steps, pens and gradients.
        PLACED = 3;
        /// Binding: tallies, presence bits and cells, all zeroed for each batch; then words for each tile.
        TALLIES = 4;
        /// Binding: the rows of tiles to wind, and later each tile's commands.
        ROWS = 5;
        /// Binding: the pieces of small steps, and then those that were cut for each tile.
        PIECES = 6;
        /// Binding: a copy of the target's pixels, and then the layers that painters set aside.
        SPILLS = 7;
        /// Binding: the image.
        TARGET = 8;
        /// Binding: the [`Pass`].
        CONSTANTS = 9;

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
        /// On a command: its pieces are a small step's.
        TRACED = 1 << 9;
        /// On a command: the next one draws more of the same stroke.
        CONTINUED = 1 << 13;

        /// A value that bends: its first half is a point. Each value has two bits for its kind.
        VALUE_POINT = 1;
        /// A value that bends: both its halves are points.
        VALUE_POINTS = 2;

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
        /// The [`Edge::step`], or the word of a table, that pads a list to whole units.
        NO_STEP = u32::MAX;

        /// On a placed step: it is small.
        SMALL = 1 << 28;
        /// On a draw and its placed steps: it is not painted. The one behind it shows only inside its shapes.
        STENCIL = 1 << 29;
        /// On a draw and its placed steps: it shows only inside the one in front of it.
        STENCILLED = 1 << 30;

        /// The bits of [`Bone::extras`] that hold an address. A mix lies there first, and then a bend's joints.
        BONE_ADDRESS = (1 << 24) - 1;
        /// In [`Bone::extras`]: it has a mix of its own.
        BONE_MIXED = 1 << 24;
        /// Where [`Bone::extras`] holds the number of its bend's joints.
        BONE_JOINTS_SHIFT = 25;

        /// The tally of pieces asked for. It may pass the capacity, which the host then raises.
        PIECES_TALLY = 0;
        /// The same for commands.
        COMMANDS_TALLY = 1;
        /// Set where a winding may be past what [`SHALLOW_PLANES`] can hold.
        DEEP_TALLY = 2;
        /// Set where a tile has more than [`MOST_LOAD`].
        PILE_TALLY = 3;
        /// The tally of cells handed out.
        CELLS_TALLY = 4;
        /// The tally of rows handed out.
        ROWS_TALLY = 5;
        /// The tally of `vec4`s handed out for layers.
        SPILLS_TALLY = 6;
        /// The first of eight words for each painter: the arguments of its dispatch, and then its
        /// number of tiles in each class.
        PAINTERS_TALLY = 8;
        /// Words of tallies.
        TALLIES_SIZE = 64;

        /// The painter of tiles that hold only solid colours.
        PAINTER_PLAIN = 0;
        /// The painter of tiles that hold gradients too.
        PAINTER_GRADIENTS = 1;
        /// The painter of tiles that hold a few groups, or one clip.
        PAINTER_LAYERS = 2;
        /// The painter of all else: masks, blend modes, and any depth of layers, clips or winding.
        PAINTER_ALL = 3;
        /// Classes of tiles by their load, the heaviest first. Those of one class are painted side by side.
        LOAD_CLASSES = 4;

        /// Output: alpha is straight, not premultiplied.
        OUTPUT_STRAIGHT = 1;
        /// Output: blue comes first.
        OUTPUT_BGRA = 2;
        /// Output: it goes over what the target holds.
        OUTPUT_OVER = 4;
        /// Output: ids in place of colours.
        OUTPUT_IDS = 8;

        /// Tiles whose winding may be deep go to [`PAINTER_ALL`].
        CARE_DEEP = 1;
        /// The host has parted what piles it can, so tiles are painted whatever their load.
        CARE_PILES = 2;
    }

    /// One instruction of a mesh's program.
    struct Step {
        /// Its kind and flags, in 16 bits. Above them, the top half of a float: the greatest half
        /// width to which a hairline may be widened, or 0 for any. A small step has its number of points there.
        flags: u32,
        /// Its first value.
        values: u32,
        /// A solid's tint + 1, a gradient's first value, or how many steps on a group closes.
        paint: u32,
        /// Where its pen and then its gradient go, in `vec4`s from its draw's `extras`. A small step
        /// has a bit here for each point that starts a contour.
        extra: u32,
    }

    /// The line from a point to the next.
    struct Edge {
        /// The point's index in the pose, in units of its own size.
        point: u32,
        /// The step whose outline it belongs to.
        step: u32,
    }

    /// One unit of threads.
    struct Work {
        /// The address of its figure's first [`DrawRecord`], or of the [`FigureRecord`] to expand.
        owner: u32,
        /// The word of its model's table, or the first draw to expand.
        first: u32,
    }

    /// One figure on the target. Here and below, addresses count `vec4`s.
    struct FigureRecord {
        /// The columns of the linear part of its transform to pixels.
        matrix: [f32; 4],
        /// The translation of that transform.
        origin: [f32; 2],
        /// Its first tile and the one past its last, each as x | y << 16.
        tiles: [u32; 2],
        /// Its model's [`DrawRow`]s.
        rows: u32,
        /// Its [`Bone`]s.
        bones: u32,
        /// How many it has of each.
        draw_count: u32,
        /// Where its [`DrawRecord`]s go.
        draws: u32,
        /// Its poses.
        pose: u32,
        /// Its placed steps.
        placed: u32,
        /// Its planes of presence bits.
        presence: u32,
        /// The pieces of its small steps.
        pieces: u32,
        /// The word of its first tint, or 0 to keep the drawn colours.
        tints: u32,
        /// A colour mixed into all its paints by that colour's alpha, as RGBA8.
        highlight: u32,
        /// [`STENCIL`], [`STENCILLED`] or 0, for all its draws.
        role: u32,
        /// Unused.
        spare: u32,
    }

    /// One draw of a figure, as posed.
    struct Bone {
        /// The columns of the linear part of its transform to the figure's units.
        matrix: [f32; 4],
        /// The translation of that transform.
        origin: [f32; 2],
        /// Its group opacity.
        opacity: f32,
        /// `BONE_` bits. The address counts from the figure's first bone.
        extras: u32,
    }

    /// What lasts of one draw of a figure. Its addresses of scratch memory count from the figure's.
    struct DrawRow {
        /// Its mesh.
        mesh: u32,
        /// The values of its mesh's first drawing. Their kinds lie just before them.
        values: u32,
        /// How many values each drawing has.
        stride: u32,
        /// How many of those are in a pose.
        pose_size: u32,
        /// Its pose.
        pose: u32,
        /// Its placed pens and gradients.
        extras: u32,
        /// The pieces of its small steps.
        pieces: u32,
        /// Added to a step's index in the mesh to make its index in the figure.
        first_step: u32,
        /// Its first tint, or [`NO_STEP`] to keep the drawn colours.
        tints: u32,
        /// [`STENCIL`], [`STENCILLED`] or 0.
        role: u32,
        /// Unused.
        spare: [u32; 2],
        /// With the next two: its mix, unless its bone has one. `draw.glsl` unpacks it.
        mix_0: [u32; 4],
        /// See `mix_0`.
        mix_1: [u32; 4],
        /// See `mix_0`.
        mix_2: [u32; 4],
    }

    /// One draw on the target: its figure, its row and its bone as one. Only shaders write it.
    struct DrawRecord {
        /// The columns of the linear part of its transform to pixels.
        matrix: [f32; 4],
        /// The translation of that transform.
        origin: [f32; 2],
        /// Its figure's tiles.
        tiles: [u32; 2],
        /// Its mesh.
        mesh: u32,
        /// Its pose.
        pose: u32,
        /// Where its mesh's first step is placed, or would be.
        placed: u32,
        /// As in its row.
        extras: u32,
        /// As in its row.
        first_step: u32,
        /// Its figure's planes of presence bits.
        presence: u32,
        /// The word of its first tint, or 0.
        tints: u32,
        /// Its figure's.
        highlight: u32,
        /// Its group opacity.
        opacity: f32,
        /// [`STENCIL`] or [`STENCILLED`], with the address of the stencil's record; or 0.
        role: u32,
        /// Its bend's joints.
        bend: u32,
        /// How many those are, or 0.
        joint_count: u32,
        /// As in its row.
        values: u32,
        /// As in its row.
        stride: u32,
        /// As in its row.
        pose_size: u32,
        /// As in its row.
        pieces: u32,
        /// As in its row.
        mix_0: [u32; 4],
        /// As in its row.
        mix_1: [u32; 4],
        /// As in its row.
        mix_2: [u32; 4],
    }

    /// A figure, as one bin sees it.
    struct Entry {
        /// The presence bits that the bin's first tile has, or would have.
        presence: u32,
        /// The figure's placed steps.
        placed: u32,
        /// The figure's width in tiles | a bit for each tile of the bin that it covers << 16.
        width_and_tiles: u32,
        /// The figure's height in tiles | its number of presence planes << 12.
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

    /// The constants of every pass.
    struct Pass {
        /// What lies behind the art, premultiplied.
        background: [f32; 4],
        /// The target's size in pixels, or that of the region to shrink into.
        size: [u32; 2],
        /// The index of the pass's first [`Work`] item or [`Bin`], or the painter.
        first: u32,
        /// How many it has.
        count: u32,
        /// The batch's first tile, or the first pixel of the region to shrink into.
        corner: [u32; 2],
        /// The tiles in a row of the batch, or the pixels in a row of the magnified picture.
        stride: u32,
        /// Which of its runs this is, for a pass that has several; or how many times a region was magnified.
        phase: u32,
        /// The index of the first cell, in cells from the start of the tallies.
        first_cell: u32,
        /// The index past the last cell. There follows a word for each tile: its first piece.
        cell_limit: u32,
        /// The word of the first list of tiles. Each painter has one for each class.
        first_list: u32,
        /// The capacity of each of those.
        tile_limit: u32,
        /// The capacity for rows.
        row_limit: u32,
        /// The capacity for commands.
        command_limit: u32,
        /// The first piece past those of small steps.
        first_piece: u32,
        /// The capacity for pieces.
        piece_limit: u32,
        /// The address of the first layer to be set aside, past the copy of the target.
        first_spill: u32,
        /// Added to a placed step's address to make its id.
        first_id: u32,
        /// `OUTPUT_` flags.
        output_flags: u32,
        /// `CARE_` flags.
        care_flags: u32,
        /// How far an edge may stray from a round join, in pixels.
        tolerance: f32,
        /// Samples a pixel: 8 or 16.
        samples: u32,

        /// 2, which no compiler can know. See `common.glsl`.
        two: u32,
        /// For each painter, in a byte, the one that runs its tiles.
        painters: u32,
        /// The capacity for layers that are set aside.
        spill_limit: u32,
        /// Unused.
        spare: u32,
        /// Unused.
        spares: [u32; 2],
    }
}
