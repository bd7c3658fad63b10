//! Steps a body aside from the neighbours that it is on course to hit, the harder the sooner that would be.
//!
//! It never only slows, since bodies that brake for each other pile up into a jam. Two that meet exactly head on
//! both step the same way, so no symmetry can lock them. A body also falls in behind those that go its way, and leans
//! away from those that come against it, so that lanes form. The strengths were found by a search on dense crowds.

use glam::{Vec2, Vec4};

use super::disc::{Disc, IMPORTANT_SHARE, Kinds, PASSIVE};
use super::fours::{FourVectors, columns, only, roots};
use super::neighbours::{MOST, Near, Neighbours};
use super::{Bodies, Member};

/// How many seconds ahead a collision is heeded.
const HORIZON: f32 = 0.75;
/// Seconds that are added to the time of each collision, to bound the push.
const TIME_OFFSET: f32 = 0.11;
/// The push of a collision that is halfway to the horizon, as a share of the speeds that are involved.
const PUSH: f32 = 1.6;
/// The share of that which is left for a graze.
const GRAZING: f32 = 0.25;
/// The share for a body that stands, which may have been allowed for in picking the way.
const STANDING: f32 = 0.5;
/// Two that would pass within this share of their radii are on course to collide.
const BERTH: f32 = 1.04;
/// The same in a throng, where contacts see to the rest.
const CORE: f32 = 0.86;
/// Two that would miss each other's middles by under this share of their radii meet head on.
const HEAD_ON: f32 = 1e-3;
/// How far a body foresees its own velocity turning to the one that it wants. So bodies that stand still can tell
/// that they will collide.
const OWN_FORESIGHT: f32 = 0.47;
/// The same for another's.
const FORESIGHT: f32 = 0.36;
/// The gap, in metres, that a body tries to leave.
const SEPARATION: f32 = 0.5;
/// How hard it tries, as a share of its speed.
const SEPARATION_PUSH: f32 = 0.17;
/// The share of its velocity past each moving neighbour that it adds in a throng, so that it is not carried along.
const PERSISTENCE: f32 = 0.35;
/// That is less for one that keeps up with it to within this share of its speed.
const UNLIKE: f32 = 0.5;
/// How hard it falls in behind one that goes its way, as a share of that one's speed.
const FOLLOWING: f32 = 0.43;
/// How hard it leans away from one that comes against it.
const SHUNNING: f32 = 0.2;
/// How hard it turns to pass behind one that crosses its way.
const PASSING_BEHIND: f32 = 0.17;
/// Seconds that a sidestep takes to build up or to die away.
const SETTLING: f32 = 0.05;
/// The least sidestep, as a share of the wanted speed.
const LEAST_SIDESTEP: f32 = 0.01;
/// The greatest.
const MOST_SIDESTEP: f32 = 1.75;

/// What a member is to add to its velocity. `last` is what it added in the last step.
#[inline]
pub(super) fn sidestep(
    member: &Member,
    neighbours: &Neighbours,
    last: Vec2,
    bodies: Bodies,
    dt: f32,
) -> Vec2 {
    let push = if neighbours.near().is_empty() { Vec2::ZERO } else { push(member, neighbours, bodies) };
    let (sidestep, speed_squared) =
        (last.lerp(push, (dt / SETTLING).min(1.0)), member.wanted.length_squared());
    if push == Vec2::ZERO && sidestep.length_squared() < LEAST_SIDESTEP * LEAST_SIDESTEP * speed_squared {
        return Vec2::ZERO;
    }
    sidestep.clamp_length_max(MOST_SIDESTEP * speed_squared.sqrt())
}

fn push(member: &Member, neighbours: &Neighbours, bodies: Bodies) -> Vec2 {
    let stopping = member.trip().filter(|trip| trip.stop.is_some());
    let horizon = stopping.map_or(HORIZON, |trip| (trip.leg / member.top_speed).min(HORIZON));
    let own = Own {
        member,
        heading: member.wanted.normalize_or_zero(),
        foreseen: member.velocity.lerp(member.wanted, OWN_FORESIGHT),
        precedence: member.precedence(),
        horizon,
        fading: horizon / HORIZON,
        crowding: neighbours.crowding(),
    };
    let (heeded, mut push) = (heeded(member, neighbours, bodies), FourVectors::default());
    for (near, &heeded) in neighbours.fours().iter().zip(heeded.as_chunks::<4>().0) {
        let others = Others::new(near, bodies.discs);
        push = push + (own.apart(&others) + own.sorting(&others)) * Vec4::from(heeded);
    }
    push.sum()
}

/// 1 for each neighbour that a member is to keep clear of, and 0 for the rest and for the blanks after them.
#[inline]
fn heeded(member: &Member, neighbours: &Neighbours, bodies: Bodies) -> [f32; MOST] {
    let count = neighbours.near().len() as f32;
    let mut heeded = std::array::from_fn(|lane| if (lane as f32) < count { 1.0 } else { 0.0 });
    let is_pushing = member.trip().is_some_and(|trip| !trip.is_patient());
    if neighbours.kinds.has(Kinds::OBSTACLE)
        || (is_pushing && neighbours.kinds.has(Kinds::RESTING))
        || member.ends_within(bodies.range)
    {
        for (heeded, other) in heeded.iter_mut().zip(neighbours.all(bodies)) {
            let is_to_make_way = is_pushing && !other.is_fixed() && !other.has_move();
            *heeded = f32::from(!member.is_bound_for(&other) && !is_to_make_way);
        }
    }
    heeded
}

/// Four neighbours.
struct Others {
    way: FourVectors,
    gap: Vec4,
    /// The velocity that each is expected to have.
    foreseen: FourVectors,
    wanted: FourVectors,
    radius: Vec4,
    precedence: Vec4,
    standing: Vec4,
    travelling: Vec4,
}

impl Others {
    #[inline(always)]
    fn new(near: &[Near; 4], discs: &[Disc]) -> Self {
        let disc = |lane: usize| &discs[near[lane].place as usize];
        let discs = [disc(0), disc(1), disc(2), disc(3)];
        let [x, y, gap, _] =
            columns(near.each_ref(), |it| [it.way.x, it.way.y, it.gap, f32::from_bits(it.place)]);
        let way = FourVectors { x, y };
        let [x, y, wanted_x, wanted_y] =
            columns(discs, |it| [it.velocity.x, it.velocity.y, it.wanted.x, it.wanted.y]);
        let (velocity, wanted) = (FourVectors { x, y }, FourVectors { x: wanted_x, y: wanted_y });
        let [radius, precedence, standing, travelling] =
            columns(discs, |it| [it.radius, it.precedence, it.standing, it.travelling]);
        let foreseen = velocity + (wanted - velocity) * Vec4::splat(FORESIGHT);
        Self { way, gap, foreseen, wanted, radius, precedence, standing, travelling }
    }
}

/// The body that steps aside.
struct Own<'a> {
    member: &'a Member,
    heading: Vec2,
    foreseen: Vec2,
    precedence: f32,
    horizon: f32,
    /// All but the evasion fades as the horizon closes in, so that it keeps none from its goal.
    fading: f32,
    crowding: f32,
}

impl Own<'_> {
    /// Its part of the pushes that keep it clear of others.
    #[inline(always)]
    fn apart(&self, others: &Others) -> FourVectors {
        let top_speed = self.member.top_speed;
        let lead = (self.precedence - others.precedence).clamp(Vec4::NEG_ONE, Vec4::ONE);
        let is_passive = others.precedence.cmpeq(Vec4::splat(PASSIVE));
        let shares = Vec4::select(is_passive, Vec4::splat(2.0), 1.0 + (1.0 - 2.0 * IMPORTANT_SHARE) * lead);
        let (way, strength) = self.evasion(others);
        // A collision that is near pushes so hard that even a small share of it would be a whole sidestep.
        let is_more_important = lead.cmplt(Vec4::ZERO);
        let strength = Vec4::select(is_more_important, strength.min(Vec4::splat(top_speed)), strength);
        let closeness = (1.0 - others.gap * (1.0 / SEPARATION)).max(Vec4::ZERO);
        let separation = closeness * (1.0 - others.standing) * (SEPARATION_PUSH * top_speed * self.fading);
        (way * (strength * (1.0 - others.standing * (1.0 - STANDING))) - others.way * separation) * shares
    }

    /// The push across the way in which it closes on each, and its strength. That is zero unless they would collide.
    #[inline(always)]
    fn evasion(&self, others: &Others) -> (FourVectors, Vec4) {
        let member = self.member;
        let closing = FourVectors::splat(self.foreseen) - others.foreseen;
        let speed = roots(closing.dot(closing)) + f32::EPSILON;
        let (slowness, radii) = (speed.recip(), others.radius + member.radius);
        let (way, distance) = (closing * slowness, others.gap + radii);
        let reach = radii * (BERTH + (CORE - BERTH) * self.crowding) + f32::EPSILON;
        let (ahead, aside) = (way.dot(others.way) * distance, way.perp_dot(others.way) * distance / reach);
        // From 0 for a meeting that is head on, to 1 for a graze.
        let graze = aside.abs().min(Vec4::ONE);
        let time = (ahead - reach * roots(1.0 - graze * graze)).max(Vec4::ZERO) * slowness;
        let strength =
            PUSH * (speed + member.top_speed) * (self.horizon - time).max(Vec4::ZERO) / (time + TIME_OFFSET);
        let across = (1.0 - graze * (1.0 - GRAZING)).copysign(HEAD_ON - aside);
        let will_collide = ahead.cmpgt(Vec4::ZERO) & graze.cmplt(Vec4::ONE);
        (way.perp() * across, only(will_collide, strength))
    }

    /// The pushes that sort a throng by the ways that its bodies go.
    #[inline(always)]
    fn sorting(&self, others: &Others) -> FourVectors {
        let heading = FourVectors::splat(self.heading);
        let (along, in_front) = (heading.dot(others.wanted), heading.dot(others.way).max(Vec4::ZERO));
        let (with, against) = (along.max(Vec4::ZERO), (-along).max(Vec4::ZERO));
        let lean = in_front
            * (heading.perp_dot(others.way) * (FOLLOWING * with - SHUNNING * against)
                - PASSING_BEHIND * heading.perp_dot(others.wanted));
        // Among those that go its way, this would only stir them up.
        let unlike = (1.0 - along * (self.member.top_speed + f32::EPSILON).recip())
            .clamp(Vec4::ZERO, Vec4::splat(UNLIKE));
        let own = self.member.velocity.lerp(self.member.wanted, FORESIGHT);
        let past = FourVectors::splat(own) - others.foreseen;
        (heading.perp() * lean + past * (unlike * (PERSISTENCE / UNLIKE)))
            * (others.travelling * (self.fading * self.crowding))
    }
}
