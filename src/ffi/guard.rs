//! The registry of graphs, and the guard that every export runs in.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;

use super::failure::{Failure, Result};
use super::{SurefootGraph, SurefootStatus};
use crate::base::ids::sealed::Named;
use crate::base::slots::Slots;
use crate::{Graph, Id};

/// A call holds its own reference to an entry, so a graph that another thread destroys outlives the call,
/// and the registry is never locked while a graph works or is dropped.
static GRAPHS: RwLock<Slots<SurefootGraph, Arc<Entry>>> = RwLock::new(Slots::new());

struct Entry {
    graph: Graph,
    /// The message of the panic that may have left the graph half changed.
    poison: OnceLock<String>,
}

impl Named for SurefootGraph {
    const NOUN: &'static str = "graph";
}

impl Id for SurefootGraph {
    fn to_bits(self) -> u64 {
        self.id
    }

    fn from_bits(id: u64) -> Self {
        Self { id }
    }
}

pub(super) fn register(graph: Graph) -> Result<SurefootGraph> {
    let entry = Arc::new(Entry { graph, poison: OnceLock::new() });
    Ok(GRAPHS.write().insert(0, entry)?)
}

pub(super) fn destroy(graph: SurefootGraph) -> Result {
    let _entry = GRAPHS.write().remove(graph)?;
    Ok(())
}

pub(super) fn destroy_all() {
    let _entries = std::mem::take(&mut *GRAPHS.write());
}

/// Counts the graphs and the objects in them. A poisoned graph is not looked into.
pub(super) fn live_objects() -> u64 {
    let entries: Vec<_> = GRAPHS.read().iter().map(|(_, entry)| Arc::clone(entry)).collect();
    let sound = entries.iter().filter(|entry| entry.poison.get().is_none());
    (entries.len() + sound.map(|entry| entry.graph.object_count()).sum::<usize>()) as u64
}

/// Runs the body of an export, and turns a failure or a panic into a status and a message.
pub(super) fn guard(call: impl FnOnce() -> Result) -> SurefootStatus {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        Err(Failure::new(SurefootStatus::Panicked, format!("a bug in Surefoot: {}", text_of(&*panic))))
    });
    result.map_or_else(Failure::report, |()| SurefootStatus::Ok)
}

/// [`guard`], for an export that works on a graph. A panic poisons that graph.
pub(super) fn with_graph(graph: SurefootGraph, call: impl FnOnce(&Graph) -> Result) -> SurefootStatus {
    guard(|| {
        let entry = Arc::clone(GRAPHS.read().get(graph)?);
        if let Some(cause) = entry.poison.get() {
            return Err(poisoned(cause));
        }
        catch_unwind(AssertUnwindSafe(|| call(&entry.graph)))
            .unwrap_or_else(|panic| Err(poisoned(entry.poison.get_or_init(|| text_of(&*panic).to_owned()))))
    })
}

#[cold]
fn poisoned(cause: &str) -> Failure {
    let message =
        format!("a bug in Surefoot has poisoned this graph; destroy it and create another: {cause}");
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
    fn a_panic_outside_any_graph_is_caught() {
        assert_eq!(guard(|| panic!("no graph yet")), SurefootStatus::Panicked);
        assert_eq!(last_message(), "a bug in Surefoot: no graph yet");
    }
}
