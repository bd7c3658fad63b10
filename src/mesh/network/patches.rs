//! Knows what can be reached from where, without a search of the mesh.
//!
//! A patch is a set of open polygons that are joined within one tile. Most cuts leave the patches joined
//! as they were, and then the labels on the small graph of patches stand.

use super::Network;
use crate::mesh::polygon::Polygon;
use crate::search::{Digraph, Direction, Labels, Reached};

const UNSET: u32 = u32::MAX;

#[derive(Clone, Default, PartialEq)]
struct TilePatches {
    count: u32,
    /// Each of its patches that runs on into another tile's: the patch, that tile, and its patch.
    borders: Vec<[u32; 3]>,
}

#[derive(Default)]
pub(in crate::mesh) struct Patches {
    tiles: Vec<TilePatches>,
    /// The number, over the whole mesh, of each tile's first patch.
    first: Vec<u32>,
    graph: Digraph,
    labels: Labels,
    stale_tiles: Vec<u32>,
    has_fresh_labels: bool,
}

impl Patches {
    pub fn new(tiles: usize) -> Self {
        Self {
            tiles: vec![TilePatches::default(); tiles],
            stale_tiles: (0..tiles as u32).collect(),
            ..Self::default()
        }
    }

    /// A link has changed.
    pub fn outdate(&mut self) {
        self.has_fresh_labels = false;
    }

    pub fn outdate_tile(&mut self, tile: u32) {
        self.stale_tiles.push(tile);
    }

    pub fn is_fresh(&self) -> bool {
        self.has_fresh_labels && self.stale_tiles.is_empty()
    }

    pub(super) fn refreshed(mut self, network: &mut Network) -> Self {
        let mut stale = std::mem::take(&mut self.stale_tiles);
        stale.sort_unstable();
        stale.dedup();
        let counts: Vec<u32> = stale.iter().map(|&tile| number_patches(network, tile)).collect();
        let mut neighbours = Vec::new();
        for (&tile, count) in stale.iter().zip(counts) {
            let new = TilePatches { count, borders: borders(network, tile) };
            let old = &mut self.tiles[tile as usize];
            // A link may be on a patch whose number has passed to another.
            self.has_fresh_labels &= count <= 1 || network.passages.all.is_empty();
            if *old != new {
                neighbours.extend(old.borders.iter().chain(&new.borders).map(|border| border[1]));
                (*old, self.has_fresh_labels) = (new, false);
            }
        }
        neighbours.sort_unstable();
        neighbours.dedup();
        for tile in neighbours.into_iter().filter(|tile| stale.binary_search(tile).is_err()) {
            self.tiles[tile as usize].borders = borders(network, tile);
        }
        if !std::mem::replace(&mut self.has_fresh_labels, true) {
            self.label(network);
        }
        self
    }

    fn label(&mut self, network: &Network) {
        let mut count = 0;
        self.first.clear();
        for tile in &self.tiles {
            self.first.push(count);
            count += tile.count;
        }
        let mut edges = Vec::new();
        for (tile, first) in self.tiles.iter().zip(&self.first) {
            edges.extend(
                tile.borders
                    .iter()
                    .map(|&[own, tile, other]| (first + own, self.first[tile as usize] + other, 0.0)),
            );
        }
        for passage in network.passages.all.iter().filter(|passage| passage.cost.is_finite()) {
            let [from, to] = passage.polygons.map(|id| network.polygon(id));
            edges.extend((from.is_open() && to.is_open()).then(|| (self.of(from), self.of(to), 0.0)));
        }
        self.graph = Digraph::new(count as usize, &edges).0;
        self.labels = Labels::new(&self.graph, &vec![false; edges.len()]);
    }

    fn of(&self, polygon: &Polygon) -> u32 {
        self.first[polygon.tile as usize] + polygon.patch
    }

    /// Open polygons with the same island can all be reached from each other.
    pub fn island(&self, polygon: &Polygon) -> u32 {
        self.labels.component(self.of(polygon))
    }

    /// Whether one open polygon leads to another. If not, `reached` holds all the islands that it leads to.
    pub fn leads(&self, from: &Polygon, to: &Polygon, reached: &mut Reached) -> bool {
        let wanted = self.island(to);
        self.island(from) == wanted
            || self
                .labels
                .spread(&self.graph, [self.of(from)], Direction::Forward, reached, |island| island == wanted)
    }

    pub fn spread(&self, from: &Polygon, direction: Direction, reached: &mut Reached) {
        self.labels.spread(&self.graph, [self.of(from)], direction, reached, |_| false);
    }

    /// Whether any of a tile is on one of these islands.
    pub fn is_tile_among(&self, tile: usize, reached: &Reached) -> bool {
        (0..self.tiles[tile].count)
            .any(|patch| reached.contains(self.labels.component(self.first[tile] + patch)))
    }
}

/// Gives each open polygon of a tile its patch, and counts the patches.
fn number_patches(network: &mut Network, tile: u32) -> u32 {
    let ids: Vec<u32> = network.polygons_of(tile).collect();
    let polygons = &mut network.polygons;
    ids.iter().for_each(|&id| polygons[id as usize].patch = UNSET);
    let (mut count, mut waiting) = (0, Vec::new());
    for root in ids {
        if polygons[root as usize].patch != UNSET || !polygons[root as usize].is_open() {
            continue;
        }
        waiting.push(root);
        while let Some(id) = waiting.pop() {
            let polygon = &mut polygons[id as usize];
            if polygon.tile == tile && std::mem::replace(&mut polygon.patch, count) == UNSET {
                waiting.extend(polygon.exits.iter().map(|exit| exit.to));
            }
        }
        count += 1;
    }
    count
}

fn borders(network: &Network, tile: u32) -> Vec<[u32; 3]> {
    let mut borders = Vec::new();
    for polygon in network.polygons_of(tile).map(|id| network.polygon(id)) {
        let beyond =
            polygon.exits.iter().map(|exit| network.polygon(exit.to)).filter(|other| other.tile != tile);
        borders.extend(beyond.map(|other| [polygon.patch, other.tile, other.patch]));
    }
    borders.sort_unstable();
    borders.dedup();
    borders
}
