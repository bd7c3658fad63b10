//! The product of some costs and some rows of a table, with minimum and plus in place of plus and times.
//!
//! Each result is the least of some single sums, so it has the same bits in any order and at any vector width.

/// The cost of the way from a port to itself. A host may have set the processor to read subnormal numbers as zero.
const NOTHING: f32 = 1e-30;

/// Where a row starts, and the cost to add to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub start: u32,
    pub cost: f32,
    pub tag: u32,
}

/// Room to list terms in.
#[derive(Default)]
pub(in crate::network) struct Terms(Vec<Term>);

impl Terms {
    /// Those that are marked. Which they are cannot be foreseen, so it takes no branch.
    #[inline(always)]
    pub(super) fn marked(&mut self, terms: impl ExactSizeIterator<Item = (Term, bool)>) -> &[Term] {
        if self.0.len() < terms.len() {
            self.0.resize(terms.len().next_power_of_two().max(64), Term::default());
        }
        let (all, mut count) = (&mut self.0[..], 0);
        for (term, is_marked) in terms {
            all[count] = term;
            count += usize::from(is_marked);
        }
        &all[..count]
    }

    /// For each crossing whose cost is under `limit`, its row of some that are `width` apart, tagged with its number.
    #[inline(always)]
    pub(super) fn of_rows(
        &mut self,
        costs: impl ExactSizeIterator<Item = (usize, f32)>,
        width: usize,
        limit: f32,
    ) -> &[Term] {
        let term = |row: usize, cost| Term { start: (row * width) as u32, cost, tag: row as u32 + 1 };
        self.marked(costs.map(|(row, cost)| (term(row, cost), cost < limit)))
    }
}

/// The lowest bits of a cost in a table say which way gave it, so that a way is retraced with no search and no second
/// table. The cost is rounded up to make room, by under one part in 2²² for each tag that there could be, and
/// again at each step of a way. So it is always more than the cost that it was made from, and a way that is retraced cannot loop.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tags {
    mask: u32,
}

impl Tags {
    #[inline]
    pub fn up_to(most: usize) -> Self {
        Self { mask: u32::MAX >> (most as u32 | 1).leading_zeros() }
    }

    /// Infinity becomes NaN, which [`lesser`] passes over.
    #[inline(always)]
    fn put(self, cost: f32, tag: u32) -> f32 {
        f32::from_bits((cost.to_bits() | self.mask).wrapping_add(1 + tag))
    }

    /// For a way that is no sum, and so has the tag zero.
    #[inline]
    pub fn plain(self, cost: f32) -> f32 {
        lesser(self.put(if cost < NOTHING { NOTHING } else { cost }, 0), f32::INFINITY)
    }

    #[inline]
    pub fn replace(self, cost: f32, tag: u32) -> f32 {
        f32::from_bits(cost.to_bits() & !self.mask | tag)
    }

    #[inline]
    pub fn of(self, cost: f32) -> usize {
        (cost.to_bits() & self.mask) as usize
    }
}

/// Lowers each cost to the least of the terms' sums in its column.
#[inline]
pub(super) fn lower(costs: &mut [f32], rows: &[f32], terms: &[Term]) {
    in_widest_vectors(costs, rows, terms, |sum, _| sum);
}

/// The same, and each sum is given the tag of its term.
#[inline]
pub(super) fn lower_tagged(costs: &mut [f32], rows: &[f32], terms: &[Term], tags: Tags) {
    in_widest_vectors(costs, rows, terms, move |sum, tag| tags.put(sum, tag));
}

#[inline]
fn in_widest_vectors(costs: &mut [f32], rows: &[f32], terms: &[Term], finish: impl Fn(f32, u32) -> f32) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn in_eights(costs: &mut [f32], rows: &[f32], terms: &[Term], finish: impl Fn(f32, u32) -> f32) {
            in_blocks(costs, rows, terms, finish);
        }
        #[expect(unsafe_code, reason = "the processor has just said that it has these instructions")]
        return unsafe { in_eights(costs, rows, terms, finish) };
    }
    in_fours(costs, rows, terms, finish);
}

/// Every processor that we run on has vectors of four.
#[inline(never)]
fn in_fours(costs: &mut [f32], rows: &[f32], terms: &[Term], finish: impl Fn(f32, u32) -> f32) {
    in_blocks(costs, rows, terms, finish);
}

#[inline(always)]
fn in_blocks(costs: &mut [f32], mut rows: &[f32], terms: &[Term], finish: impl Fn(f32, u32) -> f32) {
    for block in costs.chunks_mut(32) {
        match block.len() {
            17.. => lower_ends::<16>(block, rows, terms, &finish),
            9.. => lower_ends::<8>(block, rows, terms, &finish),
            4.. => lower_ends::<4>(block, rows, terms, &finish),
            2.. => lower_ends::<2>(block, rows, terms, &finish),
            _ => lower_ends::<1>(block, rows, terms, &finish),
        }
        rows = rows.get(block.len()..).unwrap_or_default();
    }
}

/// Lowers the first and the last so many costs, which stay in registers while all the terms go by. The two may
/// overlap, so rows need no padding.
#[inline(always)]
fn lower_ends<const WIDTH: usize>(
    costs: &mut [f32],
    rows: &[f32],
    terms: &[Term],
    finish: impl Fn(f32, u32) -> f32,
) {
    let ends = |row: &[f32]| -> [[f32; WIDTH]; 2] {
        [*row.first_chunk().expect("it is that wide"), *row.last_chunk().expect("it is that wide")]
    };
    let (width, [mut first, mut last]) = (costs.len(), ends(costs));
    for term in terms {
        let [head, tail] = ends(&rows[term.start as usize..term.start as usize + width]);
        for column in 0..WIDTH {
            first[column] = lesser(finish(head[column] + term.cost, term.tag), first[column]);
            last[column] = lesser(finish(tail[column] + term.cost, term.tag), last[column]);
        }
    }
    costs[..WIDTH].copy_from_slice(&first);
    costs[width - WIDTH..].copy_from_slice(&last);
}

#[inline]
pub(in crate::network) fn least(costs: &[f32]) -> f32 {
    // A cost that is not negative orders as its bits do, and the least of integers is taken in vectors.
    f32::from_bits(
        costs.iter().fold(f32::INFINITY.to_bits() as i32, |least, cost| least.min(cost.to_bits() as i32))
            as u32,
    )
}

/// It gives `b` if `a` is NaN. Unlike `min`, it is one instruction.
#[inline(always)]
pub(in crate::network) fn lesser(a: f32, b: f32) -> f32 {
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
        for (count, width) in (0..11).flat_map(|count| (0..70).map(move |width| (count, width))) {
            let rows = Vec::from_iter((0..count * width).map(|_| cost()));
            let terms =
                Vec::from_iter((0..count).map(|row| Term { start: row * width, cost: cost(), tag: row }));
            let mut found = [(); 4].map(|()| vec![f32::INFINITY; width as usize]);
            lower(&mut found[0], &rows, &terms);
            lower_tagged(&mut found[1], &rows, &terms, tags);
            in_fours(&mut found[2], &rows, &terms, |sum, _| sum);
            in_fours(&mut found[3], &rows, &terms, |sum, tag| tags.put(sum, tag));
            for (costs, is_tagged) in found.iter().zip([false, true, false, true]) {
                for (column, found) in costs.iter().enumerate() {
                    let sums = terms.iter().map(|it| (it.cost + rows[it.start as usize + column], it.tag));
                    let sums = sums.map(|(sum, tag)| if is_tagged { tags.put(sum, tag) } else { sum });
                    assert_eq!(found.to_bits(), sums.fold(f32::INFINITY, |a, b| lesser(b, a)).to_bits());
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
