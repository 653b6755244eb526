use crate::{
    report,
    shot::{Options, Shot},
    target::{Opener, is_svg},
};
use clap::{CommandFactory, error::ErrorKind};
use inkfolk::{
    Canvas, Diagnostic, Folders, Gpu, Picture, Result, render::PendingPicture,
    source::write_atomically,
};
use rayon::prelude::*;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    process::ExitCode,
};

/// Targets are read, and pictures written, this many at a time on all cores.
const CHUNK: usize = 16;

#[derive(clap::Args)]
pub struct Render {
    /// SVG files, parts' folders, races' or characters' files, or the ids of races or parts
    #[arg(required = true, value_name = "TARGET")]
    targets: Vec<PathBuf>,
    /// The file to write: a .png, or an .svg for vectors
    #[arg(
        short,
        long,
        value_name = "FILE",
        required_unless_present = "out_dir",
        conflicts_with = "out_dir"
    )]
    output: Option<PathBuf>,
    /// The folder in which each target gets a PNG of its name
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Draws the colour-ID picture: each shape in a flat colour of its own
    #[arg(long)]
    ids: bool,
    #[command(flatten)]
    options: Options,
}

fn bad_usage(message: &str) -> ! {
    crate::Arguments::command().error(ErrorKind::ArgumentConflict, message).exit()
}

fn picture_name(target: &Path) -> String {
    let whole = target.canonicalize().unwrap_or_else(|_| target.to_owned());
    let is_part_file = target.is_file()
        && !is_svg(target)
        && target.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("part"));
    let name = match whole.parent() {
        Some(folder) if is_part_file => folder.file_name(),
        _ if target.is_file() => target.file_stem(),
        _ => whole.file_name(),
    };
    format!("{}.png", name.unwrap_or_default().to_string_lossy().replace(':', "-"))
}

impl Render {
    /// Each target's output, or why it can have none.
    fn outputs(&self) -> Result<Vec<Result<PathBuf>>> {
        if let Some(folder) = &self.out_dir {
            std::fs::create_dir_all(folder).map_err(|error| {
                Diagnostic::error(format!("cannot make this folder: {}", error.kind()))
                    .in_file(folder.display())
            })?;
            let mut taken = HashMap::new();
            let output = |target| {
                let name = picture_name(target);
                match *taken.entry(name.to_lowercase()).or_insert(target) {
                    first if first == target => Ok(folder.join(name)),
                    first => Err(Diagnostic::error(format!(
                        "{} is already drawn as {name}",
                        first.display()
                    ))
                    .in_file(target.display())
                    .help("draw one of them by itself, with -o")),
                }
            };
            return Ok(self.targets.iter().map(PathBuf::as_path).map(output).collect());
        }
        let ([target], Some(output)) = (&self.targets[..], &self.output) else {
            bad_usage("-o takes one target; use --out-dir for several")
        };
        match output.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" && self.ids => {
                bad_usage("--ids draws pixels, so it needs a .png")
            }
            Some(extension) if extension != "svg" && extension != "png" => {
                bad_usage("the output's name must end in .png or .svg")
            }
            _ if output
                .canonicalize()
                .is_ok_and(|output| target.canonicalize().is_ok_and(|target| target == output)) =>
            {
                Err(Diagnostic::error("this would overwrite the drawing itself")
                    .in_file(output.display())
                    .help("choose another name"))
            }
            _ => Ok(vec![Ok(output.clone())]),
        }
    }

    pub fn run(&self, folders: Folders) -> Result<ExitCode> {
        let jobs: Vec<_> = self.targets.iter().zip(self.outputs()?).collect();
        let opener = Opener::new(folders);
        let is_vector = self.output.as_deref().is_some_and(is_svg);
        // Opening the device takes about as long as reading the first files, so both go on at once.
        let quality = self.options.quality();
        let mut opening = (!is_vector).then(|| {
            std::thread::spawn(move || Canvas::new(&Gpu::new(&Default::default())?, quality))
        });
        let mut canvas = None;
        let result = opener.prepare(&self.targets).and_then(|()| {
            let progress = indicatif::ProgressBar::new(jobs.len() as u64);
            let mut failures = 0;
            for chunk in jobs.chunks(CHUNK) {
                let shots: Vec<_> = chunk
                    .par_iter()
                    .map(|(target, output)| self.prepare(&opener, target, output))
                    .collect();
                let mut faults = Vec::new();
                let mut started = Vec::new();
                for (warnings, shot) in shots {
                    progress.suspend(|| {
                        report::tell(opener.take_warnings().into_iter().chain(warnings))
                    });
                    if let Some(opened) = opening.take_if(|_| shot.is_ok()) {
                        canvas = Some(
                            opened
                                .join()
                                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
                        );
                    }
                    match (shot, &mut canvas) {
                        (Ok((shot, output)), Some(canvas)) => {
                            started.push((self.start(canvas, &shot), shot, output))
                        }
                        (Ok((shot, output)), None) => faults.extend(
                            write_atomically(output, shot.frame.to_svg(shot.size).as_bytes()).err(),
                        ),
                        (Err(fault), _) => faults.push(fault),
                    }
                }
                let mut pictures = Vec::new();
                for (pending, shot, output) in started {
                    pictures.extend(
                        canvas
                            .as_mut()
                            .map(|canvas| (Self::finish(canvas, pending, &shot), output)),
                    );
                }
                faults.par_extend(pictures.into_par_iter().filter_map(|(picture, output)| {
                    picture.and_then(|picture| picture.save(output)).err()
                }));
                failures += faults.len();
                progress.suspend(|| report::tell(faults));
                progress.inc(chunk.len() as u64);
            }
            progress.finish_and_clear();
            Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        });
        // A driver must not be left starting up while the process ends.
        opening.map(std::thread::JoinHandle::join);
        result
    }

    fn prepare<'a>(
        &self,
        opener: &Opener,
        target: &Path,
        output: &'a Result<PathBuf>,
    ) -> (Vec<Diagnostic>, Result<(Shot, &'a Path)>) {
        let mut warnings = Vec::new();
        let shot = output.as_ref().map_err(Clone::clone).and_then(|output| {
            Ok((self.options.shoot(&mut opener.open(target, &mut warnings)?)?, output.as_path()))
        });
        (warnings, shot)
    }

    /// Colour pictures are started all together, so that the GPU draws one while the next is tessellated.
    fn start(&self, canvas: &mut Canvas, shot: &Shot) -> Result<Option<PendingPicture>> {
        (!self.ids).then(|| canvas.start(&shot.frame, shot.size)).transpose()
    }

    fn finish(
        canvas: &mut Canvas,
        pending: Result<Option<PendingPicture>>,
        shot: &Shot,
    ) -> Result<Picture> {
        match pending? {
            Some(pending) => canvas.collect(pending, &shot.frame),
            None => Ok(canvas.render_ids(&shot.frame, shot.size)?.to_picture()),
        }
    }
}
