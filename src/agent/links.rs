//! Getting on and off links, and what comes of one that fails.

use super::crossing::Verdict;
use super::{Agent, Cause, Context, Course, Crossing};
use crate::base::events::EventKind;
use crate::base::terms::{LinkKind, Reason};
use crate::geometry::Vec3;
use crate::space::{Block, Space};

impl Agent {
    pub(super) fn enter_link(&mut self, cx: &mut Context<impl Space>, crossing: Crossing) {
        let (kind, placed) = (crossing.link.kind, crossing.link.placed);
        if kind != LinkKind::Step {
            let link_tag = placed.map_or(0, |placed| placed.tag);
            cx.events.raise(EventKind::LinkStarted { kind, link: placed.map(|placed| placed.id), link_tag });
        }
        self.crossing = Some(crossing);
    }

    pub(super) fn leave_link(&mut self, cx: &mut Context<impl Space>, crossed: bool) -> Option<Crossing> {
        let crossing = self.crossing.take()?;
        if crossing.link.kind != LinkKind::Step {
            cx.events.raise(EventKind::LinkEnded { kind: crossing.link.kind, crossed });
        }
        Some(crossing)
    }

    /// Follows a crossing. `blocked` is the way in which the body is blocked, if it is.
    pub(super) fn observe_link(&mut self, cx: &mut Context<impl Space>, blocked: Option<Vec3>, dt: f64) {
        let Some(crossing) = &mut self.crossing else { return };
        if let Some(way) = blocked.filter(|_| crossing.is_running_off()) {
            // It is still walking, so this is a block like any other.
            self.leave_link(cx, false);
            self.avoid_ahead(cx, way);
        } else if let Some(verdict) =
            crossing.observe(cx, &self.body, self.air_time == 0.0, blocked.is_some(), dt)
        {
            self.conclude_link(cx, verdict);
        }
        if !self.is_moving() {
            self.memory.release(self.clock + f64::from(cx.rules.block_memory_time));
        }
    }

    fn conclude_link(&mut self, cx: &mut Context<impl Space>, verdict: Verdict) {
        let Some(crossing) = self.leave_link(cx, verdict == Verdict::Crossed) else { return };
        let link = crossing.link.spots();
        let is_on_route = !self.legs_left().is_empty();
        if verdict != Verdict::Crossed && !self.body.grounded {
            // It may have been held up only by its own pressing, so it lets go and sees where it lands.
            (self.hover_time, self.air_time) = (0.0, self.air_time.max(self.last_dt));
        }
        match verdict {
            Verdict::Crossed => self.memory.forgive(link),
            Verdict::Abandoned if is_on_route => self.set_course(Course::Unplanned(Cause::Start)),
            Verdict::Abandoned => {}
            Verdict::Failed if self.memory.slip(link) > cx.rules.link_retries => {
                // What stopped the body will stop it on the links beside this one too.
                let is_snagged =
                    crossing.link.meets(crossing.snags.shift(-crossing.shift)) && !crossing.link.slides();
                let block = if is_snagged { Block::Snag(crossing.snags) } else { Block::Link(link) };
                self.avoid(cx, block, Reason::LinkFailed);
            }
            Verdict::Failed if is_on_route => self.set_course(Course::Unplanned(Cause::Slip)),
            Verdict::Failed => {}
        }
    }
}
