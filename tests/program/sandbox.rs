//! A home folder of its own for each test, so that none sees a real player's games or settings.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_topsy-turvy");

/// All of a program's environment, which puts its folders under `home` on any system.
pub fn environment(home: &Path) -> impl Iterator<Item = (&'static str, PathBuf)> {
    let folders = [("HOME", ""), ("USERPROFILE", ""), ("APPDATA", "AppData"), ("LOCALAPPDATA", "AppData")];
    // Windows has no network without it.
    let system = std::env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder.into()));
    folders.map(|(name, folder)| (name, home.join(folder).components().collect())).into_iter().chain(system)
}

pub struct Sandbox(TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Names are as on Unix.
    pub fn place(&self, name: &str) -> PathBuf {
        match [".config/", ".local/share/"].into_iter().find_map(|folder| name.strip_prefix(folder)) {
            Some(rest) if cfg!(windows) => self.path().join("AppData").join(rest),
            _ => self.path().join(name),
        }
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.place(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.place(name)).unwrap()
    }

    /// The texts of the saved games, sorted.
    pub fn saved_games(&self) -> Vec<String> {
        let entries = fs::read_dir(self.place(".local/share/topsy-turvy/games")).into_iter().flatten();
        let records =
            entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "txt");
        let mut texts: Vec<_> = records.map(|path| fs::read_to_string(path).unwrap()).collect();
        texts.sort();
        texts
    }

    /// Runs the program on pipes. `args` are separated by spaces.
    pub fn run(&self, args: &str, input: impl Into<Vec<u8>>) -> Run {
        self.run_with(args.split(' ').filter(|arg| !arg.is_empty()).collect(), input)
    }

    pub fn run_with(&self, args: Vec<&str>, input: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::new(PROGRAM);
        command.args(args).current_dir(self.path());
        let output = command.env_clear().envs(environment(self.path())).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The output of a run that must succeed.
    pub fn output(&self, args: &str, input: impl Into<Vec<u8>>) -> String {
        let run = self.run(args, input);
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""), "{args}");
        run.out
    }

    pub fn json(&self, args: &str, input: impl Into<Vec<u8>>) -> serde_json::Value {
        serde_json::from_str(&self.output(args, input)).unwrap()
    }
}
