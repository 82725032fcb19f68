//! `match`: computer players against each other, and how sure the result is.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use super::flags::{BoardFlags, FocusFlags};
use crate::bots::{Bot, Contestant, Score, Tournament};
use crate::game::{Options, Seat, Status};
use crate::games::{GameKind, with_game};
use crate::record::Record;
use crate::session::{Repetition, Session};
use crate::store::{Autosave, Home, Library};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// [default: topsy-turvy]
    game: Option<GameKind>,
    /// One for each seat: cpu:LEVEL, greedy, or level 6 with its own time and threads, as
    /// cpu:50ms or cpu:50msx2
    #[arg(long, value_name = "A,B", value_delimiter = ',', required = true)]
    players: Vec<Contestant>,
    /// How many games. Each opening is played once from every seat
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Repeats the openings, and below level 6 the games
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw when a position stands N times [default: 3]
    #[arg(long, value_name = "N|off")]
    repetition: Option<Repetition>,
    /// Write each game's record into this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    focus: FocusFlags,
}

/// What is kept of a game.
struct Played {
    result: Status,
    moves: usize,
    save_failure: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let tournament = Tournament {
        contestants: args.players.clone(),
        repetition: args.repetition,
        games: args.games as usize,
        seed: args.seed.unwrap_or_else(|| fastrand::u32(..).into()),
    };
    let players = args.players.iter().map(|contestant| contestant.player()).collect();
    let options = match args.game.unwrap_or_default() {
        GameKind::Topsy => args.board.options(),
        GameKind::Focus => args.focus.options(),
        GameKind::Reef => Options::default(),
    };
    if options != args.board.options().overridden_by(args.focus.options()) {
        return Err(Failure::usage("a flag was given that belongs to another game"));
    }
    let record = Record::new(args.game.unwrap_or_default(), options, players, args.repetition);
    let games =
        with_game!(record.kind, G => play::<G>(&tournament, &record, args.save.clone().map(Library::at))?);
    report(&tournament, &games, &mut io::stdout().lock())?;
    games.into_iter().find_map(|game| game.save_failure).map_or(Ok(()), |reason| Err(Failure::Work(reason)))
}

fn play<G: Bot>(
    tournament: &Tournament,
    record: &Record,
    library: Option<Library>,
) -> Result<Vec<Played>, Failure> {
    let setup = |seed| record.dealt(seed).open::<G>().map(|(session, _)| session.setup().clone());
    let first = setup(0).map_err(Failure::usage)?;
    // It draws only on a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(tournament.games as u64).with_style(style.progress_chars("#>-"));
    let keep = |session: &Session<G>| {
        let home = if library.is_some() { Home::Library } else { Home::Nowhere };
        let mut autosave = Autosave::new(session, Default::default(), home, library.clone());
        autosave.save(session);
        bar.inc(1);
        Played {
            result: session.result(),
            moves: session.turns().len(),
            save_failure: autosave.failure().map(String::from),
        }
    };
    let games = tournament.play(|seed| setup(seed).unwrap_or_else(|_| first.clone()), keep);
    bar.finish_and_clear();
    games.map_err(|error| Failure::Work(error.to_string()))
}

fn report(tournament: &Tournament, games: &[Played], out: &mut impl Write) -> io::Result<()> {
    let seats = tournament.contestants.len();
    let line = |name: String, seat_in: &dyn Fn(usize) -> Seat| {
        let mut score = Score::default();
        for (index, game) in games.iter().enumerate() {
            score.add(game.result, seat_in(index), seats);
        }
        let ((share, [low, high]), Score { won, drawn, lost, .. }) = (score.share(), score);
        let [share, low, high] = [share, low, high].map(|share| format!("{:.1}%", share * 100.0));
        format!("{name:12} {share:>6} (95% interval {low} to {high}): won {won}, drawn {drawn}, lost {lost}")
    };
    for (index, contestant) in tournament.contestants.iter().enumerate() {
        writeln!(out, "{}", line(contestant.to_string(), &|game| tournament.seat_of(index, game)))?;
    }
    writeln!(out, "{}", line("first seat".into(), &|_| Seat::P1))?;
    let mut lengths: Vec<usize> = games.iter().map(|game| game.moves).collect();
    lengths.sort_unstable();
    let median = lengths.get(lengths.len() / 2).unwrap_or(&0);
    writeln!(out, "{} games, median {median} moves, seed {}", games.len(), tournament.seed)
}
