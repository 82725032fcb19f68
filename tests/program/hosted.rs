//! The program hosting a game with no terminal, on loopback.

use std::io::{BufRead, BufReader, read_to_string};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use super::caller::{Caller, wait_until};
use crate::sandbox::Run;

pub struct Hosted {
    pub child: Child,
    pub invitations: Value,
    pub port: u16,
}

impl Hosted {
    pub fn start(home: &Path, args: &str) -> Self {
        Self::with_arguments(home, &format!("--listen 127.0.0.1:0 {args}"))
    }

    /// `args` are separated by spaces.
    pub fn with_arguments(home: &Path, args: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_topsy-turvy"));
        command
            .args(["host", "--json"])
            .args(args.split_whitespace())
            .current_dir(home)
            .env_clear()
            .envs(crate::sandbox::environment(home));
        let mut child =
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // One byte at a time, so that the events after the line stay in the pipe.
        let mut line = String::new();
        BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let invitations: Value = serde_json::from_str(&line).unwrap();
        Self { port: invitations["port"].as_u64().unwrap() as u16, invitations, child }
    }

    /// A seat's, or `watch`.
    pub fn code(&self, name: &str) -> &str {
        self.invitations["seats"][name].as_str().or(self.invitations[name].as_str()).unwrap()
    }

    pub fn plain(&self, name: &str) -> Caller {
        let mut caller = Caller::plain(self.port, self.code(name));
        caller.expect("Type help");
        caller
    }

    /// Past the question of a name.
    pub fn full_screen(&self, name: &str) -> Caller {
        let mut caller = Caller::full_screen(self.port, self.code(name));
        if name != "watch" {
            caller.expect("Your name:").send("\r");
        }
        caller.expect("Esc ");
        caller
    }

    pub fn exec(&self, name: &str, command: &str) -> Caller {
        Caller::with_code(self.port, self.code(name)).unwrap().open().exec(command)
    }

    /// It must succeed with no complaint. Gives the events that it printed.
    pub fn finish(self) -> Vec<Value> {
        let run = self.wait();
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// How it ends, and what it prints after the invitations.
    pub fn wait(mut self) -> Run {
        wait_until(|| "the host to exit".into(), || self.child.try_wait().unwrap().is_some());
        Run {
            status: self.child.wait().unwrap().code(),
            out: read_to_string(self.child.stdout.take().unwrap()).unwrap(),
            err: read_to_string(self.child.stderr.take().unwrap()).unwrap(),
        }
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}
