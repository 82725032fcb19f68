use std::sync::atomic::AtomicBool;

use proptest::prelude::*;

use super::*;
use crate::games::topsy::{Cell, Move, Position, Setup, Side};
use crate::games::{AnySetup, OneGame, reef};
use crate::matches::Tournament;
use crate::rules::{Ignore, Seat, Status};
use crate::session::{Referee, Repetition, Session, Terms};
use crate::testing::{sample, seeded, session};

/// Whether the seat can force a win within `moves`, by trying everything through the referee.
pub(super) fn can_win(referee: &mut Referee<Position>, seat: Seat, moves: u32) -> bool {
    let Status::ToMove(mover) = referee.status() else { return referee.status().winners().contains(seat) };
    let mut outcomes = referee.legal_moves().into_iter().map(|mv| {
        referee.play(mv, &mut Ignore).unwrap();
        let wins = can_win(referee, seat, moves - 1);
        referee.take_back();
        wins
    });
    moves > 0 && if mover == seat { outcomes.any(|wins| wins) } else { outcomes.all(|wins| wins) }
}

fn check_the_proofs_of_a_random_position(height: u16, seed: u64, times: u32) {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut referee = Referee::<Position>::new(
        Position::new(Setup::new(4, height, 3).unwrap()),
        Repetition::DrawsAt(times),
    );
    for _ in 0..dice.usize(..12) {
        let mv = if dice.u8(..4) == 0 { Some(Move::Disarray) } else { dice.choice(referee.legal_moves()) };
        referee.play(mv.unwrap(), &mut Ignore).unwrap();
        if referee.status().is_over() {
            referee.take_back();
        }
    }
    let problem = Problem::of(&referee).unwrap();
    let request = SearchRequest::new(Limits { depth: Some(6), ..Limits::default() }, Breadth::EveryMove);
    let analysis = Position::analyse_alone(&problem, &request, &AtomicBool::new(false));
    let (mover, other) = (problem.mover, Seat::new(1 - problem.mover.index()));
    assert_eq!(analysis.moves.len(), referee.legal_moves().len());
    assert_eq!(can_win(&mut referee, mover, 5), matches!(analysis.best().1, Verdict::WinIn(..=5)));
    for (mv, verdict) in analysis.moves {
        referee.play(mv, &mut Ignore).unwrap();
        if let (Verdict::WinIn(moves @ ..=7), winner) | (Verdict::LossIn(moves @ ..=7), winner) =
            (verdict, if verdict.chance() > 0.5 { mover } else { other })
        {
            assert!(can_win(&mut referee, winner, moves - 1), "{mv}: {verdict}");
            assert!(moves == 1 || !can_win(&mut referee, winner, moves - 2), "{mv}: sooner than {verdict}");
        }
        referee.take_back();
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Height 17 takes the general path, and the others the bitboards.
    #[test]
    fn every_proof_is_true_and_every_short_win_is_found(
        height in prop_oneof![3..5_u16, Just(9), Just(17)],
        seed: u64,
        times in 2..4_u32,
    ) {
        check_the_proofs_of_a_random_position(height, seed, times);
    }
}

/// Each game of a match, in order.
pub(super) fn games(
    programs: &[&str],
    games: usize,
    seed: u64,
    setup: impl Fn(u64) -> AnySetup + Sync,
) -> Vec<Session> {
    let programs = programs.iter().map(|program| program.parse().unwrap()).collect();
    let terms = |seed| Terms {
        setup: setup(seed),
        position: None,
        players: Vec::new(),
        repetition: None,
        clock: None,
    };
    let kept = std::sync::Mutex::new(std::collections::BTreeMap::new());
    Tournament { programs, games, seed, opening: Opening::Short, library: None }
        .play(terms, &AtomicBool::new(false), |played, game| {
            drop(kept.lock().unwrap().insert(played.game, game.clone()))
        })
        .unwrap();
    kept.into_inner().unwrap().into_values().collect()
}

fn play(programs: [&str; 2], setup: Setup, count: usize, seed: u64) -> (Score, Vec<String>) {
    let (games, mut score) = (games(&programs, count, seed, |_| setup.into()), Score::default());
    for (index, game) in games.iter().enumerate() {
        score.add(index / 2, game.status(), Seat::new(index % 2), 2);
    }
    (score, games.iter().map(|game| game.turns().iter().map(|turn| turn.mv.to_string()).collect()).collect())
}

#[test]
fn the_levels_that_ratings_are_anchored_to_play_as_they_did() {
    // A change here wants a match of each level against itself as it was, which must end between 45% and 55%.
    let moves = |level| play([level; 2], Setup::default(), 2, 1).1.join(" ");
    insta::assert_debug_snapshot!(["cpu:1", "cpu:2", "cpu:3", "cpu:4", "cpu:5"].map(moves));
}

#[test]
fn a_seed_repeats_games_and_another_varies_them() {
    let games = |seed| play(["cpu:4", "cpu:2"], Setup::default(), 4, seed).1;
    let first = games(1);
    assert_eq!(first, games(1));
    assert_ne!(first, games(2));
    assert_eq!(first[0][..3], first[1][..3], "a pair of games shares its opening");
}

#[test]
fn every_kind_of_board_is_played_to_its_end_and_played_sensibly() {
    for (width, height, run, is_classic) in
        [(7, 6, 4, true), (6, 5, 4, false), (12, 9, 5, false), (300, 40, 4, false)]
    {
        let setup = Setup::new(width, height, run).unwrap().with_classic(is_classic);
        let (score, _) = play(["cpu:4", "cpu:1"], setup, 6, 1);
        assert!(score.won > score.lost && score.won + score.drawn + score.lost == 6, "{setup:?}: {score:?}");
    }
    assert_eq!(play(["cpu:5", "cpu:5"], Setup::new(1, 1, 1).unwrap(), 2, 1).1.len(), 2);
}

#[test]
fn a_search_that_is_stopped_at_once_still_has_a_move() {
    let problem = Problem::of(session("0 7 1 7 2 6").referee()).unwrap();
    assert_eq!(
        Strength::Level(Level::BEST).choose(
            &problem,
            1,
            Budget::Unlimited,
            &mut Memory::default(),
            &AtomicBool::new(true)
        ),
        Move::Drop(3).into()
    );
}

#[test]
fn in_reef_the_seats_do_not_all_think_that_they_are_ahead() {
    let stop = AtomicBool::new(false);
    let opinions = |game: &Session| {
        let request = SearchRequest::new(Limits::nodes(20_000), Breadth::EveryMove);
        let opinion = |moves| {
            let problem = Problem::of(game.cursor_at(moves).referee()).unwrap();
            problem.analyse_alone(&request, &stop).best().1.chance()
        };
        sample(0..game.turns().len(), 4, 0).map(opinion).collect::<Vec<f32>>()
    };
    let chances = games(&["cpu:4"; 3], 3, 1, |seed| reef::Setup::shuffled(3, seed).unwrap().into())
        .iter()
        .flat_map(opinions)
        .collect::<Vec<_>>();
    let mean = chances.iter().sum::<f32>() / chances.len() as f32;
    assert!((0.22..0.42).contains(&mean), "{mean}");
}

#[test]
fn a_clean_sweep_still_has_an_interval() {
    let mut score = Score::default();
    for round in 0..20 {
        score.add(round, Status::Won(Seat::P1.into()), Seat::P1, 2);
    }
    let (share, [low, high]) = score.share();
    assert!(share == 1.0 && (low - 0.839).abs() < 0.001 && high > 0.999, "{low} {high}");
}

#[test]
fn a_pair_that_is_split_adds_no_doubt() {
    let width = |is_split: bool| {
        let mut score = Score::default();
        for game in 0..200 {
            let winner = Seat::new(if is_split { game % 2 } else { game / 2 % 2 });
            score.add(game / 2, Status::Won(winner.into()), Seat::P1, 2);
        }
        let (share, [low, high]) = score.share();
        assert_eq!(share, 0.5);
        high - low
    };
    assert!(width(true) < 0.04 && width(false) > 0.19);
}

#[test]
fn unbalanced_openings_leave_one_side_ahead() {
    let start = Referee::new(Position::default().into(), Repetition::WITH_COMPUTER);
    let lead = |opening: Opening, seed| {
        let mut referee = start.clone();
        opening.moves(&start, seed).into_iter().for_each(|mv| referee.play(mv, &mut Ignore).unwrap());
        let request = SearchRequest::new(Limits::nodes(20_000), Breadth::BestMove);
        let analysis = Problem::of(&referee).unwrap().analyse_alone(&request, &AtomicBool::new(false));
        (analysis.best().1.chance() - 0.5).abs()
    };
    let [short, unbalanced] = [Opening::Short, Opening::Unbalanced]
        .map(|opening| (0..10).map(|seed| lead(opening, seed)).sum::<f32>() / 10.0);
    assert!(unbalanced > 0.12 && unbalanced > short, "{short} {unbalanced}");
}

/// So many pieces with no win in one for either side, and then three of `side`'s in a column. Black is to move.
fn busy_board(size: u16, pieces: usize, side: Side, seed: u64) -> (Referee, AnyMove) {
    let (mut position, mut dice) =
        (Position::new(Setup::new(size, size, 4).unwrap()), fastrand::Rng::with_seed(seed));
    // With every fourth column empty, and each side's pieces never three high, there can be no line anywhere near.
    let used: Vec<u16> = (0..size).filter(|column| column % 4 < 2).collect();
    let (&chosen, mut others) = (dice.choice(&used).unwrap(), used.clone());
    others.retain(|&column| column != chosen);
    for turn in 0..pieces + 6 {
        let mover = position.to_move().unwrap();
        let alternates = |&column: &u16| {
            let height = position.column_height(column);
            height < size && (height == 0 || position.get(Cell::new(column, height - 1)) != Some(mover))
        };
        let options: Vec<u16> = others.iter().copied().filter(alternates).collect();
        let column = if turn >= pieces && mover == side { chosen } else { dice.choice(options).unwrap() };
        position.play(Move::Drop(column)).unwrap();
    }
    (Referee::new(position.into(), Repetition::WITH_COMPUTER), Move::Drop(chosen).into())
}

#[test]
fn on_a_big_busy_board_only_a_lapse_misses_a_win_or_a_block() {
    for (size, pieces, seed) in [(16, 40, 0), (64, 560, 1), (64, 560, 2), (200, 300, 3), (1024, 2_000, 4)] {
        for (side, level) in
            Side::BOTH.into_iter().flat_map(|side| ["cpu:4", "cpu:5", "cpu:0ms"].map(|level| (side, level)))
        {
            let (mut referee, column) = busy_board(size, pieces, side, seed);
            let (problem, player) = (Problem::of(&referee).unwrap(), level.parse::<Strength>().unwrap());
            let mv = player.choose(
                &problem,
                seed,
                Budget::Unlimited,
                &mut Memory::default(),
                &AtomicBool::new(false),
            );
            referee.play(mv, &mut Ignore).unwrap();
            if side == Side::White {
                referee.play(column, &mut Ignore).unwrap();
            }
            assert_eq!(
                referee.status().is_over(),
                side == Side::Black,
                "{level} on {size}: {mv}, not {column}"
            );
        }
    }
}

#[test]
fn copying_red_loses_when_draws_go_to_red() {
    use crate::games::focus::{Cell, Move, Position};
    let turned = |cell: Cell| Cell::new(7 - cell.column(), 7 - cell.row()).unwrap();
    let mut referee = session("game: focus\ndraws: first\nrepetition: 3").referee().clone();
    while let Some(problem) = Problem::of(&referee).filter(|problem| problem.moves_played < 600) {
        let level = Strength::Level("4".parse().unwrap());
        let mv =
            level.choose(&problem, 1, Budget::Unlimited, &mut Memory::default(), &AtomicBool::new(false));
        referee.play(mv, &mut Ignore).unwrap();
        let copy = match Position::own_move(mv).unwrap() {
            Move::Slide(from, to) => Move::Slide(turned(from), turned(to)),
            Move::Place(cell) => Move::Place(turned(cell)),
            Move::Forfeit => Move::Forfeit,
        };
        assert!(referee.play(copy.into(), &mut Ignore).is_ok() || referee.status().is_over());
    }
    assert_eq!(referee.status(), Status::Won(Seat::P1.into()));
}
