//! Focus's pages of help.

use crate::tui::boards::HelpPage;

pub(super) const HELP_PAGES: &[HelpPage] = &[
    HelpPage {
        title: "Goal",
        text: "Pile your pieces on top of the others'. A stack belongs to the colour on top, and its number is \
               its height.\n\n\
               You win when nobody else can move. In the short game you also win by capturing enough pieces. \
               In teams, Red and Blue win or lose together.\n\n\
               On your turn, move one of your stacks or place a piece from your reserve. A player who can do \
               neither is skipped until one of their pieces is uncovered.",
        demonstration: ("game: focus\nc5-d5 e5-d5 d4-d5", 3),
    },
    HelpPage {
        title: "Moving",
        text: "Pick a stack with {confirm}, then a lit cell. Typing a cell, such as C5, goes to it.\n\n\
               Stacks go along a row or column, over anything. To go three cells you carry the top three \
               pieces, so a taller stack reaches further, and a short move leaves the rest behind.\n\n\
               Under taxicab rules the whole stack goes, as many steps as it is tall or fewer, and may turn \
               corners.",
        demonstration: ("game: focus\nc5-d5 e5-d5 d4-d5 b2-c2 d5-g5", 1),
    },
    HelpPage {
        title: "Spilling",
        text: "No stack stays over five high. The extra pieces come out at the bottom.\n\n\
               Other players' pieces are captured, and leave the game. Your own go to your reserve.\n\n\
               Instead of moving, press {place} and choose any cell to put a reserve piece on top of it. That \
               can take over any stack, so reserves are precious.",
        demonstration: ("game: focus\nb5-c5 d7-e7 d6-d5 c6-c5 d5-c5 e7-g7 d4-d5 c4-c5 d5-c5 g7-g5 @g5", 3),
    },
];
