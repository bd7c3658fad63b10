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
    const AGENTS: u32 = 20;
    let (graph, profile) = level();
    let mut options = made(|out, size| unsafe { surefoot_agent_options_default(out, size) });
    (options.position, options.built_in_mover) = (at(1.0), 1);
    let mut bodies = [(); AGENTS as usize].map(|()| {
        let agent = made(|out, _| unsafe { surefoot_agent_create(graph, profile, &options, out) });
        made(|out, _| unsafe { surefoot_agent_request_move(graph, agent, at(95.0), out) });
        SurefootBody { agent, position: options.position, ..Default::default() }
    });
    let mut commands = [SurefootCommand::default(); AGENTS as usize];
    let (body_size, command_size) = (size::<SurefootBody>(), size::<SurefootCommand>());

    let allocations = allocations_once_warm(|| unsafe {
        let out = commands.as_mut_ptr();
        ok(surefoot_graph_step(graph, bodies.as_ptr(), AGENTS, body_size, 0.02, out, command_size));
        for (body, command) in bodies.iter_mut().zip(&commands) {
            body.position = command.position;
        }
        let mut event = SurefootEvent::default();
        made(|out, _| surefoot_graph_poll_events(graph, &mut event, 1, size::<SurefootEvent>(), out));
    });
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
