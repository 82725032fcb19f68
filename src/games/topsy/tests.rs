//! The rules by cases, and by properties over seeded random games.

use proptest::prelude::*;

use super::*;
use crate::rules::{Game, Notation, Numbering};
use crate::testing::seeded;

fn after(setup: Setup, moves: &str) -> Position {
    let mut position = Position::new(setup);
    for text in Position::split_moves(&setup, Numbering::FromZero, moves) {
        position.play(Move::parse(text, &setup).unwrap()).unwrap();
    }
    position
}

fn board(width: u16, height: u16, run: u16) -> Setup {
    Setup::new(width, height, run).unwrap()
}

/// The cells by column, bottom first.
type Grid = Vec<Vec<Option<Side>>>;

fn grid(position: &Position) -> Grid {
    let column =
        |column| (0..position.setup().height()).map(|row| position.get(Cell::new(column, row))).collect();
    (0..position.setup().width()).map(column).collect()
}

#[test]
fn a_line_on_the_last_free_cell_wins() {
    assert_eq!(after(board(3, 1, 2), "0 2 1").outcome(), Some(Outcome::Line(Side::Black)));
    assert_eq!(after(board(3, 1, 2), "0 1 2").outcome(), Some(Outcome::Full));
}

#[test]
fn a_disarray_can_hand_the_opponent_a_line() {
    assert_eq!(after(board(4, 4, 3), "0 0 1 1 3 2 !").outcome(), Some(Outcome::Line(Side::White)));
}

#[test]
fn pieces_fall_onto_both_gaps_of_an_offset() {
    let position = after(board(2, 6, 6), "0 0 0 0 0 ! ^");
    assert_eq!(position.pieces(Side::Black).collect::<Vec<_>>(), [Cell::new(0, 1), Cell::new(0, 0)]);
    assert_eq!(position.pieces(Side::White).collect::<Vec<_>>(), [Cell::new(0, 2)]);
}

#[test]
fn refusals_name_their_cause() {
    let refusal = |setup, moves, mv| after(setup, moves).play(mv).unwrap_err().to_string();
    assert_eq!(refusal(board(2, 1, 2), "0", Move::Drop(0)), "column 0 is full");
    assert_eq!(refusal(board(8, 8, 4), "", Move::Drop(10)), "there is no column A: the last is 7");
    assert_eq!(refusal(board(8, 8, 4), "", Move::Drop(36)), "there is no column @36: the last is 7");
    assert!(refusal(board(8, 8, 4), "0", Move::Offset).ends_with("White has none"));
    assert!(refusal(board(8, 8, 4).with_classic(true), "", Move::Disarray).starts_with("classic"));
    assert_eq!(refusal(board(8, 8, 4), ".", Move::Forfeit), "the game is over");
}

#[test]
fn lower_case_names_a_column_only_on_wide_boards() {
    assert_eq!(Move::parse("a", &board(36, 1, 1)), Ok(Move::Drop(10)));
    assert_eq!(Move::parse("a", &board(37, 1, 1)), Ok(Move::Drop(36)));
    assert_eq!(
        Position::split_moves(&Setup::default(), Numbering::FromZero, "33!^, @12;@7é").collect::<Vec<_>>(),
        ["3", "3", "!", "^", "@12", "@7", "é"]
    );
    for text in ["", "@", "@+1", "@99999", "33", "é", "?"] {
        assert_eq!(Move::parse(text, &Setup::default()), Err(ParseError), "{text}");
    }
}

#[test]
fn the_same_cells_in_another_age_order_are_another_position() {
    let (one, other) = (after(Setup::default(), "0 7 1"), after(Setup::default(), "1 7 0"));
    assert_eq!(grid(&one), grid(&other));
    assert_ne!(one, other);
    assert_ne!(one.fingerprint(), other.fingerprint());
}

#[test]
fn a_matrix_large_enough_for_threads_turns_over_like_the_bits() {
    let setup = board(600, 600, 600);
    let mut positions =
        [Storage::Bits, Storage::Matrix].map(|storage| Position::new(setup.with_storage(storage)));
    for position in &mut positions {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..270_000 {
            position.play(Move::Drop(dice.u16(..600))).unwrap();
        }
        position.play(Move::Disarray).unwrap();
    }
    assert!(grid(&positions[0]) == grid(&positions[1]));
    let cells = Side::BOTH.map(|side| positions[0].pieces(side));
    assert_eq!(positions[1].fingerprint(), Tally::new(Side::White, 270_000).fingerprint(cells));
}

/// Small boards, and tall ones whose columns end on and around word boundaries.
fn setups() -> impl Strategy<Value = Setup> {
    let height = prop_oneof![1..9_u16, prop::sample::select(&[15, 16, 17, 31, 32, 33, 47, 48, 49, 65][..])];
    (1..9_u16, height, 1..12_u16, any::<bool>()).prop_map(|(width, height, run, matrix)| {
        let storage = if matrix { Storage::Matrix } else { Storage::Bits };
        board(width, height, run.min(width.max(height))).with_storage(storage)
    })
}

/// Calls `check` with each position of a random game and the move about to be played from it.
fn walk(setup: Setup, seed: u64, mut check: impl FnMut(&Position, Move)) {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut position = Position::new(setup);
    for _ in 0..250 {
        let moves: Vec<Move> = position.legal_moves().collect();
        let Some(&first) = moves.first() else { return };
        // A lean to the left builds stacks that span several words.
        let mv = if dice.bool() { first } else { moves[dice.usize(..moves.len())] };
        check(&position, mv);
        position.play(mv).unwrap();
    }
}

fn has_line(position: &Position, side: Side) -> bool {
    let steps = 0..position.setup().run() as i16;
    position.pieces(side).any(|start| {
        [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().any(|(right, up)| {
            let cell =
                |k: i16| Cell::new(start.column.wrapping_add_signed(right * k), start.row + (up * k) as u16);
            steps.clone().all(|k| position.get(cell(k)) == Some(side))
        })
    })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_storages_agree_move_for_move(setup in setups(), seed: u64) {
        let mut twin = Position::new(setup.with_storage(Storage::Matrix));
        walk(setup.with_storage(Storage::Bits), seed, |position, mv| {
            assert_eq!((position, grid(position)), (&twin, grid(&twin)));
            twin.play(mv).unwrap();
        });
    }

    #[test]
    fn no_piece_floats_and_every_piece_has_one_age(setup in setups(), seed: u64) {
        walk(setup, seed, |position, _| {
            let grid = grid(position);
            assert!(grid.iter().all(|column| column.is_sorted_by_key(Option::is_none)));
            for side in Side::BOTH {
                let on_grid = grid.iter().flatten().filter(|&&cell| cell == Some(side)).count();
                assert_eq!(position.pieces(side).len(), on_grid);
                for (rank, cell) in position.pieces(side).enumerate() {
                    assert_eq!((position.get(cell), position.rank(cell)), (Some(side), Some(rank)));
                }
            }
        });
    }

    #[test]
    fn two_disarrays_restore_the_position(setup in setups(), seed: u64) {
        walk(setup, seed, |position, _| {
            let mut twice = position.clone();
            if twice.play(Move::Disarray).is_ok() && twice.play(Move::Disarray).is_ok() {
                assert_eq!((&twice, grid(&twice)), (position, grid(position)));
                assert_eq!(twice.fingerprint(), position.fingerprint());
            }
        });
    }

    #[test]
    fn the_fingerprint_is_the_same_however_a_position_was_reached(setup in setups(), seed: u64) {
        walk(setup, seed, |position, _| {
            let (mover, cells) = (position.mover(), || Side::BOTH.map(|side| position.pieces(side)));
            assert_eq!(position.fingerprint(), Tally::new(mover, position.piece_count()).fingerprint(cells()));
            let mut twins = [position.clone(), Position::set_up(setup, cells().map(Iterator::collect), mover)];
            for mv in [Move::Disarray, Move::Drop(0), Move::Offset] {
                assert_eq!(twins[0].play(mv), twins[1].play(mv));
                assert_eq!((&twins[0], twins[0].fingerprint()), (&twins[1], twins[1].fingerprint()));
            }
        });
    }

    #[test]
    fn a_sweep_finds_the_lines_that_each_piece_is_in(
        (width, height) in prop_oneof![(1..14_u16, 1..14_u16), (1..9_u16, 1..200_u16), Just((300, 1024))],
        run in 1..9_u16,
        is_matrix: bool,
        seed: u64,
    ) {
        let setup = board(width, height, 1).with_storage(if is_matrix { Storage::Matrix } else { Storage::Bits });
        let (mut stacks, mut dice) = (stacks::Stacks::new(&setup), fastrand::Rng::with_seed(seed));
        // One full column makes a wide board large enough for threads.
        let rows: Vec<u16> = (0..width).map(|column| if column == 0 { height } else { dice.u16(..=height.min(1000 / width)) }).collect();
        let columns = (0..).zip(rows).flat_map(|(column, rows)| std::iter::repeat_n(column, rows.into()));
        let cells: Vec<Cell> = columns.map(|column| stacks.drop(Side::BOTH[dice.usize(..2)], column)).collect();
        let (mut swept, mut one_by_one) = (Vec::new(), Vec::new());
        stacks.find_all_lines(run, &mut swept);
        cells.into_iter().for_each(|cell| stacks.find_lines_through(cell, run, &mut one_by_one));
        assert!(swept.len() == one_by_one.len() && one_by_one.iter().all(|line| swept.contains(line)));
    }

    #[test]
    fn undo_restores_the_position(setup in setups(), seed: u64) {
        walk(setup, seed, |position, mv| {
            let mut undone = position.clone();
            let undo = undone.apply(mv, &mut Vec::new()).unwrap();
            undone.revert(undo);
            assert_eq!((&undone, grid(&undone)), (position, grid(position)));
            assert_eq!(undone.fingerprint(), position.fingerprint());
        });
    }

    #[test]
    fn effects_turn_the_old_board_into_the_new(setup in setups(), seed: u64) {
        walk(setup, seed, |position, mv| {
            let (mut next, mut effects, mut cells) = (position.clone(), Vec::new(), grid(position));
            next.apply(mv, &mut effects).unwrap();
            let put = |cells: &mut Grid, cell: Cell, piece| {
                std::mem::replace(&mut cells[usize::from(cell.column)][usize::from(cell.row)], piece)
            };
            for effect in effects {
                match effect {
                    Effect::Landed(side, cell) => assert_eq!(put(&mut cells, cell, Some(side)), None),
                    Effect::Removed(side, cell) => assert_eq!(put(&mut cells, cell, None), Some(side)),
                    Effect::Reflected => cells.iter_mut().for_each(|column| column.reverse()),
                    Effect::Fell { column, rows, by } => rows.for_each(|row| {
                        let piece = put(&mut cells, Cell::new(column, row), None);
                        assert_eq!(put(&mut cells, Cell::new(column, row - by), piece), None);
                    }),
                    Effect::Lined(line) => assert!(line.cells().all(|cell| next.get(cell) == Some(line.side))),
                    Effect::Forfeited => {}
                }
            }
            assert_eq!(cells, grid(&next));
        });
    }

    #[test]
    fn lines_are_found_wherever_a_full_search_finds_them(setup in setups(), seed: u64) {
        walk(setup, seed, |position, mv| {
            let mut next = position.clone();
            next.play(mv).unwrap();
            for side in Side::BOTH {
                assert_eq!(next.lines().iter().any(|line| line.side == side), has_line(&next, side));
            }
        });
    }
}
