//! Why a move is good, where that can be shown on the board.

use crate::games::topsy::{Cell, Move, Outcome, Position, Side};
use crate::rules::{Game, Ignore};
use crate::text::list;

pub(super) fn reason_for(position: &Position, mv: Move) -> Option<String> {
    let (mover, run) = (position.to_move()?, position.setup().run());
    let mut after = position.clone();
    after.play(mv).ok()?;
    if after.outcome().is_some() {
        return Some("it ends the game in a draw".into());
    }
    let columns = |columns: &[u16]| {
        let names = list(columns.iter().map(|&column| position.setup().column_name(column)));
        format!("column{} {names}", if columns.len() == 1 { "" } else { "s" })
    };
    let (dangers, threats) = (winning_columns(position, !mover), winning_columns(&after, mover));
    let lines_up = |position: &Position, mv, side| {
        let mut position = position.clone();
        position.play(mv).is_ok() && position.outcome() == Some(Outcome::Line(side))
    };
    if !dangers.is_empty() {
        Some(format!("it stops a line in {}", columns(&dangers)))
    } else if lines_up(position, Move::Disarray, !mover) {
        Some(format!("otherwise a disarray gives {} {run} in a line", !mover))
    } else if !threats.is_empty() {
        Some(format!("it threatens a line in {}", columns(&threats)))
    } else if lines_up(&after, Move::Disarray, mover) {
        Some(format!("a disarray would then give {mover} {run} in a line"))
    } else {
        loses_to_offset(position, mover)
            .then(|| format!("after most drops an offset gives {} {run} in a line", !mover))
    }
}

/// The columns where a piece of `side` would complete a line, whoever is to move.
fn winning_columns(position: &Position, side: Side) -> Vec<u16> {
    let setup = position.setup();
    let landings = (0..setup.width()).map(|column| Cell::new(column, position.column_height(column)));
    let wins = landings.filter(|&cell| cell.row() < setup.height() && position.would_complete(side, cell));
    wins.map(Cell::column).collect()
}

/// Whether most drops would let the opponent win by an offset. They stand in for a pass, which the rules lack.
fn loses_to_offset(position: &Position, mover: Side) -> bool {
    let mut position = position.clone();
    let drops: Vec<Move> = position.legal_moves().filter(|mv| matches!(mv, Move::Drop(_))).collect();
    let losing = drops.iter().filter(|&&drop| {
        let undos: Vec<_> =
            [drop, Move::Offset].into_iter().filter_map(|mv| position.apply(mv, &mut Ignore).ok()).collect();
        let loses = position.outcome() == Some(Outcome::Line(!mover));
        for undo in undos.into_iter().rev() {
            position.revert(undo);
        }
        loses
    });
    2 * losing.count() > drops.len()
}
