//! Coming to a hosted game late, coming back to it, and playing it again.

use std::fs;

use super::caller::Caller;
use super::hosted::Hosted;
use super::sandbox::Sandbox;

#[test]
fn a_key_that_no_guest_could_use_is_refused_before_anyone_is_invited() {
    for (key, reason) in [
        (include_str!("../keys/encrypted"), "it has a passphrase"),
        (include_str!("../keys/ecdsa"), "it is not an Ed25519 key"),
        ("not a key", "in OpenSSH's format"),
    ] {
        let home = Sandbox::new();
        home.write(".local/share/topsy-turvy/hosting/host-key", key);
        let run = home.run("host --json --listen 127.0.0.1:0", "");
        assert!(run.status == Some(1) && run.err.contains(reason) && run.out.is_empty(), "{}", run.err);
    }
}

#[test]
fn someone_who_joins_in_the_middle_is_told_how_things_stand() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let mut watcher = host.plain("watch");
    watcher.send("name Cy\u{200b}\nsay here\n").expect("says: here");
    assert_eq!(host.plain("black").send("name Ada\n3\nquit\n").exit(), Some(0));
    watcher.expect("is away");
    let wanted = "Players: Ada (Black) and White. Ada (Black) is away. Watching: Cy. The last move was Black's Column 3.";
    host.plain("white").expect(wanted);
    host.plain("black").expect("Waiting for White to move.");
}

#[test]
fn a_guest_whose_input_has_ended_leaves_without_waiting_for_ever() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let mut black = host.plain("black");
    assert_eq!(black.expect("Black: ").send("3\n").end_input().exit(), Some(0));
    // A terminal would have shown the line, since it was typed at the prompt.
    assert!(black.output().contains("Black: \nBlack drops"), "{}", black.output());
}

#[test]
fn plain_guests_have_a_rematch_and_can_still_get_the_first_games_record() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let (mut black, mut white, _watcher) =
        (host.plain("black"), host.plain("white"), host.full_screen("watch"));
    black.send("rematch\n3\n").expect("column 3");
    white.expect("White: ").send("resign\n").expect("Black wins!");
    assert_eq!(white.exit(), Some(0));
    black.expect("Black wins!").send("hint\n").expect("The game is over.");
    let mut white = host.exec("white", "rematch");
    white.expect("Rematch: you play Black.").send("5\n");
    black.expect("Rematch: you play White.").expect("column 5");
    for (command, status, ending) in [("record", 0, "\n5\n"), ("record 1", 0, "\n3\n"), ("record 7", 1, "")] {
        let mut caller = host.exec("black", command);
        assert!(caller.exit() == Some(status) && caller.output().ends_with(ending), "{}", caller.output());
        assert_eq!(caller.errors().contains("This is game 2"), command != "record 1");
    }
}

#[test]
fn a_guest_who_has_left_a_finished_game_can_come_back_for_a_rematch() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "--players guest,cpu:1");
    let mut watcher = host.full_screen("watch");
    let mut first = host.plain("black");
    assert_eq!(first.send("resign\n").exit(), Some(0));
    assert!(first.output().contains("the word rematch") && first.output().ends_with("White wins!\n"));
    host.exec("black", "rematch").expect("Rematch: you play White.");
    assert_eq!(watcher.expect("after 1 game").send("q").exit(), Some(0));
    assert!(watcher.output().contains("ending: black resigned"), "the earlier record is printed on leaving");
}

#[test]
fn a_guests_theme_is_there_when_they_come_back() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    host.full_screen("white").send("yy").expect("Theme: light.");
    Caller::full_screen(host.port, host.code("white"))
        .expect("Esc ")
        .send("y")
        .expect("Theme: high-contrast.");
}

#[test]
fn a_script_that_resumes_a_hosted_game_is_told_that_it_has_guests() {
    let home = Sandbox::new();
    drop(Hosted::start(home.path(), "--save game.txt"));
    assert!(home.run("resume game.txt", "").err.contains("host --resume brings them back"));
    assert!(fs::exists(home.path().join("game.txt")).unwrap());
}

#[cfg(unix)]
mod at_a_terminal {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use rustix::process::Signal;

    use super::*;
    use crate::pty::{Pty, command};
    use crate::sandbox::{PROGRAM, environment};

    fn start(home: &Sandbox, args: &str) -> Pty {
        Pty::spawn(command(PROGRAM, args, home.path()), 100, 30)
    }

    fn first_command(pty: &mut Pty) -> String {
        let screen = pty.expect("SHA256:").screen().contents();
        screen.split("ssh -p ").nth(1).unwrap().split('@').next().unwrap().into()
    }

    #[test]
    fn invitations_sent_tonight_work_tomorrow_by_every_way_back() {
        let home = Sandbox::new();
        let mut host = start(&home, "host --listen 127.0.0.1:0");
        let invitation = first_command(&mut host);
        assert!(host.send("q").exit().success() && host.take_output().contains("\x1b[23;0t"));
        for (args, steps) in [
            ("host --resume", &[][..]),
            ("resume", &[("Host it again", "\r")]),
            ("resume --plain", &[("host it again", "\r")]),
            ("", &[("to move", "g"), (", unfinished", "\r"), ("Host it again", "\r")]),
        ] {
            let mut host = start(&home, args);
            steps.iter().for_each(|(text, keys)| _ = host.expect(text).send(keys));
            assert_eq!(first_command(&mut host), invitation, "{args}");
            host.signal(Signal::TERM).exit();
        }
        start(&home, "resume").expect("Host it again").send("\x1b[B\r").expect("Black to move");
    }

    #[test]
    fn people_who_are_named_are_invited() {
        let (home, args) = (Sandbox::new(), "host --listen 127.0.0.1:0 --players Ada,Bob");
        start(&home, args).expect("Bob (White)  not here yet").expect("you play Black");

        let mut command = Command::new(PROGRAM);
        command.args(args.split(' ')).env_clear().envs(environment(home.path()));
        let mut host = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(host.stdout.take().unwrap()).lines().map(Result::unwrap);
        let invited = lines
            .take_while(|line| !line.contains("Watchers"))
            .filter(|line| line.contains("ssh -p"))
            .count();
        host.kill().unwrap();
        host.wait().unwrap();
        assert_eq!(invited, 2);
    }
}

#[test]
fn any_other_command_gets_a_line_that_says_what_to_do() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let mut caller = host.exec("black", "record; id");
    assert_eq!((caller.exit(), caller.output().as_str()), (Some(1), ""));
    assert!(caller.errors().contains("put nothing after the address"));
}
