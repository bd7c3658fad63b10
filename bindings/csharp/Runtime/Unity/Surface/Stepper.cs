#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>One step of a surface: bodies in, one native call, commands out, then events.</summary>
    internal sealed class Stepper
    {
        /// <summary>After this many handlers have thrown in a step, the remaining events wait for the next.</summary>
        private const int MostThrows = 100;

        // The game's code runs during a step and may enable or disable components, so this is a copy.
        private readonly List<NavComponent> _members = new();
        private readonly List<NavAgent> _agents = new();
        private Body[] _bodies = Array.Empty<Body>();
        private Command[] _commands = Array.Empty<Command>();

        /// <summary>Lets each component pass on what has changed since the last step.</summary>
        public void Prepare(List<NavComponent> members)
        {
            _members.Clear();
            foreach (var member in members)
            {
                _members.Add(member);
            }
            foreach (var member in _members)
            {
                Guarded.Run(member, static member => member.BeforeStep());
            }
        }

        public void Step(Graph graph, float deltaTime)
        {
            ReadBodies(deltaTime);
            graph.Step(_bodies.AsSpan(0, _agents.Count), deltaTime, _commands, raiseEvents: false);
            for (var i = 0; i < _agents.Count; i++)
            {
                try
                {
                    _agents[i].Apply(_commands[i], deltaTime);
                }
                catch (Exception error)
                {
                    Debug.LogException(error, _agents[i]);
                }
            }
            RaiseEvents(graph);
        }

        private static void RaiseEvents(Graph graph)
        {
            for (var throws = 0; throws < MostThrows && !graph.IsDisposed; throws++)
            {
                try
                {
                    graph.RaiseEvents();
                    return;
                }
                catch (Exception error)
                {
                    Debug.LogException(error);
                }
            }
        }

        private void ReadBodies(float deltaTime)
        {
            if (_bodies.Length < _members.Count)
            {
                _bodies = new Body[_members.Count * 2];
                _commands = new Command[_bodies.Length];
            }
            _agents.Clear();
            foreach (var member in _members)
            {
                try
                {
                    if (member is NavAgent agent && agent.TryRead(deltaTime, out _bodies[_agents.Count]))
                    {
                        _agents.Add(agent);
                    }
                }
                catch (Exception error)
                {
                    Debug.LogException(error, member);
                }
            }
        }
    }
}
