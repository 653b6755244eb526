use crate::report;
use inkfolk::{
    Canvas, Character, Color, Diagnostic, Folders, Frame, Gpu, Library, Quality, Rect, Result,
    glam::{Affine2, UVec2, Vec2},
    source::{FileKind, check_output, write_output},
};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Makes a random character. The same seed and catalog always give the same one
    Random(Random),
    /// Draws rows of random characters as one PNG
    Lineup(Lineup),
}

#[derive(clap::Args)]
pub struct Random {
    /// Its race
    #[arg(long, value_name = "ID")]
    race: String,
    /// Any whole number
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Lineup {
    /// The races, which take turns; repeat it for several [default: all]
    #[arg(long = "race", value_name = "ID")]
    races: Vec<String>,
    /// The first character's seed; each of the others has the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many characters
    #[arg(long, value_name = "N", default_value_t = 48, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    count: u32,
    /// How many in a row
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    columns: u32,
    /// The picture's width in pixels
    #[arg(long, value_name = "N", default_value_t = 1920, value_parser = clap::value_parser!(u32).range(1..))]
    width: u32,
    /// Any CSS colour
    #[arg(long, value_name = "COLOR", default_value = "#f4efe4", value_parser = crate::shot::parse_color)]
    background: Color,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Command {
    pub fn run(&self, folders: &Folders) -> Result<()> {
        let library = Library::open(folders)?;
        let result = match self {
            Self::Random(command) => command.run(&library),
            Self::Lineup(command) => command.run(&library),
        };
        report::tell(library.take_warnings());
        result
    }
}

impl Random {
    fn run(&self, library: &Library) -> Result<()> {
        let character = Character::random(library, &self.race, self.seed)?;
        match &self.output {
            Some(path) => {
                check_output(path, FileKind::Character).and_then(|()| character.save(path))
            }
            None => report::print(&character.to_yaml()?),
        }
    }
}

impl Lineup {
    fn run(&self, library: &Library) -> Result<()> {
        check_output(&self.output, FileKind::Png)?;
        let races: Vec<&str> = if self.races.is_empty() {
            library.catalog().races().collect()
        } else {
            self.races.iter().map(String::as_str).collect()
        };
        if races.is_empty() {
            return Err(Diagnostic::error("there are no races to draw"));
        }
        let columns = self.columns.min(self.count);
        // Each row starts with another race, so that none has a column to itself.
        let race = |index: u32| races[(index % columns + index / columns) as usize % races.len()];
        let random = |index: u32| {
            Character::random(library, race(index), self.seed.wrapping_add(index.into()))
        };
        let characters: Vec<Character> = (0..self.count).map(random).collect::<Result<_>>()?;
        let bounds: Vec<Rect> = characters.iter().map(Character::bounds).collect();

        // All share one scale and stand on their row's line. The widest may lean into its neighbours' margins.
        let mean_width =
            bounds.iter().map(|bounds| bounds.size().x).sum::<f32>() / self.count as f32;
        let largest = bounds.iter().map(|bounds| bounds.size()).fold(Vec2::ZERO, Vec2::max);
        let (mut above, mut below) = (0.0f32, 0.0f32);
        for (character, bounds) in characters.iter().zip(&bounds) {
            above = above.max(character.ground().y - bounds.min.y);
            below = below.max(bounds.max.y - character.ground().y);
        }
        let cell = Vec2::new(largest.x.midpoint(mean_width) * 1.04, (above + below) * 1.03);
        let margin = cell.x * 0.15;
        let page =
            cell * UVec2::new(columns, self.count.div_ceil(columns)).as_vec2() + 2.0 * margin;
        let scale = self.width as f32 / page.x;
        let mut frame = Frame {
            view: Affine2::from_scale(Vec2::splat(scale)),
            background: self.background,
            ..Frame::default()
        };
        for (index, (character, bounds)) in (0..).zip(characters.iter().zip(bounds)) {
            let ground = (UVec2::new(index % columns, index / columns).as_vec2()
                + Vec2::new(0.5, 1.0))
                * cell
                + margin;
            character.draw(
                &mut frame,
                Affine2::from_translation(
                    ground - Vec2::new(bounds.center().x, character.ground().y + below),
                ),
                index,
            );
        }
        let mut canvas = Canvas::new(&Gpu::new(&Default::default())?, Quality::High)?;
        let picture =
            canvas.render(&frame, UVec2::new(self.width, (page.y * scale).ceil() as u32))?;
        write_output(&self.output, FileKind::Png, &picture.to_png()?)
    }
}
