//! Adjusts wanted velocities so that bodies avoid each other. Everything here is as seen from above.
//!
//! A body heeds its nearest [`neighbours`], but for those that its [`walls`] hide. It first picks its way: to one
//! side of oncoming streams ([`lanes`]), to a free place round its quarry ([`ring`]), and round those that stand
//! ([`skirt`]). Then it steps aside from its neighbours ([`dodge`]). That alone locks up in a dense crowd or a
//! passage, so a body that has been held back may claim [`right_of_way`], and the others [`retreat`]. Last,
//! [`contacts`] keeps bodies from overlapping. Each pass reads only what the one before it wrote, so it can be
//! split among threads.

mod contacts;
mod dodge;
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
mod skirt;
mod stand_in;
mod walls;

pub(crate) use lanes::Lookout;
use limit::Limits;
use member::TOUCH;
pub(crate) use member::{Member, Memory, Role, Trip};
use neighbours::{Grid, Near, Neighbours};
pub(crate) use report::{Avoidance, ContactKind};
use right_of_way::{Push, RightOfWay};
pub(crate) use ring::Ring;
pub(crate) use row::{Row, RowMember};
pub(crate) use walls::Walls;

use crate::base::stored::stored;
use crate::base::workers::Split;
use crate::geometry::{Vec2, Vec3, Volume};

/// What an agent tells the crowd besides its [`Member`], for its own use.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surroundings {
    pub acceleration: f64,
    /// Whether it takes its velocity at once, so that the crowd is to keep to its acceleration.
    pub is_carried: bool,
    /// Where it looks for oncoming streams, if it may leave its route for them.
    pub lookout: Option<Lookout>,
    /// If it is closing in on a quarry, among others.
    pub ring: Option<Ring>,
    /// The end of the link that it is on, or about to start.
    pub landing: Option<Vec3>,
}

/// What is worked out for one agent in a step.
#[derive(Clone, Copy, Default)]
struct Work {
    surroundings: Surroundings,
    neighbours: Neighbours,
    /// Those of the walls and landings that it could come to.
    limits: Limits,
    landing_push: Option<Push>,
    must_wait: bool,
    memory: Memory,
    velocity: Vec2,
}

/// All that a crowd keeps from one step to the next.
#[derive(Default)]
pub(crate) struct Clock {
    seconds: f64,
    /// Which members look far ahead in this step.
    turn_to_look: usize,
}

stored! { struct Clock { seconds, turn_to_look } if |it| it.turn_to_look < lanes::STEPS_TO_A_LOOK }

/// The working memory of a step. Once it has grown to fit a crowd, it allocates nothing.
#[derive(Default)]
pub(crate) struct Crowd {
    /// The agents, and after them a stand-in for each obstacle that each is near.
    members: Vec<Member>,
    walls: Vec<Walls>,
    work: Vec<Work>,
    grid: Grid,
    pub clock: Clock,
    contacts: contacts::Contacts,
}

impl Crowd {
    pub fn clear(&mut self) {
        self.members.clear();
        self.walls.clear();
        self.work.clear();
    }

    /// Agents must be added in an order that is the same in every run. Gives this one's place in that.
    pub fn add(&mut self, member: Member, surroundings: Surroundings, walls: &Walls) -> u32 {
        let order = self.members.len() as u32;
        self.members.push(Member { order, ..member });
        self.walls.push(*walls);
        self.work.push(Work { surroundings, ..Work::default() });
        order
    }

    /// Call it once, when every agent has been added.
    pub fn solve(&mut self, obstacles: impl Iterator<Item = (Volume, Vec3)>, dt: f64, split: Split) {
        self.clock.seconds += dt;
        self.clock.turn_to_look = (self.clock.turn_to_look + 1) % lanes::STEPS_TO_A_LOOK;
        self.find_neighbours(dt, split);
        self.add_stand_ins(obstacles);
        self.pick_ways(dt, split);
        let members = &self.members;
        split.each(&mut self.work, |index, work| {
            (work.velocity, work.memory.sidestep) = dodge::dodge(&members[index], work, members, dt);
        });
        self.contacts.resolve(members, &mut self.work, dt);
    }

    fn find_neighbours(&mut self, dt: f64, split: Split) {
        self.grid.fill(&self.members);
        let (members, walls, grid) = (&self.members, &self.walls, &self.grid);
        split.each(&mut self.work, |index, work| {
            let (member, own) = (&members[index], &walls[index]);
            if !member.is_fixed() {
                work.neighbours = grid.neighbours(member);
                let is_hidden = |other: usize| {
                    own.hides(member.at, members[other].at)
                        && walls[other].hides(members[other].at, member.at)
                };
                work.neighbours.retain(|other| !is_hidden(other));
                let is_squeezed = work.neighbours.is_any_within(2.0 * member.top_speed * dt + TOUCH);
                own.limits(member.at, member.top_speed, is_squeezed, dt)
                    .for_each(|limit| work.limits.add(limit));
            }
        });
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
                    work.neighbours.offer(Near::new(member, &stand_in, self.members.len()));
                    self.members.push(stand_in);
                }
            }
        }
    }

    /// Settles who has right of way, and the velocity that each then wants.
    fn pick_ways(&mut self, dt: f64, split: Split) {
        let favoured = right_of_way::favoured_heading(self.clock.seconds);
        let (members, walls, grid, turn) = (&self.members, &self.walls, &self.grid, self.clock.turn_to_look);
        landings::clear(members, grid, &mut self.work, favoured, dt);
        split.each(&mut self.work, |index, work| {
            let (member, near) = (&members[index], work.neighbours.within(right_of_way::REACH, members));
            work.velocity = member.wanted;
            if member.is_fixed() {
                return;
            }
            let right_of_way =
                right_of_way::decide(member, near.clone(), work.landing_push, &walls[index], favoured, dt);
            work.memory.right_of_way = right_of_way;
            if let Some(velocity) = right_of_way::making_room(member, near).filter(|_| !member.is_passive()) {
                work.memory.right_of_way = right_of_way.making_room(velocity);
                return work.velocity = velocity;
            }
            match (right_of_way, member.trip()) {
                (RightOfWay::Yields(it), _) => work.velocity = it.way * it.speed,
                (_, Some(trip)) => {
                    work.memory.veer = match work.surroundings.lookout {
                        Some(_) if index % lanes::STEPS_TO_A_LOOK != turn => member.memory.veer,
                        Some(lookout) => lanes::veer(member, &lookout, members, walls, grid),
                        None => 0.0,
                    };
                    let place = work
                        .surroundings
                        .ring
                        .and_then(|ring| ring::free_place(member, &ring, members, grid));
                    work.memory.ring_sign = place.as_ref().map(|place| place.turn_sign);
                    let course = match place {
                        Some(place) => skirt::Course {
                            velocity: place.way * member.wanted.length(),
                            distance: place.distance,
                            turn_sign: member.memory.turn_sign.or(Some(place.turn_sign)),
                        },
                        None => skirt::Course {
                            velocity: lanes::veered(member.wanted, work.memory.veer),
                            distance: trip.leg,
                            turn_sign: member.memory.turn_sign,
                        },
                    };
                    (work.velocity, work.memory.turn_sign) =
                        skirt::skirt(member, trip, course, &walls[index], work.neighbours.all(members));
                }
                _ => {}
            }
        });
        for (member, work) in self.members.iter_mut().zip(&self.work) {
            (member.wanted, member.memory) = (
                work.velocity,
                Memory { sidestep: member.memory.sidestep, velocity: member.memory.velocity, ..work.memory },
            );
        }
    }

    /// What came of the step for one agent.
    pub fn outcome(&self, order: u32) -> Outcome<'_> {
        Outcome { crowd: self, member: &self.members[order as usize] }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Outcome<'a> {
    crowd: &'a Crowd,
    /// With the velocity that it wanted once it had picked its way.
    pub member: &'a Member,
}

impl Outcome<'_> {
    fn work(&self) -> &Work {
        &self.crowd.work[self.member.order as usize]
    }

    pub fn avoidance(&self) -> Avoidance {
        let work = self.work();
        let others = work.neighbours.all(&self.crowd.members);
        Avoidance {
            memory: Memory { velocity: work.velocity, ..work.memory },
            must_wait: work.must_wait,
            ..Avoidance::new(self.member, work.velocity, others)
        }
    }

    /// The box that its feet cannot enter, if agents that cannot be moved stand across `way`.
    pub fn plug(&self, way: Vec2) -> Option<Volume> {
        report::plug(&Member { wanted: way, ..*self.member }, self.work().neighbours.all(&self.crowd.members))
    }
}
