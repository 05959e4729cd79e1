//! What speaks for a reading and against it, and how much.
//!
//! A score is a sum of clues, each times its weight, and stands for the logarithm of the reading's odds. Most clues are
//! shares or logarithms. The weights are fitted to real screenshots by `tools/fit_screenshots.py`.

use std::ops::{Index, IndexMut};

/// Declares the clues of one sort with their weights, and a type that holds a value for each.
macro_rules! clues {
    ($name:ident, $values:ident { $($(#[$comment:meta])* $clue:ident = $weight:literal,)* }) => {
        #[derive(Clone, Copy)]
        pub(super) enum $name { $($(#[$comment])* $clue,)* }

        #[derive(Clone, Copy)]
        pub(super) struct $values(pub(super) [f32; Self::COUNT]);

        impl $values {
            const COUNT: usize = [$($weight),*].len();
            const WEIGHTS: [f32; Self::COUNT] = [$($weight),*];


            pub(super) fn score(&self) -> f32 {
                self.0.iter().zip(Self::WEIGHTS).map(|(value, weight)| value * weight).sum()
            }
        }

        impl Default for $values {
            fn default() -> Self {
                Self([0.0; Self::COUNT])
            }
        }

        impl Index<$name> for $values {
            type Output = f32;

            fn index(&self, clue: $name) -> &f32 {
                &self.0[clue as usize]
            }
        }

        impl IndexMut<$name> for $values {
            fn index_mut(&mut self, clue: $name) -> &mut f32 {
                &mut self.0[clue as usize]
            }
        }
    };
}

clues!(RoomClue, RoomClues {
    /// How well the grid gathers the picture's differences, beside the best grid.
    GridGain = 4.24,
    /// Its cells are not square.
    Stretched = -1.10,
    Size = 0.20,
    Tiny = -0.20,
    Huge = -4.37,
    Narrow = -0.20,
    Rectangle = -1.58,
    /// The share of its cells that are in no open block of two by two. Walls that are taken for a room are all such.
    Corridor = -0.20,
    OnlyCorridor = -0.20,
    ShareOfPicture = 1.68,
    /// The share of its walls that the picture's edge cuts off.
    CutOff = -5.53,
    /// How much the likeness of its walls may change before the room does.
    Stability = 2.16,
    /// How far its cells are from earlier ones: on average, as a rule, and at most.
    Novelty = -0.20,
    Noise = -0.20,
    Boldness = 0.20,
    /// It has fewer looks than a level needs, or more.
    FewKinds = -0.20,
    ManyKinds = -2.15,
    /// No cell has a look of its own, as the player's has.
    NoSingle = -2.36,
    FloorShare = 0.20,
    /// Its floor is busier than its walls.
    FloorContrast = -1.37,
    FloorFromWall = 0.20,
    /// How far its walls are from each other, on average and at most.
    WallNovelty = -0.20,
    QuarterNovelty = -0.80,
    WallTones = -1.85,
    OddestWall = -1.01,
    OddestWallTone = -0.20,
    /// How far the cell that is most like a wall is from one.
    Separation = 3.79,
    /// What lies beyond its walls looks like them, as with a background.
    ThickWalls = -10.33,
    /// The same, where only one look touches those walls, as the true walls touch a background.
    LinedByOneLook = -3.97,
});

clues!(LevelClue, LevelClues {
    /// Always 1. It weighs a reading against there being no level, or none that we found.
    Found = -1.94,
    /// The score of the room.
    Room = 0.49,
    Noise = -0.20,
    /// How unlike the looks of one kind are, as a whole and in their middles.
    FloorStrain = -0.20,
    FloorMiddleStrain = -0.20,
    ThingStrain = -0.20,
    ThingMiddleStrain = -0.20,
    /// By how much two kinds are further apart than the looks of one, or nearer.
    Margin = 1.13,
    Overlap = -2.78,
    /// Two kinds differ by little more than noise.
    Indistinct = -2.60,
    SquirrelOnTarget = -2.53,
    /// There are more boxes than targets, or fewer.
    Unbalanced = -4.01,
    NoBareTarget = -0.65,
    Solved = -2.39,
    /// The more boxes, the less it is chance that there are as many targets.
    Boxes = 1.84,
    CorneredBoxes = -2.07,
    /// Targets lie beside more walls than boxes do.
    TargetsAtWalls = 0.20,
    /// There are boxes on targets.
    Placed = -1.22,
    MostlyPlaced = -1.59,
    CorneredPlaced = -1.48,
    LittleFloor = -0.49,
    NoFloor = -0.45,
    /// Only floor touches its walls, which go on like a background. That floor may be the true walls.
    WallsAsFloor = -1.33,
    /// The solver proves that there is no solution.
    Unsolvable = -2.31,
    SquirrelFills = 2.28,
    SquirrelCorners = -1.33,
    SquirrelLopsided = 0.89,
    SquirrelTopHeavy = 1.58,
    SquirrelMotley = 1.27,
    SquirrelWooden = 0.20,
    BoxFills = 1.63,
    BoxCorners = 0.48,
    BoxLopsided = -1.31,
    BoxMotley = -0.65,
    BoxWooden = 1.52,
    TargetArea = -0.90,
    TargetCorners = -0.58,
    TargetLopsided = -2.68,
    TargetWooden = -1.08,
    TargetRed = 0.20,
    /// The floor has more contrast than the things on it.
    BusyFloor = -0.59,
    /// A box or the squirrel stands out far less than the boldest thing.
    FaintSolid = -1.63,
    /// A box stands out more than a target, and has more contrast.
    BoxBolder = 0.57,
    BoxBusier = 0.60,
    /// The rim of the squirrel's cell is more like a target than like floor.
    TargetAroundSquirrel = 1.78,
    /// How a box on a target differs from a loose one.
    PlacedShapeGap = -0.99,
    PlacedSamePattern = 4.79,
    PlacedFromBox = -1.93,
    PlacedWooden = -0.20,
    PlacedDarker = 0.20,
    PlacedLikeTarget = 1.31,
    TargetShowsThrough = 2.82,
});

/// Keeps those with the highest scores, the highest first.
pub(super) fn keep_best<T>(scored: &mut Vec<(f32, T)>, count: usize) {
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    scored.truncate(count);
}

/// How many times `ratio` has grown by the factor e beyond 1.
pub(super) fn beyond(ratio: f32) -> f32 {
    ratio.max(1.0).ln()
}
