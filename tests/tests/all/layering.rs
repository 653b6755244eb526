//! The engine's modules use only those below them, and Vulkan stays in one.

use std::path::{Path, PathBuf};

const ROWS: [&[&str]; 12] = [
    &["diagnostic", "sync"],
    &["source", "drawing", "gpu", "world"],
    &["svg", "morph", "catalog", "picture"],
    &["mesh", "frame"],
    &["part"],
    &["character"],
    &["render", "animation"],
    &["scene"],
    &["reload", "export", "schema"],
    &["check", "snapshot"],
    &["app"],
    &["lib"],
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The first name of each path that follows `crate::`, in braces or not.
fn used_modules(code: &str) -> Vec<&str> {
    let name = |text: &'_ str| -> usize {
        text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
    };
    let mut modules = Vec::new();
    for rest in code.split("crate::").skip(1) {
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
        let text = std::fs::read_to_string(&path).unwrap();
        let code: String = text
            .split_inclusive('\n')
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        for used in used_modules(&code) {
            assert!(used == module || row(used) < row(module), "{} uses `{used}`", path.display());
            assert!(
                module != "render" || !["catalog", "part", "character", "svg"].contains(&used),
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
    }
}
