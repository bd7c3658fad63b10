//! Any sequence of calls on a graph. Many are refused, and none may panic or give a number that is not finite.

use surefoot::*;

use super::bakes::{add_shape, paths};
use super::dice::{Dice, KINDS};
use super::snapshots::Names;

/// Each profile costs a bake at every commit.
const MOST_PROFILES: usize = 3;

/// Ids stay in these lists when their objects are destroyed, so stale ones get used too.
#[derive(Clone, Default)]
pub struct Game {
    groups: Vec<GroupId>,
    profiles: Vec<ProfileId>,
    links: Vec<LinkId>,
    obstacles: Vec<ObstacleId>,
    areas: Vec<AreaId>,
    platforms: Vec<PlatformId>,
    targets: Vec<TargetId>,
    waypoints: Vec<WaypointsId>,
    agents: Vec<AgentId>,
    bodies: Vec<Body>,
    /// The agents whose bodies the game moves.
    driven: Vec<AgentId>,
}

pub fn play(bytes: &[u8]) {
    let Some((&kind, bytes)) = bytes.split_first() else { return };
    let mut dice = Dice::new(bytes, KINDS[usize::from(kind) % KINDS.len()]);
    let graph = dice.graph();
    _ = graph.create_profile(&dice.profile());
    if dice.byte() < 240 {
        graph.commit().unwrap();
    }
    Game::on(&graph).play(&graph, &mut dice);
}

impl Game {
    pub fn on(graph: &Graph) -> Self {
        let mut game = Self::default();
        for (object, _) in graph.objects() {
            match object {
                Object::Group(id) => game.groups.push(id),
                Object::Profile(id) => game.profiles.push(id),
                Object::Link(id) => game.links.push(id),
                Object::Obstacle(id) => game.obstacles.push(id),
                Object::Area(id) => game.areas.push(id),
                Object::Platform(id) => game.platforms.push(id),
                Object::Waypoints(id) => game.waypoints.push(id),
                Object::Target(id) => game.targets.push(id),
                _ => {}
            }
        }
        game
    }

    pub fn play(&mut self, graph: &Graph, dice: &mut Dice) {
        while !dice.is_spent() {
            _ = self.call(dice.byte() % 8, graph, dice);
        }
    }

    /// Only a choice of zero changes geometry or profiles.
    pub fn call(&mut self, choice: u8, graph: &Graph, dice: &mut Dice) -> Result<()> {
        dice.roams = choice != 0;
        let result = match choice {
            0 => self.build(graph, dice),
            1 => self.place(graph, dice),
            2 => self.ask(graph, dice),
            3 => self.spawn(graph, dice),
            4 | 5 => self.order(graph, dice),
            _ => self.step(graph, dice),
        };
        if choice < 2 {
            assert_eq!(graph.validate(), Ok(()));
        }
        result
    }

    /// The same game, on a graph where its objects have other ids.
    pub fn renamed(&self, names: &Names) -> Self {
        fn all<I: Id + Default>(ids: &[I], names: &Names) -> Vec<I> {
            ids.iter().map(|&id| names.of(id)).collect()
        }
        Self {
            groups: all(&self.groups, names),
            profiles: all(&self.profiles, names),
            links: all(&self.links, names),
            obstacles: all(&self.obstacles, names),
            areas: all(&self.areas, names),
            platforms: all(&self.platforms, names),
            targets: all(&self.targets, names),
            waypoints: all(&self.waypoints, names),
            agents: all(&self.agents, names),
            bodies: self.bodies.iter().map(|&body| Body { agent: names.of(body.agent), ..body }).collect(),
            driven: all(&self.driven, names),
        }
    }

    fn build(&mut self, graph: &Graph, dice: &mut Dice) -> Result<()> {
        match dice.byte() % 12 {
            11 if dice.flag() => {
                let tiles = [(); 2].map(|()| dice.of(&[TileKind::Empty, TileKind::Solid, TileKind::Ladder]));
                graph.set_tiles(dice.flag().then(|| dice.id(&self.groups)), dice.point(), 1, &tiles)
            }
            0 => graph.create_group(0).map(|id| self.groups.push(id)),
            1 => graph.clear_group(dice.id(&self.groups)),
            2 => graph.destroy_group(dice.id(&self.groups)),
            3 if self.profiles.len() < MOST_PROFILES => {
                graph.create_profile(&dice.profile()).map(|id| self.profiles.push(id))
            }
            4 => graph.destroy_profile(dice.id(&self.profiles)),
            5 => graph.save().map(|bytes| drop(Graph::load(&bytes, 1).expect("what was saved loads"))),
            6..9 => graph.commit(),
            _ => add_shape(graph, dice.flag().then(|| dice.id(&self.groups)), dice),
        }
    }

    fn place(&mut self, graph: &Graph, dice: &mut Dice) -> Result<()> {
        let (choice, (min, max), (form, yaw)) = (dice.byte() % 19, dice.corners(), dice.form());
        match choice {
            0 | 1 => {
                use LinkKind::*;
                let (kind, both_ways) = (dice.of(&[Jump, Fall, Climb, Teleport, Custom]), dice.flag());
                let options = LinkOptions { kind, both_ways, ..Default::default() };
                graph.create_link(&options, &dice.points(2)).map(|id| self.links.push(id))
            }
            2 => graph.set_link_enabled(dice.id(&self.links), dice.flag()),
            3 => graph.set_link_cost(dice.id(&self.links), dice.flag().then(|| dice.number())),
            4 => graph.destroy_link(dice.id(&self.links)),
            5 | 6 => {
                let carving = dice.of(&[Carving::WhenStill, Carving::Always, Carving::Never]);
                let options = ObstacleOptions { min, max, form, yaw, carving, ..Default::default() };
                graph.create_obstacle(&options).map(|id| self.obstacles.push(id))
            }
            7 => graph.move_obstacle(dice.id(&self.obstacles), min, max, yaw),
            8 => graph.destroy_obstacle(dice.id(&self.obstacles)),
            9 => {
                let options =
                    AreaOptions { min, max, form, yaw, kind: dice.of(&[0, 1, 2, 255]), ..Default::default() };
                graph.create_area(&options).map(|id| self.areas.push(id))
            }
            10 => graph.move_area(dice.id(&self.areas), min, max, yaw),
            11 => graph.destroy_area(dice.id(&self.areas)),
            12 => {
                let options = PlatformOptions { position: min, width: dice.length(), ..Default::default() };
                let stops = [vec![min], dice.points(0)].concat();
                graph.create_platform(&options, &stops).map(|id| self.platforms.push(id))
            }
            13 => graph.move_platform(dice.id(&self.platforms), min),
            14 => graph.destroy_platform(dice.id(&self.platforms)),
            15 => graph.create_target(min, 0).map(|id| self.targets.push(id)),
            16 => graph.move_target(dice.id(&self.targets), min),
            17 => graph.create_waypoints(&dice.points(0), 0).map(|id| self.waypoints.push(id)),
            _ => match dice.byte() % 3 {
                0 => graph.set_waypoints(dice.id(&self.waypoints), &dice.points(0)),
                1 => graph.destroy_waypoints(dice.id(&self.waypoints)),
                _ => graph.destroy_target(dice.id(&self.targets)),
            },
        }
    }

    fn ask(&self, graph: &Graph, dice: &mut Dice) -> Result<()> {
        let (profile, from, to) = (dice.id(&self.profiles), dice.point(), dice.point());
        let point = match dice.byte() % 11 {
            0 => graph.closest_reachable(profile, from, to)?,
            1 => graph.standable_point(profile, from)?,
            2 => graph.nearest_point(profile, from, dice.number())?.map(|it| it.position),
            3 => graph.raycast(profile, from, to)?.map(|it| it.position),
            4 => graph.nearest_edge(profile, from)?.map(|it| it.position),
            5 => {
                let (center, radius, round_trip) = (Some(to), dice.number(), dice.flag());
                graph.random_point(
                    profile,
                    from,
                    &RandomOptions { center, radius, round_trip, ..Default::default() },
                )?
            }
            6 => graph.nearest_goal(profile, from, &dice.points(0)).map(|_| None)?,
            7 => graph.line_of_sight(from, to).and(graph.can_reach(profile, from, to)).map(|_| None)?,
            8 => {
                _ = (graph.links(profile), graph.spans(profile), graph.polygons(profile), graph.geometry());
                None
            }
            9 => {
                let (min_distance, max_cost, needs_sight) = (dice.number(), dice.number(), dice.flag());
                let options =
                    PlaceOptions { point: to, min_distance, max_cost, needs_sight, ..Default::default() };
                graph.best_place(profile, from, &options)?.map(|it| it.position)
            }
            _ => paths(graph, from, to).first().and_then(|path| Some(path.points.last()?.position)),
        };
        assert!(point.iter().flatten().all(|it| it.is_finite()), "{point:?}");
        Ok(())
    }

    fn spawn(&mut self, graph: &Graph, dice: &mut Dice) -> Result<()> {
        let (position, built_in_mover) = (dice.point(), dice.byte() % 4 < 3);
        let options = AgentOptions { position, built_in_mover, ..Default::default() };
        let agent = graph.create_agent(dice.id(&self.profiles), &options)?;
        self.agents.push(agent);
        self.driven.extend((!built_in_mover).then_some(agent));
        self.targets.push(graph.agent_as_target(agent)?);
        self.bodies.push(Body { agent, position, grounded: true, ..Body::default() });
        graph.request_move(agent, dice.point()).map(drop)
    }

    fn order(&mut self, graph: &Graph, dice: &mut Dice) -> Result<()> {
        let (agent, target) = (dice.id(&self.agents), dice.id(&self.targets));
        match dice.byte() % 24 {
            0 => graph.request_random_move(agent).map(drop),
            1 => graph.set_speed(agent, dice.number()),
            2 => graph.stop(agent, dice.of(&[StopKind::Safe, StopKind::Forced])),
            3 => graph.warp(agent, dice.point()),
            4 => graph.forget_blocks(agent),
            5 => graph.finish_link(agent, dice.flag()),
            6 => graph.confine(agent, dice.flag().then(|| dice.corners())),
            7 => graph.set_mode(agent, dice.of(&[Mode::Patrol, Mode::Idle, Mode::Face, Mode::Approach])),
            8 => graph.move_to(agent, dice.point()),
            9 => graph.face(agent, dice.point()),
            10 => match dice.byte() % 5 {
                0 => graph.keep_distance(agent, target),
                1 => graph.flee(agent, target),
                2 => {
                    let [min_distance, max_distance, flee_distance] = [(); 3].map(|()| dice.number());
                    let tactics =
                        TacticsOptions { min_distance, max_distance, flee_distance, ..Default::default() };
                    graph.set_tactics(agent, &TacticsOptions { needs_sight: dice.flag(), ..tactics })
                }
                3 => graph.set_profile(agent, dice.id(&self.profiles)),
                _ => graph.approach(agent, target),
            },
            11 => graph.set_stop_distance(agent, dice.number()),
            12 => graph.set_gait_speeds(agent, dice.number(), dice.number()),
            13 => {
                let strategy =
                    dice.of(&[PatrolStrategy::Wander, PatrolStrategy::Pace, PatrolStrategy::Waypoints]);
                let (waypoints, radius) = (dice.flag().then(|| dice.id(&self.waypoints)), dice.number());
                let patrol =
                    PatrolOptions { strategy, waypoints, radius, min_pause: 0.0, ..Default::default() };
                graph.set_patrol(agent, &PatrolOptions { ping_pong: dice.flag(), ..patrol })?;
                graph.set_mode(agent, Mode::Patrol)
            }
            14 => {
                let senses = dice.of(&[Senses::Ranges, Senses::Sight, Senses::Game]);
                graph.set_brain(
                    agent,
                    dice.flag().then_some(&BrainOptions { senses, ..Default::default() }),
                )?;
                graph.set_brain_targets(agent, &[target])
            }
            15 => graph.perceive(agent, Some(target), dice.of(&[Perception::Noticed, Perception::Close])),
            16 => graph.alert(agent, dice.point()),
            17 => graph.kill(agent),
            18 => {
                let (avoids, brakes, game_crosses_links) = (dice.flag(), dice.flag(), dice.flag());
                let handling = HandlingOptions {
                    avoids,
                    brakes,
                    game_crosses_links,
                    makes_way: avoids != brakes,
                    spacing: dice.of(&[0.0, 1.0, 1e30]),
                    ..Default::default()
                };
                graph.set_handling(agent, &HandlingOptions { stopping_distance: dice.number(), ..handling })
            }
            19 => graph.destroy_agent(agent).map(|()| self.bodies.retain(|body| body.agent != agent)),
            20 => graph.agent_blocks(agent).and(graph.agent_route(agent, &mut Path::default())),
            21 => {
                // The game's physics may do anything to a body.
                for body in self.bodies.iter_mut().filter(|body| body.agent == agent) {
                    (body.position, body.grounded, body.held) = (dice.point(), dice.flag(), dice.flag());
                }
                Ok(())
            }
            _ => graph.request_move(agent, dice.point()).map(drop),
        }
    }

    fn step(&mut self, graph: &Graph, dice: &mut Dice) -> Result<()> {
        let (dt, one_by_one) =
            (dice.of(&[0.02, 0.02, 0.1, 0.25, 0.0, 1e-30, 1.0, 30.0]), dice.byte() % 4 == 3);
        let mut commands = vec![Command::default(); self.bodies.len()];
        for _ in 0..=dice.byte() % 24 {
            if one_by_one {
                commands = self.bodies.iter().map(|body| graph.tick(body, dt)).collect::<Result<_>>()?;
            } else {
                graph.step(&self.bodies, dt, &mut commands)?;
            }
            for (body, command) in self.bodies.iter_mut().zip(&commands) {
                let numbers = [command.position, command.velocity, command.facing, command.normal];
                assert!(numbers.as_flattened().iter().all(|it| it.is_finite()), "{command:?}");
                let dt = if self.driven.contains(&body.agent) { dt } else { 0.0 };
                body.position =
                    std::array::from_fn(|axis| command.position[axis] + command.velocity[axis] * dt);
                body.velocity = command.velocity;
            }
        }
        Ok(())
    }
}
