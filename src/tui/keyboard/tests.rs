use std::time::Duration;

use crossterm::event::Event;

use super::{Keyboard, Report};
use crate::testing::fuzz_factor;
use crate::time::Time;
use crate::tui::keymap::Key;

/// Each piece arrives so many milliseconds after the one before, and the loop wakes whenever it is asked to.
fn read(pieces: &[(u64, &[u8])]) -> String {
    let (mut keyboard, mut now, mut events) =
        (Keyboard::new(20), Time::EPOCH + Duration::from_secs(5), Vec::new());
    for &(pause, bytes) in pieces.iter().chain(&[(5000, &[][..])]) {
        now += Duration::from_millis(pause);
        if let Some(time) = keyboard.wake_at().filter(|&time| time <= now) {
            events.extend(keyboard.read(&[], time));
        }
        events.extend(keyboard.read(bytes, now));
    }
    let spell = |event| match event {
        Report::Event(Event::Key(event)) => Key::pressed(event).unwrap().to_string(),
        Report::Event(Event::Mouse(event)) => format!("{:?}@{},{}", event.kind, event.column, event.row),
        Report::Event(Event::Paste(text)) => format!("{text:?}"),
        Report::Event(other) => format!("{other:?}"),
        other => format!("{other:?}"),
    };
    events.into_iter().map(spell).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_sequence_reads_the_same_wherever_it_is_cut() {
    let cases = [
        ("\x1b[C", "Right"),
        ("\x1bOP", "F1"),
        ("\x1b[[A", "F1"),
        ("\x1b[17~", "F6"),
        ("\x1b[1;5D", "Ctrl-Left"),
        ("\x1b[<0;12;7M", "Down(Left)@11,6"),
        ("\x1b[M #$", "Down(Left)@2,3"),
        ("\x1b[200~q\r\x1b[201~", r#""q\r""#),
        ("ж", "ж"),
        ("\x1b[3$3", "Delete 3"),
        ("\x1b[7^", "Home"),
        ("\x1bOw", "End"),
        ("\x1b[O", "FocusLost"),
        ("\x1b[2;3R", "WideSymbols"),
        ("\x1b[2;2R3", "3"),
        ("\x1b[?62;22c3", "3"),
        ("\x1b[?62;4c3", "Answer(Speaks(Sixel)) 3"),
        ("\x1b[99;99x3", "3"),
    ];
    for (sequence, wanted) in cases {
        for cut in 0..sequence.len() {
            let (first, second) = sequence.as_bytes().split_at(cut);
            assert_eq!(read(&[(0, first), (5, second)]), wanted, "{sequence:?} cut at {cut}");
        }
        assert_eq!(read(&Vec::from_iter(sequence.as_bytes().chunks(1).map(|byte| (40, byte)))), wanted);
    }
}

#[test]
fn the_late_rest_of_a_sequence_is_never_typed() {
    assert_eq!(read(&[(0, b"\x1b"), (400, b"[C")]), "Esc Right");
    assert_eq!(read(&[(0, b"\x1b[<35;1"), (3000, b"0;4M")]), "Moved@9,3");
    assert_eq!(
        read(&[(0, b"\x1b]11;rgb:dd/dd/dd\x1b\\\x1b]10;?\x07q")]),
        "Answer(Background(Rgba([221, 221, 221, 255]))) q"
    );
}

#[test]
fn esc_is_a_key_when_nothing_goes_with_it() {
    assert_eq!(read(&[(0, b"\x1b")]), "Esc");
    assert_eq!(read(&[(0, b"\x1b"), (200, b"[")]), "Esc [");
    assert_eq!(read(&[(0, b"\x1b"), (10, b"q")]), "Esc q");
    assert_eq!(read(&[(0, b"\x1b\x1b[A\x1b\x1b")]), "Esc Up Esc Esc");
}

#[test]
fn esc_and_the_next_key_are_both_kept_when_they_come_in_one_read() {
    for (next, name) in
        [("\r", "Enter"), (" ", "Space"), ("q", "q"), ("ж", "ж"), ("]q", "] q"), ("[\r", "[ Enter")]
    {
        assert_eq!(read(&[(0, format!("d\x1b{next}").as_bytes())]), format!("d Esc {name}"));
    }
}

#[test]
fn nothing_unfinished_swallows_the_keys_that_follow() {
    assert_eq!(read(&[(0, b"\x1b[200~3 3"), (300, b"q")]), r#""3 3" q"#);
    assert_eq!(read(&[(0, b"\x1b[200~3"), (1, b"\x03")]), r#""3" Ctrl-C"#);
    assert_eq!(
        read(&[(0, b"\x1b[200~3"), (900, b" 3 4 4 5 5 q\x1b[2"), (900, b"01~")]),
        r#""3 3 4 4 5 5 q""#
    );
    assert_eq!(read(&[(0, b"\x1b[1;"), (1, b"\x1a")]), "Ctrl-Z");
    assert_eq!(read(&[(0, b"\x1b]"), (1500, b"q")]), "Esc ] q");
    assert_eq!(read(&[(0, b"\xd0q")]), "q");
}

#[test]
fn a_long_paste_is_cut_and_still_ends() {
    let paste = format!("\x1b[200~{}\x1b[201~q", "x".repeat(1000));
    assert_eq!(read(&[(0, paste.as_bytes())]), format!("{:?} q", "x".repeat(21)));
}

#[test]
fn fuzz_any_bytes_leave_ctrl_c_working() {
    let pieces: Vec<&[u8]> = b"\x1b \x1b[ \x1b[< \x1b[M \x1bO \x1b] \x1bP 200~ 0 1 255 65536 ; : ? > $ M m u ~ R y A \xf0 \x9f \xff \0"
        .split(|&byte| byte == b' ')
        .collect();
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 * fuzz_factor() {
        let junk: Vec<u8> =
            (0..dice.usize(..9)).flat_map(|_| pieces[dice.usize(..pieces.len())]).copied().collect();
        assert!(read(&[(0, &junk), (100, b"\x03")]).ends_with("Ctrl-C"), "{junk:?}");
    }
}
