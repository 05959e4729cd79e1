//! A board's figures in words. Every view words them here, so one that is not proved is marked in one way.

use crate::analysis::{Count, Difficulty, Effect, Verdict};
use crate::i18n::{self, t};

pub(in crate::gui) fn amount(number: usize, count: Count) -> String {
    match count {
        Count::Pushes => t!("pushes", count = number),
        Count::Moves => t!("moves", count = number),
    }
}

/// The fewest, which lies from `least` to `most`. It is a plain number only if it is proved. `unit` words `most`.
pub(super) fn range(least: usize, most: usize, unit: impl Fn(usize) -> String) -> String {
    match least {
        _ if least >= most => unit(most),
        0 => format!("≤ {}", unit(most)),
        _ => format!("{least}–{}", unit(most)),
    }
}

/// The fewest of `count`, as a bare figure. `None` with no solution.
pub(in crate::gui) fn fewest(verdict: &Verdict, count: Count) -> Option<String> {
    Some(range(verdict.least(count), verdict.most(count)?, |most| most.to_string()))
}

/// As [`fewest`], with its unit.
pub(in crate::gui) fn fewest_amount(verdict: &Verdict, count: Count) -> Option<String> {
    Some(range(verdict.least(count), verdict.most(count)?, |most| amount(most, count)))
}

/// The score in whole points, with a sign before an estimate.
pub(in crate::gui) fn rating(difficulty: Difficulty) -> String {
    let sign = if difficulty.is_estimate() { "≈ " } else { "" };
    format!("{sign}{}", difficulty.score().round())
}

pub(in crate::gui) fn fewest_name(count: Count) -> String {
    i18n::name("objective", &count.objective())
}

/// What is certain about the difference, if anything is.
pub(super) fn effect_in_words(effect: Effect, count: Count) -> Option<String> {
    Some(match (effect, count) {
        (Effect::Same, _) => t!("effect-same"),
        (Effect::NoMore, Count::Pushes) => t!("effect-no-more-pushes"),
        (Effect::NoMore, Count::Moves) => t!("effect-no-more-moves"),
        (Effect::NoFewer, Count::Pushes) => t!("effect-no-fewer-pushes"),
        (Effect::NoFewer, Count::Moves) => t!("effect-no-fewer-moves"),
        (Effect::More { by, is_exact: true }, _) => format!("+{}", amount(by, count)),
        (Effect::Fewer { by, is_exact: true }, _) => format!("−{}", amount(by, count)),
        (Effect::More { by, .. }, _) => t!("effect-at-least-more", amount = amount(by, count)),
        (Effect::Fewer { by, .. }, _) => t!("effect-at-least-fewer", amount = amount(by, count)),
        (Effect::Unknown | Effect::Unsolvable | Effect::Repairs(_) | Effect::Solvable, _) => return None,
    })
}
