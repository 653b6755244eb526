//! Times inkfolk beside other vector renderers, in one process and on one device.

mod art;
mod features;
mod race;
mod reference;
mod renderers;
mod report;
mod scene;
mod soak;
mod village;

use clap::Parser;
use inkfolk::Gpu;
use std::{path::PathBuf, process::ExitCode, time::Duration};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times inkfolk beside Vello, vello_gpu and vello_cpu. docs/performance.md gives the method.
#[derive(Parser)]
#[command(name = "inkfolk-bench")]
struct Arguments {
    /// A folder of SVG figures [default: 24 random characters of the built-in art]
    #[arg(long, value_name = "DIR")]
    art: Option<PathBuf>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// Runs only this scene, `features`, one group of those, `sizes` or `memory`; repeat it for several
    #[arg(long = "scene", value_name = "NAME")]
    scenes: Vec<String>,
    /// Runs only this renderer; repeat it for several. `triangles` runs only when asked for
    #[arg(long = "renderer", value_name = "NAME", value_parser = renderers::NAMES)]
    renderers: Vec<String>,
    /// About how long each renderer is timed in each scene
    #[arg(long, value_name = "SECONDS", default_value_t = 1.5)]
    seconds: f32,
    /// Leaves each renderer's picture of each scene in this folder
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// Instead, runs this many small frames in which everything changes, and reports the memory held
    #[arg(long, value_name = "FRAMES")]
    soak: Option<u32>,
}

fn run(arguments: &Arguments) -> Result<()> {
    let gpu = Gpu::new(&Default::default())?;
    if let Some(frames) = arguments.soak {
        return soak::run(&gpu, frames);
    }
    let figures = art::load(arguments.art.as_deref())?;
    let wants = |name: &str| {
        arguments.scenes.is_empty() || arguments.scenes.iter().any(|wanted| wanted == name)
    };
    if let Some(unknown) = arguments.scenes.iter().find(|name| {
        !["features", "sizes", "memory", village::NAME, "town"]
            .iter()
            .chain(&features::GROUPS)
            .any(|known| known == name)
            && !scene::LAYOUTS.iter().any(|layout| layout.name == *name)
    }) {
        return Err(format!("there is no scene `{unknown}`").into());
    }
    let is_asked_for = |name: &&str| {
        if arguments.renderers.is_empty() {
            *name != "triangles"
        } else {
            arguments.renderers.iter().any(|wanted| wanted == name)
        }
    };
    let race = race::Race {
        devices: renderers::Devices::new(&gpu)?,
        names: renderers::NAMES.into_iter().filter(is_asked_for).collect(),
        budget: Duration::try_from_secs_f32(arguments.seconds)?,
        pictures: arguments.pictures.as_deref(),
    };
    let mut report = report::Report {
        device: format!("{} ({})", gpu.name(), gpu.driver()),
        scenes: Vec::new(),
        features: Vec::new(),
        sizes: Vec::new(),
        memory: Vec::new(),
    };
    for layout in scene::LAYOUTS.iter().filter(|layout| wants(layout.name)) {
        eprintln!("timing {}", layout.name);
        report.scenes.push(race.run(&scene::Scene::new(layout, &figures))?);
    }
    for (name, count) in
        [(village::NAME, 1000), ("town", 10_000)].into_iter().filter(|(name, _)| wants(name))
    {
        eprintln!("timing {name}");
        report.scenes.push(village::run(&gpu, count, arguments.pictures.as_deref())?);
    }
    for group in features::GROUPS.into_iter().filter(|group| wants("features") || wants(group)) {
        eprintln!("timing {group}");
        report.features.extend(features::run(group, &gpu, &figures)?);
    }
    if wants("sizes") {
        eprintln!("timing three sizes of project");
        report.sizes = features::sizes::run()?;
    }
    if wants("memory") && cfg!(target_os = "linux") {
        eprintln!("weighing characters");
        report.memory = features::characters::weights()?;
    }
    if arguments.json {
        println!("{}", serde_json::to_string_pretty(&report)?)
    } else {
        print!("{report}")
    }
    Ok(())
}

fn main() -> ExitCode {
    let result = match std::env::args_os().nth(1) {
        Some(flag) if flag == features::process::RESVG_FLAG => {
            features::process::be_resvg(std::env::args_os().skip(2).map(PathBuf::from))
        }
        Some(flag) if flag == features::characters::WEIGH_FLAG => {
            features::characters::weigh(&std::env::args().nth(2).unwrap_or_default())
        }
        _ => run(&Arguments::parse()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
