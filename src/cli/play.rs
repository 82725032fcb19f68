//! Starting a game, full screen or line by line.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use super::flags::{DisplayFlags, SeatingFlags};
use super::opening::{chosen_home, open_new, usual_home};
use super::{Failure, warn};
use crate::games::GameKind;
use crate::plain::{self, Voice};
use crate::record::Record;
use crate::rules::{Options, POSITION};
use crate::runner::{HostedTables, Reminder, Services, Start};
use crate::session::{ClockChoice, Level, Player};
use crate::store::{OpenGame, SaveError, Settings};
use crate::text::{count, read_lines, sentence};
use crate::training::{CourseEnd, NextStep, Practice, Reviews, today};
use crate::tui::{self, App, Capabilities, Context, Screen};
use crate::{signals, time};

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
    play(open_new(&record, home)?, cx, None)
}

/// Opens a screen, and perhaps another over it. Closing them leads to the board that no arguments would open.
pub(super) fn show(
    open: impl FnOnce(&Context) -> (Box<dyn Screen>, Option<Box<dyn Screen>>),
    mut cx: Context,
) -> Result<(), Failure> {
    let record = new_record(GameKind::Topsy, Options::default(), &SeatingFlags::default(), &mut cx.settings)?;
    record.open().map_err(Failure::usage)?;
    (cx.now, cx.has_usual_game) = (time::now(), true);
    let (first, second) = open(&cx);
    report_unsaved(tui::run(App::new(first, cx).under(second).falling_back_on(record))?)
}

/// The app for a game, whose table starts now.
pub(super) fn app_for(game: OpenGame, mut cx: Context) -> Result<App, Failure> {
    cx.now = time::now();
    Ok(App::new(tui::start_game(game, cx.seed, None, &cx).map_err(Failure::Work)?, cx))
}

/// Lessons or puzzles, line by line.
pub(super) fn practise(start: impl Fn() -> Result<Practice, CourseEnd>) -> Result<(), Failure> {
    Ok(plain::practise(
        start,
        read_lines(io::stdin().lock()),
        io::stdout(),
        voice(),
        !is_at_a_terminal(),
        NextStep::command,
    )?)
}

/// Piped play ignores what was last chosen on screen.
pub(super) fn usual_person() -> Player {
    let remembered = || Services::at_home(None, false).preferences.read().content.person();
    if is_at_a_terminal() { remembered() } else { Player::Someone }
}

/// The game that the flags ask for. Its seed and its rule on repetition go into the settings, for later games.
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
        kind.options().iter().for_each(|option| usual.remove(option.key));
        usual = usual.overridden_by(kind.position_options(text).map_err(Failure::usage)?);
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
    (record.numbering, record.is_casual) = (settings.numbering, seating.casual);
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
    (record.clock, record.is_casual) = (record.clock.or(base.clock), base.is_casual);
    Ok(record)
}

/// The settings' players, as many as there are seats, or one of them against the computer.
fn usual_players(
    kind: GameKind,
    options: &Options,
    cpu: Option<Option<Level>>,
    settings: &Settings,
) -> Result<Vec<Player>, Failure> {
    let most = kind.seat_names().len();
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

pub(super) fn voice() -> Voice {
    if is_at_a_terminal() && Capabilities::detect().wants_colour { Voice::Coloured } else { Voice::Plain }
}

/// The context for a subcommand that changes no settings but those of the display.
pub(super) fn usual_context(display: &DisplayFlags) -> Result<Context, Failure> {
    context(display.over(Settings::load()?), display)
}

/// A context is made in plain mode too, so that a mistake in a theme or a key is reported the same either way.
pub(super) fn context(settings: Settings, display: &DisplayFlags) -> Result<Context, Failure> {
    #[cfg(feature = "ssh")]
    return context_with(Some(Arc::new(crate::host::Host::default())), settings, display);
    #[cfg(not(feature = "ssh"))]
    context_with(None, settings, display)
}

/// A script's games never count towards the rating.
pub(super) fn context_with(
    server: Option<Arc<dyn HostedTables>>,
    settings: Settings,
    display: &DisplayFlags,
) -> Result<Context, Failure> {
    signals::prepare()?;
    let services = Services::at_home(server, is_at_a_terminal());
    let cx = Context::new(settings, display.theme.as_deref(), services, Capabilities::detect())?;
    // A script must not depend on what was last chosen on screen.
    let cx = if is_plain(&cx) { cx } else { cx.with_earlier_choices() };
    cx.keymap().warnings().iter().for_each(warn);
    Ok(cx)
}

/// Plays a game that has been opened. A `warning` has been printed already, and is shown again on the full screen.
pub(super) fn play(game: OpenGame, cx: Context, warning: Option<String>) -> Result<(), Failure> {
    #[cfg(feature = "ssh")]
    if is_plain(&cx) && cx.services.earlier_plan(&game).is_some() && agrees_to_host_again()? {
        return super::host::again(game, cx);
    }
    report_unsaved(if is_plain(&cx) {
        game.notes.doubts.iter().for_each(warn);
        play_plain(game, cx)?
    } else {
        let about_preferences = cx.services.preferences.read().failure;
        let about_preferences =
            about_preferences.map(|error| sentence(format!("your last choices cannot be used: {error}")));
        let about_keys = cx.keymap().warnings().first().map(|warning| warning.to_string());
        let warning = warning.or_else(|| game.notes.warning()).or(about_keys).or(about_preferences);
        let app = match cx.services.earlier_plan(&game) {
            Some(plan) => App::new(tui::host_again_menu(game, plan), cx),
            None => app_for(game, cx)?,
        };
        tui::run(app.with_warning(warning))?
    })
}

/// A script cannot be asked, so it is only told.
#[cfg(feature = "ssh")]
fn agrees_to_host_again() -> io::Result<bool> {
    if !is_at_a_terminal() {
        warn("this game has guests, whose seats are played here; topsy-turvy host --resume brings them back");
        return Ok(false);
    }
    write!(io::stdout(), "This game has guests. Press Enter to host it again, or type no to play it here: ")?;
    io::stdout().flush()?;
    let answer = read_lines(io::stdin().lock()).next().transpose()?;
    Ok(answer.is_some_and(|answer| !answer.trim_start().starts_with(['n', 'N'])))
}

pub(super) fn is_plain(cx: &Context) -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    cx.settings.plain == Some(true) || is_dumb || !is_at_a_terminal()
}

pub(super) fn report_unsaved(failure: Option<SaveError>) -> Result<(), Failure> {
    failure.map_or(Ok(()), |error| Err(Failure::Work(format!("the game was not saved: {error}"))))
}

/// Gives why the game could not be saved, if it could not.
fn play_plain(game: OpenGame, Context { services, seed, .. }: Context) -> Result<Option<SaveError>, Failure> {
    let session = &game.session;
    if is_at_a_terminal() {
        let mut output = io::stdout();
        writeln!(
            output,
            "{}: {}. Type help for the rules and commands.",
            session.kind().title(),
            session.text(&session.describe_terms())
        )?;
        match session.turns().is_empty().then(|| services.reminder(today())).flatten() {
            Some(Reminder::Newcomer) => {
                writeln!(output, "New here? topsy-turvy learn teaches it in ten minutes.")?
            }
            Some(Reminder::Unfinished) => {
                writeln!(output, "You have an unfinished game: topsy-turvy resume goes on with it.")?
            }
            Some(Reminder::ErrorsDue(due)) => writeln!(
                output,
                "You have {} to try again: topsy-turvy puzzle --mine sets them.",
                count(due, "error")
            )?,
            None => {}
        }
    }
    let started = services.start(game, Start { seed, ..Start::default() }, time::now());
    let mut client = started.map_err(|error| Failure::Work(error.to_string()))?;
    if let Some(stakes) = client.stakes().filter(|_| !client.session().status().is_over()) {
        writeln!(io::stdout(), "This game is {}.", stakes.title().to_lowercase())?;
    }
    services.reviews.iter().for_each(Reviews::go_on);
    let played = plain::run(&mut client, is_at_a_terminal(), voice(), false);
    if let Ok(Some(signal)) = played {
        signals::end_by(signal);
    }
    // A lost game matters more than a closed pipe.
    Ok(client.save_failure().map_or(played.map(|_| None), |error| Ok(Some(error)))?)
}
