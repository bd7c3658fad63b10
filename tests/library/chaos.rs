//! Random orders, holds, knock-backs and edits for 100,000 steps, with the promises checked throughout.

use surefoot::*;

use crate::support::*;

const STEPS: u32 = 100_000;
/// Five runs of the backstop, and the longest trip in the level.
const LONGEST_MOVE: f32 = 160.0;

/// One enemy, and what has been seen of it.
struct Enemy {
    body: Body,
    held_for: f32,
    last_ended: MoveId,
    /// The move that it is on, that move's goal, and the seconds that it has been free to get there.
    current: (MoveId, Option<Point>, f32),
    /// Where the last step left it, and for how long it has been stuck there against its commands.
    left_at: Point,
    push: f32,
    searches: u64,
}

struct Chaos {
    graph: Graph,
    random: Random,
    enemies: Vec<Enemy>,
    crates: Vec<Rect>,
    door: ObstacleId,
    gate: LinkId,
    room: GroupId,
    waypoints: WaypointsId,
}

impl Chaos {
    fn new() -> Self {
        let mut random = Random(8);
        let walls = [floor(-6.0, 86.0), [-6.0, 0.0, -5.0, 40.0], [85.0, 0.0, 86.0, 40.0]];
        let graph = level_with(&walls, |graph| random.fill(graph, None, 40, true));
        let profiles = [
            ProfileOptions::default(),
            ProfileOptions { climbs: true, drops_through: true, ..jumper(3.0) },
            ProfileOptions {
                acceleration: 25.0,
                air_acceleration: 10.0,
                jump_windup: 0.2,
                run_speed: 6.0,
                ..jumper(3.5)
            },
            ProfileOptions { flies: true, ..ProfileOptions::default() },
            ProfileOptions { crawls: true, ..ProfileOptions::default() },
        ];
        let profiles = profiles.map(|profile| graph.create_profile(&profile).unwrap());
        let enemy = |tag: u64| {
            let options =
                AgentOptions { position: at(-3.0, 0.0), built_in_mover: true, tag, ..Default::default() };
            let agent = graph.create_agent(profiles[tag as usize % profiles.len()], &options).unwrap();
            let body = Body { agent, position: options.position, ..Body::default() };
            Enemy {
                body,
                held_for: 0.0,
                last_ended: 0,
                current: (0, None, 0.0),
                left_at: options.position,
                push: 0.0,
                searches: 0,
            }
        };
        Self {
            enemies: (0..10).map(enemy).collect(),
            crates: (0..4).map(|_| random.rect(2.0, 5.0)).collect(),
            door: obstacle(&graph, [30.0, 0.0, 31.0, 4.0]),
            gate: link(&graph, LinkKind::Teleport, &[at(-2.0, 0.0), at(82.0, 0.0)]),
            room: graph.create_group(0).unwrap(),
            waypoints: graph.create_waypoints(&[at(0.0, 0.0), at(20.0, 0.0)], 0).unwrap(),
            graph,
            random,
        }
    }

    fn disturb(&mut self) -> Result<()> {
        let Self { graph, random, enemies, .. } = self;
        let (index, point, rect) = (random.below(enemies.len()), random.point(), random.rect(2.0, 5.0));
        let target = graph.agent_as_target(enemies[(index + 1 + random.below(9)) % 10].body.agent)?;
        let (agent, enemy) = (enemies[index].body.agent, &mut enemies[index].body);
        let strategy =
            [PatrolStrategy::Wander, PatrolStrategy::Pace, PatrolStrategy::Waypoints][random.below(3)];
        match random.below(20) {
            0..=2 => graph.request_move(agent, point).map(drop),
            3 | 4 => graph.move_to(agent, point),
            5 => graph.approach(agent, target),
            6 => graph.face(agent, point),
            7 | 8 => {
                graph.set_patrol(
                    agent,
                    &PatrolOptions {
                        strategy,
                        waypoints: Some(self.waypoints),
                        min_pause: 0.0,
                        ..Default::default()
                    },
                )?;
                graph.set_mode(agent, Mode::Patrol)
            }
            9 => graph.stop(agent, [StopKind::Safe, StopKind::Forced][random.below(2)]),
            10 => {
                enemies[index].held_for = random.between(0.0, 2.0);
                Ok(())
            }
            11 | 12 => {
                let knocked = at(
                    enemy.position[0] + random.between(-2.0, 2.0),
                    enemy.position[1] + random.between(0.0, 2.0),
                );
                enemy.position = at(knocked[0].clamp(-4.0, 84.0), knocked[1].max(0.0));
                Ok(())
            }
            13 => {
                enemy.position = at(point[0], 22.0);
                graph.warp(agent, enemy.position)
            }
            14 => graph.move_obstacle(self.door, at(rect[0], rect[1]), at(rect[2], rect[3]), 0.0),
            15 => graph.set_link_enabled(self.gate, random.below(2) == 0),
            16 => graph
                .set_waypoints(self.waypoints, &[point, random.point(), at(rect[0], 0.0)][..random.below(4)]),
            17 => {
                graph.set_brain_targets(agent, &[target])?;
                graph.set_brain(agent, (random.below(2) == 0).then(BrainOptions::default).as_ref())
            }
            18 if random.below(8) == 0 => {
                graph.clear_group(self.room)?;
                random.fill(graph, Some(self.room), 2, true);
                graph.commit()
            }
            _ => {
                self.crates[random.below(4)] = [rect[0], 0.0, rect[2], 2.0];
                Ok(())
            }
        }
    }

    fn step(&mut self, step: u32, outcomes: &mut Vec<Outcome>) {
        for enemy in &mut self.enemies {
            enemy.body.held = enemy.held_for > 0.0;
            enemy.held_for -= DT;
        }
        let bodies: Vec<Body> = self.enemies.iter().map(|enemy| enemy.body).collect();
        let mut commands = vec![Command::default(); bodies.len()];
        self.graph.step(&bodies, DT, &mut commands).unwrap();

        while let Some(event) = self.graph.poll_event() {
            if let EventKind::MoveEnded { id, outcome, .. } = event.kind {
                let enemy = &mut self.enemies[event.tag as usize];
                assert_eq!(id, enemy.last_ended + 1, "step {step}: moves end in order, once each");
                enemy.last_ended = id;
                outcomes.extend((!outcomes.contains(&outcome)).then_some(outcome));
            }
        }
        for (enemy, command) in self.enemies.iter_mut().zip(commands) {
            enemy.check(&self.graph, &command, &self.crates, step);
        }
    }
}

impl Enemy {
    fn check(&mut self, graph: &Graph, command: &Command, crates: &[Rect], step: u32) {
        let status = graph.agent_status(self.body.agent).unwrap();
        let scene = || format!("step {step}: {status:?}, {command:?}");
        assert_eq!(status.move_id, self.last_ended + u64::from(status.is_moving), "{}", scene());
        assert!(!(self.body.held && (command.driving || command.stop)), "{}", scene());

        let is_same = (status.move_id, status.goal) == (self.current.0, self.current.1) && status.is_moving;
        self.current = (
            status.move_id,
            status.goal,
            if is_same { self.current.2 + DT * f32::from(!self.body.held) } else { 0.0 },
        );
        assert!(self.current.2 < LONGEST_MOVE, "{}", scene());

        let before = self.body.position;
        self.body.position = stop_at_crates(crates, [0.8, 1.6], before, command.position);
        let wanted = command.velocity[0].abs();
        // Any faster, and it would be making the progress that the rules ask for.
        let is_pushing =
            wanted > 0.1 && distance(self.left_at, self.body.position) < (0.1 * wanted).min(0.1) * DT;
        self.left_at = self.body.position;
        self.push = if is_pushing { self.push + DT } else { 0.0 };
        assert!(self.push <= 0.7, "{}", scene());

        if step.is_multiple_of(100) {
            assert!(status.searches - self.searches <= 12, "over 12 searches in 2 s at {}", scene());
            self.searches = status.searches;
        }
    }
}

#[test]
fn every_move_ends_once_and_nobody_pushes_or_searches_without_bound() {
    let (mut chaos, mut outcomes) = (Chaos::new(), Vec::new());
    for step in 0..STEPS {
        // Storms of orders take turns with calms, in which moves run their course.
        if chaos.random.below(if step / 5000 % 2 == 0 { 4 } else { 100 }) == 0 {
            chaos.disturb().unwrap();
        }
        chaos.step(step, &mut outcomes);
    }
    for outcome in
        [Outcome::Arrived, Outcome::Cancelled, UNREACHABLE, BLOCKED, Outcome::Obstructed(Reason::LinkFailed)]
    {
        assert!(outcomes.contains(&outcome), "no move ended as {outcome:?}");
    }
}
