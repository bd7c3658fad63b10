#nullable enable

using System;
using System.Numerics;

namespace Surefoot.Tests
{
    /// <summary>Floors at height 0 from 0 to 10 and from 14 to 24, and at x = 1 an agent that cannot jump.</summary>
    public abstract class Yard : IDisposable
    {
        protected Yard()
        {
            Graph.AddSegment(P(0), P(10));
            Graph.AddSegment(P(14), P(24));
            Graph.Commit();
            Walker = Graph.CreateProfile(new ProfileOptions());
            Agent = AddAgent(1);
        }

        protected Graph Graph { get; } = new();

        protected Profile Walker { get; }

        protected Agent Agent { get; }

        protected float X => Agent.GetStatus().Position.X;

        public void Dispose()
        {
            Graph.Dispose();
            GC.SuppressFinalize(this);
        }

        protected static Vector3 P(float x, float y = 0) => new(x, y, 0);

        protected Agent AddAgent(float x) =>
            Graph.CreateAgent(Walker, new AgentOptions { Position = P(x), BuiltInMover = true });

        protected void Play(float seconds)
        {
            for (var steps = Math.Round(seconds * 50); steps > 0; steps--)
            {
                Agent.Tick(new Body(Agent, Agent.GetStatus().Position), 0.02f);
            }
        }
    }
}
