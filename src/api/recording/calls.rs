//! The calls that change a world, as they are recorded and made again.

use crate::agent::{HandlingOptions, StopKind};
use crate::api::Graph;
use crate::api::options::{
    AgentOptions, AreaOptions, LinkOptions, ObstacleOptions, PatrolOptions, PlatformOptions,
};
use crate::base::Point;
use crate::base::error::Result;
use crate::base::ids::{AgentId, AreaId, LinkId, ObstacleId, PlatformId, ProfileId, TargetId, WaypointsId};
use crate::base::stored::{Decoded, Decoder, Encoder, Stored};
use crate::base::terms::{BrainState, Mode};
use crate::brain::options::{BrainOptions, Perception};
use crate::locomotion::TacticsOptions;
use crate::space::ProfileOptions;

/// Makes [`Call`] from the signatures of methods of [`Graph`].
macro_rules! calls {
    ($($method:ident($($name:ident: $type:ty),*);)*) => {
        #[derive(Clone, Copy)]
        #[expect(non_camel_case_types, reason = "each has the name of its method")]
        pub(in crate::api) enum Call<'a> { $($method($($type),*)),* }

        #[derive(Clone, Copy)]
        #[expect(non_camel_case_types, reason = "each has the name of its method")]
        enum Method { $($method),* }
        const METHODS: &[Method] = &[$(Method::$method),*];

        impl<'a> Call<'a> {
            pub(super) fn encode(self, out: &mut Encoder) {
                match self {$(
                    Self::$method($($name),*) => {
                        out.byte(Method::$method as u8);
                        $(Argument::store($name, out);)*
                    }
                )*}
            }

            /// Reads a call and makes it. Gives its name, and what came of it.
            pub(super) fn replay(input: &mut Decoder, graph: &Graph) -> Decoded<(&'static str, Result<()>)> {
                Ok(match METHODS[usize::from(input.choice(METHODS.len() as u8)?)] {$(
                    Method::$method => {
                        $(let $name: <$type as Argument>::Owned = input.value()?;)*
                        (stringify!($method), graph.$method($(Argument::lend(&$name)),*).map(drop))
                    }
                )*})
            }
        }
    };
}

// The order is the format: add at the end.
calls! {
    create_profile(options: &'a ProfileOptions);
    destroy_profile(profile: ProfileId);
    create_agent(profile: ProfileId, options: &'a AgentOptions);
    destroy_agent(agent: AgentId);
    request_move(agent: AgentId, goal: Point);
    request_random_move(agent: AgentId);
    set_speed(agent: AgentId, speed: f32);
    set_handling(agent: AgentId, handling: &'a HandlingOptions);
    stop(agent: AgentId, how: StopKind);
    warp(agent: AgentId, position: Point);
    forget_blocks(agent: AgentId);
    finish_link(agent: AgentId, crossed: bool);
    confine(agent: AgentId, bounds: Option<(Point, Point)>);
    set_mode(agent: AgentId, mode: Mode);
    move_to(agent: AgentId, goal: Point);
    face(agent: AgentId, point: Point);
    approach(agent: AgentId, target: TargetId);
    set_stop_distance(agent: AgentId, distance: f32);
    set_gait_speeds(agent: AgentId, walk: f32, run: f32);
    set_patrol(agent: AgentId, options: &'a PatrolOptions);
    create_waypoints(points: &'a [Point], tag: u64);
    set_waypoints(waypoints: WaypointsId, points: &'a [Point]);
    destroy_waypoints(waypoints: WaypointsId);
    create_target(position: Point, tag: u64);
    move_target(target: TargetId, position: Point);
    destroy_target(target: TargetId);
    set_brain(agent: AgentId, options: Option<&'a BrainOptions>);
    set_brain_targets(agent: AgentId, targets: &'a [TargetId]);
    perceive(agent: AgentId, target: Option<TargetId>, perception: Perception);
    set_brain_state(agent: AgentId, state: BrainState);
    alert(agent: AgentId, position: Point);
    kill(agent: AgentId);
    create_link(options: &'a LinkOptions, stops: &'a [Point]);
    set_link_enabled(link: LinkId, enabled: bool);
    set_link_cost(link: LinkId, cost: Option<f32>);
    destroy_link(link: LinkId);
    create_platform(options: &'a PlatformOptions, stops: &'a [Point]);
    move_platform(platform: PlatformId, position: Point);
    destroy_platform(platform: PlatformId);
    create_obstacle(options: &'a ObstacleOptions);
    move_obstacle(obstacle: ObstacleId, min: Point, max: Point, yaw: f32);
    destroy_obstacle(obstacle: ObstacleId);
    create_area(options: &'a AreaOptions);
    move_area(area: AreaId, min: Point, max: Point, yaw: f32);
    destroy_area(area: AreaId);
    set_profile(agent: AgentId, profile: ProfileId);
    set_tactics(agent: AgentId, options: &'a TacticsOptions);
    keep_distance(agent: AgentId, target: TargetId);
    flee(agent: AgentId, target: TargetId);
}

/// What a method takes, and what that is read back as.
trait Argument<'a> {
    type Owned: Stored;
    fn store(self, out: &mut Encoder);
    fn lend(owned: &'a Self::Owned) -> Self;
}

macro_rules! by_value {
    ($($type:ty),*) => {$(
        impl Argument<'_> for $type {
            type Owned = Self;

            fn store(self, out: &mut Encoder) {
                out.value(&self);
            }

            fn lend(owned: &Self) -> Self {
                *owned
            }
        }
    )*};
}

by_value!(AgentId, AreaId, LinkId, ObstacleId, PlatformId, ProfileId, TargetId, WaypointsId);
by_value!(bool, f32, u64, Point, (Point, Point), BrainState, Mode, Perception, StopKind);

impl<'a, T: Stored> Argument<'a> for &'a T {
    type Owned = T;

    fn store(self, out: &mut Encoder) {
        out.value(self);
    }

    fn lend(owned: &'a T) -> Self {
        owned
    }
}

impl<'a, T: Stored> Argument<'a> for &'a [T] {
    type Owned = Vec<T>;

    fn store(self, out: &mut Encoder) {
        out.list(self);
    }

    fn lend(owned: &'a Vec<T>) -> Self {
        owned
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    type Owned = Option<T::Owned>;

    fn store(self, out: &mut Encoder) {
        out.value(&self.is_some());
        if let Some(argument) = self {
            argument.store(out);
        }
    }

    fn lend(owned: &'a Self::Owned) -> Self {
        owned.as_ref().map(T::lend)
    }
}
