//! `club`: running one, and the organiser's commands.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::json;

use super::Failure;
use crate::club::{ClubError, Name, Organiser};
use crate::code::MemberCode;
use crate::flags::GameFlags;
use crate::host::club::{ClubServer, PATIENCE, Settings, host_key};
use crate::record::Record;
use crate::runner::Invitations;
use crate::session::{Pace, Repetition};
use crate::signals::{self, Signal};
use crate::ssh::addresses;
use crate::store::{ListenAddress, data_folder};
use crate::text::{count, has_ink, one_line, printable_path, shell_word};

const LONGEST_NAME: usize = 40;
/// How long the server gets to send everyone away, before a signal ends it in the usual way.
const TIME_TO_CLOSE: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    order: Option<Order>,
    /// Where the club keeps everything [default: club, beside the saved games]
    #[arg(long, value_name = "FOLDER", global = true)]
    dir: Option<PathBuf>,
    /// Print one line of JSON: the server's port and key, or a member's code
    #[arg(long, global = true)]
    json: bool,
    /// Where to listen; port 0 picks a free one [default: 2280, on every address]
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    listen: Option<ListenAddress>,
    /// Let anyone in as a visitor, who may then join
    #[arg(long)]
    open: bool,
    /// What the club is called; it is remembered
    #[arg(long, value_name = "TEXT", value_parser = club_name)]
    name: Option<String>,
    /// A shell command to run for a member who is away, with the event as JSON on its standard input
    #[arg(long, value_name = "COMMAND")]
    notify: Option<String>,
}

#[derive(Debug, clap::Subcommand)]
enum Order {
    /// Add a member, and print their invitation
    Add {
        name: String,
        #[arg(hide = true)]
        more: Vec<String>,
    },
    /// Give a member a new code; the old one and their keys stop working
    Reset { name: String },
    /// List the members
    Members,
    /// Change a member's name
    Rename { old: String, new: String },
    /// Remove a member, who forfeits their games in play
    Remove { name: String },
    /// Start a league, or with only its name print its table
    League(Box<LeagueArgs>),
    /// Write the whole club to one new file
    Backup { file: PathBuf },
}

#[derive(Debug, clap::Args)]
struct LeagueArgs {
    name: String,
    /// The members who play, each against each twice
    #[arg(long, value_name = "A,B,C", requires = "pace")]
    players: Option<String>,
    /// The time for each move, such as 10m, 12h or 3d
    #[arg(long, requires = "players")]
    pace: Option<Pace>,
    /// Leave the ratings alone
    #[arg(long, requires = "players")]
    casual: bool,
    /// Draw when a position stands N times [default: 3]
    #[arg(long, value_name = "N|off", requires = "players")]
    repetition: Option<Repetition>,
    #[command(flatten)]
    game: GameFlags,
}

fn club_name(text: &str) -> Result<String, String> {
    let name = Some(one_line(text)).filter(|name| has_ink(name) && name.chars().count() <= LONGEST_NAME);
    name.ok_or(format!("a club's name has from 1 to {LONGEST_NAME} characters"))
}

impl From<ClubError> for Failure {
    fn from(error: ClubError) -> Self {
        Self::Work(error.to_string())
    }
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let usual = || Some(data_folder()?.join("club"));
    let folder = args
        .dir
        .clone()
        .or_else(usual)
        .ok_or(Failure::usage("there is no home folder for the club; give one with --dir"))?;
    let is_for_a_server = args.listen.is_some() || args.open || args.name.is_some() || args.notify.is_some();
    match &args.order {
        None => serve(&folder, args),
        Some(_) if is_for_a_server => {
            Err(Failure::usage("--listen, --open, --name and --notify are only for running the club"))
        }
        Some(Order::Add { more, .. }) if !more.is_empty() => {
            Err(Failure::usage("add one member at a time, and put a name that has spaces in quotes"))
        }
        Some(order) => Ok(io::stdout().write_all(carry_out(order, &folder, args.json)?.as_bytes())?),
    }
}

fn serve(folder: &Path, args: &Args) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        signals::ignore_hang_ups();
    }
    signals::prepare()?;
    let settings = Settings {
        listen: args.listen.unwrap_or_default(),
        is_open: args.open,
        name: args.name.clone(),
        notify: args.notify.clone(),
        patience: PATIENCE,
    };
    let server = ClubServer::start(folder, settings).map_err(|error| Failure::of_a_server("club", error))?;
    let (is_to_stop, waker) = (Arc::new(AtomicBool::new(false)), server.waker());
    let stop = Arc::clone(&is_to_stop);
    signals::watch(move |signal| match signal {
        Signal::Terminate(_) => {
            stop.store(true, Ordering::Relaxed);
            waker.wake();
            thread::sleep(TIME_TO_CLOSE);
        }
        // Members' time would run while nobody could move.
        Signal::Suspend => super::warn("a club cannot be suspended; Ctrl-C closes it, and its games wait"),
        Signal::Continued | Signal::Resized => {}
    });
    let text = match args.json {
        true => json!({ "port": server.address.port(), "fingerprint": server.fingerprint }).to_string(),
        false => greeting(&server, folder, args),
    };
    // The club is of use even if nobody is reading this.
    let _ = writeln!(io::stdout(), "{text}");
    server.run(|| is_to_stop.load(Ordering::Relaxed));
    Ok(())
}

/// What is running, and what to do next.
fn greeting(server: &ClubServer, folder: &Path, args: &Args) -> String {
    let (port, address) = (server.address.port(), addresses(server.address.ip())[0]);
    let dir = args.dir.as_deref().map(|dir| format!(" --dir {}", shell_word(dir))).unwrap_or_default();
    let visitors = if args.open {
        format!("Anyone can come in, and choose a name: ssh -p {port} {address}\n")
    } else {
        String::new()
    };
    format!(
        "{} is open on port {port}, and keeps everything in {}.\n\
         Its key is {}.\n\n\
         To invite someone, yourself too, run this in another terminal and send them what it prints:\n\n    \
         topsy-turvy club add NAME{dir}\n\n\
         {visitors}Ctrl-C closes the club. Its games wait until it opens again.",
        server.club.name(),
        printable_path(folder),
        server.fingerprint,
    )
}

/// Gives what to print.
fn carry_out(order: &Order, folder: &Path, is_json: bool) -> Result<String, Failure> {
    let organiser = Organiser::open(folder)?;
    // The key comes first, so that no code is made that cannot be printed.
    let invite = |make: &dyn Fn() -> Result<(Name, MemberCode), ClubError>| {
        let (fingerprint, signboard) = (host_key(folder, &organiser)?.fingerprint(), organiser.signboard()?);
        let ((name, code), listen) = (make()?, signboard.listen.unwrap_or_default());
        let invitations = Invitations {
            addresses: addresses(listen.0.ip()),
            listen,
            fingerprint,
            guest_codes: BTreeMap::new(),
            watch_code: String::new(),
        };
        Ok(match is_json {
            true => format!("{}\n", json!({ "name": name.to_string(), "code": code.to_string() })),
            false => invitation(&name, code, signboard.name.as_deref(), &invitations),
        })
    };
    match order {
        Order::Add { name, .. } => invite(&|| organiser.add(name)),
        Order::Reset { name } => invite(&|| organiser.reset(name)),
        Order::Members => list_members(&organiser, is_json),
        Order::Rename { old, new } => {
            Ok(organiser.rename(old, new).map(|(old, new)| format!("{old} is now {new}.\n"))?)
        }
        Order::Remove { name } => {
            Ok(format!("{} is no longer a member. Their finished games remain.\n", organiser.remove(name)?))
        }
        Order::League(args) => {
            let (kind, options) = args.game.choice()?;
            let mut record = Record::new(kind, options, Vec::new(), args.repetition);
            record.is_casual = args.casual;
            let league = match args.players.as_deref().zip(args.pace) {
                Some((players, pace)) => organiser.start_a_league(
                    &args.name,
                    &record,
                    pace,
                    &Vec::from_iter(players.split(',').filter(|name| has_ink(name))),
                ),
                None => organiser.league(&args.name),
            };
            Ok(league?.describe())
        }
        Order::Backup { file } => {
            organiser.back_up(file, &host_key(folder, &organiser)?.text()?)?;
            Ok(format!(
                "Wrote {}. To restore it, put it in an empty folder as club.db.\n",
                printable_path(file)
            ))
        }
    }
}

/// Complete enough to send as it is.
fn invitation(name: &Name, code: MemberCode, club: Option<&str>, invitations: &Invitations) -> String {
    let address = invitations.addresses[0];
    format!(
        "{name}, you are a member of {}, where we play Topsy-Turvy, Focus and Reef. There is nothing to install.\n\n{}\n\
         The same command brings you back. Keep it to yourself: whoever has it can play as you.\n\
         The address {address} {}.\n",
        club.map_or("our club".into(), one_line),
        invitations.letter(&code.to_string(), address),
        Invitations::reach(address),
    )
}

fn list_members(organiser: &Organiser, is_json: bool) -> Result<String, Failure> {
    let members = organiser.members()?;
    if is_json {
        let rows = members.iter().map(
            |member| json!({ "name": member.name.to_string(), "games": member.games, "keys": member.keys }),
        );
        return Ok(format!("{}\n", serde_json::Value::from_iter(rows)));
    } else if members.is_empty() {
        return Ok("There are no members yet. Add one with: topsy-turvy club add NAME\n".into());
    }
    let lines = members.iter().map(|member| {
        let visit = member
            .last_visit
            .map_or("no visit yet".into(), |time| format!("last visit {}", time.local().date()));

        format!(
            "{:20}  {} in play, {}, {visit}\n",
            member.name,
            count(member.games as usize, "game"),
            count(member.keys as usize, "key")
        )
    });
    Ok(lines.collect())
}
