//! Replaying saved games off the screen's thread: none twice if it is long, and no more than two at a time.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::games::with_game;
use crate::job::{Job, Worker};
use crate::rules::Numbering;
use crate::store::{FileError, OpenGame, RecordFile, Summary};
use crate::tui::boards::{FullScreenGame, Picture};
use crate::tui::context::Context;
use crate::tui::screens::analysis::AnalysisBoard;
use crate::tui::screens::{GameScreen, Screen, game_screen};

/// A game that took less is cheaper to replay again than to keep.
const WORTH_KEEPING: Duration = Duration::from_millis(50);

/// A saved game that has been replayed, whichever game it is.
pub(super) struct Replayed {
    pub(super) summary: Summary,
    pub(super) picture: Picture,
    game: Box<dyn AnyGame>,
    was_long: bool,
}

pub(super) trait AnyGame: Send {
    fn play(self: Box<Self>, cx: &Context) -> Box<dyn GameScreen>;

    /// Its analysis board, or why it has none.
    fn explore(self: Box<Self>, cx: &Context) -> Result<Box<dyn Screen>, String>;
}

impl<G: FullScreenGame> AnyGame for OpenGame<G> {
    fn play(self: Box<Self>, cx: &Context) -> Box<dyn GameScreen> {
        game_screen(*self, cx.next_seed(), cx)
    }

    fn explore(self: Box<Self>, cx: &Context) -> Result<Box<dyn Screen>, String> {
        AnalysisBoard::open(*self, cx)
    }
}

enum Report {
    Percent(u8),
    Done(Box<Result<Replayed, FileError>>),
}

enum Replay {
    Running(Job<Report>, u8),
    Done(Box<Replayed>),
}

#[derive(Default)]
pub(super) struct Replays(HashMap<PathBuf, Replay>);

impl Replays {
    /// Runs these and stops any other. Gives what has become known since the last call.
    pub(super) fn follow(
        &mut self,
        wanted: &[&Path],
        cx: &Context,
    ) -> Vec<(PathBuf, Result<Summary, FileError>)> {
        self.0.retain(|path, replay| {
            wanted.contains(&path.as_path()) || matches!(replay, Replay::Done(game) if game.was_long)
        });
        for &path in wanted {
            self.0.entry(path.to_owned()).or_insert_with_key(|path| {
                let (path, numbering) = (path.clone(), cx.settings.numbering);
                Replay::Running(
                    Job::spawn(&cx.waker, move |worker| {
                        worker.send(Report::Done(replay(&path, numbering, worker).into()))
                    }),
                    0,
                )
            });
        }
        let mut known = Vec::new();
        self.0.retain(|path, replay| {
            let Replay::Running(job, percent) = replay else { return true };
            match job.results().last() {
                None => {}
                Some(Report::Percent(now)) => *percent = now,
                Some(Report::Done(result)) => {
                    known.push((
                        path.clone(),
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

    pub(super) fn percent(&self, path: &Path) -> Option<u8> {
        if let Replay::Running(_, percent) = self.0.get(path)? { Some(*percent) } else { None }
    }

    pub(super) fn get(&self, path: &Path) -> Option<&Replayed> {
        if let Replay::Done(game) = self.0.get(path)? { Some(game) } else { None }
    }

    /// The game, once its replay is done.
    pub(super) fn take(&mut self, path: &Path) -> Option<Box<dyn AnyGame>> {
        self.get(path)?;
        if let Replay::Done(game) = self.0.remove(path)? { Some(game.game) } else { None }
    }

    pub(super) fn forget(&mut self, path: &Path) {
        self.0.remove(path);
    }
}

fn replay(path: &Path, numbering: Option<Numbering>, worker: &Worker<Report>) -> Result<Replayed, FileError> {
    let (file, start, mut told) =
        (RecordFile::read_saved(path)?.with_numbering(numbering), Instant::now(), 0);
    let progress = &mut |share: f32| {
        let percent = (share * 100.0) as u8;
        if percent > told && start.elapsed() > WORTH_KEEPING {
            told = percent;
            worker.send(Report::Percent(percent));
        }
        worker.go_on()
    };
    with_game!(file.record.kind, G => Ok(replayed(file.open_watched::<G>(progress)?, start.elapsed() > WORTH_KEEPING)))
}

fn replayed<G: FullScreenGame>(game: OpenGame<G>, was_long: bool) -> Replayed {
    Replayed {
        summary: Summary::of(&game.record, Some(&game)),
        picture: Picture::of_session(&game.session),
        game: Box::new(game),
        was_long,
    }
}
