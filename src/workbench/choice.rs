//! What the user chooses or sets, where a command alone does not say it.

use std::path::PathBuf;

use super::comparison::{Entrant, Measure};
use super::{Command, Lesson, Overlay, Tab, Teaching, Theme, Workbench, Workspace, file_name};
use crate::builtin::FIRST_OPENED;
use crate::format::ENCODINGS;
use crate::i18n::{self, Language, one_line, t};
use crate::solver::{Heuristic, Method, Objective, Optimisations};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    Workspace(Workspace),
    Tab(Tab),
    CloseWelcome,

    Recent(PathBuf),
    /// By its place among the built-in collections.
    BuiltIn(usize),
    Encoding(&'static str),

    CopyLevelAs(SharedForm),

    /// `None` follows the system.
    Theme(Option<Theme>),
    Language(Option<Language>),
    /// `None` is our own artwork.
    Skin(Option<PathBuf>),
    AddSkin,
    Speed(f64),

    Objective(Objective),
    Method(Method),
    TimeLimitSeconds(f64),
    MemoryLimitMib(usize),
    Overlay(Overlay),

    MapsFatalPushes(bool),

    Lesson(Lesson),
    Teaching(Teaching),
    StudyMethod(Method),
    Heuristic(Heuristic),
    Optimisations(Optimisations),
    /// Whether a search takes part in the comparison.
    Entrant(Entrant, bool),
    Plotted(Measure),
    LogScale(bool),
}

/// How one level is passed on to people who do not use Songshu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SharedForm {
    Link,
    ForumText,
}

/// One line of a submenu.
pub(crate) struct Offer {
    pub(crate) label: String,
    /// `None` for one that is no switch.
    pub(crate) is_on: Option<bool>,
    pub(crate) choice: Choice,
}

impl Offer {
    fn plain(label: String, choice: Choice) -> Self {
        Self { label, is_on: None, choice }
    }

    fn switch(label: String, is_on: bool, choice: Choice) -> Self {
        Self { label, is_on: Some(is_on), choice }
    }
}

impl Workbench {
    /// What `command` lets the user choose from; `None` for one that acts at once.
    pub(crate) fn offers(&self, command: Command) -> Option<Vec<Offer>> {
        let settings = self.settings();
        Some(match command {
            Command::OpenRecent => {
                // Files of one name are told apart by their folders.
                let offer = |path: &PathBuf| {
                    let folder = path.parent().map(file_name).unwrap_or_default();
                    Offer::plain(one_line(&format!("{}  ({folder})", file_name(path))), Choice::Recent(path.clone()))
                };
                settings.recent_files.iter().map(offer).collect()
            }
            Command::OpenBuiltIn => {
                let titles = super::file::built_in().iter().map(|collection| collection.about.title.clone());
                let mut titles = Vec::from_iter(titles.enumerate());
                titles.sort_by_key(|&(index, _)| index != FIRST_OPENED);
                titles.into_iter().map(|(index, title)| Offer::plain(title, Choice::BuiltIn(index))).collect()
            }
            Command::Reopen => {
                ENCODINGS.iter().map(|&name| Offer::plain(name.into(), Choice::Encoding(name))).collect()
            }
            Command::CopyAs => vec![
                Offer::plain(t!("shared-link"), Choice::CopyLevelAs(SharedForm::Link)),
                Offer::plain(t!("shared-forum"), Choice::CopyLevelAs(SharedForm::ForumText)),
            ],
            Command::Theme => {
                let offer = |label, theme| Offer::switch(label, settings.theme == theme, Choice::Theme(theme));
                vec![
                    offer(t!("system-default"), None),
                    offer(t!("theme-light"), Some(Theme::Light)),
                    offer(t!("theme-dark"), Some(Theme::Dark)),
                ]
            }
            Command::Language => {
                let offer = |label, tongue| Offer::switch(label, settings.language == tongue, Choice::Language(tongue));

                vec![
                    offer(t!("system-default"), None),
                    offer("English".into(), Some(Language::English)),
                    offer("Chinese".into(), Some(Language::Chinese)),
                ]
            }
            Command::Skin => {
                let offer = |label, skin| Offer::switch(label, settings.skin == skin, Choice::Skin(skin));
                let added = settings.skins.iter().map(|path| offer(one_line(&file_name(path)), Some(path.clone())));
                let add = Offer::plain(self.label(Command::AddSkin), Choice::AddSkin);
                [offer(t!("skin-own"), None)].into_iter().chain(added).chain([add]).collect()
            }
            Command::Overlay => {
                let offer = |&overlay: &Overlay| {
                    let is_on = self.stage().overlay() == overlay;
                    Offer::switch(i18n::name("overlay", &overlay), is_on, Choice::Overlay(overlay))
                };
                self.kind().overlays().iter().map(offer).collect()
            }
            Command::OpenLesson => {
                let lessons = <Lesson as strum::VariantArray>::VARIANTS.iter();
                lessons.map(|&lesson| Offer::plain(lesson.title(), Choice::Lesson(lesson))).collect()
            }
            _ => return None,
        })
    }
}
