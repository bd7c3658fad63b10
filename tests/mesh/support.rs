//! Levels, and a small game with any number of agents and with crates that only it knows of.

use surefoot::*;

pub const DT: f32 = 0.02;
pub const UNREACHABLE: Outcome = Outcome::Obstructed(Reason::Unreachable);
pub const CROWDED: Outcome = Outcome::Obstructed(Reason::Crowded);

/// The least and the greatest corner.
pub type Block = [Point; 2];

pub fn at(x: f32, z: f32) -> Point {
    [x, 0.0, z]
}

pub fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}

#[track_caller]
pub fn assert_near(point: Point, wanted: Point, within: f32) {
    assert!(distance(point, wanted) <= within, "{point:?} is not within {within} of {wanted:?}");
}

pub fn person() -> ProfileOptions {
    ProfileOptions::person(1.0)
}

pub fn ground(half_width: f32) -> Block {
    [[-half_width, -1.0, -half_width], [half_width, 0.0, half_width]]
}

pub fn wall(x: [f32; 2], z: [f32; 2]) -> Block {
    [[x[0], 0.0, z[0]], [x[1], 3.0, z[1]]]
}

/// A room of 10 m, with a wall across it that has two gaps of 1.5 m.
pub fn two_gaps() -> Vec<Block> {
    let across = [-0.5, 0.5];
    vec![ground(5.0), wall([-1.5, 1.5], across), wall([3.0, 5.0], across), wall([-5.0, -3.0], across)]
}

pub fn empty(kind: GraphKind) -> Graph {
    Graph::new(&GraphOptions { kind, ..Default::default() }).unwrap()
}

pub fn level(blocks: &[Block]) -> Graph {
    let graph = empty(GraphKind::Mesh);
    blocks.iter().for_each(|&[min, max]| graph.add_box(None, min, max).unwrap());
    graph.commit().unwrap();
    graph
}

/// A top-down level of floors, each given by its ranges of x and z.
pub fn floors(floors: &[[[f32; 2]; 2]]) -> Graph {
    let graph = empty(GraphKind::TopDown);
    for &[[left, right], [low, high]] in floors {
        graph.add_floor(None, &[&[at(left, low), at(right, low), at(right, high), at(left, high)]]).unwrap();
    }
    graph.commit().unwrap();
    graph
}

/// Adds a sloping floor from one line along z to another, each given by its x and its height.
pub fn add_ramp(graph: &Graph, from: [f32; 2], to: [f32; 2], z: [f32; 2], area: u8) {
    let corners =
        [[from[0], from[1], z[0]], [from[0], from[1], z[1]], [to[0], to[1], z[1]], [to[0], to[1], z[0]]];
    graph.add_triangles(None, &corners, &[[0, 1, 2], [0, 2, 3]], &[area]).unwrap();
}

pub fn obstacle(graph: &Graph, [min, max]: Block) -> ObstacleId {
    graph.create_obstacle(&ObstacleOptions { min, max, ..Default::default() }).unwrap()
}

pub fn link(graph: &Graph, kind: LinkKind, stops: &[Point]) -> LinkId {
    graph.create_link(&LinkOptions { kind, ..Default::default() }, stops).unwrap()
}

pub fn path(graph: &Graph, profile: ProfileId, from: Point, to: Point) -> Path {
    let mut path = Path::default();
    graph.find_path(profile, from, to, &mut path).unwrap();
    path
}

pub fn length(path: &Path) -> f32 {
    path.points.windows(2).map(|pair| distance(pair[0].position, pair[1].position)).sum()
}

pub fn links_of(path: &Path) -> Vec<LinkKind> {
    path.points.iter().filter_map(|point| point.link_kind).collect()
}

/// The open area of a mesh, as seen from above, and how many islands it has.
pub fn survey(graph: &Graph, profile: ProfileId) -> (f32, usize) {
    let polygons = graph.polygons(profile).unwrap();
    let area = |polygon: &MeshPolygon| {
        let from_first = |index: usize| {
            [0, 2].map(|axis| polygon.corners[index].position[axis] - polygon.corners[0].position[axis])
        };
        (2..polygon.corners.len())
            .map(|index| (from_first(index - 1), from_first(index)))
            .map(|(a, b)| (a[0] * b[1] - a[1] * b[0]) / 2.0)
            .sum::<f32>()
    };
    let islands: std::collections::BTreeSet<u32> =
        polygons.iter().filter_map(|polygon| polygon.island).collect();
    (polygons.iter().filter(|polygon| polygon.island.is_some()).map(area).sum(), islands.len())
}

/// How far a point is from a block, as seen from above.
pub fn clearance([min, max]: Block, point: Point) -> f32 {
    let [x, z] = [0, 2].map(|axis| (min[axis] - point[axis]).max(point[axis] - max[axis]).max(0.0));
    x.hypot(z)
}

pub struct Game {
    pub graph: Graph,
    pub profile: ProfileId,
    pub bodies: Vec<Body>,
    pub commands: Vec<Command>,
    /// Feet cannot enter these.
    pub crates: Vec<Block>,
    pub time: f32,
    pub events: Vec<Event>,
    /// Where the first agent has been.
    pub trail: Vec<Point>,
    /// The longest that the first agent has been told to move, and has not.
    pub longest_push: f32,
    push: f32,
    /// Set if the game moves the bodies itself, and not the built-in mover.
    acceleration: Option<f32>,
}

impl Game {
    pub fn new(graph: Graph, profile: &ProfileOptions, positions: &[Point]) -> Self {
        Self::with_mover(graph, profile, positions, true)
    }

    /// Without the built-in mover, the floor must be level, and the agents ask to make way.
    pub fn with_mover(
        graph: Graph,
        profile: &ProfileOptions,
        positions: &[Point],
        built_in_mover: bool,
    ) -> Self {
        let acceleration = (!built_in_mover).then_some(profile.acceleration);
        let profile = graph.create_profile(profile).unwrap();
        let body = |&position: &Point| {
            let agent = graph
                .create_agent(profile, &AgentOptions { position, built_in_mover, ..Default::default() })
                .unwrap();
            graph
                .set_handling(agent, &HandlingOptions { makes_way: !built_in_mover, ..Default::default() })
                .unwrap();
            Body { agent, position, grounded: true, ..Body::default() }
        };
        let (bodies, commands) =
            (positions.iter().map(body).collect(), vec![Command::default(); positions.len()]);
        Self {
            graph,
            profile,
            bodies,
            commands,
            crates: vec![],
            time: 0.0,
            events: vec![],
            trail: vec![],
            longest_push: 0.0,
            push: 0.0,
            acceleration,
        }
    }

    pub fn agent(&self, index: usize) -> AgentId {
        self.bodies[index].agent
    }

    pub fn position(&self) -> Point {
        self.bodies[0].position
    }

    pub fn status(&self, index: usize) -> AgentStatus {
        self.graph.agent_status(self.agent(index)).unwrap()
    }

    pub fn go(&self, index: usize, goal: Point) {
        self.graph.request_move(self.agent(index), goal).unwrap();
    }

    pub fn step(&mut self) {
        self.graph.step(&self.bodies, DT, &mut self.commands).unwrap();
        let before = self.position();
        for (body, command) in self.bodies.iter_mut().zip(&self.commands) {
            let ([x, _, z], mut to) = (body.position, command.position);
            if let Some(acceleration) = self.acceleration {
                let wanted = if command.driving { command.velocity } else { [0.0; 3] };
                let share = (acceleration * DT / distance(wanted, body.velocity)).min(1.0);
                let [u, w] =
                    [0, 2].map(|axis| body.velocity[axis] + share * (wanted[axis] - body.velocity[axis]));
                let on_floor =
                    self.graph.nearest_point(self.profile, at(x + u * DT, z + w * DT), 1.0).unwrap();
                to = on_floor.unwrap().position;
                body.velocity = at((to[0] - x) / DT, (to[2] - z) / DT);
            }
            let is_free = |point: &Point| self.crates.iter().all(|&block| clearance(block, *point) > 0.0);
            body.position =
                [to, [x, to[1], to[2]], [to[0], to[1], z]].into_iter().find(is_free).unwrap_or(body.position);
        }
        let wanted = distance(self.commands[0].velocity, [0.0; 3]);
        self.push = if wanted > 0.1 && distance(before, self.position()) < 0.1 * wanted * DT {
            self.push + DT
        } else {
            0.0
        };
        self.longest_push = self.longest_push.max(self.push);
        self.trail.push(self.position());
        self.time += DT;
        self.events.extend(std::iter::from_fn(|| self.graph.poll_event()));
    }

    pub fn play(&mut self, seconds: f32) {
        self.play_with(seconds, |_| {});
    }

    /// Does something before each step.
    pub fn play_with(&mut self, seconds: f32, mut each: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / DT).round() as u32 {
            each(self);
            self.step();
        }
    }

    /// Plays until every move has ended, and gives how each agent's last did.
    #[track_caller]
    pub fn finish_with(&mut self, mut each: impl FnMut(&mut Self)) -> Vec<Option<Outcome>> {
        let (deadline, all) = (self.time + 300.0, 0..self.bodies.len());
        while let Some(moving) = all.clone().find(|&index| self.status(index).is_moving) {
            assert!(self.time < deadline, "it never ended: {:?}", self.status(moving));
            each(self);
            self.step();
        }
        all.map(|index| self.status(index).last_outcome).collect()
    }

    #[track_caller]
    pub fn assert_ends(&mut self, outcome: Outcome, wanted: Point, within: f32) {
        assert_eq!(
            self.finish_with(|_| {})[0],
            Some(outcome),
            "at {:?} after {} s",
            self.position(),
            self.time
        );
        assert_near(self.position(), wanted, within);
    }

    pub fn links(&self) -> Vec<LinkKind> {
        self.events
            .iter()
            .filter_map(
                |event| if let EventKind::LinkStarted { kind, .. } = event.kind { Some(kind) } else { None },
            )
            .collect()
    }

    /// The least distance between two agents.
    pub fn separation(&self) -> f32 {
        let pairs = self
            .bodies
            .iter()
            .enumerate()
            .flat_map(|(index, a)| self.bodies[..index].iter().map(move |b| (a, b)));
        pairs.map(|(a, b)| distance(a.position, b.position)).fold(f32::INFINITY, f32::min)
    }
}

pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn point(&mut self, half_width: f32) -> Point {
        at(self.between(-half_width, half_width), self.between(-half_width, half_width))
    }

    pub fn pillar(&mut self, half_width: f32, most_size: f32) -> Block {
        let [x, _, z] = self.point(half_width);
        wall([x, x + self.between(0.2, most_size)], [z, z + self.between(0.2, most_size)])
    }

    /// A box at any yaw, or a cylinder.
    pub fn obstacle(&mut self, half_width: f32, most_size: f32) -> ObstacleOptions {
        let ([min, max], yaw) = (self.pillar(half_width, most_size), self.between(-90.0, 270.0).max(0.0));
        let form = if self.between(0.0, 1.0) < 0.3 { VolumeForm::Cylinder } else { VolumeForm::Box };
        ObstacleOptions { min, max, form, yaw, ..Default::default() }
    }
}

/// Checks that a ray can follow each straight stretch of a path.
#[track_caller]
pub fn assert_walkable(graph: &Graph, profile: ProfileId, path: &Path) {
    for pair in path.points.windows(2).filter(|pair| pair[1].link_kind.is_none()) {
        let end = graph.raycast(profile, pair[0].position, pair[1].position).unwrap().unwrap();
        assert!(distance(end.position, pair[1].position) < 0.01, "{end:?} stops {pair:?} of {path:?}");
    }
}
