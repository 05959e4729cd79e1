//! What Learn is about: a lesson or the user's own level, and the way in which the search is shown.

use serde::Serialize;
use strum::VariantArray;

use super::Settings;
use super::comparison::Entrant;
use crate::editor::Document;
use crate::i18n;
use crate::puzzle::Collection;
use crate::solver::{Heuristic, Method, Optimisations};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Teaching {
    #[default]
    Stepper,
    Wave,
    Comparison,
}

/// In the order in which they are taught.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Lesson {
    BreadthFirst,
    Wave,
    VisitedSet,
    DeadEnds,
    DepthFirst,
    AStar,
    Heuristics,
}

impl Lesson {
    pub(crate) fn title(self) -> String {
        i18n::name("lesson", &self)
    }

    pub(crate) fn explanation(self) -> String {
        i18n::name("about-lesson", &self)
    }

    pub(crate) fn next(self) -> Option<Self> {
        Self::VARIANTS.get(self as usize + 1).copied()
    }

    pub(crate) fn previous(self) -> Option<Self> {
        Some(Self::VARIANTS[(self as usize).checked_sub(1)?])
    }

    /// The title of its level among the built-in ones.
    fn level(self) -> &'static str {
        match self {
            Self::BreadthFirst => "First steps",
            Self::Wave => "Hedges",
            Self::VisitedSet => "Going in circles",
            Self::DeadEnds => "Rabbit warren",
            Self::DepthFirst => "The long way home",
            Self::AStar => "Open country",
            Self::Heuristics => "Eight tiles",
        }
    }

    /// How it opens, and the method that its stepper uses.
    fn opening(self) -> (Teaching, Method) {
        match self {
            Self::BreadthFirst => (Teaching::Stepper, Method::Bfs),
            Self::Wave => (Teaching::Wave, Method::Bfs),
            Self::VisitedSet | Self::DeadEnds => (Teaching::Comparison, Method::Bfs),
            Self::DepthFirst => (Teaching::Comparison, Method::Dfs),
            Self::AStar | Self::Heuristics => (Teaching::Comparison, Method::AStar),
        }
    }

    /// The searches that it compares.
    fn entrants(self) -> &'static [Entrant] {
        const PLAIN: Entrant = Entrant::Method(Method::Bfs);
        match self {
            Self::BreadthFirst | Self::Wave => &[PLAIN, Entrant::Method(Method::Bidirectional)],
            Self::VisitedSet => &[PLAIN, Entrant::WithoutVisitedSet],
            Self::DeadEnds => &[PLAIN, Entrant::WithoutFilling],
            Self::DepthFirst => &[PLAIN, Entrant::Method(Method::Dfs)],
            Self::AStar => &[PLAIN, Entrant::AStar(Heuristic::Manhattan)],
            Self::Heuristics => {
                &[PLAIN, Entrant::AStar(Heuristic::MisplacedTiles), Entrant::AStar(Heuristic::Manhattan)]
            }
        }
    }
}

/// The lessons have a document of their own, which is never edited. So Learn never puts the user's file away.
pub(crate) struct Classroom {
    /// A level for each lesson.
    levels: Document,
    is_on_lesson: bool,
    /// Whether Learn has been shown yet.
    has_begun: bool,
    teaching: Teaching,
    /// The searches that the user last compared on a level of their own.
    own_entrants: Vec<Entrant>,
}

impl Classroom {
    pub(super) fn new() -> Self {
        let level_of = |lesson: &Lesson| {
            let mut levels = super::file::built_in().iter().flat_map(|collection| &collection.levels);
            levels.find(|level| level.about.title == lesson.level()).expect("each lesson's level is built in").clone()
        };
        let levels = Document::new(Collection::new(Lesson::VARIANTS.iter().map(level_of).collect()));
        Self { levels, is_on_lesson: true, has_begun: false, teaching: Teaching::default(), own_entrants: Vec::new() }
    }

    /// `None` while the user's own level is studied.
    pub(crate) fn lesson(&self) -> Option<Lesson> {
        self.is_on_lesson.then(|| Lesson::VARIANTS[self.levels.current()])
    }

    /// With the lesson's level as the current one.
    pub(super) fn document(&self) -> Option<&Document> {
        self.is_on_lesson.then_some(&self.levels)
    }

    pub(crate) fn teaching(&self) -> Teaching {
        self.teaching
    }

    pub(super) fn set_teaching(&mut self, teaching: Teaching) {
        self.teaching = teaching;
    }

    /// The searches that a comparison begins with.
    pub(super) fn entrants(&self) -> &[Entrant] {
        self.lesson().map_or(&self.own_entrants, |lesson| lesson.entrants())
    }

    pub(super) fn remember_entrants(&mut self, entrants: Vec<Entrant>) {
        if !self.is_on_lesson {
            self.own_entrants = entrants;
        }
    }

    /// Sets the method and the switches as its explanation has them.
    pub(super) fn open(&mut self, lesson: Lesson, settings: &mut Settings) {
        self.levels.select(lesson as usize);
        self.is_on_lesson = true;
        (self.teaching, settings.study_method) = lesson.opening();
        settings.optimisations = Optimisations::default();
    }

    /// The first time, Learn opens on the first lesson. After that it is as it was left.
    pub(super) fn enter(&mut self, settings: &mut Settings) {
        let has_begun = std::mem::replace(&mut self.has_begun, true);
        if let Some(lesson) = self.lesson().filter(|_| !has_begun) {
            self.open(lesson, settings);
        }
    }

    pub(super) fn leave_lessons(&mut self) {
        self.is_on_lesson = false;
    }
}
