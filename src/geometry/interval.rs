//! A range of numbers.

/// The numbers from `low` to `high`. It is empty when `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const EMPTY: Self = Self::new(f64::INFINITY, f64::NEG_INFINITY);
    pub const ALL: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    pub const UNIT: Self = Self::new(0.0, 1.0);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub const fn point(at: f64) -> Self {
        Self::new(at, at)
    }

    /// From one number to another, in either order.
    pub fn between(a: f64, b: f64) -> Self {
        if a <= b { Self::new(a, b) } else { Self::new(b, a) }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn non_empty(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    pub fn length(self) -> f64 {
        greater(0.0, self.high - self.low)
    }

    pub fn middle(self) -> f64 {
        self.at(0.5)
    }

    pub fn at(self, fraction: f64) -> f64 {
        self.low + (self.high - self.low) * fraction
    }

    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn covers(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    /// Whether the two have a number in common.
    pub fn touches(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// Whether `other` reaches inside, and does not merely touch an end.
    pub fn is_entered_by(self, other: Self) -> bool {
        self.low < other.high && other.low < self.high
    }

    pub fn clamp(self, value: f64) -> f64 {
        greater(self.low, lesser(self.high, value))
    }

    pub fn and(self, other: Self) -> Self {
        Self::new(greater(self.low, other.low), lesser(self.high, other.high))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(lesser(self.low, other.low), greater(self.high, other.high))
    }

    /// Every sum of a value of its own and one of the other's.
    pub fn swept_by(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    pub fn scale(self, factor: f64) -> Self {
        Self::between(self.low * factor, self.high * factor)
    }

    pub fn shift(self, by: f64) -> Self {
        Self::new(self.low + by, self.high + by)
    }

    pub fn grow(self, by: f64) -> Self {
        Self::new(self.low - by, self.high + by)
    }

    /// Narrower at each end, but never past the middle.
    pub fn shrink(self, by: f64) -> Self {
        if self.is_empty() {
            self
        } else if self.length() > 2.0 * by {
            self.grow(-by)
        } else {
            Self::point(self.middle())
        }
    }

    /// The values of `t` for which `start + t * rate` is inside.
    pub fn times(self, start: f64, rate: f64) -> Self {
        if rate != 0.0 {
            Self::between((self.low - start) / rate, (self.high - start) / rate)
        } else if self.contains(start) {
            Self::ALL
        } else {
            Self::EMPTY
        }
    }

    /// Cuts this interval into parts, in order, and says of each whether any of `covers` lies over it.
    pub fn partition(self, covers: &mut [Self], mut part: impl FnMut(Self, bool)) {
        covers.sort_unstable_by(|a, b| a.low.total_cmp(&b.low));
        let mut done = self.low;
        let mut covers =
            covers.iter().map(|cover| cover.and(self)).filter(|cover| cover.length() > 0.0).peekable();
        while let Some(mut cover) = covers.next() {
            while let Some(next) = covers.next_if(|next| next.low <= cover.high) {
                cover = cover.hull(next);
            }
            if cover.low > done {
                part(Self::new(done, cover.low), false);
            }
            part(cover, true);
            done = cover.high;
        }
        if done < self.high {
            part(Self::new(done, self.high), false);
        }
    }
}

/// Unlike `max`, it is one instruction. It passes over a NaN only as its second number.
#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

#[cfg(test)]
mod tests {
    use super::Interval;

    #[test]
    fn a_partition_merges_covers_that_overlap_and_clips_those_that_stick_out() {
        let mut covers =
            [Interval::new(8.0, 12.0), Interval::new(2.0, 4.0), Interval::EMPTY, Interval::new(3.0, 5.0)];
        let mut parts = Vec::new();
        Interval::new(0.0, 10.0)
            .partition(&mut covers, |part, covered| parts.push((part.low, part.high, covered)));
        assert_eq!(parts, [(0.0, 2.0, false), (2.0, 5.0, true), (5.0, 8.0, false), (8.0, 10.0, true)]);
    }
}
