//! Keeps bodies from overlapping at the end of a step, by pushing each pair apart a few times over.

use super::limit::{Limit, best};
use super::{Member, Work};
use crate::geometry::Vec2;

/// How often the pushes are worked out. Each round passes a push on by one body.
const ROUNDS: usize = 4;
/// Two agents overlap by this share of their radii before they push each other, so that they can brush past.
const GIVE: f64 = 0.02;
/// A body is squeezed by those within a gap of this many metres.
const SKIN: f64 = 0.02;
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
    member: usize,
    other: usize,
    way: Vec2,
    /// The fastest that they may close.
    closing: f64,
    share: f64,
    is_touching: bool,
    /// The fastest that this body may go that way, whatever the other does.
    safe_speed: f64,
}

#[derive(Default)]
pub(super) struct Contacts {
    /// Those of one member are together.
    all: Vec<Contact>,
    /// The velocities before a round, so that the order within one does not matter.
    before: Vec<Vec2>,
}

impl Contacts {
    pub fn resolve(&mut self, members: &[Member], work: &mut [Work], dt: f64) {
        let fastest = members.iter().map(|member| member.top_speed).fold(0.0, f64::max);
        self.all.clear();
        self.all.reserve(super::neighbours::MOST * work.len());
        for (index, (member, work)) in
            members.iter().zip(&*work).enumerate().filter(|(_, (member, _))| !member.is_fixed())
        {
            for (other, body) in work
                .neighbours
                .indices((member.top_speed + fastest) * dt)
                .map(|other| (other, &members[other]))
            {
                let gap = member.gap(body)
                    + if body.is_agent() { GIVE * (member.radius + body.radius) } else { 0.0 };
                let (closing, share) =
                    (if gap < 0.0 { gap * RECOVERY.min(1.0 / dt) } else { gap / dt }, member.share(body));
                let room = (member.gap(body) + SQUEEZE * (member.radius + body.radius)).max(0.0);
                let is_heaped = gap < -HEAPED * (member.radius + body.radius) && body.is_agent();
                let safe_speed = if is_heaped {
                    f64::INFINITY
                } else {
                    room / dt * if body.is_fixed() { 1.0 } else { 0.5 }
                };
                self.all.push(Contact {
                    member: index,
                    other,
                    way: member.way_to(body),
                    closing,
                    share,
                    is_touching: member.gap(body) < SKIN,
                    safe_speed,
                });
            }
        }
        self.before.clear();
        self.before.extend(members.iter().map(|member| member.wanted));
        for _ in (0..ROUNDS).filter(|_| !self.all.is_empty()) {
            self.before.iter_mut().zip(&*work).for_each(|(before, work)| *before = work.velocity);
            for contacts in self.all.chunk_by(|a, b| a.member == b.member) {
                let (member, work) = (&members[contacts[0].member], &mut work[contacts[0].member]);
                let mut velocity = work.velocity;
                for contact in contacts {
                    let excess = (velocity - self.before[contact.other]).dot(contact.way) - contact.closing;
                    velocity -= contact.way * (excess.max(0.0) * contact.share);
                }
                for wall in work.limits.iter() {
                    velocity -= wall.normal * (velocity.dot(wall.normal) - wall.speed).max(0.0);
                }
                work.velocity = velocity.clamp_length_max(member.top_speed);
            }
        }
        for contacts in self.all.chunk_by(|a, b| a.member == b.member) {
            let (member, work) = (&members[contacts[0].member], &mut work[contacts[0].member]);
            let safe =
                contacts.iter().map(|contact| Limit { normal: contact.way, speed: contact.safe_speed });
            // The pushes overshoot, and would make it twitch.
            let smooth = member.memory.velocity.lerp(work.velocity, (dt / SMOOTHING).min(1.0));
            let is_jammed = contacts.iter().filter(|contact| contact.is_touching).count() > 1;
            work.velocity = best(
                if is_jammed { smooth } else { work.velocity },
                member.top_speed,
                work.limits.iter().chain(safe),
            );
        }
    }
}
