//! Strong components: the sets of places that can all be reached from each other.
//!
//! Those of a tile come from its parts, and those of a larger region from the components of smaller ones.

use std::array::from_fn;
use std::sync::Arc;

use super::key::{PAGE_LEVEL, RegionId};
use super::table::Target;
use super::{Entries, Network, TileGraph, TileKey, WayOut};
use crate::geometry::Rect;
use crate::search::{Digraph, strong_components};

/// The levels whose regions have components. Each is made from the one before, and the whole level from the last.
const LEVELS: [u32; 3] = [0, 6, PAGE_LEVEL];

#[derive(Default, PartialEq)]
pub(super) struct Components {
    /// Where the labels of each smaller region start. A tile has none.
    firsts: Vec<u32>,
    /// The component that each part of a tile, or each component of a smaller region, is in.
    labels: Vec<u32>,
    /// The ways between components.
    pub graph: Digraph,
    /// The ways out of the region, in order of the component that they leave.
    exits: Vec<(u32, Target)>,
    /// The open ports that are come to from outside the region, in order of name.
    entries: Vec<Entry>,
    /// For each component, a box round the tiles that it is in. A tile has none.
    pub bounds: Vec<Rect>,
}

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    name: u64,
    component: u32,
    /// That of the smallest region that holds all the exits that lead to it.
    level: u32,
}

/// All that the components of larger regions depend on in one tile.
#[derive(PartialEq)]
pub(super) struct Share {
    components: usize,
    /// Those that the components of larger regions list too.
    entries: Vec<Entry>,
    /// Those that start or end in it, each from a component of a tile to another.
    ways: Vec<(TileKey, u32, TileKey, u64)>,
}

/// A graph whose components are yet to be found.
#[derive(Default)]
struct Draft {
    firsts: Vec<u32>,
    bounds: Vec<Rect>,
    edges: Vec<(u32, u32, f32)>,
    exits: Vec<(u32, Target)>,
    entries: Vec<Entry>,
}

impl Draft {
    fn finish(mut self) -> Components {
        let order = |&(from, to, _): &(u32, u32, f32)| u64::from(from) << 32 | u64::from(to);
        // So that the numbers of components depend only on which ways there are.
        self.edges.dedup();
        self.edges.sort_unstable_by_key(order);
        self.edges.dedup();
        let (labels, count) = strong_components(&Digraph::new(self.bounds.len(), &self.edges));
        let mut bounds = vec![Rect::EMPTY; count];
        for (&label, &rect) in labels.iter().zip(&self.bounds) {
            bounds[label as usize] = bounds[label as usize].hull(rect);
        }
        self.edges.retain_mut(|(from, to, _)| {
            (*from, *to) = (labels[*from as usize], labels[*to as usize]);
            from != to
        });
        self.edges.sort_unstable_by_key(order);
        self.edges.dedup();
        self.exits.iter_mut().for_each(|(from, _)| *from = labels[*from as usize]);
        self.entries.iter_mut().for_each(|entry| entry.component = labels[entry.component as usize]);
        self.exits.sort_by_key(|(from, target)| (*from, target.name));
        self.exits.dedup();
        self.exits.shrink_to_fit();
        self.entries.shrink_to_fit();
        let graph = Digraph::new(count, &self.edges);
        Components { firsts: self.firsts, labels, graph, exits: self.exits, entries: self.entries, bounds }
    }
}

impl Components {
    /// `index` is the place of the smaller region among those that this one is made of.
    #[inline]
    fn labels_of(&self, index: usize) -> &[u32] {
        &self.labels[self.firsts[index] as usize..]
    }

    /// The component of the port that an exit from outside the region leads to, if it is open.
    #[inline]
    fn entered_by(&self, target: Target) -> Option<u32> {
        let index = self.entries.binary_search_by_key(&target.name, |entry| entry.name).ok()?;
        Some(self.entries[index].component)
    }

    pub fn exits_from(&self, component: u32) -> impl Iterator<Item = Target> {
        let later = &self.exits[self.exits.partition_point(|exit| exit.0 < component)..];
        later.iter().take_while(move |exit| exit.0 == component).map(|exit| exit.1)
    }
}

impl<T: TileGraph> Network<T> {
    /// `tier` is a place in [`LEVELS`]. None if that region round the tile is empty.
    #[inline]
    pub(super) fn components(&self, tile: TileKey, tier: usize) -> Option<&Components> {
        let kept = &self.derived(tile.region(LEVELS[tier]))?.components;
        Some(kept.get_or_init(|| Arc::new(self.new_components(tile, tier))))
    }

    fn new_components(&self, tile: TileKey, tier: usize) -> Components {
        let (region, Some(below)) = (tile.region(LEVELS[tier]), tier.checked_sub(1)) else {
            return self.tile_components(tile);
        };
        let index_of = |tile| region.contains(tile).then(|| index_in(region, tile, below));
        self.merge(region.level, region.parts(LEVELS[below]), below, index_of)
    }

    /// None if there is no such tile.
    pub(super) fn share_of(&self, key: TileKey) -> Option<Share> {
        let own = self.tile(key).and(self.components(key, 0))?;
        let mut ways = Vec::from_iter(own.graph.all_edges().map(|(from, to)| (key, from, key, to.into())));
        for &(from, target) in &own.exits {
            // The components of a region keep the names of the ports that lead out of it.
            let is_inside = key.region(LEVELS[1]).contains(target.tile);
            let to = if is_inside { self.target_label(target).map(u64::from) } else { Some(target.name) };
            ways.extend(to.map(|to| (key, from, target.tile, to)));
        }
        for source in self.leaves.get(key)?.sources() {
            for &(from, target) in self.components(source, 0)?.exits.iter().filter(|it| it.1.tile == key) {
                ways.extend(own.entered_by(target).map(|to| (source, from, key, to.into())));
            }
        }
        ways.sort_unstable();
        ways.dedup();
        let entries = own.entries.iter().filter(|entry| entry.level > LEVELS[1]).copied().collect();
        Some(Share { components: own.graph.nodes().len(), entries, ways })
    }

    #[inline]
    pub(super) fn level_components(&self) -> &Components {
        self.whole.components.get_or_init(|| {
            self.merge(u32::MAX, self.leaves.pages(), LEVELS.len() - 1, |it| self.leaves.page_index(it))
        })
    }

    /// The component, in the whole level, of a part of a tile. The numbers change with every edit.
    pub fn component(&self, tile: TileKey, part: u32) -> u32 {
        self.components_in(tile)(part)
    }

    /// The same for any part of one tile.
    #[inline]
    pub(super) fn components_in(&self, tile: TileKey) -> impl Fn(u32) -> u32 + Copy {
        let labels: [_; LEVELS.len() + 1] = from_fn(|tier| self.labels(tile, tier));
        move |part| labels.iter().fold(part, |inner, labels| labels[inner as usize])
    }

    /// The same for two parts. None if they are in one, which a small region is often enough to tell.
    #[inline]
    pub(super) fn components_apart(
        &self,
        [(first, mut a), (second, mut b)]: [(TileKey, u32); 2],
    ) -> Option<[u32; 2]> {
        for tier in 0..=LEVELS.len() {
            (a, b) = (self.labels(first, tier)[a as usize], self.labels(second, tier)[b as usize]);
            if a == b && LEVELS.get(tier).is_none_or(|&level| first.region(level).contains(second)) {
                return None;
            }
        }
        Some([a, b])
    }

    /// For each part of a tile, or each component round it in the tier below, that in a tier. After the last is the level.
    #[inline(always)]
    fn labels(&self, tile: TileKey, tier: usize) -> &[u32] {
        let found = match tier {
            0 => self.components(tile, 0).map(|it| &it.labels[..]),
            _ if tier == LEVELS.len() => {
                self.leaves.page_index(tile).map(|page| self.level_components().labels_of(page))
            }
            _ => {
                let index = index_in(tile.region(LEVELS[tier]), tile, tier - 1);
                self.components(tile, tier).map(|it| it.labels_of(index))
            }
        };
        found.expect("a part is in a tile")
    }

    /// The component of a part in its own tile.
    #[inline]
    pub(super) fn label(&self, tile: TileKey, part: u32) -> Option<u32> {
        Some(self.components(tile, 0)?.labels[part as usize])
    }

    /// The component, in its own tile, of the port that an exit leads to, if it is open.
    pub(super) fn target_label(&self, target: Target) -> Option<u32> {
        self.components(target.tile, 0)?.entered_by(target)
    }

    fn tile_components(&self, key: TileKey) -> Components {
        let mut draft = Draft::default();
        if let Some((tile, Entries { names, places, levels })) = self.tile(key).zip(self.entries(key)) {
            draft.bounds = vec![self.tiles.grid.rect(key); tile.part_count()];
            let entry = |index: usize| Entry {
                name: names[index],
                component: tile.part(places[index]).expect("an entry is open"),
                level: levels[index].into(),
            };
            draft.entries.extend((0..names.len()).map(entry));
            tile.ways_out(|from, way| match way {
                WayOut::ToPart(to) => draft.edges.push((from, to, 0.0)),
                WayOut::ToExit(exit) => {
                    let port = &tile.exits()[exit as usize];
                    draft.exits.push((from, Target { tile: port.tile, name: port.name }));
                }
            });
        }
        Components { bounds: Vec::new(), ..draft.finish() }
    }

    /// Merges the components of some regions of a tier, for one of a level. `index_of` gives the one of them that a tile is
    /// in.
    fn merge(
        &self,
        level: u32,
        regions: impl Iterator<Item = RegionId> + Clone,
        tier: usize,
        index_of: impl Fn(TileKey) -> Option<usize>,
    ) -> Components {
        let (mut draft, empty) = (Draft::default(), Components::default());
        let inner = Vec::from_iter(
            regions.clone().map(|region| self.components(region.first, tier).unwrap_or(&empty)),
        );
        for (components, region) in inner.iter().zip(regions) {
            draft.firsts.push(draft.bounds.len() as u32);
            match tier {
                0 => {
                    draft.bounds.extend(components.graph.nodes().map(|_| self.tiles.grid.rect(region.first)))
                }
                _ => draft.bounds.extend(&components.bounds),
            }
        }
        for (components, &first) in inner.iter().zip(&draft.firsts) {
            draft
                .edges
                .extend(components.graph.all_edges().map(|(from, to)| (first + from, first + to, 0.0)));
            let outer = components.entries.iter().filter(|entry| entry.level > level);
            draft.entries.extend(outer.map(|entry| Entry { component: first + entry.component, ..*entry }));
            for &(from, target) in &components.exits {
                match index_of(target.tile) {
                    Some(index) => draft.edges.extend(
                        inner[index]
                            .entered_by(target)
                            .map(|to| (first + from, draft.firsts[index] + to, 0.0)),
                    ),
                    None => draft.exits.push((first + from, target)),
                }
            }
        }
        draft.finish()
    }
}

/// The place, among the parts of `region` of a tier, of the one that holds a tile.
#[inline]
fn index_in(region: RegionId, tile: TileKey, tier: usize) -> usize {
    ((tile.0 - region.first.0) >> LEVELS[tier]) as usize
}
