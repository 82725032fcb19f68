//! Playing a record's moves through the rules, into a tree.

use std::ops::ControlFlow;

use super::error::Location;
use super::lexer::{Kind, Lexer, Token, unescape};
use super::move_numbers::{MoveNumbers, split_before_a_number, split_off_a_result};
use super::{Doubt, Notes, RecordError};
use crate::games::{AnyMove, AnyPosition, UnreadableMove};
use crate::rules::{Game, Ignore, Numbering};
use crate::session::{
    Cursor, DEEPEST_VARIATION, MOST_MOVES, NodeId, ParseReadingError, Refusal, Session, Terms, Tree, Turn,
};
use crate::text::{one_line, quote, visible};

/// Hears what share of a record has been replayed, before every move, and says whether to go on.
pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;

#[derive(Debug, thiserror::Error)]
enum MoveTextError {
    #[error(transparent)]
    Unreadable(UnreadableMove),
    #[error(transparent)]
    Refused(Refusal),
    #[error(transparent)]
    Clock(ParseReadingError),
    #[error("a clock's reading follows a move of the game, and needs the key clock")]
    StrayClock,
    #[error("there is no {0} to close this")]
    Unclosed(char),
    #[error("there is no ( for this to close")]
    Unopened,
    #[error("a variation follows the move that it replaces")]
    NothingToReplace,
    #[error("a record holds at most {MOST_MOVES} moves, in variations at most {DEEPEST_VARIATION} deep")]
    TooLarge,
    #[error("reading it was stopped")]
    Stopped,
}

/// A variation that is being read.
struct Variation {
    location: Location,
    /// How many moves it shares with the line that it leaves.
    shared: usize,
    replaced: Option<NodeId>,
    /// What was said before its first move, which is about that move.
    preface: String,
}

pub(super) struct Replay<'a> {
    terms: Terms,
    tree: Tree,
    /// From the root to the cursor.
    path: Vec<NodeId>,
    cursor: Cursor,
    open: Vec<Variation>,
    notes: Notes,
    progress: OnProgress<'a>,
    /// How much of the text has been read.
    share: f32,
    /// How the text being read counts its columns.
    numbering: Numbering,
    /// The move numbers, if the text is a numbered list.
    numbers: Option<MoveNumbers>,
}

impl<'a> Replay<'a> {
    pub(super) fn new(terms: Terms, notes: Notes, progress: OnProgress<'a>) -> Self {
        let cursor = terms.start();
        Self {
            terms,
            tree: Tree::new(),
            path: vec![NodeId::ROOT],
            cursor,
            open: Vec::new(),
            notes,
            progress,
            share: 0.0,
            numbering: Numbering::default(),
            numbers: None,
        }
    }

    /// Reads a file's text, whose keys have been read already.
    pub(super) fn read_file(&mut self, text: &str, numbering: Option<Numbering>) -> Result<(), RecordError> {
        let move_words = self.terms.setup.kind().move_words();
        self.read_all(|| Lexer::new(text, move_words), text, numbering, true)
    }

    /// Reads moves that stand on no line of a file.
    pub(super) fn read_moves(&mut self, text: &str, numbering: Option<Numbering>) -> Result<(), RecordError> {
        let text = visible(text).replace('\r', "\n");
        self.read_all(|| Lexer::of_moves(&text), &text, numbering, false)
    }

    fn read_all<'t>(
        &mut self,
        lexer: impl Fn() -> Lexer<'t>,
        whole: &str,
        numbering: Option<Numbering>,
        is_in_a_file: bool,
    ) -> Result<(), RecordError> {
        let moves = || lexer().filter(|token| matches!(token.kind, Kind::Moves)).map(|token| token.text);
        (self.numbering, self.numbers) = (numbering.unwrap_or_default(), MoveNumbers::of(moves()));
        lexer().try_for_each(|token| self.read(token, is_in_a_file.then_some(token.line), whole))?;
        let is_checked = self.has_rounds_of_two();
        if let Some(numbers) = self.numbers.as_mut().filter(|_| is_checked) {
            numbers.check(self.cursor.turns().len(), true);
            self.notes.doubts.extend(numbers.misfit.map(Doubt::MoveNumber));
        }

        let first_two: Vec<&str> = moves().take(2).collect();
        let is_by_hand =
            || !lexer().any(|token| matches!(token.kind, Kind::Entry(key, _) if key == "format"));
        let is_in_doubt = match first_two[..] {
            [run] if self.terms.setup.reads_both_ways(run) => true,
            [_, ..] => self.cursor.position().numbering() != self.numbering && is_by_hand(),
            [] => false,
        };
        if is_in_doubt && numbering.is_none() {
            let moves = first_two.join(" ");
            self.notes.doubts.push(Doubt::Numbering { moves, read: self.numbering, is_in_a_file });
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<(Session, Notes), RecordError> {
        match self.open.pop() {
            Some(variation) => Err(RecordError::at(variation.location, MoveTextError::Unclosed(')'))),
            None => Ok((Session::with_tree(self.terms, self.tree, self.path, self.cursor), self.notes)),
        }
    }

    fn read(&mut self, token: Token<'_>, line: Option<usize>, whole: &str) -> Result<(), RecordError> {
        let location = || Location::new(line, token.text);
        match token.kind {
            Kind::Entry(..) => Ok(()),
            Kind::Remark => {
                self.remark(token.text);
                Ok(())
            }
            Kind::Tag => {
                self.remark(&format!("# {}", token.text));
                Ok(())
            }
            Kind::Link(moves) => return self.play_all(moves, line, whole),
            Kind::Moves => {
                let is_last = offset(token.text, whole) + token.text.len() == whole.trim_end().len();
                let (moves, result) =
                    if is_last { split_off_a_result(token.text) } else { (token.text, None) };
                self.read_list(moves, line, whole)?;
                result.into_iter().for_each(|result| self.remark(&format!("# Result: {result}")));
                Ok(())
            }
            Kind::Comment(text) => {
                self.comment(&one_line(&unescape(text)));
                Ok(())
            }
            Kind::Brackets(list) if self.is_a_list(list) => {
                let is_between = |c: char| c.is_whitespace() || "\"'".contains(c);
                let mut words = list.split(is_between).map(|word| word.trim_matches(','));
                return words.try_for_each(|word| self.play_all(word, line, whole));
            }
            Kind::Brackets(text) => self.set_clock(text),
            Kind::StartVariation => self.start_variation(location()),
            Kind::EndVariation => self.end_variation(),
            Kind::Unclosed(closer) => Err(MoveTextError::Unclosed(closer)),
        }
        .map_err(|error| RecordError::at(location(), error))
    }

    /// Whether what stands between brackets is moves, as a program lists them, and not a clock's reading.
    fn is_a_list(&self, text: &str) -> bool {
        let is_first = self.here() == NodeId::ROOT && self.open.is_empty();
        is_first && (!text.contains(':') || text.contains(['"', '\'']))
    }

    fn remark(&mut self, line: &str) {
        let moves = self.open.first().map_or(self.cursor.turns().len(), |outermost| outermost.shared);
        self.notes.keep(moves, line);
    }

    /// Whether the moves being read are the game's own, in a game for two, so that their numbers can be checked.
    fn has_rounds_of_two(&self) -> bool {
        self.open.is_empty() && AnyPosition::seats(&self.terms.setup) == 2
    }

    fn read_list(&mut self, mut text: &str, line: Option<usize>, whole: &str) -> Result<(), RecordError> {
        let is_checked = self.has_rounds_of_two();
        while let Some(numbers) = self.numbers.as_mut().filter(|_| !text.is_empty()) {
            let starts_a_round =
                self.cursor.turns().len().is_multiple_of(AnyPosition::seats(&self.terms.setup));
            let unnumbered = numbers.skip(text, starts_a_round);
            if is_checked && unnumbered.len() < text.len() {
                numbers.check(self.cursor.turns().len(), false);
            }
            let (moves, rest) = split_before_a_number(unnumbered);
            self.play_all(moves, line, whole)?;
            text = rest;
        }
        self.play_all(text, line, whole)
    }

    fn play_all(&mut self, moves: &str, line: Option<usize>, whole: &str) -> Result<(), RecordError> {
        let (offset, mut previous) = (|text| offset(text, whole), "");
        for text in self.terms.setup.split_moves(self.numbering, moves) {
            let number = self.cursor.turns().len() + 1;
            self.share = offset(text) as f32 / whole.len() as f32;
            let turn = self.play(text).map_err(|error| {
                RecordError::at(Location { line, text: format!("move {number}, {}", quote(text)) }, error)
            })?;
            let touches = !previous.is_empty() && offset(previous) + previous.len() == offset(text);
            if turn.mv == AnyMove::Forfeit && touches && self.open.is_empty() {
                self.notes.doubts.push(Doubt::FullStop {
                    after: previous.into(),
                    seat: self.terms.setup.kind().seat_name(turn.seat),
                });
            }
            previous = text;
        }
        Ok(())
    }

    fn here(&self) -> NodeId {
        self.path[self.cursor.turns().len()]
    }

    fn go_on(&mut self) -> Result<(), MoveTextError> {
        (self.progress)(self.share).continue_value().ok_or(MoveTextError::Stopped)
    }

    fn play(&mut self, text: &str) -> Result<Turn, MoveTextError> {
        self.go_on()?;
        let mv = self.cursor.position().read_move(self.numbering, text).map_err(MoveTextError::Unreadable)?;
        let parent = self.here();
        let turn = self.cursor.play(mv, &mut Ignore).map_err(|refusal| match refusal {
            Refusal::Illegal(illegal) => {
                MoveTextError::Refused(Refusal::Illegal(illegal.renumbered(self.numbering)))
            }
            other => MoveTextError::Refused(other),
        })?;
        let node = self.tree.follow(parent, turn);
        self.tree.node_mut(node).is_variation |= !self.open.is_empty();
        self.path.push(node);
        if let Some(preface) = self.open.last_mut().map(|variation| std::mem::take(&mut variation.preface)) {
            self.comment(&preface);
        }
        if self.tree.moves() > MOST_MOVES { Err(MoveTextError::TooLarge) } else { Ok(turn) }
    }

    fn comment(&mut self, text: &str) {
        let here = self.here();
        let comment = match self.open.last_mut() {
            Some(variation) if variation.shared == self.cursor.turns().len() => &mut variation.preface,
            _ => &mut self.tree.node_mut(here).comment,
        };
        if !comment.is_empty() && !text.is_empty() {
            comment.push(' ');
        }
        comment.push_str(text);
    }

    fn set_clock(&mut self, text: &str) -> Result<(), MoveTextError> {
        let reading = text.parse().map_err(MoveTextError::Clock)?;
        if self.terms.clock.is_none() || !self.open.is_empty() || self.here() == NodeId::ROOT {
            return Err(MoveTextError::StrayClock);
        }
        self.tree.node_mut(self.here()).clock = Some(reading);
        Ok(())
    }

    /// Before the game's first move there is nothing to replace, and a variation starts from the start.
    fn start_variation(&mut self, location: Location) -> Result<(), MoveTextError> {
        if self.open.last().is_some_and(|outer| outer.shared == self.cursor.turns().len()) {
            return Err(MoveTextError::NothingToReplace);
        } else if self.open.len() == DEEPEST_VARIATION {
            return Err(MoveTextError::TooLarge);
        }
        let replaced = self.cursor.take_back().and_then(|_| self.path.pop());
        self.open.push(Variation {
            location,
            shared: self.cursor.turns().len(),
            replaced,
            preface: String::new(),
        });
        Ok(())
    }

    fn end_variation(&mut self) -> Result<(), MoveTextError> {
        let Variation { shared, replaced, preface, .. } = self.open.pop().ok_or(MoveTextError::Unopened)?;
        self.go_on()?;
        while self.cursor.turns().len() > shared {
            self.go_on()?;
            self.cursor.take_back();
        }
        self.path.truncate(shared + 1);
        if let Some((node, turn)) = replaced.and_then(|node| Some((node, self.tree.node(node).turn?))) {
            self.cursor.play(turn.mv, &mut Ignore).map_err(MoveTextError::Refused)?;
            self.path.push(node);
        }
        self.comment(&preface);
        Ok(())
    }
}

/// Where a part of a text starts in it.
fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
