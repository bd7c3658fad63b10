#nullable enable

using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>Shows what an agent can reach, what it is doing, and why it stands still if it does.</summary>
    [CustomEditor(typeof(NavAgent), true)]
    [CanEditMultipleObjects]
    internal sealed class NavAgentInspector : NoteInspector
    {
        public override bool RequiresConstantRepaint() => Application.isPlaying;

        protected override void ChooseControls()
        {
            var agent = (NavAgent)target;
            if (agent is NavAgent2D flat && flat.profile != null)
            {
                AddButton("Fill Profile From This Body", () => Fill(flat.profile, agent.gameObject));
            }
            if (Application.isPlaying)
            {
                ShowStatus(agent);
            }
            else
            {
                ShowReach(Preview.Around(agent)?.ReachOf(agent));
            }
        }

        private static void Fill(NavProfile2D profile, GameObject enemy)
        {
            Undo.RecordObject(profile, "Fill Profile");
            profile.FillFrom(enemy);
            EditorUtility.SetDirty(profile);
        }

        private void ShowReach(Reach? reach)
        {
            if (reach is { IsOnGraph: false })
            {
                AddNote("It has no floor within reach of its feet.", MessageType.Warning);
            }
            else if (reach is { Unreached: > 0 })
            {
                AddNote($"It cannot reach {reach.Unreached} of the floors, drawn in red. Of the nearest, {reach.Causes[0].Cause}.", MessageType.Info);
            }
        }

        private void ShowStatus(NavAgent agent)
        {
            var (why, status) = (agent.WhyStill(), agent.Status);
            var reason = status.LastReason == Reason.None ? "" : $": {status.LastReason}";
            AddLabel("Activity", $"{status.Activity}");
            AddLabel("Last Move", $"{status.LastOutcome}{reason}");
            AddLabel("Goal Out Of Reach", status.LastMoveObstructed ? "Yes" : "No");
            AddLabel("Link", $"{status.LinkKind}");
            AddLabel("Mode", $"{status.Mode}");
            AddLabel("Brain", $"{status.BrainState}");
            AddNote(why ?? "It is on its way.", MessageType.Info);
        }
    }
}
