//! Topsy-Turvy's pages of help.

use crate::tui::boards::HelpPage;

pub(super) const HELP_PAGES: &[HelpPage] = &[
    HelpPage {
        title: "Goal",
        text: "Be the first with a line of your own pieces: across, up or diagonal. The usual line is four long.\n\n\
               Black starts. Choose a column with {left} and {right}, or type its name, and drop a piece with {confirm}.\n\n\
               Instead of dropping, you may play a special move: Disarray or Offset.\n\n\
               A line wins for its owner, whoever made it. A line for both sides at once, or a full board, \
               is a draw.",
        demonstration: ("width: 5\nheight: 5\n1 2 2 3 3 4 3 4 0 4 4", 3),
    },
    HelpPage {
        title: "Disarray",
        text: "The board turns upside down, and then everything falls.\n\n\
               So every stack is reversed: its top piece ends up at the bottom.\n\n\
               You can play it on any turn. Press {disarray} to see the board it would leave, then {confirm} \
               to play it.",
        demonstration: ("width: 5\nheight: 5\n1 1 2 1 3 2 !", 1),
    },
    HelpPage {
        title: "Offset",
        text: "Your oldest piece and your opponent's newest both leave the board. Whatever stood on them \
               falls.\n\n\
               The two are marked old and new. Pieces keep their ages wherever they go. Press {ages} to number \
               them from the oldest.\n\n\
               Press {offset} to see the board it would leave, then {confirm} to play it.",
        demonstration: ("width: 5\nheight: 5\n1 1 1 2 3 4 3 3 2 ! ^", 1),
    },
];
