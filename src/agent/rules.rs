//! The numbers in the rules of a move.

use crate::base::error::Result;
use crate::base::stored::stored;
use crate::base::{Growth, check};

/// The numbers in the rules of a move. They are in metres and seconds, whatever the graph's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// How far a goal may be from the point that it resolves to. Default 2 m.
    pub snap_distance: f32,
    /// How near counts as arrived. Default 0.05 m.
    pub arrive_distance: f32,
    /// How near counts as arrived when the physics has stopped the body. Default 0.25 m.
    pub stopped_arrive_distance: f32,
    /// How much commanded movement the progress watch looks back over. Default 0.5 s.
    pub progress_time: f32,
    /// With less progress than this in that time, the agent is blocked. Default 0.05 m.
    pub progress_distance: f32,
    /// How long a block is remembered after its move ends. Default 5 s.
    pub block_memory_time: f32,
    /// How long it rests at a block before a different goal tries the spot again. Each further failure there
    /// doubles the rest, up to `block_memory_time`. Default 0.25 s.
    pub block_rest_time: f32,
    /// A goal that changes again within this time is being chased. Default 0.5 s.
    pub chase_time: f32,
    /// A request this near the goal last planned is the same move. Default 0.5 m.
    pub same_goal_distance: f32,
    /// The least time between two plans to a changing goal. Default 0.25 s.
    pub replan_time: f32,
    /// How much longer than expected a link may take before it has failed. Default 1 s.
    pub link_grace_time: f32,
    /// The longest wait for a moving platform, a link of the game's own, or a first commit. Default 30 s.
    pub wait_time: f32,
    /// The longest wait to land, off any link. Default 10 s.
    pub air_time: f32,
    /// A move that comes no closer for this long ends. Default 20 s.
    pub backstop_time: f32,
    /// How often, in one move, knocks, blocks and edits may restart the backstop. Default 4.
    pub backstop_resets: u32,
    /// How often a failed link is tried again before it is avoided. Default 1.
    pub link_retries: u32,
    /// How long an obstacle on a mesh stands still before it carves. Default 0.5 s.
    pub carve_time: f32,
    /// How far it may move and still count as standing. Default 0.1 m.
    pub carve_distance: f32,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! {
    struct Rules {
        snap_distance, arrive_distance, stopped_arrive_distance, progress_time, progress_distance,
        block_memory_time, block_rest_time, chase_time, same_goal_distance, replan_time, link_grace_time,
        wait_time, air_time, backstop_time, backstop_resets, link_retries, carve_time, carve_distance,
    }
    except { _growth }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            snap_distance: 2.0,
            arrive_distance: 0.05,
            stopped_arrive_distance: 0.25,
            progress_time: 0.5,
            progress_distance: 0.05,
            block_memory_time: 5.0,
            block_rest_time: 0.25,
            chase_time: 0.5,
            same_goal_distance: 0.5,
            replan_time: 0.25,
            link_grace_time: 1.0,
            wait_time: 30.0,
            air_time: 10.0,
            backstop_time: 20.0,
            backstop_resets: 4,
            link_retries: 1,
            carve_time: 0.5,
            carve_distance: 0.1,
            _growth: Growth::default(),
        }
    }
}

impl Rules {
    pub(crate) fn check(&self) -> Result<()> {
        check::positive("snap_distance", self.snap_distance)?;
        check::positive("arrive_distance", self.arrive_distance)?;
        check::not_negative("stopped_arrive_distance", self.stopped_arrive_distance)?;
        check::positive("progress_time", self.progress_time)?;
        check::positive("progress_distance", self.progress_distance)?;
        check::not_negative("block_memory_time", self.block_memory_time)?;
        check::positive("block_rest_time", self.block_rest_time)?;
        check::not_negative("chase_time", self.chase_time)?;
        check::not_negative("same_goal_distance", self.same_goal_distance)?;
        check::not_negative("replan_time", self.replan_time)?;
        check::positive("link_grace_time", self.link_grace_time)?;
        check::positive("wait_time", self.wait_time)?;
        check::positive("air_time", self.air_time)?;
        check::not_negative("carve_time", self.carve_time)?;
        check::positive("carve_distance", self.carve_distance)?;
        check::positive("backstop_time", self.backstop_time)
    }
}
