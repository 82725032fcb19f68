//! Replaying saved games off the screen's thread: none twice if it is long, and no more than two at a time.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::job::{Job, Worker};
use crate::rules::{Numbering, message};
use crate::store::{FileError, OpenGame, SavedGames, SavedId, Summary};
use crate::tui::boards::Picture;
use crate::tui::context::Context;

/// A game that took less is cheaper to replay again than to keep.
const WORTH_KEEPING: Duration = Duration::from_millis(50);

pub(super) struct Replayed {
    pub(super) summary: Summary,
    pub(super) picture: Picture,
    game: OpenGame,
    was_long: bool,
}

enum ReplayNews {
    Percent(u8),
    Done(Box<Result<Replayed, FileError>>),
}

enum Replay {
    Running(Job<ReplayNews>, u8),
    Done(Box<Replayed>),
}

#[derive(Default)]
pub(super) struct Replays(HashMap<SavedId, Replay>);

impl Replayed {
    /// How it ended, as a sentence, if it has.
    pub(super) fn ending(&self) -> Option<String> {
        let (session, names) = (&self.game.session, self.summary.names());
        Some(message!["How it ended: ", session.reason()?, "."].text(&names))
    }
}

impl Replays {
    /// Runs these and stops any other. Gives what has become known since the last call.
    pub(super) fn follow(
        &mut self,
        wanted: &[&SavedId],
        cx: &Context,
    ) -> Vec<(SavedId, Result<Summary, FileError>)> {
        self.0.retain(|id, replay| {
            wanted.contains(&id) || matches!(replay, Replay::Done(game) if game.was_long)
        });
        for &id in wanted {
            self.0.entry(id.to_owned()).or_insert_with_key(|id| {
                let (id, games, numbering) =
                    (id.clone(), cx.services.saved_games.clone(), cx.settings.numbering);
                Replay::Running(
                    cx.services.jobs.spawn(move |worker| {
                        worker.send(ReplayNews::Done(replay(&*games, &id, numbering, worker).into()))
                    }),
                    0,
                )
            });
        }
        let mut known = Vec::new();
        self.0.retain(|id, replay| {
            let Replay::Running(job, percent) = replay else { return true };
            match job.results().last() {
                None => {}
                Some(ReplayNews::Percent(now)) => *percent = now,
                Some(ReplayNews::Done(result)) => {
                    known.push((
                        id.clone(),
                        (*result).as_ref().map(|game| game.summary.clone()).map_err(Clone::clone),
                    ));
                    let Ok(game) = *result else { return false };
                    *replay = Replay::Done(game.into());
                }
            }
            true
        });
        known
    }

    pub(super) fn percent(&self, id: &SavedId) -> Option<u8> {
        if let Replay::Running(_, percent) = self.0.get(id)? { Some(*percent) } else { None }
    }

    pub(super) fn get(&self, id: &SavedId) -> Option<&Replayed> {
        if let Replay::Done(game) = self.0.get(id)? { Some(game) } else { None }
    }

    /// The game, once its replay is done.
    pub(super) fn take(&mut self, id: &SavedId) -> Option<OpenGame> {
        self.get(id)?;
        if let Replay::Done(game) = self.0.remove(id)? { Some(game.game) } else { None }
    }

    pub(super) fn forget(&mut self, id: &SavedId) {
        self.0.remove(id);
    }
}

fn replay(
    games: &dyn SavedGames,
    id: &SavedId,
    numbering: Option<Numbering>,
    worker: &Worker<ReplayNews>,
) -> Result<Replayed, FileError> {
    let (file, start, mut told) = (games.read(id)?.with_numbering(numbering), Instant::now(), 0);
    let progress = &mut |share: f32| {
        let percent = (share * 100.0) as u8;
        if percent > told && start.elapsed() > WORTH_KEEPING {
            told = percent;
            worker.send(ReplayNews::Percent(percent));
        }
        worker.go_on()
    };
    let game = file.open_watched(progress)?;
    let (summary, picture) = (Summary::of(&game.record, Some(&game)), Picture::of(&game.session));
    Ok(Replayed { summary, picture, game, was_long: start.elapsed() > WORTH_KEEPING })
}
