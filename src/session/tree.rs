//! Every line of play that a game remembers: the game itself, and its variations.

use super::{Reading, Turn};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct NodeId(u32);

/// The position after a move.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// Only the root has none.
    pub(crate) turn: Option<Turn>,
    /// The mover's clock afterwards.
    pub(crate) clock: Option<Reading>,
    /// One paragraph of printable text, or empty.
    pub(crate) comment: String,
    /// It was given as part of a variation, so taking it back from the game does not forget it.
    pub(crate) is_variation: bool,
    children: Vec<NodeId>,
}

/// The nodes lie side by side, so that no walk, copy or drop of a long game can overflow the stack.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// The places of nodes that were pruned.
    free: Vec<NodeId>,
}

impl NodeId {
    /// The start.
    pub(crate) const ROOT: Self = Self(0);
}

impl Node {
    const fn new(turn: Option<Turn>) -> Self {
        Self { turn, clock: None, comment: String::new(), is_variation: false, children: Vec::new() }
    }

    /// The moves that have been tried here, the most important first.
    pub(crate) fn children(&self) -> &[NodeId] {
        &self.children
    }
}

impl Tree {
    pub(crate) fn new() -> Self {
        Self { nodes: vec![Node::new(None)], free: Vec::new() }
    }

    pub(crate) fn moves(&self) -> usize {
        self.nodes.len() - self.free.len() - 1
    }

    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub(crate) fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    pub(crate) fn has_comments(&self) -> bool {
        self.nodes.iter().any(|node| !node.comment.is_empty())
    }

    pub(super) fn child(&self, parent: NodeId, turn: Turn) -> Option<NodeId> {
        self.node(parent).children.iter().copied().find(|&id| self.node(id).turn == Some(turn))
    }

    /// The node that a move leads to, which is added unless the move has been tried there before.
    pub(crate) fn follow(&mut self, parent: NodeId, turn: Turn) -> NodeId {
        self.child(parent, turn).unwrap_or_else(|| {
            let id = self.free.pop().unwrap_or_else(|| {
                self.nodes.push(Node::new(None));
                NodeId(self.nodes.len() as u32 - 1)
            });
            *self.node_mut(id) = Node::new(Some(turn));
            self.node_mut(parent).children.push(id);
            id
        })
    }

    /// Forgets a move that was taken back, unless that would lose a comment or a variation.
    pub(super) fn prune(&mut self, parent: NodeId, id: NodeId) {
        let node = self.node_mut(id);
        node.clock = None;
        node.is_variation |= !node.comment.is_empty() || !node.children.is_empty();
        if !node.is_variation {
            self.remove(parent, id);
        }
    }

    /// Removes a move and all that follows it.
    pub(super) fn remove(&mut self, parent: NodeId, id: NodeId) {
        self.node_mut(parent).children.retain(|&child| child != id);
        let mut doomed = vec![id];
        while let Some(id) = doomed.pop() {
            doomed.extend(std::mem::replace(self.node_mut(id), Node::new(None)).children);
            self.free.push(id);
        }
    }

    pub(super) fn put_first(&mut self, parent: NodeId, id: NodeId) {
        self.node_mut(parent).children.sort_by_key(|&child| child != id);
    }
}
