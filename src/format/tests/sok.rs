use super::*;
use crate::format::{Format, Notice, losses, read_moves, write};

#[test]
fn titles_stay_with_their_boards_wherever_they_stand() {
    let layouts = [
        "; 1\n\n{}\n\n; 2\n\n{}\n\n; 3\n\n{}\n",
        "; 1\n{}\n; 2\n{}\n; 3\n{}",
        "; 1\n{}\n; 2\n\n{}\n; 3\n\n{}",
        "1\n{}\n2\n{}\n3\n{}\nThanks for playing",
        "'1'\n{}\n\n\"2\"\n{}\n\n'3'\n{}",
        "; My set\n; by me, in 2020\n; 1\n{}\n; 2\n{}\n; 3\n{}",
        "; 1\n; by me\n{}\n\n; 2\nA remark\n{}\n\n; 3\n; a note\n{}",
        "1\nAuthor: A\n{}\n\n2\nAuthor: B\n{}\n\n3\nAuthor: C\n{}",
        "{}\n; 1\n\n{}\n; 2\n\n{}\n; 3\n",
        "; My set\n\n{}\n; 1\n\n{}\n; 2\n\n{}\n; 3\n",
        "; My set\n{}\n; 1\n{}\n; 2\n{}\n; 3\n",
        "{}\n\n; 1\n\n{}\n\n; 2\n\n{}\n\n; 3\n",
        "Title: Set\n\n{}\nTitle: 1\n\n{}\ntitle:2\n\n{}\nTITLE：3",
        "Title: Set\n{}\nTitle: 1\n{}\nTitle: 2\n{}\nTitle: 3",
        "Title: 1\nAuthor: A\n{}\n\nTitle: 2\nAuthor: B\n{}\n\nTitle: 3\n{}",
        "Title: Set\n\nTitle: 1\n\n{}\n\nTitle: 2\n\n{}\n\nTitle: 3\n\n{}",
        ";a.xsb\n{}\nTitle: 1\n\n;b.xsb\n{}\nTitle: 2\n\n;c.xsb\n{}\nTitle: 3",
        ":: an example\n:: #####\n:: #@$.#\n\n1\n\n{}\nnote\n\n2\n\n{}\nSolution\nR\n\n3\n\n{}",
        "{}\nSolution: R\nTitle: 1\n\n{}\nSolution: R\nTitle: 2\n\n{}\nSolution: R\nTitle: 3",
    ];
    for layout in layouts {
        assert_eq!(titles(layout), ["1", "2", "3"], "{layout:?}");
        assert_eq!(boards(layout), [room(), room(), room()], "{layout:?}");
    }
}

#[test]
fn titles_that_look_like_rows_moves_or_keys_are_titles() {
    for title in
        ["500+", "30-8-55", "#50 (3)", "#7", "12#", "Lulu", "3D", "L1", "BB", "Level 2: The vault", "## Two ##"]
    {
        for layout in ["first\n{}\n\n?\n\n{}", "first\n\n{}\n\n?\n{}"] {
            let text = layout.replace('?', title);
            assert_eq!((titles(&text), boards(&text)), (vec!["first".into(), title.into()], vec![room(); 2]));
        }
    }
    assert_eq!(titles("499+\n{}\n500+\n{}"), ["499+", "500+"]);
    assert_eq!(titles("{}\nTitle: #1"), ["#1"]);
    assert_eq!(titles("{}\nDate: 2020\n\n{}\nFoo: bar\n\n{}"), ["", "", ""]);
}

#[test]
fn keys_comments_and_notes_are_kept() {
    let text = "Set: Mine\nAuthor: Me\nAbout it.\n\n;a.xsb\n{}\nTitle: One\nID:7\nComment: starts here\n\n{}\nComment_end:\n\
                see http://example.org\n\n;b.xsb\n{}\ncomment: one line\nauthor: You";
    let collection = attempt(text).unwrap().collection;
    let about = &collection.about;
    assert_eq!([&about.title, &about.author, &about.notes], ["Mine", "Me", "About it."]);
    let [one, two] = &collection.levels[..] else { panic!("a board within a comment is no level") };
    assert_eq!(one.about.notes, format!("a.xsb\nstarts here\n\n{ROOM}\nsee http://example.org"));
    assert_eq!(one.about.keys, keys(&[("ID", "7")]));
    assert_eq!([&two.about.title, &two.about.author, &two.about.notes], ["b.xsb", "You", "one line"]);
}

#[test]
fn boards_are_read_in_every_notation() {
    let notations = [
        "5#|#@$.#|5#",
        "5#\n#@$.#\n5#",
        "2(2#)#|#pb.#|(5(#))|",
        "\t#####\n\t#@$.#\n\t#####",
        "    #####  \n    #@$.# \n    #####",
        "#####\n\n#@$.#\n\n#####\n",
        "On Monday you wrote:\n> > #####\n> > #@$.#\n> > #####\nNice!",
        "```\n#####\n#@$.#\n#####\n```",
        "--------------\n#####\n#@$.#\n#####\n**************",
        "###########\n# My levels #\n###########\n\n#####\n#@$.#\n#####",
        "[soko=5,3]\nHHHHH\nHa$.H\nHHHHH\n[/soko]",
        "Look: [SOKO=0,0]HHHHH\nHa$.H\nHHHHH[/SOKO] is easy",
    ];
    for text in notations {
        assert_eq!(boards(text), [room()], "{text:?}");
    }
    assert_eq!(boards("  *\n####\n_\n#+\u{a0}$#\n-###"), [Board::sokoban("  *|####| |#+ $#| ###")]);
    assert_eq!(boards("#@$.#"), [Board::sokoban("#@$.#")]);
}

#[test]
fn spaces_that_the_squirrel_can_reach_are_floor() {
    assert_eq!(boards(" ### \n @$. \n ### "), [Board::sokoban(" ### | @$. | ### ")]);
    assert_eq!(boards(" ###\n @$.  \n ###"), [Board::sokoban(" ###| @$.| ###")]);
    for text in ["\t###\n\t@$.\n\t###", "> ###\n> @$.\n> ###"] {
        assert_eq!(boards(text), [Board::sokoban("###|@$.|###")], "{text:?}");
    }
}

#[test]
fn only_an_announced_move_list_may_have_spaces() {
    let moves =
        |text| -> Vec<usize> { levels(text)[0].solutions.iter().map(|solution| solution.moves.len()).collect() };
    assert_eq!(moves("{}\nSolution\nlu rd\nd d\n\nSnapshot: r l\n\ndull lulu"), [6, 2]);
}

#[test]
fn a_forum_post_with_the_wrong_size_gets_a_notice() {
    let loaded = attempt("\n[soko=9,9]\nHHHH\nHx$H\nHHHH\nTitle: Ha\n[/soko]\n[soko=4,1]\nHa*H\n[/soko]").unwrap();
    assert_eq!(loaded.notices, [Notice::SizeIgnored { line: 2, height: 3, width: 4 }]);
    let [first, second] = &loaded.collection.levels[..] else { panic!("there are two levels") };
    assert_eq!((&first.board, first.about.title.as_str()), (&Board::sokoban("####|#+$#|####"), "Ha"));
    assert_eq!(second.board, Board::sokoban("#@*#"));
}

#[test]
fn move_lists_are_joined_named_and_told_from_reverse_play() {
    let text = "{}\n\nBest\n1\nx\n\nWrapped\nu1\n0R2(l\nd)*\nSolver: me\n\nSnapshot: r*\n\nBack\n[]ul\nlr\n\nNext\n{}\nR\n\n{}";
    let loaded = attempt(text).unwrap();
    assert_eq!(loaded.format, Format::Sok);
    let levels = loaded.collection.levels;
    let [wrapped, snapshot] = &levels[0].solutions[..] else { panic!("{:?}", levels[0].solutions) };
    assert_eq!((wrapped.name.as_str(), wrapped.notes.as_str()), ("Wrapped", "Solver: me"));
    assert_eq!(wrapped.moves, read_moves("urrrrrrrrrrldld").unwrap());
    assert_eq!((snapshot.name.as_str(), snapshot.notes.as_str()), ("Snapshot", ""));
    let [back] = &levels[0].reverse_games[..] else { panic!("there is one reverse game") };
    assert_eq!((back.name.as_str(), back.letters.as_str(), snapshot.position), ("Back", "[]ullr", Some(1)));
    assert_eq!((levels[1].about.title.as_str(), levels[1].solutions.len()), ("Next", 1));
    assert_eq!(attempt("{}").unwrap().format, Format::Xsb);
}

#[test]
fn a_broken_level_is_kept_with_its_line_and_the_others_open() {
    let bad_cell = |line, text: &str| vec![Fault::BadCell { line, text: text.into() }];
    assert_eq!(faults("{}\n\n#####\n#@X.#\n#####\n\n{}"), bad_cell(6, "X"));
    assert_eq!(faults("##X##\n#@$.#\n#####"), bad_cell(1, "X"));
    assert_eq!(faults("#####\nX@$.#\n#   #\n#####"), bad_cell(2, "X"));
    assert_eq!(faults("#####\n#@$.5\n#####"), bad_cell(2, "5"));
    assert_eq!(faults("#####\n#@\t$.#\n#####"), bad_cell(2, "\t"));
    assert_eq!(faults("#####  easy\n#@$.#\n#####"), bad_cell(1, "e"));
    assert_eq!(faults("#####\n#@$.#\n#   #\n#####</pre>"), bad_cell(4, "<"));
    assert_eq!(faults("5#|#@$.#|5(#"), bad_cell(1, "("));

    let text = "{}\n\n  # #\n # @ #\n# $ . #\n # # #\nGame: Hexoban\n\n#####\n#@X.#\n#####\n";
    let collection = attempt(text).unwrap().collection;
    assert_eq!(collection.levels[1].board.faults(), [Fault::OtherGame { line: 5, game: "Hexoban".into() }]);
    assert_eq!(board_rows(&collection.levels[2].board), ["#####", "#@X.#", "#####"]);
    assert_eq!(losses(&collection, Format::Xsb), []);
    assert_eq!(write(&collection, Format::Xsb).unwrap(), text.replace("{}", ROOM).as_bytes());
}

#[test]
fn text_without_a_board_is_refused() {
    for text in ["", "\n\n", "Dear all,\n\n# Heading\n-----\n| a | b |\n|---|---|\n*\n\n#####\n"] {
        assert_eq!(refusal(text), (Cause::NoLevel, None), "{text:?}");
    }
}

#[test]
fn sok_is_written_as_other_programs_expect_it() {
    let collection = attempt("Title: Set\n\n{}\nTitle: One\nDate: 2020\nA note\n\nBest\nr").unwrap().collection;
    let expected = "::\n:: Sokoban levels in the SOK format, each under its title\n::\nCollection: Set\n\nOne\n\n#####\n#@$.#\n\
                    #####\nDate: 2020\nComment:\nA note\nComment-End:\n\nSolution (Best)\nR\nSolution name: Best\n";
    assert_eq!(String::from_utf8(write(&collection, Format::Sok).unwrap()).unwrap(), expected);
}

#[test]
fn a_one_row_level_is_not_joined_to_a_broken_neighbour() {
    use crate::format::{Format, write};
    let collection = attempt("#@$.###\n\n\n#####\n#@$.s | bt\n").unwrap().collection;
    for format in [Format::Xsb, Format::Sok] {
        let back = boards(std::str::from_utf8(&write(&collection, format).unwrap()).unwrap());
        assert_eq!((back.len(), &back[0]), (2, &Board::sokoban("#@$.###")));
    }
}

#[test]
fn a_level_without_a_title_line_cannot_take_the_words_before_it() {
    let collection = attempt("{}\nTitle: 500+\n\n{}\nAuthor: Me\n\n{}").unwrap().collection;
    let text = String::from_utf8(write(&collection, Format::Sok).unwrap()).unwrap();
    let expected = "\n\nLevel 1\n\n{}\nTitle: 500+\n\nLevel 2\n\n{}\nTitle:\nAuthor: Me\n\nLevel 3\n\n{}\nTitle:\n";
    assert!(text.ends_with(&expected.replace("{}", ROOM)), "{text}");
    assert_eq!(titles(&text), ["500+", "", ""]);
}

#[test]
fn what_the_first_release_wrote_opens_as_it_did() {
    let files = [
        include_str!("../../../tests/formats/first-release/levels.sok"),
        include_str!("../../../tests/formats/first-release/levels.xsb"),
        include_str!("../../../tests/formats/first-release/levels.slc"),
    ];
    let [sok, xsb, slc] = files.map(|text| attempt(text).unwrap().collection);
    for (text, collection) in files.iter().zip([&sok, &xsb, &slc]) {
        assert_eq!(titles(text), ["One", "", "Part two: the end", "30-8-55 ", "Draft", "One"]);
        assert_eq!(
            [&collection.about.title, &collection.about.author, &collection.levels[2].about.author],
            ["Frozen", "Songshu", "松鼠"]
        );
        assert_eq!(boards(text)[4..], ["#####|#@ .#|#####", "@$.|   "].map(Board::sokoban));
    }
    assert_eq!([&sok, &xsb].map(|collection| &collection.levels[2].about.notes), ["Reverse\n[]Ll\n#####"; 2]);
    assert_eq!(Vec::from_iter(sok.levels[0].solutions.iter().map(|solution| &solution.name)), ["Best", ""]);
}

#[test]
fn headings_may_have_colons_or_two_lines() {
    for layout in ["Part one: a\n{}\n\nPart two: b\n{}", "Part one: a\n\n{}\n\nPart two: b\n\n{}"] {
        assert_eq!(titles(layout), ["Part one: a", "Part two: b"]);
    }
    assert_eq!(
        titles("Level 1\nThe hall\n{}\n\nLevel 2\nPorch\n\n{}\n\nLevel 3\n{}"),
        ["Level 1 The hall", "Level 2 Porch", "Level 3"]
    );
}

#[test]
fn a_comment_swallows_no_level_and_says_when_it_holds_a_board() {
    assert_eq!(titles("A\n{}\nComment: hi\n\nB\n{}\nComment-End:"), ["A", "B"]);
    assert_eq!(titles("{}\nTitle: A\nComment: hi\n\n{}\nTitle: B\nComment-End:"), ["A", "B"]);
    assert_eq!(attempt("{}\nComment:\n{}\nComment-End:").unwrap().notices, [Notice::BoardInComment { line: 6 }]);
}

#[test]
fn rules_and_row_numbers_are_no_part_of_a_board() {
    for rule in ["---", "-----", "________", "*****"] {
        assert_eq!(boards(&format!("{{}}\n{rule}\n{{}}\n{rule}\n{{}}")), vec![room(); 3], "{rule}");
    }
    for text in [
        "1 #####\n2 #@$.#\n3 #####",
        " 9: #####\n10: #@$.#\n11: #####",
        "9  #####\n10 #@$.#\n11 #####",
        "9\t#####\n10\t#@$.#\n11\t#####",
    ] {
        assert_eq!(boards(text), [room()], "{text:?}");
    }
    assert_eq!(boards("[soko=0,0]\nHHHHH\nHa$.H\nHHHHH\n[/soko]\n\n{}\nTitle: a"), [room()]);
}

#[test]
fn other_games_are_kept_as_such_but_slanting_walls_are_sokoban() {
    let texts = [
        "Game: Trioban\n\n{}",
        "{}\nType: Octoban",
        "{}\nboxorder 1",
        "{}\nGame: Sokoban+",
        " # # # #\n# @ $ . #\n # # # #",
    ];
    for text in texts {
        let written = write(&attempt(text).unwrap().collection, Format::Sok);
        for text in [text.to_owned()].into_iter().chain(written.map(|bytes| String::from_utf8(bytes).unwrap())) {
            assert!(matches!(faults(&text)[..], [Fault::OtherGame { .. }]), "{text:?}");
        }
    }
    assert_eq!(faults("{}\nPuzzle Type: Classic"), []);
    assert_eq!(faults("   #\n  # #\n # . #\n# $ @ #\n #   #\n  # #\n   #"), []);
}
