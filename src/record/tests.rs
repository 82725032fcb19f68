use proptest::prelude::*;

use super::*;
use crate::games::topsy::{Move, Position};
use crate::games::with_game;
use crate::testing::seeded;

const CLEAN: &str = "game: topsy-turvy\nformat: 1\nwidth: 12\nheight: 6\nrun: 4\nrepetition: 3\n\
                     players: Ada Ł, cpu:3\n\n3 3 A ! 2 ^\n";

/// The record as this program would write it, or why it is refused.
fn rewritten(bytes: &[u8]) -> Result<String, String> {
    let rewrite = |record: Record| {
        with_game!(record.kind, G => {
            record.open::<G>().map(|(session, notes)| write(&session, &notes))
        })
    };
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
        (b"shape: hex\nformat: 2", "line 2, 'format: 2': this format is newer"),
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
    let (mut session, notes) = record.open::<Position>().unwrap();
    session.apply(Command::Play(Move::Disarray), &mut Ignore).unwrap();
    let text = write(&session, &notes);
    assert!(
        text.starts_with("# Club night\ngame:") && text.ends_with("3 3\n# a trap\n4 4\n# resigns soon\n!\n")
    );
    for _ in 0..4 {
        session.apply(Command::Undo, &mut Ignore).unwrap();
    }
    assert!(write(&session, &notes).ends_with("\n\n3\n# a trap\n# resigns soon\n"));
}

#[test]
fn a_source_past_the_limit_is_refused() {
    assert!(read_limited(std::io::repeat(b' '), None).is_err());
    assert!(read_limited(std::io::empty(), Some(5 << 20)).is_err());
}

/// Pieces of records, which reach deeper into the reader than random bytes do.
fn fragments() -> impl Strategy<Value = Vec<u8>> {
    let words = "game: |focus|reef|format: |width: |height: |run: |seats: |deck: |captures: |players: |repetition: |cpu|\
                 ,|:|@|!|^|.|#|-|\n| |0|1|3|1024|99999999999999999999|é|b7|c7|take|play|r1j2";
    let word = prop::sample::select(words.split('|').collect::<Vec<_>>());
    prop::collection::vec(word, 0..14).prop_map(|words| words.concat().into_bytes())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn fuzzed_bytes_are_read_or_refused_in_printable_words(bytes in prop_oneof![any::<Vec<u8>>(), fragments()]) {
        match rewritten(&bytes) {
            Ok(text) => prop_assert_eq!(rewritten(text.as_bytes()), Ok(text)),
            Err(refusal) => prop_assert!(!refusal.contains(crate::text::is_control), "{refusal:?}"),
        }
    }
}
