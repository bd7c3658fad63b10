#nullable enable

using System;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>
    /// A problem's rules, and the graph of states that they generate: hints for a puzzle, or an enemy's plan. It needs
    /// no <see cref="Graph"/>, and may be called from any thread.
    /// </summary>
    /// <remarks>
    /// A state is one value for each variable, in the order in which they were added. Actions are numbered from zero
    /// in the same way. A rule may use the names that were added before it, and any change to the rules empties the
    /// graph.
    /// </remarks>
    public sealed unsafe partial class Planner : IDisposable
    {
        private readonly int _shutdowns;
        private SurefootPlanner _handle;

        /// <summary>Creates a planner with no rules yet.</summary>
        public Planner(PlannerOptions? options = null)
        {
            var raw = (options ?? new PlannerOptions()).Raw;
            SurefootPlanner handle;
            _shutdowns = Library.Shutdowns;
            Check(surefoot_planner_create(&raw, &handle));
            _handle = handle;
        }

        /// <summary>Whether it has been disposed, or the library shut down.</summary>
        public bool IsDisposed => _handle.id == 0 || _shutdowns != Library.Shutdowns;

        private SurefootPlanner Handle => IsDisposed ? throw new ObjectDisposedException(nameof(Planner)) : _handle;

        /// <summary>Names a number, for rules to use.</summary>
        public void AddConstant(string name, int value)
        {
            fixed (byte* text = Utf8(name, nameof(name)))
            {
                Check(surefoot_planner_add_constant(Handle, text, value));
            }
        }

        /// <summary>Adds a variable whose range includes both ends.</summary>
        public void AddVariable(string name, int min, int max, int start)
        {
            fixed (byte* text = Utf8(name, nameof(name)))
            {
                Check(surefoot_planner_add_variable(Handle, text, min, max, start));
            }
        }

        /// <summary>Adds an action, or one for each choice of its parameters.</summary>
        /// <param name="name">Unlike any other action's. <c>{p}</c> stands for the value of the parameter p.</param>
        /// <param name="condition">When it is allowed, such as <c>has_key and room == 2</c>. Empty for always.</param>
        /// <param name="effect">
        /// Such as <c>gold -= 5, has_key = true</c>. Every value is worked out from the state before the action. Where
        /// one would leave its variable's range, the action is not allowed.
        /// </param>
        /// <param name="cost">From zero to 1e9.</param>
        /// <param name="parameters">
        /// Such as <c>p from 0 to 2, d from 0 to 2</c>. Choices that the condition rules out whatever the state make no
        /// action.
        /// </param>
        public void AddAction(string name, string condition = "", string effect = "", float cost = 1, string parameters = "")
        {
            fixed (byte* nameText = Utf8(name, nameof(name)))
            fixed (byte* parametersText = Utf8(parameters, nameof(parameters)))
            fixed (byte* conditionText = Utf8(condition, nameof(condition)))
            fixed (byte* effectText = Utf8(effect, nameof(effect)))
            {
                Check(surefoot_planner_add_action(Handle, nameText, parametersText, conditionText, effectText, cost));
            }
        }

        /// <summary>Forbids the states in which a condition holds. No plan passes through one.</summary>
        public void AddForbidden(string condition)
        {
            fixed (byte* text = Utf8(condition, nameof(condition)))
            {
                Check(surefoot_planner_add_forbidden(Handle, text));
            }
        }

        /// <summary>Sets the condition that holds in a solved state, in place of any earlier one.</summary>
        public void SetGoal(string condition)
        {
            fixed (byte* text = Utf8(condition, nameof(condition)))
            {
                Check(surefoot_planner_set_goal(Handle, text));
            }
        }

        /// <summary>Frees the planner. Nothing else does: there is no finalizer.</summary>
        public void Dispose()
        {
            if (!IsDisposed)
            {
                Check(surefoot_planner_destroy(_handle));
            }
            _handle = default;
        }
    }
}
