//! The sizes that a graph accepts. A call that would pass one is refused, and names it.

/// The farthest that any point may lie from the origin along an axis, in metres.
pub const MAX_COORDINATE: f32 = 100_000.0;
/// The most edges in a graph: a segment or a ladder is one, a box four, a polygon one a corner.
pub const MAX_EDGES: usize = 2_000_000;
/// The most metres of edge in a graph, all added up.
pub const MAX_EDGE_METRES: usize = 20_000_000;
/// The most cells in one tile grid.
pub const MAX_TILES: usize = 16_777_216;
/// The most triangles in a graph, and the most vertices in one call.
pub const MAX_TRIANGLES: usize = 10_000_000;
/// The most tiles in one profile's navigation mesh. A tile is 96 voxels across, or from above 32 m.
pub const MAX_MESH_TILES: usize = 131_072;
/// The most objects of any one kind: agents, links, obstacles and so on.
pub const MAX_OBJECTS: usize = 1_000_000;
/// The most profiles in a graph.
pub const MAX_PROFILES: usize = 256;
/// The most stops of one link or moving platform.
pub const MAX_STOPS: usize = 64;
/// The most points in a list of waypoints or goals, and the most targets of one brain.
pub const MAX_POINTS: usize = 65_536;
/// The most events that a graph can be asked to keep.
pub const MAX_EVENTS: usize = 1_048_576;
/// The most states in a planner's graph.
pub const MAX_STATES: usize = 2_000_000;
/// The most edges between a planner's states.
pub const MAX_STATE_EDGES: usize = 25_000_000;
/// The most bytes that a planner's states may fill. A variable takes the bits that its range needs.
pub const MAX_STATE_BYTES: usize = 268_435_456;
/// The most variables in a planner.
pub const MAX_VARIABLES: usize = 256;
/// The most actions in a planner, counting one for each choice of parameters.
pub const MAX_ACTIONS: usize = 65_536;
/// The most bytes of text in a planner's rules, counting an action's for each choice of parameters.
pub const MAX_RULE_BYTES: usize = 4_194_304;
/// The most threads that a graph can be asked to use.
pub const MAX_THREADS: usize = 64;
/// The most bytes in a saved graph, a snapshot or a recording.
pub const MAX_SAVED_BYTES: usize = 1_073_741_824;
/// The number of kinds of area.
pub const AREA_KINDS: usize = 32;
/// In place of a kind of area: nobody walks here.
pub const NOT_WALKABLE: u8 = 255;
/// The room in a profile's table of costs by kind of link.
pub const LINK_KINDS: usize = 16;
