// Path queries, as a game makes them, and facts about a mesh.
#include <DetourCommon.h>

#include "peer.hpp"

dtPolyRef Mesh::locate(const float *point, float *nearest) const {
  static const float reach[3] = {1, 2, 1};
  dtPolyRef polygon = 0;
  query->findNearestPoly(point, reach, &filter, &polygon, nearest);
  return polygon;
}

// Gives the number of corners, and whether they lead to the goal. Zero corners means that an end is off the mesh.
extern "C" int peer_path(Mesh *mesh, const float *from, const float *to, const float **corners, int *is_complete) {
  float start[3], end[3];
  const dtPolyRef first = mesh->locate(from, start), last = mesh->locate(to, end);
  int polygons = 0, count = 0;
  if (first && last) {
    mesh->query->findPath(first, last, start, end, &mesh->filter, mesh->corridor.data(), &polygons, static_cast<int>(mesh->corridor.size()));
  }
  *corners = mesh->corners.data();
  *is_complete = polygons > 0 && mesh->corridor[polygons - 1] == last;
  if (polygons == 0) return 0;
  if (!*is_complete) mesh->query->closestPointOnPoly(mesh->corridor[polygons - 1], to, end, nullptr);
  mesh->query->findStraightPath(start, end, mesh->corridor.data(), polygons, mesh->corners.data(), nullptr, nullptr, &count,
                                static_cast<int>(mesh->corners.size() / 3));
  return count;
}

extern "C" int peer_nearest(const Mesh *mesh, const float *point, float *nearest) { return mesh->locate(point, nearest) != 0; }

// Writes the number of polygons, their area as seen from above, and the bytes that the mesh takes.
extern "C" void peer_survey(const Mesh *mesh, double *figures) {
  const dtMeshTile &tile = *static_cast<const dtNavMesh &>(*mesh->mesh).getTile(0);
  double area = 0;
  for (const dtPoly *polygon = tile.polys; polygon < tile.polys + tile.header->offMeshBase; polygon++) {
    const auto corner = [&](int index) { return tile.verts + 3 * polygon->verts[index]; };
    for (int index = 2; index < polygon->vertCount; index++) area += dtTriArea2D(corner(0), corner(index - 1), corner(index)) / 2;
  }
  figures[0] = tile.header->offMeshBase;
  figures[1] = area;
  figures[2] = tile.dataSize;
}
