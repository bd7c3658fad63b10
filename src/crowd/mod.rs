//! Adjusts wanted velocities so that bodies avoid each other. Everything here is as seen from above.
//!
//! Each body first picks a velocity that misses its neighbours ([`dodge`]). That alone locks up in a dense
//! crowd, so a body that has been held back presses on, and may claim [`right_of_way`]. Last,
//! [`contacts`] keeps bodies from overlapping.
//! No result depends on the order in which bodies are given.

mod contacts;
mod dodge;
mod limit;
mod member;
mod neighbours;
mod right_of_way;

use limit::Limit;
pub(crate) use member::{Company, Jostle, Member, Role};
use neighbours::{Grid, Neighbours};
pub(crate) use right_of_way::Shove;

use crate::geometry::{Vec2, Vec3, Volume};

/// The most walls that hem in one body.
const MOST_WALLS: usize = 3;

/// What is worked out for one member in a step.
#[derive(Clone, Copy, Default)]
struct Work {
    neighbours: Neighbours,
    walls: [Limit; MOST_WALLS],
    wall_count: usize,
    velocity: Vec2,
    shove: Option<Shove>,
}

/// The working memory of a step. Once it has grown to fit a crowd, it allocates nothing.
#[derive(Default)]
pub(crate) struct Crowd {
    /// The agents, and after them a stand-in for each obstacle that each is near.
    members: Vec<Member>,
    work: Vec<Work>,
    grid: Grid,
    clock: f64,
    contacts: contacts::Contacts,
}

impl Crowd {
    pub fn clear(&mut self) {
        self.members.clear();
    }

    pub fn add(&mut self, member: Member) {
        self.members.push(member);
    }

    /// Finds who is near whom. Call it once, when every agent has been added.
    pub fn gather(&mut self, obstacles: impl Iterator<Item = (Volume, Vec3)>) {
        let agents = self.members.len();
        self.grid.fill(&self.members);
        self.work.clear();
        self.work.extend((0..agents).map(|index| Work {
            neighbours: self.grid.neighbours(&self.members, index),
            velocity: self.members[index].wanted,
            ..Work::default()
        }));
        for (volume, velocity) in obstacles {
            let reach = volume.footprint(self.grid.range());
            for index in 0..agents {
                let member = &self.members[index];
                if member.role == Role::Moving
                    && reach.distance_squared(member.at) == 0.0
                    && member.heights.is_entered_by(volume.bounds.heights())
                {
                    let stand_in = Member::stand_in(&volume, velocity, member.at);
                    self.work[index].neighbours.offer(member.gap(&stand_in), &stand_in, self.members.len());
                    self.members.push(stand_in);
                }
            }
        }
    }

    /// How far a member could go in this step, if others may turn it aside and so it needs to know its walls.
    pub fn reach(&self, index: usize, dt: f64) -> Option<f64> {
        let member = &self.members[index];
        (member.role != Role::Fixed && !self.work[index].neighbours.is_empty())
            .then_some(member.top_speed * dt)
    }

    pub fn add_wall(&mut self, index: usize, way: Vec2, distance: f64, dt: f64) {
        let work = &mut self.work[index];
        if work.wall_count < MOST_WALLS {
            work.walls[work.wall_count] = Limit { normal: way, speed: distance / dt };
            work.wall_count += 1;
        }
    }

    pub fn solve(&mut self, dt: f64) {
        self.clock += dt;
        let favoured = right_of_way::favoured_heading(self.clock);
        for (member, work) in self.members.iter().zip(&mut self.work) {
            let others = work.neighbours.iter().map(|other| &self.members[other]);
            let near = others.take_while(|other| member.gap(other) < right_of_way::REACH);
            work.shove = right_of_way::yielding(member, near, favoured);
        }
        for (member, work) in self.members.iter_mut().zip(&self.work) {
            member.shove = work.shove;
            if let Some(shove) = work.shove {
                member.wanted = shove.velocity(member);
                member.role = if member.role == Role::Resting { Role::Displaced } else { member.role };
            }
        }
        for (member, work) in
            self.members.iter().zip(&mut self.work).filter(|(member, _)| member.role != Role::Fixed)
        {
            let others = work.neighbours.iter().map(|other| &self.members[other]);
            let dodged = dodge::dodge(member, others, &work.walls[..work.wall_count], dt);
            work.velocity =
                member.velocity + (dodged - member.velocity).clamp_length_max(member.acceleration * dt);
        }
        self.contacts.resolve(&self.members, &mut self.work, dt);
    }

    /// One member, and what came of the step for it.
    pub fn outcome(&self, index: usize) -> (Member, Jostle) {
        let Work { neighbours, velocity, .. } = &self.work[index];
        let member = self.members[index];
        (member, member.jostle(*velocity, neighbours.iter().map(|other| &self.members[other])))
    }
}
