//! The rapier world: terrain, obstacles, moving platforms and bodies.

use glam::Vec2;
use rapier2d::prelude::{
    Aabb, ActiveHooks, ColliderBuilder, ColliderHandle, Group, InteractionGroups, PhysicsWorld, QueryFilter,
    RigidBodyBuilder, RigidBodyHandle, SharedShape, SpringCoefficients,
};

use super::contacts::{Hooks, Matter, support};
use crate::shapes::{Line, Rect, sides};
use crate::terrain::Terrain;

/// The farthest that anything moves in a substep, in metres. Rapier makes contacts from as far away, so
/// nothing sinks in or tunnels. Its own continuous detection is off, as it would not see the hooks.
const STRIDE: f32 = 0.02;
const MAX_SUBSTEPS: f32 = 5000.0;
const RIGID: SpringCoefficients<f32> = SpringCoefficients { natural_frequency: 1e6, damping_ratio: 1.0 };
/// How far round a body to look for its ground.
const REACH: f32 = 0.1;
/// Half the least size of the box that is left inside round corners. Rapier needs its sides to have a direction.
const LEAST_CORE: f32 = 1e-4;

/// A dynamic box, perhaps with round corners, that neither rotates, rubs nor sleeps.
#[derive(Clone, Copy)]
pub struct BodyId {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    size: Vec2,
}

/// What a body stands on.
#[derive(Clone, Copy)]
pub struct Ground {
    pub normal: Vec2,
    /// The moving platform, if it is one.
    carrier: Option<RigidBodyHandle>,
}

/// It has no gravity. Motors add that once a step, as games do, so substeps do not change an arc.
pub struct World {
    rapier: PhysicsWorld,
    dt: f32,
    terrain: Vec<ColliderHandle>,
    obstacles: Vec<ColliderHandle>,
    platforms: Vec<RigidBodyHandle>,
}

impl World {
    pub fn new(dt: f32) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.gravity = Vec2::ZERO;
        let parameters = &mut rapier.integration_parameters;
        parameters.max_ccd_substeps = 0;
        parameters.normalized_prediction_distance = STRIDE;
        parameters.normalized_max_linear_velocity = STRIDE * MAX_SUBSTEPS / dt;
        // Rapier's contacts give way by default, and a motor that pushes would sink into them.
        parameters.contact_softness = RIGID;
        parameters.static_contact_softness = RIGID;
        // Motors write velocities, so the last step's impulses say nothing about this one's.
        parameters.warmstart_coefficient = 0.0;
        Self { rapier, dt, terrain: Vec::new(), obstacles: Vec::new(), platforms: Vec::new() }
    }

    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// Solids become the outlines of their union, which has no seams inside it to catch on.
    pub fn set_terrain(&mut self, terrain: &Terrain) {
        let outlines = terrain.outlines();
        let solids =
            outlines.iter().flat_map(|outline| sides(outline)).chain(terrain.segments.iter().copied());
        let one_ways = terrain.one_ways.iter().map(|&line| edge(line, Matter::OneWay));
        replace(
            &mut self.rapier,
            &mut self.terrain,
            solids.map(|line| edge(line, Matter::Solid)).chain(one_ways),
        );
    }

    pub fn set_obstacles(&mut self, boxes: impl Iterator<Item = Rect>) {
        let colliders = boxes.map(|rect| {
            let half = (rect.max - rect.min) / 2.0;
            surface(ColliderBuilder::cuboid(half.x, half.y).translation(rect.min + half), Matter::Solid)
        });
        replace(&mut self.rapier, &mut self.obstacles, colliders);
    }

    /// Platforms are numbered in the order added.
    pub fn add_platform(&mut self, middle: Vec2, width: f32) {
        let body = RigidBodyBuilder::kinematic_velocity_based().translation(middle).can_sleep(false);
        let half = Vec2::X * width / 2.0;
        self.platforms.push(self.rapier.insert(body, edge(Line { from: -half, to: half }, Matter::OneWay)).0);
        refresh(&mut self.rapier);
    }

    /// Gives a platform the velocity that takes it here in the next step.
    pub fn steer_platform(&mut self, index: usize, to: Vec2) {
        let platform = &mut self.rapier.bodies[self.platforms[index]];
        platform.set_linvel((to - platform.translation()) / self.dt, true);
    }

    /// A body's origin is the middle of its feet.
    pub(super) fn add_body(&mut self, feet: Vec2, size: Vec2, corner_radius: f32) -> BodyId {
        let body = RigidBodyBuilder::dynamic().translation(feet).lock_rotations().can_sleep(false);
        let shape = ColliderBuilder::new(body_shape(size, corner_radius)).translation(Vec2::Y * size.y / 2.0);
        let apart = InteractionGroups::all().with_memberships(BODIES).with_filter(!BODIES);
        let collider = surface(shape, Matter::Body).mass(1.0).collision_groups(apart);
        let hooks = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
        let (body, collider) = self.rapier.insert(body, collider.active_hooks(hooks));
        BodyId { body, collider, size }
    }

    pub(super) fn resize(&mut self, id: &mut BodyId, size: Vec2, corner_radius: f32) {
        let collider = &mut self.rapier.colliders[id.collider];
        collider.set_shape(body_shape(size, corner_radius));
        collider.set_translation_wrt_parent(Vec2::Y * size.y / 2.0);
        id.size = size;
    }

    pub(super) fn feet(&self, id: BodyId) -> Vec2 {
        self.rapier.bodies[id.body].translation()
    }

    pub(super) fn velocity(&self, id: BodyId) -> Vec2 {
        self.rapier.bodies[id.body].linvel()
    }

    pub(super) fn place(&mut self, id: BodyId, feet: Vec2) {
        self.rapier.bodies[id.body].set_translation(feet, true);
    }

    /// Sets how a body moves in the next step, and what can stop it.
    pub(super) fn launch(&mut self, id: BodyId, velocity: Vec2, matter: Matter) {
        self.rapier.bodies[id.body].set_linvel(velocity, true);
        self.rapier.colliders[id.collider].user_data = matter as u128;
    }

    /// What the body rests on, if its normal rises at least `least_rise`.
    pub(super) fn ground(&self, id: BodyId, least_rise: f32) -> Option<Ground> {
        let rect = Rect::standing(self.feet(id), id.size);
        let soles = Aabb::new(rect.min - REACH, rect.max.with_y(rect.min.y + id.size.x / 2.0) + REACH);
        let near = self.rapier.intersect_aabb_conservative(soles, QueryFilter::exclude_dynamic());
        let body = &self.rapier.colliders[id.collider];
        near.filter_map(|(_, other)| Some((support(rect, body, other)?, other.parent())))
            .filter(|(support, _)| support.normal.y >= least_rise)
            // Between a floor and a platform, the one under the middle; between floors, the slope.
            .max_by_key(|(support, carrier)| {
                (support.normal != Vec2::Y, support.under_middle, carrier.is_some())
            })
            .map(|(support, carrier)| Ground { normal: support.normal, carrier })
    }

    pub(super) fn ground_velocity(&self, ground: Option<Ground>) -> Vec2 {
        let carrier = ground.and_then(|ground| ground.carrier);
        carrier.map_or(Vec2::ZERO, |platform| self.rapier.bodies[platform].linvel())
    }

    pub fn step(&mut self) {
        let fastest = |dynamic: bool| {
            let bodies = self.rapier.rigid_bodies().filter(|(_, body)| body.is_dynamic() == dynamic);
            bodies.map(|(_, body)| body.linvel().length()).fold(0.0, f32::max)
        };
        let substeps = ((fastest(true) + fastest(false)) * self.dt / STRIDE).ceil().clamp(1.0, MAX_SUBSTEPS);
        self.rapier.integration_parameters.dt = self.dt / substeps;
        for _ in 0..substeps as u32 {
            self.rapier.step_with_events(&Hooks, &());
        }
    }
}

/// Bodies pass through each other.
const BODIES: Group = Group::GROUP_1;

fn surface(shape: ColliderBuilder, matter: Matter) -> ColliderBuilder {
    shape.friction(0.0).restitution(0.0).user_data(matter as u128)
}

fn edge(line: Line, matter: Matter) -> ColliderBuilder {
    surface(ColliderBuilder::segment(line.from, line.to), matter)
}

fn replace(
    rapier: &mut PhysicsWorld,
    held: &mut Vec<ColliderHandle>,
    new: impl Iterator<Item = ColliderBuilder>,
) {
    for handle in held.drain(..) {
        rapier.remove_collider(handle);
    }
    held.extend(new.map(|collider| rapier.insert_collider(collider, None)));
    refresh(rapier);
}

/// Lets searches for ground find new colliders, by a step in which no time passes. Rapier's
/// `detect_collisions` is meant for this, but leaves its islands wrong if a body touches one of them.
fn refresh(rapier: &mut PhysicsWorld) {
    rapier.integration_parameters.dt = 0.0;
    rapier.step_with_events(&Hooks, &());
}

fn body_shape(size: Vec2, corner_radius: f32) -> SharedShape {
    let core = (size / 2.0 - corner_radius).max(Vec2::splat(LEAST_CORE));
    match corner_radius > 0.0 {
        true => SharedShape::round_cuboid(core.x, core.y, corner_radius),
        false => SharedShape::cuboid(core.x, core.y),
    }
}
