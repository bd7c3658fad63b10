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

    /// The bodies of the nine squares round one, which is at `place` in the list. Those just after it come first, so
    /// that in a heap each body finds others, and soon has enough. The count is of the runs that are in use.
    #[inline]
    fn runs_round(&self, square: IVec2, place: usize) -> ([Range<usize>; 7], usize) {
        let row = |x: i32, y: i32, squares: i32| {
            self.run(self.index(IVec2::new(x, square.y + y)), squares as usize)
        };
        // Three squares in a row are together in the list, unless the grid repeats between them.
        let (left, split) = (square.x - 1, |own: Range<usize>| (place + 1..own.end, own.start..place));
        let together = (self.size - (left & (self.size - 1))).min(3);
        let (level, below, above) = (row(left, 0, together), row(left, -1, together), row(left, 1, together));
        if together == 3 {
            let (after, before) = split(level);
            return ([after, before, below, above, 0..0, 0..0, 0..0], 4);
        }
        let rest = |y: i32| row(0, y, 3 - together);
        let ((after, before), beside) =
            if together == 2 { (split(level), rest(0)) } else { (split(rest(0)), level) };
        ([after, before, below, above, beside, rest(-1), rest(1)], 7)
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
        let (runs, used) = self.runs_round(square, place);
        // Most bodies in the nine squares are out of range, unforeseeably, so those are sifted without branches.
        let (mut sifted, mut count, limit) = ([&own; SIEVE], 0, self.range * self.range);
        for run in &runs[..used] {
            for body in &self.bodies[run.clone()] {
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
