"""Fits the weights of the difficulty rating, and tests them on levels that they were not fitted to.

    python3 tools/fit_difficulty.py target/release/songshu LEVELS PLAYS [LEVELS PLAYS ...] [--held-out LEVELS PLAYS]

PLAYS is a table with tabs and the columns `level` (from 1), `played` and `solved`, which count attempts.
The first word of a level's title names its set. Cross-validation leaves out whole sets.
Files may differ in who played them, so each gets an intercept of its own. The rating takes that of the first.
The printed constants go into src/analysis/difficulty/mod.rs. It needs NumPy.
"""

import argparse
import csv
import json
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

FEATURES = ("restarts", "off_target", "away", "walk")
FOLDS = 10
RESAMPLES = 1000
# Residuals beyond this, in log-odds, count for less: the first level of a set draws many who never meant to finish.
HUBER_THRESHOLD = 0.4


@dataclass(frozen=True)
class Sample:
    """One row for each level."""

    name: str
    sets: list[str]
    # The logarithm of one more than each of FEATURES.
    features: Numbers
    moves: Numbers
    log_odds: Numbers
    ratings: Numbers


def load(program: Path, levels: Path, plays: Path) -> Sample:
    """Rates the levels, and pairs each with the log-odds that an attempt fails."""
    command = [str(program.resolve()), "list", str(levels), "--difficulty", "--json"]
    listing = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    rated = {level["level"]: level for level in map(json.loads, listing.splitlines())}
    with plays.open(encoding="utf-8-sig", newline="") as table:
        rows = [(rated[int(row["level"])], row) for row in csv.DictReader(table, delimiter="\t")]
    if missing := [level["level"] for level, _ in rows if level["difficulty"] is None]:
        raise SystemExit(f"these levels got no rating: {missing}")
    played, solved = (np.array([float(row[column]) for _, row in rows]) for column in ("played", "solved"))
    return Sample(
        name=levels.name,
        sets=[level["title"].partition(" ")[0] for level, _ in rows],
        features=np.log1p([[level["difficulty_features"][name] for name in FEATURES] for level, _ in rows]),
        moves=np.array([level["difficulty_features"]["moves"] for level, _ in rows]),
        log_odds=np.log((played - solved + 0.5) / (solved + 0.5)),
        ratings=np.array([level["difficulty"] for level, _ in rows]),
    )


def fit(design: Numbers, target: Numbers) -> Numbers:
    """Huber regression, by iteratively reweighted least squares."""
    scale: Numbers = np.ones(len(target))
    weights: Numbers = np.zeros(design.shape[1])
    for _ in range(30):
        weights = np.linalg.lstsq(design * scale[:, None], target * scale)[0].astype(np.float64)
        scale = np.sqrt(HUBER_THRESHOLD / np.maximum(np.abs(target - design @ weights), HUBER_THRESHOLD))
    return weights


def ranks(values: Numbers) -> Numbers:
    """Ties share their mean rank."""
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / 2


def spearman(first: Numbers, second: Numbers) -> float:
    """The correlation of the ranks."""
    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def standard_error(first: Numbers, second: Numbers) -> float:
    """That of the Spearman correlation, by the bootstrap."""
    draws = np.random.default_rng(0).integers(len(first), size=(RESAMPLES, len(first)))
    return float(np.std([spearman(first[draw], second[draw]) for draw in draws]))


def folds_by_set(sets: list[str]) -> NDArray[np.int64]:
    """A fold for each level. Each set, the largest first, joins the fold that is smallest so far."""
    sizes = [0] * FOLDS
    fold_of: dict[str, int] = {}
    for name, count in Counter(sorted(sets)).most_common():
        fold_of[name] = sizes.index(min(sizes))
        sizes[fold_of[name]] += count
    return np.array([fold_of[name] for name in sets])


def cross_validated(design: Numbers, target: Numbers, sets: list[str]) -> Numbers:
    """Each level as predicted by weights that were fitted without its set. All get the first file's intercept."""
    folds = folds_by_set(sets)
    shared = 1 + len(FEATURES)
    predicted = np.zeros(len(target))
    for fold in range(FOLDS):
        left_out = folds == fold
        predicted[left_out] = design[left_out, :shared] @ fit(design[~left_out], target[~left_out])[:shared]
    return predicted


def report(sample: Sample, method: str, predicted: Numbers) -> None:
    """Prints how well each figure puts the levels of one file in order."""
    target = sample.log_odds
    print(f"{sample.name}, {len(target)} levels:")
    for name, values in [("moves", sample.moves), *zip(FEATURES, sample.features.T, strict=True)]:
        print(f"  {name} alone: {spearman(values, target):.3f}")
    print(f"  the program's rating: {spearman(sample.ratings, target):.3f}")
    print(f"  {method}: {spearman(predicted, target):.3f} (standard error {standard_error(predicted, target):.3f})")


def main() -> None:
    """Prints the correlations and the constants."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("files", type=Path, nargs="+", metavar="LEVELS PLAYS", help="what the weights are fitted to")
    parser.add_argument("--held-out", type=Path, nargs=2, metavar=("LEVELS", "PLAYS"), help="what they are tested on")
    arguments = parser.parse_args()
    if len(arguments.files) % 2:
        parser.error("each file of levels needs its table of plays")
    pairs = zip(arguments.files[::2], arguments.files[1::2], strict=True)
    samples = [load(arguments.program, levels, plays) for levels, plays in pairs]

    target = np.concatenate([sample.log_odds for sample in samples])
    files = np.repeat(np.arange(len(samples)), [len(sample.sets) for sample in samples])
    features = np.vstack([sample.features for sample in samples])
    offsets = [files == index for index in range(1, len(samples))]
    design = np.column_stack([np.ones(len(target)), features, *offsets])
    intercept, *weights = fit(design, target)[: 1 + len(FEATURES)]

    print("Spearman correlation with the share of attempts that failed")
    predicted = cross_validated(design, target, [name for sample in samples for name in sample.sets])
    for index, sample in enumerate(samples):
        report(sample, "cross-validation by set", predicted[files == index])
    if arguments.held_out:
        held_out = load(arguments.program, *arguments.held_out)
        report(held_out, "held out", held_out.features @ np.array(weights))

    print(f"const INTERCEPT: f64 = {intercept:.3f};")
    for name, weight in zip(FEATURES, weights, strict=True):
        print(f"const {name.upper()}_WEIGHT: f64 = {weight:.3f};")


if __name__ == "__main__":
    main()
