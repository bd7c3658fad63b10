//! What a game's movement code does: it turns commands into a body's velocity.

use glam::Vec2;
use surefoot::{Action, Command, ProfileOptions};

use super::contacts::Matter;
use super::world::{BodyId, Ground, World};
use crate::shapes::flat;

/// A body that rises from a floor faster than this, in m/s, is passing it and has not landed.
const LEAVING_SPEED: f32 = 0.1;
/// A slope this many degrees over a profile's limit still counts as ground.
const SLOPE_MARGIN: f32 = 1.0;

/// One body in the [`World`], and the state of the code that moves it.
pub struct Motor {
    body: BodyId,
    profile: ProfileOptions,
    ground: Option<Ground>,
    /// The velocity of the ground in the last step.
    carried: Vec2,
    grip: Grip,
}

/// What the last command left the body doing.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Free,
    /// Told to stop, and not yet driven again.
    Stopping,
    /// On a ladder or a wall.
    Clinging,
    /// Thrown by a knock-back, and left to the physics while it is held.
    Thrown,
}

impl Motor {
    pub fn new(world: &mut World, feet: Vec2, profile: &ProfileOptions) -> Self {
        let body = world.add_body(feet, Vec2::new(profile.width, profile.height));
        Self { body, profile: profile.clone(), ground: None, carried: Vec2::ZERO, grip: Grip::Free }
    }

    pub fn feet(&self, world: &World) -> Vec2 {
        world.feet(self.body)
    }

    pub fn velocity(&self, world: &World) -> Vec2 {
        world.velocity(self.body)
    }

    /// The velocity of what it stands on, if it stands.
    pub fn ground_velocity(&self) -> Option<Vec2> {
        self.ground.map(|_| self.carried)
    }

    /// Looks for the ground. Call it between steps, before the platforms are steered again.
    pub fn sense(&mut self, world: &World) {
        let least_rise = (self.profile.max_slope + SLOPE_MARGIN).to_radians().cos();
        let found = world.ground(self.body, least_rise);
        let carried = world.ground_velocity(found);
        let leaving = |ground: &Ground| (self.velocity(world) - carried).dot(ground.normal) > LEAVING_SPEED;
        // One that has not jumped stays grounded over the top of a slope, though it is still going up.
        self.ground = found.filter(|ground| self.ground.is_some() || !leaving(ground));
        self.carried = if self.ground.is_some() { carried } else { Vec2::ZERO };
    }

    /// Puts the body here, at rest.
    pub fn place(&mut self, world: &mut World, feet: Vec2) {
        world.place(self.body, feet);
        self.let_go(world, Vec2::ZERO, Grip::Free);
    }

    /// Knocks the body back.
    pub fn throw(&mut self, world: &mut World, velocity: Vec2) {
        self.let_go(world, velocity, Grip::Thrown);
    }

    fn let_go(&mut self, world: &mut World, velocity: Vec2, grip: Grip) {
        world.launch(self.body, velocity, Matter::Body);
        (self.ground, self.carried, self.grip) = (None, Vec2::ZERO, grip);
    }

    /// Moves the body through everything in this step, as a game's own link might.
    pub fn carry(&mut self, world: &mut World, velocity: Vec2) {
        world.launch(self.body, velocity, Matter::Ghost);
        (self.ground, self.grip) = (None, Grip::Stopping);
    }

    /// Moves the body in a step in which the game holds it.
    pub fn hold(&mut self, world: &mut World) {
        let own = self.velocity(world) - self.carried;
        let velocity = match self.grip {
            Grip::Thrown if self.profile.flies => own,
            Grip::Thrown => self.run(world, own.x, Vec2::ZERO),
            Grip::Clinging => return world.launch(self.body, Vec2::ZERO, Matter::PassingBody),
            _ if self.profile.flies => Vec2::ZERO,
            _ => self.run(world, 0.0, Vec2::ZERO),
        };
        world.launch(self.body, velocity, self.matter(false));
    }

    /// Moves the body as a command says.
    pub fn obey(&mut self, world: &mut World, command: &Command) {
        self.grip = match self.grip {
            _ if command.action == Action::Climb => Grip::Clinging,
            _ if command.driving => Grip::Free,
            Grip::Stopping | Grip::Thrown => Grip::Stopping,
            _ if command.stop => Grip::Stopping,
            _ => Grip::Free,
        };
        let wanted = if command.driving { flat(command.velocity) } else { Vec2::ZERO };
        let velocity = match command.action {
            Action::Teleport(to) => return self.place(world, flat(to)),
            Action::Climb => wanted,
            Action::Jump(launch) => {
                self.ground = None;
                self.fall(flat(launch), world.dt())
            }
            _ if self.profile.flies => {
                self.velocity(world).move_towards(wanted, self.profile.acceleration * world.dt())
            }
            _ => self.steer(world, wanted, command.driving),
        };
        let passing = matches!(command.action, Action::Climb | Action::DropThrough);
        world.launch(self.body, velocity, self.matter(passing));
    }

    fn matter(&self, passing: bool) -> Matter {
        if passing || self.profile.flies { Matter::PassingBody } else { Matter::Body }
    }

    fn steer(&self, world: &World, wanted: Vec2, driving: bool) -> Vec2 {
        let acceleration = match self.ground {
            // Left alone, it comes to rest on the ground too. That stands for friction.
            Some(_) => self.profile.acceleration,
            None if driving || self.grip == Grip::Stopping => self.profile.air_acceleration,
            None => 0.0,
        };
        let (speed, most) = (self.velocity(world).x - self.carried.x, acceleration * world.dt());
        self.run(world, speed + (wanted.x - speed).clamp(-most, most), wanted)
    }

    /// The velocity of a body that goes sideways at `speed` over its ground, or through the air.
    fn run(&self, world: &World, speed: f32, wanted: Vec2) -> Vec2 {
        let Some(Ground { normal, .. }) = self.ground else {
            return self.fall(self.velocity(world).with_x(speed), world.dt());
        };
        // Whatever it has of more or less than the wanted speed goes along the ground too.
        let along = wanted + Vec2::new(1.0, -normal.x / normal.y) * (speed - wanted.x);
        // Its weight acts square to the ground, or with no friction it would slide down every slope.
        world.ground_velocity(self.ground) + along - normal * self.profile.gravity * world.dt()
    }

    fn fall(&self, velocity: Vec2, dt: f32) -> Vec2 {
        let ProfileOptions { gravity, fall_gravity_scale, terminal_speed, .. } = self.profile;
        let gravity = if velocity.y > 0.0 { gravity } else { gravity * fall_gravity_scale };
        velocity.with_y((velocity.y - gravity * dt).max(-terminal_speed))
    }
}
