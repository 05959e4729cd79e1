//! A position as a list of shapes, which the window and every export paint.

use super::{Block, Mark, Palette, Piece, Point, Rgb, Shape, Skin, Sprite, Stamp, Tracks};
use crate::grid::{Cell, Direction};
use crate::puzzle::{Board, Kind, Square, Tile};

const WALL_RADIUS: f32 = 0.16;
/// How much of a wall's lower edge shows.
const WALL_EDGE: f32 = 0.08;

/// Cells smaller than this show no artwork in the window, and marks on them are plain colours.
pub(crate) const TINY_PX: f32 = 7.0;

/// A move under way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    /// The squirrel's or the blank's cell.
    pub(crate) from: Cell,
    pub(crate) heading: Direction,
    pub(crate) moved_box: Option<Cell>,
    /// From 0 to 1.
    pub(crate) progress: f32,
}

/// A position at one moment of an animation.
#[derive(Clone, Copy)]
pub(crate) struct Pose<'a> {
    pub(crate) board: &'a Board,
    /// `None` until the squirrel has moved.
    pub(crate) facing: Option<Direction>,
    pub(crate) motion: Option<Motion>,
}

impl<'a> Pose<'a> {
    pub(crate) fn still(board: &'a Board) -> Self {
        Self { board, facing: None, motion: None }
    }
}

impl Kind {
    pub(crate) fn target_sprite(self) -> Sprite {
        match self {
            Self::Maze => Sprite::Exit,
            Self::Sokoban | Self::Tiles => Sprite::Target,
        }
    }

    /// How far the frame around the board reaches, if it has one.
    fn rim(self) -> Option<f32> {
        match self {
            Self::Sokoban => None,
            Self::Maze => Some(0.2),
            Self::Tiles => Some(0.12),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) pose: Pose<'a>,
    pub(crate) palette: &'a Palette,
    /// It takes the place of our artwork, except for sliding tiles.
    pub(crate) skin: Option<&'a Skin>,
    /// How large a cell will be, which decides on the detail.
    pub(crate) cell_px: f32,
    /// The top left and the bottom right of the cells to draw.
    pub(crate) visible: [Cell; 2],
    pub(crate) is_floor: &'a dyn Fn(Cell) -> bool,
    pub(crate) mark: &'a dyn Fn(Cell) -> Option<Mark>,
    pub(crate) tracks: Option<&'a Tracks>,
}

impl<'a> Scene<'a> {
    /// The whole of `board`, which must have cells, with no marks.
    pub(crate) fn new(
        board: &'a Board,
        is_floor: &'a dyn Fn(Cell) -> bool,
        palette: &'a Palette,
        cell_px: f32,
    ) -> Self {
        let visible = [Cell::default(), board.size().cell(board.size().area() - 1)];
        Self {
            pose: Pose::still(board),
            palette,
            skin: None,
            cell_px,
            visible,
            is_floor,
            mark: &|_| None,
            tracks: None,
        }
    }

    /// Lowest first. They are made as they are painted, so a large board needs no memory for them.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.ground().chain(self.above_ground())
    }

    /// All that never moves.
    pub(super) fn ground(&self) -> impl Iterator<Item = Shape> {
        let own = self.skin().is_none().then(|| self.own_ground());
        own.into_iter().flatten().chain(self.skin().into_iter().flat_map(|skin| self.skin_ground(skin)))
    }

    pub(super) fn above_ground(&self) -> impl Iterator<Item = Shape> {
        self.tiles().chain(self.marks(false)).chain(self.paths()).chain(self.things()).chain(self.marks(true))
    }

    fn skin(&self) -> Option<&'a Skin> {
        self.skin.filter(|_| self.pose.board.squares().is_some())
    }

    fn whole(&self) -> Block {
        let size = self.pose.board.size();
        Block::of_cells([Cell::default(), size.cell(size.area() - 1)])
    }

    fn rim(&self, colour: Rgb) -> Option<Shape> {
        let rim = self.snapped(self.pose.board.kind().rim()?);
        Some(self.whole().grown(rim, rim).rounded(0.2).filled(colour))
    }

    fn skin_ground(&self, skin: &Skin) -> impl Iterator<Item = Shape> {
        let (board, [floor, wall]) = (self.pose.board, skin.colours);
        let piece = move |cell| match board.squares()?[cell] {
            square if square.has(Square::WALL) => {
                Some(Piece::wall(|offset| self.is_wall(board.size().shifted(cell, offset))))
            }
            square => (self.is_floor)(cell).then(|| Piece::ground(square)),
        };
        // Plain colours lie under the tiles, since viewers of SVG leave hairlines between them.
        let colour =
            move |cell| if self.is_wall(Some(cell)) { Some(wall) } else { (self.is_floor)(cell).then_some(floor) };
        let plain = self.runs(colour).map(|(run, colour)| Block::of_cells(run).filled(colour));
        let tiles = self.cells().filter_map(move |cell| Some(Shape::Piece(piece(cell)?, Point::centre_of(cell))));
        self.rim(wall).into_iter().chain(plain).chain(tiles)
    }

    fn own_ground(&self) -> impl Iterator<Item = Shape> {
        let (board, palette) = (self.pose.board, self.palette);
        let tray = board.squares().is_none().then(|| self.whole().rounded(0.12).filled(palette.wall_shadow));
        let is_floor = move |cell| board.squares().is_some() && !self.is_wall(Some(cell)) && (self.is_floor)(cell);
        let floor =
            self.runs(move |cell| is_floor(cell).then_some(())).map(|(run, ())| Shape::Floor(Block::of_cells(run)));
        // A rounded corner of a wall shows the floor behind it.
        let behind = move || {
            self.walls().flat_map(move |(run, block, _)| {
                corners(run).into_iter().zip(block.radii).filter_map(move |((cell, sides), radius)| {
                    let beside =
                        sides.iter().filter_map(|&side| board.size().step(cell, side)).find(|&next| is_floor(next));
                    let quarter =
                        Block::square(Point::centre_of(cell).towards(sides[0], 0.25).towards(sides[1], 0.25), 0.5);
                    Some((beside.filter(|_| radius > 0.0)?, quarter))
                })
            })
        };
        let tinted = self.cells().map(|cell| (cell, Block::of_cells([cell; 2]))).chain(behind());
        let tints = tinted.filter_map(move |(cell, block)| {
            (self.mark)(cell).filter(|_| is_floor(cell) && self.cell_px >= TINY_PX)?.tint(block, palette)
        });
        let edges = self.walls().filter(|&(.., has_edge)| has_edge).map(|(_, block, _)| {
            let radii = [0.0, 0.0, block.radii[2], block.radii[3]];
            Block { top_left: block.top_left.moved(0.0, 0.5), radii, ..block }.filled(palette.wall_shadow)
        });
        let tops = self.walls().map(|(_, block, has_edge)| {
            let bottom_right = block.bottom_right.moved(0.0, if has_edge { -self.snapped(WALL_EDGE) } else { 0.0 });
            Block { bottom_right, ..block }.filled(palette.wall)
        });
        self.rim(palette.wall)
            .into_iter()
            .chain(tray)
            .chain(floor)
            .chain(behind().map(|(_, quarter)| Shape::Floor(quarter)))
            .chain(tints)
            .chain(edges)
            .chain(tops)
            .chain(self.joints())
    }

    /// Thin lines between a Sokoban level's wall cells, so that they can be counted.
    fn joints(&self) -> impl Iterator<Item = Shape> {
        let (board, width) = (self.pose.board, self.snapped(0.03).max(1.0 / self.cell_px));
        let is_drawn = board.kind().has_boxes() && self.cell_px >= TINY_PX;
        let colour = self.palette.wall.mixed(self.palette.wall_shadow, 0.6);
        self.cells().filter(move |&cell| is_drawn && self.is_wall(Some(cell))).flat_map(move |cell| {
            let whole = Block::of_cells([cell; 2]);
            let sides = [
                (Direction::Left, whole.top_left.moved(width, 1.0)),
                (Direction::Up, whole.top_left.moved(1.0, width)),
            ];
            let joined = sides.into_iter().filter(move |&(side, _)| self.is_wall(board.size().step(cell, side)));
            joined.map(move |(_, bottom_right)| Block { bottom_right, ..whole }.filled(colour))
        })
    }

    /// On a skin they have a border, so that they show on any colour.
    pub(crate) fn paths(&self) -> impl Iterator<Item = Shape> {
        self.tracks.into_iter().flat_map(move |tracks| {
            let bordered = self.skin().into_iter().flat_map(move |_| tracks.shapes(self));
            let width = self.snapped(0.025).max(1.0 / self.cell_px);
            bordered.filter_map(move |shape| shape.border(self.palette.card, width)).chain(tracks.shapes(self))
        })
    }

    /// Sliding tiles without their numbers, which go over the path.
    fn tiles(&self) -> impl Iterator<Item = Shape> {
        self.placed_tiles().map(|(_, centre, is_home)| {
            Block::square(centre, 1.0 - 2.0 * self.snapped(0.035)).rounded(0.1).filled(if is_home {
                self.palette.tile_home
            } else {
                self.palette.tile
            })
        })
    }

    /// Targets, boxes, the squirrel and the tiles' numbers.
    fn things(&self) -> impl Iterator<Item = Shape> {
        let Pose { board, facing, motion } = self.pose;
        let still = self.cells().filter_map(move |cell| Some((cell, board.squares()?[cell]))).flat_map(
            move |(cell, square)| {
                let moving = match motion {
                    Some(motion) if motion.from == cell => Square::SQUIRREL,
                    Some(motion) if motion.moved_box == Some(cell) => Square::BOX,
                    _ => Square::FLOOR,
                };
                let piece = self.skin().and_then(|_| Piece::thing(square.without(moving), facing));
                let square = if self.skin().is_some() { Square::FLOOR } else { square };
                // On a small cell a target's thin ring would fade into the floor.
                let (centre, is_dot) = (
                    Point::centre_of(cell),
                    square == Square::TARGET && self.cell_px < 20.0 && board.kind().has_boxes(),
                );
                let side = (4.0 / self.cell_px).clamp(0.5, 1.0);
                let dot = is_dot.then(|| {
                    Block::square(centre, side)
                        .rounded(if side < 1.0 { side / 2.0 } else { 0.0 })
                        .filled(self.palette.good)
                });
                square_shapes(if is_dot { Square::FLOOR } else { square.without(moving) }, board.kind(), facing, centre)
                    .chain(dot)
                    .chain(piece.map(|piece| Shape::Piece(piece, centre)))
            },
        );
        let moving = motion.filter(|_| board.squares().is_some()).into_iter().flat_map(move |motion| {
            let place = |cell| Point::centre_of(cell).towards(motion.heading, motion.progress);
            let hop = -0.05 * (motion.progress * std::f32::consts::PI).sin();
            let shape =
                |piece, own, centre| self.skin().map_or(sprite(own, centre, 1.0), |_| Shape::Piece(piece, centre));
            let (facing, hop) = (facing.unwrap_or(motion.heading), if self.skin().is_some() { 0.0 } else { hop });
            let squirrel =
                shape(Piece::MovingPlayer(facing), Sprite::Squirrel(facing), place(motion.from).moved(0.0, hop));
            motion.moved_box.map(|cell| shape(Piece::MovingBox, Sprite::Box, place(cell))).into_iter().chain([squirrel])
        });
        let numbers = self.placed_tiles().filter(|_| self.cell_px >= 11.0).map(|(tile, centre, _)| {
            let stamp = Stamp::Figure(None, tile.0.into(), self.palette.tile_text);
            Shape::Stamp { stamp, centre, side: if self.cell_px < 30.0 { 1.2 } else { 0.84 } }
        });
        still.chain(moving).chain(numbers)
    }

    fn marks(&self, on_top: bool) -> impl Iterator<Item = Shape> {
        let shapes = move |cell| {
            let (mark, is_occupied) =
                ((self.mark)(cell)?, self.pose.board.squares()?[cell].without(Square::WALL) != Square::FLOOR);
            let (centre, has_skin) = (Point::centre_of(cell), self.skin().is_some());
            // A skin's things may fill their cells.
            let is_on_top = mark.is_on_top(is_occupied) || has_skin;
            let shapes = if has_skin { Mark::on_skin } else { Mark::shapes };
            (is_on_top == on_top).then(|| shapes(mark, centre, is_occupied, self.cell_px, self.palette))
        };
        let is_tiny = self.cell_px < TINY_PX;
        let flat = (is_tiny && !on_top).then(|| self.runs(|cell| Some((self.mark)(cell)?.flat_colour(self.palette))));
        let flat = flat
            .into_iter()
            .flatten()
            .map(|(run, (colour, opacity))| Shape::Block(Block::of_cells(run), colour, opacity));
        (!is_tiny).then(|| self.cells().filter_map(shapes).flatten()).into_iter().flatten().chain(flat)
    }

    /// The length nearest to `cells` that is a whole number of pixels.
    fn snapped(&self, cells: f32) -> f32 {
        (cells * self.cell_px).round() / self.cell_px
    }

    /// On smaller cells, dots and rounded corners would only blur.
    pub(super) fn is_detailed(&self) -> bool {
        self.cell_px >= 12.0
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [first, last] = self.visible;
        (first.row..=last.row)
            .flat_map(move |row| (first.column..=last.column).map(move |column| Cell::new(row, column)))
    }

    /// The first and last cell of each unbroken run within a row that has one `key`.
    fn runs<K: PartialEq>(&self, key: impl Fn(Cell) -> Option<K>) -> impl Iterator<Item = ([Cell; 2], K)> {
        let mut cells = self.cells().filter_map(move |cell| Some((cell, key(cell)?))).peekable();
        std::iter::from_fn(move || {
            let (first, key) = cells.next()?;
            let mut last = first;
            while let Some((next, _)) =
                cells.next_if(|(next, other)| *next == Cell::new(last.row, last.column + 1) && *other == key)
            {
                last = next;
            }
            Some(([first, last], key))
        })
    }

    /// `None` is past the edge, where a rim joins the walls.
    fn is_wall(&self, cell: Option<Cell>) -> bool {
        let board = self.pose.board;
        cell.map_or(board.kind().rim().is_some(), |cell| {
            board.squares().is_some_and(|grid| grid[cell].has(Square::WALL))
        })
    }

    /// The runs of walls, rounded where no other wall joins them, and whether their lower edge shows.
    fn walls(&self) -> impl Iterator<Item = ([Cell; 2], Block, bool)> {
        let is_open = |cell, side| self.is_detailed() && !self.is_wall(self.pose.board.size().step(cell, side));
        self.runs(move |cell| self.is_wall(Some(cell)).then(|| is_open(cell, Direction::Down))).map(
            move |(run, has_edge)| {
                let radius = |(cell, [one, other]): (Cell, [Direction; 2])| {
                    if is_open(cell, one) && is_open(cell, other) { WALL_RADIUS } else { 0.0 }
                };
                (run, Block { radii: corners(run).map(radius), ..Block::of_cells(run) }, has_edge)
            },
        )
    }

    /// Each tile, where it is, and whether it belongs there.
    fn placed_tiles(&self) -> impl Iterator<Item = (Tile, Point, bool)> {
        self.pose.board.tile_grid().into_iter().flat_map(|tiles| {
            tiles.iter().filter(|&(_, &tile)| tile != Tile::BLANK).map(|(cell, &tile)| {
                let sliding =
                    self.pose.motion.filter(|motion| tiles.size().step(motion.from, motion.heading) == Some(cell));
                let centre = Point::centre_of(cell);
                let is_home = match self.pose.board.own_goal() {
                    Some(goal) => goal.get(cell) == Some(&tile),
                    None => usize::from(tile.0) == tiles.size().index(cell) + 1,
                } && sliding.is_none();
                (tile, sliding.map_or(centre, |motion| centre.towards(motion.heading, -motion.progress)), is_home)
            })
        })
    }
}

/// The corners of a run, clockwise from the top left, each as its cell and its two sides.
fn corners([first, last]: [Cell; 2]) -> [(Cell, [Direction; 2]); 4] {
    let [left, up, right, down] = Direction::ALL;
    [(first, [up, left]), (last, [up, right]), (last, [down, right]), (first, [down, left])]
}

fn sprite(sprite: Sprite, centre: Point, side: f32) -> Shape {
    Shape::Stamp { stamp: Stamp::Sprite(sprite), centre, side }
}

/// The things of one square, but not its wall or floor.
pub(crate) fn square_shapes(
    square: Square,
    kind: Kind,
    facing: Option<Direction>,
    centre: Point,
) -> impl Iterator<Item = Shape> {
    let has_squirrel = square.has(Square::SQUIRREL);
    let under = match (square.has(Square::BOX), square.has(Square::TARGET)) {
        (true, true) => Some(Sprite::BoxOnTarget),
        (true, false) => Some(Sprite::Box),
        (false, true) => Some(kind.target_sprite()),
        (false, false) => None,
    };
    // A target's ring is widened, so that it shows around the squirrel.
    let under =
        under.map(|under| sprite(under, centre, if has_squirrel && under == Sprite::Target { 1.56 } else { 1.0 }));
    under
        .into_iter()
        .chain(has_squirrel.then(|| sprite(Sprite::Squirrel(facing.unwrap_or(Direction::Right)), centre, 1.0)))
}
