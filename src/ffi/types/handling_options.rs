//! How an agent behaves among others, and at the end of a move.

use super::*;
use crate::HandlingOptions;
use crate::ffi::failure::Result;
use crate::ffi::input::Incoming;

/// How one agent behaves among others, and at the end of a move.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootHandlingOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// On a mesh, whether it steers round others. They steer round it either way. Default true.
    pub avoids: SurefootBool,
    /// From 0 to 99. Of two agents, the one with the greater number gives way. Default 50.
    pub priority: u32,
    /// Whether it slows so as to stop at its goal. If not, it arrives at full speed. Default true.
    pub brakes: SurefootBool,
    /// A move to a point arrives when this much of its route is left to walk. Default 0.
    pub stopping_distance: f32,
    /// Whether every link is left to the game, as a custom one is. Default false.
    pub game_crosses_links: SurefootBool,
    /// Whether, at rest on a mesh, it may be commanded to step aside for another agent and then to go back. Leave it
    /// off if the game moves idle bodies itself. With the built-in mover it always does. Default false.
    pub makes_way: SurefootBool,
    /// In side view, whether it tries a jump over something unknown that stops it, where that is safe. Default false.
    pub hops_blocks: SurefootBool,
    /// In side view, how far a walker keeps from other agents that rest or that it follows. With more than 0, it may
    /// be commanded to step aside while it has no move. Default 0.
    pub spacing: f32,
}

impl From<HandlingOptions> for SurefootHandlingOptions {
    fn from(options: HandlingOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            avoids: options.avoids.into(),
            priority: options.priority,
            brakes: options.brakes.into(),
            stopping_distance: options.stopping_distance,
            game_crosses_links: options.game_crosses_links.into(),
            makes_way: options.makes_way.into(),
            hops_blocks: options.hops_blocks.into(),
            spacing: options.spacing,
        }
    }
}

unsafe impl Incoming for SurefootHandlingOptions {
    type Native = HandlingOptions;

    fn to_native(self) -> Result<HandlingOptions> {
        Ok(HandlingOptions {
            avoids: self.avoids != 0,
            priority: self.priority,
            brakes: self.brakes != 0,
            stopping_distance: self.stopping_distance,
            game_crosses_links: self.game_crosses_links != 0,
            makes_way: self.makes_way != 0,
            hops_blocks: self.hops_blocks != 0,
            spacing: self.spacing,
            _growth: Default::default(),
        })
    }
}
