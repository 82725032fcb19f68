//! All that one connection can ask of the club. It acts for one person, and has no way to name another as the asker.

mod playing;
mod services;

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use rusqlite::Connection;

use super::attendance::Line;
use super::database::Sql;
use super::documents::DocumentShelf;
use super::overview::finished_games;
use super::{
    Club, ClubError, Farewell, GameNumber, League, Listing, Member, Name, Overview, Result, Standing,
    leagues, members, ratings,
};
use crate::code::MemberCode;
use crate::games::GameKind;
use crate::job::{Jobs, Waker, lock};
use crate::key::Key;
use crate::person::PersonId;
use crate::runner::Proposal;
use crate::store::{Preferences, Progress, Shelf};
use crate::table::{ChatLine, LINES_KEPT, chat_text};
use crate::time::Time;

/// Its clones are all the same connection's.
#[derive(Clone)]
pub(crate) struct Account(Arc<Shared>);

struct Shared {
    club: Arc<Club>,
    line: Arc<Line>,
    address: IpAddr,
    /// The key that a visitor has proved, which is kept if they join.
    key: Option<Key>,
    last_visit: Time,
    jobs: Jobs,
    progress: Arc<DocumentShelf<Progress>>,
    preferences: Arc<DocumentShelf<Preferences>>,
    last_opened: Mutex<Opened>,
}

/// The game that a connection last opened.
#[derive(Clone, Default)]
struct Opened {
    /// A visitor's game has none.
    number: Option<GameNumber>,
    /// A watcher has none.
    rematch: Option<Proposal>,
}

/// The connection counts as present until this is dropped.
pub(crate) struct Ticket(pub(crate) Account);

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.club().office.attendance.remove(&self.0.0.line);
    }
}

impl Account {
    pub(super) fn new(
        club: Arc<Club>,
        line: Arc<Line>,
        address: IpAddr,
        key: Option<Key>,
        last_visit: Time,
        waker: Waker,
    ) -> Self {
        let person = lock(&line.state).person;
        Self(Arc::new(Shared {
            jobs: Jobs::new(club.tables.pool.clone(), person, waker),
            progress: DocumentShelf::new(Arc::clone(&club.office), Arc::clone(&line)).into(),
            preferences: DocumentShelf::new(Arc::clone(&club.office), Arc::clone(&line)).into(),
            last_opened: Mutex::default(),
            club,
            line,
            address,
            key,
            last_visit,
        }))
    }

    pub(crate) fn club(&self) -> &Club {
        &self.0.club
    }

    pub(crate) fn person(&self) -> PersonId {
        lock(&self.0.line.state).person
    }

    /// `None` for a visitor.
    pub(crate) fn name(&self) -> Option<Name> {
        lock(&self.0.line.state).member.as_ref().map(|member| member.name.clone())
    }

    /// Why the club has ended this connection, if it has.
    pub(crate) fn farewell(&self) -> Option<Farewell> {
        lock(&self.0.line.state).farewell
    }

    /// It differs whenever the person's own games may have changed or, for someone in the lobby, anything there.
    pub(crate) fn revision(&self, is_in_the_lobby: bool) -> u64 {
        self.club().office.attendance.revision(&self.0.line, is_in_the_lobby)
    }

    /// Why nothing can be stored just now, if nothing can.
    pub(crate) fn outage(&self) -> Option<ClubError> {
        self.club().office.outage().map(|(_, error)| error)
    }

    pub(crate) fn overview(&self) -> Result<Overview> {
        self.read(|sql| Overview::read(sql, self.person(), self.0.last_visit))
    }

    /// The part of the overview that is the person's own games and challenges.
    pub(crate) fn own_games(&self) -> Result<Overview> {
        self.read(|sql| Overview::of_own_games(sql, self.person()))
    }

    pub(crate) fn finished_games(&self, most: u32) -> Result<Vec<Listing>> {
        self.read(|sql| finished_games(sql, self.person(), most))
    }

    pub(crate) fn standings(&self, kind: GameKind, most: u32) -> Result<Vec<Standing>> {
        self.read(|sql| ratings::standings(sql, kind, most))
    }

    pub(crate) fn leagues(&self, most: u32) -> Result<Vec<League>> {
        self.read(|sql| leagues::latest(sql, most))
    }

    /// How many members and visitors are here.
    pub(crate) fn count_those_here(&self) -> usize {
        self.club().office.attendance.people().len()
    }

    /// So many members, each with whether they are here. Those who are come first.
    pub(crate) fn members(&self, most: u32) -> Result<Vec<(Name, bool)>> {
        let here = self.club().office.attendance.people();
        self.read(|sql| {
            let mut all = Vec::new();
            for &person in here.iter().take(most as usize) {
                all.extend(members::with_id(sql, person)?.map(|member| (member.name, true)));
            }
            let away = members::first(sql, most)?
                .into_iter()
                .filter(|member| here.binary_search(&member.id).is_err());
            all.extend(away.map(|member| (member.name, false)));
            all.truncate(most as usize);
            Ok(all)
        })
    }

    /// The latest so many lines of the club's chat, the newest last. Each has a number that is larger than the last.
    pub(crate) fn chat(&self, most: u32) -> Result<Vec<(i64, ChatLine)>> {
        let query = "SELECT chat.id, name, text FROM chat JOIN members ON members.id = member ORDER BY chat.id DESC LIMIT ?1";
        let rows = self.read(|sql| sql.rows::<(i64, Name, String)>(query, [most]))?;
        Ok(rows
            .into_iter()
            .rev()
            .map(|(id, name, text)| (id, ChatLine::new(name.to_string(), text)))
            .collect())
    }

    /// The number of the last line that was said before the person's last visit ended.
    pub(crate) fn last_old_line(&self) -> Result<i64> {
        self.read(|sql| {
            sql.value("SELECT coalesce(max(id), 0) FROM chat WHERE said_at <= ?1", [self.0.last_visit])
        })
        .map(Option::unwrap_or_default)
    }

    pub(crate) fn tell_the_club(&self, typed: &str, now: Time) -> Result<()> {
        let (member, text, office) = (self.member()?, chat_text(typed)?, &self.club().office);
        office.attendance.count_a_line_of_chat(member.id, now)?;
        office.change(now, |change| {
            change.sql.run(
                "INSERT INTO chat (member, text, said_at) VALUES (?1, ?2, ?3)",
                (member.id, text, now),
            )?;
            change.sql.run("DELETE FROM chat WHERE id <= last_insert_rowid() - ?1", [LINES_KEPT as u32])?;
            change.news.concerns.push(member.id);
            change.news.is_public = true;
            Ok(())
        })
    }

    /// Makes a visitor a member, with their key and whatever they have done so far. The code is given this once.
    pub(crate) fn join(&self, name: &str, now: Time) -> Result<MemberCode> {
        let (club, name) = (self.club(), name.parse::<Name>()?);
        match self.member() {
            Err(ClubError::Visitor) => {}
            other => return other.and(Err(ClubError::AlreadyAMember)),
        }
        let (member, code) = club.count_a_joiner(self.0.address, now, || {
            club.office.change(now, |change| {
                let (member, code) = members::add(change.sql, name)?;
                self.0.key.iter().try_for_each(|key| members::add_key(change.sql, member.id, key))?;
                change.news.log.push(format!("{} joins from {}", member.name, self.0.address));
                change.news.is_public = true;
                Ok((member, code))
            })
        })?;
        club.office.attendance.promote(&self.0.line, member);
        self.0.progress.update(&mut |_| {});
        self.0.preferences.update(&mut |_| {});
        Ok(code)
    }

    /// What to tell someone who has just joined: a sentence, their code, and more sentences.
    pub(crate) fn welcome(&self, code: MemberCode) -> [String; 3] {
        let name = self.name().map(|name| name.to_string()).unwrap_or_default();
        let key = if self.0.key.is_some() {
            " From this computer your key lets you in too, with no code."
        } else {
            ""
        };
        [
            format!("Welcome, {name}. Your code is"),
            code.to_string(),
            format!(
                "Keep it: it is shown only this once. To come back, put it before the @ in your ssh command.{key}"
            ),
        ]
    }

    pub(crate) fn keys(&self) -> Result<Vec<Key>> {
        let member = self.member()?;
        self.read(|sql| members::keys(sql, member.id))
    }

    pub(crate) fn add_key(&self, key: &Key, now: Time) -> Result<()> {
        self.change_keys("adds", now, |sql, member| members::add_key(sql, member, key))
    }

    pub(crate) fn remove_key(&self, fingerprint: &str, now: Time) -> Result<()> {
        self.change_keys("removes", now, |sql, member| members::remove_key(sql, member, fingerprint))
    }

    fn change_keys(
        &self,
        verb: &str,
        now: Time,
        edit: impl FnOnce(&Connection, PersonId) -> Result<()>,
    ) -> Result<()> {
        let member = self.member()?;
        self.club().office.change(now, |change| {
            // A reset that has only just been made must not be outlived by a key.
            if members::with_id(change.sql, member.id)?
                .is_none_or(|stored| stored.code_hash != member.code_hash)
            {
                return Err(Farewell::Reset.into());
            }
            change.news.log.push(format!("{} {verb} a key", member.name));
            change.news.concerns.push(member.id);
            edit(change.sql, member.id)
        })
    }

    fn check_that_it_is_open(&self) -> Result<()> {
        self.farewell().map_or(Ok(()), |farewell| Err(farewell.into()))
    }

    fn member(&self) -> Result<Member> {
        self.check_that_it_is_open()?;
        lock(&self.0.line.state).member.clone().ok_or(ClubError::Visitor)
    }

    fn read<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.check_that_it_is_open()?;
        self.club().office.read(read)
    }
}
