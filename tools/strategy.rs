//! The figures of the strategy guide, from a folder of standard games that `match --save` wrote.

use std::error::Error;
use std::fs;

use topsy_turvy::topsy::{Cell, Move, Outcome, Position, Side};

const KINDS: [&str; 3] = ["drop", "disarray", "offset"];

#[derive(Clone, Copy, Default)]
struct Uses {
    played: u32,
    /// When the opponent could have won by a drop.
    under_threat: u32,
    /// Leaving the opponent a drop to stop.
    threatening: u32,
    winning: u32,
}

/// Whether a side would complete a line by a drop, were it their turn.
fn threatens(position: &Position, side: Side) -> bool {
    let at = |column: i32, row: i32| position.get(Cell::new(column as u16, row as u16));
    (0..8).filter_map(|column| Some((column, (0..8).find(|&row| at(column, row).is_none())?))).any(
        |(column, row)| {
            [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(right, up)| {
                let count = |sign: i32| {
                    (1..)
                        .take_while(|k| at(column + sign * k * right, row + sign * k * up) == Some(side))
                        .count()
                };
                count(1) + count(-1) >= 3
            })
        },
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("give a folder of records")?;
    let (mut uses, mut games, mut double_lines, mut repetitions) = ([Uses::default(); 3], 0, 0, 0);
    for entry in fs::read_dir(folder)? {
        let (record, mut position) = (fs::read_to_string(entry?.path())?, Position::default());
        let moves = record.lines().filter(|line| !line.contains(':')).flat_map(str::split_whitespace);
        for (index, text) in moves.enumerate() {
            let (mv, mover) =
                (Move::parse(text, position.setup())?, position.to_move().ok_or("a move after the end")?);
            let was_threatened = threatens(&position, !mover);
            position.play(mv)?;
            // A match's first three moves are random.
            if index >= 3 {
                let uses = &mut uses[usize::from(mv == Move::Disarray) + 2 * usize::from(mv == Move::Offset)];
                uses.played += 1;
                uses.under_threat += u32::from(was_threatened);
                uses.threatening += u32::from(position.outcome().is_none() && threatens(&position, mover));
                uses.winning += u32::from(position.outcome() == Some(Outcome::Line(mover)));
            }
        }
        games += 1;
        double_lines += u32::from(position.outcome() == Some(Outcome::BothLines));
        repetitions += u32::from(position.outcome().is_none());
    }
    println!("{games} games: {double_lines} drawn by a double line, {repetitions} by repetition");
    for (kind, Uses { played, under_threat, threatening, winning }) in KINDS.into_iter().zip(uses) {
        let share = |count: u32| f64::from(count) * 100.0 / f64::from(played.max(1));
        println!(
            "{kind}: played {played} times, {:.0}% under threat, {:.0}% making a threat; won {winning} games",
            share(under_threat),
            share(threatening)
        );
    }
    Ok(())
}
