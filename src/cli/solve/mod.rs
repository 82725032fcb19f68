//! `solve`: exact Connect Four scores, in the line format of Pascal Pons's solver.

mod line;
mod other_forms;

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use self::line::{Doubt, Line};
use self::other_forms::Found;
use super::flags::threads;
use super::{Failure, warn};
use crate::bots::{Effort, Solver, SolverError, SolverScore, all_cores};
use crate::flags::SizeFlags;
use crate::games::topsy::{Move, Position, Setup};
use crate::record::connect_four;
use crate::rules::{Notation, Numbering};
use crate::text::{count, quote, read_lines};

/// What `--analyze` gives a full column.
const FULL: SolverScore = -1000;
/// A position that takes less than this gets no progress line.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Reads positions from standard input, one to a line, as the columns played: digits from 1, then letters.
They may run together, stand between spaces or commas, or be a link that ends in ?pos=4453.
Moves such as d1 d2 e1, a position's text, and a drawn board with an empty line after it are read too.
Writes each with its score: 0 for a draw, positive if the side to move wins, larger for a faster win.
The board is 7 wide and 6 high with a run of 4 unless the flags say otherwise.")]
pub(super) struct Args {
    #[command(flatten)]
    size: SizeFlags,
    /// Only say who wins: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Give a score for each column, and -1000 for a full one
    #[arg(long)]
    analyze: bool,
    /// What the first column is called
    #[arg(long, value_name = "0|1", default_value = "1")]
    count_from: Numbering,
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZero<usize>>,
    /// The size of the table of positions
    #[arg(long, value_name = "MiB", default_value_t = 116)]
    #[arg(value_parser = clap::value_parser!(u32).range(Solver::LEAST_MEBIBYTES as i64..))]
    memory: u32,
    /// Search the openings too, as a benchmark should
    #[arg(long)]
    no_book: bool,
    /// Add the nodes searched to each answer
    #[arg(long)]
    count_nodes: bool,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let options = connect_four().overridden_by(args.size.options());
    let setup = Position::read_setup(&options).map_err(Failure::usage)?.with_numbering(args.count_from);
    let mut scorer = Scorer::new(setup, args).map_err(|error| match error {
        SolverError::TooLarge(_) => Failure::usage(error),
        SolverError::NoMemory(_) => Failure::Work(error.to_string()),
    })?;
    let (mut out, mut bad_lines) = (io::stdout().lock(), 0);
    let mut lines = read_lines(io::stdin().lock()).zip(1..).peekable();
    while let Some((text, number)) = lines.next() {
        let mut text = text?;
        other_forms::take_rest_of_drawing(&mut text, setup, &mut lines);
        let mut line = Line::read(&text, &setup);
        if let Some(Doubt::EmptyBoardsScore(score)) = line.doubt
            && scorer.fit(setup, args).is_ok()
            && score == scorer.score(&Position::new(setup))
        {
            line = Line::default();
        }
        let usual = line.position(setup).map_err(|reason| reason.to_string());
        let other =
            (usual.is_err() || text.contains('\n')).then(|| other_forms::read(&text, setup)).flatten();
        let position = other.map_or(usual, |found| {
            let Found { name, position, doubts } = found?;
            doubts.iter().for_each(|doubt| warn(format!("line {number}: {doubt}")));
            line = Line { moves: name, ..Line::default() };
            Ok(position)
        });
        let fitted = |position: Position| {
            scorer.fit(*position.setup(), args).map(|()| position).map_err(|error| error.to_string())
        };
        let position = match position.and_then(fitted) {
            Ok(position) => position,
            Err(reason) => {
                bad_lines += 1;
                writeln!(io::stderr(), "line {number}, {}: {reason}", quote(&line.moves))?;
                continue;
            }
        };
        let before = scorer.solver.nodes();
        let mut answer: Vec<String> = match args.analyze {
            true => scorer.score_columns(&position).map(|score| score.to_string()).collect(),
            false => vec![scorer.score(&position).to_string()],
        };
        if let Some(Doubt::Skipped(word)) = line.doubt
            && !answer.contains(&word)
        {
            warn(format!(
                "line {number}: {} was skipped; if it is a move, leave out the space before it",
                quote(&word)
            ));
        }
        answer.extend(args.count_nodes.then(|| (scorer.solver.nodes() - before).to_string()));
        writeln!(out, "{} {}", line.moves, answer.join(" "))?;
    }
    if bad_lines == 0 {
        Ok(())
    } else {
        Err(Failure::Work(format!("{} could not be solved", count(bad_lines, "line"))))
    }
}

struct Scorer {
    solver: Solver,
    setup: Setup,
    range: [SolverScore; 2],
    threads: NonZero<usize>,
}

impl Scorer {
    fn new(setup: Setup, args: &Args) -> Result<Self, SolverError> {
        let solver = Solver::new(&setup, args.memory as usize)?.with_book(!args.no_book);
        let range = if args.weak { [-1, 1] } else { Solver::ANY_SCORE };
        Ok(Self { solver, setup, range, threads: args.threads.unwrap_or_else(all_cores) })
    }

    /// Makes it ready for a board, since a position brings its own.
    fn fit(&mut self, setup: Setup, args: &Args) -> Result<(), SolverError> {
        let size = |setup: Setup| (setup.width(), setup.height(), setup.run());
        if size(setup) != size(self.setup) {
            *self = Self::new(setup, args)?;
        }
        Ok(())
    }

    fn score_columns(&mut self, position: &Position) -> impl Iterator<Item = SolverScore> {
        (0..position.setup().width()).map(|column| {
            let mut next = position.clone();
            next.play(Move::Drop(column)).map_or(FULL, |_| -self.score(&next))
        })
    }

    fn score(&mut self, position: &Position) -> SolverScore {
        // It draws only on a terminal.
        let (spinner, start, before) = (OnceLock::<ProgressBar>::new(), Instant::now(), self.solver.nodes());
        let progress = &|[least, most]: [SolverScore; 2], nodes: u64| {
            if nodes >> 12 & 0xff == 0 && start.elapsed() > PATIENCE {
                let news = format!(
                    "from {least} to {most}: {} million nodes in {:.0?}",
                    (nodes - before) / 1_000_000,
                    start.elapsed()
                );
                spinner.get_or_init(ProgressBar::new_spinner).set_message(news);
            }
        };
        let effort = Effort {
            threads: self.threads,
            stop: &AtomicBool::new(false),
            deadline: None,
            nodes: u64::MAX,
            progress,
        };
        let score = self.solver.solve(position, self.range, &effort);
        if let Some(spinner) = spinner.get() {
            spinner.finish_and_clear();
        }
        // With no limit and nobody to stop it, there is always a score.
        score.unwrap_or_default()
    }
}
