//! Lower bounds on cost from distances to and from a few landmarks (ALT).
//!
//! They are measured with every edge open and at its least cost, so they hold whatever closes or gets
//! dearer. They are measured a slice at a time, and are safe to use, only weaker, until that is done.

use super::astar::Terminal;
use super::digraph::Digraph;
use super::survey::{FAR, Survey};
use crate::base::bytes::{Reader, Writer};

/// Potentials are whole numbers up to this, so that a row is small and eight columns are compared at once.
const TOP: f32 = i16::MAX as f32;
/// They can hold this many times the greatest cost from the first landmark. Any greater cost counts as that.
const HEADROOM: f32 = 2.0;

/// One node's potentials. In each column, the cost from `a` to `b` is at least `a` minus `b`, less one.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row<const COLUMNS: usize>([i16; COLUMNS]);

/// With `ONE_WAY` edges a landmark has two columns: the cost from it, negated, and the cost to it.
/// Without, it has one, and a difference either way is a bound.
#[derive(Default)]
pub(crate) struct Landmarks<const COLUMNS: usize, const ONE_WAY: bool> {
    rows: Vec<Row<COLUMNS>>,
    /// The cost that a potential of one stands for. Zero until the first column is measured.
    unit: f32,
    survey: Option<Survey>,
}

impl<const COLUMNS: usize, const ONE_WAY: bool> Landmarks<COLUMNS, ONE_WAY> {
    /// Starts on a graph whose costs are as low as they will ever be.
    pub fn new(graph: Digraph) -> Self {
        let rows = vec![Row([0; COLUMNS]); graph.nodes().len()];
        let reversed = ONE_WAY.then(|| graph.reversed());
        Self { rows, unit: 0.0, survey: Some(Survey::new([graph].into_iter().chain(reversed).collect())) }
    }

    /// Takes the saved potentials of a graph with these edges. None unless they keep to every edge. Forged ones
    /// that are coarse enough still pass, and then give longer paths.
    pub fn read(
        input: &mut Reader,
        nodes: usize,
        mut edges: impl Iterator<Item = (u32, u32, f32)>,
    ) -> Option<Self> {
        let unit = input.within("a unit", f32::MIN_POSITIVE..=FAR).ok()?;
        let count = input.get::<u32>().ok()? as usize;
        let (potentials, _) = input.bytes(count.checked_mul(2 * COLUMNS)?).ok()?.as_chunks();
        let rows = potentials.as_chunks().0.iter().map(|row| Row(row.map(i16::from_le_bytes)));
        let saved = Self { rows: rows.collect(), unit, survey: None };
        // The costs behind the potentials were sums of `f32`, which may be out by one more unit.
        let keeps_to = |(from, to, cost)| saved.bound(from, &saved.rows[to as usize]) <= cost + unit;
        (count == nodes && edges.all(keeps_to)).then_some(saved)
    }

    /// Writes the potentials of the graph's own nodes, which must be complete.
    pub fn write(&self, nodes: usize, out: &mut Writer) {
        out.put(self.unit);
        out.list(&self.rows[..nodes], |out, row| out.all(row.0));
    }

    pub fn is_complete(&self) -> bool {
        self.survey.is_none()
    }

    /// Goes on measuring, for about `work` nodes.
    pub fn advance(&mut self, mut work: usize) {
        while let Some(survey) = &mut self.survey {
            if !survey.settle(&mut work) {
                return;
            }
            if survey.column == 0 {
                self.unit = survey.costs.iter().copied().filter(|&cost| cost < FAR).fold(1e-3, f32::max)
                    * HEADROOM
                    / TOP;
            }
            let (sign, scale) =
                (if ONE_WAY && survey.column.is_multiple_of(2) { -1 } else { 1 }, 1.0 / self.unit);
            for (row, cost) in self.rows.iter_mut().zip(&survey.costs) {
                row.0[survey.column] = sign * (cost * scale) as i16;
            }
            if survey.column + 1 < COLUMNS {
                survey.next_column();
            } else {
                self.survey = None;
            }
        }
    }

    /// The potentials of a goal that any of these nodes leads to.
    pub fn goal(&self, targets: &[Terminal]) -> Row<COLUMNS> {
        targets.iter().fold(Row([i16::MIN; COLUMNS]), |most, &Terminal { node, cost }| {
            let (row, cost) = (&self.rows[node as usize], (cost / self.unit) as i16);
            Row(std::array::from_fn(|column| row.0[column].saturating_sub(cost).max(most.0[column])))
        })
    }

    /// A cost that no path from `node` to the goal can beat.
    #[inline]
    pub fn bound(&self, node: u32, goal: &Row<COLUMNS>) -> f32 {
        let gap = |(&own, &goal): (&i16, &i16)| {
            if ONE_WAY { own.saturating_sub(goal) } else { own.max(goal).wrapping_sub(own.min(goal)) }
        };
        let widest = self.rows[node as usize].0.iter().zip(&goal.0).map(gap).fold(1, i16::max);
        f32::from(widest - 1) * self.unit
    }
}

impl<const COLUMNS: usize> Landmarks<COLUMNS, false> {
    /// The potentials of a point that is joined, both ways, to these nodes alone.
    pub fn beside(&self, neighbours: impl Iterator<Item = Terminal>) -> Row<COLUMNS> {
        neighbours.fold(Row([i16::MAX; COLUMNS]), |least, Terminal { node, cost }| {
            let (row, cost) = (&self.rows[node as usize], (cost / self.unit) as i16);
            Row(std::array::from_fn(|column| row.0[column].saturating_add(cost).min(least.0[column])))
        })
    }

    /// Gives potentials to a node that the graph did not have.
    pub fn set(&mut self, node: u32, row: Row<COLUMNS>) {
        self.rows.resize(self.rows.len().max(node as usize + 1), row);
        self.rows[node as usize] = row;
    }
}
