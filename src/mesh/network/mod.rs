//! One profile's mesh as it is now: the base, cut by obstacles and areas, with its links.
//!
//! A change cuts again only the cells that it touches. Landmarks are measured on the base, where every
//! way is open, so no such change spoils them.

mod atlas;
mod chart;
mod cut;
mod passages;
mod patches;
mod stitch;

use std::sync::Arc;

use atlas::Atlas;
pub(super) use chart::Chart;
pub(crate) use cut::feet_in;
use cut::{Cut, Cutter};
use glam::Vec2 as Coarse;
use passages::Passages;
use patches::Patches;

use super::base::Base;
use super::polygon::Polygon;
use crate::base::bytes::{Reader, Writer};
use crate::geometry::{Rect, Vec2};
use crate::search::{Digraph, Landmarks, Terminal};
use crate::space::{BodyParams, Link, Overlay, Prices, Zone};

/// A point on a polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub polygon: u32,
    pub at: Vec2,
}

pub(super) struct Network {
    pub base: Arc<Base>,
    params: BodyParams,
    prices: Prices,
    /// Each cell, or its first piece, has the cell's own index. Other pieces come after.
    pub polygons: Vec<Polygon>,
    /// For each cell, its pieces, unless it is whole.
    cuts: Vec<Option<Box<Cut>>>,
    spare_polygons: Vec<u32>,
    /// The base's gates come first, then the ends of the passages, then the gates of pieces.
    pub gate_count: u32,
    spare_gates: Vec<u32>,
    pub passages: Passages,
    pub patches: Patches,
    pub atlas: Atlas,
    /// Thirty-two of them, so that a row fills a cache line.
    pub landmarks: Landmarks<32, false>,
    /// Where zones have changed since the last refresh, as seen from above.
    stale: Vec<Rect>,
}

impl Network {
    /// Each link comes with the cells that its ends are in. It takes what fits it of the saved `tables`, and
    /// still needs a refresh.
    pub fn new(
        base: Arc<Base>,
        params: BodyParams,
        prices: Prices,
        overlay: &Overlay,
        links: Vec<(Arc<Link>, [u32; 2])>,
        mut tables: Reader,
    ) -> Self {
        let passages = Passages::new(base.gate_count, links, overlay, &prices, params.run_speed);
        let mut polygons = base.cells.clone();
        for polygon in &mut polygons {
            polygon.factor = cut::factor(&prices, polygon.areas);
            polygon.ports = passages.ports_in(polygon.cell);
        }
        let mut network = Self {
            cuts: polygons.iter().map(|_| None).collect(),
            spare_polygons: Vec::new(),
            gate_count: passages.gates().end,
            spare_gates: Vec::new(),
            patches: Patches::new(base.tiles.len()),
            atlas: Atlas::new(base.tiles.len()),
            landmarks: Landmarks::default(),
            stale: overlay.zones().map(|(_, zone)| feet_in(&zone, &params).footprint()).collect(),
            base,
            params,
            prices,
            polygons,
            passages,
        };
        for cell in 0..network.base.cells.len() as u32 {
            network.drop_closed_exits(cell);
        }
        let nodes = network.passages.gates().end as usize;
        // Each edge is also given the other way, and one check serves both.
        let edges = network.open_edges().filter(|(from, to, _)| from < to);
        if let Some(landmarks) = Landmarks::read(&mut tables, nodes, edges) {
            network.landmarks = landmarks;
            network.refresh(overlay, &[], 0);
            network.survey_pieces();
            network.read_charts(&mut tables);
        } else {
            network.landmarks = Landmarks::new(Digraph::new(nodes, &Vec::from_iter(network.open_edges())).0);
        }
        network
    }

    /// Writes the landmarks and charts of a network that is settled.
    pub fn write_tables(&self, out: &mut Writer) {
        self.landmarks.write(self.passages.gates().end as usize, out);
        self.write_charts(out);
    }

    /// The gates of a cell as it was baked, and the ends of links in it.
    fn nodes_in(&self, cell: u32) -> impl Iterator<Item = (u32, Coarse)> + Clone {
        let gates = self.base.cells[cell as usize].exits.iter().map(|exit| (exit.gate, exit.at));
        gates.chain(self.passages.nodes(self.polygons[cell as usize].ports.clone()))
    }

    /// The graph that landmarks are measured on: nothing is closed or dear, and links lead both ways.
    fn open_edges(&self) -> impl Iterator<Item = (u32, u32, f32)> {
        let across = move |cell: u32| {
            self.nodes_in(cell).flat_map(move |(from, at)| {
                let others = self.nodes_in(cell).filter(move |&(to, _)| to != from);
                others.map(move |(to, there)| (from, to, at.distance(there)))
            })
        };
        self.passages.edges().chain((0..self.base.cells.len() as u32).flat_map(across))
    }

    /// What joins a point in a cell to the graph that landmarks know.
    pub fn neighbours(&self, cell: u32, point: Coarse) -> impl Iterator<Item = Terminal> {
        self.nodes_in(cell).map(move |(node, at)| Terminal { node, cost: at.distance(point) })
    }

    pub fn polygon(&self, id: u32) -> &Polygon {
        &self.polygons[id as usize]
    }

    pub fn has_pieces(&self) -> bool {
        self.polygons.len() > self.base.cells.len() + self.spare_polygons.len()
    }

    /// The polygons that make up a cell.
    pub fn pieces(&self, cell: u32) -> impl Iterator<Item = u32> + Clone {
        let others = self.cuts[cell as usize].as_ref().map_or(&[][..], |cut| &cut.ids[1..]);
        [cell].into_iter().chain(others.iter().copied())
    }

    pub fn polygons_of(&self, tile: u32) -> impl Iterator<Item = u32> {
        self.base.cells_of(tile as usize).flat_map(|cell| self.pieces(cell))
    }

    pub fn zone_changed(&mut self, zone: &Zone) {
        // A game that edits without ever asking must not pile these up.
        if self.stale.len() >= 1024 {
            self.stale = vec![Rect::over(self.stale.drain(..))];
        }
        self.stale.push(feet_in(zone, &self.params).footprint());
    }

    /// False if the network has to be built again.
    pub fn link_changed(&mut self, overlay: &Overlay) -> bool {
        self.patches.outdate();
        self.passages.reprice(overlay, &self.prices, self.params.run_speed, |_| false)
    }

    /// Closes the links that `is_barred` picks, and gives all others their own costs.
    pub fn bar_links(&mut self, overlay: &Overlay, is_barred: impl Fn(&Link) -> bool) {
        if !self.passages.all.is_empty() {
            self.patches.outdate();
            self.passages.reprice(overlay, &self.prices, self.params.run_speed, is_barred);
        }
    }

    pub fn is_settled(&self) -> bool {
        self.stale.is_empty()
            && self.patches.is_fresh()
            && self.landmarks.is_complete()
            && self.atlas.is_complete()
    }

    /// Catches up with the overlay, and spends up to `work` on landmarks and charts. `walls` close the ground that
    /// they cover, as it is, until they too are reported changed.
    pub fn refresh(&mut self, overlay: &Overlay, walls: &[Zone], work: usize) {
        if !self.stale.is_empty() {
            self.recut(overlay, walls);
        }
        if !self.patches.is_fresh() {
            self.patches = std::mem::take(&mut self.patches).refreshed(self);
        }
        if work > 0 && !self.landmarks.is_complete() {
            self.landmarks.advance(work);
            if self.landmarks.is_complete() {
                self.survey_pieces();
            }
        }
        if work > 0 && self.landmarks.is_complete() && !self.atlas.is_complete() {
            self.draw_charts(work);
        }
    }

    fn recut(&mut self, overlay: &Overlay, walls: &[Zone]) {
        let (mut cells, base) = (Vec::new(), self.base.clone());
        self.stale.drain(..).for_each(|area| base.cells_in(area, |cell| cells.push(cell)));
        cells.sort_unstable();
        cells.dedup();
        let all = Rect::over(cells.iter().map(|&cell| base.boxes[cell as usize]));

        let body = [self.params.half_width, self.params.height];
        let zones =
            overlay.zones().map(|(_, zone)| (zone, body)).chain(walls.iter().map(|&wall| (wall, [0.0; 2])));
        let near = zones
            .filter(|(zone, [radius, _])| zone.volume.footprint(radius + cut::LEAST_MARGIN).overlaps(all));
        let cutters: Vec<Cutter> =
            near.map(|(zone, [radius, height])| Cutter::new(&zone, radius, height)).collect();
        let mut touching = vec![Vec::new(); cells.len()];
        for cutter in &cutters {
            base.cells_in(cutter.footprint, |cell| {
                cells.binary_search(&cell).into_iter().for_each(|index| touching[index].push(cutter))
            });
        }

        let cuts =
            cells.into_iter().zip(touching).map(|(cell, cutters)| (cell, Cut::new(&base, cell, &cutters)));
        let changes: Vec<_> = cuts
            .filter(|(cell, cut)| !Cut::is_same(cut.as_ref(), self.cuts[*cell as usize].as_deref()))
            .collect();
        self.replace(changes);
    }
}
