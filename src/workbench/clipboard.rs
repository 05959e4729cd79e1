//! What copied and pasted text stands for.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Outbox, Prompt, Request, Reread, Scheduler, Task, Urgency};
use crate::editor::{Entry, Revision, Snapshot};
use crate::format::{self, Pasted};
use crate::grid::{Direction, Grid};
use crate::i18n::t;
use crate::puzzle::{Level, Square, TesterReport};

/// How long the frame waits for pasted text to be read, so that a small paste lands in it.
const WAIT_IN_FRAME: Duration = Duration::from_millis(10);

pub(super) enum Paste {
    Squares(Grid<Square>),
    Levels(Vec<Entry>),
    Moves(Vec<Direction>),
    Reports(Vec<TesterReport>),
    /// The text can be read in more than one way.
    Question(Prompt),
    Refused(format::Error),
}

#[derive(Default)]
pub(super) struct Clipboard {
    /// The selection that was copied last, with its text, which might also read as a level.
    selection: Option<(String, Grid<Square>)>,
    /// The text of several levels and their number, while it is written.
    copying: Option<Task<(String, usize)>>,
    /// The texts that are being read, oldest first, each with the board that it was pasted on.
    pasting: VecDeque<(Revision, Task<Paste>)>,
}

impl Clipboard {
    pub(super) fn copy_squares(&mut self, squares: Grid<Square>) -> String {
        self.selection.insert((format::squares_text(&squares), squares)).0.clone()
    }

    pub(super) fn copy_level(&mut self, level: Level) -> String {
        self.selection = None;
        self.copying = None;
        format::levels_text(vec![level])
    }

    pub(super) fn copy_levels(&mut self, levels: Snapshot, scheduler: &Scheduler) {
        let copying = scheduler.compute(Urgency::Prompt, move |_| {
            let levels = levels.collection().into_credited_levels();
            let count = levels.len();
            (format::levels_text(levels), count)
        });
        self.selection = None;
        self.copying = Some(copying);
    }

    pub(super) fn update(&mut self, outbox: &mut Outbox) {
        if let Some((text, count)) = Task::finish(&mut self.copying) {
            outbox.request(Request::Copy(text));
            outbox.announce(t!("notice-copied-levels", count = count));
        }
    }

    /// The selection that `text` was copied from.
    pub(super) fn selection(&self, text: &str) -> Option<Grid<Square>> {
        let (copied, squares) = self.selection.as_ref()?;
        copied.trim().lines().eq(text.trim().lines()).then(|| squares.clone())
    }

    /// Reads `text`, which was pasted on `board`, in the background.
    pub(super) fn start_paste(
        &mut self,
        text: String,
        signs: Option<format::Signs>,
        board: Revision,
        scheduler: &Scheduler,
    ) {
        let task = scheduler.compute(Urgency::Prompt, move |_| read(text, signs.as_ref()));
        task.wait_briefly(WAIT_IN_FRAME);
        self.pasting.push_back((board, task));
    }

    pub(super) fn is_pasting(&self) -> bool {
        !self.pasting.is_empty()
    }

    /// The oldest paste, once it has been read, with the board that it was pasted on.
    pub(super) fn take_paste(&mut self) -> Option<(Revision, Paste)> {
        let (board, task) = self.pasting.pop_front_if(|(_, task)| !task.is_running())?;
        Some((board, task.into_result()?))
    }

    pub(super) fn cancel_pastes(&mut self) {
        self.pasting.clear();
    }
}

fn read(text: String, signs: Option<&format::Signs>) -> Paste {
    let error = match format::read_pasted(&text, signs) {
        Ok(Pasted::Levels(collection)) => {
            let levels = collection.into_credited_levels().into_iter().map(without_label);
            return Paste::Levels(levels.map(Entry::new).collect());
        }
        Ok(Pasted::Moves(moves)) => return Paste::Moves(moves),
        Ok(Pasted::Reports(reports)) => return Paste::Reports(reports),
        Err(error) => error,
    };
    if let Some(squares) = format::read_squares(&text) {
        return Paste::Squares(squares);
    }
    Prompt::about_signs(&error, || Reread::Paste(text)).map_or(Paste::Refused(error), Paste::Question)
}

/// On a web page, a line such as "Input:" or "Sample input 2" announces a board and does not name it.
fn without_label(mut level: Level) -> Level {
    const LABELS: [&str; 7] = ["input", "sample input", "example input", "输入", "样例输入", "输入样例", "输入示例"];
    let title = level.about.title.to_lowercase();
    if title.ends_with([':', '：']) || LABELS.contains(&title.trim_end_matches(|sign: char| !sign.is_alphabetic())) {
        level.about.title.clear();
    }
    level
}
