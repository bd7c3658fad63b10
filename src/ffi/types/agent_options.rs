//! The options of an agent, its patrol and its brain.

use super::mirror::or_zero;
use super::*;
use crate::ffi::failure::Result;
use crate::ffi::input::Incoming;
use crate::{AgentOptions, BrainOptions, PatrolOptions};

/// The settings of an agent.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootAgentOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// The middle of its feet. This is also its home until a patrol names another.
    pub position: SurefootVec3,
    /// Whether Surefoot moves the body itself, for a game without physics. Default false.
    pub built_in_mover: SurefootBool,
    /// Whether it notices blocks. Turn it off for a flyer that may press on walls. Default true.
    pub watches_progress: SurefootBool,
    /// The caller's own number, which events return.
    pub tag: u64,
}

impl From<AgentOptions> for SurefootAgentOptions {
    fn from(options: AgentOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            position: options.position.into(),
            built_in_mover: options.built_in_mover.into(),
            watches_progress: options.watches_progress.into(),
            tag: options.tag,
        }
    }
}

unsafe impl Incoming for SurefootAgentOptions {
    type Native = AgentOptions;

    fn to_native(self) -> Result<AgentOptions> {
        Ok(AgentOptions {
            position: self.position.into(),
            built_in_mover: self.built_in_mover != 0,
            watches_progress: self.watches_progress != 0,
            tag: self.tag,
            _growth: Default::default(),
        })
    }
}

/// What an agent does in patrol mode.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootPatrolOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// A `SurefootPatrolStrategy`. Default wander.
    pub strategy: u32,
    /// The shortest pause after a wander leg or an obstructed waypoint, in seconds. Default 0.5.
    pub min_pause: f32,
    /// The longest. Default 1.5.
    pub max_pause: f32,
    /// Whether `home` is set. Default false: home is where it was created or last warped to.
    pub has_home: SurefootBool,
    /// The point that it wanders round.
    pub home: SurefootVec3,
    /// How far from home it wanders. Default infinite, which for a flyer means 5 m.
    pub radius: f32,
    /// Whether it turns back at the last waypoint, instead of going on to the first. Default false.
    pub ping_pong: SurefootBool,
    /// The waypoints to walk, or null.
    pub waypoints: SurefootWaypoints,
}

impl From<PatrolOptions> for SurefootPatrolOptions {
    fn from(options: PatrolOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            strategy: SurefootPatrolStrategy::from(options.strategy) as u32,
            min_pause: options.min_pause,
            max_pause: options.max_pause,
            has_home: options.home.is_some().into(),
            home: or_zero(options.home),
            radius: options.radius,
            ping_pong: options.ping_pong.into(),
            waypoints: options.waypoints.into(),
        }
    }
}

unsafe impl Incoming for SurefootPatrolOptions {
    type Native = PatrolOptions;

    fn to_native(self) -> Result<PatrolOptions> {
        Ok(PatrolOptions {
            strategy: Decode::decode("strategy", self.strategy)?,
            min_pause: self.min_pause,
            max_pause: self.max_pause,
            home: (self.has_home != 0).then(|| self.home.into()),
            radius: self.radius,
            ping_pong: self.ping_pong != 0,
            waypoints: self.waypoints.into(),
            _growth: Default::default(),
        })
    }
}

/// The settings of a brain, in the game's units.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootBrainOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// A `SurefootSenses`. Default ranges.
    pub senses: u32,
    /// A target this near makes it alert, and a chase goes on while the target stays so. Default 8 m.
    pub alert_range: f32,
    /// A target this near starts a chase. At most the alert range. Default 4 m.
    pub chase_range: f32,
    /// Whether it has the alert state. Without it, it rests until it chases. Default true.
    pub uses_alert: SurefootBool,
    /// The `SurefootBrainState` that it starts in: idle or patrol. Default idle.
    pub entry_state: u32,
    /// The `SurefootBrainState` for when the target is gone: idle or patrol. Default patrol.
    pub rest_state: u32,
    /// The `SurefootMode` while idle. Default idle.
    pub idle_mode: u32,
    /// The `SurefootMode` while patrolling. Default patrol.
    pub patrol_mode: u32,
    /// The `SurefootMode` while alert. Default face.
    pub alert_mode: u32,
    /// The `SurefootMode` while chasing. Default approach.
    pub chase_mode: u32,
    /// Seconds between two choices of the nearest target. Default 0.4.
    pub retarget_time: f32,
    /// Seconds that an alert passed on by another enemy lasts. Default 3.
    pub alert_time: f32,
}

impl From<BrainOptions> for SurefootBrainOptions {
    fn from(options: BrainOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            senses: SurefootSenses::from(options.senses) as u32,
            alert_range: options.alert_range,
            chase_range: options.chase_range,
            uses_alert: options.uses_alert.into(),
            entry_state: SurefootBrainState::from(options.entry_state) as u32,
            rest_state: SurefootBrainState::from(options.rest_state) as u32,
            idle_mode: SurefootMode::from(options.idle_mode) as u32,
            patrol_mode: SurefootMode::from(options.patrol_mode) as u32,
            alert_mode: SurefootMode::from(options.alert_mode) as u32,
            chase_mode: SurefootMode::from(options.chase_mode) as u32,
            retarget_time: options.retarget_time,
            alert_time: options.alert_time,
        }
    }
}

unsafe impl Incoming for SurefootBrainOptions {
    type Native = BrainOptions;

    fn to_native(self) -> Result<BrainOptions> {
        Ok(BrainOptions {
            senses: Decode::decode("senses", self.senses)?,
            alert_range: self.alert_range,
            chase_range: self.chase_range,
            uses_alert: self.uses_alert != 0,
            entry_state: Decode::decode("entry_state", self.entry_state)?,
            rest_state: Decode::decode("rest_state", self.rest_state)?,
            idle_mode: Decode::decode("idle_mode", self.idle_mode)?,
            patrol_mode: Decode::decode("patrol_mode", self.patrol_mode)?,
            alert_mode: Decode::decode("alert_mode", self.alert_mode)?,
            chase_mode: Decode::decode("chase_mode", self.chase_mode)?,
            retarget_time: self.retarget_time,
            alert_time: self.alert_time,
            _growth: Default::default(),
        })
    }
}
