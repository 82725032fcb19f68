//! What a member's commands print, as text and as JSON.

use serde_json::{Value, json};

use crate::club::{Account, League, Listing, Name, Overview, Placing, SeatListing, Stage, Standing};
use crate::games::GameKind;
use crate::person::PersonId;
use crate::rules::{Game, Seat};
use crate::session::{Player, Reading, TimeLeft};
use crate::table::{Arrival, ChatLine, News};
use crate::text::{pad, sentence};
use crate::time::Time;

pub(super) fn status(account: &Account, overview: &Overview, now: Time) -> String {
    let who = account.name().map_or("You are a visitor: type join NAME to become a member".into(), |name| {
        format!("You are {name}")
    });
    let here = Some(account.count_those_here())
        .filter(|&people| people > 1)
        .map(|people| format!(" {people} people are here."));
    let mut text = format!("{}. {who}.{}\n", account.club().name(), here.unwrap_or_default());
    text.extend(account.outage().map(|error| sentence(error.as_an_outage()) + "\n"));
    for (heading, games) in overview.groups().into_iter().filter(|(_, games)| !games.is_empty()) {
        text += &format!("{heading}:\n");
        text.extend(games.iter().map(|game| game_line(game, account.person(), now)));
    }
    if account.name().is_none() {
        text += "You could also type: challenge cpu:2, learn or puzzle.\n";
    } else if overview.your_move.is_empty() {
        text += "No game is waiting for you. You could type: challenge anyone --pace 3d, challenge cpu:2, learn or puzzle.\n";
    }
    text
}

pub(super) fn game_line(game: &Listing, reader: PersonId, now: Time) -> String {
    let remark =
        Some(game.remark(reader, now)).filter(|remark| !remark.is_empty() && game.stage != Stage::Challenge);
    format!(
        "{:>4}  {}{}; {}.\n",
        game.number.0,
        game.headline(Some(reader)),
        remark.map(|remark| format!(", {remark}")).unwrap_or_default(),
        game.terms()
    )
}

pub(super) fn chat_line(line: &ChatLine) -> String {
    format!("{line}\n")
}

pub(super) fn status_as_json(name: Option<Name>, overview: &Overview, person: PersonId) -> String {
    let mut in_play = Vec::from_iter(overview.in_play());
    in_play.sort_by_key(|game| game.number);
    let game = |game: &Listing| {
        let own = game.seat_of(person);
        json!({
            "id": game.number.0,
            "game": game.kind.name(),
            "seat": own.map(|(seat, _)| game.kind.seat_id(seat)),
            "your_move": game.is_the_move_of(person),
            "deadline": game.deadline.map(rfc_3339),
            "offer": own.and_then(|(_, seat)| seat.offer),
        })
    };
    let challenge = |challenge: &Listing| {
        let name = |seat: &SeatListing| {
            Some(seat.player())
                .filter(|player| *player != Player::Someone)
                .map_or("anyone".into(), |player| player.to_string())
        };
        let names = |is_maker| {
            Vec::from_iter(
                challenge
                    .seats
                    .iter()
                    .filter(|seat| (seat.person() == challenge.maker) == is_maker)
                    .map(name),
            )
            .join(",")
        };
        json!({ "id": challenge.number.0, "from": names(true), "to": names(false), "game": challenge.kind.name() })
    };
    let (games, challenges) = (
        Value::from_iter(in_play.into_iter().map(game)),
        Value::from_iter(overview.challenges.iter().map(challenge)),
    );
    format!(
        "{}\n",
        json!({ "name": name.map(|name| name.to_string()), "games": games, "challenges": challenges })
    )
}

fn rfc_3339(time: Time) -> String {
    format!("{:.0}", time.timestamp())
}

/// What a seat's clock shows at `now`.
fn clock(Arrival { session, state, .. }: &Arrival, seat: Seat, now: Time) -> Option<Reading> {
    Some(state.clock_at(seat, session.clock(seat)?, now))
}

pub(super) fn game(game: &Arrival, now: Time) -> String {
    let Arrival { session, state, chat } = game;
    let mut text = session.text(&session.live().position().view(state.seats.into_iter().next()).diagram());
    text.extend(session.describe_clocks(|seat| clock(game, seat, now)));
    text += &(session.text(&session.describe_status()) + "\n");
    text.extend(
        state.deadline.map(|deadline| format!("Time for this move: {}.\n", TimeLeft(deadline.since(now)))),
    );
    text.extend(
        state.offer.map(|pending| {
            session.text(&News::Offered(pending.from, pending.offer).describe(session)) + "\n"
        }),
    );
    text + &String::from_iter(chat.iter().map(chat_line))
}

pub(super) fn game_as_json(game: &Arrival, now: Time) -> String {
    let (session, mut json) = (&game.session, game.session.to_json_for(game.state.seats));
    let reading = |seat| Some((session.kind().seat_id(seat), clock(game, seat, now)?.milliseconds()));
    json["clocks"] = json!(session.seats().map(reading).collect::<Option<Value>>());
    json["called_off"] = session.is_called_off().into();
    format!("{json}\n")
}

pub(super) fn standings(all: &[(GameKind, Vec<Standing>)]) -> String {
    let mut text = String::new();
    for (kind, standings) in all.iter().filter(|(_, standings)| !standings.is_empty()) {
        text += &format!("{}Rating   Won Drawn  Lost\n", pad(kind.title(), 26));
        for (rank, Standing { name, rating, tally }) in (1..).zip(standings) {
            text += &format!(
                "{rank:>3} {}{rating:>6}{:>6}{:>6}{:>6}\n",
                pad(&name.to_string(), 22),
                tally.won,
                tally.drawn,
                tally.lost
            );
        }
    }
    if text.is_empty() { "No rated game has been played yet.\n".into() } else { text }
}

pub(super) fn standings_as_json(all: &[(GameKind, Vec<Standing>)]) -> String {
    let row = |Standing { name, rating, tally }: &Standing| json!({ "name": name.to_string(), "rating": rating, "won": tally.won, "drawn": tally.drawn, "lost": tally.lost });
    format!(
        "{}\n",
        Value::from_iter(
            all.iter().map(|(kind, standings)| (kind.name(), Value::from_iter(standings.iter().map(row))))
        )
    )
}

pub(super) fn leagues_as_json(leagues: &[League]) -> String {
    let row = |Placing { rank, name, points, tie_break, tally }: &Placing| json!({ "rank": rank, "name": name.to_string(), "points": points, "tie_break": tie_break, "won": tally.won, "drawn": tally.drawn, "lost": tally.lost });
    let league = |league: &League| json!({ "name": league.name.to_string(), "games": league.games, "games_left": league.games_left, "table": Value::from_iter(league.table.iter().map(row)) });
    format!("{}\n", Value::from_iter(leagues.iter().map(league)))
}
