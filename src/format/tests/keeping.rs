//! What a person wrote survives a save.

use super::*;
use crate::format::{Caution, Format, cautions, losses, write};
use crate::puzzle::Collection;

fn written(collection: &Collection, format: Format) -> String {
    String::from_utf8(write(collection, format).unwrap()).unwrap()
}

#[test]
fn a_list_that_does_not_solve_stays_as_it_was_written() {
    let cases = [("#@ $ .#", "rRR"), ("#@  $.#", "rrR"), ("#@$  .#", "RRR"), ("#@#$ .#", "rRr"), ("#@ $ ##", "rRr")];
    for (row, expected) in cases {
        let collection = attempt(&format!(":: XSB\n#######\n{row}\n#######\nSolution: rRr")).unwrap().collection;
        for format in [Format::Sok, Format::Ron] {
            assert!(written(&collection, format).contains(expected), "{row}");
        }
    }
}

#[test]
fn remarks_stay_with_their_collection_level_or_solution() {
    let text = ":: Copyright 2020 A Designer. Do not distribute without this notice.\n\nOne\n\n{}\n:: of one\n\n\
                Solution\nR\n:: of its solution\n\n:: of two\nTwo\n\n{}\nA note\n\n:: at the end";
    let collection = attempt(text).unwrap().collection;
    let [one, two] = &collection.levels[..] else { panic!("there are two levels") };
    assert_eq!(titles(text), ["One", "Two"]);
    assert_eq!(collection.about.notes, text.lines().next().unwrap());
    assert_eq!([&one.about.notes, &one.solutions[0].notes], [":: of one", ":: of its solution"]);
    assert_eq!(two.about.notes, ":: of two\n:: at the end\nA note");

    let through_ron = attempt(&written(&collection, Format::Ron)).unwrap().collection;
    let saved = written(&through_ron, Format::Sok);
    for remark in text.lines().filter(|line| line.starts_with("::")) {
        assert!(saved.lines().any(|line| line == remark), "{saved}");
    }
    assert_eq!(attempt(&saved).unwrap().collection, collection);
    assert!(losses(&collection, Format::Text).contains(&crate::format::Loss::Notes { count: 3 }));
}

#[test]
fn only_the_standard_header_goes() {
    let header = "::::::\n:: Sokoban (c) by a company ::\n::::::\n:: File Format 0.19 ::\n::::::\n:: A legend ::\n\
                  :: (c) Ann, within ::\n:: Current position...: * ::\n::   ::\n:: More of it ::\n::::::";
    let notes = |text: &str| attempt(text).unwrap().collection.about.notes;
    assert_eq!(
        notes(&format!(":: Before\n{header}\n:: After\nDate: 1\n::::::\n\n{{}}")),
        ":: Before\n:: (c) Ann, within ::\n:: After"
    );
    assert_eq!(notes("::::\n:: File Format of my own ::\n::::\n\n{}"), "::::\n:: File Format of my own ::\n::::");
}

#[test]
fn the_comments_of_ron_and_xml_become_notes() {
    let ron = r###"// Copyright Ann
        Songshu(version: 1, notes: ["http://a \" /* b */"], /* Two /* deep */ */
        levels: [(title: r#"" // c\"#, rows: ["#@$.#"])]) // End"###;
    let notes = attempt(ron).unwrap().collection.about.notes;
    assert_eq!(notes, "http://a \" /* b */\nCopyright Ann\nTwo /* deep */\nEnd");
    let xml = "<?xml version=\"1.0\"?><!-- Copyright Ann --><SokobanLevels><Description>Mine</Description>\
               <Level><L>#@$.#</L></Level></SokobanLevels>";
    assert_eq!(attempt(xml).unwrap().collection.about.notes, "Mine\nCopyright Ann");
}

#[test]
fn broken_solutions_and_unusual_levels_are_told() {
    let text = "{}\nSolution: R\n\n#######\n#@ $ .#\n#######\nSolution: rR\nSnapshot: r\nSolution: r*R\nSnapshot: u\n\
                Solution: [rrr]L\nSnapshot: [rrr]L\n\n######\n#@$..#\n######\n\n#####\n#@$..\n#####";
    let collection = attempt(text).unwrap().collection;
    let broken = Caution::BrokenSolutions { count: 3, first: 2 };
    let [spare, open] = [Caution::SpareTargets { count: 2, first: 3 }, Caution::OpenBorders { count: 1, first: 4 }];
    assert_eq!(cautions(&collection, Format::Ron), [broken]);
    assert_eq!(cautions(&collection, Format::Sok), [broken, spare, open]);
    assert_eq!([Format::Xsb, Format::Slc].map(|format| cautions(&collection, format)), [[spare, open]; 2]);
    assert_eq!(cautions(&collection, Format::Text), []);
}

#[test]
fn what_the_second_release_wrote_opens_as_it_did() {
    let [sok, ron] = [
        include_str!("../../../tests/formats/second-release/levels.sok"),
        include_str!("../../../tests/formats/second-release/levels.ron"),
    ]
    .map(|text| attempt(text).unwrap().collection);
    assert_eq!(sok, ron);
}
