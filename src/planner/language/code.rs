//! Compiled expressions. The parser has proved from the variables' ranges that none can overflow or
//! divide by zero, so running one cannot fail.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a.div_euclid(b),
            Self::Remainder => a.rem_euclid(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
        }
    }
}

/// One instruction of a stack machine, whose top value is kept apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Op {
    Number(i64),
    Variable(usize),
    Abs,
    Apply(Operator),
    /// The same as a `Number` and an `Apply`, which is the commonest pair.
    ApplyTo(Operator, i64),
    /// If the top value is this, it is the result of the next so many instructions. If not, it is dropped.
    SkipIf(bool, usize),
}

#[derive(Clone, Debug)]
pub(in crate::planner) struct Code(pub(super) Box<[Op]>);

impl Code {
    pub fn always() -> Self {
        Self(Box::new([Op::Number(1)]))
    }

    /// Whether it was seen to be false without looking at any state.
    pub fn is_never_true(&self) -> bool {
        *self.0 == [Op::Number(0)]
    }
}

#[derive(Clone, Default)]
pub(in crate::planner) struct Machine {
    stack: Vec<i64>,
    /// Counts the instructions run.
    pub work: u64,
}

impl Machine {
    pub fn holds(&mut self, code: &Code, state: &[i32]) -> bool {
        self.run(code, state) != 0
    }

    pub fn run(&mut self, code: &Code, state: &[i32]) -> i64 {
        self.stack.clear();
        let (mut top, mut next, mut work) = (0, 0, 0);
        while let Some(&op) = code.0.get(next) {
            next += 1;
            work += 1;
            match op {
                Op::Number(number) => self.stack.push(std::mem::replace(&mut top, number)),
                Op::Variable(index) => self.stack.push(std::mem::replace(&mut top, state[index].into())),
                Op::Abs => top = top.abs(),
                Op::Apply(operator) => top = operator.apply(self.pop(), top),
                Op::ApplyTo(operator, number) => top = operator.apply(top, number),
                Op::SkipIf(truth, count) if top == i64::from(truth) => next += count,
                Op::SkipIf(..) => top = self.pop(),
            }
        }
        self.work += work;
        top
    }

    fn pop(&mut self) -> i64 {
        self.stack.pop().expect("the parser gives every operator its operands")
    }
}
