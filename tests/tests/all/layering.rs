//! The engine's modules use only those below them, and Vulkan stays in one.

use std::path::{Path, PathBuf};

const ROWS: &[&[&str]] = &[
    &["diagnostic", "sync"],
    &["source", "drawing", "backend", "world"],
    &["gpu", "svg", "morph", "picture"],
    &["mesh", "frame"],
    &["plan", "rig"],
    &["passes", "doc"],
    &["render", "catalog"],
    &["part"],
    &["assembly"],
    &["character"],
    &["animation"],
    &["crowd"],
    &["scene"],
    &["reload", "export", "schema"],
    &["check", "snapshot"],
    &["app"],
    &["lib"],
];

/// Modules, each with those above it that it still knows nothing of.
const BLIND: &[(&str, &[&str])] = &[
    ("rig", &["source", "diagnostic", "svg", "gpu", "world"]),
    ("plan", &["gpu", "source", "svg"]),
    ("passes", &["gpu", "source", "svg", "rig"]),
    ("render", &["source", "svg", "rig", "doc"]),
    ("crowd", &["world", "render"]),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// Without its comments and its unit tests.
fn code_of(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]").next().unwrap().split_inclusive('\n');
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The first name of each path that follows `start`, in braces or not.
fn used_modules<'a>(code: &'a str, start: &str) -> Vec<&'a str> {
    let name = |text: &'_ str| -> usize {
        text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
    };
    let mut modules = Vec::new();
    for rest in code.split(start).skip(1) {
        let mut depth = 0;
        let mut starts = vec![0];
        for (at, c) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match depth {
                0 => break,
                1 if c == '{' || c == ',' => starts.push(at + 1),
                _ => {}
            }
        }
        modules.extend(
            starts
                .into_iter()
                .map(|at| rest[at..].trim_start())
                .map(|text| &text[..name(text)])
                .filter(|name| !name.is_empty()),
        );
    }
    modules
}

#[test]
fn each_module_uses_only_those_below_it() {
    let root = Path::new("../engine/src");
    let row = |module: &str| {
        ROWS.iter()
            .position(|row| row.contains(&module))
            .unwrap_or_else(|| panic!("`{module}` has no row"))
    };
    for path in sources(root) {
        let module = Path::new(path.strip_prefix(root).unwrap().iter().next().unwrap())
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap();
        let code = code_of(&path);
        for used in used_modules(&code, "crate::") {
            assert!(used == module || row(used) < row(module), "{} uses `{used}`", path.display());
            assert!(
                !BLIND.iter().any(|(own, unknown)| *own == module && unknown.contains(&used)),
                "{} uses `{used}`",
                path.display()
            );
        }
        let words: Vec<&str> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        assert!(
            module == "gpu"
                || !words.iter().any(|word| ["ash", "unsafe", "unsafe_code"].contains(word)),
            "{} reaches past `gpu`",
            path.display()
        );
        assert!(module != "rig" || !words.contains(&"String"), "{} holds a string", path.display());
    }
}

#[test]
fn the_files_of_the_core_import_each_other_in_no_circle() {
    for module in ["rig", "assembly", "character", "crowd", "scene", "plan", "render"] {
        let mut left = std::collections::BTreeMap::new();
        for path in sources(&Path::new("../engine/src").join(module)) {
            left.insert(path.file_stem().unwrap().to_str().unwrap().to_owned(), code_of(&path));
        }
        // What imports none of those that are left is in no circle.
        while let Some(free) = left
            .iter()
            .find(|(_, code)| {
                used_modules(code, "super::").iter().all(|used| !left.contains_key(*used))
            })
            .map(|(name, _)| name.clone())
        {
            left.remove(&free);
        }
        assert!(left.is_empty(), "a circle in `{module}`, among {:?}", left.keys());
    }
}
