//! All that a page knows of its collection. `assets/page/content.js` has the same types.

use serde::Serialize;

use super::artwork::{self, Named, SkinTiles};
use crate::format::{dashed_rows, tile_rows};
use crate::picture::Palette;
use crate::puzzle::{About, Board, Kind, Level, Square};

#[derive(Serialize)]
pub(super) struct Content<'a> {
    pub(super) title: &'a str,
    author: &'a str,
    copyright: String,
    levels: Vec<PageLevel<'a>>,
    light: &'static Palette,
    dark: &'static Palette,
    sprites: Named<String>,
    pub(super) skin: Option<SkinTiles>,
}

#[derive(Serialize)]
struct PageLevel<'a> {
    /// What the browser keeps the level's record under.
    key: String,
    number: usize,
    title: &'a str,
    author: &'a str,
    kind: Kind,
    rows: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Vec<String>>,
}

impl<'a> Content<'a> {
    pub(super) fn new(about: &'a About, name: &'a str, levels: &[(usize, &'a Level)]) -> Self {
        Self {
            title: if about.title.trim().is_empty() { name } else { &about.title },
            author: &about.author,
            copyright: about.copyright_notice(),
            levels: levels.iter().map(|&(number, level)| PageLevel::new(number, level)).collect(),
            light: &Palette::LIGHT,
            dark: &Palette::DARK,
            sprites: artwork::sprites(),
            skin: None,
        }
    }
}

impl<'a> PageLevel<'a> {
    fn new(number: usize, Level { about, board, .. }: &'a Level) -> Self {
        let rows = dashed_rows(board);
        let goal = board.own_goal().map(|goal| tile_rows(goal).collect::<Vec<_>>());
        let key = board_key(&rows, goal.as_deref().unwrap_or_default());
        Self { key, number, title: &about.title, author: &about.author, kind: board.kind(), rows, goal }
    }
}

/// Whether there is a game to play: the board has no fault, is not won before the first move, and has no start or
/// exit in a wall.
pub(super) fn is_playable(board: &Board) -> bool {
    let hides_something = |square: &Square| square.has(Square::WALL) && *square != Square::WALL;
    let has_hidden_things = board.squares().is_some_and(|grid| grid.values().iter().any(hides_something));
    !has_hidden_things && board.check().is_ok_and(|puzzle| !puzzle.is_solved())
}

/// The 64-bit FNV-1a hash of the rows, which also tell the kinds apart. Browsers store it, so it must never change.
fn board_key(rows: &[String], goal: &[String]) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    let text = format!("{}/{}", rows.join("|"), goal.join("|"));
    let hash = text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME));
    format!("{hash:016x}")
}
