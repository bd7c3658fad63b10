//! One tile of a profile's mesh as it is now: its cells, cut by obstacles and areas, with its links.

mod cut;
mod graph;
mod pieces;
mod portals;
mod prefetch;

use std::sync::Arc;

pub(super) use cut::Cutter;
pub(crate) use cut::feet_in;
pub(super) use graph::{Entered, StepKind};
pub(super) use pieces::Cuts;
use portals::Portals;
pub(super) use prefetch::{prefetch_steps, prefetch_trip};

use super::base::Cells;
use super::polygon::{Polygon, Polygons, SAME_POINT};
use crate::geometry::{Rect, Vec2, Vec3, from_above};
use crate::network::{Port, PricedLink, TileKey};
use crate::space::{Link, Prices};

/// A link that starts in a tile.
#[derive(PartialEq)]
pub(super) struct TileLink {
    pub link: Arc<Link>,
    /// The polygon that it starts on.
    pub start: u32,
    /// In metres of plain walking. Infinite while it is switched off.
    pub cost: f32,
    /// The node that it ends at.
    node: u32,
    /// The polygon that it ends on, if that is in this tile.
    end: Option<u32>,
    pub end_port: Port,
}

#[derive(PartialEq)]
pub(super) struct Tile {
    /// Each cell, or its first piece, has the cell's own index. Other pieces come after.
    pub polygons: Polygons,
    /// In order of the polygon that they start on.
    pub links: Box<[TileLink]>,
    pub cuts: Cuts,
    pub cells: Arc<Cells>,
    portals: Portals,
    exits: Box<[Port]>,
    node_count: u32,
    bounds: Rect,
}

impl Tile {
    /// `cuts_at` gives the cells and cuts of the tiles round it. `speed` turns the seconds of a link into metres.
    pub fn new<'a>(
        key: TileKey,
        cuts_at: impl Fn(TileKey) -> Option<(&'a Arc<Cells>, &'a Cuts)>,
        links: impl Iterator<Item = &'a PricedLink>,
        prices: &Prices,
        speed: f64,
    ) -> Option<Self> {
        let (cells, cuts) = cuts_at(key)?;
        let polygons = pieces::assemble(cells, cuts, cuts_at, prices);
        let mut tile = Self {
            bounds: cells.bounds,
            polygons,
            links: [].into(),
            cuts: cuts.clone(),
            cells: cells.clone(),
            portals: Portals::default(),
            exits: [].into(),
            node_count: 0,
        };
        let mut links = Vec::from_iter(links.filter_map(|link| tile.attach(link, speed)));
        links.sort_by_key(|link| link.start);
        let ends = links.iter().flat_map(|link| link.link.ends).map(from_above);
        tile.bounds = tile.bounds.hull(Rect::around(ends));

        let mut exits = Vec::new();
        number_ends(links.iter_mut().filter(|link| link.end.is_none()), 0, |port| exits.push(port));
        tile.portals = Portals::new(&tile.polygons, &mut exits, &mut tile.node_count);
        number_ends(links.iter_mut().filter(|link| link.end.is_some()), tile.node_count, |_| {
            tile.node_count += 1
        });
        Some(Self { links: links.into(), exits: exits.into(), ..tile })
    }

    fn attach(&self, priced: &PricedLink, speed: f64) -> Option<TileLink> {
        let [start, end] = priced.link.ends;
        let is_inside = priced.end_tile == self.polygons.key;
        Some(TileLink {
            link: priced.link.clone(),
            start: self.polygon_at(start)?.index,
            cost: priced.cost * speed as f32,
            node: 0,
            end: if is_inside { Some(self.polygon_at(end)?.index) } else { None },
            end_port: Port::new(priced.end_tile, end, graph::LANDING),
        })
    }

    /// The polygons that make up a cell.
    #[inline]
    pub fn pieces(&self, cell: u32) -> impl Iterator<Item = Polygon<'_>> + Clone {
        std::iter::once(cell).chain(self.cuts.later_pieces(cell)).map(|index| self.polygons.get(index))
    }

    /// The polygon that the end of a link is on. On the edge of an open one, it is on that.
    pub fn polygon_at(&self, point: Vec3) -> Option<Polygon<'_>> {
        let flat = from_above(point);
        let miss = |polygon: &Polygon| {
            let (aside, above) =
                (polygon.nearest(flat).distance(flat), (polygon.height(flat) - point.y).abs());
            let is_on = aside <= SAME_POINT && above <= graph::SAME_STOREY;
            (if is_on { 0.0 } else { aside + above }.to_bits(), polygon.factor.to_bits())
        };
        self.cells.at(flat).flat_map(|cell| self.pieces(cell)).min_by_key(miss)
    }

    /// The polygons over or under a point, in no order.
    #[inline]
    pub fn polygons_at(&self, point: Vec2) -> impl Iterator<Item = Polygon<'_>> {
        self.cells
            .at(point)
            .filter_map(move |cell| self.pieces(cell).find(|piece| piece.contains(point, 1e-9)))
    }

    /// For an open polygon.
    #[inline]
    pub fn part_of(&self, polygon: u32) -> u32 {
        self.portals.part(polygon)
    }
}

/// Gives links their nodes, counting from `first`. Those that end at one point share one.
fn number_ends<'a>(
    links: impl Iterator<Item = &'a mut TileLink>,
    first: u32,
    mut new_node: impl FnMut(Port),
) {
    let mut links = Vec::from_iter(links);
    links.sort_by_key(|link| link.end_port.name);
    for (same, node) in links.chunk_by_mut(|a, b| a.end_port.name == b.end_port.name).zip(first..) {
        new_node(same[0].end_port);
        same.iter_mut().for_each(|link| link.node = node);
    }
}
