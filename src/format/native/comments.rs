//! The comments of a file that was written by hand. They may hold its credit, and the parser passes over them.

/// A recovery copy's first line is data for the window, and no remark of a person's.
const RECOVERY_LINE: &str = "//{\"origin\":";

/// Gives `keep` the text of each comment, in a file that parses.
pub(super) fn comments(text: &str, mut keep: impl FnMut(&str)) {
    let mut rest = if text.contains("//") || text.contains("/*") { text } else { "" };
    while let Some(at) = rest.find(['"', '/']) {
        let (before, token) = rest.split_at(at);
        let length = if token.starts_with("//") {
            let line = token.lines().next().unwrap_or(token);
            if !line.starts_with(RECOVERY_LINE) {
                keep(line.trim_start_matches('/').trim());
            }
            line.len()
        } else if token.starts_with("/*") {
            let block = &token[..block_length(token)];
            keep(block[2..].trim_end_matches("*/").trim());
            block.len()
        } else {
            string_length(before, token)
        };
        rest = &token[length..];
    }
}

/// Such comments nest.
fn block_length(token: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = token.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => depth += 1,
            b"*/" if depth == 1 => return at + 2,
            b"*/" => depth -= 1,
            _ => {}
        }
        at += if matches!(pair, b"/*" | b"*/") { 2 } else { 1 };
    }
    token.len()
}

/// With both quotes. The text `before` tells whether it is a raw string, such as `r#"…"#`.
fn string_length(before: &str, token: &str) -> usize {
    let without_hashes = before.trim_end_matches('#');
    let inside = &token[1..];
    let end = if without_hashes.ends_with('r') {
        inside.find(&format!("\"{}", &before[without_hashes.len()..]))
    } else {
        let mut is_escaped = false;
        inside.bytes().position(|byte| {
            let is_end = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        })
    };
    end.map_or(token.len(), |end| end + 2)
}
