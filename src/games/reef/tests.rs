use proptest::prelude::*;

use super::*;
use crate::rules::{Game, Notation, Numbering};
use crate::testing::seeded;

const MIDGAME: &str = "turn: p1\ndeck: 55 41 50\ndisplay: 35 5+1 6\nsupply: r1 g9 b9 y12\n\
                       p1: 0 | 1 2 37 | r1j2 g4j3 b1k2 y1k3\np2: 6 | 10 11 12 13 | y1j2 g1j3 b1k2 r3k3\n";

fn refusal(state: &str, mv: &str) -> String {
    let mut position: Position = state.parse().unwrap();
    let refusal = position.play(mv.parse().unwrap()).unwrap_err().to_string();
    assert_eq!(position.to_string(), state);
    refusal
}

#[test]
fn the_deck_has_sixty_cards_and_gives_the_colours_equal_shares() {
    for colour in Colour::ALL {
        assert_eq!(Cards::ALL.flat_map(Card::corals).filter(|&coral| coral == colour).count(), 30);
    }
    assert_eq!(Card::new(60).unwrap().pattern().to_string(), "around:y,r");
}

#[test]
fn refusals_say_exactly_why_and_change_nothing() {
    for (mv, reason) in [
        ("buy:5", "there is no point to pay"),
        ("take:7", "card 7 is not on display"),
        ("play:10,r1i1", "card 10 is not in hand"),
        ("play:2,y1i1,y1i1", "wrong tier: a coral on i1 would be at tier 2"),
        ("play:2,y1i1,g1i2", "those are not card 2's corals: it places yellow and yellow"),
        ("play:1,r1i1,r1i2", "those are not card 1's corals: it places red"),
        ("play:2,y4j3,y1i1", "the stack on j3 is full"),
        ("r1j2,g1j3,b1k2,y1k3", "the opening move has been made already"),
    ] {
        assert!(refusal(MIDGAME, mv).starts_with(reason), "{mv}: {}", refusal(MIDGAME, mv));
    }
    assert!(refusal(&MIDGAME.replace("turn: p1", "turn: p2"), "take:5").starts_with("the hand is full"));
    assert!(
        refusal(&MIDGAME.replace("p1: 0", "p1: 1"), "buy:35").starts_with("card 35 is not a lowest card")
    );
    let dealt = Position::new(Setup::shuffled(2, 1).unwrap()).to_string();
    assert!(refusal(&dealt, "take:1").starts_with("a first turn"));
}

#[test]
fn only_a_whole_opening_reads_as_one() {
    for text in
        ["r1j2,r1j3,b1k2,y1k3", "r2j2,g1j3,b1k2,y1k3", "r1j3,g1j3,b1k2,y1k3", "r1j2,g1j3,b1k2", "r1j2,"]
    {
        assert!(text.parse::<Move>().unwrap_err().to_string().contains("is not an opening"), "{text}");
    }
    assert!("play:1,r1i1,r1i2,r1i3".parse::<Move>().unwrap_err().to_string().ends_with("two corals at most"));
    for (rule, count) in [(OpeningRule::Centre, 24), (OpeningRule::Free, 16 * 15 * 14 * 13)] {
        assert_eq!(rule.openings().count(), count);
        assert!(rule.openings().all(|opening| opening.to_string().parse() == Ok(Move::Open(opening))));
    }
}

#[test]
fn the_round_is_finished_once_a_colour_runs_out_and_hands_then_score() {
    let mut position: Position = MIDGAME.parse().unwrap();
    position.play("play:1,r1i1".parse().unwrap()).unwrap();
    assert_eq!(position.to_move(), Some(Seat::P2));
    position.play(position.legal_moves().next().unwrap()).unwrap();
    let view = position.view(None);
    // One green for card 1 when it was played, and one blue for card 2 at the end.
    assert_eq!(
        (view.to_move(), view.score(Seat::P1), view.winners().collect::<Vec<_>>()),
        (None, 2, vec![Seat::P2])
    );
}

#[test]
fn a_state_read_from_text_never_leaves_its_mover_stuck() {
    let bare = MIDGAME.replace("35 5+1 6", "").replace("r1 ", "r9 ");
    let full: String = Cells::ALL.map(|cell| format!(" r4{cell}")).collect();
    for stuck in [
        bare.replace("1 2 37", ""),
        bare.replace(" r1j2 g4j3 b1k2 y1k3", &full),
        MIDGAME.replace("r3k3", "r3k3 | forfeited"),
    ] {
        assert!(
            stuck.parse::<Position>().unwrap_err().to_string().starts_with("'p1' is not a seat with"),
            "{stuck}"
        );
    }
    let mut position: Position = bare.replace("10 11 12 13", "").parse().unwrap();
    position.play("play:1,r1i1,r1i2".parse().unwrap()).unwrap();
    assert_eq!(position.to_move(), None);
}

#[test]
fn the_highest_score_that_text_can_give_still_plays_and_reads_back() {
    let mut position: Position = MIDGAME.replace("p1: 0", &format!("p1: {}", u32::MAX)).parse().unwrap();
    position.play("take:5".parse().unwrap()).unwrap();
    assert_eq!(position.to_string().parse(), Ok(position));
}

#[test]
fn a_last_round_is_announced_only_if_some_of_it_is_left() {
    let announces = |state: &str, mv: &str| {
        let mut effects = Vec::new();
        state.parse::<Position>().unwrap().apply(mv.parse().unwrap(), &mut effects).unwrap();
        effects.contains(&Effect::LastRound)
    };
    assert!(announces(MIDGAME, "play:1,r1i1"));
    assert!(!announces(
        &MIDGAME.replace("1 2 37", "2").replace("10 11", "1 11").replace("turn: p1", "turn: p2"),
        "play:1,r1i1"
    ));
}

#[test]
fn moves_may_be_typed_with_spaces_and_capitals() {
    let setup = Setup::shuffled(4, 0).unwrap();
    let moves = Position::split_moves(
        &setup,
        Numbering::FromZero,
        "Take : 17  PLAY: 41, Y2J2 ,y1i1 y1k3, r1j2,g1j3,b1k2 .",
    );
    let texts: Vec<String> = moves.map(|text| text.parse::<Move>().unwrap().to_string()).collect();
    assert_eq!(texts, ["take:17", "play:41,y2j2,y1i1", "r1j2,g1j3,b1k2,y1k3", "."]);
}

/// Tries every placement of the pattern's picture, and every set of those.
fn count_by_brute_force(pattern: &Pattern, board: &Board) -> u32 {
    fn most(matches: &[Vec<Cell>], used: &[Cell]) -> u32 {
        let free = (0..matches.len()).filter(|&index| matches[index].iter().all(|cell| !used.contains(cell)));
        free.map(|index| 1 + most(&matches[index + 1..], &[used, &matches[index]].concat()))
            .max()
            .unwrap_or(0)
    }
    let meets = |condition: Condition, cell| {
        board.get(cell).is_some_and(|stack| {
            condition.colour.is_none_or(|colour| colour == stack.colour())
                && condition
                    .tier
                    .is_none_or(|tier| stack.tier() == tier || condition.or_higher && stack.tier() > tier)
        })
    };
    if let (true, &[centre, other]) = (pattern.to_string().starts_with("around"), pattern.conditions()) {
        let touch = |a: Cell, b: Cell| {
            a != b && a.column().abs_diff(b.column()) <= 1 && a.row().abs_diff(b.row()) <= 1
        };
        let rated = |a| {
            (
                board.get(a).map(Stack::tier),
                Cells::ALL.filter(|&b| touch(a, b) && meets(other, b)).count() as u32,
            )
        };
        return Cells::ALL.filter(|&cell| meets(centre, cell)).map(rated).max().map_or(0, |(_, count)| count);
    }
    let mut matches = Vec::new();
    for (turns, left, bottom) in (0..4)
        .flat_map(|turns| (-3..7).flat_map(move |left| (-3..7).map(move |bottom| (turns, left, bottom))))
    {
        let cells = pattern.picture().into_iter().map(|(column, row, condition)| {
            let (column, row) = (0..turns).fold((column as i8, row as i8), |(x, y), _| (-y, x));
            Cell::new((left + column) as u8, (bottom + row) as u8).filter(|&cell| meets(condition, cell))
        });
        matches.extend(cells.collect::<Option<Vec<Cell>>>());
    }
    for cells in &mut matches {
        cells.sort();
    }
    matches.sort();
    matches.dedup();
    most(&matches, &[])
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let shapes = [
        ("single", 1),
        ("line", 2),
        ("line", 3),
        ("diagonal", 2),
        ("diagonal", 3),
        ("corner", 3),
        ("square", 4),
        ("around", 2),
    ];
    let conditions =
        prop::sample::select(&["r", "r", "r", "g", "g", "*", "*2", "r1", "g2+", "*2+", "r4+"][..]);
    (prop::sample::select(shapes.to_vec()), prop::array::uniform4(conditions)).prop_map(
        |((shape, cells), conditions)| format!("{shape}:{}", conditions[..cells].join(",")).parse().unwrap(),
    )
}

fn check_a_count(pattern: Pattern, corals: &[(usize, u8, u8)]) {
    let board = corals.iter().fold(Board::default(), |board, &(colour, column, row)| {
        board.with(Colour::ALL[colour / 2], Cell::new(column, row).unwrap())
    });
    assert_eq!(pattern.count(&board), count_by_brute_force(&pattern, &board), "{pattern} on {board}");
    assert_eq!(pattern.matches(&board).len() as u32, pattern.count(&board));
    assert_eq!((pattern.to_string().parse(), board.to_string().parse()), (Ok(pattern), Ok(board)));
}

fn read_a_damaged_state(cut: usize, length: usize, filler: &str) {
    let text = format!("{}{filler}{}", &MIDGAME[..cut], MIDGAME.get(cut + length..).unwrap_or_default());
    if let Ok(position) = text.parse::<Position>() {
        assert_eq!(&position.to_string().parse::<Position>().unwrap(), &position);
        assert!(position.legal_moves().step_by(50).all(|mv| position.clone().play(mv).is_ok()));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn pattern_counts_equal_a_brute_force_search(
        pattern in patterns(),
        corals in prop::collection::vec((0..3_usize, 0..4_u8, 0..4_u8), 0..40),
    ) {
        check_a_count(pattern, &corals);
    }

    #[test]
    fn a_fuzzed_state_is_refused_or_still_plays(
        cut in 0..MIDGAME.len(),
        length in 0..4_usize,
        filler in prop::sample::select(&["", "?", "9", "|", "\n", ":", "é", "+", "0"][..]),
    ) {
        read_a_damaged_state(cut, length, filler);
    }
}

fn audit_a_random_game(seats: usize, seed: u64) {
    let (mut position, mut dice) =
        (Position::new(Setup::shuffled(seats, seed).unwrap()), fastrand::Rng::with_seed(seed));
    let (mut played, mut placed) = (Vec::new(), Vec::new());
    while let Some(mv) = dice.choice(position.legal_moves().collect::<Vec<_>>()) {
        let mut effects = Vec::new();
        position.apply(mv, &mut effects).unwrap();
        for effect in effects {
            match effect {
                Effect::Played(card) => played.push(card),
                Effect::Placed(placement) => placed.push(placement.stack().colour()),
                _ => {}
            }
        }
        let table = &position.table;
        let held = table
            .players
            .iter()
            .flat_map(|player| player.hand)
            .chain(table.display.iter().map(|&(card, _)| card));
        let mut cards: Vec<Card> =
            held.chain(table.deck_top).chain(position.buried.clone()).chain(played.clone()).collect();
        cards.sort();
        assert!(cards.into_iter().eq(Cards::ALL));
        for colour in Colour::ALL {
            assert_eq!(
                table.supply(colour) + placed.iter().filter(|&&coral| coral == colour).count(),
                [18, 24, 28][seats - 2]
            );
        }
        let on_boards =
            table.each_seat().flat_map(|seat| Cells::ALL.filter_map(move |cell| table.board(seat).get(cell)));
        assert_eq!(on_boards.map(|stack| usize::from(stack.tier())).sum::<usize>(), placed.len());
        assert_eq!(&position.to_string().parse::<Position>().unwrap(), &position);
        let view = position.view(position.to_move());
        assert!(
            view.to_string().parse() == Ok(view.clone()) && view.legal_moves().eq(position.legal_moves())
        );
    }
    assert!(position.view(None).winners().count() > 0);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn corals_and_cards_are_conserved_and_every_state_reads_back(seats in 2..=4_usize, seed: u64) {
        audit_a_random_game(seats, seed);
    }
}

#[test]
fn only_a_free_opening_may_leave_the_centre() {
    let (setup, mv) = (Setup::shuffled(2, 1).unwrap(), "r1i1,g1i4,b1l1,y1l4".parse().unwrap());
    assert_eq!(Position::new(setup).play(mv), Err(IllegalMove::MustOpen));
    let mut position = Position::new(setup.with_opening(OpeningRule::Free));
    assert_eq!(position.play(mv), Ok(()));
    assert_eq!(position.to_string().parse(), Ok(position));
}

#[test]
fn a_preview_warns_of_the_end_and_of_a_missing_coral() {
    let warn = |turn: &str, supply: &str, deck: &str, card: Option<u8>| {
        let text = format!(
            "turn: {turn}\ndeck: {deck}\ndisplay: 35 36 15\nsupply: {supply} g9 b9 y9\np1: 3 | 1 | r1j2\np2: 3 | 10 | r1j2"
        );
        super::warnings(text.parse::<Position>().unwrap().table(), card.and_then(Card::new))
    };
    assert_eq!(warn("p1", "r3", "55 41", Some(1)), "");
    assert_eq!(warn("p1", "r2", "55 41", Some(1)), " This starts the last round.");
    assert_eq!(warn("p1", "r1", "55 41", Some(1)), " The supply lacks a red. This starts the last round.");
    assert_eq!(warn("p2", "r3", "55", None), " This ends the game.");
}
