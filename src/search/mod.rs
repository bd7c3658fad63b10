//! A*, landmarks and reachability over a plain directed graph. Nothing here knows of geometry.

mod astar;
mod components;
mod digraph;
mod landmarks;
mod queue;
mod ranks;
mod reach;
mod survey;
mod tree;

pub(crate) use astar::{Search, Terminal};
pub(crate) use digraph::Digraph;
pub(crate) use landmarks::Landmarks;
pub(crate) use queue::Queue;
pub(crate) use ranks::{rank_after, rank_nodes};
pub(crate) use reach::{Direction, Labels, Reached};
pub(crate) use tree::Tree;
