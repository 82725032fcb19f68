//! The solver against plain minimax and against published figures.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use super::*;
use crate::games::topsy::Move;
use crate::rules::{Game, Ignore};
use crate::testing::seeded_sweep;

static NEVER: AtomicBool = AtomicBool::new(false);

fn effort(threads: usize) -> Effort<'static> {
    Effort {
        threads: NonZero::new(threads).unwrap(),
        stop: &NEVER,
        deadline: None,
        nodes: u64::MAX,
        progress: &|_, _| {},
    }
}

fn solve(position: &Position, threads: usize) -> Score {
    let mut solver = Solver::new(position.setup(), 0).unwrap().with_book(false);
    solver.solve(position, Solver::ANY_SCORE, &effort(threads)).unwrap()
}

fn classic(width: u16, height: u16, run: u16) -> Position {
    Position::new(Setup::new(width, height, run).unwrap().with_classic(true))
}

/// Through the rules, with no pruning of any kind.
fn minimax(position: &mut Position, known: &mut HashMap<Vec<Vec<Cell>>, Score>) -> Score {
    let mut key =
        crate::games::topsy::Side::BOTH.map(|side| position.pieces(side).collect::<Vec<_>>()).to_vec();
    for cells in &mut key {
        cells.sort();
    }
    if let Some(&score) = known.get(&key) {
        return score;
    }
    let win_now = (position.setup().cells() + 1 - position.piece_count()) as Score / 2;
    let scores = position.legal_moves().collect::<Vec<_>>().into_iter().map(|mv| {
        let undo = position.apply(mv, &mut Ignore).unwrap();
        let score = position
            .outcome()
            .map_or_else(|| -minimax(position, known), |end| end.winner().map_or(0, |_| win_now));
        position.revert(undo);
        score
    });
    let score = scores.max().unwrap();
    known.insert(key, score);
    score
}

/// Plays at random, avoiding any end, until few cells are free. `None` if it gets stuck.
fn endgame(mut position: Position, free: usize, seed: u64) -> Option<Position> {
    let mut dice = fastrand::Rng::with_seed(seed);
    while position.setup().cells() - position.piece_count() > free {
        let after = |position: &Position, mv: Move| {
            let mut next = position.clone();
            next.play(mv).ok().filter(|()| next.outcome().is_none()).map(|()| next)
        };
        let options: Vec<Position> = position.legal_moves().filter_map(|mv| after(&position, mv)).collect();
        // A position with a win on the spot would test nothing.
        let is_tense = |next: &&Position| next.legal_moves().all(|mv| after(next, mv).is_some());
        position =
            dice.choice(options.iter().filter(is_tense).collect::<Vec<_>>()).or(options.first())?.clone();
    }
    Some(position)
}

proptest! {
    #![proptest_config(seeded_sweep(400))]

    #[test]
    fn it_agrees_with_minimax_on_boards_of_every_kind(
        (width, height) in prop_oneof![
            4 => (1..8_u16, 1..8_u16), 3 => Just((7, 6)), 1 => Just((9, 7)), 1 => Just((14, 2))
        ],
        run in prop_oneof![Just(4), 1..7_u16],
        free in 8..15_usize,
        seed: u64,
    ) {
        let start = classic(width, height, run.min(width.max(height)));
        if let Some(mut position) = endgame(start, free.min(if width > 9 { 9 } else { 14 }), seed) {
            prop_assert_eq!(solve(&position, 1), minimax(&mut position, &mut HashMap::new()), "{:?}", position);
        }
    }
}

#[test]
fn small_empty_boards_have_their_published_values() {
    // John Tromp's table: on 6x4 the second player wins with the last piece, and the others are draws.
    for (width, height, score) in
        [(4, 4, 0), (5, 4, 0), (6, 4, -1), (7, 4, 0), (4, 5, 0), (5, 5, 0), (4, 6, 0), (5, 6, 0), (4, 7, 0)]
    {
        assert_eq!(
            [1, 2].map(|threads| solve(&classic(width, height, 4), threads)),
            [score; 2],
            "{width}x{height}"
        );
    }
}

#[test]
fn its_keys_count_the_published_numbers_of_positions() {
    let mut level = vec![Node::new(&Standard, 0, 0)];
    // OEIS A212693.
    for expected in [7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275] {
        let is_live = |node: &&Node<u64>| {
            [1, 6, 7, 8].iter().all(|&step| Standard.lines(node.own ^ node.occupied, step) == 0)
        };
        let landings = |node: Node<u64>| {
            (0..49)
                .map(|place| 1 << place)
                .filter(move |cell| node.landings(&Standard) & cell != 0)
                .map(move |cell| node.after(&Standard, cell))
        };
        let mut seen = HashSet::new();
        level = level
            .iter()
            .filter(is_live)
            .copied()
            .flat_map(landings)
            .filter(|node| seen.insert(node.key(&Standard)))
            .collect();
        assert_eq!(level.len(), expected);
    }
}

#[test]
fn it_stops_when_told_and_refuses_a_board_too_large() {
    let (position, stop) = (classic(7, 6, 4), AtomicBool::new(true));
    let mut solver = Solver::new(position.setup(), 0).unwrap().with_book(false);
    assert_eq!(solver.solve(&position, Solver::ANY_SCORE, &Effort { stop: &stop, ..effort(2) }), None);
    assert!(solver.nodes() < 100_000);
    assert!(matches!(Solver::new(classic(12, 10, 4).setup(), 0), Err(SolverError::TooLarge(132))));
}

/// Checks a position of the book against its moves, and them in turn.
fn check_the_book_from(position: &mut Position, seen: &mut HashSet<usize>) -> Score {
    let (score, pieces) = (book::score(position).unwrap(), position.piece_count());
    if seen.insert(book::index(position).unwrap()) && pieces < book::MOVES {
        let scores = position.legal_moves().collect::<Vec<_>>().into_iter().map(|mv| {
            let undo = position.apply(mv, &mut Ignore).unwrap();
            let win = position.outcome().map(|_| (43 - pieces as Score) / 2);
            let score = win.unwrap_or_else(|| -check_the_book_from(position, seen));
            position.revert(undo);
            score
        });
        assert_eq!(scores.max(), Some(score), "{position:?}");
    }
    score
}

#[test]
fn the_book_is_whole_and_agrees_with_itself_by_minimax() {
    let mut seen = HashSet::new();
    assert_eq!(check_the_book_from(&mut classic(7, 6, 4), &mut seen), 1);
    // As many as are published for up to 8 moves and for 9, unfinished and with mirror images merged.
    assert_eq!(seen.len(), 129_498 + 269_531);
}

#[test]
fn a_sample_of_the_book_solves_to_the_same_scores() {
    let openings = (0..).filter_map(|seed| endgame(classic(7, 6, 4), 42 - book::MOVES, seed));
    for (score, position) in openings.filter_map(|position| Some((book::score(&position)?, position))).take(8)
    {
        assert_eq!(solve(&position, 1), score, "{position:?}");
    }
}
