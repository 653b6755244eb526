use crate::{report, sheet, shot::Options};
use inkfolk::{
    Canvas, Diagnostic, Folders, Gpu, Picture, Result,
    export::{Credit, Opener, Still},
    reload::Watcher,
    render::PendingPicture,
    scene::Registry,
    source::{FileKind, UsedFiles, make_folder, write_output},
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
    /// SVG files, parts' folders, the files of races, characters or scenes, or the ids of races, parts or scenes
    #[arg(required = true, value_name = "TARGET")]
    targets: Vec<PathBuf>,
    /// The file to write: a .png, an .svg for vectors, or a .gif or .apng of the whole --animation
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
    /// Frames a second of a .gif or .apng
    #[arg(long, value_name = "N", default_value_t = 25.0, value_parser = sheet::parse_fps)]
    fps: f64,
    /// Writes the authors and licences of the parts that are drawn to this file
    #[arg(long, value_name = "FILE")]
    credits: Option<PathBuf>,
    /// Draws again whenever a target, an asset or a mod changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    options: Options,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn picture_name(target: &Path) -> String {
    let whole = target.canonicalize().unwrap_or_else(|_| target.to_owned());
    let is_part_file = target.is_file()
        && !extension(target).starts_with("svg")
        && target.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("part"));
    let name = match whole.parent() {
        Some(folder) if is_part_file => folder.file_name(),
        _ if target.is_file() => target.file_stem(),
        _ => whole.file_name(),
    };
    format!("{}.png", name.unwrap_or_default().to_string_lossy().replace(':', "-"))
}

/// The canvas, which is waited for only once there is something to draw. Vectors need none.
struct LazyCanvas {
    opening: Option<std::thread::JoinHandle<Result<Canvas>>>,
    canvas: Option<Canvas>,
}

impl LazyCanvas {
    fn canvas(&mut self) -> Result<Option<&mut Canvas>> {
        if let Some(opening) = self.opening.take() {
            self.canvas =
                Some(opening.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(self.canvas.as_mut())
    }
}

/// A driver must not be left starting up while the process ends.
impl Drop for LazyCanvas {
    fn drop(&mut self) {
        self.opening.take().map(std::thread::JoinHandle::join);
    }
}

impl Render {
    /// Each target's output, or why it can have none.
    fn outputs(&self) -> Result<Vec<Result<PathBuf>>> {
        if let Some(folder) = &self.out_dir {
            make_folder(folder)?;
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
        let ([_], Some(output)) = (&self.targets[..], &self.output) else {
            report::bad_usage("-o takes one target; use --out-dir for several")
        };
        match &*extension(output) {
            "svg" | "gif" | "apng" if self.ids => {
                report::bad_usage("--ids draws one picture's pixels, so it needs a .png")
            }
            "gif" | "apng" if self.options.animations.is_empty() => {
                report::bad_usage("a film needs --animation")
            }
            other if !["", "png", "svg", "gif", "apng"].contains(&other) => {
                report::bad_usage("the output's name must end in .png, .svg, .gif or .apng")
            }
            _ => Ok(vec![Ok(output.clone())]),
        }
    }

    pub fn run(&self, folders: Folders) -> Result<ExitCode> {
        let jobs: Vec<_> = self.targets.iter().zip(self.outputs()?).collect();
        let outputs = jobs.iter().filter_map(|(_, output)| output.as_deref().ok());
        sheet::check_credits(self.credits.as_deref(), &Vec::from_iter(outputs))?;
        let (opener, quality) = (Opener::new(folders), self.options.quality());
        let is_vector = self.output.as_deref().is_some_and(|output| extension(output) == "svg");
        // Opening the device takes about as long as reading the first files, so both go on at once.
        let opening = (!is_vector).then(|| {
            std::thread::spawn(move || Canvas::new(&Gpu::new(&Default::default())?, quality))
        });
        let mut lazy_canvas = LazyCanvas { opening, canvas: None };
        if !self.watch {
            opener.prepare(&self.targets)?;
            return Ok(if self.draw_all(&opener, &jobs, &mut lazy_canvas)? {
                ExitCode::SUCCESS
            } else {
                ExitCode::FAILURE
            });
        }

        let mut library = opener.library()?.clone();
        let mut watcher = Watcher::new(&library, || {})?;
        loop {
            let opener = Opener::with_library(&library, &Registry::default());
            let (is_whole, mut files) =
                UsedFiles::of(|| self.draw_all(&opener, &jobs, &mut lazy_canvas));
            let is_whole = is_whole?;
            if !is_whole {
                // A target that is neither a file nor an id may be a file that is yet to come.
                files.paths.extend(self.targets.iter().cloned());
            }
            report::tell(watcher.follow("targets", &files).err().map(Diagnostic::into_warning));
            report::say(if is_whole {
                "Drawn. Watching for changes."
            } else {
                "The last good picture is kept. Watching for changes."
            });
            library = loop {
                if let Some(reload) = watcher.wait(std::time::Duration::from_secs(3600)) {
                    break reload.library;
                }
            };
        }
    }

    /// Says whether every target was drawn.
    fn draw_all(
        &self,
        opener: &Opener,
        jobs: &[(&PathBuf, Result<PathBuf>)],
        lazy_canvas: &mut LazyCanvas,
    ) -> Result<bool> {
        let (mut credits, mut failures) = (Vec::new(), 0);
        if let Some(output) =
            self.output.as_ref().filter(|output| ["gif", "apng"].contains(&&*extension(output)))
        {
            let reel = sheet::reel(
                opener,
                &self.targets[0],
                &self.options,
                &[self.options.shot().animations],
                self.fps,
            );
            let filmed = reel.and_then(|reel| {
                let (progress, Some(canvas)) = (
                    indicatif::ProgressBar::new(reel.frames().len() as u64),
                    lazy_canvas.canvas()?,
                ) else {
                    return Ok(());
                };
                let step = &mut || progress.inc(1);
                let (kind, bytes) = if extension(output) == "gif" {
                    (FileKind::Gif, reel.to_gif(canvas, step))
                } else {
                    (FileKind::Apng, reel.to_apng(canvas, step))
                };
                progress.finish_and_clear();
                credits.extend_from_slice(reel.credits());
                write_output(output, kind, &bytes?)
            });
            failures += usize::from(filmed.is_err());
            report::tell(filmed.err());
        } else {
            let progress = indicatif::ProgressBar::new(jobs.len() as u64);
            for chunk in jobs.chunks(CHUNK) {
                let (messages, failed) =
                    self.draw_chunk(opener, chunk, lazy_canvas, &mut credits)?;
                failures += failed;
                progress.suspend(|| report::tell(messages));
                progress.inc(chunk.len() as u64);
            }
            progress.finish_and_clear();
        }
        if failures < jobs.len() {
            sheet::write_credits(self.credits.as_deref(), Credit::merged(credits))?;
        }
        Ok(failures == 0)
    }

    /// Returns the messages, and how many targets failed.
    fn draw_chunk(
        &self,
        opener: &Opener,
        jobs: &[(&PathBuf, Result<PathBuf>)],
        lazy_canvas: &mut LazyCanvas,
        credits: &mut Vec<Credit>,
    ) -> Result<(Vec<Diagnostic>, usize)> {
        let shoot = |(target, output): &(&PathBuf, Result<PathBuf>)| {
            let mut warnings = Vec::new();
            let still = output.clone().and_then(|output| {
                let mut target = opener.open(target, &mut warnings)?;
                Ok((self.options.shot().take(&mut target)?, output, target.credits()))
            });
            (warnings, still)
        };
        let (warnings, stills): (Vec<_>, Vec<_>) = jobs.par_iter().map(shoot).unzip();
        let (mut faults, mut started) = (Vec::new(), Vec::new());
        for still in stills {
            match still {
                Ok((still, output, own)) => {
                    credits.extend(own);
                    match lazy_canvas.canvas()? {
                        Some(canvas) => started.push((self.start(canvas, &still), still, output)),
                        None => faults.extend(
                            write_output(
                                &output,
                                FileKind::Svg,
                                still.frame.to_svg(still.size).as_bytes(),
                            )
                            .err(),
                        ),
                    }
                }
                Err(fault) => faults.push(fault),
            }
        }
        let finish = |(pending, still, output)| {
            Some((Self::finish(lazy_canvas.canvas.as_mut()?, pending, &still), output))
        };
        let pictures: Vec<(Result<Picture>, PathBuf)> =
            started.into_iter().filter_map(finish).collect();
        faults.par_extend(pictures.into_par_iter().filter_map(|(picture, output)| {
            picture
                .and_then(|picture| write_output(&output, FileKind::Png, &picture.to_png()?))
                .err()
        }));
        let failed = faults.len();
        Ok((
            opener
                .take_warnings()
                .into_iter()
                .chain(warnings.into_iter().flatten())
                .chain(faults)
                .collect(),
            failed,
        ))
    }

    /// Colour pictures are started all together, so that the GPU draws one while the next is tessellated.
    fn start(&self, canvas: &mut Canvas, shot: &Still) -> Result<Option<PendingPicture>> {
        (!self.ids).then(|| canvas.start(&shot.frame, shot.size)).transpose()
    }

    fn finish(
        canvas: &mut Canvas,
        pending: Result<Option<PendingPicture>>,
        shot: &Still,
    ) -> Result<Picture> {
        match pending? {
            Some(pending) => canvas.collect(pending, &shot.frame),
            None => Ok(canvas.render_ids(&shot.frame, shot.size)?.to_picture()),
        }
    }
}
