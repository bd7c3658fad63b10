//! Writes code, and works out the range of each part of an expression as it goes.

use super::code::{Code, Op, Operator};

/// A part of an expression: where its code starts, and bounds on its value.
#[derive(Clone, Copy)]
pub(super) struct Part {
    start: usize,
    low: i64,
    high: i64,
}

impl Part {
    pub fn constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    fn may_be_zero(self) -> bool {
        self.low <= 0 && self.high >= 0
    }
}

/// Each method takes the parts that were written last.
#[derive(Default)]
pub(super) struct Emitter(Vec<Op>);

impl Emitter {
    pub fn finish(&mut self) -> Code {
        Code(std::mem::take(&mut self.0).into())
    }

    pub fn number(&mut self, number: i64) -> Part {
        self.close(self.0.len(), Op::Number(number), number, number)
    }

    pub fn variable(&mut self, index: usize, min: i32, max: i32) -> Part {
        self.close(self.0.len(), Op::Variable(index), min.into(), max.into())
    }

    pub fn abs(&mut self, Part { start, low, high }: Part) -> Part {
        self.close(start, Op::Abs, low.max(-high).max(0), high.max(-low))
    }

    /// Refuses, with the cause, what could fail for some values in the variables' ranges.
    pub fn apply(&mut self, operator: Operator, a: Part, b: Part) -> Result<Part, &'static str> {
        let (low, high) = bounds(operator, a, b)?;
        let op = b.constant().map_or(Op::Apply(operator), |number| {
            self.0.truncate(b.start);
            Op::ApplyTo(operator, number)
        });
        Ok(self.close(a.start, op, low, high))
    }

    /// One if the part is not zero, or else zero.
    pub fn truth(&mut self, part: Part) -> Part {
        if part.low >= 0 && part.high <= 1 {
            return part;
        }
        self.close(part.start, Op::ApplyTo(Operator::Unequal, 0), (!part.may_be_zero()).into(), 1)
    }

    pub fn not(&mut self, part: Part) -> Part {
        let Part { start, low, high } = self.truth(part);
        self.close(start, Op::ApplyTo(Operator::Equal, 0), 1 - high, 1 - low)
    }

    /// Joins two truths with `or` if `decisive` is true, or else with `and`.
    pub fn join(&mut self, decisive: bool, a: Part, b: Part) -> Part {
        self.0.insert(b.start, Op::SkipIf(decisive, self.0.len() - b.start));
        let combine = if decisive { i64::max } else { i64::min };
        self.fold(Part { start: a.start, low: combine(a.low, b.low), high: combine(a.high, b.high) })
    }

    fn close(&mut self, start: usize, op: Op, low: i64, high: i64) -> Part {
        self.0.push(op);
        self.fold(Part { start, low, high })
    }

    fn fold(&mut self, part: Part) -> Part {
        if let Some(number) = part.constant() {
            self.0.truncate(part.start);
            self.0.push(Op::Number(number));
        }
        part
    }
}

fn bounds(operator: Operator, a: Part, b: Part) -> Result<(i64, i64), &'static str> {
    use Operator::*;
    if matches!(operator, Divide | Remainder) && b.may_be_zero() {
        return Err("the divisor could be zero (write max(1, ...) round it)");
    }
    let exact = a.constant().and(b.constant()).is_some();
    match operator {
        Remainder if !exact => return Ok((0, b.high.max(-b.low) - 1)),
        Equal | Unequal | Less | AtMost | Greater | AtLeast if !exact => return Ok((0, 1)),
        _ => {}
    }
    // The rest only rise or only fall with each operand, so their extremes are at the corners.
    let (mut low, mut high) = (i64::MAX, i64::MIN);
    for (a, b) in [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)] {
        let corner = match operator {
            Add => a.checked_add(b),
            Subtract => a.checked_sub(b),
            Multiply => a.checked_mul(b),
            _ => Some(operator.apply(a, b)),
        };
        // The least integer is left out because it has no negative.
        let corner = corner.filter(|&corner| corner != i64::MIN);
        let corner = corner.ok_or("the result could pass 64 bits (narrow the variables' ranges)")?;
        (low, high) = (low.min(corner), high.max(corner));
    }
    Ok((low, high))
}
