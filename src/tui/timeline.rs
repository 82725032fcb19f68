//! Moves waiting to be shown, played by the clock so that a slow terminal skips frames.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::games::AnyPosition;
use crate::rules::Game;
use crate::session::Turn;
use crate::time::Time;

/// One move, with all it takes to draw any instant of it.
pub(crate) struct Clip<G: Game = AnyPosition> {
    pub(crate) before: Arc<G::View>,
    pub(crate) after: Arc<G::View>,
    pub(crate) turn: Turn<G::Move>,
    pub(crate) effects: Vec<G::Effect>,
}

impl<G: Game> Clip<G> {
    /// A move as its mover would see it, played on a copy.
    pub(crate) fn rehearse(game: &G, turn: Turn<G::Move>) -> Result<Self, G::Illegal> {
        let (mut after, mut effects) = (game.clone(), Vec::new());
        after.apply(turn.mv, &mut effects)?;
        let [before, after] = [game, &after].map(|game| Arc::new(game.view(Some(turn.seat))));
        Ok(Self { before, after, turn, effects })
    }
}

/// An instant of a move.
pub(crate) struct Moment<'a, G: Game = AnyPosition> {
    pub(crate) clip: &'a Clip<G>,
    /// The time from the move's start, at the usual speed.
    pub(crate) seconds: f32,
    pub(crate) direction: Direction,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

struct Showing {
    clip: Clip,
    direction: Direction,
    seconds: f32,
    start: Time,
    end: Time,
}

#[derive(Default)]
pub(crate) struct Timeline {
    queue: VecDeque<Showing>,
}

impl Timeline {
    /// Queues a clip, to be shown at so many times the usual speed.
    pub(crate) fn push(&mut self, clip: Clip, direction: Direction, speed: f32, now: Time) {
        let seconds = clip.seconds();
        let start = self.queue.back().map_or(now, |last| last.end.max(now));
        let end = start + Duration::try_from_secs_f32(seconds / speed).unwrap_or_default();
        if end > start {
            self.queue.push_back(Showing { clip, direction, seconds, start, end });
        }
    }

    pub(crate) fn advance(&mut self, now: Time) {
        self.queue.retain(|showing| showing.end > now);
    }

    pub(crate) fn finish(&mut self) {
        self.queue.clear();
    }

    pub(crate) fn time_left(&self, now: Time) -> Duration {
        self.queue.back().map_or(Duration::ZERO, |last| last.end.since(now))
    }

    pub(crate) fn is_playing(&self) -> bool {
        !self.queue.is_empty()
    }

    pub(crate) fn moment(&self, now: Time) -> Option<Moment<'_>> {
        let Showing { clip, direction, seconds, start, end } = self.queue.front()?;
        let share = now.since(*start).div_duration_f32(end.since(*start)).min(1.0);
        let share = if *direction == Direction::Forwards { share } else { 1.0 - share };
        Some(Moment { clip, seconds: share * seconds, direction: *direction })
    }
}

/// How far `seconds` is through the stretch that begins at `start` and lasts `length`, from 0 to 1.
pub(crate) fn progress(seconds: f32, start: f32, length: f32) -> f32 {
    if length > 0.0 { ((seconds - start) / length).clamp(0.0, 1.0) } else { 1.0 }
}
