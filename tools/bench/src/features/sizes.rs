//! Each feature through each program and the library, on a small project, a usual one, and one ten times that.

use crate::{Result, report::Growth};
use inkfolk::{
    Character, Folders, Frame, Library,
    scene::{self, Registry, Scene},
    source::Changes,
};
use inkfolk_tests::legacy;
use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

/// Parts, mods and characters.
const SIZES: [[usize; 3]; 3] = [[18, 2, 100], [175, 20, 1000], [1750, 200, 10_000]];

fn write_project(folder: &Path, [parts, mods, characters]: [usize; 3]) -> Result<()> {
    legacy::write_parts(&folder.join("Assets"), parts)?;
    fs::create_dir_all(folder.join("Assets/Animations"))?;
    let swing = "[{time: 0, value: -20, ease: ease-in-out}, {time: 0.5, value: 20, ease: ease-in-out}, {time: 1, value: -20}]";
    fs::write(
        folder.join("Assets/Animations/swing.yaml"),
        format!("loop: true\ntracks:\n  left_arm.rotation: {swing}\n  head.rotation: {swing}"),
    )?;
    for index in 0..mods {
        let home = folder.join(format!("mods/m{index}"));
        ["Parts/Hat", "Races"]
            .into_iter()
            .try_for_each(|inner| fs::create_dir_all(home.join(inner)))?;
        fs::write(
            home.join("manifest.yaml"),
            format!("id: m{index}\nversion: 1.0.0\nload_after: [m{}]", index + 1),
        )?;
        fs::write(
            home.join("Races/own.yaml"),
            format!(
                "extends: {}\nparts: {{hat: {{part: Hat, parent: head, at: [0.5, 0.3]}}}}",
                legacy::RACE
            ),
        )?;
        fs::copy(folder.join("Assets/Parts/頭1/x0y0.svg"), home.join("Parts/Hat/x0y0.svg"))?;
    }
    let columns = characters.isqrt();
    let entity = |index: usize| {
        serde_json::json!({
            "uuid": format!("00000000-0000-4000-8000-{index:012}"),
            "components": {
                "transform": { "position": [index % columns, index / columns] },
                "character": { "race": format!("m{}:own", index % mods), "parts": { "body": { "morph_y": index as f32 / characters as f32 } } },
                "animator": { "clip": "swing", "time": index as f32 * 0.01 },
            },
        })
    };
    Ok(fs::write(
        folder.join("crowd.json"),
        serde_json::json!({ "entities": Vec::from_iter((0..characters).map(entity)) }).to_string(),
    )?)
}

/// In MiB: the most that a process has held, or with `VmRSS` what it holds. Only Linux tells.
pub fn memory(process: u32, key: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(
        status
            .lines()
            .find_map(|line| line.strip_prefix(key))?
            .split_whitespace()
            .nth(1)?
            .parse::<f64>()
            .ok()?
            / 1024.0,
    )
}

/// Milliseconds, and the most memory that was seen.
fn time_program(folder: &Path, line: &str) -> Result<(f64, Option<f64>)> {
    let mut words = line.split(' ');
    let program = std::env::current_exe()?.with_file_name(format!(
        "{}{}",
        words.next().unwrap_or_default(),
        std::env::consts::EXE_SUFFIX
    ));
    let start = Instant::now();
    let mut child = Command::new(program)
        .args(words)
        .args(["--mods", "mods"])
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut peak = None;
    loop {
        if let Some(status) = child.try_wait()? {
            return if status.success() {
                Ok((start.elapsed().as_secs_f64() * 1e3, peak))
            } else {
                Err(format!("`{line}` failed").into())
            };
        }
        peak = memory(child.id(), "VmHWM").or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn time_library(folder: &Path) -> Result<Vec<(String, f64)>> {
    let (mut laps, mut start) = (Vec::new(), Instant::now());
    let mut lap = |name: &str| {
        laps.push((
            name.to_owned(),
            std::mem::replace(&mut start, Instant::now()).elapsed().as_secs_f64() * 1e3,
        ))
    };
    let (library, registry) = (
        Library::open(&Folders {
            assets: Some(folder.join("Assets")),
            mods: vec![folder.join("mods")],
        })?,
        Registry::default(),
    );
    lap("`Library::open`");
    Character::new(&library, "m1:own")?;
    lap("`Character::new`, the first");
    let mut world = scene::new_world(&library, &registry);
    Scene::load(&registry, folder.join("crowd.json"))?.spawn(&mut world)?;
    lap("`Scene::load` and `spawn`");
    world.run(crate::village::STEP);
    scene::draw(&world, &mut Frame::default(), None);
    lap("A tick, and `scene::draw`");
    Scene::of(&world)?.save(folder.join("saved.vscn"))?;
    lap("`Scene::of` and `save`");
    let changes = Changes::from_iter([folder.join("mods/m1/Parts/Hat/x0y0.svg")]);
    scene::refresh(&mut world, &library.reloaded(&changes)?, &changes);
    lap("Reloading a part under the whole crowd");
    Ok(laps)
}

const COMMANDS: [&str; 11] = [
    "inkfolk catalog --json",
    "inkfolk explain m1:own",
    "inkfolk check",
    "inkfolk character random --race m1:own",
    "inkfolk render m1:own -o a.png",
    "inkfolk sheet m1:own --animation swing --width 200 -o s.png",
    "inkfolk render crowd.json --width 1080 -o a.png",
    "inkfolk convert crowd.json crowd.yaml",
    "inkfolk cook crowd.yaml -o crowd.scene.bin",
    "inkfolk pack Assets -o a.zip",
    "inkfolk-game --headless --scene crowd.scene.bin --frames 60 --dump d.vscn",
];

pub fn run() -> Result<Vec<Growth>> {
    let mut rows: Vec<Growth> = Vec::new();
    for size in SIZES {
        let folder = tempfile::tempdir()?;
        write_project(folder.path(), size)?;
        let mut runs = Vec::new();
        for _ in 0..3 {
            let library =
                time_library(folder.path())?.into_iter().map(|(name, ms)| Ok((name, (ms, None))));
            runs.push(
                library
                    .chain(
                        COMMANDS.map(|line| {
                            Ok((format!("`{line}`"), time_program(folder.path(), line)?))
                        }),
                    )
                    .collect::<Result<Vec<_>>>()?,
            );
        }
        for (index, (name, (_, memory))) in runs[0].iter().enumerate() {
            let mut times: Vec<f64> = runs.iter().map(|run| run[index].1.0).collect();
            times.sort_by(f64::total_cmp);
            rows.extend((index == rows.len()).then(|| Growth {
                name: name.clone(),
                ms: Vec::new(),
                mib: Vec::new(),
            }));
            rows[index].ms.push(times[1]);
            rows[index].mib.extend(*memory);
        }
    }
    Ok(rows)
}
