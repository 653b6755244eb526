//! What a caller asks of a picture, and is told of it.

/// How finely to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// What a window draws: 8 samples a pixel.
    Live,
    /// For pictures to keep: 16 samples a pixel, and finer curves.
    #[default]
    High,
}

impl Quality {
    pub(crate) fn samples(self) -> u32 {
        match self {
            Self::Live => 8,
            Self::High => 16,
        }
    }

    /// The most pixels to draw magnified for the sake of tone, in a picture of this size.
    pub(crate) fn zoom_budget(self, size: glam::UVec2) -> u64 {
        let area = size.as_u64vec2().element_product();
        match self {
            Self::Live => 1 << 20,
            Self::High => (4 * area).max(1 << 24),
        }
    }

    /// How far an edge may stray from its curve, in pixels.
    pub(crate) fn tolerance(self) -> f32 {
        match self {
            Self::Live => 0.25,
            Self::High => 0.05,
        }
    }
}

/// The work that one picture took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Instances, and parts of figures, on the target. The rest were culled, or are hidden.
    pub instances: usize,
    /// Their fills, strokes and compositing steps.
    pub steps: usize,
    /// The edges of their outlines, before strokes are expanded.
    pub edges: usize,
    /// Meshes that it had to wait for. Those made on another thread do not count.
    pub tessellations: usize,
    /// Poses blended. Instances share one while their mesh and morph agree, across frames too. Shapes of
    /// a few pixels are blended as they are drawn, and do not count.
    pub morphs: usize,
    /// The pieces that the work was split into to fit the scratch memory.
    pub batches: usize,
    /// Compute dispatches, which stand where another renderer has draws.
    pub dispatches: usize,
    /// Those of them that had to wait for the ones before.
    pub barriers: usize,
    /// Pipelines that it had to wait for. Those made on another thread do not count.
    pub pipelines: usize,
    /// The bytes of the renderer's meshes, poses and scratch memory.
    pub memory_bytes: u64,
    /// Bytes sent to the GPU.
    pub uploaded_bytes: usize,
}
