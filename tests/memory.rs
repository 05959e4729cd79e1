//! `--memory-limit` holds for the whole process.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::process::Command;

/// Added to each limit. A debug build's own code takes so much more, as most of its crates are not optimised.
const DEBUG_MEBIBYTES: i64 = if cfg!(all(debug_assertions, feature = "gui")) { 16 } else { 0 };

/// What came of a run: its exit status, the lines of its output, and its standard error.
type Run = (i32, usize, String);

/// Runs the program on `head` and `count` times `piece`, and checks its peak memory. A child's peak starts at its
/// parent's, so neither the input nor the output is ever held here.
#[track_caller]
fn run_within(mebibytes: i64, arguments: &str, head: &str, piece: &str, count: usize) -> Run {
    let mebibytes = mebibytes + DEBUG_MEBIBYTES;
    let folder = tempfile::tempdir().unwrap();
    let [input, output, errors] = ["input", "output", "errors"].map(|name| folder.path().join(name));
    let mut writer = BufWriter::new(File::create(&input).unwrap());
    for text in [head].into_iter().chain(std::iter::repeat_n(piece, count)) {
        writer.write_all(text.as_bytes()).unwrap();
    }
    drop(writer);
    let mut command = Command::new(env!("CARGO_BIN_EXE_songshu"));
    let mut words = arguments.split(' ');
    command.args(words.next()).arg(input).args(words).args(["--memory-limit", &mebibytes.to_string()]);
    command.current_dir(folder.path());
    command.stdout(File::create(&output).unwrap()).stderr(File::create(&errors).unwrap());
    let (child, mut status) = (command.spawn().map(|child| child.id()).unwrap(), 0);
    // SAFETY: zeros are a valid `rusage`, and the call only fills in that and the status.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child as libc::pid_t, &mut status, 0, &mut usage);
        usage
    };
    assert!(
        (1..=mebibytes << 10).contains(&usage.ru_maxrss),
        "{arguments}: {} KiB of {mebibytes} MiB",
        usage.ru_maxrss
    );
    let mut output = BufReader::new(File::open(output).unwrap());
    let lines = std::iter::from_fn(|| output.skip_until(b'\n').ok().filter(|&bytes| bytes > 0)).count();
    (libc::WEXITSTATUS(status), lines, std::fs::read_to_string(errors).unwrap())
}

#[test]
fn any_number_of_threads_stay_within_the_limit() {
    let level = "@         \n $ $ $ $  \n          \n  $ $ $ $ \n          \n # ........\n\n".replace(' ', "-");
    for (threads, levels, mebibytes) in [(2, 4, 40), (16, 16, 32)] {
        let arguments = format!("solve --method bfs --length --threads {threads}");
        let (status, lines, errors) = run_within(mebibytes, &arguments, "", &level, levels);
        assert_eq!((status, lines, errors.matches("the memory limit").count()), (1, levels, levels));
    }
}

#[test]
fn many_threads_of_the_automatic_method_stay_within_the_limit() {
    let level = include_str!("levels/nine-boxes.xsb").to_owned() + "\n";
    let (_, lines, _) = run_within(32, "solve --length --threads 16 --time-limit 0.3", "", &level, 16);
    assert_eq!(lines, 16);
}

#[test]
fn the_largest_maze_is_analysed_within_the_limit() {
    let row = "0".repeat(1024) + "\n";
    for mebibytes in [48, 160] {
        assert_eq!(run_within(mebibytes, "analyze --json", "1024 1024\n", &row, 1024), (0, 1, String::new()));
    }
}

#[test]
fn the_most_levels_are_solved_within_the_limit() {
    let run = run_within(80, "solve --length --level 1-3000", "", "#####\n#@$.#\n#####\n\n", 200_000);
    assert_eq!(run, (0, 3000, String::new()));
}

#[test]
fn a_file_that_does_not_fit_is_refused_in_every_form() {
    let stored = "(rows: [\"#####\", \"#@$.#\", \"#####\"]),";
    let forms = [
        ("", "#####\n#@$.#\n#####\nTitle: a\n\n", 100_000),
        ("", "1024#|1023(#|)\n\n", 40),
        ("", "1 2 3 4 5 6 7 x 8\n", 150_000),
        ("<SokobanLevels>", "<Level><L>@$.</L></Level>", 150_000),
        ("Songshu(version: 1, levels: [", stored, 100_000),
        ("#@$.#\n", "a note\n", 4_000_000),
    ];
    for (head, piece, count) in forms {
        let (status, _, errors) = run_within(40, "solve", head, piece, count);
        assert!(status == 2 && errors.contains("needs more memory than the limit"), "{piece}: {errors}");
    }
}

/// A level whose stored solution has so many millions of moves.
fn long_solution(millions: usize) -> String {
    let pairs = millions * 500_000;
    format!("#######\n#@ $ .#\n#######\n\nSolution (Intended)\n{pairs}(rl)rRR\nSolution name: Intended\n")
}

#[track_caller]
fn assert_refused((status, _, errors): Run, expected_status: i32) {
    assert!(status == expected_status && errors.contains("needs more memory than the limit"), "{status}: {errors}");
}

#[test]
fn ten_million_moves_are_drawn_within_the_limit() {
    for out in ["out.png", "out.gif"] {
        assert_eq!(run_within(64, &format!("render {out} --path"), &long_solution(10), "", 0), (0, 0, String::new()));
    }
}

#[test]
fn a_long_solution_is_worked_on_only_where_its_copies_fit() {
    for arguments in ["shorten --json --time-limit 0.001", "analyze --json", "solve --save out.sok"] {
        assert_refused(run_within(30, arguments, &long_solution(2), "", 0), 2);
        assert_eq!(run_within(52, arguments, &long_solution(2), "", 0).0, 0, "{arguments}");
    }
}

#[test]
fn a_sheet_of_many_levels_is_refused_in_time() {
    assert_refused(run_within(48, "render out.svg --caption", "", "#####\n#@$.#\n#####\n\n", 70_000), 1);
}

#[test]
fn the_paths_of_a_sheet_share_the_limit() {
    let zigzag = "1000(r)d1000(l)d".repeat(2).replace("(r)", "(rdu)").replace("(l)", "(ldu)");
    let level = format!("@1000-|5(1001-|)$1000-|.1000-\n\nSolution\n{zigzag}dD\n\n");
    let (status, _, errors) = run_within(28, "render out.svg --path", "", &level, 40);
    assert!(errors.contains("Level 40") && !errors.contains("Level 1:"), "{errors}");
    assert_refused((status, 0, errors), 1);
}

#[test]
fn a_large_skin_counts_against_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let skin = folder.path().join("skin.png");
    let mut encoder = png::Encoder::new(File::create(&skin).unwrap(), 2048, 2048);
    encoder.set_compression(png::Compression::Fastest);
    let mut writer = encoder.write_header().unwrap();
    let mut rows = writer.stream_writer().unwrap();
    for tile_row in 0..4 {
        let row = [0, 1, 2, 3].map(|column| [tile_row * 40 + column * 45 / 2; 512]).concat();
        (0..512).for_each(|_| rows.write_all(&row).unwrap());
    }
    rows.finish().unwrap();
    writer.finish().unwrap();
    assert_refused(run_within(42, &format!("render out.png --skin {}", skin.display()), "#@$.#", "", 0), 2);
}

#[test]
fn the_fonts_of_the_system_count_against_the_limit() {
    let level = "#####\n#@$.#\n#####\nTitle: 松鼠\n";
    assert_refused(run_within(21, "render out.png --caption", level, "", 0), 1);
    assert_eq!(run_within(48, "render out.png --caption", level, "", 0), (0, 0, String::new()));
}

#[test]
fn a_board_full_of_boxes_is_refused_in_time() {
    assert_refused(run_within(28, "render out.svg", "@$.1021-", "|1024*", 1023), 1);
}
