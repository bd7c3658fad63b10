//! Finds the bodies nearest to each.

use glam::IVec2;

use super::{Member, Role};
use crate::geometry::{EPSILON, Vec2};

/// How many neighbours a body heeds. No more than six of its own size can touch it.
pub(super) const MOST: usize = 7;
/// A body looks as far as the fastest goes in this many seconds, but no fewer metres than the second figure.
const LOOK_AHEAD: (f64, f64) = (0.6, 0.5);

/// Nearest first.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours {
    /// The gap and the order, as one number to sort by.
    ranks: [u64; MOST],
    indices: [u32; MOST],
    count: usize,
}

impl Neighbours {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.indices[..self.count].iter().map(|&index| index as usize)
    }

    pub fn offer(&mut self, gap: f64, other: &Member, index: usize) {
        let rank = u64::from((gap.max(0.0) as f32).to_bits()) << 32
            | u64::from(other.order.map_or(0, |order| order + 1));
        if self.count == MOST && rank >= self.ranks[MOST - 1] {
            return;
        }
        self.count = MOST.min(self.count + 1);
        let mut place = self.count - 1;
        while place > 0 && self.ranks[place - 1] > rank {
            (self.ranks[place], self.indices[place]) = (self.ranks[place - 1], self.indices[place - 1]);
            place -= 1;
        }
        (self.ranks[place], self.indices[place]) = (rank, index as u32);
    }
}

/// Squares as wide as a body looks. The grid repeats, so it is small however far apart the bodies are.
#[derive(Default)]
pub(super) struct Grid {
    /// The farthest that a body looks, from middle to middle.
    range: f64,
    /// The squares along each side: a power of two.
    size: i32,
    /// Where each square's bodies start in the list.
    first: Vec<u32>,
    bodies: Vec<(Vec2, u32)>,
}

impl Grid {
    pub fn range(&self) -> f64 {
        self.range
    }

    fn square_at(&self, point: Vec2) -> IVec2 {
        (point / self.range).floor().as_ivec2()
    }

    fn index(&self, square: IVec2) -> usize {
        let IVec2 { x, y } = square & (self.size - 1);
        (y * self.size + x) as usize
    }

    pub fn fill(&mut self, members: &[Member]) {
        let most = |of: fn(&Member) -> f64| members.iter().map(of).fold(0.0, f64::max);
        self.range = 2.0 * most(|member| member.radius)
            + (LOOK_AHEAD.0 * most(|member| member.top_speed)).max(LOOK_AHEAD.1);
        self.size = (2 * members.len()).isqrt().max(4).next_power_of_two() as i32;
        self.first.clear();
        self.first.resize((self.size * self.size) as usize + 1, 0);
        for member in members {
            let index = self.index(self.square_at(member.at));
            self.first[index] += 1;
        }
        (1..self.first.len()).for_each(|index| self.first[index] += self.first[index - 1]);
        self.bodies.resize(members.len(), (Vec2::ZERO, 0));
        for (member, index) in members.iter().zip(0..) {
            let square = self.index(self.square_at(member.at));
            self.first[square] -= 1;
            self.bodies[self.first[square] as usize] = (member.at, index);
        }
    }

    pub fn neighbours(&self, members: &[Member], index: usize) -> Neighbours {
        let (member, mut found) = (&members[index], Neighbours::default());
        let (middle, limit) = (self.square_at(member.at), self.range * self.range);
        // Its own square comes first, since the nearest are likely to be there.
        for (x, y) in [0, -1, 1]
            .into_iter()
            .flat_map(|y| [(0, y), (-1, y), (1, y)])
            .filter(|_| member.role != Role::Fixed)
        {
            let square = self.index(middle + IVec2::new(x, y));
            for &(at, other) in &self.bodies[self.first[square] as usize..self.first[square + 1] as usize] {
                if at.distance_squared(member.at) < limit && other as usize != index {
                    let body = &members[other as usize];
                    if member.heights.is_entered_by(body.heights) && member.radius + body.radius > EPSILON {
                        found.offer(member.gap(body), body, other as usize);
                    }
                }
            }
        }
        found
    }
}
