//! Grades, and that what the coach says is true on the board.

mod claims;

use std::sync::atomic::AtomicBool;

use super::*;
use crate::bots::tests::{can_win, games};
use crate::bots::{Bot, Effort, Solver, Verdict};
use crate::games::topsy::{Cell, Move, Outcome, Position, Setup, Side};
use crate::games::{OneGame, focus, reef};
use crate::rules::{Game, Ignore, Message, Seat, Words};
use crate::session::{Referee, Session};
use crate::testing::session;

static NEVER: AtomicBool = AtomicBool::new(false);
const CONNECT_FOUR: &str = "classic: yes\nwidth: 7\nheight: 6\n";

fn judged(game: &Session) -> Vec<Judgement> {
    let mut judgements: Vec<_> = review(game, &NEVER).collect();
    judgements.reverse();
    judgements
}

fn words(judgement: &Judgement) -> String {
    judgement.reason.as_ref().map(|reason| text(&reason.words)).unwrap_or_default()
}

fn text(message: &Message) -> String {
    session("").text(message)
}

#[test]
fn a_review_finds_the_blunder_and_the_missed_win() {
    let all = judged(&session("classic: yes\n3 3 4 4 0 0 2 7 1"));
    assert_eq!([3, 4, 8].map(|index| all[index].grade), [Grade::Blunder, Grade::MissedWin, Grade::Best]);
    assert!(
        words(&all[3]).starts_with("allows Column ") && words(&all[3]).ends_with(", and wins in 3"),
        "{:?}",
        all[3]
    );
    assert!(words(&all[4]).starts_with("misses Column ") && all[3].refutation.len() == 3, "{:?}", all[4]);
}

#[test]
fn losing_at_once_is_an_error_even_in_a_lost_game() {
    let error = &judged(&session("5 4 3 4 3 3 4 5 6 5 2 5 5 4 ^"))[13];
    assert!(error.grade.is_error() && error.verdict == Some(Verdict::LossIn(2)), "{error:?}");
    assert!(words(error).starts_with("allows Offset, which drops column"), "{error:?}");
    assert_eq!(error.refutation, [Move::Offset.into()]);
}

#[test]
fn in_connect_four_a_move_is_a_mistake_exactly_when_it_changes_the_result() {
    for moves in ["3 3 2 2 4 1 3 5", "3 1 3 3 3 2 2 2 2 4 4 0 4 4 5 6 5"] {
        let game = session(&format!("{CONNECT_FOUR}{moves}"));
        let mut solver = Solver::new(position_at(&game, 0).game().setup(), Solver::LEAST_MEBIBYTES).unwrap();
        let effort = Effort {
            threads: 1.try_into().unwrap(),
            stop: &NEVER,
            deadline: None,
            nodes: u64::MAX,
            progress: &|_, _| {},
        };
        let mut result =
            |moves| solver.solve(position_at(&game, moves).game(), [-1, 1], &effort).unwrap().signum();
        for Judgement { index, grade, .. } in judged(&game) {
            let is_mistake = grade.is_error() && grade != Grade::Inaccuracy;
            assert_eq!(
                is_mistake,
                result(index) != -result(index + 1),
                "move {} of {moves} is {grade:?}",
                index + 1
            );
        }
    }
}

#[test]
fn a_reviews_chances_end_at_the_result_and_in_reef_come_from_one_hand() {
    let lost = session("classic: yes\nplayers: cpu, Ada\n0 1 0 1 0 1 0");
    assert_eq!(chances(&judged(&lost), 2).last(), Some(&0.0));

    let chances = chances(&judged(&session(include_str!("../../../../tests/fixtures/reef-format-1.txt"))), 4);
    assert!(
        chances[..8].chunks(4).all(|round| round.iter().all(|&chance| chance == round[0])),
        "{chances:?}"
    );
}

#[test]
fn accuracy_is_full_for_best_play_and_falls_with_each_error() {
    let mut all = judged(&session("width: 4\nheight: 4\nrun: 3\n1 1 2 2"));
    for judgement in &mut all {
        (judgement.best.1, judgement.verdict, judgement.chance) =
            (Verdict::Drawn, Some(Verdict::Drawn), Some(0.5));
    }
    let of = |all: &[Judgement], seat| accuracy(&Vec::from_iter(all), seat, 2);
    assert!(of(&all, Seat::P1) > 99.9);
    // Fifty points lost leave a move 9.53% accurate. With a perfect one, the two means are 17.4 and 54.8.
    all[0].verdict = Some(Verdict::LossIn(8));
    assert!((of(&all, Seat::P1) - 36.1).abs() < 0.1 && of(&all, Seat::P2) > 99.9, "{}", of(&all, Seat::P1));
}

#[test]
fn threats_are_named_with_their_cells() {
    let threats = |record| threats(session(record).live().position(), 2, &NEVER).unwrap();
    let double = threats("3 3 4 4 5");
    assert_eq!(text(&double.words), "Black threatens lines at columns 2 and 6.");
    assert_eq!(double.places, [2, 6].map(|column| Cell::new(column, 0).into()));
    assert_eq!(text(&threats("0 0 2 2 7 1 7 3").words), "White threatens a line by disarray.");
    assert!(
        text(&threats("classic: yes\n3 3 4").words).starts_with("Given the turn, Black would play Column ")
    );
}

fn position_at(game: &Session, moves: usize) -> Referee<Position> {
    game.cursor_at(moves).referee().narrowed().unwrap()
}

#[test]
fn a_teams_chances_stand_when_one_partner_resigns() {
    let game = crate::testing::session("game: focus\nteams: yes\nending: red resigned\n.");
    let judgement = judge(&game, game.live().clone(), &AtomicBool::new(false)).unwrap();
    assert!(!game.status().is_over() && judgement.chance.is_none());
}

#[test]
fn the_deciding_error_is_the_losers_last_from_an_open_position() {
    let decided_at = |record: &str| {
        let game = session(record);
        deciding_error(judged(&game).iter(), game.status()).map(|error| error.index)
    };
    // White lets Black win, Black lets it go, and White lets Black win again.
    assert_eq!(decided_at("classic: yes\n3 3 4 4 0 0 2 7 1"), Some(5));
    assert_eq!(decided_at("classic: yes\n3 3 4 4 0 0"), None);
    assert_eq!(decided_at("classic: yes\nending: white resigned\n3"), None);
}

#[test]
fn an_error_in_a_lost_position_is_not_worth_retrying() {
    let all = judged(&session("5 4 3 4 3 3 4 5 6 5 2 5 5 4 ^"));
    assert!(all[13].grade.is_error() && !all[13].is_worth_retrying() && !all[13].makes_a_puzzle());
    assert!(all.iter().any(Judgement::makes_a_puzzle));
}
