//! The moves that look best one turn ahead, in a position with every hand showing.

use super::network::Network;
use crate::games::reef::{Board, Card, Cells, Colour, Move, Opening, Placement, Placements, Position, Seat};

/// How many half-made placements are followed up.
#[derive(Clone, Copy)]
pub(super) struct Beam(pub(super) usize);

impl Beam {
    pub(super) const NARROW: Self = Self(3);
    /// Wide enough to try every way of playing a card.
    pub(super) const FULL: Self = Self(32);
}

/// Some of a turn's corals on a board.
#[derive(Clone, Copy)]
struct Layout {
    board: Board,
    placed: [Option<Placement>; 4],
    /// The points that it scores, and those that it promises.
    worth: f32,
}

pub(super) struct Policy<'a> {
    network: &'a Network,
    /// How many boards it has valued.
    pub(super) nodes: u64,
}

impl<'a> Policy<'a> {
    pub(super) const fn new(network: &'a Network) -> Self {
        Self { network, nodes: 0 }
    }

    /// Each draw, and so many ways of playing each card or of opening, with the lead that it gives the mover.
    pub(super) fn options(&mut self, position: &Position, beam: Beam, ways: usize) -> Vec<(Move, f32)> {
        let (table, mut options) = (position.table(), Vec::new());
        let Some(seat) = table.to_move() else { return options };
        if table.board(seat) == Board::default() {
            return self.placements(position, seat, None, beam, ways);
        }
        for mv in table.display().flat_map(|(card, _)| [Move::Take(card), Move::Buy(card)]) {
            if let Some(next) = table.check(mv).ok().and_then(|()| after(position, mv)) {
                self.nodes += table.seats() as u64;
                options.push((mv, self.network.lead(next.table(), seat)));
            }
        }
        for card in table.visible_hand(seat).unwrap_or_default() {
            options.extend(self.placements(position, seat, Some(card), beam, ways));
        }
        options
    }

    pub(super) fn best_move(&mut self, position: &Position) -> Option<Move> {
        let options = self.options(position, Beam::NARROW, 1);
        options.into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).map(|(mv, _)| mv)
    }

    fn placements(
        &mut self,
        position: &Position,
        seat: Seat,
        card: Option<Card>,
        beam: Beam,
        ways: usize,
    ) -> Vec<(Move, f32)> {
        let (table, board) = (position.table(), position.table().board(seat));
        let corals: Vec<Colour> = card.map_or(Colour::ALL.into(), |card| {
            table.corals_left().draw(card).0.into_iter().flatten().collect()
        });
        let cells = |board: &Board| if card.is_some() { Cells::ALL } else { table.opening().cells(board) };
        // Where the corals go changes nothing but this board, so any one way shows the rest of the table.
        let start = Layout { board, placed: [None; 4], worth: 0.0 };
        let anyhow = corals.iter().try_fold(start, |layout, &colour| {
            cells(&layout.board).find_map(|cell| layout.with(layout.board.placement(colour, cell)?))
        });
        let Some(next) = anyhow.and_then(|layout| after(position, layout.to_move(card)?)) else {
            return Vec::new();
        };
        let rest = table.score(seat) as f32 - self.network.rivals_points(next.table(), seat);
        let outlook = self.network.outlook(next.table(), seat);
        // A game that has ended has its hands scored already, on the board that was only tried.
        let kept = next.table().visible_hand(seat).filter(|_| next.to_move().is_none()).unwrap_or_default();
        let worth = |board: &Board| {
            let scored = card.map_or(0, |card| card.score(board))
                + kept.map(|card| card.final_score(board)).sum::<u32>();
            scored as f32 + outlook.points_to_come(board)
        };
        let mut layouts = vec![Layout { worth: worth(&board), ..start }];
        for step in 0..corals.len() {
            let mut longer: Vec<Layout> = Vec::with_capacity(16 * layouts.len().max(2));
            for layout in &layouts {
                // A card's two colours may go in either order, which matters when they share a cell.
                let choices = if card.is_some() { &corals[..] } else { &corals[step..=step] };
                for colour in layout.colours_left(choices) {
                    let placements =
                        cells(&layout.board).filter_map(|cell| layout.board.placement(colour, cell));
                    longer.extend(placements.filter_map(|placement| layout.with(placement)));
                }
            }
            self.nodes += longer.len() as u64;
            longer.iter_mut().for_each(|layout| layout.worth = worth(&layout.board));
            layouts = best_distinct(longer, if step + 1 == corals.len() { ways } else { beam.0 });
        }
        layouts.into_iter().filter_map(|layout| Some((layout.to_move(card)?, rest + layout.worth))).collect()
    }
}

impl Layout {
    fn with(mut self, placement: Placement) -> Option<Self> {
        *self.placed.iter_mut().find(|slot| slot.is_none())? = Some(placement);
        Some(Self { board: self.board.with(placement.stack().colour(), placement.cell()), ..self })
    }

    /// Each once.
    fn colours_left(&self, corals: &[Colour]) -> impl Iterator<Item = Colour> {
        let placed =
            |colour| self.placed.iter().flatten().filter(|placed| placed.stack().colour() == colour).count();
        Colour::ALL
            .into_iter()
            .filter(move |&colour| corals.iter().filter(|&&coral| coral == colour).count() > placed(colour))
    }

    fn to_move(self, card: Option<Card>) -> Option<Move> {
        let placed: Vec<Placement> = self.placed.into_iter().flatten().collect();
        match card {
            Some(card) => Placements::new(&placed).map(|placements| Move::Play(card, placements)),
            None => Opening::of(&placed).map(Move::Open),
        }
    }
}

fn best_distinct(mut layouts: Vec<Layout>, most: usize) -> Vec<Layout> {
    let mut best = Vec::with_capacity(most);
    while let Some(&next) = layouts.iter().max_by(|one, other| one.worth.total_cmp(&other.worth)) {
        best.push(next);
        if best.len() == most {
            break;
        }
        layouts.retain(|layout| layout.board != next.board);
    }
    best
}

pub(super) fn after(position: &Position, mv: Move) -> Option<Position> {
    let mut next = position.clone();
    next.play(mv).ok().map(|()| next)
}
