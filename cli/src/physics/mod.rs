//! Real physics for side-view bodies, in rapier. It knows nothing of routes.

mod contacts;
mod motor;
mod world;

pub use self::motor::Motor;
pub use self::world::World;

#[cfg(test)]
mod tests;
