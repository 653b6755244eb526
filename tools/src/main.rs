//! The `inkfolk` command.

mod catalog;
mod character;
mod check;
mod convert;
mod explain;
mod mods;
mod new;
mod pack;
mod pick;
mod render;
mod report;
mod sheet;
mod shot;
mod snapshot;

use clap::{Parser, Subcommand};
use inkfolk::Folders;
use std::{path::PathBuf, process::ExitCode};

/// Draws, inspects and generates inkfolk's parts and characters.
#[derive(Parser)]
#[command(name = "inkfolk", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The base game's folder or zip [default: ./Assets, or else the built-in art]
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The folder that holds mods [default: ./mods and the user's own]
    #[arg(long, global = true, value_name = "DIR")]
    mods: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Draws a target as a PNG, SVG, GIF or APNG file
    Render(render::Render),
    /// Prints what is under a pixel of the picture that `render` would draw
    Pick(pick::Pick),
    /// Lists the parts, races, palettes, outfits, clips, scenes and mods
    Catalog(catalog::Catalog),
    /// Makes characters
    #[command(subcommand)]
    Character(character::Command),
    /// Finds every fault in the assets and mods
    Check(check::Check),
    /// Shows which file and mod set each value of a thing
    Explain(explain::Explain),
    /// Lists the mods in the order that they load, and switches them on or off
    Mods(mods::Mods),
    /// Writes a working starting point
    #[command(subcommand)]
    New(new::Command),
    /// Draws clips as a sprite sheet, with JSON beside it
    Sheet(sheet::Sheet),
    /// Compares a folder's cases with their expected pictures
    Snapshot(snapshot::Snapshot),
    /// Converts a scene between .json, .yaml, .vscn and .scene.bin
    Convert(convert::Convert),
    /// Flattens a scene's instances, and writes it as .scene.bin
    Cook(convert::Cook),
    /// Checks a mod or an asset folder, and writes it as a zip
    Pack(pack::Pack),
    /// Prints a JSON Schema, for an editor's completion
    Schema {
        /// The kind of file
        #[arg(value_parser = clap::builder::PossibleValuesParser::new(inkfolk::schema::KINDS.into_iter().chain(["clip", "mod"])))]
        kind: String,
    },
    /// Prints a script that completes this command in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let given_mods = arguments.mods.clone();
    let (mut folders, done) =
        (Folders::or_usual(arguments.assets, arguments.mods), |()| ExitCode::SUCCESS);
    if given_mods.is_none() {
        folders.mods.extend(Folders::mod_around(".".as_ref()));
    }
    let result = match arguments.command {
        Command::Render(command) => command.run(folders),
        Command::Pick(command) => command.run(folders).map(done),
        Command::Catalog(command) => command.run(&folders).map(done),
        Command::Character(command) => command.run(&folders).map(done),
        Command::Check(command) => command.run(&folders),
        Command::Explain(command) => command.run(&folders).map(done),
        Command::Mods(command) => command.run(&folders).map(done),
        Command::New(command) => command.run(folders, given_mods).map(done),
        Command::Sheet(command) => command.run(folders).map(done),
        Command::Snapshot(command) => command.run(&folders).map(done),
        Command::Convert(command) => command.run().map(done),
        Command::Cook(command) => command.run(&folders).map(done),
        Command::Pack(command) => command.run(&folders).map(done),
        Command::Schema { kind } => {
            inkfolk::schema::of(&kind).and_then(|schema| report::print(&schema)).map(done)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut <Arguments as clap::CommandFactory>::command(),
                "inkfolk",
                &mut script,
            );
            report::print(&String::from_utf8_lossy(&script)).map(done)
        }
    };
    result.unwrap_or_else(|fault| {
        report::tell([fault]);
        ExitCode::FAILURE
    })
}
