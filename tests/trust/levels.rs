//! A level of each kind, made of rooms in a row, and a game that is played on it.

use std::sync::Arc;

use surefoot::*;

pub use crate::drivers::dice::KINDS;
use crate::drivers::snapshots::Names;

/// The width of a room.
pub const ROOM: f32 = 40.0;

/// How many seeds to try. `SUREFOOT_SEEDS` multiplies the usual number.
pub fn seeds(usual: u64) -> u64 {
    usual * std::env::var("SUREFOOT_SEEDS").map_or(1, |times| times.parse().unwrap())
}

#[derive(Clone)]
pub struct Seeds(pub u64);

impl Seeds {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    /// A point on the ground of the first rooms.
    pub fn point(&mut self, rooms: usize) -> Point {
        [self.below(rooms * 400) as f32 / 10.0, 0.0, 0.6 + self.below(108) as f32 / 10.0]
    }
}

pub fn empty(kind: GraphKind, threads: u32) -> Graph {
    Graph::new(&GraphOptions { kind, threads, seed: 7, ..Default::default() }).unwrap()
}

pub fn jumper() -> ProfileOptions {
    ProfileOptions {
        jump_height: 2.2,
        climbs: true,
        drops_through: true,
        voxel_size: 0.2,
        ..ProfileOptions::default()
    }
}

/// A floor 12 m deep from `left` on, with crates or pillars. Its ends are open.
pub fn add_room(graph: &Graph, group: Option<GroupId>, left: f32) {
    let (kind, at) = (graph.options().kind, |x: f32, y: f32, z: f32| [left + x, y, z]);
    let floor = [at(0.0, 0.0, 0.0), at(0.0, 0.0, 12.0), at(ROOM, 0.0, 12.0), at(ROOM, 0.0, 0.0)];
    match kind {
        GraphKind::Side => {
            graph.add_segment(group, floor[0], floor[3], SegmentKind::Solid).unwrap();
            graph.add_segment(group, at(15.0, 3.0, 0.0), at(25.0, 3.0, 0.0), SegmentKind::OneWay).unwrap();
            graph.add_ladder(group, at(24.0, 0.0, 0.0), at(24.0, 3.0, 0.0)).unwrap();
            graph.add_polygon(group, &[at(28.0, 0.0, 0.0), at(34.0, 0.0, 0.0), at(31.0, 1.0, 0.0)]).unwrap();
        }
        GraphKind::Mesh => {
            graph.add_triangles(group, &floor, &[[0, 1, 2], [0, 2, 3]], &[0, 1]).unwrap();
            let ramp = [at(8.0, 0.0, 3.0), at(8.0, 0.0, 6.0), at(12.0, 1.5, 6.0), at(12.0, 1.5, 3.0)];
            graph.add_triangles(group, &ramp, &[[0, 1, 2], [0, 2, 3]], &[]).unwrap();
        }
        _ => graph.add_floor(group, &[&floor]).unwrap(),
    }
    graph.add_box(group, at(12.0, 0.0, 3.0), at(14.0, 1.5, 6.0)).unwrap();
    if kind != GraphKind::Side {
        let (min, max) = (at(26.0, 0.0, 5.0), at(29.0, 4.0, 7.0));
        graph
            .add_solid(
                group,
                &SolidOptions { min, max, form: VolumeForm::Cylinder, yaw: 30.0, ..Default::default() },
            )
            .unwrap();
    }
}

/// Committed rooms, each a group with its number as its tag, with one of every object and three profiles.
pub fn furnished(kind: GraphKind, threads: u32, rooms: usize) -> Graph {
    let graph = empty(kind, threads);
    for room in 0..rooms {
        add_room(&graph, Some(graph.create_group(room as u64).unwrap()), room as f32 * ROOM);
    }
    let link = LinkOptions { kind: LinkKind::Teleport, cost: Some(3.0), tag: 11, ..Default::default() };
    graph.create_link(&link, &[[2.0, 0.0, 10.0], [36.0, 0.0, 10.0]]).unwrap();
    let (min, max) = ([18.0, 3.0, 0.0], [19.0, 5.0, 4.0]);
    graph.create_obstacle(&ObstacleOptions { min, max, tag: 12, ..Default::default() }).unwrap();
    let (min, max) = ([4.0, -1.0, 0.0], [6.0, 1.0, 8.0]);
    graph.create_area(&AreaOptions { min, max, kind: 2, tag: 13, ..Default::default() }).unwrap();
    graph.create_waypoints(&[[1.0, 0.0, 1.0], [20.0, 0.0, 9.0]], 14).unwrap();
    graph.create_target([20.0, 0.0, 2.0], 15).unwrap();
    if kind == GraphKind::Side {
        let lift = PlatformOptions { position: [8.0, 1.0, 0.0], width: 2.0, tag: 16, ..Default::default() };
        graph.create_platform(&lift, &[lift.position, [8.0, 6.0, 0.0]]).unwrap();
    }
    let mut walker = ProfileOptions { jump_height: 0.0, ..jumper() };
    walker.area_costs[2] = 4.0;
    for profile in [jumper(), walker, ProfileOptions { flies: true, ..ProfileOptions::default() }] {
        graph.create_profile(&profile).unwrap();
    }
    graph.commit().unwrap();
    graph
}

pub fn profiles(graph: &Graph) -> Vec<ProfileId> {
    let objects = graph.objects().into_iter();
    objects.filter_map(|(object, _)| if let Object::Profile(id) = object { Some(id) } else { None }).collect()
}

fn is_moved_by_the_game(tag: u64) -> bool {
    tag.is_multiple_of(3)
}

/// A game's physics, with a little more gravity than the profiles say. It knows only of the ground at height zero,
/// so some links fail.
fn carry_out(graph: &Graph, body: &mut Body, command: &Command) {
    let drive = graph.drive(body, command, Game::DT).unwrap();
    body.velocity = drive.velocity.unwrap_or([0.0, body.velocity[1], 0.0]);
    body.velocity[1] -= 26.0 * drive.gravity_scale * Game::DT;
    body.position = match command.action {
        Action::Teleport(to) => to,
        _ => std::array::from_fn(|axis| body.position[axis] + body.velocity[axis] * Game::DT),
    };
    body.grounded = body.position[1] <= 0.0;
    if body.grounded {
        (body.position[1], body.velocity[1]) = (0.0, 0.0);
    }
}

/// A crowd with brains and patrols in two rooms, where agents, obstacles, links and a third room come and go.
/// The game moves a third of the bodies itself, and half of those a step late.
#[derive(Clone)]
pub struct Game {
    pub graph: Arc<Graph>,
    pub commands: Vec<Command>,
    bodies: Vec<Body>,
    profiles: Vec<ProfileId>,
    player: TargetId,
    door: Option<(ObstacleId, LinkId)>,
    annex: Option<GroupId>,
    seeds: Seeds,
    steps: usize,
}

impl Game {
    pub const DT: f32 = 0.05;

    pub fn new(graph: Graph, agents: usize) -> Self {
        let mut game = Self {
            commands: vec![Command::default(); agents],
            bodies: Vec::new(),
            profiles: profiles(&graph),
            player: graph.create_target([5.0, 0.0, 5.0], 0).unwrap(),
            door: None,
            annex: None,
            seeds: Seeds(1),
            steps: 0,
            graph: Arc::new(graph),
        };
        game.bodies = (0..agents).map(|_| game.spawn()).collect();
        game
    }

    fn spawn(&mut self) -> Body {
        let (graph, seeds) = (&self.graph, &mut self.seeds);
        let (position, tag) = (seeds.point(2), seeds.below(1000) as u64);
        let options =
            AgentOptions { position, built_in_mover: !is_moved_by_the_game(tag), tag, ..Default::default() };
        let agent = graph.create_agent(self.profiles[seeds.below(7) / 3], &options).unwrap();
        match seeds.below(3) {
            0 => graph.set_mode(agent, Mode::Patrol).unwrap(),
            1 => graph.move_to(agent, seeds.point(3)).unwrap(),
            _ => {
                graph
                    .set_brain(agent, Some(&BrainOptions { senses: Senses::Sight, ..Default::default() }))
                    .unwrap();
                graph.set_brain_targets(agent, &[self.player]).unwrap();
            }
        }
        Body { agent, position, ..Body::default() }
    }

    pub fn step(&mut self) {
        self.steps += 1;
        if self.steps.is_multiple_of(10) {
            let leaver = self.seeds.below(self.bodies.len());
            self.graph.destroy_agent(self.bodies[leaver].agent).unwrap();
            self.bodies[leaver] = self.spawn();
        }
        if self.steps.is_multiple_of(70) {
            self.swing_door().unwrap();
        }
        if self.steps.is_multiple_of(250) {
            self.toggle_annex();
        }
        self.graph.move_target(self.player, [(self.steps % 800) as f32 / 10.0, 0.0, 9.0]).unwrap();
        let before = self.commands.clone();
        self.graph.step(&self.bodies, Self::DT, &mut self.commands).unwrap();
        for ((body, command), late) in self.bodies.iter_mut().zip(&self.commands).zip(&before) {
            match self.graph.tag(body.agent).unwrap() {
                tag if !is_moved_by_the_game(tag) => body.position = command.position,
                tag if tag % 2 == 0 && late.agent == body.agent => carry_out(&self.graph, body, late),
                _ => carry_out(&self.graph, body, command),
            }
        }
    }

    fn toggle_annex(&mut self) {
        match self.annex.take() {
            Some(group) => self.graph.destroy_group(group).unwrap(),
            None => {
                let group = *self.annex.insert(self.graph.create_group(2).unwrap());
                add_room(&self.graph, Some(group), 2.0 * ROOM);
            }
        }
        self.graph.commit().unwrap();
    }

    /// Goes back to a clone of itself, and to the snapshot that was taken with that.
    pub fn roll_back(&mut self, earlier: &Self, snapshot: &[u8]) {
        if self.annex.is_some() != earlier.annex.is_some() {
            self.toggle_annex();
        }
        self.graph.restore(snapshot).unwrap();
        *self = Self { annex: self.annex, ..earlier.clone() };
    }

    /// The same game on another graph, as if it had been saved and opened in another process.
    pub fn reopened(&self, threads: u32) -> Self {
        let graph = crate::drivers::snapshots::reopened(&self.graph, threads);
        let names = Names::between(&self.graph, &graph);
        let mut game = Self {
            graph: Arc::new(graph),
            profiles: self.profiles.iter().map(|&id| names.of(id)).collect(),
            player: names.of(self.player),
            door: self.door.map(|(obstacle, link)| (names.of(obstacle), names.of(link))),
            annex: self.annex.map(|id| names.of(id)),
            ..self.clone()
        };
        game.bodies.iter_mut().for_each(|body| body.agent = names.of(body.agent));
        game.commands.iter_mut().for_each(|command| command.agent = names.of(command.agent));
        game
    }

    fn swing_door(&mut self) -> Result<()> {
        if let Some((obstacle, link)) = self.door.take() {
            return self.graph.destroy_obstacle(obstacle).and(self.graph.destroy_link(link));
        }
        let min @ [x, _, z] = self.seeds.point(2);
        let door = ObstacleOptions { min, max: [x + 1.0, 3.0, z + 4.0], ..Default::default() };
        let stops = [[x - 2.0, 0.0, z], [x + 3.0, 0.0, z]];
        let link = LinkOptions { kind: LinkKind::Teleport, ..Default::default() };
        self.door = Some((self.graph.create_obstacle(&door)?, self.graph.create_link(&link, &stops)?));
        Ok(())
    }
}
