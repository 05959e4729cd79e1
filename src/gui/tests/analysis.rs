use super::*;
use crate::analysis::Effect;
use crate::picture::Mark;

fn analysing(board: Board, overlay: &str) -> User {
    let mut user = User::with_boards([board]);
    user.click("Analyse");
    user.click(overlay);
    user
}

#[test]
fn the_wall_map_tells_each_change_and_follows_edits() {
    let mut user = analysing(Board::sokoban(CORRIDOR), "What if I change a wall?");
    assert_eq!(user.marked(Mark::Effect(Effect::Unsolvable)), [(2, 2), (2, 4)]);
    assert_eq!(user.board().size().cells().filter_map(|cell| user.bench().mark(cell)).count(), 2);
    user.send([Event::PointerMoved(user.position((1, 1)))]);
    user.expect("With a wall here: 3 moves (no change)");
    user.stroke(&[(2, 4)]);
    user.expect("Makes it solvable");
    assert!(user.marked(Mark::Effect(Effect::Repairs(Some(3)))).contains(&(2, 4)));
}

#[test]
fn an_unsolvable_level_shows_its_culprits() {
    let mut user = User::with("######|#$  .#|#@ $.#|######");
    user.expect("This box is on a dead square");
    user.send([Event::PointerMoved(user.position((1, 1)))]);
    user.expect("The marked box cannot reach a target, even alone.");
    assert_eq!(user.marked(Mark::Culprit), [(1, 1)]);
}

#[test]
fn the_idle_overlays_mark_their_cells() {
    let mut user = analysing(Board::sokoban("#######|#@$ .*#|# #####|#######"), "Unused cells");
    assert_eq!((user.marked(Mark::UnusedFloor), user.marked(Mark::IdleBox)), (vec![(2, 1)], vec![(1, 5)]));
    user.click("Dead squares");
    assert_eq!(user.marked(Mark::Dead), [(1, 1), (2, 1)]);

    user.click("Visits to each cell");
    assert!(user.marked(Mark::Heat(1, 1)).contains(&(1, 3)));
}

#[test]
fn other_solutions_are_counted_and_shown() {
    let mut user = analysing(Board::sokoban("@   | $  |  . |    "), "Count solutions");
    let mut ways = [1, 2].map(|number| {
        user.click(&format!("Solution {number}"));
        user.keys(&[Key::End]);
        user.past().replace(char::is_lowercase, "")
    });
    ways.sort();
    assert_eq!(ways, ["DR", "RD"]);
    user.expect("2 solutions with 2 pushes.");
}

#[test]
fn a_maze_shows_its_distances() {
    let mut user = analysing(Board::maze("@  | # |  ."), "Distance from the start");
    user.send([Event::PointerMoved(user.position((2, 2)))]);
    assert_eq!(user.marked(Mark::Heat(2, 4)), [(0, 2), (2, 0)]);
    user.expect("4 moves from the start");
}
