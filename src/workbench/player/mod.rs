//! The player: the game under way, forward or in reverse, and the progress in which games and results are kept.

mod game;
mod keeping;
mod play;
mod progress;
mod recorder;
mod report;
mod reverse;
mod stopwatch;
mod way_on;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use game::{Game, Keeping};
pub(crate) use play::{Fatal, Play};
pub(crate) use progress::Solved;
use progress::{Exchange, Progress, SolvedMarks};
use recorder::Recorder;
pub(crate) use report::Remarks;
use reverse::Reverse;
use stopwatch::Stopwatch;
use way_on::Known;

use super::Services;
use crate::editor::{BoardId, Document, Entry};
use crate::grid::{Cell, Direction};
use crate::i18n::t;
use crate::play::{Author, History, Playhead};
use crate::puzzle::{Ending, Level, Puzzle, SavedGame, Step};
use crate::sokoban::{Layout, Way};
use crate::storage::progress::{BoardKey, Place, Record};

/// What the player needs to know of a board.
#[derive(Clone)]
pub(crate) struct Playable {
    pub(super) board_id: BoardId,
    /// `None` for a draft, which can only be played in reverse.
    pub(super) start: Option<Arc<Puzzle>>,
    /// The level whose progress is this board's. For a draft that is its solved position.
    pub(super) kept_as: Arc<Puzzle>,
    pub(super) key: BoardKey,
    /// For Sokoban only.
    pub(super) layout: Option<Arc<Layout>>,
}

enum Playing {
    Forward(Box<Play>),
    Backward(Box<Reverse>),
}

/// A game on one board. Ending it drops whatever was under way in it.
struct Sitting {
    board: Playable,
    title: String,
    playing: Playing,
    /// The won game that the forward and the reverse game make, while they meet.
    joined: Option<History>,
}

impl Sitting {
    fn game(&self) -> &Game {
        match &self.playing {
            Playing::Forward(play) => play.game(),
            Playing::Backward(reverse) => reverse.game(),
        }
    }

    fn game_mut(&mut self) -> &mut Game {
        match &mut self.playing {
            Playing::Forward(play) => play.game_mut(),
            Playing::Backward(reverse) => reverse.game_mut(),
        }
    }
}

pub(crate) struct Player {
    sitting: Option<Sitting>,
    /// The way that the next game is played, on a level that has boxes.
    way: Way,
    progress: Progress,
    solved: SolvedMarks,
    exchange: Exchange,
    remarks: Remarks,
}

impl Player {
    pub(super) fn new(data_folder: PathBuf) -> Self {
        Self {
            sitting: None,
            way: Way::Push,
            progress: Progress::new(data_folder),
            solved: SolvedMarks::default(),
            exchange: Exchange::default(),
            remarks: Remarks::default(),
        }
    }

    /// Forward or in reverse.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.sitting.as_ref().map(Sitting::game)
    }

    fn game_mut(&mut self) -> Option<&mut Game> {
        self.sitting.as_mut().map(Sitting::game_mut)
    }

    pub(crate) fn play(&self) -> Option<&Play> {
        if let Playing::Forward(play) = &self.sitting.as_ref()?.playing { Some(play) } else { None }
    }

    fn play_mut(&mut self) -> Option<&mut Play> {
        if let Playing::Forward(play) = &mut self.sitting.as_mut()?.playing { Some(play) } else { None }
    }

    pub(crate) fn reverse(&self) -> Option<&Reverse> {
        if let Playing::Backward(reverse) = &self.sitting.as_ref()?.playing { Some(reverse) } else { None }
    }

    /// The solution that the forward and the reverse game make together, if it is on offer.
    pub(crate) fn joined(&self) -> Option<&History> {
        self.sitting.as_ref()?.joined.as_ref()
    }

    pub(super) fn way(&self) -> Way {
        self.way
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// How many levels of the open collection the player has solved without help.
    pub(crate) fn solved_count(&self) -> usize {
        self.solved.count()
    }

    pub(crate) fn helped_count(&self) -> usize {
        self.solved.helped_count()
    }

    pub(crate) fn solved(&self, entry: &Entry) -> Solved {
        self.solved.of(entry, &self.progress)
    }

    /// In the stored orientation, which is enough for counts and times.
    pub(crate) fn results(&self, entry: &Entry) -> Option<&Record> {
        self.solved.record(entry, &self.progress).map(Arc::as_ref)
    }

    pub(crate) fn next_unsolved(&self, document: &Document) -> Option<usize> {
        self.solved.next_unsolved(document, &self.progress)
    }

    /// Whether the progress has been read, or has been found unreadable.
    pub(super) fn is_ready(&self) -> bool {
        self.progress.is_loaded()
    }

    /// Where each collection was left, the latest first.
    pub(super) fn places(&self) -> &[Place] {
        self.progress.places()
    }

    pub(super) fn set_place(&mut self, place: Place) {
        self.progress.set_place(place);
    }

    /// Ends the game, so that the next is played this `way`.
    pub(super) fn set_way(&mut self, way: Way, services: &Services) {
        self.end(services);
        self.way = way;
    }

    /// Goes on with the game that was left on `board`, or begins one, if it can be played.
    pub(super) fn begin(&mut self, board: Playable, level: &Level, services: &mut Services) {
        let way = if level.board.kind().has_boxes() { self.way } else { Way::Push };
        let title = level.about.title.clone();
        let is_first_reverse = way == Way::Pull && self.progress.record(&board.key).reverse == SavedGame::default();
        let is_draft = board.start.is_none();
        self.sit_down(board, title, way, services);
        // With no reverse game of the player's own, one that the level's file holds is opened.
        if let Some(game) = level.reverse_games.first().filter(|_| is_first_reverse && !is_draft) {
            self.open_game(&SavedGame::of_letters(game.letters.clone()), Some(Author::Text), services);
        }
    }

    fn sit_down(&mut self, board: Playable, title: String, way: Way, services: &Services) {
        let Some(game) = self.stored_game(&board, &title, way) else { return };
        let playing = match (way, &board.start) {
            (Way::Push, None) => return,
            (Way::Push, Some(start)) => {
                let stopwatch = Stopwatch::new(self.progress.record(&board.key).clock, services.now);
                let recorder = Recorder::new(self.progress.last_attempt(&board.key), game.history(), services.now);
                Playing::Forward(Play::new(start.clone(), board.layout.clone(), game, stopwatch, recorder).into())
            }
            (Way::Pull, _) => Playing::Backward(Reverse::new(game).into()),
        };
        self.sitting = Some(Sitting { board, title, playing, joined: None });
        self.update_joined();
    }

    /// Keeps the game, and gives its moves if it is won.
    pub(super) fn end(&mut self, services: &Services) -> Option<Vec<Step>> {
        self.save_game(services);
        let win = self.play().and_then(Play::win).map(<[_]>::to_vec);
        self.sitting = None;
        win
    }

    /// Puts `history` on the board, in its own direction. The game that it replaces is set aside.
    fn go_on_with(&mut self, history: History, services: &Services) {
        let way = history.timeline().way();
        if let Some(sitting) = self.sitting.as_ref().filter(|sitting| sitting.game().timeline().way() != way) {
            let (board, title) = (sitting.board.clone(), sitting.title.clone());
            self.set_way(way, services);
            self.sit_down(board, title, way, services);
        }
        match self.sitting.as_mut().map(|sitting| &mut sitting.playing) {
            Some(Playing::Forward(play)) => play.replace(history),
            Some(Playing::Backward(reverse)) => reverse.replace(history),
            None => {}
        }
        self.note_game(services);
    }

    /// Opens a snapshot or a best result; with an `author`, a game from the level's file.
    pub(super) fn open_game(&mut self, game: &SavedGame, author: Option<Author>, services: &mut Services) {
        let read = self.sitting.as_ref().and_then(|sitting| History::read(&sitting.board.kept_as, game));
        let Some((mut history, is_whole)) = read else {
            return services.outbox.notify(t!("notice-game-does-not-fit"));
        };
        if !is_whole {
            services.outbox.notify(t!("notice-illegal", number = history.timeline().steps().len() + 1));
        }
        if let Some(author) = author {
            history.ascribe_to(author);
        }
        self.go_on_with(history, services);
    }

    /// Shows the forward and the reverse game as one.
    pub(super) fn join_games(&mut self, services: &Services) {
        if let Some(joined) = self.sitting.as_mut().and_then(|sitting| sitting.joined.take()) {
            self.go_on_with(joined, services);
        }
    }

    /// Walks, or slides the tile that can go that way. In reverse, a box is pulled along if `pull` is set.
    pub(super) fn walk(&mut self, heading: Direction, pull: bool, services: &Services) {
        let step = self.game_mut().and_then(|game| game.step_towards(heading, pull));
        self.make_moves(step.as_slice(), services);
    }

    pub(super) fn press(&mut self, cell: Cell, services: &mut Services) {
        let Some(sitting) = &mut self.sitting else { return };
        if let Playing::Backward(reverse) = &mut sitting.playing
            && reverse.place_squirrel(cell)
        {
            return;
        }
        let steps = sitting.game_mut().press(cell, services);
        self.make_moves(&steps, services);
    }

    pub(super) fn release(&mut self, cell: Cell) {
        if let Some(game) = self.game_mut() {
            game.hand_mut().release(cell);
        }
    }

    pub(super) fn let_go(&mut self) {
        if let Some(game) = self.game_mut() {
            game.hand_mut().let_go();
        }
    }

    /// Lets go of the box and stops the solver. Says whether there was either.
    pub(super) fn cancel(&mut self) -> bool {
        let was_thinking = self.play_mut().is_some_and(Play::stop_thinking);
        let was_holding = self.game_mut().is_some_and(|game| game.hand_mut().let_go());
        was_thinking || was_holding
    }

    fn make_moves(&mut self, steps: &[Step], services: &Services) {
        match self.sitting.as_mut().filter(|_| !steps.is_empty()).map(|sitting| &mut sitting.playing) {
            Some(Playing::Forward(play)) => play.make_moves(steps, Author::Player),
            Some(Playing::Backward(reverse)) => reverse.make_moves(steps),
            None => {}
        }
        self.note_game(services);
    }

    /// Plays pasted moves: from the position now if they can go on from there, and else from the start.
    pub(super) fn play_pasted(&mut self, moves: &[Direction], services: &mut Services) {
        let Some(play) = self.play_mut() else { return services.outbox.notify(t!("notice-moves-need-game")) };
        let replay = |play: &Play| play.game().timeline().position().replay(moves.iter().copied());
        if replay(play).ending == Ending::Illegal {
            play.game_mut().steer(|playhead| playhead.jump_to(0));
        }
        let replay = replay(play);
        play.play_on(&replay.steps, Author::Text);
        if replay.ending == Ending::Illegal {
            services.outbox.notify(t!("notice-illegal", number = replay.steps.len() + 1));
        }
    }

    pub(super) fn steer(&mut self, steer: impl FnOnce(&mut Playhead)) {
        if let Some(game) = self.game_mut() {
            game.steer(steer);
        }
    }

    /// Undoes or redoes as far as `boundary` says.
    pub(super) fn rewind(&mut self, boundary: fn(&History, bool) -> usize, onward: bool) {
        if let Some(index) = self.game().map(|game| boundary(game.history(), onward)) {
            self.steer(|playhead| playhead.glide_to(index));
        }
    }

    /// Asks for a hint, or with `is_to_finish` for all the rest.
    pub(super) fn ask_solver(&mut self, level: &Level, is_to_finish: bool, services: &Services) {
        let record = self.sitting.as_ref().map(|sitting| self.progress.record(&sitting.board.key)).unwrap_or_default();
        let stored = level.solutions.iter().map(|stored| stored.moves.clone());
        let wins = record.wins().map(|win| win.letters.chars().filter_map(Direction::from_letter).collect());
        let known = Known { solutions: stored.chain(wins).collect(), knowledge: services.knowledge.clone() };
        if let Some(play) = self.play_mut() {
            let ask = if is_to_finish { Play::solve_rest } else { Play::ask_for_hint };
            ask(play, known, services.settings.time_limit(), &services.scheduler);
        }
    }

    pub(super) fn advance(&mut self, now: Duration, frame: Duration) {
        if let Some(play) = self.play_mut() {
            play.advance(now, frame);
        }
    }

    /// Takes in what the game's jobs have found, and keeps what has changed in it.
    pub(super) fn update_game(&mut self, services: &mut Services) {
        if let Some(play) = self.play_mut() {
            play.update(&mut services.outbox);
        }
        let route = self.game_mut().and_then(|game| game.hand_mut().take_route(&mut services.outbox));
        self.make_moves(&route.unwrap_or_default(), services);
    }

    /// Forgets which levels are solved, since another collection is open.
    pub(super) fn change_collection(&mut self, services: &Services) {
        services.scheduler.discard(std::mem::take(&mut self.solved));
    }
}
