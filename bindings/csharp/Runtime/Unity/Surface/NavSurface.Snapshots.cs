#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    // Going back to an earlier moment, and keeping the last minute for a replay.
    public abstract partial class NavSurface
    {
        [Tooltip("Whether it keeps the last minute of play in the editor, for Save Recording.")]
        public bool recordsInEditor = true;

        [Tooltip("The same in a built player, for GetRecording. That takes up to 64 MiB.")]
        public bool recordsInPlayer;

        /// <summary>Whether it is keeping a recording.</summary>
        [field: NonSerialized]
        public bool IsRecording { get; private set; }

        /// <summary>The last minute of play, with the level, as a file for <c>surefoot replay</c>.</summary>
        /// <exception cref="InvalidOperationException">The surface is disabled, or is not recording.</exception>
        public byte[] GetRecording() => SettledGraph() is var graph && IsRecording
            ? graph.GetRecording()
            : throw new InvalidOperationException($"{name} is not recording. Tick Records In Editor, or Records In Player.");

        /// <summary>
        /// Notes every agent with its body, move, patrol and brain, and every obstacle, area, link and platform. It waits
        /// for a bake that is running.
        /// </summary>
        /// <exception cref="InvalidOperationException">The surface is disabled.</exception>
        public NavSnapshot TakeSnapshot()
        {
            var snapshot = new NavSnapshot(SettledGraph(), Profiles.Remember() + Targets.Remember() + RememberOwn());
            foreach (var member in _members)
            {
                if (member.Remember() is { } memento)
                {
                    snapshot.Members.Add(member, memento);
                }
            }
            return snapshot;
        }

        /// <summary>
        /// Goes back to a snapshot of this surface, and puts its agents' bodies where they were. First put back the rest of
        /// the game: the level, the player, and enemies that have been disabled since.
        /// </summary>
        /// <exception cref="InvalidOperationException">The surface has been disabled since, or it is another's.</exception>
        /// <exception cref="SurefootException">The geometry is not what it was. Nothing is changed.</exception>
        public void Restore(NavSnapshot snapshot)
        {
            if ((snapshot ?? throw new ArgumentNullException(nameof(snapshot))).Graph != SettledGraph())
            {
                throw new InvalidOperationException($"The snapshot is not of {name}, or that has been disabled since it was taken.");
            }
            snapshot.Graph.Restore(snapshot.Bytes);
            // What has been made since is gone from the graph.
            foreach (var member in _members.FindAll(member => !member.IsGeometry))
            {
                if (!snapshot.Members.TryGetValue(member, out var memento) || memento.Native != member.Attachment)
                {
                    member.Detach(forGood: true);
                }
                if (memento == null)
                {
                    MarkStale(member);
                }
            }
            snapshot.RestoreCaches();
            foreach (var (member, memento) in snapshot.Members)
            {
                (member != null && member.Surface == this ? memento.Restore : memento.Discard)();
            }
        }

        /// <summary>Gives what puts back any native objects that the surface itself holds.</summary>
        private protected virtual Action? RememberOwn() => null;

        private void UpdateRecording(Graph graph)
        {
            if (IsRecording != (Application.isEditor ? recordsInEditor : recordsInPlayer))
            {
                IsRecording = !IsRecording;
                if (IsRecording)
                {
                    graph.StartRecording();
                }
                else
                {
                    graph.StopRecording();
                }
            }
        }

        private Graph SettledGraph()
        {
            Sync();
            WaitWhile(() => true);
            return _graph ?? throw new InvalidOperationException($"{name} is disabled, so it has no agents.");
        }
    }
}
