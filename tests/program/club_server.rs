//! The program running a club, on loopback.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use super::caller::Caller;
use super::sandbox::{PROGRAM, Run, environment};

pub struct ClubServer {
    pub child: Child,
    pub port: u16,
    pub fingerprint: String,
    log: PathBuf,
}

impl ClubServer {
    /// Its folder is the usual one under `home`, unless the flags give another.
    pub fn start(home: &Path, flags: &[&str]) -> Self {
        let (mut command, log) = (Command::new(PROGRAM), home.join("log"));
        command
            .args(["club", "--json", "--listen", "127.0.0.1:0"])
            .args(flags)
            .current_dir(home)
            .env_clear()
            .envs(environment(home));
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(File::create(&log).unwrap())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let json: Value =
            serde_json::from_str(&line).unwrap_or_else(|_| panic!("{:?}", fs::read_to_string(&log)));
        Self {
            port: json["port"].as_u64().unwrap() as u16,
            fingerprint: json["fingerprint"].as_str().unwrap().into(),
            child,
            log,
        }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// A command that is still running.
    pub fn call(&self, code: &str, command: &str) -> Caller {
        Caller::with_code(self.port, code).unwrap().open().exec(command)
    }

    pub fn run(&self, code: &str, command: &str) -> Run {
        let mut caller = self.call(code, command);
        Run { status: caller.exit().map(|status| status as i32), out: caller.output(), err: caller.errors() }
    }

    /// The output of a command that must succeed.
    pub fn output(&self, code: &str, command: &str) -> String {
        let run = self.run(code, command);
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""), "{command}");
        run.out
    }

    pub fn json(&self, code: &str, command: &str) -> Value {
        serde_json::from_str(&self.output(code, command)).unwrap()
    }
}

/// It is killed without warning.
impl Drop for ClubServer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}
