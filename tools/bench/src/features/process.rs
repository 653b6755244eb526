//! `inkfolk render` as a whole process, beside resvg's.

use super::{compare, loading::text_of};
use crate::{Result, art::Figure, report::Comparison};
use inkfolk::export::{Reel, Shot};
use resvg::{tiny_skia, usvg};
use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

/// Makes this program stand in for the `resvg` command: the same library calls, in a process of their own.
pub const RESVG_FLAG: &str = "--be-resvg";
const WIDTH: u32 = 512;

pub fn be_resvg(files: impl Iterator<Item = PathBuf>) -> Result<()> {
    use rayon::prelude::*;
    let draw = |file: PathBuf| -> Option<()> {
        let tree = usvg::Tree::from_data(
            &std::fs::read(&file).ok()?,
            &Default::default(),
            &Default::default(),
        )
        .ok()?;
        let scale = WIDTH as f32 / tree.size().width();
        let mut pixmap =
            tiny_skia::Pixmap::new(WIDTH, (tree.size().height() * scale).ceil() as u32)?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap.save_png(file.with_extension("resvg.png")).ok()
    };
    Ok(files
        .collect::<Vec<_>>()
        .into_par_iter()
        .try_for_each(draw)
        .ok_or("resvg could not draw a file")?)
}

fn succeed(command: &mut Command) -> Result<()> {
    if command.status()?.success() {
        Ok(())
    } else {
        Err(format!("{:?} failed", command.get_program()).into())
    }
}

/// resvg gets each frame as an SVG file that is ready, and neither trims nor packs them.
fn sheet(own: &Path, inkfolk: &Path, folder: &Path) -> Result<Comparison> {
    let human = inkfolk::Character::new(&inkfolk::Library::open(&Default::default())?, "human")?;
    let reel = Reel::new(
        &human,
        &Shot { width: Some(WIDTH), ..Shot::default() },
        &[vec!["walk".to_owned()]],
        300.0,
    )?;
    let write = |(index, frame): (usize, &inkfolk::Frame)| {
        let file = folder.join(format!("frame-{index}.svg"));
        std::fs::write(&file, frame.to_svg(reel.size())).map(|()| file)
    };
    let files: Vec<PathBuf> =
        reel.frames().enumerate().map(write).collect::<std::io::Result<_>>()?;
    let arguments = format!("sheet human --animation walk --fps 300 --width {WIDTH} -o sheet.png");
    compare(
        3,
        (&format!("`inkfolk sheet`, {} frames of {WIDTH} px", files.len()), &mut || {
            succeed(Command::new(inkfolk).current_dir(folder).args(arguments.split(' ')))
        }),
        ("resvg, on all cores", &mut || succeed(Command::new(own).arg(RESVG_FLAG).args(&files))),
    )
}

pub fn run(figures: &[Arc<Figure>]) -> Result<Vec<Comparison>> {
    let own = std::env::current_exe()?;
    let inkfolk = own.with_file_name(format!("inkfolk{}", std::env::consts::EXE_SUFFIX));
    if !inkfolk.exists() {
        eprintln!("{} is not built, so it is not timed", inkfolk.display());
        return Ok(Vec::new());
    }
    let folder = tempfile::tempdir()?;
    let write = |(index, figure): (usize, &Arc<Figure>)| {
        let file = folder.path().join(format!("{index}.svg"));
        std::fs::write(&file, text_of(&figure.drawings[0])).map(|()| file)
    };
    let files: Vec<PathBuf> =
        figures.iter().cycle().take(100).enumerate().map(write).collect::<std::io::Result<_>>()?;
    let time = |name: &str, files: &[PathBuf], out: &Path| {
        let mut ours = || {
            succeed(
                Command::new(&inkfolk)
                    .arg("render")
                    .args(files)
                    .args(["--width", &WIDTH.to_string(), "--out-dir"])
                    .arg(out),
            )
        };
        compare(
            5,
            (name, &mut ours),
            ("resvg, on all cores", &mut || {
                succeed(Command::new(&own).arg(RESVG_FLAG).args(files))
            }),
        )
    };
    Ok(vec![
        sheet(&own, &inkfolk, folder.path())?,
        time("`inkfolk render`, one file at 512 px", &files[..1], folder.path())?,
        time("`inkfolk render`, 100 files", &files, folder.path())?,
    ])
}
