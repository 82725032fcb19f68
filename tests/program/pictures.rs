//! `show --picture`, and what a real terminal is left with after pictures.

use std::fs;
use std::io::Cursor;

use crate::sandbox::Sandbox;

const GAME: &str = "players: Ada, Bob\n3 3 4 ! 2 ^ 0 6 0 6 0 5 0";
const FOCUS: &str = include_str!("../fixtures/focus-format-1.txt");
const REEF: &str = include_str!("../fixtures/reef-format-1.txt");

fn picture(record: &str, name: &str, flags: &str) -> Vec<u8> {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.output(&format!("show - --picture {name} {flags}"), record), "");
    fs::read(sandbox.place(name)).unwrap()
}

/// Red, green and blue for each pixel.
fn still(record: &str, flags: &str) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(picture(record, "game.PNG", flags))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((info.width, info.height, info.color_type), (1640, 1040, png::ColorType::Rgb));
    pixels
}

#[test]
fn a_still_shows_the_position_in_its_theme() {
    let [dark, light] = ["--theme dark", "--theme light"].map(|flags| still(GAME, flags));
    assert!(dark[1] < 64 && light[1] > 192);
    assert!(still("3", "") == still("3", "") && still("3", "") != still("4", ""));
    assert!(still(FOCUS, "") != still("game: focus", ""));
}

#[test]
fn a_still_of_reef_hides_the_hands() {
    let (dealt, _) = REEF.split_once("take:").unwrap();
    let swapped = dealt.replace("deck: 20 31 21 22", "deck: 21 22 20 31");
    let hands = |record: &str| Sandbox::new().json("show - --json", record)["hands"].take();
    assert!(hands(dealt) != hands(&swapped) && still(dealt, "") == still(&swapped, ""));
}

#[test]
fn a_film_moves_and_ends_on_a_long_rest() {
    for record in [GAME, FOCUS, REEF] {
        let decoder = gif::Decoder::new(Cursor::new(picture(record, "game.gif", ""))).unwrap();
        assert_eq!((decoder.width(), decoder.height(), decoder.repeat()), (820, 520, gif::Repeat::Infinite));
        let delays = Vec::from_iter(decoder.into_iter().map(|frame| frame.unwrap().delay));
        // Viewers slow down a frame that asks for less than two hundredths of a second.
        assert!(
            delays.len() > 15 && delays.iter().all(|&delay| delay >= 2) && delays[delays.len() - 1] >= 300
        );
    }
}

#[test]
fn a_picture_that_cannot_be_made_is_named_and_nothing_is_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.png", "precious");
    for (flags, status, cause) in [
        ("mine.png", 1, "mine.png already exists"),
        ("game.jpg", 2, "must end in .png"),
        ("nowhere/game.png", 1, "nowhere"),
        ("game.png --theme nonesuch", 2, "nonesuch"),
    ] {
        let run = sandbox.run(&format!("show - --picture {flags}"), GAME);
        assert!(
            run.status == Some(status) && run.err.contains(cause),
            "{flags}: {:?} {}",
            run.status,
            run.err
        );
    }
    assert_eq!(
        (sandbox.read("mine.png").as_str(), fs::read_dir(sandbox.path()).unwrap().count()),
        ("precious", 1)
    );
}

#[cfg(unix)]
mod at_a_terminal {
    use rustix::process::Signal;

    use super::*;
    use crate::job_control::shell;
    use crate::pty::Pty;
    use crate::terminal::start;

    /// What a terminal answers, what starts a picture on it, and what takes them all away.
    const PROTOCOLS: [(&str, &str, &str); 2] = [
        ("\x1b[6;20;10t\x1b_Gi=31;OK\x1b\\", "\x1b_Ga=p", "\x1b_Ga=d,d=A"),
        ("\x1b[6;20;10t\x1b[?62;4c", "\x1bP0;1q", "\x1b[2J"),
    ];

    /// Gives all the output so far.
    fn output_until(pty: &mut Pty, wanted: &str) -> String {
        let mut output = String::new();
        pty.wait_until(wanted, |pty| {
            output += &pty.take_output();
            output.contains(wanted)
        });
        output
    }

    #[test]
    fn every_exit_takes_the_pictures_away() {
        let exits: [fn(&mut Pty) -> &mut Pty; 4] = [
            |pty| pty.send("q"),
            |pty| pty.send("\x03"),
            |pty| pty.signal(Signal::TERM),
            |pty| pty.signal(Signal::INT),
        ];
        for ((answer, picture, erasure), exit) in
            PROTOCOLS.into_iter().flat_map(|one| exits.map(|exit| (one, exit)))
        {
            let sandbox = Sandbox::new();
            let mut pty = start(&sandbox, "--graphics auto");
            let mut output = output_until(pty.expect("to move").send(answer), picture);
            exit(&mut pty).exit();
            output += &pty.take_output();
            assert!(output.rfind(picture) < output.rfind(erasure) && pty.is_restored());
            assert!(
                output.rfind(erasure) < output.rfind("\x1b[?1049l"),
                "the shell's own screen was cleared"
            );
        }
    }

    #[test]
    fn suspending_takes_the_pictures_away_and_resuming_brings_them_back() {
        for (answer, picture, erasure) in PROTOCOLS {
            let sandbox = Sandbox::new();
            let mut pty = shell(&sandbox, r#""$0"; echo stopped; read _; fg"#);
            let output = output_until(pty.expect("to move").send(answer), picture)
                + &output_until(pty.send("\x1a"), "stopped");
            assert!(output.rfind(picture) < output.rfind(erasure) && pty.is_restored());
            output_until(pty.send("\n"), picture);
            assert!(pty.send("q").exit().success());
        }
    }
}
