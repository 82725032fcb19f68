//! Moves waiting to be shown, played by the clock so that a slow terminal skips frames.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::rules::Game;
use crate::session::Turn;

/// One move, with all it takes to draw any instant of it.
pub(crate) struct Clip<G: Game> {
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
pub(crate) struct Moment<'a, G: Game> {
    pub(crate) clip: &'a Clip<G>,
    /// From the move's start, at the usual speed.
    pub(crate) seconds: f32,
    pub(crate) direction: Direction,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

struct Showing<G: Game> {
    clip: Clip<G>,
    direction: Direction,
    seconds: f32,
    start: Duration,
    end: Duration,
}

pub(crate) struct Timeline<G: Game> {
    queue: VecDeque<Showing<G>>,
}

impl<G: Game> Timeline<G> {
    pub(crate) const fn new() -> Self {
        Self { queue: VecDeque::new() }
    }

    /// Queues a clip that lasts `seconds` at the usual speed.
    pub(crate) fn push(
        &mut self,
        clip: Clip<G>,
        direction: Direction,
        seconds: f32,
        speed: f32,
        now: Duration,
    ) {
        let start = self.queue.back().map_or(now, |last| last.end.max(now));
        let end = start + Duration::try_from_secs_f32(seconds / speed).unwrap_or_default();
        if end > start {
            self.queue.push_back(Showing { clip, direction, seconds, start, end });
        }
    }

    pub(crate) fn advance(&mut self, now: Duration) {
        self.queue.retain(|showing| showing.end > now);
    }

    pub(crate) fn finish(&mut self) {
        self.queue.clear();
    }

    pub(crate) fn time_left(&self, now: Duration) -> Duration {
        self.queue.back().map_or(Duration::ZERO, |last| last.end.saturating_sub(now))
    }

    pub(crate) fn is_playing(&self) -> bool {
        !self.queue.is_empty()
    }

    pub(crate) fn moment(&self, now: Duration) -> Option<Moment<'_, G>> {
        let Showing { clip, direction, seconds, start, end } = self.queue.front()?;
        let share = now.saturating_sub(*start).div_duration_f32(*end - *start).min(1.0);
        let share = if *direction == Direction::Forwards { share } else { 1.0 - share };
        Some(Moment { clip, seconds: share * seconds, direction: *direction })
    }
}

/// How far `seconds` is through the stretch that begins at `start` and lasts `length`, from 0 to 1.
pub(crate) fn progress(seconds: f32, start: f32, length: f32) -> f32 {
    if length > 0.0 { ((seconds - start) / length).clamp(0.0, 1.0) } else { 1.0 }
}
