// What the parts of the wrapper share. Each struct here has a twin in src/mesh/detour.rs.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <cstdint>
#include <memory>
#include <vector>

struct Settings {
  float cell, cell_height, height, radius, step, slope, min_region_area;
  bool is_monotone;
};

// Either triangles, or a grid of whole metres in which a byte that is not zero is floor.
struct Geometry {
  const float *vertices;
  const int *indices;
  const uint8_t *cells;
  int vertex_count, triangle_count, columns, rows;
};

// A box that is closed, or else is dear.
struct Zone {
  float min[3], max[3];
  int is_closed;
};

struct Edits {
  const Zone *zones;
  const float *link_ends;
  int zone_count, link_count;
  float dear_cost;
};

constexpr unsigned char DEAR_AREA = 1;

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

struct Mesh {
  Owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
  Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
  dtQueryFilter filter;
  std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(1 << 15);
  std::vector<float> corners = std::vector<float>(3 << 14);

  // With the usual 2,048 nodes, long paths would often come back partial.
  bool start_queries() { return dtStatusSucceed(query->init(mesh.get(), 65535)); }
  dtPolyRef locate(const float *point, float *nearest) const;
};

// The settings in voxels, over the whole of the geometry.
rcConfig configure(const Geometry &geometry, const Settings &settings);

// Rasterises some triangles, or a grid, into the bounds of `config`, and erodes the result.
Owned<rcCompactHeightfield> walkable(rcContext &context, const rcConfig &config, const Geometry &geometry, const Edits &edits);
