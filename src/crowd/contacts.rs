//! Keeps bodies from overlapping at the end of a step, by pushing each pair apart a few times over.

use std::ops::Range;

use super::limit::{Limit, best};
use super::neighbours::{MOST, Neighbour};
use super::{Member, Work};
use crate::geometry::Vec2;

/// How often the pushes are worked out. Each round passes a push on by one body.
const ROUNDS: usize = 4;
/// How often the room between two bodies is shared out. Each time, one may follow farther where the other has gone.
const SHARINGS: usize = 3;
/// Bodies with room begin to push each other at a gap of this many metres, so that a light push leaves no overlap.
const SKIN: f64 = 0.02;
/// In a throng they first overlap by this share of their radii, so that they can brush past.
const GIVE: f64 = 0.07;
/// The most that two bodies are ever squeezed together, as a share of their radii.
const SQUEEZE: f64 = 0.1;
/// Seconds over which the velocity of a body that is squeezed between others is smoothed.
const SMOOTHING: f64 = 0.06;
/// Two that overlap by this share were put there. They may pass through each other, or a heap would be locked.
const HEAPED: f64 = 0.4;
/// The share of an overlap that is already there that one second takes away, if speeds allow.
const RECOVERY: f64 = 15.0;

/// A body's part in a pair that may touch in this step.
struct Contact {
    other: u32,
    way: glam::Vec2,
    /// The fastest that they close without a push.
    closing: f32,
    /// The fastest that they may close at all.
    safe_closing: f32,
    share: f32,
}

impl Contact {
    fn new(member: &Member, other: &Neighbour, crowding: f64, dt: f64) -> Self {
        let radii = member.radius + other.radius;
        let gap = other.gap - SKIN + crowding * (SKIN + GIVE * radii);
        let is_heaped = other.gap < -HEAPED * radii && other.is_agent();
        let room = if is_heaped { f64::INFINITY } else { (other.gap + SQUEEZE * radii).max(0.0) };
        let gap = if other.is_agent() { gap } else { other.gap };
        Self {
            other: other.index,
            way: other.way.as_vec2(),
            closing: (gap * if gap < 0.0 { RECOVERY.min(1.0 / dt) } else { 1.0 / dt }) as f32,
            safe_closing: (room / dt) as f32,
            share: member.share(other) as f32,
        }
    }
}

/// A member that has contacts.
struct Pressed {
    index: u32,
    contacts: Range<u32>,
    velocity: Vec2,
    /// Whether others may follow it closely. A body that the game moves, that a wall may stop or that has no move
    /// may not go as it is told to.
    is_reliable: bool,
}

#[derive(Default)]
pub(super) struct Contacts {
    all: Vec<Contact>,
    pressed: Vec<Pressed>,
    /// Every member's velocity before a round, so that the order within one does not matter.
    before: Vec<Vec2>,
}

impl Contacts {
    /// `fastest` is the greatest top speed of an agent.
    pub fn resolve(&mut self, members: &[Member], work: &mut [Work], fastest: f64, dt: f64) {
        self.gather(members, work, fastest, dt);
        for _ in 0..ROUNDS {
            self.round(|pressed, contacts, before| {
                let index = pressed.index as usize;
                pushed(pressed.velocity, contacts, before, &work[index])
                    .clamp_length_max(members[index].top_speed)
            });
            self.pressed.iter().for_each(|it| self.before[it.index as usize] = it.velocity);
        }
        for pressed in &self.pressed {
            let (member, work) = (&members[pressed.index as usize], &mut work[pressed.index as usize]);
            let is_crowded = work.neighbours.crowding() > 0.0;
            work.velocity =
                if is_crowded { slid(member, work.velocity, pressed.velocity) } else { pressed.velocity };
            // The pushes overshoot, and would make it twitch.
            if work.neighbours.within(SKIN, members).nth(1).is_some() {
                work.velocity = work.memory.velocity.lerp(work.velocity, (dt / SMOOTHING).min(1.0));
            }
        }
        // To stand still is safe for all. Each sharing starts from velocities that are safe, and leaves such.
        self.before.fill(Vec2::ZERO);
        for sharing in 0..SHARINGS {
            self.round(|pressed, contacts, before| {
                let (member, work) = (&members[pressed.index as usize], &work[pressed.index as usize]);
                if sharing > 0 && pressed.is_reliable && pressed.velocity == work.velocity {
                    return work.velocity;
                }
                let own = before[pressed.index as usize];
                let safe = contacts.iter().map(|contact| {
                    let (normal, other) = (contact.way.as_dvec2(), contact.other as usize);
                    let spare = f64::from(contact.safe_closing) - (own - before[other]).dot(normal);
                    let part = if members[other].is_fixed() { 1.0 } else { 0.5 };
                    Limit { normal, speed: own.dot(normal) + part * spare.max(0.0) }
                });
                best(work.velocity, member.top_speed, work.limits.iter().chain(safe))
            });
            for pressed in self.pressed.iter().filter(|it| it.is_reliable) {
                self.before[pressed.index as usize] = pressed.velocity;
            }
        }
        for pressed in &self.pressed {
            work[pressed.index as usize].velocity = pressed.velocity;
        }
    }

    fn gather(&mut self, members: &[Member], work: &[Work], fastest: f64, dt: f64) {
        self.all.clear();
        self.pressed.clear();
        self.before.clear();
        self.all.reserve(MOST * work.len());
        self.pressed.reserve(work.len());
        for (index, (member, own)) in (0..).zip(members.iter().zip(work)) {
            self.before.push(own.velocity);
            let first = self.all.len() as u32;
            for other in own.neighbours.within((member.top_speed + fastest) * dt + SKIN, members) {
                let theirs = work.get(other.index as usize).map_or(0.0, |it| it.neighbours.crowding());
                self.all.push(Contact::new(member, &other, own.neighbours.crowding().min(theirs), dt));
            }
            let contacts = first..self.all.len() as u32;
            if !contacts.is_empty() {
                let is_reliable =
                    own.surroundings.is_carried && own.limits.is_empty() && member.trip().is_some();
                self.pressed.push(Pressed { index, contacts, velocity: own.velocity, is_reliable });
            }
        }
        self.before.extend(members[work.len()..].iter().map(|stand_in| stand_in.wanted));
    }

    /// Gives each pressed member a new velocity.
    fn round(&mut self, velocity: impl Fn(&Pressed, &[Contact], &[Vec2]) -> Vec2) {
        for pressed in &mut self.pressed {
            let contacts = &self.all[pressed.contacts.start as usize..pressed.contacts.end as usize];
            pressed.velocity = velocity(pressed, contacts, &self.before);
        }
    }
}

/// A velocity after a push from each contact and each wall.
fn pushed(mut velocity: Vec2, contacts: &[Contact], before: &[Vec2], work: &Work) -> Vec2 {
    for contact in contacts {
        let way = contact.way.as_dvec2();
        let excess = (velocity - before[contact.other as usize]).dot(way) - f64::from(contact.closing);
        velocity -= way * (excess.max(0.0) * f64::from(contact.share));
    }
    for wall in work.limits.iter() {
        velocity -= wall.normal * (velocity.dot(wall.normal) - wall.speed).max(0.0);
    }
    velocity
}

/// In a throng, a body that brushes past another is turned and hardly slowed. That may leave a small overlap.
fn slid(member: &Member, free: Vec2, pushed: Vec2) -> Vec2 {
    if pushed.length_squared() >= free.length_squared() || pushed.dot(member.wanted) <= 0.0 {
        return pushed;
    }
    let (way, speed) = pushed.normalize_and_length();
    way * (speed + (free.length() - speed) * way.dot(member.wanted.normalize_or_zero()))
}
