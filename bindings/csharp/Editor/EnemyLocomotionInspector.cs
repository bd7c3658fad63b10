#nullable enable

using UnityEditor;

namespace Surefoot.Unity.Editor
{
    /// <summary>Warns of waypoints that are out of reach.</summary>
    [CustomEditor(typeof(EnemyLocomotion), true)]
    [CanEditMultipleObjects]
    internal sealed class EnemyLocomotionInspector : NoteInspector
    {
        protected override void ChooseControls()
        {
            foreach (var (enemy, waypoint, _) in Preview.Around((EnemyLocomotion)target)?.OutOfReach ?? new())
            {
                if (enemy == target && waypoint != null)
                {
                    AddNote($"It cannot reach {waypoint.name}, and will stop as near as it can.", MessageType.Warning);
                }
            }
        }
    }
}
