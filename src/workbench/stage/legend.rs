//! What the marks mean, for the window and for exports.

use super::{Overlay, Stage, Study};
use crate::analysis::{Count, Effect};
use crate::i18n::t;
use crate::picture::{Arrival, LegendEntry, Mark};
use crate::puzzle::Kind;

impl Stage {
    pub(crate) fn legend(&self, kind: Kind) -> Vec<LegendEntry> {
        [self.search_legend(kind), self.overlay_legend(kind)].concat()
    }

    fn search_legend(&self, kind: Kind) -> Vec<LegendEntry> {
        let squirrel = |arrival, meaning| (vec![Mark::Wave { squirrel: Some(arrival), boxes: None }], meaning);
        let boxes = |arrival, meaning| (vec![Mark::Wave { squirrel: None, boxes: Some(arrival) }], meaning);
        match self.study.as_ref().filter(|_| kind.has_walls()) {
            Some(Study::Stepper(_)) => {
                vec![
                    squirrel(Arrival::Now, t!("legend-on-path")),
                    squirrel(Arrival::Earlier, t!("legend-expanded")),
                    (vec![Mark::Waiting], t!("legend-waiting")),
                ]
            }
            Some(Study::Wave(_)) => {
                let mut entries = vec![
                    squirrel(Arrival::Now, t!("legend-squirrel-now")),
                    squirrel(Arrival::Earlier, t!("legend-squirrel-earlier")),
                ];
                if kind.has_boxes() {
                    entries.push(boxes(Arrival::Now, t!("legend-box-now")));
                    entries.push(boxes(Arrival::Earlier, t!("legend-box-earlier")));
                }
                entries
            }
            Some(Study::Comparison(_)) | None => Vec::new(),
        }
    }

    fn overlay_legend(&self, kind: Kind) -> Vec<LegendEntry> {
        let scale = |meaning: fn(u32) -> String| {
            let highest = self.level.marks().and_then(|marks| marks.highest_heat()).unwrap_or(1).max(1);
            let mut ends = vec![1, highest];
            ends.dedup();
            ends.into_iter().map(|count| (vec![Mark::Heat(count, highest)], meaning(count))).collect()
        };
        match self.overlay {
            Overlay::None => Vec::new(),
            Overlay::WhatIf | Overlay::Elsewhere => self.map_legend(kind),
            Overlay::DeadSquares => vec![(vec![Mark::Dead], t!("legend-dead"))],
            Overlay::DeadEnds => vec![(vec![Mark::DeadEnd], t!("legend-dead-end"))],
            Overlay::Idle => {
                let mut entries = vec![(vec![Mark::UnusedFloor], t!("legend-unused"))];
                if kind.has_boxes() {
                    entries.push((vec![Mark::IdleBox], t!("legend-idle-box")));
                    entries.push((vec![Mark::IdleWall], t!("legend-idle-wall")));
                }
                entries.push((vec![Mark::NeededWall], t!("legend-needed-wall")));
                entries
            }
            Overlay::Crossings => scale(|count| t!("hover-crossed", count = count)),
            Overlay::Distances => scale(|count| t!("hover-distance", count = count)),
        }
    }

    fn map_legend(&self, kind: Kind) -> Vec<LegendEntry> {
        let entry = |effects: &[Effect], meaning| (effects.iter().copied().map(Mark::Effect).collect(), meaning);
        let changes = |by, is_exact| [Effect::Fewer { by, is_exact }, Effect::More { by, is_exact }];
        let unknown = entry(&[Effect::Unknown], t!("legend-unknown"));
        let unsolvable = entry(&[Effect::Unsolvable], t!("legend-unsolvable"));
        if self.overlay == Overlay::Elsewhere && self.level.map().is_none() {
            return Vec::new();
        }
        if self.level.verdict().is_unsolvable() {
            return vec![entry(&[Effect::Repairs(None)], t!("legend-repairs")), unknown];
        }
        if !kind.has_boxes() {
            // All of a maze's figures are exact.
            return vec![entry(&changes(2, true), t!("legend-by-moves")), unsolvable];
        }
        let meaning = if self.level.count() == Count::Pushes { t!("legend-by-pushes") } else { t!("legend-by-moves") };
        let mut entries = vec![entry(&changes(2, true), meaning), entry(&changes(2, false), t!("legend-at-least"))];
        entries.extend(self.keeper.idea().map(|_| (vec![Mark::Breaks(None)], t!("legend-breaks"))));
        entries.extend([unsolvable, unknown]);
        entries
    }
}
