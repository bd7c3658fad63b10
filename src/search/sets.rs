//! Disjoint sets, which are joined and then numbered.

const UNNUMBERED: u32 = u32::MAX;

pub(crate) struct Sets {
    parents: Vec<u32>,
    numbers: Vec<u32>,
    count: u32,
}

impl Sets {
    /// Each member starts in a set of its own.
    pub fn new(members: usize) -> Self {
        Self { parents: (0..members as u32).collect(), numbers: vec![UNNUMBERED; members], count: 0 }
    }

    #[inline]
    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// The number of a member's set. Sets are numbered as they are first asked for, after all joins.
    #[inline]
    pub fn number(&mut self, member: usize) -> u32 {
        let root = self.root(member);
        if self.numbers[root] == UNNUMBERED {
            self.numbers[root] = self.count;
            self.count += 1;
        }
        self.numbers[root]
    }

    /// How many have been numbered.
    pub fn count(&self) -> usize {
        self.count as usize
    }
}
