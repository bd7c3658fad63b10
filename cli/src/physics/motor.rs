//! What a game's movement code does: it senses a body, and drives it with the library's motor.

use anyhow::Result;
use glam::Vec2;
use surefoot::{Action, AgentId, Body, Command, Graph, ProfileOptions};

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
        let body = world.add_body(feet, Vec2::new(profile.width, profile.height), profile.corner_radius);
        Self { body, profile: profile.clone(), ground: None, carried: Vec2::ZERO, grip: Grip::Free }
    }

    /// Takes another profile, and resizes the body about its feet.
    pub fn change(&mut self, world: &mut World, profile: &ProfileOptions) {
        world.resize(&mut self.body, Vec2::new(profile.width, profile.height), profile.corner_radius);
        self.profile = profile.clone();
    }

    pub fn feet(&self, world: &World) -> Vec2 {
        world.feet(self.body)
    }

    pub fn velocity(&self, world: &World) -> Vec2 {
        world.velocity(self.body)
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
    pub fn hold(&mut self, world: &mut World, graph: &Graph, agent: AgentId) -> Result<()> {
        let mut command = Command::default();
        (command.agent, command.driving) = (agent, true);
        match self.grip {
            Grip::Thrown => {
                let own = self.velocity(world) - self.carried;
                command.velocity = [own.x, if self.profile.flies { own.y } else { 0.0 }, 0.0];
            }
            Grip::Clinging => command.action = Action::Climb,
            _ if self.ground.is_some() || self.profile.flies => command.stop = true,
            _ => world.launch(self.body, self.velocity(world).with_x(0.0), Matter::Body),
        }
        self.drive(world, graph, &command)
    }

    /// Moves the body as a command says.
    pub fn obey(&mut self, world: &mut World, graph: &Graph, command: &Command) -> Result<()> {
        self.grip = match self.grip {
            _ if command.action == Action::Climb => Grip::Clinging,
            _ if command.driving => Grip::Free,
            Grip::Stopping | Grip::Thrown => Grip::Stopping,
            _ if command.stop => Grip::Stopping,
            _ => Grip::Free,
        };
        let mut command = *command;
        match command.action {
            Action::Teleport(to) => {
                self.place(world, flat(to));
                return Ok(());
            }
            Action::Jump(_) | Action::AirJump(_) | Action::WallJump(_) => self.ground = None,
            _ => {}
        }
        // Left alone, it comes to rest as fast as it can. That stands for friction.
        command.driving |= self.ground.is_some() || self.profile.flies || self.grip == Grip::Stopping;
        command.stop = false;
        self.drive(world, graph, &command)
    }

    /// The body, as the library is to be told of it.
    pub fn body(&self, world: &World) -> Body {
        let deep = |flat: Vec2| flat.extend(0.0).into();
        Body {
            position: deep(self.feet(world)),
            velocity: deep(self.velocity(world)),
            grounded: self.ground.is_some(),
            ground_velocity: deep(self.carried),
            ground_normal: deep(self.ground.map_or(Vec2::ZERO, |ground| ground.normal)),
            ..Body::default()
        }
    }

    fn drive(&self, world: &mut World, graph: &Graph, command: &Command) -> Result<()> {
        // A platform has by now been given its velocity for this step.
        let (mut body, carried) = (self.body(world), world.ground_velocity(self.ground));
        body.velocity = (self.velocity(world) - self.carried + carried).extend(0.0).into();
        body.ground_velocity = carried.extend(0.0).into();
        let drive = graph.drive(&body, command, world.dt())?;
        let mut velocity = drive.velocity.map_or(self.velocity(world), flat);
        if drive.gravity_scale > 0.0 {
            let fallen = velocity.y - drive.gravity_scale * self.profile.gravity * world.dt();
            velocity.y = fallen.max(-self.profile.terminal_speed);
        }
        world.launch(
            self.body,
            velocity,
            if drive.passes_one_ways { Matter::PassingBody } else { Matter::Body },
        );
        Ok(())
    }
}
