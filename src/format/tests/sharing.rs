//! Links and forum posts.

use crate::format::{Notice, Pasted, ReadOptions, forum_text, link_text, read, read_pasted};
use crate::puzzle::{About, Board, Level, random};

const ROWS: &str = "######|#+$  #|# *$.#|######";
const LINK: &str = "http://sokoban.ws/sokoplayer/?w=6&h=4&lvl=HHHHHH|Hx$__H|H_*$.H|HHHHHH";

fn pasted(text: &str) -> Vec<Level> {
    match read_pasted(text, None) {
        Ok(Pasted::Levels(collection)) => collection.levels,
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn a_level_is_written_in_the_forums_letters() {
    let board = Board::sokoban(ROWS);
    let about = About { title: "Oak".into(), ..About::default() };
    assert_eq!(link_text(board.squares().unwrap()), LINK);
    let post = "[soko=6,4]\nHHHHHH\nHx$__H\nH_*$.H\nHHHHHH\nTitle: Oak\n[/soko]\n";
    assert_eq!(forum_text(board.squares().unwrap(), &about), post);
}

#[test]
fn any_level_comes_back_from_its_link_and_its_post() {
    let mut random = fastrand::Rng::with_seed(28);
    let about = About { title: "HHH [/soko] #1\nHa$.H".into(), author: "H. Ax".into(), ..About::default() };
    for _ in 0..300 {
        let board = random::sokoban(&mut random, 7, 3).board().clone();
        assert_eq!(pasted(&link_text(board.squares().unwrap())), [Level::new(board.clone())]);
        let post = forum_text(board.squares().unwrap(), &about);
        let [back] = &pasted(&post)[..] else { panic!("{post}") };
        assert_eq!((&back.board, &*back.about.title), (&board, "HHH (/soko) #1 Ha$.H"), "{post}");
        assert_eq!(back.about.author, about.author);
    }
}

#[test]
fn a_link_is_read_as_browsers_and_posts_leave_it() {
    for text in [
        LINK.replace('|', "%7C").replace('$', "%24"),
        format!("Try this one: {LINK}. It costs $0.\n"),
        format!("<a href=\"{}\">play</a>", LINK.replace('&', "&amp;")),
        format!("[url={LINK}]{LINK}[/url]"),
        format!("[InternetShortcut]\r\nURL={LINK}\r\n"),
        format!("> {LINK}|"),
        LINK.replace("http:", "https:").replace("/?w=6&h=4&", "/index.php?") + "&from=forum",
    ] {
        let loaded = read(text.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(
            (loaded.collection.levels, loaded.notices),
            (vec![Level::new(Board::sokoban(ROWS))], vec![]),
            "{text}"
        );
    }
    let cut = read(LINK.rsplit_once('|').unwrap().0.as_bytes(), &ReadOptions::default()).unwrap();
    assert_eq!(cut.notices, [Notice::SizeIgnored { line: 1, height: 3, width: 6 }]);
}

#[test]
fn a_link_in_a_levels_notes_stays_a_note() {
    for board in ["#####\n#@$.#\n#####", "#####\n#@ .#\n#####", "#####\n#@ *#\n#####"] {
        let [level] = &pasted(&format!("{board}\nComment: {LINK}\n"))[..] else { panic!("{board}") };
        assert_eq!((level.board.size().width, &*level.about.notes), (5, LINK));
    }
}
