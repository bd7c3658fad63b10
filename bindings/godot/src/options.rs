//! Reads the library's option structs from dictionaries. A key is the name of a field, and a missing one keeps its
//! default.

use godot::prelude::*;
use surefoot::{
    AgentOptions, AreaOptions, BrainOptions, BrainState, Carving, GraphKind, GraphOptions, HandlingOptions,
    LinkKind, LinkOptions, Mode, ObstacleOptions, PatrolOptions, PatrolStrategy, PlatformOptions,
    ProfileOptions, Senses, TacticsOptions, WaypointsId,
};

use crate::graph::Fallible;
use crate::values::id;

/// A value that GDScript can give.
pub trait Setting: Sized {
    fn read(value: &Variant) -> Option<Self>;
}

/// Names the setting if its value is not one that it can have.
pub fn setting<T: Setting>(name: &str, value: &Variant) -> Fallible<T> {
    T::read(value).ok_or_else(|| format!("{name} cannot be {value}").into())
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Setting for $type {
            fn read(value: &Variant) -> Option<Self> {
                value.try_to_relaxed().ok()
            }
        }
    )*};
}

plain!(bool, u8, u32, f32);

impl Setting for u64 {
    fn read(value: &Variant) -> Option<Self> {
        value.try_to().ok().map(i64::cast_unsigned)
    }
}

impl Setting for WaypointsId {
    fn read(value: &Variant) -> Option<Self> {
        value.try_to().ok().map(id)
    }
}

impl<T: Setting> Setting for Option<T> {
    fn read(value: &Variant) -> Option<Self> {
        if value.is_nil() { Some(None) } else { T::read(value).map(Some) }
    }
}

/// A vector, or a table of costs.
impl<const N: usize> Setting for [f32; N] {
    fn read(value: &Variant) -> Option<Self> {
        match value.get_type() {
            VariantType::VECTOR2 => value.to::<Vector2>().to_array().as_slice().try_into().ok(),
            VariantType::VECTOR3 => value.to::<Vector3>().to_array().as_slice().try_into().ok(),
            _ => value.try_to::<PackedFloat32Array>().ok()?.as_slice().try_into().ok(),
        }
    }
}

/// The enums in GDScript have the library's numbers.
macro_rules! choices {
    ($($type:ident { $($variant:ident),* })*) => {$(
        impl Setting for $type {
            fn read(value: &Variant) -> Option<Self> {
                let number: i64 = value.try_to().ok()?;
                [$(Self::$variant),*].into_iter().find(|&it| it as i64 == number)
            }
        }
    )*};
}

choices! {
    BrainState { Idle, Patrol, Alert, Chase, Dead }
    Carving { WhenStill, Always, Never }
    GraphKind { Side, Mesh, TopDown }
    LinkKind { Jump, Fall, Climb, Teleport, Custom }
    Mode { Idle, Patrol, Face, Approach, KeepDistance, Flee }
    PatrolStrategy { Wander, Pace, Waypoints }
    Senses { Ranges, Sight, Game, None }
}

pub trait Options: Default {
    fn set(&mut self, name: &str, value: &Variant) -> Fallible;

    fn read(dictionary: &VarDictionary) -> Fallible<Self> {
        let mut options = Self::default();
        for (name, value) in dictionary.iter_shared() {
            options.set(&name.to_string(), &value)?;
        }
        Ok(options)
    }
}

macro_rules! options {
    ($($type:ident { $($field:ident),* })*) => {$(
        impl Options for $type {
            fn set(&mut self, name: &str, value: &Variant) -> Fallible {
                match name {
                    $(stringify!($field) => self.$field = setting(name, value)?,)*
                    _ => return Err(format!("{} has no {name}", stringify!($type)).into()),
                }
                Ok(())
            }
        }
    )*};
}

options! {
    GraphOptions { kind, units_per_metre, seed, plan_budget, threads }
    ProfileOptions {
        width, height, corner_radius, walk_speed, run_speed, climb_speed, acceleration, air_acceleration, max_slope,
        step_height, jump_height, max_fall, gravity, fall_gravity_scale, terminal_speed, jump_windup, time_step,
        turn_speed, voxel_size, climbs, drops_through, crawls, flies, avoids_solids, air_jumps, wall_jump, dash_speed,
        dash_time, area_costs
    }
    AgentOptions { position, built_in_mover, tag }
    HandlingOptions { avoids, priority, stopping_distance, makes_way, hops_blocks, spacing }
    PatrolOptions { strategy, min_pause, max_pause, radius, waypoints, ping_pong }
    TacticsOptions { min_distance, max_distance, needs_sight, flee_distance }
    BrainOptions { senses, alert_range, chase_range, uses_alert, entry_state, rest_state, chase_mode }
    LinkOptions { kind, both_ways, cost, tag }
    ObstacleOptions { min, max, yaw, carving, standable }
    AreaOptions { min, max, yaw, kind }
    PlatformOptions { position, width, cost }
}
