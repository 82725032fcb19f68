//! `match`: computer players against each other, and how sure the result is.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Failure;
use super::progress::progress_bar;
use crate::bots::{Decision, Opening, Score, Sprt};
use crate::flags::GameFlags;
use crate::job;
use crate::matches::{Played, Program, Tournament};
use crate::record::Record;
use crate::rules::Seat;
use crate::session::{ClockChoice, Repetition};
use crate::signals::{self, Reach, Signal};
use crate::store::Library;
use crate::text::count;

const USUAL_GAMES: u32 = 100;
const MOST_GAMES: u32 = 1_000_000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// One for each seat: cpu:LEVEL, greedy, level 6 with its own time and threads (cpu:50ms or
    /// cpu:50msx2), or an outside engine as ugi:COMMAND
    #[arg(long, value_name = "A,B", value_delimiter = ',', required = true)]
    players: Vec<Program>,
    /// How many games. Each opening is played once from every seat [default: 100, or all that --sprt needs]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_GAMES.into()))]
    games: Option<u32>,
    /// Stop once it is clear whether the first of two players is stronger by ELO1, or only by ELO0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Start from openings in which one side is clearly ahead, which tells close players apart sooner
    #[arg(long)]
    unbalanced: bool,
    /// Repeats the openings, and below level 6 the games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw when a position stands N times [default: 3]
    #[arg(long, value_name = "N|off")]
    repetition: Option<Repetition>,
    /// Minutes for each seat + seconds added after each move, such as 0.1+0.05
    #[arg(long, value_name = "MIN+SEC")]
    clock: Option<ClockChoice>,
    /// Write each game's record into this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    signals::prepare()?;
    let tournament = Tournament {
        programs: args.players.clone(),
        games: args.games.unwrap_or(if args.sprt.is_some() { MOST_GAMES } else { USUAL_GAMES }) as usize,
        opening: if args.unbalanced { Opening::Unbalanced } else { Opening::Short },
        seed: args.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        library: args.save.clone().map(Library::at),
    };
    let (record, stop, interruption) =
        (record(args)?, Arc::new(AtomicBool::new(false)), Arc::new(OnceLock::new()));
    let (stopper, interrupted_by) = (Arc::clone(&stop), Arc::clone(&interruption));
    signals::watch(move |signal| match signal {
        Signal::Terminate(number) => {
            interrupted_by.get_or_init(|| number);
            stopper.store(true, Ordering::Relaxed);
        }
        Signal::Suspend => signals::stop(Reach::Program),
        Signal::Continued | Signal::Resized => {}
    });
    let (games, tested) = play(&tournament, &record, args.sprt, &stop)?;
    let mut out = io::stdout().lock();
    report(&tournament, &games, &mut out)?;
    if let Some(sprt) = args.sprt {
        writeln!(out, "{}", conclusion(sprt, &tested, &tournament.programs[0]))?;
    }
    if interruption.get().is_some() && games.len() < tournament.games {
        let played = match tournament.games < MOST_GAMES as usize || args.games.is_some() {
            true => format!("{} of {}", games.len(), count(tournament.games, "game")),
            false => count(games.len(), "game"),
        };
        writeln!(out, "interrupted after {played}")?;
    }
    if let Some(&signal) = interruption.get() {
        signals::end_by(signal);
    }
    let failure = games.into_iter().find_map(|game| game.save_failure);
    failure.map_or(Ok(()), |error| Err(Failure::Work(error.to_string())))
}

fn record(args: &Args) -> Result<Record, Failure> {
    let (kind, options) = args.game.choice()?;
    let has_an_engine = args.players.iter().any(|program| matches!(program, Program::Engine(..)));
    if has_an_engine && (kind.has_secrets() || args.players.len() > 2) {
        return Err(Failure::usage("an outside engine plays only games for two with no hidden cards"));
    }
    if args.sprt.is_some() && args.players.len() != 2 {
        return Err(Failure::usage("--sprt compares two players"));
    }
    let mut record =
        Record::new(kind, options, args.players.iter().map(Program::player).collect(), args.repetition);
    record.clock = args.clock.and_then(|ClockChoice(clock)| clock);
    Ok(record)
}

/// Also gives the first player's score, as it stood when the test was decided.
fn play(
    tournament: &Tournament,
    record: &Record,
    sprt: Option<Sprt>,
    stop: &AtomicBool,
) -> Result<(Vec<Played>, Score), Failure> {
    let terms = |seed| record.dealt(seed).open().map(|(session, _)| session.terms().clone());
    let first = terms(0).map_err(Failure::usage)?;
    if let Some(library) = &tournament.library {
        library.prepare().map_err(|error| Failure::Work(format!("cannot save the games in {error}")))?;
    }
    let template =
        if sprt.is_some() { "Game {pos}. {msg}" } else { "{wide_bar} {pos}/{len} games, {eta} left" };
    let (bar, tested) = (progress_bar(tournament.games as u64, template), Mutex::new(Score::default()));
    let count_game = |played: &Played, _: &_| {
        for (program, fault) in &played.faults {
            // The standings say it again.
            let _ = bar.suspend(|| {
                writeln!(io::stderr(), "game {}: {} {fault}", played.game + 1, tournament.programs[*program])
            });
        }
        bar.inc(1);
        let score = &mut job::lock(&tested);
        if let Some(sprt) = sprt.filter(|sprt| sprt.decide(score).is_none()) {
            tournament.add_to(score, played, tournament.seat_of(0, played.game));
            bar.set_message(conclusion(sprt, score, &tournament.programs[0]));
            stop.fetch_or(sprt.decide(score).is_some(), Ordering::Relaxed);
        }
    };
    let games = tournament.play(|seed| terms(seed).unwrap_or_else(|_| first.clone()), stop, count_game);
    let games = games.map_err(|error| Failure::Work(error.to_string()))?;
    Ok((games, tested.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

fn conclusion(sprt: Sprt, score: &Score, first: &Program) -> String {
    let (Sprt { elo: [lower, higher] }, ratio, bound) = (sprt, sprt.ratio(score), Sprt::bound());
    let finding = match sprt.decide(score) {
        Some(Decision::Higher) => format!("H1 accepted: {first} is nearer {higher} Elo ahead than {lower}"),
        Some(Decision::Lower) => format!("H0 accepted: {first} is nearer {lower} Elo ahead than {higher}"),
        None => "undecided".into(),
    };
    format!("SPRT {finding} (log-likelihood ratio {ratio:.2}, bounds -{bound:.2} and {bound:.2})")
}

fn report(tournament: &Tournament, games: &[Played], out: &mut impl Write) -> io::Result<()> {
    let line = |name: String, seat_in: &dyn Fn(usize) -> Seat| {
        let mut score = Score::default();
        for played in games {
            tournament.add_to(&mut score, played, seat_in(played.game));
        }
        let ((share, [low, high]), Score { won, drawn, lost, .. }) = (score.share(), score);
        let [share, low, high] = [share, low, high].map(|share| format!("{:.1}%", share * 100.0));
        format!("{name:12} {share:>6} (95% interval {low} to {high}): won {won}, drawn {drawn}, lost {lost}")
    };
    for (index, program) in tournament.programs.iter().enumerate() {
        writeln!(out, "{}", line(program.to_string(), &|game| tournament.seat_of(index, game)))?;
    }
    writeln!(out, "{}", line("first seat".into(), &|_| Seat::P1))?;
    let mut lengths: Vec<usize> = games.iter().map(|game| game.moves).collect();
    lengths.sort_unstable();
    let median = lengths.get(lengths.len() / 2).unwrap_or(&0);
    writeln!(
        out,
        "{}, median {}, seed {}",
        count(games.len(), "game"),
        count(*median, "move"),
        tournament.seed
    )?;
    for (index, program) in tournament.programs.iter().enumerate() {
        let faults: Vec<_> =
            games.iter().flat_map(|game| &game.faults).filter(|(whose, _)| *whose == index).collect();
        if let Some((_, first)) = faults.first() {
            writeln!(
                out,
                "{program} lost {} by a fault: in the first it {first}",
                count(faults.len(), "game")
            )?;
        }
    }
    Ok(())
}
