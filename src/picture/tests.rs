use std::borrow::Cow;

use resvg::tiny_skia::Transform;
use resvg::usvg::Tree;

use super::*;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::puzzle::{About, Square, inside};
use crate::search::Control;

pub(super) const PLAIN: Style = Style { palette: &Palette::LIGHT, skin: None, cell_px: None };

pub(super) fn page<'a>(board: &'a Board, style: Style<'a>) -> Page<'a> {
    Page::new(style, "", vec![Panel::new(Cow::Borrowed(board))])
}

pub(super) fn room() -> Board {
    Board::sokoban(" ######|##    #|#@ $# #|#     #|#* #. #|#######")
}

pub(super) fn steps(board: &Board, letters: &str) -> Vec<Step> {
    board.check().unwrap().replay(letters.chars().filter_map(Direction::from_letter)).steps
}

fn draw(board: &Board, letters: Option<&str>, picture: Picture) -> Result<Vec<u8>, Error> {
    let steps = letters.map(|letters| steps(board, letters));
    render(board, steps.as_deref(), picture, &Budget::unlimited())
}

fn render(board: &Board, steps: Option<&[Step]>, picture: Picture, budget: &Budget) -> Result<Vec<u8>, Error> {
    let mut page = page(board, PLAIN);
    if let Some(steps) = steps.filter(|_| picture != Picture::Gif) {
        page.panels[0].add_path(steps, budget)?;
    }
    match picture {
        Picture::Png => page.png(budget),
        Picture::Svg => page.svg(budget),
        Picture::Gif => page.gif(steps.unwrap(), budget),
    }
}

fn png(board: &Board, letters: Option<&str>) -> Pixmap {
    Pixmap::decode_png(&draw(board, letters, Picture::Png).unwrap()).unwrap()
}

fn view_svg(bytes: &[u8], scale: f32) -> Pixmap {
    let tree = Tree::from_data(bytes, &Default::default(), &Default::default()).unwrap();
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * scale) as u32);
    let mut pixmap = Pixmap::new(width, height).unwrap();
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap
}

/// What a viewer shows at the end, as RGBA, and the number of frames.
pub(crate) fn view_gif(bytes: &[u8]) -> (Vec<u8>, usize) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut frames) = (vec![0; 4 * width * usize::from(decoder.height())], 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, frame_width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] != 0) {
            screen[4 * ((top + index / frame_width) * width + left + index % frame_width)..][..4]
                .copy_from_slice(pixel);
        }
        frames += 1;
    }
    (screen, frames)
}

/// The share of pixels that differ plainly.
pub(super) fn difference(first: &[u8], second: &[u8]) -> f64 {
    assert_eq!(first.len(), second.len());
    let differs = |(one, other): &(&[u8], &[u8])| one.iter().zip(*other).any(|(a, b)| a.abs_diff(*b) > 60);
    first.chunks(4).zip(second.chunks(4)).filter(differs).count() as f64 / (first.len() / 4) as f64
}

fn examples() -> [(Board, &'static str); 3] {
    [
        (room(), "rurDldR"),
        (Board::maze("@#   | # # |   #."), "ddrruurrdd"),
        (Board::tiles(4, &[1, 2, 3, 4, 5, 6, 0, 8, 9, 10, 7, 11, 13, 14, 15, 12]), "drd"),
    ]
}

#[test]
fn every_sprite_looks_different() {
    let others = [Sprite::Box, Sprite::BoxOnTarget, Sprite::Target, Sprite::Exit, Sprite::Icon];
    let images: Vec<_> = Direction::ALL
        .map(Sprite::Squirrel)
        .iter()
        .chain(&others)
        .map(|&sprite| rasterise(Stamp::Sprite(sprite), 16).take())
        .collect();
    for (index, image) in images.iter().enumerate() {
        assert_eq!(image.len(), 16 * 16 * 4);
        assert!(images[..index].iter().all(|other| difference(image, other) > 0.1));
    }
}

#[test]
fn floor_is_what_is_enclosed_or_in_use() {
    let marks =
        |board| inside(&board).values().iter().map(|&is_floor| if is_floor { 'x' } else { '-' }).collect::<String>();
    assert_eq!(marks(Board::sokoban(" # |# #| # ")), "----x----");
    assert_eq!(marks(Board::sokoban(" # @")), "--xx");
    assert_eq!(marks(Board::maze(" # @")), "x-xx");
}

#[test]
fn cells_have_the_colours_of_the_palette() {
    let (image, palette) = (png(&room(), None), Palette::LIGHT);
    let colours = [
        ((0, 0), palette.backdrop),
        ((0, 1), palette.wall),
        ((1, 3), palette.floor),
        ((1, 2), palette.floor_alternate),
    ];
    for ((row, column), colour) in colours {
        let pixel = image.pixel(64 * (column + 1), 64 * (row + 1)).unwrap();
        assert_eq!(Rgb([pixel.red(), pixel.green(), pixel.blue()]), colour);
    }
}

#[test]
fn svg_and_png_show_the_same_and_the_path_shows() {
    for (board, letters) in examples() {
        let (with_path, svg) = (png(&board, Some(letters)), draw(&board, Some(letters), Picture::Svg).unwrap());
        let path = difference(with_path.data(), png(&board, None).data());
        assert!(path > 0.0003, "{path}");
        let wrong = difference(with_path.data(), view_svg(&svg, 1.0).data());
        assert!(wrong < 0.002, "{wrong}");
    }
}

#[test]
fn a_gif_ends_on_the_last_position() {
    for (board, letters) in examples().into_iter().filter(|(board, _)| !matches!(board, Board::Maze(_))) {
        let (mut end, mut steps) = (board.check().unwrap(), steps(&board, letters));
        // A still picture's squirrel faces right.
        steps.truncate(steps.iter().rposition(|step| step.direction == Direction::Right).unwrap() + 1);
        assert!(steps.iter().all(|step| end.step(step.direction).is_some()));
        let (screen, frames) = view_gif(&draw(&board, Some(&crate::puzzle::spell(&steps)), Picture::Gif).unwrap());
        assert_eq!(frames, 1 + 4 * steps.len());
        let expected = page(end.board(), Style { cell_px: Some(48), ..PLAIN }).pixels(&Budget::unlimited()).unwrap();
        let wrong = difference(&screen, expected.data());
        assert!(wrong < 0.002, "{wrong}");
    }
}

#[test]
fn a_long_solution_and_a_large_board_stay_bounded() {
    let mut grid = Grid::filled(Size::new(1024, 2), Square::FLOOR);
    (grid[Cell::new(0, 0)], grid[Cell::new(1, 1023)]) = (Square::SQUIRREL, Square::TARGET);
    let (board, letters) = (Board::Maze(grid), "rl".repeat(5000));
    assert!(view_gif(&draw(&board, Some(&letters), Picture::Gif).unwrap()).1 <= animation::MOST_FRAMES + 1);
    assert_eq!(draw(&board, Some(&letters), Picture::Svg), draw(&board, Some("r"), Picture::Svg));
    assert_eq!(png(&board, None).width(), 4100);
}

#[test]
fn titles_and_captions_stay_text() {
    let (board, text) = (room(), "</title><script>&\u{1}松鼠");
    let about = About { title: text.into(), ..About::default() };
    let panel = Panel::new(Cow::Borrowed(&board)).with_caption(None, Some(&about), "A \"B\" <C>\u{ffff}D");
    let svg = Page::new(PLAIN, text, vec![panel]).svg(&Budget::unlimited()).unwrap();
    assert_eq!(view_svg(&svg, 1.0).width(), 8 * 64);
    let (svg, escaped) = (String::from_utf8(svg).unwrap(), "&lt;/title&gt;&lt;script&gt;&amp; 松鼠");
    for wanted in
        [&format!("<title>{escaped}</title>"), &format!(">{escaped}</text>"), ">A &quot;B&quot; &lt;C&gt; D</text>"]
    {
        assert!(svg.contains(wanted), "{wanted}");
    }
}

#[test]
fn a_caption_is_drawn_below_the_board_and_stays_on_the_picture() {
    let board = Board::maze("@ .");
    let captioned = |title: &str| {
        let about = About { title: title.into(), ..About::default() };
        let panel = Panel::new(Cow::Borrowed(&board)).with_caption(None, Some(&about), "");
        Page::new(PLAIN, "", vec![panel]).pixels(&Budget::unlimited()).unwrap()
    };
    let (plain, short, long) = (captioned(""), captioned("Oak"), captioned(&"WM".repeat(100_000)));
    assert_eq!((plain.width(), plain.height()), (4 * 64, 2 * 64));
    assert!(short.width() == plain.width() && short.height() > plain.height());
    assert!(difference(short.data(), captioned("Elm").data()) > 0.001);
    assert!(long.width() < 1400 && long.height() == short.height());
    assert!((0..long.height()).all(|y| [0, long.width() - 1].map(|x| long.pixel(x, y)) == [long.pixel(0, 0); 2]));
}

#[test]
fn a_cell_has_the_size_that_is_asked_for() {
    let (board, budget) = (room(), Budget::unlimited());
    for cell_px in [2, 17, 100] {
        let (page, width) = (page(&board, Style { cell_px: Some(cell_px), ..PLAIN }), 8 * u32::from(cell_px));
        assert_eq!(page.pixels(&budget).unwrap().width(), width);
        assert_eq!(view_svg(&page.svg(&budget).unwrap(), 1.0).width(), width);
        let (screen, _) = view_gif(&page.gif(&steps(&board, "ru"), &budget).unwrap());
        assert_eq!(screen.len() as u32, 4 * width * 7 * u32::from(cell_px));
    }
    let wide = Board::maze(&" ".repeat(40));
    let too_large = Error::TooLarge { width: 41 * 512, height: 1024, most: 16_384 };
    assert_eq!(page(&wide, Style { cell_px: Some(512), ..PLAIN }).png(&budget), Err(too_large));
}

#[test]
fn a_sheet_holds_each_board_as_it_is_alone() {
    let (boards, style, budget) =
        (examples().map(|(board, _)| board), Style { cell_px: Some(20), ..PLAIN }, Budget::unlimited());
    let sheet = Page::new(style, "", boards.iter().map(|board| Panel::new(Cow::Borrowed(board))).collect());
    let pixels = sheet.pixels(&budget).unwrap();
    assert_eq!((pixels.width(), pixels.height()), ((8 + 6) * 20, (7 + 5) * 20));
    for (board, [left, top]) in boards.iter().zip([[0, 0], [160, 60], [30, 140]]) {
        let alone = page(board, style).pixels(&budget).unwrap();
        let place = resvg::tiny_skia::IntRect::from_xywh(left, top, alone.width(), alone.height()).unwrap();
        assert_eq!(difference(pixels.clone_rect(place).unwrap().data(), alone.data()), 0.0);
    }
    assert!(difference(pixels.data(), view_svg(&sheet.svg(&budget).unwrap(), 1.0).data()) < 0.01);
}

#[test]
fn a_wave_has_frames_from_its_first_depth_to_its_last() {
    let frames = |deepest, side| Vec::from_iter(frames_of_wave(deepest, Size::new(side, side)));
    assert_eq!((frames(0, 9), frames(3, 9)), (vec![0], vec![0, 1, 2, 3]));
    assert_eq!(frames(1200, 1024), Vec::from_iter((0..=1200).step_by(100)));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let (board, budget) = (Board::sokoban("@#$."), Budget::new(&Control::default(), None, 1000));
    let into_wall = [Step { direction: Direction::Right, is_push: false }];
    assert_eq!(render(&board, Some(&into_wall), Picture::Png, &budget), Err(Error::IllegalMoves));
    assert_eq!(render(&board, None, Picture::Png, &budget), Err(Error::OutOfMemory));
    budget.control().cancel();
    assert_eq!(render(&board, None, Picture::Svg, &budget), Err(Error::Stopped));
    assert_eq!(Picture::from_path(Path::new("a.GIF")), Some(Picture::Gif));
    assert_eq!(Picture::from_path(Path::new("png")), None);
}

#[test]
fn an_export_shows_the_marks_that_the_window_does() {
    use crate::analysis::Effect;
    let effects = [
        Effect::Same,
        Effect::Fewer { by: 2, is_exact: true },
        Effect::More { by: 12, is_exact: true },
        Effect::More { by: 12, is_exact: false },
        Effect::NoMore,
        Effect::NoFewer,
        Effect::Solvable,
        Effect::Repairs(Some(3)),
        Effect::Unsolvable,
        Effect::Unknown,
    ];
    let others =
        [Mark::Dead, Mark::DeadEnd, Mark::UnusedFloor, Mark::IdleBox, Mark::Heat(3, 9), Mark::Culprit, Mark::Reachable];
    let (board, budget, mut images) = (Board::maze(" "), Budget::unlimited(), Vec::<Pixmap>::new());
    for mark in [None].into_iter().chain(effects.map(Mark::Effect).into_iter().chain(others).map(Some)) {
        let mut page = page(&board, PLAIN);
        page.panels[0].mark = Box::new(|_| mark);
        let pixels = page.pixels(&budget).unwrap();
        assert!(difference(pixels.data(), view_svg(&page.svg(&budget).unwrap(), 1.0).data()) < 0.02, "{mark:?}");
        assert!(images.iter().all(|other| difference(other.data(), pixels.data()) > 0.002), "{mark:?}");
        images.push(pixels);
    }
}

#[test]
fn the_budget_ends_drawing_and_encoding() {
    let (board, late) = (room(), Budget::new(&Control::default(), Some(Duration::ZERO), usize::MAX));
    for picture in [Picture::Png, Picture::Svg, Picture::Gif] {
        assert_eq!(render(&board, Some(&[]), picture, &late), Err(Error::Stopped));
    }
    let budget = Budget::unlimited();
    let raster = raster::Raster::new(Size::new(9, 9), PLAIN, &budget).unwrap();
    budget.control().cancel();
    assert_eq!(raster.into_png(), Err(Stop::Cancelled));
}
