//! Agents that meet where there is no room to pass, that stand in a way, or that are after one quarry.

use surefoot::*;

use crate::support::*;

const ARRIVED: Option<Outcome> = Some(Outcome::Arrived);
/// Each acceleration, and whether the built-in mover has the bodies.
const HOSTS: [(f32, bool); 4] = [(f32::INFINITY, true), (8.0, true), (f32::INFINITY, false), (20.0, false)];

fn hosted(graph: Graph, starts: &[Point], (acceleration, built_in_mover): (f32, bool)) -> Game {
    Game::with_mover(graph, &ProfileOptions { acceleration, ..person() }, starts, built_in_mover)
}

/// Plays until every move has ended. Gives the outcomes, and the least distance between any two on the way.
fn finish(game: &mut Game) -> (Vec<Option<Outcome>>, f32) {
    let mut least = f32::INFINITY;
    (game.finish_with(|game| least = least.min(game.separation())), least)
}

/// Two rooms, and between them a corridor for one with up to four bends. The rooms are at its ends.
struct Corridor {
    corners: Vec<Point>,
    width: f32,
}

impl Corridor {
    fn random(random: &mut Random) -> Self {
        let (mut corners, mut z) = (vec![at(0.0, 0.0)], 0.0);
        let mut x = random.between(3.0, 25.0);
        for _ in 0..random.between(0.0, 3.0) as u32 {
            corners.push(at(x, z));
            z += random.between(2.5, 10.0).copysign(random.between(-1.0, 1.0));
            corners.push(at(x, z));
            x += random.between(3.0, 10.0);
        }
        corners.push(at(x, z));
        Self { corners, width: random.between(1.1, 1.8) }
    }

    fn graph(&self) -> Graph {
        let ([x, _, z], half) = (*self.corners.last().unwrap(), self.width / 2.0);
        let range = |a: f32, b: f32| [a.min(b) - half, a.max(b) + half];
        let parts = self.corners.windows(2).map(|it| [range(it[0][0], it[1][0]), range(it[0][2], it[1][2])]);
        let rooms = [[[-10.0, 0.0], [-5.0, 5.0]], [[x, x + 10.0], [z - 5.0, z + 5.0]]];
        floors(&Vec::from_iter(parts.chain(rooms)))
    }

    /// A point in the first or the second room, so far from the corridor's end and so far to the side.
    fn in_room(&self, room: usize, depth: f32, aside: f32) -> Point {
        let [x, _, z] = *self.corners.last().unwrap();
        if room == 0 { at(-depth, aside) } else { at(x + depth, z + aside) }
    }
}

#[test]
fn agents_that_meet_in_a_long_or_bent_corridor_all_arrive() {
    let mut faults = Vec::new();
    // In these, bodies get wedged between the two corners of a bend.
    let wedging = [99, 124, 188, 241, 249, 252];
    let count = 48 * std::env::var("SUREFOOT_SEEDS").map_or(1, |times| times.parse().unwrap());
    for seed in (0..count).chain(wedging) {
        let mut random = Random(seed);
        let (corridor, host) = (Corridor::random(&mut random), HOSTS[seed as usize % 4]);
        let counts = [[1, 1], [1, 1], [2, 1], [3, 3]][seed as usize / 4 % 4];
        let agents = (0..2).flat_map(|room| (0..counts[room]).map(move |place| (room, place as f32)));
        let starts = Vec::from_iter(
            agents.clone().map(|(room, place)| corridor.in_room(room, 2.0 + 1.5 * place, 0.0)),
        );
        let mut game = hosted(corridor.graph(), &starts, host);
        for (index, (room, place)) in agents.enumerate() {
            game.go(index, corridor.in_room(1 - room, 8.0, 2.0 * place - 2.0));
        }
        let (outcomes, least) = finish(&mut game);
        if outcomes.iter().any(|&it| it != ARRIVED)
            || game.time > 60.0
            || least < if host.1 { 0.88 } else { 0.5 }
        {
            faults.push(format!("seed {seed}: {outcomes:?} in {} s, {least} m apart", game.time));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn one_backs_out_of_a_corridor_that_takes_longer_than_the_backstop() {
    let corridor = Corridor { corners: vec![at(0.0, 0.0), at(200.0, 0.0)], width: 1.4 };
    let ends = [0, 1].map(|room| corridor.in_room(room, 4.0, 0.0));
    let mut game = hosted(corridor.graph(), &ends, HOSTS[1]);
    (0..2).for_each(|index| game.go(index, ends[1 - index]));
    assert_eq!(finish(&mut game).0, [ARRIVED; 2]);
}

#[test]
fn one_that_is_cornered_in_a_dead_end_is_let_out_whatever_its_priority() {
    for priority in [10, 50, 90] {
        for side in [-1.0, 1.0] {
            let graph = floors(&[[[-5.0, 5.0], [-5.0, 5.0]], [[-20.0, 20.0], [-0.7, 0.7]]]);
            let mut game = hosted(graph, &[at(19.0 * side, 0.0), at(0.0, 0.0)], HOSTS[1]);
            game.graph
                .set_handling(game.agent(0), &HandlingOptions { priority, ..Default::default() })
                .unwrap();
            game.go(0, at(0.0, 4.0));
            game.go(1, at(19.2 * side, 0.0));
            assert_eq!(finish(&mut game).0, [ARRIVED; 2], "priority {priority} on side {side}");
        }
    }
}

#[test]
fn idle_allies_make_way_in_a_corridor_and_go_back() {
    let mut faults = Vec::new();
    for seed in 0..32 {
        let (corridor, host) = (Corridor::random(&mut Random(100 + seed)), HOSTS[seed as usize % 4]);
        let starts = [corridor.in_room(0, 4.0, 1.0), at(2.5, 0.0), at(1.0, 0.0)];
        let starts = &starts[..if seed % 8 < 4 { 2 } else { 3 }];
        let mut game = hosted(corridor.graph(), starts, host);
        game.go(0, corridor.in_room(1, 7.0, 0.0));
        let ((outcomes, least), time) = (finish(&mut game), game.time);
        game.play(45.0);
        let is_back = starts.len() > 2 || distance(game.bodies[1].position, starts[1]) < 0.1;
        let is_at_rest = game.commands.iter().all(|command| !command.driving);
        if outcomes[0] != ARRIVED || !is_back || !is_at_rest || least < if host.1 { 0.88 } else { 0.5 } {
            faults.push(format!(
                "seed {seed}: {outcomes:?} in {time} s, {least} m apart, {:?}",
                game.bodies[1].position
            ));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_body_that_the_game_moves_is_never_commanded_at_rest_unless_it_has_asked() {
    let corridor = Corridor { corners: vec![at(0.0, 0.0), at(6.0, 0.0)], width: 1.4 };
    for (makes_way, held) in [(false, false), (true, true)] {
        let mut game = hosted(corridor.graph(), &[at(-4.0, 0.0), at(3.0, 0.0)], HOSTS[3]);
        game.graph.set_handling(game.agent(1), &HandlingOptions { makes_way, ..Default::default() }).unwrap();
        game.bodies[1].held = held;
        game.go(0, at(12.0, 0.0));
        let outcomes = game.finish_with(|game| assert!(!game.commands[1].driving && !game.commands[1].stop));
        assert!(outcomes[0] == Some(CROWDED) && game.time < 8.0, "{outcomes:?} after {} s", game.time);
    }
}

#[test]
fn an_idle_ally_makes_way_though_the_physics_never_reports_it_quite_still() {
    let corridor = Corridor { corners: vec![at(0.0, 0.0), at(6.0, 0.0)], width: 1.4 };
    let mut game = hosted(corridor.graph(), &[at(-4.0, 0.0), at(3.0, 0.0)], HOSTS[2]);
    game.go(0, at(12.0, 0.0));
    let outcomes = game.finish_with(|game| game.bodies[1].velocity[0] += 0.001);
    assert_eq!(outcomes[0], ARRIVED);
}

#[test]
fn making_way_starts_no_move_though_the_game_repeats_its_goal() {
    let corridor = Corridor { corners: vec![at(0.0, 0.0), at(6.0, 0.0)], width: 1.4 };
    let mut game = hosted(corridor.graph(), &[at(-8.0, 0.0), at(2.0, 0.0)], HOSTS[3]);
    game.go(0, at(12.0, 0.0));
    game.play_with(15.0, |game| game.go(1, at(3.0, 0.0)));
    let ends = game.events.iter().filter(|event| matches!(event.kind, EventKind::MoveEnded { .. }));
    assert_eq!((ends.count(), game.status(0).last_outcome), (2, ARRIVED));
}

/// Each has 5 m², and is sent to where another started. Those that arrive first stand in the way of the rest.
#[test]
fn bodies_that_the_game_moves_wall_in_nobody() {
    let (mut random, mut spots) = (Random(3), Vec::new());
    while spots.len() < 200 {
        let spot = random.point(15.3);
        spots.extend(spots.iter().all(|&other| distance(other, spot) > 1.2).then_some(spot));
    }
    let mut game = hosted(floors(&[[[-15.8, 15.8]; 2]]), &spots, HOSTS[3]);
    (0..200).for_each(|index| game.go(index, spots[(index + 1) % 200]));
    let outcomes = game.finish_with(|_| {});
    let failed = Vec::from_iter(outcomes.iter().filter(|&&it| it != ARRIVED));
    assert!(failed.is_empty() && game.time < 45.0, "{failed:?} after {} s", game.time);
}

#[test]
fn an_idle_ally_clears_the_far_end_of_a_link() {
    for kind in [LinkKind::Jump, LinkKind::Teleport, LinkKind::Climb] {
        for ally in [at(4.0, 0.0), at(4.5, 0.2), at(3.7, -0.6)] {
            let graph =
                level(&[[[-12.0, -1.0, -6.0], [0.0, 0.0, 6.0]], [[3.0, -1.0, -6.0], [20.0, 0.0, 6.0]]]);
            link(&graph, kind, &[at(-1.0, 0.0), at(4.0, 0.0)]);
            let mut game = Game::new(
                graph,
                &ProfileOptions { acceleration: 8.0, climbs: true, ..person() },
                &[at(-7.0, 0.0), ally],
            );
            game.go(0, at(12.0, 0.0));
            let (outcomes, least) = finish(&mut game);
            assert!(
                outcomes[0] == ARRIVED && least > 0.88,
                "{kind:?} {ally:?}: {outcomes:?}, {least} m apart"
            );
            game.play(4.0);
            assert_near(game.bodies[1].position, ally, 0.05);
        }
    }
}

#[test]
fn a_door_that_stunned_agents_plug_is_a_block_and_the_other_door_is_taken() {
    let one = [at(0.0, 0.0)];
    let three = [at(0.0, -1.4), at(0.2, 0.0), at(-0.1, 1.4)];
    for (half, plugs) in [(0.75, &one[..]), (1.3, &one[..]), (2.5, &three[..])] {
        for (host, walkers) in HOSTS.into_iter().zip([1, 4, 1, 1]) {
            let rooms = [[[-14.0, -3.0], [-9.0, 9.0]], [[3.0, 14.0], [-9.0, 9.0]]];
            let graph =
                floors(&[rooms[0], rooms[1], [[-3.0, 3.0], [-half, half]], [[-3.0, 3.0], [6.0, 8.0]]]);
            let queue = (0..walkers).map(|index| at(-6.0 - 1.5 * index as f32, 0.0));
            let mut game = hosted(graph, &Vec::from_iter(queue.chain(plugs.iter().copied())), host);
            game.bodies[walkers..].iter_mut().for_each(|body| body.held = true);
            // A stunned agent may well have a move.
            game.go(walkers, at(-12.0, -5.0));
            (0..walkers).for_each(|index| game.go(index, at(12.0 - 1.5 * index as f32, 0.0)));
            game.play(if walkers == 1 { 14.0 } else { 30.0 });
            let outcomes = Vec::from_iter((0..walkers).map(|index| game.status(index).last_outcome));
            assert!(
                outcomes.iter().all(|&it| it == ARRIVED),
                "{half} {host:?}: {outcomes:?} at {:?}",
                game.position()
            );
        }
    }
}

#[test]
fn a_short_stun_in_the_only_door_is_waited_out() {
    let corridor = Corridor { corners: vec![at(0.0, 0.0), at(4.0, 0.0)], width: 1.4 };
    let mut game = hosted(corridor.graph(), &[at(-1.0, 0.0), at(2.0, 0.0)], HOSTS[1]);
    game.go(0, at(10.0, 0.0));
    game.finish_with(|game| game.bodies[1].held = game.time < 3.5);
    assert_eq!(game.status(0).last_outcome, ARRIVED);
    assert!(!game.events.iter().any(|event| matches!(event.kind, EventKind::GoalOutOfReach { .. })));
}

#[test]
fn chasers_spread_round_their_quarry_and_give_up_only_when_the_ring_is_full() {
    // With the quarry in the open, and against a wall.
    for (z, stop_distance, room) in [(0.0, 2.0, 8), (0.0, 0.0, 4), (0.0, 4.0, 17), (19.5, 2.0, 5)] {
        for (host, count) in HOSTS.into_iter().zip([room, room, room, room]).chain([(HOSTS[1], 3 * room)]) {
            let line =
                (0..count).map(|index| at(-6.0 - 1.3 * (index / 3) as f32, z - 1.3 * (index % 3) as f32));
            let starts = Vec::from_iter([at(5.0, z)].into_iter().chain(line));
            let mut game = hosted(floors(&[[[-40.0, 20.0], [-20.0, 20.0]]]), &starts, host);
            let quarry = game.graph.agent_as_target(game.agent(0)).unwrap();
            for index in 1..=count {
                game.graph.set_stop_distance(game.agent(index), stop_distance).unwrap();
                game.graph.approach(game.agent(index), quarry).unwrap();
            }
            game.play(20.0);
            let reach = (stop_distance + 0.31).max(1.2);
            let near = game.bodies[1..]
                .iter()
                .filter(|body| distance(body.position, game.position()) < reach)
                .count();
            let has_given_up =
                |event: &Event| matches!(event.kind, EventKind::MoveEnded { outcome: CROWDED, .. });
            let scene = format!("{count} chasers to {stop_distance} m at {z}, {host:?}");
            assert!(near >= room, "{scene}: only {near} are near");
            assert_eq!(game.events.iter().any(has_given_up), count > room, "{scene}");
            assert!(distance(game.position(), starts[0]) < 0.1, "{scene}: the quarry was moved");
        }
    }
}

#[test]
fn an_idle_ally_that_is_driven_into_a_dead_end_goes_back_once_it_is_let_out() {
    for host in HOSTS {
        for (goal, stay) in [(16.0, 1.0), (16.0, 20.0), (19.4, 8.0)] {
            let graph = floors(&[[[-5.0, 5.0], [-5.0, 5.0]], [[0.0, 20.0], [-0.7, 0.7]]]);
            let starts = [at(0.0, 0.0), at(9.0, 0.0)];
            let mut game = hosted(graph, &starts, host);
            game.go(0, at(goal, 0.0));
            finish(&mut game);
            game.play(stay);
            let scene = format!("{host:?}, to {goal} for {stay} s");
            assert!(game.bodies[1].position[0] > 16.0, "{scene}: it made no way");
            assert!(stay < 5.0 || !game.commands[1].driving, "{scene}: it is still pushing");
            game.go(0, at(0.0, 3.0));
            game.play(20.0);
            let position = game.bodies[1].position;
            assert!(distance(position, starts[1]) < 0.1, "{scene}: it is at {position:?}");
        }
    }
}
