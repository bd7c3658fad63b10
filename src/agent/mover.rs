//! The built-in mover: carries out commands for a game that has no physics.

use super::{Act, Sensed, Steering};
use crate::base::limits::MAX_COORDINATE;
use crate::geometry::{EPSILON, Vec3, level, move_towards};
use crate::space::{BodyParams, Space, Spot, Support, Surface, Travel};

/// On a mesh, a flight looks for ground from this many metres above where it is to land.
const LANDING: f64 = 0.3;

/// A fall ends this many metres down, short of where a position would be refused.
const ABYSS: f64 = 0.98 * MAX_COORDINATE as f64;

pub(crate) struct Mover {
    /// On the surface that it stands on, so that it rides along.
    spot: Spot,
    /// Where that was at the end of the last step.
    pub position: Vec3,
    velocity: Vec3,
    /// None when it has just been put somewhere, and has yet to feel for the ground.
    grounded: Option<bool>,
    /// Whether it is in the air because it jumped.
    has_jumped: bool,
}

impl Mover {
    pub fn new(position: Vec3) -> Self {
        Self {
            spot: Spot::fixed(position),
            position,
            velocity: Vec3::ZERO,
            grounded: None,
            has_jumped: false,
        }
    }

    /// The game has moved the body, which keeps its velocity.
    pub fn put(&mut self, position: Vec3) {
        *self = Self { velocity: self.velocity, has_jumped: self.has_jumped, ..Self::new(position) };
    }

    /// The same on a floor with breadth, where a body that is put back by less than a step has met something, and
    /// keeps only the velocity that slid along it.
    pub fn put_back(&mut self, position: Vec3, dt: f64) {
        let (before, slid) = (level(self.velocity), level(self.velocity + (position - self.position) / dt));
        self.put(position);
        if slid.length() <= before.length() {
            self.velocity = slid.with_y(self.velocity.y);
        }
    }

    /// The body at the start of a step.
    pub fn sense(&mut self, space: &impl Space, dt: f64) -> Sensed {
        if space.origin(self.spot.surface).is_none() {
            self.put(self.position);
        }
        let before = std::mem::replace(&mut self.position, space.world(self.spot));
        let ground_velocity = (self.position - before) / dt;
        if self.grounded.is_none() && space.is_committed() {
            self.slide(
                space,
                Vec3::ZERO,
                if self.velocity.y > 0.0 { Support::SolidsOnly } else { Support::Air },
            );
        }
        let (position, grounded) = (self.position, self.grounded.unwrap_or(false));
        Sensed {
            position,
            velocity: self.velocity + ground_velocity,
            ground_velocity,
            grounded,
            ..Sensed::default()
        }
    }

    /// Does what a game's movement code would, with the same fixed-step integrator.
    pub fn apply(&mut self, space: &impl Space, params: &BodyParams, steering: &Steering, dt: f64) {
        let wanted = steering.velocity;
        let mut grounded = self.grounded.unwrap_or(false);
        match steering.act {
            Act::Teleport(to) => return *self = Self::new(to),
            Act::Custom(_) => return self.velocity = Vec3::ZERO,
            Act::Climb => return self.travel(space, wanted, Support::SolidsOnly, dt),
            _ if params.travel == Travel::Flies => {
                let velocity = move_towards(self.velocity, wanted, params.acceleration * dt);
                return self.travel(space, velocity, Support::SolidsOnly, dt);
            }
            // There is nothing to stand on yet, and nowhere to fall to.
            _ if !space.is_committed() => return,
            // One that is put down far from a mesh is lost, not falling. And none may fall out of the world.
            _ if !grounded
                && !self.has_jumped
                && space.has_breadth()
                && space.footing(self.position).is_none() =>
            {
                return;
            }
            _ if self.position.y < -ABYSS => return self.velocity = Vec3::ZERO,
            Act::Jump(launch) => (self.velocity, grounded, self.has_jumped) = (launch, false, true),
            Act::None | Act::DropThrough if grounded || steering.driving || steering.stop => {
                let acceleration = match grounded {
                    _ if steering.is_final => f64::INFINITY,
                    true => params.acceleration,
                    false => params.air_acceleration,
                };
                self.velocity = move_towards(level(self.velocity), level(wanted), acceleration * dt)
                    .with_y(self.velocity.y);
            }
            Act::None | Act::DropThrough => {}
        }
        // Walking under a one-way ramp lets it pass too, but is no reason to leave the floor.
        let drops = steering.act == Act::DropThrough && (!grounded || level(wanted) == Vec3::ZERO);
        if grounded && !drops {
            self.has_jumped = false;
            let support = if steering.act == Act::DropThrough { Support::LowFloor } else { Support::Floor };
            return self.travel(space, level(self.velocity), support, dt);
        }
        let gravity = if self.velocity.y > 0.0 { params.rise_gravity } else { params.fall_gravity };
        let rising = (self.velocity.y - gravity * dt).max(-params.terminal_speed.min(1000.0));
        // A mesh knows nothing of the air, so on one a flight is carried through whatever is in its way.
        let is_aloft = |landing: f64| rising > 0.0 || self.position.y + rising * dt > landing + LANDING;
        let passes = drops || (space.has_breadth() && steering.landing.is_some_and(is_aloft));
        self.travel(
            space,
            self.velocity.with_y(rising),
            if passes { Support::SolidsOnly } else { Support::Air },
            dt,
        );
    }

    /// Moves at a velocity, and loses any part of it that a solid stops.
    fn travel(&mut self, space: &impl Space, velocity: Vec3, support: Support, dt: f64) {
        let wanted_end = self.position + velocity * dt;
        self.slide(space, velocity * dt, support);
        let stopped = (self.position - wanted_end).abs().cmpgt(Vec3::splat(EPSILON));
        // Along a slanting wall it keeps the part that slid.
        let slid = if space.has_breadth() {
            level(velocity + (self.position - wanted_end) / dt)
        } else {
            Vec3::ZERO
        };
        self.velocity = Vec3::select(stopped, slid.clamp_length_max(velocity.length()), velocity);
    }

    fn slide(&mut self, space: &impl Space, displacement: Vec3, support: Support) {
        let slid = space.slide(self.position, displacement, support);
        self.spot = space.spot_on(slid.ground.unwrap_or(Surface::Fixed), slid.position);
        (self.position, self.grounded) = (slid.position, Some(slid.ground.is_some()));
    }
}
