//! Writes the clues of every room and level that is found in some pictures, for `tools/fit_screenshots.py`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::room::Room;
use super::search::{Rooms, Search, judged};
use crate::grid::Grid;
use crate::puzzle::Square;
use crate::search::Budget;

fn rows(grid: &Grid<Square>) -> Vec<String> {
    grid.rows().map(|row| row.iter().map(|square| square.to_xsb()).collect()).collect()
}

fn described(rooms: &Rooms) -> Vec<Value> {
    let shape = |room: &Room| rows(&room.is_inside.map(|&is_in| if is_in { Square::FLOOR } else { Square::WALL }));
    rooms.iter().map(|(_, room)| json!({ "rows": shape(room), "room": room.clues.0[..] })).collect()
}

fn clues_in(picture: &Path) -> Value {
    let budget = Budget::unlimited();
    let image = crate::screenshot::opaque(crate::format::open_image(picture, None).unwrap());
    let image = crate::screenshot::shrunk(&image, crate::screenshot::working_factor(&image));
    let search = Search::new(&image, &budget);
    let rough = search.rough_rooms().unwrap();
    let aligned = search.aligned_rooms(&rough).unwrap();
    let rooms = [described(&rough), described(&aligned)];
    let candidates = judged(search.candidates(aligned).unwrap(), f32::MAX, &budget).unwrap();
    let levels = candidates
        .iter()
        .map(|one| json!({ "rows": rows(&one.level()), "room": one.room.clues.0[..], "level": one.clues.0[..] }));
    json!({
        "picture": picture,

        "rooms": rooms,
        "levels": Vec::from_iter(levels),
    })
}

#[test]
#[ignore = "a tool, which needs pictures"]
fn write_clues() {
    let list = std::env::var("PICTURES").expect("PICTURES names a file with the path of a picture on each line");
    let pictures = fs::read_to_string(&list).unwrap();
    let lines = pictures.lines().map(|picture| clues_in(Path::new(picture)).to_string() + "\n");
    fs::write(format!("{list}.jsonl"), String::from_iter(lines)).unwrap();
}
