//! Keeps a chart for each tile that has not just been cut. A search goes through any other polygon by polygon.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Network;
use super::chart::Chart;
use crate::base::bytes::{Reader, Writer};
use crate::mesh::polygon::WALL;

/// A tile is charted again once it has been left alone for this many steps or queries, so that an obstacle that
/// keeps moving costs no charts, and a cut does not hold up the next query.
const SETTLING: u64 = 8;

#[derive(Clone, Default)]
struct Page {
    chart: Option<Arc<Chart>>,
    /// Its chart when nothing in it or beside it is cut, which is then put back at once.
    whole: Option<Arc<Chart>>,
    /// When it is to be charted, if it is waiting for that.
    due: Option<u64>,
}

#[derive(Default)]
pub(in crate::mesh) struct Atlas {
    pages: Vec<Page>,
    waiting: VecDeque<u32>,
    clock: u64,
}

impl Atlas {
    pub fn new(tiles: usize) -> Self {
        Self {
            pages: vec![Page { due: Some(0), ..Page::default() }; tiles],
            waiting: (0..tiles as u32).collect(),
            clock: 0,
        }
    }

    pub fn chart(&self, tile: u32) -> Option<&Chart> {
        self.pages[tile as usize].chart.as_deref()
    }

    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }
}

impl Network {
    fn is_whole(&self, tile: u32) -> bool {
        let sides = self
            .base
            .cells_of(tile as usize)
            .flat_map(|cell| self.base.cells[cell as usize].sides.iter().map(|side| side.to).chain([cell]));
        sides.filter(|&cell| cell != WALL).all(|cell| self.cuts[cell as usize].is_none())
    }

    /// The polygons of a tile have new exits.
    pub(super) fn outdate_chart(&mut self, tile: u32) {
        let whole = self.atlas.pages[tile as usize].whole.clone().filter(|_| self.is_whole(tile));
        let page = &mut self.atlas.pages[tile as usize];
        if whole.is_none() && page.due.replace(self.atlas.clock + SETTLING).is_none() {
            self.atlas.waiting.push_back(tile);
        }
        page.chart = whole;
    }

    /// Charts tiles for about `work` nodes. With no end of work, none is left to settle.
    pub(super) fn draw_charts(&mut self, mut work: usize) {
        self.atlas.clock += if work == usize::MAX { SETTLING } else { 1 };
        for _ in 0..self.atlas.waiting.len() {
            let Some(tile) = self.atlas.waiting.pop_front_if(|_| work > 0) else { return };
            let page = &self.atlas.pages[tile as usize];
            if page.chart.is_none() && page.due > Some(self.atlas.clock) {
                self.atlas.waiting.push_back(tile);
                continue;
            }
            let chart = page.chart.clone().or_else(|| {
                let (chart, spent) = Chart::new(self, tile);
                work = work.saturating_sub(spent);
                chart.map(Arc::new)
            });
            self.keep_chart(tile, chart);
        }
    }

    fn keep_chart(&mut self, tile: u32, chart: Option<Arc<Chart>>) {
        let old = self.atlas.pages[tile as usize].whole.take();
        let whole = if self.is_whole(tile) { chart.clone() } else { old };
        self.atlas.pages[tile as usize] = Page { chart, whole, due: None };
    }

    pub(super) fn write_charts(&self, out: &mut Writer) {
        for page in &self.atlas.pages {
            out.block(|out| page.chart.iter().for_each(|chart| chart.write(out)));
        }
    }

    /// Takes each saved chart that fits its tile. The other tiles go on waiting.
    pub(super) fn read_charts(&mut self, input: &mut Reader) {
        for tile in 0..self.atlas.pages.len() as u32 {
            if let Some(chart) = input.block().ok().and_then(|block| Chart::read(self, tile, block)) {
                self.keep_chart(tile, Some(chart.into()));
            }
        }
        let Atlas { pages, waiting, .. } = &mut self.atlas;
        waiting.retain(|&tile| pages[tile as usize].due.is_some());
    }
}
