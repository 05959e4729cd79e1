//! Progress to a SOK file, and a file's solutions and games into the progress.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::Progress;
use super::solved::BEST_PLAY;
use crate::editor::{Entry, Snapshot};
use crate::format::{self, Format};
use crate::i18n::t;
use crate::play::{Author, History};
use crate::puzzle::{Collection, Level, Puzzle, ReverseGame, SavedGame, Solution, Step};
use crate::storage::progress::{BoardKey, Change, Contents, Record};
use crate::workbench::{Outbox, Scheduler, Task, Urgency, explain, file_name};

/// The names in an exported file. They are data, so they are not translated.
const BEST_MOVES: &str = "Best moves";
const BEST_PUSHES: &str = "Best pushes";
const WITH_HELP: &str = "Solved with help";
const IN_PROGRESS: &str = "Game in progress";
const SET_ASIDE: &str = "Game set aside";
/// After the name of a game in which not every move is the player's own.
const HELPED: &str = " (with help)";
/// The line with which JSoko marks a solution that its user found.
const OWN_IN_JSOKO: &str = "own solution: yes";

/// How many levels an export holds, and how many have games that SOK cannot hold.
struct Exported {
    count: usize,
    left_out: usize,
}

enum Done {
    Exported(PathBuf, Result<Exported, format::Error>),
    TakenIn(Vec<(BoardKey, String, Record)>),
}

#[derive(Default)]
pub(crate) struct Exchange {
    tasks: Vec<Task<Done>>,
}

impl Exchange {
    pub(crate) fn is_busy(&self) -> bool {
        !self.tasks.is_empty()
    }

    /// Writes every Sokoban level that has progress: first those of `open`, as they are drawn, then the others.
    pub(crate) fn export(&mut self, path: PathBuf, open: Snapshot, progress: &Progress, scheduler: &Scheduler) {
        let contents = progress.contents.clone();
        self.tasks.push(scheduler.compute(Urgency::Prompt, move |_| {
            let collection = Collection::new(exported_levels(open.collection(), &contents));
            let left_out = contents.records.iter().filter(|(name, record)| !fits_sok(name, record)).count();
            let saved = format::save(&path, &collection, Format::Sok);
            Done::Exported(path, saved.map(|()| Exported { count: collection.levels.len(), left_out }))
        }));
    }

    pub(crate) fn take_in(&mut self, entries: &[Entry], scheduler: &Scheduler) {
        let entries = entries.to_vec();
        self.tasks.push(scheduler.compute(Urgency::Prompt, move |_| {
            let found = |Entry { level, .. }: &Entry| {
                let record = record_of(level).filter(|record| *record != Record::default())?;
                Some((BoardKey::of(&level.board), level.about.title.clone(), record))
            };
            Done::TakenIn(entries.iter().filter_map(found).collect())
        }));
    }

    /// Says whether games have come in.
    pub(crate) fn update(&mut self, progress: &mut Progress, outbox: &mut Outbox) -> bool {
        let mut has_news = false;
        for done in self.tasks.extract_if(.., |task| !task.is_running()).filter_map(Task::into_result) {
            match done {
                Done::Exported(path, Ok(Exported { count, left_out })) => {
                    let mut lines = vec![t!("notice-progress-exported", name = file_name(&path), count = count)];
                    if left_out > 0 {
                        lines.push(t!("notice-progress-left-out", count = left_out));
                    }
                    outbox.notify(lines.join("\n"));
                }
                Done::Exported(path, Err(error)) => {
                    outbox.complain(t!("error-save", name = file_name(&path)), explain(&error))
                }
                Done::TakenIn(records) => {
                    outbox.notify(t!("notice-taken-in", count = records.len()));
                    has_news = true;
                    for (key, title, record) in records {
                        progress.change(&key, &title, Change::Merge(record.into()));
                    }
                }
            }
        }
        has_news
    }
}

/// SOK holds only Sokoban, and only reverse games that begin with the boxes on the targets.
fn fits_sok(name: &str, record: &Record) -> bool {
    let mut games = record.snapshots.iter().map(|snapshot| &snapshot.game).chain([&record.reverse]);
    BoardKey::is_sokoban(name) && games.all(|game| game.lead_in.is_none() || game.is_empty())
}

fn exported_levels(open: Collection, contents: &Contents) -> Vec<Level> {
    let (mut levels, mut done) = (Vec::new(), FxHashSet::default());
    for level in open.into_credited_levels().into_iter().filter(|level| level.board.kind().has_boxes()) {
        let key = BoardKey::of(&level.board);
        if let Some(record) = contents.records.get(&key.name).filter(|_| done.insert(key.name.clone())) {
            let bare = Level { about: level.about, ..Level::new(level.board) };
            levels.push(with_games(bare, &record.turned(key.symmetry.inverse())));
        }
    }
    let mut others: Vec<_> = contents.records.iter().filter(|(name, _)| !done.contains(*name)).collect();
    others.sort_by_key(|&(name, record)| (&record.title, name));
    for (name, record) in others {
        if let Some(mut level) = BoardKey::sokoban_board(name).map(Level::new) {
            level.about.title.clone_from(&record.title);
            levels.push(with_games(level, record));
        }
    }
    levels
}

fn with_games(mut level: Level, record: &Record) -> Level {
    let pushes = record.best_pushes.as_ref().filter(|_| record.best_pushes != record.best_moves);
    let wins =
        [(BEST_MOVES, record.best_moves.as_ref()), (BEST_PUSHES, pushes), (WITH_HELP, record.best_with_help.as_ref())];
    let games = [&record.forward, &record.reverse].map(|game| (IN_PROGRESS, game));
    let snapshots =
        record.snapshots.iter().map(|kept| (if kept.name.is_empty() { SET_ASIDE } else { &kept.name }, &kept.game));
    let wins = wins.into_iter().filter_map(|(name, win)| Some((name, win?, true)));
    let others = games.into_iter().chain(snapshots).map(|(name, game)| (name, game, false));
    for (name, game, is_win) in wins.chain(others).filter(|(_, game, _)| !game.is_empty() && game.lead_in.is_none()) {
        let name = format!("{name}{}", if game.gestures.contains(['s', 't']) { HELPED } else { "" });
        if game.is_reverse() {
            let after_solutions = level.solutions.len();
            level.reverse_games.push(ReverseGame {
                name,
                letters: game.letters.clone(),
                after_solutions,
                ..ReverseGame::default()
            });
        } else {
            let steps: Vec<Step> = game.letters.chars().filter_map(Step::from_letter).collect();
            // The mark tells a game under way from a solution that does not solve.
            let position = (!is_win).then(|| game.letters.find('*').unwrap_or(steps.len()));
            level.solutions.push(Solution { position, ..Solution::of_steps(name, &steps) });
        }
    }
    level
}

/// The legal part of a stored list of moves, at its marked position.
fn saved_solution(puzzle: &Puzzle, stored: &Solution) -> SavedGame {
    let mut game = SavedGame::of_steps(&puzzle.replay(stored.moves.iter().copied()).steps);
    if let Some(position) = stored.position.filter(|&position| position < game.letters.len()) {
        game.letters.insert(position, '*');
    }
    game
}

/// Whether a list that wins is known to be the player's. Any other may be a solver's, or another person's.
fn is_known_as_own(name: &str, notes: &str) -> bool {
    [BEST_MOVES, BEST_PUSHES, BEST_PLAY, IN_PROGRESS, SET_ASIDE].contains(&name)
        || notes.lines().any(|line| line.eq_ignore_ascii_case(OWN_IN_JSOKO))
}

/// What solves the level counts as a win, and any other game becomes a snapshot.
fn record_of(level: &Level) -> Option<Record> {
    let (puzzle, mut record) = (level.board.check().ok()?, Record::default());
    let forward = level.solutions.iter().map(|stored| (&stored.name, &stored.notes, saved_solution(&puzzle, stored)));
    let reverse =
        level.reverse_games.iter().map(|game| (&game.name, &game.notes, SavedGame::of_letters(game.letters.clone())));
    for (full_name, notes, game) in forward.chain(reverse).filter(|(.., game)| !game.is_empty()) {
        let Some((mut history, _)) = History::read(&puzzle, &game) else { continue };
        let name = full_name.strip_suffix(HELPED).unwrap_or(full_name);
        let made = history.made();
        history.steer(|playhead| playhead.jump_to(playhead.len()));
        let is_win = !game.is_reverse() && history.timeline().position().is_solved();
        history.steer(|playhead| playhead.jump_to(made));
        let is_own = name == full_name && (!is_win || is_known_as_own(name, notes));
        if !is_own {
            history.ascribe_to(Author::Text);
        }
        let game = history.write(puzzle.mover());
        if is_win {
            record.merge(&Record::of_win(SavedGame::of_steps(history.timeline().steps()), is_own));
        }
        record.merge(&match name {
            IN_PROGRESS if game.is_reverse() => Record { reverse: game, ..Record::default() },
            IN_PROGRESS => Record { forward: game, ..Record::default() },
            _ if is_win && !game.letters.contains('*') => continue,
            SET_ASIDE => Record::of_snapshot(String::new(), game),
            _ => Record::of_snapshot(if name.is_empty() { "Snapshot" } else { name }.to_owned(), game),
        });
    }
    Some(record)
}
