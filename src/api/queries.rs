//! Questions about a level, which need no agent.

use super::Graph;
use super::options::RandomOptions;
use super::path::{Path, PathKind};
use super::reports::NearestGoal;
use crate::base::error::Result;
use crate::base::ids::ProfileId;
use crate::base::limits::MAX_POINTS;
use crate::base::random::Random;
use crate::base::{Point, check};
use crate::geometry::Vec3;
use crate::level::{View, Workspace};
use crate::space::{Plan, Restriction, Roam, Route, Space};

/// Each of these answers at once, and is refused before the first [`commit`](Graph::commit). A start is
/// taken to be on the floor that it touches or is above, and else resolves as a goal does.
impl Graph {
    /// Finds the cheapest path to `to`, or else to the reachable point closest to it.
    pub fn find_path(&self, profile: ProfileId, from: Point, to: Point, path: &mut Path) -> Result<()> {
        let (from, to) = (self.frame.point("from", from)?, self.frame.point("to", to)?);
        self.query(profile, |view, route| {
            let kind = match view.plan(start(view, from), to, &Restriction::NONE, route) {
                Plan::Complete => PathKind::Complete,
                Plan::Partial | Plan::Restricted => PathKind::Partial,
                Plan::OffGraph => PathKind::None,
            };
            let first = route.legs().first().map(|leg| view.world(leg.from));
            path.write(kind, route.cost(), first, route.legs(), |spot| view.world(spot), &self.frame);
        })
    }

    /// Where a path towards `to` would end. None if the start is not near any surface. It does not search.
    pub fn closest_reachable(&self, profile: ProfileId, from: Point, to: Point) -> Result<Option<Point>> {
        let (from, to) = (self.frame.point("from", from)?, self.frame.point("to", to)?);
        self.query(profile, |view, _| {
            let (closest, _) = view.closest_reachable(start(view, from), to)?;
            Some(self.frame.outward(view.world(closest)))
        })
    }

    /// Whether a complete path leads from one point to another. It does not search.
    pub fn can_reach(&self, profile: ProfileId, from: Point, to: Point) -> Result<bool> {
        let (from, to) = (self.frame.point("from", from)?, self.frame.point("to", to)?);
        self.query(profile, |view, _| view.can_reach(start(view, from), to))
    }

    /// Where the middle of this body's feet would rest near a point, preferring the floor under it. None
    /// if there is no such place within the snap distance.
    pub fn standable_point(&self, profile: ProfileId, position: Point) -> Result<Option<Point>> {
        let point = self.frame.point("position", position)?;
        self.query(profile, |view, _| view.standable(point).map(|spot| self.frame.outward(view.world(spot))))
    }

    /// The goal with the cheapest complete path. None if there is no path to any.
    pub fn nearest_goal(
        &self,
        profile: ProfileId,
        from: Point,
        goals: &[Point],
    ) -> Result<Option<NearestGoal>> {
        let from = self.frame.point("from", from)?;
        check::within_limit("goals", goals.len(), MAX_POINTS, "MAX_POINTS")?;
        (0..goals.len()).try_for_each(|index| self.frame.item("goals", goals, index).map(drop))?;
        let goals = goals.iter().map(|&goal| self.frame.inward(goal)).enumerate();
        self.query(profile, |view, route| {
            let (index, cost) = view.nearest_goal(start(view, from), goals, route)?;
            Some(NearestGoal { index, cost })
        })
    }

    /// A standable point that can be reached from `from`, chosen evenly over the floor. None if no
    /// point qualifies. For a flyer it is a point in sight, and needs a finite radius.
    pub fn random_point(
        &self,
        profile: ProfileId,
        from: Point,
        options: &RandomOptions,
    ) -> Result<Option<Point>> {
        let from = self.frame.point("from", from)?;
        let center = options.center.map_or(Ok(from), |center| self.frame.point("center", center))?;
        check::at_least("radius", options.radius, 0.0)?;
        let roam = Roam { center, radius: self.frame.metres(options.radius), round_trip: options.round_trip };
        self.query(profile, |view, _| {
            let spot = view.random_point(
                start(view, from),
                roam,
                &Restriction::NONE,
                &mut Random::new(options.seed),
            )?;
            Some(self.frame.outward(view.world(spot)))
        })
    }

    /// Whether no solid and no obstacle lies between two points. One-way floors hide nothing.
    pub fn line_of_sight(&self, from: Point, to: Point) -> Result<bool> {
        let (from, to) = (self.frame.point("from", from)?, self.frame.point("to", to)?);
        let level = &self.world.read().level;
        Ok(level.committed()?.sees(from, to) && !level.overlay.hides(from, to))
    }

    /// Runs a query under the read lock.
    pub(super) fn query<R>(
        &self,
        profile: ProfileId,
        query: impl FnOnce(&mut View, &mut Route) -> R,
    ) -> Result<R> {
        let world = self.world.read();
        world.level.profiles.get(profile)?;
        world.level.committed()?;
        let mut workspace = self.workspaces.lock().pop().unwrap_or_default();
        let Workspace { scratch, route } = &mut *workspace;
        let result = query(&mut world.level.view(profile, scratch).0, route);
        // A route holds on to its links, which a later commit may want to free.
        route.clear();
        self.workspaces.lock().push(workspace);
        Ok(result)
    }
}

pub(super) fn start(view: &View, from: Vec3) -> Vec3 {
    // A mesh finds a footing for any point that could be resolved.
    if view.has_breadth() || view.footing(from).is_some() {
        return from;
    }
    view.standable(from).map_or(from, |spot| view.world(spot))
}
