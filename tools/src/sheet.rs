use crate::{
    report,
    shot::{Options, clips_of},
};
use inkfolk::{
    Canvas, Diagnostic, Folders, Gpu, Result,
    export::{Credit, Opener, Reel, Target},
    source::{FileKind, check_output, real_path, write_output},
};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(mut_arg("animations", |option| option.required(true).help("A clip, or several layered as walk+wave; repeat it for more in one sheet")), mut_arg("time", |option| option.hide(true)))]
pub struct Sheet {
    /// A race's or character's file, or a race's id
    target: PathBuf,
    /// The .png file to write; the JSON goes beside it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 12.0, value_parser = parse_fps)]
    fps: f64,
    /// Clear pixels around each frame
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(..=64))]
    padding: u32,
    /// Writes the authors and licences of the parts to this file, as well as into the JSON
    #[arg(long, value_name = "FILE")]
    credits: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub fn parse_fps(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|fps| (0.01..=1000.0).contains(fps))
        .ok_or("write a number above 0 and up to 1000, as in 12")
}

pub fn reel(
    opener: &Opener,
    target: &Path,
    options: &Options,
    takes: &[Vec<String>],
    fps: f64,
) -> Result<Reel> {
    let mut warnings = Vec::new();
    let reel = opener.open(target, &mut warnings).and_then(|opened| match opened {
        Target::Character(character) => Reel::new(&character, &options.shot(), takes, fps),
        _ => Err(Diagnostic::error("only a character or a race can be animated")
            .in_file(target.display())),
    });
    report::tell(opener.take_warnings().into_iter().chain(warnings));
    reel
}

/// Refuses, before anything is written, a file of credits that may not be written beside these outputs.
pub fn check_credits(path: Option<&Path>, outputs: &[&Path]) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let is_stream = path.exists() && !path.is_file();
    if !is_stream && outputs.iter().any(|output| real_path(output) == real_path(path)) {
        return Err(Diagnostic::error("the credits would replace another output of this run")
            .in_file(path.display())
            .help("choose another name"));
    }
    check_output(path, FileKind::Credits)
}

pub fn write_credits(path: Option<&Path>, credits: Vec<Credit>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let text = String::from_iter(credits.iter().map(|credit| format!("{credit}\n")));
    write_output(path, FileKind::Credits, text.as_bytes())
}

impl Sheet {
    pub fn run(&self, folders: Folders) -> Result<()> {
        if !self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            report::bad_usage("the sheet's name must end in .png");
        }
        let json = self.output.with_extension("json");
        check_output(&self.output, FileKind::Png)?;
        check_output(&json, FileKind::SheetJson)?;
        check_credits(self.credits.as_deref(), &[&self.output, &json])?;
        let takes: Vec<Vec<String>> =
            self.options.animations.iter().map(|take| clips_of(take)).collect();
        let (reel, canvas) = rayon::join(
            || reel(&Opener::new(folders), &self.target, &self.options, &takes, self.fps),
            || Canvas::new(&Gpu::new(&Default::default())?, self.options.quality()),
        );
        let reel = reel?;
        let progress = indicatif::ProgressBar::new(reel.frames().len() as u64);
        let sheet = reel.to_sheet(&mut canvas?, self.padding, &mut || progress.inc(1));
        progress.finish_and_clear();
        sheet?.save(&self.output)?;
        write_credits(self.credits.as_deref(), reel.credits().to_vec())
    }
}
