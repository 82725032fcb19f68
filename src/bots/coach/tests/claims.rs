//! Every kind of claim that the coach makes, tried by the rules alone.

use super::*;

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

fn completes(position: &Position, side: Side, cell: Cell) -> bool {
    position.get(cell).is_none() && position.would_complete(side, cell)
}

/// Whether a cell within six of a column's pieces would complete a line for a side.
fn is_near_a_line(position: &Position, side: Side) -> bool {
    (0..position.setup().width()).any(|column| {
        let top = position.setup().height().min(position.column_height(column) + 6);
        (0..top).any(|row| completes(position, side, Cell::new(column, row)))
    })
}

/// Reads a claim's words, and tries them out by the rules alone.
fn is_true(claim: &str, position: &Position, mv: Move) -> bool {
    let (mover, next) = (position.to_move().unwrap(), after(position, mv).unwrap());
    let numbers: Vec<u16> = claim.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    let has_the_shape = || claim.ends_with(next.lines()[0].direction.noun());
    let has_won = next.outcome() == Some(Outcome::Line(mover));
    let are_threats = || numbers.iter().all(|&column| wins(&next, mover, Move::Drop(column)));
    let has_stopped = |reply| wins(position, !mover, reply) && !wins(&next, !mover, reply);
    let cell = || Cell::new(numbers[0], numbers[1] - 1);
    let turned = |position| after(position, Move::Disarray).unwrap();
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
        [verb @ ("sets" | "hands"), .., "turned", "board"] => {
            let side = if verb == "sets" { mover } else { !mover };
            !is_near_a_line(&turned(position), side) && is_near_a_line(&turned(&next), side)
        }
        [verb @ ("gives" | "takes"), .., "turned", "board"] => {
            let side = if verb == "gives" { mover } else { !mover };
            is_near_a_line(&turned(position), side) && !is_near_a_line(&turned(&next), side)
        }
        [verb @ ("gives" | "takes"), ..] => {
            let side = if verb == "gives" { mover } else { !mover };
            completes(position, side, cell()) && !is_near_a_line(&next, side)
        }
        ["lets", ..] => {
            completes(position, mover, cell())
                && wins(&next, mover, Move::Drop(numbers[0]))
                && after(&next, Move::Drop(numbers[0])).unwrap().get(cell()) == Some(!mover)
        }
        ["breaks", ..] => {
            [position, &next].map(|position| turned(position).outcome() == Some(Outcome::BothLines))
                == [true, false]
        }
        ["changes", ..] => <Position as Words>::diagram(position) == <Position as Words>::diagram(&next),
        [verb @ ("sets" | "hands"), ..] => {
            let side = if verb == "sets" { mover } else { !mover };
            completes(&next, side, cell()) && !completes(position, side, cell())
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
    assert_eq!(motifs.len(), 17, "{motifs:?}");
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
            explained += usize::from(
                error.grade == Grade::Blunder && error.reason.as_ref().unwrap().kind != ReasonKind::Judgement,
            );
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
    let mut is_shown = text.contains("a matter of judgement")
        || text.contains("by force")
        || is_said(text, &before, own(error.turn.mv))
        || is_said(text, &before, own(error.best.0));
    let mut better = after(&before, own(error.best.0)).unwrap();
    for mv in error.prospect.iter().map(|&mv| own(mv)) {
        is_shown |= is_said(text, &better, mv);
        better.play(mv).unwrap();
    }
    check_the_remedy(&before, error);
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

/// What is said of the better move where it only avoids the reply.
fn check_the_remedy(before: &Position, error: &Judgement) {
    let (own, why) = (|mv| Position::own_move(mv).unwrap(), text(&error.why_best));
    let [played, best] = [error.turn.mv, error.best.0].map(|mv| after(before, own(mv)).unwrap());
    if why == "it prevents that" {
        let (reply, said) = (own(error.refutation[0]), words(error));
        assert!(
            Position::facts(&best, reply).iter().all(|fact| !said.contains(&text(&fact.words))),
            "{error:?}"
        );
    } else if why.starts_with("it takes th") {
        let replied = after(&played, own(error.refutation[0])).unwrap();
        assert_eq!(replied.pieces(played.mover()).next_back(), best.pieces(before.mover()).next_back());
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
