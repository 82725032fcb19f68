//! Moves in words. Spaces will do for the colon and the commas, and what the table shows may be left out.

use super::{Move, Placement, Placements, Stack, View};

/// What the bare word for an opening stands for.
const USUAL_OPENING: &str = "r1j2,g1j3,b1k2,y1k3";

pub(super) fn expand(view: &View, words: &[&str]) -> Option<String> {
    let (&first, rest) =
        words.split_first().filter(|_| !words.iter().any(|word| word.contains([':', ','])))?;
    let is_verb = first.chars().all(char::is_alphabetic);
    let spelled = || format!("{first}{}{}", if is_verb { ':' } else { ',' }, rest.join(","));
    let completed = match (first, rest) {
        ("opening" | "open", []) => return Some(USUAL_OPENING.into()),
        ("opening" | "open", placements) => return Some(placements.join(",")),
        ("buy", _) if rest.is_empty() || rest.join(" ").eq_ignore_ascii_case("the top card") => {
            view.lowest_cards().next().map(Move::Buy)
        }
        ("buy", ["(point" | "point", "on", card]) => card.trim_end_matches(')').parse().ok().map(Move::Buy),
        ("play", [card, cells @ ..]) => play_on_cells(view, card, cells),
        _ => None,
    };
    completed.map(|mv| mv.to_string()).or_else(|| (!rest.is_empty()).then(spelled))
}

/// The card gives the corals' colours, in its own order, and the board their tiers.
pub(crate) fn play_on_cells(view: &View, card: &str, cells: &[&str]) -> Option<Move> {
    let (card, mut board) = (card.parse().ok()?, view.board(view.to_move()?));
    let (corals, _) = view.corals_left().draw(card);
    let mut corals = corals.into_iter().flatten();
    let place = |cell: &&str| {
        let (colour, cell) = (corals.next()?, cell.parse().ok()?);
        // On a full stack any tier will do, since the rules then say what is wrong.
        let placement = board.placement(colour, cell).or(board
            .get(cell)
            .and_then(|full| Stack::new(colour, full.tier()))
            .map(|stack| Placement::new(stack, cell)))?;
        board = board.with(colour, cell);
        Some(placement)
    };
    Some(Move::Play(card, Placements::new(&cells.iter().map(place).collect::<Option<Vec<_>>>()?)?))
}
