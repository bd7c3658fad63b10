//! Looks up the steps that a search has found.

use super::locate::Map;
use crate::base::prefetch;
use crate::network::Notes;
use crate::side::network::{Connection, Tile};
use crate::side::tiled_floors::Foothold;

impl<'a> Map<'a> {
    /// The connection of each note, with its tile and its number there.
    #[inline]
    pub fn connections(self, steps: &Notes) -> impl Iterator<Item = (&'a Tile, &'a Connection, usize)> {
        steps.by_tile().flat_map(move |(key, notes)| {
            let tile = self.tile(key);
            notes.iter().map(move |&note| (tile, &tile.layout.connections[note as usize], note as usize))
        })
    }

    #[inline]
    pub fn start_of(&self, tile: &Tile, connection: &Connection) -> Foothold<'a> {
        self.foothold(tile.layout.key, tile.layout.stops[connection.from as usize].place)
    }

    /// [Asks](prefetch) for their links and floors. Each loop reads what the one before asked for.
    pub fn prefetch_steps(self, steps: &Notes) {
        if !self.layer.network.is_worth_prefetching() {
            return;
        }
        for (tile, connection, number) in self.connections(steps) {
            prefetch::item(&tile.costs, number);
            prefetch::all(connection);
        }
        for (tile, connection, _) in self.connections(steps) {
            prefetch::item(&tile.layout.stops, connection.from as usize);
            match tile.end_stop(connection) {
                Some(stop) => prefetch::item(&tile.layout.stops, stop),
                None => prefetch::all(&tile.layout.exits[connection.to as usize]),
            }
            if let Some(link) = &connection.link {
                prefetch::with_counts(link);
            }
        }
        for (tile, connection, _) in self.connections(steps) {
            prefetch::all(self.start_of(tile, connection).span);
            if let Some(port) = tile.layout.exits.get(connection.to as usize) {
                self.layer.network.prefetch_entries(port.tile);
            }
            if let Some(flight) = connection.link.as_ref().and_then(|link| link.flight()) {
                prefetch::all(flight.first());
            }
        }
        for (tile, connection, _) in self.connections(steps) {
            let span = self.start_of(tile, connection).span;
            prefetch::all(&span.segments[..]);
            if let Some(end) = self.end_of(tile, connection) {
                prefetch::all(end.span);
            }
        }
    }
}
