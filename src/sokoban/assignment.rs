//! The cheapest way to give each row a column of its own: the Hungarian method (Kuhn, Munkres).

use crate::search::{Pace, Stop};

#[derive(Debug)]
pub(crate) struct Assignment {
    pub(crate) total: i32,
    /// For each row.
    pub(crate) columns: Vec<usize>,
    /// For each column. They prove the total: with them added, each row's column is its cheapest.
    pub(crate) duals: Vec<i32>,
}

/// There must be at least as many columns as rows.
pub(crate) fn assign(
    rows: usize,
    columns: usize,
    cost: impl Fn(usize, usize) -> i32,
    pace: &mut Pace,
) -> Result<Assignment, Stop> {
    let mut assigner = Assigner::new(columns);
    for row in 0..rows {
        assigner.add(row, &cost, pace)?;
    }
    let mut chosen = vec![0; rows];
    for (row, column) in assigner.pairs() {
        chosen[row] = column;
    }
    Ok(Assignment {
        total: (0..rows).map(|row| cost(row, chosen[row])).fold(0, i32::saturating_add),
        columns: chosen,
        duals: assigner.duals,
    })
}

/// A cheapest assignment, to which rows are added one at a time.
#[derive(Debug)]
pub(crate) struct Assigner {
    /// For each column. With them added, each row's column is its cheapest.
    duals: Vec<i32>,
    owners: Vec<Option<usize>>,
    /// Scratch space, for each column.
    distances: Vec<i32>,
    before: Vec<Option<usize>>,
    is_done: Vec<bool>,
}

impl Assigner {
    pub(crate) fn new(columns: usize) -> Self {
        Self {
            duals: vec![0; columns],
            owners: vec![None; columns],
            distances: vec![0; columns],
            before: vec![None; columns],
            is_done: vec![false; columns],
        }
    }

    pub(crate) fn duals(&self) -> &[i32] {
        &self.duals
    }

    /// Each row with its column.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.owners.iter().enumerate().filter_map(|(column, owner)| Some(((*owner)?, column)))
    }

    /// Takes out the rows that fail `test`. The assignment is the cheapest again once every column has a row.
    pub(crate) fn retain(&mut self, mut test: impl FnMut(usize) -> bool) {
        let least = self.duals.iter().copied().min().unwrap_or(0);
        for (owner, dual) in self.owners.iter_mut().zip(&mut self.duals) {
            *owner = owner.filter(|&row| test(row));
            // Only their differences count, and they would otherwise grow without end.
            *dual -= least;
        }
    }

    /// A column must be free. `cost` takes a row and a column.
    pub(crate) fn add(
        &mut self,
        new_row: usize,
        cost: impl Fn(usize, usize) -> i32,
        pace: &mut Pace,
    ) -> Result<(), Stop> {
        let Self { duals, owners, distances, before, is_done } = self;
        let columns = duals.len();
        // Dijkstra's search for the cheapest chain of rows making way for each other that ends at a free column.
        distances.fill(i32::MAX);
        is_done.fill(false);
        let (mut row, mut held, mut base) = (new_row, None, 0);
        let mut end = loop {
            pace.spend(columns)?;
            let mut nearest = (i32::MAX, 0);
            for column in (0..columns).filter(|&column| !is_done[column]) {
                let distance = base + cost(row, column) + duals[column];
                if distance < distances[column] {
                    (distances[column], before[column]) = (distance, held);
                }
                nearest = nearest.min((distances[column], column));
            }
            let (distance, column) = nearest;
            let Some(owner) = owners[column] else { break column };
            is_done[column] = true;
            (row, held, base) = (owner, Some(column), distance - cost(owner, column) - duals[column]);
        };
        for column in (0..columns).filter(|&column| is_done[column]) {
            duals[column] += distances[end] - distances[column];
        }
        while let Some(column) = before[end] {
            owners[end] = owners[column];
            end = column;
        }
        owners[end] = Some(new_row);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;

    #[test]
    fn an_assignment_whose_rows_are_replaced_stays_the_cheapest() {
        let (mut random, budget) = (fastrand::Rng::with_seed(6), Budget::unlimited());
        let pace = &mut Pace::new(&budget);
        let costs: Vec<[i32; 6]> = (0..400).map(|_| std::array::from_fn(|_| random.i32(0..20))).collect();
        let cost = |row: usize, column: usize| costs[row][column];
        let (mut assigner, mut unused) = (Assigner::new(6), 0..costs.len());
        while unused.len() >= 6 {
            assigner.retain(|_| random.u8(..3) > 0);
            for row in unused.by_ref().take(6 - assigner.pairs().count()) {
                assigner.add(row, cost, pace).unwrap();
            }
            let rows = Vec::from_iter(assigner.pairs().map(|pair| pair.0));
            let afresh = assign(6, 6, |row, column| cost(rows[row], column), pace).unwrap();
            assert_eq!(assigner.pairs().map(|(row, column)| cost(row, column)).sum::<i32>(), afresh.total);
        }
    }

    #[test]
    fn the_duals_prove_the_total() {
        let (mut random, budget) = (fastrand::Rng::with_seed(5), Budget::unlimited());
        for _ in 0..200 {
            let (rows, spare) = (random.usize(1..8), random.usize(..3));
            let costs: Vec<Vec<i32>> =
                (0..rows).map(|_| (0..rows + spare).map(|_| random.i32(0..20)).collect()).collect();
            let Assignment { total, duals, .. } =
                assign(rows, rows + spare, |row, column| costs[row][column], &mut Pace::new(&budget)).unwrap();
            let paid = |row: &Vec<i32>| row.iter().zip(&duals).map(|(cost, dual)| cost + dual).min().unwrap();
            assert!(duals.iter().all(|&dual| dual >= 0));
            assert_eq!(costs.iter().map(paid).sum::<i32>() - duals.iter().sum::<i32>(), total);
        }
    }
}
