#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Says why an agent stands still, and what would help.</summary>
    internal static class Diagnosis
    {
        public const string NoMotor = "Nothing applies its commands to its rigidbody: add a Nav Motor 2D, or move the body in ApplyCommand.";

        /// <summary>With this much linear damping, a body loses a good part of each jump.</summary>
        private const float MuchDamping = 0.5f;

        public static string? Of(NavAgent agent)
        {
            if (agent.Connected is not { } native)
            {
                return OfUnattached(agent);
            }
            var status = native.GetStatus();
            return status switch
            {
                { BrainState: BrainState.Dead } => "It is dead: disable and enable it to bring it back.",
                _ when agent.Held => "The game holds it: set Held to false.",
                { Activity: Activity.Held } => "Its speed is zero, or its motor's rigidbody is not dynamic and simulated: change that.",
                _ when agent.IsUnanswered => NoMotor,
                { Activity: Activity.Planning } => agent.Surface!.HasLevel ? "It waits its turn to plan a route: in a large crowd, raise PlanBudget." : "It waits for the first bake.",
                { Activity: Activity.Waiting } => "It waits for a moving platform: check that the platform goes between its stops.",
                { Activity: Activity.Crossing, LinkKind: LinkKind.Custom } => "It waits on a custom link: carry it across, and finish the link.",
                { IsMoving: true } => null,
                _ when agent.IsMoving => "Its order waits for the bake that is running.",
                _ when IsOffGraph(agent, native, status) => "It is off the graph: check that its floor is on the surface's layers, and has room for its body.",
                { IsCornered: true } => "It is cornered: it has no way to get farther from its target.",
                { Mode: LocomotionMode.KeepDistance or LocomotionMode.Flee } => "It is as far from its target as it wants to be: change its distances to move it.",
                { LastMoveObstructed: true } => OfObstructed(agent, status.LastReason),
                { Mode: LocomotionMode.Patrol } => "It pauses on its patrol: if that lasts, check its waypoints and its wander radius.",
                { Mode: LocomotionMode.Face } => "It has been told to stand and face something: give it another order.",
                { LastOutcome: Outcome.Arrived } => "It has arrived: give it another order.",
                _ => "It has no order: give it one, or add Enemy Locomotion.",
            };
        }

        public static string OfMismatch(Mismatch what, float expected, float measured)
        {
            var advice = what switch
            {
                Mismatch.Drag => "lower its rigidbody's linear damping",
                Mismatch.Delay => "apply its commands sooner, or give its profile its real acceleration",
                _ => "give its profile the gravity that it really falls with",
            };
            return $"does not move as its profile says ({what} is {measured:0.##}, not {expected:0.##}): {advice}.";
        }

        private static string OfUnattached(NavAgent agent) =>
            !agent.enabled || !agent.gameObject.activeInHierarchy ? "It is disabled: enable it."
            : !agent.IsRegistered ? "It is not running: enter play mode, and call base.OnEnable() if you override OnEnable."
            : agent.Surface == null ? $"It has no surface: add or enable a Nav Surface {(agent.Is3D ? 3 : 2)}D."
            : agent.Surface.IsWaiting(agent) ? "It waits for a bake: to spare it that, have an enemy of its kind in the scene from the start."
            : "Its settings were refused: the console says why.";

        private static bool IsOffGraph(NavAgent agent, Agent native, in AgentStatus status) => status is { LastMoveObstructed: true, LastReason: Reason.OffGraph } ||
            (agent.Surface!.HasLevel && !native.Profile.TryGetStandablePoint(status.Position, out _));

        private static string OfObstructed(NavAgent agent, Reason reason) => reason switch
        {
            Reason.Unreachable => "It has no way to its goal: the scene view shows what it can reach, and what stops it.",
            Reason.Crowded => "Other agents keep it from its goal: give each its own goal, a stopping distance, or less spacing.",
            _ when agent.TryGetComponent<Rigidbody2D>(out var body) && body.GetDamping() >= MuchDamping =>
                $"Drag holds it back: lower its rigidbody's linear damping from {body.GetDamping():0.##}.",
            Reason.Blocked => "Something that was not baked stopped it, at the red ring: make that a Nav Obstacle, or call Rebake().",
            _ when agent.KnownMismatch is { } mismatch => $"It {mismatch}",
            Reason.LinkFailed => "It failed to cross a link: check that its profile has its real speeds and gravity, and that platforms keep to their stops.",
            _ => "It came no closer for a long time: set Held while the game moves it, or make it faster.",
        };
    }
}
