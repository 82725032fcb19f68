//! A session as a record's text.

use super::{FORMAT, Notes};
use crate::game::Words;
use crate::session::{Player, Repetition, Session};

/// Short enough to pass through mail and chat unwrapped.
const LINE_WIDTH: usize = 72;

pub(crate) fn write<G: Words>(session: &Session<G>, notes: &Notes) -> String {
    let mut lines = notes.heading.clone();
    lines.extend(entries(session, notes).into_iter().map(|(key, value)| format!("{key}: {value}")));
    lines.push(String::new());

    let mut remarks = notes.remarks.iter().peekable();
    let mut line = String::new();
    for (before, turn) in session.turns().iter().enumerate() {
        let text = turn.mv.to_string();
        let is_due = |(moves, _): &&(usize, String)| *moves <= before;
        if remarks.peek().is_some_and(is_due) || line.len() + text.len() >= LINE_WIDTH {
            lines.push(std::mem::take(&mut line));
        }
        lines.extend(std::iter::from_fn(|| remarks.next_if(is_due)).map(|(_, remark)| remark.clone()));
        if !line.is_empty() {
            line.push(' ');
        }
        line += &text;
    }
    lines.extend((!line.is_empty()).then_some(line));
    // Those on moves that were dropped end up here too: a comment is never lost.
    lines.extend(remarks.map(|(_, remark)| remark.clone()));
    lines.join("\n") + "\n"
}

fn entries<G: Words>(session: &Session<G>, notes: &Notes) -> Vec<(&'static str, String)> {
    let mut entries = vec![("game", G::NAME.to_owned()), ("format", FORMAT.to_string())];
    let options = G::write_setup(session.setup());
    entries.extend(
        G::OPTIONS.iter().filter_map(|option| Some((option.key, options.get(option.key)?.to_owned()))),
    );
    if let rule @ Repetition::DrawsAt(_) = session.referee().repetition() {
        entries.push(("repetition", rule.to_string()));
    }
    if session.players().iter().any(|player| *player != Player::Someone) {
        let players: Vec<String> = session.players().iter().map(Player::to_string).collect();
        entries.push(("players", players.join(", ")));
    }
    entries.extend(notes.date.clone().map(|date| ("date", date)));
    if session.result().is_over() {
        entries.push(("result", Session::<G>::short_verdict(session.result()).to_lowercase()));
    }
    entries
}
