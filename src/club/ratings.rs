//! The club's Glicko-2 ratings: one for each member in each game, from rated games between two members.

use rusqlite::{Connection, params};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::database::Sql;
use super::{Listing, Name, Result};
use crate::games::GameKind;
use crate::person::PersonId;
use crate::store::{Outcome, Tally};

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Standing {
    pub(crate) name: Name,
    pub(crate) rating: i32,
    pub(crate) tally: Tally,
}

/// The best so many. A member is listed from their first rated game.
pub(super) fn standings(sql: &Connection, kind: GameKind, most: u32) -> Result<Vec<Standing>> {
    let query = "SELECT name, rating, won, drawn, lost FROM ratings JOIN members ON id = member
                 WHERE kind = ?1 AND name_key IS NOT NULL ORDER BY rating DESC LIMIT ?2";
    let standing = |(name, rating, won, drawn, lost): (_, f64, _, _, _)| Standing {
        name,
        rating: rating.round() as i32,
        tally: Tally { won, drawn, lost },
    };
    Ok(sql.rows(query, (kind, most))?.into_iter().map(standing).collect())
}

/// `outcomes` are by seat. A shared win is a draw.
pub(super) fn rate(sql: &Connection, game: &Listing, outcomes: &[Outcome]) -> Result<()> {
    let (&[first, second], &[one, other]) =
        (&Vec::from_iter(game.members().map(|&(id, _)| id))[..], outcomes)
    else {
        return Ok(());
    };
    let (result, outcomes) = match one {
        _ if one == other => (Outcomes::DRAW, [Outcome::Drawn; 2]),
        Outcome::Won => (Outcomes::WIN, [one, other]),
        _ => (Outcomes::LOSS, [one, other]),
    };
    let before = [read(sql, game.kind, first)?, read(sql, game.kind, second)?];
    let after: [_; 2] = glicko2(&before[0].0, &before[1].0, &result, &Glicko2Config::new()).into();
    for (((member, (old, mut tally)), new), outcome) in
        [first, second].into_iter().zip(before).zip(after).zip(outcomes)
    {
        tally.count(outcome);
        sql.run(
            "INSERT OR REPLACE INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            params![
                game.kind,
                member,
                new.rating,
                new.deviation,
                new.volatility,
                tally.won,
                tally.drawn,
                tally.lost
            ],
        )?;
        let gain = (new.rating.round() - old.rating.round()) as i32;
        sql.run(
            "UPDATE seats SET rating_change = ?3 WHERE game = ?1 AND +member = ?2",
            (game.number, member, gain),
        )?;
    }
    Ok(())
}

/// A newcomer has 1500, give or take 350.
fn read(sql: &Connection, kind: GameKind, member: PersonId) -> Result<(Glicko2Rating, Tally)> {
    let query =
        "SELECT rating, deviation, volatility, won, drawn, lost FROM ratings WHERE kind = ?1 AND member = ?2";
    let known = sql.row(query, (kind, member))?.map(|(rating, deviation, volatility, won, drawn, lost)| {
        (Glicko2Rating { rating, deviation, volatility }, Tally { won, drawn, lost })
    });
    Ok(known.unwrap_or_default())
}
