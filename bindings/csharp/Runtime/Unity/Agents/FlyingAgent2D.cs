#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>An agent that flies to its goals, straight or round solids. It needs a surface in the scene, but no floor.</summary>
    [AddComponentMenu("Surefoot/Flying Agent 2D")]
    public class FlyingAgent2D : NavAgent2D
    {
        [Tooltip("Whether a move ends when a wall stops it. Turn it off for a flyer that may press on walls.")]
        public bool noticesBlocks = true;

        [Tooltip("In side view, whether it takes routes round solids and obstacles. If not, it flies straight.")]
        public bool avoidsSolids;

        [Tooltip("Whether one-way floors stop such a flyer too, from both sides.")]
        public bool avoidsOneWays;

        private protected override bool KeepsToLevel => avoidsSolids;

        protected override void ConfigureProfile(ProfileOptions options) =>
            (options.Flies, options.Crawls, options.AvoidsSolids, options.AvoidsOneWays) = (true, false, avoidsSolids, avoidsSolids && avoidsOneWays);

        protected override void ConfigureAgent(AgentOptions options) => options.WatchesProgress = noticesBlocks;

        protected override void OnEnable()
        {
            base.OnEnable();
            if (TryGetComponent<Rigidbody2D>(out var body))
            {
                body.gravityScale = 0;
            }
        }
    }
}
