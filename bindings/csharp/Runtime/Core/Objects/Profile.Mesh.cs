#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    // These are refused in side view. They heed obstacles and the areas that the profile bans, and not links.
    public sealed unsafe partial class Profile
    {
        /// <summary>Finds the point of the mesh that is nearest to a position, within a distance.</summary>
        public bool TryGetNearestPoint(Vector3 position, float maxDistance, out MeshPoint point)
        {
            SurefootMeshPoint result = default;
            uint found;
            Check(surefoot_graph_nearest_point(
                Graph.Handle, Handle, position, maxDistance, &result, SizeOf<SurefootMeshPoint>(), &found));
            point = new MeshPoint(result);
            return found != 0;
        }

        /// <summary>
        /// Walks along the surface straight towards a point, and finds where that ends: with a normal, if an edge
        /// stopped it. False if the start is not near the mesh.
        /// </summary>
        public bool TryRaycast(Vector3 from, Vector3 to, out MeshPoint point)
        {
            SurefootMeshPoint result = default;
            uint found;
            Check(surefoot_graph_raycast(
                Graph.Handle, Handle, from, to, &result, SizeOf<SurefootMeshPoint>(), &found));
            point = new MeshPoint(result);
            return found != 0;
        }

        /// <summary>Finds the nearest edge on the storey of a position. False if that is not near the mesh.</summary>
        public bool TryGetNearestEdge(Vector3 position, out MeshPoint point)
        {
            SurefootMeshPoint result = default;
            uint found;
            Check(surefoot_graph_nearest_edge(
                Graph.Handle, Handle, position, &result, SizeOf<SurefootMeshPoint>(), &found));
            point = new MeshPoint(result);
            return found != 0;
        }

        /// <summary>Lists the polygons of its mesh, closed ones too, side by side, for drawing.</summary>
        public PolygonSide[] GetPolygons() => Listing.Read<PolygonSide>((sides, capacity, count) =>
            surefoot_profile_polygons(Graph.Handle, Handle, (SurefootPolygonSide*)sides, capacity, SizeOf<PolygonSide>(), count));
    }
}
