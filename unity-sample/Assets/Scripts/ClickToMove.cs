#nullable enable

using Surefoot.Unity;
using UnityEngine;

namespace SurefootSample
{
    /// <summary>Sends the agent beside it to where the floor is clicked.</summary>
    [RequireComponent(typeof(NavAgent3D))]
    public sealed class ClickToMove : MonoBehaviour
    {
        [Tooltip("The camera that the player looks through.")]
        public Camera? view;

        [Tooltip("The height of the floor.")]
        public float floor;

        private void Update()
        {
            if (view == null || !Input.GetMouseButtonDown(0))
            {
                return;
            }
            var ray = view.ScreenPointToRay(Input.mousePosition);
            if (new Plane(Vector3.up, floor * Vector3.up).Raycast(ray, out var distance))
            {
                GetComponent<NavAgent3D>().SetDestination(ray.GetPoint(distance));
            }
        }
    }
}
