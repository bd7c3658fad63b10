//! Sorts the bodies into squares, to find those that are near a point.

use std::ops::Range;

use glam::IVec2;

use super::Member;
use super::neighbours::{MOST, range};
use crate::geometry::{Rect, Vec2, square_of};

/// How many bodies in range are gathered before they are sorted in.
const SIEVE: usize = 16;
/// No more than this many bodies in a square are listed for an area. More are heaped on each other.
const MOST_IN_A_SQUARE: usize = 48;

/// The nearest bodies so far. Each is one number that sorts by the gap to it, and then by its index.
pub(super) struct Nearest([u64; MOST]);

impl Nearest {
    const NONE: u64 = u64::MAX;

    /// Where it goes cannot be foreseen, so it is worked out without branches.
    fn offer(&mut self, gap: f32, index: u32) {
        let mut near = u64::from(if gap > 0.0 { gap.to_bits() } else { 0 }) << 32 | u64::from(index);
        for kept in &mut self.0 {
            (*kept, near) = (near.min(*kept), near.max(*kept));
        }
    }

    /// Whether they all overlap the body, so that no other could be nearer.
    fn is_full(&self) -> bool {
        self.0[MOST - 1] >> 32 == 0
    }

    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.0.iter().take_while(|&&near| near != Self::NONE).map(|&near| near as u32 as usize)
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

/// Squares as wide as a body looks. The grid repeats, so it is small however far apart the bodies are.
#[derive(Default)]
pub(super) struct Grid {
    /// The farthest that a body looks, from middle to middle.
    range: f64,
    /// The greatest radius.
    widest: f64,
    /// The greatest top speed.
    fastest: f64,
    /// The squares along each side: a power of two.
    size: i32,
    /// Where each square's bodies start in the list.
    first: Vec<u32>,
    bodies: Vec<Disc>,
    /// Each member's square, and where it is in the list.
    places: Vec<(IVec2, u32)>,
}

impl Grid {
    pub fn range(&self) -> f64 {
        self.range
    }

    pub fn widest(&self) -> f64 {
        self.widest
    }

    pub fn fastest(&self) -> f64 {
        self.fastest
    }

    fn square_at(&self, point: Vec2) -> IVec2 {
        square_of(point / self.range)
    }

    fn index(&self, square: IVec2) -> usize {
        let IVec2 { x, y } = square & (self.size - 1);
        (y * self.size + x) as usize
    }

    /// Where the bodies are in the list, of so many squares that follow each other in it.
    fn run(&self, square: usize, squares: usize) -> Range<usize> {
        self.first[square] as usize..self.first[square + squares] as usize
    }

    /// The members in an area that is no more than a few squares wide.
    pub fn members_in(&self, area: Rect) -> impl Iterator<Item = usize> {
        let [min, max] = [area.min, area.max].map(|corner| self.square_at(corner));
        let squares =
            (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| self.index(IVec2::new(x, y))));
        let is_inside = move |body: &&Disc| (body.at.cmpge(area.min) & body.at.cmple(area.max)).all();
        squares
            .flat_map(move |square| {
                self.bodies[self.run(square, 1)].iter().filter(is_inside).take(MOST_IN_A_SQUARE)
            })
            .map(|body| body.index as usize)
    }

    pub fn fill(&mut self, members: &[Member]) {
        let most = members.iter().fold(Vec2::ZERO, |most, it| most.max(Vec2::new(it.radius, it.top_speed)));
        (self.widest, self.fastest, self.range) = (most.x, most.y, range(most.x, most.y));
        self.size = (2 * members.len()).isqrt().max(4).next_power_of_two() as i32;
        self.first.clear();
        self.first.resize((self.size * self.size) as usize + 1, 0);
        self.places.clear();
        for member in members {
            let square = self.square_at(member.at);
            let index = self.index(square);
            self.places.push((square, self.first[index]));
            self.first[index] += 1;
        }
        let mut before = 0;
        for count in &mut self.first {
            before += std::mem::replace(count, before);
        }
        self.bodies.resize(members.len(), Disc::default());
        for (index, member) in members.iter().enumerate() {
            let first = self.first[self.index(self.places[index].0)];
            self.places[index].1 += first;
            self.bodies[self.places[index].1 as usize] = Disc {
                at: member.at,
                radius: member.radius as f32,
                heights: [member.heights.low as f32, member.heights.high as f32],
                index: index as u32,
            };
        }
    }

    /// Where the bodies of three squares in a row are in the list. They are together, unless the grid repeats
    /// between them.
    #[inline]
    fn row(&self, middle: IVec2) -> [Range<usize>; 2] {
        let left = middle - IVec2::X;
        let together = (self.size - (left.x & (self.size - 1))).min(3) as usize;
        let rest = if together < 3 { self.run(self.index(left.with_x(0)), 3 - together) } else { 0..0 };
        [self.run(self.index(left), together), rest]
    }

    /// The members in range of one.
    pub fn nearest(&self, index: usize) -> Nearest {
        let (square, place) = (self.places[index].0, self.places[index].1 as usize);
        let (own, mut found) = (self.bodies[place], Nearest([Nearest::NONE; MOST]));
        let offer = |sifted: &[&Disc], found: &mut Nearest| {
            for body in sifted {
                let is_level = own.heights[0] < body.heights[1] && body.heights[0] < own.heights[1];
                if is_level && own.radius + body.radius > 0.0 {
                    let distance = (body.at.distance_squared(own.at) as f32).sqrt();
                    found.offer(distance - own.radius - body.radius, body.index);
                }
            }
        };
        let [level, [a, b], [c, d]] = [0, -1, 1].map(|y| self.row(square + IVec2::new(0, y)));
        let [own_run, rest] =
            if level[0].contains(&place) { level } else { [level[1].clone(), level[0].clone()] };
        // Most bodies in the nine squares are out of range, unforeseeably, so those are sifted without branches.
        let (mut sifted, mut count, limit) = ([&own; SIEVE], 0, self.range * self.range);
        // It starts from its own place in the list, so that in a heap each body finds others, and soon has enough.
        for run in [place + 1..own_run.end, own_run.start..place, a, c, rest, b, d] {
            for body in &self.bodies[run] {
                sifted[count % SIEVE] = body;
                count += usize::from(body.at.distance_squared(own.at) < limit);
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
