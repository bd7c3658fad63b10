//! A small game: one graph, bodies that the built-in mover moves, and crates that only the game knows of.

use surefoot::*;

pub const DT: f32 = 0.02;
pub const UNREACHABLE: Outcome = Outcome::Obstructed(Reason::Unreachable);
pub const BLOCKED: Outcome = Outcome::Obstructed(Reason::Blocked);

/// Left, bottom, right and top.
pub type Rect = [f32; 4];

pub fn at(x: f32, y: f32) -> Point {
    [x, y, 0.0]
}

pub fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[track_caller]
pub fn assert_near(point: Point, x: f32, y: f32, within: f32) {
    assert!(distance(point, at(x, y)) <= within, "{point:?} is not within {within} of [{x}, {y}]");
}

pub fn floor(left: f32, right: f32) -> Rect {
    [left, -1.0, right, 0.0]
}

pub fn jumper(jump_height: f32) -> ProfileOptions {
    ProfileOptions { jump_height, ..ProfileOptions::default() }
}

pub fn add_boxes(graph: &Graph, group: Option<GroupId>, solids: &[Rect]) {
    solids.iter().for_each(|rect| graph.add_box(group, at(rect[0], rect[1]), at(rect[2], rect[3])).unwrap());
}

pub fn level(solids: &[Rect]) -> Graph {
    level_with(solids, |_| {})
}

pub fn level_with(solids: &[Rect], more: impl FnOnce(&Graph)) -> Graph {
    let graph = Graph::new(&GraphOptions::default()).unwrap();
    add_boxes(&graph, None, solids);
    more(&graph);
    graph.commit().unwrap();
    graph
}

pub fn obstacle(graph: &Graph, rect: Rect) -> ObstacleId {
    let (min, max) = (at(rect[0], rect[1]), at(rect[2], rect[3]));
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

pub fn links_of(path: &Path) -> Vec<LinkKind> {
    path.points.iter().filter_map(|point| point.link_kind).collect()
}

/// One agent in a level.
pub struct Game {
    pub graph: Graph,
    pub profile: ProfileId,
    pub agent: AgentId,
    pub body: Body,
    pub command: Command,
    pub crates: Vec<Rect>,
    pub time: f32,
    pub events: Vec<(f32, EventKind)>,
    /// The longest that it has been told to move, and has not.
    pub longest_push: f32,
    push: f32,
    size: [f32; 2],
}

impl Game {
    pub fn new(graph: Graph, profile: &ProfileOptions, x: f32, y: f32) -> Self {
        let (position, size) = (at(x, y), [profile.width, profile.height]);
        let profile = graph.create_profile(profile).unwrap();
        let agent = graph
            .create_agent(profile, &AgentOptions { position, built_in_mover: true, ..Default::default() })
            .unwrap();
        let (body, command) = (Body { agent, position, ..Body::default() }, Command::default());
        Self {
            graph,
            profile,
            agent,
            body,
            command,
            crates: vec![],
            time: 0.0,
            events: vec![],
            longest_push: 0.0,
            push: 0.0,
            size,
        }
    }

    /// The default body at x = 1, on a floor from 0 to 20.
    pub fn plain() -> Self {
        Self::new(level(&[floor(0.0, 20.0)]), &ProfileOptions::default(), 1.0, 0.0)
    }

    pub fn go(&self, x: f32, y: f32) -> MoveId {
        self.graph.request_move(self.agent, at(x, y)).unwrap()
    }

    pub fn status(&self) -> AgentStatus {
        self.graph.agent_status(self.agent).unwrap()
    }

    pub fn step(&mut self) {
        self.command = self.graph.tick(&self.body, DT).unwrap();
        let before = self.body.position;
        self.body.position = stop_at_crates(&self.crates, self.size, before, self.command.position);
        let wanted = distance(self.command.velocity, [0.0; 3]);
        let is_pushing = wanted > 0.1 && distance(before, self.body.position) < 0.1 * wanted * DT;
        self.push = if is_pushing { self.push + DT } else { 0.0 };
        self.longest_push = self.longest_push.max(self.push);
        self.time += DT;
        self.poll();
    }

    pub fn poll(&mut self) {
        self.events
            .extend(std::iter::from_fn(|| self.graph.poll_event()).map(|event| (self.time, event.kind)));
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

    #[track_caller]
    pub fn play_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let deadline = self.time + 300.0;
        while !is_done(self) {
            assert!(self.time < deadline, "it never happened: {:?} after {:?}", self.status(), self.events);
            self.step();
        }
    }

    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        self.play_until(|game| !game.status().is_moving);
        self.status().last_outcome.unwrap()
    }

    #[track_caller]
    pub fn assert_ends(&mut self, outcome: Outcome, x: f32, y: f32) {
        assert_eq!(self.finish(), outcome, "at {:?} after {:?}", self.body.position, self.events);
        assert_near(self.body.position, x, y, 0.1);
    }

    pub fn told<T>(&self, pick: impl Fn(EventKind) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(|&(_, kind)| pick(kind)).collect()
    }

    pub fn count(&self, is_wanted: impl Fn(EventKind) -> bool) -> usize {
        self.events.iter().filter(|&&(_, kind)| is_wanted(kind)).count()
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        self.told(|kind| if let EventKind::MoveEnded { outcome, .. } = kind { Some(outcome) } else { None })
    }

    pub fn links(&self) -> Vec<LinkKind> {
        self.told(|kind| if let EventKind::LinkStarted { kind, .. } = kind { Some(kind) } else { None })
    }
}

/// Takes back the sideways part of a step into a crate, and then if need be the rest.
pub fn stop_at_crates(crates: &[Rect], [width, height]: [f32; 2], from: Point, to: Point) -> Point {
    let is_free = |[x, y, _]: &Point| {
        crates.iter().all(|rect| {
            x + width / 2.0 <= rect[0] || x - width / 2.0 >= rect[2] || y + height <= rect[1] || *y >= rect[3]
        })
    };
    [to, at(from[0], to[1]), at(to[0], from[1])].into_iter().find(is_free).unwrap_or(from)
}

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1_000_000) as f32 / 1e6
    }

    /// A point in the field that random levels fill.
    pub fn point(&mut self) -> Point {
        at(self.between(0.0, 70.0), self.between(0.0, 16.0))
    }

    pub fn rect(&mut self, most_width: f32, most_height: f32) -> Rect {
        let [x, y, _] = self.point();
        [x, y - 1.0, x + self.between(0.3, most_width), y - 1.0 + self.between(0.3, most_height)]
    }

    /// Adds ledges, pillars, ramps and ladders, and perhaps one-way floors.
    pub fn fill(&mut self, graph: &Graph, group: Option<GroupId>, count: usize, one_ways: bool) {
        for _ in 0..count {
            let [left, bottom, right, top] = self.rect(8.0, 1.5);
            match self.below(10) {
                0 => graph.add_polygon(group, &[at(left, bottom), at(right, bottom), at(right, top)]),
                1 => graph.add_ladder(group, at(left, 0.0), at(left, top + 2.0)),
                2 => graph.add_box(group, at(left, bottom), at(left + 0.6, top + 3.0)),
                3 | 4 if one_ways => {
                    graph.add_segment(group, at(left, top), at(right, top), SegmentKind::OneWay)
                }
                _ => graph.add_box(group, at(left, bottom), at(right, top)),
            }
            .unwrap();
        }
    }
}
