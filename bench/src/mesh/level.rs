//! The levels that both sides bake, and the settings that both bake them with.

use surefoot::{
    AreaId, AreaOptions, Graph, GraphKind, GraphOptions, LinkId, LinkOptions, ObstacleId, ObstacleOptions,
    Point, ProfileOptions, TileKind, TileOptions,
};

use crate::measure::{Random, Result};
use crate::ours::Ours;

/// What a metre of an area costs.
pub const DEAR_COST: f32 = 3.0;
/// How many cells of each grid are walled in, to be goals that cannot be reached.
const VAULTS: usize = 20;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Settings {
    pub cell: f32,
    pub cell_height: f32,
    pub height: f32,
    pub radius: f32,
    pub step: f32,
    pub slope: f32,
    pub min_region_area: f32,
    /// Whether Recast parts the floor row by row, and not by its usual watershed.
    pub is_monotone: bool,
}

impl Settings {
    /// Those of Recast's demo. It rounds its step of 0.9 m down to whole voxels, and drops regions of 8 by 8.
    pub const DEMO: Self = Self {
        cell: 0.3,
        cell_height: 0.2,
        height: 2.0,
        radius: 0.6,
        step: 0.9,
        slope: 45.0,
        min_region_area: 5.76,
        is_monotone: false,
    };
    const GRID: Self = Self { cell: 1.0, radius: 0.0, min_region_area: 0.0, ..Self::DEMO };
}

#[derive(Clone)]
pub enum Ground {
    Grid { columns: usize, is_floor: Vec<bool> },
    Triangles { vertices: Vec<Point>, triangles: Vec<[u32; 3]> },
}

#[derive(Clone)]
pub struct Level {
    pub name: &'static str,
    pub ground: Ground,
    pub settings: Settings,
    /// Points that cannot be reached from the rest.
    pub vaults: Vec<Point>,
    pub areas: Vec<[Point; 2]>,
    pub obstacles: Vec<[Point; 2]>,
    pub links: Vec<[Point; 2]>,
}

/// What [`Level::edit`] has added.
#[derive(Default)]
pub struct Edits {
    areas: Vec<AreaId>,
    obstacles: Vec<ObstacleId>,
    links: Vec<LinkId>,
}

impl Edits {
    pub fn undo(&self, graph: &Graph) -> surefoot::Result<()> {
        self.areas.iter().try_for_each(|&area| graph.destroy_area(area))?;
        self.obstacles.iter().try_for_each(|&obstacle| graph.destroy_obstacle(obstacle))?;
        self.links.iter().try_for_each(|&link| graph.destroy_link(link))
    }
}

fn shared(path: &str) -> Option<String> {
    let path = format!("../shared/levels/{path}");
    let text = std::fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR")));
    text.inspect_err(|_| eprintln!("passed over: {path} is absent")).ok()
}

impl Level {
    pub fn new(name: &'static str, ground: Ground, settings: Settings, vaults: Vec<Point>) -> Self {
        Self { name, ground, settings, vaults, areas: Vec::new(), obstacles: Vec::new(), links: Vec::new() }
    }

    /// Those of the large grids that are at hand.
    pub fn grids() -> impl Iterator<Item = Self> {
        let files = [("aurora", "Aurora"), ("berlin", "Berlin_0_256"), ("maze", "maze-400-4")];
        files
            .into_iter()
            .filter_map(|(name, file)| Some(Self::grid(name, &shared(&format!("grid/{file}.map"))?)))
    }

    /// Those of Recast's own meshes that are at hand.
    pub fn models() -> impl Iterator<Item = Self> {
        ["nav_test", "undulating"]
            .into_iter()
            .filter_map(|name| Self::model(name, &shared(&format!("obj/{name}.obj"))?))
    }

    /// The starts and goals that Recast lists for `nav_test`.
    pub fn listed_trips(&self) -> Vec<[Point; 2]> {
        let text =
            (self.name == "nav_test").then(|| shared("obj/nav_mesh_test.txt")).flatten().unwrap_or_default();
        let trips = text.lines().filter_map(|line| line.strip_prefix("pf ")).map(numbers);
        trips.map(|it| [[it[0], it[1], it[2]], [it[3], it[4], it[5]]]).collect()
    }

    fn grid(name: &'static str, text: &str) -> Self {
        let rows: Vec<&str> = text.lines().skip(4).collect();
        let (columns, mut is_floor): (_, Vec<bool>) =
            (rows[0].len(), rows.concat().bytes().map(|cell| cell == b'.').collect());
        let (mut random, mut vaults) = (Random(1), Vec::new());
        while vaults.len() < VAULTS {
            let (x, z) = (1 + random.below(columns - 2), 1 + random.below(rows.len() - 2));
            let block = (0..12).map(|index| (z + index / 4 - 1) * columns + x + index % 4 - 1);
            if block.clone().all(|cell| is_floor.get(cell) == Some(&true)) {
                block.for_each(|cell| {
                    is_floor[cell] = (cell == z * columns + x) || (cell == z * columns + x + 1)
                });
                vaults.push([x as f32 + 1.0, 0.0, z as f32 + 0.5]);
            }
        }
        // The watershed leaves the maze in pieces.
        Self::new(
            name,
            Ground::Grid { columns, is_floor },
            Settings { is_monotone: name == "maze", ..Settings::GRID },
            vaults,
        )
    }

    fn model(name: &'static str, text: &str) -> Option<Self> {
        let vertices = text
            .lines()
            .filter_map(|line| line.strip_prefix("v "))
            .map(|line| numbers(line).try_into().ok())
            .collect::<Option<_>>()?;
        let mut triangles = Vec::new();
        for face in text.lines().filter_map(|line| line.strip_prefix("f ")) {
            let corners: Vec<u32> =
                face.split_whitespace().filter_map(|corner| corner.split('/').next()?.parse().ok()).collect();
            triangles.extend(corners[1..].windows(2).map(|pair| [corners[0] - 1, pair[0] - 1, pair[1] - 1]));
        }
        Some(Self::new(name, Ground::Triangles { vertices, triangles }, Settings::DEMO, Vec::new()))
    }

    pub fn profile(&self) -> ProfileOptions {
        let Settings { cell, height, radius, step, slope, min_region_area, .. } = self.settings;
        let mut profile = ProfileOptions {
            width: 2.0 * radius,
            height,
            step_height: step,
            max_slope: slope,
            voxel_size: cell,
            min_region_area,
            ..ProfileOptions::default()
        };
        profile.area_costs[1] = DEAR_COST;
        profile
    }

    /// Adds its areas, obstacles and links to a graph that has been baked.
    pub fn edit(&self, graph: &Graph) -> surefoot::Result<Edits> {
        let area = |&[min, max]: &[Point; 2]| {
            graph.create_area(&AreaOptions { min, max, kind: 1, ..Default::default() })
        };
        let obstacle = |&[min, max]: &[Point; 2]| {
            graph.create_obstacle(&ObstacleOptions { min, max, ..Default::default() })
        };
        let link = |ends: &[Point; 2]| {
            // Detour prices a link by its length.
            let cost = Some(crate::measure::distance(ends[0], ends[1]) / self.profile().run_speed);
            graph.create_link(&LinkOptions { both_ways: true, cost, ..Default::default() }, ends)
        };
        Ok(Edits {
            areas: self.areas.iter().map(area).collect::<surefoot::Result<_>>()?,
            obstacles: self.obstacles.iter().map(obstacle).collect::<surefoot::Result<_>>()?,
            links: self.links.iter().map(link).collect::<surefoot::Result<_>>()?,
        })
    }

    /// Its ground alone.
    pub fn bake(&self) -> Result<Ours> {
        self.bake_with(GraphOptions::default(), &self.profile())
    }

    pub fn bake_with(&self, options: GraphOptions, profile: &ProfileOptions) -> Result<Ours> {
        let kind =
            if matches!(self.ground, Ground::Grid { .. }) { GraphKind::TopDown } else { GraphKind::Mesh };
        let ours = Ours::new(GraphOptions { kind, ..options }, profile)?;
        ours.with(|graph| match &self.ground {
            Ground::Grid { columns, is_floor } => {
                let tiles: Vec<TileKind> = is_floor
                    .iter()
                    .map(|&is_floor| if is_floor { TileKind::Empty } else { TileKind::Solid })
                    .collect();
                graph.add_tiles(None, &TileOptions { columns: *columns as u32, ..Default::default() }, &tiles)
            }
            Ground::Triangles { vertices, triangles } => graph.add_triangles(None, vertices, triangles, &[]),
        })?;
        ours.commit()?;
        Ok(ours)
    }
}

/// The point of our mesh that is straight over or under a point, and near it.
pub fn on_ground(ours: &Ours, [x, y, z]: Point) -> Option<Point> {
    let near =
        |above| ours.with(|graph| graph.standable_point(ours.profile, [x, y + above, z])).ok().flatten();
    [0.0, 1.5, -1.5, 3.0, -3.0, 4.5, -4.5]
        .into_iter()
        .filter_map(near)
        .find(|near| near[0] == x && near[2] == z)
}

fn numbers(line: &str) -> Vec<f32> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

/// Chooses points evenly by area over our whole mesh.
pub struct Sampler {
    /// Each with the area of itself and all before it.
    triangles: Vec<(f64, [Point; 3])>,
    pub polygons: usize,
    pub random: Random,
}

impl Sampler {
    pub fn new(ours: &Ours) -> Result<Self> {
        let polygons = ours.with(|graph| graph.polygons(ours.profile))?;
        let (mut triangles, mut total) = (Vec::new(), 0.0);
        for corners in
            polygons.iter().filter(|polygon| polygon.island.is_some()).map(|polygon| &polygon.corners)
        {
            for [a, b, c] in corners[1..]
                .windows(2)
                .map(|pair| [corners[0], pair[0], pair[1]].map(|corner| corner.position))
            {
                total += f64::from((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) / 2.0;
                triangles.push((total, [a, b, c]));
            }
        }
        Ok(Self { triangles, polygons: polygons.len(), random: Random(7) })
    }

    pub fn area(&self) -> f64 {
        self.triangles.last().map_or(0.0, |triangle| triangle.0)
    }

    /// The same, at the height of the ground and not of a flat polygon.
    pub fn point_on(&mut self, ours: &Ours) -> Point {
        let point = self.point();
        on_ground(ours, point).unwrap_or(point)
    }

    pub fn point(&mut self) -> Point {
        let wanted = self.area() * f64::from(self.random.between(0.0, 1.0));
        let [a, b, c] = self.triangles[self.triangles.partition_point(|triangle| triangle.0 < wanted)].1;
        let (far, across) = (self.random.between(0.0, 1.0).sqrt(), self.random.between(0.0, 1.0));
        [0, 1, 2].map(|axis| a[axis] + far * (b[axis] - a[axis] + across * (c[axis] - b[axis])))
    }
}
