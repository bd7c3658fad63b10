//! The registries of graphs and planners, and the guard that every export runs in.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, RwLock};

use super::failure::{Failure, Result};
use super::{SurefootGraph, SurefootPlanner, SurefootStatus};
use crate::base::ids::sealed::Named;
use crate::base::slots::Slots;
use crate::{Graph, Id, Planner};

static GRAPHS: Registry<SurefootGraph, Graph> = Registry::new();
pub(super) static PLANNERS: Registry<SurefootPlanner, Mutex<Planner>> = Registry::new();

/// A call holds its own reference to an entry, so an object that another thread destroys outlives the call,
/// and the registry is never locked while an object works or is dropped.
pub(super) struct Registry<H, T>(RwLock<Slots<H, Arc<Entry<T>>>>);

struct Entry<T> {
    object: T,
    /// The message of the panic that may have left the object half changed.
    poison: OnceLock<String>,
}

macro_rules! registered {
    ($($handle:ident $noun:literal)*) => {$(
        impl Named for $handle {
            const NOUN: &'static str = $noun;
        }

        impl Id for $handle {
            fn to_bits(self) -> u64 {
                self.id
            }

            fn from_bits(id: u64) -> Self {
                Self { id }
            }
        }
    )*};
}

registered! {
    SurefootGraph "graph"
    SurefootPlanner "planner"
}

impl<H: Id, T> Registry<H, T> {
    const fn new() -> Self {
        Self(RwLock::new(Slots::new()))
    }

    pub fn register(&self, object: T) -> Result<H> {
        let entry = Arc::new(Entry { object, poison: OnceLock::new() });
        Ok(self.0.write().insert(0, entry)?)
    }

    pub fn destroy(&self, handle: H) -> Result {
        self.take(handle).map(drop)
    }

    fn take(&self, handle: H) -> Result<Arc<Entry<T>>> {
        Ok(self.0.write().remove(handle)?)
    }

    fn take_all(&self) -> Slots<H, Arc<Entry<T>>> {
        std::mem::take(&mut *self.0.write())
    }

    /// [`guard`], for an export that works on one object. A panic poisons that object.
    fn with(&self, handle: H, call: impl FnOnce(&T) -> Result) -> SurefootStatus {
        guard(|| {
            let entry = Arc::clone(self.0.read().get(handle)?);
            if let Some(cause) = entry.poison.get() {
                return Err(poisoned(H::NOUN, cause));
            }
            catch_unwind(AssertUnwindSafe(|| call(&entry.object))).unwrap_or_else(|panic| {
                Err(poisoned(H::NOUN, entry.poison.get_or_init(|| text_of(&*panic).to_owned())))
            })
        })
    }
}

pub(super) fn register(graph: Graph) -> Result<SurefootGraph> {
    GRAPHS.register(graph)
}

/// A bake on another thread would keep the graph alive for nobody, so it is cancelled.
pub(super) fn destroy(graph: SurefootGraph) -> Result {
    GRAPHS.take(graph).map(|entry| _ = entry.object.cancel_bake())
}

pub(super) fn destroy_all() {
    GRAPHS.take_all().iter().for_each(|(_, entry)| _ = entry.object.cancel_bake());
    PLANNERS.take_all();
}

/// Counts the planners, the graphs and the objects in them. A poisoned graph is not looked into.
pub(super) fn live_objects() -> u64 {
    let planners = PLANNERS.0.read().len();
    let graphs: Vec<_> = GRAPHS.0.read().iter().map(|(_, entry)| Arc::clone(entry)).collect();
    let sound = graphs.iter().filter(|entry| entry.poison.get().is_none());
    (planners + graphs.len() + sound.map(|entry| entry.object.object_count()).sum::<usize>()) as u64
}

/// Runs the body of an export, and turns a failure or a panic into a status and a message.
pub(super) fn guard(call: impl FnOnce() -> Result) -> SurefootStatus {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        Err(Failure::new(SurefootStatus::Panicked, format!("a bug in Surefoot: {}", text_of(&*panic))))
    });
    result.map_or_else(Failure::report, |()| SurefootStatus::Ok)
}

pub(super) fn with_graph(graph: SurefootGraph, call: impl FnOnce(&Graph) -> Result) -> SurefootStatus {
    GRAPHS.with(graph, call)
}

pub(super) fn with_planner(
    planner: SurefootPlanner,
    call: impl FnOnce(&mut Planner) -> Result,
) -> SurefootStatus {
    PLANNERS.with(planner, |planner| call(&mut planner.lock()))
}

#[cold]
fn poisoned(noun: &str, cause: &str) -> Failure {
    let message =
        format!("a bug in Surefoot has poisoned this {noun}; destroy it and create another: {cause}");
    Failure::new(SurefootStatus::Panicked, message)
}

fn text_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic with no message")
}

#[cfg(test)]
mod tests {
    use super::super::failure::last_message;
    use super::super::{surefoot_graph_commit, surefoot_graph_destroy};
    use super::*;

    fn new_graph() -> SurefootGraph {
        register(Graph::new(&Default::default()).unwrap()).ok().unwrap()
    }

    #[test]
    fn a_panic_poisons_its_graph_alone_and_keeps_its_message() {
        let (broken, other) = (new_graph(), new_graph());
        let status = with_graph(broken, |_| panic!("span {} has no end", broken.id));
        assert_eq!(status, SurefootStatus::Panicked);

        assert_eq!(surefoot_graph_commit(SurefootGraph::default()), SurefootStatus::InvalidHandle);
        assert_eq!(surefoot_graph_commit(broken), SurefootStatus::Panicked);
        assert!(last_message().ends_with("has no end"), "{}", last_message());
        assert_eq!(surefoot_graph_commit(other), SurefootStatus::Ok);
        assert_eq!(surefoot_graph_destroy(broken), SurefootStatus::Ok);
    }

    #[test]
    fn a_panic_poisons_its_planner_alone() {
        let [broken, other] = [(); 2].map(|()| PLANNERS.register(Mutex::default()).ok().unwrap());
        assert_eq!(with_planner(broken, |_| panic!("a state has no number")), SurefootStatus::Panicked);
        assert_eq!(with_planner(broken, |_| Ok(())), SurefootStatus::Panicked);
        assert!(last_message().contains("poisoned this planner"), "{}", last_message());
        assert_eq!(with_planner(other, |_| Ok(())), SurefootStatus::Ok);
        assert!(PLANNERS.destroy(broken).is_ok());
    }

    #[test]
    fn a_panic_outside_any_graph_is_caught() {
        assert_eq!(guard(|| panic!("no graph yet")), SurefootStatus::Panicked);
        assert_eq!(last_message(), "a bug in Surefoot: no graph yet");
    }
}
