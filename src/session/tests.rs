use super::referee::{MOVE_LIMIT, Stoppage};
use super::*;
use crate::games::AnyEffect;
use crate::games::topsy::{Move, Setup};
use crate::rules::Ignore;
use crate::testing::session;

fn apply(session: &mut Session, command: Command) -> Vec<AnyEffect> {
    let mut effects = Vec::new();
    session.apply(command, &mut effects).unwrap();
    effects
}

#[test]
fn a_cursor_goes_anywhere_and_leaves_the_game_alone() {
    let game = session("0 1 ! 0 ^ 1 2 3");
    let mut cursor = game.cursor_at(0);
    for moves in [1, 7, 2, 8, 0, 5, 99] {
        game.seek(&mut cursor, moves);
        let start = game.turns().iter().take(moves).map(|turn| turn.mv.to_string()).collect::<String>();
        assert_eq!(cursor.position(), session(&start).live().position());
    }
    cursor.play(Move::Drop(7).into(), &mut Ignore).unwrap();
    game.seek(&mut cursor, 6);
    assert_eq!((cursor.turns(), game.turns().len()), (&game.turns()[..6], 8));
}

#[test]
fn repetition_counts_the_start_and_forgets_undone_positions() {
    let mut game = session("repetition: 3\n! ! !");
    for _ in 0..3 {
        apply(&mut game, Command::Rewind(2));
        apply(&mut game, Command::Play(Move::Disarray.into(), None));
    }
    assert!(!game.status().is_over());
    apply(&mut game, Command::Play(Move::Disarray.into(), None));
    assert_eq!(game.referee().stoppage(), Some(Stoppage::Repeated(3)));
}

#[test]
fn the_move_limit_draws() {
    let game = session(&"!".repeat(MOVE_LIMIT));
    assert_eq!((game.status(), game.referee().stoppage()), (Status::Drawn, Some(Stoppage::MoveLimit)));
}

#[test]
fn seating_a_computer_decides_repetition_only_before_the_first_move() {
    let seat = || Command::Seat(Seat::P2, Player::Computer(Level::default()));
    let rule_after = |chosen, commands: Vec<Command>| {
        let mut game = Session::new(Terms {
            setup: Setup::default().into(),
            position: None,
            players: Vec::new(),
            repetition: chosen,
            clock: None,
        });
        for command in commands {
            drop(apply(&mut game, command));
        }
        game.referee().repetition()
    };
    assert_eq!(rule_after(None, vec![]), Repetition::Off);
    assert_eq!(rule_after(None, vec![seat()]), Repetition::DrawsAt(3));
    assert_eq!(rule_after(Some(Repetition::Off), vec![seat()]), Repetition::Off);
    assert_eq!(
        rule_after(None, vec![Command::Play(Move::Drop(0).into(), None), Command::Rewind(0), seat()]),
        Repetition::Off
    );
}

#[test]
fn players_read_as_people_type_them() {
    let read =
        |text| Player::parse_list(text).map(|all| all.iter().map(Player::to_string).collect::<Vec<_>>());
    assert_eq!(read(" Ada\u{a0} L ,CPU : 5,,cpu").unwrap(), ["Ada L", "cpu:5", "human", "cpu:3"]);
    assert!(read("cpu:7").unwrap_err().to_string().contains("1 to 6"));
    assert!(read("a\x1b[2Jb").unwrap_err().to_string().contains(r"a\u{1b}[2Jb"));
    assert!(read("a\nwidth: 3").is_err());
}
