//! Small files of the kinds that people really have, from `tests/formats/wild`, run as a user runs them.

use serde_json::{Value, json};

fn path(name: &str) -> String {
    format!("{}/tests/formats/wild/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The exit status, standard output and standard error.
fn run(command: &str, name: &str, options: &[&str]) -> (i32, String, String) {
    let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_songshu"))
        .args([command, &path(name)])
        .args(options)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// One JSON field of each level.
fn column(command: &str, name: &str, options: &[&str], field: &str) -> Value {
    let (_, output, _) = run(command, name, &[options, &["--json"]].concat());
    output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[field].take()).collect()
}

fn converted(name: &str, extension: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out").with_extension(extension);
    assert_eq!(run("convert", name, &[out.to_str().unwrap()]).0, 0);
    std::fs::read_to_string(out).unwrap()
}

#[test]
fn each_is_solved_as_its_author_meant() {
    let cases: &[(&str, &[&str], &[usize])] = &[
        ("dot-floor-cut.txt", &[], &[14]),
        ("sparse-room-loses-rows.txt", &[], &[3]),
        ("sparse-room-loses-rows.txt", &["--signs", "X=#,.=-,M=@,J=$,G=."], &[3]),
        ("puzzlescript.txt", &["--signs", "#=#,.=-,P=@,*=$,@=*,O=."], &[3]),
        ("indexed-rows.py", &[], &[5]),
        ("tiles-spiral-goal.txt", &["--goal", "spiral"], &[1]),
        ("tiles-ascii-table.txt", &[], &[1]),
        ("tiles-box-drawing.txt", &[], &[1]),
        ("tiles-label-fullwidth-colon.txt", &[], &[1]),
        ("stray-comment-end.sok", &[], &[1, 2]),
        ("xsb-plus-forum.txt", &[], &[3]),
        ("open-border.xsb", &[], &[15]),
        ("dash-separator.xsb", &[], &[8, 8]),
        ("numbered-rows.xsb", &[], &[8]),
        ("maze-gaps-in-border.txt", &[], &[8]),
        ("tiles-other-goal.txt", &["--goal", "blank-first"], &[1]),
        ("tiles-tuple.txt", &["--goal", "1 2 3 4 x 6 7 5 8"], &[1]),
        ("maze-letters.txt", &[], &[6]),
        ("maze-own-signs.txt", &[], &[6]),
        ("maze-sizes-with-x.txt", &[], &[7]),
        ("maze-sizes-two-lines.txt", &[], &[7]),
        ("tiles-tuple.txt", &[], &[1]),
        ("tiles-numbered-lines.txt", &[], &[1, 1]),
        ("string-array.json", &[], &[3]),
        ("board-in-comments.pddl", &[], &[3]),
        ("digit-array.js", &["--signs", "1=#,0=-,2=.,3=$,4=@"], &[3]),
        ("other-letters.txt", &["--signs", "&=@,B=$"], &[3]),
        ("other-letters.txt", &[], &[3]),
        ("fullwidth-map.txt", &[], &[1]),
        ("fenced.ron", &[], &[8]),
    ];
    for &(name, options, moves) in cases {
        assert_eq!(column("solve", name, options, "moves"), json!(moves), "{name}");
    }
    assert_eq!(column("list", "digit-array-ambiguous.js", &[], "boxes"), json!([6]));
}

#[test]
fn what_cannot_be_solved_says_why() {
    let cases = [
        ("hexagonal.hsb", 1, "unsupported game: Hexoban"),
        ("puzzle-type-hexoban.sok", 1, "unsupported game: Hexoban"),
        ("numbered-boxes.sok", 1, "unsupported game: Sokoban with numbered boxes"),
        ("maze-movingai.map", 1, "a maze needs exactly one start, but this one has 0"),
        ("tiles-other-goal.txt", 1, "14 15 x) cannot be reached, but blank-first can"),
        ("tiles-spiral-goal.txt", 1, "cannot be reached, but spiral can, with --goal spiral"),
        ("coordinate-list.txt", 2, "no level was found"),
        ("sizes-read-as-tiles.txt", 2, "no meanings for them give a playable level"),
        ("no-player-invented.txt", 2, "as in --signs '1=#,0=-,2=@,4=.'"),
        ("digit-maze-split.txt", 2, "as in --signs '0=-,1=#,2=@,3=.'"),
        ("puzzlescript.txt", 2, "as in --signs '#=#,.=-,"),
        ("digit-array.js", 2, "`3` (1×), `4` (1×), which can be read in more than one way"),
    ];
    for (name, expected_status, words) in cases {
        let (status, output, errors) = run("solve", name, &[]);
        assert!(status == expected_status && (output.clone() + &errors).contains(words), "{name}: {output}{errors}");
    }
    for (goal, words) in [("1 2 3 x", "does not fit level 1, which is 3×3"), ("1 1 3 x", "each tile once")] {
        let (status, _, errors) = run("solve", "tiles-tuple.txt", &["--goal", goal]);
        assert!(status == 2 && errors.contains(words), "{errors}");
    }
}

#[test]
fn titles_and_solutions_are_found() {
    assert_eq!(column("list", "colon-in-title.sok", &[], "title"), json!(["Part one: start", "Part two: the end"]));
    assert_eq!(column("list", "two-line-heading.txt", &[], "title"), json!(["Level 1", "Level 2 'Porch'", "Level 3"]));
    let titles = [
        ("heading-with-credit-line.txt", json!(["Level 1 'Porch'", "Level 2 'Attic'", "Level 3 'Cellar'"])),
        ("two-comment-heading.txt", json!(["Level 1 'Porch'", "Level 2 'Attic'"])),
        ("set-name-becomes-title.txt", json!(["", "", ""])),
        ("sizes-become-title.txt", json!([""])),
        ("copyright-in-slashes.xsb", json!(["", ""])),
    ];
    for (name, expected) in titles {
        assert_eq!(column("list", name, &[], "title"), expected, "{name}");
    }
    assert!(converted("set-name-becomes-title.txt", "xsb").starts_with("Collection: Garden set\n"));
    for name in ["copyright-in-slashes.xsb", "yasc-macro.sok"] {
        assert_eq!(column("list", name, &[], "author"), json!(["A Designer", "A Designer"]), "{name}");
    }
    for name in ["spaces-on-second-line.sok", "spaces-in-moves.sok", "solution-label-with-colons.txt"] {
        assert_eq!(column("verify", name, &[], "solved"), json!([1]), "{name}");
    }
}

#[test]
fn conversion_keeps_what_was_there() {
    for name in ["titles-above.sok", "reverse-snapshot.sok"] {
        let original = std::fs::read_to_string(path(name)).unwrap().replace('\r', "");
        assert_eq!(converted(name, "sok").split_once("\n\n").unwrap().1, original);
    }
    let marked = "\nrR*R\nSnapshot name: Solution\n\nSnapshot\nr*RR\n";
    assert!(converted("position-marker.sok", "sok").ends_with(marked));
    assert!(converted("copyright-header.txt", "slc").contains("Copyright=\"A Designer\""));
    assert!(converted("title-trailing-space.slc", "xsb").ends_with("Title: Hall\n"));
}

/// The rows of the one level in a picture, with `-` for floor.
fn pictured(name: &str, options: &[&str]) -> String {
    let rows: Vec<Vec<String>> = serde_json::from_value(column("list", name, options, "rows")).unwrap();
    rows.concat().join("/").replace(' ', "-")
}

#[test]
fn pictures_are_read_in_each_format_and_on_any_floor() {
    const HALL: &str = "#######/#.-$-.#/#-#-$-#/#-$@#-#/#.----#/#######";
    let cases = [
        ("picture-as.gif", HALL),
        ("picture-as.webp", HALL),
        ("picture-checkered-floor-2.png", HALL),
        ("picture-checkered-floor.png", "#####-/#@--##/#-$$-#/#.-#.#/#----#/######"),
        ("picture-walls-read-as-corridor.png", "--###--/--#.#--/###$###/#.$@$.#/#######"),
    ];
    for (name, rows) in cases {
        assert_eq!(pictured(name, &[]), rows, "{name}");
    }
    assert_eq!(pictured("picture-tall-cells.png", &["--guess"]), HALL);
    for name in ["picture-not-a-level.png", "picture-of-a-maze.png"] {
        assert_eq!(run("solve", name, &[]).0, 2, "{name}");
    }
}

#[test]
fn a_reading_that_is_not_sure_is_refused_with_the_way_to_take_it() {
    let (status, output, errors) = run("solve", "picture-unsure.png", &[]);
    let guessed = pictured("picture-unsure.png", &["--guess"]).replace('/', "|");
    assert!(status == 2 && output.is_empty() && errors.contains("--guess") && errors.contains(&guessed), "{errors}");
    assert!(run("list", "picture-unsure.png", &["--guess"]).2.contains("boxes and targets may be swapped"));
}
