use std::collections::HashSet;

use fastrand::Rng;

use super::*;
use crate::analysis::{Comparison, squares};
use crate::grid::{Grid, Size};
use crate::puzzle::{Board, Ending, Square, directions, random};
use crate::solver::{Question, fewest};

const WHOLE: Extent = Extent::Whole;

/// The verdict by plain search, for `count` alone.
fn plain_length(puzzle: &Puzzle, count: Count) -> Option<usize> {
    fewest(puzzle, count.objective()).map(|(moves, pushes)| Length { moves, pushes }.get(count))
}

fn map_of(puzzle: &Puzzle, change: Change, count: Count) -> WhatIf {
    let (budget, mut verdict) = (Budget::unlimited(), Verdict::default());
    verdict.ask(puzzle, Question::Best(count.objective()), &budget).ending.unwrap();
    WhatIf::new(puzzle, &verdict, change, Some(count), &budget).unwrap()
}

fn effects(map: &WhatIf, extent: Extent) -> Vec<(Cell, Effect)> {
    map.work(extent, &Budget::unlimited());
    map.findings().map(|(cell, finding)| (cell, finding.effect)).collect()
}

fn walls(rows: &str) -> WhatIf {
    map_of(&Board::sokoban(rows).check().unwrap(), Change::Wall, Count::Moves)
}

/// Whether `effect` is true of a level whose fewest goes from `before` to `after`.
fn is_true(effect: Effect, before: Option<usize>, after: Option<usize>) -> bool {
    match (effect, before, after) {
        (Effect::Unknown, ..) | (Effect::Unsolvable, _, None) | (Effect::Solvable, _, Some(_)) => true,
        (Effect::Repairs(fewest), None, Some(after)) => fewest.is_none_or(|fewest| fewest == after),
        (Effect::Same, Some(before), Some(after)) => after == before,
        (Effect::NoMore, Some(before), Some(after)) => after <= before,
        (Effect::NoFewer, Some(before), Some(after)) => after >= before,
        (Effect::Fewer { by, is_exact }, Some(before), Some(after)) => {
            after + by == before || !is_exact && after + by < before
        }
        (Effect::More { by, is_exact }, Some(before), Some(after)) => {
            after == before + by || !is_exact && after > before + by
        }
        _ => false,
    }
}

/// Compares all that the map says with plain search of each variant.
fn assert_is_true(map: &WhatIf, count: Count) {
    let (puzzle, before) = (&map.puzzle, plain_length(&map.puzzle, count));
    for (cell, finding) in map.findings() {
        let variant = map.change.made(puzzle, cell);
        let (after, place) =
            (plain_length(&variant, count), format!("{finding:?} {cell:?} {:?} {puzzle:?}", map.change));
        assert!(is_true(finding.effect, before, after), "{place}");
        assert!(after.is_none_or(|after| finding.least <= after), "{place}");
        let replay = map.solution(cell, &Budget::unlimited()).map(|steps| variant.replay(directions(&steps)));
        let solved = replay.filter(|replay| replay.ending == Ending::Solved);
        assert_eq!(solved.map(|replay| Length::of(&replay.steps)), finding.best, "{place}");
    }
}

/// Finishes each level's wall map, counting moves and pushes by turns, and makes sure that every effect was met.
fn assert_maps_are_right(puzzles: impl Iterator<Item = Puzzle>) {
    let mut kinds = HashSet::new();
    for (puzzle, count) in puzzles.zip([Count::Moves, Count::Pushes].into_iter().cycle()) {
        let count = count.for_kind(puzzle.kind());
        let map = map_of(&puzzle, Change::Wall, count);
        for (cell, effect) in effects(&map, WHOLE) {
            assert!(effect.is_exact(), "{effect:?} {cell:?} {puzzle:?}");
            kinds.insert(std::mem::discriminant(&effect));
        }
        assert_is_true(&map, count);
    }
    assert_eq!(kinds.len(), 5);
}

#[test]
fn sokoban_maps_agree_with_plain_search() {
    let mut random = Rng::with_seed(5);
    assert_maps_are_right((0..150).map(|_| random::sokoban(&mut random, 5, 2)));
}

#[test]
fn maps_of_levels_with_corridors_and_pockets_agree_with_plain_search() {
    let mut random = Rng::with_seed(6);
    assert_maps_are_right((0..150).map(|_| {
        let mut grid = squares(&random::sokoban(&mut random, 7, 1)).clone();
        for cell in grid.size().cells() {
            if grid[cell] == Square::FLOOR && random.u8(..5) == 0 {
                grid[cell] = Square::WALL;
            }
        }
        Board::Sokoban(grid).check().unwrap()
    }));
}

#[test]
fn maps_of_symmetric_levels_agree_with_plain_search() {
    let mut random = Rng::with_seed(9);
    let mirrored = std::iter::repeat_with(|| {
        // The squirrel stands on the mirror, unless the level is only nearly symmetric.
        let half = squares(&random::sokoban(&mut random, 4, 1)).map(|square| square.without(Square::SQUIRREL));
        let size = Size::new(2 * half.size().height - 1, half.size().width);
        let mut grid = Grid::from_fn(size, |cell| half[Cell::new(cell.column.abs_diff(size.width / 2), cell.row)]);
        let squirrel = Cell::new(random.usize(..size.height), size.width / 2 + usize::from(random.u8(..4) == 0));
        grid[squirrel] = grid[squirrel].with(Square::SQUIRREL);
        Board::Sokoban(grid).check().ok()
    });
    assert_maps_are_right(mirrored.flatten().take(60));
}

#[test]
fn a_map_needs_no_proof_and_says_only_what_is_certain() {
    let (mut random, budget, mut bounds) = (Rng::with_seed(10), Budget::unlimited(), 0);
    for round in 0..120 {
        let (puzzle, mut verdict) = (random::sokoban(&mut random, 5, 2), Verdict::default());
        if round % 2 == 0 {
            verdict.ask(&puzzle, Question::Solvable, &budget).ending.unwrap();
        }
        let map = WhatIf::new(&puzzle, &verdict, Change::Wall, Some(Count::Pushes), &budget).unwrap();
        bounds += effects(&map, Extent::Glance).iter().filter(|(_, effect)| *effect == Effect::NoMore).count();
        assert_is_true(&map, Count::Pushes);
        verdict.ask(&puzzle, Question::Best(Count::Pushes.objective()), &budget).ending.unwrap();
        map.exchange(&mut verdict);
        assert!(effects(&map, WHOLE).iter().all(|(_, effect)| effect.is_exact()), "{puzzle:?}");
        assert_is_true(&map, Count::Pushes);
    }
    assert!(bounds > 20, "{bounds}");
}

#[test]
fn maps_for_a_box_or_a_target_agree_with_plain_search() {
    let mut random = Rng::with_seed(11);
    for round in 0..80 {
        let puzzle = random::sokoban(&mut random, 5, 2);
        let first = |piece| squares(&puzzle).cells_where(|square| square.has(piece)).next().unwrap();
        let change =
            if round % 2 == 0 { Change::Box(first(Square::BOX)) } else { Change::Target(first(Square::TARGET)) };
        let map = map_of(&puzzle, change, Count::Pushes);
        assert!(effects(&map, WHOLE).iter().all(|(_, effect)| effect.is_exact()), "{puzzle:?}");
        assert_is_true(&map, Count::Pushes);
    }
    let map = map_of(&Board::maze("@ #| #.|   ").check().unwrap(), Change::Target(Cell::new(1, 2)), Count::Moves);
    assert_eq!(map.findings().count(), 6);
    assert_is_true(&map, Count::Moves);
}

#[test]
fn a_map_starts_from_the_one_before_an_edit() {
    let (mut random, mut spared) = (Rng::with_seed(12), 0);
    for _ in 0..80 {
        let earlier = map_of(&random::sokoban(&mut random, 5, 2), Change::Wall, Count::Pushes);
        let Some((cell, _)) = random.choice(effects(&earlier, WHOLE)) else { continue };
        let [fresh, mut heir] =
            [(); 2].map(|()| map_of(&Change::Wall.made(&earlier.puzzle, cell), Change::Wall, Count::Pushes));
        heir.inherit(&earlier);
        let exact = |map| effects(map, Extent::Glance).iter().filter(|(_, effect)| effect.is_exact()).count();
        spared += exact(&heir).saturating_sub(exact(&fresh));
        assert_is_true(&heir, Count::Pushes);
    }
    assert!(spared > 10, "{spared}");
}

#[test]
fn what_is_carried_over_an_edit_is_true() {
    let (mut random, budget, mut met) = (Rng::with_seed(13), Budget::unlimited(), HashSet::new());
    for _ in 0..600 {
        let before = random::sokoban(&mut random, 5, 3);
        let mut grid = squares(&before).clone();
        for _ in 0..random.usize(1..3) {
            let cell = grid.size().cell(random.usize(..grid.size().area()));
            grid[cell].toggle([Square::WALL, Square::BOX, Square::TARGET][random.usize(..3)]);
        }
        let Ok(after) = Board::Sokoban(grid).check() else { continue };
        let (mut known, mut verdict) = (Verdict::default(), Verdict::default());
        for count in [Count::Pushes, Count::Moves] {
            known.ask(&before, Question::Best(count.objective()), &budget).ending.unwrap();
        }
        let comparison = verdict.carry_over(&after, (&before, &known), 300_000, &budget);
        for count in [Count::Pushes, Count::Moves] {
            let (effect, truth) = (Effect::between(&known, &verdict, comparison, count), plain_length(&after, count));
            assert!(is_true(effect, known.fewest(count), truth), "{effect:?} {before:?} {after:?}");
            assert!(truth.is_none_or(|truth| verdict.least(count) <= truth), "{before:?} {after:?}");
            assert!(comparison != Comparison::Same || verdict.is_settled(Some(count)), "{before:?} {after:?}");
            assert!(
                verdict.solution(count).is_none_or(|steps| after.replay(directions(steps)).ending == Ending::Solved)
            );
        }
        met.insert(comparison as u8);
    }
    assert_eq!(met.len(), 4);
}

#[test]
fn a_solution_is_mended_round_a_wall_and_for_a_new_box() {
    let (budget, mut known) = (Budget::unlimited(), Verdict::default());
    let before = Board::sokoban("       |@$    .|       |       |       ").check().unwrap();
    known.ask(&before, Question::Best(Count::Pushes.objective()), &budget).ending.unwrap();
    for rows in ["       |@$ #  .|       |       |       ", "       |@$    .|       | $ .   |       "] {
        let [with_work, without] = [300_000, 0].map(|work| {
            let mut verdict = Verdict::default();
            verdict.carry_over(&Board::sokoban(rows).check().unwrap(), (&before, &known), work, &budget);
            verdict.is_solvable()
        });
        assert_eq!((with_work, without), (Some(true), None), "{rows}");
    }
}

#[test]
fn a_pocket_that_turns_a_box_round_repairs_a_level() {
    let repairs = |&(cell, effect): &(Cell, Effect)| matches!(effect, Effect::Repairs(_)).then_some(cell);
    let effects = effects(&walls("####    |.@$#    |####    "), WHOLE);
    assert_eq!(effects.iter().filter_map(repairs).collect::<Vec<_>>(), [Cell::new(1, 3)]);
}

#[test]
fn maze_maps_agree_with_plain_search() {
    let mut random = Rng::with_seed(7);
    assert_maps_are_right((0..300).map(|_| {
        let (size, walls) = (Size::new(random.usize(1..10), random.usize(1..9)), random.u8(10..45));
        let mut grid = Grid::from_fn(size, |_| if random.u8(..100) < walls { Square::WALL } else { Square::FLOOR });
        for thing in [Square::SQUIRREL, Square::TARGET] {
            let cell = size.cell(random.usize(..size.area()));
            grid[cell] = grid[cell].with(thing).without(if random.u8(..5) > 0 { Square::WALL } else { Square::FLOOR });
        }
        Board::Maze(grid).check().unwrap()
    }));
}

#[test]
fn the_cells_are_the_plain_floor_inside_and_the_walls_beside_the_inside() {
    let map = walls(" ##### |#@ $.# | ##### ");
    let marks: String = Size::new(7, 3).cells().map(|cell| map.finding(cell).map_or('-', |_| 'x')).collect();
    assert_eq!(marks, ["-xxxx--", "x-x--x-", "-xxxx--"].concat());
    assert_eq!(
        map_of(&Board::tiles(2, &[1, 2, 0, 3]).check().unwrap(), Change::Wall, Count::Moves).findings().count(),
        0
    );
}

#[test]
fn a_limit_is_never_a_verdict() {
    let hurried = walls("@   | $  |  $ |#. .");
    assert!(effects(&hurried, Extent::Glance).iter().any(|(_, effect)| !effect.is_exact()));
    assert_is_true(&hurried, Count::Moves);
    let (cancelled, budget) = (walls("@   | $  |  $ |#. ."), Budget::unlimited());
    budget.control().cancel();
    cancelled.work(WHOLE, &budget);
    assert!(cancelled.findings().any(|(_, finding)| finding.effect == Effect::Unknown));
}

#[test]
fn one_cell_can_be_asked_alone_and_the_focus_comes_first() {
    let rows = "@    | $#  |  $  |#. . ";
    let all = effects(&walls(rows), WHOLE);
    let open = |map: &WhatIf| {
        Vec::from_iter(map.findings().filter(|(_, found)| !found.effect.is_exact()).map(|(cell, _)| cell))
    };
    let (map, cells) = (walls(rows), open(&walls(rows)));
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let effects = effects(&map, Extent::Cell(last));
    assert!(effects.iter().any(|entry| entry.0 == last && all.contains(entry)) && !open(&map).is_empty());
    for focus in [first, last] {
        let turn = walls(rows).variants().unwrap().table().start_turn(WHOLE, Some(focus));
        assert_eq!(turn.map(|turn| turn.0), Some(focus));
    }
}

#[test]
fn threads_share_the_cells() {
    let [shared, alone] = [(); 2].map(|()| walls("@    | $#  |  $  |#. . "));
    let (budget, work) = (&Budget::unlimited(), || shared.work(WHOLE, &Budget::unlimited()));
    crate::search::threads::fan_out(3, budget, work, |_| work());
    assert_eq!(effects(&shared, Extent::Glance), effects(&alone, WHOLE));
}
