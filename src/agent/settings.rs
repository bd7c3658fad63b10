//! What a game sets for one agent.

use crate::base::check::is_speed;
use crate::base::error::Result;
use crate::base::stored::stored;
use crate::base::{Growth, check};
use crate::geometry::Bounds;

/// Lengths are in metres. A step changes none of these but the pace, which follows the mode.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    /// Its speed on the ground.
    pub pace: f64,
    pub handling: HandlingOptions,
    /// How near to its target a chase stops.
    pub stop_distance: f64,
    /// The box that its routes stay in.
    pub within: Option<Bounds>,
    pub watches_progress: bool,
    pub has_built_in_mover: bool,
    /// Whether it is to take another profile, and so plans nothing with this one.
    pub awaits_profile: bool,
}

stored! {
    struct Settings { pace, handling, stop_distance, within, watches_progress, has_built_in_mover, awaits_profile }
    if |it| is_speed(it.pace)
}

/// How one agent behaves among others, and at the end of a move. It may be changed at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandlingOptions {
    /// On a mesh, whether it steers round others. They steer round it either way. Default true.
    pub avoids: bool,
    /// From 0 to 99. Of two agents, the one with the greater number gives way. Default 50.
    pub priority: u32,
    /// Whether it slows so as to stop at its goal. If not, it arrives at full speed. Default true.
    pub brakes: bool,
    /// A move to a point arrives when this much of its route is left to walk. Default 0.
    pub stopping_distance: f32,
    /// Whether every link is left to the game, as a custom one is. Default false.
    pub game_crosses_links: bool,
    /// Whether, at rest on a mesh, it may be commanded to step aside for another agent and then to go back. Leave it
    /// off if the game moves idle bodies itself. With the built-in mover it always does. Default false.
    pub makes_way: bool,
    /// In side view, whether it tries a jump over something unknown that stops it, where that is safe. Default false.
    pub hops_blocks: bool,
    /// In side view, how far a walker keeps from other agents that rest or that it follows. With more than 0, it may
    /// be commanded to step aside while it has no move. Default 0.
    pub spacing: f32,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! {
    struct HandlingOptions {
        avoids, priority, brakes, stopping_distance, game_crosses_links, makes_way, hops_blocks,
        spacing,
    }
    except { _growth }
}

impl Default for HandlingOptions {
    fn default() -> Self {
        Self {
            avoids: true,
            priority: 50,
            brakes: true,
            stopping_distance: 0.0,
            game_crosses_links: false,
            makes_way: false,
            hops_blocks: false,
            spacing: 0.0,
            _growth: Growth::default(),
        }
    }
}

impl HandlingOptions {
    /// Checks it, and brings it to metres.
    pub(crate) fn validated(&self, units_per_metre: f32) -> Result<Self> {
        check::between("priority", self.priority as f32, 0.0, 99.0)?;
        check::not_negative("stopping_distance", self.stopping_distance)?;
        check::not_negative("spacing", self.spacing)?;
        Ok(Self {
            stopping_distance: self.stopping_distance / units_per_metre,
            spacing: self.spacing / units_per_metre,
            ..*self
        })
    }
}
