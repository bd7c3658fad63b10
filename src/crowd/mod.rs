//! Adjusts wanted velocities so that bodies avoid each other. Everything here is as seen from above.
//!
//! A body heeds its nearest [`neighbours`], but for those that its [`walls`] hide. It first picks its [`way`]: to one
//! side of oncoming streams ([`lanes`]), to a free place round its quarry ([`ring`]), and round those that stand
//! ([`skirt`]). Then it steps aside from its neighbours ([`dodge`]). That alone locks up in a dense crowd or a
//! passage, so a body that has been held back may claim [`right_of_way`], and the others [`retreat`]. Last,
//! [`contacts`] keeps bodies from overlapping. Each pass reads only what the one before it wrote, so it can be
//! split among threads.

mod contacts;
mod dodge;
mod grid;
mod landings;
mod lanes;
mod limit;
mod member;
mod neighbours;
mod report;
mod retreat;
mod right_of_way;
mod ring;
mod row;
mod scene;
mod skirt;
mod stand_in;
mod walls;
mod way;

use grid::Grid;
pub(crate) use lanes::Lookout;
use limit::Limits;
pub(crate) use member::{Member, Memory, Role, Trip};
use neighbours::{Neighbour, Neighbours};
pub(crate) use report::{Avoidance, ContactKind};
pub(crate) use ring::Ring;
pub(crate) use row::{Row, RowMember};
use scene::{Scene, WallsOf};
pub(crate) use walls::Walls;

use crate::base::stored::stored;
use crate::base::workers::Split;
use crate::geometry::{Vec2, Vec3, Volume};

/// What an agent tells the crowd besides its [`Member`], for its own use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surroundings {
    pub acceleration: f64,
    /// Whether it takes its velocity at once, so that the crowd is to keep to its acceleration.
    pub is_carried: bool,
    /// Where it looks for traffic, if it is its turn to and it may leave its route.
    pub lookout: Option<Lookout>,
    /// If it is closing in on a quarry, among others.
    pub ring: Option<Ring>,
    /// The end of the link that it is on, or about to start.
    pub landing: Option<Vec3>,
}

/// What is worked out for one agent in a step. Its neighbours read none of it.
struct Work {
    surroundings: Surroundings,
    neighbours: Neighbours,
    /// Those of the walls and landings that it could come to.
    limits: Limits,
    /// The member that has the best right to land where it is.
    lander: Option<landings::Lander>,
    must_wait: bool,
    /// Its velocity is that of the last step.
    memory: Memory,
    velocity: Vec2,
}

/// All that a crowd keeps from one step to the next.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    seconds: f64,
    /// Which members look far ahead in this step.
    turn_to_look: u32,
}

stored! { struct Clock { seconds, turn_to_look } if |it| it.turn_to_look < lanes::STEPS_TO_A_LOOK }

impl Clock {
    pub fn advance(&mut self, dt: f64) {
        self.seconds += dt;
        self.turn_to_look = (self.turn_to_look + 1) % lanes::STEPS_TO_A_LOOK;
    }

    pub fn is_turn_to_look(&self, slot: u32) -> bool {
        slot % lanes::STEPS_TO_A_LOOK == self.turn_to_look
    }
}

/// The working memory of a step. Once it has grown to fit a crowd, it allocates nothing.
#[derive(Default)]
pub(crate) struct Crowd {
    /// The agents, and after them a stand-in for each obstacle that each is near.
    members: Vec<Member>,
    work: Vec<Work>,
    /// For each slot, where its agent is among those.
    indices: Vec<Option<u32>>,
    grid: Grid,
    contacts: contacts::Contacts,
}

impl Crowd {
    pub fn clear(&mut self) {
        self.members.clear();
        self.work.clear();
    }

    /// Agents must be added in an order that is the same in every run.
    #[inline]
    pub fn add(&mut self, member: Member, surroundings: Surroundings, memory: Memory) {
        self.members.push(member);
        self.work.push(Work {
            surroundings,
            neighbours: Neighbours::default(),
            limits: Limits::default(),
            lander: None,
            must_wait: false,
            memory,
            velocity: member.wanted,
        });
    }

    /// Takes the agents that another thread has added.
    pub fn append(&mut self, other: &mut Self) {
        self.members.append(&mut other.members);
        self.work.append(&mut other.work);
    }

    /// Call it once, when every agent has been added.
    pub fn solve(
        &mut self,
        walls: WallsOf,
        obstacles: impl Iterator<Item = (Volume, Vec3)>,
        clock: Clock,
        dt: f64,
        split: Split,
    ) {
        self.index_slots();
        self.grid.fill(&self.members);
        let scene = Scene { members: &self.members, grid: &self.grid, walls: &|slot| walls(slot) };
        split.each(&mut self.work, |index, work| neighbours::look_round(index, work, &scene, dt));
        self.add_stand_ins(obstacles);

        let scene = Scene { members: &self.members, grid: &self.grid, walls: &|slot| walls(slot) };
        let favoured = right_of_way::favoured_heading(clock.seconds);
        landings::clear(scene.members, scene.grid, &mut self.work, favoured, dt);
        split.each(&mut self.work, |index, work| {
            way::pick(&scene.members[index], work, &scene, (clock, favoured), dt);
        });
        for (member, work) in self.members.iter_mut().zip(&self.work) {
            (member.wanted, member.right_of_way) = (work.velocity, work.memory.right_of_way);
        }

        let members = &self.members;
        split.each(&mut self.work, |index, work| dodge::dodge(&members[index], work, members, dt));
        self.contacts.resolve(members, &mut self.work, self.grid.fastest(), dt);
    }

    fn index_slots(&mut self) {
        self.indices.clear();
        for (index, member) in (0..).zip(&self.members) {
            let slot = member.slot as usize;
            self.indices.resize(self.indices.len().max(slot + 1), None);
            self.indices[slot] = Some(index);
        }
    }

    fn add_stand_ins(&mut self, obstacles: impl Iterator<Item = (Volume, Vec3)>) {
        for (volume, velocity) in obstacles {
            let reach = volume.footprint(self.grid.range());
            for (index, work) in self.work.iter_mut().enumerate() {
                let member = &self.members[index];
                if let Some(trip) = member.trip()
                    && reach.distance_squared(member.at) == 0.0
                    && member.heights.is_entered_by(volume.bounds.heights())
                {
                    let stand_in = stand_in::stand_in(&volume, velocity, member, trip);
                    work.neighbours.insert(member, &stand_in, self.members.len());
                    self.members.push(stand_in);
                }
            }
        }
    }

    /// What came of the step for the agent in a slot, if that was added.
    pub fn outcome(&self, slot: usize) -> Option<Outcome<'_>> {
        let index = (*self.indices.get(slot)?)? as usize;
        Some(Outcome { members: &self.members, work: &self.work[index], member: &self.members[index] })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Outcome<'a> {
    members: &'a [Member],
    work: &'a Work,
    /// With the velocity that it wanted once it had picked its way.
    pub member: &'a Member,
}

impl Outcome<'_> {
    #[inline]
    pub fn avoidance(&self) -> Avoidance {
        let Work { velocity, memory, must_wait, ref neighbours, .. } = *self.work;
        let mut report =
            Avoidance { memory: Memory { velocity, ..memory }, must_wait, ..Avoidance::default() };
        report.note(self.member, neighbours.all(self.members));
        report
    }

    /// Whether an agent stands close to it, on the side that `way` points to.
    pub fn is_barred(&self, way: Vec2) -> bool {
        let mut near = self.work.neighbours.within(right_of_way::REACH, self.members);
        near.any(|other| other.is_agent() && other.way.dot(way) > 0.0)
    }

    /// The box that its feet cannot enter, if agents that cannot be moved stand across `way`.
    pub fn plug(&self, way: Vec2) -> Option<Volume> {
        report::plug(self.member, way, self.work.neighbours.all(self.members).map(|other| other.member))
    }
}
