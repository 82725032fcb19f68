//! `--notify`: runs the organiser's command for each alert, on threads that nothing else waits for.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::log::Log;
use crate::club::Alert;
use crate::job::lock;

/// So many commands run at once, so that one which hangs holds up no other.
const THREADS: usize = 8;
const MOST_WAITING: usize = 1000;
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Notifier {
    alerts: SyncSender<Alert>,
    log: Log,
}

impl Notifier {
    pub(super) fn start(command: String, log: Log) -> io::Result<Self> {
        let (alerts, waiting) = mpsc::sync_channel::<Alert>(MOST_WAITING);
        let waiting = Arc::new(Mutex::new(waiting));
        for _ in 0..THREADS {
            let (command, waiting, log) = (command.clone(), Arc::clone(&waiting), log.clone());
            thread::Builder::new().name("notify".into()).spawn(move || {
                for alert in std::iter::from_fn(|| lock(&waiting).recv().ok()) {
                    if let Err(error) = run(&command, &alert, PATIENCE) {
                        log.write(&format!("--notify failed for {}: {error}", alert.member));
                    }
                }
            })?;
        }
        Ok(Self { alerts, log })
    }

    pub(super) fn send(&self, alert: Alert) {
        let member = alert.member.clone();
        if self.alerts.try_send(alert).is_err() {
            self.log.write(&format!("--notify was skipped for {member}: {MOST_WAITING} others are waiting"));
        }
    }
}

/// The alert goes only to its standard input, so nothing that a member typed is ever part of the command.
pub(super) fn run(
    command: &str,
    Alert { occasion, member, game, text }: &Alert,
    patience: Duration,
) -> io::Result<()> {
    let line =
        json!({ "event": occasion.to_string(), "member": member.to_string(), "game": game.0, "text": text });
    let (mut child, start) =
        (shell(command).stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?, Instant::now());
    // One line fits in a pipe, and a command need not read it.
    let _ = child.stdin.take().map(|mut input| input.write_all(format!("{line}\n").as_bytes()));
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(io::Error::other(status.to_string())),
            None if start.elapsed() < patience => thread::sleep(Duration::from_millis(10)),
            None => {
                kill(&mut child)?;
                child.wait()?;
                return Err(io::Error::other(format!("it was stopped after {} s", patience.as_secs())));
            }
        }
    }
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    std::os::unix::process::CommandExt::process_group(shell.args(["-c", command]), 0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(shell.arg("/C"), command);
    shell
}

/// With whatever it has started.
#[cfg(unix)]
fn kill(child: &mut Child) -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process_group};
    Ok(kill_process_group(Pid::from_child(child), Signal::KILL)?)
}

#[cfg(windows)]
fn kill(child: &mut Child) -> io::Result<()> {
    child.kill()
}
