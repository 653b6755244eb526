//! The manual's shell examples, run as a reader would. Its Rust examples are doctests of `src/lib.rs`.

use crate::support::*;
use std::{path::Path, process::Command};

#[test]
fn every_page_works_from_an_empty_folder() {
    let mut commands = 0;
    for page in Path::new("../docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
    {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), Folder::new());
        let programs =
            Path::new(program("inkfolk", &folder).get_program()).parent().unwrap().to_owned();
        let path = std::env::join_paths(
            [programs].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
        )
        .unwrap();
        for (language, body) in
            text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            // A file's first line is a comment with its path.
            let file = body
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|name| !name.contains(' ') && name.ends_with(".yaml"));
            if let ("yaml", Some(name)) = (language, file) {
                folder.file(name, body);
            } else if language == "sh" {
                let (model, mut shell) = (program("inkfolk", &folder), Command::new("sh"));
                shell
                    .envs(model.get_envs().filter_map(|(name, value)| Some((name, value?))))
                    .env("PATH", &path)
                    .env_remove("DISPLAY")
                    .env_remove("WAYLAND_DISPLAY");
                let (status, _, err) = run(shell.current_dir(folder.path("")).args(["-ec", body]));
                assert_eq!(status, 0, "{}:\n{body}\n{err}", page.display());
                commands += 1;
            }
        }
    }
    assert!(commands > 12, "{commands}");
}
