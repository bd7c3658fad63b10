//! A plain directed graph, and what is asked of one. Nothing here knows of geometry.

mod components;
mod digraph;
mod queue;
mod ranks;
mod sets;

pub(crate) use components::strong_components;
pub(crate) use digraph::Digraph;
pub(crate) use queue::Queue;
pub(crate) use ranks::{Terminal, rank_after, rank_nodes};
pub(crate) use sets::Sets;
