//! A few moves played over and over by the real rules and the real animations.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::games::AnyView;
use crate::record::Record;
use crate::tui::boards::{Phase, Scene, Targets, draw_alone};
use crate::tui::context::Context;
use crate::tui::paint::Surface;
use crate::tui::panels::Banner;
use crate::tui::timeline::{Clip, Direction, Moment};

/// Seconds to take in the board before the first move, between moves, and after the last.
const OPENING_PAUSE: f32 = 1.2;
const PAUSE: f32 = 0.5;
const CLOSING_PAUSE: f32 = 1.6;
/// Slower than in play, since it is being seen for the first time.
const SPEED: f32 = 0.6;

pub(super) struct Demonstration {
    clips: Vec<Clip>,
}

/// Where the loop stands.
enum Beat<'a> {
    /// A view, and the seconds until it changes.
    Resting(&'a AnyView, f32),
    Moving(Moment<'a>),
}

impl Demonstration {
    /// The last `moves` of a record.
    pub(super) fn new((record, moves): (&str, usize)) -> Option<Self> {
        let (session, _) = Record::parse(record.as_bytes()).ok()?.open().ok()?;
        let end = session.turns().len();
        let clips = (end.checked_sub(moves)?..end)
            .map(|index| Clip::rehearse(session.cursor_at(index).position(), session.turns()[index]).ok());
        Some(Self { clips: clips.collect::<Option<_>>()? })
    }

    /// Draws the board, and gives the caption that goes with it.
    pub(super) fn draw(&self, elapsed: Duration, area: Rect, surface: &mut Surface<'_>) -> Option<Banner> {
        let (view, caption, phase) = match self.beat(elapsed, surface.cx)? {
            Beat::Resting(view, _) => (view, None, Phase::Still),
            Beat::Moving(moment) => (&*moment.clip.before, moment.caption(), Phase::Moving(moment)),
        };
        let targets = Targets::to_explain(self.clips.iter().map(|clip| clip.turn.mv));
        draw_alone(&Scene { phase, targets, ..Scene::still(view) }, area, surface);
        caption
    }

    /// How long until the picture changes.
    pub(super) fn rest(&self, elapsed: Duration, cx: &Context) -> Duration {
        match self.beat(elapsed, cx) {
            Some(Beat::Resting(_, seconds)) => Duration::from_secs_f32(seconds).max(cx.frame_time()),
            _ => cx.frame_time(),
        }
    }

    fn beat(&self, elapsed: Duration, cx: &Context) -> Option<Beat<'_>> {
        let speed = cx.speed().map_or(f32::INFINITY, |speed| speed.factor() * SPEED);
        let pause_before = |index| if index == 0 { OPENING_PAUSE } else { PAUSE };
        let timed = || {
            self.clips
                .iter()
                .enumerate()
                .map(|(index, clip)| (pause_before(index), clip.seconds() / speed, clip))
        };
        let mut time = elapsed.as_secs_f32()
            % (timed().map(|(pause, length, _)| pause + length).sum::<f32>() + CLOSING_PAUSE);
        for (pause, length, clip) in timed() {
            if time < pause {
                return Some(Beat::Resting(&clip.before, pause - time));
            } else if time < pause + length {
                return Some(Beat::Moving(Moment {
                    clip,
                    seconds: (time - pause) * speed,
                    direction: Direction::Forwards,
                }));
            }
            time -= pause + length;
        }
        Some(Beat::Resting(&self.clips.last()?.after, (CLOSING_PAUSE - time).max(0.0)))
    }
}
