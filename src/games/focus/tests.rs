use proptest::prelude::*;

use super::*;
use crate::rules::Game;
use crate::testing::{referee, seeded, session};

fn after(record: &str) -> Position {
    referee::<Position>(&format!("game: focus\n{record}")).game().clone()
}

#[test]
fn refusals_say_exactly_why_and_change_nothing() {
    for (text, reason) in [
        ("d7-d6", "that is not your stack: Green is on top of d7"),
        ("c8-d8", "there is no stack on c8"),
        ("b7-d7", "too far: that is 2 cells, and a stack of 1 moves at most 1"),
        ("b7-c6", "that is not a straight line: stacks move along a row or column"),
        ("b7-b7", "a stack must move to another cell"),
        ("@e3", "Red has no reserve to place"),
    ] {
        let mut position = Position::default();
        assert_eq!(position.play(text.parse().unwrap()).unwrap_err().to_string(), reason);
        assert_eq!(position, Position::default());
    }
    for text in ["b7-b8", "b7-b9", "@i3", "@a0", "@e300"] {
        assert_eq!(text.parse::<Move>(), Err(ParseError::OffTheBoard), "{text}");
    }
}

#[test]
fn the_distance_is_the_count_but_a_taxicab_takes_the_whole_stack() {
    let stacks = |rules| {
        let position = after(&format!("rules: {rules}\nc7-d7 b2-c2 d7-e7"));
        ["d7", "e7"].map(|cell| position.stack(cell.parse().unwrap()).to_string())
    };
    assert_eq!(stacks("standard"), ["g", "gr"]);
    assert_eq!(stacks("taxicab"), ["", "ggr"]);
}

#[test]
fn a_forfeit_ends_the_game_only_when_one_player_is_left() {
    assert_eq!(after("seats: 3\n.").to_move(), Some(Colour::Green));
    assert_eq!(after("seats: 3\n. f7-g7 d7-e7").to_move(), Some(Colour::Green));
    assert_eq!(after("seats: 3\n. .").outcome(), Some(Outcome::LastToMove(Colour::Blue)));
}

fn follow_a_game_with_plain_piles(seats: usize, rules: Rules, seed: u64) {
    let (mut position, mut dice) =
        (Position::new(Setup::new(seats).unwrap().with_rules(rules)), fastrand::Rng::with_seed(seed));
    let mut piles: Vec<Vec<Colour>> = (0..64)
        .map(|index| Cell::from_index(index).map_or(vec![], |c| position.stack(c).pieces().collect()))
        .collect();
    for _ in 0..600 {
        let Some(mv) = dice.choice(position.legal_moves().collect::<Vec<_>>()) else { break };
        let (mut effects, mut landing) = (Vec::new(), 0);
        position.apply(mv, &mut effects).unwrap();
        for effect in effects {
            if let Effect::Carried { pieces, from, to } = effect {
                if let Some(from) = from {
                    for piece in pieces.pieces().rev() {
                        assert_eq!(piles[from.index()].pop(), Some(piece));
                    }
                }
                landing = to.index();
                piles[landing].extend(pieces.pieces());
            } else if let Effect::Spilled { pieces, .. } = effect {
                assert!(piles[landing].drain(..pieces.height()).eq(pieces.pieces()));
            }
        }
        for cell in Cells::BOARD {
            assert!(
                position.stack(cell).pieces().eq(piles[cell.index()].iter().copied())
                    && piles[cell.index()].len() <= 5
            );
            assert!(
                Colour::ALL.iter().all(
                    |&c| position.controlled(c).contains(cell) == (position.stack(cell).top() == Some(c))
                )
            );
        }
        let off_board: usize =
            Colour::ALL.map(|colour| position.reserve(colour) + position.captured(colour)).iter().sum();
        assert_eq!(piles.concat().len() + off_board, [36, 39, 52][seats - 2]);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn pieces_are_conserved_and_effects_account_for_every_change(
        seats in 2..=4_usize,
        rules in prop::sample::select(&[Rules::Standard, Rules::Taxicab][..]),
        seed: u64,
    ) {
        follow_a_game_with_plain_piles(seats, rules, seed);
    }
}

fn status_of(game: &crate::session::Session) -> String {
    game.text(&game.describe_status())
}

fn set_up(position: &str, moves: &str) -> crate::session::Session {
    session(&format!("game: focus\nposition: {position}\n{moves}"))
}

#[test]
fn a_partners_piece_spills_to_their_reserve_and_captures_add_up() {
    let game = set_up("4pc2:b2=y,c5=rr,e5=bgggg:0,0,0,0:0,0,1,0:r", "c5-e5");
    let position = game.referee().narrowed::<Position>().unwrap().game().clone();
    assert_eq!(
        Colour::ALL.map(|colour| (position.reserve(colour), position.captured(colour))),
        [(0, 1), (0, 0), (1, 1), (0, 0)]
    );
    assert_eq!(status_of(&game), "Red and Blue win: 2 pieces captured.");
}

#[test]
fn a_team_wins_when_neither_opponent_can_move() {
    let status = |moves| status_of(&set_up("4p:b3=y,b4=b,d5=r,e5=g:0,0,0,0:0,0,0,0:r", moves));
    assert_eq!(status("d5-e5"), "Blue to move.");
    assert_eq!(status("d5-e5 b4-b3"), "Red and Blue win: nobody else can move.");
}

#[test]
fn a_team_plays_on_until_both_have_left() {
    let status = |rest: &str| status_of(&session(&format!("game: focus\nteams: yes\n{rest}")));
    assert_eq!(status(". ."), "Blue to move.");
    assert!(status(". . .").starts_with("Green and Yellow win"));
    assert_eq!(status("ending: green resigned, yellow resigned"), "Red and Blue win: Yellow resigned.");
}

#[test]
fn red_is_given_every_kind_of_draw() {
    let status = |rest: &str| status_of(&session(&format!("game: focus\ndraws: first\n{rest}")));
    assert_eq!(status("ending: agreed"), "Red wins: the players agreed to a draw, and draws go to Red.");
    assert_eq!(
        status("repetition: 2\nb5-a5 g4-h4 a5-b5 h4-g4"),
        "Red wins: the same position has stood 2 times, and draws go to Red."
    );
    assert_eq!(Setup::new(3).unwrap().with_draws(Draws::First), Err(SetupError::Draws));
    assert_eq!(Setup::default().with_teams(true), Err(SetupError::Teams));
}
