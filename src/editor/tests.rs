use fastrand::Rng;

use super::*;
use crate::grid::{Size, Symmetry};
use crate::puzzle::{About, Board, Collection, Ending, Kind, Level, Solution, random};
use crate::solver::{Control, Objective, Options, Outcome, fewest, solve};

fn document(board: Board) -> Document {
    Document::new(Collection::new(vec![Level::new(board)]))
}

fn stroke(editing: &mut Editing, tools: Tools, document: &mut Document, points: &[(isize, isize)]) {
    editing.press(document, tools, Point::new(points[0].0, points[0].1), false);
    for &(row, column) in points {
        editing.drag_to(document, Point::new(row, column));
    }
    editing.release(document);
    document.commit().unwrap();
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn edit_at_random(random: &mut Rng, editing: &mut Editing, document: &mut Document) {
    let points: Vec<_> = (0..random.usize(1..4)).map(|_| (random.isize(-2..9), random.isize(-2..9))).collect();
    let (at, axis) = (Point::new(points[0].0, points[0].1), pick(random, &[Axis::Row, Axis::Column]));
    let (size, count) = (Size::new(random.usize(2..6), random.usize(2..6)), document.entries().len());
    match random.u8(..22) {
        0 => document.resize(size),
        1 => document.tidy(),
        2 => document.insert_line(axis, at),
        3 => document.delete_line(axis, at),
        4 | 5 => editing.turn(document, Symmetry::all().nth(random.usize(..8)).unwrap()),
        6 => editing.delete(document, Tools::default()),
        7 => editing.float(document.entry().squares_in(editing.selection().unwrap_or(Area { first: at, size }))),
        8 => {
            let board = blank_board(pick(random, &[Kind::Sokoban, Kind::Maze, Kind::Tiles]), size);
            document.insert_levels(random.usize(..=count), vec![Level::new(board)]);
        }
        9 => document.delete_level(),
        10 => document.move_level(random.usize(..count)),
        11 => document.select(random.usize(..count)),
        12 => {
            let about = About { title: random.alphabetic().into(), ..About::default() };
            document.set_about(pick(random, &[Subject::Level, Subject::Collection]), about);
        }
        13 => document.edit_solutions(|all| all.push(Solution::new("", vec![crate::grid::Direction::Up]))),
        _ => {
            let mut tools = Tools {
                brush: pick(random, &[Brush::Wall, Brush::Squirrel, Brush::Box, Brush::Target, Brush::Erase]),
                ..Tools::default()
            };
            tools.shape =
                pick(random, &[Shape::Freehand, Shape::Line, Shape::Rectangle, Shape::FilledRectangle, Shape::Fill]);
            tools.tool = pick(random, &[Tool::Select, Tool::Paint, Tool::Paint]);
            (tools.mirror_left_right, tools.mirror_top_bottom) = (random.bool(), random.bool());
            stroke(editing, tools, document, &points);
        }
    }
    document.commit().unwrap();
}

#[test]
fn any_sequence_of_edits_undoes_and_redoes_exactly() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let mut document = document(random::sokoban(&mut random, 7, 3).board().clone());
        let mut editing = Editing::default();
        let mut states = vec![(document.state(), document.snapshot().collection())];
        for _ in 0..40 {
            edit_at_random(&mut random, &mut editing, &mut document);
            let now = (document.state(), document.snapshot().collection());
            match states.last().unwrap() {
                last if last.0 == now.0 => assert_eq!(*last, now, "seed {seed}: a change escaped the history"),
                _ => states.push(now),
            }
        }
        for state in states.iter().rev() {
            assert_eq!(document.snapshot().collection(), state.1, "seed {seed}");
            document.undo();
        }
        assert!(!document.is_modified() && !document.can_undo());
        for state in &states {
            assert_eq!(document.snapshot().collection(), state.1, "seed {seed}");
            document.redo();
        }
    }
}

#[test]
fn a_turned_levels_solution_still_replays() {
    let mut random = Rng::with_seed(2);
    let mut checked = 0;
    for _ in 0..100 {
        let puzzle = random::sokoban(&mut random, 6, 2);
        let Outcome::Solved { steps, .. } = solve(&puzzle, &Options::default(), &Control::default()).outcome else {
            continue;
        };
        let mut document = document(puzzle.board().clone());
        document.edit_solutions(|all| all.push(Solution::new("", steps.iter().map(|step| step.direction).collect())));
        for symmetry in Symmetry::all() {
            document.turn(symmetry);
            let level = document.level();
            assert_eq!(level.board.check().unwrap().replay(level.solutions[0].moves.clone()).ending, Ending::Solved);
            checked += 1;
        }
    }
    assert!(checked > 200);
}

#[test]
fn tidy_closes_drops_and_trims() {
    let mut document = document(Board::sokoban("####    |####@$. |#### ###|########"));
    document.tidy();
    assert_eq!(document.level().board, Board::sokoban("######|#    #|#@$. #|# ####|###   "));
}

#[test]
fn tidy_never_changes_the_optimum() {
    let mut random = Rng::with_seed(3);
    for _ in 0..100 {
        let puzzle = random::sokoban(&mut random, 5, 2);
        let mut document = document(puzzle.board().clone());
        document.tidy();
        let tidied = document.level().board.clone();
        assert_eq!(fewest(&tidied.check().unwrap(), Objective::Moves), fewest(&puzzle, Objective::Moves));
        document.tidy();
        assert_eq!(document.level().board, tidied);
    }
}

#[test]
fn a_stroke_on_the_largest_board_keeps_only_the_cells_it_changed() {
    let mut document = document(blank_board(Kind::Sokoban, Size::new(1024, 1023)));
    stroke(&mut Editing::default(), Tools::default(), &mut document, &[(5, 5), (5, 14), (5, 5)]);
    stroke(&mut Editing::default(), Tools::default(), &mut document, &[(-1, 3), (-9, 3)]);
    assert_eq!(document.level().board.size(), Size::new(1024, 1024));
    assert_eq!(document.squares_in_history(), 11);
}

#[test]
fn an_inserted_line_keeps_the_room_closed() {
    let mut document = document(Board::sokoban("#####|#@$.#|#####"));
    document.insert_line(Axis::Column, Point::new(1, 3));
    document.insert_line(Axis::Row, Point::new(1, 1));
    assert_eq!(document.level().board, Board::sokoban("######|#    #|#@$ .#|######"));
}
