//! Starting a game or resuming one, full screen or line by line.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::flags::{DisplayFlags, SeatingFlags, StorageFlags};
use super::{Failure, read_record};
use crate::game::{Notation, Options};
use crate::games::{GameKind, with_game};
use crate::plain::{Console, Plain, Spoken};
use crate::record::{Record, RecordError};
use crate::session::{Level, Player};
use crate::store::{Autosave, Home, Library, Settings};
use crate::text::printable_path;
use crate::tui::{self, App, Capabilities, Context};

#[derive(Debug, clap::Args)]
pub(super) struct ResumeArgs {
    /// A record [default: the latest unfinished game]
    file: Option<PathBuf>,
    /// Go on in this new file, and leave the record as it is
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Repeats the computer's choices below level 6
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    storage: StorageFlags,
    #[command(flatten)]
    display: DisplayFlags,
}

pub(super) fn start(
    kind: GameKind,
    options: Options,
    seating: &SeatingFlags,
    display: &DisplayFlags,
) -> Result<(), Failure> {
    let mut settings = display.over(Settings::load()?);
    settings.repetition = seating.repetition.or(settings.repetition);
    settings.seed = seating.seed.or(settings.seed);
    let options = settings.options(kind).overridden_by(options);
    let players = match &seating.players {
        Some(players) => players.0.clone(),
        None => usual_players(kind, &options, seating.cpu, &settings)?,
    };
    let record = Record::new(kind, options, players, seating.repetition.or(settings.repetition_for(kind)));
    let mut record = record.dealt(*settings.seed.get_or_insert_with(|| fastrand::u64(..)));
    if let Some(moves) = &seating.moves {
        record.add_moves(moves);
    }
    let home = chosen_home(seating.save.as_deref())?.unwrap_or_else(usual_home);
    play(&record, home, settings, display, Failure::usage)
}

/// The settings' players, as many as there are seats, or one of them against the computer.
fn usual_players(
    kind: GameKind,
    options: &Options,
    cpu: Option<Option<Level>>,
    settings: &Settings,
) -> Result<Vec<Player>, Failure> {
    let most = with_game!(kind, G => G::SEATS.len());
    let seats = match options.get("seats") {
        Some(_) => options.seats().map_err(Failure::usage)?,
        None => settings.players.len().clamp(2, most),
    };
    let person = settings.players.iter().find(|player| !player.is_computer()).cloned().unwrap_or_default();
    let (mut players, filler) = match cpu {
        Some(level) => (vec![person], Player::Computer(level.unwrap_or_default())),
        None => (settings.players.clone(), Player::Someone),
    };
    players.resize(seats, filler);
    Ok(players)
}

pub(super) fn resume(args: &ResumeArgs) -> Result<(), Failure> {
    let mut settings = args.display.over(Settings::load()?);
    settings.seed = args.seed.or(settings.seed);
    let latest = || Library::first_unfinished(Library::locate()?.paths());
    let file = match &args.file {
        Some(path) => read_record(path)?,
        None => latest().ok_or_else(|| {
            Failure::Work("there is no unfinished game; run topsy-turvy to start one".into())
        })?,
    }
    .with_options(args.storage.options());
    // A pipe or a device can be read, but is nowhere to save.
    let is_a_file = args.file.as_ref().is_none_or(|path| path != Path::new("-") && path.is_file());
    let home = chosen_home(args.save.as_deref())?
        .unwrap_or_else(|| if is_a_file { file.home() } else { usual_home() });
    play(&file.record, home, settings, &args.display, |error| file.blame(&error).into())
}

fn chosen_home(path: Option<&Path>) -> Result<Option<Home>, Failure> {
    match path {
        Some(path) if path.symlink_metadata().is_ok() => Err(Failure::Work(format!(
            "{0} already exists; save under another name, or go on with it: topsy-turvy resume {0}",
            printable_path(path)
        ))),
        Some(path) if path == Path::new("-") => Err(Failure::usage("--save needs a file's name, not -")),
        _ => Ok(path.map(|path| Home::Chosen(path.to_owned()))),
    }
}

fn is_at_a_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// A script's games are not worth keeping unless it says so.
fn usual_home() -> Home {
    if is_at_a_terminal() { Home::Library } else { Home::Nowhere }
}

/// Every check comes before the terminal is touched. `blame` words a fault in the record.
fn play(
    record: &Record,
    home: Home,
    settings: Settings,
    display: &DisplayFlags,
    blame: impl Fn(RecordError) -> Failure,
) -> Result<(), Failure> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let is_plain = settings.plain == Some(true) || is_dumb || !is_at_a_terminal();
    // Made in plain mode too, so that a mistake in a theme or a key is reported the same either way.
    let cx = Context::new(settings, display.theme.as_deref(), Library::locate(), Capabilities::detect())?;
    if is_plain {
        return with_game!(record.kind, G => play_plain::<G>(record, home, cx, blame));
    }
    Ok(tui::run(App::new(record, home, cx).map_err(blame)?)?)
}

fn play_plain<G: Spoken>(
    record: &Record,
    home: Home,
    Context { library, seed, .. }: Context,
    blame: impl Fn(RecordError) -> Failure,
) -> Result<(), Failure> {
    let (session, notes) = record.open::<G>().map_err(blame)?;
    let mut output = io::stdout().lock();
    if is_at_a_terminal() {
        writeln!(
            output,
            "{}: {}. Type help for the rules and commands.",
            G::TITLE,
            G::describe_setup(session.setup())
        )?;
        let has_unfinished = |library: &Library| Library::first_unfinished(library.paths()).is_some();
        if session.turns().is_empty() && library.as_ref().is_some_and(has_unfinished) {
            writeln!(output, "You have an unfinished game: topsy-turvy resume goes on with it.")?;
        }
    }
    let autosave = Autosave::new(&session, notes, home, library);
    let console = Console { input: io::stdin().lock(), output, shows_typing: is_at_a_terminal() };
    Ok(Plain { session, autosave, console, seed }.run()?)
}
