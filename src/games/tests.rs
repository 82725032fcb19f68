//! Properties that every game must have, over seeded random play.

use proptest::prelude::*;

use super::with_game;
use crate::game::{Ignore, Words};
use crate::record::{self, Notes, Record};
use crate::session::{Command, Session};
use crate::testing::{seeded, session};

const SETUPS: &[&str] = &[
    "",
    "width: 70\nheight: 2\nrun: 3\nrepetition: 2\nplayers: Zoë #1, cpu:2",
    "width: 4\nheight: 3\nclassic: yes\nplayers: human, a: b",
    "game: focus\nrepetition: 3\ncaptures: 2",
    "game: focus\nseats: 3\nrules: taxicab",
    "game: focus\nseats: 4\nplayers: a, b, c, cpu",
    include_str!("../../tests/fixtures/reef-format-1.txt"),
];

fn play_at_random<G: Words>(setup: &str, seed: u64) {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut game = session::<G>(setup);
    // Moves met on the way, most of which are illegal by now.
    let mut known = Vec::new();
    let first_turn = game.turns().len();
    let mut positions = vec![game.referee().game().clone()];
    while !game.result().is_over() && game.turns().len() < first_turn + 120 {
        let legal = game.referee().legal_moves();
        let mv = *dice.choice(&legal).expect("an unfinished game has a move");
        known.extend((0..3).filter_map(|_| dice.choice(&legal)).copied());
        for &candidate in &known {
            let mut trial = game.referee().game().clone();
            let is_accepted = trial.apply(candidate, &mut Ignore).is_ok();
            assert_eq!(is_accepted, legal.contains(&candidate), "{candidate}");
            assert!(is_accepted || trial == *game.referee().game(), "a refusal changed the position");
        }
        let mv = if dice.u8(..) == 0 { G::FORFEIT } else { mv };
        assert_eq!(G::read_move(game.setup(), &mv.to_string()).ok(), Some(mv));
        game.apply(Command::Play(mv), &mut Ignore).unwrap();
        positions.push(game.referee().game().clone());
    }
    check_the_record(&game);
    for position in positions.iter().rev().skip(1) {
        game.apply(Command::Undo, &mut Ignore).unwrap();
        assert_eq!(
            (game.referee().game(), game.referee().game().fingerprint()),
            (position, position.fingerprint())
        );
    }
}

fn check_the_record<G: Words>(game: &Session<G>) {
    let read = session::<G>(&record::write(game, &Notes::default()));
    assert_eq!((read.turns(), read.players(), read.result()), (game.turns(), game.players(), game.result()));
    assert_eq!(read.referee().game(), game.referee().game());
    assert_eq!(read.referee().repetition(), game.referee().repetition());
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn moves_undo_notation_and_records_agree(seed: u64) {
        for setup in SETUPS {
            with_game!(Record::parse(setup.as_bytes()).unwrap().kind, G => play_at_random::<G>(setup, seed));
        }
    }
}

/// Whatever reads as a move can be offered to the rules, and if they take it, it writes back as itself.
fn read_and_offer<G: Words>(setup: &str, text: &str) {
    let mut game = session::<G>(setup);
    for text in G::split_moves(text).chain([text]) {
        match G::read_move(game.setup(), text) {
            Ok(mv) => {
                let revision = game.revision();
                let is_played = game.apply(Command::Play(mv), &mut Ignore).is_ok();
                assert_eq!(is_played, game.revision() > revision);
                assert!(!is_played || G::read_move(game.setup(), &mv.to_string()).ok() == Some(mv), "{text}");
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
            with_game!(Record::parse(setup.as_bytes()).unwrap().kind, G => read_and_offer::<G>(setup, &text));
        }
        let board = text.parse::<super::reef::Board>().unwrap_or_default();
        if let Ok(pattern) = text.parse::<super::reef::Pattern>() {
            prop_assert!(pattern.count(&board) <= 16 && pattern.to_string().parse() == Ok(pattern));
        }
    }
}
