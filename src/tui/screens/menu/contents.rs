//! What is on each menu.

use strum::VariantArray;

use super::{Contents, Item, Menu, Opener, Target, face, item, pictured};
use crate::bots::Motif;
use crate::games::GameKind;
use crate::record::Record;
use crate::runner::Plan;
use crate::store::OpenGame;
use crate::text::{capitalised, count};
use crate::training::{
    CourseEnd, Lesson, NextStep, Rating, Selection, Tracker, describe_daily, describe_own_errors, errors_due,
    missed_puzzles_due, today,
};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Scope};
use crate::tui::panels::ListItem;
use crate::tui::screens::new_game::NewGame;
use crate::tui::screens::saved_games::SavedGameList;
use crate::tui::screens::{Screen, lesson_screen, puzzle_screen, stats_screen};

pub(in super::super) const SETTINGS_ADVICE: &str = "Theme, speed, keys and more.";

fn opening(open: impl Fn(&Context) -> Box<dyn Screen> + 'static) -> Target {
    Target::Screen(Box::new(open))
}

fn command(label: &str, action: Action, advice: &str) -> Item {
    item(label, "", advice, Target::Action(action))
}

/// The way back into the game under the menu if that is under way, or else into the latest unfinished one.
fn continuation(under_way: Option<GameKind>, cx: &Context) -> Option<Item> {
    if let Some(game) = under_way {
        return Some(pictured(item("Continue", "this game", "Go back to the board.", Target::Close), game));
    }
    let entry = cx.services.saved_games.latest_unfinished()?;
    let game = entry.summary.as_ref().ok()?;
    let (detail, advice) = (game.pairing(), format!("{}, from {}.", game.variant, game.date));
    let (game, open) = (game.kind, opening(move |_| Box::new(SavedGameList::opening(entry.clone()))));
    Some(pictured(item("Continue", detail, advice, open), game))
}

/// The lessons, the puzzles and the player's record, which a club has too.
pub(in super::super) fn own_places(tracker: &Tracker) -> [ListItem<Opener>; 3] {
    let done = Lesson::all().iter().filter(|lesson| lesson.is_done(tracker.progress())).count();
    let puzzles = match errors_due(tracker.progress(), today()) {
        0 => format!("daily puzzle {}", describe_daily(tracker.progress(), today())),
        due => format!("{due} of your errors due"),
    };
    let place = |label, detail, advice, open: Opener| ListItem::new(label, detail, advice, open);
    [
        place(
            "Lessons",
            format!("{done} of {} done", Lesson::all().len()),
            "One idea at a time, by making the move.",
            |_| lessons_menu(),
        ),
        place("Puzzles", puzzles, "Find the win, or the only defence.", |_| puzzles_menu()),
        place("Your record", String::new(), "Results, ratings and accuracy.", stats_screen),
    ]
}

/// The menu that leads to everything else. A new game of the same kind starts from `next_game`.
pub(in super::super) fn main_menu(scope: Scope, next_game: Record, is_under_way: bool) -> Box<dyn Screen> {
    let next_game_kind = next_game.kind;
    let list = move |cx: &Context| {
        let game = |kind: GameKind, detail, advice| {
            let next_game = next_game.clone();
            let open = opening(move |cx| Box::new(NewGame::of_kind(kind, &next_game, cx)));
            pictured(item(kind.title(), detail, advice, open), kind)
        };
        let (tracker, next_game) = (cx.tracker(), next_game.clone());
        let [lessons, puzzles, record] =
            own_places(&tracker).map(|place| place.map(|open| (opening(open), GameKind::default())));
        let host = opening(move |cx| Box::new(NewGame::for_a_guest(&next_game, cx)));
        let play = [
            game(GameKind::Topsy, "four in a line", "Connect Four, on a board that turns over."),
            game(GameKind::Focus, "stack and capture", "Pile your pieces on top of the others'."),
            game(GameKind::Reef, "grow patterns", "Grow corals to match your cards."),
        ];
        let host = cx
            .services
            .can_host()
            .then(|| item("Host a game", "", "Play a friend far away, over ssh.", host));
        let learn = vec![
            lessons,
            puzzles,
            command("Analysis board", Action::Explore, "Try any move, and see how good it is."),
        ];
        let yours = vec![
            command("Saved games", Action::SavedGames, "Go on with a game, or look back on one."),
            record,
            command("Settings", Action::Settings, SETTINGS_ADVICE),
            command("Quit", Action::Quit, "The game stays saved."),
        ];
        let play: Vec<_> = continuation(is_under_way.then_some(next_game_kind), cx)
            .into_iter()
            .chain(play)
            .chain(host)
            .collect();
        // A newcomer starts on the lessons, which come straight after the ways to play.
        let next = if !is_under_way && cx.services.is_newcomer(&tracker) { play.len() } else { 0 };
        let groups = [("Play", play), ("Learn", learn), ("Yours", yours)];
        let items =
            Vec::from_iter(groups.into_iter().flat_map(|(heading, items)| Item::group(heading, items)));
        Contents { items, next, warning: None }
    };
    let pictures = GameKind::VARIANTS.iter().filter_map(|&kind| face::picture_of(kind)).collect();
    Box::new(Menu { pictures, ..*Menu::open("", scope, list) })
}

/// The menu of a hosted game, which cannot wait. `commands` are those that apply there.
pub(in super::super) fn table_menu(scope: Scope, commands: Vec<Action>) -> Box<dyn Screen> {
    let list = move |_: &Context| {
        let items = [
            ("Chat", Action::Chat, "Say something to the others."),
            ("Rules", Action::Rules, "How to play."),
            ("Invitations", Action::Invitations, "What to send to each guest."),
            ("Settings", Action::Settings, SETTINGS_ADVICE),
            ("New game", Action::NewGame, "It ends this one for your guests."),
            ("Leave", Action::Quit, "The game is kept, and you can come back."),
        ];
        let items =
            items.into_iter().filter(|(_, action, _)| action.is_common() || commands.contains(action));
        Contents {
            items: items.map(|(label, action, advice)| command(label, action, advice)).collect(),
            next: 0,
            warning: None,
        }
    };
    Menu::open("Menu", scope, list)
}

/// The choice for a saved game that was hosted by this plan.
pub(crate) fn host_again_menu(game: OpenGame, plan: Plan) -> Box<dyn Screen> {
    let list = move |_: &Context| {
        let entry = |label, advice, plan| item(label, "", advice, Target::Game(game.clone().into(), plan));
        let items = vec![
            entry("Host it again", "The commands that your guests have will bring them back.", Some(plan)),
            entry(
                "Play it at this keyboard",
                "The guests' seats are played here too, and their clocks run.",
                None,
            ),
        ];
        Contents { items, next: 0, warning: None }
    };
    Menu::open("This game has guests", Scope::Everywhere, list)
}

/// How a course ended, and the ways on from it.
pub(in super::super) fn end_menu(CourseEnd { title, words, next }: CourseEnd) -> Box<dyn Screen> {
    let entry = |&step: &NextStep| item(step.title(), "", "", Target::Step(step));
    let list = move |_: &Context| Contents { items: next.iter().map(entry).collect(), ..Contents::default() };
    Box::new(Menu { words, ..*Menu::open(title, Scope::Everywhere, list) })
}

pub(crate) fn lessons_menu() -> Box<dyn Screen> {
    let list = |cx: &Context| {
        let tracker = cx.tracker();
        let is_done = |lesson: &Lesson| lesson.is_done(tracker.progress());
        let entry = |(lesson, index): (&'static Lesson, usize)| {
            let (detail, advice) = if is_done(lesson) {
                ("done", "You can play it again.")
            } else {
                ("", "It takes about a minute.")
            };
            let entry = item(&lesson.title, detail, advice, opening(move |cx| lesson_screen(lesson, cx)));
            Item { heading: (index == 0).then(|| lesson.game.title()), ..entry }
        };
        let courses = Lesson::all().chunk_by(|one, other| one.game == other.game);
        let items = courses.flat_map(|course| course.iter().zip(0..)).map(entry).collect();
        let next = Lesson::all().iter().position(|lesson| !is_done(lesson)).unwrap_or(0);
        Contents { items, next, warning: tracker.warning() }
    };
    Menu::open("Lessons", Scope::Everywhere, list)
}

pub(crate) fn puzzles_menu() -> Box<dyn Screen> {
    let list = |cx: &Context| {
        let tracker = cx.tracker();
        let (progress, solving) =
            (tracker.progress(), |selection| opening(move |cx| puzzle_screen(selection, cx)));
        let mut items = vec![
            item(
                "Rated puzzles",
                format!("your rating {}", Rating::at_puzzles(progress).plainly()),
                "They follow your rating up and down.",
                solving(Selection::Rated(None)),
            ),
            item(
                "Daily puzzle",
                describe_daily(progress, today()),
                "The same for everyone today.",
                solving(Selection::Daily),
            ),
            item(
                "Streak",
                match progress.streak.filter(|streak| streak.solved > 0) {
                    Some(streak) => format!("at {}, best {}", streak.solved, progress.best_streak),
                    None => format!("best {}", progress.best_streak),
                },
                "Harder each time, until your first error.",
                solving(Selection::Streak),
            ),
            item(
                Selection::Mine.title(),
                describe_own_errors(progress, today()),
                "The missed wins and blunders of your games.",
                solving(Selection::Mine),
            ),
        ];
        let missed = missed_puzzles_due(progress, today()).count();
        items.extend((missed > 0).then(|| {
            let advice = "Another try at those that beat you.";
            item(Selection::Missed.title(), format!("{missed} due"), advice, solving(Selection::Missed))
        }));
        let own = items.iter().position(|item| item.label == Selection::Mine.title());
        let next = own.filter(|_| errors_due(progress, today()) > 0).unwrap_or(0);
        items.extend(Motif::VARIANTS.iter().enumerate().map(|(index, &motif)| {
            let (selection, advice) =
                (Selection::Rated(Some(motif)), format!("In these, {}.", motif.meaning()));
            let entry = item(
                capitalised(motif.title()),
                count(selection.all(today()).len(), "puzzle"),
                advice,
                solving(selection),
            );
            Item { heading: (index == 0).then_some("By idea"), ..entry }
        }));
        Contents { items, next, warning: tracker.warning() }
    };
    Menu::open("Puzzles", Scope::Everywhere, list)
}
