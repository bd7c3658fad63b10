//! Adjusts wanted velocities so that bodies avoid each other. Everything here is as seen from above, and in `f32`.
//!
//! A body heeds its nearest [`neighbours`], but for those that its [`walls`] hide. It first picks its [`way`]: to one
//! side of oncoming streams ([`lanes`]), to a free place round its quarry ([`ring`]), and round those that stand
//! ([`skirt`]). Then it takes a [`sidestep`] from its neighbours. That alone locks up in a dense crowd or a passage, so
//! a body that has been held back may claim [`right_of_way`], and the others [`retreat`]. All that reads only what the
//! others came into the step with, so it can be split among threads. Last, [`contacts`] keeps bodies from overlapping.

mod contacts;
mod disc;
mod dodge;
mod fours;
mod grid;
mod landings;
mod lanes;
mod limit;
mod member;
mod neighbours;
mod plug;
mod report;
mod retreat;
mod right_of_way;
mod ring;
mod row;
mod scene;
mod sidestep;
mod skirt;
mod stand_in;
pub(crate) mod units;
mod walls;
mod way;

use std::ops::Range;

use glam::Vec2;

use grid::Grid;
use limit::{Limits, MOST_WALLS};
pub(crate) use member::{Member, Memory, Role, Trip};
use neighbours::{Neighbour, Neighbours};
pub(crate) use plug::Plug;
pub(crate) use report::{Avoidance, ContactKind};
pub(crate) use ring::Ring;
pub(crate) use row::{Row, RowMember};
use scene::{Bodies, Scene, WallsOf};
use units::Feet;
pub(crate) use walls::Walls;

use crate::base::workers::Split;
use crate::geometry::{Vec3, Volume};

/// What an agent tells the crowd besides its [`Member`], for its own use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surroundings {
    pub acceleration: f32,
    /// Whether it takes its velocity at once, so that the crowd is to keep to its acceleration.
    pub is_carried: bool,
    /// If it is closing in on a quarry, among others.
    pub ring: Option<Ring>,
    /// The end of the link that it is on, or about to start.
    pub landing: Option<Feet>,
}

/// What is worked out for one agent in a step. Its neighbours read none of it until contacts are resolved.
struct Work {
    surroundings: Surroundings,
    /// Where the discs are that stand in for the obstacles near it.
    stand_ins: Range<u32>,
    neighbours: Neighbours,
    /// Those of the walls and landings that it could come to.
    limits: Limits<MOST_WALLS>,
    /// The member that has the best right to land where it is.
    lander: Option<landings::Lander>,
    must_wait: bool,
    /// Whether others may follow it closely. A body that the game moves, that a wall may stop or that has no move
    /// may not go as it is told to.
    is_reliable: bool,
    /// With its new right of way.
    precedence: f32,
    /// Its velocity is that of the last step.
    memory: Memory,
    /// The velocity that it wants once it has picked its way.
    way: Vec2,
    velocity: Vec2,
}

impl Work {
    /// All that the agent at `index` does before contacts are resolved.
    fn avoid(&mut self, index: usize, scene: &Scene, dt: f32) {
        let mut member = scene.members[index];
        if member.is_fixed() {
            return self.memory = Memory::default();
        }
        self.neighbours.find(index, self.stand_ins.start as usize..self.stand_ins.end as usize, scene, dt);
        let stride = member.top_speed * dt;
        if member.clearance <= stride {
            let is_squeezed = self.neighbours.nearest < 2.0 * stride + member::TOUCH;
            scene.walls(&member).limits(member.top_speed, is_squeezed, dt).for_each(|it| self.limits.add(it));
        }
        if let Some(landing) = self.surroundings.landing {
            self.must_wait |= landings::is_behind(&member, landing, &self.neighbours, scene);
        }
        way::pick(&mut member, self, scene, dt);
        (self.memory.right_of_way, self.memory.needs_room) = (member.right_of_way, member.needs_room);
        self.way = member.wanted;
        self.precedence = member.precedence();
        self.is_reliable = self.surroundings.is_carried && self.limits.is_empty() && member.trip().is_some();
        dodge::dodge(&member, self, scene.bodies(), dt);
    }
}

/// The working memory of a step. Once it has grown to fit a crowd, it allocates nothing.
#[derive(Default)]
pub(crate) struct Crowd {
    /// The agents, and after them a stand-in for each obstacle that each is near.
    members: Vec<Member>,
    work: Vec<Work>,
    grid: Grid,
    contacts: contacts::Contacts,
    /// For each slot, where its agent is among the members.
    indices: Vec<Option<u32>>,
}

impl Crowd {
    pub fn clear(&mut self) {
        self.members.clear();
        self.work.clear();
    }

    /// Agents must be added in an order that is the same in every run.
    #[inline(always)]
    pub fn add(&mut self, member: Member, surroundings: Surroundings, memory: Memory) {
        self.members.push(member);
        self.work.push(Work {
            surroundings,
            stand_ins: 0..0,
            neighbours: Neighbours::default(),
            limits: Limits::default(),
            lander: None,
            must_wait: false,
            is_reliable: false,
            precedence: disc::PASSIVE,
            memory,
            way: member.wanted,
            velocity: member.wanted,
        });
    }

    /// Takes the agents that another thread has added.
    pub fn append(&mut self, other: &mut Self) {
        self.members.append(&mut other.members);
        self.work.append(&mut other.work);
    }

    /// Call it once, when every agent has been added. `clock` is the seconds for which crowds have been stepped.
    pub fn solve(
        &mut self,
        walls: WallsOf,
        obstacles: impl Iterator<Item = (Volume, Vec3)>,
        clock: f64,
        dt: f64,
        split: Split,
    ) {
        let (turns, dt) = (lanes::Turns::new(clock, dt), units::step(dt));
        self.index_slots();
        self.grid.fill(&self.members);
        self.add_stand_ins(obstacles);
        let favoured = right_of_way::favoured_heading(clock);
        let scene =
            Scene { members: &self.members, grid: &self.grid, walls: &|slot| walls(slot), favoured, turns };
        landings::clear(&scene, &mut self.work, dt);
        split.each(&mut self.work, |index, work| work.avoid(index, &scene, dt));
        self.contacts.resolve(scene.bodies(), &mut self.work, self.grid.fastest(), dt);
    }

    fn index_slots(&mut self) {
        self.indices.clear();
        self.indices.resize(self.members.iter().map(|it| it.slot as usize + 1).max().unwrap_or(0), None);
        (0..).zip(&self.members).for_each(|(index, member)| self.indices[member.slot as usize] = Some(index));
    }

    fn add_stand_ins(&mut self, obstacles: impl Iterator<Item = (Volume, Vec3)>) {
        let agents = self.work.len();
        for (volume, velocity) in obstacles {
            let reach = volume.footprint(self.grid.range().into());
            for index in 0..agents {
                let member = &self.members[index];
                if reach.distance_squared(member.at.as_dvec2()) == 0.0 {
                    self.members.extend(stand_in::stand_in(&volume, velocity, member));
                }
            }
        }
        // Each has the slot of its agent. An order among those of one agent comes from where they are.
        self.members[agents..].sort_unstable_by_key(|it| (it.slot, it.at.to_array().map(f32::to_bits)));
        for (place, stand_in) in (0..).zip(&self.members).skip(agents) {
            let Some(index) = self.indices[stand_in.slot as usize] else { continue };
            let own = &mut self.work[index as usize].stand_ins;
            *own = if own.end == place { own.start } else { place }..place + 1;
            self.grid.add_stand_in(stand_in, place as usize);
        }
    }

    /// What came of the step for the agent in a slot, if that was added.
    #[inline]
    pub fn outcome(&self, slot: usize) -> Option<Outcome<'_>> {
        let index = (*self.indices.get(slot)?)? as usize;
        Some(Outcome { crowd: self, work: &self.work[index], member: &self.members[index] })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Outcome<'a> {
    crowd: &'a Crowd,
    work: &'a Work,
    /// As it was added.
    pub member: &'a Member,
}

impl Outcome<'_> {
    #[inline]
    fn bodies(&self) -> Bodies<'_> {
        Bodies::new(&self.crowd.members, &self.crowd.grid)
    }

    /// The velocity that it wanted once it had picked its way.
    pub fn way(&self) -> Vec2 {
        self.work.way
    }

    #[inline]
    pub fn avoidance(&self) -> Avoidance {
        let Work { velocity, memory, must_wait, ref neighbours, .. } = *self.work;
        Avoidance::new(self.member, Memory { velocity, ..memory }, must_wait, neighbours, self.bodies())
    }

    /// Whether an agent stands close to it, on the side that `way` points to.
    pub fn is_barred(&self, way: Vec2) -> bool {
        let mut near = self.work.neighbours.within(right_of_way::REACH, self.bodies());
        near.any(|other| other.is_agent() && other.way.dot(way) > 0.0)
    }

    /// The box that its feet cannot enter, if agents that cannot be moved stand across `way`.
    #[inline]
    pub fn plug(&self, way: Vec2) -> Option<Plug> {
        let neighbours = &self.work.neighbours;
        neighbours
            .kinds
            .has(disc::Kinds::STILL)
            .then(|| Plug::find(self.member, way, neighbours.all(self.bodies())))?
    }
}
