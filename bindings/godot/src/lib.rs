//! The native half of the Godot addon: the library's [`surefoot::Graph`] as a Godot class. The nodes that a game uses
//! are the GDScript in `project/addons/surefoot`.
//!
//! It names no engine class but `RefCounted`, so gdext is built with its smallest set of bindings.

mod agents;
mod baking;
mod drawing;
mod events;
mod geometry;
mod graph;
mod options;
mod parts;
mod queries;
mod step;
mod values;

use godot::prelude::{ExtensionLibrary, gdextension};

struct Surefoot;

#[expect(unsafe_code, reason = "gdext's entry point is an unsafe trait")]
mod entry {
    use super::{ExtensionLibrary, Surefoot, gdextension};

    #[gdextension(entry_symbol = surefoot_godot_init)]
    unsafe impl ExtensionLibrary for Surefoot {}
}
