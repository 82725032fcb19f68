//! The lessons in `assets/lessons`, as a course for each game.

use std::sync::LazyLock;

use serde::Deserialize;
use strum::VariantArray;

use super::exercise::{Exercise, Script};
use super::practice::{Caption, Course, Mark, Practice};
use super::{CourseEnd, NextStep, Selection, Tracker};
use crate::games::GameKind;
use crate::record::Record;
use crate::rules::{Message, Numbering, message};
use crate::store::Progress;
use crate::text::{list, quote};

/// In the order of the games.
const FILES: [&str; 3] = [
    include_str!("../../assets/lessons/topsy-turvy.toml"),
    include_str!("../../assets/lessons/focus.toml"),
    include_str!("../../assets/lessons/reef.toml"),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LessonFile {
    /// What each exercise's record begins with.
    header: String,
    lesson: Vec<Lesson>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    /// Progress is kept by it, so it never changes.
    pub(crate) id: String,
    pub(crate) title: String,
    #[serde(skip)]
    pub(crate) game: GameKind,
    exercise: Vec<Part>,
}

/// One exercise of a lesson, as its file has it.
#[derive(Debug, Deserialize)]
struct Part {
    /// A record, with columns from 0.
    start: String,
    solution: String,
    tasks: Vec<String>,
    praise: String,
    #[serde(flatten)]
    script: Script,
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("there is no lesson {}; give a game, or one of {}", quote(.0), list(Lesson::all().iter().map(|lesson| &lesson.id)))]
pub(crate) struct UnknownLesson(String);

impl Lesson {
    /// Game by game. A test checks that every file reads.
    pub(crate) fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            let files = GameKind::VARIANTS
                .iter()
                .zip(FILES)
                .filter_map(|(&game, text)| Some((game, toml::from_str(text).ok()?)));
            let lessons = files.flat_map(|(game, LessonFile { header, lesson })| {
                lesson.into_iter().map(move |mut lesson| {
                    lesson.exercise.iter_mut().for_each(|part| part.start.insert_str(0, &header));
                    Lesson { game, ..lesson }
                })
            });
            lessons.collect()
        });
        &ALL
    }

    pub(crate) fn is_done(&self, progress: &Progress) -> bool {
        progress.lessons.contains(&self.id)
    }

    pub(super) fn with_id(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|lesson| lesson.id == id)
    }

    /// The one with that id, or else the first that is not done, of that game or of any.
    pub(crate) fn choose(name: Option<&str>, progress: &Progress) -> Result<&'static Self, UnknownLesson> {
        let name = name.unwrap_or_default().trim();
        let is_named = |lesson: &&Self| {
            name.is_empty()
                || [&lesson.id, &lesson.title, lesson.game.name()]
                    .iter()
                    .any(|own| own.eq_ignore_ascii_case(name))
        };
        let named = Self::all().iter().filter(is_named);
        named.min_by_key(|lesson| lesson.is_done(progress)).ok_or_else(|| UnknownLesson(name.into()))
    }

    /// It goes on through the rest of its game's lessons.
    pub(crate) fn start(
        &self,
        numbering: Option<Numbering>,
        tracker: Tracker,
    ) -> Result<Practice, CourseEnd> {
        let lessons: Vec<_> = Self::all().iter().filter(|lesson| lesson.game == self.game).collect();
        let first = lessons.iter().position(|lesson| lesson.id == self.id).unwrap_or(0);
        Practice::new(
            Box::new(Lessons { lessons, lesson: first, part: None, was_shown: false, numbering }),
            tracker,
        )
    }
}

struct Lessons {
    lessons: Vec<&'static Lesson>,
    lesson: usize,
    /// `None` before the first.
    part: Option<usize>,
    /// Whether this part's solution was asked for.
    was_shown: bool,
    numbering: Option<Numbering>,
}

impl Lessons {
    fn is_at_the_last_part(&self) -> bool {
        self.part.is_some_and(|part| part + 1 == self.lessons[self.lesson].exercise.len())
    }
}

impl Course for Lessons {
    fn next_exercise(&mut self, _: &mut Tracker) -> Option<Exercise> {
        let (lesson, part) = match self.part {
            _ if self.is_at_the_last_part() => (self.lesson + 1, 0),
            part => (self.lesson, part.map_or(0, |part| part + 1)),
        };
        let Part { start, solution, tasks, praise, script } = self.lessons.get(lesson)?.exercise.get(part)?;
        (self.lesson, self.part, self.was_shown) = (lesson, Some(part), false);
        let mut record = Record::parse(start.as_bytes()).ok()?;
        record.numbering = self.numbering;
        let (session, _) = record.open().ok()?;
        let read = |text| session.live().position().read_move(Numbering::FromZero, text).ok();
        let solution = solution.split_whitespace().map(read).collect::<Option<_>>()?;
        let (tasks, praise) =
            (tasks.iter().map(|task| Message::from(task.as_str())).collect(), praise.as_str().into());
        Some(Exercise { session, solution, tasks, praise, script: script.clone(), error: None })
    }

    fn note(&mut self, mark: Mark, tracker: &mut Tracker) {
        self.was_shown = mark == Mark::GaveUp;
        if mark == Mark::Solved && self.is_at_the_last_part() {
            tracker.change(|progress| progress.lessons.extend([self.lessons[self.lesson].id.clone()]));
        }
    }

    fn end(&self, tracker: &Tracker) -> CourseEnd {
        let (progress, game) = (tracker.progress(), self.lessons[self.lesson].game);
        let undone = Vec::from_iter(self.lessons.iter().copied().filter(|lesson| !lesson.is_done(progress)));
        let puzzles = (game == GameKind::Topsy).then_some(NextStep::Puzzles(Selection::Rated(None)));
        let next = [NextStep::game(progress, game)].into_iter().chain(puzzles);
        let (all, done) = (self.lessons.len(), self.lessons.len() - undone.len());
        CourseEnd {
            title: "Lessons",
            words: format!("That was the last lesson of {}. You have done {done} of {all}.", game.title()),
            next: next.chain(undone.first().copied().map(NextStep::Lesson)).collect(),
        }
    }

    fn caption(&self, _: &Tracker) -> Caption {
        let (Lesson { title, exercise, .. }, count) = (self.lessons[self.lesson], self.lessons.len());
        let part = self
            .part
            .filter(|_| exercise.len() > 1)
            .map(|part| format!(", part {} of {}", part + 1, exercise.len()));
        let is_undone = self.was_shown && self.is_at_the_last_part();
        let afterword = is_undone.then_some("It counts as done once you solve it yourself.");
        Caption {
            title: "Lesson",
            subtitle: message![title, part],
            standing: format!("{} of {count}", self.lesson + 1).into(),
            afterword: afterword.into(),
            ..Caption::default()
        }
    }
}
