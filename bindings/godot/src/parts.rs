//! What is placed in a level with no bake: links, obstacles, areas, platforms, targets and waypoints.

use godot::prelude::*;
use surefoot::{AreaOptions, LinkOptions, ObstacleOptions, PlatformOptions};

use crate::graph::SurefootGraph;
use crate::options::Options;
use crate::values::{id, number, points};

#[godot_api(secondary)]
impl SurefootGraph {
    #[func]
    fn create_link(&self, options: VarDictionary, stops: PackedVector3Array) -> i64 {
        self.attempt(|graph| Ok(number(graph.create_link(&LinkOptions::read(&options)?, &points(&stops))?)))
    }

    #[func]
    fn create_obstacle(&self, options: VarDictionary) -> i64 {
        self.attempt(|graph| Ok(number(graph.create_obstacle(&ObstacleOptions::read(&options)?)?)))
    }

    #[func]
    fn move_obstacle(&self, obstacle: i64, min: Vector3, max: Vector3, yaw: f32) {
        self.attempt(|graph| Ok(graph.move_obstacle(id(obstacle), min.to_array(), max.to_array(), yaw)?));
    }

    #[func]
    fn create_area(&self, options: VarDictionary) -> i64 {
        self.attempt(|graph| Ok(number(graph.create_area(&AreaOptions::read(&options)?)?)))
    }

    #[func]
    fn move_area(&self, area: i64, min: Vector3, max: Vector3, yaw: f32) {
        self.attempt(|graph| Ok(graph.move_area(id(area), min.to_array(), max.to_array(), yaw)?));
    }

    #[func]
    fn create_platform(&self, options: VarDictionary, stops: PackedVector3Array) -> i64 {
        self.attempt(|graph| {
            Ok(number(graph.create_platform(&PlatformOptions::read(&options)?, &points(&stops))?))
        })
    }

    #[func]
    fn move_platform(&self, platform: i64, position: Vector3) {
        self.attempt(|graph| Ok(graph.move_platform(id(platform), position.to_array())?));
    }

    #[func]
    fn create_target(&self, position: Vector3) -> i64 {
        self.attempt(|graph| Ok(number(graph.create_target(position.to_array(), 0)?)))
    }

    #[func]
    fn move_target(&self, target: i64, position: Vector3) {
        self.attempt(|graph| Ok(graph.move_target(id(target), position.to_array())?));
    }

    #[func]
    fn create_waypoints(&self, waypoints: PackedVector3Array) -> i64 {
        self.attempt(|graph| Ok(number(graph.create_waypoints(&points(&waypoints), 0)?)))
    }

    #[func]
    fn set_waypoints(&self, list: i64, waypoints: PackedVector3Array) {
        self.attempt(|graph| Ok(graph.set_waypoints(id(list), &points(&waypoints))?));
    }
}
