//! Which reader a text needs. A reader is sure, or it asks.
//!
//! RON and SLC are known by their opening. Any other text is normalised once, each of its lines is classified once,
//! and then the [`READERS`] are tried in order.

use std::borrow::Cow;

use super::limits::{Tally, Weight};
use super::lines::Text;
use super::normalise::{Normalised, fenced, normalise};
use super::signs::{self, Signs};
use super::{Cause, Error, Format, Notices, exercise, forum, link, native, slc, sok};
use crate::puzzle::Collection;

/// Levels that a reader found.
pub(super) struct Found {
    pub(super) collection: Collection,
    pub(super) format: Format,
    pub(super) notices: Notices,
}

/// What a reader says of a text.
pub(super) enum Answer {
    NotMine,
    /// Every line that could belong to a board does, and nothing is invented.
    Sure(Found),
    /// What the user is to settle: levels whose faults name what is wrong or missing, or a question.
    Ask(Result<Found, Error>),
}

/// An error is a limit that the text passes.
type Reader = fn(&Text, Tally) -> Result<Answer, Error>;

/// The first that is sure has the text. If none is, the first that asks has it.
const READERS: [Reader; 5] = [sok::answer, link::answer, exercise::answer, signs::answer, sok::answer_last];

#[allow(clippy::ptr_arg)]
pub(super) fn copied_bytes(text: &Cow<str>) -> usize {
    if let Cow::Owned(copy) = text { copy.len() } else { 0 }
}

pub(super) fn is_structured(text: &str) -> bool {
    native::is_ron(text) || slc::is_slc(text)
}

/// Its boards would pass for a program's arrays, and be read without their titles.
fn is_playable_page(text: &str) -> bool {
    text.starts_with("<!doctype html>") && text.contains(r#"<meta name="generator" content="Songshu">"#)
}

pub(super) fn read_text(text: &str, signs: Option<&Signs>, tally: Tally) -> Result<Found, Error> {
    if is_playable_page(text) {
        return Err(Cause::PlayablePage.into());
    }
    let in_fences = if is_structured(text) || sok::is_marked(text) { None } else { fenced(text) };
    let text = in_fences.as_deref().filter(|inside| is_structured(inside)).unwrap_or(text);
    let mut notices = Notices::default();
    let found = if native::is_ron(text) {
        Found { collection: native::read(text, tally)?, format: Format::Ron, notices }
    } else if slc::is_slc(text) {
        Found { collection: slc::read(text, tally, &mut notices)?, format: Format::Slc, notices }
    } else {
        read_free_text(text, signs, tally)?
    };
    if found.collection.levels.is_empty() {
        return Err(Cause::NoLevel.into());
    }
    Weight::of_collection(&found.collection).check()?;
    Ok(found)
}

fn read_free_text(text: &str, given: Option<&Signs>, mut tally: Tally) -> Result<Found, Error> {
    let Normalised { text, forum_notices } = normalise(text);
    tally.hold(|| copied_bytes(&text) + text.lines().count())?;
    let text = Text::new(&text);
    if let Some(given) = given
        && let Some(found) = signs::read_as(&text, given, tally.clone())?
    {
        return Ok(found);
    }
    if let Some(notices) = forum_notices {
        let mut found = sok::read(&text, tally)?;
        forum::merge_repeats(&mut found.collection.levels);
        return Ok(Found { notices: notices.and(found.notices), ..found });
    }
    if sok::is_marked(text.source) {
        return sok::read(&text, tally);
    }
    let mut asked = None;
    for reader in READERS {
        match reader(&text, tally.clone()) {
            Ok(Answer::NotMine) => {}
            Ok(Answer::Sure(found)) => return Ok(found),
            Ok(Answer::Ask(question)) => asked = asked.or(Some(question)),
            Err(error) if error.cause == Cause::OutOfMemory => return Err(error),
            Err(error) => return asked.unwrap_or(Err(error)),
        }
    }
    asked.unwrap_or(Err(Cause::NoLevel.into()))
}
