//! Lines that begin with `::`. They may hold a file's credit, so they are kept, as the first lines of its notes.

use super::words::{has_control, has_foreign_key};
use crate::puzzle::has_copyright_mark;

/// A remark that opens a file which would else be taken for another form.
pub(super) const XSB_MARK: &str = ":: XSB";
/// What opens a SOK file, and tells our reader that its titles need no guessing. It has three lines since some
/// programs take a shorter comment for a title.
pub(super) const SOK_MARK: &str = "::\n:: Sokoban levels in the SOK format, each under its title\n::";
/// What opened the first release's SOK files, which had their titles in keys.
const FIRST_SOK_MARK: &str = ":: Sokoban levels in the SOK format";

/// Whether the text opens with a remark. A program wrote such a file, so its format needs no guessing.
pub(in crate::format) fn is_marked(text: &str) -> bool {
    text.starts_with("::")
}

pub(super) fn is_remark(line: &str) -> bool {
    line.trim_start().starts_with("::")
}

/// Takes out of a run of remarks what only describes the format. Says whether that shows the file to be SOK.
pub(super) fn drop_headers(run: &mut Vec<&str>) -> bool {
    run.retain(|&line| line != XSB_MARK);
    let count = run.len();
    let mark: Vec<&str> = SOK_MARK.lines().collect();
    if run.starts_with(&mark) {
        run.drain(..mark.len());
    }
    run.retain(|&line| line != FIRST_SOK_MARK);
    drop_standard_header(run);
    let is_sok = run.len() < count;
    if run.iter().all(|line| is_rule(line)) {
        run.clear();
    }
    is_sok
}

fn is_rule(line: &str) -> bool {
    line.chars().all(|sign| sign == ':' || sign.is_whitespace())
}

/// The standard header is a box that runs from the format's version to the end of its legend of moves.
fn drop_standard_header(run: &mut Vec<&str>) {
    let words = |line: &'_ str| line.trim_matches([':', ' ']).to_lowercase();
    let is_heading = |line: &str| is_rule(line) || words(line).starts_with("sokoban (c) by ");
    let Some(version) = run.iter().position(|line| words(line).starts_with("file format ")) else { return };
    let Some(last_sign) = run.iter().rposition(|line| words(line).starts_with("current position")) else { return };
    let Some(length) = run[last_sign..].iter().position(|line| line.bytes().all(|byte| byte == b':')) else { return };
    let start = run[..version].iter().rposition(|line| !is_heading(line)).map_or(0, |other| other + 1);
    if version < last_sign {
        // An author may have put a notice of their own into the box.
        let boxed = run[version..=last_sign + length].iter().copied();
        let notices: Vec<&str> = boxed.filter(|line| has_copyright_mark(line)).collect();
        run.splice(start..=last_sign + length, notices);
    }
}

/// The first lines of `notes` that can be written as remarks and come back as they are, and the lines after them.
pub(super) fn split_notes(notes: &str) -> (Vec<&str>, Vec<&str>) {
    let mut lines: Vec<&str> = if notes.is_empty() { Vec::new() } else { notes.split('\n').collect() };
    let is_plain =
        |line: &&&str| is_remark(line) && line.trim() == **line && !has_control(line) && !has_foreign_key(line);
    let count = lines.iter().take_while(is_plain).count();
    let mut read_back = lines[..count].to_vec();
    drop_headers(&mut read_back);
    // A lone empty line after them would be taken for no notes at all.
    let comes_back = read_back.len() == count && lines[count..] != [""];
    let others = lines.split_off(if comes_back { count } else { 0 });
    (lines, others)
}

/// The notes, with `remarks` before them.
pub(super) fn with_remarks(remarks: &[&str], notes: String) -> String {
    match (remarks, notes.is_empty()) {
        ([], _) => notes,
        (_, true) => remarks.join("\n"),
        (_, false) => format!("{}\n{notes}", remarks.join("\n")),
    }
}
