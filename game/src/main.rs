//! The inkfolk game.

mod showcase;

use clap::Parser;
use inkfolk::{
    Folders, Library, Result,
    app::{self, RunOptions},
};
use showcase::Showcase;
use std::{path::PathBuf, process::ExitCode};

/// Where the picture goes when there is no display and no other place was given.
const FALLBACK_PICTURE: &str = "inkfolk.png";

/// Shows a character that morphs, and lights up the part under the pointer.
#[derive(Parser)]
#[command(name = "inkfolk-game", version)]
struct Arguments {
    /// The base game's folder [default: ./Assets, or else the built-in art]
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The folder that holds mods [default: ./mods]
    #[arg(long, value_name = "DIR")]
    mods: Option<PathBuf>,
    /// Draws without a window
    #[arg(long)]
    headless: bool,
    /// Runs this many steps of exactly 1/60 s, and then exits
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Writes the last frame as a PNG file
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

fn run(arguments: Arguments) -> Result<()> {
    let library = Library::open(&Folders::or_usual(arguments.assets, arguments.mods))?;
    let showcase = Showcase::new(&library);
    library.take_warnings().iter().for_each(|warning| eprintln!("{warning}"));
    let mut showcase = showcase?;

    let options = RunOptions { frames: arguments.frames, ..RunOptions::default() };
    let lacks_display = !arguments.headless && !app::has_display();
    let picture = match arguments.headless || lacks_display {
        true => Some(app::run_headless(&mut showcase, &options)?),
        false => app::run_window(&mut showcase, &options)?,
    };
    if let Some((picture, path)) =
        picture.zip(arguments.screenshot.or_else(|| lacks_display.then(|| FALLBACK_PICTURE.into())))
    {
        picture.save(&path)?;
        if lacks_display {
            eprintln!(
                "There is no display, so the picture is in {}",
                std::path::absolute(&path).unwrap_or(path).display()
            );
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("{fault}");
            ExitCode::FAILURE
        }
    }
}
