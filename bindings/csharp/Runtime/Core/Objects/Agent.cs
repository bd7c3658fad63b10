#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>One body that is being moved. Every move that it starts ends once, with a reason.</summary>
    public sealed unsafe partial class Agent : GraphObject
    {
        private readonly Profile _firstProfile;

        internal Agent(Graph graph, ulong id, Profile profile) : base(graph, id) => _firstProfile = profile;

        /// <summary>The kind of body that is in effect. Once the agent is disposed, the one that it was created with.</summary>
        public Profile Profile => (IsDisposed ? null : Graph.Find<Profile>(ReadStatus().profile.id)) ?? _firstProfile;

        /// <summary>Whether a move has been requested and has not ended.</summary>
        public bool IsMoving => GetStatus().IsMoving;

        /// <summary>Whether the goal of the present or last move is known to be out of reach.</summary>
        public bool LastMoveObstructed => GetStatus().LastMoveObstructed;

        /// <summary>The link that it is crossing, if that was placed by hand.</summary>
        public Link? CurrentLink => Graph.Find<Link>(ReadStatus().link.id);

        /// <summary>What it approaches, or else what its brain watches.</summary>
        public Target? CurrentTarget => Graph.Find<Target>(ReadStatus().target.id);

        internal SurefootAgent Handle => new() { id = Id };

        /// <summary>That of the target that follows it, once the game has asked for that.</summary>
        internal ulong TargetId { get; private set; }

        /// <summary>Reads everything about it, in one native call.</summary>
        public AgentStatus GetStatus() => new(ReadStatus());

        /// <summary>
        /// Gives it another profile. It keeps its move, patrol and brain. That happens at once, but on a link not until its
        /// end: change the game's body on <see cref="ProfileChanged"/>.
        /// </summary>
        public void SetProfile(Profile profile) =>
            Check(surefoot_agent_set_profile(Graph.Handle, Handle, NotNull(profile, nameof(profile)).Handle));

        /// <summary>Steps this agent alone, on its own clock, then raises the graph's events.</summary>
        public Command Tick(Body body, float deltaTime)
        {
            Command command;
            Check(surefoot_agent_tick(
                Graph.Handle, Handle, &body.Raw, SizeOf<Body>(), deltaTime, (SurefootCommand*)&command, SizeOf<Command>()));
            Graph.RaiseEvents();
            return command;
        }

        /// <summary>
        /// Starts a move to a goal, or as close to it as the agent can get, and gives the move's id. It may be
        /// called every frame: nearly the same goal is the same move.
        /// </summary>
        public ulong RequestMove(Vector3 goal)
        {
            ulong move;
            Check(surefoot_agent_request_move(Graph.Handle, Handle, goal, &move));
            return move;
        }

        /// <summary>Starts a move to a random point that it can come back from. False if nowhere qualifies.</summary>
        public bool RequestRandomMove()
        {
            uint started;
            Check(surefoot_agent_request_random_move(Graph.Handle, Handle, &started));
            return started != 0;
        }

        /// <summary>Sets the pace on the ground of requested moves. Zero counts as held.</summary>
        public void SetSpeed(float speed) => Check(surefoot_agent_set_speed(Graph.Handle, Handle, speed));

        /// <summary>Sets how it behaves among others, and at the end of a move.</summary>
        public void SetHandling(HandlingOptions options)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            Check(surefoot_agent_set_handling(Graph.Handle, Handle, &raw));
        }

        /// <summary>Cancels the move, clears the obstructed flag and puts locomotion in idle.</summary>
        public void Stop(StopKind kind = StopKind.Safe) => Check(surefoot_agent_stop(Graph.Handle, Handle, (uint)kind));

        /// <summary>
        /// Says that the body has been put somewhere else. It clears the route, the link and the blocks.
        /// </summary>
        public void Warp(Vector3 position) => Check(surefoot_agent_warp(Graph.Handle, Handle, position));

        /// <summary>Forgets the spots where the body was blocked, so that routes may pass them again.</summary>
        public void ForgetBlocks() => Check(surefoot_agent_forget_blocks(Graph.Handle, Handle));

        /// <summary>Reports the end of a custom link: whether the game got the body across.</summary>
        public void FinishLink(bool crossed) => Check(surefoot_agent_finish_link(Graph.Handle, Handle, Flag(crossed)));

        /// <summary>Keeps its feet within a box, such as the bounds of its room.</summary>
        public void Confine(Vector3 min, Vector3 max) => Check(surefoot_agent_confine(Graph.Handle, Handle, min, max));

        /// <summary>Lets it go anywhere again.</summary>
        public void Unconfine() => Check(surefoot_agent_unconfine(Graph.Handle, Handle));

        /// <summary>Reads what is left of its route.</summary>
        public PathKind GetRoute(NavPath path)
        {
            SurefootPath summary;
            Status status;
            do
            {
                var buffer = NotNull(path, nameof(path)).Buffer;
                fixed (PathPoint* points = buffer)
                {
                    status = surefoot_agent_route(
                        Graph.Handle, Handle, (SurefootPathPoint*)points, (uint)buffer.Length, SizeOf<PathPoint>(),
                        &summary, SizeOf<SurefootPath>());
                }
            }
            while (!path.Accept(status, summary));
            return path.Kind;
        }

        /// <summary>Lists the spots where it remembers being blocked.</summary>
        public Vector3[] GetBlocks() => Listing.Read<Vector3>((points, capacity, count) =>
            surefoot_agent_blocks(Graph.Handle, Handle, (SurefootVec3*)points, capacity, count));

        /// <summary>A target that follows this agent, for others to approach. It is disposed with the agent.</summary>
        public Target AsTarget()
        {
            SurefootTarget handle;
            Check(surefoot_agent_as_target(Graph.Handle, Handle, &handle));
            TargetId = handle.id;
            return Graph.Find<Target>(handle.id) ?? new Target(Graph, handle.id);
        }

        private protected override Status Destroy()
        {
            Graph.Find<Target>(TargetId)?.Forget();
            return surefoot_agent_destroy(Graph.Handle, Handle);
        }

        private SurefootAgentStatus ReadStatus()
        {
            SurefootAgentStatus status;
            Check(surefoot_agent_status(Graph.Handle, Handle, &status, SizeOf<SurefootAgentStatus>()));
            return status;
        }
    }
}
