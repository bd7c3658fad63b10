//! The plugin in an app with no window.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use surefoot_bevy::surefoot::{
    Action, EventKind, Graph, GraphKind, GraphOptions, ObstacleOptions, Outcome, ProfileOptions, Reason,
};
use surefoot_bevy::*;

/// An app in which nothing moves bodies.
fn still() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, SurefootPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

fn walking() -> App {
    let walk = |time: Res<Time>, mut enemies: Query<(&mut Transform, &DesiredVelocity)>| {
        enemies
            .iter_mut()
            .for_each(|(mut transform, velocity)| transform.translation += velocity.0 * time.delta_secs());
    };
    let mut app = still();
    app.add_systems(FixedUpdate, walk.after(SurefootSystems));
    app
}

/// A floor from 0 to 10 along x and z.
fn room() -> NavSurface {
    let graph = Graph::new(&GraphOptions { kind: GraphKind::TopDown, ..Default::default() }).unwrap();
    graph
        .add_floor(None, &[&[[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, 10.0], [0.0, 0.0, 10.0]]])
        .unwrap();
    NavSurface::new(graph).unwrap()
}

fn spawn(app: &mut App, at: [f32; 3], behaviour: Behaviour) -> Entity {
    app.world_mut().spawn((NavAgent::default(), Transform::from_translation(at.into()), behaviour)).id()
}

fn play(app: &mut App, seconds: f32) {
    (0..(64.0 * seconds) as u32).for_each(|_| app.update());
}

fn get<T: Component + Copy>(app: &App, entity: Entity) -> T {
    *app.world().get::<T>(entity).unwrap()
}

#[track_caller]
fn assert_at(app: &App, entity: Entity, wanted: [f32; 3]) {
    let at = get::<Transform>(app, entity).translation;
    assert!(at.distance(wanted.into()) < 0.06, "it is at {at}, with {:?}", get::<Goal>(app, entity));
}

#[test]
fn with_no_surface_it_steers_straight_on_xz_and_never_writes_a_transform() {
    let mut app = still();
    let enemy = spawn(&mut app, [0.0, 2.0, 0.0], Behaviour::MoveTo(Vec3::new(30.0, 9.0, 40.0)));
    play(&mut app, 0.2);
    assert!(get::<DesiredVelocity>(&app, enemy).0.abs_diff_eq(Vec3::new(2.4, 0.0, 3.2), 1e-4));
    play(&mut app, 2.0);
    assert_eq!(get::<Transform>(&app, enemy), Transform::from_xyz(0.0, 2.0, 0.0));
    assert_eq!(get::<Goal>(&app, enemy).last_outcome, Some(Outcome::Obstructed(Reason::Blocked)));
    assert_eq!(get::<DesiredVelocity>(&app, enemy).0, Vec3::ZERO);
}

#[test]
fn a_surface_that_comes_and_goes_is_heeded_and_left_as_it_was() {
    let (mut app, room) = (walking(), room());
    let enemy = spawn(&mut app, [1.0, 0.0, 5.0], Behaviour::MoveTo(Vec3::new(20.0, 0.0, 5.0)));
    play(&mut app, 0.5);
    app.insert_resource(room.clone());
    play(&mut app, 5.0);
    assert_at(&app, enemy, [9.5, 0.0, 5.0]);
    app.world_mut().remove_resource::<NavSurface>();
    play(&mut app, 5.0);
    assert_at(&app, enemy, [20.0, 0.0, 5.0]);
    assert_eq!(room.graph().object_count(), 0);
}

#[test]
fn a_move_that_a_new_surface_ends_is_told_then_and_never_again() {
    let (mut app, room) = (walking(), room());
    let ends = |app: &App| {
        let events = app.world().resource::<Messages<NavEvent>>().iter_current_update_messages();
        events.filter(|event| matches!(event.kind, EventKind::MoveEnded { .. })).count()
    };
    app.insert_resource(room.clone());
    spawn(&mut app, [1.0, 0.0, 5.0], Behaviour::MoveTo(Vec3::new(9.0, 0.0, 5.0)));
    play(&mut app, 0.5);
    app.world_mut().remove_resource::<NavSurface>();
    app.update();
    assert_eq!((ends(&app), room.graph().poll_event()), (1, None));
}

#[test]
fn an_agent_goes_on_to_its_point_when_a_door_opens_and_goes_back_when_pushed() {
    let (mut app, room) = (walking(), room());
    let (min, max) = ([5.0, 0.0, -1.0], [6.0, 2.0, 11.0]);
    let door = room.graph().create_obstacle(&ObstacleOptions { min, max, ..Default::default() }).unwrap();
    app.insert_resource(room.clone());
    let enemy = spawn(&mut app, [1.0, 0.0, 5.0], Behaviour::MoveTo(Vec3::new(9.0, 0.0, 5.0)));
    play(&mut app, 3.0);
    assert_at(&app, enemy, [4.5, 0.0, 5.0]);
    room.graph().destroy_obstacle(door).unwrap();
    play(&mut app, 3.0);
    assert_at(&app, enemy, [9.0, 0.0, 5.0]);
    app.world_mut().entity_mut(enemy).insert(Transform::from_xyz(7.0, 0.0, 2.0));
    play(&mut app, 3.0);
    assert_at(&app, enemy, [9.0, 0.0, 5.0]);
}

#[test]
fn a_chase_follows_a_child_in_the_world_waits_while_held_and_ends_with_its_target() {
    let mut app = walking();
    let cart = app.world_mut().spawn(Transform::from_xyz(3.0, 0.0, 0.0)).id();
    let player = app.world_mut().spawn((Transform::from_xyz(0.0, 1.0, 4.0), ChildOf(cart))).id();
    let enemy = spawn(&mut app, [0.0; 3], Behaviour::Chase(player));
    play(&mut app, 3.0);
    assert_at(&app, enemy, [3.0, 0.0, 4.0]);

    app.world_mut().get_mut::<NavBody>(enemy).unwrap().held = true;
    app.world_mut().entity_mut(cart).insert(Transform::from_xyz(50.0, 0.0, 0.0));
    play(&mut app, 1.0);
    assert_at(&app, enemy, [3.0, 0.0, 4.0]);
    app.world_mut().get_mut::<NavBody>(enemy).unwrap().held = false;
    play(&mut app, 1.0);
    assert_eq!(get::<Goal>(&app, enemy).point, Some(Vec3::new(50.0, 0.0, 4.0)));

    app.world_mut().despawn(cart);
    play(&mut app, 0.1);
    assert_eq!((get::<Goal>(&app, enemy).point, get::<DesiredVelocity>(&app, enemy).0), (None, Vec3::ZERO));
}

#[test]
fn what_is_despawned_leaves_only_its_profile_in_the_graph() {
    let (mut app, room) = (walking(), room());
    app.insert_resource(room.clone());
    let route = PatrolRoute::ping_pong([Vec3::new(2.0, 0.0, 2.0), Vec3::new(8.0, 0.0, 2.0)]);
    let guards = [3.0, 6.0].map(|x| spawn(&mut app, [x, 0.0, 8.0], Behaviour::Patrol));
    guards.iter().for_each(|&guard| _ = app.world_mut().entity_mut(guard).insert(route.clone()));
    let chaser = spawn(&mut app, [9.0, 0.0, 9.0], Behaviour::Chase(guards[0]));
    play(&mut app, 1.0);
    assert_eq!(room.graph().object_count(), 6, "three agents, a profile, a route and a target");
    drop(route);
    [guards[0], guards[1], chaser].into_iter().for_each(|entity| _ = app.world_mut().despawn(entity));
    play(&mut app, 0.1);
    assert_eq!(room.graph().object_count(), 1);
}

#[test]
fn bad_input_stops_only_its_own_agent_and_only_until_it_is_mended() {
    let (mut app, goal) = (walking(), Behaviour::MoveTo(Vec3::X * 8.0));
    let [sound, lost, shapeless] = [(); 3].map(|()| spawn(&mut app, [0.0; 3], goal));
    let aimless = spawn(&mut app, [0.0; 3], Behaviour::MoveTo(Vec3::NAN));
    app.world_mut().get_mut::<NavAgent>(shapeless).unwrap().profile.height = -1.0;
    play(&mut app, 0.2);
    app.world_mut().entity_mut(lost).insert(Transform::from_translation(Vec3::NAN));
    play(&mut app, 3.0);
    assert_at(&app, sound, [8.0, 0.0, 0.0]);
    [shapeless, aimless].into_iter().for_each(|entity| assert_at(&app, entity, [0.0; 3]));

    for entity in [lost, shapeless, aimless] {
        app.world_mut().entity_mut(entity).insert((NavAgent::default(), Transform::default(), goal));
    }
    play(&mut app, 3.0);
    [lost, shapeless, aimless].into_iter().for_each(|entity| assert_at(&app, entity, [8.0, 0.0, 0.0]));
}

#[test]
fn a_profile_may_change_more_often_than_a_graph_has_room_for_profiles() {
    let mut app = walking();
    let enemy = spawn(&mut app, [0.0; 3], Behaviour::MoveTo(Vec3::X * 30.0));
    for _ in 0..300 {
        app.world_mut().get_mut::<NavAgent>(enemy).unwrap().profile.run_speed += 0.001;
        app.update();
    }
    play(&mut app, 10.0);
    assert_at(&app, enemy, [30.0, 0.0, 0.0]);
}

#[test]
fn an_enemy_keeps_its_distance_flees_and_keeps_its_move_through_a_change_of_profile() {
    let mut app = walking();
    let player = app.world_mut().spawn(Transform::default()).id();
    let enemy = spawn(&mut app, [1.0, 0.0, 0.0], Behaviour::KeepDistance(player));
    let distance = |app: &App| app.world().get::<Transform>(enemy).unwrap().translation.length();
    play(&mut app, 0.5);
    app.world_mut().get_mut::<NavAgent>(enemy).unwrap().profile.run_speed = 6.0;
    play(&mut app, 0.1);
    assert_eq!(app.world().get::<Goal>(enemy).unwrap().last_outcome, None);
    play(&mut app, 3.0);
    assert!((5.0..=8.0).contains(&distance(&app)));
    app.world_mut().entity_mut(enemy).insert(Behaviour::Flee(player));
    play(&mut app, 3.0);
    assert!(distance(&app) >= 12.0);
}

#[test]
fn a_platformer_with_its_pivot_in_the_middle_jumps_a_gap() {
    let graph = Graph::new(&GraphOptions::default()).unwrap();
    [0.0, 7.0].into_iter().for_each(|x| graph.add_box(None, [x, -1.0, 0.0], [x + 5.0, 0.0, 0.0]).unwrap());
    let fall = |time: Res<Time>, enemy: Single<(&mut Transform, &mut NavBody, &NavCommand)>| {
        let (mut transform, mut body, NavCommand(command)) = enemy.into_inner();
        let own = Vec3::new(command.velocity[0], body.velocity.unwrap_or_default().y, 0.0);
        let velocity = if let Action::Jump(launch) = command.action { launch.into() } else { own };
        let velocity = velocity - Vec3::Y * 25.0 * time.delta_secs();
        let at = transform.translation + velocity * time.delta_secs();
        body.grounded = (0.5..=0.8).contains(&at.y) && !(5.4..6.6).contains(&at.x);
        transform.translation = if body.grounded { at.with_y(0.8) } else { at };
        body.velocity = Some(if body.grounded { velocity.with_y(0.0) } else { velocity });
    };
    let mut app = still();
    app.insert_resource(NavSurface::new(graph).unwrap())
        .add_systems(FixedUpdate, fall.after(SurefootSystems));
    let enemy = spawn(&mut app, [1.0, 0.8, 0.0], Behaviour::MoveTo(Vec3::X * 11.0));
    let jumper = NavAgent::new(ProfileOptions { jump_height: 2.0, ..Default::default() });
    app.world_mut().entity_mut(enemy).insert(jumper.with_feet(Vec3::NEG_Y * 0.8));
    play(&mut app, 5.0);
    assert_at(&app, enemy, [11.0, 0.8, 0.0]);
}

#[test]
fn an_enemy_that_waits_in_a_door_makes_way_only_if_it_asks_to() {
    for (ally, outcome) in [
        (NavAgent::default().making_way(), Outcome::Arrived),
        (NavAgent::default(), Outcome::Obstructed(Reason::Crowded)),
    ] {
        let (mut app, room) = (walking(), room());
        for (min, max) in [([4.5, 0.0, 0.0], [5.5, 2.0, 4.3]), ([4.5, 0.0, 5.7], [5.5, 2.0, 10.0])] {
            room.graph().create_obstacle(&ObstacleOptions { min, max, ..Default::default() }).unwrap();
        }
        app.insert_resource(room);
        let ally = app.world_mut().spawn((ally, Transform::from_xyz(5.0, 0.0, 5.0))).id();
        let enemy = spawn(&mut app, [1.0, 0.0, 5.0], Behaviour::MoveTo(Vec3::new(9.0, 0.0, 8.0)));
        play(&mut app, 10.0);
        assert_eq!(get::<Goal>(&app, enemy).last_outcome, Some(outcome));
        assert_at(&app, ally, [5.0, 0.0, 5.0]);
    }
}

#[test]
fn after_a_rollback_a_wanderer_goes_the_same_way_and_the_recording_plays_again() {
    let (mut app, room) = (walking(), room());
    room.graph().start_recording(&Default::default()).unwrap();
    app.insert_resource(room.clone());
    let enemy = spawn(&mut app, [1.0, 0.0, 5.0], Behaviour::Patrol);
    play(&mut app, 1.0);
    let (saved, transform) = (NavSnapshot::take(app.world_mut()).unwrap(), get::<Transform>(&app, enemy));
    let go_on = |app: &mut App| {
        let chaser = spawn(app, [9.0, 0.0, 9.0], Behaviour::Chase(enemy));
        play(app, 4.0);
        app.world_mut().despawn(chaser);
        (get::<Transform>(app, enemy), NavSnapshot::take(app.world_mut()).unwrap().checksum())
    };
    let first = go_on(&mut app);
    assert!(first.0 != transform && first.1 != saved.checksum());

    assert!(saved.restore(app.world_mut()).unwrap());
    app.world_mut().entity_mut(enemy).insert(transform);
    assert_eq!(go_on(&mut app), first);
    let recording = room.graph().recording().unwrap();
    assert!(surefoot::replay::Replay::open(&recording, 1).unwrap().finish().unwrap().is_none());

    app.world_mut().remove_resource::<NavSurface>();
    play(&mut app, 0.1);
    assert!(!saved.restore(app.world_mut()).unwrap());
}
