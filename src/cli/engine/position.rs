//! The engine's position, whichever game it is playing.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use strum::VariantArray;

use super::error::EngineError;
use crate::bots::{Analysis, Memory, Observer, Problem, SearchRequest, Verdict};
use crate::games::GameKind;
use crate::record::Record;
use crate::rules::{OptionError, Options};
use crate::session::{Repetition, Session};

/// Searches, writing `info` lines as it goes, and gives the best move's text.
pub(super) type Work = Box<dyn FnOnce(&SearchRequest, &mut Memory, &AtomicBool) -> String + Send>;

/// The games that `startpos` describes: those with nothing dealt.
pub(super) fn games() -> impl Iterator<Item = GameKind> {
    GameKind::VARIANTS.iter().copied().filter(|&kind| kind.read_setup(&Options::default()).is_ok())
}

pub(super) fn check_game(kind: GameKind) -> Result<GameKind, EngineError> {
    games().find(|&playable| playable == kind).ok_or(EngineError::HiddenCards(kind))
}

/// Refuses a value that no game could use, whatever its other options were.
pub(super) fn check_option(key: &'static str, value: &str) -> Result<(), OptionError> {
    let roomy = Options::from_iter([("width", "1024"), ("run", "1"), (key, value)]);
    games().try_for_each(|kind| kind.read_setup(&roomy).map(drop))
}

pub(super) fn new_position(
    kind: GameKind,
    options: Options,
    repetition: Repetition,
    start: Option<&str>,
    moves: &[&str],
) -> Result<Session, EngineError> {
    // A set-up position says what it is played on.
    let implied = start.map(|text| kind.position_options(text)).transpose()?;
    let mut record =
        Record::new(kind, options.overridden_by(implied.unwrap_or_default()), Vec::new(), Some(repetition));
    record.position = start.map(String::from);
    record.moves = moves.join(" ");
    Ok(record.open()?.0)
}

/// `None` once the game is over.
pub(super) fn search(session: &Session) -> Option<Work> {
    let problem = Problem::of(session.referee())?;
    Some(Box::new(move |request, memory, stop| {
        let (start, mut told) = (Instant::now(), None);
        let mut tell = |analysis: &Analysis| {
            let is_news = told.replace(analysis.nodes) != Some(analysis.nodes);
            if is_news && writeln!(io::stdout(), "{}", info(analysis, start)).is_err() {
                stop.store(true, Ordering::Relaxed);
            }
        };
        let analysis = problem.analyse(request, memory, Observer { stop, progress: &mut tell });
        tell(&analysis);
        analysis.best().0.to_string()
    }))
}

fn info(analysis: &Analysis, start: Instant) -> String {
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
        analysis.line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    )
}
