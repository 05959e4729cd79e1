//! What the parts have to tell the user and the window system.

use std::path::PathBuf;
use std::time::Duration;

use image::RgbImage;

use super::{Command, Destination, Intent, Purpose, Reread, SavePlan};
use crate::editor::{Entry, Point, Revision};
use crate::format::{Loss, SignQuestion};
use crate::i18n::t;
use crate::picture::Pixmap;
use crate::search::Stop;
use crate::storage::Orphan;

const LEAST_NOTICE_TIME: Duration = Duration::from_secs(4);
const READING_TIME_A_LETTER: Duration = Duration::from_millis(67);

/// Something that only the window system can do.
pub(crate) enum Request {
    Close,
    ChooseFile(Purpose),
    Copy(String),
    CopyPicture(Pixmap),
    Paste,
    Zoom(f32),
    Fit,
    /// Scroll the board until this point is in view.
    Reveal(Point),
    FocusSearch,
    FocusTitle,
}

/// A dialog to be opened, with what it is about.
pub(crate) enum Prompt {
    /// The one that belongs to this command.
    For(Command),
    /// Something went wrong, and nothing was lost.
    Complaint {
        title: String,
        detail: String,
    },
    /// There is unsaved work in the way of the intent.
    Unsaved(Intent),
    /// Saving would rewrite another program's file, or leave these things out.
    Lossy(SavePlan, Vec<Loss>),
    ChangedOnDisk(SavePlan),
    Replace(Purpose, PathBuf),
    /// The copies that other runs left behind, in the order to offer them.
    Recover(Vec<Orphan>),
    /// With the state of the open document that the user agreed to put away for it.
    NewFile(Revision),
    /// The levels of another file, to pick from.
    Append(Vec<Entry>),
    /// A text can be read in more than one way.
    Signs(Box<SignQuestion>, Reread),
    /// A picture to read a level from, with a copy that is small enough to be shown.
    Picture {
        image: RgbImage,
        preview: RgbImage,
        title: String,
        destination: Destination,
    },
}

/// Why a search ended early, as part of a sentence.
pub(crate) fn stop_reason(cause: Stop) -> String {
    match cause {
        Stop::Time => t!("stop-time"),
        Stop::Memory => t!("stop-memory"),
        Stop::GaveUp => t!("stop-gave-up"),
        Stop::TooLarge => t!("stop-too-large"),
        Stop::Cancelled => t!("stop-cancelled"),
    }
}

/// A passing message.
struct Notice {
    text: String,
    time_left: Duration,
    /// Whether it goes when another level is shown.
    is_of_level: bool,
}

#[derive(Default)]
pub(crate) struct Outbox {
    notice: Option<Notice>,
    prompts: Vec<Prompt>,
    has_open_dialog: bool,
    requests: Vec<Request>,
}

impl Outbox {
    pub(crate) fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Opens a dialog on top of any that is open.
    pub(super) fn ask(&mut self, prompt: Prompt) {
        self.prompts.push(prompt);
    }

    pub(super) fn complain(&mut self, title: String, detail: String) {
        self.ask(Prompt::Complaint { title, detail });
    }

    /// Whether a dialog is open, or about to be.
    pub(super) fn is_asking(&self) -> bool {
        self.has_open_dialog || !self.prompts.is_empty()
    }

    /// Gives the dialogs to open. The window says whether it `has_open_dialog` already.
    pub(super) fn take_prompts(&mut self, has_open_dialog: bool) -> Vec<Prompt> {
        self.has_open_dialog = has_open_dialog || !self.prompts.is_empty();
        std::mem::take(&mut self.prompts)
    }

    /// The notice, and how much longer it stays.
    pub(crate) fn notice(&self) -> Option<(&str, Duration)> {
        self.notice.as_ref().map(|notice| (notice.text.as_str(), notice.time_left))
    }

    pub(crate) fn notify(&mut self, text: String) {
        self.post(text, true);
    }

    /// As [`Outbox::notify`], for something that holds whichever level is shown.
    pub(crate) fn announce(&mut self, text: String) {
        self.post(text, false);
    }

    fn post(&mut self, text: String, is_of_level: bool) {
        let time_left = LEAST_NOTICE_TIME.max(READING_TIME_A_LETTER * text.chars().count() as u32);
        self.notice = Some(Notice { text, time_left, is_of_level });
    }

    pub(super) fn leave_level(&mut self) {
        self.notice.take_if(|notice| notice.is_of_level);
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.notice = self
            .notice
            .take()
            .and_then(|notice| Some(Notice { time_left: notice.time_left.checked_sub(elapsed)?, ..notice }));
    }
}
