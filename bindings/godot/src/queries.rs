//! Paths and places.

use godot::prelude::*;
use surefoot::{Path, PathKind};

use crate::graph::SurefootGraph;
use crate::values::{id, vector, vector_or_inf};

fn positions(path: &Path) -> PackedVector3Array {
    let points: Vec<_> = path.points.iter().map(|point| vector(point.position)).collect();
    points.as_slice().into()
}

#[godot_api(secondary)]
impl SurefootGraph {
    #[func]
    fn find_path(&self, profile: i64, from: Vector3, to: Vector3) -> PackedVector3Array {
        let mut path = self.path.borrow_mut();
        self.attempt(|graph| {
            graph.find_path(id(profile), from.to_array(), to.to_array(), &mut path)?;
            Ok(positions(&path))
        })
    }

    /// The cost of a complete path, or infinity.
    #[func]
    fn path_cost(&self, profile: i64, from: Vector3, to: Vector3) -> f32 {
        let mut path = self.path.borrow_mut();
        let cost = self.attempt(|graph| {
            graph.find_path(id(profile), from.to_array(), to.to_array(), &mut path)?;
            Ok((path.kind == PathKind::Complete).then_some(path.cost))
        });
        cost.unwrap_or(f32::INFINITY)
    }

    #[func]
    fn agent_route(&self, agent: i64) -> PackedVector3Array {
        let mut path = self.path.borrow_mut();
        self.attempt(|graph| {
            graph.agent_route(id(agent), &mut path)?;
            Ok(positions(&path))
        })
    }

    #[func]
    fn can_reach(&self, profile: i64, from: Vector3, to: Vector3) -> bool {
        self.attempt(|graph| Ok(graph.can_reach(id(profile), from.to_array(), to.to_array())?))
    }

    #[func]
    fn closest_reachable(&self, profile: i64, from: Vector3, to: Vector3) -> Vector3 {
        vector_or_inf(
            self.attempt(|graph| Ok(graph.closest_reachable(id(profile), from.to_array(), to.to_array())?)),
        )
    }

    #[func]
    fn standable_point(&self, profile: i64, position: Vector3) -> Vector3 {
        vector_or_inf(self.attempt(|graph| Ok(graph.standable_point(id(profile), position.to_array())?)))
    }

    #[func]
    fn line_of_sight(&self, from: Vector3, to: Vector3) -> bool {
        self.attempt(|graph| Ok(graph.line_of_sight(from.to_array(), to.to_array())?))
    }
}
