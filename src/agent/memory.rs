//! The few blocks and failed links that an agent remembers.

use crate::base::terms::Reason;
use crate::space::{Block, Spot};

/// How many of each are kept. A move that meets more blocks than this ends.
const CAPACITY: usize = 8;
/// The time to forget something whose move is still going on.
const NOT_YET: f64 = f64::INFINITY;

/// A link that has failed, but not yet so often as to be avoided.
struct Slip {
    link: [Spot; 2],
    count: u32,
    forget_at: f64,
}

/// The oldest come first, and so do those that will be forgotten first.
pub(super) struct Memory {
    blocks: Vec<Block>,
    forget_at: Vec<f64>,
    slips: Vec<Slip>,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            blocks: Vec::with_capacity(CAPACITY),
            forget_at: Vec::with_capacity(CAPACITY),
            slips: Vec::with_capacity(CAPACITY),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.slips.is_empty()
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Why the newest block would end a move.
    pub fn reason(&self) -> Option<Reason> {
        self.blocks.last().map(|block| match block {
            Block::Spot(..) | Block::Wall(_) => Reason::Blocked,
            Block::Snag(_) | Block::Link(_) => Reason::LinkFailed,
        })
    }

    /// False if the present move has already filled the memory. Forgetting one of its own blocks could
    /// send it round in a circle.
    pub fn add(&mut self, block: Block) -> bool {
        if self.blocks.len() == CAPACITY {
            if self.forget_at[0] == NOT_YET {
                return false;
            }
            self.forget_first(1);
        }
        self.blocks.push(block);
        self.forget_at.push(NOT_YET);
        true
    }

    /// Counts a failure of a link, and gives its count.
    pub fn slip(&mut self, link: [Spot; 2]) -> u32 {
        let count = self.slips.iter().find(|slip| slip.link == link).map_or(0, |slip| slip.count) + 1;
        self.forgive(link);
        self.slips.drain(..usize::from(self.slips.len() == CAPACITY));
        self.slips.push(Slip { link, count, forget_at: NOT_YET });
        count
    }

    pub fn forgive(&mut self, link: [Spot; 2]) {
        self.slips.retain(|slip| slip.link != link);
    }

    /// The move has ended, and what it found is to be forgotten at this time.
    pub fn release(&mut self, forget_at: f64) {
        let times = self.forget_at.iter_mut().chain(self.slips.iter_mut().map(|slip| &mut slip.forget_at));
        times.for_each(|time| *time = time.min(forget_at));
    }

    /// Forgets what is due by `now`, and says whether that included a block.
    #[inline]
    pub fn expire(&mut self, now: f64) -> bool {
        !self.is_empty() && self.forget_by(now)
    }

    fn forget_by(&mut self, now: f64) -> bool {
        self.slips.retain(|slip| slip.forget_at > now);
        let due = self.forget_at.iter().take_while(|&&time| time <= now).count();
        self.forget_first(due);
        due > 0
    }

    fn forget_first(&mut self, count: usize) {
        if count > 0 {
            self.blocks.drain(..count);
            self.forget_at.drain(..count);
        }
    }
}
