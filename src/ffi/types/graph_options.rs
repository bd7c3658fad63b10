//! The options of a graph, of its tile grids and of its queries.

use super::mirror::or_zero;
use super::*;
use crate::ffi::failure::Result;
use crate::ffi::input::{Incoming, reserved};
use crate::{GraphOptions, RandomOptions, Rules, TileOptions};

/// The settings of a graph. From `snap_distance` on they are the numbers in the rules of a move, which
/// are in metres and seconds whatever the graph's units.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootGraphOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// A `SurefootGraphKind`. Default side view.
    pub kind: u32,
    /// Seeds everything random that agents do. Default 0.
    pub seed: u64,
    /// A `SurefootAxes`. Default Y up.
    pub axes: u32,
    /// How many of the game's units make a metre: 32, say, for pixels. Default 1.
    pub units_per_metre: f32,
    /// How many events wait to be polled before the oldest are dropped. The ends of moves are kept beyond
    /// that until the next step is over. Default 16,384.
    pub event_capacity: u32,
    /// The planning work in one step, in graph nodes visited. A lower budget evens out the steps and
    /// makes agents wait longer for routes. Default 12,000.
    pub plan_budget: u32,
    /// How many threads share a bake or a large step. Results are the same with
    /// any number. Default 1: none is started.
    pub threads: u32,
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
    /// Must be zero.
    pub reserved: u32,
    /// How long an agent rests at a block before a different goal tries the spot again. Each further failure
    /// there doubles the rest, up to `block_memory_time`. Default 0.25 s.
    pub block_rest_time: f32,
    /// A goal that changes again within this time is being chased. Default 0.5 s.
    pub chase_time: f32,
}

impl From<GraphOptions> for SurefootGraphOptions {
    fn from(options: GraphOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            kind: SurefootGraphKind::from(options.kind) as u32,
            axes: SurefootAxes::from(options.axes) as u32,
            seed: options.seed,
            units_per_metre: options.units_per_metre,
            event_capacity: options.event_capacity,
            plan_budget: options.plan_budget,
            threads: options.threads,
            reserved: 0,
            snap_distance: options.rules.snap_distance,
            arrive_distance: options.rules.arrive_distance,
            stopped_arrive_distance: options.rules.stopped_arrive_distance,
            progress_time: options.rules.progress_time,
            progress_distance: options.rules.progress_distance,
            block_memory_time: options.rules.block_memory_time,
            block_rest_time: options.rules.block_rest_time,
            chase_time: options.rules.chase_time,
            same_goal_distance: options.rules.same_goal_distance,
            replan_time: options.rules.replan_time,
            link_grace_time: options.rules.link_grace_time,
            wait_time: options.rules.wait_time,
            air_time: options.rules.air_time,
            backstop_time: options.rules.backstop_time,
            backstop_resets: options.rules.backstop_resets,
            link_retries: options.rules.link_retries,
            carve_time: options.rules.carve_time,
            carve_distance: options.rules.carve_distance,
        }
    }
}

unsafe impl Incoming for SurefootGraphOptions {
    type Native = GraphOptions;

    fn to_native(self) -> Result<GraphOptions> {
        crate::ffi::input::reserved(self.reserved)?;
        let rules = Rules {
            snap_distance: self.snap_distance,
            arrive_distance: self.arrive_distance,
            stopped_arrive_distance: self.stopped_arrive_distance,
            progress_time: self.progress_time,
            progress_distance: self.progress_distance,
            block_memory_time: self.block_memory_time,
            block_rest_time: self.block_rest_time,
            chase_time: self.chase_time,
            same_goal_distance: self.same_goal_distance,
            replan_time: self.replan_time,
            link_grace_time: self.link_grace_time,
            wait_time: self.wait_time,
            air_time: self.air_time,
            backstop_time: self.backstop_time,
            backstop_resets: self.backstop_resets,
            link_retries: self.link_retries,
            carve_time: self.carve_time,
            carve_distance: self.carve_distance,
            _growth: Default::default(),
        };
        Ok(GraphOptions {
            kind: Decode::decode("kind", self.kind)?,
            axes: Decode::decode("axes", self.axes)?,
            seed: self.seed,
            units_per_metre: self.units_per_metre,
            event_capacity: self.event_capacity,
            plan_budget: self.plan_budget,
            threads: self.threads,
            rules,
            _growth: Default::default(),
        })
    }
}

/// Where a tile grid lies. Columns run along the x axis, and rows along the other axis of the graph's
/// plane, towards greater coordinates.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootTileOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// The corner of the first cell that has the least coordinates.
    pub origin: SurefootVec3,
    /// The width of a cell. Default 1.
    pub cell_width: f32,
    /// The height of a cell. Default 1.
    pub cell_height: f32,
    /// The number of cells in a row.
    pub columns: u32,
}

impl From<TileOptions> for SurefootTileOptions {
    fn from(options: TileOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            origin: options.origin.into(),
            cell_width: options.cell_width,
            cell_height: options.cell_height,
            columns: options.columns,
        }
    }
}

unsafe impl Incoming for SurefootTileOptions {
    type Native = TileOptions;

    fn to_native(self) -> Result<TileOptions> {
        Ok(TileOptions {
            origin: self.origin.into(),
            cell_width: self.cell_width,
            cell_height: self.cell_height,
            columns: self.columns,
            _growth: Default::default(),
        })
    }
}

/// Which points `surefoot_graph_random_point` may choose.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootRandomOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// Whether there must be a way back too. Default false.
    pub round_trip: SurefootBool,
    /// The same seed gives the same point.
    pub seed: u64,
    /// Whether `center` is set. Default false: the circle lies round the start.
    pub has_center: SurefootBool,
    /// The middle of the circle to choose in.
    pub center: SurefootVec3,
    /// The radius of that circle. Default infinite.
    pub radius: f32,
    /// Must be zero.
    pub reserved: u32,
}

impl From<RandomOptions> for SurefootRandomOptions {
    fn from(options: RandomOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            round_trip: options.round_trip.into(),
            seed: options.seed,
            has_center: options.center.is_some().into(),
            center: or_zero(options.center),
            radius: options.radius,
            reserved: 0,
        }
    }
}

unsafe impl Incoming for SurefootRandomOptions {
    type Native = RandomOptions;

    fn to_native(self) -> Result<RandomOptions> {
        reserved(self.reserved)?;
        Ok(RandomOptions {
            round_trip: self.round_trip != 0,
            seed: self.seed,
            center: (self.has_center != 0).then(|| self.center.into()),
            radius: self.radius,
            _growth: Default::default(),
        })
    }
}
