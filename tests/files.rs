//! The commands that read and write files, run as a user runs them.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_songshu");
const LEVELS: &str = "Collection: Mine\nAuthor: Me\n\n\
                      One\n######\n#@ $.#\n######\nSolution: rr\nSnapshot: r\n\n\
                      Two\n#####\n#@$.#\n#####\nAuthor: You\nSolution: u\n\n\
                      Three\n#####\n#@$ #\n#####\n";

/// A folder that holds `levels.sok`, in which commands run.
struct Folder(TempDir);

struct Run {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("levels.sok", LEVELS);
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn run_with_input(&self, arguments: &str, input: &[u8]) -> Run {
        let mut command = assert_cmd::Command::new(PROGRAM);
        let done = command.current_dir(&self.0).args(arguments.split(' ')).write_stdin(input).output().unwrap();
        let [output, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: done.status.code(), output, errors }
    }

    fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, b"")
    }
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn column(&self, name: &str) -> Value {
        self.objects().iter().map(|object| object[name].clone()).collect()
    }
}

#[test]
fn list_describes_each_level_and_fails_for_an_invalid_one() {
    let folder = Folder::new();
    let run = folder.run("list levels.sok --json");
    let first = json!({
        "level": 1, "title": "One", "author": "Me", "kind": "sokoban", "width": 6, "height": 3, "boxes": 1,
        "rows": ["######", "#@ $.#", "######"], "solutions": 2, "faults": [],
    });
    assert_eq!((run.status, &run.objects()[0]), (Some(1), &first));
    assert_eq!(run.column("faults"), json!([[], [], ["there are more boxes (1) than targets (0)"]]));

    let run = folder.run("list levels.sok --level 2 --boards");
    let expected = "Level 2 (Two): Sokoban 5×3, 1 box, 1 solution, by You\n#####\n#@$.#\n#####\n\n";
    assert_eq!((run.status, run.output.as_str()), (Some(0), expected));
}

#[test]
fn levels_are_chosen_by_number_and_come_in_file_order() {
    let folder = Folder::new();
    assert_eq!(folder.run("list levels.sok --json --level 3,1-2,2").column("level"), json!([1, 2, 3]));
    for (levels, cause) in [("0", "from 1"), ("2-4", "no level 4"), ("3-1", "3-1 is reversed"), ("one", "1-20,35")] {
        let run = folder.run(&format!("list levels.sok --level {levels}"));
        assert_eq!((run.status, run.output.as_str()), (Some(2), ""));
        assert!(run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn standard_input_is_read_in_the_chosen_encoding() {
    let folder = Folder::new();
    let input = b"#@$.#\nTitle: \xcb\xc9\xca\xf3\x1b[2J";
    let run = folder.run_with_input("list - --encoding gbk", input);
    assert_eq!(run.output, "Level 1 (松鼠 [2J): Sokoban 5×1, 1 box\n");
    let run = folder.run_with_input("list - --encoding utf-8", input);
    assert!(run.errors.starts_with("songshu: standard input: line 2: invalid UTF-8 bytes"), "{}", run.errors);
}

#[test]
fn an_unreadable_file_is_named_with_the_cause_and_the_line() {
    let folder = Folder::new();
    folder.write("new.ron", "Songshu(\n  version: 7,\n)");
    let cases = [
        (
            "new.ron",
            "songshu: new.ron: line 2: the file has format version 7, which needs a newer version of Songshu\n",
        ),
        ("absent.xsb", "songshu: absent.xsb: no such file or folder\n"),
    ];
    for (name, message) in cases {
        let run = folder.run(&format!("list {name}"));
        assert_eq!((run.status, run.errors.as_str()), (Some(2), message));
    }
}

#[test]
fn verify_counts_how_the_stored_lists_end() {
    let folder = Folder::new();
    let run = folder.run("verify levels.sok --json");
    let counts = ["solved", "unfinished", "illegal"].map(|name| run.column(name));
    assert_eq!(counts, [json!([1, 0, 0]), json!([1, 0, 0]), json!([0, 1, 0])]);
    let statuses = [1, 2, 3].map(|level| folder.run(&format!("verify levels.sok --level {level}")).status);
    assert_eq!(statuses, [Some(0), Some(1), Some(1)]);
    assert!(folder.run("verify levels.sok").output.contains("unnamed: move 1 of 1 is illegal"));
}

#[test]
fn verify_fails_exactly_where_convert_finds_a_broken_solution() {
    let cases = [
        ("Solution\nrR", "unfinished, so it is not a solution", false),
        ("Snapshot\nrR", "Snapshot: unfinished (moves: 2, pushes: 1)", true),
        ("Best\nrR*", "Best: unfinished", true),
        ("Reverse Mode Snapshot\n[rrr]L*L\n\nReverse Mode Solution\n[rrr]LLl", "2 solved", true),
        ("Reverse Mode Snapshot\n[rrr]L", "unfinished (moves: 1, pulls: 1)", true),
        ("Reverse Mode Solution\n[rrr]L", "not a solution", false),
        ("Reverse Mode Snapshot\n[rrr]Ld", "move 2 of 2 is illegal", false),
    ];
    for (lists, expected, is_sound) in cases {
        let folder = Folder::new();
        folder.write("one.sok", format!("One\n\n#######\n#     #\n#@ $ .#\n#######\n\n{lists}\n"));
        let run = folder.run("verify one.sok");
        assert!(run.output.contains(expected), "{}", run.output);
        assert_eq!(run.status, Some(i32::from(!is_sound)), "{lists}");
        assert_eq!(folder.run("verify one.sok --json").column("broken"), json!([u8::from(!is_sound)]));
        assert_eq!(folder.run("convert one.sok two.sok").errors.is_empty(), is_sound, "{lists}");
    }
}

#[test]
fn convert_warns_of_levels_that_other_programs_may_refuse() {
    let run = Folder::new().run_with_input("convert - a.slc", b"#####\n#@$..\n#####");
    assert!(run.errors.contains("more targets than boxes") && run.errors.contains("gap in the outer wall"));
    assert_eq!(run.status, Some(0));
}

#[test]
fn convert_goes_through_ron_and_back_and_warns_of_a_broken_solution() {
    let folder = Folder::new();
    for step in ["levels.sok a.ron", "a.ron b.SOK", "b.SOK c.ron"] {
        let run = folder.run(&format!("convert {step}"));
        let warning = "stored solutions that no longer solve their level: 1, the first in level 2\n";
        assert!(
            run.status == Some(0) && run.errors.lines().count() == 1 && run.errors.ends_with(warning),
            "{}",
            run.errors
        );
    }
    assert_eq!(folder.read("c.ron").unwrap(), folder.read("a.ron").unwrap());
    assert_eq!(folder.run("list b.SOK --json").output, folder.run("list levels.sok --json").output);
}

#[test]
fn convert_tells_what_it_leaves_out() {
    let folder = Folder::new();
    assert_eq!(folder.run("convert levels.sok a.xsb").errors, "songshu: a.xsb: stored solutions are left out: 3\n");
    assert!(folder.run("convert levels.sok a.txt --level 2").errors.contains("titles are left out: 2"));
    assert_eq!(folder.read("a.txt").unwrap(), "3 5\n#####\n#@%*#\n#####\n");

    let run = folder.run_with_input("convert - maze.xsb", b"1 2\n0 0");
    assert!(run.errors.contains("mazes and sliding tiles are left out: 1"), "{}", run.errors);
    assert_eq!((run.status, folder.read("maze.xsb")), (Some(2), None));
}

#[test]
fn convert_replaces_a_file_only_when_forced() {
    let folder = Folder::new();
    folder.write("old.slc", "old");
    assert_eq!(folder.run("convert levels.sok old.slc").status, Some(2));
    assert_eq!(folder.run("convert absent.sok old.slc --force").status, Some(2));
    assert_eq!(folder.read("old.slc").unwrap(), "old");
    assert_eq!(folder.run("convert levels.sok old.slc --force").status, Some(0));
    assert_eq!(folder.run("list old.slc --json").column("title"), json!(["One", "Two", "Three"]));
    assert_eq!((folder.run("convert levels.sok a.doc").status, folder.read("a.doc")), (Some(2), None));
}

#[test]
fn a_file_is_made_and_replaced_at_a_path_of_over_260_characters() {
    let (folder, deep) = (Folder::new(), format!("{0}/{0}/{0}", "long".repeat(25)));
    fs::create_dir_all(folder.0.path().join(&deep)).unwrap();
    for (level, title) in [(1, "One"), (2, "Two")] {
        let run = folder.run(&format!("convert levels.sok {deep}/a.sok --force --level {level}"));
        assert_eq!(run.status, Some(0), "{}", run.errors);
        assert_eq!(folder.run(&format!("list {deep}/a.sok --json")).column("title"), json!([title]));
    }
}

#[test]
#[cfg(unix)]
fn a_save_that_fails_or_is_killed_half_way_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("many.sok", LEVELS.repeat(100));
    folder.write("old.ron", "old");
    // Past its limit of file size, a process is killed, or else its write fails as on a full disk.
    for prelude in ["", "trap '' XFSZ;"] {
        let script = format!("{prelude} ulimit -c 0; ulimit -f 1; exec \"$0\" convert many.sok old.ron --force");
        let done = Command::new("sh").current_dir(&folder.0).args(["-c", &script, PROGRAM]).output().unwrap();
        assert!(matches!(done.status.code(), None | Some(2)), "{done:?}");
        assert_eq!(folder.read("old.ron").unwrap(), "old");
    }
    assert_eq!(folder.run("convert many.sok old.ron --force").status, Some(0));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    folder.write("many.xsb", "#@$.#\n\n".repeat(10_000));
    let mut command = Command::new(PROGRAM);
    command.current_dir(&folder.0).args(["list", "many.xsb", "--json"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), vec![]));
}

#[test]
fn completions_know_the_commands() {
    let run = Folder::new().run("completions bash");
    assert!(run.status == Some(0) && run.output.contains("verify") && run.output.contains("--force"));
}
