//! Ctrl-Z, with a shell behind the game and without one.

use rustix::process::{Pid, Signal, kill_process};

use crate::pty::{self, Pty};
use crate::sandbox::{PROGRAM, Sandbox};
use crate::terminal::{GAMES, start};

/// A shell with job control, in which `$0` is the program.
pub fn shell(sandbox: &Sandbox, script: &str) -> Pty {
    let mut command = pty::command("/bin/sh", "-m -c", sandbox.path());
    command.args([script, PROGRAM]);
    Pty::spawn(command, 80, 24)
}

#[test]
fn suspending_restores_every_mode_and_resuming_repaints() {
    for game in GAMES {
        let sandbox = Sandbox::new();
        let launch = format!(r#"/bin/sh -c 'echo $$ >pid; exec "$0" {}' "$0""#, game.args);
        let mut pty = shell(&sandbox, &format!("{launch}; for n in 1 2; do echo stop $n; read _; fg; done"));
        assert!(pty.expect(game.ready).send("\x1a").expect("stop 1").is_restored());
        pty.send("\n").expect(game.ready);
        kill_process(Pid::from_raw(sandbox.read("pid").trim().parse().unwrap()).unwrap(), Signal::TSTP)
            .unwrap();
        assert!(pty.expect("stop 2").is_restored());
        pty.send("\n").expect(game.ready).send(game.first_move).expect(game.moved);
        assert!(pty.send("q").exit().success() && pty.is_restored());
    }
}

#[test]
fn a_wrapper_script_stops_with_the_game() {
    let sandbox = Sandbox::new();
    // The shell sees only the wrapper stop, so a key sent at that instant could still reach the game.
    let script = r#"mkfifo go; /bin/sh -c '"$0"; echo wrapped' "$0"; echo stopped; read _ <go; fg"#;
    let mut pty = shell(&sandbox, script);
    pty.expect("to move").send("\x1a").expect("stopped");
    std::fs::write(sandbox.path().join("go"), "\n").unwrap();
    pty.expect("to move");
    assert!(pty.send("q").exit().success() && pty.screen().contents().ends_with("wrapped"));
}

#[test]
fn with_no_shell_to_go_back_to_the_game_goes_on() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "");
    pty.expect_selected("3").send("\x1a5").expect_selected("5");
    assert!(pty.send("q").exit().success() && pty.is_restored());
    let mut pty = start(&sandbox, "--plain");
    assert!(
        pty.expect("Black:")
            .signal(Signal::TSTP)
            .send("3\n")
            .expect("White:")
            .send("quit\n")
            .exit()
            .success()
    );
}

#[test]
fn a_suspended_game_can_be_killed() {
    for (flag, ready) in [("", "to move"), ("--plain", "Black:"), ("puzzle --plain", "to move")] {
        let sandbox = Sandbox::new();
        // The pipe closes when the game has ended. An interactive shell sends both signals for `kill %1`.
        let script = format!(
            r#"mkfifo pipe; cat pipe & "$0" {flag} 3>pipe; kill %2; kill -CONT %2; wait %1; echo ended"#
        );
        let mut pty = shell(&sandbox, &script);
        assert!(pty.expect(ready).send("\x1a").expect("ended").is_restored());
    }
}
