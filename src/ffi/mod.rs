//! The C ABI: the only unsafe code, and no logic.
//!
//! The doc comments in `types` and `exports` become `include/surefoot.h`, so they are written for C.
//!
//! # Safety
//!
//! Every unsafe export has the same contract: a pointer is null, or valid for the count and size passed
//! with it until the call returns. Null pointers, handles, counts and enums are all checked.

#![allow(unsafe_code)]

mod exports;
mod failure;
mod guard;
mod input;
mod output;
mod scratch;
mod types;

pub use exports::*;
pub use types::*;

/// Lends the graph behind a handle, so that the benchmark can set up in Rust what it times through C.
pub fn lend_graph<R>(graph: SurefootGraph, work: impl FnOnce(&crate::Graph) -> R) -> Option<R> {
    let mut result = None;
    guard::with_graph(graph, |graph| {
        result = Some(work(graph));
        Ok(())
    });
    result
}
