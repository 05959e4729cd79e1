//! Seeded random collections, with words chosen to be misread, through each format and back.

use fastrand::Rng;

use super::*;
use crate::format::native::{about_bytes, level_bytes};
use crate::format::{Format, Loss, Pasted, level_text, losses, read_pasted, read_squares, slc, squares_text, write};
use crate::grid::{Cell, Direction, Grid, Size};
use crate::puzzle::{About, Collection, ReverseGame, Solution, Square, Tile, Unreadable};

const ROUNDS: u64 = 1500;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "#####", "#@$.#", "5#|#@$.#|5#", "---", "*", "()", "@%*", "SBT", "0 1 0", "3 3", "1", "500+", "#1", "lurd",
    "R", "l u", "[]ul", "Title", "Author", "Collection", "Name", "Set", "Game", "Hexoban", "Comment",
    "Comment-End", "Solution", "Email", "Url", "Songshu(", "version", "<?xml", "<SokobanLevels>", "</L>",
    "&amp;", "]]>", "[soko=1,1]", "[/soko]", "```", "//", "::", ":", ": ", "：", ";", ">", "> ", "\"", "\"\"",
    "'", "\\", "\\n", " ", "\t", "\n", "\n", "\n\n", "\r", "\r\n", "\0", "\x1a", "\x7f", "\u{85}", "\u{a0}",
    "\u{feff}", "\u{2028}", "\u{ffff}", "é", "e\u{301}", "松鼠", "🐿", "a word", "Copyright", "(c) Ann", "Level 1", "boxorder", "Puzzle Type", "１２", "1 ##",
    ":: a remark", ":: XSB", "Title: ", "author :", "Title=", "\\u003a", "Snapshot", "Solution name", "/*", "<!--",
];

fn some<T>(random: &mut Rng, most: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..random.usize(..=most)).map(|_| make(random)).collect()
}

fn text(random: &mut Rng) -> String {
    let most = [0, 1, 3, 8][random.usize(..4)];
    some(random, most, |random| PIECES[random.usize(..PIECES.len())]).concat()
}

fn about(random: &mut Rng) -> About {
    let keys = some(random, 2, |random| (text(random), text(random)));
    About { title: text(random), author: text(random), notes: text(random), keys }
}

/// Squares drawn from a few characters, so that empty, solid and wall-less boards are common.
fn squares(random: &mut Rng, alphabet: &str) -> Grid<Square> {
    let pick = |random: &mut Rng, from: &[u8]| from[random.usize(..from.len())];
    let palette: Vec<u8> = (0..random.usize(1..8)).map(|_| pick(random, alphabet.as_bytes())).collect();
    let size = Size::new(random.usize(1..7), random.usize(1..6));
    Grid::from_fn(size, |_| Square::from_xsb(pick(random, &palette).into()).unwrap())
}

fn any_cell(random: &mut Rng, size: Size) -> Cell {
    size.cell(random.usize(..size.area()))
}

fn sokoban(random: &mut Rng) -> Board {
    let mut grid = squares(random, "###   .$*@+");
    if random.bool() {
        let cell = any_cell(random, grid.size());
        grid[cell] = Square::SQUIRREL;
    }
    Board::Sokoban(grid)
}

/// A board that has an exercise form.
fn exercise(random: &mut Rng) -> Board {
    match random.u8(..3) {
        0 => loop {
            let mut grid = squares(random, "#  .$");
            let cell = any_cell(random, grid.size());
            grid[cell] = Square::SQUIRREL;
            if grid.values().contains(&Square::BOX) {
                break Board::Sokoban(grid);
            }
        },
        1 => {
            let mut grid = squares(random, "# ");
            let (size, has_own_ends) = (grid.size(), random.bool());
            for (thing, corner) in [(Square::SQUIRREL, 0), (Square::TARGET, size.area() - 1)] {
                let cell = if has_own_ends { any_cell(random, size) } else { size.cell(corner) };
                grid[cell] = grid[cell].with(thing);
            }
            Board::Maze(grid)
        }
        _ => {
            let width = random.usize(2..=5);
            let mut numbers: Vec<u8> = (0..width as u8 * random.u8(2..=5)).collect();
            random.shuffle(&mut numbers);
            let board = Board::tiles(width, &numbers);
            random.shuffle(&mut numbers);
            if random.bool() {
                board
            } else {
                board.with_goal(Board::tiles(width, &numbers).tile_grid().unwrap().clone())
            }
        }
    }
}

fn any_board(random: &mut Rng) -> Board {
    let size = Size::new(random.usize(1..7), random.usize(1..7));
    let things = [Square::WALL, Square::BOX, Square::TARGET, Square::SQUIRREL];
    let mut crowded =
        |_| some(random, 3, |random| things[random.usize(..4)]).into_iter().fold(Square::FLOOR, Square::with);
    let crowded = Grid::from_fn(size, &mut crowded);
    match random.u8(..7) {
        0 => Board::Sokoban(crowded),
        1 => Board::Maze(crowded),
        2 => Board::Tiles(Grid::from_fn(size, |_| Tile(random.u8(..) >> random.u8(..8)))),
        3 => {
            let fault = Fault::BadCell { line: random.usize(..), text: text(random) };
            Board::Unreadable(Box::new(Unreadable { kind: sokoban(random).kind(), rows: some(random, 3, text), fault }))
        }
        4 => exercise(random),
        _ => sokoban(random),
    }
}

fn collection(seed: u64, board: fn(&mut Rng) -> Board) -> Collection {
    let random = &mut Rng::with_seed(seed);
    let solution = |random: &mut Rng| {
        let most = [2, 150][random.usize(..2)];
        let moves = some(random, most, |random| Direction::ALL[random.usize(..4)]);
        let position = (!moves.is_empty() && random.bool()).then(|| random.usize(..=moves.len()));
        Solution { notes: text(random), position, ..Solution::new(text(random), moves) }
    };
    // Files with no words at all are as easily misread as those with hostile ones.
    let is_bare = random.u8(..4) == 0;
    let words = |random: &mut Rng| if is_bare || random.u8(..4) == 0 { About::default() } else { about(random) };
    let level = |random: &mut Rng| {
        let solutions = some(random, 2, solution);
        let reverse_game = |random: &mut Rng| ReverseGame {
            name: text(random),
            letters: "[]".to_owned() + &some(random, 60, |random| ["l", "U", "[rd]", "*"][random.usize(..4)]).concat(),
            notes: text(random),
            after_solutions: random.usize(..=solutions.len()),
        };
        let reverse_games = some(random, 1, reverse_game);
        Level { about: words(random), board: board(random), solutions, reverse_games, variants: Default::default() }
    };
    let levels = (0..random.usize(1..5)).map(|_| level(random)).collect();
    Collection { about: words(random), levels }
}

/// Checks that `expected` is what comes back, and that losses are told exactly when it differs from what was written.
#[track_caller]
fn check(written: &Collection, format: Format, expected: &Collection) {
    let text = String::from_utf8(write(written, format).unwrap()).unwrap();
    let loaded = read(text.as_bytes(), &ReadOptions::default()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    assert_eq!(&loaded.collection, expected, "\n{text}");
    assert_eq!((loaded.format, loaded.notices), (format, vec![]), "\n{text}");
    assert_eq!(losses(written, format).is_empty(), written == expected, "\n{text}");
}

#[test]
fn ron_holds_everything_within_its_weight() {
    for seed in 0..ROUNDS {
        let all = collection(seed, any_board);
        check(&all, Format::Ron, &all);
        let length = |collection: &Collection| write(collection, Format::Ron).unwrap().len();
        let mut more = all.clone();
        more.levels.push(all.levels[0].clone());
        assert!(length(&more) - length(&all) <= level_bytes(&all.levels[0]), "seed {seed}");
        assert!(length(&all) <= about_bytes(&all.about) + all.levels.iter().map(level_bytes).sum::<usize>());
    }
}

#[test]
fn sok_holds_every_sokoban_level_and_xsb_all_but_the_solutions() {
    for seed in 0..ROUNDS {
        let all = collection(seed, sokoban);
        check(&all, Format::Sok, &all);
        let mut expected = all.clone();
        for level in &mut expected.levels {
            level.solutions.clear();
            level.reverse_games.clear();
        }
        check(&all, Format::Xsb, &expected);
    }
}

#[test]
fn slc_holds_boards_titles_and_authors() {
    for seed in 0..ROUNDS {
        let mut all = collection(seed, sokoban);
        for (number, level) in all.levels.iter_mut().enumerate() {
            level.about.title.insert(0, char::from(b'a' + number as u8));
        }
        all.about.keys.sort();
        let clean = |text: &String| text.replace(slc::is_forbidden, "\u{fffd}");
        let names =
            |about: &About| About { title: clean(&about.title), author: clean(&about.author), ..About::default() };
        let keys = slc::held_keys(&all.about).map(|(name, value)| (name.to_owned(), clean(value)));
        let level = |level: &Level| Level { about: names(&level.about), ..Level::new(level.board.clone()) };
        let about = About { notes: clean(&all.about.notes), keys: keys.collect(), ..names(&all.about) };
        check(&all, Format::Slc, &Collection { about, levels: all.levels.iter().map(level).collect() });
    }
}

#[test]
fn exercise_forms_hold_their_boards_in_any_order() {
    for seed in 0..ROUNDS {
        let all = collection(seed, exercise);
        check(
            &all,
            Format::Text,
            &Collection::new(all.levels.iter().map(|level| Level::new(level.board.clone())).collect()),
        );
    }
}

#[test]
fn no_level_goes_missing_untold() {
    for (seed, format) in (0..ROUNDS).flat_map(|seed| Format::ALL.map(|format| (seed, format))) {
        let all = collection(seed, any_board);
        let dropped = losses(&all, format).into_iter().map(|loss| match loss {
            Loss::OtherKinds { count } | Loss::UnreadableLevels { count } | Loss::NoExerciseForm { count } => count,
            _ => 0,
        });
        let count = |bytes: Vec<u8>| {
            attempt(&String::from_utf8(bytes).unwrap()).map_or(0, |loaded| loaded.collection.levels.len())
        };
        let kept = write(&all, format).map_or(0, count);
        assert_eq!(
            kept + dropped.sum::<usize>(),
            all.levels.len(),
            "seed {seed}, {format:?}\n{}",
            String::from_utf8_lossy(&write(&all, format).unwrap_or_default())
        );
    }
}

#[test]
fn a_copied_level_or_fragment_is_pasted_back() {
    for seed in 0..ROUNDS {
        for level in collection(seed, any_board).levels {
            let text = level_text(&level);
            let Ok(Pasted::Levels(pasted)) = read_pasted(&text, None) else { panic!("no level in\n{text}") };
            assert_eq!(board_rows(&pasted.levels[0].board), board_rows(&level.board), "\n{text}");
            if matches!(level.board, Board::Maze(_) | Board::Tiles(_) | Board::TilesWithGoal(_)) {
                assert_eq!(pasted.levels[0].board, level.board, "\n{text}");
            } else {
                assert_eq!(pasted.levels[0].about.title, level.about.title, "\n{text}");
            }
        }
        let fragment = squares(&mut Rng::with_seed(seed), "#   .$*@+");
        assert_eq!(read_squares(&squares_text(&fragment)), Some(fragment));
    }
}
