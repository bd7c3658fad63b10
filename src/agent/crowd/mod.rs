//! An agent among others: what it tells the crowd, and what it makes of the answer. How long it bears with being
//! held back is in [`patience`], and how one at rest goes back after making way in [`rest`].

mod patience;
mod rest;

use glam::Vec2;

use patience::Patience;
pub(super) use patience::Verdict;
use rest::WayBack;

use super::context::{Context, Sensed};
use super::moves::{Move, MoveKind};
use super::settings::Settings;
use super::steering::Steering;
use crate::base::stored::stored;
use crate::base::terms::Activity;
use crate::crowd::units::{self, Feet};
use crate::crowd::{Avoidance, ContactKind, Crowd, Member, Outcome, Ring, Role, Surroundings, Trip, Walls};
use crate::geometry::{EPSILON, Rect, Vec3, from_above, lift};
use crate::space::{Leg, Space, Support};

/// With this many agents near it, a jam is a queue, which is worth a long wait.
const QUEUE: u8 = 4;
/// Under this share of its pace, the crowd has all but stopped it.
const SLOW: f64 = 0.25;
/// A body that has overshot the edge of the mesh goes back at the speed that would take this many seconds.
const RETURN_TIME: f64 = 0.25;
/// It asks for the far end of a link to be cleared from this many seconds before the link's start.
const LINK_NOTICE: f64 = 0.5;
/// A chaser looks for a free place round its quarry from this many of its radii outside its stop distance.
const RING_APPROACH: f64 = 12.0;

/// What an agent remembers of the crowd from step to step.
#[derive(Clone, Default)]
pub(super) struct CrowdState {
    patience: Patience,
    /// What came of the last step.
    avoidance: Avoidance,
    /// Where its last route ended.
    goal: Option<Feet>,
    way_back: WayBack,
    ring: Option<Ring>,
    walls: Walls,
}

stored! { struct CrowdState { patience, avoidance, goal, way_back, ring, walls } }

/// The crowd that an agent joins in a step, and what it is known by there.
pub(crate) struct Seat<'a> {
    pub crowd: &'a mut Crowd,
    pub slot: u32,
}

/// What the crowd needs to know of the rest of an agent.
pub(super) struct Outlook<'a> {
    pub current: Option<&'a Move>,
    pub settings: &'a Settings,
    pub body: &'a Sensed,
    pub may_give_way: bool,
    /// Whether its route keeps to a box, or goes round blocks of its own.
    pub has_blocks: bool,
    /// The end of the link that it is on.
    pub landing: Option<Vec3>,
}

impl CrowdState {
    pub fn move_began(&mut self) {
        self.avoidance = Avoidance { memory: self.avoidance.memory.between_moves(), ..Avoidance::default() };
        (self.patience, self.goal, self.ring) = Default::default();
        self.way_back.forget();
    }

    pub fn move_ended(&mut self, is_cancelled: bool) {
        let goal = self.goal.filter(|_| !is_cancelled);
        self.move_began();
        self.goal = goal;
    }

    pub fn level_changed(&mut self, area: Rect) {
        self.walls.forget_near(area);
        self.ring.take_if(|ring| ring.is_near(area));
    }

    /// Where it stood before it made way.
    pub fn rest_position(&self) -> Option<Vec3> {
        self.way_back.end()
    }

    pub fn walls(&self) -> &Walls {
        &self.walls
    }

    pub fn is_urgent(&self) -> bool {
        self.patience.urgency() > 0.0
    }

    pub fn has_neighbours(&self) -> bool {
        self.avoidance.neighbours > 0
    }

    pub fn touches_others(&self) -> bool {
        self.avoidance.contact != ContactKind::None
    }

    pub fn is_jostled(&self) -> bool {
        self.touches_others() || self.avoidance.memory.is_yielding() || self.rest_position().is_some()
    }

    pub fn is_shut_out(&self) -> bool {
        self.avoidance.is_shut_out
    }

    pub fn is_held_back(&self) -> bool {
        self.avoidance.contact == ContactKind::Moving
            || self.is_urgent()
            || self.waits_for_link()
            || (self.avoidance.memory.turn_sign().is_some() && self.has_neighbours())
    }

    /// Whether it is in a queue, or backing away for another.
    pub fn is_waiting_its_turn(&self) -> bool {
        self.avoidance.neighbours >= QUEUE || self.avoidance.memory.is_yielding()
    }

    pub fn waits_for_link(&self) -> bool {
        self.avoidance.must_wait && self.patience.may_wait_for_link()
    }

    /// Counts a step against its patience.
    pub fn bear_with(&mut self, current: &Move, pace: f64, dt: f64) -> Verdict {
        self.patience.bear_with(&self.avoidance, current, units::speed(pace), units::step(dt))
    }

    /// Adds the agent to a crowd, as one that means to steer so.
    #[inline]
    pub fn join(
        &mut self,
        Seat { crowd, slot }: Seat,
        cx: &Context<impl Space>,
        agent: &Outlook,
        steering: &Steering,
        dt: f64,
    ) {
        let (settings, params, position) = (agent.settings, cx.params, agent.body.position);
        let (feet, velocity) = (Feet::from(position), units::velocity(agent.body.own_velocity()));
        let (at, radius) = (feet.at, params.half_width as f32);
        let legs = agent.current.map_or(&[][..], Move::legs_left);
        let makes_way = settings.has_built_in_mover || settings.handling.makes_way;
        if !(agent.may_give_way && makes_way) {
            self.way_back.forget();
        }
        let (role, wanted) = match (agent.current, self.way_back.end()) {
            (current, _) if !agent.may_give_way => {
                let wanted = if steering.driving { units::velocity(steering.velocity) } else { velocity };
                (Role::Fixed { has_move: current.is_some() }, wanted)
            }
            (Some(current), _) => {
                (Role::Travelling(self.trip(current, agent, at)), units::velocity(steering.velocity))
            }
            _ if !makes_way => (Role::Fixed { has_move: false }, velocity),
            (_, Some(end)) => {
                let velocity = lift(self.way_back.velocity(from_above(position), params), 0.0);
                (Role::Displaced(Feet::from(end).at.distance(at)), units::velocity(velocity))
            }
            // The game may be moving it.
            _ => (Role::Resting, if settings.has_built_in_mover { Vec2::ZERO } else { velocity }),
        };
        let top_speed = units::speed(settings.pace).max(wanted.length());
        let clearance = match agent.landing {
            None => self.walls.refresh(&cx.space, position, radius, top_speed, units::step(dt)),
            Some(_) => {
                self.walls.follow(position);
                0.0
            }
        };
        let member = Member {
            slot,
            role,
            at,
            heights: feet.heights(params.height as f32),
            radius,
            velocity,
            wanted,
            top_speed,
            priority: settings.handling.priority as u8,
            goal: legs.last().map(|leg| leg.to.at.into()).or(self.goal),
            clearance,
            right_of_way: self.avoidance.memory.right_of_way,
            needs_room: self.avoidance.memory.needs_room,
        };
        let legs = if agent.may_give_way { legs } else { &[] };
        self.ring = agent.current.and_then(|current| self.ring(cx, current, legs, settings, position));
        let notice = settings.pace * LINK_NOTICE + params.half_width;
        let next_link =
            legs.get(1).filter(|leg| leg.link().is_some() && leg.from.at.distance(position) <= notice);
        let surroundings = Surroundings {
            acceleration: params.acceleration as f32,
            is_carried: settings.has_built_in_mover,
            ring: self.ring,
            landing: agent.landing.or(next_link.map(|leg| leg.to.at)).map(Feet::from),
        };
        crowd.add(member, surroundings, self.avoidance.memory);
    }

    fn trip(&self, current: &Move, agent: &Outlook, at: Vec2) -> Trip {
        let legs = current.legs_left();
        let corner = legs.first().map(|leg| Feet::from(leg.to.at).at);
        let leg = corner.map_or(0.0, |corner| corner.distance(at));
        Trip {
            leg,
            free_walk: legs
                .first()
                .filter(|_| !agent.has_blocks)
                .map_or(0.0, |it| leg + it.walk_after as f32),
            stop: corner.filter(|_| legs.get(1).is_none_or(|next| next.link().is_some())),
            is_in_a_throng: self.avoidance.is_in_a_throng,
            urgency: self.patience.urgency(),
            give_up_progress: self.patience.give_up_progress(),
            detour_failed: self.patience.has_detour_failed(current, units::speed(agent.settings.pace)),
        }
    }

    /// The places round its goal, if any of them will do and it has come among others that may have taken some.
    fn ring(
        &self,
        cx: &Context<impl Space>,
        current: &Move,
        legs: &[Leg],
        settings: &Settings,
        position: Vec3,
    ) -> Option<Ring> {
        let ([leg], true) = (legs, self.ring.is_some() || self.avoidance.is_near_the_idle) else {
            return None;
        };
        let radius = match current.kind {
            _ if current.closest_reachable.is_some() => return None,
            MoveKind::Chase => settings.stop_distance,
            MoveKind::Goal => {
                Some(settings.handling.stopping_distance.into()).filter(|&radius| radius > 0.0)?
            }
            MoveKind::Pace | MoveKind::Place => return None,
        };
        (leg.to.at.distance(position) < radius + RING_APPROACH * cx.params.half_width).then(|| {
            Ring::new(&cx.space, leg.to.at, radius as f32, 2.0 * cx.params.half_width as f32, self.ring)
        })
    }

    /// The steering, with the velocity that the crowd has left it.
    pub fn give_way(
        &mut self,
        space: &impl Space,
        settings: &Settings,
        position: Vec3,
        steering: Steering,
        outcome: Outcome,
        dt: f64,
    ) -> Steering {
        let before = std::mem::replace(&mut self.avoidance, outcome.avoidance());
        match outcome.member.role {
            Role::Travelling(trip) => {
                self.patience.feel(&before, &self.avoidance, outcome, units::step(dt));
                self.goal = outcome.member.goal;
                let steering = Steering { is_final: settings.has_built_in_mover, ..steering };
                if self.avoidance.memory.velocity == outcome.member.wanted {
                    return steering;
                }
                let velocity = self.kept_to_floor(space, settings, position, dt);
                Steering {
                    velocity,
                    watched: self.watched(settings, &trip, steering.watched, velocity),
                    ..steering
                }
            }
            Role::Resting | Role::Displaced(_) => {
                self.make_way(space, settings, position, steering, outcome, dt)
            }
            Role::Fixed { .. } | Role::Obstacle { .. } => steering,
        }
    }

    /// The game's physics would let others push the body off the mesh.
    fn kept_to_floor(&self, space: &impl Space, settings: &Settings, position: Vec3, dt: f64) -> Vec3 {
        let velocity = lift(self.avoidance.memory.velocity.as_dvec2(), 0.0);
        if settings.has_built_in_mover || !(self.has_neighbours() || self.is_jostled()) {
            return velocity;
        }
        let slid = space.slide(position, velocity * dt, Support::Floor).position;
        // Well beside the mesh it can only go back to that, though its neighbours would turn it away.
        if slid.abs_diff_eq(position, EPSILON)
            && let Some(footing) = space.footing(position)
        {
            let back = lift(from_above(space.world(footing) - position), 0.0);
            return (back / RETURN_TIME).clamp_length_max(settings.pace);
        }
        velocity + (slid - position - velocity * dt).clamp_length_max(settings.pace * dt) / dt
    }

    /// Going round an obstacle has to get it somewhere before long. Giving way to agents has not.
    fn watched(&self, settings: &Settings, trip: &Trip, watched: Vec3, velocity: Vec3) -> Vec3 {
        let memory = &self.avoidance.memory;
        let is_diverted = self.has_neighbours()
            || memory.is_yielding()
            || (memory.turn_sign().is_some() && !trip.detour_failed);
        if !is_diverted || watched == Vec3::ZERO {
            return watched;
        }
        // Other agents can stop a body only if the game's physics has it.
        let is_slow = f64::from(memory.velocity.length()) < SLOW * settings.pace;
        if memory.is_yielding()
            || (is_slow && self.touches_others())
            || (!settings.has_built_in_mover && (self.avoidance.is_pressing || is_slow))
        {
            Vec3::ZERO
        } else {
            velocity
        }
    }

    fn make_way(
        &mut self,
        space: &impl Space,
        settings: &Settings,
        position: Vec3,
        steering: Steering,
        outcome: Outcome,
        dt: f64,
    ) -> Steering {
        let was_going = self.way_back.end().is_some();
        match self.avoidance.memory.is_yielding() {
            true => self.way_back.yield_at(space, position),
            false => self.way_back.go_on(position, outcome, dt),
        }
        let velocity = match self.way_back.end() {
            Some(_) => self.kept_to_floor(space, settings, position, dt),
            None if was_going => Vec3::ZERO,
            // It may only just have stopped, and must not skid into anyone.
            None => return Steering { is_final: self.touches_others(), ..steering },
        };
        Steering { is_final: true, ..Steering::moving(Activity::Idle, velocity) }
    }
}
