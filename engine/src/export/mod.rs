//! Pictures, sprite sheets, films and archives, for use outside the engine.
//!
//! ```
//! use inkfolk::{Folders, export::{Opener, Shot}};
//!
//! let mut human = Opener::new(Folders::default()).open("human".as_ref(), &mut Vec::new())?;
//! let shot = Shot { width: Some(300), animations: vec!["wave".into()], time: 0.5, ..Shot::default() };
//! let still = shot.take(&mut human)?;
//! assert!(still.frame.to_svg(still.size).contains("<path"));
//! # Ok::<(), inkfolk::Diagnostic>(())
//! ```

#[cfg(all(feature = "archives", feature = "scene"))]
mod archive;
mod credits;
#[cfg(feature = "vulkan")]
mod film;
#[cfg(feature = "vulkan")]
mod reel;
#[cfg(feature = "vulkan")]
mod sheet;
mod shot;
mod target;

#[cfg(all(feature = "archives", feature = "scene"))]
pub use archive::{left_unpacked, pack};
pub use {
    credits::Credit,
    shot::{Shot, Still},
    target::{Opener, Target},
};
#[cfg(feature = "vulkan")]
pub use {reel::Reel, sheet::Sheet};
