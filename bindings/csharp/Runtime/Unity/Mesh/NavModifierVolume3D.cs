#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Gives the mesh in its box another area, or closes it. It takes no bake.</summary>
    [AddComponentMenu("Surefoot/Nav Modifier Volume 3D")]
    public sealed class NavModifierVolume3D : NavVolume3D
    {
        [Tooltip("The area, from 0 to 31, which each agent prices or masks out.")]
        public int area;

        [Tooltip("Turn it off to keep every agent out.")]
        public bool walkable = true;

        private protected override (int, int) Kind => (area, walkable ? 1 : 0);

        private protected override GraphObject Create(Graph graph, UprightBox box) => graph.CreateArea(
            new AreaOptions { Min = box.Min, Max = box.Max, Yaw = box.Yaw, Kind = Conversions.AreaKind(area, walkable) });

        private protected override void Move(UprightBox box) => ((Area)Native!).Move(box.Min, box.Max, box.Yaw);
    }
}
