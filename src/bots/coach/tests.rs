//! Grades, and that what the coach says is true on the board.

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

    let chances = chances(&judged(&session(include_str!("../../../tests/fixtures/reef-format-1.txt"))), 4);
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

fn after(position: &Position, mv: Move) -> Option<Position> {
    let mut next = position.clone();
    next.play(mv).ok().map(|()| next)
}

fn wins(position: &Position, side: Side, mv: Move) -> bool {
    after(&position.with_turn(side.seat()), mv).is_some_and(|end| end.outcome() == Some(Outcome::Line(side)))
}

/// Whether a side's offset wins after each drop of the other's that does not end the game.
fn wins_by_offset(position: &Position, side: Side) -> bool {
    let dropped =
        position.legal_moves().filter(|mv| matches!(mv, Move::Drop(_))).filter_map(|mv| after(position, mv));
    let going_on: Vec<_> = dropped.filter(|next| next.outcome().is_none()).collect();
    !going_on.is_empty() && going_on.iter().all(|next| wins(next, side, Move::Offset))
}

/// Reads a claim's words, and tries them out by the rules alone.
fn is_true(claim: &str, position: &Position, mv: Move) -> bool {
    let (mover, next) = (position.to_move().unwrap(), after(position, mv).unwrap());
    let numbers: Vec<u16> = claim.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    let has_the_shape = || claim.ends_with(next.lines()[0].direction.noun());
    let has_won = next.outcome() == Some(Outcome::Line(mover));
    let are_threats = || numbers.iter().all(|&column| wins(&next, mover, Move::Drop(column)));
    let has_stopped = |reply| wins(position, !mover, reply) && !wins(&next, !mover, reply);
    match claim.split(' ').collect::<Vec<_>>()[..] {
        ["completes", "the", _] => has_won && has_the_shape(),
        ["completes", ..] => next.outcome() == Some(Outcome::Line(!mover)) && has_the_shape(),
        ["turns", ..] => mv == Move::Disarray && has_won && has_the_shape(),
        ["drops", ..] => {
            let has_fallen_in = |&column| {
                next.lines()[0].cells().any(|cell| cell.column() == column)
                    && next.column_height(column) < position.column_height(column)
            };
            mv == Move::Offset
                && has_won
                && has_the_shape()
                && !numbers.is_empty()
                && numbers.iter().all(has_fallen_in)
        }
        ["gives", "both", ..] => next.outcome() == Some(Outcome::BothLines),
        ["fills", ..] => next.outcome() == Some(Outcome::Full),
        ["threatens", ..] => {
            let wins_above = || {
                after(&next, Move::Drop(numbers[0])).is_some_and(|blocked| {
                    blocked.outcome().is_some() || wins(&blocked, mover, Move::Drop(numbers[0]))
                })
            };
            are_threats()
                && claim.contains("by disarray") == wins(&next, mover, Move::Disarray)
                && claim.contains("by offset") == wins_by_offset(&next, mover)
                && (!claim.contains("above") || wins_above())
        }
        ["removes", ..] => {
            mv == Move::Offset
                && position.pieces(!mover).next_back().unwrap().column() == numbers[0]
                && are_threats()
        }
        ["stops", "a", ..] => has_stopped(Move::Drop(numbers[0])),
        ["stops", .., "disarray"] => has_stopped(Move::Disarray),
        ["stops", .., "offset"] => wins_by_offset(position, !mover) && !wins(&next, !mover, Move::Offset),
        ["makes", ..] => {
            has_stopped(Move::Disarray)
                && after(&next, Move::Disarray).unwrap().outcome() == Some(Outcome::BothLines)
        }
        ["prepares", ..] => {
            let end = after(&next.with_turn(mover.seat()), Move::Drop(numbers[0])).unwrap();
            let drops = || (0..end.setup().width()).map(Move::Drop).filter(|&drop| wins(&end, mover, drop));
            let stacked = drops().filter(|&drop| {
                after(&end, drop)
                    .is_some_and(|blocked| blocked.outcome().is_some() || wins(&blocked, mover, drop))
            });
            drops().count()
                + stacked.count()
                + usize::from(wins(&end, mover, Move::Disarray))
                + usize::from(wins_by_offset(&end, mover))
                > 1
        }
        ["takes", ..] => {
            let (setup, cell) = (position.setup(), next.pieces(mover).next_back().unwrap());
            let is_open = |(x, y): (i32, i32)| {
                (0..setup.width().into()).contains(&x)
                    && (0..setup.height().into()).contains(&y)
                    && next.get(Cell::new(x as u16, y as u16)) != Some(!mover)
            };
            let (run, x, y) = (i32::from(setup.run()), i32::from(cell.column()), i32::from(cell.row()));
            let stretches = [(1, 0), (0, 1), (1, 1), (1, -1)]
                .into_iter()
                .flat_map(|step| (0..run).map(move |back| (step, back)));
            stretches
                .filter(|&((right, up), back)| {
                    (-back..run - back).all(|at| is_open((x + at * right, y + at * up)))
                })
                .count()
                == usize::from(numbers[0])
        }
        ["changes", ..] => <Position as Words>::diagram(position) == <Position as Words>::diagram(&next),
        ["sets", ..] => {
            let cell = Cell::new(numbers[0], numbers[1] - 1);
            next.get(cell).is_none()
                && next.would_complete(mover, cell)
                && !(position.get(cell).is_none() && position.would_complete(mover, cell))
        }
        _ => panic!("nothing checks {claim:?}"),
    }
}

#[test]
fn every_fact_of_topsy_turvy_is_true_on_the_board() {
    let (mut dice, mut motifs) = (fastrand::Rng::with_seed(1), std::collections::BTreeSet::new());
    for game in 0..600 {
        let mut position = Position::new(
            [Setup::default(), Setup::new(5, 4, 4).unwrap(), Setup::new(4, 5, 3).unwrap()][game % 3],
        );
        while let Some(played) = dice.choice(Vec::from_iter(position.legal_moves())) {
            for mv in [played, Move::Disarray, Move::Offset] {
                for fact in Position::facts(&position, mv) {
                    assert!(
                        is_true(&self::text(&fact.words), &position, mv),
                        "{mv} {} in {position:?}",
                        self::text(&fact.words)
                    );
                    motifs.insert(format!("{:?}", fact.motif));
                }
            }
            position.play(played).unwrap();
        }
    }
    assert_eq!(motifs.len(), 13, "{motifs:?}");
}

#[test]
fn a_reviews_reasons_are_true_and_its_rows_agree() {
    let (mut blunders, mut explained) = (0, 0);
    for game in games(&["cpu:2", "cpu:3"], 2, 1, |_| Setup::default().into()) {
        let all = judged(&game);
        for pair in all.windows(2) {
            let opposite = 1.0 - pair[1].best.1.chance();
            assert!((pair[0].verdict.unwrap().chance() - opposite).abs() < 1e-4, "{pair:?}");
        }
        for error in all.iter().filter(|judgement| judgement.grade.is_error()) {
            check_an_error(&game, error);
            blunders += usize::from(error.grade == Grade::Blunder);
            explained += usize::from(error.grade == Grade::Blunder && error.reason.is_some());
        }
    }
    assert!(blunders > 0 && explained * 5 >= blunders * 4, "{explained} of {blunders}");
}

fn check_an_error(game: &Session, error: &Judgement) {
    let (mut referee, own) = (position_at(game, error.index), |mv| Position::own_move(mv).unwrap());
    let (before, tip, text) = (referee.game().clone(), text(&error.tip), &words(error));
    let is_said = |text: &str, position: &Position, mv| {
        Position::facts(position, mv).iter().any(|fact| {
            text.contains(&self::text(&fact.words)) && is_true(&self::text(&fact.words), position, mv)
        })
    };
    for fact in Position::facts(&before, own(error.turn.mv)) {
        assert!(!tip.ends_with(&format!("it {}.", self::text(&fact.words))), "both moves do that: {error:?}");
    }
    referee.play(own(error.turn.mv), &mut Ignore).unwrap();
    if let Some(Verdict::LossIn(moves @ ..=6)) = error.verdict {
        assert!(can_win(&mut referee, Seat::new(1 - error.turn.seat.index()), moves - 1), "{error:?}");
    }
    let mut is_shown = text.is_empty()
        || text.contains("by force")
        || is_said(text, &before, own(error.turn.mv))
        || is_said(text, &before, own(error.best.0));
    for mv in error.refutation.iter().map(|&mv| own(mv)) {
        is_shown |= is_said(text, referee.game(), mv);
        referee.play(mv, &mut Ignore).unwrap();
    }
    assert!(is_shown, "{error:?}");
    if let Some(Verdict::LossIn(..=12)) = error.verdict {
        assert!(
            referee.status().is_over() && !referee.status().winners().contains(error.turn.seat),
            "{error:?}"
        );
    }
}

#[test]
fn every_fact_of_focus_is_true_on_the_board() {
    use crate::bots::focus::Motif;
    let (mut dice, mut motifs) = (fastrand::Rng::with_seed(1), std::collections::BTreeSet::new());
    let after = |position: &focus::Position, colour: focus::Colour, mv| {
        let mut next = position.with_turn(colour.seat());
        next.play(mv).map(|()| next).unwrap()
    };
    let most_taken = |position: &focus::Position, colour: focus::Colour| {
        position
            .with_turn(colour.seat())
            .legal_moves()
            .map(|mv| after(position, colour, mv).captured(colour) - position.captured(colour))
            .max()
            .unwrap_or(0)
    };
    for seats in [2, 3, 4, 2, 2] {
        let mut position =
            focus::Position::new(focus::Setup::new(seats).unwrap().with_captures(4.try_into().ok()));
        for _ in 0..600 {
            let Some((mover, mv)) =
                position.to_move().zip(dice.choice(Vec::from_iter(position.legal_moves())))
            else {
                break;
            };
            let next = after(&position, mover, mv);
            for fact in focus::Position::facts(&position, mv) {
                let (size, cell) = (
                    fact.size as usize,
                    focus::Cell::new(fact.places[0].column as u8, fact.places[0].row as u8).unwrap(),
                );
                let is_true = match fact.motif {
                    Motif::Win => next.status().winners().contains(mover.seat()),
                    Motif::Capture => next.captured(mover) == position.captured(mover) + size,
                    Motif::Reserve => {
                        next.reserve(mover) + usize::from(matches!(mv, focus::Move::Place(_)))
                            == position.reserve(mover) + size
                    }
                    Motif::Takeover => {
                        position.stack(cell).height() == size
                            && position.stack(cell).top() != Some(mover)
                            && next.stack(cell).top() == Some(mover)
                    }
                    Motif::Threat => most_taken(&next, mover) == size,
                    Motif::Defence => next.to_move().is_some_and(|rival| {
                        most_taken(&position, rival) > 0 && most_taken(&next, rival) == 0
                    }),
                    Motif::Uncovering => {
                        next.stack(cell).height() == size && next.stack(cell).top() != Some(mover)
                    }
                };
                assert!(is_true, "{mv} {} in {position:?}", self::text(&fact.words));
                motifs.insert(format!("{:?}", fact.motif));
            }
            position = next;
        }
    }
    assert_eq!(motifs.len(), 7, "{motifs:?}");
}

#[test]
fn every_fact_of_reef_is_true_on_the_table() {
    use crate::bots::reef::Motif;
    let (mut dice, mut motifs) = (fastrand::Rng::with_seed(1), std::collections::BTreeSet::new());
    for seed in 0..30 {
        let mut position = reef::Position::new(reef::Setup::shuffled(2, seed).unwrap());
        while let Some(mover) = position.to_move() {
            // Plays far outnumber the other moves, and would leave no card in hand.
            let wants_a_card = dice.u8(..4) > 0;
            let taking = position.legal_moves().find(|mv| {
                wants_a_card && matches!((mv, seed % 3), (reef::Move::Take(_), 0) | (reef::Move::Buy(_), 1..))
            });
            let mv = taking.or_else(|| dice.choice(Vec::from_iter(position.legal_moves()))).unwrap();
            let before = position.view(Some(mover));
            position.play(mv).unwrap();
            let after = position.view(Some(mover));
            for fact in reef::Position::facts(&before, mv).into_iter().filter(|_| after.to_move().is_some()) {
                let worths = |card: reef::Card| [&before, &after].map(|view| card.score(&view.board(mover)));
                let is_named = |card: &reef::Card| {
                    self::text(&fact.words).contains(&format!(
                        "card {card} from {} to {} ",
                        worths(*card)[0],
                        worths(*card)[1]
                    ))
                };
                let mut hand = after.hand(mover).unwrap();
                let is_true = match fact.motif {
                    Motif::Scoring | Motif::Points => after.score(mover) == before.score(mover) + fact.size,
                    Motif::Building | Motif::Burying => hand.any(|card| is_named(&card)),
                    Motif::ReadyCard => hand.any(|card| {
                        before.hand(mover).unwrap().all(|old| old != card) && worths(card)[1] == fact.size
                    }),
                };
                assert!(is_true, "{mv} {} in {before:?}", self::text(&fact.words));
                motifs.insert(format!("{:?}", fact.motif));
            }
        }
    }
    assert_eq!(motifs.len(), 5, "{motifs:?}");
}

#[test]
fn a_teams_chances_stand_when_one_partner_resigns() {
    let game = crate::testing::session("game: focus\nteams: yes\nending: red resigned\n.");
    let judgement = judge(&game, game.live().clone(), &AtomicBool::new(false)).unwrap();
    assert!(!game.status().is_over() && judgement.chance.is_none());
}
