//! Finds rectangles of signs in a program's arrays and strings.

use super::{Piece, Row, Sign, board};
use crate::format::Error;

/// The rest of the program is left out.
pub(super) fn find(text: &str) -> Result<Vec<Piece<'static>>, Error> {
    let piece = |board, words| Piece { board, words, is_bare: false };
    let mut pieces = Vec::new();
    for rows in arrays(text) {
        if let Some(board) = board(&rows)? {
            pieces.extend([piece(Some(board), Vec::new()), piece(None, vec![""])]);
        }
    }
    Ok(pieces)
}

/// The runs of rows in a program. A row is a string, a list in brackets, or a line of a longer list.
fn arrays(text: &str) -> Vec<Vec<Row>> {
    let (mut runs, mut row) = (vec![Vec::new()], Row::new());
    let end_run = |runs: &mut Vec<Vec<Row>>, row: &mut Row| {
        row.clear();
        if runs.last().is_some_and(|run| !run.is_empty()) {
            runs.push(Vec::new());
        }
    };
    let add = |runs: &mut Vec<Vec<Row>>, row: Row| runs.last_mut().expect("there is always a run").push(row);
    let (mut rest, mut depth) = (text, 0_usize);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            '"' | '\'' | '`' if let Some(string) = quoted(rest) => {
                length = string.len() + 2;
                let lines = Vec::from_iter(string.split("\\n").flat_map(str::lines).filter(|line| !line.is_empty()));
                if rest[length..].trim_start_matches(' ').starts_with(':') {
                    end_run(&mut runs, &mut row);
                } else if string.chars().nth(1).is_none() {
                    row.extend(Sign::new(string));
                } else {
                    for line in &lines {
                        add(&mut runs, line.chars().map(Sign::of).collect());
                    }
                    // A string of several rows is a whole board.
                    if lines.len() > 2 {
                        end_run(&mut runs, &mut row);
                    }
                }
            }
            '/' if rest.starts_with("//") => length = rest.find('\n').unwrap_or(rest.len()),
            '[' | '{' | '(' => {
                depth += 1;
                if !row.is_empty() {
                    end_run(&mut runs, &mut row);
                }
            }
            ']' | '}' | ')' => {
                depth = depth.saturating_sub(1);
                if row.len() > 1 { add(&mut runs, std::mem::take(&mut row)) } else { end_run(&mut runs, &mut row) }
            }
            // A list with one item on each line goes on.
            '\n' if row.len() > 1 && !is_one_item(text[..text.len() - rest.len()].rsplit('\n').next()) => {
                add(&mut runs, std::mem::take(&mut row));
            }
            ',' | '+' => {}
            _ if first.is_whitespace() => {}
            _ => {
                let is_in_word = |sign: char| sign.is_alphanumeric() || "-_".contains(sign);
                length = rest.find(|sign| !is_in_word(sign)).unwrap_or(rest.len()).max(length);
                match Sign::new(&rest[..length]).filter(|_| depth > 0 && is_in_word(first)) {
                    Some(sign) => row.push(sign),
                    None => end_run(&mut runs, &mut row),
                }
            }
        }
        rest = &rest[length..];
    }
    runs
}

/// What stands in the quotes that `text` begins with. Only backticks may span lines.
fn quoted(text: &str) -> Option<&str> {
    let (quote, rest) = (text.chars().next()?, &text[1..]);
    let end = rest.find(|sign| sign == quote || sign == '\n' && quote != '`')?;
    rest[end..].starts_with(quote).then(|| &rest[..end])
}

fn is_one_item(line: Option<&str>) -> bool {
    line.is_some_and(|line| !line.trim().trim_end_matches(',').contains(','))
}
