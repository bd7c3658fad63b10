//! Our side. What is timed goes through the C ABI; setting up goes through Rust.

#![expect(unsafe_code, reason = "it calls the C ABI")]

use surefoot::ffi::*;
use surefoot::{
    AgentId, AgentOptions, Graph, GraphOptions, Id, ObstacleOptions, Point, ProfileId, ProfileOptions,
};

use crate::measure::{Result, require};

fn size<T>() -> u32 {
    size_of::<T>() as u32
}

fn check(status: SurefootStatus) -> Result {
    require(status == SurefootStatus::Ok, || format!("a call failed with {status:?}"))
}

/// A graph with one profile.
pub struct Ours {
    graph: SurefootGraph,
    pub profile: ProfileId,
    points: Vec<SurefootPathPoint>,
    pub bodies: Vec<SurefootBody>,
    pub commands: Vec<SurefootCommand>,
}

impl Ours {
    /// It has yet to be committed.
    pub fn new(options: GraphOptions, profile: &ProfileOptions) -> Result<Self> {
        let mut graph = SurefootGraph::default();
        check(unsafe { surefoot_graph_create(&options.into(), &mut graph) })?;
        let mut ours = Self {
            graph,
            profile: ProfileId::default(),
            points: Vec::new(),
            bodies: Vec::new(),
            commands: Vec::new(),
        };
        ours.profile = ours.with(|graph| graph.create_profile(profile))?;
        Ok(ours)
    }

    pub fn with<R>(&self, work: impl FnOnce(&Graph) -> surefoot::Result<R>) -> Result<R> {
        Ok(lend_graph(self.graph, work).ok_or("the graph is poisoned")??)
    }

    pub fn commit(&self) -> Result {
        check(surefoot_graph_commit(self.graph))
    }

    /// A path, and its points.
    pub fn path(&mut self, from: Point, to: Point) -> (SurefootPath, &[SurefootPathPoint]) {
        // Zero is a value of every field.
        let mut path: SurefootPath = unsafe { std::mem::zeroed() };
        self.points.resize(1 << 14, unsafe { std::mem::zeroed() });
        let (profile, room) = (SurefootProfile { id: self.profile.to_bits() }, self.points.len() as u32);
        let (points, sizes) =
            (self.points.as_mut_ptr(), [size::<SurefootPathPoint>(), size::<SurefootPath>()]);
        let status = unsafe {
            surefoot_graph_find_path(
                self.graph,
                profile,
                from.into(),
                to.into(),
                points,
                room,
                sizes[0],
                &mut path,
                sizes[1],
            )
        };
        assert_eq!(status, SurefootStatus::Ok);
        (path, &self.points[..path.point_count as usize])
    }

    pub fn create_obstacle(&self, options: ObstacleOptions) -> Result<SurefootObstacle> {
        let mut obstacle = SurefootObstacle::default();
        check(unsafe { surefoot_obstacle_create(self.graph, &options.into(), &mut obstacle) })?;
        Ok(obstacle)
    }

    pub fn destroy_obstacle(&self, obstacle: SurefootObstacle) -> Result {
        check(surefoot_obstacle_destroy(self.graph, obstacle))
    }

    pub fn add_agent(&mut self, position: Point, built_in_mover: bool) -> Result<AgentId> {
        let options = AgentOptions { position, built_in_mover, ..Default::default() };
        let agent = self.with(|graph| graph.create_agent(self.profile, &options))?;
        let blank = unsafe { std::mem::zeroed() };
        self.bodies.push(SurefootBody {
            agent: SurefootAgent { id: agent.to_bits() },
            position: position.into(),
            grounded: 1,
            ..blank
        });
        self.commands.push(unsafe { std::mem::zeroed() });
        Ok(agent)
    }

    pub fn step(&mut self, dt: f32) -> Result {
        let (count, sizes) = (self.bodies.len() as u32, [size::<SurefootBody>(), size::<SurefootCommand>()]);
        // Called by its address, so that it is not inlined and a profiler can find it.
        let step =
            std::hint::black_box(surefoot_graph_step as unsafe extern "C" fn(_, _, _, _, _, _, _) -> _);
        check(unsafe {
            step(self.graph, self.bodies.as_ptr(), count, sizes[0], dt, self.commands.as_mut_ptr(), sizes[1])
        })
    }

    /// A step of agents that the built-in mover carries.
    pub fn carry(&mut self, dt: f32) -> Result {
        self.step(dt)?;
        self.bodies
            .iter_mut()
            .zip(&self.commands)
            .for_each(|(body, command)| body.position = command.position);
        Ok(())
    }

    /// `bytes` must have room. Gives the size.
    pub fn snapshot(&self, bytes: &mut [u8]) -> Result<usize> {
        let mut count = 0;
        check(unsafe {
            surefoot_graph_snapshot(self.graph, bytes.as_mut_ptr(), bytes.len() as u32, &mut count)
        })?;
        Ok(count as usize)
    }

    pub fn restore(&self, bytes: &[u8]) -> Result {
        check(unsafe { surefoot_graph_restore(self.graph, bytes.as_ptr(), bytes.len() as u32) })
    }

    pub fn positions(&self) -> Vec<Point> {
        self.bodies.iter().map(|body| body.position.into()).collect()
    }
}

impl Drop for Ours {
    fn drop(&mut self) {
        surefoot_graph_destroy(self.graph);
    }
}
