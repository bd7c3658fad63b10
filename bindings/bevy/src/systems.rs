//! One fixed step: entities join and leave, orders go in, commands and events come out.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use bevy_transform::helper::TransformHelper;
use surefoot::{Body, Command, Graph};

use crate::roster::Roster;
use crate::{
    Behaviour, DesiredVelocity, Goal, NavAgent, NavBody, NavCommand, NavDrive, NavEvent, NavSurface,
    PatrolRoute,
};

/// A `GlobalTransform` is only as fresh as the last frame, and a frame may have several fixed steps.
fn position(transforms: &TransformHelper, entity: Entity) -> Option<Vec3> {
    transforms.compute_global_transform(entity).ok().map(|it| it.translation())
}

pub(crate) fn enrol(
    mut roster: ResMut<Roster>,
    surface: Option<Res<NavSurface>>,
    time: Res<Time<Fixed>>,
    agents: Query<(Entity, &NavAgent)>,
    transforms: TransformHelper,
    mut events: MessageWriter<NavEvent>,
) {
    if !roster.is_on(surface.as_deref()) {
        roster.dismiss(|_| false);
        events.write_batch(take_events(&roster.graph).filter(|event| agents.contains(event.entity)));
        *roster = Roster::new(surface.as_deref());
    }
    roster.dismiss(|entity| agents.contains(entity));
    for (entity, agent) in &agents {
        if roster.lists.members.get(&entity).is_none_or(|member| member.agent != *agent)
            && let Some(position) = position(&transforms, entity)
        {
            let result = roster.enrol(entity, agent, position + agent.feet, time.timestep().as_secs_f32());
            roster.check(entity, result);
        }
    }
}

pub(crate) fn order(
    mut roster: ResMut<Roster>,
    agents: Query<(Entity, &Behaviour, Option<&PatrolRoute>), With<NavAgent>>,
    transforms: TransformHelper,
    mut chased: Local<EntityHashSet>,
) {
    chased.clear();
    for (entity, &behaviour, route) in &agents {
        let mut can_be_chased = |target: Entity| {
            if chased.contains(&target) {
                return true;
            }
            let feet = roster.lists.members.get(&target).map_or(Vec3::ZERO, |member| member.agent.feet);
            let result =
                position(&transforms, target).map(|position| roster.move_target(target, position + feet));
            result.and_then(|result| roster.check(entity, result)).is_some() && chased.insert(target)
        };
        let behaviour = match behaviour {
            Behaviour::Chase(target) | Behaviour::KeepDistance(target) | Behaviour::Flee(target)
                if target == entity || !can_be_chased(target) =>
            {
                Behaviour::Wait
            }
            behaviour => behaviour,
        };
        let result = roster.order(entity, behaviour, route);
        roster.check(entity, result);
    }
    let Roster { graph, lists, .. } = &mut *roster;
    lists
        .targets
        .retain(|entity, &mut target| chased.contains(entity) || graph.destroy_target(target).is_err());
}

pub(crate) fn steer(
    mut roster: ResMut<Roster>,
    time: Res<Time>,
    mut agents: Query<(Entity, &NavBody, &mut DesiredVelocity, &mut NavCommand, &mut NavDrive)>,
    transforms: TransformHelper,
) {
    let (dt, graph) = (time.delta_secs(), roster.graph.clone());
    let (mut entities, mut bodies) = (Vec::new(), Vec::new());
    for (entity, body, mut velocity, mut command, mut drive) in &mut agents {
        (*velocity, *command, *drive) = Default::default();
        let Some((member, position)) =
            roster.lists.members.get_mut(&entity).zip(position(&transforms, entity))
        else {
            continue;
        };
        let feet = position + member.agent.feet;
        let seen = (feet - std::mem::replace(&mut member.feet, feet)) / dt;
        entities.push(entity);
        bodies.push(Body {
            agent: member.id,
            position: feet.into(),
            velocity: body.velocity.or(seen.is_finite().then_some(seen)).unwrap_or_default().into(),
            ground_velocity: body.ground_velocity.into(),
            grounded: body.grounded,
            held: body.held,
            ..Body::default()
        });
    }

    let mut commands = vec![Command::default(); bodies.len()];
    if graph.step(&bodies, dt, &mut commands).is_err() {
        // One bad body spoils the step, so those are left out. A tick of no time only checks.
        let is_sound =
            |(entity, body): &(Entity, Body)| roster.check(*entity, graph.tick(body, 0.0)).is_some();
        (entities, bodies) = entities.into_iter().zip(bodies).filter(is_sound).unzip();
        commands.truncate(bodies.len());
        _ = graph
            .step(&bodies, dt, &mut commands)
            .inspect_err(|error| log::error!("Surefoot cannot step: {error}"));
    }
    for ((entity, body), command) in entities.into_iter().zip(&bodies).zip(commands) {
        if let Ok((.., mut velocity, mut whole, mut drive)) = agents.get_mut(entity) {
            velocity.0 = if command.driving { command.velocity.into() } else { Vec3::ZERO };
            whole.0 = command;
            drive.0 = graph.drive(body, &command, dt).unwrap_or_default();
        }
    }
}

pub(crate) fn report(roster: Res<Roster>, mut goals: Query<&mut Goal>, mut events: MessageWriter<NavEvent>) {
    for (&entity, member) in &roster.lists.members {
        if let (Ok(mut goal), Ok(status)) = (goals.get_mut(entity), roster.graph.agent_status(member.id)) {
            let [point, closest_reachable] =
                [status.goal, status.closest_reachable].map(|it| it.map(Vec3::from));
            goal.set_if_neq(Goal { point, closest_reachable, last_outcome: status.last_outcome });
        }
    }
    events.write_batch(
        take_events(&roster.graph).filter(|event| roster.lists.members.contains_key(&event.entity)),
    );
}

fn take_events(graph: &Graph) -> impl Iterator<Item = NavEvent> {
    let events = std::iter::from_fn(|| graph.poll_event());
    events.filter_map(|event| Some(NavEvent { entity: Entity::try_from_bits(event.tag)?, kind: event.kind }))
}
