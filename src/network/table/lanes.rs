//! Costs in fours, and the sums and minimums that are taken along rows of them in vector instructions.
//!
//! Each result is the least of some single sums, so it has the same bits in any order and at any vector width.

use std::array::from_fn;

use glam::Vec4;

pub(in crate::network) const LANES: usize = 4;
pub(in crate::network) type Lanes = [f32; LANES];
pub(in crate::network) const FAR: Lanes = [f32::INFINITY; LANES];

/// Where a row starts, and the cost to add to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub start: u32,
    pub cost: f32,
    pub tag: u32,
}

/// The lowest bits of a cost in a table say which way gave it, so that a way is retraced with no search and no second
/// table. The cost is rounded up to make room, by under one part in 2²² for each tag that there could be. So it is
/// always more than the cost that it was made from, and a way that is retraced cannot loop.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tags {
    mask: u32,
}

impl Tags {
    pub fn up_to(most: usize) -> Self {
        Self { mask: (most as u32 + 1).next_power_of_two() - 1 }
    }

    /// Infinity becomes NaN, which [`lesser`] passes over.
    #[inline(always)]
    pub fn put(self, cost: f32, tag: u32) -> f32 {
        f32::from_bits((cost.to_bits() | self.mask).wrapping_add(1 + tag))
    }

    #[inline]
    pub fn of(self, cost: f32) -> usize {
        (cost.to_bits() & self.mask) as usize
    }
}

/// Lowers each cost to the least of the terms' sums in its column. `finish` is given each sum, and its term's tag.
#[inline(always)]
pub(super) fn lower(costs: &mut [Lanes], rows: &[Lanes], terms: &[Term], finish: impl Fn(f32, u32) -> f32) {
    let (blocks, rest) = costs.as_chunks_mut::<4>();
    for (block, costs) in blocks.iter_mut().enumerate() {
        lower_block::<4>(costs, &rows[4 * block..], terms, &finish);
    }
    let rows = &rows[4 * blocks.len()..];
    match rest.len() {
        0 => {}
        1 => lower_block::<1>(rest, rows, terms, &finish),
        2 => lower_block::<2>(rest, rows, terms, &finish),
        _ => lower_block::<3>(rest, rows, terms, &finish),
    }
}

/// So few costs stay in registers while all the terms go by.
#[inline(always)]
fn lower_block<const WIDTH: usize>(
    costs: &mut [Lanes],
    rows: &[Lanes],
    terms: &[Term],
    finish: impl Fn(f32, u32) -> f32,
) {
    let mut least: [Vec4; WIDTH] = from_fn(|four| costs[four].into());
    for term in terms {
        let row = &rows[term.start as usize..term.start as usize + WIDTH];
        for four in 0..WIDTH {
            let [a, b, c, d] = (Vec4::from(row[four]) + term.cost).to_array();
            let ([e, f, g, h], keep) =
                (least[four].to_array(), |sum, least| lesser(finish(sum, term.tag), least));
            least[four] = Vec4::new(keep(a, e), keep(b, f), keep(c, g), keep(d, h));
        }
    }
    (0..WIDTH).for_each(|four| costs[four] = least[four].into());
}

#[inline]
pub(in crate::network) fn least(costs: &[Lanes]) -> f32 {
    costs.iter().fold(FAR, |least, &four| least_of(four, least)).into_iter().fold(f32::INFINITY, lesser)
}

#[inline(always)]
pub(in crate::network) fn least_of(a: Lanes, b: Lanes) -> Lanes {
    Vec4::from(a).min(b.into()).into()
}

/// It gives `b` if `a` is NaN. Unlike `min`, it is one instruction.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn a_product_has_the_bits_of_one_that_is_taken_number_by_number() {
        let (mut random, tags) = (Random::new(1), Tags::up_to(10));
        let mut cost = || {
            [(random.bits() % 100_000) as f32 / 77.0, f32::INFINITY]
                [usize::from(random.bits().is_multiple_of(5))]
        };
        let finishes: [&dyn Fn(f32, u32) -> f32; 2] = [&|sum, _| sum, &|sum, tag| tags.put(sum, tag)];
        for (count, width) in (1..11).flat_map(|count| (1..11).map(move |width| (count, width))) {
            let rows = Vec::from_iter((0..count * width).map(|_| from_fn(|_| cost())));
            let terms =
                Vec::from_iter((0..count).map(|row| Term { start: row * width, cost: cost(), tag: row }));
            for finish in finishes {
                let mut costs = vec![FAR; width as usize];
                lower(&mut costs, &rows, &terms, finish);
                for (column, found) in costs.as_flattened().iter().enumerate() {
                    let sum = |it: &Term| it.cost + rows[it.start as usize..].as_flattened()[column];
                    let least =
                        terms.iter().fold(f32::INFINITY, |least, it| lesser(finish(sum(it), it.tag), least));
                    assert_eq!(found.to_bits(), least.to_bits());
                }
            }
        }
    }

    #[test]
    fn a_tagged_cost_is_a_hair_more_and_gives_its_tag_back() {
        let tags = Tags::up_to(63);
        for (cost, tag) in [(1.0, 0), (1.999_999_9, 63), (3e-4, 17), (7e8, 1)] {
            let tagged = tags.put(cost, tag);
            assert!(cost < tagged && tagged < cost * (1.0 + 64.0 / (1 << 22) as f32), "{tagged} for {cost}");
            assert_eq!(tags.of(tagged), tag as usize);
        }
    }
}
