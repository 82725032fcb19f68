//! `host`: a game that others join with `ssh`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::Failure;
use super::flags::{GameFlags, TableFlags};
use super::opening::{chosen_home, open_file, open_new};
use super::play::{context, is_at_a_terminal, is_plain, new_record, report_unsaved};
use crate::games::with_game;
use crate::host::{Host, HostError, wait_for_the_end};
use crate::plain::{self, PlainGame};
use crate::rules::{Seat, Seats};
use crate::session::{Player, Session};
use crate::store::{Home, HostedGame, HostingFolder, ListenAddress, OpenGame, RecordFile, Settings};
use crate::table::{GuestId, Hosting, Invitations, Owner, Plan, Reception};
use crate::text::printable_path;
use crate::tui::{self, App, Context, FullScreenGame};
use crate::{signals, time};

/// The name in `--players` that stands for someone at a distance.
const GUEST: &str = "guest";

#[derive(Debug, clap::Args)]
#[command(mut_arg("players", |players| players.help("Who plays, in turn order: names, guest, or cpu[:LEVEL] [default: you and a guest]")))]
pub(super) struct Args {
    /// Where to listen; port 0 picks a free one [default: 2280, on every address]
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    listen: Option<ListenAddress>,
    /// Let everyone use tips and evaluation during the game
    #[arg(long)]
    coach: bool,
    /// Need no terminal: give every person's seat a code, and print the codes as one line of JSON
    #[arg(long)]
    json: bool,
    /// Host an unfinished game again, with the same codes [default: the latest]
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["game", "height", "width", "run", "classic", "rules", "captures", "seats"])]
    #[arg(conflicts_with_all = ["teams", "draws", "opening"])]
    #[arg(conflicts_with_all = ["players", "cpu", "repetition", "clock", "position", "moves", "save"])]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    table: TableFlags,
}

/// The file that holds a game's codes, and what it says.
type Earlier = Option<(PathBuf, HostedGame)>;

impl From<HostError> for Failure {
    fn from(error: HostError) -> Self {
        match error {
            HostError::PortTaken(_) | HostError::PortForbidden(_) | HostError::NotOurAddress(_) => {
                Self::Work(format!("{error}\nFor example: topsy-turvy host --listen 2281"))
            }
            _ => Self::Work(error.to_string()),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let TableFlags { seating, display, .. } = &args.table;
    let mut settings = display.over(Settings::load()?);
    if let Some(path) = &args.resume {
        settings.seed = seating.seed.or(settings.seed);
        let (cx, (file, earlier)) = (context(settings, display)?, find_game(path.as_deref())?);
        let file = file.with_numbering(cx.settings.numbering);
        return with_game!(file.record.kind, G => {
            let game = open_file::<G>(&file, None)?;
            if game.session.status().is_over() {
                return Err(Failure::Work(format!("the game in {} is over", printable_path(&file.path))));
            }
            let guests = match &earlier {
                Some((_, hosted)) => game.session.seats().zip(&hosted.seats).filter_map(|(seat, code)| code.as_ref().and(Some(seat))).collect(),
                None => people(&game.session).skip(1).collect(),
            };
            host(game, guests, earlier, args, cx)
        });
    }
    let (kind, options) = args.game.choice()?;
    let mut record = new_record(kind, options.overridden_by(args.table.options()), seating, &mut settings)?;
    let are_chosen = seating.players.is_some() || seating.cpu.is_some();
    let mut guests = Seats::EMPTY;
    for (seat, player) in Seat::ALL.into_iter().zip(&mut record.players) {
        if player.to_string().eq_ignore_ascii_case(GUEST) || !are_chosen && seat != Seat::P1 {
            (*player, guests) = (Player::Someone, guests.with(seat));
        } else if !are_chosen && player.is_computer() {
            *player = Player::Someone;
        }
    }
    if let Some(own @ Player::Someone) = record.players.first_mut().filter(|_| !are_chosen && !args.json) {
        *own = super::play::usual_person();
    }
    let home = chosen_home(seating.save.as_deref())?.unwrap_or(Home::Library);
    let cx = context(settings, display)?;
    with_game!(record.kind, G => host(open_new::<G>(&record, home)?, guests, None, args, cx))
}

fn people<G: PlainGame>(session: &Session<G>) -> impl Iterator<Item = Seat> {
    session.seats().filter(|&seat| !session.player(seat).is_computer())
}

/// That record, or else the latest hosted game that is unfinished.
fn find_game(path: Option<&Path>) -> Result<(RecordFile, Earlier), Failure> {
    let tables = HostingFolder::locate().ok_or(HostError::NoHome)?.paths()?;
    if let Some(path) = path {
        let (file, place) = (RecordFile::read_saved(path)?, fs::canonicalize(path).ok());
        let mut games = tables.into_iter().filter_map(|table| Some((HostedGame::read(&table).ok()?, table)));
        return Ok((
            file,
            games
                .find(|(game, _)| fs::canonicalize(&game.record).ok() == place)
                .map(|(game, table)| (table, game)),
        ));
    }
    for table in tables {
        let game = HostedGame::read(&table)?;
        // Since then it may have been deleted, or finished at one keyboard.
        let file = game.record.exists().then(|| RecordFile::read_saved(&game.record)).transpose()?;
        if let Some(file) = file.filter(|file| !file.record.claims_a_result()) {
            return Ok((file, Some((table, game))));
        }
    }
    Err(Failure::Work("there is no unfinished hosted game; run topsy-turvy host to start one".into()))
}

fn host<G: PlainGame + FullScreenGame>(
    game: OpenGame<G>,
    guests: Seats,
    earlier: Earlier,
    args: &Args,
    mut cx: Context,
) -> Result<(), Failure> {
    let (before, people) = (earlier.as_ref().map(|(_, game)| game), people(&game.session).collect::<Seats>());
    let plan = Plan {
        hosting: Hosting {
            guests: if args.json { people } else { guests & people },
            allows_coach: args.coach || before.is_some_and(|game| game.coach),
        },
        listen: args
            .listen
            .or(before.map(|game| ListenAddress(game.listen)))
            .or(cx.settings.listen)
            .unwrap_or_default(),
    };
    game.notes.doubts.iter().for_each(super::warn);
    let warning = game.notes.warning();
    let (server, record, session) = (Host::default(), game.record.clone(), game.session.clone());
    let (owner, reception) = server.open(game, plan, earlier, cx.seed)?;
    let is_attended = plan.hosting.guests != people;
    if is_attended && !is_plain(&cx) {
        cx.now = time::now();
        let screen = tui::host_screen(&record, owner, reception, &cx);
        return report_unsaved(tui::run(App::showing(screen, cx.with_host(server)).with_warning(warning))?);
    }
    let invitations = match args.json {
        true => as_json::<G>(&reception.invitations),
        false => in_words(&reception.invitations, &session),
    };
    let ending = if is_attended {
        attend(&owner, &invitations, &cx)
    } else {
        stand_by(&owner, &invitations, args.json)
    };
    close(&owner, reception, !is_attended, args.json);
    if let Ok(Some(signal)) = ending {
        signals::end_by(signal);
    }
    report_unsaved(owner.save_failure())?;
    Ok(ending.map(drop)?)
}

/// Plays in plain mode, and then lets the guests look the game over.
fn attend<G: PlainGame>(owner: &Owner<G>, invitations: &str, cx: &Context) -> io::Result<Option<i32>> {
    writeln!(io::stdout(), "{invitations}")?;
    match plain::run(owner, &cx.waker, is_at_a_terminal(), super::play::wants_colour())? {
        None if owner.has_company() => {
            let notice = || match is_at_a_terminal() {
                true => {
                    writeln!(io::stderr(), "Waiting for the others to leave. Ctrl-C closes the table now.")
                }
                false => Ok(()),
            };
            wait_for_the_end(owner, notice, drop)
        }
        signal => Ok(signal),
    }
}

/// The game goes on whether or not anyone reads what follows the invitations.
fn stand_by<G: PlainGame>(owner: &Owner<G>, invitations: &str, is_quiet: bool) -> io::Result<Option<i32>> {
    let report = |news| drop((!is_quiet).then(|| writeln!(io::stdout(), "{news}")));
    wait_for_the_end(owner, || writeln!(io::stdout(), "{invitations}"), report)
}

fn close<G: PlainGame>(owner: &Owner<G>, reception: Reception, owes_parting_words: bool, is_quiet: bool) {
    owner.close(time::now());
    drop(reception);
    let _ = match (owes_parting_words, is_quiet) {
        (true, false) => write!(io::stdout(), "{}", owner.parting_words()),
        // The record itself, which would otherwise be lost.
        (true, true) if owner.save_failure().is_some() => write!(io::stderr(), "{}", owner.parting_words()),
        _ => Ok(()),
    };
}

fn as_json<G: PlainGame>(
    Invitations { listen, fingerprint, guest_codes, watch_code, .. }: &Invitations,
) -> String {
    let seats: serde_json::Map<_, _> =
        guest_codes.iter().map(|(&GuestId(seat), code)| (G::seat_id(seat), json!(code))).collect();
    json!({ "port": listen.0.port(), "fingerprint": fingerprint, "seats": seats, "watch": watch_code })
        .to_string()
}

fn in_words<G: PlainGame>(invitations: &Invitations, session: &Session<G>) -> String {
    let seats = invitations.guest_codes.iter().map(|(&GuestId(seat), code)| (session.full_name(seat), code));
    let rows: Vec<_> = seats.chain([("Watchers".into(), &invitations.watch_code)]).collect();
    let mut text =
        format!("Hosting {}: {}. Send each guest their command.\n", G::TITLE, session.describe_terms());
    for &address in &invitations.addresses {
        text += &format!("\n{address} {}:\n", Invitations::reach(address));
        text.extend(rows.iter().map(|(name, code)| {
            format!("  {:9} {}\n", format!("{name}:"), invitations.command(code, address))
        }));
    }
    text + &format!("\nThe first time, ssh asks them to confirm this key: {}\n", invitations.fingerprint)
}
