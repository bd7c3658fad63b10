//! A level that is kept as a list of what is in it, so that it can be edited at random and baked afresh.

use surefoot::*;

use crate::levels::{Seeds, empty, jumper};

/// The most things that are placed at one time.
const MOST_THINGS: usize = 24;

#[derive(Clone)]
enum What {
    Solid([Point; 2]),
    Obstacle(ObstacleOptions),
    Area(AreaOptions),
    Link(LinkOptions, Vec<Point>),
    Platform([Point; 2]),
}

/// Something that comes and goes, and its handle once it has been added.
#[derive(Clone)]
pub struct Thing(What, Option<Object>);

impl Thing {
    pub fn any(kind: GraphKind, at: Point, seeds: &mut Seeds) -> Self {
        let min @ [x, y, z] = at;
        let mut length = |most: usize| 0.5 + seeds.below(2 * most) as f32 / 2.0;
        let (max, far) = ([x + length(5), y + length(3), z + length(5)], [x + length(14), y, z + length(6)]);
        let (yaw, form) = match kind {
            GraphKind::Side => (0.0, VolumeForm::Box),
            _ => (seeds.below(3) as f32 * 25.0, [VolumeForm::Box, VolumeForm::Cylinder][seeds.below(2)]),
        };
        let link = LinkOptions {
            kind: [LinkKind::Jump, LinkKind::Custom, LinkKind::Teleport][seeds.below(3)],
            both_ways: seeds.below(2) == 0,
            ..Default::default()
        };
        let what = match seeds.below(if kind == GraphKind::Side { 5 } else { 4 }) {
            0 => What::Solid([min, max]),
            1 => What::Obstacle(ObstacleOptions {
                min,
                max,
                yaw,
                form,
                carving: Carving::Always,
                ..Default::default()
            }),
            2 => What::Area(AreaOptions {
                min,
                max,
                yaw,
                form,
                kind: 1 + seeds.below(2) as u8,
                ..Default::default()
            }),
            3 => What::Link(link, vec![min, far, [x - 3.0, y, z]]),
            _ => What::Platform([min, [far[0], y + 4.0, z]]),
        };
        Self(what, None)
    }

    /// A solid is committed, if the graph has been.
    pub fn add(self, graph: &Graph) -> Self {
        let object = match &self.0 {
            What::Solid([min, max]) => {
                let group = graph.create_group(0).unwrap();
                graph.add_box(Some(group), *min, *max).unwrap();
                if graph.line_of_sight(*min, *max).is_ok() {
                    graph.commit().unwrap();
                }
                Object::Group(group)
            }
            What::Obstacle(options) => Object::Obstacle(graph.create_obstacle(options).unwrap()),
            What::Area(options) => Object::Area(graph.create_area(options).unwrap()),
            What::Link(options, stops) => Object::Link(graph.create_link(options, stops).unwrap()),
            What::Platform(stops) => {
                let options = PlatformOptions { position: stops[0], width: 2.0, ..Default::default() };
                Object::Platform(graph.create_platform(&options, stops).unwrap())
            }
        };
        Self(self.0, Some(object))
    }

    pub fn remove(self, graph: &Graph) {
        let removed = match self.1.unwrap() {
            Object::Group(id) => graph.destroy_group(id).and_then(|()| graph.commit()),
            Object::Obstacle(id) => graph.destroy_obstacle(id),
            Object::Area(id) => graph.destroy_area(id),
            Object::Link(id) => graph.destroy_link(id),
            Object::Platform(id) => graph.destroy_platform(id),
            other => unreachable!("{other:?}"),
        };
        removed.unwrap();
    }

    /// Moves it, or switches and prices it, if it can be.
    fn change(&mut self, graph: &Graph, seeds: &mut Seeds) {
        let by = seeds.below(20) as f32 / 4.0 - 2.5;
        let changed = match (&mut self.0, self.1.unwrap()) {
            (What::Obstacle(ObstacleOptions { min, max, yaw, .. }), Object::Obstacle(id))
                if by.abs() > 0.2 =>
            {
                (min[0], max[0]) = (min[0] + by, max[0] + by);
                graph.move_obstacle(id, *min, *max, *yaw)
            }
            (What::Area(AreaOptions { min, max, yaw, .. }), Object::Area(id)) => {
                max[0] += by.abs();
                graph.move_area(id, *min, *max, *yaw)
            }
            (What::Link(options, _), Object::Link(id)) => {
                (options.enabled, options.cost) = (seeds.below(3) > 0, Some(by).filter(|&cost| cost >= 0.0));
                graph.set_link_enabled(id, options.enabled).and(graph.set_link_cost(id, options.cost))
            }
            _ => Ok(()),
        };
        changed.unwrap();
    }
}

/// Cells of 1 m: a castle in side view, and walls on a floor from above and in 3D. What is in a cell does not depend
/// on the size.
#[derive(Clone)]
pub struct Plan {
    kind: GraphKind,
    size: [usize; 2],
    tiles: Vec<TileKind>,
    things: Vec<Thing>,
}

impl Plan {
    pub fn new(kind: GraphKind, size: [usize; 2], seed: u64) -> Self {
        let tile = |cell: usize| {
            let (x, y) = (cell % size[0], cell / size[0]);
            let mut seeds = Seeds(
                (seed << 40 | (x as u64 / 3) << 20 | (y as u64 / 6)).wrapping_mul(0x9e37_79b9_7f4a_7c15),
            );
            match (kind, seeds.below(12), y % 6) {
                (GraphKind::Side, 0..9, 0) | (GraphKind::Side, 0, 1) | (GraphKind::Side, 1, 3) => {
                    TileKind::Solid
                }
                (GraphKind::Side, 2 | 9, 3) => TileKind::OneWay,
                (GraphKind::Side, 10, _) if x % 3 == 0 => TileKind::Ladder,
                (GraphKind::Mesh | GraphKind::TopDown, 0 | 1, _) => TileKind::Solid,
                _ => TileKind::Empty,
            }
        };
        Self { kind, size, tiles: (0..size[0] * size[1]).map(tile).collect(), things: Vec::new() }
    }

    /// Mostly on or near a floor.
    pub fn point(&self, seeds: &mut Seeds) -> Point {
        let [x, y] = self.size.map(|cells| seeds.below(10 * cells) as f32 / 10.0);
        match self.kind {
            GraphKind::Side => [x, (y / 6.0).floor() * 6.0 + 1.0, 0.0],
            _ => [x, 0.0, y],
        }
    }

    /// A graph with all of it, and two profiles, that has yet to be committed.
    pub fn fill(&mut self) -> Graph {
        let (graph, [columns, rows]) = (empty(self.kind, 1), self.size);
        let mut walker = ProfileOptions { jump_height: 0.0, voxel_size: 0.3, ..jumper() };
        (walker.area_costs[1], walker.area_costs[2]) = (3.0, f32::INFINITY);
        for profile in [ProfileOptions { voxel_size: 0.3, ..jumper() }, walker] {
            graph.create_profile(&profile).unwrap();
        }
        if self.kind == GraphKind::Mesh {
            graph.add_box(None, [0.0, -1.0, 0.0], [columns as f32, 0.0, rows as f32]).unwrap();
            for (x, z) in (0..rows).step_by(6).flat_map(|z| (0..columns).step_by(3).map(move |x| (x, z))) {
                if self.tiles[z * columns + x] == TileKind::Solid {
                    let height = 1.5 + (x % 2) as f32 * 3.0;
                    graph
                        .add_box(None, [x as f32, 0.0, z as f32], [x as f32 + 3.0, height, z as f32 + 6.0])
                        .unwrap();
                }
            }
        } else {
            graph
                .add_tiles(None, &TileOptions { columns: columns as u32, ..Default::default() }, &self.tiles)
                .unwrap();
        }
        self.things = self.things.drain(..).rev().map(|thing| thing.add(&graph)).collect();
        graph
    }

    pub fn bake(&mut self) -> Graph {
        let graph = self.fill();
        graph.commit().unwrap();
        graph
    }

    /// Makes any edit, to itself and to the graph that it last filled, and says which.
    pub fn edit(&mut self, graph: &Graph, seeds: &mut Seeds) -> &'static str {
        let index = seeds.below(self.things.len().max(1));
        match seeds.below(8) {
            0..3 if self.kind != GraphKind::Mesh => {
                let kinds = [TileKind::Empty, TileKind::Solid, TileKind::OneWay, TileKind::Ladder];
                let patch =
                    [(); 2].map(|()| kinds[seeds.below(if self.kind == GraphKind::Side { 4 } else { 2 })]);
                let [x, y] = self.size.map(|cells| seeds.below(cells - 1));
                self.tiles[y * self.size[0] + x..][..2].copy_from_slice(&patch);
                graph.set_tiles(None, [x as f32 + 0.5, y as f32 + 0.5, y as f32 + 0.5], 2, &patch).unwrap();
                graph.commit().unwrap();
                "tiles were set"
            }
            3 if index < self.things.len() => {
                self.things.swap_remove(index).remove(graph);
                "a thing was removed"
            }
            4 if index < self.things.len() => {
                self.things[index].change(graph, seeds);
                "a thing was changed"
            }
            _ => {
                self.things.push(Thing::any(self.kind, self.point(seeds), seeds).add(graph));
                "a thing was added"
            }
        }
    }

    /// Makes an edit that needs no commit.
    pub fn place(&mut self, graph: &Graph, seeds: &mut Seeds) {
        match Thing::any(self.kind, self.point(seeds), seeds) {
            _ if self.things.len() == MOST_THINGS => {
                self.things[seeds.below(MOST_THINGS)].change(graph, seeds)
            }
            Thing(What::Solid(_), _) => {}
            thing => self.things.push(thing.add(graph)),
        }
    }
}
