//! A hosted game as its guests meet it, and what they can never do.

use std::fs;
use std::path::Path;

use super::caller::{Caller, STALLED_ROOM};
use super::hosted::Hosted;
use super::sandbox::Sandbox;
use crate::caller::wait_until;

const OPENING: &str = "r1j2,g1j3,b1k2,y1k3";

fn files_under(folder: &Path) -> usize {
    let count = |entry: fs::DirEntry| if entry.path().is_dir() { files_under(&entry.path()) } else { 1 };
    fs::read_dir(folder).unwrap().flatten().map(count).sum()
}

#[test]
fn the_same_command_retakes_a_seat_and_the_others_see_who_is_away() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let (mut black, mut first) = (host.full_screen("black"), host.full_screen("white"));
    black.send("3\r");
    let mut second = Caller::full_screen(host.port, host.code("white"));
    assert!(!second.expect("│ 1 Column 3 ").text().contains("Your name"));
    assert!(
        first.exit() == Some(1)
            && first.errors().contains("newer connection")
            && !first.screen().alternate_screen()
    );
    second.hang_up();
    black.expect("White is away.").send("*").expect("can be claimed once");
    let mut third = host.plain("white");
    black.expect("White is back.");
    assert_eq!(third.send("4\nquit\n").exit(), Some(0));
    let mut record = host.exec("watch", "record");
    assert!(
        record.exit() == Some(0)
            && record.output().ends_with("\n3 4\n")
            && third.output().contains(&record.output())
    );
}

#[test]
fn a_guest_reaches_no_file_and_cannot_stop_the_host() {
    let home = Sandbox::new();
    home.write(".config/topsy-turvy/settings.toml", "theme = 'private'\n[keys]\nquit = 'F12'");
    home.write(".config/topsy-turvy/themes/private.toml", "");
    home.write(".local/share/topsy-turvy/games/old.txt", "players: Hidden, Rival\n\n3");
    let host = Hosted::start(home.path(), "--save chosen.txt");
    let (mut guest, files) = (host.full_screen("black"), files_under(home.path()));
    for key in ["s", "g", "n", "+"] {
        guest
            .send(format!("w{key}"))
            .expect("Only the host can do that.")
            .send("c")
            .expect("cannot be done in a hosted game");
    }
    guest.send("\x1a").expect("cannot be suspended").send("yyyyyy").expect("Theme: default.");
    // An arrow ends what might have been a word of chat.
    guest.send("\x1b[C").ask(async |channel| channel.signal(russh::Sig::KILL).await);
    let help = guest.send("?").expect("Next theme").text();
    assert!(!help.contains("Save") && !help.contains("New game") && help.contains("say something"), "{help}");
    assert_eq!(guest.send("\x03").exit(), Some(0));

    let mut guest_in_lines = host.plain("black");
    guest_in_lines.send("pause\nredo\nsave x\n3\nresign\n").expect("White wins!");
    for secret in
        [&*home.path().to_string_lossy(), "chosen", "private", "Hidden", "settings", host.code("white")]
    {
        assert!(!(guest.output() + &guest_in_lines.output()).contains(secret), "{secret}");
    }
    wait_until(
        || "the invitations to go with the game, and nothing to come".into(),
        || files_under(home.path()) == files - 1,
    );
}

#[test]
fn nobody_acts_for_another_seat_or_has_a_coach_before_the_end() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let (mut white, mut watcher) = (host.full_screen("white"), host.plain("watch"));
    watcher.send("3\nresign black\ndraw\nundo\nclaim\nforfeit\nhint\n").expect("left the coach off");
    assert_eq!(watcher.output().matches("You are watching, and have no seat.").count(), 6);
    let mut black = host.plain("black");
    black.send("resign white\nhint\n").expect("That seat is not yours.").expect("left the coach off");
    for key in ["t", "e", "v"] {
        white.send(key).expect("No tips or evaluation").send("c").expect("cannot be done");
    }
    black.send("3\nresign\n");
    white.expect("You win").send("v").expect(" chances");
}

#[test]
fn users_text_stays_text_and_keeps_to_its_limits() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let (mut black, mut white, mut watcher) = (host.plain("black"), host.plain("white"), host.plain("watch"));
    let mut screen = host.full_screen("watch");
    watcher.send("name Cy\nsay try column 3\n");
    screen.expect("Cy (watching) says: try column 3");
    black
        .send(b"name \x1b[2JEve\nsay \x1b]0;title\x07 \xc2\x9b2J \xe2\x80\xae \xff\n\x1b[31m\n")
        .expect("control character");
    black.send(format!("say {}\n", "é".repeat(201))).expect("at most 200 characters");
    black.send("say 2\nsay 3\nsay 4\nsay 5\nsay 6\n").expect("more than 5 lines in 10 seconds");
    white
        .expect("says: 5")
        .send("mute\n")
        .expect("Chat is hidden")
        .send("say unheard\nmute\n")
        .expect("Chat is shown");
    black.expect("says: unheard").send(vec![b'x'; 100_000]).expect("more than 64 KiB").send("\n");
    screen.send(format!("/\r\x1b[200~{}\x1b[201~", "q".repeat(100_000))).expect("more than 64 KiB");
    assert!(!white.output().contains("try column"));
    black.send("resign\n");
    assert!(
        white.exit() == Some(0)
            && !white.output().contains("says: 6")
            && !white.output().contains("says: unheard")
    );
    assert!(white.output().contains("says: try column 3"));
    for output in [black.output(), white.output(), watcher.output()] {
        assert!(!output.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{output:?}");
    }
    // The only titles are the program's own, and a bell follows a whole frame or one of those.
    // The program also asks once for the colour of the background.
    let output = screen.output().replacen("\x1b]11;?\x07", "", 1);
    let is_our_title =
        |rest: &str| rest.starts_with("2;") && rest.split('\x1b').next().unwrap().ends_with("Topsy-Turvy");
    assert!(output.split("\x1b]").skip(1).all(is_our_title) && !output.contains(['\u{9b}', '\u{202e}']));
    let is_ours =
        |(index, _)| ["\x1b[?2026l", "\x1b\\", "\x07"].iter().any(|end| output[..index].ends_with(end));
    assert!(output.match_indices('\x07').all(is_ours));
}

#[test]
fn a_dumb_terminal_gets_lines_with_their_echo() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let mut guest =
        Caller::with_code(host.port, host.code("black")).unwrap().open().terminal("dumb", 80, 24).shell();
    guest.expect("Black:").send("é\x7f\x1b3\r").expect("Black: 3").expect("column 3").send("\x03");
    assert!(guest.exit() == Some(0) && !guest.output().contains('\x1b'));
}

#[test]
fn a_stalled_guest_delays_nobody() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "--repetition off");
    let mut stalled = Caller::stalled(host.port, host.code("watch"), 500, 200);
    let (mut black, mut white) = (host.plain("black"), host.plain("white"));
    // Each move waits for the one before it, so a host that waited for the watcher would never get to the end.
    black.send("0\n".to_owned() + &"!\n".repeat(60) + "resign\n");
    white.send("!\n".repeat(61)).expect("White wins!");
    assert!(stalled.output().len() <= STALLED_ROOM as usize, "it has read nothing all this while");
    stalled.send("q").read_to_the_end();
    assert!(stalled.output().len() > 8 * STALLED_ROOM as usize, "the host was left holding its frames");
}

#[cfg(target_os = "linux")]
#[test]
fn the_rest_of_a_burst_of_keys_leaves_with_its_sender() {
    let home = Sandbox::new();
    let host = Hosted::start(home.path(), "");
    let mut black = host.plain("black");
    let threads = || fs::read_dir(format!("/proc/{}/task", host.child.id())).unwrap().count();
    let before = threads();
    let mut white = host.full_screen("white");
    white.send("/first\r".to_owned() + &"??".repeat(30_000) + "/last\r");
    black.expect("says: first");
    white.hang_up();
    wait_until(|| "the guest's thread to end".into(), || threads() == before);
    assert!(!black.expect("White is away").output().contains("says: last"));
}

/// All that the first seat is sent in plain mode, hints and all.
fn reef_as_seen(deck: &[u8]) -> String {
    let (home, deck) = (Sandbox::new(), Vec::from_iter(deck.iter().map(u8::to_string)));
    home.write("reef.txt", format!("game: reef\ndeck: {}\n", deck.join(" ")));
    let host = Hosted::start(home.path(), "--resume reef.txt --coach");
    let (mut second, mut record) = (host.plain("p2"), host.exec("p1", "record"));
    second.send(format!("{OPENING}\ntake 6\n"));
    let mut first = host.plain("p1");
    first.send(format!("{OPENING}\ntake 5\nhint\nplay 3 j2 i1\nplay 60 j2 i1\n")).end_input().exit();
    assert!(record.output().is_empty() && record.errors().contains("waits for the game to end"));
    second.send("resign\n");
    assert!(record.exit() == Some(0) && record.output().contains(&deck.join(" ")));
    first.output()
}

#[test]
fn reshuffling_the_cards_that_a_seat_cannot_see_changes_no_byte_sent_to_it() {
    let mut deck = Vec::from_iter(1..=60);
    let seen = reef_as_seen(&deck);
    assert!(seen.contains("Tip:") && !seen.contains("deck:"), "{seen}");
    deck[10..].reverse();
    deck.swap(2, 10);
    deck.swap(3, 30);
    assert_eq!(reef_as_seen(&deck), seen);
}
