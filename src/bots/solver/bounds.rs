//! What can be proved of a position with no search.

use super::Score;
use super::bits::Bits;
use super::node::Node;
use super::rules::Rules;

/// A bound that settles whether the score reaches `target`, if one is plain. The mover must have no
/// winning move, and `safe` must be their safe landings.
#[inline(always)]
pub(super) fn settle<R: Rules>(
    rules: &R,
    node: &Node<R::Bits>,
    safe: R::Bits,
    target: Score,
) -> Option<Score> {
    let (least, most) = (-((node.free - 2) / 2), (node.free - 1) / 2);
    if !safe.any() {
        Some(-(node.free / 2))
    } else if node.free <= 2 {
        Some(0)
    } else if target > most {
        Some(most)
    } else if target <= least {
        Some(least)
    } else if safe.without_lowest().any() && target > -(rules.height() as Score + 1) / 2 {
        follow_up_bound(rules, node).filter(|&bound| bound < target)
    } else {
        None
    }
}

/// The most that the mover can score if the opponent only ever answers on top of their piece.
///
/// Pair each column's free cells from the top, and the follower gets the upper of every pair. A column
/// with one cell over has it at the bottom; when the mover takes one of those, the follower takes another.
/// That needs an even number of free cells. With an odd number it still works if the follower has a threat
/// with an odd number of cells above it, since those never get played.
#[inline(always)]
fn follow_up_bound<R: Rules>(rules: &R, node: &Node<R::Bits>) -> Option<Score> {
    let uppers = rules.top_and_alternate_rows();
    if node.free % 2 == 0 {
        return bound_with(rules, node, uppers);
    }
    let mut threats = node.other_threats & !uppers;
    while threats.any() {
        let start = threats.lowest_place() / rules.stride() * rules.stride();
        let column = R::Bits::ONE.up(rules.height()).minus(R::Bits::ONE).up(start);
        if let Some(bound) = bound_with(rules, node, uppers ^ column) {
            return Some(bound);
        }
        threats = threats & !column;
    }
    None
}

#[inline(always)]
fn bound_with<R: Rules>(rules: &R, node: &Node<R::Bits>, uppers: R::Bits) -> Option<Score> {
    let promised = uppers & !node.occupied & !node.landings(rules);
    let followers = node.own ^ node.occupied | promised;
    // The game ends before anything is played above a threat that the follower is sure to get.
    let movers = rules.board() & !followers & !rules.above(node.other_threats & promised);
    let (mut movers_lines, mut line_tops) = (rules.lines(movers, 1), R::Bits::ZERO);
    for step in rules.sideways_steps() {
        let theirs = rules.lines(followers, step);
        // A line cannot be finished before one that lies right under it.
        movers_lines = movers_lines | rules.lines(movers, step) & !theirs.up(1);
        line_tops =
            line_tops | if step > rules.stride() { theirs.up((rules.run() - 1) * step) } else { theirs };
    }
    if movers_lines.any() {
        return None;
    }
    // The cells above the follower's last piece stay free, and every two of those make the win a point faster.
    let line_tops = line_tops | node.other_threats & promised;
    let has_line_under = |spare: &u32| (line_tops & rules.rows(rules.height() - spare)).any();
    Some(-((0..rules.height()).step_by(2).take_while(has_line_under).count() as Score))
}
