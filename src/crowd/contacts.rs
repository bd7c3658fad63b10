//! Keeps bodies from overlapping at the end of a step. Each pair is pushed apart a few times over, and then each body
//! is kept to what is safe.

use glam::Vec2;

use super::disc::{Disc, Kinds, PASSIVE, share};
use super::limit::{Limit, Limits, MOST_WALLS, best};
use super::neighbours::{HEAPED, MOST, Near};
use super::{Bodies, Member, Work};

/// How often the pairs are pushed apart.
const ROUNDS: usize = 4;
/// How often each body may take the room that there is. Each time, it may follow farther where another has gone.
const SWEEPS: usize = 3;
/// Bodies with room begin to push each other at a gap of this many metres, so that a light push leaves no overlap.
const SKIN: f32 = 0.02;
/// In a throng they first overlap by this share of their radii, so that they can brush past.
const GIVE: f32 = 0.088;
/// The most that two bodies are ever squeezed together, as a share of their radii.
const SQUEEZE: f32 = 0.1;
/// Seconds over which the velocity of a body that is squeezed between others is smoothed.
const SMOOTHING: f32 = 0.03;
/// The share of an overlap that is already there that one second takes away, if speeds allow.
const RECOVERY: f32 = 15.0;

/// Two bodies that may touch in this step.
struct Pair {
    members: [u32; 2],
    /// From the first to the second.
    way: Vec2,
    /// The fastest that they close without a push.
    closing: f32,
    /// The first's share of a push.
    share: f32,
}

#[derive(Default)]
pub(super) struct Contacts {
    pairs: Vec<Pair>,
    /// The agents that may touch another body.
    pressed: Vec<u32>,
    /// That of every member.
    velocities: Vec<Vec2>,
}

impl Contacts {
    /// `fastest` is the greatest top speed of an agent.
    pub fn resolve(&mut self, bodies: Bodies, work: &mut [Work], fastest: f32, dt: f32) {
        let reach = |member: &Member| (member.top_speed + fastest) * dt + SKIN;
        self.gather(bodies, work, reach, dt);
        for _ in 0..ROUNDS {
            self.push_apart(bodies.members, work);
        }
        for &index in &self.pressed {
            let work = &mut work[index as usize];
            work.velocity = smoothed(work, self.velocities[index as usize], dt);
        }
        // To stand still is safe for all. From there one body at a time takes what the others have left it.
        self.velocities.fill(Vec2::ZERO);
        let mut limits = Limits::<{ MOST_WALLS + MOST }>::default();
        for sweep in 1..=SWEEPS {
            self.pressed.retain(|&index| {
                let (member, own) = (&bodies.members[index as usize], &work[index as usize]);
                limits.clear();
                own.limits.iter().for_each(|&wall| limits.add(wall));
                for near in own.neighbours.near_within(reach(member)) {
                    let other = &bodies.discs[near.place as usize];
                    let Some(room) = room(member, near, other) else { continue };
                    let leaving = self.velocities[other.index as usize].dot(near.way);
                    let may_stay = leaving > 0.0 && !work[other.index as usize].is_reliable;
                    limits.add(Limit {
                        normal: near.way,
                        speed: room / dt + if may_stay { 0.0 } else { leaving },
                    });
                }
                let safe =
                    best(own.velocity, member.top_speed, &limits).unwrap_or(self.velocities[index as usize]);
                let wants_more = safe != own.velocity && sweep < SWEEPS;
                self.velocities[index as usize] = safe;
                if !wants_more {
                    work[index as usize].velocity = safe;
                }
                wants_more
            });
        }
    }

    fn gather(&mut self, bodies: Bodies, work: &[Work], reach: impl Fn(&Member) -> f32, dt: f32) {
        self.pairs.clear();
        self.velocities.clear();
        // No more pairs than this can touch on a plane.
        self.pairs.reserve(3 * work.len());
        self.pressed.reserve(work.len());
        self.velocities.extend(work.iter().map(|it| it.velocity));
        self.velocities.extend(bodies.members[work.len()..].iter().map(|stand_in| stand_in.wanted));
        for (index, (member, own)) in (0..).zip(bodies.members.iter().zip(work)) {
            if own.neighbours.nearest >= reach(member) {
                continue;
            }
            self.pressed.push(index);
            for near in own.neighbours.near_within(reach(member)) {
                let other = &bodies.discs[near.place as usize];
                let theirs = work.get(other.index as usize);
                let precedence = theirs.map_or(PASSIVE, |it| it.precedence);
                // Each pair is taken once, from a side that can be pushed.
                if own.precedence == PASSIVE
                    || (other.index < index && precedence != PASSIVE && !own.neighbours.is_heap)
                {
                    continue;
                }
                let gap = theirs.map_or(near.gap, |theirs| {
                    let crowding = own.neighbours.crowding().min(theirs.neighbours.crowding());
                    near.gap - SKIN + crowding * (SKIN + GIVE * (member.radius + other.radius))
                });
                self.pairs.push(Pair {
                    members: [index, other.index],
                    way: near.way,
                    closing: gap * if gap < 0.0 { RECOVERY.min(1.0 / dt) } else { 1.0 / dt },
                    share: share(own.precedence, precedence),
                });
            }
        }
    }

    /// Gives a push at each contact, and from each wall.
    fn push_apart(&mut self, members: &[Member], work: &[Work]) {
        let velocities = &mut self.velocities[..];
        for pair in &self.pairs {
            let [first, second] = pair.members.map(|index| index as usize);
            let excess = (velocities[first] - velocities[second]).dot(pair.way) - pair.closing;
            let push = pair.way * excess.max(0.0);
            velocities[first] -= push * pair.share;
            velocities[second] += push * (1.0 - pair.share);
        }
        for index in self.pressed.iter().map(|&index| index as usize) {
            let mut velocity = velocities[index];
            for wall in work[index].limits.iter() {
                velocity -= wall.normal * (velocity.dot(wall.normal) - wall.speed).max(0.0);
            }
            velocities[index] = velocity.clamp_length_max(members[index].top_speed);
        }
    }
}

/// The metres by which a member may yet close on another. None if it may pass through that.
#[inline]
fn room(member: &Member, near: &Near, other: &Disc) -> Option<f32> {
    let radii = member.radius + other.radius;
    (near.gap >= -HEAPED * radii || other.kinds.has(Kinds::OBSTACLE))
        .then(|| (near.gap + SQUEEZE * radii).max(0.0))
}

/// Pushes from both sides would make a body twitch.
fn smoothed(work: &Work, pushed: Vec2, dt: f32) -> Vec2 {
    let is_squeezed = dt < SMOOTHING && work.neighbours.near_within(SKIN).nth(1).is_some();
    if is_squeezed { work.memory.velocity.lerp(pushed, dt / SMOOTHING) } else { pushed }
}
