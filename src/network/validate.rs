//! Checks that a network is what its tiles say it should be.

use super::key::PAGE_LEVEL;
use super::{Network, TileGraph, TileKey, WayOut};

impl<T: TileGraph> Network<T> {
    /// Gives the first fault found. It works every table out again, so it is for tests.
    pub fn validate(&self) -> Result<(), String> {
        self.tiles.iter().try_for_each(|(key, tile)| {
            validate_tile(self, key, tile).map_err(|fault| format!("in the tile at {}, {fault}", key.cell()))
        })?;
        let mut fresh = Self::new(self.tiles.grid);
        fresh.put(self.tiles.by_key.iter().map(|(key, tile)| (key, Some(tile.clone()))).collect(), &[]);
        let inbound =
            |network: &Self| Vec::from_iter(network.leaves.iter().map(|(key, it)| (key, it.inbound.clone())));
        if inbound(self) != inbound(&fresh) {
            return Err("the ports that tiles are entered by are not those that exits lead to".into());
        }
        for region in
            self.leaves.pages().flat_map(|page| (0..=PAGE_LEVEL).flat_map(move |level| page.parts(level)))
        {
            let is_right = match (self.derived(region), fresh.derived(region)) {
                (Some(own), Some(_)) => {
                    own.table.get().is_none_or(|table| table.as_ref() == fresh.table(region))
                }
                (own, fresh) => own.is_none() && fresh.is_none(),
            };
            if !is_right {
                return Err(format!(
                    "the table of level {} at {} is out of date",
                    region.level,
                    region.first.cell()
                ));
            }
        }
        if self.level_components() != fresh.level_components() {
            return Err("the reachability labels are out of date".into());
        }
        Ok(())
    }
}

/// Every step from a port must stay in its part or be among the ways out, or labels and searches would disagree.
fn validate_tile<T: TileGraph>(network: &Network<T>, key: TileKey, tile: &T) -> Result<(), String> {
    if tile.exits().iter().any(|port| port.tile == key) {
        return Err("an exit leads to its own tile".into());
    }
    let mut ways = Vec::new();
    tile.ways_out(|part, way| ways.push((part, way)));
    ways.sort_unstable();
    let mut places = network.entries(key).map_or(Vec::new(), |entries| entries.places.to_vec());
    let (mut is_seen, mut fault) = (vec![false; tile.node_count()], None);
    while let Some(place) = places.pop() {
        let part = tile.part(place).ok_or("a step ends at a closed place")?;
        tile.steps_from(place, |step, _| {
            if step.cost == f32::INFINITY {
                return;
            }
            let is_exit = (step.node as usize) < tile.exits().len();
            let way = match is_exit {
                true => Some(WayOut::ToExit(step.node)),
                false => tile.part(tile.place_after(step.id)).map(WayOut::ToPart),
            };
            if step.cost.is_nan() || step.cost < 0.0 {
                fault = Some(format!("step {} costs {}", step.id, step.cost));
            } else if way
                .is_some_and(|way| way != WayOut::ToPart(part) && ways.binary_search(&(part, way)).is_err())
            {
                fault = Some(format!("step {} leaves its part by no way out", step.id));
            }
            if !std::mem::replace(&mut is_seen[step.node as usize], true) && !is_exit {
                places.push(tile.place_after(step.id));
            }
        });
    }
    fault.map_or(Ok(()), Err)
}
