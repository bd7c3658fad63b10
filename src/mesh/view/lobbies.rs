//! The doors of the tiles that a search has come into, which wait here for their turn.
//!
//! Few ever get one. So a tile's doors are kept side by side and worked on together, with no branches, and only the
//! most promising has a place in a queue.

use std::array::from_fn;
use std::ops::Range;

use crate::mesh::network::Chart;
use crate::search::Queue;

/// How many doors are worked on at once.
const LANES: usize = Chart::LANES;
/// These bits of a door's rank are its place, and the others are those of its cost and estimate together.
const PLACE: u32 = Chart::MOST_DOORS.next_power_of_two() as u32 - 1;

#[derive(Clone, Copy)]
struct Doors {
    costs: [f32; LANES],
    /// Infinite for a door that is not to be taken, or has been.
    estimates: [f32; LANES],
    parents: [u32; LANES],
}

struct Lobby {
    tile: u32,
    doors: Range<usize>,
    /// The rank of its best door.
    best: u32,
}

/// A door whose turn has come.
pub(super) struct Turn {
    pub tile: u32,
    pub door: usize,
    pub parent: u32,
    pub cost: f32,
}

#[derive(Default)]
pub(super) struct Lobbies {
    /// For each tile, the place of its lobby. It is never cleared, so it is right only if the lobby agrees.
    places: Vec<u32>,
    all: Vec<Lobby>,
    doors: Vec<Doors>,
    queue: Queue,
}

impl Lobbies {
    pub fn begin(&mut self, tiles: usize, gates: usize) {
        self.places.resize(self.places.len().max(tiles), 0);
        self.all.clear();
        self.all.reserve(tiles);
        self.doors.clear();
        self.doors.reserve(2 * gates / LANES + tiles);
        self.queue.reset(gates);
    }

    /// The place of a tile's lobby. `estimates`, one for each door, are read only if it is new.
    #[inline]
    pub fn open(&mut self, tile: u32, estimates: impl ExactSizeIterator<Item = f32>) -> usize {
        let place = &mut self.places[tile as usize];
        if self.all.get(*place as usize).is_none_or(|lobby| lobby.tile != tile) {
            *place = self.all.len() as u32;
            let doors = self.doors.len()..self.doors.len() + estimates.len().div_ceil(LANES);
            let far = [f32::INFINITY; LANES];
            self.doors.resize(doors.end, Doors { costs: far, estimates: far, parents: [0; LANES] });
            let new = &mut self.doors[doors.start..];
            estimates
                .enumerate()
                .for_each(|(door, estimate)| new[door / LANES].estimates[door % LANES] = estimate);
            self.all.push(Lobby { tile, doors, best: u32::MAX });
        }
        *place as usize
    }

    /// Notes the ways from the gate `parent`, which cost `so_far` and then `costs` to each door.
    pub fn enter(&mut self, lobby: usize, parent: u32, so_far: f32, costs: &[f32]) {
        let all = &mut self.doors[self.all[lobby].doors.clone()];
        for (doors, costs) in all.iter_mut().zip(costs.as_chunks::<LANES>().0) {
            let (old, new) = (*doors, costs.map(|cost| so_far + cost));
            let is_cheaper = |lane: usize| new[lane] < old.costs[lane];
            doors.parents = from_fn(|lane| if is_cheaper(lane) { parent } else { old.parents[lane] });
            doors.costs = from_fn(|lane| if is_cheaper(lane) { new[lane] } else { old.costs[lane] });
        }
        self.queue_best(lobby);
    }

    fn queue_best(&mut self, place: usize) {
        let lobby = &mut self.all[place];
        // The rank of a door that is taken, or has no way to it, is infinite or not a number, and never wins.
        let lesser = |best: f32, rank: f32| if rank < best { rank } else { best };
        let (mut best, mut places) = ([f32::MAX; LANES], from_fn::<u32, LANES, _>(|lane| lane as u32));
        for doors in &self.doors[lobby.doors.clone()] {
            for lane in 0..LANES {
                let whole = doors.costs[lane] + doors.estimates[lane];
                best[lane] = lesser(best[lane], f32::from_bits(whole.to_bits() & !PLACE | places[lane]));
                places[lane] += LANES as u32;
            }
        }
        let best = best.into_iter().fold(f32::MAX, lesser);
        if std::mem::replace(&mut lobby.best, best.to_bits()) != best.to_bits() && best < f32::MAX {
            self.queue.push(best, place as u32);
        }
    }

    /// Takes the best door of all, if its cost and estimate come to less than `limit`.
    #[inline]
    pub fn take(&mut self, limit: f32) -> Option<Turn> {
        loop {
            let (rank, place) = self.queue.peek().filter(|&(rank, _)| rank < limit)?;
            self.queue.pop();
            let lobby = &self.all[place as usize];
            if lobby.best == rank.to_bits() {
                let (tile, door) = (lobby.tile, (lobby.best & PLACE) as usize);
                let (doors, lane) = (&mut self.doors[lobby.doors.start + door / LANES], door % LANES);
                doors.estimates[lane] = f32::INFINITY;
                let turn = Turn { tile, door, parent: doors.parents[lane], cost: doors.costs[lane] };
                self.queue_best(place as usize);
                return Some(turn);
            }
        }
    }
}
