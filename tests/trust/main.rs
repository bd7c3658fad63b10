//! What lets a game trust the library: saved graphs, the same results everywhere, and surviving any input.

mod drivers;
mod edits;
mod golden;
mod heap;
mod levels;
mod limits;
mod long_run;
mod plans;
mod recordings;
mod saved;
mod seeded;
mod snapshots;
mod threads;
