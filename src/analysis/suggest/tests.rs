use fastrand::Rng;

use super::edit::{Piece, are_alike};
use super::*;
use crate::analysis::squares;
use crate::grid::{Direction, Grid, Size};
use crate::puzzle::{Board, Ending, Square, count_pushes, directions, random};
use crate::sokoban::route::{pushes, walk_to_the_end};
use crate::solver::unpruned;

fn brief(aim: EditAim, most_edits: usize) -> Brief {
    Brief { aim, most_edits, locked: Vec::new(), keeps_symmetry: false, count: 3, threads: 1 }
}

fn suggested(puzzle: &Puzzle, intended: Option<&[Step]>, brief: &Brief) -> Result<Suggestions, NoSuggestion> {
    suggest(puzzle, &Verdict::default(), intended, brief, &Budget::unlimited(), &|_| ())
}

fn plain_pushes(puzzle: &Puzzle) -> Option<usize> {
    unpruned(puzzle, Objective::Pushes).map(|steps| count_pushes(&steps))
}

fn toggled(puzzle: &Puzzle, thing: Square, cells: &[Cell]) -> Option<Puzzle> {
    let mut grid = squares(puzzle).clone();
    cells.iter().for_each(|&cell| grid[cell].toggle(thing));
    Board::Sokoban(grid).check().ok().filter(|edited| !edited.is_solved())
}

fn with_one_wall_more(puzzle: &Puzzle) -> Vec<Puzzle> {
    let floor = Site::new(puzzle, &[]).floor.into_iter().filter(|&cell| squares(puzzle)[cell] == Square::FLOOR);
    floor.filter_map(|cell| toggled(puzzle, Square::WALL, &[cell])).collect()
}

/// Every level that is one edit away.
fn neighbours(puzzle: &Puzzle) -> Vec<Puzzle> {
    let (site, grid) = (Site::new(puzzle, &[]), squares(puzzle));
    let mut all = with_one_wall_more(puzzle);
    all.extend(site.inner_walls.iter().filter_map(|&cell| toggled(puzzle, Square::WALL, &[cell])));
    for piece in Piece::ALL {
        let obstacles = if piece == Piece::Target { Square::TARGET } else { Square::BOX | Square::SQUIRREL };
        for from in site.pieces(piece) {
            let free = site.floor.iter().filter(|&&to| !grid[to].has(obstacles));
            all.extend(free.filter_map(|&to| toggled(puzzle, piece.square(), &[from, to])));
        }
    }
    all
}

/// Counted on the boards alone.
fn edits_between(one: &Grid<Square>, other: &Grid<Square>) -> usize {
    let differing = |thing| one.iter().filter(|&(cell, square)| square.has(thing) != other[cell].has(thing)).count();
    differing(Square::WALL) + Piece::ALL.map(|piece| differing(piece.square()) / 2).iter().sum::<usize>()
}

#[track_caller]
fn assert_is_sound(puzzle: &Puzzle, brief: &Brief, list: &[Suggestion]) {
    assert!((1..=brief.count).contains(&list.len()));
    for (place, suggestion) in list.iter().enumerate() {
        let (before, after) = (squares(puzzle), squares(&suggestion.puzzle));
        assert_eq!(edits_between(before, after), suggestion.edits.len());
        assert!(suggestion.edits.len() <= brief.most_edits);
        assert!(brief.locked.iter().all(|&cell| before[cell] == after[cell]));
        assert_eq!(suggestion.puzzle.replay(directions(suggestion.solution())).ending, Ending::Solved);
        assert_eq!(suggestion.verdict.fewest(Count::Pushes), plain_pushes(&suggestion.puzzle));
        let rating = Difficulty::of(&suggestion.puzzle, &mut Verdict::default(), &Budget::unlimited()).unwrap();
        assert_eq!(suggestion.difficulty, rating);
        assert!(list[..place].iter().all(|earlier| !are_alike(&suggestion.edits, &earlier.edits)));
    }
}

fn small_levels(seed: u64, boxes: usize) -> impl Iterator<Item = Puzzle> {
    let mut random = Rng::with_seed(seed);
    std::iter::repeat_with(move || random::pulled(&mut random, Size::new(5, 4), 6, boxes, 0))
        .filter(|puzzle| !puzzle.is_solved())
}

#[test]
fn no_single_edit_beats_the_one_that_is_suggested() {
    let mut gains = 0;
    for puzzle in small_levels(1, 2).take(8) {
        let best = neighbours(&puzzle)
            .iter()
            .filter_map(plain_pushes)
            .max()
            .filter(|&best| Some(best) > plain_pushes(&puzzle));
        let brief = brief(EditAim::Longer, 1);
        let found = suggested(&puzzle, None, &brief);
        let first = found.as_ref().ok().and_then(|found| found.list[0].verdict.fewest(Count::Pushes));
        assert_eq!(first, best, "{:?}", puzzle.board());
        match found {
            Ok(found) => assert_is_sound(&puzzle, &brief, &found.list),
            Err(reason) => assert_eq!(reason, NoSuggestion::NotLonger),
        }
        gains += usize::from(best.is_some());
    }
    assert!(gains >= 4);
}

#[test]
fn three_edits_gain_more_than_one_and_leave_locked_cells_alone() {
    let puzzle = Board::sokoban("#######|#     #|#@$ . #|# $ . #|#     #|#######").check().unwrap();
    let locked = vec![Cell::new(2, 2), Cell::new(2, 4), Cell::new(1, 5)];
    let [one, three] = [1, 3].map(|most_edits| {
        let brief = Brief { locked: locked.clone(), threads: 2, ..brief(EditAim::Longer, most_edits) };
        let found = suggested(&puzzle, None, &brief).unwrap();
        assert_is_sound(&puzzle, &brief, &found.list);
        assert!(found.list.iter().all(|suggestion| suggestion.puzzle.board().warnings().is_empty()));
        found.list[0].verdict.least(Count::Pushes)
    });
    assert!(4 < one && one < three, "{one} {three}");
}

#[test]
fn edits_that_only_pay_together_are_found() {
    // Only two cells are not locked. A wall on the one blocks the box, and the other opens a longer way for it.
    let puzzle = Board::sokoban("########|#      #|#@$  . #|# ###  #|#      #|#      #|########").check().unwrap();
    let free = [Cell::new(2, 3), Cell::new(3, 2)];
    let locked = Vec::from_iter(puzzle.board().size().cells().filter(|cell| !free.contains(cell)));
    let with_edits = |most_edits| Brief { locked: locked.clone(), ..brief(EditAim::Longer, most_edits) };
    assert_eq!(suggested(&puzzle, None, &with_edits(1)).unwrap_err(), NoSuggestion::NotLonger);
    let found = suggested(&puzzle, None, &with_edits(2)).unwrap();
    assert_eq!(found.list[0].edits, [Edit::AddWall(free[0]), Edit::RemoveWall(free[1])]);
}

#[test]
fn a_symmetric_level_can_be_kept_so() {
    let puzzle =
        Board::sokoban("#########|#   @   #|#  $ $  #|#  . .  #|#   *   #|#       #|#########").check().unwrap();
    let found = suggested(&puzzle, None, &Brief { keeps_symmetry: true, ..brief(EditAim::Longer, 2) }).unwrap();
    for suggestion in &found.list {
        assert_eq!(
            crate::analysis::symmetries(squares(&suggestion.puzzle)).len(),
            2,
            "{:?}",
            suggestion.puzzle.board()
        );
        assert_eq!(edits_between(squares(&puzzle), squares(&suggestion.puzzle)), suggestion.edits.len());
    }
    assert!((3..=4).contains(&found.list[0].edits.len()));
}

#[test]
fn harder_lists_only_higher_ratings_from_the_top() {
    let puzzle = Board::sokoban("######|#    #|#@$ .#|#    #|######").check().unwrap();
    let brief = brief(EditAim::Harder, 1);
    let found = suggested(&puzzle, None, &brief).unwrap();
    assert_is_sound(&puzzle, &brief, &found.list);
    let mut scores = Vec::from_iter(found.list.iter().map(|suggestion| suggestion.difficulty.unwrap().score()));
    assert!(scores.last() > found.difficulty.map(Difficulty::score).as_ref());
    scores.reverse();
    assert!(scores.is_sorted());
}

#[test]
fn a_repair_takes_one_edit_whenever_one_will_do() {
    let mut random = Rng::with_seed(2);
    let lost =
        std::iter::repeat_with(|| random::sokoban(&mut random, 5, 3)).filter(|puzzle| plain_pushes(puzzle).is_none());
    let mut counts = [0; 2];
    for puzzle in lost.take(40) {
        let can_be_repaired = neighbours(&puzzle).iter().any(|edited| plain_pushes(edited).is_some());
        let brief = Brief { count: 1, ..brief(EditAim::Harder, 1) };
        let found = suggested(&puzzle, None, &brief);
        assert_eq!(found.is_ok(), can_be_repaired, "{:?}", puzzle.board());
        match found {
            Ok(found) => assert_is_sound(&puzzle, &brief, &found.list),
            Err(reason) => assert_eq!(reason, NoSuggestion::NotRepaired),
        }
        counts[usize::from(can_be_repaired)] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn three_boxes_in_corners_take_three_edits() {
    let puzzle = Board::sokoban("#######|#$   $#|#  .  #|# .@. #|#     #|#$    #|#######").check().unwrap();
    assert_eq!(suggested(&puzzle, None, &brief(EditAim::Longer, 2)).unwrap_err(), NoSuggestion::NotRepaired);
    let brief = brief(EditAim::Longer, 3);
    let found = suggested(&puzzle, None, &brief).unwrap();
    assert_eq!((found.aim, found.list[0].edits.len()), (EditAim::Repair, 3));
    assert_is_sound(&puzzle, &brief, &found.list);
}

#[test]
fn enforcing_takes_the_fewest_walls_that_plain_search_needs() {
    let (budget, mut counts) = (Budget::unlimited(), [0; 3]);
    let mut random = Rng::with_seed(3);
    while counts[1] < 8 || counts[2] < 2 {
        // The best solution of a level with more walls is the idea. No box starts on a target, so none can stay idle.
        let walled = random::pulled(&mut random, Size::new(7, 6), 3, 1, 0);
        let Some(idea) = unpruned(&walled, Objective::Pushes).filter(|steps| !steps.is_empty()) else { continue };
        let mut walls = Vec::from_iter(squares(&walled).cells_where(|square| square.has(Square::WALL)));
        random.shuffle(&mut walls);
        let Some(puzzle) = toggled(&walled, Square::WALL, &walls[..walls.len().min(6)]) else { continue };
        let meant = pushes(&walled, &idea);
        let is_enforced = |edited: &Puzzle| {
            walk_to_the_end(edited, &meant, &budget).unwrap().is_some() && plain_pushes(edited) == Some(meant.len())
        };
        if is_enforced(&puzzle) {
            continue;
        }
        let singles = with_one_wall_more(&puzzle);
        let fewest = if singles.iter().any(is_enforced) {
            1
        } else if singles.iter().flat_map(neighbours).any(|edited| is_enforced(&edited)) {
            2
        } else {
            0
        };
        let brief = Brief { count: 1, ..brief(EditAim::Enforce, 2) };
        let found = suggested(&puzzle, Some(&idea), &brief).map_or(Vec::new(), |found| found.list);
        assert_eq!(found.first().map_or(0, |first| first.edits.len()), fewest, "{:?}", puzzle.board());
        for suggestion in &found {
            assert_eq!(pushes(&suggestion.puzzle, suggestion.solution()), meant);
            assert!(
                is_enforced(&suggestion.puzzle) && suggestion.enforcement.as_ref().unwrap().closure == Closure::Proved
            );
        }
        counts[fewest] += 1;
    }
}

fn enforced(rows: &str, letters: &str) -> Result<Vec<Vec<Edit>>, NoSuggestion> {
    let puzzle = Board::sokoban(rows).check().unwrap();
    let replay = puzzle.replay(letters.chars().filter_map(Direction::from_letter));
    assert_eq!(replay.ending, Ending::Solved);
    let found = suggested(&puzzle, Some(&replay.steps), &brief(EditAim::Enforce, 3))?;
    Ok(found.list.into_iter().map(|suggestion| suggestion.edits).collect())
}

#[test]
fn a_box_that_is_meant_to_leave_its_target_is_made_to() {
    // The box on the target is meant to be pushed on, and the other to take its place. But that can go round it.
    let found = enforced("######|#@*. #|# $  #|#    #|######", "RlddrU").unwrap();
    let walls = [(2, 3), (3, 3)].map(|(row, column)| vec![Edit::AddWall(Cell::new(row, column))]);
    assert!(walls.iter().all(|wall| found.contains(wall)), "{found:?}");
}

#[test]
fn the_fewest_pushes_are_restored_even_if_a_box_can_stay_unused() {
    // The box on the target is meant to move on, but the cells by which its neighbour can pass it are locked.
    // The lowest box is meant to make a detour.
    let rows = "#########|#@*.    #|# $     #|#       #|#       #|# $   . #|#       #|#       #|#########";
    let puzzle = Board::sokoban(rows).check().unwrap();
    let replay = puzzle.replay("RlddrUdlddRurDldRRRdrU".chars().filter_map(Direction::from_letter));
    assert_eq!(replay.ending, Ending::Solved);
    let locked = puzzle.board().size().cells().filter(|cell| cell.row <= 3).collect();
    let found = suggested(&puzzle, Some(&replay.steps), &Brief { locked, ..brief(EditAim::Enforce, 1) }).unwrap();
    assert_eq!(found.list[0].enforcement.as_ref().unwrap().closure, Closure::Partly);
    assert_eq!(found.list[0].verdict.fewest(Count::Pushes), Some(8));
}

#[test]
fn another_order_is_closed_where_there_is_no_worse_way_round() {
    let walls = [(2, 1), (3, 1), (3, 2)].map(|(row, column)| vec![Edit::AddWall(Cell::new(row, column))]);
    let found = enforced("#######|#@$ .##|# # ###|#   $.#|#######", "RRddR").unwrap();
    assert!(!found.is_empty() && found.iter().all(|edits| walls.contains(edits)), "{found:?}");
    assert_eq!(enforced("#####|#@$.#|#####", "R"), Err(NoSuggestion::NoWayRound));
}
