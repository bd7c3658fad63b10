#nullable enable

using Surefoot;
using Surefoot.Unity;

namespace MyGame
{
    /// <summary>
    /// Puts Surefoot behind a game's own IPathAgent, and feeds the game's own movement component. Members whose
    /// names and types match are inherited; only those that differ are written here.
    /// </summary>
    public sealed class PathAgentAdapter : NavAgent2D, IPathAgent
    {
        private IEnemyMovement? _movement;

        NavLinkType IPathAgent.CurrentLinkType => CurrentLinkType switch
        {
            LinkKind.None => NavLinkType.None,
            LinkKind.Jump => NavLinkType.Jump,
            LinkKind.Fall => NavLinkType.Fall,
            _ => NavLinkType.Other,
        };

        // The game moves the body, even one that is kinematic or has no rigidbody.
        protected override bool MovesItself => false;

        // To jump too, set Handles to Jump, and on CommandAction.Jump set the velocity to LaunchVelocity.
        protected override void ApplyCommand(NavCommand2D command)
        {
            _movement ??= GetComponent<IEnemyMovement>();
            if (command.Driving)
            {
                _movement.Move(command.Direction, command.Speed);
            }
            else if (command.Stop)
            {
                _movement.Halt();
            }
        }

        // The game moves the body, so no motor is added.
        protected override void Reset()
        {
        }
    }
}
