//! Tells a chase from the game's other requests. A goal that keeps changing is likely to be the player.

use crate::agent::{Context, MoveKind, Request};
use crate::base::stored::stored;
use crate::geometry::Vec3;
use crate::space::{Space, Travel};

/// Nothing that is chased is taken to move faster than this, in metres a second.
const FASTEST_QUARRY: f64 = 15.0;

/// The game's last request.
#[derive(Clone, Copy)]
pub(super) struct LastRequest {
    point: Vec3,
    /// When the point last changed.
    changed_at: f64,
    /// Whether that was soon after the change before.
    is_changing: bool,
    pub request: Request,
}

stored! { struct LastRequest { point, changed_at, is_changing, request } }

impl LastRequest {
    pub fn after(last: Option<Self>, cx: &Context<impl Space>, point: Vec3, now: f64) -> Self {
        let recent = match last {
            Some(last) if last.point == point => return last,
            last => last.filter(|last| now - last.changed_at < cx.rules.chase_time.into()),
        };
        // Two orders in one frame are a change of mind.
        let is_changing = recent.is_some_and(|last| last.is_changing || now > last.changed_at);
        let goal = if is_changing { floor_under(cx, point) } else { point };
        let is_chased = recent.is_some_and(|last| {
            let reach = f64::from(cx.rules.same_goal_distance) + FASTEST_QUARRY * (now - last.changed_at);
            last.is_changing && last.point.distance(point) <= reach
        });
        Self {
            point,
            changed_at: now,
            is_changing,
            request: Request { point: goal, kind: MoveKind::Goal, is_chased },
        }
    }
}

/// What stands for something that is chased, which may be in the air.
pub(super) fn floor_under(cx: &Context<impl Space>, point: Vec3) -> Vec3 {
    if cx.params.travel == Travel::Walks && !cx.space.holds_ladder(point) {
        cx.space.ground_below(point).unwrap_or(point)
    } else {
        point
    }
}
