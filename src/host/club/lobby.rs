//! The lobby in plain mode. It takes the same commands as a script gives, and tells of things as they happen.

use super::command::{Command, NoCommand};
use super::obey::{Place, obey};
use super::reports;
use crate::club::{Account, Overview, Stage};
use crate::host::lines::Reader;
use crate::text::{printable, sentence};
use crate::time;

const PROMPT: &str = "Lobby: ";
/// So many lines of chat can come between one look and the next.
const LINES_AT_ONCE: u32 = 20;

/// What the person has been told so far.
struct Told {
    revision: u64,
    overview: Overview,
    last_line_of_chat: i64,
}

pub(super) fn run(account: &Account, reader: &mut Reader<'_>) {
    let visit = reader.visit;
    let overview = account.overview();
    visit.print(&overview.as_ref().map_or_else(
        |error| sentence(error) + "\n",
        |overview| reports::status(account, overview, time::now()),
    ));
    visit.print("Type help for the commands.\n");
    let last_line_of_chat = account.last_old_line().unwrap_or_default();
    let mut told = Told { revision: u64::MAX, overview: overview.unwrap_or_default(), last_line_of_chat };
    loop {
        visit.print(&(told.catch_up(account) + PROMPT));
        let interrupt = || {
            Some(told.catch_up(account))
                .filter(|news| !news.is_empty())
                .into_iter()
                .for_each(|news| visit.print(&format!("\n{news}{PROMPT}")))
        };
        let Some(line) = reader.wait_for_a_line(interrupt) else { return visit.print("\n") };
        if !visit.has_a_terminal {
            visit.print(&(printable(&line) + "\n"));
        }
        match Command::parse(&line) {
            _ if line.trim().is_empty() => {}
            Ok(Command::Quit) => return,
            Ok(command) => obey(command, account, Place::Lobby, reader)
                .unwrap_or_else(|error| visit.print(&(sentence(error) + "\n"))),
            Err(NoCommand::Help(text)) => visit.print(&text),
            Err(NoCommand::Mistake(clause)) => visit.print(&(sentence(clause) + "\n")),
        }
    }
}

impl Told {
    /// The lines that tell of whatever has happened since.
    fn catch_up(&mut self, account: &Account) -> String {
        let (revision, person) = (account.revision(true), account.person());
        if std::mem::replace(&mut self.revision, revision) == revision {
            return String::new();
        }
        let (Ok(overview), Ok(chat)) = (account.overview(), account.chat(LINES_AT_ONCE)) else {
            return String::new();
        };
        let mut text = String::new();
        for (game, words) in overview.news_since(&self.overview, person) {
            text += &match game.stage {
                Stage::Challenge => format!(
                    "{words} {} Type accept {id} or decline {id}.\n",
                    sentence(game.terms()),
                    id = game.number
                ),
                _ => format!("{words} Type play {}.\n", game.number),
            };
        }
        let results = overview.results.iter().filter(|game| !self.overview.results.contains(game));
        text.extend(results.map(|game| reports::game_line(game, person, time::now())));
        text.extend(
            chat.iter()
                .filter(|&&(number, _)| number > self.last_line_of_chat)
                .map(|(_, line)| reports::chat_line(line)),
        );
        self.last_line_of_chat = chat.last().map_or(self.last_line_of_chat, |&(number, _)| number);
        self.overview = overview;
        text
    }
}
