//! A position as one word, such as `2:b7=rrg,c7=g,d4=r:1,0:0,2:g`.
//!
//! First comes the number of seats, with `t` for the taxicab rules, `p` for partnerships, `f` if draws go to the
//! first player, and `c6` for a game to 6 captures. Then the
//! stacks, bottom first; each seat's reserve, with `x` after it once the seat has forfeited; each seat's
//! captures; and the colour to move, or `-` once the game is over.

use super::{Cell, Cells, Colour, Draws, Position, Rules, Setup, Stack};
use crate::rules::{Game, Options, Seats};
use crate::text::quote;

const SWITCHES: [(char, (&str, &str)); 3] =
    [('t', ("rules", "taxicab")), ('p', ("teams", "yes")), ('f', ("draws", "first"))];

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum PositionError {
    #[error("a position is seats, stacks, reserves, captures and the mover, such as 2:b7=rrg,c7=g:1,0:0,2:g")]
    Shape,
    #[error("{} is not a stack: that is a cell, = and up to five of the players' letters, such as b7=rrg", quote(.0))]
    Stack(String),
    #[error("{0} is given twice")]
    Repeated(Cell),
    #[error("the reserves and the captures are each a number for every seat, such as 1,0")]
    Tallies,
    #[error("{0} has more pieces than the {1} that each side starts with")]
    TooManyOf(Colour, usize),
    #[error("more pieces have been captured than are missing")]
    TooManyCaptured,
    #[error("{0} cannot be the one to move, with no stack and no reserve or after forfeiting")]
    CannotMove(Colour),
    #[error("the position needs a colour to move while the game goes on, and - once it is over")]
    Mover,
}

/// Everything on the table, by cell and by seat.
#[derive(Default)]
pub(crate) struct Material {
    pub(crate) stacks: Vec<(Cell, Stack)>,
    pub(crate) reserves: [u8; 4],
    pub(crate) captures: [u8; 4],
    pub(crate) forfeited: Seats,
}

pub(super) fn write(position: &Position) -> String {
    let setup = position.setup();
    let switches = [setup.rules() == Rules::Taxicab, setup.has_teams(), setup.draws() == Draws::First];
    let letters: String =
        SWITCHES.iter().zip(switches).filter_map(|(&(letter, _), is_on)| is_on.then_some(letter)).collect();
    let goal = setup.captures().map(|goal| format!("c{goal}")).unwrap_or_default();
    let filled = Cells::BOARD.filter(|&cell| position.stack(cell) != Stack::EMPTY);
    let stacks = filled.map(|cell| format!("{cell}={}", position.stack(cell))).collect::<Vec<_>>().join(",");
    let by_seat = |text: &dyn Fn(Colour) -> String| setup.colours().map(text).collect::<Vec<_>>().join(",");
    let mark = |colour| if position.has_forfeited(colour) { "x" } else { "" };
    let reserves = by_seat(&|colour| format!("{}{}", position.reserve(colour), mark(colour)));
    let captures = by_seat(&|colour| position.captured(colour).to_string());
    let mover = position.to_move().map_or('-', Colour::letter);
    format!("{}{letters}{goal}:{stacks}:{reserves}:{captures}:{mover}", setup.seats())
}

pub(super) fn options(text: &str) -> Result<Options, PositionError> {
    let [game, ..] = parts(text)?;
    let (game, goal) = game.split_once('c').map_or((game.as_str(), None), |(game, goal)| (game, Some(goal)));
    let switches =
        SWITCHES.into_iter().filter_map(|(letter, option)| game.contains(letter).then_some(option));
    let goal = goal.map(|goal| ("captures", goal));
    Ok([("seats", game.trim_end_matches(SWITCHES.map(|(letter, _)| letter)))]
        .into_iter()
        .chain(switches)
        .chain(goal)
        .collect())
}

pub(super) fn read(setup: &Setup, text: &str) -> Result<Position, PositionError> {
    let [_, stacks, reserves, captures, mover] = parts(text)?;
    let mut material = Material::default();
    for entry in stacks.split(',').filter(|entry| !entry.is_empty()) {
        let (cell, stack) = read_stack(setup, entry).ok_or_else(|| PositionError::Stack(entry.into()))?;
        if material.stacks.iter().any(|&(other, _)| other == cell) {
            return Err(PositionError::Repeated(cell));
        }
        material.stacks.push((cell, stack));
    }
    let (mut reserves, mut captures) = (reserves.split(','), captures.split(','));
    for colour in setup.colours() {
        let (reserve, captured) = reserves.next().zip(captures.next()).ok_or(PositionError::Tallies)?;
        let number = |text: &str| text.parse().map_err(|_| PositionError::Tallies);
        material.reserves[colour.index()] = number(reserve.trim_end_matches('x'))?;
        material.captures[colour.index()] = number(captured)?;
        if reserve.ends_with('x') {
            material.forfeited = material.forfeited.with(colour.seat());
        }
    }
    if reserves.next().or(captures.next()).is_some() {
        return Err(PositionError::Tallies);
    }
    let mover = match mover.as_str() {
        "-" => None,
        letter => Some(
            letter.parse().ok().and_then(|letter| colour_of(setup, letter)).ok_or(PositionError::Mover)?,
        ),
    };
    let position = Position::set_up(*setup, &material, mover);
    check_pieces(&position)?;
    match mover {
        Some(mover) if !position.can_move(mover) => Err(PositionError::CannotMove(mover)),
        _ if mover.is_none() != position.status().is_over() => Err(PositionError::Mover),
        _ => Ok(position),
    }
}

/// Pieces may be missing, as in a puzzle, but none may come from nowhere.
fn check_pieces(position: &Position) -> Result<(), PositionError> {
    let in_play = |position: &Position, colour| {
        let on_the_board = Cells::BOARD.flat_map(|cell| position.stack(cell).pieces());
        on_the_board.filter(|&piece| piece == colour).count() + position.reserve(colour)
    };
    let (start, mut missing) = (Position::new(*position.setup()), 0);
    for colour in position.setup().colours() {
        let most = in_play(&start, colour);
        missing +=
            most.checked_sub(in_play(position, colour)).ok_or(PositionError::TooManyOf(colour, most))?;
    }
    let captured: usize = position.setup().colours().map(|colour| position.captured(colour)).sum();
    if captured > missing { Err(PositionError::TooManyCaptured) } else { Ok(()) }
}

/// Letter case and spaces make no difference.
fn parts(text: &str) -> Result<[String; 5], PositionError> {
    let text = text.to_lowercase().replace(char::is_whitespace, "");
    text.splitn(6, ':').map(String::from).collect::<Vec<_>>().try_into().map_err(|_| PositionError::Shape)
}

fn read_stack(setup: &Setup, entry: &str) -> Option<(Cell, Stack)> {
    let (cell, letters) = entry.split_once('=').filter(|(_, letters)| letters.len() <= Stack::TALLEST)?;
    let pile = |stack: Stack, letter| Some(stack.under(Stack::of(colour_of(setup, letter)?)).0);
    Some((cell.parse().ok()?, letters.chars().try_fold(Stack::EMPTY, pile)?))
}

fn colour_of(setup: &Setup, letter: char) -> Option<Colour> {
    setup.colours().find(|colour| colour.letter() == letter)
}
