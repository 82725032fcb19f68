//! The engine's position, whichever game it is playing.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use strum::VariantArray;

use crate::bots::{Analysis, Bot, Observer, Problem, Request, Table, Verdict};
use crate::game::{Notation, Options, Status};
use crate::games::{GameKind, with_game};
use crate::record::Record;
use crate::session::{Repetition, Session};

/// Searches, writing `info` lines as it goes, and gives the best move's text.
pub(super) type Work = Box<dyn FnOnce(&Request, &mut Table, &AtomicBool) -> String + Send>;

pub(super) trait Board {
    fn status(&self) -> Status;

    /// `None` once the game is over.
    fn search(&self) -> Option<Work>;
}

/// The games that `startpos` describes: those with nothing dealt.
pub(super) fn games() -> impl Iterator<Item = GameKind> {
    GameKind::VARIANTS
        .iter()
        .copied()
        .filter(|&kind| with_game!(kind, G => G::read_setup(&Options::default()).is_ok()))
}

pub(super) fn check_game(kind: GameKind) -> Result<GameKind, String> {
    let refusal = || format!("{} has hidden cards, which this protocol cannot carry", kind.name());
    games().find(|&playable| playable == kind).ok_or_else(refusal)
}

/// Refuses a value that no game could use, whatever its other options were.
pub(super) fn check_option(key: &'static str, value: &str) -> Result<(), String> {
    let roomy = Options::from_iter([("width", "1024"), ("run", "1"), (key, value)]);
    games().try_for_each(
        |kind| with_game!(kind, G => G::read_setup(&roomy).map(drop).map_err(|error| error.reason)),
    )
}

pub(super) fn new_board(
    kind: GameKind,
    options: Options,
    repetition: Repetition,
    moves: &[&str],
) -> Result<Box<dyn Board>, String> {
    let mut record = Record::new(kind, options, Vec::new(), Some(repetition));
    record.add_moves(&moves.join(" "));
    with_game!(kind, G => Ok(Box::new(record.open::<G>().map_err(|error| error.to_string())?.0)))
}

impl<G: Bot> Board for Session<G> {
    fn status(&self) -> Status {
        self.result()
    }

    fn search(&self) -> Option<Work> {
        let problem = Problem::of(self.referee())?;
        Some(Box::new(move |request, table, stop| {
            let (start, mut told) = (Instant::now(), None);
            let mut tell = |analysis: &Analysis<G::Move>| {
                let is_news = told.replace(analysis.nodes) != Some(analysis.nodes);
                if is_news && writeln!(io::stdout(), "{}", info(analysis, start)).is_err() {
                    stop.store(true, Ordering::Relaxed);
                }
            };
            let analysis = G::analyse(&problem, request, table, Observer { stop, progress: &mut tell });
            tell(&analysis);
            analysis.best().0.to_string()
        }))
    }
}

fn info<Move: Copy + Eq + ToString>(analysis: &Analysis<Move>, start: Instant) -> String {
    // As in chess engines, a mate is counted in the winner's own moves.
    let score = match analysis.best().1 {
        Verdict::Score(score) => format!("cp {score}"),
        Verdict::Drawn => "cp 0".into(),
        Verdict::WinIn(moves) => format!("mate {}", moves.div_ceil(2)),
        Verdict::LossIn(moves) => format!("mate -{}", moves.div_ceil(2)),
    };
    let (Analysis { depth, nodes, .. }, time) = (analysis, start.elapsed());
    let speed = *nodes as f64 / time.as_secs_f64().max(1e-6);
    format!(
        "info depth {depth} score {score} nodes {nodes} time {} nps {speed:.0} pv {}",
        time.as_millis(),
        analysis.line_text()
    )
}
