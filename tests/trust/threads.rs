//! Threads that query, edit, step and destroy one graph at once. `scripts/soak` runs it under ThreadSanitizer.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use surefoot::ffi::{SurefootGraph, SurefootStatus, lend_graph, surefoot_graph_destroy, surefoot_graph_load};
use surefoot::*;

use crate::drivers::bakes::paths;
use crate::levels::*;

fn step_a_crowd(graph: &Graph) {
    let (profile, mut seeds) = (profiles(graph)[0], Seeds(5));
    let spawn = |_| {
        let options = AgentOptions { position: seeds.point(1), built_in_mover: true, ..Default::default() };
        let agent = graph.create_agent(profile, &options).unwrap();
        graph.move_to(agent, seeds.point(2)).unwrap();
        Body { agent, position: options.position, ..Body::default() }
    };
    let bodies: Vec<Body> = (0..300).map(spawn).collect();
    let mut commands = vec![Command::default(); bodies.len()];
    (0..4).for_each(|_| graph.step(&bodies, 0.05, &mut commands).unwrap());
    bodies.iter().for_each(|body| graph.destroy_agent(body.agent).unwrap());
}

fn swap_a_room(graph: &Graph) {
    let group = graph.create_group(0).unwrap();
    add_room(graph, Some(group), ROOM);
    // Destroying the graph cancels a bake.
    assert!(graph.commit().err().is_none_or(|error| error.kind() == ErrorKind::Cancelled));
    graph.destroy_group(group).unwrap();
}

fn swing_a_door(graph: &Graph) {
    let door = ObstacleOptions { min: [20.0, 0.0, 2.0], max: [21.0, 2.0, 9.0], ..Default::default() };
    let door = graph.create_obstacle(&door).unwrap();
    _ = (graph.poll_event(), graph.save());
    graph.destroy_obstacle(door).unwrap();
}

#[test]
fn one_graph_is_queried_edited_stepped_and_destroyed_at_once() {
    let query = |graph: &Graph| assert_eq!(paths(graph, [1.0, 0.0, 1.0], [38.0, 0.0, 9.0]).len(), 3);
    let jobs: [fn(&Graph); 5] = [query, query, step_a_crowd, swap_a_room, swing_a_door];
    for kind in KINDS {
        let (bytes, mut graph) = (furnished(kind, 1, 1).save().unwrap(), SurefootGraph::default());
        let loaded = unsafe { surefoot_graph_load(bytes.as_ptr(), bytes.len() as u32, 2, &raw mut graph) };
        assert_eq!(loaded, SurefootStatus::Ok);
        let rounds = jobs.map(|_| AtomicUsize::new(0));
        thread::scope(|scope| {
            let work = |(job, rounds): (fn(&Graph), &AtomicUsize)| {
                while lend_graph(graph, job).is_some() {
                    rounds.fetch_add(1, Ordering::Relaxed);
                    thread::yield_now();
                }
            };
            let workers: Vec<_> =
                jobs.into_iter().zip(&rounds).map(|it| scope.spawn(move || work(it))).collect();
            let is_done = || rounds.iter().all(|rounds| rounds.load(Ordering::Relaxed) >= 6);
            while !is_done() && !workers.iter().any(|worker| worker.is_finished()) {
                thread::yield_now();
            }
            assert_eq!(surefoot_graph_destroy(graph), SurefootStatus::Ok);
            assert!(is_done(), "a call panicked");
        });
    }
}
