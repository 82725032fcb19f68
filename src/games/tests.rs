//! Properties that every game must have, over seeded random play.

use proptest::prelude::*;

use super::AnyMove;
use crate::record::{self, Notes};
use crate::rules::Numbering::FromZero;
use crate::rules::{Game, Ignore};
use crate::session::{Command, Session};
use crate::testing::{seeded, session};

const SETUPS: &[&str] = &[
    "",
    "width: 70\nheight: 2\nrun: 3\nrepetition: 2\nplayers: Zoë #1, cpu:2",
    "width: 4\nheight: 3\nclassic: yes\nplayers: human, a: b",
    "game: focus\nrepetition: 3\ncaptures: 2",
    "game: focus\nseats: 3\nrules: taxicab",
    "game: focus\nseats: 4\nplayers: a, b, c, cpu",
    "game: focus\nteams: yes\ncaptures: 3",
    "game: focus\ndraws: first\nrepetition: 2",
    include_str!("../../tests/fixtures/reef-format-1.txt"),
];

fn play_at_random(setup: &str, seed: u64) {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut game = session(setup);
    // Moves met on the way, most of which are illegal by now.
    let mut known = Vec::new();
    let first_turn = game.turns().len();
    let mut positions = vec![game.referee().game().clone()];
    while !game.status().is_over() && game.turns().len() < first_turn + 120 {
        let legal = game.referee().legal_moves();
        let mv = *dice.choice(&legal).expect("an unfinished game has a move");
        known.extend((0..3).filter_map(|_| dice.choice(&legal)).copied());
        for &candidate in &known {
            let mut trial = game.referee().game().clone();
            let is_accepted = trial.apply(candidate, &mut Ignore).is_ok();
            assert_eq!(is_accepted, legal.contains(&candidate), "{candidate}");
            assert!(is_accepted || trial == *game.referee().game(), "a refusal changed the position");
        }
        let mv = if dice.u8(..) == 0 { AnyMove::Forfeit } else { mv };
        let position = game.live().position();
        assert_eq!(position.read_move(FromZero, &mv.to_string()).ok(), Some(mv));
        for text in [
            mv.describe(game.numbering()),
            mv.describe(game.numbering()).to_lowercase(),
            mv.write(game.numbering()),
        ] {
            // On so wide a board, a column's name has its own case.
            let has_lost_its_case = setup.contains("width: 70") && text.starts_with("column");
            assert!(has_lost_its_case || position.read_typed(&text).ok() == Some(mv), "{text}");
        }
        game.apply(Command::Play(mv, None), &mut Ignore).unwrap();
        positions.push(game.referee().game().clone());
        check_the_positions_text(&game, mv);
    }
    check_the_record(&game);
    for position in positions.iter().rev().skip(1) {
        game.apply(Command::Rewind(game.turns().len() - 1), &mut Ignore).unwrap();
        assert_eq!(
            (game.referee().game(), game.referee().game().fingerprint()),
            (position, position.fingerprint())
        );
    }
}

/// A forfeit that ends the game leaves no mark on the board.
fn check_the_positions_text(game: &Session, last: AnyMove) {
    let position = game.live().position();
    let Some(text) = position.write_position().filter(|_| last != AnyMove::Forfeit) else { return };
    let setup = game.kind().read_setup(&game.kind().position_options(&text).unwrap()).unwrap();
    let read = setup.read_position(&text).unwrap();
    assert_eq!((read.write_position(), read.status()), (Some(text), position.status()));
    assert!(position.status().is_over() || (&read, read.fingerprint()) == (position, position.fingerprint()));
}

/// Every move that can be written in any of the games, with Reef's plays kept to those of one card.
fn every_writable_move(card: &str) -> Vec<String> {
    let cells = |columns: &str, rows| {
        columns.chars().flat_map(|c| (1..=rows).map(move |row| format!("{c}{row}"))).collect::<Vec<_>>()
    };
    let pairs = |items: &[String], join: &dyn Fn(&str, &str) -> String| {
        items.iter().flat_map(|one| items.iter().map(|other| join(one, other))).collect::<Vec<_>>()
    };
    let (focus, stacks) = (cells("abcdefgh", 8), cells("rgby", 4));
    let corals: Vec<_> = stacks
        .iter()
        .flat_map(|stack| cells("ijkl", 4).into_iter().map(move |cell| format!("{stack}{cell}")))
        .collect();
    let mut moves = vec!["!".to_owned(), "^".to_owned()];
    moves.extend((0..=80).flat_map(|number| ["@", "take:", "buy:"].map(|word| format!("{word}{number}"))));
    moves.extend(
        focus.iter().map(|cell| format!("@{cell}")).chain(pairs(&focus, &|from, to| format!("{from}-{to}"))),
    );
    moves.extend(pairs(&corals, &|one, other| format!("play:{card},{one},{other}")));
    moves
}

#[test]
fn the_rules_accept_exactly_the_writable_moves_that_they_list() {
    fn check(setup: &str) {
        let (mut game, mut dice) = (session(setup), fastrand::Rng::with_seed(1));
        for _ in 0..3 {
            let (legal, position) = (game.referee().legal_moves(), game.live().position());
            let listed = legal.last().map(|mv| mv.to_string()).unwrap_or_default();
            let texts = every_writable_move(listed.split([':', ',']).nth(1).unwrap_or("1"));
            for mv in texts.iter().filter_map(|text| position.read_move(FromZero, text).ok()) {
                // Reef lists one order of two corals that could go down in either.
                let mut after = position.clone();
                let is_accepted = after.apply(mv, &mut Ignore).is_ok();
                let is_same = |&other: &AnyMove| {
                    let mut trial = position.clone();
                    trial.apply(other, &mut Ignore).is_ok() && trial == after
                };
                assert_eq!(
                    is_accepted,
                    legal.contains(&mv) || is_accepted && legal.iter().any(is_same),
                    "{mv}"
                );
            }
            for _ in 0..3 {
                let Some(mv) = dice.choice(game.referee().legal_moves()) else { return };
                game.apply(Command::Play(mv, None), &mut Ignore).unwrap();
            }
        }
    }
    for setup in SETUPS {
        check(setup);
    }
}

fn check_the_record(game: &Session) {
    let read = session(&record::write(game, &Notes::default()));
    assert_eq!((read.turns(), read.players(), read.status()), (game.turns(), game.players(), game.status()));
    assert_eq!(read.referee().game(), game.referee().game());
    assert_eq!(read.referee().repetition(), game.referee().repetition());
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn moves_undo_notation_and_records_agree(seed: u64) {
        for setup in SETUPS {
            play_at_random(setup, seed);
        }
    }
}

/// Whatever reads as a move can be offered to the rules, and if they take it, it writes back as itself.
fn read_and_offer(setup: &str, text: &str) {
    let mut game = session(setup);
    for text in session(setup).setup().split_moves(FromZero, text).chain([text]) {
        let position = game.live().position().clone();
        match position.read_typed(text) {
            Ok(mv) => {
                let revision = game.revision();
                let is_played = game.apply(Command::Play(mv, None), &mut Ignore).is_ok();
                assert_eq!(is_played, game.revision() > revision);
                assert!(
                    !is_played || position.read_move(FromZero, &mv.to_string()).ok() == Some(mv),
                    "{text}"
                );
            }
            Err(error) => assert!(!error.to_string().contains(crate::text::is_control)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn fuzzed_moves_and_patterns_are_read_or_refused(
        text in "(take|play|buy|line|around|corner|[:,@!^.*+ -]|[a-l][0-9]|[rgby][0-5]?|[0-9]{1,3}|20|r1i1|é|\\x1b|\\PC){0,10}",
    ) {
        for setup in SETUPS {
            read_and_offer(setup, &text);
        }
        let board = text.parse::<super::reef::Board>().unwrap_or_default();
        if let Ok(pattern) = text.parse::<super::reef::Pattern>() {
            prop_assert!(pattern.count(&board) <= 16 && pattern.to_string().parse() == Ok(pattern));
        }
    }
}
