//! The skin in use, and loading another in the background.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Outbox, Scheduler, Settings, Task, Urgency, explain, file_name};
use crate::format;
use crate::i18n::{sentence, t};
use crate::picture::{Skin, SkinError};

enum Failure {
    File(format::Error),
    Picture(SkinError),
}

#[derive(Default)]
pub(crate) struct Skins {
    loaded: Option<(PathBuf, Arc<Skin>)>,
    loading: Option<(PathBuf, Task<Result<Skin, Failure>>)>,
}

impl Skins {
    /// Starts loading the skin that is remembered.
    pub(super) fn new(settings: &Settings, scheduler: &Scheduler) -> Self {
        let mut skins = Self::default();
        if let Some(path) = &settings.skin {
            skins.load(path.clone(), scheduler);
        }
        skins
    }

    /// `None` stands for our own artwork.
    pub(crate) fn skin(&self) -> Option<&Arc<Skin>> {
        self.loaded.as_ref().map(|(_, skin)| skin)
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.loaded.as_ref().map(|(path, _)| path.as_path())
    }

    pub(super) fn load(&mut self, path: PathBuf, scheduler: &Scheduler) {
        let path = std::path::absolute(&path).unwrap_or(path);
        let source = path.clone();
        let task = scheduler.compute(Urgency::Prompt, move |_| {
            Skin::from_image(&format::open_image(&source, None).map_err(Failure::File)?).map_err(Failure::Picture)
        });
        self.loading = Some((path, task));
    }

    pub(crate) fn use_own_artwork(&mut self, settings: &mut Settings) {
        (*self, settings.skin) = (Self::default(), None);
    }

    /// A skin that fails to load leaves the artwork as it is. One whose file cannot be read leaves the list.
    pub(super) fn update(&mut self, settings: &mut Settings, outbox: &mut Outbox) {
        let Some((path, task)) = self.loading.take_if(|(_, task)| !task.is_running()) else { return };
        let mut complain = |cause| {
            let is_remembered = self.loaded.is_none() && settings.skin.as_ref() == Some(&path);
            let place = path.display().to_string();
            let detail = if is_remembered { t!("error-skin-gone", path = place, cause = cause) } else { cause };
            outbox.complain(t!("error-skin", name = file_name(&path)), detail)
        };
        match task.into_result() {
            Some(Ok(skin)) => self.loaded = Some((path, skin.into())),
            Some(Err(Failure::File(error))) => {
                complain(explain(&error));
                settings.skins.retain(|listed| *listed != path);
            }
            Some(Err(Failure::Picture(error))) => complain(sentence("skin", &error)),
            None => {}
        }
        // A path that is not text would keep all the settings from being stored.
        settings.skin = self.path().filter(|path| path.to_str().is_some()).map(Path::to_owned);
        settings.list_skin();
    }
}
