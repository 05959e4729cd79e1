//! A tester's report, from Play to the designer's window.

use std::fs;

use super::*;
use crate::format::{self, Format};
use crate::picture::Mark;
use crate::puzzle::TesterReport;

/// `RurD` wins, and the last push of `RRR` loses.
const ROOM: &str = "#######|#     #|#@$   #|#  .  #|#######";
const FROZEN: &str = include_str!("../../../tests/formats/report-1.json");

fn collection() -> Collection {
    let mut collection = Collection::new([CORRIDOR, ROOM].map(|rows| Level::new(Board::sokoban(rows))).into());
    collection.about.title = "Three kinds".into();
    collection.levels[1].about.title = "Room".into();
    collection
}

/// With the collection open as a file.
fn designer() -> User {
    let mut user = User::at_first_launch();
    format::save(&user.path("set.ron"), &collection(), Format::Ron).unwrap();
    user.open(&user.path("set.ron"));
    user
}

fn paste(user: &mut User, text: &str) {
    user.send([Event::Paste(text.into())]);
}

fn copied_report(tester: &mut User) -> TesterReport {
    tester.run(Command::ExportReport);
    tester.click("Copy");
    format::reports_within(tester.clipboard.as_bytes(), usize::MAX).unwrap().remove(0)
}

fn letters(report: &TesterReport) -> Vec<&str> {
    report.levels.iter().flat_map(|level| &level.attempts).map(|attempt| &*attempt.letters).collect()
}

#[test]
fn play_records_undos_and_restarts_and_goes_on_after_quitting() {
    let mut tester = designer();
    tester.keys(&[Key::PageDown, Key::F6]);
    tester.run(Command::ExportReport);
    tester.expect("nothing to report");
    tester.close_dialogs();
    tester.walk("rrr");
    tester.keys(&[Key::Z, Key::R]);
    tester.walk("r");
    tester.keys(&[Key::Z]);
    tester.walk("ru");
    let mut tester = tester.start_again(false);
    tester.walk("rd");
    // Looking at the win again is no attempt, and a win by the solver is not the tester's.
    tester.keys(&[Key::R, Key::End, Key::R]);
    tester.run(Command::FinishLevel);

    tester.run(Command::ExportReport);
    tester.fill("Your name (optional)", "First tester");
    tester.click("Rate 2  Room: 4");
    tester.fill("Comment on 2  Room", "Short.");
    tester.click("Export…");
    tester.choose(&tester.path("mine"));
    let report = format::open_reports(&tester.path("mine.json"), usize::MAX).unwrap().remove(0);
    assert_eq!(letters(&report), ["RRRz", "RzRurD", "RurD"]);
    let level = &report.levels[0];
    assert_eq!(Vec::from_iter(level.attempts.iter().map(|attempt| attempt.is_helped)), [false, false, true]);
    assert!(level.attempts.iter().all(|attempt| !attempt.time.is_zero()));
    assert_eq!((&*report.name, &*report.collection), ("First tester", "Three kinds"));
    assert_eq!((level.number, level.feedback.rating, &*level.feedback.comment), (2, Some(4), "Short."));
    assert_eq!(TesterReport { written: report.written, ..copied_report(&mut tester) }, report);
}

#[test]
fn a_report_gives_figures_a_map_and_attempts_to_replay() {
    let mut user = designer();
    paste(&mut user, FROZEN);
    user.expect("Added 1 report");
    assert_eq!(user.bench().document().current(), 1);
    let figures = ["Solved", "Attempts", "Median time"].map(|name| user.figures(name).concat());
    assert_eq!(figures, ["1 of 1", "3", "0:10"]);
    user.expect("The wall got me twice.");
    assert_eq!(user.marked(Mark::Fatal([0, 0, 2, 0])), [(2, 4)]);

    user.click("Right from row 3, column 5 ×2");
    user.expect_shown("#######|#     #|#  @$ #|#  .  #|#######");
    user.keys(&[Key::ArrowRight, Key::ArrowRight]);
    user.expect_shown("#######|#     #|#  @$ #|#  .  #|#######");
    user.keys(&[Key::ArrowLeft]);
    user.expect_shown("#######|#     #|#   @$#|#  .  #|#######");
    user.click("Attempt 2 by First tester");
    user.expect_shown("#######|#     #|#  @  #|#  *  #|#######");
    user.run(Command::CopyMoves);
    assert_eq!(user.clipboard, "RurD");
    user.run(Command::SetStart);
    user.expect_rows("#######|#     #|#  @  #|#  *  #|#######");
}

#[test]
fn reports_count_once_outlast_the_window_and_stay_out_of_files() {
    let mut user = designer();
    let [first, again, other] = ["a.json", "a.txt", "b.json"].map(|name| user.path(name));
    for (path, text) in [(&first, FROZEN), (&again, FROZEN), (&other, &FROZEN.replace("5d41", "77aa"))] {
        fs::write(path, text).unwrap();
    }
    user.stroke(&[(1, 1)]);
    user.drop_files(&[&first, &again, &other]);
    user.expect("Added 2 reports\n1 report was added before");
    assert!(user.bench().document().is_modified() && !user.window().dialogs.is_open());
    user.run(Command::Save);
    assert!(!fs::read_to_string(user.path("set.ron")).unwrap().contains("tester"));

    let mut user = user.start_again(true);
    user.run(Command::ShowTable);
    assert!(user.sees("2 | Room | ") && user.sees(" | 2 | 2 | 6 | 0:10"));
    user.run(Command::ShowReports);
    user.click("Remove the report by First tester");
    user.click("Remove");
    let user = user.start_again(true);
    assert_eq!(user.bench().results().unwrap().tally.testers, 1);
}

#[test]
fn an_edit_puts_reports_out_of_date_unless_a_variant_keeps_their_board() {
    let mut user = designer();
    fs::write(user.path("report.json"), FROZEN).unwrap();
    user.open(&user.path("report.json"));
    user.stroke(&[(1, 5)]);
    user.expect("Out of date: 1 tester");
    assert!(user.marked(Mark::Fatal([0, 0, 2, 0])).is_empty());
    user.expect("The wall got me twice.");
    user.click("Add as a variant");
    user.expect("Variant 1: solved by 1 of 1");
    assert!(!user.sees("Out of date") && user.sees("The wall got me twice."));
    user.bench_mut().restore_variant(0);
    user.run(Command::FlipHorizontally);
    assert_eq!(user.marked(Mark::Fatal([2, 0, 0, 0])), [(2, 2)]);
}

#[test]
fn a_win_that_goes_round_the_intended_solution_shows_where_it_parts() {
    let mut user = designer();
    let mut collection = collection();
    let detour = "RRurrdLulD".chars().filter_map(crate::grid::Direction::from_letter);
    collection.levels[1].solutions.push(Solution::new("Intended", detour.collect()));
    user.install(collection);
    paste(&mut user, FROZEN);
    user.click("Unintended solution, from move 4: Fewer pushes");
    assert_eq!((user.past(), user.marked(Mark::Chosen)), ("Rur".into(), vec![(2, 3)]));
}

#[test]
fn a_broken_or_foreign_report_changes_nothing_and_says_why() {
    let mut user = User::with(CORRIDOR);
    paste(&mut user, &FROZEN.replace("RurD", "RuuD"));
    user.expect("move 3 of attempt 3 at level 1 cannot be made");
    user.close_dialogs();
    paste(&mut user, FROZEN);
    user.expect("1 report is about another collection, “Three kinds”");
    assert!(!user.sees("Playtest") && user.bench().document().entries().len() == 1);
    user.install(collection());
    user.settle();
    user.expect("Playtest");
}
