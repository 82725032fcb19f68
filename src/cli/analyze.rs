//! `analyze`: a verdict on every move of a record's position.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};

use super::flags::{NumberingFlag, threads};
use super::{Failure, read_record, replay};
use crate::bots::{self, Analysis, Breadth, Limits, Problem, SearchRequest, Verdict};
use crate::games::AnyMove;
use crate::session::Session;

const USUAL_TIME: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("limit").args(["time", "depth", "nodes"]))]
pub(super) struct Args {
    /// A record, or - for standard input
    file: PathBuf,
    /// Think for this many milliseconds [default: 1000]
    #[arg(long, value_name = "MS")]
    time: Option<u32>,
    /// Look this many moves ahead
    #[arg(long, value_name = "N")]
    depth: Option<NonZero<u32>>,
    /// Look at this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,
    /// [default: all cores by time, and one, which is repeatable, by depth or nodes]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZero<usize>>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    numbering: NumberingFlag,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let file = read_record(&args.file)?.with_numbering(args.numbering.for_a_report(args.json));
    let text = analyze(&replay(&file)?, args)?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn analyze(session: &Session, args: &Args) -> Result<String, Failure> {
    let is_over = || {
        Failure::Work(format!(
            "the game is over ({}); review judges its moves",
            session.text(&session.status().verdict())
        ))
    };
    let problem =
        Problem::of(session.referee()).filter(|_| !session.status().is_over()).ok_or_else(is_over)?;
    let request = match (args.depth, args.nodes) {
        (None, None) => {
            let time = args.time.map_or(USUAL_TIME, |time| Duration::from_millis(time.into()));
            SearchRequest::new(Limits::time(time), Breadth::EveryMove).on_all_cores()
        }
        (depth, nodes) => {
            let limits =
                Limits { time: None, depth: depth.map(NonZero::get), nodes: nodes.map(NonZero::get) };
            SearchRequest::new(limits, Breadth::EveryMove)
        }
    };
    let request = SearchRequest { threads: args.threads.unwrap_or(request.threads), ..request };
    let analysis = problem.analyse_alone(&request, &AtomicBool::new(false));
    let write = |mv: AnyMove| mv.write(session.numbering());
    if args.json {
        return Ok(format!("{}\n", to_json(&analysis, write)));
    }
    let width = analysis.moves.iter().map(|&(mv, _)| write(mv).len()).max().unwrap_or(0);
    let rows: String =
        analysis.moves.iter().map(|&(mv, verdict)| format!("  {:width$}  {verdict}\n", write(mv))).collect();
    let Analysis { depth, nodes, .. } = analysis;
    let (turn, tip) =
        (session.text(&session.status().verdict()), session.text(&bots::tip(&problem, &analysis)));
    Ok(format!(
        "{turn}. {tip}\n{rows}Expected line: {}\nDepth {depth}, {nodes} nodes.\n",
        AnyMove::write_all(&analysis.line, session.numbering())
    ))
}

fn to_json(analysis: &Analysis, write: impl Fn(AnyMove) -> String) -> Value {
    let entry = |&(mv, verdict): &(AnyMove, Verdict)| match verdict {
        Verdict::Score(score) => json!({ "move": write(mv), "score": score }),
        Verdict::Drawn => json!({ "move": write(mv), "score": 0 }),
        Verdict::WinIn(moves) => json!({ "move": write(mv), "win_in": moves }),
        Verdict::LossIn(moves) => json!({ "move": write(mv), "loss_in": moves }),
    };
    json!({
        "best": write(analysis.best().0),
        "pv": analysis.line.iter().map(|&mv| write(mv)).collect::<Value>(),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "moves": analysis.moves.iter().map(entry).collect::<Value>(),
    })
}
