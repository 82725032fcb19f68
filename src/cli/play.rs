//! Starting a game, full screen or line by line.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use super::flags::{DisplayFlags, SeatingFlags};
use super::opening::{chosen_home, open_new, usual_home};
use super::{Failure, warn};
use crate::games::{GameKind, topsy, with_game};
use crate::plain::{self, PlainGame};
use crate::record::Record;
use crate::rules::{Notation, Options, POSITION};
use crate::session::{ClockChoice, Level, Player};
use crate::store::{Autosave, Home, Library, OpenGame, Preferences, Profile, SaveError, Settings};
use crate::table::{Owner, TableOptions};
use crate::text::read_lines;
use crate::training::{Practice, is_newcomer};
use crate::tui::{self, App, Capabilities, Context, FullScreenGame, Screen};
use crate::{signals, time};

/// How long the search for an unfinished game to mention may hold up plain mode's first prompt.
const TIME_FOR_A_REMINDER: Duration = Duration::from_millis(50);

pub(super) fn start(
    kind: GameKind,
    options: Options,
    seating: &SeatingFlags,
    display: &DisplayFlags,
) -> Result<(), Failure> {
    let mut settings = display.over(Settings::load()?);
    let is_bare = kind == GameKind::Topsy && options == Options::default() && seating.is_empty();
    let record = new_record(kind, options, seating, &mut settings)?;
    let home = chosen_home(seating.save.as_deref())?.unwrap_or_else(usual_home);
    let mut cx = context(settings, display)?;
    cx.has_usual_game = is_bare;
    with_game!(record.kind, G => {
        play(open_new::<G>(&record, home)?, cx, None)
    })
}

/// Opens screens over the board that no arguments would open.
pub(super) fn show(
    open: impl FnOnce(&Context) -> Vec<Box<dyn Screen>>,
    mut cx: Context,
) -> Result<(), Failure> {
    let record = new_record(GameKind::Topsy, Options::default(), &SeatingFlags::default(), &mut cx.settings)?;
    let game = open_new::<topsy::Position>(&record, Home::Library)?;
    (cx.now, cx.has_usual_game) = (time::now(), true);
    let screens = open(&cx);
    report_unsaved(tui::run(App::new(game, cx).under(screens))?)
}

/// Lessons or puzzles, line by line.
pub(super) fn practise<G: PlainGame>(practice: Option<Practice<G>>) -> Result<(), Failure> {
    let practice =
        practice.ok_or_else(|| Failure::Work("there is nothing of that kind to practise".into()))?;
    Ok(plain::practise(
        practice,
        read_lines(io::stdin().lock()),
        plain::Coloured::stdout::<G>(wants_colour()),
        !is_at_a_terminal(),
    )?)
}

/// Piped play ignores what was last chosen on screen.
pub(super) fn usual_person() -> Player {
    let profile = Profile::locate().filter(|_| is_at_a_terminal());
    profile.and_then(|profile| profile.read::<Preferences>().ok()).unwrap_or_default().person()
}

/// The game that the flags ask for. Those that later games should keep go into the settings.
pub(super) fn new_record(
    kind: GameKind,
    options: Options,
    seating: &SeatingFlags,
    settings: &mut Settings,
) -> Result<Record, Failure> {
    settings.repetition = seating.repetition.or(settings.repetition);
    settings.seed = seating.seed.or(settings.seed);
    // A set-up position says what it is played on and by which rules, so the settings give way.
    let mut usual = settings.options(kind);
    if let Some(text) = &seating.position {
        with_game!(kind, G => G::OPTIONS).iter().for_each(|option| usual.remove(option.key));
        usual =
            usual.overridden_by(with_game!(kind, G => G::position_options(text)).map_err(Failure::usage)?);
    }
    let (given, options) = (options.clone(), usual.overridden_by(options));
    let players = match &seating.players {
        Some(players) => players.0.clone(),
        None => usual_players(kind, &options, seating.cpu, settings)?,
    };
    let mut record =
        Record::new(kind, options, players, seating.repetition.or(settings.repetition_for(kind)));
    record.clock = seating.clock.map_or(settings.clock, |ClockChoice(clock)| clock);
    record.position.clone_from(&seating.position);
    record.numbering = settings.numbering;
    let record = record.dealt(*settings.seed.get_or_insert_with(|| fastrand::u64(..)));
    match &seating.moves {
        Some(text) if Record::is_whole_game(text) => whole_game(record, text, given, seating),
        text => record.with_text(text.as_deref().unwrap_or_default()).map_err(Failure::usage),
    }
}

/// A record or link in `--moves` says what is played, and flags may add who plays it and for how long.
fn whole_game(base: Record, text: &str, given: Options, seating: &SeatingFlags) -> Result<Record, Failure> {
    let mut record = base.clone().with_text(text).map_err(Failure::usage)?;
    let position = seating.position.as_ref().map(|_| POSITION);
    if let Some(key) = record.contradiction(&given).or(position) {
        return Err(Failure::Usage(format!("the game in --moves has its own {key}, so leave out --{key}")));
    }
    record.options = given.overridden_by(record.options);
    if seating.players.is_some() || seating.cpu.is_some() {
        record.players = base.players;
    }
    record.repetition = seating.repetition.or(record.repetition);
    record.clock = record.clock.or(base.clock);
    Ok(record)
}

/// The settings' players, as many as there are seats, or one of them against the computer.
fn usual_players(
    kind: GameKind,
    options: &Options,
    cpu: Option<Option<Level>>,
    settings: &Settings,
) -> Result<Vec<Player>, Failure> {
    let most = with_game!(kind, G => G::SEATS.len());
    let seats =
        options.given_seats().map_err(Failure::usage)?.unwrap_or(settings.players.len().clamp(2, most));
    let person = settings.players.iter().find(|player| !player.is_computer()).cloned();
    let (mut players, filler) = match cpu {
        Some(level) => {
            (vec![person.unwrap_or_else(usual_person)], Player::Computer(level.unwrap_or_default()))
        }
        None => (settings.players.clone(), Player::Someone),
    };
    players.resize(seats, filler);
    Ok(players)
}

pub(super) fn is_at_a_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub(super) fn wants_colour() -> bool {
    is_at_a_terminal() && Capabilities::detect().wants_colour
}

/// Made in plain mode too, so that a mistake in a theme or a key is reported the same either way.
pub(super) fn context(settings: Settings, display: &DisplayFlags) -> Result<Context, Failure> {
    let cx = Context::new(settings, display.theme.as_deref(), Library::locate(), Capabilities::detect())?;
    let cx = cx.with_profile(Profile::locate());
    cx.keymap().warnings().iter().for_each(warn);
    signals::prepare();
    #[cfg(feature = "ssh")]
    let cx = cx.with_host(crate::host::Host::default());
    Ok(cx)
}

/// Every check has come before this touches the terminal. The screen would hide a `warning`, so it shows it again.
pub(super) fn play<G: PlainGame + FullScreenGame>(
    game: OpenGame<G>,
    mut cx: Context,
    warning: Option<String>,
) -> Result<(), Failure> {
    report_unsaved(if is_plain(&cx) {
        game.notes.doubts.iter().for_each(warn);
        play_plain(game, cx)?
    } else {
        cx.now = time::now();
        let about_keys = cx.keymap().warnings().first().map(|warning| warning.to_string());
        let warning = warning.or_else(|| game.notes.warning()).or(about_keys);
        tui::run(App::new(game, cx).with_warning(warning))?
    })
}

pub(super) fn is_plain(cx: &Context) -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    cx.settings.plain == Some(true) || is_dumb || !is_at_a_terminal()
}

pub(super) fn report_unsaved(failure: Option<SaveError>) -> Result<(), Failure> {
    failure.map_or(Ok(()), |error| Err(Failure::Work(format!("the game was not saved: {error}"))))
}

/// Gives why the game could not be saved, if it could not.
fn play_plain<G: PlainGame>(
    game: OpenGame<G>,
    Context { library, profile, seed, waker, .. }: Context,
) -> io::Result<Option<SaveError>> {
    let OpenGame { session, notes, home, .. } = game;
    if is_at_a_terminal() {
        let (mut output, start) = (io::stdout(), Instant::now());
        writeln!(
            output,
            "{}: {}. Type help for the rules and commands.",
            G::TITLE,
            session.describe_terms()
        )?;
        let has_unfinished =
            |library: &Library| library.has_unfinished(|| start.elapsed() < TIME_FOR_A_REMINDER);
        if session.turns().is_empty() && library.as_ref().is_some_and(has_unfinished) {
            writeln!(output, "You have an unfinished game: topsy-turvy resume goes on with it.")?;
        } else if is_newcomer(library.as_ref(), profile.as_ref()) {
            writeln!(output, "New here? topsy-turvy learn teaches it in ten minutes.")?;
        }
    }
    let autosave = Autosave::new(&session, notes, home, library);
    let options = TableOptions {
        seed,
        waker: waker.clone(),
        profile: profile.filter(|_| is_at_a_terminal()),
        ..TableOptions::default()
    };
    let owner = Owner::new(session, autosave, options, time::now());
    let played = plain::run(&owner, &waker, is_at_a_terminal(), wants_colour());
    if let Ok(Some(signal)) = played {
        signals::end_by(signal);
    }
    // A lost game matters more than a closed pipe.
    owner.save_failure().map_or(played.map(|_| None), |error| Ok(Some(error)))
}
