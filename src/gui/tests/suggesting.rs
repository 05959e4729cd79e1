//! Suggested edits, and the intended solution through edits.

use super::*;
use crate::analysis::{Count, Edit, Suggestion};
use crate::picture::Mark;

const NOOK: &str = "######|#    #|#@$ .#|#    #|######";
const HALL: &str = "#########|#       #|#@$   . #|#       #|#       #|#########";
/// Down, along and up again, where four pushes would do.
const DETOUR: &str = "RurDldRRRdrU";

fn suggesting(rows: &str) -> User {
    let mut user = User::with(rows);
    user.click("Suggest");
    user
}

fn list(user: &User) -> Vec<Suggestion> {
    user.bench().stage().suggesting().round(user.bench().entry()).map_or(Vec::new(), |round| round.found.list.clone())
}

fn row(user: &User, number: usize) -> Pos2 {
    user.harness.get_by_label_contains(&format!("Suggestion {number}:")).rect().center()
}

fn intending(rows: &str, letters: &str) -> User {
    let mut user = User::with(rows);
    user.send([Event::Paste(letters.into())]);
    user.run(Command::IntendSolution);
    user.bench_mut().seek(0);
    user.settle();
    user
}

impl User {
    /// The stored solution, as far as it can be played.
    fn intended(&self) -> String {
        let moves = self.bench().document().level().solutions[0].moves.iter().copied();
        spell(&self.board().check().unwrap().replay(moves).steps)
    }
}

#[test]
fn a_suggestion_is_previewed_applied_as_one_step_and_there_again_after_undo() {
    let mut user = suggesting(NOOK);
    user.click("Suggest edits");
    let best = list(&user)[0].clone();
    let pushes = best.verdict.fewest(Count::Pushes).unwrap();
    assert!(best.edits.len() > 1);
    user.expect(&format!("Suggestion 1: {pushes} pushes (+{})", pushes - 2));

    user.send([Event::PointerMoved(row(&user, 1))]);
    assert_eq!(user.bench().view().pose.board, best.puzzle.board());
    assert!(!user.marked(Mark::Added).is_empty());
    user.expect_rows(NOOK);

    user.drag_through(PointerButton::Primary, &[row(&user, 1)]);
    assert_eq!(user.board(), best.puzzle.board());
    user.expect(&format!("Fewest pushes: {pushes} ·"));
    user.click("Analyse");
    let promised = crate::gui::side::rating(best.difficulty.unwrap());
    assert_eq!(user.figures("Difficulty"), [format!("{promised} of 100")]);

    user.run(Command::Undo);
    user.expect_rows(NOOK);
    user.click("Suggest");
    user.click("Keep suggestion 2 as a variant");
    assert_eq!(&user.bench().document().level().variants[0].board, list(&user)[1].puzzle.board());
    user.expect_rows(NOOK);
}

#[test]
fn locked_cells_stay_as_they_are() {
    let mut user = suggesting(NOOK);
    user.click("Lock cells");
    user.stroke(&[(2, 1), (3, 2)]);
    user.stroke(&[(3, 1)]);
    assert_eq!(user.marked(Mark::Locked), [(2, 1), (2, 2), (3, 2)]);
    user.expect_rows(NOOK);
    user.click("Suggest edits");
    let changed = Vec::from_iter(list(&user).iter().flat_map(|found| &found.edits).flat_map(|edit| edit.cells()));
    assert!(!changed.is_empty() && changed.iter().all(|&cell| user.bench().mark(cell) != Some(Mark::Locked)));
    user.stroke(&[(1, 1)]);
    assert!(user.bench().document().can_undo(), "a click paints again");
}

#[test]
fn a_way_round_is_blocked_and_the_intended_solution_kept() {
    let mut user = intending(HALL, DETOUR);
    user.click("Suggest edits that block them");
    assert!(list(&user).iter().all(|found| matches!(found.edits[..], [Edit::AddWall(_)])));
    user.expect("Suggestion 1: No shortcut left, 6 pushes");
    user.drag_through(PointerButton::Primary, &[row(&user, 1)]);
    user.expect("Fewest pushes: 6 ·");
    assert_eq!(user.intended().replace(char::is_lowercase, ""), "RDRRRU");
    user.click("Suggest edits");
    user.expect("No unintended solution was found");
}

#[test]
fn an_unsolvable_level_gets_repairs_and_its_culprits_can_be_played() {
    let mut user = suggesting("########|#  $   #|#@$  . #|#   .  #|########");
    user.click("Play marked boxes only");
    user.expect("there is still no solution. This box is on a dead square");
    user.walk("rr");
    user.expect("2 moves · 0 pushes");
    user.close_dialogs();
    user.click("Suggest edits");
    assert_eq!(list(&user)[0].edits.len(), 1);
    user.drag_through(PointerButton::Primary, &[row(&user, 1)]);
    user.expect("Last edit: now solvable");
}

#[test]
fn the_intended_solution_is_walked_again_in_the_undo_step_of_the_edit() {
    let mut user = intending(HALL, DETOUR);
    user.stroke(&[(2, 1), (3, 1)]);
    assert_eq!(user.intended(), format!("u{DETOUR}"));
    user.expect("Unintended solutions (intended: 6 pushes)");
    user.run(Command::Undo);
    user.expect_rows(HALL);
    assert_eq!(user.intended(), DETOUR);
    user.run(Command::Redo);
    assert_eq!(user.intended(), format!("u{DETOUR}"));
}

#[test]
fn a_mended_solution_loses_its_detour_with_the_wall_that_caused_it() {
    let mut user = intending(HALL, "RRRR");
    user.stroke(&[(2, 4)]);
    user.expect("The intended solution was adjusted");
    user.expect("Unintended solutions (intended: 6 pushes)");
    user.stroke_with(PointerButton::Secondary, &[(2, 4)]);
    assert_eq!(user.intended(), "RRRR");
}

#[test]
fn the_map_marks_the_walls_that_break_the_intended_solution() {
    const LETTERS: &str = "ddrrRllluuRR";
    let mut user = intending("#######|#@$ .##|# # ###|#   $.#|#######", LETTERS);
    user.click("What if I change a wall?");
    assert_eq!(user.marked(Mark::Breaks(None)), [(2, 1), (3, 1), (3, 2)]);
    user.stroke(&[(2, 1)]);
    user.expect("This edit breaks the intended solution.");
    user.expect("can no longer be made");
    let stored = user.bench().document().level().solutions[0].written_steps().unwrap();
    assert_eq!(spell(&Vec::from_iter(stored)), LETTERS);
}
