//! A warm query and a steady step allocate nothing, through the C functions too.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::mem::MaybeUninit;

use surefoot::ffi::*;

struct Counting;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_once_warm(mut work: impl FnMut()) -> u64 {
    (0..50).for_each(|_| work());
    let before = ALLOCATIONS.get();
    (0..200).for_each(|_| work());
    ALLOCATIONS.get() - before
}

#[track_caller]
fn ok(status: SurefootStatus) {
    assert_eq!(status, SurefootStatus::Ok);
}

/// What a call writes to its output, given that output's size.
#[track_caller]
fn made<T>(call: impl FnOnce(*mut T, u32) -> SurefootStatus) -> T {
    let mut value = MaybeUninit::uninit();
    ok(call(value.as_mut_ptr(), size::<T>()));
    unsafe { value.assume_init() }
}

fn size<T>() -> u32 {
    size_of::<T>() as u32
}

fn at(x: f32) -> SurefootVec3 {
    [x, 0.0, 0.0].into()
}

fn step<const AGENTS: usize>(graph: SurefootGraph, bodies: &mut [SurefootBody; AGENTS]) {
    let mut commands = [SurefootCommand::default(); AGENTS];
    let (body_size, command_size) = (size::<SurefootBody>(), size::<SurefootCommand>());
    let (first, out) = (bodies.as_ptr(), commands.as_mut_ptr());
    ok(unsafe { surefoot_graph_step(graph, first, AGENTS as u32, body_size, 0.02, out, command_size) });
    for (body, command) in bodies.iter_mut().zip(&commands) {
        body.position = command.position;
    }
    let mut event = SurefootEvent::default();
    made(|out, _| unsafe { surefoot_graph_poll_events(graph, &mut event, 1, size::<SurefootEvent>(), out) });
}

/// Floors from 0 to 99, with a gap to jump every 10 m.
fn level() -> (SurefootGraph, SurefootProfile) {
    let options = made(|out, size| unsafe { surefoot_graph_options_default(out, size) });
    let graph = made(|out, _| unsafe { surefoot_graph_create(&options, out) });
    for left in (0..100u8).step_by(10).map(f32::from) {
        ok(surefoot_graph_add_segment(graph, SurefootGroup::default(), at(left), at(left + 9.0), 0));
    }
    ok(surefoot_graph_commit(graph));
    let mut jumper = made(|out, size| unsafe { surefoot_profile_options_default(out, size, 1.0) });
    jumper.jump_height = 2.0;
    (graph, made(|out, _| unsafe { surefoot_profile_create(graph, &jumper, out) }))
}

#[test]
fn a_warm_path_query_allocates_nothing() {
    let (graph, profile) = level();
    let mut points = [SurefootPathPoint::default(); 64];
    let (points, stride) = (points.as_mut_ptr(), size::<SurefootPathPoint>());
    let allocations = allocations_once_warm(|| {
        for (goal, kind) in [(95.0, SurefootPathKind::Complete), (150.0, SurefootPathKind::Partial)] {
            let path = made(|out, size| unsafe {
                surefoot_graph_find_path(graph, profile, at(1.0), at(goal), points, 64, stride, out, size)
            });
            assert_eq!(path.kind, kind);
        }
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_steady_step_allocates_nothing() {
    let (graph, profile) = level();
    let mut options = made(|out, size| unsafe { surefoot_agent_options_default(out, size) });
    (options.position, options.built_in_mover) = (at(1.0), 1);
    let mut bodies = [(); 20].map(|()| {
        let agent = made(|out, _| unsafe { surefoot_agent_create(graph, profile, &options, out) });
        made(|out, _| unsafe { surefoot_agent_request_move(graph, agent, at(95.0), out) });
        SurefootBody { agent, position: options.position, ..Default::default() }
    });
    let allocations = allocations_once_warm(|| step(graph, &mut bodies));
    assert_eq!(allocations, 0);
    assert!(bodies.iter().all(|body| body.position.x > 10.0), "all should be past the first gap: {bodies:?}");
}

#[test]
fn a_hint_after_the_first_solve_allocates_nothing() {
    let options = made(|out, size| unsafe { surefoot_planner_options_default(out, size) });
    let planner = made(|out, _| unsafe { surefoot_planner_create(&options, out) });
    let [x, up, none, effect, forbidden, goal] =
        [c"x", c"up", c"", c"x += 1", c"x == 99", c"x == 50"].map(|text| text.as_ptr());
    unsafe {
        ok(surefoot_planner_add_variable(planner, x, 0, 99, 0));
        ok(surefoot_planner_add_action(planner, up, none, none, effect, 1.0));
        ok(surefoot_planner_add_forbidden(planner, forbidden));
        ok(surefoot_planner_set_goal(planner, goal));
    }
    let allocations = allocations_once_warm(|| {
        for x in 0..100 {
            let hint = made(|out, size| unsafe { surefoot_planner_hint(planner, &x, 1, out, size) });
            assert_eq!(hint.steps as i32, (50 - x).max(0));
        }
    });
    assert_eq!(allocations, 0);
}

/// A floor 60 m square, with a row of pillars across its middle.
fn hall() -> (SurefootGraph, SurefootProfile) {
    let mut options = made(|out, size| unsafe { surefoot_graph_options_default(out, size) });
    options.kind = SurefootGraphKind::Mesh as u32;
    let graph = made(|out, _| unsafe { surefoot_graph_create(&options, out) });
    let add_box = |min: [f32; 3], max: [f32; 3]| {
        ok(surefoot_graph_add_box(graph, SurefootGroup::default(), min.into(), max.into()));
    };
    add_box([0.0, -1.0, 0.0], [60.0, 0.0, 60.0]);
    (0..60u8).step_by(6).map(f32::from).for_each(|z| add_box([30.0, 0.0, z], [31.0, 3.0, z + 1.0]));
    ok(surefoot_graph_commit(graph));
    let person = made(|out, size| unsafe { surefoot_profile_options_person(out, size, 1.0) });
    (graph, made(|out, _| unsafe { surefoot_profile_create(graph, &person, out) }))
}

#[test]
fn warm_mesh_queries_allocate_nothing() {
    let (graph, profile) = hall();
    let mut points = [SurefootPathPoint::default(); 64];
    let (points, stride) = (points.as_mut_ptr(), size::<SurefootPathPoint>());
    let (from, mut found) = ([2.0, 0.0, 6.5].into(), 0);
    let allocations = allocations_once_warm(|| {
        for (x, kind) in [(55.0, SurefootPathKind::Complete), (90.0, SurefootPathKind::Partial)] {
            let to = [x, 0.0, 6.5].into();
            let path = made(|out, size| unsafe {
                surefoot_graph_find_path(graph, profile, from, to, points, 64, stride, out, size)
            });
            assert_eq!(path.kind, kind);
            made(|out, size| unsafe {
                surefoot_graph_raycast(graph, profile, from, to, out, size, &mut found)
            });
            made(|out, size| unsafe {
                surefoot_graph_nearest_edge(graph, profile, from, out, size, &mut found)
            });
            made(|out, size| unsafe {
                surefoot_graph_nearest_point(graph, profile, to, 99.0, out, size, &mut found)
            });
        }
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_steady_step_of_a_crowd_allocates_nothing() {
    let (graph, profile) = hall();
    let mut options = made(|out, size| unsafe { surefoot_agent_options_default(out, size) });
    options.built_in_mover = 1;
    // Two ranks walk through each other, among the pillars.
    let mut bodies: [_; 20] = std::array::from_fn(|index| {
        let (x, goal) = if index % 2 == 0 { (27.0, 58.0) } else { (34.0, 2.0) };
        let z = 20.0 + (index / 2) as f32 * 2.0;
        options.position = [x, 0.0, z].into();
        let agent = made(|out, _| unsafe { surefoot_agent_create(graph, profile, &options, out) });
        made(|out, _| unsafe { surefoot_agent_request_move(graph, agent, [goal, 0.0, z].into(), out) });
        SurefootBody { agent, position: options.position, ..Default::default() }
    });
    assert_eq!(allocations_once_warm(|| step(graph, &mut bodies)), 0);
    let has_crossed = |pair: &[SurefootBody]| pair[0].position.x > 34.0 && pair[1].position.x < 27.0;
    assert!(bodies.chunks(2).all(has_crossed), "the ranks should have passed each other: {bodies:?}");
}

#[test]
fn steady_snapshots_and_rollbacks_allocate_nothing() {
    let (graph, profile) = level();
    let mut options = made(|out, size| unsafe { surefoot_agent_options_default(out, size) });
    options.built_in_mover = 1;
    let mut bodies: [_; 8] = std::array::from_fn(|index| {
        options.position = at(1.0 + index as f32);
        let agent = made(|out, _| unsafe { surefoot_agent_create(graph, profile, &options, out) });
        made(|out, _| unsafe { surefoot_agent_request_move(graph, agent, at(98.0), out) });
        SurefootBody { agent, position: options.position, ..Default::default() }
    });
    let mut bytes = vec![0; 1 << 16];
    let allocations = allocations_once_warm(|| {
        let (first, before) = (bytes.as_mut_ptr(), bodies);
        let count = made(|out, _| unsafe { surefoot_graph_snapshot(graph, first, 1 << 16, out) });
        (0..5).for_each(|_| step(graph, &mut bodies));
        ok(unsafe { surefoot_graph_restore(graph, first, count) });
        made(|out, _| unsafe { surefoot_snapshot_checksum(first, count, out) });
        bodies = before;
        step(graph, &mut bodies);
    });
    assert_eq!(allocations, 0);
    assert!(bodies.iter().all(|body| body.position.x > 15.0), "each should have jumped: {bodies:?}");
}
