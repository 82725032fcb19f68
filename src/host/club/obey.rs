//! Carries out a member's command.

use std::io::{self, Write};

use strum::VariantArray;

use super::command::Command;
use super::reports;
use crate::club::{Account, ClubError, GameNumber, Listing, Stage};
use crate::games::GameKind;
use crate::host::lines::{self, Printer, Reader};
use crate::key::Key;
use crate::plain::{self, Voice};
use crate::runner::Client;
use crate::table::{LINES_KEPT, Request};
use crate::time;
use crate::training::{CourseEnd, Lesson, NextStep, Practice, Reviews, Stats, Tracker, today};

/// How many of the best ratings, or of the latest games, are listed. The ratings in JSON are not cut short.
const LONGEST_LIST: u32 = 200;
const MOST_LEAGUES: u32 = 20;
/// More than any file of one key has, even with blank lines.
const MOST_LINES_OF_A_KEY: usize = 100;

/// Where a command was given.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Place {
    /// After the address, where a script may be reading the answer.
    Alone,
    Lobby,
}

pub(super) fn obey(
    command: Command,
    account: &Account,
    place: Place,
    reader: &mut Reader<'_>,
) -> Result<(), ClubError> {
    let (now, visit, person) = (time::now(), reader.visit, account.person());
    let request = |id, request| account.request(id, request, now).map(|()| String::new());
    // A script needs only the id.
    let announce = |game: Listing| match place {
        Place::Alone => format!("{}\n", game.number),
        Place::Lobby if game.stage == Stage::Playing => {
            format!("Game {0} has begun. Type play {0} to open it.\n", game.number)
        }
        Place::Lobby => format!("Challenge {} is waiting for an answer.\n", game.number),
    };
    let text = match command {
        Command::Status(format) if format.json => {
            reports::status_as_json(account.name(), &account.overview()?, person)
        }
        Command::Status(_) => reports::status(account, &account.overview()?, now),
        Command::Wait => wait(account, reader)?,
        Command::Challenge(challenge) if account.name().is_none() => account
            .propose(&challenge.proposal()?, now)?
            .map_or(Ok(String::new()), |client| play(client, account, reader))?,
        Command::Challenge(challenge) => announce(account.challenge(&challenge.proposal()?, now)?),
        Command::Rematch { id } => announce(account.rematch(id, now)?),
        Command::Accept { id } => {
            let was_a_challenge = account.listing(id)?.stage == Stage::Challenge;
            let game = account.accept(id, now)?;
            if was_a_challenge && place == Place::Lobby { announce(game) } else { String::new() }
        }
        Command::Decline { id } => account.decline(id, now).map(|()| String::new())?,
        Command::Play { id } => play(account.open(id, now)?, account, reader)?,
        Command::Move { id, text } => account.play(id, &text, now).map(|()| String::new())?,
        Command::Resign { id } => request(id, Request::Resign(None))?,
        Command::Draw { id } => request(id, Request::Draw(None))?,
        Command::Takeback { id } => request(id, Request::Undo)?,
        Command::Claim { id } => request(id, Request::Claim)?,
        Command::Say { id, text } => request(id, Request::Say(text))?,
        Command::Show { id, format } => show(account, id, format.json)?,
        Command::Record { id } => account.record(id, now)?,
        Command::Standings(format) => {
            let standings = |&kind| {
                Ok((kind, account.standings(kind, if format.json { u32::MAX } else { LONGEST_LIST })?))
            };
            let all = GameKind::VARIANTS.iter().map(standings).collect::<Result<Vec<_>, ClubError>>()?;
            if format.json { reports::standings_as_json(&all) } else { reports::standings(&all) }
        }
        Command::Leagues(format) if format.json => reports::leagues_as_json(&account.leagues(MOST_LEAGUES)?),
        Command::Leagues(_) => or_else(
            "There is no league yet.",
            account.leagues(MOST_LEAGUES)?.iter().map(|league| league.describe() + "\n"),
        ),
        Command::Members => {
            let line = |(name, is_here)| format!("{name}{}\n", if is_here { " (here)" } else { "" });
            or_else("There are no members yet.", account.members(u32::MAX)?.into_iter().map(line))
        }
        Command::Chat { text: Some(text) } => account.tell_the_club(&text, now).map(|()| String::new())?,
        Command::Chat { text: None } => or_else(
            "Nobody has said anything yet.",
            account.chat(LINES_KEPT as u32)?.iter().map(|(_, line)| reports::chat_line(line)),
        ),
        Command::Games => or_else(
            "You have no finished games yet.",
            account.finished_games(LONGEST_LIST)?.iter().map(|game| reports::game_line(game, person, now)),
        ),
        Command::Learn { lesson } => {
            let tracker = || Tracker::open(&account.services().progress);
            let lesson = Lesson::choose(lesson.as_deref(), tracker().progress()).map_err(refusal)?;
            practise(|| lesson.start(None, tracker()), reader)
        }
        Command::Puzzle(flags) => {
            let selection = flags.selection().map_err(|id| refusal(format!("there is no puzzle {id}")))?;
            practise(
                || {
                    selection.start(
                        today(),
                        fastrand::u64(..),
                        None,
                        Tracker::open(&account.services().progress),
                    )
                },
                reader,
            )
        }
        Command::Stats(format) => {
            let (stats, mut text) =
                (Stats::read(&*account.services().progress, today()).map_err(refusal)?, Vec::new());
            let written = if format.json {
                writeln!(text, "{}", stats.to_json())
            } else {
                plain::write_stats(&stats, &mut text)
            };
            written.map(|()| String::from_utf8_lossy(&text).into_owned()).map_err(refusal)?
        }
        Command::Join { name } => {
            account.join(&name, now).map(|code| account.welcome(code).join("\n\n") + "\n")?
        }
        Command::AddKey { key } => add_key(key, account, place, reader)?,
        Command::Keys => or_else(
            "You have no keys yet.",
            account.keys()?.iter().map(|key| format!("{} {}\n", key.fingerprint, key.description)),
        ),
        Command::RemoveKey { fingerprint } => {
            account.remove_key(&fingerprint, now).map(|()| String::new())?
        }
        Command::Help => Command::help(),
        Command::Quit => return Ok(()),
    };
    visit.print(if text.is_empty() && place == Place::Lobby { "Done.\n" } else { &text });
    Ok(())
}

fn refusal(reason: impl ToString) -> ClubError {
    ClubError::Rules(reason.to_string())
}

fn or_else(sentence: &str, lines: impl Iterator<Item = String>) -> String {
    Some(String::from_iter(lines)).filter(|text| !text.is_empty()).unwrap_or_else(|| format!("{sentence}\n"))
}

fn show(account: &Account, id: GameNumber, is_json: bool) -> Result<String, ClubError> {
    let (now, game) = (time::now(), account.glimpse(id, time::now())?);
    Ok(if is_json { reports::game_as_json(&game, now) } else { reports::game(&game, now) })
}

/// Waits until the member has a move to make or a challenge to answer. It prints nothing, for the sake of scripts.
fn wait(account: &Account, reader: &Reader<'_>) -> Result<String, ClubError> {
    let person = account.name().map(|_| account.person()).ok_or(ClubError::Visitor)?;
    let mut seen = None;
    loop {
        let revision = Some(account.revision(false));
        if std::mem::replace(&mut seen, revision) != revision {
            let own = account.own_games()?;
            if own.your_move.iter().any(|game| game.is_the_move_of(person))
                || own.challenges.iter().any(|game| game.challenges(person))
            {
                return Ok(String::new());
            }
        }
        // `ssh` passes on a terminal's Ctrl-C as a byte.
        let is_interrupted = reader.visit.has_a_terminal && reader.visit.wire.take_all().contains(&0x03);
        if is_interrupted || !reader.visit.wait(None, None) {
            return Err(refusal("the wait was cut short"));
        }
    }
}

fn play(client: Client, account: &Account, reader: &mut Reader<'_>) -> Result<String, ClubError> {
    // The person's earlier games are searched for errors for as long as this one is open.
    let reviews = account.services().reviews;
    reviews.iter().for_each(Reviews::go_on);
    lines::play(client, false, reader).map_or(Ok("\n".into()), |dismissal| Err(refusal(dismissal)))
}

fn practise(start: impl Fn() -> Result<Practice, CourseEnd>, reader: &mut Reader<'_>) -> String {
    let visit = reader.visit;
    let lines = std::iter::from_fn(|| reader.wait_for_a_line(|| {}).map(io::Result::Ok));
    let mut printer = Printer::new(visit);
    // A printer cannot fail.
    let _ = plain::practise(
        start,
        lines,
        &mut printer,
        Voice::Plain,
        !visit.has_a_terminal,
        NextStep::club_command,
    )
    .and_then(|()| printer.flush());
    "\n".into()
}

fn add_key(
    given: Option<String>,
    account: &Account,
    place: Place,
    reader: &mut Reader<'_>,
) -> Result<String, ClubError> {
    // This refuses a visitor before they are asked for a key.
    account.keys()?;
    let is_asked = given.is_none() && (place == Place::Lobby || reader.visit.has_a_terminal);
    if is_asked {
        reader.visit.print("Paste your public key: ");
    }
    let lines = std::iter::from_fn(|| reader.wait_for_a_line(|| {})).take(if is_asked {
        1
    } else {
        MOST_LINES_OF_A_KEY
    });
    let key: Key =
        given.unwrap_or_else(|| lines.map(|line| line + "\n").collect()).parse().map_err(refusal)?;
    account.add_key(&key, time::now())?;
    Ok(format!("The key {} now lets you in.\n", key.fingerprint))
}
