// Bakes a single-tile mesh, which is the quickest kind to bake and to query.
#include <DetourNavMeshBuilder.h>

#include <cmath>

#include "peer.hpp"

rcConfig configure(const Geometry &geometry, const Settings &settings) {
  rcConfig config{};
  config.cs = settings.cell;
  config.ch = settings.cell_height;
  config.walkableSlopeAngle = settings.slope;
  config.walkableHeight = static_cast<int>(std::ceil(settings.height / config.ch));
  config.walkableClimb = static_cast<int>(std::floor(settings.step / config.ch));
  config.walkableRadius = static_cast<int>(std::ceil(settings.radius / config.cs - 1e-3f));
  config.minRegionArea = static_cast<int>(settings.min_region_area / (config.cs * config.cs));
  config.mergeRegionArea = 400;
  config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
  // A grid keeps its exact outline, as ours does.
  config.maxSimplificationError = geometry.cells ? 0.01f : 1.3f;
  config.maxEdgeLen = static_cast<int>(12 / config.cs);
  config.detailSampleDist = 6 * config.cs;
  config.detailSampleMaxError = config.ch;
  if (geometry.cells) {
    config.bmax[0] = static_cast<float>(geometry.columns);
    config.bmax[1] = 10;
    config.bmax[2] = static_cast<float>(geometry.rows);
  } else {
    rcCalcBounds(geometry.vertices, geometry.vertex_count, config.bmin, config.bmax);
  }
  rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
  return config;
}

Owned<rcCompactHeightfield> walkable(rcContext &context, const rcConfig &config, const Geometry &geometry, const Edits &edits) {
  Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
  rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin, config.bmax, config.cs, config.ch);
  if (geometry.cells) {
    for (int cell = 0; cell < geometry.columns * geometry.rows; cell++) {
      if (geometry.cells[cell]) rcAddSpan(&context, *solid, cell % geometry.columns, cell / geometry.columns, 0, 1, RC_WALKABLE_AREA, 1);
    }
  } else {
    const auto &[vertices, indices, cells, vertex_count, count, columns, rows] = geometry;
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, vertices, vertex_count, indices, count, areas.data());
    rcRasterizeTriangles(&context, vertices, vertex_count, indices, areas.data(), count, *solid, config.walkableClimb);
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
  }
  Owned<rcCompactHeightfield> open{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid, *open);
  if (config.walkableRadius > 0) rcErodeWalkableArea(&context, config.walkableRadius, *open);
  for (const Zone *zone = edits.zones; zone < edits.zones + edits.zone_count; zone++) {
    rcMarkBoxArea(&context, zone->min, zone->max, zone->is_closed ? RC_NULL_AREA : DEAR_AREA, *open);
  }
  return open;
}

static bool assemble(Mesh &result, rcPolyMesh &polygons, const rcPolyMeshDetail &detail, const Settings &settings, const Edits &edits) {
  std::fill_n(polygons.flags, polygons.npolys, 1);
  const std::vector<float> radii(edits.link_count, 1);
  const std::vector<unsigned short> flags(edits.link_count, 1);
  const std::vector<unsigned char> areas(edits.link_count, RC_WALKABLE_AREA), ways(edits.link_count, DT_OFFMESH_CON_BIDIR);
  dtNavMeshCreateParams params{};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyAreas = polygons.areas;
  params.polyFlags = polygons.flags;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.detailMeshes = detail.meshes;
  params.detailVerts = detail.verts;
  params.detailVertsCount = detail.nverts;
  params.detailTris = detail.tris;
  params.detailTriCount = detail.ntris;
  params.offMeshConVerts = edits.link_ends;
  params.offMeshConRad = radii.data();
  params.offMeshConFlags = flags.data();
  params.offMeshConAreas = areas.data();
  params.offMeshConDir = ways.data();
  params.offMeshConCount = edits.link_count;
  params.walkableHeight = settings.height;
  params.walkableRadius = settings.radius;
  params.walkableClimb = settings.step;
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);
  params.cs = polygons.cs;
  params.ch = polygons.ch;
  params.buildBvTree = true;
  unsigned char *data = nullptr;
  int size = 0;
  return dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(result.mesh->init(data, size, DT_TILE_FREE_DATA));
}

extern "C" Mesh *peer_bake(const Geometry *geometry, const Settings *settings, const Edits *edits) {
  rcContext context(false);
  const rcConfig config = configure(*geometry, *settings);
  const auto open = walkable(context, config, *geometry, *edits);
  Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
  Owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
  auto result = std::make_unique<Mesh>();
  result->filter.setAreaCost(DEAR_AREA, edits->dear_cost);
  const auto partition = settings->is_monotone ? rcBuildRegionsMonotone : rcBuildRegions;
  const bool is_baked =
      (settings->is_monotone || rcBuildDistanceField(&context, *open)) && partition(&context, *open, 0, config.minRegionArea, config.mergeRegionArea) &&
      rcBuildContours(&context, *open, config.maxSimplificationError, config.maxEdgeLen, *contours) &&
      rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons) &&
      (geometry->cells || rcBuildPolyMeshDetail(&context, *polygons, *open, config.detailSampleDist, config.detailSampleMaxError, *detail)) &&
      assemble(*result, *polygons, *detail, *settings, *edits) && result->start_queries();
  return is_baked ? result.release() : nullptr;
}

extern "C" void peer_free(Mesh *mesh) { delete mesh; }
