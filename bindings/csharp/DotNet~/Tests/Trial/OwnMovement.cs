#nullable enable

using Surefoot.Unity;
using UnityEngine;

namespace Surefoot.Tests
{
    /// <summary>A game's own movement in place of the motor, as the manual's table of commands has it.</summary>
    public sealed class OwnMovement : NavAgent2D
    {
        protected override void ApplyCommand(NavCommand2D command)
        {
            var body = GetComponent<Rigidbody2D>();
            if (command.Driving || command.Stop)
            {
                body.velocity = command.Action switch
                {
                    CommandAction.Jump or CommandAction.AirJump or CommandAction.WallJump => command.LaunchVelocity,
                    CommandAction.Climb or CommandAction.Dash => command.Velocity - (body.gravityScale * Time.fixedDeltaTime * Physics2D.gravity),
                    _ => new Vector2((command.Direction * command.Speed) + command.GroundVelocity.x, body.velocity.y),
                };
            }
        }
    }
}
