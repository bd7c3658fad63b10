//! Two guards share a patrol round a wall. One then chases a player, who hides in a vault.
//!
//! It needs no window, prints how each move ends, and is also a test.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use surefoot_bevy::surefoot::{EventKind, Graph, GraphKind, GraphOptions, Outcome, Reason};
use surefoot_bevy::*;

const WALL: [[f32; 3]; 2] = [[9.0, 0.0, 0.0], [11.0, 2.0, 14.0]];

/// A yard with a wall that juts into it, and a vault that no floor leads to.
fn yard() -> surefoot::Result<NavSurface> {
    let graph = Graph::new(&GraphOptions { kind: GraphKind::TopDown, ..Default::default() })?;
    for [left, right] in [[0.0, 20.0], [24.0, 28.0]] {
        graph.add_floor(
            None,
            &[&[[left, 0.0, 0.0], [right, 0.0, 0.0], [right, 0.0, 20.0], [left, 0.0, 20.0]]],
        )?;
    }
    graph.add_box(None, WALL[0], WALL[1])?;
    NavSurface::new(graph)
}

/// The game's own movement.
fn walk(time: Res<Time>, mut guards: Query<(&mut Transform, &DesiredVelocity)>) {
    for (mut transform, velocity) in &mut guards {
        transform.translation += velocity.0 * time.delta_secs();
        let at = transform.translation;
        assert!(
            at.distance(at.clamp(WALL[0].into(), WALL[1].into())) > 0.4,
            "a guard is in the wall, at {at}"
        );
    }
}

/// The waypoints that a guard has got to.
#[derive(Component, Default)]
struct Visited(Vec<u32>);

fn tell(mut events: MessageReader<NavEvent>, mut guards: Query<(&Name, &mut Visited)>) {
    for event in events.read() {
        let Ok((name, mut visited)) = guards.get_mut(event.entity) else { continue };
        match event.kind {
            EventKind::MoveEnded { outcome, .. } => println!("{name}: {outcome:?}"),
            EventKind::WaypointSettled { index, outcome: Outcome::Arrived, .. } => visited.0.push(index),
            _ => {}
        }
    }
}

fn play(app: &mut App, seconds: u32) {
    (0..64 * seconds).for_each(|_| app.update());
}

fn main() -> surefoot::Result<()> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, SurefootPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(yard()?)
        .add_systems(FixedUpdate, (walk, tell).after(SurefootSystems));

    let route = PatrolRoute::looping([Vec3::new(3.0, 0.0, 3.0), Vec3::new(17.0, 0.0, 3.0)]);
    let guards = [("Ash", 5.0), ("Birch", 15.0)].map(|(name, x)| {
        let body = (Name::new(name), Transform::from_xyz(x, 0.0, 6.0), Visited::default());
        app.world_mut().spawn((body, NavAgent::default(), Behaviour::Patrol, route.clone())).id()
    });
    play(&mut app, 50);
    for guard in guards {
        assert!(app.world().get::<Visited>(guard).is_some_and(|visited| visited.0.starts_with(&[0, 1, 0])));
    }

    let player = app.world_mut().spawn(Transform::from_xyz(26.0, 0.0, 10.0)).id();
    app.world_mut().entity_mut(guards[0]).insert(Behaviour::Chase(player));
    play(&mut app, 15);
    let goal = app.world().get::<Goal>(guards[0]).expect("an agent has a goal");
    assert_eq!(goal.last_outcome, Some(Outcome::Obstructed(Reason::Unreachable)));
    assert_eq!(goal.closest_reachable, Some(Vec3::new(19.5, 0.0, 10.0)));
    Ok(())
}

#[test]
fn the_guards_patrol_and_the_chaser_says_why_it_stopped() {
    main().unwrap();
}
