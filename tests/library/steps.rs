//! Stepping many agents, and the queue of events.

use surefoot::*;

use crate::support::*;

fn crowd(options: &GraphOptions, count: usize) -> (Graph, Vec<Body>) {
    let graph = Graph::new(options).unwrap();
    add_boxes(&graph, None, &[floor(0.0, 70.0)]);
    Random(3).fill(&graph, None, 40, true);
    graph.commit().unwrap();
    let profile = graph.create_profile(&jumper(3.0)).unwrap();
    let body = |tag| {
        let position = graph
            .random_point(profile, at(1.0, 0.0), &RandomOptions { seed: tag, ..Default::default() })
            .unwrap()
            .unwrap();
        let agent = graph
            .create_agent(
                profile,
                &AgentOptions { position, built_in_mover: true, tag, ..Default::default() },
            )
            .unwrap();
        graph.set_mode(agent, Mode::Patrol).unwrap();
        Body { agent, position, ..Body::default() }
    };
    let bodies = (0..count as u64).map(body).collect();
    (graph, bodies)
}

fn step(graph: &Graph, bodies: &mut [Body], dt: f32) -> Vec<Command> {
    let mut commands = vec![Command::default(); bodies.len()];
    graph.step(bodies, dt, &mut commands).unwrap();
    bodies.iter_mut().zip(&commands).for_each(|(body, command)| body.position = command.position);
    commands
}

#[test]
fn the_same_calls_give_the_same_bits_whatever_the_ids_and_steps_of_no_length() {
    let play = |seed: u64, pauses: bool| {
        let (graph, mut bodies) = crowd(&GraphOptions { seed, ..Default::default() }, 10);
        for _ in 0..1000 {
            step(&graph, &mut bodies, DT);
            if pauses {
                assert!(
                    step(&graph, &mut bodies, 0.0)
                        .iter()
                        .all(|command| !matches!(command.action, Action::Jump(_)))
                );
            }
        }
        bodies.iter().map(|body| body.position).collect::<Vec<_>>()
    };
    assert_eq!(play(1, false), play(1, true));
    assert_ne!(play(1, false), play(2, false));
}

#[test]
fn an_agent_that_is_left_out_is_paused() {
    let (graph, mut bodies) = crowd(&GraphOptions::default(), 2);
    (0..10).for_each(|_| _ = step(&graph, &mut bodies, DT));
    let before = graph.agent_status(bodies[0].agent).unwrap();
    (0..2000).for_each(|_| _ = step(&graph, &mut bodies[1..], DT));
    assert!(before.is_moving);
    assert_eq!(graph.agent_status(bodies[0].agent).unwrap(), before);
}

#[test]
fn a_small_budget_serves_agents_a_few_at_a_time_in_turn() {
    let (graph, mut bodies) = crowd(&GraphOptions { plan_budget: 50, ..Default::default() }, 60);
    let served = |bodies: &[Body]| -> Vec<bool> {
        bodies.iter().map(|body| graph.agent_status(body.agent).unwrap().searches > 0).collect()
    };
    step(&graph, &mut bodies, DT);
    assert!((1..5).contains(&served(&bodies).iter().filter(|&&is_served| is_served).count()));
    // The first agent asks anew in every step, and still nobody starves.
    for round in 0..150 {
        graph.request_move(bodies[0].agent, at((round % 2 * 60) as f32, 30.0)).unwrap();
        step(&graph, &mut bodies, DT);
    }
    assert_eq!(served(&bodies), [true; 60]);
}

fn cancel_a_move_of_each(graph: &Graph, bodies: &[Body]) {
    for body in bodies {
        graph.request_move(body.agent, at(5.0, 0.0)).unwrap();
        graph.stop(body.agent, StopKind::Safe).unwrap();
    }
}

#[test]
fn a_queue_that_is_not_polled_keeps_the_newest_events_and_says_how_many_it_lost() {
    let (graph, bodies) = crowd(&GraphOptions { event_capacity: 3, ..Default::default() }, 10);
    cancel_a_move_of_each(&graph, &bodies);
    (0..2).for_each(|_| _ = step(&graph, &mut [], DT));
    assert!(matches!(graph.poll_event().unwrap().kind, EventKind::Overflow { lost: 7, .. }));
    assert_eq!(
        std::iter::from_fn(|| graph.poll_event()).map(|event| event.tag).collect::<Vec<_>>(),
        [7, 8, 9]
    );
    assert_eq!(graph.agent_status(bodies[0].agent).unwrap().last_outcome, Some(Outcome::Cancelled));
}

#[test]
fn the_end_of_a_move_is_never_dropped_for_a_game_that_polls_after_each_step() {
    for threads in [1, 2] {
        let (graph, mut bodies) =
            crowd(&GraphOptions { event_capacity: 3, threads, ..Default::default() }, 250);
        cancel_a_move_of_each(&graph, &bodies);
        bodies.iter().for_each(|body| _ = graph.request_move(body.agent, body.position).unwrap());
        let mut ends = Vec::new();
        for _ in 0..20 {
            step(&graph, &mut bodies, DT);
            let events = std::iter::from_fn(|| graph.poll_event());
            ends.extend(
                events.filter(|event| matches!(event.kind, EventKind::MoveEnded { .. })).map(|it| it.tag),
            );
        }
        assert_eq!(ends, [Vec::from_iter(0..250), Vec::from_iter(0..250)].concat());
    }
}

#[test]
fn waiting_for_the_planner_is_not_a_lack_of_progress() {
    let rules = Rules { backstop_time: 1.0, ..Rules::default() };
    let (graph, mut bodies) = crowd(&GraphOptions { plan_budget: 1, rules, ..Default::default() }, 20);
    (0..100).for_each(|_| _ = step(&graph, &mut bodies, DT));
    let last = graph.agent_status(bodies[19].agent).unwrap();
    assert_eq!((last.searches, last.activity, last.last_outcome), (0, Activity::Planning, None));
}

#[test]
fn a_body_that_leaves_the_accepted_range_ends_its_own_move_and_fails_no_step() {
    let (graph, mut bodies) = crowd(&GraphOptions::default(), 1);
    let profile = graph.create_profile(&jumper(0.0)).unwrap();
    let agent = graph.create_agent(profile, &AgentOptions::default()).unwrap();
    graph.request_move(agent, at(5.0, 0.0)).unwrap();
    bodies.push(Body { agent, position: at(0.0, -3e7), velocity: at(0.0, -2e5), ..Body::default() });
    let start = bodies[0].position;
    (0..20).for_each(|_| assert!(!step(&graph, &mut bodies, DT)[1].driving));
    assert_eq!(graph.agent_status(agent).unwrap().last_outcome, Some(Outcome::Obstructed(Reason::OffGraph)));
    assert_ne!(bodies[0].position, start);
}
