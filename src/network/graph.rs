//! What a space tells the network about one of its tiles.

use glam::Vec2 as Coarse;

use super::TileKey;
use super::key::PAGE_LEVEL;
use crate::base::digest::Digest;
use crate::geometry::{Rect, Vec3};

/// A tile has no table unless all its [notes](TileGraph::note) are under this.
pub(crate) const MOST_NOTES: u32 = u16::MAX as u32;

/// Where a way out of one tile arrives in another. It outlives changes to that tile, which looks it up afresh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Port {
    pub tile: TileKey,
    /// The tile's place in its page, above a hash of all the rest. So the ports of a region are a run of names. Ways
    /// that arrive at one port share an entry of the cost tables.
    pub name: u64,
    pub at: Vec3,
    /// Whatever else the space needs to find the place.
    pub hint: [u32; 2],
}

/// A walk or a link that can be taken from some place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The space's own number for it in its tile.
    pub id: u32,
    /// Where it ends. A search keeps only the cheapest step to each node.
    pub node: u32,
    pub cost: f32,
}

/// A tile as a directed graph. Its first nodes are its exits, one for each port.
///
/// It is also divided into parts, in each of which any place can be walked to from any other.
pub(crate) trait TileGraph: PartialEq + Send + Sync {
    /// A point in the tile that a body can stand at.
    type Place: Copy + Send + Sync;

    /// A point in the plane of the tiles.
    fn in_plane(point: Vec3) -> Coarse;

    /// A box round all that its steps pass through.
    fn bounds(&self) -> Rect;

    fn exits(&self) -> &[Port];

    fn node_count(&self) -> usize;

    /// None if the port is closed, or on no floor.
    fn locate(&self, port: &Port) -> Option<Self::Place>;

    /// Visits the open steps, each with the point at which it ends.
    fn steps_from(&self, place: Self::Place, visit: impl FnMut(Step, Coarse));

    /// What a search gives of a step: as much as the space needs to write a route. None if the way is plain from its
    /// other steps.
    fn note(&self, step: u32) -> Option<u32>;

    /// Where a step ends that is not to an exit.
    fn place_after(&self, step: u32) -> Self::Place;

    /// Visits each open node that is no exit, once for each place that a step to it may end at, with its part and the
    /// steps from there. A tile's table is worked out quickest if nodes that are near each other have numbers that are too.
    fn inner_steps(&self, visit: impl FnMut(u32, u32, &[Step]));

    /// Visits the nodes, other than exits, from which a place is walked to with no further step, and the cost of each
    /// such walk.
    fn nodes_beside(&self, place: Self::Place, visit: impl FnMut(u32, f32));

    fn part_count(&self) -> usize;

    /// None if it is closed.
    fn part(&self, place: Self::Place) -> Option<u32>;

    /// Visits the open ways that leave a part, with that part. It may leave out repeats.
    fn ways_out(&self, visit: impl FnMut(u32, WayOut));
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WayOut {
    ToPart(u32),
    ToExit(u32),
}

impl Port {
    pub fn new(tile: TileKey, at: Vec3, hint: [u32; 2]) -> Self {
        let hash =
            Digest(tile.0).word(0).word(u64::from(hint[0]) << 32 | u64::from(hint[1])).numbers(at.to_array());
        Self { tile, name: tile.0 << (u64::BITS - PAGE_LEVEL) | hash.0 >> PAGE_LEVEL, at, hint }
    }
}
