//! Decides what a picture takes, with no graphics API: what is on the target (`cull`, `hide`), how that is
//! split to fit the scratch memory (`cost`, `batch`), where it lies there (`arena`, `residents`), and each
//! pass's work (`lists`, `bins`).

mod arena;
mod batch;
mod bin_map;
mod bins;
mod cost;
mod cull;
mod hide;
mod ids;
mod lists;
mod magnify;
mod meshes;
mod model;
mod models;
mod planner;
mod quality;
mod reports;
mod residents;
mod tiles;
mod visible;

pub(crate) use {
    batch::Batch,
    cull::Window,
    ids::{ID_POINT, Legend},
    lists::{List, Lists},
    magnify::Region,
    model::Table,
    planner::Planner,
    reports::REPORT_BYTES,
    visible::Visible,
};
pub use {
    ids::{Hit, IdPicture},
    quality::{Quality, Stats},
};
