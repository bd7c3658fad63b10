#nullable enable

using System;
using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    // Locomotion and the brain. Any order may be given every frame: a repeat only updates its target.
    public sealed unsafe partial class Agent
    {
        /// <summary>
        /// Sets the mode. A change is a stop. A mode that needs one takes up the last point or target given.
        /// </summary>
        public void SetMode(LocomotionMode mode) => Check(surefoot_agent_set_mode(Graph.Handle, Handle, (uint)mode));

        /// <summary>Runs to a point, then goes idle.</summary>
        public void MoveTo(Vector3 goal) => Check(surefoot_agent_move_to(Graph.Handle, Handle, goal));

        /// <summary>Stands and faces a point.</summary>
        public void Face(Vector3 point) => Check(surefoot_agent_face(Graph.Handle, Handle, point));

        /// <summary>Follows a target until told otherwise, and waits while it is out of reach.</summary>
        public void Approach(Target target) =>
            Check(surefoot_agent_approach(Graph.Handle, Handle, NotNull(target, nameof(target)).Handle));

        /// <summary>Holds a place between two distances from a target, and rests while that holds.</summary>
        public void KeepDistance(Target target) =>
            Check(surefoot_agent_keep_distance(Graph.Handle, Handle, NotNull(target, nameof(target)).Handle));

        /// <summary>Gets away from a target, by a way that does not pass it.</summary>
        public void Flee(Target target) =>
            Check(surefoot_agent_flee(Graph.Handle, Handle, NotNull(target, nameof(target)).Handle));

        /// <summary>Sets what it does when it keeps its distance or flees. It does not change the mode.</summary>
        public void SetTactics(TacticsOptions options)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            Check(surefoot_agent_set_tactics(Graph.Handle, Handle, &raw));
        }

        /// <summary>Sets how far from its target an approach stops: zero, for contact damage.</summary>
        public void SetStopDistance(float distance) =>
            Check(surefoot_agent_set_stop_distance(Graph.Handle, Handle, distance));

        /// <summary>Sets the speeds of patrols and of approaches on the ground.</summary>
        public void SetGaitSpeeds(float walk, float run) =>
            Check(surefoot_agent_set_gait_speeds(Graph.Handle, Handle, walk, run));

        /// <summary>Sets what it does on patrol. It does not change the mode.</summary>
        public void SetPatrol(PatrolOptions options)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            raw.waypoints = options.Waypoints?.Handle ?? default;
            Check(surefoot_agent_set_patrol(Graph.Handle, Handle, &raw));
        }

        /// <summary>Gives it a brain, which from then on chooses its mode.</summary>
        public void SetBrain(BrainOptions options)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            Check(surefoot_agent_set_brain(Graph.Handle, Handle, &raw));
        }

        /// <summary>Takes its brain away, if it has one.</summary>
        public void RemoveBrain() => Check(surefoot_agent_remove_brain(Graph.Handle, Handle));

        /// <summary>Sets the targets that its brain watches for. It attends to the nearest.</summary>
        public void SetBrainTargets(ReadOnlySpan<Target> targets)
        {
            var handles = new SurefootTarget[targets.Length];
            for (var i = 0; i < handles.Length; i++)
            {
                handles[i] = NotNull(targets[i], nameof(targets)).Handle;
            }
            fixed (SurefootTarget* first = handles)
            {
                Check(surefoot_agent_set_brain_targets(Graph.Handle, Handle, first, (uint)handles.Length));
            }
        }

        /// <summary>Tells a brain with <see cref="Senses.Game"/> what it knows, until the next call.</summary>
        public void Perceive(Target? target, Perception perception) =>
            Check(surefoot_agent_perceive(Graph.Handle, Handle, target?.Handle ?? default, (uint)perception));

        /// <summary>Puts its brain in a state.</summary>
        public void SetBrainState(BrainState state) =>
            Check(surefoot_agent_set_brain_state(Graph.Handle, Handle, (uint)state));

        /// <summary>Passes on an alert about something at a position. It never lowers an engaged brain.</summary>
        public void Alert(Vector3 position) => Check(surefoot_agent_alert(Graph.Handle, Handle, position));

        /// <summary>Lets go of the body at once and for good. Later orders are ignored.</summary>
        public void Kill() => Check(surefoot_agent_kill(Graph.Handle, Handle));
    }
}
