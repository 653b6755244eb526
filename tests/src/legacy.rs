//! A part library as older tools wrote them: Japanese ids, numbered joints, no slots, hairlines,
//! grids with gaps, and everything on one page from 0 to 1.

use std::{f32::consts::TAU, fmt::Write, fs, io, path::Path};

/// The race that is assembled from the library's first parts.
pub const RACE: &str = "人形";

const PARTS: usize = 175;
const DRAWINGS: usize = 838;
/// Where the first parts lie, and how large they are: a body, a head, two arms and a fringe.
const FIGURE: [[f32; 4]; 5] = [
    [0.5, 0.62, 0.13, 0.2],
    [0.5, 0.3, 0.14, 0.14],
    [0.2, 0.2, 0.04, 0.14],
    [0.8, 0.2, 0.04, 0.14],
    [0.5, 0.8, 0.14, 0.06],
];

fn id(part: usize) -> String {
    format!("{}{part}", ["胴体", "頭", "左腕", "右腕", "前髪"][part % 5])
}

/// Every fifteenth part has 22 drawings. The others share what is left of the total.
fn drawing_count(part: usize) -> usize {
    let (large, index) = (PARTS.div_ceil(15), part % PARTS);
    let (rest, others) = (DRAWINGS - 22 * large, PARTS - large);
    if index % 15 == 4 {
        22
    } else {
        rest / others + usize::from(index - (index + 10) / 15 < rest % others)
    }
}

fn drawing(part: usize, row: usize) -> String {
    let [x, y, width, height] = FIGURE[part % 5];
    let mut text = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1 1\">\n<g id=\"肌\">\n",
    );
    for (ring, shade) in ["#cccccc", "#bbbbbb", "#dddddd"].into_iter().enumerate() {
        let point = |step: usize| {
            let angle = TAU * (step % 24) as f32 / 24.0;
            let radius = (1.0 - 0.3 * ring as f32)
                * (1.0 + 0.012 * row as f32 * (angle * (2 + part % 3) as f32).sin());
            format!(
                "{:.5} {:.5}",
                x + width * radius * angle.cos(),
                y + height * radius * angle.sin()
            )
        };
        let curves: String = (0..8)
            .map(|side| {
                format!(
                    " C {} {} {}",
                    point(3 * side + 1),
                    point(3 * side + 2),
                    point(3 * side + 3)
                )
            })
            .collect();
        let _ = writeln!(
            text,
            "<path d=\"M {}{curves} Z\" fill=\"{shade}\" stroke=\"#000000\" stroke-width=\"1E-03\"/>",
            point(0)
        );
    }
    text + "</g>\n</svg>\n"
}

/// Writes `scale` times 175 parts and 838 drawings into `assets`, and a race that uses five of them.
pub fn write(assets: &Path, scale: usize) -> io::Result<()> {
    write_parts(assets, PARTS * scale)
}

/// The same with any number of parts, from five on.
pub fn write_parts(assets: &Path, parts: usize) -> io::Result<()> {
    for part in 0..parts {
        let folder = assets.join("Parts").join(id(part));
        fs::create_dir_all(&folder)?;
        // The last drawing of a small grid lies past a gap.
        let count = drawing_count(part);
        let rows: Vec<usize> =
            (0..count).map(|row| row + usize::from(row + 1 == count && count < 22)).collect();
        let mut yaml = format!(
            "id: {}\noriginal_key: 部品{part}\nresource: 胴体\nmorph_x: 1\nmorph_y: {}\nvariants:\n",
            id(part),
            rows[count - 1] + 1
        );
        for row in rows {
            fs::write(folder.join(format!("x0y{row}.svg")), drawing(part, row))?;
            let _ = write!(yaml, "- x: 0\n  y: {row}\n  file: x0y{row}.svg\n");
        }
        yaml += "fields:\n- name: 肌\njoints:\n";
        let [x, y, width, height] = FIGURE[part % 5];
        for [x, y] in [
            [x, y - height * 0.8],
            [x - width, y - height * 0.6],
            [x + width, y - height * 0.6],
            [x, y + height * 0.8],
        ] {
            let _ = writeln!(yaml, "- position: [{x:.3}, {y:.3}]");
        }
        fs::write(folder.join("part.yaml"), yaml)?;
    }
    let [body, head, left, right, fringe] = [0, 1, 2, 3, 4].map(id);
    let race = format!(
        "id: {RACE}
parts:
  body: {{ part: {body} }}
  head: {{ part: {head}, parent: body, at: \"0\", pivot: \"3\" }}
  left_arm: {{ part: {left}, parent: body, at: \"1\", pivot: \"0\", rotation: 20, z: -1 }}
  right_arm: {{ part: {right}, parent: body, at: \"2\", pivot: \"0\", rotation: 20, mirror: true, z: -1 }}
  fringe: {{ part: {fringe}, parent: head, at: \"0\", pivot: \"0\", cell: [0, 7], colors: {{ 肌: \"#884422\" }} }}
colors:
  肌: \"#f0c8a0\"
"
    );
    fs::create_dir_all(assets.join("Races"))?;
    fs::write(assets.join("Races").join("doll.yaml"), race)
}
