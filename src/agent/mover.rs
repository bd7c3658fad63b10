//! The built-in mover: a body for a game that has no physics. The motor drives it, and the level stops it.

use super::context::{Context, Sensed};
use super::follow::Follower;
use super::motor::{drive, most_change};
use super::steering::{Act, Steering};
use crate::base::limits::MAX_COORDINATE;
use crate::base::stored::stored;
use crate::base::terms::Activity;
use crate::crowd::Walls;
use crate::geometry::{EPSILON, Vec3, level, move_towards};
use crate::space::{Space, Spot, Support, Surface};

/// On a mesh, a flight looks for ground from this many metres above where it is to land.
const LANDING: f64 = 0.3;
/// A fall ends this many metres down, short of where a position would be out of range.
const ABYSS: f64 = 0.98 * MAX_COORDINATE as f64;
/// No fall is faster than this, in metres a second.
const FASTEST_FALL: f64 = 1000.0;
/// A falling body that the game puts back up by this many metres has come down on something.
const LEAST_LIFT: f64 = 1e-3;
/// The most parts that a long step is cut into.
const MOST_PARTS: f64 = 64.0;

#[derive(Clone)]
pub(crate) struct Mover {
    /// On the surface that it stands on, so that it rides along.
    spot: Spot,
    /// Where that was at the end of the last step.
    position: Vec3,
    /// Relative to that surface.
    velocity: Vec3,
    /// None when it has just been put somewhere, and has yet to feel for the ground.
    grounded: Option<bool>,
    /// Whether it is in the air because it jumped.
    has_jumped: bool,
}

stored! { struct Mover { spot, position, velocity, grounded, has_jumped } }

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

    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// The game has moved the body, which keeps its velocity. One that is put back by less than its last step has
    /// met something, and keeps only the velocity that slid along that.
    pub fn put(&mut self, position: Vec3, dt: f64) {
        let slid = level(self.velocity + (position - self.position) / dt);
        let has_met_something = slid.length() <= level(self.velocity).length();
        let has_landed =
            (LEAST_LIFT..=LEAST_LIFT - self.velocity.y * dt).contains(&(position.y - self.position.y));
        let rising = if has_landed { 0.0 } else { self.velocity.y };
        let velocity = if has_met_something { slid.with_y(rising) } else { self.velocity };
        *self = Self { velocity, has_jumped: self.has_jumped, ..Self::new(position) };
    }

    /// The body at the start of a step.
    pub fn sense(&mut self, space: &impl Space, dt: f64) -> Sensed {
        if space.origin(self.spot.surface).is_none() {
            self.put(self.position, dt);
        }
        let before = std::mem::replace(&mut self.position, space.world(self.spot));
        let ground_velocity = (self.position - before) / dt;
        if self.grounded.is_none() && space.is_committed() {
            let support = match self.velocity.y {
                0.0 => Support::Settle,
                rising if rising > 0.0 => Support::SolidsOnly,
                _ => Support::Air,
            };
            self.slide(space, Vec3::ZERO, support);
        }
        Sensed { velocity: self.velocity + ground_velocity, ground_velocity, ..self.own_body() }
    }

    /// The body as seen from what it stands on.
    fn own_body(&self) -> Sensed {
        let grounded = self.grounded.unwrap_or(false);
        Sensed { position: self.position, velocity: self.velocity, grounded, ..Sensed::default() }
    }

    /// Carries out a command, in steps no longer than the profile's. `walls` are those that its agent knows of.
    pub fn apply(&mut self, cx: &Context<impl Space>, steering: &Steering, walls: &Walls, dt: f64) {
        if let Act::Teleport(to) = steering.act {
            return *self = Self::new(to);
        }
        let walks = self.grounded == Some(true)
            && steering.act == Act::None
            && steering.activity != Activity::Crossing;
        if walks && cx.follower == Follower::Mesh {
            return self.walk_on_mesh(cx, steering, walls, dt);
        }
        let parts = (dt / cx.params.time_step - 0.01).ceil().clamp(1.0, MOST_PARTS);
        let mut steering = *steering;
        for _ in 0..parts as u32 {
            self.apply_once(cx, &steering, dt / parts);
            if steering.act.launch().is_some() {
                steering.act = Act::None;
            }
        }
    }

    /// This takes one step however long, since no gravity bends it and it cannot leave the floor.
    fn walk_on_mesh(&mut self, cx: &Context<impl Space>, steering: &Steering, walls: &Walls, dt: f64) {
        let change = most_change(&Steering { stop: false, ..*steering }, cx.params.acceleration, dt);
        let velocity = move_towards(level(self.velocity), level(steering.velocity), change);
        let end = self.position + velocity * dt;
        self.has_jumped = false;
        if walls.is_on_level_floor(self.position) && walls.is_on_level_floor(end) {
            (self.spot, self.position, self.velocity) = (Spot::fixed(end), end, velocity);
        } else {
            self.travel(&cx.space, velocity, Support::Floor, dt);
        }
    }

    fn apply_once(&mut self, cx: &Context<impl Space>, steering: &Steering, dt: f64) {
        let (space, follower, body) = (&cx.space, cx.follower, self.own_body());
        // A body that is let alone on the ground comes to rest, as friction would make it.
        let brakes = body.grounded || steering.stop || follower == Follower::Air;
        let command = Steering { driving: steering.driving || brakes, stop: false, ..*steering };
        let drive = drive(cx.params, &body, None, &command, dt);
        let velocity = drive.velocity.unwrap_or(self.velocity);
        match steering.act {
            Act::Custom(_) => return self.velocity = Vec3::ZERO,
            _ if steering.act.is_weightless() || follower == Follower::Air => {
                return self.travel(space, velocity, Support::SolidsOnly, dt);
            }
            // There is nothing to stand on yet, and nowhere to fall to.
            _ if !space.is_committed() => return,
            _ if drive.gravity_scale == 0.0 => {
                self.has_jumped = false;
                let support = if drive.passes_one_ways { Support::LowFloor } else { Support::Floor };
                return self.travel(space, level(velocity), support, dt);
            }
            Act::Jump(_) => self.has_jumped = true,
            _ => {}
        }
        // One that is put down far from a mesh is lost, not falling. And none may fall out of the world.
        let is_on_a_mesh = follower == Follower::Mesh;
        let is_lost = is_on_a_mesh && !self.has_jumped && space.footing(self.position).is_none();
        if is_lost || self.position.y < -ABYSS {
            return self.velocity = Vec3::ZERO;
        }
        let fallen = velocity.y - drive.gravity_scale * cx.params.rise_gravity * dt;
        let rising = fallen.max(-cx.params.terminal_speed.min(FASTEST_FALL));
        // A mesh knows nothing of the air, so on one a flight is carried through whatever is in its way.
        let is_aloft = |landing: f64| rising > 0.0 || self.position.y + rising * dt > landing + LANDING;
        let passes = drive.passes_one_ways || (is_on_a_mesh && steering.landing.is_some_and(is_aloft));
        self.travel(
            space,
            velocity.with_y(rising),
            if passes { Support::SolidsOnly } else { Support::Air },
            dt,
        );
    }

    /// Moves at a velocity, and keeps only the part of it that slid along what it met.
    fn travel(&mut self, space: &impl Space, velocity: Vec3, support: Support, dt: f64) {
        let wanted_end = self.position + velocity * dt;
        self.slide(space, velocity * dt, support);
        let stopped = (self.position - wanted_end).abs().cmpgt(Vec3::splat(EPSILON));
        let slid = level(velocity + (self.position - wanted_end) / dt).clamp_length_max(velocity.length());
        self.velocity = Vec3::select(stopped, slid, velocity);
    }

    fn slide(&mut self, space: &impl Space, displacement: Vec3, support: Support) {
        let slid = space.slide(self.position, displacement, support);
        self.spot = space.spot_on(slid.ground.unwrap_or(Surface::Fixed), slid.position);
        (self.position, self.grounded) = (slid.position, Some(slid.ground.is_some()));
    }
}
