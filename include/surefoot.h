// Surefoot moves game enemies. Every move ends, with a reason.
//
// Rules that hold for every function:
//
// Errors     A function that can fail returns a SurefootStatus, zero for success, and
//            surefoot_error_message says why it failed. A failed call changes nothing and writes no
//            output, except that a short buffer is told the count needed.
// Handles    A handle is a value to copy freely; zero is null. One that is stale, made up or from another
//            graph is an error. Destroying a graph destroys everything in it.
// Memory     The caller owns every buffer, and no pointer is kept after a call returns. A pointer must
//            not be null, unless it is an array with a count or capacity of zero.
// Sizes      Fill an option struct with its _default function, passing its sizeof, then change what you
//            need. Any other struct that may grow is passed with its sizeof beside it. So a program built
//            with this header runs with every later library. Expect enum values that are not listed here.
// Units      Lengths are in the game's units (see units_per_metre) and times in seconds, unless a field
//            says otherwise. The position of a body is the middle of its feet.
// Threads    Any function may be called from any thread. Queries on one graph run side by side.


#ifndef SUREFOOT_H
#define SUREFOOT_H

// Generated from src/ffi. To renew it: SUREFOOT_RENEW=1 cargo test --test header

#include <stdint.h>

// The farthest that any point may lie from the origin along an axis, in metres.
#define SUREFOOT_MAX_COORDINATE 100000.0

// The most edges in a graph: a segment or a ladder is one, a box four, a polygon one a corner.
#define SUREFOOT_MAX_EDGES 2000000

// The most metres of edge in a graph, all added up.
#define SUREFOOT_MAX_EDGE_METRES 20000000

// The most cells in one tile grid.
#define SUREFOOT_MAX_TILES 16777216

// The most triangles in a graph, and the most vertices in one call.
#define SUREFOOT_MAX_TRIANGLES 10000000

// The most tiles in one profile's navigation mesh. A tile is 96 voxels across, or from above 32 m.
#define SUREFOOT_MAX_MESH_TILES 131072

// The most objects of any one kind: agents, links, obstacles and so on.
#define SUREFOOT_MAX_OBJECTS 1000000

// The most profiles in a graph.
#define SUREFOOT_MAX_PROFILES 256

// The most stops of one link or moving platform.
#define SUREFOOT_MAX_STOPS 64

// The most points in a list of waypoints or goals, and the most targets of one brain.
#define SUREFOOT_MAX_POINTS 65536

// The most events that a graph can be asked to keep.
#define SUREFOOT_MAX_EVENTS 1048576

// The most states in a planner's graph.
#define SUREFOOT_MAX_STATES 2000000

// The most edges between a planner's states.
#define SUREFOOT_MAX_STATE_EDGES 25000000

// The most bytes that a planner's states may fill. A variable takes the bits that its range needs.
#define SUREFOOT_MAX_STATE_BYTES 268435456

// The most variables in a planner.
#define SUREFOOT_MAX_VARIABLES 256

// The most actions in a planner, counting one for each choice of parameters.
#define SUREFOOT_MAX_ACTIONS 65536

// The most bytes of text in a planner's rules, counting an action's for each choice of parameters.
#define SUREFOOT_MAX_RULE_BYTES 4194304

// The most threads that a graph can be asked to use.
#define SUREFOOT_MAX_THREADS 64

// The most bytes in a saved graph, a snapshot or a recording.
#define SUREFOOT_MAX_SAVED_BYTES 1073741824

// The number of kinds of area.
#define SUREFOOT_AREA_KINDS 32

// In place of a kind of area: nobody walks here.
#define SUREFOOT_NOT_WALKABLE 255

// The room in a profile's table of costs by kind of link.
#define SUREFOOT_LINK_KINDS 16

// The version of this header. It rises when the ABI gains something; nothing is ever taken away.
#define SUREFOOT_ABI_VERSION 2

// The largest struct size, in bytes, that a call accepts.
#define SUREFOOT_MAX_STRUCT_SIZE 4096

// Whether a call worked, and if not, the class of its failure.
enum SurefootStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    SUREFOOT_STATUS_OK = 0,
    // A pointer is null, or a number, a size, an enum or a shape makes no sense.
    SUREFOOT_STATUS_INVALID_ARGUMENT = 1,
    // A handle is null, was destroyed, or belongs to another graph.
    SUREFOOT_STATUS_INVALID_HANDLE = 2,
    // The graph has not been committed yet.
    SUREFOOT_STATUS_NOT_COMMITTED = 3,
    // One of the library's limits would be passed. The message names it.
    SUREFOOT_STATUS_LIMIT_EXCEEDED = 4,
    // The call does not fit what the object is doing now.
    SUREFOOT_STATUS_INVALID_STATE = 5,
    // A buffer is too short. The count that it needs has been written.
    SUREFOOT_STATUS_BUFFER_TOO_SMALL = 6,
    // A bug in Surefoot was caught. Every later call on that graph fails too, except to destroy it.
    SUREFOOT_STATUS_PANICKED = 7,
    // Another thread cancelled the bake. The graph is as it was.
    SUREFOOT_STATUS_CANCELLED = 8,
    // A saved graph, a snapshot or a recording has lost its end.
    SUREFOOT_STATUS_TRUNCATED_DATA = 9,
    // The bytes are not what they should be, or have been changed.
    SUREFOOT_STATUS_CORRUPT_DATA = 10,
    // The bytes need a newer library.
    SUREFOOT_STATUS_NEWER_DATA = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootStatus SurefootStatus;
#else
typedef uint32_t SurefootStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a body must do in this step, besides taking the wanted velocity.
enum SurefootAction
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing more. Leave the vertical velocity to gravity, unless the agent flies.
    SUREFOOT_ACTION_NONE = 0,
    // Set the whole velocity to the launch velocity, once, whatever the acceleration limit.
    SUREFOOT_ACTION_JUMP = 1,
    // Let one-way floors pass. Given in every step until the feet are below the floor.
    SUREFOOT_ACTION_DROP_THROUGH = 2,
    // Take the whole wanted velocity at once, free of gravity, and let one-way floors pass. Given in
    // every step on a ladder, and to a crawler in every step that it clings.
    SUREFOOT_ACTION_CLIMB = 3,
    // Put the middle of the feet at the destination, at rest.
    SUREFOOT_ACTION_TELEPORT = 4,
    // Carry the body to the destination in the game's own way, then finish the link. Given in every
    // step until then.
    SUREFOOT_ACTION_CUSTOM = 5,
    // The same as a jump, in the air.
    SUREFOOT_ACTION_AIR_JUMP = 6,
    // The same as a jump, from a wall that the body touches.
    SUREFOOT_ACTION_WALL_JUMP = 7,
    // Take the whole wanted velocity at once, free of gravity. Given in every step of a dash. The last of them has
    // the speed with which the body flies on.
    SUREFOOT_ACTION_DASH = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootAction SurefootAction;
#else
typedef uint32_t SurefootAction;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The manner to animate. It follows the mode.
enum SurefootGait
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // At rest.
    SUREFOOT_GAIT_IDLE = 0,
    // Patrolling.
    SUREFOOT_GAIT_WALK = 1,
    // Facing something.
    SUREFOOT_GAIT_ALERT = 2,
    // Approaching, or on a move.
    SUREFOOT_GAIT_RUN = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootGait SurefootGait;
#else
typedef uint32_t SurefootGait;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the body is really doing.
enum SurefootMotion
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Still, relative to what it stands on.
    SUREFOOT_MOTION_STANDING = 0,
    // Walking, crawling or flying.
    SUREFOOT_MOTION_MOVING = 1,
    // Going up through the air.
    SUREFOOT_MOTION_RISING = 2,
    // Coming down through the air.
    SUREFOOT_MOTION_FALLING = 3,
    // On a ladder.
    SUREFOOT_MOTION_CLIMBING = 4,
    // In a dash.
    SUREFOOT_MOTION_DASHING = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootMotion SurefootMotion;
#else
typedef uint32_t SurefootMotion;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an agent is busy with, and so why it stands still if it does.
enum SurefootActivity
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has no move.
    SUREFOOT_ACTIVITY_IDLE = 0,
    // It has a move, and waits for its turn to plan, or for the first commit.
    SUREFOOT_ACTIVITY_PLANNING = 1,
    // It follows its route.
    SUREFOOT_ACTIVITY_FOLLOWING = 2,
    // It crosses a link.
    SUREFOOT_ACTIVITY_CROSSING = 3,
    // It waits for a moving platform.
    SUREFOOT_ACTIVITY_WAITING = 4,
    // It has a move, and waits to land.
    SUREFOOT_ACTIVITY_AIRBORNE = 5,
    // The game holds it, or its speed is zero.
    SUREFOOT_ACTIVITY_HELD = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootActivity SurefootActivity;
#else
typedef uint32_t SurefootActivity;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event tells, and which of its fields are set.
enum SurefootEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No event has this kind.
    SUREFOOT_EVENT_KIND_NONE = 0,
    // The queue was full, and its oldest events were dropped: `lost`. It has no agent. The end of a move is
    // never among them for a game that polls after each step.
    SUREFOOT_EVENT_KIND_OVERFLOW = 1,
    // A move ended: `move_id`, `outcome`, `reason`.
    SUREFOOT_EVENT_KIND_MOVE_ENDED = 2,
    // A move's goal is now known to be out of reach: `move_id`. Raised at most once a move.
    SUREFOOT_EVENT_KIND_GOAL_OUT_OF_REACH = 3,
    // It began to cross a link: `link_kind`, and for one placed by hand `link` and `link_tag`.
    SUREFOOT_EVENT_KIND_LINK_STARTED = 4,
    // It left a link: `link_kind`, `crossed`.
    SUREFOOT_EVENT_KIND_LINK_ENDED = 5,
    // The body left the ground.
    SUREFOOT_EVENT_KIND_TOOK_OFF = 6,
    // The body came down.
    SUREFOOT_EVENT_KIND_LANDED = 7,
    // The gait changed, or a hold ended: `gait`.
    SUREFOOT_EVENT_KIND_GAIT_CHANGED = 8,
    // The motion changed, or a hold ended: `motion`.
    SUREFOOT_EVENT_KIND_MOTION_CHANGED = 9,
    // It turned: `facing`.
    SUREFOOT_EVENT_KIND_FACING_CHANGED = 10,
    // A patrol is done with a waypoint: `waypoint`, `outcome`, `reason`.
    SUREFOOT_EVENT_KIND_WAYPOINT_SETTLED = 11,
    // It was told to patrol waypoints, and has none.
    SUREFOOT_EVENT_KIND_NO_WAYPOINTS = 12,
    // The target that it approached was destroyed: `target`.
    SUREFOOT_EVENT_KIND_TARGET_LOST = 13,
    // The brain entered a state, or its first: `brain_state`.
    SUREFOOT_EVENT_KIND_BRAIN_STATE_CHANGED = 14,
    // The brain began a chase.
    SUREFOOT_EVENT_KIND_CHASE_STARTED = 15,
    // The brain left a chase.
    SUREFOOT_EVENT_KIND_CHASE_ENDED = 16,
    // The body moves very differently from its profile: `mismatch`, `expected`, `measured`. The agent allows for
    // that as well as it can, but the game should be put right. Each kind is raised at most once for an agent.
    SUREFOOT_EVENT_KIND_MISMATCH = 17,
    // It was told to jump in the air.
    SUREFOOT_EVENT_KIND_AIR_JUMPED = 18,
    // It was told to jump from a wall.
    SUREFOOT_EVENT_KIND_WALL_JUMPED = 19,
    // It began a dash.
    SUREFOOT_EVENT_KIND_DASHED = 20,
    // It flees or keeps its distance, is too near, and can get no farther away. It stands until that changes.
    SUREFOOT_EVENT_KIND_CORNERED = 21,
    // The profile that it was given has taken effect: `profile`, `fits`.
    SUREFOOT_EVENT_KIND_PROFILE_CHANGED = 22,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootEventKind SurefootEventKind;
#else
typedef uint32_t SurefootEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a move ended. Every move ends exactly once.
enum SurefootOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No move has ended.
    SUREFOOT_OUTCOME_NONE = 0,
    // It reached its goal.
    SUREFOOT_OUTCOME_ARRIVED = 1,
    // It got as close as it could. A reason comes with this.
    SUREFOOT_OUTCOME_OBSTRUCTED = 2,
    // It was stopped, or replaced by a move elsewhere.
    SUREFOOT_OUTCOME_CANCELLED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootOutcome SurefootOutcome;
#else
typedef uint32_t SurefootOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a move was obstructed.
enum SurefootReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It was not.
    SUREFOOT_REASON_NONE = 0,
    // The graph has no way to the goal, or the goal is too far from any surface.
    SUREFOOT_REASON_UNREACHABLE = 1,
    // Something that only the physics knows of is in the way.
    SUREFOOT_REASON_BLOCKED = 2,
    // The only way has a link that the body failed to cross.
    SUREFOOT_REASON_LINK_FAILED = 3,
    // The body is not on any surface that it can stand on.
    SUREFOOT_REASON_OFF_GRAPH = 4,
    // Other agents keep it from its goal.
    SUREFOOT_REASON_CROWDED = 5,
    // It came no closer for a long time.
    SUREFOOT_REASON_NO_PROGRESS = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootReason SurefootReason;
#else
typedef uint32_t SurefootReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A way between two places other than walking.
enum SurefootLinkKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No link: a walk.
    SUREFOOT_LINK_KIND_NONE = 0,
    // Leaps.
    SUREFOOT_LINK_KIND_JUMP = 1,
    // Walks off a ledge.
    SUREFOOT_LINK_KIND_FALL = 2,
    // Drops through a one-way floor.
    SUREFOOT_LINK_KIND_DROP = 3,
    // Climbs, free of gravity.
    SUREFOOT_LINK_KIND_CLIMB = 4,
    // Vanishes and appears at the far end.
    SUREFOOT_LINK_KIND_TELEPORT = 5,
    // Hops up or down a step no higher than the profile's step height. It raises no link events.
    SUREFOOT_LINK_KIND_STEP = 6,
    // Walks onto or off a moving platform.
    SUREFOOT_LINK_KIND_PLATFORM = 7,
    // The game carries it out, and reports when it has finished.
    SUREFOOT_LINK_KIND_CUSTOM = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootLinkKind SurefootLinkKind;
#else
typedef uint32_t SurefootLinkKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a brain has decided.
enum SurefootBrainState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The agent has no brain, and is alive. This state cannot be set.
    SUREFOOT_BRAIN_STATE_NONE = 0,
    // Waits.
    SUREFOOT_BRAIN_STATE_IDLE = 1,
    // Patrols.
    SUREFOOT_BRAIN_STATE_PATROL = 2,
    // Has noticed something, and faces where it was last known to be.
    SUREFOOT_BRAIN_STATE_ALERT = 3,
    // Goes after its target.
    SUREFOOT_BRAIN_STATE_CHASE = 4,
    // Final.
    SUREFOOT_BRAIN_STATE_DEAD = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootBrainState SurefootBrainState;
#else
typedef uint32_t SurefootBrainState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a game does otherwise than Surefoot was told, or than it can well allow for.
enum SurefootMismatch
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The event is of another kind.
    SUREFOOT_MISMATCH_NONE = 0,
    // Gravity is far from the profile's. The numbers are in units a second squared.
    SUREFOOT_MISMATCH_GRAVITY = 1,
    // The body loses much of its speed in the air. The numbers are the share that it loses in a second.
    SUREFOOT_MISMATCH_DRAG = 2,
    // The body answers commands very late, or very gently. The numbers are in seconds.
    SUREFOOT_MISMATCH_DELAY = 3,
    // Gravity is so many times the profile's that the game is likely to be in pixels. The numbers are the graph's
    // `units_per_metre`, and the one that would explain it.
    SUREFOOT_MISMATCH_UNITS = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootMismatch SurefootMismatch;
#else
typedef uint32_t SurefootMismatch;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of object that are saved with a graph.
enum SurefootObjectKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    SUREFOOT_OBJECT_KIND_GROUP = 1,
    SUREFOOT_OBJECT_KIND_PROFILE = 2,
    SUREFOOT_OBJECT_KIND_LINK = 3,
    SUREFOOT_OBJECT_KIND_OBSTACLE = 4,
    SUREFOOT_OBJECT_KIND_AREA = 5,
    SUREFOOT_OBJECT_KIND_PLATFORM = 6,
    SUREFOOT_OBJECT_KIND_WAYPOINTS = 7,
    SUREFOOT_OBJECT_KIND_TARGET = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootObjectKind SurefootObjectKind;
#else
typedef uint32_t SurefootObjectKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a path gets to its goal.
enum SurefootPathKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // There is no path: the start is not near any surface, or the agent has no route.
    SUREFOOT_PATH_KIND_NONE = 0,
    // It ends at the goal.
    SUREFOOT_PATH_KIND_COMPLETE = 1,
    // It ends at the reachable point closest to the goal.
    SUREFOOT_PATH_KIND_PARTIAL = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootPathKind SurefootPathKind;
#else
typedef uint32_t SurefootPathKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What locomotion has been told to do.
enum SurefootMode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing.
    SUREFOOT_MODE_IDLE = 0,
    // Walk the agent's patrol.
    SUREFOOT_MODE_PATROL = 1,
    // Stand and face a point.
    SUREFOOT_MODE_FACE = 2,
    // Run to a target or a point.
    SUREFOOT_MODE_APPROACH = 3,
    // Hold a place between two distances from a target.
    SUREFOOT_MODE_KEEP_DISTANCE = 4,
    // Get away from a target.
    SUREFOOT_MODE_FLEE = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootMode SurefootMode;
#else
typedef uint32_t SurefootMode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a planner's state stands.
enum SurefootHintKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No plan leads to the goal.
    SUREFOOT_HINT_KIND_HOPELESS = 0,
    // The goal can be reached, and there is a best action to take.
    SUREFOOT_HINT_KIND_ACT = 1,
    // The goal holds.
    SUREFOOT_HINT_KIND_SOLVED = 2,
    // The state is forbidden, whether or not the goal holds.
    SUREFOOT_HINT_KIND_FORBIDDEN = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootHintKind SurefootHintKind;
#else
typedef uint32_t SurefootHintKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which way is up.
enum SurefootAxes
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Y points up. Side view lies in XY, and top-down in XZ.
    SUREFOOT_AXES_Y_UP = 0,
    // Y points down, as on a screen. Side view and top-down both lie in XY.
    SUREFOOT_AXES_Y_DOWN = 1,
    // Z points up. Side view lies in XZ, and top-down in XY.
    SUREFOOT_AXES_Z_UP = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootAxes SurefootAxes;
#else
typedef uint32_t SurefootAxes;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// When an obstacle cuts a hole in a mesh, so that routes go round it. At other times agents only steer
// round it.
enum SurefootCarving
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // While it stands still.
    SUREFOOT_CARVING_WHEN_STILL = 0,
    // Always: the hole follows it.
    SUREFOOT_CARVING_ALWAYS = 1,
    // Never. Not for side view.
    SUREFOOT_CARVING_NEVER = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootCarving SurefootCarving;
#else
typedef uint32_t SurefootCarving;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What fills the box of an obstacle, an area or a solid.
enum SurefootVolumeForm
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // All of it.
    SUREFOOT_VOLUME_FORM_BOX = 0,
    // The upright cylinder that touches its sides. Not for side view.
    SUREFOOT_VOLUME_FORM_CYLINDER = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootVolumeForm SurefootVolumeForm;
#else
typedef uint32_t SurefootVolumeForm;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a game sees its level.
enum SurefootGraphKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // From the side, as in a platformer. Depth is ignored, and comes back as zero.
    SUREFOOT_GRAPH_KIND_SIDE = 0,
    // In three dimensions. A navigation mesh is baked from triangles and solids, by way of voxels.
    SUREFOOT_GRAPH_KIND_MESH = 1,
    // From above. A navigation mesh is baked exactly, from floors and walls. Height is ignored, and
    // comes back as zero.
    SUREFOOT_GRAPH_KIND_TOP_DOWN = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootGraphKind SurefootGraphKind;
#else
typedef uint32_t SurefootGraphKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an agent does on patrol.
enum SurefootPatrolStrategy
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Walks to a random point that it can come back from, pauses, and goes again.
    SUREFOOT_PATROL_STRATEGY_WANDER = 0,
    // Walks back and forth on its floor, turning at walls, ledges and blocks.
    SUREFOOT_PATROL_STRATEGY_PACE = 1,
    // Walks a list of waypoints in order.
    SUREFOOT_PATROL_STRATEGY_WAYPOINTS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootPatrolStrategy SurefootPatrolStrategy;
#else
typedef uint32_t SurefootPatrolStrategy;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How well a brain knows of a target.
enum SurefootPerception
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Not at all.
    SUREFOOT_PERCEPTION_UNAWARE = 0,
    // It is in the alert range.
    SUREFOOT_PERCEPTION_NOTICED = 1,
    // It is in the chase range.
    SUREFOOT_PERCEPTION_CLOSE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootPerception SurefootPerception;
#else
typedef uint32_t SurefootPerception;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a segment stops bodies.
enum SurefootSegmentKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // From both sides.
    SUREFOOT_SEGMENT_KIND_SOLID = 0,
    // Only from above: bodies pass it from below and stand on it.
    SUREFOOT_SEGMENT_KIND_ONE_WAY = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootSegmentKind SurefootSegmentKind;
#else
typedef uint32_t SurefootSegmentKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Who decides what a brain has noticed.
enum SurefootSenses
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The brain measures the distance to its targets.
    SUREFOOT_SENSES_RANGES = 0,
    // The same, but it notices only a target that no solid or obstacle hides.
    SUREFOOT_SENSES_SIGHT = 1,
    // The game tells it what it perceives.
    SUREFOOT_SENSES_GAME = 2,
    // Nobody: its state changes only when the game sets it.
    SUREFOOT_SENSES_NONE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootSenses SurefootSenses;
#else
typedef uint32_t SurefootSenses;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a stop treats a body in the air or on a link.
enum SurefootStopKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The move ends at once, but steering goes on to a safe landing.
    SUREFOOT_STOP_KIND_SAFE = 0,
    // It lets go at once.
    SUREFOOT_STOP_KIND_FORCED = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootStopKind SurefootStopKind;
#else
typedef uint32_t SurefootStopKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What one cell of a tile grid holds.
enum SurefootTileKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing, or from above, floor.
    SUREFOOT_TILE_KIND_EMPTY = 0,
    // A solid block.
    SUREFOOT_TILE_KIND_SOLID = 1,
    // A one-way floor along the cell's top.
    SUREFOOT_TILE_KIND_ONE_WAY = 2,
    // A ladder up the cell's middle. A column of them is one ladder.
    SUREFOOT_TILE_KIND_LADDER = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootTileKind SurefootTileKind;
#else
typedef uint8_t SurefootTileKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The settings of a graph. From `snap_distance` on they are the numbers in the rules of a move, which
// are in metres and seconds whatever the graph's units.
typedef struct SurefootGraphOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // A `SurefootGraphKind`. Default side view.
    uint32_t kind;
    // Seeds everything random that agents do. Default 0.
    uint64_t seed;
    // A `SurefootAxes`. Default Y up.
    uint32_t axes;
    // How many of the game's units make a metre: 32, say, for pixels. Default 1.
    float units_per_metre;
    // How many events wait to be polled before the oldest are dropped. The ends of moves are kept beyond
    // that until the next step is over. Default 16,384.
    uint32_t event_capacity;
    // The planning work in one step, in graph nodes visited. A lower budget evens out the steps and
    // makes agents wait longer for routes. Default 12,000.
    uint32_t plan_budget;
    // How many threads share a bake or a large step. Results are the same with
    // any number. Default 1: none is started.
    uint32_t threads;
    // How far a goal may be from the point that it resolves to. Default 2 m.
    float snap_distance;
    // How near counts as arrived. Default 0.05 m.
    float arrive_distance;
    // How near counts as arrived when the physics has stopped the body. Default 0.25 m.
    float stopped_arrive_distance;
    // How much commanded movement the progress watch looks back over. Default 0.5 s.
    float progress_time;
    // With less progress than this in that time, the agent is blocked. Default 0.05 m.
    float progress_distance;
    // How long a block is remembered after its move ends. Default 5 s.
    float block_memory_time;
    // A request this near the goal last planned is the same move. Default 0.5 m.
    float same_goal_distance;
    // The least time between two plans to a changing goal. Default 0.25 s.
    float replan_time;
    // How much longer than expected a link may take before it has failed. Default 1 s.
    float link_grace_time;
    // The longest wait for a moving platform, a link of the game's own, or a first commit. Default 30 s.
    float wait_time;
    // The longest wait to land, off any link. Default 10 s.
    float air_time;
    // A move that comes no closer for this long ends. Default 20 s.
    float backstop_time;
    // How often, in one move, knocks, blocks and edits may restart the backstop. Default 4.
    uint32_t backstop_resets;
    // How often a failed link is tried again before it is avoided. Default 1.
    uint32_t link_retries;
    // How long an obstacle on a mesh stands still before it carves. Default 0.5 s.
    float carve_time;
    // How far it may move and still count as standing. Default 0.1 m.
    float carve_distance;
    // Must be zero.
    uint32_t reserved;
    // How long an agent rests at a block before a different goal tries the spot again. Each further failure
    // there doubles the rest, up to `block_memory_time`. Default 0.25 s.
    float block_rest_time;
    // A goal that changes again within this time is being chased. Default 0.5 s.
    float chase_time;
} SurefootGraphOptions;

// A level with its agents. It owns every other object but planners.
typedef struct SurefootGraph {
    uint64_t id;
} SurefootGraph;

// One body that is being moved.
typedef struct SurefootAgent {
    uint64_t id;
} SurefootAgent;

// A position or a velocity, in the game's axes and units. Side view ignores depth, and top-down height.
typedef struct SurefootVec3 {
    float x;
    float y;
    float z;
} SurefootVec3;

// Zero is false. Any other value is true, and the library writes 1.
typedef uint32_t SurefootBool;

// What an agent's body is really doing, as the game has it before a step. Start from all zeroes.
typedef struct SurefootBody {
    // Whose body this is. `surefoot_agent_tick` does not read it.
    struct SurefootAgent agent;
    // The middle of its feet. With the built-in mover, pass the last command's position, or another
    // point to put the body there.
    struct SurefootVec3 position;
    // Its velocity in the world. The built-in mover ignores it.
    struct SurefootVec3 velocity;
    // The velocity of what it stands on. The built-in mover ignores it.
    struct SurefootVec3 ground_velocity;
    // Whether any part of its underside rests on something; false once it has jumped. The built-in
    // mover ignores it.
    SurefootBool grounded;
    // Whether the game has taken it over: it is stunned, knocked back or attacking.
    SurefootBool held;
    // The game's own sensor of a wall in the way that it faces. A pacing agent turns on it.
    SurefootBool wall_ahead;
    // The game's own sensor of a ledge in the way that it faces. A pacing agent turns on it.
    SurefootBool ledge_ahead;
    // Must be zero.
    uint32_t reserved;
    // The normal of what it stands on, or zero if the game does not know it. Only `surefoot_graph_drive` reads it.
    struct SurefootVec3 ground_normal;
    // Must be zero.
    uint32_t reserved_2;
} SurefootBody;

// How to move an agent's body in this step.
typedef struct SurefootCommand {
    // Whose command this is.
    struct SurefootAgent agent;
    // Whether navigation is driving. If not, write neither velocity nor facing.
    SurefootBool driving;
    // True for one step, when driving has ended: stop the body. It is never given to a held body.
    SurefootBool stop;
    // The wanted velocity, relative to what the body stands on. It follows slopes, and allows for
    // braking; limiting the acceleration is the game's job.
    struct SurefootVec3 velocity;
    // What else to do.
    SurefootAction action;
    // For a jump, the velocity to set. Otherwise zero.
    struct SurefootVec3 launch_velocity;
    // For a teleport or a custom link, where the middle of the feet must go. Otherwise zero.
    struct SurefootVec3 destination;
    // The way to face: a level unit vector.
    struct SurefootVec3 facing;
    // The unit normal of the surface that it follows; up when there is none.
    struct SurefootVec3 normal;
    // With the built-in mover, where the body is after this step. Otherwise the position passed in.
    struct SurefootVec3 position;
    // The manner to animate.
    SurefootGait gait;
    // What the body is doing.
    SurefootMotion motion;
    // What the agent is busy with.
    SurefootActivity activity;
} SurefootCommand;

// A link placed by hand.
typedef struct SurefootLink {
    uint64_t id;
} SurefootLink;

// Something to approach or to watch for.
typedef struct SurefootTarget {
    uint64_t id;
} SurefootTarget;

// A kind of body and what it can do.
typedef struct SurefootProfile {
    uint64_t id;
} SurefootProfile;

// Something that happened to an agent. `SurefootEventKind` says which fields each kind sets, and the
// others are zero.
typedef struct SurefootEvent {
    // The agent. It may have been destroyed since.
    struct SurefootAgent agent;
    // The agent's tag.
    uint64_t tag;
    // What happened.
    SurefootEventKind kind;
    // How the move or the leg to a waypoint ended.
    SurefootOutcome outcome;
    // Why, if it was obstructed.
    SurefootReason reason;
    // The waypoint's place in its list.
    uint32_t waypoint;
    // The move.
    uint64_t move_id;
    // The link, if it was placed by hand.
    struct SurefootLink link;
    // That link's tag.
    uint64_t link_tag;
    // The kind of link.
    SurefootLinkKind link_kind;
    // Whether it got to the link's far end.
    SurefootBool crossed;
    // The target that is gone.
    struct SurefootTarget target;
    // How many events were dropped.
    uint64_t lost;
    // The new gait.
    SurefootGait gait;
    // The new motion.
    SurefootMotion motion;
    // The new state.
    SurefootBrainState brain_state;
    // The way that it now faces.
    struct SurefootVec3 facing;
    // What is not as the profile says.
    SurefootMismatch mismatch;
    // What Surefoot expected.
    float expected;
    // What it measured.
    float measured;
    // Whether the new body fits where it stands. If not, the game should move it, or change it back.
    SurefootBool fits;
    // The new profile.
    struct SurefootProfile profile;
} SurefootEvent;

// Geometry that is removed together, such as a room.
typedef struct SurefootGroup {
    uint64_t id;
} SurefootGroup;

// Where a tile grid lies. Columns run along the x axis, and rows along the other axis of the graph's
// plane, towards greater coordinates.
typedef struct SurefootTileOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // The corner of the first cell that has the least coordinates.
    struct SurefootVec3 origin;
    // The width of a cell. Default 1.
    float cell_width;
    // The height of a cell. Default 1.
    float cell_height;
    // The number of cells in a row.
    uint32_t columns;
} SurefootTileOptions;

// A box. This struct never grows.
typedef struct SurefootBounds {
    // The corner with the least coordinates.
    struct SurefootVec3 min;
    // The corner with the greatest.
    struct SurefootVec3 max;
} SurefootBounds;

// An upright solid in the geometry of a navigation mesh.
typedef struct SurefootSolidOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // The corner of its box with the least coordinates, before it is turned.
    struct SurefootVec3 min;
    // The corner with the greatest.
    struct SurefootVec3 max;
    // A `SurefootVolumeForm`. Default box.
    uint32_t form;
    // Degrees that it is turned about the upright line through its middle: from z towards x, as in
    // Unity, or with z up, from x towards y. Zero in side view.
    float yaw;
    // The kind of area of its top, or `SUREFOOT_NOT_WALKABLE`. Default 0.
    uint32_t area;
} SurefootSolidOptions;

// How much a recording keeps.
typedef struct SurefootRecordingOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // The game time to keep, if that fits. Up to a third more may be kept. Default 60.
    float seconds;
    // The most memory for that. An agent takes about 80 bytes a step. Default 64 MiB.
    uint32_t max_bytes;
} SurefootRecordingOptions;

// An object in a graph.
typedef struct SurefootObject {
    // The `id` of its handle.
    uint64_t id;
    // The tag that it was created with. A profile's is zero.
    uint64_t tag;
    // Which type of handle it has.
    SurefootObjectKind kind;
    // Zero.
    uint32_t reserved;
} SurefootObject;

// A kind of body and what it can do, in the game's units.
typedef struct SurefootProfileOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // Width of the body: in side view a box that does not rotate, on a mesh twice the radius of a
    // cylinder, which may be zero. Default 0.8 m.
    float width;
    // Height of the body. Default 1.6 m.
    float height;
    // Speed of a patrol. Default 2 m/s.
    float walk_speed;
    // Speed of every other move, and the most that it moves sideways in the air. Default 4 m/s.
    float run_speed;
    // Speed on ladders. Default 3 m/s.
    float climb_speed;
    // How fast the game changes the body's speed on the ground. Default infinite: at once.
    float acceleration;
    // The same in the air. Zero means no steering after take-off. Default infinite.
    float air_acceleration;
    // The steepest floor that it walks, in degrees, up to 80. Default 50.
    float max_slope;
    // The highest step that it walks up or down, even if it cannot jump. Default 0.1 m.
    float step_height;
    // How high its feet rise in its strongest jump. Default 0: no generated jumps.
    float jump_height;
    // The longest drop that it will choose, from take-off to landing. On a mesh, drops are generated
    // only if this is finite or the body can jump. Default infinite.
    float max_fall;
    // Downward acceleration while it rises. Default 25 m/s².
    float gravity;
    // Gravity while it falls, as a multiple of `gravity`. Default 1.
    float fall_gravity_scale;
    // The fastest that it falls. Default infinite.
    float terminal_speed;
    // Seconds that it stands still before a jump, for an animation. Default 0.
    float jump_windup;
    // Seconds in one of the game's physics steps. Jumps leave a margin for it. Default 0.02.
    float time_step;
    // On a mesh, how fast its facing turns, in degrees a second. Default infinite: at once.
    float turn_speed;
    // The width of the voxels that its mesh is baked from: from a sixteenth of its radius to 10 m.
    // Default 0: a third of the radius, and at least 0.02 m.
    float voxel_size;
    // Islands smaller than this, in square units, are left out of a mesh that is baked from voxels.
    // Default 0.25 m².
    float min_region_area;
    // Whether it uses ladders and climb links. Default false.
    SurefootBool climbs;
    // Whether it drops through one-way floors. Default false.
    SurefootBool drops_through;
    // Whether it walks on walls and ceilings too. A crawler has no generated links. Side view only.
    // Default false.
    SurefootBool crawls;
    // Whether it flies, needing no surface. Unless it `avoids_solids`, it goes straight to its goals. Default false.
    SurefootBool flies;
    // Multiplies the cost of travel in each kind of area: 1 or more, infinite to keep out. Default 1.
    float area_costs[32];
    // Multiplies the cost of each `SurefootLinkKind`: above 0, infinite to ban it. Default 1.
    float link_costs[16];
    // In side view, the radius of the body's corners: 0 for a box, and half its width for a capsule or a ball.
    // It decides where the body rests on a slope, which slots it drops into, and how far it may hang over an
    // edge. For cut corners, give the size of the cut. Default 0.
    float corner_radius;
    // Whether a flyer takes routes round solids and obstacles, through the air that its body fits. Side view only.
    // Default false.
    SurefootBool avoids_solids;
    // Whether one-way floors stop such a flyer too, from both sides. Default false.
    SurefootBool avoids_one_ways;
    // In side view, how many more times it can jump before it lands, each time by up to `jump_height`. At most 8.
    // Default 0.
    uint32_t air_jumps;
    // In side view, the velocity of a jump from a wall that it touches in the air: away from the wall, and upwards.
    // It never jumps twice in a row from walls on the same side. Default zero: it cannot.
    float wall_jump[2];
    // In side view, the speed of a level dash, which it can make once in a flight, from the ground or the air.
    // Default 0: it cannot.
    float dash_speed;
    // Seconds that a dash lasts: from `time_step` to 5. Default 0.
    float dash_time;
    // Multiplies the cost of a flight with a jump in the air: 1 or more, infinite to ban it. Default 1.
    float air_jump_cost;
    // The same for a flight with a jump from a wall. Default 1.
    float wall_jump_cost;
    // The same for a flight with a dash. Default 1.
    float dash_cost;
} SurefootProfileOptions;

// An agent in a graph.
typedef struct SurefootListedAgent {
    // Its handle.
    struct SurefootAgent agent;
    // The tag that it was created with.
    uint64_t tag;
    // Its kind of body.
    struct SurefootProfile profile;
} SurefootListedAgent;

// A moving platform or lift.
typedef struct SurefootPlatform {
    uint64_t id;
} SurefootPlatform;

// A straight part of a span, for drawing and checking a bake.
typedef struct SurefootSpanPart {
    // The moving platform that it lies on, or null.
    struct SurefootPlatform platform;
    // The span: an unbroken walk. Its parts are listed in order. The number lasts until the next edit.
    uint32_t span;
    // Where the middle of the feet is at its start.
    struct SurefootVec3 from;
    // The same at its end.
    struct SurefootVec3 to;
    // Whether an agent may stop here. It may not where only the edge of its body is held up.
    SurefootBool standable;
    // Multiplies the cost of walking here. Infinite where an obstacle or a banned area closes it.
    float cost_factor;
    // Zero.
    uint32_t reserved;
} SurefootSpanPart;

// One side of a convex polygon of a navigation mesh, for drawing and checking a bake.
typedef struct SurefootPolygonSide {
    // The polygon. Its sides are listed in order round it. The number lasts until the next edit.
    uint32_t polygon;
    // The corner that this side starts at.
    struct SurefootVec3 from;
    // The next corner.
    struct SurefootVec3 to;
    // Whether this side is an edge: of the mesh, or between open and closed.
    SurefootBool is_edge;
    // A bit for each kind of area that the polygon lies in. Zero under an obstacle.
    uint32_t areas;
    // Multiplies the cost of walking on it. Infinite where an obstacle or a banned area closes it.
    float cost_factor;
    // Polygons on one island can all be reached from each other. `UINT32_MAX` if it is closed. The
    // number lasts until the next edit.
    uint32_t island;
} SurefootPolygonSide;

// A straight part of a one-way connection between spans or islands, for drawing and checking a bake.
typedef struct SurefootLinkPart {
    // The link, if it was placed by hand.
    struct SurefootLink link;
    // The connection. Its parts are listed in order. The number lasts until the next edit.
    uint32_t connection;
    // Of what kind; none where one span simply runs onto another.
    SurefootLinkKind kind;
    // Where the middle of the feet is at the start of this part.
    struct SurefootVec3 from;
    // The same at its end.
    struct SurefootVec3 to;
    // The span that the connection leaves. On a mesh it is the island, or `UINT32_MAX` while that end is
    // closed.
    uint32_t from_floor;
    // The same for where it leads.
    uint32_t to_floor;
    // What crossing all of it costs now. Infinite while it is switched off or closed.
    float cost;
    // Zero.
    uint32_t reserved;
} SurefootLinkPart;

// A link placed by hand.
typedef struct SurefootLinkOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // A `SurefootLinkKind`: jump, fall, climb, teleport or custom. Default jump.
    uint32_t kind;
    // The caller's own number, which events return.
    uint64_t tag;
    // Whether it also leads from later stops to earlier ones. Default false.
    SurefootBool both_ways;
    // Whether it starts switched on. Default true.
    SurefootBool enabled;
    // The cost, in seconds, from one stop to the next. Default -1: any negative cost stands for the
    // time that crossing takes.
    float cost;
    // Must be zero.
    uint32_t reserved;
} SurefootLinkOptions;

// A box or a cylinder that closes the ways through it, or in side view a crate.
typedef struct SurefootObstacleOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // The corner of its box with the least coordinates, before it is turned.
    struct SurefootVec3 min;
    // The corner with the greatest.
    struct SurefootVec3 max;
    // A `SurefootVolumeForm`. Default box.
    uint32_t form;
    // Degrees that it is turned about the upright line through its middle: from z towards x, as in
    // Unity, or with z up, from x towards y. Zero in side view.
    float yaw;
    // A `SurefootCarving`. Default while it stands still. In side view an obstacle always closes ways.
    uint32_t carving;
    // Whether it is moving as it is added. Default false: it carves at once.
    SurefootBool moving;
    // Must be zero.
    uint32_t reserved;
    // The caller's own number.
    uint64_t tag;
    // In side view, whether it is a crate: its top is a floor, and bodies jump over it, on to it and from it.
    // Default false: it is a door, which only closes the ways through it.
    SurefootBool standable;
    // Must be zero.
    uint32_t reserved_2;
} SurefootObstacleOptions;

// A box or a cylinder that closes the ways through it.
typedef struct SurefootObstacle {
    uint64_t id;
} SurefootObstacle;

// A box or a cylinder, such as water or lava, that profiles price by its kind.
typedef struct SurefootAreaOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // The corner of its box with the least coordinates, before it is turned.
    struct SurefootVec3 min;
    // The corner with the greatest.
    struct SurefootVec3 max;
    // A `SurefootVolumeForm`. Default box.
    uint32_t form;
    // Degrees that it is turned about the upright line through its middle: from z towards x, as in
    // Unity, or with z up, from x towards y. Zero in side view.
    float yaw;
    // Its index in a profile's `area_costs`, or `SUREFOOT_NOT_WALKABLE`.
    uint32_t kind;
    // The caller's own number.
    uint64_t tag;
} SurefootAreaOptions;

// A box or a cylinder that profiles price by its kind.
typedef struct SurefootArea {
    uint64_t id;
} SurefootArea;

// A level floor that the game moves: a lift or a ferry.
typedef struct SurefootPlatformOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // The middle of its top, now.
    struct SurefootVec3 position;
    // The width of its top.
    float width;
    // The cost of one ride, in seconds, with the usual wait. Default 4.
    float cost;
    // The caller's own number.
    uint64_t tag;
} SurefootPlatformOptions;

// One point of a path.
typedef struct SurefootPathPoint {
    // The middle of the feet.
    struct SurefootVec3 position;
    // The link that leads here from the point before; none for a walk.
    SurefootLinkKind link_kind;
} SurefootPathPoint;

// What is known of a path besides its points.
typedef struct SurefootPath {
    // How many points it has: the start, each corner and end of a link, and the end.
    uint32_t point_count;
    // Whether it gets to its goal.
    SurefootPathKind kind;
    // Seconds of travel at the profile's speeds, times the profile's multipliers.
    float cost;
} SurefootPath;

// The cheapest of several goals. This struct never grows.
typedef struct SurefootNearestGoal {
    // Its place in the list.
    uint32_t index;
    // The cost of the path to it.
    float cost;
} SurefootNearestGoal;

// Which points `surefoot_graph_random_point` may choose.
typedef struct SurefootRandomOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // Whether there must be a way back too. Default false.
    SurefootBool round_trip;
    // The same seed gives the same point.
    uint64_t seed;
    // Whether `center` is set. Default false: the circle lies round the start.
    SurefootBool has_center;
    // The middle of the circle to choose in.
    struct SurefootVec3 center;
    // The radius of that circle. Default infinite.
    float radius;
    // Must be zero.
    uint32_t reserved;
} SurefootRandomOptions;

// A point that was found on a navigation mesh.
typedef struct SurefootMeshPoint {
    // Where it is.
    struct SurefootVec3 position;
    // How far that is from the point that was asked about, or from where a ray started.
    float distance;
    // Whether `normal` is set: for a nearest edge, and for a ray that an edge stopped.
    SurefootBool has_normal;
    // The level unit vector from that edge into the mesh.
    struct SurefootVec3 normal;
    // A bit for each kind of area that it lies in.
    uint32_t areas;
} SurefootMeshPoint;

// The settings of an agent.
typedef struct SurefootAgentOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // The middle of its feet. This is also its home until a patrol names another.
    struct SurefootVec3 position;
    // Whether Surefoot moves the body itself, for a game without physics. Default false.
    SurefootBool built_in_mover;
    // Whether it notices blocks. Turn it off for a flyer that may press on walls. Default true.
    SurefootBool watches_progress;
    // The caller's own number, which events return.
    uint64_t tag;
} SurefootAgentOptions;

// What to do to a body before the next step of the game's physics.
typedef struct SurefootDrive {
    // Whether `velocity` is set. If not, leave the body's velocity alone.
    SurefootBool has_velocity;
    // The velocity to set, in the world and before gravity.
    struct SurefootVec3 velocity;
    // The gravity for this step, as a multiple of the profile's. It is zero while the body walks or climbs.
    float gravity_scale;
    // Whether one-way floors are to let the body pass in this step.
    SurefootBool passes_one_ways;
} SurefootDrive;

// How one agent behaves among others, and at the end of a move.
typedef struct SurefootHandlingOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // On a mesh, whether it steers round others. They steer round it either way. Default true.
    SurefootBool avoids;
    // From 0 to 99. Of two agents, the one with the greater number gives way. Default 50.
    uint32_t priority;
    // Whether it slows so as to stop at its goal. If not, it arrives at full speed. Default true.
    SurefootBool brakes;
    // A move to a point arrives when this much of its route is left to walk. Default 0.
    float stopping_distance;
    // Whether every link is left to the game, as a custom one is. Default false.
    SurefootBool game_crosses_links;
    // Whether, at rest on a mesh, it may be commanded to step aside for another agent and then to go back. Leave it
    // off if the game moves idle bodies itself. With the built-in mover it always does. Default false.
    SurefootBool makes_way;
    // In side view, whether it tries a jump over something unknown that stops it, where that is safe. Default false.
    SurefootBool hops_blocks;
    // In side view, how far a walker keeps from other agents that rest or that it follows. With more than 0, it may
    // be commanded to step aside while it has no move. Default 0.
    float spacing;
} SurefootHandlingOptions;

// Everything that can be read of an agent. A field that does not apply is zero.
typedef struct SurefootAgentStatus {
    // Its position, as last passed in or moved to.
    struct SurefootVec3 position;
    // What it is busy with.
    SurefootActivity activity;
    // The present move, or else the last one. An agent numbers its moves from 1.
    uint64_t move_id;
    // True from a request until that move ends.
    SurefootBool is_moving;
    // Whether `goal` is set.
    SurefootBool has_goal;
    // The goal of the present move, as it was asked for.
    struct SurefootVec3 goal;
    // The cost of what is left of its route.
    float remaining_cost;
    // How the last move to end did so.
    SurefootOutcome last_outcome;
    // Why, if it was obstructed.
    SurefootReason last_reason;
    // Whether the goal of the present or last move is known to be out of reach.
    SurefootBool last_move_obstructed;
    // Whether `closest_reachable` is set.
    SurefootBool has_closest_reachable;
    // The closest point to that goal that the agent can reach.
    struct SurefootVec3 closest_reachable;
    // The kind of link that it is crossing.
    SurefootLinkKind link_kind;
    // That link, if it was placed by hand.
    struct SurefootLink link;
    // Where that link starts.
    struct SurefootVec3 link_from;
    // Where it ends.
    struct SurefootVec3 link_to;
    // How many times a route has been planned for it.
    uint64_t searches;
    // The wanted velocity of its last command.
    struct SurefootVec3 velocity;
    // The way that it faces.
    struct SurefootVec3 facing;
    // What it approaches, or else what its brain watches.
    struct SurefootTarget target;
    // What locomotion has been told to do.
    SurefootMode mode;
    // The manner to animate.
    SurefootGait gait;
    // What the body is doing.
    SurefootMotion motion;
    // Whether `waypoint` is set.
    SurefootBool has_waypoint;
    // The waypoint that its patrol is bound for.
    uint32_t waypoint;
    // What its brain has decided.
    SurefootBrainState brain_state;
    // Whether its brain is alert or chasing.
    SurefootBool engaged;
    // Zero.
    uint32_t reserved;
    // What it has learnt of how late its body answers a command, in seconds: whole steps, and any easing.
    float delay;
    // The gravity that it has measured while its body rises, or until then the profile's.
    float gravity;
    // The share of its speed that its body has been seen to lose in a second in the air.
    float drag;
    // Whether it flees or keeps its distance, is too near, and can get no farther away.
    SurefootBool is_cornered;
    // The profile that is in effect.
    struct SurefootProfile profile;
} SurefootAgentStatus;

// A list of waypoints, which many agents may share.
typedef struct SurefootWaypoints {
    uint64_t id;
} SurefootWaypoints;

// What an agent does in patrol mode.
typedef struct SurefootPatrolOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // A `SurefootPatrolStrategy`. Default wander.
    uint32_t strategy;
    // The shortest pause after a wander leg or an obstructed waypoint, in seconds. Default 0.5.
    float min_pause;
    // The longest. Default 1.5.
    float max_pause;
    // Whether `home` is set. Default false: home is where it was created or last warped to.
    SurefootBool has_home;
    // The point that it wanders round.
    struct SurefootVec3 home;
    // How far from home it wanders. Default infinite, which for a flyer means 5 m.
    float radius;
    // Whether it turns back at the last waypoint, instead of going on to the first. Default false.
    SurefootBool ping_pong;
    // The waypoints to walk, or null.
    struct SurefootWaypoints waypoints;
} SurefootPatrolOptions;

// What an agent does when it keeps its distance or flees, in the game's units.
typedef struct SurefootTacticsOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // The least distance that it keeps, from feet to feet. Default 5 m.
    float min_distance;
    // The greatest. It must be above the least. Default 8 m.
    float max_distance;
    // Whether it also wants a clear line of sight to the target. Default false.
    SurefootBool needs_sight;
    // How far it flees. Default 12 m.
    float flee_distance;
} SurefootTacticsOptions;

// What `surefoot_graph_best_place` looks for, in the game's units.
typedef struct SurefootPlaceOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // What distances are measured from, such as the player's feet.
    struct SurefootVec3 point;
    // The least distance from it. Default 0.
    float min_distance;
    // The greatest. Default infinite.
    float max_distance;
    // Whether the point must be in sight. Default false.
    SurefootBool needs_sight;
    // The most that the way there may cost, in seconds. The time that the query takes grows with it. Default 10.
    float max_cost;
} SurefootPlaceOptions;

// What `surefoot_graph_best_place` found.
typedef struct SurefootBestPlace {
    // Whether it is all that was asked. If not, no place is, and this one comes nearest.
    SurefootBool satisfies;
    // Where the middle of the feet would be.
    struct SurefootVec3 position;
    // What the way there costs, in seconds.
    float cost;
} SurefootBestPlace;

// The settings of a brain, in the game's units.
typedef struct SurefootBrainOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // A `SurefootSenses`. Default ranges.
    uint32_t senses;
    // A target this near makes it alert, and a chase goes on while the target stays so. Default 8 m.
    float alert_range;
    // A target this near starts a chase. At most the alert range. Default 4 m.
    float chase_range;
    // Whether it has the alert state. Without it, it rests until it chases. Default true.
    SurefootBool uses_alert;
    // The `SurefootBrainState` that it starts in: idle or patrol. Default idle.
    uint32_t entry_state;
    // The `SurefootBrainState` for when the target is gone: idle or patrol. Default patrol.
    uint32_t rest_state;
    // The `SurefootMode` while idle. Default idle.
    uint32_t idle_mode;
    // The `SurefootMode` while patrolling. Default patrol.
    uint32_t patrol_mode;
    // The `SurefootMode` while alert. Default face.
    uint32_t alert_mode;
    // The `SurefootMode` while chasing. Default approach.
    uint32_t chase_mode;
    // Seconds between two choices of the nearest target. Default 0.4.
    float retarget_time;
    // Seconds that an alert passed on by another enemy lasts. Default 3.
    float alert_time;
} SurefootBrainOptions;

// Bounds on the time and memory that a planner may take. A problem that would pass one is refused.
typedef struct SurefootPlannerOptions {
    // The caller's `sizeof` this struct.
    uint32_t size;
    // The most states in the graph. The default is the highest allowed, `SUREFOOT_MAX_STATES`.
    uint32_t max_states;
    // The most edges in the graph. The default is the highest allowed, `SUREFOOT_MAX_STATE_EDGES`.
    uint32_t max_edges;
    // Must be zero.
    uint32_t reserved;
    // The most work in generating the states that one start leads to. A unit is about one name, number
    // or operator of a rule, tried on one state. Default 2,000,000,000.
    uint64_t max_work;
} SurefootPlannerOptions;

// A problem's rules, and the graph of states that they generate. It needs no `SurefootGraph`.
typedef struct SurefootPlanner {
    uint64_t id;
} SurefootPlanner;

// What to do in a state.
typedef struct SurefootHint {
    // How the state stands.
    SurefootHintKind kind;
    // The first action of the cheapest plan if the kind is `SUREFOOT_HINT_KIND_ACT`, or else `UINT32_MAX`.
    uint32_t action;
    // The number of actions in that plan.
    uint32_t steps;
    // The cost of that plan: zero when solved, and infinite when there is none.
    float cost;
} SurefootHint;

// How much a planner holds.
typedef struct SurefootPlannerCounts {
    // The variables, and so the values in a state.
    uint32_t variables;
    // The actions, with one for each choice of parameters.
    uint32_t actions;
    // The states in the graph: those that the states asked about lead to, past the goal too.
    uint32_t states;
    // The edges between them.
    uint32_t edges;
} SurefootPlannerCounts;

// An edge of a planner's graph.
typedef struct SurefootStateEdge {
    // The number of the state that it leaves.
    uint32_t from;
    // The number of the state that it leads to.
    uint32_t to;
    // The action that does so.
    uint32_t action;
    // That action's cost.
    float cost;
} SurefootStateEdge;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `SUREFOOT_ABI_VERSION` that the library was built with. A program needs this to be at least that
// of its own header.
uint32_t surefoot_abi_version(void);

// Copies the message of this thread's last failed call: what was wrong, and what to do. It is UTF-8, is
// cut short if it must be, and ends in a zero byte. A call that works leaves it as it is.
//
// Returns the capacity that the whole message needs. To learn only that, pass a null buffer.
uint32_t surefoot_error_message(char *buffer, uint32_t capacity);

// Counts the planners and graphs in the process and the objects in them, for finding leaks.
SurefootStatus surefoot_live_object_count(uint64_t *count);

// Destroys every graph and planner, for a host that never unloads the library. All handles go stale,
// and the library can be used again.
SurefootStatus surefoot_shutdown(void);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_graph_options_default(struct SurefootGraphOptions *options, uint32_t size);

// Creates an empty graph. Free it with `surefoot_graph_destroy`.
SurefootStatus surefoot_graph_create(const struct SurefootGraphOptions *options, struct SurefootGraph *graph);

// Destroys a graph and everything in it. Calls that other threads have begun on it finish safely, and
// a bake is cancelled.
SurefootStatus surefoot_graph_destroy(struct SurefootGraph graph);

// Steps many agents by `dt` seconds: `count` bodies in, in any order, and as many commands out, in the
// same order. An agent that is left out is paused. A `dt` of zero changes nothing.
SurefootStatus surefoot_graph_step(struct SurefootGraph graph,
                                   const struct SurefootBody *bodies,
                                   uint32_t count,
                                   uint32_t body_size,
                                   float dt,
                                   struct SurefootCommand *commands,
                                   uint32_t command_size);

// Takes up to `capacity` events from the queue, oldest first, and writes how many. The rest stay
// queued, so call it until `count` is less than `capacity`.
SurefootStatus surefoot_graph_poll_events(struct SurefootGraph graph,
                                          struct SurefootEvent *events,
                                          uint32_t capacity,
                                          uint32_t event_size,
                                          uint32_t *count);

// Adds a floor, a wall or a ceiling. `kind` is a `SurefootSegmentKind`. Segments that meet at their
// ends are joined. From above, it is a wall. Not for a 3D mesh.
//
// Like all geometry, it is seen after the next commit. It goes in `group`, or with a null group stays
// for good.
SurefootStatus surefoot_graph_add_segment(struct SurefootGraph graph,
                                          struct SurefootGroup group,
                                          struct SurefootVec3 from,
                                          struct SurefootVec3 to,
                                          uint32_t kind);

// Adds a solid box, from its corner with the least coordinates to that with the greatest.
SurefootStatus surefoot_graph_add_box(struct SurefootGraph graph,
                                      struct SurefootGroup group,
                                      struct SurefootVec3 min,
                                      struct SurefootVec3 max);

// Adds a solid polygon of three or more corners, in either winding. Not for a 3D mesh.
SurefootStatus surefoot_graph_add_polygon(struct SurefootGraph graph,
                                          struct SurefootGroup group,
                                          const struct SurefootVec3 *corners,
                                          uint32_t count);

// Adds a ladder, for the profiles that climb. Side view only.
SurefootStatus surefoot_graph_add_ladder(struct SurefootGraph graph,
                                         struct SurefootGroup group,
                                         struct SurefootVec3 bottom,
                                         struct SurefootVec3 top);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_tile_options_default(struct SurefootTileOptions *options, uint32_t size);

// Adds a grid of `count` cells, row after row. Each is a `SurefootTileKind`. Not for a 3D mesh.
SurefootStatus surefoot_graph_add_tiles(struct SurefootGraph graph,
                                        struct SurefootGroup group,
                                        const struct SurefootTileOptions *options,
                                        const uint8_t *tiles,
                                        uint32_t count);

// Sets `count` cells, in rows of `columns`, of a grid that was added to this group: to dig or to build. `first` is
// any point in the first of them. They must fit in that grid, and count from the next commit.
SurefootStatus surefoot_graph_set_tiles(struct SurefootGraph graph,
                                        struct SurefootGroup group,
                                        struct SurefootVec3 first,
                                        uint32_t columns,
                                        const uint8_t *tiles,
                                        uint32_t count);

// Publishes all changes to the geometry at once, baking only near them. Queries need one commit first.
// Links, obstacles, areas and platforms need none.
SurefootStatus surefoot_graph_commit(struct SurefootGraph graph);

// Reads how much is done, from 0 to 1, of the bake that another thread is running in
// `surefoot_graph_commit` or `surefoot_profile_create`. If there is none, `found` is false and `fraction`
// is not written.
SurefootStatus surefoot_graph_bake_progress(struct SurefootGraph graph, float *fraction, SurefootBool *found);

// Asks that bake to stop, and writes whether there was one. Unless it was all but over, its call fails
// with `SUREFOOT_STATUS_CANCELLED`, and the geometry waits for the next commit.
SurefootStatus surefoot_graph_cancel_bake(struct SurefootGraph graph, SurefootBool *found);

// Creates an empty group of geometry. `tag` is the caller's own number.
SurefootStatus surefoot_group_create(struct SurefootGraph graph, uint64_t tag, struct SurefootGroup *group);

// Removes a group's geometry, from the next commit on, and keeps the group.
SurefootStatus surefoot_group_clear(struct SurefootGraph graph, struct SurefootGroup group);

// Destroys a group. Its geometry goes at the next commit.
SurefootStatus surefoot_group_destroy(struct SurefootGraph graph, struct SurefootGroup group);

// Finds the box round a group's geometry. For an empty group `found` is false, and `bounds` is not
// written.
SurefootStatus surefoot_group_bounds(struct SurefootGraph graph,
                                     struct SurefootGroup group,
                                     struct SurefootBounds *bounds,
                                     SurefootBool *found);

// Reads the tag that the group was created with.
SurefootStatus surefoot_group_tag(struct SurefootGraph graph, struct SurefootGroup group, uint64_t *tag);

// Adds triangles to a 3D mesh. They may overlap, cross or have no area.
//
// `indices` holds three indices into `vertices` for each triangle. A triangle `a, b, c` is a floor only
// if the cross product of `b - a` and `c - a` points up, as it does for a floor that Unity or an OBJ file
// draws from above. `areas` has the kind of area of each triangle, or one for all, or none for kind 0. A
// kind may be `SUREFOOT_NOT_WALKABLE`.
SurefootStatus surefoot_graph_add_triangles(struct SurefootGraph graph,
                                            struct SurefootGroup group,
                                            const struct SurefootVec3 *vertices,
                                            uint32_t vertex_count,
                                            const uint32_t *indices,
                                            uint32_t triangle_count,
                                            const uint8_t *areas,
                                            uint32_t area_count);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_solid_options_default(struct SurefootSolidOptions *options, uint32_t size);

// Adds an upright box, at any yaw, or a cylinder. Unlike triangles, it has no floor inside it. From
// above, it is a wall. Not for side view.
SurefootStatus surefoot_graph_add_solid(struct SurefootGraph graph,
                                        struct SurefootGroup group,
                                        const struct SurefootSolidOptions *options);

// Adds ground to a top-down graph: a polygon, convex or not, and then any holes in it, in either
// winding. Floors that touch or overlap are joined, and walls are cut out of them all.
//
// `ring_sizes` says how many of `corners` the outside has, and then each hole. With a `ring_count` of
// zero, all of them are the outside.
SurefootStatus surefoot_graph_add_floor(struct SurefootGraph graph,
                                        struct SurefootGroup group,
                                        const struct SurefootVec3 *corners,
                                        uint32_t count,
                                        const uint32_t *ring_sizes,
                                        uint32_t ring_count);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_recording_options_default(struct SurefootRecordingOptions *options, uint32_t size);

// Starts to keep the latest calls that change the graph, with the bodies and commands of each step. If it is
// recording already, it starts afresh. No result changes.
SurefootStatus surefoot_graph_start_recording(struct SurefootGraph graph,
                                              const struct SurefootRecordingOptions *options);

// Stops recording, if it is, and frees what was kept.
SurefootStatus surefoot_graph_stop_recording(struct SurefootGraph graph);

// Writes what has been kept, with the level, as a file for `surefoot replay`. The recording goes on. `count` is
// told the size even if the buffer is too short.
SurefootStatus surefoot_graph_recording(struct SurefootGraph graph,
                                        uint8_t *bytes,
                                        uint32_t capacity,
                                        uint32_t *count);

// Writes the committed level as bytes: options, geometry, placed objects, profiles and all that was baked.
// Agents are left out. `count` is told the size even if the buffer is too short.
SurefootStatus surefoot_graph_save(struct SurefootGraph graph,
                                   uint8_t *bytes,
                                   uint32_t capacity,
                                   uint32_t *count);

// Creates a committed graph from saved bytes, without baking. `threads` is as in the graph's options. Its
// objects have new handles, which `surefoot_graph_objects` lists. Free it with `surefoot_graph_destroy`.
SurefootStatus surefoot_graph_load(const uint8_t *bytes,
                                   uint32_t count,
                                   uint32_t threads,
                                   struct SurefootGraph *graph);

// Adds all the geometry of a saved graph, as a room. From the next commit on, a profile that was saved with
// it takes its bake, and only the parts near other geometry are baked again, which joins them. Its placed
// objects are left out. Its kind, axes and units must be this graph's.
SurefootStatus surefoot_graph_add_saved(struct SurefootGraph graph,
                                        struct SurefootGroup group,
                                        const uint8_t *bytes,
                                        uint32_t count);

// A hash of a group's geometry, in any order. To tell whether a saved bake is stale, compare that of a group
// it was added to with that of one filled from the level.
SurefootStatus surefoot_group_fingerprint(struct SurefootGraph graph,
                                          struct SurefootGroup group,
                                          uint64_t *fingerprint);

// Lists every object but the agents and their targets. Saving and loading keeps the order.
SurefootStatus surefoot_graph_objects(struct SurefootGraph graph,
                                      struct SurefootObject *objects,
                                      uint32_t capacity,
                                      uint32_t object_size,
                                      uint32_t *count);

// Fills the first `size` bytes of `options` with the settings that a graph was created or loaded with.
SurefootStatus surefoot_graph_options(struct SurefootGraph graph,
                                      struct SurefootGraphOptions *options,
                                      uint32_t size);

// Fills the first `size` bytes of `options` with what a profile was created from.
SurefootStatus surefoot_profile_options(struct SurefootGraph graph,
                                        struct SurefootProfile profile,
                                        struct SurefootProfileOptions *options,
                                        uint32_t size);

// Writes all that changes in play: agents, brains, targets, waypoints, obstacles, areas, links, platforms,
// clocks, seeds and unpolled events. The geometry and its bakes are left out. `count` is told the size even if
// the buffer is too short. The size changes from step to step, so leave room.
SurefootStatus surefoot_graph_snapshot(struct SurefootGraph graph,
                                       uint8_t *bytes,
                                       uint32_t capacity,
                                       uint32_t *count);

// Goes back to a snapshot. The same calls then give the same bits as they did after it.
//
// If it was taken of this graph, objects that were made since are gone, and destroyed ones are back under their
// handles. If it was taken of another, they all get new handles: find them by their tags, with
// `surefoot_graph_agents` and `surefoot_graph_objects`. This graph's profiles are then kept, and any that it
// lacks are created.
//
// Groups and geometry are not touched. The committed shapes must be those that the snapshot was taken on.
SurefootStatus surefoot_graph_restore(struct SurefootGraph graph,
                                      const uint8_t *bytes,
                                      uint32_t count);

// Reads the checksum of the state that a snapshot holds, for finding a desync. It is the same on every platform
// after the same calls, whatever the handles and tags, and whether or not events have been polled.
SurefootStatus surefoot_snapshot_checksum(const uint8_t *bytes,
                                          uint32_t count,
                                          uint64_t *checksum);

// Lists the agents, each with its tag and its profile.
SurefootStatus surefoot_graph_agents(struct SurefootGraph graph,
                                     struct SurefootListedAgent *agents,
                                     uint32_t capacity,
                                     uint32_t agent_size,
                                     uint32_t *count);

// Fills the first `size` bytes of `options` with the defaults for a graph of this scale.
SurefootStatus surefoot_profile_options_default(struct SurefootProfileOptions *options,
                                                uint32_t size,
                                                float units_per_metre);

// The same, for a person on a navigation mesh: 1 m wide and 2 m tall, who takes steps of 0.4 m and
// slopes of 45 degrees.
SurefootStatus surefoot_profile_options_person(struct SurefootProfileOptions *options,
                                               uint32_t size,
                                               float units_per_metre);

// Creates a profile, which cannot be changed afterwards. Each new shape or ability costs a bake, so
// share one profile among all the agents of a kind.
SurefootStatus surefoot_profile_create(struct SurefootGraph graph,
                                       const struct SurefootProfileOptions *options,
                                       struct SurefootProfile *profile);

// Destroys a profile. It is refused while an agent uses it.
SurefootStatus surefoot_profile_destroy(struct SurefootGraph graph, struct SurefootProfile profile);

// Lists where this body can walk in side view. `count` is written even if `capacity` is too small.
SurefootStatus surefoot_profile_spans(struct SurefootGraph graph,
                                      struct SurefootProfile profile,
                                      struct SurefootSpanPart *parts,
                                      uint32_t capacity,
                                      uint32_t part_size,
                                      uint32_t *count);

// Lists the polygons of this body's navigation mesh, closed ones too, side by side. `count` is written
// even if `capacity` is too small.
SurefootStatus surefoot_profile_polygons(struct SurefootGraph graph,
                                         struct SurefootProfile profile,
                                         struct SurefootPolygonSide *sides,
                                         uint32_t capacity,
                                         uint32_t side_size,
                                         uint32_t *count);

// Lists this body's jumps, falls and other links. `count` is written even if `capacity` is too small.
SurefootStatus surefoot_profile_links(struct SurefootGraph graph,
                                      struct SurefootProfile profile,
                                      struct SurefootLinkPart *parts,
                                      uint32_t capacity,
                                      uint32_t part_size,
                                      uint32_t *count);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_link_options_default(struct SurefootLinkOptions *options, uint32_t size);

// Creates a link with two or more stops. It leads from each stop to every later one.
SurefootStatus surefoot_link_create(struct SurefootGraph graph,
                                    const struct SurefootLinkOptions *options,
                                    const struct SurefootVec3 *stops,
                                    uint32_t count,
                                    struct SurefootLink *link);

// Switches a link on or off.
SurefootStatus surefoot_link_set_enabled(struct SurefootGraph graph,
                                         struct SurefootLink link,
                                         SurefootBool enabled);

// Sets the cost, in seconds, from one stop to the next. A negative cost stands for the time that
// crossing takes.
SurefootStatus surefoot_link_set_cost(struct SurefootGraph graph, struct SurefootLink link, float cost);

// Destroys a link. Routes that used it are planned again.
SurefootStatus surefoot_link_destroy(struct SurefootGraph graph, struct SurefootLink link);

// Reads the tag that the link was created with.
SurefootStatus surefoot_link_tag(struct SurefootGraph graph, struct SurefootLink link, uint64_t *tag);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_obstacle_options_default(struct SurefootObstacleOptions *options, uint32_t size);

// Creates an obstacle, such as a closed door. Routes through it are planned again.
SurefootStatus surefoot_obstacle_create(struct SurefootGraph graph,
                                        const struct SurefootObstacleOptions *options,
                                        struct SurefootObstacle *obstacle);

// Moves, resizes or turns an obstacle. The box and `yaw` are as in its options.
SurefootStatus surefoot_obstacle_move(struct SurefootGraph graph,
                                      struct SurefootObstacle obstacle,
                                      struct SurefootVec3 min,
                                      struct SurefootVec3 max,
                                      float yaw);

// Destroys an obstacle. Moves whose goal was out of reach look again.
SurefootStatus surefoot_obstacle_destroy(struct SurefootGraph graph, struct SurefootObstacle obstacle);

// Reads the tag that the obstacle was created with.
SurefootStatus surefoot_obstacle_tag(struct SurefootGraph graph,
                                     struct SurefootObstacle obstacle,
                                     uint64_t *tag);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_area_options_default(struct SurefootAreaOptions *options, uint32_t size);

// Creates an area, which each profile prices or bans by its kind.
SurefootStatus surefoot_area_create(struct SurefootGraph graph,
                                    const struct SurefootAreaOptions *options,
                                    struct SurefootArea *area);

// Moves, resizes or turns an area. The box and `yaw` are as in its options.
SurefootStatus surefoot_area_move(struct SurefootGraph graph,
                                  struct SurefootArea area,
                                  struct SurefootVec3 min,
                                  struct SurefootVec3 max,
                                  float yaw);

// Destroys an area. Moves whose goal was out of reach look again.
SurefootStatus surefoot_area_destroy(struct SurefootGraph graph, struct SurefootArea area);

// Reads the tag that the area was created with.
SurefootStatus surefoot_area_tag(struct SurefootGraph graph, struct SurefootArea area, uint64_t *tag);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_platform_options_default(struct SurefootPlatformOptions *options, uint32_t size);

// Creates a moving platform. `stops` are where the middle of its top rests: agents board and leave
// there.
SurefootStatus surefoot_platform_create(struct SurefootGraph graph,
                                        const struct SurefootPlatformOptions *options,
                                        const struct SurefootVec3 *stops,
                                        uint32_t count,
                                        struct SurefootPlatform *platform);

// Says where the middle of a platform's top is now. Call it before each step.
SurefootStatus surefoot_platform_move(struct SurefootGraph graph,
                                      struct SurefootPlatform platform,
                                      struct SurefootVec3 position);

// Destroys a moving platform.
SurefootStatus surefoot_platform_destroy(struct SurefootGraph graph, struct SurefootPlatform platform);

// Reads the tag that the platform was created with.
SurefootStatus surefoot_platform_tag(struct SurefootGraph graph,
                                     struct SurefootPlatform platform,
                                     uint64_t *tag);

// Finds the cheapest path, or if `to` is out of reach, the path to the closest reachable point.
// `path->kind` says which: neither is a failure.
//
// `path` is written even if `capacity` is too small, with the count of points needed.
SurefootStatus surefoot_graph_find_path(struct SurefootGraph graph,
                                        struct SurefootProfile profile,
                                        struct SurefootVec3 from,
                                        struct SurefootVec3 to,
                                        struct SurefootPathPoint *points,
                                        uint32_t capacity,
                                        uint32_t point_size,
                                        struct SurefootPath *path,
                                        uint32_t path_size);

// Finds whether a complete path exists, without searching for it.
SurefootStatus surefoot_graph_can_reach(struct SurefootGraph graph,
                                        struct SurefootProfile profile,
                                        struct SurefootVec3 from,
                                        struct SurefootVec3 to,
                                        SurefootBool *reachable);

// Finds the point closest to `to` that can be reached from `from`. If there is none, `found` is false
// and `point` is not written.
SurefootStatus surefoot_graph_closest_reachable(struct SurefootGraph graph,
                                                struct SurefootProfile profile,
                                                struct SurefootVec3 from,
                                                struct SurefootVec3 to,
                                                struct SurefootVec3 *point,
                                                SurefootBool *found);

// Finds where this body can stand within the snap distance of `position`, preferring the floor under
// it. If there is none, `found` is false and `point` is not written.
SurefootStatus surefoot_graph_standable_point(struct SurefootGraph graph,
                                              struct SurefootProfile profile,
                                              struct SurefootVec3 position,
                                              struct SurefootVec3 *point,
                                              SurefootBool *found);

// Finds the reachable goal with the cheapest path. If there is none, `found` is false and `nearest` is
// not written.
SurefootStatus surefoot_graph_nearest_goal(struct SurefootGraph graph,
                                           struct SurefootProfile profile,
                                           struct SurefootVec3 from,
                                           const struct SurefootVec3 *goals,
                                           uint32_t count,
                                           struct SurefootNearestGoal *nearest,
                                           SurefootBool *found);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_random_options_default(struct SurefootRandomOptions *options, uint32_t size);

// Chooses a point that can be reached from `from`. If there is none, `found` is false and `point` is
// not written.
SurefootStatus surefoot_graph_random_point(struct SurefootGraph graph,
                                           struct SurefootProfile profile,
                                           struct SurefootVec3 from,
                                           const struct SurefootRandomOptions *options,
                                           struct SurefootVec3 *point,
                                           SurefootBool *found);

// Finds whether no solid or obstacle lies between two points.
SurefootStatus surefoot_graph_line_of_sight(struct SurefootGraph graph,
                                            struct SurefootVec3 from,
                                            struct SurefootVec3 to,
                                            SurefootBool *clear);

// Finds the point of the mesh that is nearest to `position`. If none is within `max_distance`, `found`
// is false and `point` is not written.
//
// Like the next two, it is refused in side view. It heeds obstacles and banned areas, and not links.
SurefootStatus surefoot_graph_nearest_point(struct SurefootGraph graph,
                                            struct SurefootProfile profile,
                                            struct SurefootVec3 position,
                                            float max_distance,
                                            struct SurefootMeshPoint *point,
                                            uint32_t point_size,
                                            SurefootBool *found);

// Walks along the surface from `from` straight towards `to`, whose height does not matter. `point` is
// where that ends, with a normal if an edge stopped it. If the start is not near the mesh, `found` is
// false and `point` is not written.
SurefootStatus surefoot_graph_raycast(struct SurefootGraph graph,
                                      struct SurefootProfile profile,
                                      struct SurefootVec3 from,
                                      struct SurefootVec3 to,
                                      struct SurefootMeshPoint *point,
                                      uint32_t point_size,
                                      SurefootBool *found);

// Finds the nearest edge of the mesh, on the storey of `position`. If that is not near the mesh, `found`
// is false and `point` is not written.
SurefootStatus surefoot_graph_nearest_edge(struct SurefootGraph graph,
                                           struct SurefootProfile profile,
                                           struct SurefootVec3 position,
                                           struct SurefootMeshPoint *point,
                                           uint32_t point_size,
                                           SurefootBool *found);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_agent_options_default(struct SurefootAgentOptions *options, uint32_t size);

// Creates an agent. It can be given orders before the first commit.
SurefootStatus surefoot_agent_create(struct SurefootGraph graph,
                                     struct SurefootProfile profile,
                                     const struct SurefootAgentOptions *options,
                                     struct SurefootAgent *agent);

// Destroys an agent, and the target that follows it.
SurefootStatus surefoot_agent_destroy(struct SurefootGraph graph, struct SurefootAgent agent);

// Reads the tag that the agent was created with.
SurefootStatus surefoot_agent_tag(struct SurefootGraph graph, struct SurefootAgent agent, uint64_t *tag);

// Steps one agent by `dt` seconds, on its own clock and planning budget. A `dt` of zero changes
// nothing.
SurefootStatus surefoot_agent_tick(struct SurefootGraph graph,
                                   struct SurefootAgent agent,
                                   const struct SurefootBody *body,
                                   uint32_t body_size,
                                   float dt,
                                   struct SurefootCommand *command,
                                   uint32_t command_size);

// The motor: works out how to carry out a command in the next `dt` seconds of the game's physics, within the
// profile of the command's agent. It allows for acceleration, slope, the ground's own speed, launches, climbs and
// terminal speed. `body` is the body as it is now, and its `agent` is not read. It changes nothing in the graph.
SurefootStatus surefoot_graph_drive(struct SurefootGraph graph,
                                    const struct SurefootBody *body,
                                    uint32_t body_size,
                                    const struct SurefootCommand *command,
                                    uint32_t command_size,
                                    float dt,
                                    struct SurefootDrive *drive,
                                    uint32_t drive_size);

// Gives the agent another profile. It keeps its move, patrol and brain. That happens at once, but on a link not until
// its end: change the game's body on `SUREFOOT_EVENT_KIND_PROFILE_CHANGED`, which also says whether it fits.
SurefootStatus surefoot_agent_set_profile(struct SurefootGraph graph,
                                          struct SurefootAgent agent,
                                          struct SurefootProfile profile);

// Starts a move to `goal`, or as close to it as the agent can get, and puts locomotion in idle. It may
// be called every frame: nearly the same goal is the same move, with the same `move_id`. Pass null if
// you have no use for the id.
SurefootStatus surefoot_agent_request_move(struct SurefootGraph graph,
                                           struct SurefootAgent agent,
                                           struct SurefootVec3 goal,
                                           uint64_t *move_id);

// Starts a move to a random point that the agent can come back from, within its patrol's radius of
// home. `started` is false if nowhere qualifies.
SurefootStatus surefoot_agent_request_random_move(struct SurefootGraph graph,
                                                  struct SurefootAgent agent,
                                                  SurefootBool *started);

// Sets the pace on the ground of requested moves, which is the run speed until then. Zero counts as
// held.
SurefootStatus surefoot_agent_set_speed(struct SurefootGraph graph, struct SurefootAgent agent, float speed);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_handling_options_default(struct SurefootHandlingOptions *options, uint32_t size);

// Sets how an agent behaves among others, and at the end of a move. It may be called at any time.
SurefootStatus surefoot_agent_set_handling(struct SurefootGraph graph,
                                           struct SurefootAgent agent,
                                           const struct SurefootHandlingOptions *options);

// Cancels the move, clears the obstructed flag and puts locomotion in idle. `kind` is a
// `SurefootStopKind`.
SurefootStatus surefoot_agent_stop(struct SurefootGraph graph, struct SurefootAgent agent, uint32_t kind);

// Says that the body has been put somewhere else. It clears the route, the link, the progress watch
// and the blocks.
SurefootStatus surefoot_agent_warp(struct SurefootGraph graph,
                                   struct SurefootAgent agent,
                                   struct SurefootVec3 position);

// Forgets the spots where the body was blocked, so that routes may pass them again.
SurefootStatus surefoot_agent_forget_blocks(struct SurefootGraph graph, struct SurefootAgent agent);

// Reports the end of a custom link: whether the game got the body across.
SurefootStatus surefoot_agent_finish_link(struct SurefootGraph graph,
                                          struct SurefootAgent agent,
                                          SurefootBool crossed);

// Keeps the agent's feet within a box, such as the bounds of its room.
SurefootStatus surefoot_agent_confine(struct SurefootGraph graph,
                                      struct SurefootAgent agent,
                                      struct SurefootVec3 min,
                                      struct SurefootVec3 max);

// Lets a confined agent go anywhere again.
SurefootStatus surefoot_agent_unconfine(struct SurefootGraph graph, struct SurefootAgent agent);

// Reads whether a move has been requested and has not ended.
SurefootStatus surefoot_agent_is_moving(struct SurefootGraph graph,
                                        struct SurefootAgent agent,
                                        SurefootBool *moving);

// Reads whether the goal of the present or last move is known to be out of reach. A new move or a stop
// clears it.
SurefootStatus surefoot_agent_last_move_obstructed(struct SurefootGraph graph,
                                                   struct SurefootAgent agent,
                                                   SurefootBool *obstructed);

// Reads the closest point that the agent can reach to an obstructed goal. If there is none, `found` is
// false and `point` is not written.
SurefootStatus surefoot_agent_closest_reachable(struct SurefootGraph graph,
                                                struct SurefootAgent agent,
                                                struct SurefootVec3 *point,
                                                SurefootBool *found);

// Reads everything about an agent at once.
SurefootStatus surefoot_agent_status(struct SurefootGraph graph,
                                     struct SurefootAgent agent,
                                     struct SurefootAgentStatus *status,
                                     uint32_t status_size);

// Reads what is left of the agent's route. `path` is written even if `capacity` is too small, with the
// count of points needed.
SurefootStatus surefoot_agent_route(struct SurefootGraph graph,
                                    struct SurefootAgent agent,
                                    struct SurefootPathPoint *points,
                                    uint32_t capacity,
                                    uint32_t point_size,
                                    struct SurefootPath *path,
                                    uint32_t path_size);

// Lists the spots where the agent remembers being blocked. `count` is written even if `capacity` is
// too small.
SurefootStatus surefoot_agent_blocks(struct SurefootGraph graph,
                                     struct SurefootAgent agent,
                                     struct SurefootVec3 *points,
                                     uint32_t capacity,
                                     uint32_t *count);

// Sets the `SurefootMode`. A change is a stop; a repeat does nothing. Face and approach take up the
// last point or target given.
SurefootStatus surefoot_agent_set_mode(struct SurefootGraph graph, struct SurefootAgent agent, uint32_t mode);

// Runs to a point in approach mode, then goes idle. It may be called every frame.
SurefootStatus surefoot_agent_move_to(struct SurefootGraph graph,
                                      struct SurefootAgent agent,
                                      struct SurefootVec3 goal);

// Stands and faces a point. It may be called every frame.
SurefootStatus surefoot_agent_face(struct SurefootGraph graph,
                                   struct SurefootAgent agent,
                                   struct SurefootVec3 point);

// Follows a target until told otherwise, and waits while it is out of reach. It may be called every
// frame.
SurefootStatus surefoot_agent_approach(struct SurefootGraph graph,
                                       struct SurefootAgent agent,
                                       struct SurefootTarget target);

// Sets how far from its target an approach stops: zero, for contact damage.
SurefootStatus surefoot_agent_set_stop_distance(struct SurefootGraph graph,
                                                struct SurefootAgent agent,
                                                float distance);

// Sets the speeds of patrols and of approaches on the ground. Links are still crossed at the profile's
// speeds.
SurefootStatus surefoot_agent_set_gait_speeds(struct SurefootGraph graph,
                                              struct SurefootAgent agent,
                                              float walk,
                                              float run);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_patrol_options_default(struct SurefootPatrolOptions *options, uint32_t size);

// Sets what the agent does in patrol mode. It does not change the mode.
SurefootStatus surefoot_agent_set_patrol(struct SurefootGraph graph,
                                         struct SurefootAgent agent,
                                         const struct SurefootPatrolOptions *options);

// Gives a target that follows the agent, for others to approach. It is destroyed with the agent.
SurefootStatus surefoot_agent_as_target(struct SurefootGraph graph,
                                        struct SurefootAgent agent,
                                        struct SurefootTarget *target);

// Creates a list of waypoints, which many agents may share. `tag` is the caller's own number.
SurefootStatus surefoot_waypoints_create(struct SurefootGraph graph,
                                         const struct SurefootVec3 *points,
                                         uint32_t count,
                                         uint64_t tag,
                                         struct SurefootWaypoints *waypoints);

// Replaces the points of a list, even while agents walk it.
SurefootStatus surefoot_waypoints_set(struct SurefootGraph graph,
                                      struct SurefootWaypoints waypoints,
                                      const struct SurefootVec3 *points,
                                      uint32_t count);

// Destroys a list of waypoints. The agents that walked it are left with none.
SurefootStatus surefoot_waypoints_destroy(struct SurefootGraph graph, struct SurefootWaypoints waypoints);

// Reads the tag that the list was created with.
SurefootStatus surefoot_waypoints_tag(struct SurefootGraph graph,
                                      struct SurefootWaypoints waypoints,
                                      uint64_t *tag);

// Creates something to approach or to watch for, such as the player. `tag` is the caller's own number.
SurefootStatus surefoot_target_create(struct SurefootGraph graph,
                                      struct SurefootVec3 position,
                                      uint64_t tag,
                                      struct SurefootTarget *target);

// Says where a target is now. Call it before each step.
SurefootStatus surefoot_target_move(struct SurefootGraph graph,
                                    struct SurefootTarget target,
                                    struct SurefootVec3 position);

// Destroys a target. The agents that approached it stop, with an event.
SurefootStatus surefoot_target_destroy(struct SurefootGraph graph, struct SurefootTarget target);

// Reads the tag that the target was created with.
SurefootStatus surefoot_target_tag(struct SurefootGraph graph, struct SurefootTarget target, uint64_t *tag);

// Fills the first `size` bytes of `options` with the defaults for a graph of this scale.
SurefootStatus surefoot_tactics_options_default(struct SurefootTacticsOptions *options,
                                                uint32_t size,
                                                float units_per_metre);

// Sets what the agent does when it keeps its distance or flees. It does not change the mode.
SurefootStatus surefoot_agent_set_tactics(struct SurefootGraph graph,
                                          struct SurefootAgent agent,
                                          const struct SurefootTacticsOptions *options);

// Holds a place between two distances from a target, and rests while that holds. It may be called every frame.
SurefootStatus surefoot_agent_keep_distance(struct SurefootGraph graph,
                                            struct SurefootAgent agent,
                                            struct SurefootTarget target);

// Gets away from a target, by a way that does not pass it. It may be called every frame.
SurefootStatus surefoot_agent_flee(struct SurefootGraph graph,
                                   struct SurefootAgent agent,
                                   struct SurefootTarget target);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_place_options_default(struct SurefootPlaceOptions *options, uint32_t size);

// Finds the cheapest place to get to that is between two distances from a point, and perhaps in sight of it. The way
// there does not pass the point. If the start is not near any surface, `found` is false and `place` is not written.
SurefootStatus surefoot_graph_best_place(struct SurefootGraph graph,
                                         struct SurefootProfile profile,
                                         struct SurefootVec3 from,
                                         const struct SurefootPlaceOptions *options,
                                         struct SurefootBestPlace *place,
                                         SurefootBool *found);

// Fills the first `size` bytes of `options` with the defaults for a graph of this scale.
SurefootStatus surefoot_brain_options_default(struct SurefootBrainOptions *options,
                                              uint32_t size,
                                              float units_per_metre);

// Gives the agent a brain, which from then on chooses its mode.
SurefootStatus surefoot_agent_set_brain(struct SurefootGraph graph,
                                        struct SurefootAgent agent,
                                        const struct SurefootBrainOptions *options);

// Takes the agent's brain away, if it has one.
SurefootStatus surefoot_agent_remove_brain(struct SurefootGraph graph, struct SurefootAgent agent);

// Sets the targets that the brain watches for. It attends to the nearest.
SurefootStatus surefoot_agent_set_brain_targets(struct SurefootGraph graph,
                                                struct SurefootAgent agent,
                                                const struct SurefootTarget *targets,
                                                uint32_t count);

// Tells a brain whose senses are the game's what it knows, until the next call. `perception` is a
// `SurefootPerception`, and `target` is null when there is none.
SurefootStatus surefoot_agent_perceive(struct SurefootGraph graph,
                                       struct SurefootAgent agent,
                                       struct SurefootTarget target,
                                       uint32_t perception);

// Puts the brain in a `SurefootBrainState`.
SurefootStatus surefoot_agent_set_brain_state(struct SurefootGraph graph,
                                              struct SurefootAgent agent,
                                              uint32_t state);

// Passes on an alert about something at `position`. It never lowers a brain that is already engaged.
SurefootStatus surefoot_agent_alert(struct SurefootGraph graph,
                                    struct SurefootAgent agent,
                                    struct SurefootVec3 position);

// Lets go of the body at once and for good, with or without a brain. Later orders are ignored.
SurefootStatus surefoot_agent_kill(struct SurefootGraph graph, struct SurefootAgent agent);

// Fills the first `size` bytes of `options` with the defaults.
SurefootStatus surefoot_planner_options_default(struct SurefootPlannerOptions *options, uint32_t size);

// Creates a planner with no rules yet. Free it with `surefoot_planner_destroy`.
//
// Names and rules are UTF-8 that ends in a zero byte. A rule may use the names that were added before it,
// whole numbers, `+ - * / %`, `min`, `max`, `abs`, `== != < <= > >=`, `and`, `or`, `not` and brackets.
// Zero is `false`, and anything else is true. Any change to the rules empties the graph of states.
// Calls on one planner take turns.
SurefootStatus surefoot_planner_create(const struct SurefootPlannerOptions *options,
                                       struct SurefootPlanner *planner);

// Destroys a planner. Calls that other threads have begun on it finish safely.
SurefootStatus surefoot_planner_destroy(struct SurefootPlanner planner);

// Names a number, for rules to use.
SurefootStatus surefoot_planner_add_constant(struct SurefootPlanner planner, const char *name, int32_t value);

// Adds a variable that runs from `min` to `max`, both included. A state is one value for each variable,
// in the order in which they were added.
SurefootStatus surefoot_planner_add_variable(struct SurefootPlanner planner,
                                             const char *name,
                                             int32_t min,
                                             int32_t max,
                                             int32_t start);

// Adds an action. Actions are numbered from zero, in the order in which they are added.
//
// `parameters` is empty, or such as "p from 0 to 2, d from 0 to 2". It makes one action of each choice of
// values, less those that the condition rules out whatever the state. In `name`, "{p}" stands for p's value.
//
// `condition` is such as "has_key and room == 2", or empty for always.
//
// `effect` is such as "gold -= 5, has_key = true". Every value is worked out from the state before the
// action. Where one would leave its variable's range, the action is not allowed.
//
// `cost` is from zero to 1e9.
SurefootStatus surefoot_planner_add_action(struct SurefootPlanner planner,
                                           const char *name,
                                           const char *parameters,
                                           const char *condition,
                                           const char *effect,
                                           float cost);

// Forbids the states in which a condition holds. No plan passes through one.
SurefootStatus surefoot_planner_add_forbidden(struct SurefootPlanner planner, const char *condition);

// Sets the condition that holds in a solved state, in place of any earlier one.
SurefootStatus surefoot_planner_set_goal(struct SurefootPlanner planner, const char *condition);

// Writes the state in which each variable has its starting value. It needs room for one value a variable.
SurefootStatus surefoot_planner_start_state(struct SurefootPlanner planner,
                                            int32_t *state,
                                            uint32_t capacity);

// Copies an action's name, with a closing zero byte. `count` is the bytes that this takes, and is written
// even if `capacity` is too small.
SurefootStatus surefoot_planner_action_name(struct SurefootPlanner planner,
                                            uint32_t action,
                                            char *name,
                                            uint32_t capacity,
                                            uint32_t *count);

// Finds the action that has this name. `action` is written only if there is one.
SurefootStatus surefoot_planner_find_action(struct SurefootPlanner planner,
                                            const char *name,
                                            uint32_t *action,
                                            SurefootBool *found);

// `surefoot_planner_hint` for the start. Call it while loading, and play needs only look-ups.
SurefootStatus surefoot_planner_solve(struct SurefootPlanner planner,
                                      struct SurefootHint *hint,
                                      uint32_t hint_size);

// Says what to do in a state of `count` values. Of equally cheap actions, it gives the one added first.
//
// For a state in the graph, this is a look-up. Any other is first added to the graph, with all that it
// leads to. If those do not fit beside the states already there, they replace them.
SurefootStatus surefoot_planner_hint(struct SurefootPlanner planner,
                                     const int32_t *state,
                                     uint32_t count,
                                     struct SurefootHint *hint,
                                     uint32_t hint_size);

// `surefoot_planner_hint`, with all the actions that following the hints would take. There are
// `hint->steps` of them. Even if `capacity` is too small, `hint` is written and the graph has the state.
SurefootStatus surefoot_planner_plan(struct SurefootPlanner planner,
                                     const int32_t *state,
                                     uint32_t count,
                                     uint32_t *actions,
                                     uint32_t capacity,
                                     struct SurefootHint *hint,
                                     uint32_t hint_size);

// Changes a state of `count` values by an action, if that is `allowed`. The result may be a forbidden
// state, since a player is free to lose.
SurefootStatus surefoot_planner_apply(struct SurefootPlanner planner,
                                      uint32_t action,
                                      int32_t *state,
                                      uint32_t count,
                                      SurefootBool *allowed);

// Counts the variables, actions, states and edges.
SurefootStatus surefoot_planner_counts(struct SurefootPlanner planner,
                                       struct SurefootPlannerCounts *counts,
                                       uint32_t counts_size);

// Writes a state of the graph, and needs room for one value a variable. States are numbered as they were
// found, so the first asked about is number zero.
SurefootStatus surefoot_planner_state(struct SurefootPlanner planner,
                                      uint32_t number,
                                      int32_t *state,
                                      uint32_t capacity);

// Lists the edges of the graph, by state and then by action. An action has no edge where it changes
// nothing. `count` is written even if `capacity` is too small.
SurefootStatus surefoot_planner_edges(struct SurefootPlanner planner,
                                      struct SurefootStateEdge *edges,
                                      uint32_t capacity,
                                      uint32_t edge_size,
                                      uint32_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SUREFOOT_H */
