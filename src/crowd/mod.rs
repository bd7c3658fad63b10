//! Adjusts wanted velocities so that bodies avoid each other. Everything here is as seen from above.
//!
//! Each body first picks its way: to one side of oncoming streams ([`lanes`]), and round those that stand
//! ([`skirt`]). Then it steps aside from its neighbours ([`dodge`]). That alone locks up in a dense crowd, so a
//! body that has been held back may claim [`right_of_way`]. Last, [`contacts`] keeps bodies from overlapping.
//! Each pass reads only what the one before it wrote, so it can be split among threads.

mod contacts;
mod dodge;
mod lanes;
mod limit;
mod member;
mod neighbours;
mod right_of_way;
mod skirt;
mod stand_in;

pub(crate) use limit::Walls;
use member::Evasion;
pub(crate) use member::{Avoidance, ContactKind, Member, Role};
use neighbours::{Grid, Near, Neighbours};
pub(crate) use right_of_way::Shove;

use crate::base::workers::Split;
use crate::geometry::{Vec2, Vec3, Volume};

/// What is worked out for one member in a step.
#[derive(Clone, Copy, Default)]
struct Work {
    neighbours: Neighbours,
    shove: Option<Shove>,
    evasion: Evasion,
    velocity: Vec2,
}

/// The working memory of a step. Once it has grown to fit a crowd, it allocates nothing.
#[derive(Default)]
pub(crate) struct Crowd {
    /// The agents, and after them a stand-in for each obstacle that each is near.
    members: Vec<Member>,
    work: Vec<Work>,
    grid: Grid,
    clock: f64,
    /// Which members look far ahead in this step.
    turn_to_look: usize,
    contacts: contacts::Contacts,
}

impl Crowd {
    pub fn clear(&mut self) {
        self.members.clear();
    }

    /// Members must be added in an order that is the same in every run. `member` is given its place in that.
    pub fn add(&mut self, member: impl FnOnce(u32) -> Member) -> u32 {
        let order = self.members.len() as u32;
        self.members.push(member(order));
        order
    }

    /// Finds who is near whom. Call it once, when every agent has been added.
    pub fn gather(&mut self, obstacles: impl Iterator<Item = (Volume, Vec3)>, split: Split) {
        let agents = self.members.len();
        self.grid.fill(&self.members);
        self.work.resize(agents, Work::default());
        split
            .each(&mut self.work, |index, work| work.neighbours = self.grid.neighbours(&self.members, index));
        for (volume, velocity) in obstacles {
            let reach = volume.footprint(self.grid.range());
            for index in 0..agents {
                let member = &self.members[index];
                if member.role == Role::Moving
                    && reach.distance_squared(member.at) == 0.0
                    && member.heights.is_entered_by(volume.bounds.heights())
                {
                    let stand_in = stand_in::stand_in(&volume, velocity, member);
                    self.work[index].neighbours.offer(Near::new(member, &stand_in, self.members.len()));
                    self.members.push(stand_in);
                }
            }
        }
    }

    pub fn solve(&mut self, dt: f64, split: Split) {
        self.clock += dt;
        self.turn_to_look = (self.turn_to_look + 1) % lanes::STEPS_TO_A_LOOK;
        let (favoured, members) = (right_of_way::favoured_heading(self.clock), &self.members);
        split.each(&mut self.work, |index, work| {
            let (member, near) = (&members[index], work.neighbours.within(right_of_way::REACH, members));
            work.shove = right_of_way::yielding(member, near, favoured);
            (work.velocity, work.evasion) = match (work.shove, member.role) {
                (Some(shove), _) => (shove.velocity(member), Evasion::default()),
                (None, Role::Moving) => {
                    let looks = index % lanes::STEPS_TO_A_LOOK == self.turn_to_look;
                    let veer =
                        if looks { lanes::veer(member, members, &self.grid) } else { member.evasion.veer };
                    let veered = lanes::veered(member.wanted, veer);
                    let (wanted, turn_sign) = skirt::skirt(member, veered, work.neighbours.all(members));
                    (wanted, Evasion { veer, turn_sign, ..member.evasion })
                }
                (None, _) => (member.wanted, Evasion::default()),
            };
        });
        for (member, work) in self.members.iter_mut().zip(&self.work) {
            (member.shove, member.wanted) = (work.shove, work.velocity);
            if member.role == Role::Resting && work.shove.is_some() {
                member.role = Role::Displaced;
            }
        }
        let members = &self.members;
        split.each(&mut self.work, |index, work| {
            let member = &members[index];
            let (dodged, sidestep) = dodge::dodge(member, work.neighbours.all(members), dt);
            let limit = if member.role == Role::Fixed { f64::INFINITY } else { member.acceleration * dt };
            (work.velocity, work.evasion.sidestep) = (move_towards(member.velocity, dodged, limit), sidestep);
        });
        self.contacts.resolve(members, &mut self.work, dt);
    }

    /// One member, and what came of the step for it.
    pub fn outcome(&self, index: u32) -> (&Member, Avoidance) {
        let (member, work) = (&self.members[index as usize], &self.work[index as usize]);
        (member, member.avoidance(work.velocity, work.evasion, work.neighbours.all(&self.members)))
    }
}

fn move_towards(from: Vec2, to: Vec2, step: f64) -> Vec2 {
    if from.distance_squared(to) <= step * step { to } else { from + (to - from).normalize() * step }
}
