//! The `inkfolk` command.

mod catalog;
mod character;
mod pick;
mod render;
mod report;
mod shot;
mod target;

use clap::{Parser, Subcommand};
use inkfolk::Folders;
use std::{path::PathBuf, process::ExitCode};

/// Draws, inspects and generates inkfolk's parts and characters.
#[derive(Parser)]
#[command(name = "inkfolk", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The base game's folder [default: ./Assets, or else the built-in art]
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The folder that holds mods [default: ./mods]
    #[arg(long, global = true, value_name = "DIR")]
    mods: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Draws a target as a PNG or an SVG file
    Render(render::Render),
    /// Prints what is under a pixel of the picture that `render` would draw
    Pick(pick::Pick),
    /// Lists the parts, races, palettes, outfits and mods
    Catalog(catalog::Catalog),
    /// Makes characters
    #[command(subcommand)]
    Character(character::Command),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let folders = Folders::or_usual(arguments.assets, arguments.mods);
    let result = match arguments.command {
        Command::Render(command) => command.run(folders),
        Command::Pick(command) => command.run(folders).map(|()| ExitCode::SUCCESS),
        Command::Catalog(command) => command.run(&folders).map(|()| ExitCode::SUCCESS),
        Command::Character(command) => command.run(&folders).map(|()| ExitCode::SUCCESS),
    };
    result.unwrap_or_else(|fault| {
        report::tell([fault]);
        ExitCode::FAILURE
    })
}
