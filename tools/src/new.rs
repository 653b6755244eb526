use crate::report;
use inkfolk::{
    Character, Diagnostic, Folders, Frame, Library, Part, Rect, Result,
    doc::{Document, ManifestFile, PartFile, PlaceSpec, RaceFile},
    glam::{UVec2, Vec2},
    source::{make_folder, write_atomically},
};
use std::path::{Path, PathBuf};

/// The mod that takes a new thing when there is nowhere else for it.
const OWN_MOD: &str = "mine";

#[derive(clap::Subcommand)]
pub enum Command {
    /// A part's folder: an SVG with its parent as a locked guide layer, and a part.yaml
    Part {
        #[command(flatten)]
        named: Named,
        /// The place, or the slot, that it is for [default: hat]
        #[arg(long, value_name = "NAME", alias = "place")]
        slot: Option<String>,
        /// The race that it is drawn on [default: human, or else the first that has the slot]
        #[arg(long, value_name = "ID")]
        race: Option<String>,
    },
    /// A race that extends another
    Race {
        #[command(flatten)]
        named: Named,
        /// The race that it starts from [default: human, or else the first]
        #[arg(long, value_name = "ID")]
        extends: Option<String>,
    },
    /// A mod's folder, with its manifest
    Mod {
        /// Its id
        #[arg(value_parser = parse_name)]
        name: String,
    },
}

#[derive(clap::Args)]
pub struct Named {
    /// Its id
    #[arg(value_parser = parse_name)]
    name: String,
    /// The mod to put it in, which is made if need be [default: the mod or assets folder that you are in, or else `mine`]
    #[arg(long = "mod", value_name = "ID", value_parser = parse_name)]
    mod_id: Option<String>,
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    let is_fit = !text.trim().is_empty()
        && !text.starts_with(['.', '#', '~'])
        && !text.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c));
    is_fit
        .then(|| text.trim().to_owned())
        .ok_or("write a name that a folder can have, as in party_hat")
}

// What a new file starts as. Its names are put in by an edit, which keeps the comments.
const MANIFEST: &str = "\
id: ID
version: 0.1.0
name: NAME
# author: Your name
# license: CC0-1.0
# requires: {other-mod: \"^1\"}
# Its things go beside this file, in Parts, Races, Colors, Outfits, Animations, States and Scenes.
";
const PART: &str = "\
slot: SLOT
variant: NAME
# Shapes named `cloth` take the character's colour of that name.
fields:
- {name: cloth}
# Save a second drawing as x1y0.svg, and the part morphs between them.
";
const HEIR: &str = "\
id: ID
extends: PARENT
# List what differs.
parts:
";
const FIRST_RACE: &str = "\
id: ID
parts:
  body: {variant: NAME}
colors:
  cloth: \"#2f9490\"
";

fn filled<D: Document>(template: &str, fill: impl FnOnce(&mut D)) -> Result<String> {
    let mut document = D::from_yaml(template, "the new file")?;
    fill(&mut document);
    document.edit(template, "the new file")
}

fn with_variant(variant: &str) -> Option<PlaceSpec> {
    Some(PlaceSpec { variant: Some(variant.into()), ..PlaceSpec::default() })
}

/// A race that extends another, with that one's places as comments.
fn heir(name: &str, parent: &Character) -> Result<String> {
    let mut text = filled(HEIR, |race: &mut RaceFile| {
        (race.id, race.extends) = (Some(name.into()), Some(parent.race().into()))
    })?;
    let mut inherited = RaceFile::default();
    for place in parent.places() {
        if let Some(part) = place.part() {
            inherited.parts.insert(place.name().into(), with_variant(part.info().variant()));
        }
    }
    for line in inherited.to_yaml()?.lines().filter_map(|line| line.strip_prefix("  ")) {
        text.extend(["  # ", line, "\n"]);
    }
    Ok(text)
}

/// A path, and the text to write there.
type NewFile = (PathBuf, String);

fn create(files: &[NewFile]) -> Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::error("this file is already there")
            .in_file(path.display())
            .help("choose another name"));
    }
    for (path, text) in files {
        make_folder(path.parent().unwrap_or(Path::new("")))?;
        write_atomically(path, text.as_bytes())?;
        report::print(&path.display().to_string())?;
    }
    Ok(())
}

fn manifest(folder: &Path, id: &str) -> Result<NewFile> {
    let text = filled(MANIFEST, |file: &mut ManifestFile| {
        (file.id, file.name) = (Some(id.into()), Some(id.to_owned()))
    })?;
    Ok((folder.join("manifest.yaml"), text))
}

impl Named {
    /// The id of the mod that its home is, or will be.
    fn mod_id<'a>(&'a self, library: &'a Library, home: &Path) -> Option<&'a str> {
        let here = Path::new(".").join(home);
        let known =
            library.catalog().mods().iter().find(|info| info.path == home || info.path == here);
        let is_base = library.folders().assets.as_deref() == Some(home);
        known.map(|info| &*info.id).or(self.mod_id.as_deref()).or((!is_base).then_some(OWN_MOD))
    }

    /// The folder that it goes in, and that folder's manifest if it is a new mod.
    fn home(
        &self,
        library: &Library,
        mods: &Path,
        has_given_mods: bool,
    ) -> Result<(PathBuf, Vec<NewFile>)> {
        let id = match (&self.mod_id, &library.folders().assets) {
            (Some(id), _) => id,
            _ if Path::new("manifest.yaml").is_file() => return Ok((PathBuf::new(), Vec::new())),
            (None, Some(assets)) if assets.is_dir() && !has_given_mods => {
                return Ok((assets.clone(), Vec::new()));
            }
            _ => OWN_MOD,
        };
        let mut found = library.catalog().mods().iter().chain(library.catalog().idle_mods());
        let folder = found
            .find(|info| info.id == *id && info.path.is_dir())
            .map_or_else(|| mods.join(id), |info| info.path.clone());
        let files = Vec::from_iter(Some(manifest(&folder, id)?).filter(|(path, _)| !path.exists()));
        Ok((folder, files))
    }
}

fn races(library: &Library) -> Vec<&str> {
    let mut races: Vec<&str> = library.catalog().races().collect();
    races.sort_by_key(|race| *race != "human");
    races
}

/// A drawing with a starting shape on `pivot`, over a guide.
fn drawing(page: Rect, pivot: Vec2, guide: &str) -> String {
    let ([left, top], [width, height], [x, y]) =
        (page.min.to_array(), page.size().to_array(), pivot.to_array());
    let unit = page.size().max_element() / 100.0;
    let (radius, line) = (12.0 * unit, 0.75 * unit);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
     xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" viewBox="{left} {top} {width} {height}">
  <g id="guide" inkscape:groupmode="layer" inkscape:label="guide" sodipodi:insensitive="true" opacity="0.4">{guide}</g>
  <g id="art" inkscape:groupmode="layer" inkscape:label="art">
    <circle id="cloth" cx="{x}" cy="{y}" r="{radius}" fill="#2f9490" stroke="#3a2027" stroke-width="{line}"/>
  </g>
  <g id="joints" inkscape:groupmode="layer" inkscape:label="joints">
    <circle id="joint-pivot" cx="{x}" cy="{y}" r="{unit}" fill="#ff00ff"/>
  </g>
</svg>
"##
    )
}

/// The parent's first drawing, with a ring at each of its joints.
fn guide(parent: &Part, page: Rect) -> String {
    let mut frame = Frame::default();
    parent.draw(Vec2::ZERO, &mut frame);
    let whole = frame.to_svg(UVec2::ONE);
    let inside = whole
        .split_once("<svg")
        .and_then(|(_, rest)| rest.split_once('>')?.1.rsplit_once("</svg>"))
        .unwrap_or_default()
        .0;
    let radius = page.size().max_element() / 100.0;
    let ring = |at: Vec2| {
        format!(
            "<circle cx=\"{}\" cy=\"{}\" r=\"{radius}\" fill=\"none\" stroke=\"#0066ff\" stroke-width=\"{}\"/>\n",
            at.x,
            at.y,
            radius / 3.0
        )
    };
    inside.to_owned()
        + &String::from_iter(
            parent.joint_names().filter_map(|name| parent.joint(name, Vec2::ZERO)).map(ring),
        )
}

fn part_files(folder: &Path, name: &str, slot: &str, svg: String) -> Result<[NewFile; 2]> {
    let yaml = filled(PART, |part: &mut PartFile| {
        (part.slot, part.variant) = (Some(slot.into()), Some(name.into()))
    })?;
    let folder = folder.join("Parts").join(name);
    Ok([(folder.join("x0y0.svg"), svg), (folder.join("part.yaml"), yaml)])
}

const BLANK_PAGE: Rect = Rect { min: Vec2::ZERO, max: Vec2::splat(100.0) };

/// A race, and a place of it.
type Wearer = (String, String);

/// The slot, the drawing, and where to see it worn.
fn start_part(
    library: &Library,
    slot: Option<&str>,
    race: Option<&str>,
) -> Result<(String, String, Option<Wearer>)> {
    let characters: Vec<Character> = match race {
        Some(race) => vec![Character::new(library, race)?],
        None => races(library)
            .into_iter()
            .filter_map(|race| Character::new(library, race).ok())
            .collect(),
    };
    let places = || {
        characters
            .iter()
            .flat_map(|character| character.places().iter().map(move |place| (character, place)))
    };
    let wanted = slot.unwrap_or("hat");
    let found = places().find(|(_, place)| place.slot() == wanted || place.name() == wanted);
    let Some((character, place)) =
        found.or_else(|| places().find(|(_, place)| slot.is_none() && place.parent().is_some()))
    else {
        if slot.is_some()
            && !characters.is_empty()
            && library.catalog().parts_in(wanted).next().is_none()
        {
            return Err(Diagnostic::error(format!("no race has a place for the slot `{wanted}`"))
                .suggest(wanted, places().map(|(_, place)| place.slot())));
        }
        return Ok((wanted.to_owned(), drawing(BLANK_PAGE, BLANK_PAGE.center(), ""), None));
    };
    // A root has no parent, so it is drawn over the part that it is to stand in for.
    let parent = place.parent().map_or(place, |parent| &character.places()[parent]).part();
    let svg = parent.map_or_else(
        || drawing(BLANK_PAGE, BLANK_PAGE.center(), ""),
        |parent| {
            let joint = parent
                .joint(place.name().rsplit('/').next().unwrap_or_default(), Vec2::ZERO)
                .or(parent.joint("pivot", Vec2::ZERO));
            let (page, pivot) = (parent.page().0, joint.unwrap_or(parent.page().0.center()));
            // What lies off the page is left out of a part, so the new one gets room around its pivot.
            let page =
                page.union(Rect { min: pivot, max: pivot }.grown(page.size().max_element() * 0.35));
            drawing(
                Rect { min: page.min.floor(), max: page.max.ceil() },
                pivot,
                &guide(parent, page),
            )
        },
    );
    Ok((place.slot().to_owned(), svg, Some((character.race().to_owned(), place.name().to_owned()))))
}

impl Command {
    pub fn run(&self, mut folders: Folders, given_mods: Option<PathBuf>) -> Result<()> {
        let mods = given_mods.clone().unwrap_or_else(|| "mods".into());
        folders.mods.retain(|folder| folder.exists());
        folders
            .assets
            .iter()
            .filter(|assets| !assets.exists())
            .try_for_each(|assets| make_folder(assets))?;
        let taken = |name: &str| {
            Diagnostic::error(format!("`{name}` is already taken")).help("choose another name")
        };
        match self {
            Self::Mod { name } => create(&[manifest(&mods.join(name), name)?]),
            Self::Part { named, slot, race } => {
                let library = Library::open(&folders)?;
                let (home, mut files) = named.home(&library, &mods, given_mods.is_some())?;
                let (slot, svg, wearer) = start_part(&library, slot.as_deref(), race.as_deref())?;
                let is_twin = |part: &&std::sync::Arc<inkfolk::catalog::PartInfo>| {
                    (part.id() == named.name
                        || (part.slot() == Some(&slot) && part.variant() == named.name))
                        && Path::new(&part.path()).starts_with(&home)
                };
                library
                    .catalog()
                    .parts()
                    .find(is_twin)
                    .map_or(Ok(()), |part| Err(taken(&named.name).in_file(part.path())))?;
                files.extend(part_files(&home, &named.name, &slot, svg)?);
                create(&files)?;
                let is_shadowed =
                    library.catalog().parts_in(&slot).any(|part| part.variant() == named.name);
                let variant = match named.mod_id(&library, &home).filter(|_| is_shadowed) {
                    Some(owner) => format!("{owner}:{}", named.name),
                    None => named.name.clone(),
                };
                if let Some((race, place)) = wearer {
                    let command = format!("inkfolk render {race} --set {place}={variant}");
                    report::say(&format!("See it worn: {command} --watch -o preview.png"));
                }
                Ok(())
            }
            Self::Race { named, extends } => {
                let (library, name) = (Library::open(&folders)?, &named.name);
                let (home, mut files) = named.home(&library, &mods, given_mods.is_some())?;
                if library.catalog().races().any(|race| race == name) {
                    return Err(taken(name));
                }
                let text = match extends.as_deref().or(races(&library).first().copied()) {
                    Some(parent) => heir(name, &Character::new(&library, parent)?)?,
                    None => {
                        files.extend(part_files(
                            &home,
                            name,
                            "body",
                            drawing(BLANK_PAGE, BLANK_PAGE.center(), ""),
                        )?);
                        filled(FIRST_RACE, |race: &mut RaceFile| {
                            race.id = Some(name.as_str().into());
                            race.parts.insert("body".into(), with_variant(name));
                        })?
                    }
                };
                files.push((home.join("Races").join(format!("{name}.yaml")), text));
                create(&files)
            }
        }
    }
}
