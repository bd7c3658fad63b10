#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>An agent that flies straight to its goals. It needs a surface in the scene, but no floor.</summary>
    [AddComponentMenu("Surefoot/Flying Agent 2D")]
    public class FlyingAgent2D : NavAgent2D
    {
        [Tooltip("Whether a move ends when a wall stops it. Turn it off for a flyer that may press on walls.")]
        public bool noticesBlocks = true;

        protected override void ConfigureProfile(ProfileOptions options) =>
            (options.Flies, options.Crawls) = (true, false);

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
