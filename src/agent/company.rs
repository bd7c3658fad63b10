//! An agent among others: what it tells the crowd, and what it makes of being jostled.

use super::{Agent, Context, Grip, Steering};
use crate::base::terms::Activity;
use crate::crowd::{Avoidance, ContactKind, Member, Role, Walls};
use crate::geometry::{Interval, Vec2, Vec3, from_above, lift};
use crate::space::{BodyParams, Space, Support};

/// Making under this share of its wanted speed, it is being held back.
const HELD_BACK: f64 = 0.5;
/// Seconds of that which make it fully urgent, and seconds of free going which calm it.
const URGENCY: (f64, f64) = (1.0, 1.5);
/// With this many agents near it, a jam is a queue, which is worth a long wait.
pub(super) const QUEUE: usize = 4;
/// Seconds in which one that has made way means to be back, and seconds after which it stays where it is.
const RETURN: (f64, f64) = (0.5, 10.0);
/// It is back once within this many metres.
const BACK: f64 = 0.01;

/// What an agent remembers of the crowd from step to step.
#[derive(Clone, Copy, Default)]
pub(super) struct CrowdState {
    pub urgency: f64,
    /// It gives up at 1.
    pub give_up_progress: f64,
    /// How often of late it has had to turn back in going round something.
    pub reversals: f64,
    /// What came of the last step.
    pub avoidance: Avoidance,
    /// Where its last route ended.
    pub claim: Option<Vec3>,
    /// Where it stood before it made way, and for how many seconds it has been let alone since.
    pub rest_position: Option<(Vec2, f64)>,
}

impl CrowdState {
    pub fn is_held_back(&self) -> bool {
        self.avoidance.contact == ContactKind::Moving || self.urgency > 0.0 || self.is_skirting_agents()
    }

    pub fn is_skirting_agents(&self) -> bool {
        self.avoidance.is_skirting() && self.avoidance.neighbours > 0
    }

    pub fn is_in_a_queue(&self) -> bool {
        self.is_held_back() && self.avoidance.neighbours >= QUEUE
    }

    fn feel(&mut self, wanted: Vec2, avoidance: &Avoidance, dt: f64) {
        let is_held_back =
            avoidance.neighbours > 0 && avoidance.velocity.dot(wanted) < HELD_BACK * wanted.length_squared();
        let change = if is_held_back { dt / URGENCY.0 } else { -dt / URGENCY.1 };
        self.urgency = (self.urgency + change).clamp(0.0, 1.0);
    }

    /// What is left of it when a move ends.
    pub fn at_rest(self, is_cancelled: bool) -> Self {
        Self { claim: self.claim.filter(|_| !is_cancelled), ..Self::default() }
    }
}

impl Agent {
    /// Call it after [`steer`](Self::steer).
    pub fn member(&self, params: &BodyParams, order: u32) -> Member {
        let is_carried = self.is_carried;
        let (at, velocity) = (from_above(self.body.position), from_above(self.body.own_velocity()));
        let is_free = self.handling.avoids && self.is_free() && !matches!(self.grip, Grip::Released { .. });
        let (role, wanted) = match self.crowd.rest_position {
            _ if !is_free => {
                (Role::Fixed, if self.last.driving { from_above(self.last.velocity) } else { velocity })
            }
            _ if self.is_moving() => (Role::Moving, from_above(self.last.velocity)),
            Some((rest_position, _)) if is_carried => {
                (Role::Displaced, ((rest_position - at) / RETURN.0).clamp_length_max(params.run_speed / 2.0))
            }
            _ if is_carried => (Role::Resting, Vec2::ZERO),
            _ => (Role::Fixed, velocity),
        };
        let (leg, onward) = match self.legs_left().first() {
            Some(leg) => (at.distance(from_above(leg.to.at)), leg.walk_after),
            None => (0.0, 0.0),
        };
        let stop = match self.legs_left() {
            [leg, later @ ..] if later.first().is_none_or(|next| next.link().is_some()) => {
                Some(from_above(leg.to.at))
            }
            _ => None,
        };
        Member {
            order: Some(order),
            role,
            at,
            heights: Interval::new(0.0, params.height).shift(self.body.position.y),
            radius: params.half_width,
            velocity,
            wanted,
            top_speed: self.pace.max(wanted.length()),
            acceleration: if is_carried { params.acceleration } else { f64::INFINITY },
            priority: self.handling.priority,
            urgency: self.crowd.urgency,
            give_up_progress: self.crowd.give_up_progress,
            detour_failed: self.detour_failed(),
            stop,
            claim: self.legs_left().last().map(|leg| leg.to.at).or(self.crowd.claim),
            is_bound: self.is_moving(),
            walls: self.walls,
            leg,
            leeway: if self.restriction().is_none() { leg + onward } else { 0.0 },
            evasion: self.crowd.avoidance.evasion,
            ways_past: None,
            displacement: self
                .crowd
                .rest_position
                .map_or(0.0, |(rest_position, _)| rest_position.distance(at)),
            shove: self.crowd.avoidance.shove.filter(|_| role != Role::Fixed),
        }
    }

    /// Notes the walls that the crowd must not push it into. Far from any, it need not look for a while.
    pub fn feel_for_walls(&mut self, space: &impl Space, dt: f64) {
        let (position, reach) = (self.body.position, self.pace.max(self.last.velocity.length()) * dt);
        self.walls = Walls::default();
        let (center, radius) = self.clearing;
        if radius > reach && center.distance_squared(position) < (radius - reach) * (radius - reach) {
            return;
        }
        let radius =
            space.walls_near(position, reach, &mut |way, distance| self.walls.add(way, distance / dt));
        self.clearing = (position, radius);
    }

    /// Takes the velocity that the crowd has left it, in place of the one in its command.
    pub fn give_way(&mut self, cx: &mut Context<impl Space>, member: &Member, avoidance: Avoidance, dt: f64) {
        self.crowd.note_reversals(&avoidance, dt);
        self.crowd.avoidance = avoidance;
        match member.role {
            Role::Moving => self.press_on(cx, member, avoidance, dt),
            Role::Resting | Role::Displaced => self.make_way(member, avoidance, dt),
            Role::Fixed => {}
        }
    }

    fn press_on(&mut self, cx: &mut Context<impl Space>, member: &Member, avoidance: Avoidance, dt: f64) {
        let wanted = from_above(self.last.velocity);
        self.crowd.feel(if avoidance.is_skirting() { member.wanted } else { wanted }, &avoidance, dt);
        self.crowd.claim = member.claim;
        self.last.is_final = member.acceleration.is_finite();
        if avoidance.velocity == wanted {
            return;
        }
        self.last.velocity = lift(avoidance.velocity, 0.0);
        if !self.is_carried && avoidance.neighbours > 0 {
            let slid = cx.space.slide(self.body.position, self.last.velocity * dt, Support::Floor);
            self.last.velocity = self.last.velocity.with_y(0.0)
                + (slid.position - self.body.position - self.last.velocity * dt)
                    .clamp_length_max(self.pace * dt)
                    / dt;
        }
        // Going round an obstacle has to get it somewhere before long. Giving way to agents has not.
        if (avoidance.neighbours > 0 || (avoidance.is_skirting() && !member.detour_failed))
            && self.last.watched != Vec3::ZERO
        {
            // Other agents can stop a body only if the game's physics has it.
            let is_slow = avoidance.velocity.length() < HELD_BACK * HELD_BACK * self.pace;
            let is_excused = !self.is_carried && (avoidance.is_pressing || is_slow);
            self.last.watched = if is_excused { Vec3::ZERO } else { self.last.velocity };
        }
    }

    fn make_way(&mut self, member: &Member, avoidance: Avoidance, dt: f64) {
        let (rest_position, alone) = match self.crowd.rest_position {
            Some((rest_position, alone)) => {
                (rest_position, if avoidance.shove.is_some() { 0.0 } else { alone + dt })
            }
            None if avoidance.shove.is_some() => (member.at, 0.0),
            // It has only just stopped, and must not skid into anyone.
            None => return self.last.is_final = avoidance.contact != ContactKind::None,
        };
        let is_over = alone > RETURN.1 || (alone > RETURN.0 && rest_position.distance(member.at) <= BACK);
        self.crowd.rest_position = (!is_over).then_some((rest_position, alone));
        self.crowd.feel(member.wanted, &avoidance, dt);
        self.crowd.urgency *= f64::from(!is_over);
        self.last = Steering {
            is_final: true,
            ..Steering::moving(
                Activity::Idle,
                if is_over { Vec3::ZERO } else { lift(avoidance.velocity, 0.0) },
            )
        };
        self.grip = Grip::Driving;
    }
}
