//! Bakes on another thread, and saved bakes.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use godot::prelude::*;
use surefoot::{Graph, ProfileId, ProfileOptions};

use crate::graph::{Fallible, SurefootGraph};
use crate::options::Options;
use crate::values::{id, number};

/// What became of the commit, and of each new profile.
type Baked = (Fallible, Vec<Fallible<ProfileId>>);

/// A commit and some new profiles, on a thread that ends before this is dropped.
pub struct Bake {
    graph: Arc<Graph>,
    thread: Option<JoinHandle<Baked>>,
}

impl Bake {
    fn start(graph: &Arc<Graph>, profiles: Vec<Fallible<ProfileOptions>>) -> Fallible<Self> {
        let shared = graph.clone();
        let thread = thread::Builder::new().name("Surefoot bake".into()).spawn(move || {
            let committed = shared.commit().map_err(Into::into);
            let create = |options: Fallible<_>| Ok(shared.create_profile(&options?)?);
            (committed, profiles.into_iter().map(create).collect())
        })?;
        Ok(Self { graph: graph.clone(), thread: Some(thread) })
    }

    fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    fn wait(mut self) -> Option<Baked> {
        self.thread.take()?.join().ok()
    }
}

impl Drop for Bake {
    /// Godot may unload the library next, so the thread cannot be left to run.
    fn drop(&mut self) {
        while self.is_running() {
            self.graph.cancel_bake();
            thread::sleep(Duration::from_millis(1));
        }
        _ = self.thread.take().map(JoinHandle::join);
    }
}

#[godot_api(secondary)]
impl SurefootGraph {
    /// Starts to commit the geometry, and to create a profile from each of these options.
    #[func]
    fn start_bake(&mut self, profiles: Array<VarDictionary>) {
        let profiles = profiles.iter_shared().map(|options| ProfileOptions::read(&options)).collect();
        self.bake = self.attempt(|_| Bake::start(&self.graph, profiles).map(Some));
    }

    #[func]
    fn is_bake_running(&self) -> bool {
        self.bake.as_ref().is_some_and(Bake::is_running)
    }

    /// Waits for the bake. Gives the id of each of its profiles, or the message with which that was refused.
    #[func]
    fn finish_bake(&mut self) -> VarArray {
        let baked = self.bake.take().and_then(Bake::wait);
        let (committed, profiles) = baked.unwrap_or_else(|| (Err("the bake failed".into()), Vec::new()));
        self.attempt(|_| committed);
        let answer = |profile: Fallible<ProfileId>| match profile {
            Ok(profile) => number(profile).to_variant(),
            Err(error) => error.to_string().to_variant(),
        };
        profiles.into_iter().map(answer).collect()
    }

    /// Destroys a profile unless an agent uses it, and says whether it did.
    #[func]
    fn release_profile(&self, profile: i64) -> bool {
        self.graph.destroy_profile(id(profile)).is_ok()
    }

    #[func]
    fn save(&self) -> PackedByteArray {
        self.attempt(|graph| Ok(graph.save()?.into()))
    }

    #[func]
    fn add_saved_bakes(&self, bytes: PackedByteArray) {
        self.attempt(|graph| Ok(graph.add_saved_bakes(None, bytes.as_slice())?));
    }
}
