//! The inkfolk game.

use clap::Parser;
use inkfolk::{
    Folders, Frame, Result,
    app::{self, App, RunOptions, Tick},
    glam::UVec2,
    scene::Form,
    source::{FileKind, check_output, write_output},
};
use inkfolk_game::{Game, Start, say};
use std::{path::PathBuf, process::ExitCode};

/// Where the picture goes when there is no display and no other place was given.
const FALLBACK_PICTURE: &str = "inkfolk.png";

/// A character creator, a village for the characters, and a workshop for their artists.
#[derive(Parser)]
#[command(name = "inkfolk-game", version)]
struct Arguments {
    /// The base game's folder or zip [default: ./Assets, or else the built-in art]
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The folder that holds mods [default: ./mods and the user's own]
    #[arg(long, value_name = "DIR")]
    mods: Option<PathBuf>,
    /// A scene's file or id, in place of the village; repeat it to load several together
    #[arg(long = "scene", value_name = "FILE")]
    scenes: Vec<PathBuf>,
    /// Opens a drawing, part, race, character or scene in the workshop
    #[arg(long, value_name = "TARGET")]
    open: Option<PathBuf>,
    /// Runs without a window
    #[arg(long)]
    headless: bool,
    /// Runs this many steps of exactly 1/60 s, and then exits
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Writes the world at the end, as .json, .yaml, .vscn or .scene.bin
    #[arg(long, value_name = "FILE", value_parser = parse_dump)]
    dump: Option<PathBuf>,
    /// Writes the last frame as a PNG file, without the panels
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

fn parse_dump(text: &str) -> Result<PathBuf, String> {
    Form::of(text.as_ref()).map(|_| text.into()).map_err(|fault| fault.message)
}

fn run(arguments: Arguments) -> Result<()> {
    let lacks_display = !arguments.headless && !app::has_display();
    let is_headless = arguments.headless || lacks_display;
    let is_scripted = is_headless || arguments.frames.is_some();
    if !is_scripted && arguments.mods.is_none() {
        // It must be there to be watched for new mods. Without it the game only lacks those.
        Folders::user_mods().map(std::fs::create_dir_all);
    }
    let folders = Folders::or_usual(arguments.assets, arguments.mods);
    let mut game =
        Game::new(Start { folders, scenes: arguments.scenes, open: arguments.open, is_scripted })?;
    let options = RunOptions {
        size: game.window_size(),
        least_size: Some(UVec2::new(1024, 640)),
        frames: arguments.frames,
        ..RunOptions::default()
    };
    let screenshot = arguments
        .screenshot
        .or_else(|| (lacks_display && arguments.dump.is_none()).then(|| FALLBACK_PICTURE.into()));
    if let Some(path) = &screenshot {
        check_output(path, FileKind::Png)?;
    }
    // A saved world may go back to its own file. A scene that was typed is no such file.
    let is_own_file = arguments.dump.as_ref().is_some_and(|path| game.is_saved_in(path));
    let check_dump = || match &arguments.dump {
        Some(path) if !is_own_file => check_output(path, FileKind::Scene),
        _ => Ok(()),
    };
    check_dump()?;
    let picture = if !is_headless {
        let picture = app::run_window(&mut game, &options);
        game.remember();
        picture?
    } else if screenshot.is_some() || arguments.dump.is_none() {
        Some(app::run_headless(&mut game, &options)?)
    } else {
        // Nobody would see a picture, so no GPU is needed.
        let (mut tick, mut frame) = (Tick::start(options.size), Frame::default());
        for step in 1..=options.frames.unwrap_or(1) {
            tick.step_to(step);
            game.update(&tick, &mut frame)?;
        }
        None
    };
    check_dump()?;
    arguments.dump.iter().try_for_each(|path| game.dump(path))?;
    if let Some((picture, path)) = picture.zip(screenshot) {
        write_output(&path, FileKind::Png, &picture.to_png()?)?;
        if lacks_display {
            let path = std::path::absolute(&path).unwrap_or(path);
            say(format!("There is no display, so the picture is in {}", path.display()));
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            say(fault);
            ExitCode::FAILURE
        }
    }
}
