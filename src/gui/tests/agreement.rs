//! Every view gives the same figures for the same board.

use super::*;
use crate::analysis::{Change, Count, Difficulty, Extent, Hint, Length, Verdict, WhatIf};
use crate::format::{self, ReadOptions};
use crate::grid::Direction;
use crate::puzzle::{Puzzle, random};
use crate::search::{Budget, Control};
use crate::solver::{self, Method, Objective, Options, Outcome};
use crate::workbench::{Overlay, Tab};

/// No solution has both the fewest pushes and the fewest moves.
const TRADE_OFF: &str = "#######|#    .#|#   $ #|#   # #|#@ $ .#|#######";
const FEWEST_PUSHES: Length = Length { moves: 22, pushes: 6 };
const FEWEST_MOVES: Length = Length { moves: 20, pushes: 8 };

impl User {
    /// With the live verdict off.
    fn unasked(levels: Vec<Level>) -> Self {
        let mut user = Self::at_first_launch();
        user.run(Command::LiveVerdict);
        user.install(Collection::new(levels));
        user.pick(Choice::Objective(Objective::Pushes));
        user.settle();
        user
    }

    fn sees_exactly(&self, text: &str) -> bool {
        self.texts().iter().any(|(_, shown)| shown == text)
    }

    #[track_caller]
    fn expect_card(&self, Length { moves, pushes }: Length) {
        self.expect(&format!("Fewest pushes: {pushes} · optimal"));
        self.expect(&format!("Fewest moves: {moves} · optimal"));
    }
}

fn eviction() -> Level {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/design/eviction.ron");
    format::open(&path, &ReadOptions::default()).unwrap().collection.levels.remove(0)
}

fn stored_lengths(user: &User) -> Vec<Length> {
    user.bench().level().replays().iter().map(|replay| Length::of(&replay.steps)).collect()
}

#[test]
fn the_card_has_two_results_and_the_timeline_says_which_it_holds() {
    let mut user = User::with(TRADE_OFF);
    // A wall outside changes nothing, and brings the solution on show.
    user.stroke(&[(0, -1)]);
    user.expect_card(Length { pushes: FEWEST_PUSHES.pushes, moves: FEWEST_MOVES.moves });
    user.expect("These are two different solutions.");
    let holds = |user: &User, name, length: Length| {
        user.sees_exactly(name) && user.sees(&format!("Move 0 of {}", length.moves))
    };
    assert!(holds(&user, "Fewest moves", FEWEST_MOVES));
    user.chord(SHIFT, Key::P);
    assert!(holds(&user, "Fewest pushes", FEWEST_PUSHES));
    user.run(Command::StoreSolution);
    user.bench_mut().type_text(crate::editor::Field::SolutionName(0), "Scenic".into());
    user.bench_mut().show_stored_solution(0);
    user.settle();
    assert!(holds(&user, "Scenic", FEWEST_PUSHES));

    let mut user = User::solving(CORRIDOR);
    user.expect("Fewest pushes and moves");
    assert!(!user.sees("two different solutions"));
    user.send([Event::Paste("udrRR".into())]);
    user.expect("Pasted moves");
}

#[test]
fn the_table_has_the_fewest_of_each_count_and_stores_nothing_worse() {
    let mut user = User::unasked([CORRIDOR, TRADE_OFF].map(Board::sokoban).map(Level::new).into());
    user.click("Table");
    user.click("Check all");
    user.expect(&format!("| Solvable | {} | {} |", FEWEST_PUSHES.pushes, FEWEST_MOVES.moves));
    user.keys(&[Key::ArrowDown]);
    // There is no time to find anything anew.
    user.bench_mut().choose(Choice::TimeLimitSeconds(1e-9));
    user.click("Optimise pushes");
    assert_eq!(Vec::from_iter(stored_lengths(&user).iter().map(|length| length.pushes)), [FEWEST_PUSHES.pushes]);
}

#[test]
fn stored_solutions_count_in_every_view_and_are_marked_as_not_proved() {
    let mut user = User::unasked(vec![Level::new(Board::sokoban(CORRIDOR)), eviction()]);
    assert!(user.sees_exactly("≤ 78 pushes"));
    user.click("Table");
    user.expect("| Solvable | ≤ 78 | ≤ 313 |");
    user.keys(&[Key::Escape, Key::PageDown]);
    user.expect("Fewest pushes: ≤ 78 · not proved");
    user.expect("Fewest moves: ≤ 313 · not proved");
}

#[test]
fn what_shortening_proves_is_kept() {
    let mut level = Level::new(Board::sokoban(CORRIDOR));
    level.solutions.push(Solution::new("Long", "udrRR".chars().filter_map(Direction::from_letter).collect()));
    let mut user = User::unasked(vec![level]);
    user.expect("Fewest pushes: ≤ 2 · not proved");
    user.run(Command::OptimisePushes);
    user.expect("Fewest pushes: 2 · optimal");
    user.run(Command::OptimiseMoves);
    user.expect("Fewest moves: 3 · optimal");
}

#[test]
fn a_hint_and_a_win_add_to_what_is_known() {
    let mut user = User::unasked([CORRIDOR, "@ $ ."].map(Board::sokoban).map(Level::new).into());
    user.run(Command::Play);
    user.run(Command::Hint);
    user.keys(&[Key::PageDown]);
    user.walk("rlrrr");
    user.run(Command::Play);
    user.expect("Fewest moves: ≤ 5 · not proved");
    user.expect("Your solution");
    user.keys(&[Key::PageUp]);
    user.expect("Fewest moves: 3 · optimal");
}

#[test]
fn the_last_edit_says_both_counts() {
    let mut user = User::on_samples();
    user.stroke(&[(1, 8)]);
    user.expect("Last edit: no change in pushes, +2 moves");
}

#[test]
fn a_generated_level_keeps_its_figures() {
    let mut user = User::unasked(vec![Level::new(Board::sokoban(ROOM))]);
    user.run(Command::Generate);
    for (name, number) in [("Levels", "1"), ("Boxes", "2"), ("Width", "6"), ("Height", "6")] {
        user.fill(name, number);
    }
    user.click("Generate");
    let board = user.window().dialogs.generator.candidate(0).board_id();
    let offered = user.bench().knowledge().of(board).difficulty.unwrap();
    user.click("Candidate 1");
    user.click("Keep 1 level");
    let puzzle = user.board().check().unwrap();
    user.expect(&format!("Fewest pushes: {} · optimal", minima(&puzzle).unwrap().pushes));
    assert_eq!(offered.score().round(), score(&puzzle));
    user.click("Analyse");
    user.run(Command::ShowVariants);
    assert_eq!(user.figures("Difficulty"), [format!("{} of 100", score(&puzzle)), score(&puzzle).to_string()]);
}

/// The fewest pushes and the fewest moves, by the plain rules.
fn minima(puzzle: &Puzzle) -> Option<Length> {
    let (moves, _) = solver::fewest(puzzle, Objective::Moves)?;
    let (_, pushes) = solver::fewest(puzzle, Objective::Pushes)?;
    Some(Length { moves, pushes })
}

/// As `list --difficulty` finds it.
fn score(puzzle: &Puzzle) -> f64 {
    Difficulty::of(puzzle, &mut Verdict::default(), &Budget::unlimited()).unwrap().unwrap().score().round()
}

/// Each view is the first to be asked about some boards, and else starts from what the others have found.
#[test]
fn every_view_agrees_with_plain_search() {
    const VIEWS: [fn(&mut User, &Puzzle, Option<Length>); 6] =
        [ask_card, ask_table, ask_variants, ask_for_hint, ask_map, ask_to_shorten];
    let mut random = fastrand::Rng::with_seed(25);
    let mut user = User::unasked(vec![Level::new(Board::sokoban(ROOM))]);
    let mut solvable = 0;
    let puzzles = std::iter::repeat_with(|| random::sokoban(&mut random, 5, 2)).filter(|puzzle| !puzzle.is_solved());
    for (round, puzzle) in puzzles.take(18).enumerate() {
        println!("{}", rows_of(puzzle.board()));
        let fewest = minima(&puzzle);
        solvable += usize::from(fewest.is_some());
        ask_command_line(&puzzle, fewest);
        let level = Level::new(puzzle.board().clone());
        user.install(Collection::new(vec![level]));
        user.settle();
        for ask in VIEWS.iter().cycle().skip(round).take(VIEWS.len()) {
            ask(&mut user, &puzzle, fewest);
        }
    }
    assert!((6..18).contains(&solvable), "{solvable}");
}

/// What `solve` and `analyze` print.
fn ask_command_line(puzzle: &Puzzle, fewest: Option<Length>) {
    for count in [Count::Pushes, Count::Moves] {
        let options = Options { objective: count.objective(), method: Method::Auto, ..Options::default() };
        let solved = match solver::solve(puzzle, &options, &Control::default()).outcome {
            Outcome::Solved { steps, optimal: true } => Some(Length::of(&steps).get(count)),
            Outcome::Unsolvable(_) => None,
            other => panic!("{other:?}"),
        };
        assert_eq!(solved, fewest.map(|fewest| fewest.get(count)));
        let budget = &Budget::unlimited();
        let mut verdict = Verdict::default();
        verdict.ask(puzzle, crate::solver::Question::Best(count.objective()), budget).ending.unwrap();
        assert_eq!(verdict.fewest(count), solved);
        let map = WhatIf::new(puzzle, &verdict, Change::Wall, Some(count), budget).unwrap();
        map.work(Extent::Whole, budget);
        for (cell, finding) in map.findings().step_by(5) {
            let changed = minima(&Change::Wall.made(puzzle, cell));
            assert_eq!(finding.best.map(|best| best.get(count)), changed.map(|fewest| fewest.get(count)));
        }
        let rated = Difficulty::of(puzzle, &mut verdict, budget).unwrap();
        assert_eq!(rated.map(|difficulty| difficulty.score().round()), fewest.map(|_| score(puzzle)));
    }
}

/// With the list, and the difficulty in the panel.
fn ask_card(user: &mut User, puzzle: &Puzzle, fewest: Option<Length>) {
    user.bench_mut().choose(Choice::Tab(Tab::Analyse));
    user.run(Command::LiveVerdict);
    match fewest {
        Some(fewest) => {
            user.expect_card(fewest);
            assert!(user.sees_exactly(&crate::i18n::t!("pushes", count = fewest.pushes)));
            assert_eq!(user.figures("Difficulty"), [format!("{} of 100", score(puzzle))]);
        }
        None => assert_eq!(user.texts().iter().filter(|(_, text)| text == "No solution").count(), 2),
    }
    user.bench_mut().choose(Choice::Tab(Tab::Solve));
    user.bench_mut().run(Command::LiveVerdict);
}

fn ask_table(user: &mut User, puzzle: &Puzzle, fewest: Option<Length>) {
    user.bench_mut().show_table(true);
    user.run(Command::CheckAll);
    match fewest {
        Some(Length { moves, pushes }) => {
            user.expect(&format!("| Solvable | {pushes} | {moves} | {} |", score(puzzle)))
        }
        None => user.expect("| No solution | – | – | – |"),
    }
    user.bench_mut().show_table(false);
}

fn ask_variants(user: &mut User, puzzle: &Puzzle, fewest: Option<Length>) {
    user.run(Command::ShowVariants);
    let shown = ["Fewest pushes", "Fewest moves", "Difficulty"].map(|name| user.figures(name).pop().unwrap());
    let figures = fewest.map(|fewest| [fewest.pushes.to_string(), fewest.moves.to_string(), score(puzzle).to_string()]);
    assert_eq!(shown, figures.unwrap_or(["–"; 3].map(String::from)));
    user.close_dialogs();
}

fn ask_for_hint(user: &mut User, _: &Puzzle, fewest: Option<Length>) {
    user.bench_mut().run(Command::Play);
    user.run(Command::Hint);
    let hint = user.bench().player().play().unwrap().hint().cloned().unwrap().unwrap();
    let verdict = user.bench().level().verdict();
    match hint {
        Hint::Next { solution, optimal, .. } => {
            assert_eq!(Some(solution.len()), verdict.most(Count::Moves));
            assert_eq!(optimal, verdict.fewest(Count::Moves).is_some());
            assert!(!optimal || solution.len() == fewest.unwrap().moves);
        }
        other => assert_eq!((other, fewest), (Hint::NeverWinnable, None)),
    }
    user.bench_mut().run(Command::Design);
}

/// Before and after a click on it.
fn ask_map(user: &mut User, puzzle: &Puzzle, _: Option<Length>) {
    user.bench_mut().choose(Choice::Overlay(Overlay::WhatIf));
    user.settle();
    let findings = Vec::from_iter(user.bench().level().map().unwrap().map().unwrap().findings());
    let &(cell, finding) = findings.iter().max_by_key(|(_, finding)| finding.best.map(|best| best.pushes)).unwrap();
    let changed = Change::Wall.made(puzzle, cell);
    let after = minima(&changed);
    assert_eq!(finding.best.map(|best| best.pushes), after.map(|after| after.pushes));
    user.stroke(&[(cell.row as isize, cell.column as isize)]);
    assert_eq!(user.board(), changed.board());
    user.bench_mut().choose(Choice::Overlay(Overlay::None));
    ask_card(user, &changed, after);
    user.run(Command::Undo);
}

fn ask_to_shorten(user: &mut User, puzzle: &Puzzle, fewest: Option<Length>) {
    let options = Options { method: Method::Dfs, ..Options::default() };
    let Outcome::Solved { steps, .. } = solver::solve(puzzle, &options, &Control::default()).outcome else {
        user.run(Command::Solve);
        return user.expect("No solution");
    };
    user.send([Event::Paste(spell(&steps))]);
    let fewest = fewest.unwrap();
    for (command, count) in [(Command::OptimisePushes, Count::Pushes), (Command::OptimiseMoves, Count::Moves)] {
        user.run(command);
        assert_eq!(Length::of(user.bench().timeline().unwrap().steps()).get(count), fewest.get(count));
    }
    user.expect_card(fewest);
}
