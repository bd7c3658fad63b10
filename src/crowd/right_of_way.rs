//! Unlocks jams. A body that has been held back for long pushes; one that it outranks backs away, and passes
//! the push on to those behind.
//!
//! Among equals, rank goes by heading, so that a whole stream has right of way at once. The favoured heading
//! turns slowly, like traffic lights, so every stream gets its turn. A body that others are backing away from keeps
//! its rank until it is past them, however its way bends. If they can back no farther, it waives its right.

use glam::Vec2;

use super::retreat::retreat;
use super::{Member, Neighbour, Role, Scene};
use crate::base::stored::stored;

/// Seconds in which the heading that has priority rotates once.
const ROTATION_TIME: f64 = 60.0;
/// Its first angle, in radians, which is along no likely wall.
const FIRST_ANGLE: f64 = 0.4;
/// A push is first felt across a gap of this many metres.
const FIRST_REACH: f32 = 0.15;
/// A body that is backing away slows as the gap grows, and stands at this one.
pub(super) const REACH: f32 = 0.6;
/// How urgent a body must be before it pushes.
const PUSHY: f32 = 0.9;
/// The cosine past which one direction counts as going along another.
const ALONG: f32 = 0.3;
/// The same for a body that may be wedged.
const BESIDE: f32 = 0.0;
/// The cosine below which a way leads back into what pushes.
pub(super) const AGAINST: f32 = -0.15;
/// The cosine below which a way may be barred by what pushes, if walls keep the body from going round that.
pub(super) const GRAZING: f32 = 0.05;
/// A body with more than this many within reach is in a stream, and keeps no rank of its own.
const IN_A_STREAM: usize = 3;
/// The share of its speed at which a body backs away from one that touches it.
const RETREAT: f32 = 0.8;
/// Seconds for which it still yields after the last push.
const YIELD_TIME: f32 = 0.3;
/// The same for a body that has a move, and room to step aside.
const YIELD_TIME_IN_THE_OPEN: f32 = 0.1;
/// Such a body passes a push on only if it makes under this share of the speed at which it means to back away.
const HELD_UP: f32 = 0.25;
/// One between walls that makes under this share of it may be wedged.
const WEDGED: f32 = 0.3;
/// The share of the time to yield which is lost each time that a push is passed on, so that none goes round in a circle.
const PASSING_LOSS: f32 = 0.04;
/// Seconds for which a body keeps its rank after the last has backed away from it.
const HOLD_TIME: f32 = 1.5;
/// One that makes under this share of its speed is stalled.
const STALLED: f32 = 0.1;
/// Seconds of that after which it waives its right.
const LONGEST_STALL: f32 = 2.0;
/// Seconds for which it then yields to anyone.
const WAIVER_TIME: f32 = 3.0;

/// The rank of a body at rest. Headings rank from -1 to 1.
const RESTING_RANK: f32 = -3.0;
/// What it gains for each metre that it has been pushed, so that no stream sweeps it away.
const RESTING_GAIN: f32 = 2.0;
/// The most that it ranks.
const HIGHEST_RESTING_RANK: f32 = 2.0;
/// What a body gains for each metre that others have backed away from it, so that newcomers join them.
const PUSHING_GAIN: f32 = 0.5;
/// The most that it gains so.
const MOST_PUSHING_GAIN: f32 = 3.0;
/// What a body gains by the time that it would give up, which is enough to move any that is at rest.
const DESPAIR: f32 = 6.0;
/// The rank of a body that is about to get to a spot that another is on. A step of priority outranks all this.
const CLAIMANT: f32 = 3.0;
const PRIORITY: f32 = 16.0;
/// How far a push must outrank a body.
const LEAST_LEAD: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
// A tag of its own is quicker to read than one that is packed into a field.
#[repr(u8)]
pub(crate) enum RightOfWay {
    #[default]
    Undecided,
    Holds(Hold),
    Yields(Yield),
    /// For so many seconds more.
    Waived(f32),
}

stored! { enum RightOfWay { Undecided, Holds(it), Yields(it), Waived(it) } }

impl RightOfWay {
    pub fn is_yielding(&self) -> bool {
        matches!(self, Self::Yields(_))
    }

    pub fn is_decided(&self) -> bool {
        !matches!(self, Self::Undecided)
    }

    /// The velocity at which it backs away, if it yields.
    pub fn retreat(&self) -> Option<Vec2> {
        if let Self::Yields(it) = self { Some(it.way * it.speed) } else { None }
    }

    pub fn is_waived(&self) -> bool {
        matches!(self, Self::Waived(_) | Self::Yields(Yield { has_waived: true, .. }))
    }

    /// The way that it backs away in, if it cannot get past what pushes it.
    pub fn barred_way(&self) -> Option<Vec2> {
        if let Self::Yields(it @ Yield { is_barred: true, .. }) = self { Some(it.way) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hold {
    /// The rank that it began with.
    rank: f32,
    gain: f32,
    stalled_for: f32,
    time_left: f32,
}

stored! { struct Hold { rank, gain, stalled_for, time_left } }

#[derive(Clone, Copy, Debug)]
pub(crate) struct Yield {
    /// That of the push.
    rank: f32,
    /// The slot of the body that began the push.
    leader: u32,
    /// A unit vector.
    way: Vec2,
    speed: f32,
    /// Whether its way leads close past what pushes it, as from the outer corner of a bend.
    is_barred: bool,
    /// Whether walls keep it from stepping aside.
    is_confined: bool,
    /// Whether it had waived its right, and so is to go on waiving it afterwards.
    has_waived: bool,
    time_left: f32,
}

stored! { struct Yield { rank, leader, way, speed, is_barred, is_confined, has_waived, time_left } }

impl Yield {
    /// Whether the body goes on backing away for as long as it is followed. One with a move and room steps aside once.
    fn is_lasting(&self, member: &Member) -> bool {
        self.is_confined || !member.has_move()
    }
}

/// A demand that a body make way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    rank: f32,
    leader: u32,
    time_left: f32,
    /// The middle of what pushes.
    pub from: Vec2,
    /// The way that it is going: a unit vector.
    pub heading: Vec2,
    /// The way from it to the body.
    pub way: Vec2,
    gap: f32,
}

impl Push {
    /// That of a body which is to land at `from`, on another that is there.
    pub fn of_landing(lander: &Member, from: Vec2, other: &Member, favoured: Vec2) -> Self {
        let heading = (from - lander.at).normalize_or(Vec2::X);
        let rank = if lander.is_fixed() { f32::MAX } else { heading.dot(favoured) + priority_rank(lander) };
        let way = (other.at - from).normalize_or(heading.perp());
        let gap = from.distance(other.at) - lander.radius - other.radius;
        Self { rank, leader: lander.slot, time_left: YIELD_TIME, from, heading, way, gap }
    }

    pub fn outranks(&self, other: &Self) -> bool {
        self.rank > other.rank
    }
}

pub(super) fn favoured_heading(clock: f64) -> Vec2 {
    let (sine, cosine) = libm::sincos(FIRST_ANGLE + std::f64::consts::TAU * clock / ROTATION_TIME);
    Vec2::new(cosine as f32, sine as f32)
}

fn priority_rank(member: &Member) -> f32 {
    -PRIORITY * f32::from(member.priority)
}

fn rank(member: &Member, favoured: Vec2) -> f32 {
    let standing = match (member.right_of_way, member.role) {
        _ if member.right_of_way.is_waived() => return f32::MIN,
        (RightOfWay::Holds(hold), _) => return hold.rank + hold.gain,
        (_, Role::Travelling(trip)) => {
            member.wanted.normalize_or_zero().dot(favoured) + DESPAIR * trip.give_up_progress
        }
        (_, Role::Displaced(distance)) => (RESTING_RANK + RESTING_GAIN * distance).min(HIGHEST_RESTING_RANK),
        _ => RESTING_RANK,
    };
    standing + priority_rank(member)
}

/// The rank with which one body pushes another of its own accord, if it may.
fn pushing_rank(pusher: &Member, pushed: &Member, favoured: Vec2) -> Option<f32> {
    let trip = pusher.trip()?;
    let is_pushy = trip.urgency >= PUSHY || matches!(pusher.right_of_way, RightOfWay::Holds(_));
    if !is_pushy || pushed.holds_goal_of(pusher) {
        return None;
    }
    let claim = DESPAIR * trip.give_up_progress + CLAIMANT + priority_rank(pusher);
    match pusher.goal.filter(|_| pusher.shares_goal(pushed)).map(|goal| goal.at) {
        // Of those that are after one spot, only the nearest pushes. One that has settled keeps its place.
        Some(spot) => {
            let farther = pusher.at.distance(spot)..pusher.radius + pushed.radius + FIRST_REACH;
            (pushed.has_move() && farther.contains(&pushed.at.distance(spot))).then_some(claim)
        }
        None if pusher.is_kept_out_by(pushed) && !pushed.has_move() => {
            Some(claim.max(rank(pusher, favoured)))
        }
        None => Some(rank(pusher, favoured)),
    }
}

/// The push that one body starts or passes on, if another is in its way.
fn push(pusher: &Neighbour, pushed: &Member, favoured: Vec2) -> Option<Push> {
    let (rank, leader, time_left, heading, least) = match pusher.right_of_way {
        RightOfWay::Waived(_) => return None,
        RightOfWay::Yields(_)
            if !pushed.has_move() && (pusher.shares_goal(pushed) || pushed.holds_goal_of(pusher)) =>
        {
            return None;
        }
        // It passes the push on only to one that holds it up.
        RightOfWay::Yields(it)
            if pusher.gap > FIRST_REACH
                || (!it.is_confined && pusher.velocity.dot(it.way) > HELD_UP * it.speed) =>
        {
            return None;
        }
        RightOfWay::Yields(it) => {
            // Between walls, even one that is beside its way may hold it up.
            let is_wedged = it.is_confined && pusher.velocity.dot(it.way) < WEDGED * it.speed;
            (
                it.rank,
                it.leader,
                it.time_left - PASSING_LOSS * YIELD_TIME,
                it.way,
                if is_wedged { BESIDE } else { ALONG },
            )
        }
        _ => {
            // One at rest also yields to a body that is squeezing past its side.
            let least = if pushed.has_move() { ALONG } else { 0.0 };
            (
                pushing_rank(pusher, pushed, favoured)?,
                pusher.slot,
                YIELD_TIME,
                pusher.wanted.try_normalize()?,
                least,
            )
        }
    };
    let way = -pusher.way;
    let is_leaving = !pushed.is_standing() && pushed.wanted.normalize_or_zero().dot(way) >= ALONG;
    let is_in_the_way = heading.dot(way) > least && !is_leaving;
    (is_in_the_way && time_left > 0.0 && leader != pushed.slot).then(|| Push {
        rank,
        leader,
        time_left,
        from: pusher.at,
        heading,
        way,
        gap: pusher.gap,
    })
}

/// Whether a member may push, or yields, or has just done either.
#[inline]
pub(super) fn contends(member: &Member) -> bool {
    member.right_of_way.is_decided()
        || member.needs_room.is_some()
        || member.trip().is_some_and(|trip| trip.urgency >= PUSHY)
}

/// Who has right of way, as far as one member is concerned. `near` are those within reach of it, and `landing` the
/// push of one that is to land where it is.
pub(super) fn decide<'a>(
    member: &Member,
    near: impl Iterator<Item = Neighbour<'a>> + Clone,
    landing: Option<Push>,
    scene: &Scene,
    dt: f32,
) -> RightOfWay {
    let (before, favoured) = (member.right_of_way, scene.favoured);
    let is_heeded = |push: &Push| match before {
        RightOfWay::Yields(it)
            if it.is_lasting(member) && (push.leader == it.leader || push.rank >= it.rank) =>
        {
            true
        }
        _ => push.gap < FIRST_REACH && push.rank > rank(member, favoured) + LEAST_LEAD,
    };
    let reach = if before.is_yielding() { REACH } else { FIRST_REACH };
    let pushers = near.clone().filter(|other| other.gap < reach);
    let pushes = pushers.filter_map(|other| push(&other, member, favoured)).chain(landing);
    let (mut strongest, mut away, mut gap) = (None::<Push>, Vec2::ZERO, REACH);
    for push in pushes.filter(is_heeded) {
        // Aside as well as back, or it would be driven along for ever.
        away += push.way + push.way.reject_from_normalized(push.heading);
        gap = gap.min(push.gap);
        strongest = strongest.filter(|strongest| !push.outranks(strongest)).or(Some(push));
    }
    match (strongest, before) {
        (Some(push), _) => {
            let last = if let RightOfWay::Yields(it) = before { it.way } else { Vec2::ZERO };
            let (way, is_confined) =
                retreat(member, &push, away.normalize_or(push.way), last, scene.walls(member));
            let speed = RETREAT * member.top_speed * (1.0 - gap / REACH).clamp(0.0, 1.0);
            let is_held_up = is_confined && last != Vec2::ZERO && member.velocity.dot(way) < WEDGED * speed;
            RightOfWay::Yields(Yield {
                rank: push.rank,
                leader: push.leader,
                way,
                speed,
                is_barred: way.dot(push.way) < if is_held_up { GRAZING } else { AGAINST },
                is_confined,
                has_waived: member.right_of_way.is_waived(),
                time_left: push.time_left,
            })
        }
        (None, RightOfWay::Yields(it))
            if it.time_left > dt
                && (it.is_lasting(member) || it.time_left > YIELD_TIME - YIELD_TIME_IN_THE_OPEN) =>
        {
            let speed = it.speed * (1.0 - dt / it.time_left);
            RightOfWay::Yields(Yield { speed, time_left: it.time_left - dt, ..it })
        }
        (None, RightOfWay::Yields(it)) if it.has_waived => RightOfWay::Waived(WAIVER_TIME),
        (None, RightOfWay::Waived(time_left)) if time_left > dt => RightOfWay::Waived(time_left - dt),
        (None, RightOfWay::Undecided | RightOfWay::Holds(_)) => hold(member, near, favoured, dt),
        (None, _) => RightOfWay::Undecided,
    }
}

/// The right of way of a member that nobody pushes.
fn hold<'a>(
    member: &Member,
    near: impl Iterator<Item = Neighbour<'a>> + Clone,
    favoured: Vec2,
    dt: f32,
) -> RightOfWay {
    let is_led = |other: Neighbour| match other.right_of_way {
        RightOfWay::Yields(it) => it.leader == member.slot && it.is_lasting(&other),
        _ => false,
    };
    let is_pushing = member.trip().is_some() && near.clone().any(is_led);
    let hold = match member.right_of_way {
        RightOfWay::Undecided if !is_pushing => return RightOfWay::Undecided,
        // A stream has right of way only for as long as all of it goes by one rule.
        _ if near.count() > IN_A_STREAM => return RightOfWay::Undecided,
        RightOfWay::Holds(hold) if is_pushing => hold,
        RightOfWay::Holds(hold) if hold.time_left > dt => {
            return RightOfWay::Holds(Hold { time_left: hold.time_left - dt, ..hold });
        }
        _ if is_pushing => Hold { rank: rank(member, favoured), gain: 0.0, stalled_for: 0.0, time_left: 0.0 },
        _ => return RightOfWay::Undecided,
    };
    let speed = member.velocity.dot(member.wanted.normalize_or_zero());
    let stalled_for = (hold.stalled_for + if speed < STALLED * member.top_speed { dt } else { -dt }).max(0.0);
    if stalled_for > LONGEST_STALL {
        return RightOfWay::Waived(WAIVER_TIME);
    }
    let gain = (hold.gain + PUSHING_GAIN * speed * dt).clamp(0.0, MOST_PUSHING_GAIN);
    RightOfWay::Holds(Hold { gain, stalled_for, time_left: HOLD_TIME, ..hold })
}
