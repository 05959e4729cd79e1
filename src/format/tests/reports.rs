//! Testers' reports.

use std::time::Duration;

use crate::format::{Cause, Content, Error, Pasted, ReadOptions, read_pasted, reports_within, write_report};
use crate::puzzle::{Attempt, Board, TesterReport};

const FROZEN: &str = include_str!("../../../tests/formats/report-1.json");

fn read(text: &str) -> Result<Vec<TesterReport>, Error> {
    reports_within(text.as_bytes(), usize::MAX)
}

fn frozen() -> TesterReport {
    read(FROZEN).unwrap().remove(0)
}

#[test]
fn version_one_opens_whole_and_is_written_as_it_was() {
    let report = frozen();
    let endings = |index: usize| {
        let ending = |attempt: &Attempt| (attempt.is_won, attempt.is_helped);
        Vec::from_iter(report.levels[index].attempts.iter().map(ending))
    };
    assert_eq!(endings(0), [(false, false), (true, false), (true, true)]);
    assert_eq!((endings(1), endings(2)), (vec![(true, false)], vec![(false, false)]));
    assert_eq!(report.levels[0].attempts[0].time, Duration::from_millis(4200));
    assert_eq!(report.levels[1].start.board(), &Board::maze("@#.|   "));
    assert_eq!(write_report(&report).unwrap(), FROZEN.replace("\r\n", "\n"));
}

#[test]
fn a_report_reads_the_same_after_a_mail() {
    let quoted: String = FROZEN.lines().map(|line| format!("> > {line}\r\n")).collect();
    let sorted =
        FROZEN.replacen("\"songshu_report\": 1,", "", 1).replacen("\"name\"", "\"songshu_report\": 1, \"name\"", 1);
    for text in [
        format!("Hello {{you}},\n\n{quoted}\nRegards"),
        format!("```json\n{FROZEN}```"),
        FROZEN.replace(' ', "\u{a0}"),
        FROZEN.replace("got me", "got\nme").replace("RRRzR", "rrr\n zr"),
        format!("\u{feff}{sorted}"),
    ] {
        assert_eq!(read(&text).unwrap(), [frozen()], "{text}");
        assert_eq!(read_pasted(&text, None).unwrap(), Pasted::Reports(vec![frozen()]));
    }
    assert_eq!(read(&format!("{FROZEN}\nAnd again: {FROZEN}")).unwrap().len(), 2);
    let wide = Vec::from_iter(format!("\u{feff}{FROZEN}").encode_utf16().flat_map(u16::to_le_bytes));
    assert!(
        matches!(Content::read_from(&wide[..], &ReadOptions::default()), Ok(Content::Reports(all)) if all == [frozen()])
    );
}

#[test]
fn a_broken_report_is_refused_with_its_cause_and_place() {
    let error = |from, to| read(&FROZEN.replacen(from, to, 1)).unwrap_err().to_string();
    for (from, to, message) in [
        ("RRzurD", "RRzuuD", "invalid report: move 5 of attempt 2 at level 1 cannot be made"),
        ("RRRzR", "Rzz", "invalid report: move 3 of attempt 1 at level 1 cannot be made"),
        ("drru", "dr?u", "invalid report: move 3 of attempt 1 at level 2 cannot be made"),
        ("4.2", "-1", "invalid report: the time of attempt 1 at level 1 is negative or longer than a year"),
        ("4.2", "1e300", "invalid report: the time of attempt 1 at level 1 is negative or longer than a year"),
        ("\"rating\": 4", "\"rating\": 6", "invalid report: the rating of level 1 is not from 1 to 5"),
        ("#@$---#", "#-$---#", "invalid report: level 1 has no playable board"),
        ("#@$---#", "#@$", "invalid report: level 1 has no playable board"),
        ("x 1", "x 9", "invalid report: level 3 has no playable board"),
        ("6.0", "\"six\"", "line 29: invalid report: invalid type: string \"six\", expected f64"),
        (
            "_report\": 1",
            "_report\": 2",
            "line 1: the file has format version 2, which needs a newer version of Songshu",
        ),
    ] {
        assert_eq!(error(from, to), message);
    }
    assert_eq!(read("#####\n#@$.#\n#####").unwrap_err().cause, Cause::NotReport);
    assert_eq!(reports_within(FROZEN.as_bytes(), FROZEN.len()).unwrap_err().cause, Cause::OutOfMemory);
    assert_eq!(read(&FROZEN.repeat(1001)).unwrap_err().cause, Cause::TooManyReports);
    assert_eq!(reports_within(std::io::repeat(b' '), usize::MAX).unwrap_err().cause, Cause::ReportTooLarge);
}

#[test]
fn a_report_that_is_cut_anywhere_is_refused() {
    for (end, _) in FROZEN.trim_end().char_indices() {
        assert!(read(&FROZEN[..end]).is_err(), "{end}");
    }
    assert_eq!(read(&FROZEN[..FROZEN.len() / 2]).unwrap_err().cause, Cause::ReportCutShort);
}

#[test]
fn a_level_that_quotes_a_report_stays_a_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("levels.xsb");
    std::fs::write(&path, "#####\n#@$.#\n#####\nComment: {\"songshu_report\": 1}\n").unwrap();
    assert!(matches!(Content::open(&path, &ReadOptions::default()), Ok(Content::Levels(_))));
}
