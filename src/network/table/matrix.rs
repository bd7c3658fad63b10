//! Rows of costs, and the sums and minimums that are taken along them.
//!
//! Each result is the least of some single sums, so it has the same bits in any order and at any vector width.

/// Rows are worked on in groups of this many numbers, which the compiler makes vector instructions of.
pub(in crate::network) const LANES: usize = 4;
pub(in crate::network) type Lanes = [f32; LANES];
pub(in crate::network) const FAR: Lanes = [f32::INFINITY; LANES];

/// Each row is filled out to whole groups with infinity.
#[derive(PartialEq)]
pub(super) struct Matrix {
    /// The groups in a row.
    width: usize,
    groups: Box<[Lanes]>,
}

impl Matrix {
    /// All its costs are infinite.
    pub fn new(rows: usize, columns: usize) -> Self {
        let width = columns.div_ceil(LANES);
        Self { width, groups: vec![FAR; rows * width].into() }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[Lanes] {
        &self.groups[row * self.width..][..self.width]
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> f32 {
        self.groups.as_flattened()[row * self.width * LANES + column]
    }

    pub fn set_row(&mut self, row: usize, costs: impl Iterator<Item = f32>) {
        let kept = self.groups[row * self.width..][..self.width].as_flattened_mut();
        kept.iter_mut().zip(costs).for_each(|(kept, cost)| *kept = cost);
    }

    pub fn set_column(&mut self, column: usize, costs: impl Iterator<Item = f32>) {
        let kept = self.groups.as_flattened_mut().iter_mut().skip(column).step_by(self.width * LANES);
        kept.zip(costs).for_each(|(kept, cost)| *kept = cost);
    }

    /// Does [`relax`] for each of some rows whose cost so far is under `limit`, and gives how many groups it read.
    #[inline]
    pub fn relax(&self, costs: &mut [Lanes], rows: impl Iterator<Item = (usize, f32)>, limit: f32) -> usize {
        // Four rows at a time, so that the costs are read and written a quarter as often.
        let (mut batch, mut count) = ([(0, 0.0); 4], 0);
        for row in rows {
            batch[count % 4] = row;
            if row.1 < limit {
                count += 1;
                if count % 4 == 0 {
                    self.relax_four(costs, batch);
                }
            }
        }
        batch[..count % 4].iter().for_each(|&(row, so_far)| relax(costs, so_far, self.row(row)));
        count * self.width
    }

    fn relax_four(&self, costs: &mut [Lanes], [a, b, c, d]: [(usize, f32); 4]) {
        let rows = self.row(a.0).iter().zip(self.row(b.0)).zip(self.row(c.0).iter().zip(self.row(d.0)));
        for (least, ((&p, &q), (&r, &s))) in costs.iter_mut().zip(rows) {
            let halves = [least_of(plus(p, a.1), plus(q, b.1)), least_of(plus(r, c.1), plus(s, d.1))];
            *least = least_of(least_of(halves[0], halves[1]), *least);
        }
    }
}

/// Lowers each cost to `so_far` plus that of a row, where that is less.
#[inline(always)]
pub(in crate::network) fn relax(costs: &mut [Lanes], so_far: f32, row: &[Lanes]) {
    costs.iter_mut().zip(row).for_each(|(least, &onward)| *least = least_of(plus(onward, so_far), *least));
}

#[inline]
pub(in crate::network) fn least(costs: &[Lanes]) -> f32 {
    costs.iter().fold(FAR, |least, &group| least_of(group, least)).into_iter().fold(f32::INFINITY, lesser)
}

#[inline(always)]
fn plus(group: Lanes, cost: f32) -> Lanes {
    (glam::Vec4::from_array(group) + cost).to_array()
}

#[inline(always)]
pub(in crate::network) fn least_of(a: Lanes, b: Lanes) -> Lanes {
    glam::Vec4::from_array(a).min(glam::Vec4::from_array(b)).to_array()
}

/// Unlike `min`, it is one instruction.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn a_product_has_the_bits_of_one_that_is_taken_number_by_number() {
        let mut random = Random::new(1);
        let mut cost = || {
            [(random.bits() % 100_000) as f32 / 77.0, f32::INFINITY]
                [usize::from(random.bits().is_multiple_of(5))]
        };
        for (rows, columns) in (0..11).flat_map(|rows| (1..11).map(move |columns| (rows, columns))) {
            let (mut matrix, mut costs) = (Matrix::new(rows, columns), vec![FAR; columns.div_ceil(LANES)]);
            (0..rows).for_each(|row| matrix.set_row(row, (0..columns).map(|_| cost())));
            let so_far = Vec::from_iter((0..rows).map(|row| (row, cost())));
            matrix.relax(&mut costs, so_far.iter().copied(), 1000.0);
            for column in 0..columns {
                let sums = so_far.iter().filter(|it| it.1 < 1000.0).map(|it| it.1 + matrix.get(it.0, column));
                assert_eq!(
                    costs.as_flattened()[column].to_bits(),
                    sums.fold(f32::INFINITY, lesser).to_bits()
                );
            }
        }
    }
}
