//! The state of an agent, flattened into one struct.

use super::mirror::{or_zero, split_outcome};
use super::*;
use crate::AgentStatus;

/// Everything that can be read of an agent. A field that does not apply is zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootAgentStatus {
    /// Its position, as last passed in or moved to.
    pub position: SurefootVec3,
    /// What it is busy with.
    pub activity: SurefootActivity,
    /// The present move, or else the last one. An agent numbers its moves from 1.
    pub move_id: u64,
    /// True from a request until that move ends.
    pub is_moving: SurefootBool,
    /// Whether `goal` is set.
    pub has_goal: SurefootBool,
    /// The goal of the present move, as it was asked for.
    pub goal: SurefootVec3,
    /// The cost of what is left of its route.
    pub remaining_cost: f32,
    /// How the last move to end did so.
    pub last_outcome: SurefootOutcome,
    /// Why, if it was obstructed.
    pub last_reason: SurefootReason,
    /// Whether the goal of the present or last move is known to be out of reach.
    pub last_move_obstructed: SurefootBool,
    /// Whether `closest_reachable` is set.
    pub has_closest_reachable: SurefootBool,
    /// The closest point to that goal that the agent can reach.
    pub closest_reachable: SurefootVec3,
    /// The kind of link that it is crossing.
    pub link_kind: SurefootLinkKind,
    /// That link, if it was placed by hand.
    pub link: SurefootLink,
    /// Where that link starts.
    pub link_from: SurefootVec3,
    /// Where it ends.
    pub link_to: SurefootVec3,
    /// How many times a route has been planned for it.
    pub searches: u64,
    /// The wanted velocity of its last command.
    pub velocity: SurefootVec3,
    /// The way that it faces.
    pub facing: SurefootVec3,
    /// What it approaches, or else what its brain watches.
    pub target: SurefootTarget,
    /// What locomotion has been told to do.
    pub mode: SurefootMode,
    /// The manner to animate.
    pub gait: SurefootGait,
    /// What the body is doing.
    pub motion: SurefootMotion,
    /// Whether `waypoint` is set.
    pub has_waypoint: SurefootBool,
    /// The waypoint that its patrol is bound for.
    pub waypoint: u32,
    /// What its brain has decided.
    pub brain_state: SurefootBrainState,
    /// Whether its brain is alert or chasing.
    pub engaged: SurefootBool,
    /// Zero.
    pub reserved: u32,
    /// What it has learnt of how late its body answers a command, in seconds: whole steps, and any easing.
    pub delay: f32,
    /// The gravity that it has measured while its body rises, or until then the profile's.
    pub gravity: f32,
    /// The share of its speed that its body has been seen to lose in a second in the air.
    pub drag: f32,
    /// Whether it flees or keeps its distance, is too near, and can get no farther away.
    pub is_cornered: SurefootBool,
    /// The profile that is in effect.
    pub profile: SurefootProfile,
}

impl From<AgentStatus> for SurefootAgentStatus {
    fn from(status: AgentStatus) -> Self {
        let (last_outcome, last_reason) = status.last_outcome.map(split_outcome).unwrap_or_default();
        Self {
            position: status.position.into(),
            activity: status.activity.into(),
            move_id: status.move_id,
            is_moving: status.is_moving.into(),
            has_goal: status.goal.is_some().into(),
            goal: or_zero(status.goal),
            remaining_cost: status.remaining_cost,
            last_outcome,
            last_reason,
            last_move_obstructed: status.last_move_obstructed.into(),
            has_closest_reachable: status.closest_reachable.is_some().into(),
            closest_reachable: or_zero(status.closest_reachable),
            link_kind: or_zero(status.link.map(|link| link.kind)),
            link: status.link.and_then(|link| link.id).into(),
            link_from: or_zero(status.link.map(|link| link.from)),
            link_to: or_zero(status.link.map(|link| link.to)),
            searches: status.searches,
            velocity: status.velocity.into(),
            facing: status.facing.into(),
            target: status.target.into(),
            mode: status.mode.into(),
            gait: status.gait.into(),
            motion: status.motion.into(),
            has_waypoint: status.waypoint.is_some().into(),
            waypoint: or_zero(status.waypoint),
            brain_state: or_zero(status.brain_state),
            engaged: status.engaged.into(),
            reserved: 0,
            delay: status.delay,
            gravity: status.gravity,
            drag: status.drag,
            is_cornered: status.is_cornered.into(),
            profile: status.profile.into(),
        }
    }
}
