//! Links and moving platforms, which a game changes without a commit.

use super::Graph;
use super::options::{LinkOptions, PlatformOptions};
use super::recording::Call;
use crate::base::error::{Error, Result};
use crate::base::ids::{LinkId, PlatformId};
use crate::base::limits::{MAX_COORDINATE, MAX_STOPS};
use crate::base::terms::LinkKind;
use crate::base::{Point, check};
use crate::geometry::frame::GraphKind;
use crate::geometry::{EPSILON, Vec3};
use crate::space::{Edit, LinkSource, PlacedLink, Platform};

/// The most that a link or a ride may cost, in seconds. Sums of costs stay exact enough below it.
pub(super) const MAX_COST: f32 = 1e6;

/// The next query or step sees each of these changes.
impl Graph {
    /// Places a link that leads from each of its stops to every later one. Two stops make a plain link.
    ///
    /// Each stop resolves, for each profile, as a goal does, and one that resolves to nothing is left out.
    /// A jump is given whatever strength it needs, and a climb is only for profiles that climb.
    pub fn create_link(&self, options: &LinkOptions, stops: &[Point]) -> Result<LinkId> {
        let call = Call::create_link(options, stops);
        let LinkOptions { kind, both_ways, enabled, cost, tag, .. } = *options;
        if matches!(kind, LinkKind::Drop | LinkKind::Step | LinkKind::Platform) {
            let message = format!(
                "a {kind:?} link cannot be placed by hand: use Jump, Fall, Climb, Teleport or Custom"
            );
            return Err(Error::argument(message));
        }
        check_cost(cost)?;
        let stops = self.stops(stops, 2)?;
        self.write(call, |world| {
            let link = PlacedLink { kind, stops, both_ways, enabled, cost, tag };
            let id = world.level.overlay.links.insert(tag, link.clone())?;
            world.edit(Edit::Links([None, Some(LinkSource::Placed(id, link))]));
            Ok(id)
        })
    }

    /// Switches a link on or off. An agent that is already on it finishes crossing.
    pub fn set_link_enabled(&self, link: LinkId, enabled: bool) -> Result<()> {
        self.write(Call::set_link_enabled(link, enabled), |world| {
            world.change_link(link, |link| link.enabled = enabled)
        })
    }

    /// Sets a link's cost from one stop to the next, in seconds. None is the time that crossing takes.
    pub fn set_link_cost(&self, link: LinkId, cost: Option<f32>) -> Result<()> {
        check_cost(cost)?;
        self.write(Call::set_link_cost(link, cost), |world| world.change_link(link, |link| link.cost = cost))
    }

    /// Removes a link.
    pub fn destroy_link(&self, link: LinkId) -> Result<()> {
        self.write(Call::destroy_link(link), |world| {
            let old = world.level.overlay.links.remove(link)?;
            world.edit(Edit::Links([Some(LinkSource::Placed(link, old)), None]));
            Ok(())
        })
    }

    /// Adds a moving platform or a lift. The middle of its top goes straight from each of its `stops` to the next,
    /// and may rest at them. Agents get on and off wherever that way comes within their reach of a floor or of
    /// another platform. With no stops it is still a floor, which is taken to come back to where it is now.
    /// Its way is not checked against obstacles and banned areas. Side view only.
    pub fn create_platform(&self, options: &PlatformOptions, stops: &[Point]) -> Result<PlatformId> {
        self.require(&[GraphKind::Side], "moving platforms")?;
        let metre = self.options.units_per_metre;
        check::between("the platform's width", options.width, 0.01 * metre, MAX_COORDINATE / 100.0 * metre)?;
        check_cost(Some(options.cost))?;
        let platform = Platform::new(
            self.frame.point("position", options.position)?.truncate(),
            self.frame.metres(options.width) / 2.0,
            self.stops(stops, 0)?.into_iter().map(Vec3::truncate).collect(),
            options.cost.into(),
        );
        self.write(Call::create_platform(options, stops), |world| {
            let id = world.level.overlay.platforms.insert(options.tag, platform.clone())?;
            world.edit(Edit::Links([None, Some(LinkSource::Platform(id, platform))]));
            Ok(id)
        })
    }

    /// Says where the middle of a platform's top is now. Call it before each step; it rebakes nothing.
    pub fn move_platform(&self, platform: PlatformId, position: Point) -> Result<()> {
        let call = Call::move_platform(platform, position);
        let position = self.frame.point("position", position)?.truncate();
        self.write(call, |world| {
            world.level.overlay.platforms.get_mut(platform)?.position = position;
            Ok(())
        })
    }

    /// Removes a moving platform.
    pub fn destroy_platform(&self, platform: PlatformId) -> Result<()> {
        self.write(Call::destroy_platform(platform), |world| world.remove_platform(platform))
    }

    fn stops(&self, stops: &[Point], least: usize) -> Result<Vec<Vec3>> {
        check::within_limit("stops", stops.len(), MAX_STOPS, "MAX_STOPS")?;
        if stops.len() < least {
            return Err(Error::argument(format!(
                "at least {least} stops are needed, but {} were given",
                stops.len()
            )));
        }
        let points = self.frame.points("stops", stops)?;
        match points.windows(2).position(|pair| pair[0].distance(pair[1]) < EPSILON) {
            Some(index) => Err(Error::argument(format!(
                "stops {index} and {} are the same point, {:?}",
                index + 1,
                stops[index]
            ))),
            None => Ok(points),
        }
    }
}

fn check_cost(cost: Option<f32>) -> Result<()> {
    cost.map_or(Ok(()), |cost| check::between("cost", cost, 0.0, MAX_COST))
}
