//! Variations and comments: what is added to a game without changing it.

use super::{MOVE_LIMIT, NodeId, Session, Turn};
use crate::rules::Ignore;
use crate::text::one_line;

/// The most moves that a record holds, the game's own and its variations' together, so that none can fill memory.
pub(crate) const MOST_MOVES: usize = 3 * MOVE_LIMIT;
/// Variations may take only so many, which leaves room for the longest game.
const MOST_VARIATION_MOVES: usize = MOST_MOVES - MOVE_LIMIT;
/// How deep variations may lie inside each other.
pub(crate) const DEEPEST_VARIATION: usize = 1000;

/// What to do at the end of a line of moves.
#[derive(Clone, Debug)]
pub(crate) enum Annotation {
    /// Adds whichever of its moves are new.
    Add,
    Comment(String),
    /// Puts the line ahead of the others that it parts from, short of the game's own.
    Promote,
    /// Removes its last move, and all that follows.
    Delete,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum AnnotationError {
    #[error("this is the game itself, whose moves do not change here")]
    MainLine,
    #[error("this line is already the first of its variations")]
    AlreadyFirst,
    #[error(
        "there is no room: variations hold {MOST_VARIATION_MOVES} moves, at most {DEEPEST_VARIATION} from the game"
    )]
    TooLarge,
    #[error("those moves are not of this game")]
    Illegal,
}

impl Session {
    /// A refusal changes nothing.
    pub(crate) fn annotate(&mut self, line: &[Turn], annotation: &Annotation) -> Result<(), AnnotationError> {
        let (mut path, shared) = (self.path_to(line), self.moves_shared_with(line));
        match annotation {
            Annotation::Promote | Annotation::Delete if shared == line.len() => {
                return Err(AnnotationError::MainLine);
            }
            Annotation::Promote => {
                let is_later =
                    |&depth: &usize| self.variations(path[depth], depth).next() != Some(path[depth + 1]);
                let depth = (shared..path.len() - 1).rfind(is_later).ok_or(AnnotationError::AlreadyFirst)?;
                self.tree.put_first(path[depth], path[depth + 1]);
            }
            Annotation::Delete => {
                if let Some(&[parent, node]) = path.get(line.len() - 1..) {
                    self.tree.remove(parent, node);
                }
            }
            Annotation::Add if path.len() > line.len() => return Ok(()),
            _ if path.len() <= line.len()
                && (line.len() - shared > DEEPEST_VARIATION
                    || self.variation_moves() + line.len() + 1 - path.len() > MOST_VARIATION_MOVES) =>
            {
                return Err(AnnotationError::TooLarge);
            }
            Annotation::Add | Annotation::Comment(_) => {
                let mut trial = self.cursor_at(shared);
                if !line[shared..]
                    .iter()
                    .all(|&turn| trial.play(turn.mv, &mut Ignore).is_ok_and(|played| played == turn))
                {
                    return Err(AnnotationError::Illegal);
                }
                for &turn in &line[path.len() - 1..] {
                    let node = self.tree.follow(path[path.len() - 1], turn);
                    self.tree.node_mut(node).is_variation = true;
                    path.push(node);
                }
                if let Annotation::Comment(text) = annotation {
                    self.tree.node_mut(path[line.len()]).comment = one_line(text);
                }
            }
        }
        self.revision += 1;
        Ok(())
    }

    pub(crate) fn has_annotations(&self) -> bool {
        self.variation_moves() > 0 || self.tree.has_comments()
    }

    fn variation_moves(&self) -> usize {
        self.tree.moves() - self.turns().len()
    }

    /// Whether nobody has played it, and it has only been studied.
    pub(crate) fn is_only_analysis(&self) -> bool {
        self.turns().is_empty() && self.endings.is_empty() && self.has_annotations()
    }

    /// The root, and then the nodes of as much of a line as the tree has.
    pub(crate) fn path_to(&self, line: &[Turn]) -> Vec<NodeId> {
        let step = |node: &mut NodeId, &turn| {
            *node = self.tree.child(*node, turn)?;
            Some(*node)
        };
        [NodeId::ROOT].into_iter().chain(line.iter().scan(NodeId::ROOT, step)).collect()
    }

    /// How many of a line's first moves are the game's.
    pub(crate) fn moves_shared_with(&self, line: &[Turn]) -> usize {
        self.live.shared_with(line)
    }

    /// The moves that follow a node so many moves deep, the game's own first.
    pub(crate) fn continuations(&self, node: NodeId, depth: usize) -> impl Iterator<Item = NodeId> {
        self.played_after(node, depth).into_iter().chain(self.variations(node, depth))
    }

    fn variations(&self, node: NodeId, depth: usize) -> impl Iterator<Item = NodeId> {
        let played = self.played_after(node, depth);
        self.tree.node(node).children().iter().copied().filter(move |&child| Some(child) != played)
    }

    fn played_after(&self, node: NodeId, depth: usize) -> Option<NodeId> {
        self.main_line.get(depth + 1).copied().filter(|_| self.main_line[depth] == node)
    }
}
