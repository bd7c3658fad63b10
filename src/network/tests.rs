//! Holds searches and labels to Dijkstra's method, on made-up tiles that span several pages.

use glam::{IVec2, Vec2 as Coarse};

use super::*;
use crate::base::random::Random;
use crate::geometry::Vec3;
use crate::search::{Digraph, Terminal, rank_nodes};

const ROOMS: u32 = 3;
const CELLS: std::ops::Range<i32> = -7..36;

/// A few rooms, each a place and a part, with one-way doors to rooms of this tile and of others.
#[derive(Clone, PartialEq)]
struct Rooms {
    /// The room that each leaves, its node and its cost.
    doors: Vec<(u32, u32, f32)>,
    exits: Vec<Port>,
    cell: IVec2,
}

impl TileGraph for Rooms {
    type Place = u32;

    fn in_plane(point: Vec3) -> Coarse {
        point.truncate().as_vec2()
    }

    fn bounds(&self) -> Rect {
        Rect::point(self.cell.as_dvec2())
    }

    fn exits(&self) -> &[Port] {
        &self.exits
    }

    fn node_count(&self) -> usize {
        self.exits.len() + ROOMS as usize
    }

    fn note(&self, step: u32) -> Option<u32> {
        Some(step)
    }

    fn locate(&self, port: &Port) -> Option<u32> {
        Some(port.hint[0])
    }

    fn steps_from(&self, room: u32, mut visit: impl FnMut(Step, Coarse)) {
        for (&(_, node, cost), id) in self.doors.iter().zip(0..).filter(|(door, _)| door.0 == room) {
            let end = self.exits.get(node as usize).map_or(self.cell, |port| port.tile.cell());
            visit(Step { id, node, cost }, end.as_vec2());
        }
    }

    fn place_after(&self, step: u32) -> u32 {
        self.doors[step as usize].1 - self.exits.len() as u32
    }

    fn inner_steps(&self, mut visit: impl FnMut(u32, u32, &[Step])) {
        for room in 0..ROOMS {
            self.steps_from(room, |step, _| visit(self.exits.len() as u32 + room, room, &[step]));
            visit(self.exits.len() as u32 + room, room, &[]);
        }
    }

    fn nodes_beside(&self, room: u32, mut visit: impl FnMut(u32, f32)) {
        visit(self.exits.len() as u32 + room, 0.0);
    }

    fn part_count(&self) -> usize {
        ROOMS as usize
    }

    fn part(&self, room: u32) -> Option<u32> {
        Some(room)
    }

    fn ways_out(&self, mut visit: impl FnMut(u32, WayOut)) {
        for &(room, node, _) in &self.doors {
            visit(
                room,
                node.checked_sub(self.exits.len() as u32).map_or(WayOut::ToExit(node), WayOut::ToPart),
            );
        }
    }
}

fn below(random: &mut Random, count: u32) -> u32 {
    (random.bits() % u64::from(count)) as u32
}

fn any_cell(random: &mut Random) -> IVec2 {
    IVec2::from([(); 2].map(|()| CELLS.start + below(random, CELLS.len() as u32) as i32))
}

/// One tile in twelve is missing, and one door in thirty leads anywhere. No door beats a pace of one.
fn any_tile(cell: IVec2, random: &mut Random) -> (TileKey, Option<Rooms>) {
    let (mut doors, mut exits) = (Vec::new(), Vec::new());
    for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::ONE] {
        let to =
            Some(any_cell(random)).filter(|&to| to != cell && below(random, 30) == 0).unwrap_or(cell + way);
        let cost = (to - cell).as_vec2().length() + below(random, 4) as f32;
        doors.push((below(random, ROOMS), exits.len() as u32, cost));
        exits.push(Port::new(TileKey::new(to), to.as_dvec2().extend(0.0), [below(random, ROOMS), 0]));
    }
    doors.extend([(); 3].map(|()| (below(random, ROOMS), 5 + below(random, ROOMS), below(random, 3) as f32)));
    (TileKey::new(cell), (below(random, 12) > 0).then_some(Rooms { doors, exits, cell }))
}

fn number(cell: IVec2, room: u32) -> u32 {
    let [x, y] = (cell - CELLS.start + 1).as_uvec2().to_array();
    (y * (CELLS.len() as u32 + 2) + x) * ROOMS + room
}

/// The place that a door leads to.
fn end_of(tile: &Rooms, node: u32) -> (IVec2, u32) {
    let exit = tile.exits.get(node as usize);
    exit.map_or_else(|| (tile.cell, node - tile.exits.len() as u32), |port| (port.tile.cell(), port.hint[0]))
}

fn least_costs(network: &Network<Rooms>, from: u32) -> Vec<f32> {
    let mut edges = Vec::new();
    for (_, tile) in network.tiles.iter() {
        for &(room, node, cost) in &tile.doors {
            let (cell, to) = end_of(tile, node);
            edges.push((number(tile.cell, room), number(cell, to), cost));
        }
    }
    let mut costs = vec![f32::INFINITY; number(IVec2::splat(CELLS.end), ROOMS) as usize];
    let (graph, source) = (Digraph::new(costs.len(), &edges), Terminal { node: from, cost: 0.0 });
    rank_nodes(&graph, &[source], |node, cost| costs[node as usize] = cost);
    costs
}

#[test]
fn searches_and_labels_agree_with_dijkstra_through_any_edits() {
    let (mut random, mut network) = (Random::new(1), Network::new(Grid { width: 1.0, origin: -0.5 }));
    let cells = CELLS.flat_map(|y| CELLS.map(move |x| IVec2::new(x, y)));
    network.update(cells.map(|cell| any_tile(cell, &mut random)).collect(), &[]);
    let (mut search, mut reached, mut found) = (Search::default(), Reached::default(), 0);
    for round in 0..30 {
        network.update(vec![any_tile(any_cell(&mut random), &mut random)], &[]);
        let from = (TileKey::new(any_cell(&mut random)), 0);
        let costs = least_costs(&network, number(from.0.cell(), 0));
        for trip in 0..40 {
            // Half of the goals are in the start's tile or beside it, and the way to one is often a long way round.
            let near = from.0.cell() + IVec2::from([(); 2].map(|()| below(&mut random, 3) as i32 - 1));
            let to = (
                TileKey::new(if trip % 2 == 0 { any_cell(&mut random) } else { near }),
                below(&mut random, ROOMS),
            );
            if network.tile(from.0).and(network.tile(to.0)).is_none() {
                continue;
            }
            let estimate = Estimate { goal: to.0.cell().as_vec2(), pace: Coarse::ONE, most: f32::INFINITY };
            let request = Request {
                start: from,
                goal: Some(to),
                distance: (below(&mut random, 4) as f64),
                estimate,
                limit: f32::INFINITY,
            };
            let finish = |key, _: &Rooms, room| if (key, room) == to { 0.0 } else { f32::INFINITY };
            let (cost, least) = (
                network.search(&request, &Unfiltered, finish, &mut search),
                costs[number(to.0.cell(), to.1) as usize],
            );
            assert_eq!(
                [cost.is_some(), network.leads(from, to, &mut reached)],
                [least.is_finite(); 2],
                "round {round}"
            );
            let Some(cost) = cost else { continue };
            let (mut here, mut paid) = ((from.0.cell(), 0), 0.0);
            for (key, step) in
                search.notes.by_tile().flat_map(|(key, notes)| notes.iter().map(move |&it| (key, it)))
            {
                let tile = network.tile(key).unwrap();
                let (room, node, cost) = tile.doors[step as usize];
                assert_eq!(here, (tile.cell, room), "the steps of round {round} do not follow on");
                (here, paid) = (end_of(tile, node), paid + cost);
            }
            assert_eq!(here, (to.0.cell(), to.1));
            // The costs in tables are rounded up a little.
            assert!(
                (cost - least).abs() < 1e-3 + 1e-4 * least && (paid - least).abs() < 1e-3,
                "{cost} and {paid}, for {least}"
            );
            found += 1;
        }
        assert_eq!(network.validate(), Ok(()));
    }
    assert!(found > 100, "only {found} trips had a way");
}

#[test]
fn the_validator_finds_a_table_that_an_edit_should_have_dropped() {
    let (mut random, mut network) = (Random::new(2), Network::new(Grid { width: 1.0, origin: -0.5 }));
    network.update((0..8).map(|x| any_tile(IVec2::new(x, 0), &mut random)).collect(), &[]);
    let (key, mut tile) = network.tiles.iter().map(|(key, tile)| (key, tile.clone())).nth(2).unwrap();
    network.table(key.region(0)).unwrap();
    tile.doors.iter_mut().for_each(|door| door.2 += 1.0);
    network.tiles.set(key, Some(tile.into()));
    assert!(network.validate().unwrap_err().contains("out of date"));
}
