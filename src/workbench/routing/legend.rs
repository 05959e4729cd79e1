//! What the overlay's marks mean, for the window and for exports.

use super::Workbench;
use crate::analysis::{Count, Effect};
use crate::i18n::t;
use crate::picture::{Arrival, LegendEntry, Mark};
use crate::workbench::Overlay;

impl Workbench {
    pub(crate) fn legend(&self) -> Vec<LegendEntry> {
        let kind = self.kind();
        let effect = |effects: &[Effect], meaning| (effects.iter().copied().map(Mark::Effect).collect(), meaning);
        let wave = |squirrel, boxes, meaning| (vec![Mark::Wave { squirrel, boxes }], meaning);
        let scale = |meaning: fn(u32) -> String| {
            let highest = self.level.marks().and_then(|marks| marks.highest_heat()).unwrap_or(1).max(1);
            let mut ends = vec![1, highest];
            ends.dedup();
            ends.into_iter().map(|count| (vec![Mark::Heat(count, highest)], meaning(count))).collect()
        };
        let mut entries = match self.overlay() {
            Overlay::Elsewhere if self.mapped_change().is_none() => Vec::new(),
            Overlay::WhatIf | Overlay::Elsewhere if self.level.verdict().is_unsolvable() => vec![
                effect(&[Effect::Repairs(None)], t!("legend-repairs")),
                effect(&[Effect::Same], t!("legend-still-unsolvable")),
                effect(&[Effect::Unknown], t!("legend-unknown")),
            ],
            Overlay::WhatIf | Overlay::Elsewhere if self.difficulty_map.is_on && kind.has_boxes() => vec![
                effect(&[Effect::Same], t!("legend-same-difficulty")),
                effect(
                    &[Effect::Fewer { by: 6, is_exact: true }, Effect::More { by: 8, is_exact: true }],
                    if self.difficulty_map.has_estimates() {
                        t!("legend-by-estimate")
                    } else {
                        t!("legend-by-difficulty")
                    },
                ),
                effect(&[Effect::Unsolvable], t!("legend-unsolvable")),
                effect(&[Effect::Unknown], t!("legend-unknown")),
            ],
            Overlay::WhatIf | Overlay::Elsewhere => {
                let changes = |is_exact| [Effect::Fewer { by: 2, is_exact }, Effect::More { by: 4, is_exact }];
                let by =
                    if self.level.count() == Count::Pushes { t!("legend-by-pushes") } else { t!("legend-by-moves") };
                let mut entries = vec![
                    effect(&[Effect::Same], t!("legend-same")),
                    effect(&changes(true), by),
                    effect(&[Effect::Unsolvable], t!("legend-unsolvable")),
                ];
                // All of a maze's figures are exact.
                if kind.has_boxes() {
                    let is_of_piece = self.overlay() == Overlay::Elsewhere;
                    entries.extend([
                        effect(&changes(false), t!("legend-at-least")),
                        effect(&[Effect::NoMore, Effect::NoFewer], t!("legend-bounded")),
                    ]);
                    entries.extend(is_of_piece.then(|| effect(&[Effect::Solvable], t!("legend-solvable"))));
                    entries.push(effect(&[Effect::Unknown], t!("legend-unknown")));
                }
                entries
            }
            Overlay::DeadSquares => vec![(vec![Mark::Dead], t!("legend-dead"))],
            Overlay::DeadEnds => vec![(vec![Mark::DeadEnd], t!("legend-dead-end"))],
            Overlay::Idle => vec![
                (vec![Mark::UnusedFloor], t!("legend-unused")),
                (vec![Mark::IdleBox], t!("legend-idle-box")),
                (vec![Mark::IdleWall], t!("legend-idle-wall")),
                (vec![Mark::NeededWall], t!("legend-needed-wall")),
            ],
            Overlay::Crossings => scale(|count| t!("hover-crossed", count = count)),
            Overlay::Distances => scale(|count| t!("hover-distance", count = count)),
            Overlay::Wave if kind.has_walls() => vec![
                wave(Some(Arrival::Now), None, t!("legend-squirrel-now")),
                wave(Some(Arrival::Earlier), None, t!("legend-squirrel-earlier")),
                wave(None, Some(Arrival::Now), t!("legend-box-now")),
                wave(None, Some(Arrival::Earlier), t!("legend-box-earlier")),
            ],
            Overlay::Wave | Overlay::None => Vec::new(),
        };
        entries.retain(|(marks, _)| {
            kind.has_boxes() || !matches!(marks[0], Mark::IdleBox | Mark::IdleWall | Mark::Wave { squirrel: None, .. })
        });
        entries
    }
}
