//! An edited level answers as a fresh bake does, an edit costs only what it touches, and nobody else notices it.

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use surefoot::*;

use crate::drivers::bakes::paths;
use crate::heap::{allocated, held};
use crate::levels::*;
use crate::plans::{Plan, Thing};

/// All that a graph says of its level, and of some trips on it, line by line.
fn answers(graph: &Graph, plan: &Plan, seed: u64) -> Vec<String> {
    let (mut seeds, mut lines) = (Seeds(seed), Vec::new());
    let mut note = |answer: &dyn Debug| lines.push(format!("{answer:?}"));
    let trips = [(); 12].map(|()| [plan.point(&mut seeds), plan.point(&mut seeds)]);
    for profile in profiles(graph) {
        graph.spans(profile).into_iter().flatten().for_each(|it| note(&(it.from, it.to, it.cost_factor)));
        graph.polygons(profile).into_iter().flatten().for_each(|it| note(&it));
        graph.links(profile).unwrap().into_iter().for_each(|it| note(&(it.kind, it.cost, it.points)));
        trips.iter().for_each(|trip| note(&graph.random_point(profile, trip[0], &RandomOptions::default())));
    }
    trips.into_iter().flat_map(|[from, to]| paths(graph, from, to)).for_each(|path| note(&path));
    lines
}

/// The first line in which two lists differ, from each.
fn difference(a: Vec<String>, b: Vec<String>) -> Option<(String, String)> {
    let ended = |lines: Vec<String>| lines.into_iter().chain(["the end".into()]);
    ended(a).zip(ended(b)).find(|(a, b)| a != b)
}

#[test]
fn after_any_edits_a_graph_answers_as_a_fresh_bake_does() {
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| (0..seeds(2)).map(move |seed| (kind, seed))) {
        let (mut seeds, mut plan) = (Seeds(seed), Plan::new(kind, [96, 48], seed));
        let graph = plan.bake();
        for edit in 0..40 {
            let what = plan.edit(&graph, &mut seeds);
            let [from, to] = [(); 2].map(|()| plan.point(&mut seeds));
            paths(&graph, from, to);
            assert_eq!(graph.validate(), Ok(()), "{kind:?}, seed {seed}, edit {edit}: {what}");
            if edit % 10 == 9 {
                let [own, fresh] = [&graph, &plan.clone().bake()].map(|it| answers(it, &plan, edit));
                assert_eq!(difference(own, fresh), None, "{kind:?}, seed {seed}, by edit {edit}: {what}");
            }
        }
    }
}

#[test]
fn what_is_closest_can_be_reached() {
    for kind in KINDS {
        let (mut seeds, mut plan) = (Seeds(4), Plan::new(kind, [96, 48], 4));
        let graph = plan.bake();
        (0..30).for_each(|_| _ = plan.edit(&graph, &mut seeds));
        for profile in profiles(&graph).into_iter().cycle().take(4000) {
            let [from, to] = [(); 2].map(|()| plan.point(&mut seeds));
            if let Some(closest) = graph.closest_reachable(profile, from, to).unwrap() {
                assert!(
                    graph.can_reach(profile, from, closest).unwrap(),
                    "{kind:?}: {from:?} to {to:?} ends at {closest:?}"
                );
            }
        }
    }
}

/// Every command and event of a game in which doors and rooms come and go. `meanwhile` is run before each step.
fn play(graph: Graph, mut meanwhile: impl FnMut(&Graph, usize)) -> Vec<String> {
    let (mut game, mut log) = (Game::new(graph, 20), Vec::new());
    for step in 0..400 {
        meanwhile(&game.graph, step);
        game.step();
        let commands =
            game.commands.iter().map(|it| format!("{:?}", (it.position, it.velocity, it.activity)));
        let events = std::iter::from_fn(|| game.graph.poll_event());
        log.extend(
            commands.chain(events.map(|it| format!("{:?}", (it.tag, std::mem::discriminant(&it.kind))))),
        );
    }
    log
}

#[test]
fn extra_queries_on_any_thread_change_no_bit() {
    for kind in KINDS {
        let mut seeds = Seeds(9);
        let ask = |graph: &Graph, _| {
            let trips = [(); 2].map(|()| [seeds.point(3), seeds.point(3)]);
            thread::scope(|scope| {
                trips.into_iter().for_each(|[from, to]| _ = scope.spawn(move || paths(graph, from, to)))
            });
        };
        assert_eq!(
            difference(play(furnished(kind, 1, 2), ask), play(furnished(kind, 1, 2), |_, _| {})),
            None,
            "{kind:?}"
        );
    }
}

#[test]
fn a_far_edit_changes_no_command_and_no_event() {
    const FAR: f32 = 600.0;
    for kind in KINDS {
        let with_far_room = || {
            let graph = furnished(kind, 1, 2);
            add_room(&graph, None, FAR);
            graph.commit().unwrap();
            graph
        };
        let (mut seeds, mut things) = (Seeds(2), Vec::<Thing>::new());
        let edit = |graph: &Graph, step: usize| {
            if step % 2 == 1 {
                return things.drain(..).for_each(|thing| thing.remove(graph));
            }
            let [x, y, z] = seeds.point(1);
            things.push(Thing::any(kind, [FAR + x, y, z], &mut seeds).add(graph));
        };
        assert_eq!(
            difference(play(with_far_room(), edit), play(with_far_room(), |_, _| {})),
            None,
            "{kind:?}"
        );
    }
}

/// Whatever an edit builds it has to allocate, so bytes count its work, and count the same on every run.
#[test]
fn the_work_of_an_edit_does_not_grow_with_the_level() {
    for kind in KINDS {
        let work = |size: [usize; 2]| {
            let (graph, near) = (Plan::new(kind, size, 5).bake(), Plan::new(kind, [40, 30], 5));
            let edits = || {
                let mut seeds = Seeds(5);
                for _ in 0..24 {
                    let at @ [x, y, z] = near.point(&mut seeds);
                    let thing = Thing::any(kind, at, &mut seeds).add(&graph);
                    paths(&graph, at, [x + 1.0, y, z]);
                    thing.remove(&graph);
                }
            };
            // The first time, the paths also work out tables that no edit has touched.
            edits();
            allocated(edits)
        };
        // In side view an edit also touches each fall that passes it, from however high, so both are as tall.
        let small = [96, if kind == GraphKind::Side { 288 } else { 96 }];
        let [small, large] = [small, [if kind == GraphKind::TopDown { 960 } else { 480 }, 288]].map(work);
        assert!(large < 3 * small, "{kind:?}: {large} bytes on the large level, and {small} on the small");
    }
}

#[test]
fn refilling_a_group_with_the_same_shapes_bakes_nothing() {
    for kind in KINDS {
        let graph = furnished(kind, 1, 1);
        let group = graph.create_group(0).unwrap();
        add_room(&graph, Some(group), ROOM);
        graph.commit().unwrap();
        graph.clear_group(group).unwrap();
        add_room(&graph, Some(group), ROOM);
        assert_eq!(allocated(|| graph.commit().unwrap()), 0, "{kind:?}");
    }
}

#[test]
fn profiles_that_differ_only_in_speed_share_one_mesh() {
    for kind in [GraphKind::Mesh, GraphKind::TopDown] {
        let graph = empty(kind, 1);
        (0..20).for_each(|room| add_room(&graph, None, room as f32 * ROOM));
        graph.commit().unwrap();
        let bytes = [3.0, 5.0].map(|run_speed| {
            held(|| _ = graph.create_profile(&ProfileOptions { run_speed, ..ProfileOptions::person(1.0) }))
        });
        assert!(5 * bytes[1] < bytes[0], "{kind:?}: {bytes:?}");
    }
}

#[test]
fn edits_made_during_a_commit_on_another_thread_are_all_in_what_it_publishes() {
    for kind in KINDS {
        let (mut seeds, mut plan) = (Seeds(6), Plan::new(kind, [160, 64], 6));
        let (graph, is_done) = (plan.fill(), AtomicBool::new(false));
        thread::scope(|scope| {
            scope.spawn(|| {
                graph.commit().unwrap();
                is_done.store(true, Ordering::Relaxed);
            });
            while !is_done.load(Ordering::Relaxed) {
                plan.place(&graph, &mut seeds);
                thread::sleep(std::time::Duration::from_millis(1));
            }
        });
        assert_eq!(graph.validate(), Ok(()));
        let [own, fresh] = [&graph, &plan.clone().bake()].map(|it| answers(it, &plan, 1));
        assert_eq!(difference(own, fresh), None, "{kind:?}");
    }
}

#[test]
fn set_tiles_must_fit_a_grid_of_their_group_and_outlive_saving() {
    let (graph, solid) = (empty(GraphKind::Side, 1), [TileKind::Solid; 4]);
    let (group, profile) = (graph.create_group(0).unwrap(), graph.create_profile(&jumper()).unwrap());
    graph
        .add_tiles(Some(group), &TileOptions { columns: 4, ..Default::default() }, &[solid; 3].concat())
        .unwrap();
    graph.commit().unwrap();
    let refusal =
        |group, first, columns| graph.set_tiles(group, first, columns, &solid).unwrap_err().to_string();
    assert!(refusal(None, [0.5, 0.5, 0.0], 2).contains("no tile grid of this group"));
    assert!(refusal(Some(group), [3.5, 0.5, 0.0], 2).contains("from column 3 and row 0 do not fit"));
    assert!(refusal(Some(group), [0.5, 0.5, 0.0], 3).contains("whole rows"));
    assert_eq!(graph.standable_point(profile, [2.0, 3.0, 0.0]), Ok(Some([2.0, 3.0, 0.0])));

    let loaded = Graph::load(&graph.save().unwrap(), 1).unwrap();
    let (Object::Group(group), _) = loaded.objects()[0] else { panic!("the group is listed first") };
    loaded.set_tiles(Some(group), [1.5, 2.5, 0.0], 2, &[TileKind::Empty; 2]).unwrap();
    loaded.commit().unwrap();
    assert_eq!(loaded.standable_point(profiles(&loaded)[0], [2.0, 3.0, 0.0]), Ok(Some([2.0, 2.0, 0.0])));
}

#[test]
fn a_path_from_a_seam_is_as_good_as_from_beside_it() {
    let mut plan = Plan::new(GraphKind::TopDown, [96, 96], 3);
    let (graph, mut seeds) = (plan.bake(), Seeds(3));
    (0..20).for_each(|_| plan.place(&graph, &mut seeds));
    for (seam, axis) in [32.0, 64.0].into_iter().cycle().zip([0, 0, 2, 2].into_iter().cycle()).take(2000) {
        let [mut from, to] = [(); 2].map(|()| plan.point(&mut seeds));
        let costs = [0.0, -0.001, 0.001].map(|aside| {
            from[axis] = seam + aside;
            let stands = graph.standable_point(profiles(&graph)[0], from).unwrap() == Some(from);
            if stands { paths(&graph, from, to)[0].cost } else { f32::NAN }
        });
        let is_worse = costs[1..].iter().all(|beside| costs[0] > 1.02 * beside + 0.01);
        assert!(!is_worse, "from {from:?} to {to:?}: {costs:?}");
    }
}
