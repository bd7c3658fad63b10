//! Reachability labels, and an index of the floor that carries each label.

use std::ops::Range;

use super::Network;
use crate::geometry::{BoxTree, Rect, Vec2};
use crate::search::Labels;

/// A door that has shut once stays switchable, so that it never relabels the graph again. But after this
/// many edges have been opened, as behind a moving obstacle, they are all forgotten.
const MOST_REOPENED: usize = 512;

/// A district is a strong component: from any of its nodes, all the others can always be reached.
#[derive(Default)]
pub(in crate::side) struct Districts {
    pub labels: Labels,
    /// The edges that the labels do not rely on.
    switchable: Vec<bool>,
    /// False once an edge that they do rely on has closed.
    current: bool,
    /// Runs of nodes that share a span and a district, sorted by district.
    runs: Vec<Range<u32>>,
    first_runs: Vec<u32>,
    tree: BoxTree,
}

impl Districts {
    pub fn new(network: &Network) -> Self {
        let edges = &network.graph.edges;
        let is_placed = |edge: usize| {
            network.passage(edge).and_then(|it| it.link.as_ref()).is_some_and(|it| it.placed.is_some())
        };
        let mut switchable: Vec<bool> =
            (0..edges.len()).map(|edge| edges[edge].cost.is_infinite() || is_placed(edge)).collect();
        let before = &network.districts.switchable;
        if before.iter().zip(&switchable).filter(|&(&was, &is)| was && !is).count() <= MOST_REOPENED {
            switchable.iter_mut().zip(before).for_each(|(is, was)| *is |= was);
        }
        let labels = Labels::new(&network.graph, &switchable);

        let mut runs: Vec<Range<u32>> = Vec::new();
        let kind = |node: u32| (network.nodes[node as usize].span, labels.component(node));
        for node in network.graph.nodes().filter(|&node| !network.deck_numbers().contains(&kind(node).0)) {
            match runs.last_mut() {
                Some(run) if kind(run.start) == kind(node) => run.end = node + 1,
                _ => runs.push(node..node + 1),
            }
        }
        runs.sort_by_key(|run| labels.component(run.start));
        let first_of =
            |district: u32| runs.partition_point(|run| labels.component(run.start) < district) as u32;
        let first_runs = (0..=labels.count() as u32).map(first_of).collect();
        let tree =
            BoxTree::in_order(runs.iter().map(|run| network.span(kind(run.start).0).bounds()).collect());
        Self { labels, switchable, current: true, runs, first_runs, tree }
    }

    pub fn is_current(&self) -> bool {
        self.current
    }

    pub fn note_closed(&mut self, edge: usize) {
        self.current = self.current && self.switchable[edge];
    }

    fn runs_of(&self, district: u32) -> Range<usize> {
        self.first_runs[district as usize] as usize..self.first_runs[district as usize + 1] as usize
    }

    /// Visits a district's runs of nodes, as [`BoxTree::nearest`] does.
    pub fn nearest(
        &self,
        district: u32,
        point: Vec2,
        limit: &mut f64,
        mut visit: impl FnMut(Range<u32>, &mut f64),
    ) {
        self.tree
            .nearest(self.runs_of(district), point, limit, |run, limit| visit(self.runs[run].clone(), limit));
    }

    pub fn overlapping(&self, district: u32, area: Rect, mut visit: impl FnMut(Range<u32>)) {
        self.tree.overlapping_among(self.runs_of(district), area, |run| visit(self.runs[run].clone()));
    }
}
