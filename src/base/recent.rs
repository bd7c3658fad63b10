//! The last few answers to a question that many agents ask alike, such as where their one target is.

use std::sync::atomic::{AtomicU64, Ordering};

/// How many are kept: enough for a few targets, or a few kinds of body.
const KEPT: usize = 4;

/// Names one state of something that changes. No two in the process are the same, and no result depends on its value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(u64);

impl Stamp {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// An answer must depend on its question alone, so it makes no difference which are kept.
pub(crate) struct Recent<Q, A> {
    kept: [Option<(Q, A)>; KEPT],
    oldest: usize,
}

impl<Q, A> Default for Recent<Q, A> {
    fn default() -> Self {
        Self { kept: [const { None }; KEPT], oldest: 0 }
    }
}

impl<Q: PartialEq, A: Copy> Recent<Q, A> {
    #[inline]
    pub fn answer(&mut self, question: Q, work_out: impl FnOnce() -> A) -> A {
        if let Some(&(_, answer)) = self.kept.iter().flatten().find(|kept| kept.0 == question) {
            return answer;
        }
        let answer = work_out();
        self.kept[self.oldest] = Some((question, answer));
        self.oldest = (self.oldest + 1) % KEPT;
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_worked_out_again_only_once_it_is_no_longer_recent() {
        let (mut recent, mut worked_out) = (Recent::default(), Vec::new());
        for question in [1, 2, 1, 3, 4, 2, 5, 1] {
            let square = || {
                worked_out.push(question);
                question * question
            };
            assert_eq!(recent.answer(question, square), question * question);
        }
        assert_eq!(worked_out, [1, 2, 3, 4, 5, 1]);
    }
}
