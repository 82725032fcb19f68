//! What the table shows at one moment: at rest, with a turn half made, or in the middle of a move.

use super::choice::Choice;
use crate::games::reef::{
    Board, Card, Cell, Cells, Effect, Move, Placement, Position, View, describe_card, mention_card, narrate,
};
use crate::rules::{Message, Seat, by_reader, message, who, whose};
use crate::session::{Player, next_person};
use crate::text::count;
use crate::tui::boards::{Note, Phase, Scene};
use crate::tui::panels::Banner;
use crate::tui::timeline::{Clip, Moment, progress};

// Lengths in seconds.
const DRAW: f32 = 0.5;
const PLACING: f32 = 0.36;
/// For each card that is left in a hand at the end.
const TALLY: f32 = 1.1;
/// Shared by all of a card's matches.
const SCORING: f32 = 0.56;

pub(super) struct Tableau<'a> {
    pub(super) view: &'a View,
    players: &'a [Player],
    /// Whose turn is being shown, and their board as it is to be drawn.
    pub(super) seat: Seat,
    pub(super) board: Board,
    pub(super) lit: Cells,
    /// Corals that are down but not yet confirmed.
    pub(super) placed: Cells,
    pub(super) cursor: Option<Cell>,
    /// The card being looked at or played.
    pub(super) card: Option<Card>,
    /// Whether that card is only to receive the point paid for the deck's top one.
    pub(super) is_paying: bool,
    /// Whether it is being scored at the end of the game.
    pub(super) is_tallying: bool,
    /// A coral or a card on its way, and how far it has got.
    pub(super) falling: Option<(Placement, f32)>,
    pub(super) drawn: Option<(Card, f32)>,
    /// The moves that a review is comparing.
    pub(super) compared: &'a [(Note, Move)],
}

pub(super) fn seconds(clip: &Clip<Position>) -> f32 {
    moves_seconds(clip) + TALLY * final_scores(clip).count() as f32
}

/// Each card left in a hand with its points, if the move ended the game.
fn final_scores(clip: &Clip<Position>) -> impl Iterator<Item = (Seat, Card, u32)> {
    let seats = clip.after.each_seat().filter(|_| clip.after.to_move().is_none());
    seats.flat_map(|seat| clip.after.final_scores(seat).map(move |(card, points)| (seat, card, points)))
}

/// The card that is being scored at a moment, and what its holder's total has come to with it.
fn tallied(moment: &Moment<'_, Position>) -> Option<((Seat, Card, u32), u32)> {
    let index = (Some(moment.seconds - moves_seconds(moment.clip)).filter(|&seconds| seconds > 0.0)? / TALLY)
        as usize;
    let (seat, card, points) = final_scores(moment.clip).take(index + 1).last()?;
    let to_come: u32 =
        final_scores(moment.clip).skip(index + 1).filter(|score| score.0 == seat).map(|score| score.2).sum();
    Some(((seat, card, points), moment.clip.after.score(seat).saturating_sub(to_come)))
}

fn moves_seconds(clip: &Clip<Position>) -> f32 {
    match clip.turn.mv {
        Move::Take(_) | Move::Buy(_) => DRAW,
        Move::Open(_) => 2.0 * PLACING,
        Move::Play(..) => PLACING + SCORING,
        Move::Forfeit => 0.0,
    }
}

fn placements(clip: &Clip<Position>) -> Vec<Placement> {
    clip.effects
        .iter()
        .filter_map(|effect| if let Effect::Placed(placement) = effect { Some(*placement) } else { None })
        .collect()
}

/// The matches that have lit up so far, with their points.
fn matches_so_far(moment: &Moment<'_, Position>) -> Vec<(Cells, u32)> {
    let matched = |effect: &Effect| {
        if let Effect::Matched(cells, points) = *effect { Some((cells, points)) } else { None }
    };
    let mut matches: Vec<_> = moment.clip.effects.iter().filter_map(matched).collect();
    matches
        .truncate((matches.len() as f32 * progress(moment.seconds, PLACING, SCORING * 0.8)).ceil() as usize);
    matches
}

pub(super) fn caption(moment: &Moment<'_, Position>) -> Option<Banner> {
    let Clip { turn, effects, .. } = moment.clip;
    if let Some(((seat, _, points), total)) = tallied(moment) {
        let detail = format!("This card scores {points}, which makes {total}");
        return Some(Banner::caption(message!["Final scoring: ", whose(seat), " hand"], detail));
    }
    let Move::Play(card, _) = turn.mv else {
        return Some(Banner::caption(Message::join(narrate(turn.seat, effects), " "), ""));
    };
    let points: u32 = matches_so_far(moment).iter().map(|(_, points)| points).sum();
    let result = if moment.seconds > PLACING { count(points as usize, "point") } else { describe_card(card) };
    Some(Banner::caption(
        message![who(turn.seat), by_reader(turn.seat, " plays", " play"), " ", mention_card(card)],
        result,
    ))
}

impl<'a> Tableau<'a> {
    pub(super) fn of(scene: &'a Scene<'_, Position>, choice: &Choice) -> Self {
        let seat = scene.view.to_move().or_else(|| scene.view.winners().next()).unwrap_or(Seat::P1);
        let resting = Self::resting(scene.view, scene.players, seat);
        match (&scene.phase, choice) {
            (Phase::Moving(moment), _) => Self::moving(moment, scene.players),
            (Phase::Choosing, Choice::Placing(placing)) => {
                let board = placing.preview(resting.board);
                let cursor = Some(placing.cursor).filter(|_| !placing.is_complete());
                Self {
                    board,
                    lit: matched_cells(placing.card, &board),
                    cursor,
                    placed: placing.cells(),
                    card: placing.card,
                    ..resting
                }
            }
            (Phase::Choosing, _) => Self {
                lit: matched_cells(choice.card(), &resting.board),
                card: choice.card(),
                is_paying: matches!(choice, Choice::Paying(_)),
                ..resting
            },
            (Phase::Still | Phase::Previewing(_) | Phase::Editing(_), _) => {
                Self { compared: scene.compared, ..resting }
            }
        }
    }

    /// Whose board is the large one: that of the one person here, or else of the next person to move.
    pub(super) fn watcher(&self, you: Option<Seat>) -> Seat {
        you.or(next_person(self.players, self.seat)).filter(|_| !self.is_tallying).unwrap_or(self.seat)
    }

    fn resting(view: &'a View, players: &'a [Player], seat: Seat) -> Self {
        Self {
            view,
            players,
            seat,
            board: view.board(seat),
            lit: Cells::EMPTY,
            placed: Cells::EMPTY,
            cursor: None,
            card: None,
            is_paying: false,
            is_tallying: false,
            falling: None,
            drawn: None,
            compared: &[],
        }
    }

    fn moving(moment: &'a Moment<'_, Position>, players: &'a [Player]) -> Self {
        let (clip, placements) = (moment.clip, placements(moment.clip));
        if let Some(((seat, card, _), _)) = tallied(moment) {
            let resting = Self::resting(&clip.after, players, seat);
            let scored = card.pattern().final_count(&resting.board) as usize;
            let lit = card.pattern().matches(&resting.board).into_iter().take(scored).flatten().collect();
            return Self { lit, card: Some(card), is_tallying: true, ..resting };
        }
        let resting = Self::resting(&clip.before, players, clip.turn.seat);
        let (card, drawn) = match clip.effects.first() {
            Some(&(Effect::Took(card, _) | Effect::Bought(card, _))) => {
                (Some(card), Some((card, progress(moment.seconds, 0.1, DRAW - 0.15))))
            }
            Some(&Effect::Played(card)) => (Some(card), None),
            _ => (None, None),
        };
        let landed = placements.len() as f32
            * progress(moment.seconds, 0.0, PLACING * (placements.len() as f32 / 2.0).max(1.0));
        let board = resting.board.after(&placements[..landed as usize]).unwrap_or(resting.board);
        let falling = placements.get(landed as usize).map(|&placement| (placement, landed.fract()));
        let lit = matches_so_far(moment).into_iter().flat_map(|(cells, _)| cells).collect();
        Self { board, lit, card, falling, drawn, ..resting }
    }
}

fn matched_cells(card: Option<Card>, board: &Board) -> Cells {
    card.iter().flat_map(|card| card.pattern().matches(board)).flatten().collect()
}
