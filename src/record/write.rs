//! A session as a record's text.

use super::lexer::escape;
use super::{HELPED, NEWEST_FORMAT, Notes, unrated_remark};
use crate::games::{AnyMove, AnyPosition};
use crate::rules::{Numbering, POSITION};
use crate::session::{Ending, Fairness, NodeId, Player, Repetition, Session, Tree, Turn};

/// Short enough to pass through mail and chat unwrapped.
const LINE_WIDTH: usize = 72;

pub(crate) fn write(session: &Session, notes: &Notes) -> String {
    let mut page =
        Page { text: notes.remarks.get(&0).cloned().unwrap_or_default(), column: 0, has_opened: false };
    let Fairness { had_help, unrated } = session.fairness();
    let remarks = unrated.map(unrated_remark).into_iter().chain(had_help.then(|| HELPED.into()));
    page.text.extend(remarks.map(|remark| remark + "\n"));
    for (key, value) in entries(session, notes) {
        page.text += &format!("{key}: {value}\n");
    }
    page.text.push('\n');

    let (tree, line) = (session.tree(), session.main_line());
    page.comment(&tree.node(NodeId::ROOT).comment);
    for (before, pair) in line.windows(2).enumerate() {
        if let Some(remarks) = notes.remarks.get(&before).filter(|_| before > 0) {
            page.lines(remarks);
        }
        page.node(tree, pair[1]);
        for &other in tree.node(pair[0]).children().iter().filter(|&&other| other != pair[1]) {
            page.variation(tree, None, other);
        }
    }
    // A line that goes on from the game's end replaces no move, so it repeats the last one.
    let last = tree.node(line[line.len() - 1]);
    for &next in last.children() {
        page.variation(tree, last.turn.map(|turn| turn.mv), next);
    }
    page.lines("");
    // Those on moves that were dropped end up here too: a remark is never lost.
    for (_, remarks) in notes.remarks.range(session.turns().len().max(1)..) {
        page.lines(remarks);
    }
    page.text
}

/// What is the same for two copies of a game, whatever variations and comments either has gained.
pub(crate) fn identity(session: &Session) -> String {
    let entries = entries(session, &Notes::default()).into_iter().filter(|&(key, _)| key != "format");
    let nodes = session.main_line().iter().map(|&id| session.tree().node(id));
    let moves = nodes.filter_map(|node| Some(format!("{} {:?}", node.turn?.mv, node.clock)));
    entries.map(|(key, value)| format!("{key}: {value}")).chain(moves).collect::<Vec<_>>().join("\n")
}

/// A record in one line, of the rules and these moves from the game's start. It has nothing that a player wrote.
pub(crate) fn write_line(session: &Session, line: &[Turn]) -> String {
    let is_wanted = |key| match key {
        "ending" => line == session.turns(),
        _ => !["format", "clock", "time-left", "players", "date", "result"].contains(&key),
    };
    let entries = entries(session, &Notes::default()).into_iter().filter(|&(key, _)| is_wanted(key));
    let moves = line.iter().map(|turn| turn.mv.to_string()).collect::<Vec<_>>().join(" ");
    let numbering = (session.numbering() != Numbering::FromZero).then(|| format!("{}: 0", Numbering::KEY));
    let parts = entries.map(|(key, value)| format!("{key}: {value}")).chain(numbering).chain([moves]);
    parts.collect::<Vec<_>>().join("; ").trim_end().to_owned()
}

fn entries(session: &Session, notes: &Notes) -> Vec<(&'static str, String)> {
    let (kind, terms, options) = (session.kind(), session.terms(), session.setup().options());
    let format = if fits_format_1(session) { 1 } else { NEWEST_FORMAT };
    let mut entries = vec![("game", kind.name().to_owned()), ("format", format.to_string())];
    entries.extend(
        kind.options().iter().filter_map(|option| Some((option.key, options.get(option.key)?.to_owned()))),
    );
    entries
        .extend(terms.position.as_ref().and_then(AnyPosition::write_position).map(|text| (POSITION, text)));
    if let rule @ Repetition::DrawsAt(_) = session.referee().repetition() {
        entries.push(("repetition", rule.to_string()));
    }
    entries.extend(terms.clock.map(|clock| ("clock", clock.to_string())));
    if session.players().iter().any(|player| *player != Player::Someone) {
        let players: Vec<String> = session.players().iter().map(Player::to_string).collect();
        entries.push(("players", players.join(", ")));
    }
    entries.extend(notes.date.clone().map(|date| ("date", date)));
    entries.extend(session.stopped_clock().map(|reading| ("time-left", reading.to_string())));
    if !session.endings().is_empty() {
        let text = |ending: &Ending| {
            ending.seat().map(|seat| kind.seat_id(seat) + " ").unwrap_or_default() + &ending.word()
        };
        entries.push(("ending", session.endings().iter().map(text).collect::<Vec<_>>().join(", ")));
    }
    if session.status().is_over() {
        entries.push(("result", session.text(&session.status().short_verdict()).to_lowercase()));
    }
    entries
}

fn fits_format_1(session: &Session) -> bool {
    session.setup().options().iter().all(|(key, _)| !session.kind().format_2_options().contains(&key))
        && session.terms().clock.is_none()
        && session.terms().position.is_none()
        && session.endings().is_empty()
        && !session.has_annotations()
}

/// Words, filled into lines.
struct Page {
    text: String,
    column: usize,
    /// Whether the last word opened a variation, and so wants no space after it.
    has_opened: bool,
}

/// What is still to be written of a variation. They wait on a stack, since variations can nest deeply.
enum Step {
    /// A move, then its alternatives, then what follows it.
    Line(NodeId),
    /// Whatever follows a move.
    After(NodeId),
    Open,
    Close,
}

impl Page {
    fn word(&mut self, word: &str) {
        let is_attached = std::mem::replace(&mut self.has_opened, false);
        if self.column > 0 && !is_attached {
            let is_full = self.column + word.len() >= LINE_WIDTH;
            self.text.push(if is_full { '\n' } else { ' ' });
            self.column = if is_full { 0 } else { self.column + 1 };
        }
        self.text.push_str(word);
        self.column += word.len();
    }

    fn open(&mut self) {
        self.word("(");
        self.has_opened = true;
    }

    /// Ends the line, and adds these whole ones.
    fn lines(&mut self, lines: &str) {
        if std::mem::take(&mut self.column) > 0 {
            self.text.push('\n');
        }
        self.text.push_str(lines);
    }

    fn comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            format!("{{{}}}", escape(comment)).split(' ').for_each(|word| self.word(word));
        }
    }

    fn node(&mut self, tree: &Tree, id: NodeId) {
        let node = tree.node(id);
        let mv = node.turn.map(|turn| turn.mv.to_string()).unwrap_or_default();
        self.word(&node.clock.map_or(mv.clone(), |clock| format!("{mv} [{clock}]")));
        self.comment(&node.comment);
    }

    fn variation(&mut self, tree: &Tree, repeated: Option<AnyMove>, first: NodeId) {
        self.open();
        if let Some(mv) = repeated {
            self.word(&mv.to_string());
        }
        let mut steps = vec![Step::Close, Step::Line(first)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Open => self.open(),
                Step::Close => self.text.push(')'),
                Step::Line(id) => {
                    self.node(tree, id);
                    steps.push(Step::After(id));
                }
                Step::After(id) => {
                    let Some((&next, others)) = tree.node(id).children().split_first() else { continue };
                    self.node(tree, next);
                    steps.push(Step::After(next));
                    steps.extend(
                        others.iter().rev().flat_map(|&other| [Step::Close, Step::Line(other), Step::Open]),
                    );
                }
            }
        }
    }
}
