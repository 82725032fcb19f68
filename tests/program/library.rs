//! Every public item, used as another crate would use it. What compiles here must go on compiling.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZero;
use std::str::FromStr;

type Checked = Result<(), Box<dyn Error>>;

const fn is_value<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
const fn is_small<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
const fn is_text<T: Display + FromStr<Err: Error>>() {}
const fn is_error<T: Clone + Eq + Error + Send + Sync + 'static>() {}

#[test]
fn topsy_turvy() -> Checked {
    use topsy_turvy::topsy::{
        Cell, IllegalMove, Move, Outcome, ParseError, Position, Setup, SetupError, Side, Storage,
    };
    is_value::<Position>();
    is_small::<(Cell, Move, Outcome, Setup, Side, Storage)>();
    is_error::<IllegalMove>();
    is_error::<ParseError>();
    is_error::<SetupError>();

    assert_eq!(Setup::new(0, 1, 1), Err(SetupError::Width));
    assert_eq!(Setup::new(1, Setup::LONGEST_SIDE + 1, 1), Err(SetupError::Height));
    assert!(matches!(Setup::new(2, 3, 4), Err(SetupError::Run { run: 4, longest: 3, .. })));
    let setup = Setup::new(3, 1, 2)?.with_classic(true).with_storage(Storage::Matrix);
    assert_eq!((setup.width(), setup.height(), setup.run(), setup.is_classic()), (3, 1, 2, true));
    assert_eq!([setup.storage(), Setup::default().storage()], [Storage::Matrix, Storage::Bits]);

    let mut position = Position::new(setup);
    position.play(Move::parse("0", position.setup())?)?;
    assert_eq!(position.play(Move::Drop(0)), Err(IllegalMove::ColumnFull(0)));
    assert_eq!(position.play(Move::Disarray), Err(IllegalMove::Classic));
    assert!(matches!(
        position.play(Move::Drop(7)),
        Err(IllegalMove::NoSuchColumn { column: 7, last: 2, .. })
    ));
    assert_eq!(Position::default().play(Move::Offset), Err(IllegalMove::NothingToOffset(Side::Black)));
    assert_eq!(position.legal_moves().map(|mv| mv.to_string()).collect::<String>(), "12");
    let cell = position.pieces(Side::Black).next_back().ok_or("no piece")?;
    assert_eq!(position.get(Cell::new(cell.column(), cell.row())), position.to_move().map(|side| !side));

    position.play(Move::Forfeit)?;
    assert_eq!(position.outcome(), Some(Outcome::Forfeit { winner: Side::Black }));
    assert_eq!(position.play(Move::Forfeit), Err(IllegalMove::GameOver));
    let winners = [Outcome::Line(Side::White), Outcome::BothLines, Outcome::Full].map(Outcome::winner);
    assert_eq!((winners, Side::White.to_string()), ([Some(Side::White), None, None], "White".into()));
    Ok(())
}

#[test]
fn focus() -> Checked {
    use topsy_turvy::focus::{
        Cell, Colour, IllegalMove, Move, Outcome, ParseError, Position, Rules, Setup, SetupError, Stack,
    };
    is_value::<Position>();
    is_small::<(Cell, Colour, Move, Outcome, Rules, Setup, Stack)>();
    is_text::<Cell>();
    is_text::<Move>();
    is_error::<IllegalMove>();
    is_error::<ParseError>();
    is_error::<SetupError>();

    assert_eq!(Setup::new(5), Err(SetupError::Seats));
    let setup = Setup::new(4)?.with_rules(Rules::Taxicab).with_captures(NonZero::new(6));
    assert_eq!((setup.seats(), setup.rules(), setup.captures()), (4, Rules::Taxicab, NonZero::new(6)));
    assert_eq!(Position::new(Setup::default()).setup().rules(), Rules::Standard);
    let errors = ["@x", "@a1", "x"].map(|text| text.parse::<Move>().err());
    assert_eq!(errors, [ParseError::Cell, ParseError::OffTheBoard, ParseError::Move].map(Some));

    let (mut position, from, to) = (Position::default(), Cell::new(2, 6).ok_or("no cell")?, "d7".parse()?);
    for (text, illegal) in [
        ("c7-c7", IllegalMove::SameCell),
        ("c7-d6", IllegalMove::NotStraight),
        ("d7-c7", IllegalMove::NotYourStack(to, Colour::Green)),
    ] {
        assert_eq!(position.play(text.parse()?), Err(illegal));
    }
    assert!(matches!(
        position.play("c7-e7".parse()?),
        Err(IllegalMove::TooFar { distance: 2, height: 1, .. })
    ));
    assert_eq!(position.play(Move::Place(to)), Err(IllegalMove::NoReserve(Colour::Red)));
    assert!(position.legal_moves().any(|mv| mv == Move::Slide(from, to)));
    position.play(Move::Slide(from, to))?;
    assert_eq!(position.play(Move::Slide(from, to)), Err(IllegalMove::NoStack(from)));
    let stack = position.stack(to);
    assert_eq!((stack.height(), stack.top(), stack.pieces().len()), (2, Some(Colour::Red), 2));
    assert_eq!((stack.to_string(), Stack::TALLEST, to.column(), to.row()), ("gr".into(), 5, 3, 6));
    assert_eq!((position.reserve(Colour::Blue), position.captured(Colour::Yellow)), (0, 0));

    position.play(Move::Forfeit)?;
    assert_eq!((position.to_move(), position.outcome()), (None, Some(Outcome::LastToMove(Colour::Red))));
    assert_eq!(position.play(Move::Forfeit), Err(IllegalMove::GameOver));
    assert_eq!(
        [Outcome::Captures(Colour::Red), Outcome::Abandoned].map(Outcome::winner),
        [Some(Colour::Red), None]
    );
    Ok(())
}

#[test]
fn reef() -> Checked {
    use topsy_turvy::reef::{
        Board, Card, Cell, Colour, IllegalMove, Move, Opening, ParseError, Pattern, Placement, Placements,
        Position, Seat, Setup, SetupError, Stack, View,
    };
    is_value::<(Pattern, Position, View)>();
    is_small::<(Board, Card, Cell, Colour, Move, Opening, Placement, Placements, Seat, Setup, Stack)>();
    let _ = [
        is_text::<Board>,
        is_text::<Card>,
        is_text::<Cell>,
        is_text::<Colour>,
        is_text::<Move>,
        is_text::<Pattern>,
    ];
    let _ = [is_text::<Placement>, is_text::<Position>, is_text::<Stack>, is_text::<View>];
    is_error::<IllegalMove>();
    is_error::<ParseError>();
    is_error::<SetupError>();

    let (deck, card) = (|| (1..=60).filter_map(Card::new), Card::new(1).ok_or("no card")?);
    assert_eq!(Setup::shuffled(5, 0), Err(SetupError::Seats));
    assert_eq!(Setup::new(2, deck().skip(1)), Err(SetupError::Missing(card)));
    assert_eq!(Setup::new(2, deck().chain([card])), Err(SetupError::Repeated(card)));
    let setup = Setup::new(2, deck())?;
    assert_eq!((setup.seats(), setup.deck().len()), (2, Card::COUNT));
    assert_eq!(Seat::ALL, [Seat::P1, Seat::P2, Seat::P3, Seat::P4]);
    assert_eq!((Seat::P2.index(), Seat::P2.to_string()), (1, "p2".into()));
    assert_eq!(Colour::ALL, [Colour::Red, Colour::Green, Colour::Blue, Colour::Yellow]);

    let mut position = Position::new(setup);
    assert_eq!(position.play(Move::Take(card)), Err(IllegalMove::MustOpen));
    let opening = Opening::new(Colour::ALL).ok_or("no opening")?;
    assert_eq!(opening.to_string(), opening.placements().map(|placement| placement.to_string()).join(","));
    let opening = Move::Open(opening);
    assert!(position.legal_moves().any(|mv| mv == opening));
    position.play(opening)?;
    position.play(opening)?;

    let (view, cell) = (position.view(position.to_move()), Cell::new(0, 0).ok_or("no cell")?);
    let (board, stack) = (view.board(Seat::P1), Stack::new(Colour::Red, 1).ok_or("no stack")?);
    let placement = board.placement(stack.colour(), cell).ok_or("no room")?;
    assert_eq!(placement, Placement::new(placement.stack(), placement.cell()));
    assert_eq!(
        (board.get(cell), stack.tier(), Stack::TALLEST, cell.column(), cell.row()),
        (None, 1, 4, 0, 0)
    );
    assert_eq!((card.id(), card.corals()), (1, [Colour::Red; 2]));
    assert_eq!(card.score(&board), card.points() * card.pattern().count(&board));
    assert_eq!((view.seats(), view.to_move(), view.score(Seat::P1)), (2, Some(Seat::P1), 3));
    assert_eq!((view.hand(Seat::P2).is_none(), view.hand_size(Seat::P2)), (true, 2));
    assert_eq!((view.display().len(), view.deck_top(), view.deck_size()), (3, Card::new(8), 53));
    assert_eq!((view.supply(Colour::Red), view.is_last_round()), (16, false));
    assert!(view.legal_moves().all(|mv| view.check(mv).is_ok()));

    let twice = Placements::new(&[placement; 2]).ok_or("too many")?;
    assert_eq!((twice.as_slice().len(), twice.to_string()), (2, "r1i1,r1i1".into()));
    assert_eq!(view.check(Move::Play(card, twice)), Err(IllegalMove::WrongTier(cell, 2)));
    assert_eq!(view.check(Move::Buy(card)), Err(IllegalMove::NotOnDisplay(card)));
    assert_eq!(view.check(opening), Err(IllegalMove::AlreadyOpened));
    let wrong = view.check("play:1".parse()?);
    assert!(matches!(wrong, Err(IllegalMove::WrongCorals { card: _, corals: [Some(Colour::Red), _], .. })));
    let others = [
        IllegalMove::HandFull,
        IllegalMove::NoPoint,
        IllegalMove::DeckEmpty,
        IllegalMove::NotLowest(card),
        IllegalMove::NotInHand(card),
        IllegalMove::StackFull(cell),
    ];
    assert!(others.iter().all(|illegal| !illegal.to_string().is_empty()));

    position.play(Move::Forfeit)?;
    assert_eq!(position.play(Move::Forfeit), Err(IllegalMove::GameOver));
    assert!(position.view(None).has_forfeited(Seat::P1) && position.view(None).winners().eq([Seat::P2]));
    Ok(())
}

#[test]
fn focus_has_teams_and_a_rule_for_draws() {
    use topsy_turvy::focus::{Colour, Draws, Move, Position, Setup, SetupError};

    let setup = Setup::new(4).unwrap().with_teams(true).unwrap();
    assert!(setup.has_teams() && setup.draws() == Draws::Stand);
    let mut position = Position::new(setup);
    (0..3).for_each(|_| position.play(Move::Forfeit).unwrap());
    assert_eq!(Vec::from_iter(position.winners()), [Colour::Green, Colour::Yellow]);
    assert_eq!(
        [setup.with_draws(Draws::First), Setup::default().with_teams(true)],
        [Err(SetupError::Draws), Err(SetupError::Teams)]
    );
}

#[test]
fn reef_has_a_free_opening() {
    use topsy_turvy::reef::{IllegalMove, Move, Opening, OpeningRule, Position, Setup};

    let setup = Setup::shuffled(2, 1).unwrap().with_opening(OpeningRule::Free);
    let mut position = Position::new(setup);
    assert!(
        setup.opening() == position.view(None).opening() && OpeningRule::default() == OpeningRule::Centre
    );
    assert_eq!(position.play("take:1".parse().unwrap()), Err(IllegalMove::MustOpenFreely));
    let corners = Opening::on(["i1", "i4", "l1", "l4"].map(|cell| cell.parse().unwrap())).unwrap();
    assert_eq!(position.play(Move::Open(corners)), Ok(()));
}
