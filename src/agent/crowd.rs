//! An agent among others: what it tells the crowd, how it gives way, and how long it bears with being held back.

use super::context::{Context, Sensed};
use super::moves::{Move, MoveKind};
use super::settings::Settings;
use super::steering::Steering;
use crate::base::terms::Activity;
use crate::crowd::{Avoidance, ContactKind, Member, Role, Walls};
use crate::geometry::{Interval, Vec2, Vec3, from_above, lift};
use crate::space::{BodyParams, Space, Support};

/// Making under this share of its wanted speed, it is being held back.
const HELD_BACK: f64 = 0.5;
/// Seconds of that which make it fully urgent.
const TIME_TO_URGENT: f64 = 1.0;
/// Seconds of free going which calm it.
const TIME_TO_CALM: f64 = 1.5;
/// With this many agents near it, a jam is a queue, which is worth a long wait.
const QUEUE: usize = 4;
/// Seconds in which one that has made way means to be back.
const RETURN_TIME: f64 = 0.5;
/// Seconds after which it stays where it is.
const LONGEST_RETURN: f64 = 10.0;
/// It is back once within this many metres.
const BACK: f64 = 0.01;

/// Seconds that it may come no closer while it touches one that has settled at its goal.
const PATIENCE_AT_GOAL: f64 = 0.4;
/// The same while it touches only agents that stand still.
const PATIENCE_WITH_THE_STILL: f64 = 4.0;
/// The same while they are at least trying to make way.
const PATIENCE_WITH_THE_YIELDING: f64 = 10.0;
/// Those count from when it has come no closer for this many seconds.
const STALLED: f64 = 0.2;
/// The metres that it may go, and come no closer, in going round agents that stand still.
const FARTHEST_ROUND_AGENTS: f64 = 16.0;
/// The same in going round an obstacle.
const FARTHEST_ROUND_OBSTACLE: f64 = 8.0;
/// It does not drive another farther than this many metres along a passage.
const FARTHEST_SHOVE: f64 = 3.0;
/// Seconds in which it forgets having turned back once.
const REVERSAL_MEMORY: f64 = 5.0;

/// What an agent remembers of the crowd from step to step.
#[derive(Clone, Copy, Default)]
pub(super) struct CrowdState {
    urgency: f64,
    /// It gives up at 1.
    give_up_progress: f64,
    /// How often of late it has had to turn back in going round something.
    reversals: f64,
    /// What came of the last step.
    avoidance: Avoidance,
    /// Where its last route ended.
    claim: Option<Vec3>,
    /// Where it stood before it made way.
    rest_position: Option<Vec2>,
    /// Seconds since it was last asked to make way.
    let_alone: f64,
    /// A point, and a radius round it in which there is no wall.
    clear_center: Vec3,
    clear_radius: f64,
}

/// What the crowd needs to know of the rest of an agent.
pub(super) struct Outlook<'a> {
    pub current: Option<&'a Move>,
    pub settings: &'a Settings,
    pub body: &'a Sensed,
    pub may_give_way: bool,
    /// Whether its route keeps to a box, or goes round blocks of its own.
    pub has_blocks: bool,
}

/// What the crowd has to do with the end of a move.
pub(super) struct Verdict {
    pub touches_one_at_goal: bool,
    /// An obstacle that stands on its goal has stopped it.
    pub is_shut_out: bool,
    pub has_given_up: bool,
    /// Whether all that it touches stand still.
    pub is_among_the_still: bool,
}

impl CrowdState {
    pub fn move_began(&mut self) {
        *self = Self { clear_center: self.clear_center, clear_radius: self.clear_radius, ..Self::default() };
    }

    pub fn move_ended(&mut self, is_cancelled: bool) {
        let claim = self.claim.filter(|_| !is_cancelled);
        self.move_began();
        self.claim = claim;
    }

    pub fn walls_changed(&mut self) {
        self.clear_radius = 0.0;
    }

    pub fn is_urgent(&self) -> bool {
        self.urgency > 0.0
    }

    pub fn has_neighbours(&self) -> bool {
        self.avoidance.neighbours > 0
    }

    pub fn touches_others(&self) -> bool {
        self.avoidance.contact != ContactKind::None
    }

    pub fn is_jostled(&self) -> bool {
        self.touches_others() || self.rest_position.is_some()
    }

    pub fn is_shut_out(&self) -> bool {
        self.avoidance.is_shut_out
    }

    pub fn is_held_back(&self) -> bool {
        self.avoidance.contact == ContactKind::Moving || self.is_urgent() || self.is_skirting_agents()
    }

    pub fn is_in_a_queue(&self) -> bool {
        self.avoidance.neighbours >= QUEUE && self.is_held_back()
    }

    fn is_skirting_agents(&self) -> bool {
        self.avoidance.is_skirting() && self.has_neighbours()
    }

    /// Counts a step against its patience.
    pub fn bear_with(&mut self, current: &Move, pace: f64, params: &BodyParams, dt: f64) -> Verdict {
        let (contact, stalled_for) = (self.avoidance.contact, current.backstop.stalled_for());
        let patience = match (contact, current.kind) {
            (ContactKind::Settled, _) | (ContactKind::Still, MoveKind::Pace) => Some(PATIENCE_AT_GOAL),
            (ContactKind::Still | ContactKind::None, _) if self.is_skirting_agents() && !self.is_urgent() => {
                Some(PATIENCE_WITH_THE_STILL.max(FARTHEST_ROUND_AGENTS / pace))
            }
            (ContactKind::Still, _) => Some(PATIENCE_WITH_THE_STILL),
            (ContactKind::Yielding, _) => Some(PATIENCE_WITH_THE_YIELDING),
            (ContactKind::Moving | ContactKind::None, _) => None,
        };
        let is_in_a_passage = self.clear_radius < params.half_width && self.avoidance.neighbours < QUEUE;
        let change = match patience {
            Some(_) if self.avoidance.driven > FARTHEST_SHOVE && is_in_a_passage => dt / PATIENCE_AT_GOAL,
            Some(patience) if stalled_for > STALLED => dt / patience,
            _ => -dt / PATIENCE_WITH_THE_YIELDING,
        };
        self.give_up_progress = (self.give_up_progress + change).max(0.0);
        Verdict {
            touches_one_at_goal: self.avoidance.is_at_goal,
            is_shut_out: self.avoidance.is_shut_out && stalled_for > PATIENCE_AT_GOAL,
            has_given_up: self.give_up_progress >= 1.0,
            is_among_the_still: contact == ContactKind::Still,
        }
    }

    /// Its place in the crowd's order is left for the crowd to fill in.
    pub fn member(
        &mut self,
        cx: &Context<impl Space>,
        agent: &Outlook,
        steering: &Steering,
        dt: f64,
    ) -> Member {
        let (settings, params) = (agent.settings, cx.params);
        let (at, velocity) = (from_above(agent.body.position), from_above(agent.body.own_velocity()));
        let (role, wanted) = match self.rest_position {
            _ if !agent.may_give_way => {
                (Role::Fixed, if steering.driving { from_above(steering.velocity) } else { velocity })
            }
            _ if agent.current.is_some() => (Role::Moving, from_above(steering.velocity)),
            _ if !settings.has_built_in_mover => (Role::Fixed, velocity),
            Some(rest) => {
                (Role::Displaced, ((rest - at) / RETURN_TIME).clamp_length_max(params.run_speed / 2.0))
            }
            None => (Role::Resting, Vec2::ZERO),
        };
        let legs = agent.current.map_or(&[][..], Move::legs_left);
        let (leg, onward) =
            legs.first().map_or((0.0, 0.0), |leg| (at.distance(from_above(leg.to.at)), leg.walk_after));
        let stops = legs.get(1).is_none_or(|next| next.link().is_some());
        let gone_astray = agent.current.map_or(0.0, |current| current.backstop.stalled_for() * settings.pace);
        Member {
            order: None,
            role,
            at,
            heights: Interval::new(0.0, params.height).shift(agent.body.position.y),
            radius: params.half_width,
            velocity,
            wanted,
            top_speed: settings.pace.max(wanted.length()),
            acceleration: if settings.has_built_in_mover { params.acceleration } else { f64::INFINITY },
            priority: settings.handling.priority,
            urgency: self.urgency,
            give_up_progress: self.give_up_progress,
            detour_failed: agent.current.is_some()
                && (self.reversals > 1.0 || gone_astray > FARTHEST_ROUND_OBSTACLE),
            stop: legs.first().filter(|_| stops).map(|leg| from_above(leg.to.at)),
            claim: legs.last().map(|leg| leg.to.at).or(self.claim),
            is_bound: agent.current.is_some(),
            walls: self.walls(
                &cx.space,
                agent.body.position,
                settings.pace.max(steering.velocity.length()),
                dt,
            ),
            leg,
            leeway: if agent.has_blocks { 0.0 } else { leg + onward },
            evasion: self.avoidance.evasion,
            ways_past: None,
            displacement: self.rest_position.map_or(0.0, |rest| rest.distance(at)),
            shove: self.avoidance.shove.filter(|_| role != Role::Fixed),
        }
    }

    /// The walls that the crowd must not push it into. Far from any, it need not look for a while.
    fn walls(&mut self, space: &impl Space, position: Vec3, speed: f64, dt: f64) -> Walls {
        let (mut walls, room) = (Walls::default(), self.clear_radius - speed * dt);
        if room <= 0.0 || self.clear_center.distance_squared(position) >= room * room {
            let radius =
                space.walls_near(position, speed * dt, &mut |way, distance| walls.add(way, distance / dt));
            (self.clear_center, self.clear_radius) = (position, radius);
        }
        walls
    }

    /// The steering, with the velocity that the crowd has left it.
    pub fn give_way(
        &mut self,
        space: &impl Space,
        settings: &Settings,
        position: Vec3,
        steering: Steering,
        (member, avoidance): (&Member, Avoidance),
        dt: f64,
    ) -> Steering {
        let signs = avoidance.turn_sign().zip(self.avoidance.turn_sign());
        let has_reversed = signs.is_some_and(|(now, before)| now != before);
        self.reversals = (self.reversals - dt / REVERSAL_MEMORY).max(0.0) + f64::from(has_reversed);
        self.avoidance = avoidance;
        match member.role {
            Role::Moving => {
                let wanted =
                    if avoidance.is_skirting() { member.wanted } else { from_above(steering.velocity) };
                self.feel(wanted, dt);
                self.claim = member.claim;
                let steering = Steering { is_final: member.acceleration.is_finite(), ..steering };
                if avoidance.velocity == from_above(steering.velocity) {
                    return steering;
                }
                let velocity = self.kept_to_floor(space, settings, position, dt);
                Steering {
                    velocity,
                    watched: self.watched(settings, member, steering.watched, velocity),
                    ..steering
                }
            }
            Role::Resting | Role::Displaced => self.make_way(steering, member, dt),
            Role::Fixed => steering,
        }
    }

    fn feel(&mut self, wanted: Vec2, dt: f64) {
        let is_held_back = self.has_neighbours()
            && self.avoidance.velocity.dot(wanted) < HELD_BACK * wanted.length_squared();
        let change = if is_held_back { dt / TIME_TO_URGENT } else { -dt / TIME_TO_CALM };
        self.urgency = (self.urgency + change).clamp(0.0, 1.0);
    }

    /// The game's physics would let others push the body off the mesh.
    fn kept_to_floor(&self, space: &impl Space, settings: &Settings, position: Vec3, dt: f64) -> Vec3 {
        let velocity = lift(self.avoidance.velocity, 0.0);
        if settings.has_built_in_mover || !self.has_neighbours() {
            return velocity;
        }
        let slid = space.slide(position, velocity * dt, Support::Floor).position;
        velocity + (slid - position - velocity * dt).clamp_length_max(settings.pace * dt) / dt
    }

    /// Going round an obstacle has to get it somewhere before long. Giving way to agents has not.
    fn watched(&self, settings: &Settings, member: &Member, watched: Vec3, velocity: Vec3) -> Vec3 {
        let is_diverted = self.has_neighbours() || (self.avoidance.is_skirting() && !member.detour_failed);
        if !is_diverted || watched == Vec3::ZERO {
            return watched;
        }
        // Other agents can stop a body only if the game's physics has it.
        let is_slow = self.avoidance.velocity.length() < HELD_BACK * HELD_BACK * settings.pace;
        if !settings.has_built_in_mover && (self.avoidance.is_pressing || is_slow) {
            Vec3::ZERO
        } else {
            velocity
        }
    }

    fn make_way(&mut self, steering: Steering, member: &Member, dt: f64) -> Steering {
        let is_shoved = self.avoidance.shove.is_some();
        let Some(rest) = self.rest_position.or(is_shoved.then_some(member.at)) else {
            // It has only just stopped, and must not skid into anyone.
            return Steering { is_final: self.touches_others(), ..steering };
        };
        self.let_alone = if is_shoved { 0.0 } else { self.let_alone + dt };
        let is_back = self.let_alone > RETURN_TIME && rest.distance(member.at) <= BACK;
        let is_over = is_back || self.let_alone > LONGEST_RETURN;
        self.rest_position = (!is_over).then_some(rest);
        self.feel(member.wanted, dt);
        self.urgency *= f64::from(!is_over);
        let velocity = if is_over { Vec3::ZERO } else { lift(self.avoidance.velocity, 0.0) };
        Steering { is_final: true, ..Steering::moving(Activity::Idle, velocity) }
    }
}
