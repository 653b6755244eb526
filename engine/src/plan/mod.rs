//! Decides what a picture takes, with no graphics API: what is on the target (`cull`), how that is
//! split to fit the scratch memory (`batch`), where it lies there (`arena`), and each pass's work (`lists`).

mod arena;
mod batch;
mod bin_map;
mod cull;
mod ids;
mod lists;
mod magnify;
mod meshes;
mod planner;
mod quality;
mod reports;
mod tiles;

pub(crate) use {
    batch::Batch,
    cull::Visible,
    ids::{ID_POINT, Legend},
    lists::{List, Lists},
    magnify::Region,
    planner::Planner,
    reports::REPORT_BYTES,
};
pub use {
    ids::{Hit, IdPicture},
    quality::{Quality, Stats},
};
