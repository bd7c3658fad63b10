//! The class, its errors and its lifetime.

use std::cell::RefCell;
use std::error::Error;
use std::sync::Arc;

use godot::prelude::*;
use surefoot::{Axes, Graph, GraphKind, GraphOptions, Object, Path, RecordingOptions};

use crate::baking::Bake;
use crate::options::Options;
use crate::values::{id, number};

pub type Fallible<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// The library's graph, which a SurefootLevel owns. Games use the nodes, and this class may change in any release.
///
/// Its methods are those of the Rust API. Objects are ids, options are dictionaries, and a 2D point has a z of zero.
/// A refused call changes nothing, returns zero or an empty value, and leaves its message for `take_error`.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct SurefootGraph {
    pub graph: Arc<Graph>,
    pub bake: Option<Bake>,
    /// Kept, so that a query allocates only its answer.
    pub path: RefCell<Path>,
    error: RefCell<Option<String>>,
}

#[godot_api]
impl SurefootGraph {
    /// A new graph, or the message with which the options are refused.
    #[func]
    fn create(options: VarDictionary) -> Variant {
        let graph = GraphOptions::read(&options).and_then(|options| {
            let axes = if options.kind == GraphKind::Mesh { Axes::YUp } else { Axes::YDown };
            Ok(Arc::new(Graph::new(&GraphOptions { axes, ..options })?))
        });
        match graph {
            Ok(graph) => {
                let (path, error) = Default::default();
                Gd::from_object(Self { graph, bake: None, path, error }).to_variant()
            }
            Err(error) => error.to_string().to_variant(),
        }
    }

    /// The message of the first call that was refused since this was last called, or an empty string.
    #[func]
    fn take_error(&self) -> GString {
        self.error.take().as_deref().map(GString::from).unwrap_or_default()
    }

    /// Every agent, link, obstacle, area, platform, list of waypoints and target.
    #[func]
    fn objects(&self) -> PackedInt64Array {
        let placed = self.graph.objects().into_iter().filter_map(|(object, _)| match object {
            Object::Link(it) => Some(number(it)),
            Object::Obstacle(it) => Some(number(it)),
            Object::Area(it) => Some(number(it)),
            Object::Platform(it) => Some(number(it)),
            Object::Waypoints(it) => Some(number(it)),
            Object::Target(it) => Some(number(it)),
            _ => None,
        });
        self.graph.agents().into_iter().map(|it| number(it.agent)).chain(placed).collect()
    }

    /// Destroys one of the `objects`.
    #[func]
    fn destroy(&self, object: i64) {
        // An id is unique across kinds, so only the call for its own kind takes it.
        self.attempt(|graph| {
            (graph.destroy_agent(id(object)))
                .or_else(|_| graph.destroy_link(id(object)))
                .or_else(|_| graph.destroy_obstacle(id(object)))
                .or_else(|_| graph.destroy_area(id(object)))
                .or_else(|_| graph.destroy_platform(id(object)))
                .or_else(|_| graph.destroy_waypoints(id(object)))
                .or_else(|_| graph.destroy_target(id(object)))
                .map_err(|_| format!("the graph has no object {object}").into())
        });
    }

    #[func]
    fn snapshot(&self) -> PackedByteArray {
        let mut bytes = Vec::new();
        self.attempt(|graph| Ok(graph.snapshot(&mut bytes)?));
        bytes.into()
    }

    #[func]
    fn restore(&self, bytes: PackedByteArray) -> bool {
        self.attempt(|graph| Ok(graph.restore(bytes.as_slice()).map(|()| true)?))
    }

    #[func]
    fn start_recording(&self, seconds: f32) {
        self.attempt(|graph| Ok(graph.start_recording(&RecordingOptions { seconds, ..Default::default() })?));
    }

    #[func]
    fn stop_recording(&self) {
        self.graph.stop_recording();
    }

    #[func]
    fn recording(&self) -> PackedByteArray {
        self.attempt(|graph| Ok(graph.recording()?.into()))
    }
}

impl SurefootGraph {
    /// Gives the call's result, or keeps its error and gives the default.
    pub fn attempt<T: Default>(&self, call: impl FnOnce(&Graph) -> Fallible<T>) -> T {
        call(&self.graph).unwrap_or_else(|error| {
            self.error.borrow_mut().get_or_insert_with(|| error.to_string());
            T::default()
        })
    }
}
