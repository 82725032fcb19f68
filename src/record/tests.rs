use proptest::prelude::*;

use super::*;
use crate::games::topsy::Move;
use crate::rules::Ignore;
use crate::session::{Command, MOST_MOVES, Refusal};
use crate::testing::{damaged, seeded, session};

const CLEAN: &str = "game: topsy-turvy\nformat: 1\nwidth: 12\nheight: 6\nrun: 4\nrepetition: 3\n\
                     players: Ada Ł, cpu:3\n\n3 3 A ! 2 ^\n";

/// The record as this program would write it, or why it is refused.
fn rewritten(bytes: &[u8]) -> Result<String, String> {
    let rewrite = |record: Record| record.open().map(|(session, notes)| write(&session, &notes));
    Record::parse(bytes).and_then(rewrite).map_err(|error| error.to_string())
}

#[test]
fn records_read_the_same_however_they_were_typed_or_saved() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect();
    let typed = [
        CLEAN.to_owned(),
        CLEAN.to_uppercase().replace("ADA", "Ada"),
        CLEAN.replace(" A !", " a !"),
        CLEAN.replace(':', "  :\t"),
        CLEAN.replace(": ", ":"),
        CLEAN.replace('\n', "\n\n  "),
        CLEAN.replace("\n\n", "\n").trim_end().to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace("3 3 A ! 2 ^", "33@10!2^"),
        CLEAN.replace("3 3 A ! 2 ^", "3,3; A,\n!;2,^,"),
        format!("\u{feff}{CLEAN}"),
    ];
    for bytes in
        typed.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(rewritten(&bytes).as_deref(), Ok(CLEAN), "{:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn an_empty_record_is_the_default_board() {
    assert_eq!(rewritten(b"").unwrap(), "game: topsy-turvy\nformat: 1\nwidth: 8\nheight: 8\nrun: 4\n\n");
}

#[test]
fn every_refusal_names_the_line_the_text_and_the_reason() {
    let cases: [(&[u8], &str); 12] = [
        (b"\ncolour: red", "line 2, 'colour: red': unknown key"),
        (b"run: 3\nRun: 4", "line 2, 'Run: 4': run is repeated: it was given on line 1"),
        (b"shape: hex\nformat: 3", "line 2, 'format: 3': this format is newer"),
        (b"game: chess", "line 1, 'game: chess': there is no game 'chess'"),
        (b"width: 0", "line 1, 'width: 0': width must be a number from 1 to 1024, not '0'"),
        (b"width: 2\nheight: 3", "line 2, 'height: 3': a run of 4 does not fit"),
        (b"repetition: 1", "line 1, 'repetition: 1': repetition must be off or a number from 2"),
        (b"players: Ada", "line 1, 'players: Ada': this game has 2 seats, but the list names 1 player"),
        (b"3\n4 9", "line 2, move 3, '9': there is no column 9"),
        (b"3 .\n\n4", "line 3, move 3, '4': the game is over"),
        (b"3 \x1b[2J", r"line 1, move 2, '\u{1b}': a move is"),
        (b"\nplayers: Zo\xeb, Ada", "line 2, 'players: Zo?': this is not UTF-8"),
    ];
    for (bytes, expected) in cases {
        let refusal = rewritten(bytes).unwrap_err();
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn comments_keep_their_places_and_outlive_their_moves() {
    let record = Record::parse(b"# Club night\nrun: 5\n3 3\n# a trap\n4 4\n# resigns soon").unwrap();
    let (mut session, notes) = record.open().unwrap();
    session.apply(Command::Play(Move::Disarray.into(), None), &mut Ignore).unwrap();
    let text = write(&session, &notes);
    assert!(
        text.starts_with("# Club night\ngame:") && text.ends_with("3 3\n# a trap\n4 4\n# resigns soon\n!\n")
    );
    session.apply(Command::Rewind(1), &mut Ignore).unwrap();
    assert!(write(&session, &notes).ends_with("\n\n3\n# a trap\n# resigns soon\n"));
}

#[test]
fn format_2_is_written_as_it_was_read() {
    for text in [
        include_str!("../../tests/fixtures/topsy-turvy-format-2.txt"),
        include_str!("../../tests/fixtures/focus-format-2.txt"),
    ] {
        assert_eq!(rewritten(text.as_bytes()).unwrap(), text);
        assert_eq!(rewritten(text.replace('\n', " \r\n\r\n").replace('(', "( ").as_bytes()).unwrap(), text);
    }
}

#[test]
fn variations_and_comments_read_as_people_type_them() {
    for (typed, moves) in [
        ("33(4,4)(5){ a\n# b\nrun: c }4", "3 3 {a # b run: c} (4 4) (5) 4"),
        ("(3 4) (3 5)", "(3 4 (5))"),
        ("3 (3 4) 4 (5)", "3 4 (5)"),
        ("3 {one} {two \x1b} 4 () {}", r"3 {one two \\u{1b\}} 4"),
    ] {
        let text = rewritten(typed.as_bytes()).unwrap();
        assert!(text.contains("format: 2") && text.ends_with(&format!("\n\n{moves}\n")), "{text}");
    }
    assert!(rewritten(b"format: 2\nclock: off\n3 {} ()").unwrap().contains("format: 1"));
}

#[test]
fn a_fault_in_format_2_names_its_line() {
    let deep = "3 (4 ".repeat(2000).replace("(4 3", "(! !");
    for (text, expected) in [
        ("3\n(4 4", "line 2, '(': there is no ) to close this"),
        ("3 4)", "line 1, ')': there is no ( for this to close"),
        ("3 {oh\n\n4", r"line 1, '{oh\n\n4': there is no } to close this"),
        ("3 {a\nb}\n(9)", "line 3, move 1, '9': there is no column 9"),
        ("3 ((4))", "line 1, '(': a variation follows the move that it replaces"),
        (
            "3 [2:00]",
            "line 1, '[2:00]': a clock's reading follows a move of the game, and needs the key clock",
        ),
        ("clock: 3\n3 [soon]", "line 2, '[soon]': a clock's reading is minutes and seconds"),
        ("ending: red resigned", "line 1, 'ending: red resigned': an ending is agreed, or a seat"),
        ("ending: agreed\n0101010", "line 1, 'ending: agreed': the game is over"),
        (
            "ending: black resigned, white timeout",
            "line 1, 'ending: black resigned, white timeout': the game is over",
        ),
        ("position: 2x2r2:b1w1b2:w", "line 1, 'position: 2x2r2:b1w1b2:w': the position's column 0 is taller"),
        ("position: 7x6r4c:b1b2:w", "line 1, 'position: 7x6r4c:b1b2:w': under classic rules"),
        (&deep, "line 1, '(': a record holds at most"),
    ] {
        let refusal = rewritten(text.as_bytes()).unwrap_err();
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn a_replay_tells_how_far_it_is_and_can_be_stopped() {
    let mut heard = Vec::new();
    let stopped = Record::parse(b"0 1 2 3 ").unwrap().open_watched(&mut |share| {
        heard.push(share);
        if share < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(stopped.is_err() && heard == [0.0, 0.25, 0.5]);
}

#[test]
fn a_source_past_the_limit_is_refused() {
    assert!(read_limited(std::io::repeat(b' '), None).is_err());
    assert!(read_limited(std::io::empty(), Some(5 << 20)).is_err());
}

/// Pieces of records, which reach deeper into the reader than random bytes do.
fn fragments() -> impl Strategy<Value = Vec<u8>> {
    let words = "game: |focus|reef|format: |width: |height: |run: |seats: |deck: |captures: |players: |repetition: |cpu|\
                 ,|:|@|!|^|.|#|-|\n| |0|1|3|1024|99999999999999999999|é|b7|c7|(|)|(|)|{|}|[|]|\\|clock: |ending: |time-left: |position: |black |resigned|agreed|8x8r4:|b1|w1|/|:b|take|play|r1j2";
    let word = prop::sample::select(words.split('|').collect::<Vec<_>>());
    prop::collection::vec(word, 0..14).prop_map(|words| words.concat().into_bytes())
}

/// Whole records and positions with a few characters changed, which reach deeper still.
fn damaged_records() -> impl Strategy<Value = String> {
    let samples = vec![
        include_str!("../../tests/fixtures/topsy-turvy-format-2.txt"),
        include_str!("../../tests/fixtures/focus-format-2.txt"),
        include_str!("../../tests/fixtures/reef-format-1.txt"),
        "7x6r4:///b1w1/b2:w",
        "2tfc6:b7=rrg,c7=g,d4=r:1,0:0,2:g",
        "4p:b7=rby,c7=g,d4=r,e5=b:1,0x,0,1:0,2,0,0:r",
        "game: topsy-turvy; width: 7; height: 6; 3 3 4 ! 2 ^",
        "https://connect4.gamesolver.org/?pos=4453",
        "1. d1 d2 2. e1 c1",
    ];
    damaged(samples, "[0-9a-gprtwxy:,;=/(){}\\[\\]!^.@ \n×é-]{0,2}")
}

/// The same for drawn boards and for JSON.
fn damaged_drawings() -> impl Strategy<Value = String> {
    let samples = vec![
        ". . . .\n. o . .\n* * . o\n0 1 2 3\nWhite to move.",
        "+---+---+---+\n2 | X |   |   | 2\n1 | O | X |   | 1\n+---+---+---+",
        "│⚪️⚪️⚪️│\n│🔴🟡⚪️│",
        "[[0, 0, 0], [1, 2, 0]]",
        "b,b,b,b,b,b,b,b,b,b,b,b,x,o,b,b,b,b,x,o,x,o,x,o,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,win",
        "{'board': [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0], 'mark': 2}",
        r#"{"game": "topsy-turvy", "position": "7x6r4:///b1w1/b2:w", "to_move": "white"}"#,
        r#"{"game": "topsy-turvy", "board": ["...", "*o."], "to_move": "black"}"#,
    ];
    damaged(samples, "[012bxo*.,:|+{}\\[\\]'\" \n\r\t\x1b│●🔴İ\u{fe0f}-]{0,2}")
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn fuzzed_pastes_open_or_are_refused_in_printable_words(text in prop_oneof![damaged_records(), damaged_drawings()]) {
        let pasted = Record::default().with_text(&text);
        let opened = pasted.and_then(|record| record.open().map(|(session, _)| write_line(&session, session.turns())));
        match opened {
            Ok(line) => prop_assert!(rewritten(line.as_bytes()).is_ok(), "{line}"),
            Err(refusal) => prop_assert!(!refusal.to_string().contains(crate::text::is_control), "{refusal:?}"),
        }
    }

    #[test]
    fn fuzzed_bytes_are_read_or_refused_in_printable_words(bytes in prop_oneof![any::<Vec<u8>>(), fragments(), damaged_records().prop_map(String::into_bytes), damaged_drawings().prop_map(String::into_bytes)]) {
        match rewritten(&bytes) {
            Ok(text) => prop_assert_eq!(rewritten(text.as_bytes()), Ok(text)),
            Err(refusal) => prop_assert!(!refusal.contains(crate::text::is_control), "{refusal:?}"),
        }
    }
}

#[test]
fn a_record_that_is_nearly_full_takes_only_the_moves_that_it_can_be_opened_with() {
    // Each variation is a drop and then disarrays, and stops short of the move limit.
    let with_moves = |total: usize| {
        let variation = |column: usize| format!("({column}{}) ", " !".repeat((total - 4) / 4 - 1));
        session(&format!("7 {} 7 7 7", (0..4).map(variation).collect::<String>()))
    };
    let play = |game: &mut Session| game.apply(Command::Play(Move::Disarray.into(), None), &mut Ignore);
    let mut roomy = with_moves(200_000);
    assert_eq!(play(&mut roomy), Ok(()));
    assert_eq!(session(&write(&roomy, &Notes::default())).tree().moves(), 200_001);
    assert_eq!(play(&mut with_moves(MOST_MOVES)), Err(Refusal::RecordFull));
}
