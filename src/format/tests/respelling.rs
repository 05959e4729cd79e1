//! Our own levels in random signs and margins. Each comes back as it was, or as a question.

use fastrand::Rng;

use super::*;
use crate::builtin::builtin;
use crate::format::ErrorKind;
use crate::grid::{Grid, Symmetry};
use crate::puzzle::Square;

const ROUNDS: u64 = 800;

/// What each square may be written as, besides [`FREE_SIGNS`]. Nobody takes `$` for a target, so no sign is drawn
/// against its custom.
const USUAL_SIGNS: [(char, &str); 7] =
    [('#', "#####█%WX1"), (' ', "   -_...00"), ('@', "@@Pp"), ('$', "$$Bb"), ('.', "..TG"), ('*', "*"), ('+', "+")];
const FREE_SIGNS: &str = "23456789CHIJKLNOQRUVYchijknoqvyz!&<=?^~○●◆▲";

fn random_signs(random: &mut Rng) -> Vec<(char, char)> {
    let mut signs: Vec<(char, char)> = Vec::new();
    for (xsb, usual) in USUAL_SIGNS {
        let pool = if random.bool() { usual } else { FREE_SIGNS };
        let unused = pool.chars().chain(FREE_SIGNS.chars()).filter(|&sign| signs.iter().all(|&(_, used)| used != sign));
        let unused = Vec::from_iter(unused);
        signs.push((xsb, unused[random.usize(..pool.chars().count().min(unused.len()))]));
    }
    signs
}

fn respelled(board: &Board, signs: &[(char, char)], random: &mut Rng) -> String {
    let sign = |xsb: char| signs.iter().find(|&&(own, _)| own == xsb).unwrap().1.to_string();
    let padding = " ".repeat([0, 0, 1, 3][random.usize(..4)]);
    let mut rows = Vec::from_iter(board_rows(board).iter().map(|row| format!("{padding}{row}{padding}")));
    for _ in 0..padding.len() {
        rows.insert(0, " ".repeat(rows[0].len()));
        rows.push(rows[0].clone());
    }
    let is_ragged = random.u8(..4) == 0;
    let between = ["", "", "", " ", ",", "\t"][random.usize(..6)];
    let margin = ["", "", "", "  ", "     ", "> ", "// ", "; "][random.usize(..8)];
    let size = board.size();
    let heading = ["", "", "Level 7\n", "7\n", "A small room\n\n", &format!("{} {}\n", size.height, size.width)]
        [random.usize(..6)]
    .to_owned();
    let heading = if margin.trim().is_empty() { heading } else { heading + "\n" };
    let line = |row: &String| {
        let row = if is_ragged { row.trim_end() } else { row };
        format!("{margin}{}\n", Vec::from_iter(row.chars().map(sign)).join(between))
    };
    heading + &String::from_iter(rows.iter().map(line)) + ["", "\nHave fun!\n", "Author: Ann\n"][random.usize(..3)]
}

/// The rows without the bare floor around them.
fn cropped(board: &Board) -> Vec<String> {
    let rows = Vec::from_iter(board_rows(board).into_iter().filter(|row| !row.trim().is_empty()));
    let left = rows.iter().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    rows.iter().map(|row| row[left..].trim_end().to_owned()).collect()
}

fn turned(board: &Board, random: &mut Rng) -> Board {
    let symmetry = Symmetry::all().nth(random.usize(..8)).unwrap();
    let grid: Grid<Square> = symmetry.grid(board.squares().unwrap());
    if matches!(board, Board::Maze(_)) { Board::Maze(grid) } else { Board::Sokoban(grid) }
}

#[test]
fn a_respelled_level_is_the_same_level_or_a_question() {
    let levels = builtin().into_iter().flat_map(|collection| collection.levels);
    let boards = Vec::from_iter(levels.map(|level| level.board).filter(|board| board.squares().is_some()));
    let (mut same, mut wrong) = (0, Vec::new());
    for seed in 0..ROUNDS {
        let random = &mut Rng::with_seed(seed);
        let board = turned(&boards[random.usize(..boards.len())], random);
        let signs = random_signs(random);
        let text = respelled(&board, &signs, random);
        let is_same = |read: &[Level]| matches!(read, [only] if only.board.kind() == board.kind() && cropped(&only.board) == cropped(&board));
        let answer = Vec::from_iter(signs.iter().map(|(xsb, sign)| format!("{sign}={xsb}"))).join(",");
        let answered = || read(text.as_bytes(), &ReadOptions { signs: answer.parse().ok(), ..ReadOptions::default() });
        match attempt(&text).map(|loaded| loaded.collection.levels) {
            Ok(levels) if is_same(&levels) => same += 1,
            // A broken level names the sign that is not understood, and that is a question too.
            Ok(levels) if !levels.iter().all(|level| matches!(level.board, Board::Unreadable(_))) => {
                wrong.push(format!("{:?}\n{text}", Vec::from_iter(levels.iter().map(|level| board_rows(&level.board)))))
            }
            Err(error) if error.kind() != ErrorKind::Ambiguous => wrong.push(format!("{error}\n{text}")),
            _ if answered().is_ok_and(|loaded| is_same(&loaded.collection.levels)) => {}
            _ => wrong.push(format!("misread with {answer}\n{text}")),
        }
    }
    assert!(wrong.is_empty(), "{} of {ROUNDS}:\n{}", wrong.len(), wrong[..wrong.len().min(14)].join("\n"));
    assert!(2 * same > ROUNDS, "only {same} were read without a question");
}
