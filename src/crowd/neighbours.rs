//! Finds the bodies nearest to each.

use glam::IVec2;

use super::Member;
use crate::geometry::{Rect, Vec2, square_of};

/// How many neighbours a body heeds. No more than six of its own size can touch it.
pub(super) const MOST: usize = 7;
/// How many bodies in range are gathered before they are sorted in.
const SIEVE: usize = 16;
/// No more than this many bodies in a square are listed for an area. More are heaped on each other.
const MOST_IN_A_SQUARE: usize = 48;
/// A body looks as far as the fastest goes in this many seconds.
const LOOK_AHEAD_TIME: f64 = 0.6;
/// It always looks at least this many metres.
const LEAST_LOOK_AHEAD: f64 = 0.5;

/// How far a body looks, from middle to middle.
pub(super) fn range(radius: f64, speed: f64) -> f64 {
    2.0 * radius + (LOOK_AHEAD_TIME * speed).max(LEAST_LOOK_AHEAD)
}

/// A neighbour, as one number that sorts by the gap to it, and then by its index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Near(u64);

impl Near {
    const NONE: Self = Self(u64::MAX);

    pub fn new(member: &Member, other: &Member, index: usize) -> Self {
        Self::at(member.gap(other) as f32, index as u32)
    }

    fn at(gap: f32, index: u32) -> Self {
        Self(u64::from(gap.max(0.0).to_bits()) << 32 | u64::from(index))
    }

    /// Zero if they overlap.
    fn gap(self) -> f64 {
        f32::from_bits((self.0 >> 32) as u32).into()
    }
}

/// Nearest first.
#[derive(Clone, Copy)]
pub(super) struct Neighbours([Near; MOST]);

impl Default for Neighbours {
    fn default() -> Self {
        Self([Near::NONE; MOST])
    }
}

impl Neighbours {
    /// The indices of those with a gap under `reach`.
    pub fn indices(&self, reach: f64) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().take_while(move |near| near.gap() < reach).map(|near| near.0 as u32 as usize)
    }

    pub fn within<'a>(&self, reach: f64, members: &'a [Member]) -> impl Iterator<Item = &'a Member> + Clone {
        self.indices(reach).map(|index| &members[index])
    }

    pub fn is_any_within(&self, reach: f64) -> bool {
        self.0[0].gap() < reach
    }

    pub fn all<'a>(&self, members: &'a [Member]) -> impl Iterator<Item = &'a Member> + Clone {
        self.within(f64::INFINITY, members)
    }

    /// Keeps those whose indices pass a test.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        let (all, mut count) = (std::mem::take(self), 0);
        for (near, index) in all.0.iter().zip(all.indices(f64::INFINITY)) {
            if is_kept(index) {
                (self.0[count], count) = (*near, count + 1);
            }
        }
    }

    /// Whether they all overlap the body, so that no other could be nearer.
    fn is_full(&self) -> bool {
        self.0[MOST - 1].gap() == 0.0
    }

    /// Where it goes cannot be foreseen, so it is worked out without branches.
    pub fn offer(&mut self, mut near: Near) {
        for kept in &mut self.0 {
            (*kept, near) = (near.min(*kept), near.max(*kept));
        }
    }
}

/// All that the search for neighbours reads of a body.
#[derive(Clone, Copy, Default)]
struct Disc {
    at: Vec2,
    radius: f32,
    heights: [f32; 2],
    index: u32,
}

impl Disc {
    fn of(member: &Member) -> Self {
        Self {
            at: member.at,
            radius: member.radius as f32,
            heights: [member.heights.low as f32, member.heights.high as f32],
            index: member.order,
        }
    }
}

/// Squares as wide as a body looks. The grid repeats, so it is small however far apart the bodies are.
#[derive(Default)]
pub(super) struct Grid {
    /// The farthest that a body looks, from middle to middle.
    range: f64,
    /// The greatest radius.
    widest: f64,
    /// The squares along each side: a power of two.
    size: i32,
    /// Where each square's bodies start in the list.
    first: Vec<u32>,
    bodies: Vec<Disc>,
    /// Where each member is in that.
    places: Vec<u32>,
}

impl Grid {
    pub fn range(&self) -> f64 {
        self.range
    }

    pub fn widest(&self) -> f64 {
        self.widest
    }

    fn square_at(&self, point: Vec2) -> IVec2 {
        square_of(point / self.range)
    }

    fn index(&self, square: IVec2) -> usize {
        let IVec2 { x, y } = square & (self.size - 1);
        (y * self.size + x) as usize
    }

    /// The members in an area that is no more than a few squares wide.
    pub fn members_in(&self, area: Rect) -> impl Iterator<Item = usize> {
        let [min, max] = [area.min, area.max].map(|corner| self.square_at(corner));
        let squares =
            (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| self.index(IVec2::new(x, y))));
        let bodies = squares.flat_map(move |square| {
            let bodies = self.bodies[self.first[square] as usize..self.first[square + 1] as usize].iter();
            bodies.filter(move |body| area.distance_squared(body.at) == 0.0).take(MOST_IN_A_SQUARE)
        });
        bodies.map(|body| body.index as usize)
    }

    pub fn fill(&mut self, members: &[Member]) {
        let most = |of: fn(&Member) -> f64| members.iter().map(of).fold(0.0, f64::max);
        self.widest = most(|member| member.radius);
        self.range = range(self.widest, most(|member| member.top_speed));
        self.size = (2 * members.len()).isqrt().max(4).next_power_of_two() as i32;
        self.first.clear();
        self.first.resize((self.size * self.size) as usize + 1, 0);
        for member in members {
            let index = self.index(self.square_at(member.at));
            self.first[index] += 1;
        }
        (1..self.first.len()).for_each(|index| self.first[index] += self.first[index - 1]);
        self.bodies.resize(members.len(), Disc::default());
        self.places.clear();
        for member in members {
            let square = self.index(self.square_at(member.at));
            self.first[square] -= 1;
            self.bodies[self.first[square] as usize] = Disc::of(member);
            self.places.push(self.first[square]);
        }
    }

    pub fn neighbours(&self, member: &Member) -> Neighbours {
        let (own, mut found) = (Disc::of(member), Neighbours::default());
        let (middle, limit) = (self.square_at(own.at), self.range * self.range);
        let offer = |sifted: &[(f64, usize)], found: &mut Neighbours| {
            for &(distance_squared, place) in sifted {
                let body = &self.bodies[place];
                let is_level = own.heights[0] < body.heights[1] && body.heights[0] < own.heights[1];
                if is_level && body.index != own.index && own.radius + body.radius > 0.0 {
                    let gap = (distance_squared as f32).sqrt() - own.radius - body.radius;
                    found.offer(Near::at(gap, body.index));
                }
            }
        };
        let row = |y: i32| {
            let [left, center, right] = [-1, 0, 1].map(|x| self.index(middle + IVec2::new(x, y)));
            // The three squares of a row are together in the list, unless the grid repeats between them.
            let runs = if left < right {
                [left..right + 1, 0..0]
            } else if left < center {
                [left..center + 1, right..right + 1]
            } else {
                [center..right + 1, left..left + 1]
            };
            runs.map(|run| self.first[run.start] as usize..self.first[run.end] as usize)
        };
        // It starts from its own place in the list, so that in a heap each body finds others, and soon has enough.
        let (place, [own_run, rest], [a, b], [c, d]) =
            (self.places[own.index as usize] as usize, row(0), row(-1), row(1));
        // Most bodies in the nine squares are out of range, unforeseeably, so those are sifted without branches.
        let (mut sifted, mut count) = ([(0.0, 0); SIEVE], 0);
        for run in [place + 1..own_run.end, own_run.start..place, rest, a, b, c, d] {
            for (body, place) in self.bodies[run.clone()].iter().zip(run) {
                sifted[count % SIEVE] = (body.at.distance_squared(own.at), place);
                count += usize::from(sifted[count % SIEVE].0 < limit);
                if count == SIEVE {
                    offer(&sifted[..std::mem::take(&mut count)], &mut found);
                    if found.is_full() {
                        return found;
                    }
                }
            }
        }
        offer(&sifted[..count], &mut found);
        found
    }
}
