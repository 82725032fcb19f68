//! Reef's pages of help.

use crate::tui::boards::HelpPage;

/// Two openings on one deal, and then some more moves.
macro_rules! record {
    ($moves:literal) => {
        concat!(
            "game: reef\ndeck: 2 20 21 22 1 41 58 46 31 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 23 24 25 26 27 28 \
             29 30 32 33 34 35 36 37 38 39 40 42 43 44 45 47 48 49 50 51 52 53 54 55 56 57 59 60\n\
             r1j2,g1j3,b1k2,y1k3 r1j2,g1j3,b1k2,y1k3 ",
            $moves
        )
    };
}

pub(super) const HELP_PAGES: &[HelpPage] = &[
    HelpPage {
        title: "Goal",
        text: "Grow corals on your own board so that they match the patterns on your cards. Most points wins.\n\n\
               Your first turn puts one coral of each colour in the centre. After that, each turn either takes \
               a card or plays one.\n\n\
               Each colour has its own shape. A stack shows its top colour and its tier, which is its height. Only \
               those two things ever count.",
        demonstration: (record!(""), 2),
    },
    HelpPage {
        title: "Taking",
        text: "With fewer than four cards in hand, you may take one from the display. It is free, and you get \
               any points that lie on it.\n\n\
               Or press {buy} to buy the deck's top card for a point. That point goes on the display card \
               with the fewest printed points.\n\n\
               A card's corals seldom suit its own pattern, so collect cards that feed each other.",
        demonstration: (record!("buy:1 take:1"), 2),
    },
    HelpPage {
        title: "Playing",
        text: "Place the card's two corals on any cells, up to tier 4. Then score its points for every match of \
               its pattern.\n\n\
               Patterns count in any rotation, but a stack serves in only one match. In a pattern, * is any \
               colour, 2 is tier 2 exactly and 2+ is 2 or more. A ring counts the neighbours of your tallest \
               stack of the centre's colour.\n\n\
               Nothing is final until you confirm: {cancel} takes a coral back.",
        demonstration: (record!("take:41 play:21,y1i3,y1l2 take:58 play:22,g1l4,g1i1 play:2,y1i3,y2k3"), 1),
    },
    HelpPage {
        title: "End",
        text: "When the deck or any colour runs out, the round is finished, so that all have had equal turns. A \
               coral that has run out is simply left out.\n\n\
               Each card still in a hand then scores one match at most.\n\n\
               A tie goes to the most covered cells, then the most stacks at tier 4.",
        demonstration: (record!("play:2,y1i3,y1l4 take:41 play:20,r1i1,r2j2"), 1),
    },
];
