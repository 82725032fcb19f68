//! Playing a record's moves through the rules, into a tree.

use std::ops::ControlFlow;

use super::error::Place;
use super::lexer::{Kind, Lexer, Token, unescape};
use super::{Notes, RecordError};
use crate::rules::{Ignore, Notation};
use crate::session::{Cursor, MOVE_LIMIT, NodeId, ParseReadingError, Refusal, Session, Terms, Tree};
use crate::text::{one_line, quote};

/// With the game's own, so that no record's variations can fill memory.
const MOST_MOVES: usize = 2 * MOVE_LIMIT;
const DEEPEST_VARIATION: usize = 1000;

/// Hears what share of a record has been replayed, before every move, and says whether to go on.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;

#[derive(Debug, thiserror::Error)]
enum MoveTextError<G: Notation> {
    #[error(transparent)]
    Unreadable(G::ParseError),
    #[error(transparent)]
    Refused(Refusal<G::Illegal>),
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
    place: Place,
    /// How many moves it shares with the line that it leaves.
    shared: usize,
    replaced: Option<NodeId>,
}

pub(super) struct Replay<'a, G: Notation> {
    terms: Terms<G>,
    tree: Tree<G::Move>,
    /// From the root to the cursor.
    path: Vec<NodeId>,
    cursor: Cursor<G>,
    open: Vec<Variation>,
    notes: Notes,
    progress: Progress<'a>,
    /// How much of the text has been read.
    share: f32,
}

impl<'a, G: Notation> Replay<'a, G> {
    pub(super) fn new(terms: Terms<G>, notes: Notes, progress: Progress<'a>) -> Self {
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
        }
    }

    /// Reads a file's text, whose keys have been read already.
    pub(super) fn read_file(&mut self, text: &str) -> Result<(), RecordError> {
        Lexer::new(text, G::MOVE_WORDS).try_for_each(|token| self.read(token, Some(token.line), text))
    }

    /// Reads moves that stand on no line of a file.
    pub(super) fn read_moves(&mut self, text: &str) -> Result<(), RecordError> {
        let text = text.replace('\n', " ");
        Lexer::of_moves(&text).try_for_each(|token| self.read(token, None, &text))
    }

    pub(super) fn finish(mut self) -> Result<(Session<G>, Notes), RecordError> {
        match self.open.pop() {
            Some(variation) => Err(RecordError::at(variation.place, MoveTextError::<G>::Unclosed(')'))),
            None => Ok((Session::with_tree(self.terms, self.tree, self.path, self.cursor), self.notes)),
        }
    }

    fn read(&mut self, token: Token<'_>, line: Option<usize>, whole: &str) -> Result<(), RecordError> {
        let place = || Place::new(line, token.text);
        match token.kind {
            Kind::Entry(..) => Ok(()),
            Kind::Remark => {
                let moves = self.open.first().map_or(self.cursor.turns().len(), |outermost| outermost.shared);
                self.notes.keep(moves, token.text);
                Ok(())
            }
            Kind::Moves => {
                return G::split_moves(token.text).try_for_each(|text| {
                    let number = self.cursor.turns().len() + 1;
                    self.share = (text.as_ptr().addr() - whole.as_ptr().addr()) as f32 / whole.len() as f32;
                    self.play(text).map_err(|error| {
                        RecordError::at(
                            Place { line, text: format!("move {number}, {}", quote(text)) },
                            error,
                        )
                    })
                });
            }
            Kind::Comment(text) => {
                self.comment(&one_line(&unescape(text)));
                Ok(())
            }
            Kind::Clock(text) => self.set_clock(text),
            Kind::StartVariation => self.start_variation(place()),
            Kind::EndVariation => self.end_variation(),
            Kind::Unclosed(closer) => Err(MoveTextError::Unclosed(closer)),
        }
        .map_err(|error| RecordError::at(place(), error))
    }

    fn here(&self) -> NodeId {
        self.path[self.cursor.turns().len()]
    }

    fn go_on(&mut self) -> Result<(), MoveTextError<G>> {
        (self.progress)(self.share).continue_value().ok_or(MoveTextError::Stopped)
    }

    fn play(&mut self, text: &str) -> Result<(), MoveTextError<G>> {
        self.go_on()?;
        let (parent, mv) =
            (self.here(), G::read_move(&self.terms.setup, text).map_err(MoveTextError::Unreadable)?);
        let turn = self.cursor.play(mv, &mut Ignore).map_err(MoveTextError::Refused)?;
        let node = self.tree.follow(parent, turn);
        self.tree.node_mut(node).is_variation |= !self.open.is_empty();
        self.path.push(node);
        if self.tree.moves() > MOST_MOVES { Err(MoveTextError::TooLarge) } else { Ok(()) }
    }

    fn comment(&mut self, text: &str) {
        let comment = &mut self.tree.node_mut(self.here()).comment;
        if !comment.is_empty() && !text.is_empty() {
            comment.push(' ');
        }
        comment.push_str(text);
    }

    fn set_clock(&mut self, text: &str) -> Result<(), MoveTextError<G>> {
        let reading = text.parse().map_err(MoveTextError::Clock)?;
        if self.terms.clock.is_none() || !self.open.is_empty() || self.here() == NodeId::ROOT {
            return Err(MoveTextError::StrayClock);
        }
        self.tree.node_mut(self.here()).clock = Some(reading);
        Ok(())
    }

    /// Before the game's first move there is nothing to replace, and a variation starts from the start.
    fn start_variation(&mut self, place: Place) -> Result<(), MoveTextError<G>> {
        if self.open.last().is_some_and(|outer| outer.shared == self.cursor.turns().len()) {
            return Err(MoveTextError::NothingToReplace);
        } else if self.open.len() == DEEPEST_VARIATION {
            return Err(MoveTextError::TooLarge);
        }
        let replaced = self.cursor.take_back().and_then(|_| self.path.pop());
        self.open.push(Variation { place, shared: self.cursor.turns().len(), replaced });
        Ok(())
    }

    fn end_variation(&mut self) -> Result<(), MoveTextError<G>> {
        let Variation { shared, replaced, .. } = self.open.pop().ok_or(MoveTextError::Unopened)?;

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
        Ok(())
    }
}
