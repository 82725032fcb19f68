//! `host`: a game that others join with `ssh`.

mod news;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use self::news::Bulletin;
use super::Failure;
use super::flags::TableFlags;
use super::opening::{chosen_home, open_file, open_new};
use super::play::{context_with, is_at_a_terminal, is_plain, new_record, report_unsaved, voice};
use crate::flags::GameFlags;
use crate::host::{Host, HostError, earlier_table, wait_for_the_end};
use crate::rules::{Seat, Seats};
use crate::runner::{Client, Invitations, Plan};
use crate::session::{Player, Session};
use crate::store::{Home, HostedGame, HostingFolder, ListenAddress, OpenGame, RecordFile, Settings};
use crate::table::{Hosting, guest_in};
use crate::text::printable_path;
use crate::tui::{self, App, Context};
use crate::{plain, signals, time};

/// The name in `--players` that stands for someone at a distance.
const GUEST: &str = "guest";

#[derive(Debug, clap::Args)]
#[command(mut_arg("players", |players| players.help("Who plays, in turn order: names, guest, or cpu[:LEVEL] [default: you and a guest]")))]
pub(super) struct Args {
    #[command(flatten)]
    choices: Choices,
    /// Host an unfinished game again, with the same codes [default: the latest]
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["game", "height", "width", "run", "classic", "rules", "captures", "seats"])]
    #[arg(conflicts_with_all = ["teams", "draws", "opening"])]
    #[arg(conflicts_with_all = ["players", "cpu", "casual", "repetition", "clock", "position", "moves", "save"])]
    resume: Option<Option<PathBuf>>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    table: TableFlags,
}

/// What is chosen about the hosting itself.
#[derive(Debug, Default, clap::Args)]
struct Choices {
    /// Where to listen; port 0 picks a free one [default: 2280, on every address]
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    listen: Option<ListenAddress>,
    /// Let everyone use tips and evaluation during the game
    #[arg(long)]
    coach: bool,
    /// Need no terminal: give every person's seat a code, and print the codes and then each event as a line of JSON
    #[arg(long)]
    json: bool,
}

/// The file that holds a game's codes, and what it says.
type Earlier = Option<(PathBuf, HostedGame)>;

impl From<HostError> for Failure {
    fn from(error: HostError) -> Self {
        Self::of_a_server("host", error)
    }
}

impl Failure {
    pub(super) fn of_a_server(subcommand: &str, error: HostError) -> Self {
        match error {
            // The example keeps the address, since a port alone would open the table to every network.
            HostError::PortTaken(mut address) | HostError::PortForbidden(mut address) => {
                address.set_port(if address.port() == 2281 { 2282 } else { 2281 });
                Self::Work(format!(
                    "{error}\nFor example: topsy-turvy {subcommand} --listen {}",
                    ListenAddress(address)
                ))
            }
            _ => Self::Work(error.to_string()),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let TableFlags { seating, display, .. } = &args.table;
    let (mut settings, server) = (display.over(Settings::load()?), Arc::new(Host::default()));
    if let Some(path) = &args.resume {
        settings.seed = seating.seed.or(settings.seed);
        let cx = context_with(Some(server.clone()), settings, display)?;
        let file = path.as_deref().map_or_else(latest_game, |path| Ok(RecordFile::read_saved(path)?))?;
        let game = open_file(&file.clone().with_numbering(cx.settings.numbering), None)?;
        if game.session.status().is_over() {
            return Err(Failure::Work(format!("the game in {} is over", printable_path(&file.path))));
        }
        return host_saved(&server, game, &args.choices, cx);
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
    if let Some(own @ Player::Someone) =
        record.players.first_mut().filter(|_| !are_chosen && !args.choices.json)
    {
        *own = super::play::usual_person();
    }
    let home = chosen_home(seating.save.as_deref())?.unwrap_or(Home::SavedGames);
    let cx = context_with(Some(server.clone()), settings, display)?;
    let game = open_new(&record, home)?;
    if guests.is_empty() && people(&game.session).count() > 1 {
        // Whoever names several people means to invite them. The first is the host, if there is a keyboard.
        guests = people(&game.session).skip(is_at_a_terminal().into()).collect();
    }
    host(&server, game, guests, None, &args.choices, cx)
}

/// Hosts a saved game just as it was hosted before.
pub(super) fn again(game: OpenGame, cx: Context) -> Result<(), Failure> {
    host_saved(&Host::default(), game, &Choices::default(), cx)
}

fn host_saved(server: &Host, game: OpenGame, choices: &Choices, cx: Context) -> Result<(), Failure> {
    let earlier = earlier_table(&game);
    let invited = earlier.as_ref().map(|(_, table)| Plan::from(table).hosting.guests);
    let guests = invited.unwrap_or_else(|| people(&game.session).skip(1).collect());
    host(server, game, guests, earlier, choices, cx)
}

fn people(session: &Session) -> impl Iterator<Item = Seat> {
    session.seats().filter(|&seat| !session.player(seat).is_computer())
}

/// The latest hosted game that is unfinished.
fn latest_game() -> Result<RecordFile, Failure> {
    for table in HostingFolder::locate().ok_or(HostError::NoHome)?.paths()? {
        let game = HostedGame::read(&table)?;
        // Since then it may have been deleted, or finished at one keyboard.
        let file = game.record.exists().then(|| RecordFile::read_saved(&game.record)).transpose()?;
        if let Some(file) = file.filter(|file| !file.record.claims_a_result()) {
            return Ok(file);
        }
    }
    Err(Failure::Work("there is no unfinished hosted game; run topsy-turvy host to start one".into()))
}

fn host(
    server: &Host,
    game: OpenGame,
    guests: Seats,
    earlier: Earlier,
    args: &Choices,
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
    let (record, session) = (game.record.clone(), game.session.clone());
    let mut client = server.open(game, plan, earlier, cx.seed, &cx.services.jobs)?;
    let is_attended = plan.hosting.guests != people;
    if is_attended && !is_plain(&cx) {
        cx.now = time::now();
        let screen = tui::game_screen(client, Some(record), &cx);
        return report_unsaved(tui::run(App::new(screen, cx).with_warning(warning))?);
    }
    let describe = if args.json { as_json } else { in_words };
    let invitations =
        client.invitations().map(|invitations| describe(invitations, &session)).unwrap_or_default();
    let ending = if is_attended {
        attend(&mut client, &invitations, cx.has_a_bell())
    } else {
        stand_by(&mut client, &invitations, args.json)
    };
    let failure = client.close(time::now());
    let words = client.link().runner().map(|runner| runner.parting_words()).unwrap_or_default();
    let _ = match (is_attended, args.json) {
        (false, false) => write!(io::stdout(), "{words}"),
        // They hold the record itself, which would otherwise be lost.
        _ if failure.is_some() => write!(io::stderr(), "{words}"),
        _ => Ok(()),
    };
    if let Ok(Some(signal)) = ending {
        signals::end_by(signal);
    }
    report_unsaved(failure)?;
    Ok(ending.map(drop)?)
}

/// Plays in plain mode, and then lets the guests look the game over.
fn attend(client: &mut Client, invitations: &str, has_a_bell: bool) -> io::Result<Option<i32>> {
    writeln!(io::stdout(), "{invitations}")?;
    match plain::run(client, is_at_a_terminal(), voice(), has_a_bell)? {
        None if client.session().status().is_over() && client.is_hosting_anyone() => {
            let notice = || match is_at_a_terminal() {
                true => {
                    writeln!(io::stderr(), "Waiting for the others to leave. Ctrl-C closes the table now.")
                }
                false => Ok(()),
            };
            wait_for_the_end(client, notice, |_, _, _| {})
        }
        signal => Ok(signal),
    }
}

fn stand_by(client: &mut Client, invitations: &str, is_json: bool) -> io::Result<Option<i32>> {
    let bulletin = Bulletin::start(is_json)?;
    let report = |event: &_, session: &_, has_just_ended| bulletin.report(event, session, has_just_ended);
    let ending = wait_for_the_end(client, || writeln!(io::stdout(), "{invitations}"), report);
    bulletin.finish();
    ending
}

fn as_json(
    Invitations { listen, fingerprint, guest_codes, watch_code, .. }: &Invitations,
    session: &Session,
) -> String {
    let code = |seat| Some((session.kind().seat_id(seat), json!(guest_codes.get(&guest_in(seat))?)));
    let seats: serde_json::Map<_, _> = session.seats().filter_map(code).collect();
    json!({ "port": listen.0.port(), "fingerprint": fingerprint, "seats": seats, "watch": watch_code })
        .to_string()
}

fn in_words(invitations: &Invitations, session: &Session) -> String {
    let seats = session.seats().filter_map(|seat| {
        Some((session.describe_invitee(seat), invitations.guest_codes.get(&guest_in(seat))?))
    });
    let rows: Vec<_> = seats.chain([("Watchers".into(), &invitations.watch_code)]).collect();
    let mut text = format!(
        "Hosting {}: {}. Send each guest their command.\n",
        session.kind().title(),
        session.text(&session.describe_terms())
    );
    for &address in &invitations.addresses {
        text += &format!("\n{address} {}:\n", Invitations::reach(address));
        text.extend(rows.iter().map(|(name, code)| {
            format!("  {:9} {}\n", format!("{name}:"), invitations.command(code, address))
        }));
    }
    text + &format!("\nThe first time, ssh asks them to confirm this key: {}\n", invitations.fingerprint)
}
