//! Plays a game between two of the computer's levels, and proves the puzzles in it.

use std::sync::atomic::AtomicBool;

use super::prover::Prover;
use super::{positions, tags};
use crate::bots::topsy::puzzles::{Goal, Puzzle, PuzzleId};
use crate::bots::topsy::threat::after;
use crate::bots::{Bot, Breadth, Budget, Limits, Memory, Opening, Problem, SearchRequest, Strength, Verdict};
use crate::games::topsy::{Cell, Move, Position};
use crate::games::{AnyMove, AnyView, OneGame};
use crate::rules::{Ignore, scramble};
use crate::session::{Level, Referee, Repetition};

/// Six of the solver's moves. Like every length here it counts both sides'.
const LONGEST_WIN: u32 = 11;
/// In a save, every other move allows a win of at most this length.
const LONGEST_PUNISHMENT: u32 = 7;
/// The saving move must also leave this much of a chance, by a search of so many nodes.
const LEAST_CHANCE: f32 = 0.35;
const NODES_FOR_A_SAVE: u64 = 150_000;
/// Enough to tell where a proof is worth trying.
const NODES_FOR_A_LOOK: u64 = 1_500;
const LONGEST_GAME: usize = 60;
/// Emptier boards have little to find.
const FEWEST_PIECES: usize = 7;

/// The unrated puzzles of one game. They may overlap.
pub(crate) fn mine(seed: u64) -> Vec<Puzzle> {
    let (moves, mut prover) = (play(seed), Prover::default());
    let positions = positions(Position::default(), &moves);
    let is_worth_a_look = |&index: &usize| {
        positions[index].piece_count() >= FEWEST_PIECES && positions[index].outcome().is_none()
    };
    let (mut found, mut is_won) = (Vec::new(), vec![false; positions.len() + 2]);
    // Backwards, since a win that the search is too shallow for often comes just before one that it sees.
    for index in (0..positions.len()).rev().filter(is_worth_a_look) {
        let position = &positions[index];
        if is_won[index + 2] || matches!(search(position, NODES_FOR_A_LOOK), Some(Verdict::WinIn(_))) {
            let length = prover.win(position, LONGEST_WIN);
            is_won[index] = length.is_some();
            let solution = length.and_then(|length| only_win(&mut prover, position, length));
            found.extend(solution.map(|solution| (index, Goal::Win, solution)));
        }
    }
    let saves = (0..positions.len()).filter(|index| is_worth_a_look(index) && !is_won[*index]);
    let saves = saves.filter_map(|index| Some((only_defence(&mut prover, &positions[index])?, index)));
    // The one in which a wrong move takes longest to show.
    if let Some(((mv, _), index)) =
        saves.max_by_key(|&((mv, delay), _)| (delay, !matches!(mv, Move::Drop(_))))
        && holds(&mut prover, &positions[index], mv)
    {
        found.push((index, Goal::Save, vec![mv]));
    }
    let puzzle = |(index, goal, solution): (usize, Goal, Vec<Move>)| Puzzle {
        id: PuzzleId((look_alike(&positions[index]) % (1 << (4 * PuzzleId::DIGITS))) as u32),
        moves: moves[..index].to_vec(),
        goal,
        motifs: tags::motifs(&positions[index], goal, &solution),
        solution,
        rating: 0,
    };
    found.into_iter().map(puzzle).collect()
}

/// Whether a fresh proof gives the same puzzle.
#[cfg(test)]
pub(in crate::bots::topsy::puzzles) fn is_sound(puzzle: &Puzzle) -> bool {
    let (position, prover) = (super::reached_by(&puzzle.moves), &mut Prover::default());
    match puzzle.goal {
        Goal::Win => prover
            .win(&position, LONGEST_WIN)
            .and_then(|length| only_win(prover, &position, length))
            .is_some_and(|solution| solution == puzzle.solution),
        Goal::Save => only_defence(prover, &position).is_some_and(|(mv, _)| {
            puzzle.solution == [mv]
                && after(&position, mv).is_some_and(|next| prover.win(&next, LONGEST_WIN).is_none())
        }),
    }
}

/// The same for boards that differ only in their ages, in which colour is to move, or by a mirror.
pub(in crate::bots::topsy::puzzles) fn look_alike(position: &Position) -> u64 {
    let (mover, last) = (position.mover(), position.setup().width() - 1);
    let hash = |is_mirrored: bool| {
        let place = |cell: Cell| {
            let column = if is_mirrored { last - cell.column() } else { cell.column() };
            u64::from(column) << 16 | u64::from(cell.row())
        };
        let own = position.pieces(mover).map(place);
        own.chain(position.pieces(!mover).map(|cell| !place(cell)))
            .fold(0, |hash, place| hash ^ scramble(place))
    };
    hash(false).min(hash(true))
}

/// The game's moves, less any that only come round to the same position.
fn play(seed: u64) -> Vec<Move> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let levels: Vec<Level> = Level::all().filter(|&level| level != Level::BEST).collect();
    let players = [(); 2].map(|()| Strength::Level(levels[dice.usize(..levels.len())]));
    let mut referee = Referee::new(Position::default().into(), Repetition::WITH_COMPUTER);
    let mut opening = Opening::Short.moves(&referee, seed).into_iter();
    let mut history: Vec<(AnyView, AnyMove)> = Vec::new();
    while let Some(problem) = Problem::of(&referee).filter(|_| referee.moves_played() < LONGEST_GAME) {
        let (player, stop) = (players[problem.mover.index()], AtomicBool::new(false));
        let mv = opening.next().unwrap_or_else(|| {
            player.choose(&problem, seed, Budget::Unlimited, &mut Memory::default(), &stop)
        });
        history.truncate(history.iter().take_while(|(earlier, _)| *earlier != problem.view).count());
        history.push((problem.view, mv));
        referee.play(mv, &mut Ignore).expect("the computer's moves are legal");
    }
    history.into_iter().filter_map(|(_, mv)| Position::own_move(mv)).collect()
}

fn search(position: &Position, nodes: u64) -> Option<Verdict> {
    let problem = Problem::of(&Referee::new(position.clone(), Repetition::Off))?;
    let request = SearchRequest::new(Limits::nodes(nodes), Breadth::BestMove);
    Some(Position::analyse_alone(&problem, &request, &AtomicBool::new(false)).best().1)
}

fn children(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().filter_map(|mv| Some((mv, after(position, mv)?)))
}

/// The play of a win whose true length is known, if at each step but the last only one move is that fast.
fn only_win(prover: &mut Prover, position: &Position, length: u32) -> Option<Vec<Move>> {
    let mut wins = children(position).filter(|(_, next)| prover.loss(next, length - 1).is_some());
    let (mv, next) = wins.next()?;
    if length == 1 {
        return Some(vec![mv]);
    } else if wins.next().is_some() {
        return None;
    }
    let stubborn: Vec<(Move, Position)> =
        children(&next).filter(|(_, later)| prover.win(later, length - 2) == Some(length - 2)).collect();
    // Of the defences that last as long, one that stops a threat looks like a defence.
    let parries = |reply| Position::facts(&next, reply).iter().any(|fact| fact.motif.is_a_defence());
    let lines = stubborn.into_iter().filter_map(|(reply, later)| {
        Some((!parries(reply), [vec![mv, reply], only_win(prover, &later, length - 2)?].concat()))
    });
    lines.min_by_key(|&(is_idle, _)| is_idle).map(|(_, line)| line)
}

/// The one move that allows no quick win, and the longest win that another allows.
fn only_defence(prover: &mut Prover, position: &Position) -> Option<(Move, u32)> {
    let mut left: Vec<(Move, Position)> = children(position).collect();
    for length in (1..=LONGEST_PUNISHMENT).step_by(2) {
        left.retain(|(_, next)| prover.win(next, length).is_none());
        if let [(mv, _)] = left[..] {
            return Some((mv, length));
        }
    }
    None
}

/// Whether a move leaves a game that is neither lost nor won.
fn holds(prover: &mut Prover, position: &Position, mv: Move) -> bool {
    after(position, mv).is_some_and(|next| match search(&next, NODES_FOR_A_SAVE) {
        None => next.outcome().is_some_and(|outcome| outcome.winner().is_none()),
        Some(Verdict::WinIn(_) | Verdict::LossIn(_)) => false,
        Some(rivals) => 1.0 - rivals.chance() >= LEAST_CHANCE && prover.win(&next, LONGEST_WIN).is_none(),
    })
}
