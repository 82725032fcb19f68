//! What people paste from other programs and from each other.

use super::{Doubt, Record, write};
use crate::games::GameKind;
use crate::rules::Options;

/// Black has column 3, White is on top of it, and Black has column 4.
const SMALL: &str = "7x6r4:///b1w1/b2:w";
const ROWS: [&str; 6] = [".......", ".......", ".......", ".......", "...o...", "...xx.."];

/// The position that a text leads to, and any doubts. It must be the same as a file and as `--moves` or a paste.
fn read(text: &str) -> Result<(String, Vec<Doubt>), String> {
    let open = |record: Record| {
        record
            .open()
            .map(|(session, notes)| (session.live().position().write_position().unwrap(), notes.doubts))
    };
    let new_game = Record::new(GameKind::Topsy, Options::default(), Vec::new(), None);
    let [as_a_file, as_a_paste] = [Record::parse(text.as_bytes()), new_game.with_text(text)]
        .map(|record| record.and_then(open).map_err(|error| error.to_string()));
    assert_eq!(as_a_file.as_ref().ok(), as_a_paste.as_ref().ok(), "{text}");
    as_a_file
}

fn drawn(marks: [&str; 3], between: &str, [left, right]: [&str; 2]) -> String {
    let mark = |cell| marks[".xo".find(cell).unwrap()];
    ROWS.map(|row| format!("{left}{}{right}\n", Vec::from_iter(row.chars().map(mark)).join(between))).concat()
}

#[test]
fn a_drawn_board_reads_as_its_position_and_says_what_was_assumed() {
    let drawings = [
        drawn([".", "X", "O"], " ", ["", ""]),
        drawn([".", "*", "o"], " ", ["", ""]) + "0 1 2 3 4 5 6\nWhite to move.\n",
        drawn(["_", "R", "Y"], "", ["  ", "\r"]),
        drawn([" ", "X", "O"], " | ", ["| ", " |"])
            + "+---+---+---+---+---+---+---+\n  1   2   3   4   5   6   7",
        drawn([" ", "x", "o"], "│", ["│", "│"]).replace('\n', "\n├─┼─┼─┼─┼─┼─┼─┤\n"),
        drawn(["-", "x", "o"], " ", ["", ""]),
        drawn(["0", "1", "2"], " ", ["", ""]),
        drawn(["0", "1", "2"], "", ["", ""]),
        format!("[{}]", drawn(["0", "1", "2"], ", ", ["[", "],"])),
        drawn(["⚪", "🔴", "🟡"], "", ["", ""]) + "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣",
        "# From the club\nrun: 4\n".to_owned() + &drawn([".", "x", "o"], "", ["", ""]),
    ];
    for drawing in drawings {
        let (position, doubts) = read(&drawing).unwrap_or_else(|error| panic!("{error}\n{drawing}"));
        assert_eq!(position, SMALL, "{drawing}");
        assert!(doubts[0].to_string().contains("7x6 board with White to move"), "{doubts:?}");
    }
}

#[test]
fn connect_x_and_the_uci_data_set_read_as_connect_four() {
    let flat = drawn(["0", "1", "2"], ", ", ["", ","]).replace('\n', " ");
    let flat = flat.trim_end_matches([',', ' ']);
    let columns = ["b,".repeat(18), "x,o,b,b,b,b,x,".into(), "b,".repeat(17), "win".into()].concat();
    for text in [
        format!(r#"{{"board": [{flat}], "mark": 2}}"#),
        format!("{{'remainingOverageTime': 60, 'step': 3, 'board': [{flat}], 'mark': 2}}"),
        format!("[{flat}]"),
        columns,
    ] {
        assert_eq!(read(&text).unwrap().0, SMALL.replace("r4", "r4c"), "{text}");
    }
}

#[test]
fn other_json_and_impossible_drawings_are_refused_by_name() {
    for (text, reason) in [
        (r#"{"board": [0,0,1,2], "mark": 2}"#, "not the 42 cells of ConnectX"),
        (r#"{"game": "focus", "position": "x"}"#, "this is JSON"),
        ("{\n  \"moves\": [3, 3]\n}", "this is JSON"),
        (r#"[{"id": 1}]"#, "this is JSON"),
        (". x .\n. . .\n. o .", "over an empty cell"),
        (". . .\n. x\n. o .", "not all as long"),
    ] {
        assert!(read(text).is_err_and(|error| error.contains(reason)), "{text}: {:?}", read(text));
    }
}

#[test]
fn digits_that_are_both_moves_and_a_board_stay_moves_with_a_warning() {
    let as_moves = read("0 0 0 1 0 2").unwrap().0;
    assert_eq!(read("0 0 0\n1 0 2"), Ok((as_moves, vec![Doubt::MaybeDrawn])));
}

#[test]
fn moves_read_the_same_in_other_programs_dress() {
    let clean = read("3 3 4 4");
    for text in [
        "[Event \"Club [A]\"]\n[Site \"?\"]\n\n1. 3 3 2. 4 4 1-0",
        "1. d1 d2 2. e1 e2 0-1\n",
        "3 3 4 4 1/2-1/2",
        "[3, 3, 4, 4]",
        "[\n  \"3\",\n  \"3\", \"4\", \"4\"\n]",
        "1) 3 3 2) 4 4",
        "1) 3 3 (2)\n2) 4 4",
        "1. 3 2. 3 3. 4 4. 4",
        "1. 3 {Why not?} 1... 3 2. 4 4",
        "3\u{200b} 3 \u{200f}4 4",
    ] {
        assert_eq!(read(text), clean, "{text}");
    }
}

#[test]
fn a_mark_of_praise_that_was_read_as_a_move_is_pointed_out() {
    for text in ["1. d1 d2 2. e1! e2 3. c1 c2", "1. d1 d2 2. e1! e2"] {
        assert_eq!(read(text).unwrap().1, [Doubt::MoveNumber(2)], "{text}");
    }
    assert_eq!(read("1. 3 3 2. ! 4 3. 5").unwrap().1, []);
}

#[test]
fn a_comment_before_a_variations_first_move_stays_with_that_move() {
    let (session, notes) =
        Record::parse(b"[Event \"Club\"]\n3 3 {Solid.} ({Bolder is} 4) 4").unwrap().open().unwrap();
    let text = write(&session, &notes);
    assert!(
        text.starts_with("# [Event \"Club\"]\n") && text.ends_with("\n3 3 {Solid.} (4 {Bolder is}) 4\n"),
        "{text}"
    );
}
