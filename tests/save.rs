//! `--save`, of `solve` and `shorten`.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use songshu::format::{self, ReadOptions};

const LEVELS: &str = "\
Title: Three

First
#######
#@ $ .#
#     #
#######

Solution
druRR

Second
#####
#@$.#
#####

Stuck
#####
#$@.#
#####
";

/// Runs in `folder`. Gives the exit status, standard output and standard error.
fn songshu(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_songshu"));
    let output = command.current_dir(folder).args(arguments.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.sok"), LEVELS).unwrap();
    folder
}

/// Each level's title, with its solutions.
fn stored(path: &Path) -> Vec<String> {
    let collection = format::open(path, &ReadOptions::default()).unwrap().collection;
    assert_eq!(collection.about.title, "Three");
    let describe = |level: songshu::puzzle::Level| {
        let letters = level.solutions.iter().map(|stored| stored.moves.iter().map(|step| step.letter()).collect());
        Vec::from_iter([level.about.title.clone()].into_iter().chain(letters)).join(" ")
    };
    collection.levels.into_iter().map(describe).collect()
}

#[test]
fn new_solutions_join_the_old_ones_once() {
    for (command, second) in [("solve", "Second r"), ("shorten", "Second")] {
        let folder = folder();
        for arguments in ["in.sok --save out.ron", "out.ron --save out.sok", "out.sok --save out.sok --force"] {
            assert_eq!(songshu(folder.path(), &format!("{command} {arguments}")).0, 1);
        }
        assert_eq!(stored(&folder.path().join("out.sok")), ["First drurr rrr", second, "Stuck"]);
    }
}

#[test]
fn the_levels_that_were_not_asked_for_are_kept() {
    for command in ["solve", "shorten --solution rlr"] {
        let folder = folder();
        assert_eq!(songshu(folder.path(), &format!("{command} in.sok --level 2 --save in.sok --force")).0, 0);
        assert_eq!(stored(&folder.path().join("in.sok")), ["First drurr", "Second r", "Stuck"]);
    }
}

#[test]
fn a_file_that_cannot_be_saved_is_refused_before_the_work() {
    let folder = folder();
    let cases = [
        ("--save in.sok", "use --force to replace it"),
        ("--save out.xsb", "must be .sok or .ron"),
        ("--save missing/out.sok", "out.sok"),
        ("--force", "--save"),
    ];
    for command in ["solve", "shorten"] {
        for (arguments, reason) in cases {
            let (code, out, errors) = songshu(folder.path(), &format!("{command} in.sok {arguments}"));
            assert!(code == 2 && out.is_empty() && errors.contains(reason), "{errors}");
        }
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(std::fs::read_to_string(folder.path().join("in.sok")).unwrap(), LEVELS);
}

/// Some solution comes at once, and the proof of the fewest moves never.
fn hard_level() -> String {
    let rows =
        "@           |  $ $ $ $ $ |            |  $ $ $ $ $ |            |  $ $       |            |............";
    let level: String = rows.split('|').map(|row| format!("#{row}#\n")).collect();
    let wall = "#".repeat(14);
    format!("{wall}\n{level}#            #\n{wall}\n")
}

#[test]
fn a_stopped_search_saves_its_best() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.xsb"), hard_level()).unwrap();
    let (code, out, _) = songshu(folder.path(), "solve in.xsb --time-limit 3 --threads 1 --json --save out.sok");
    let answer: serde_json::Value = serde_json::from_str(&out).unwrap();
    let saved = format::open(&folder.path().join("out.sok"), &ReadOptions::default()).unwrap().collection;
    let lengths: Vec<_> = saved.levels[0].solutions.iter().map(|stored| stored.moves.len() as u64).collect();
    assert_eq!((code, lengths), (1, vec![answer["best"]["moves"].as_u64().unwrap()]));
}

#[test]
fn a_format_that_could_hold_no_result_is_refused_before_the_work() {
    let folder = folder();
    std::fs::write(folder.path().join("maze.txt"), "1 2\n0 0").unwrap();
    let (code, out, errors) = songshu(folder.path(), "solve maze.txt --save out.sok");
    assert!(code == 2 && out.is_empty() && errors.contains("use .ron"), "{errors}");
}

#[test]
fn no_command_replaces_a_file_that_appeared_while_it_ran() {
    let cases =
        [("solve - --save", "sok"), ("shorten - --save", "sok"), ("convert -", "xsb"), ("render - --level 1", "svg")];
    for (arguments, extension) in cases {
        let folder = folder();
        let out = folder.path().join("out").with_extension(extension);
        let mut command = Command::new(env!("CARGO_BIN_EXE_songshu"));
        command.args(arguments.split(' ')).arg(&out).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // This is more than a pipe holds, so the command has begun to read once it is written.
        let input = LEVELS.to_owned() + &"\n".repeat(1 << 20);
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        std::fs::write(&out, "theirs").unwrap();
        let done = child.wait_with_output().unwrap();
        let (errors, beside) = (String::from_utf8(done.stderr).unwrap(), format!("out-new.{extension}"));
        assert!(done.status.code() == Some(2) && errors.contains(&beside), "{errors}");
        assert_eq!(std::fs::read_to_string(&out).unwrap(), "theirs");
        assert!(folder.path().join(beside).metadata().unwrap().len() > 100);
    }
}

#[cfg(unix)]
mod interrupted {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, ChildStdout};

    use super::*;

    /// Starts a command on `in.sok`, whose first level is quick and whose second would take for ever, and waits until the
    /// first is done.
    fn start_endless(folder: &Path, arguments: &str) -> (Child, BufReader<ChildStdout>) {
        let mut text =
            format!("Title: Three\n\nQuick\n######\n#@ $.#\n######\n\nSolution\nrlrr\n\nEndless\n{}", hard_level());
        let mut solver = assert_cmd::Command::new(env!("CARGO_BIN_EXE_songshu"));
        let found =
            solver.args(["solve", "-", "--objective", "any", "--json"]).write_stdin(hard_level()).output().unwrap();
        let answer: serde_json::Value = serde_json::from_slice(&found.stdout).unwrap();
        text += &format!("\nSolution\n{}\n", answer["solution"].as_str().unwrap());
        std::fs::write(folder.join("in.sok"), text).unwrap();

        let mut command = Command::new(env!("CARGO_BIN_EXE_songshu"));
        command.current_dir(folder).args(arguments.split_whitespace()).args(["--time-limit", "0", "--threads", "1"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        output.read_line(&mut String::new()).unwrap();
        (child, output)
    }

    fn signal(child: Child, number: i32) -> (Option<i32>, String) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{number} {}", child.id())]).status().unwrap().success());
        let done = child.wait_with_output().unwrap();
        (done.status.signal(), String::from_utf8(done.stderr).unwrap())
    }

    #[test]
    fn an_interrupt_saves_what_was_found_and_then_ends_the_program() {
        for (command, number) in [("solve", libc::SIGINT), ("shorten", libc::SIGINT), ("solve", libc::SIGTERM)] {
            let folder = folder();
            let (child, _output) = start_endless(folder.path(), &format!("{command} in.sok --save out.sok"));
            let (ended_by, errors) = signal(child, number);
            assert!(
                ended_by == Some(number) && errors.contains("out.sok: interrupted; new solutions saved"),
                "{errors}"
            );
            assert_eq!(stored(&folder.path().join("out.sok"))[0], "Quick rlrr rr");
        }
    }

    #[test]
    fn a_file_that_changed_or_appeared_stays_and_the_results_go_beside_it() {
        for (arguments, out, beside) in
            [("in.sok --force", "in.sok", "in-new.sok"), ("out.ron", "out.ron", "out-new.ron")]
        {
            let folder = folder();
            let (child, _output) = start_endless(folder.path(), &format!("solve in.sok --save {arguments}"));
            std::fs::write(folder.path().join(out), "theirs").unwrap();
            let (_, errors) = signal(child, libc::SIGINT);
            assert!(errors.contains(&format!("the results are in {beside}")), "{errors}");
            assert_eq!(std::fs::read_to_string(folder.path().join(out)).unwrap(), "theirs");
            assert_eq!(stored(&folder.path().join(beside))[0], "Quick rlrr rr");
        }
    }
}
