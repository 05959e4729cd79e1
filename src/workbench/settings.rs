//! What is remembered between runs.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ron::value::RawValue;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::analysis::Count;
use crate::i18n::Language;
use crate::puzzle::Kind;
use crate::solver::{Heuristic, Method, Objective, Optimisations, Options};

const RECENT_FILES: usize = 10;
const SKINS_LISTED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Theme {
    Light,
    Dark,
}

/// A field that a stored copy lacks takes its default, so settings from any release keep loading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// `None` follows the system.
    pub(crate) theme: Option<Theme>,
    /// `None` follows the system.
    pub(crate) language: Option<Language>,
    /// What Solve looks for, and so what the timeline, the list and the maps count.
    pub(crate) objective: Objective,
    /// For Solve: breadth-first or automatic.
    pub(crate) method: Method,
    /// For Learn, as are the two below.
    pub(crate) study_method: Method,
    pub(crate) optimisations: Optimisations,
    /// For A*. `None` is the strongest for the puzzle.
    pub(crate) heuristic: Option<Heuristic>,
    /// 0 means none.
    pub(crate) time_limit_seconds: f64,
    /// For all background work together.
    pub(crate) memory_limit_mib: usize,
    pub(crate) live_verdict: bool,

    pub(crate) hide_spoilers: bool,
    pub(crate) show_path: bool,
    pub(crate) show_levels: bool,
    pub(crate) warn_of_fatal_pushes: bool,
    /// A multiple of normal playback speed.
    pub(crate) speed: f64,
    /// Newest first.
    pub(crate) recent_files: Vec<PathBuf>,
    /// `None` is our own artwork.
    pub(crate) skin: Option<PathBuf>,
    /// Those to choose from, the last one added first.
    pub(crate) skins: Vec<PathBuf>,
    /// Whether the workspaces have been offered.
    pub(crate) is_welcomed: bool,
    /// Random. It is in each report that Play exports, so that a later one takes the place of an earlier.
    pub(crate) tester: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: None,
            language: None,
            objective: Objective::Moves,
            method: Method::Bfs,
            study_method: Method::Bfs,
            optimisations: Optimisations::default(),
            heuristic: None,
            time_limit_seconds: 60.0,
            memory_limit_mib: 2048,
            live_verdict: true,

            hide_spoilers: false,
            show_path: true,
            show_levels: true,
            warn_of_fatal_pushes: true,
            speed: 1.0,
            recent_files: Vec::new(),
            skin: None,
            skins: Vec::new(),
            is_welcomed: false,
            tester: None,
        }
    }
}

/// The fields of a stored copy, each as its own text: `name:value`.
struct Fields(Vec<String>);

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Settings", &[], Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("settings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = fields.next_entry::<String, Box<RawValue>>()? {
            self.0.push(format!("{name}:{value}"));
        }
        Ok(self)
    }
}

impl Settings {
    pub(crate) const SOLVE_METHODS: [Method; 2] = [Method::Bfs, Method::Auto];

    /// Reads a stored copy. A value that this release does not know, or cannot use, costs only its own setting.
    pub(crate) fn from_stored(text: &str) -> Self {
        let parse = |fields: &[String]| ron::from_str::<Self>(&format!("({})", fields.join(","))).ok();
        let mut usable = Vec::new();
        for field in ron::from_str(text).map_or(Vec::new(), |Fields(fields)| fields) {
            usable.push(field);
            if !parse(&usable).is_some_and(|settings| settings.is_in_range()) {
                usable.pop();
            }
        }
        let mut settings = parse(&usable).unwrap_or_default();
        // Earlier releases had one method for solving and for teaching.
        if !Self::SOLVE_METHODS.contains(&settings.method) {
            settings.study_method = std::mem::replace(&mut settings.method, Method::Bfs);
        }
        settings
    }

    fn is_in_range(&self) -> bool {
        self.time_limit_seconds >= 0.0 && self.memory_limit_mib > 0 && self.speed > 0.0 && self.speed.is_finite()
    }

    /// For Solve. The switches are for learning, so here they are all on.
    pub(super) fn options(&self, method: Method) -> Options {
        Options {
            objective: self.objective,
            method,
            time_limit: self.time_limit(),
            memory_limit_bytes: self.memory_limit_bytes(),
            threads: crate::search::threads::core_count(),
            ..Options::default()
        }
    }

    pub(crate) fn count(&self, kind: Kind) -> Count {
        Count::first_of(self.objective).for_kind(kind)
    }

    /// Only what the stepper's search depends on.
    pub(super) fn stepper_options(&self) -> Options {
        let Self { study_method: method, optimisations, heuristic, .. } = *self;
        Options { method, optimisations, heuristic, ..Options::default() }
    }

    pub(super) fn time_limit(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.time_limit_seconds).ok().filter(|limit| !limit.is_zero())
    }

    pub(super) fn memory_limit_bytes(&self) -> usize {
        self.memory_limit_mib.saturating_mul(1 << 20)
    }

    /// A path that is not text is left out, since it would keep all the settings from being stored.
    pub(super) fn remember(&mut self, path: &Path) {
        if path.to_str().is_some() {
            self.recent_files.retain(|recent| recent != path);
            self.recent_files.insert(0, path.to_owned());
            self.recent_files.truncate(RECENT_FILES);
        }
    }

    /// Adds the skin in use to the list, where it then keeps its place.
    pub(super) fn list_skin(&mut self) {
        if let Some(path) = self.skin.clone().filter(|path| !self.skins.contains(path)) {
            self.skins.insert(0, path);
            self.skins.truncate(SKINS_LISTED);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_RELEASE: &str = include_str!("../../tests/formats/settings-v1.ron");

    #[test]
    fn one_bad_value_costs_one_setting() {
        let (whole, default) = (Settings::from_stored(FIRST_RELEASE), Settings::default());
        let cases = [
            ("method:auto", "method:newer", Settings { method: default.method, ..whole.clone() }),
            ("method:auto", "method:beam(width:3)", Settings { method: default.method, ..whole.clone() }),
            ("Some(Dark)", "Some(Sepia)", Settings { theme: None, ..whole.clone() }),
            ("speed:4.0", "speed:\"fast\"", Settings { speed: default.speed, ..whole.clone() }),
            ("speed:4.0", "speed:0.0", Settings { speed: default.speed, ..whole.clone() }),
            ("speed:4.0", "speed:4.0,sound:(on:true),speed:1.0", whole.clone()),
        ];
        for (good, bad, expected) in cases {
            assert_eq!(Settings::from_stored(&FIRST_RELEASE.replace(good, bad)), expected, "{bad}");
        }
        assert_eq!(Settings::from_stored("not settings"), default);
    }

    #[test]
    fn a_stored_teaching_method_goes_to_learn() {
        let settings = Settings::from_stored(&FIRST_RELEASE.replace("method:auto", "method:dfs"));
        assert_eq!((settings.method, settings.study_method), (Method::Bfs, Method::Dfs));
    }

    #[test]
    fn the_first_releases_settings_load_whole() {
        let stored = Settings::from_stored(FIRST_RELEASE);
        let expected = Settings {
            theme: Some(Theme::Dark),
            language: Some(Language::Chinese),
            objective: Objective::PushesMoves,
            method: Method::Auto,
            study_method: Method::Bfs,
            optimisations: Optimisations { fill_dead_ends: false, ..Optimisations::default() },
            heuristic: None,
            time_limit_seconds: 2.5,
            memory_limit_mib: 512,
            live_verdict: false,

            hide_spoilers: true,
            show_path: false,
            show_levels: false,
            warn_of_fatal_pushes: false,
            speed: 4.0,
            recent_files: vec!["levels/mine.ron".into()],
            skin: None,
            skins: Vec::new(),
            is_welcomed: false,
            tester: None,
        };
        assert_eq!(stored, expected);
        assert_eq!(Settings::from_stored(&ron::to_string(&expected).unwrap()), expected);
    }
}
