//! Agents: their settings, orders and status.

use godot::prelude::*;
use surefoot::{AgentOptions, BrainOptions, HandlingOptions, PatrolOptions, StopKind, TacticsOptions};

use crate::graph::SurefootGraph;
use crate::options::{Options, setting};
use crate::values::{id, number, vector, vector_or_inf};

#[godot_api(secondary)]
impl SurefootGraph {
    #[func]
    fn create_agent(&self, profile: i64, options: VarDictionary) -> i64 {
        self.attempt(|graph| Ok(number(graph.create_agent(id(profile), &AgentOptions::read(&options)?)?)))
    }

    #[func]
    fn set_profile(&self, agent: i64, profile: i64) {
        self.attempt(|graph| Ok(graph.set_profile(id(agent), id(profile))?));
    }

    #[func]
    fn set_handling(&self, agent: i64, options: VarDictionary) {
        self.attempt(|graph| Ok(graph.set_handling(id(agent), &HandlingOptions::read(&options)?)?));
    }

    #[func]
    fn set_patrol(&self, agent: i64, options: VarDictionary) {
        self.attempt(|graph| Ok(graph.set_patrol(id(agent), &PatrolOptions::read(&options)?)?));
    }

    #[func]
    fn set_tactics(&self, agent: i64, options: VarDictionary) {
        self.attempt(|graph| Ok(graph.set_tactics(id(agent), &TacticsOptions::read(&options)?)?));
    }

    /// With empty options, it has no brain.
    #[func]
    fn set_brain(&self, agent: i64, options: VarDictionary) {
        self.attempt(|graph| {
            let brain = BrainOptions::read(&options)?;
            Ok(graph.set_brain(id(agent), (!options.is_empty()).then_some(&brain))?)
        });
    }

    #[func]
    fn set_brain_targets(&self, agent: i64, targets: PackedInt64Array) {
        let targets: Vec<_> = targets.as_slice().iter().copied().map(id).collect();
        self.attempt(|graph| Ok(graph.set_brain_targets(id(agent), &targets)?));
    }

    #[func]
    fn set_stop_distance(&self, agent: i64, distance: f32) {
        self.attempt(|graph| Ok(graph.set_stop_distance(id(agent), distance)?));
    }

    /// `run` is also the pace of a move to a point.
    #[func]
    fn set_speeds(&self, agent: i64, walk: f32, run: f32) {
        self.attempt(|graph| {
            graph.set_gait_speeds(id(agent), walk, run)?;
            Ok(graph.set_speed(id(agent), run)?)
        });
    }

    #[func]
    fn request_move(&self, agent: i64, goal: Vector3) {
        self.attempt(|graph| Ok(graph.request_move(id(agent), goal.to_array())?));
    }

    #[func]
    fn set_mode(&self, agent: i64, mode: Variant) {
        self.attempt(|graph| Ok(graph.set_mode(id(agent), setting("mode", &mode)?)?));
    }

    #[func]
    fn face(&self, agent: i64, point: Vector3) {
        self.attempt(|graph| Ok(graph.face(id(agent), point.to_array())?));
    }

    #[func]
    fn approach(&self, agent: i64, target: i64) {
        self.attempt(|graph| Ok(graph.approach(id(agent), id(target))?));
    }

    #[func]
    fn keep_distance(&self, agent: i64, target: i64) {
        self.attempt(|graph| Ok(graph.keep_distance(id(agent), id(target))?));
    }

    #[func]
    fn flee(&self, agent: i64, target: i64) {
        self.attempt(|graph| Ok(graph.flee(id(agent), id(target))?));
    }

    #[func]
    fn stop(&self, agent: i64) {
        self.attempt(|graph| Ok(graph.stop(id(agent), StopKind::Safe)?));
    }

    #[func]
    fn warp(&self, agent: i64, position: Vector3) {
        self.attempt(|graph| Ok(graph.warp(id(agent), position.to_array())?));
    }

    #[func]
    fn finish_link(&self, agent: i64, crossed: bool) {
        self.attempt(|graph| Ok(graph.finish_link(id(agent), crossed)?));
    }

    #[func]
    fn alert(&self, agent: i64, position: Vector3) {
        self.attempt(|graph| Ok(graph.alert(id(agent), position.to_array())?));
    }

    #[func]
    fn kill(&self, agent: i64) {
        self.attempt(|graph| Ok(graph.kill(id(agent))?));
    }

    #[func]
    fn is_moving(&self, agent: i64) -> bool {
        self.attempt(|graph| Ok(graph.agent_status(id(agent))?.is_moving))
    }

    #[func]
    fn agent_status(&self, agent: i64) -> VarDictionary {
        self.attempt(|graph| {
            let status = graph.agent_status(id(agent))?;
            let mut answer = VarDictionary::new();
            answer.set("last_move_obstructed", status.last_move_obstructed);
            answer.set("remaining_cost", status.remaining_cost);
            answer.set("link_end", vector_or_inf(status.link.map(|link| link.to)));
            answer.set("facing", vector(status.facing));
            answer.set("brain_state", status.brain_state.unwrap_or_default() as i64);
            answer.set("target", status.target.map_or(0, number));
            Ok(answer)
        })
    }
}
