//! Giving an agent a brain, and telling it things.

use super::Graph;
use super::recording::Call;
use crate::agent::StopKind;
use crate::base::error::{Error, Result};
use crate::base::events::EventKind;
use crate::base::ids::{AgentId, Id, TargetId};
use crate::base::limits::MAX_POINTS;
use crate::base::slots::slot_of;
use crate::base::terms::BrainState;
use crate::base::{Point, check};
use crate::brain::Brain;
use crate::brain::options::{BrainOptions, Perception};
use crate::sim::World;

/// A brain sets its agent's mode when its state changes, and keeps the aim of Face and Approach up to date.
impl Graph {
    /// Gives an agent a brain, changes the settings of the one that it has, or with none takes it away.
    pub fn set_brain(&self, agent: AgentId, options: Option<&BrainOptions>) -> Result<()> {
        let call = Call::set_brain(agent, options);
        let options = options.map(|options| options.validated(self.options.units_per_metre)).transpose()?;
        self.write(call, |world| {
            world.order(agent, |driver, extras| match (extras.brain.as_mut(), options) {
                (Some(brain), Some(options)) => brain.reconfigure(options, driver),
                (_, options) => {
                    if extras
                        .brain
                        .replace(options.map(|it| Brain::new(it, slot_of(agent.to_bits()))))
                        .is_some_and(|old| old.state() == BrainState::Chase)
                    {
                        driver.cx.events.raise(EventKind::ChaseEnded);
                    }
                }
            })
        })
    }

    /// Sets the targets that an agent's brain watches for. It attends to the nearest, never to itself.
    pub fn set_brain_targets(&self, agent: AgentId, targets: &[TargetId]) -> Result<()> {
        check::within_limit("targets", targets.len(), MAX_POINTS, "MAX_POINTS")?;
        self.write(Call::set_brain_targets(agent, targets), |world| {
            targets.iter().try_for_each(|&target| world.targets.points.get(target).map(drop))?;
            let slot = world.agents.get_mut(agent)?;
            slot.extras.knowledge.targets.clear();
            slot.extras.knowledge.targets.extend(targets.iter().filter(|&&target| target != slot.target));
            Ok(())
        })
    }

    /// Tells a brain with [`Senses::Game`](crate::Senses::Game) what it knows of a target, until the next
    /// call. With no target, it is the nearest of the brain's own.
    pub fn perceive(&self, agent: AgentId, target: Option<TargetId>, perception: Perception) -> Result<()> {
        self.write(Call::perceive(agent, target, perception), |world| {
            target.map(|target| world.targets.points.get(target)).transpose()?;
            world.agents.get_mut(agent).map(|slot| slot.extras.knowledge.perceived = (target, perception))
        })
    }

    /// Puts a brain in a state. Unless it has [`Senses::None`](crate::Senses::None), what it then
    /// perceives may take it out again.
    pub fn set_brain_state(&self, agent: AgentId, state: BrainState) -> Result<()> {
        if state == BrainState::Dead {
            return self.kill(agent);
        }
        self.write(Call::set_brain_state(agent, state), |world| {
            world.check_brain(agent)?;
            world.order(agent, |driver, extras| {
                extras
                    .brain
                    .as_mut()
                    .into_iter()
                    .for_each(|brain| brain.command(state, &extras.knowledge, driver))
            })
        })
    }

    /// Passes on an alert from another enemy: in its next step the agent stops and faces a position, for
    /// its brain's alert time. This never lowers an agent that is engaged.
    pub fn alert(&self, agent: AgentId, position: Point) -> Result<()> {
        let call = Call::alert(agent, position);
        let position = self.frame.point("position", position)?;
        self.write(call, |world| {
            world.check_brain(agent)?;
            world.order(agent, |_, extras| {
                extras.brain.as_mut().into_iter().for_each(|brain| brain.alert(position))
            })
        })
    }

    /// Lets go of an agent's body at once, for good. It needs no brain.
    pub fn kill(&self, agent: AgentId) -> Result<()> {
        self.write(Call::kill(agent), |world| {
            world.order(agent, |driver, extras| {
                driver.stop(StopKind::Forced);
                let mut brain = extras.brain.take().unwrap_or_else(|| Brain::new(BrainOptions::default(), 0));
                brain.command(BrainState::Dead, &extras.knowledge, driver);
                extras.is_dead = true;
            })
        })
    }
}

impl World {
    fn check_brain(&self, agent: AgentId) -> Result<()> {
        let extras = &self.agents.get(agent)?.extras;
        if extras.brain.is_some() || extras.is_dead {
            Ok(())
        } else {
            Err(Error::state("the agent has no brain: set one first"))
        }
    }
}
