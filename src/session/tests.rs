use super::referee::{MOVE_LIMIT, Stoppage};
use super::*;
use crate::games::topsy::{Effect, Move, Position, Setup};
use crate::testing::session;

fn apply(session: &mut Session<Position>, command: Command<Move>) -> Vec<Effect> {
    let mut effects = Vec::new();
    session.apply(command, &mut effects).unwrap();
    effects
}

#[test]
fn undo_and_redo_report_the_move_they_cross() {
    let mut game = session::<Position>("3 4");
    let played = apply(&mut game, Command::Play(Move::Offset));
    assert_eq!(apply(&mut game, Command::Undo), played);
    assert_eq!(game.view(), session::<Position>("3 4").view());
    assert_eq!(apply(&mut game, Command::Redo), played);
    assert!(matches!(game.apply(Command::Redo, &mut Ignore), Err(Refusal::NothingToRedo)));
}

#[test]
fn looking_changes_nothing_and_playing_from_there_drops_later_moves() {
    let mut game = session::<Position>("0 1 0 1 0 1 0");
    let (revision, result) = (game.revision(), game.result());
    apply(&mut game, Command::Visit(2));
    assert_eq!((game.revision(), game.result(), game.moves_ahead()), (revision, result, 5));
    assert!(game.apply(Command::Play(Move::Drop(9)), &mut Ignore).is_err());
    assert_eq!(game.turns().len(), 7);
    apply(&mut game, Command::Play(Move::Drop(5)));
    assert_eq!((game.turns().len(), game.result().is_over()), (3, false));
}

#[test]
fn repetition_counts_the_start_and_forgets_undone_positions() {
    let mut game = session::<Position>("repetition: 3\n! ! !");
    for _ in 0..3 {
        apply(&mut game, Command::Undo);
        apply(&mut game, Command::Redo);
    }
    assert!(!game.result().is_over());
    apply(&mut game, Command::Play(Move::Disarray));
    assert_eq!(game.referee().stoppage(), Some(Stoppage::Repeated(3)));
}

#[test]
fn the_move_limit_draws() {
    let game = session::<Position>(&"!".repeat(MOVE_LIMIT));
    assert_eq!((game.result(), game.referee().stoppage()), (Status::Drawn, Some(Stoppage::MoveLimit)));
}

#[test]
fn seating_a_computer_decides_repetition_only_before_the_first_move() {
    let seat = || Command::Seat(Seat::P2, Player::Computer(Level::default()));
    let rule_after = |chosen, commands: Vec<Command<Move>>| {
        let mut game = Session::<Position>::new(Setup::default(), Vec::new(), chosen);
        for command in commands {
            drop(apply(&mut game, command));
        }
        game.referee().repetition()
    };
    assert_eq!(rule_after(None, vec![]), Repetition::Off);
    assert_eq!(rule_after(None, vec![seat()]), Repetition::DrawsAt(3));
    assert_eq!(rule_after(Some(Repetition::Off), vec![seat()]), Repetition::Off);
    assert_eq!(rule_after(None, vec![Command::Play(Move::Drop(0)), Command::Undo, seat()]), Repetition::Off);
}

#[test]
fn undo_and_redo_pass_over_the_computers_replies() {
    let mut game = session::<Position>("players: Ada, cpu\n3 3 4 4");
    assert_eq!(game.undos_to_a_person(), 2);
    apply(&mut game, Command::Undo);
    assert_eq!(game.undos_to_a_person(), 1);
    apply(&mut game, Command::Undo);
    assert_eq!(game.redos_to_a_person(), 2);
}

#[test]
fn players_read_as_people_type_them() {
    let read =
        |text| Player::parse_list(text).map(|all| all.iter().map(Player::to_string).collect::<Vec<_>>());
    assert_eq!(read(" Ada\u{a0} L ,CPU : 5,,cpu").unwrap(), ["Ada L", "cpu:5", "human", "cpu:3"]);
    assert!(read("cpu:7").unwrap_err().contains("1 to 6"));
    assert!(read("a\x1b[2Jb").unwrap_err().contains(r"a\u{1b}[2Jb"));
    assert!(read("a\nwidth: 3").is_err());
}
