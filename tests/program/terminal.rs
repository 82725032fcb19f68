//! What only the real byte stream can show, for every game and screen.

use std::time::{Duration, Instant};

use portable_pty::CommandBuilder;
use rustix::process::Signal;

use crate::pty::{self, FRAME_BEGIN, FRAME_END, Pty};
use crate::sandbox::{PROGRAM, Sandbox};

pub struct Game {
    pub args: &'static str,
    /// Shown once the game is ready for its first move.
    pub ready: &'static str,
    pub first_move: &'static str,
    /// Shown once that move has been animated.
    pub moved: &'static str,
}

pub const GAMES: &[Game] = &[
    Game { args: "", ready: "Black to move", first_move: "3\r", moved: "White to move" },
    Game { args: "focus", ready: "Red to move", first_move: "\r\t\r", moved: "Green to move" },
    Game { args: "reef --cpu 1 --casual", ready: "Place red", first_move: "\r\r\r\r\r", moved: "plays this" },
];

/// The keys that open a screen from a game, and text that shows it is open.
const SCREENS: &[(&str, &str)] = &[
    ("", "Esc menu"),
    ("?", "All commands"),
    ("\x12", "Goal"),
    ("\x0f", "Quick drop"),
    ("n", "Opponent"),
    ("g", "Saved games"),
    ("m", "Move:"),
    ("s", "Save a copy"),
    ("f", "Resign"),
    ("c", "Computer plays"),
    ("e", "%"),
    (MENU, "Your record"),
];

/// F10, since an Esc would run into the next key.
const MENU: &str = "\x1b[21~";

/// The same for screens that are alike over every game, with keys from the menu.
const OTHER_SCREENS: &[(&str, &str)] = &[
    ("jjjjj\r", "A double threat"),
    ("jjjjj\r\r", "Make four"),
    ("jjjjjj\r", "By idea"),
    ("jjjjjj\r\r", "solution"),
    ("kkk\r", "No rating yet"),
    (";", "Analysis board  "),
    (";s", "Tools"),
];

pub fn start(sandbox: &Sandbox, args: &str) -> Pty {
    Pty::spawn(pty::command(PROGRAM, args, sandbox.path()), 80, 24)
}

/// Runs `check` on each screen of each game, one move in.
fn on_every_screen(adjust: impl Fn(&mut CommandBuilder), check: impl Fn(&mut Pty)) {
    let of_games =
        GAMES.iter().flat_map(|game| SCREENS.iter().map(move |&(keys, text)| (game, keys.to_owned(), text)));
    for (game, keys, text) in
        of_games.chain(OTHER_SCREENS.iter().map(|&(keys, text)| (&GAMES[0], MENU.to_owned() + keys, text)))
    {
        let sandbox = Sandbox::new();
        let mut command = pty::command(PROGRAM, &format!("{} --speed 20", game.args), sandbox.path());
        adjust(&mut command);
        let mut pty = Pty::spawn(command, 80, 24);
        check(pty.expect(game.ready).send(game.first_move).expect(game.moved).send(&keys).expect(text));
    }
}

/// The parameters of each sequence that sets colours or attributes.
fn styles(output: &str) -> impl Iterator<Item = &str> {
    output.split("\x1b[").filter_map(|rest| {
        let end = rest.find(|c: char| !c.is_ascii_digit() && c != ';')?;
        rest[end..].starts_with('m').then(|| &rest[..end])
    })
}

fn style_codes(output: &str) -> impl Iterator<Item = u8> {
    styles(output).flat_map(|style| style.split(';')).filter_map(|code| code.parse().ok())
}

#[test]
fn two_people_play_a_game_to_its_end() {
    let sandbox = Sandbox::new();
    // Slowly, so that even a busy machine sees both phases of the disarray.
    let mut pty = start(&sandbox, "--players Ada,Bob --speed 0.25");
    pty.expect("Ada to move").send("0\r\r1\r\r\x1b[C\r\r").send("!").expect("Preview: Disarray");
    pty.send("\r").expect("turns over").expect("falls").expect("Bob to move");
    pty.send("^").expect("Preview: Offset").send("\x1b").expect("Bob to move");
    pty.send("3\r").expect("Bob wins").expect("4 in a row").expect("Enter rematch");
    // An Enter that came sooner would be taken for one too many.
    std::thread::sleep(Duration::from_secs(1));
    assert!(pty.send("\r").expect("Bob to move").send("q").exit().success());
}

#[test]
fn ctrl_c_restores_every_mode_from_every_screen() {
    on_every_screen(
        |_| {},
        |pty| {
            assert!(!pty.is_restored());
            assert!(pty.send("\x03").exit().success() && pty.is_restored());
            assert!(pty.screen().contents().contains("topsy-turvy resume"));
        },
    );
}

#[test]
fn signals_restore_every_mode() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        on_every_screen(
            |_| {},
            |pty| assert!(pty.signal(signal).exit().signal().is_some() && pty.is_restored()),
        );
    }
}

#[test]
fn no_signal_is_lost_while_the_program_starts() {
    for step in 0..100 {
        let sandbox = Sandbox::new();
        let mut pty = start(&sandbox, ["", "--plain"][step % 2]);
        std::thread::sleep(Duration::from_micros(60 * step as u64));
        assert!(pty.signal(Signal::TERM).exit().signal().is_some() && pty.is_restored());
    }
}

#[test]
fn it_exits_when_the_terminal_closes_with_or_without_sighup() {
    for sends_sighup in [true, false] {
        on_every_screen(
            |command| command.set_controlling_tty(sends_sighup),
            |pty| assert!(!pty.hang_up().exit().success()),
        );
    }
}

#[test]
fn help_version_and_usage_errors_set_no_mode() {
    for args in ["--help", "--version", "-w 0", "-m -b", "--moves 9", "--theme neon", "resume none.txt"] {
        let mut pty = start(&Sandbox::new(), args);
        pty.exit();
        assert!(!pty.take_output().contains("\x1b[?") && pty.is_restored(), "{args}");
    }
}

#[test]
fn all_that_is_drawn_is_inside_synchronized_updates() {
    on_every_screen(
        |_| {},
        |pty| {
            let output = pty.take_output();
            let frames = &output[output.find(FRAME_BEGIN).unwrap()..];
            for frame in frames.split_terminator(FRAME_END) {
                // Anything on standard error would land here too.
                assert_eq!(frame.rfind(FRAME_BEGIN), Some(0), "{frame:?}");
            }
        },
    );
}

#[test]
fn colours_stay_within_what_the_terminal_has() {
    let without_rgb = |term: &'static str| {
        move |command: &mut CommandBuilder| {
            command.env_remove("COLORTERM");
            command.env("TERM", term);
        }
    };
    on_every_screen(without_rgb("xterm-256color"), |pty| {
        let output = pty.take_output();
        assert!(
            output.contains("48;5;")
                && !styles(&output).any(|style| style.contains("38;2;") || style.contains("48;2;"))
        );
    });
    on_every_screen(without_rgb("xterm"), |pty| {
        assert!(!style_codes(&pty.take_output()).any(|code| code == 38 || code == 48))
    });
    on_every_screen(
        |command| command.env("NO_COLOR", "1"),
        |pty| {
            let codes: Vec<u8> = style_codes(&pty.take_output()).collect();
            assert!(codes.contains(&7) && codes.iter().all(|&code| code < 30), "{codes:?}");
        },
    );
}

#[test]
fn without_colour_the_selection_stays_marked_and_the_cursor_rests_on_it() {
    let sandbox = Sandbox::new();
    let mut command = pty::command(PROGRAM, "", sandbox.path());
    command.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(command, 80, 24);
    let screen = pty.expect_selected("3").send("5").expect_selected("5").screen();
    let cell = screen.cell(screen.cursor_position().0, screen.cursor_position().1).unwrap();
    assert!(cell.contents() == "5" && cell.inverse() && !screen.hide_cursor());
}

#[test]
fn ascii_by_flag_or_by_locale_sends_only_ascii() {
    on_every_screen(|command| command.arg("--ascii"), |pty| assert!(pty.take_output().is_ascii()));
    on_every_screen(
        |command| command.env("LC_ALL", "ja_JP.eucJP"),
        |pty| assert!(pty.take_output().is_ascii()),
    );
}

#[test]
fn a_window_too_small_says_so_and_recovers() {
    on_every_screen(
        |_| {},
        |pty| {
            pty.resize(20, 4).expect("Too small").resize(100, 30);
            pty.wait_until("the hint bar", |pty| {
                pty.screen().rows(0, 100).last().is_some_and(|row| !row.trim().is_empty())
            });
            assert!(!pty.screen().contents().contains("Too small"));
        },
    );
}

#[test]
fn a_flood_of_keys_is_read_and_a_paste_is_never_obeyed() {
    let sandbox = Sandbox::new();
    for game in GAMES {
        let mut pty = start(&sandbox, game.args);
        pty.expect(game.ready)
            .send(&format!("\x1b[200~{}q\x1b[201~", game.first_move.repeat(500)))
            .expect("That paste is not a game");
        assert!(pty.send(&("hl".repeat(1500) + "q")).exit().success());
        assert!(sandbox.saved_games().is_empty());
    }
}

#[test]
fn the_mouse_plays_and_can_be_turned_off() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "");
    pty.expect("to move")
        .send("\x1b[<35;5;10M\r")
        .expect("│ 1 Column 0 ")
        .send("u")
        .expect("None yet")
        .send("\x1b[<0;5;10M")
        .expect("│ 1 Column 0 ");
    pty.send("\x1b[<0;999;999M\x1b[<0;1;1M\x1b[<35;0;0M").send("x").expect("Mouse off");
    assert_eq!(pty.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "--no-mouse");
    assert_eq!(pty.expect_selected("3").screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn a_dumb_terminal_gets_a_whole_game_in_plain_mode() {
    let sandbox = Sandbox::new();
    let mut command = pty::command(PROGRAM, "", sandbox.path());
    command.env("TERM", "dumb");
    let mut pty = Pty::spawn(command, 80, 24);
    assert!(pty.expect("Black:").send("0\n1\n0\n1\n0\n1\n0\n").exit().success());
    let output = pty.take_output();
    assert!(output.ends_with("Black wins!\r\n") && !output.contains('\x1b'));
    assert_eq!(sandbox.saved_games().len(), 1);
}

#[test]
fn no_fragment_of_a_sequence_acts_as_a_key() {
    let (sandbox, mut pty) = std::iter::repeat_with(|| {
        let sandbox = Sandbox::new();
        let mut pty = start(&sandbox, "--moves 00");
        pty.expect_selected("3");
        for (sequence, column) in [("\x1b[C", "4"), ("\x1b[<35;9;10M", "1")] {
            let ((start, rest), began) = (sequence.split_at(1), Instant::now());
            pty.send(start);
            std::thread::sleep(Duration::from_millis(5));
            pty.send(rest);
            // A busy machine may have held the rest back for so long that the Esc was rightly a key.
            (began.elapsed() < Duration::from_millis(50)).then(|| pty.expect_selected(column))?;
        }
        Some((sandbox, pty))
    })
    .find_map(|attempt| attempt)
    .unwrap();
    // The move shows that the paste has been read, so one Ctrl-C arrives alone. A second could find the terminal
    // restored, which would then throw away the program's last output.
    pty.send("\r\x1b[200~never ended").expect("White to move");
    assert!(pty.send("\x03").exit().success() && pty.is_restored());
    assert!(sandbox.saved_games()[0].ends_with("\n0 0 1\n"));
}

#[test]
fn a_terminal_whose_symbols_are_wide_gets_ascii() {
    let sandbox = Sandbox::new();
    let mut pty = start(&sandbox, "");
    assert!(pty.expect_selected("3").take_output().contains("\x1b[6n"));
    pty.send("\x1b[2;2R4").expect_selected("4");
    assert!(!pty.screen().contents().is_ascii());
    assert!(pty.send("\x1b[2;3R5").expect_selected("5").screen().contents().is_ascii());
}

#[test]
fn the_linux_console_is_sent_only_what_its_fonts_have() {
    on_every_screen(
        |command| command.env("TERM", "linux"),
        |pty| {
            let output = pty.take_output().replace(|c| "·×•…‹›←↑→↓─━│┃┌┐└┘├┤┏┓┗┛█░▲▼▶◀".contains(c), "");
            assert!(output.is_ascii(), "{output}");
        },
    );
}

#[test]
fn explore_saves_its_variations_and_gives_the_terminal_back() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "players: Ada, cpu:1\n3 3 4");
    let mut pty = start(&sandbox, "explore game.txt --speed 20");
    pty.expect("can only lower")
        .send("\r")
        .expect("Analysis")
        .expect("Best: ")
        .send("[2\r")
        .expect("In a variation")
        .send("q");
    assert!(pty.exit().success() && pty.is_restored());
    assert!(sandbox.read("game.txt").ends_with("\n3 3 4 (2)\n"), "the computer has not moved");

    let mut pty = start(&sandbox, "explore");
    pty.expect("None yet").send("3\r").expect("In a variation").send("q").expect("Open it with");
    assert!(pty.exit().success() && sandbox.saved_games()[0].ends_with("\n(3)\n"));
    assert!(sandbox.run("resume", "").err.contains("no unfinished game"));
}

#[test]
fn plain_focus_names_its_players_in_colour_unless_asked_not_to() {
    for (no_colour, wants_colour) in [("", true), ("1", false)] {
        let sandbox = Sandbox::new();
        let mut command = pty::command(PROGRAM, "focus --plain", sandbox.path());
        command.env("NO_COLOR", no_colour);
        let output = Pty::spawn(command, 80, 24).expect("Green: 0 in reserve").take_output();
        let is_red = output.contains("\x1b[31mRed\x1b[0m: 0 in reserve");
        assert_eq!([is_red, output.contains('\x1b')], [wants_colour; 2]);
    }
}
