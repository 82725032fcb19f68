//! `host` as its user meets it: invitations, the key, failures, and coming back after a crash.

use std::fs;
use std::io::Write;
use std::net::{TcpListener, TcpStream};

use serde_json::json;

use super::caller::{Caller, loopback};
use super::hosted::Hosted;
use super::sandbox::Sandbox;

const FOLDER: &str = ".local/share/topsy-turvy/hosting";

#[test]
fn two_scripts_play_a_whole_game_and_then_the_host_exits() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "--clock 5+1");
    let (mut black, mut watcher) = (host.plain("black"), host.plain("watch"));
    black.send("name Ada\r\n0\n0\n0\n0").end_input();
    watcher.end_input().expect("Black is Ada.");
    let mut white = host.plain("white");
    white.send("9\n1\n1\n1\n");
    for caller in [&mut black, &mut white, &mut watcher] {
        assert_eq!(caller.exit(), Some(0));
        let output = caller.output();
        assert!(output.ends_with("\nBlack wins!\n") && output.contains("players: Ada, human\n"), "{output}");
        assert_eq!(host.invitations["fingerprint"], caller.heard.lock().unwrap().fingerprint);
    }
    assert!(white.output().contains("White: 1\n") && !watcher.output().contains("White: "));
    let (saved, codes) =
        (home.saved_games(), ["black", "white", "watch"].map(|name| host.code(name).to_owned()));
    assert!(
        saved.len() == 1 && !codes.iter().any(|code| saved[0].contains(code)) && !saved[0].contains("127.0")
    );
    assert_eq!(home.json("show - --json", saved[0].as_str())["winners"][0], "black");
    let events = host.finish();
    let of_kind = |kind| Vec::from_iter(events.iter().filter(move |event| event["event"] == kind));
    assert_eq!([of_kind("arrival").len(), of_kind("move").len()], [2, 7]);
    assert_eq!(*of_kind("move")[1], json!({ "event": "move", "seat": "white", "move": "1", "number": 2 }));
    assert_eq!(
        of_kind("result"),
        [&json!({ "event": "result", "status": "won", "winners": ["black"], "ending": null })]
    );
    assert_eq!(fs::read_dir(home.path().join(FOLDER)).unwrap().count(), 1, "only the key is left");
}

#[test]
fn guests_and_computers_mix_in_every_game() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "focus --players cpu:1,guest,Bo");
    assert_eq!(host.invitations["seats"].as_object().unwrap().len(), 2);
    let (mut green, mut blue) = (host.plain("green"), host.plain("blue"));
    green.expect("Green: ").send("resign\n");
    blue.expect("Green resigned").expect("Blue: ").send("resign\n").expect("Red wins!");
    assert_eq!(green.exit(), Some(0));
}

#[test]
fn after_a_crash_the_same_command_finds_the_same_game_and_key() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "--clock 3+2 --coach");
    let (mut black, mut white) = (host.plain("black"), host.plain("white"));
    black.send("3\n4\n");
    white.send("3\n").expect("Black's column 4, row 1.\nClocks: ");
    let (invitations, saved) = (host.invitations.clone(), home.saved_games());
    drop(host);
    assert_eq!(white.exit(), None);
    // How much Black has used depends on the machine, so it is read from what White was last told.
    let told = white.output();
    let black_clock = &told[told.rfind("Clocks: Black 3:0").unwrap()..][.."Clocks: Black 3:04".len()];

    let host = Hosted::with_arguments(home.path(), "--resume");
    assert_eq!((&host.invitations, &home.saved_games()), (&invitations, &saved));
    host.plain("white")
        .expect("Hints are allowed")
        .expect(&format!("{black_clock}, White 3:0"))
        .send("resign\n")
        .expect("Black wins!");
    host.finish();
    assert!(home.run("host --resume", "").err.contains("no unfinished hosted game"));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(
            &fs::metadata(home.path().join(FOLDER).join("host-key")).unwrap()
        ) & 0o777,
        0o600
    );
}

#[test]
fn the_first_format_of_invitations_is_read() {
    let home = Sandbox::new();
    home.write("game.txt", "3 3");
    home.write(&format!("{FOLDER}/table-1.json"), include_str!("../fixtures/hosting-format-1.json"));
    for args in ["--resume", "--resume game.txt"] {
        let host = Hosted::with_arguments(home.path(), args);
        assert_eq!((host.code("white"), host.code("watch")), ("acde-fhjk-mnpr", "tvwx-y346-79ac"));
    }
}

#[test]
fn the_second_format_of_invitations_brings_back_the_chat_and_the_offer() {
    let home = Sandbox::new();
    home.write("game.txt", "3 3");
    home.write(&format!("{FOLDER}/table-1.json"), include_str!("../fixtures/hosting-format-2.json"));
    let host = Hosted::with_arguments(home.path(), "--resume");
    host.full_screen("watch").expect("back soon");
    host.plain("white").send("draw\n").expect("agreed to a draw");
}

#[test]
fn a_guests_game_against_the_computer_is_not_on_the_hosts_record() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "--players guest,cpu:1 -r 1");
    assert_eq!(host.plain("black").send("3\n").expect("Black wins!").exit(), Some(0));
    host.finish();
    assert_eq!(home.saved_games().len(), 1);
    assert!(!home.output("stats --json", "").contains("\"won\""));
}

#[test]
fn an_unattended_host_that_cannot_save_tells_everyone_and_fails_with_the_game_printed() {
    let home = Sandbox::new();
    home.write(".local/share/topsy-turvy/games", "a file where the folder should be");
    let host = Hosted::start(home.path(), "");
    let (mut black, mut white) = (host.plain("black"), host.plain("white"));
    black.send("3\n");
    white.expect("cannot save this game").send("resign\n").exit();
    black.exit();
    let run = host.wait();
    assert!(run.status == Some(1) && run.err.contains("Not saved"), "{}", run.err);
    assert!(run.err.contains("ending: white resigned"), "{}", run.err);
}

#[test]
fn a_failure_to_listen_says_what_to_do_and_leaves_nothing() {
    let (home, taken) = (Sandbox::new(), TcpListener::bind(loopback(0)).unwrap());
    let run = home.run(&format!("host --json --listen {}", taken.local_addr().unwrap()), "");
    assert!(
        run.status == Some(1) && run.err.contains("is taken") && run.err.contains("--listen 127.0.0.1:2281"),
        "{}",
        run.err
    );
    assert_eq!(home.run("host --listen example:22", "").status, Some(2));
    for flag in ["--clock 3+2", "--casual"] {
        assert_eq!(home.run(&format!("host --resume {flag}"), "").status, Some(2));
    }
    assert!(home.saved_games().is_empty());
}

#[test]
fn junk_silence_and_wrong_codes_leave_a_game_undisturbed() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let (mut black, mut white) = (host.plain("black"), host.plain("white"));
    let mut dice = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..100_000).map(|_| dice.u8(..)).collect();
    let mut strangers = Vec::new();
    for junk in
        [&b"GET / HTTP/1.1\r\n\r\n"[..], b"", &noise, &[b"SSH-2.0-x\r\n", &noise[..]].concat()].repeat(10)
    {
        let mut stream = TcpStream::connect(loopback(host.port)).unwrap();
        // The host may have hung up already.
        let _ = stream.write_all(junk);
        strangers.push(stream);
    }
    black.send("0\n0\n");
    white.send("1\n1\n1\n");
    let port = host.port;
    std::thread::scope(|scope| {
        for guess in 0..24 {
            scope.spawn(move || {
                assert!(Caller::with_code(port, &format!("aaaa-aaaa-aa{guess:02}")).is_none())
            });
        }
        black.send("0\n").expect("column 1");
    });
    host.plain("black").send("0\n".repeat(4)).expect("Black wins!");
    assert!(white.exit() == Some(0) && !white.output().contains("away"), "{}", white.output());
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;
    use crate::pty::{Pty, command};
    use crate::sandbox::PROGRAM;

    /// The port and the first code on the screen.
    fn invitation(pty: &mut Pty) -> (u16, String) {
        let screen = pty.expect("SHA256:").screen().contents();
        let words: Vec<&str> = screen.split("ssh -p ").nth(1).unwrap().split([' ', '@']).collect();
        (words[0].parse().unwrap(), words[1].into())
    }

    #[test]
    fn a_host_invites_plays_rematches_and_sends_the_guest_away() {
        let home = Sandbox::new();
        let mut host =
            Pty::spawn(command(PROGRAM, "host --listen 127.0.0.1:0 --no-animation", home.path()), 80, 24);
        let (port, code) = invitation(&mut host);
        assert!(host.send("\r").expect("Copied").take_output().contains("\x1b]52;c;"));
        let mut guest = Caller::full_screen(port, &code);
        guest.expect("you play White").send("Bo\r").expect("all commands");
        host.expect("White is Bo.")
            .send("t")
            .expect("No tips or evaluation")
            .send("\x1a")
            .expect("cannot be suspended");
        host.send("3\r");
        guest.expect("Your move").send("/hello\r").expect("says: hello");
        host.expect("Bo (White) says: hello").send("u");
        guest
            .expect("asks for a takeback")
            .send("=")
            .expect("takeback was accepted")
            .send("f\t\r")
            .expect("You lost to Black");
        host.expect("You win");
        // An Enter that came sooner would be taken for one too many.
        std::thread::sleep(std::time::Duration::from_secs(1));
        host.send("\r");
        guest
            .expect("Black offers a rematch")
            .send("=")
            .expect("Rematch: you play Black")
            .send("4\r")
            .expect("│ 1 Column 4 ");
        host.expect("│ 1 Column 4 ").send("q").expect("send your guests away").send("q");
        assert!(host.exit().success() && host.screen().contents().contains("host --resume"));
        assert_eq!((guest.exit(), guest.errors().trim()), (Some(1), "The host has closed the table."));
        assert!(!guest.screen().alternate_screen() && guest.text().contains("players: Bo, human"));

        Pty::spawn(command(PROGRAM, "host --resume", home.path()), 80, 24).expect("Bo (Black)").expect(&code);
    }

    #[test]
    fn the_new_game_screen_hosts_and_until_then_there_is_no_socket() {
        let (home, taken) = (Sandbox::new(), TcpListener::bind(loopback(0)).unwrap());
        home.write(
            ".config/topsy-turvy/settings.toml",
            format!("listen = '{}'", taken.local_addr().unwrap()),
        );
        let mut host = Pty::spawn(command(PROGRAM, "", home.path()), 80, 24);
        host.expect("to move").send("n").expect("New game").send("\x1b[D").expect("A friend far away");
        #[cfg(target_os = "linux")]
        for table in ["tcp", "tcp6", "udp", "udp6"] {
            let sockets = fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default();
            for file in fs::read_dir(format!("/proc/{}/fd", host.pid())).unwrap() {
                let target =
                    fs::read_link(file.unwrap().path()).unwrap_or_default().to_string_lossy().into_owned();
                let mut inodes = sockets.lines().filter_map(|line| line.split_whitespace().nth(9));
                assert!(!inodes.any(|inode| target == format!("socket:[{inode}]")));
            }
        }
        host.send("\r").expect("is taken").send("127.0.0.1:0\r");
        let (port, code) = invitation(&mut host);
        let mut guest = Caller::plain(port, &code);
        guest.expect("You play White");

        // The next game has the same port, and codes of its own.
        host.expect("has arrived")
            .send("n")
            .expect("send your guests away")
            .send("\r")
            .expect("New game")
            .send("\r");
        let (next_port, next_code) = invitation(&mut host);
        assert!(guest.exit() == Some(1) && next_port == port && next_code != code);
        Caller::plain(port, &next_code).expect("You play White");
    }

    #[test]
    fn a_host_in_plain_mode_plays_and_a_signal_restores_the_guests_terminal() {
        let home = Sandbox::new();
        let mut host =
            Pty::spawn(command(PROGRAM, "host --listen 127.0.0.1:0 --plain", home.path()), 120, 40);
        let (port, code) = invitation(&mut host);
        let mut guest = Caller::full_screen(port, &code);
        host.send("3\r");
        guest.expect("│ 1 Column 3 ");
        host.signal(rustix::process::Signal::TERM);
        assert!(guest.exit() == Some(1) && !guest.screen().alternate_screen());
    }
}
