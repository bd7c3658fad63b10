//! The few blocks and failed links that an agent remembers.
//!
//! A block is only a suspicion, since it may have been the player or an ally. It is avoided for a rest, and then a
//! different goal may try the spot again. Each further failure there doubles the rest.

use crate::agent::rules::Rules;
use crate::base::stored::stored;
use crate::base::terms::Reason;
use crate::geometry::{Bounds, Vec3};
use crate::space::{Block, Spot, Surface};

/// Half the size of a block, in metres.
const HALF_SIZE: f64 = 0.15;
/// A block starts this many metres ahead of the feet.
const GAP: f64 = 0.02;
/// How many blocks are avoided at once. A move that meets more ends.
const CAPACITY: usize = 8;
/// Blocks within this many metres of each other are at the same spot.
const SAME_SPOT: f64 = 1.0;

/// The box that stands for whatever is just ahead of feet that go this way.
pub(in crate::agent) fn box_ahead(feet: Vec3, way: Vec3) -> Bounds {
    Bounds::point(feet + way * ((HALF_SIZE + GAP) / way.abs().max_element())).grow(HALF_SIZE)
}

/// How a block was met.
#[derive(Clone, Copy)]
struct Meeting {
    goal: Vec3,
    /// When a different goal may try the spot again.
    retry_at: f64,
    /// None while its move goes on.
    forget_at: Option<f64>,
}

stored! { struct Meeting { goal, retry_at, forget_at } }

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Block(Vec3),
    Link([Spot; 2]),
    FalseStart([Spot; 2]),
    Ride(Surface),
    /// Where it has tried to jump something.
    Hop(Vec3),
}

stored! { enum Place { Block(it), Link(it), FalseStart(it), Ride(it), Hop(it) } }

/// How often the body has failed at one place. It outlasts the block there.
#[derive(Clone, Copy)]
struct Failures {
    place: Place,
    count: u32,
    forget_at: Option<f64>,
}

stored! { struct Failures { place, count, forget_at } }

#[derive(Clone, Default)]
pub(in crate::agent) struct Blocks {
    /// Oldest first.
    avoided: Vec<Block>,
    /// One for each of those.
    meetings: Vec<Meeting>,
    failures: Vec<Failures>,
}

stored! {
    struct Blocks { avoided, meetings, failures }
    if |it| it.avoided.len() == it.meetings.len() && it.avoided.len() <= CAPACITY && it.failures.len() <= 2 * CAPACITY
}

impl Blocks {
    pub fn avoided(&self) -> &[Block] {
        &self.avoided
    }

    /// Why the newest block would end a move.
    pub fn reason(&self) -> Option<Reason> {
        self.avoided.last().map(Block::reason)
    }

    /// Avoids a block from now on. False if the present move has already filled the memory: to forget one of its
    /// own blocks could send it round in a circle.
    pub fn add(&mut self, block: Block, goal: Vec3, is_beside_goal: bool, now: f64, rules: &Rules) -> bool {
        if self.avoided.len() == CAPACITY {
            if self.meetings[0].forget_at.is_none() {
                return false;
            }
            self.avoided.remove(0);
            self.meetings.remove(0);
        }
        // What stands beside the goal is likely to be the thing that is sought, and to leave with it.
        let rest = if is_beside_goal {
            0.0
        } else {
            let doublings = self.count_failure(Place::Block(block.spot().at)) - 1;
            (rules.block_rest_time * (1u32 << doublings.min(30)) as f32).min(rules.block_memory_time)
        };
        self.avoided.push(block);
        self.meetings.push(Meeting { goal, retry_at: now + f64::from(rest), forget_at: None });
        true
    }

    /// Counts a failure of a link, and gives its count.
    pub fn link_failed(&mut self, link: [Spot; 2]) -> u32 {
        self.count_failure(Place::Link(link))
    }

    /// Counts a crossing that was given up in time, and gives its count.
    pub fn false_start(&mut self, link: [Spot; 2]) -> u32 {
        self.count_failure(Place::FalseStart(link))
    }

    /// Counts a fall off a platform, and gives its count.
    pub fn ride_lost(&mut self, platform: Surface) -> u32 {
        self.count_failure(Place::Ride(platform))
    }

    /// Counts a try at jumping something, and gives its count.
    pub fn hop_tried(&mut self, at: Vec3) -> u32 {
        self.count_failure(Place::Hop(at))
    }

    pub fn link_crossed(&mut self, link: [Spot; 2]) {
        self.failures
            .retain(|failures| ![Place::Link(link), Place::FalseStart(link)].contains(&failures.place));
    }

    fn count_failure(&mut self, place: Place) -> u32 {
        let known = self.failures.iter().position(|failures| match (failures.place, place) {
            (Place::Block(a), Place::Block(b)) | (Place::Hop(a), Place::Hop(b)) => a.distance(b) <= SAME_SPOT,
            (a, b) => a == b,
        });
        let count = known.map_or(0, |index| self.failures.remove(index).count) + 1;
        if self.failures.len() == 2 * CAPACITY {
            self.failures.remove(0);
        }
        self.failures.push(Failures { place, count, forget_at: None });
        count
    }

    /// Stops avoiding the blocks that have had their rest, and were met on the way to another goal than this.
    /// Says whether there were any.
    pub fn retry_for(&mut self, goal: Vec3, now: f64, rules: &Rules) -> bool {
        let same = f64::from(rules.same_goal_distance);
        self.lift(|meeting| meeting.retry_at <= now && meeting.goal.distance(goal) > same)
    }

    /// The move has ended, so the time for which its blocks are remembered starts.
    pub fn release(&mut self, now: f64, rules: &Rules) {
        let memory = f64::from(rules.block_memory_time);
        for meeting in &mut self.meetings {
            meeting.forget_at.get_or_insert(now + memory);
        }
        for failures in &mut self.failures {
            // A wall that is met again as soon as it is forgotten must not start from the shortest rest.
            let lasts =
                if matches!(failures.place, Place::Block(_) | Place::Hop(_)) { 2.0 * memory } else { memory };
            failures.forget_at.get_or_insert(now + lasts);
        }
    }

    /// Forgets what is due by `now`, and says whether that included a block.
    #[inline]
    pub fn expire(&mut self, now: f64) -> bool {
        if self.avoided.is_empty() && self.failures.is_empty() {
            return false;
        }
        let is_due = |time: Option<f64>| time.is_some_and(|time| time <= now);
        self.failures.retain(|failures| !is_due(failures.forget_at));
        self.lift(|meeting| is_due(meeting.forget_at))
    }

    pub fn forget_newest(&mut self) {
        self.avoided.pop();
        self.meetings.pop();
    }

    /// Says whether there was a block to forget.
    pub fn forget_all(&mut self) -> bool {
        self.failures.clear();
        self.lift(|_| true)
    }

    fn lift(&mut self, is_lifted: impl Fn(&Meeting) -> bool) -> bool {
        let (before, mut meetings) = (self.avoided.len(), self.meetings.iter());
        self.avoided.retain(|_| !meetings.next().is_some_and(&is_lifted));
        self.meetings.retain(|meeting| !is_lifted(meeting));
        self.avoided.len() < before
    }
}
