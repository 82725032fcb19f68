//! What is on each menu.

use strum::VariantArray;

use super::{Contents, Item, Menu, Target};
use crate::bots::Motif;
use crate::record::Record;
use crate::runner::Plan;
use crate::store::OpenGame;
use crate::text::capitalised;
use crate::training::{Lesson, Rating, Selection, describe_daily, today};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Scope};
use crate::tui::screens::new_game::NewGame;
use crate::tui::screens::{Screen, lesson_screen, puzzle_screen, stats_screen};

fn opening(open: impl Fn(&Context) -> Option<Box<dyn Screen>> + 'static) -> Target {
    Target::Screen(Box::new(open))
}

/// The front door. A hosted game would start from `next_game`.
pub(in super::super) fn main_menu(scope: Scope, next_game: Record, cx: &Context) -> Box<dyn Screen> {
    let is_new = cx.services.is_newcomer();
    let list = move |cx: &Context| {
        let (tracker, next_game) = (cx.tracker(), next_game.clone());
        let command =
            |label, action, advice| Item::new(label, cx.key(action), advice, Target::Action(action));
        let done = Lesson::all().iter().filter(|lesson| lesson.is_done(tracker.progress())).count();
        let host = opening(move |cx| Some(Box::new(NewGame::for_a_guest(&next_game, cx))));
        let items = [
            Some(command(
                "New game",
                Action::NewGame,
                "Topsy-Turvy, Focus or Reef, with people or the computer.",
            )),
            cx.services
                .can_host()
                .then(|| Item::new("Host a game", "", "Play a friend far away. They need only ssh.", host)),
            Some(Item::new(
                "Lessons",
                format!("{done} of {} done", Lesson::all().len()),
                "One idea at a time, learned by making the move.",
                opening(|cx| Some(lessons_menu(cx))),
            )),
            Some(Item::new(
                "Puzzles",
                format!("daily: {}", describe_daily(tracker.progress(), today())),
                "Wins and saves, every one proven.",
                opening(|cx| Some(puzzles_menu(cx))),
            )),
            Some(command("Analysis board", Action::Explore, "Try any move, with live evaluation.")),
            Some(command("Saved games", Action::SavedGames, "Go on with a game, or look back on one.")),
            Some(Item::new(
                "Your record",
                "",
                "Results, ratings and accuracy.",
                opening(|cx| Some(stats_screen(cx))),
            )),
            Some(command("Help", Action::Help, "The rules, and every key.")),
            Some(command("Quit", Action::Quit, "The game stays saved.")),
        ];
        let items: Vec<Item> = items.into_iter().flatten().collect();
        let lessons = items.iter().position(|item| item.label == "Lessons");
        Contents { next: lessons.filter(|_| is_new).unwrap_or(0), items, warning: None }
    };
    Menu::open("Menu", scope, list, cx)
}

/// The choice for a saved game that was hosted by this plan.
pub(crate) fn host_again_menu(game: OpenGame, plan: Plan, cx: &Context) -> Box<dyn Screen> {
    let list = move |_: &Context| {
        let item =
            |label, advice, plan| Item::new(label, "", advice, Target::Game(game.clone().into(), plan));
        let items = vec![
            item("Host it again", "The commands that your guests have will bring them back.", Some(plan)),
            item(
                "Play it at this keyboard",
                "The guests' seats are played here too, and their clocks run.",
                None,
            ),
        ];
        Contents { items, next: 0, warning: None }
    };
    Menu::open("This game has guests", Scope::Everywhere, list, cx)
}

pub(crate) fn lessons_menu(cx: &Context) -> Box<dyn Screen> {
    let list = |cx: &Context| {
        let tracker = cx.tracker();
        let is_done = |lesson: &Lesson| lesson.is_done(tracker.progress());
        let item = |(lesson, index): (&'static Lesson, usize)| {
            let (detail, advice) = if is_done(lesson) {
                ("done", "You can play it again.")
            } else {
                ("", "It takes about a minute.")
            };
            let item = Item::new(&lesson.title, detail, advice, opening(move |cx| lesson_screen(lesson, cx)));
            Item { heading: (index == 0).then(|| lesson.game.title()), ..item }
        };
        let courses = Lesson::all().chunk_by(|one, other| one.game == other.game);
        let items = courses.flat_map(|course| course.iter().zip(0..)).map(item).collect();
        let next = Lesson::all().iter().position(|lesson| !is_done(lesson)).unwrap_or(0);
        Contents { items, next, warning: tracker.warning() }
    };
    Menu::open("Lessons", Scope::Everywhere, list, cx)
}

pub(crate) fn puzzles_menu(cx: &Context) -> Box<dyn Screen> {
    let list = |cx: &Context| {
        let tracker = cx.tracker();
        let (progress, solving) =
            (tracker.progress(), |selection| opening(move |cx| puzzle_screen(selection, cx)));
        let mut items = vec![
            Item::new(
                "Rated puzzles",
                format!("your rating {}", Rating::at_puzzles(progress)),
                "They follow your rating up and down.",
                solving(Selection::Rated(None)),
            ),
            Item::new(
                "Daily puzzle",
                describe_daily(progress, today()),
                "The same for everyone today.",
                solving(Selection::Daily),
            ),
            Item::new(
                "Streak",
                format!("best {}", progress.best_streak),
                "Harder each time, until your first error.",
                solving(Selection::Streak),
            ),
        ];
        items.extend(Motif::VARIANTS.iter().enumerate().map(|(index, &motif)| {
            let (selection, advice) =
                (Selection::Rated(Some(motif)), format!("In these, {}.", motif.meaning()));
            let item = Item::new(
                capitalised(motif.words()),
                selection.all(today()).len().to_string(),
                advice,
                solving(selection),
            );
            Item { heading: (index == 0).then_some("By motif"), ..item }
        }));
        Contents { items, next: 0, warning: tracker.warning() }
    };
    Menu::open("Puzzles", Scope::Everywhere, list, cx)
}
