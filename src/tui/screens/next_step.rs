//! Starting whatever the player has been advised to do next.

use super::{Flow, Screen, lesson_screen, puzzle_screen, start_game};
use crate::record::Record;
use crate::rules::Options;
use crate::runner::Proposal;
use crate::session::Player;
use crate::store::{Home, OpenGame};
use crate::training::NextStep;
use crate::tui::context::Context;

/// A game takes the place of every screen. Any other screen is given to `show`. A failure is a clause.
pub(super) fn take(step: NextStep, show: fn(Box<dyn Screen>) -> Flow, cx: &Context) -> Result<Flow, String> {
    Ok(match step {
        NextStep::Lesson(lesson) => show(lesson_screen(lesson, cx)),
        NextStep::Puzzles(selection) => show(puzzle_screen(selection, cx)),
        NextStep::Game(kind, level) => {
            let players = vec![cx.preferences().person(), Player::Computer(level)];
            let record = Record::new(kind, Options::default(), players, cx.settings.repetition_for(kind));
            if let Some(club) = &cx.services.club {
                return Ok(Flow::to_a_game(
                    club.propose(&Proposal::against(record, [Player::Computer(level)]), cx.now)?,
                    cx,
                ));
            }
            let game =
                OpenGame::new(&cx.deal(&record), Home::SavedGames).map_err(|error| error.to_string())?;
            Flow::Start(start_game(game, cx.next_seed(), None, cx)?)
        }
    })
}
