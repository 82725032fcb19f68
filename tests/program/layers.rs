//! Imports run one way, as the architecture's page says.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may name only itself and those on earlier lines.
const LAYERS: &[&[&str]] = &[
    &["text", "time", "person", "code"],
    &["job", "key"],
    &["signals", "rules"],
    &["games"],
    &["session"],
    &["record", "bots"],
    &["table"],
    &["store"],
    &["training"],
    &["runner", "flags"],
    &["matches", "club"],
    &["tui", "plain", "ssh"],
    &["host"],
    &["cli", "internals"],
];

/// Each file under a folder of `src`, without its tests and its comments.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let (mut waiting, mut found) = (
        [Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)]
            .map(|path| if path.exists() { path } else { path.with_extension("rs") })
            .to_vec(),
        Vec::new(),
    );
    while let Some(path) = waiting.pop() {
        if path.file_stem().is_some_and(|stem| stem == "tests" || stem == "snapshots") {
            continue;
        } else if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().take_while(|&line| line != "mod tests {");
        found.push((path, code.filter(|line| !line.trim_start().starts_with("//")).collect()));
    }
    assert!(!found.is_empty(), "{folder}");
    found
}

/// The first name of each path that follows `crate::`, inside braces too.
fn modules_named(code: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for path in code.split("crate::").skip(1) {
        found.extend(names(path).next());
        let mut depth = 0;
        for (index, mark) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(mark == '{') - i32::from(mark == '}');
            match (depth, mark) {
                (0, _) => break,
                (1, ',') => found.extend(names(&path[index..]).next()),
                _ => {}
            }
        }
    }
    found
}

fn names(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

fn assert_never_names(folder: &str, forbidden: &str) {
    for (path, code) in sources(folder) {
        assert!(!names(&code).any(|name| name == forbidden), "{} names {forbidden}", path.display());
    }
}

#[test]
fn an_import_is_seen_in_any_form() {
    let code = "use crate::tui; use crate::{cli, store::{a, b}, host as h}; crate::plain::run(c, d)";
    assert_eq!(modules_named(code), ["tui", "cli", "store", "host", "plain"]);
}

#[test]
fn no_module_imports_a_later_one_or_a_neighbour() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (module, (path, code)) in
            layer.iter().flat_map(|module| sources(module).into_iter().map(move |file| (module, file)))
        {
            for other in modules_named(&code) {
                assert!(
                    other == *module || !LAYERS[index..].concat().contains(&other),
                    "{} names {other}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn games_do_not_know_each_other() {
    let games = ["topsy", "focus", "reef"];
    for (game, other) in games.iter().flat_map(|game| games.map(|other| (game, other))) {
        if *game != other {
            assert_never_names(&format!("games/{game}"), other);
        }
    }
}

#[test]
fn only_the_screen_knows_the_terminal() {
    for module in LAYERS.concat().into_iter().filter(|&module| module != "tui") {
        assert_never_names(module, "ratatui");
        assert_never_names(module, "crossterm");
    }
}

#[test]
fn a_table_reaches_no_file_thread_or_clock() {
    for name in ["fs", "io", "thread", "job", "Instant", "SystemTime", "local_now"] {
        assert_never_names("table", name);
    }
    assert!(sources("table").iter().all(|(_, code)| !code.contains("time::now")));
}

#[test]
fn a_screen_reaches_files_only_through_its_services() {
    for name in ["fs", "Library", "FileShelf", "Autosave"] {
        assert_never_names("tui/screens", name);
    }
}

#[test]
fn a_members_call_reaches_the_club_only_through_their_account() {
    for file in
        ["host/club/call", "host/club/obey", "host/club/lobby", "host/club/reports", "tui/screens/lobby"]
    {
        for name in ["fs", "Path", "PathBuf", "process", "Organiser", "rusqlite", "Runner"] {
            assert_never_names(file, name);
        }
    }
}

#[test]
fn only_the_boards_are_compiled_for_each_game() {
    for folder in ["table", "runner", "tui/screens", "tui/panels"] {
        assert_never_names(folder, "G");
    }
}

#[test]
fn a_guests_bytes_never_depend_on_the_hosts_console() {
    for file in ["tui/terminal/encode", "tui/terminal/modes", "tui/remote"] {
        assert_never_names(file, "queue");
        assert_never_names(file, "execute");
    }
}
