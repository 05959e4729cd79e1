"""Fits the weights by which a screenshot is read, and tests them on games that they were not fitted to.

    python3 tools/fit_screenshots.py FOLDER [FOLDER ...] [--write]

Each FOLDER holds pictures and ANSWERS.tsv, a table with tabs and the columns `file`, `repo`, which names the game, and
`rows`: the level in XSB with `|` between its rows, or nothing for a picture that shows none. Cross-validation leaves out
whole games. --write puts the weights into src/screenshot/tiled/clues.rs. They decide which readings are found at all,
so fit again until the figures settle. It needs NumPy, and runs Cargo.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
# The cells that the player can reach, by their row and column from the top left of them.
Room = frozenset[tuple[int, int, str]]

PROJECT = Path(__file__).resolve().parent.parent
CLUES = PROJECT / "src/screenshot/tiled/clues.rs"
WEIGHT = re.compile(r"^    (\w+) = (-?[\d.]+),$", re.MULTILINE)
FOLDS = 4
SURE_CHANCE = 0.95
# Each weight keeps its sign, and is drawn towards this size unless the pictures say otherwise.
USUAL_WEIGHT = 1.3
LEAST_WEIGHT = 0.2
PULL = 0.5
# How much it counts that no reading should be believed where the right one was missed.
MISS_WEIGHT = 0.05
# Our pictures have no unbalanced level, since nobody could tell where its targets are.
FIXED = ("Unbalanced",)
STEPS = 600


@dataclass(frozen=True)
class Choice:
    """Some alternatives, with one row of clues for each."""

    clues: Numbers
    is_right: Numbers
    weight: float = 1.0


@dataclass(frozen=True)
class Picture:
    name: str
    game: str
    has_level: bool
    rooms: list[Choice]
    levels: Choice
    # For each of the levels: the clues of its room, and whether it is the right one but for the names of its things.
    level_rooms: Numbers
    is_renamed: NDArray[np.bool_]


def room_of(rows: list[str], starts: str) -> Room:
    cells = {(y, x): sign for y, row in enumerate(rows) for x, sign in enumerate(row.replace("-", " ")) if sign != "#"}
    pending = [cell for cell, sign in cells.items() if sign in starts]
    reached = set(pending)
    while pending:
        y, x = pending.pop()
        for cell in {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)} - reached:
            if cell in cells:
                reached.add(cell)
                pending.append(cell)
    top, left = (min((cell[axis] for cell in reached), default=0) for axis in (0, 1))
    return frozenset((y - top, x - left, cells[y, x]) for y, x in reached)


def kinds(room: Room) -> set[Room]:
    """The cells of each sign, without the sign."""
    return {frozenset((y, x, " ") for y, x, own in room if own == sign) for _, _, sign in room}


def load(folders: list[Path]) -> list[Picture]:
    answers: dict[str, dict[str, str]] = {}
    for folder in folders:
        with (folder / "ANSWERS.tsv").open(encoding="utf-8-sig", newline="") as table:
            answers |= {str(folder.resolve() / row["file"]): row for row in csv.DictReader(table, delimiter="\t")}
    with tempfile.TemporaryDirectory() as scratch:
        listing = Path(scratch, "pictures")
        listing.write_text("\n".join(answers))
        command = ["cargo", "test", "--release", "--no-default-features", "--lib", "--", "--ignored", "write_clues"]
        subprocess.run(command, cwd=PROJECT, env=os.environ | {"PICTURES": str(listing)}, check=True)
        found = [json.loads(line) for line in listing.with_suffix(".jsonl").read_text().splitlines()]
    pictures = []
    for one in found:
        answer = answers[one["picture"]]
        truth = room_of((answer["rows"] or "").split("|"), "@+")
        shape = frozenset((y, x, " ") for y, x, _ in truth)
        rooms = [
            Choice(
                np.array([room["room"] for room in stage]),
                np.array([float(room_of(room["rows"], " ") == shape) for room in stage]),
            )
            for stage in one["rooms"]
        ]
        read = [room_of(level["rows"], "@+") for level in one["levels"]]
        levels = Choice(
            np.array([level["level"] for level in one["levels"]]), np.array([float(room == truth) for room in read])
        )
        level_rooms = np.array([level["room"] for level in one["levels"]])
        is_renamed = np.array([kinds(room) == kinds(truth) for room in read])
        pictures.append(Picture(one["picture"], answer["repo"], bool(truth), rooms, levels, level_rooms, is_renamed))
    return pictures


def fit(choices: list[Choice], usual: Numbers, lowest: Numbers, highest: Numbers) -> Numbers:
    """The weights under which the right alternatives are likeliest, by projected gradient descent with Adam's steps."""
    clues = np.vstack([choice.clues for choice in choices])
    is_right = np.concatenate([choice.is_right for choice in choices])
    lengths = [len(choice.is_right) for choice in choices]
    starts, owners = np.cumsum([0, *lengths[:-1]]), np.repeat(np.arange(len(choices)), lengths)
    importance = np.array([choice.weight for choice in choices])[owners]
    weights, momentum, energy = usual.clip(lowest, highest), np.zeros_like(usual), np.zeros_like(usual)
    for step in range(1, STEPS + 1):
        scores = clues @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owners]) + 1e-30
        believed, wanted = (part / np.add.reduceat(part, starts)[owners] for part in (odds, odds * is_right))
        slope = clues.T @ (importance * (believed - wanted)) + PULL * (weights - usual)
        momentum, energy = 0.9 * momentum + 0.1 * slope, 0.99 * energy + 0.01 * slope**2
        stride = 0.15 * (1 - step / STEPS)
        weights = (weights - stride * momentum / (np.sqrt(energy / (1 - 0.99**step)) + 1e-6)).clip(lowest, highest)
    return weights


@dataclass(frozen=True)
class Weights:
    room: Numbers
    level: Numbers


def level_clues(picture: Picture, room_weights: Numbers) -> Numbers:
    """With the rooms scored anew, and a last row of nothing for there being no level among them."""
    clues = np.vstack([picture.levels.clues, np.zeros(picture.levels.clues.shape[1])])
    clues[:-1, 1] = picture.level_rooms @ room_weights
    return clues


def fit_all(pictures: list[Picture], current: list[tuple[str, float]]) -> Weights:
    signs = np.sign([weight for _, weight in current])
    lowest, highest = np.where(signs > 0, LEAST_WEIGHT, -np.inf), np.where(signs < 0, -LEAST_WEIGHT, np.inf)
    # The levels' clues begin with the one that is always 1, and then the score of the room.
    first = [name for name, _ in current].index("Found")
    signs[first], lowest[first], highest[first] = 0, -np.inf, np.inf
    for place, (name, weight) in enumerate(current):
        if name in FIXED:
            lowest[place] = highest[place] = weight
    limits = np.array([USUAL_WEIGHT * signs, lowest, highest])
    room = fit([stage for picture in pictures for stage in picture.rooms if stage.is_right.any()], *limits[:, :first])
    choices = []
    for picture in (picture for picture in pictures if len(picture.level_rooms)):
        clues, is_right = level_clues(picture, room), picture.levels.is_right
        choices.append(Choice(clues, np.append(is_right, not is_right.any())))
        if is_right.any():
            kept = np.append(~picture.is_renamed, True)
            choices.append(Choice(clues[kept], np.append(0 * is_right, 1)[kept], MISS_WEIGHT))
    return Weights(room, fit(choices, *limits[:, first:]))


def judge(picture: Picture, weights: Weights) -> tuple[bool, float]:
    """Whether the best reading is right, and its chance."""
    if not len(picture.level_rooms):
        return False, 0.0
    scores = level_clues(picture, weights.room) @ weights.level
    best = scores[:-1].argmax()
    return bool(picture.levels.is_right[best]), float(1 / np.exp((scores - scores[best]).clip(max=50)).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    pictures = load(arguments.folders)
    source = CLUES.read_text()
    current = [(name, float(weight)) for name, weight in WEIGHT.findall(source)]

    def fold(picture: Picture) -> int:
        return zlib.crc32(picture.game.encode()) % FOLDS

    by_fold = [
        fit_all([picture for picture in pictures if fold(picture) != left_out], current) for left_out in range(FOLDS)
    ]
    results = [(picture, *judge(picture, by_fold[fold(picture)])) for picture in pictures]
    for picture, is_right, chance in results:
        if not is_right and (picture.has_level or chance > 0.5):
            print(f"wrong, with a chance of {chance:.2f}: {picture.name}")
    right = [chance for _, is_right, chance in results if is_right]
    wrong = [chance for _, is_right, chance in results if not is_right]
    print(f"{len(right)} of {sum(picture.has_level for picture in pictures)} levels are read right")
    print(f"{sum(chance >= SURE_CHANCE for chance in right)} of those are sure")
    print(f"the highest chance of a wrong reading is {max(wrong, default=0):.2f}")
    if arguments.write:
        weights = fit_all(pictures, current)
        values = iter([*weights.room, *weights.level])
        CLUES.write_text(WEIGHT.sub(lambda match: f"    {match[1]} = {next(values):.2f},", source))


if __name__ == "__main__":
    main()
