//! One frame of the Focus board.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::FocusBoard;
use super::choice::Holding;
use super::pile::{Pile, make_up};
use crate::games::focus::{Cell, Cells, Colour, Effect, Move, Position, Stack};
use crate::tui::boards::grid::{Coordinates, Emphasis, Square};
use crate::tui::boards::{Panels, Phase, Scene};
use crate::tui::input::Spot;
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, glide, take_bottom, take_top};
use crate::tui::theme::Role;
use crate::tui::timeline::{Clip, Moment, progress};

// Lengths in seconds.
const SLIDE: f32 = 0.32;
const SPILL: f32 = 0.58;

pub(super) fn seconds(clip: &Clip<Position>) -> f32 {
    let length = |effect: &Effect| match effect {
        Effect::Carried { .. } => SLIDE,
        Effect::Spilled { .. } => SPILL,
        Effect::Skipped(_) | Effect::Forfeited => 0.0,
    };
    clip.effects.iter().map(length).sum()
}

/// Once the stack has landed: where pieces are spilling from, which, and how far they have got.
pub(super) fn spilling(moment: &Moment<'_, Position>) -> Option<(Cell, Stack, f32)> {
    let [Effect::Carried { to, .. }, Effect::Spilled { pieces, .. }, ..] = *moment.clip.effects else {
        return None;
    };
    (moment.seconds >= SLIDE).then(|| (to, pieces, progress(moment.seconds, SLIDE, SPILL)))
}

/// The position to draw, and any pieces on their way across it.
struct Pose<'a> {
    position: &'a Position,
    /// The cell that they have left, with what stays there.
    altered: Option<(Cell, Stack)>,
    flying: Option<Pile>,
}

/// `tried` is what the move being chosen would leave.
fn pose<'a>(board: &FocusBoard, scene: &'a Scene<'_, Position>, tried: Option<&'a Position>) -> Pose<'a> {
    let resting = |position| Pose { position, altered: None, flying: None };
    match &scene.phase {
        Phase::Choosing => resting(tried.unwrap_or(scene.view)),
        Phase::Still | Phase::Editing(_) => resting(scene.view),
        Phase::Previewing(clip) => resting(&clip.after),
        Phase::Moving(Moment { clip, seconds, .. }) => match clip.effects.first() {
            Some(&Effect::Carried { pieces, from, to }) if *seconds < SLIDE => {
                // A reserve piece comes in from the side where the tallies are.
                let beside = board.grid.cell((7, 7));
                let start = from.map_or(beside, |from| board.grid.cell(place(from)));
                Pose {
                    position: &clip.before,
                    altered: from.map(|from| (from, clip.before.stack(from).split(pieces.height()).0)),
                    flying: Pile::flying(pieces, start, board.grid.cell(place(to)), seconds / SLIDE),
                }
            }
            _ => resting(&clip.after),
        },
    }
}

const fn place(cell: Cell) -> Coordinates {
    (cell.column(), cell.row())
}

pub(super) fn board(board: &FocusBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let tried = board.choice.outcome(scene.view);
    let (Pose { position, altered, flying }, grid) = (pose(board, scene, tried.as_ref()), board.grid);
    let square = |cell| {
        let stack =
            altered.filter(|&(other, _)| other == cell).map_or(position.stack(cell), |(_, stack)| stack);
        Square {
            place: place(cell),
            emphasis: emphasis(board, scene, cell),
            piece: Pile::of(stack, grid.cell(place(cell))),
        }
    };
    grid.draw(&Cells::BOARD.map(square).collect::<Vec<_>>(), flying.as_ref(), surface);
    grid.name_edges(
        'a',
        matches!(scene.phase, Phase::Choosing | Phase::Editing(_)).then_some(place(board.choice.cursor)),
        surface,
    );
    for cell in Cells::BOARD {
        let is_editing = matches!(scene.phase, Phase::Editing(_));
        surface.hotspot(
            grid.cell(place(cell)),
            if is_editing { Spot::Cell(cell.into()) } else { Spot::Board(cell.index()) },
        );
    }
}

fn emphasis(board: &FocusBoard, scene: &Scene<'_, Position>, cell: Cell) -> Option<Emphasis> {
    let choice = &board.choice;
    // An illustration shows one move, and the others would clutter it.
    let is_target = |from| board.panels == Panels::Beside && scene.view.targets(from).contains(cell);
    let note = scene.notes.iter().rfind(|&&(place, _)| place == cell.into()).map(|&(_, note)| note);
    let is_a_start = scene
        .compared
        .iter()
        .any(|&(own, mv)| Some(own) == note && matches!(mv, Move::Slide(from, _) if from == cell));
    match (&scene.phase, choice.holding, scene.last) {
        (Phase::Moving(_), ..) => None,
        (Phase::Choosing | Phase::Editing(_), ..) if cell == choice.cursor => Some(Emphasis::Cursor),
        (Phase::Choosing, Holding::Stack(from), _) if cell == from => Some(Emphasis::Held),
        (Phase::Choosing, Holding::Stack(from), _) if is_target(from) => Some(Emphasis::Target),
        (Phase::Choosing, Holding::Stack(_), _) if note.is_none() => None,
        // Of a move's two cells, only the one that it ends on has the sign.
        _ if is_a_start => note.map(Emphasis::Tinted),
        _ if note.is_some() => note.map(Emphasis::Noted),
        (.., Some(Move::Slide(_, to) | Move::Place(to))) if cell == to => Some(Emphasis::LastMove),
        (.., Some(Move::Slide(from, _))) if cell == from => Some(Emphasis::LastMove),
        _ => None,
    }
}

/// The stack under the cursor, or else the two that the move being chosen would leave.
pub(super) fn peek(
    board: &FocusBoard,
    scene: &Scene<'_, Position>,
    area: &mut Rect,
    surface: &mut Surface<'_>,
) {
    let (cursor, tried) = (
        board.choice.cursor,
        board.choice.outcome(scene.view).filter(|_| matches!(scene.phase, Phase::Choosing)),
    );
    let pieces = |stack: Stack, width| make_up(stack, width, surface);
    let muted = |text: &str| vec![surface.span(text, Role::Muted)];
    let (title, lines) = match (tried, scene.view.stack(cursor)) {
        (Some(after), _) => {
            let left = if let Holding::Stack(from) = board.choice.holding { Some(from) } else { None };
            let line = |cell| match after.stack(cell) {
                Stack::EMPTY => muted(&format!("{cell} empty")),
                stack => [muted(&format!("{cell} bottom ")), pieces(stack, 3), muted(" top")].concat(),
            };
            ("Stacks after this move".into(), [cursor].into_iter().chain(left).map(line).collect())
        }
        (None, Stack::EMPTY) => (format!("Stack on {cursor}"), vec![muted("empty")]),
        (None, stack) => {
            let owner =
                stack.top().map(|owner| format!("{owner}'s, {} high", stack.height())).unwrap_or_default();
            (
                format!("Stack on {cursor}"),
                vec![[muted("bottom "), pieces(stack, 3), muted(" top")].concat(), vec![owner.into()]],
            )
        }
    };
    // It keeps one height, so that the panels under it hold still.
    if area.height >= 5 {
        let mut inside = surface.panel(take_top(area, 5), &title);
        let key = match (&scene.phase, board.choice.holding, scene.last) {
            (Phase::Choosing, Holding::Stack(_), _) => {
                [Emphasis::Held.key("moves from", surface), Emphasis::Target.key("can reach", surface)]
                    .concat()
            }
            (.., Some(_)) => Emphasis::LastMove.key("the last move", surface),
            _ => Vec::new(),
        };
        surface.line(take_bottom(&mut inside, 1), Line::from(key));
        surface.lines(inside, lines.into_iter().map(Line::from));
    }
}

/// The mover's line among the players. Clicking it takes a piece from their reserve, or puts it back.
pub(super) fn reserve(board: &FocusBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    if let (Phase::Choosing, Some(mover)) = (&scene.phase, scene.view.to_move()) {
        let action = if board.choice.holding == Holding::Reserve { Action::Cancel } else { Action::Place };
        surface.hotspot(tally_row(board.areas.panels, mover), Spot::Action(action));
    }
}

fn tally_row(panels: Rect, colour: Colour) -> Rect {
    Rect { y: panels.y + 1 + colour.index() as u16, height: 1, ..panels }
}

/// Spilled pieces travel, one after another, to the mover's reserve or captures.
pub(super) fn spill(board: &FocusBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let Phase::Moving(moment) = &scene.phase else { return };
    let Some((cell, pieces, share)) = spilling(moment).filter(|_| !board.grid.area.is_empty()) else {
        return;
    };
    let (mover, start, panels) =
        (Colour::of(moment.clip.turn.seat), board.grid.cell(place(cell)), board.areas.panels);
    for (index, piece) in pieces.pieces().enumerate() {
        let is_reserved = scene.view.setup().are_allies(piece, mover);
        let (right, y) = if panels.is_empty() {
            (board.grid.area.right() + 2, board.grid.area.y)
        } else {
            (panels.right(), tally_row(panels, if is_reserved { piece } else { mover }).y)
        };
        let tally = Rect::new(right - if is_reserved { 10 } else { 4 }, y, 2, 1);
        let leaves = Rect::new(start.x + start.width / 2, start.bottom() - 1, 2, 1);
        if let Some(pile) =
            Pile::of(Stack::of(piece), glide(leaves, tally, progress(share, index as f32 * 0.08, 0.66)))
        {
            surface.draw(&pile);
        }
    }
}
