//! What a Focus position is worth. The weights were chosen by self-play matches.

use std::sync::LazyLock;

use crate::games::focus::{Cells, Colour, Position, Setup, Stack};
use crate::rules::Seats;

const RESERVE: i32 = 120;
/// In the full game a capture matters only through the piece that its victim has lost.
const CAPTURE: i32 = 20;
const CAPTURE_IN_SHORT_GAME: i32 = 130;
/// For controlling a stack, by its height. One of five is about to be spilled by someone.
const CONTROL: [i32; 6] = [0, 30, 42, 54, 66, 74];
const OWN_PIECE_UNDER_CONTROL: i32 = 22;
const OWN_PIECE_BURIED: i32 = 16;
/// The share, in 256ths, of its best prize that the side to move is credited with.
const INITIATIVE: i32 = 150;

/// What each possible stack is worth to each colour, and to each team under its captain's colour.
static WORTH: [LazyLock<Vec<[i16; 4]>>; 2] =
    [LazyLock::new(|| worth_of_stacks(4)), LazyLock::new(|| worth_of_stacks(2))];

fn worth_of_stacks(sides: usize) -> Vec<[i16; 4]> {
    let worth = |stack: Stack, side: usize| {
        let is_own = |piece: &Colour| piece.index() % sides == side;
        let own = stack.pieces().filter(is_own).count() as i32;
        (if stack.top().as_ref().is_some_and(is_own) {
            CONTROL[stack.height()] + own * OWN_PIECE_UNDER_CONTROL
        } else {
            own * OWN_PIECE_BURIED
        }) as i16
    };
    (0..Stack::COUNT).map(|index| std::array::from_fn(|side| worth(Stack::from_index(index), side))).collect()
}

#[derive(Clone, Copy)]
pub(super) struct Scales {
    worth: &'static [[i16; 4]],
    capture: i32,
    setup: Setup,
}

impl Scales {
    pub(super) fn new(position: &Position) -> Self {
        let capture = if position.setup().captures().is_some() { CAPTURE_IN_SHORT_GAME } else { CAPTURE };
        let setup = *position.setup();
        Self { worth: &WORTH[usize::from(setup.has_teams())], capture, setup }
    }

    /// What `mover` gains, and the others lose, when `pieces` land on `target`.
    #[inline]
    pub(super) fn gain(&self, mover: Colour, pieces: Stack, target: Stack) -> i32 {
        let (landed, spilled) = target.under(pieces);
        let spoils: i32 = spilled
            .pieces()
            .map(|piece| if self.setup.are_allies(piece, mover) { RESERVE } else { self.capture })
            .sum();
        self.lead(mover, landed) - self.lead(mover, target) - self.lead(mover, pieces) + spoils
    }

    /// A stack's worth to one colour, less its worth to the others.
    #[inline]
    pub(super) fn lead(&self, colour: Colour, stack: Stack) -> i32 {
        let worth = self.worth[stack.index()];
        i32::from(2 * worth[self.setup.captain(colour).index()] - worth.iter().sum::<i16>())
    }

    /// For the side of `hero` against everyone else, with one of `movers` to move.
    pub(super) fn estimate(&self, position: &Position, hero: Colour, movers: Seats) -> i32 {
        let is_heros_turn = movers.into_iter().any(|seat| self.setup.are_allies(Colour::of(seat), hero));
        let mut strengths = [0_i16; 4];
        // For the hero, and for the others together.
        let (mut reach, mut stacks) = ([Cells::EMPTY; 2], [Cells::EMPTY; 2]);
        for colour in position.setup().colours() {
            let camp = usize::from(!self.setup.are_allies(colour, hero));
            let moves_next = movers.contains(colour.seat()) && !position.has_forfeited(colour);
            stacks[camp] |= position.controlled(colour);
            for cell in position.controlled(colour) {
                let worth = self.worth[position.stack(cell).index()];
                strengths = std::array::from_fn(|colour| strengths[colour] + worth[colour]);
                if moves_next {
                    reach[camp] |= position.targets(cell);
                }
            }
            if moves_next && position.reserve(colour) > 0 {
                reach[camp] = Cells::BOARD;
            }
        }
        let mut totals = strengths.map(i32::from);
        for colour in self.setup.colours() {
            totals[self.setup.captain(colour).index()] +=
                position.reserve(colour) as i32 * RESERVE + position.captured(colour) as i32 * self.capture;
        }
        let strength = |colour: Colour| totals[self.setup.captain(colour).index()];
        let rivals = || {
            self.setup
                .colours()
                .filter(|&colour| !self.setup.are_allies(colour, hero) && !position.has_forfeited(colour))
                .map(strength)
        };
        // The strongest rival counts for most, since that is who would win.
        let rival =
            (rivals().max().unwrap_or(0) + rivals().sum::<i32>() / (rivals().count() as i32).max(1)) / 2;

        let (attacker, sign) = if is_heros_turn { (0, 1) } else { (1, -1) };
        let prize =
            |cell| -sign * self.lead(hero, position.stack(cell)) + 10 * position.stack(cell).height() as i32;
        let best_prize = (reach[attacker] & stacks[1 - attacker]).map(prize).max().unwrap_or(0);
        let lead = strength(hero) - rival + sign * best_prize * INITIATIVE / 256;
        // The same lead means more as pieces go, so whoever is ahead trades down and finishes.
        lead * 2000 / (strength(hero) + rival + 200)
    }
}

/// What a player who counts only what is in hand and under control would say.
pub(super) fn material(position: &Position, hero: Colour) -> i32 {
    let material = |colour| {
        let controlled: usize = position.controlled(colour).map(|cell| position.stack(cell).height()).sum();
        (20 * controlled + 120 * (position.reserve(colour) + position.captured(colour))) as i32
    };
    let (setup, allies) = (position.setup(), position.setup().team(hero));
    let rivals = setup.colours().filter(|&colour| !setup.are_allies(colour, hero));
    allies.clone().map(material).sum::<i32>()
        - rivals.map(material).sum::<i32>() / (setup.seats() / allies.count() - 1) as i32
}
