//! Who belongs to the club, and how each is known again: by a code, or by a key.

use rusqlite::Connection;
use sha2::{Digest, Sha256};

use super::database::Sql;
use super::name::key_of;
use super::{ClubError, Name, Result};
use crate::code::MemberCode;
use crate::key::Key;
use crate::person::PersonId;
use crate::text::{one_line, shorten};
use crate::time::Time;

pub(super) const MOST_KEYS: usize = 20;
const LONGEST_DESCRIPTION: usize = 60;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Member {
    pub(crate) id: PersonId,
    pub(crate) name: Name,
    /// It changes with a reset, which is how a connection from before one is known.
    pub(super) code_hash: Vec<u8>,
}

/// A code is too random to be guessed from its hash, so a quick one is enough.
fn hash_of(code: MemberCode) -> Vec<u8> {
    Sha256::digest(code.to_string()).to_vec()
}

fn new_code() -> Result<MemberCode> {
    MemberCode::random().map_err(|error| ClubError::NoChance(error.to_string()))
}

/// Those who have not been removed, and meet a condition.
fn select(sql: &Connection, condition: &str, values: impl rusqlite::Params) -> Result<Vec<Member>> {
    let query = format!("SELECT id, name, code_hash FROM members WHERE name_key IS NOT NULL AND {condition}");
    Ok(sql
        .rows(&query, values)?
        .into_iter()
        .map(|(id, name, code_hash)| Member { id, name, code_hash })
        .collect())
}

/// The first so many, in the order of their names.
pub(super) fn first(sql: &Connection, most: u32) -> Result<Vec<Member>> {
    select(sql, "true ORDER BY name_key LIMIT ?1", [most])
}

pub(super) fn with_id(sql: &Connection, id: PersonId) -> Result<Option<Member>> {
    Ok(select(sql, "id = ?1", [id])?.pop())
}

pub(super) fn with_code(sql: &Connection, code: MemberCode) -> Result<Option<Member>> {
    Ok(select(sql, "code_hash = ?1", [hash_of(code)])?.pop())
}

pub(super) fn with_key(sql: &Connection, key: &Key) -> Result<Option<Member>> {
    Ok(select(sql, "id = (SELECT member FROM keys WHERE fingerprint = ?1)", [&key.fingerprint])?.pop())
}

pub(super) fn with_name(sql: &Connection, name: &str) -> Result<Option<Member>> {
    Ok(select(sql, "name_key = ?1", [key_of(name)])?.pop())
}

pub(super) fn named(sql: &Connection, name: &str) -> Result<Member> {
    with_name(sql, name)?.ok_or_else(|| ClubError::NoSuchMember(name.trim().into()))
}

/// The code is given this once.
pub(super) fn add(sql: &Connection, name: Name) -> Result<(Member, MemberCode)> {
    check_that_it_is_free(sql, &name, None)?;
    let code = new_code()?;
    sql.run(
        "INSERT INTO members (name, name_key, code_hash) VALUES (?1, ?2, ?3)",
        (&name, name.key(), hash_of(code)),
    )?;
    let id = PersonId::numbered(sql.last_insert_rowid().unsigned_abs());
    Ok((Member { id, name, code_hash: hash_of(code) }, code))
}

pub(super) fn reset(sql: &Connection, id: PersonId) -> Result<MemberCode> {
    let code = new_code()?;
    sql.run("UPDATE members SET code_hash = ?2 WHERE id = ?1", (id, hash_of(code)))?;
    sql.run("DELETE FROM keys WHERE member = ?1", [id])?;
    Ok(code)
}

pub(super) fn rename(sql: &Connection, id: PersonId, name: &Name) -> Result<()> {
    check_that_it_is_free(sql, name, Some(id))?;
    sql.run("UPDATE members SET name = ?2, name_key = ?3 WHERE id = ?1", (id, name, name.key())).map(drop)
}

/// Their games are for the server to settle.
pub(super) fn remove(sql: &Connection, id: PersonId) -> Result<()> {
    sql.run("UPDATE members SET name_key = NULL, code_hash = NULL WHERE id = ?1", [id])?;
    for table in ["keys", "documents", "chat"] {
        sql.run(&format!("DELETE FROM {table} WHERE member = ?1"), [id])?;
    }
    Ok(())
}

fn check_that_it_is_free(sql: &Connection, name: &Name, owner: Option<PersonId>) -> Result<()> {
    let other = with_name(sql, &name.to_string())?.filter(|member| Some(member.id) != owner);
    other.map_or(Ok(()), |other| Err(ClubError::NameTaken(other.name)))
}

/// The oldest first.
pub(super) fn keys(sql: &Connection, id: PersonId) -> Result<Vec<Key>> {
    let rows =
        sql.rows("SELECT fingerprint, description FROM keys WHERE member = ?1 ORDER BY rowid", [id])?;
    Ok(rows.into_iter().map(|(fingerprint, description)| Key { fingerprint, description }).collect())
}

/// Adding one's own key again changes nothing.
pub(super) fn add_key(sql: &Connection, id: PersonId, key: &Key) -> Result<()> {
    match with_key(sql, key)? {
        Some(owner) if owner.id == id => Ok(()),
        Some(_) => Err(ClubError::KeyTaken),
        None if keys(sql, id)?.len() >= MOST_KEYS => Err(ClubError::TooManyKeys),
        None => {
            let description = shorten(
                &String::from_iter(one_line(&key.description).chars().take(200)),
                LONGEST_DESCRIPTION,
            );
            sql.run("INSERT INTO keys VALUES (?1, ?2, ?3)", (&key.fingerprint, id, description)).map(drop)
        }
    }
}

pub(super) fn remove_key(sql: &Connection, id: PersonId, fingerprint: &str) -> Result<()> {
    match sql.run(
        "DELETE FROM keys WHERE member = ?1 AND fingerprint IN (?2, 'SHA256:' || ?2)",
        (id, fingerprint),
    )? {
        0 => Err(ClubError::NoSuchKey(fingerprint.into())),
        _ => Ok(()),
    }
}

/// Results and chat from before this are not news at their next visit.
pub(super) fn note_departure(sql: &Connection, person: PersonId, now: Time) -> Result<()> {
    sql.run("UPDATE members SET left_at = ?2 WHERE id = ?1", (person, now)).map(drop)
}
