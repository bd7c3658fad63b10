//! The settings of a brain.

use crate::base::error::{Error, Result};
use crate::base::stored::stored;
use crate::base::terms::{BrainState, Mode};
use crate::base::{Growth, check};

/// Who decides what a brain has noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Senses {
    /// The brain measures the distance to its targets.
    #[default]
    Ranges,
    /// The same, but it notices only a target that no solid or obstacle hides.
    Sight,
    /// The game tells it, with [`Graph::perceive`](crate::Graph::perceive).
    Game,
    /// Nobody: its state changes only by [`Graph::set_brain_state`](crate::Graph::set_brain_state).
    None,
}

stored! { enum Senses { Ranges, Sight, Game, None } }

/// How well a brain knows of a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Perception {
    /// Not at all.
    #[default]
    Unaware,
    /// It is in the alert range.
    Noticed,
    /// It is in the chase range.
    Close,
}

stored! { enum Perception { Unaware, Noticed, Close } }

/// The settings of a brain, in the game's units.
///
/// The defaults are in metres. In a graph with another scale, start from [`BrainOptions::in_units`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrainOptions {
    /// Default [`Senses::Ranges`].
    pub senses: Senses,
    /// A target this near makes it alert, and a chase goes on while the target stays so. Default 8 m.
    pub alert_range: f32,
    /// A target this near starts a chase. At most the alert range. Default 4 m.
    pub chase_range: f32,
    /// Whether it has the alert state. Without it, it rests until it chases. Default true.
    pub uses_alert: bool,
    /// The state that it starts in: idle or patrol. Default idle.
    pub entry_state: BrainState,
    /// The state that it goes to when the target is gone: idle or patrol. Default patrol.
    pub rest_state: BrainState,
    /// The mode while idle. Default [`Mode::Idle`].
    pub idle_mode: Mode,
    /// The mode while patrolling. Default [`Mode::Patrol`].
    pub patrol_mode: Mode,
    /// The mode while alert. Default [`Mode::Face`].
    pub alert_mode: Mode,
    /// The mode while chasing. Default [`Mode::Approach`].
    pub chase_mode: Mode,
    /// Seconds between two choices of the nearest target. Default 0.4.
    pub retarget_time: f32,
    /// Seconds that an alert passed on by another enemy lasts. Default 3.
    pub alert_time: f32,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! {
    struct BrainOptions {
        senses, alert_range, chase_range, uses_alert, entry_state, rest_state, idle_mode, patrol_mode,
        alert_mode, chase_mode, retarget_time, alert_time,
    }
    except { _growth }
}

impl Default for BrainOptions {
    fn default() -> Self {
        Self::in_units(1.0)
    }
}

impl BrainOptions {
    /// The default settings, for a graph with this many units in a metre.
    pub fn in_units(units_per_metre: f32) -> Self {
        Self {
            senses: Senses::Ranges,
            alert_range: 8.0 * units_per_metre,
            chase_range: 4.0 * units_per_metre,
            uses_alert: true,
            entry_state: BrainState::Idle,
            rest_state: BrainState::Patrol,
            idle_mode: Mode::Idle,
            patrol_mode: Mode::Patrol,
            alert_mode: Mode::Face,
            chase_mode: Mode::Approach,
            retarget_time: 0.4,
            alert_time: 3.0,
            _growth: Growth::default(),
        }
    }

    /// Checks the settings, and brings them to metres.
    pub(crate) fn validated(&self, units_per_metre: f32) -> Result<Self> {
        let Self { alert_range, chase_range, .. } = *self;
        check::not_negative("alert_range", alert_range)?;
        check::not_negative("chase_range", chase_range)?;
        check::not_negative("retarget_time", self.retarget_time)?;
        check::not_negative("alert_time", self.alert_time)?;
        if chase_range > alert_range {
            return Err(Error::argument(format!(
                "chase_range ({chase_range}) must not be above alert_range ({alert_range})"
            )));
        }
        for (name, state) in [("entry_state", self.entry_state), ("rest_state", self.rest_state)] {
            if !matches!(state, BrainState::Idle | BrainState::Patrol) {
                return Err(Error::argument(format!("{name} must be Idle or Patrol, but is {state:?}")));
            }
        }
        Ok(Self {
            alert_range: alert_range / units_per_metre,
            chase_range: chase_range / units_per_metre,
            ..*self
        })
    }
}
