// DetourTileCache, with its demo's tiles of 48 voxels, and spared compression.
#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <algorithm>
#include <cstring>

#include "peer.hpp"

constexpr int TILE = 48;
constexpr int LAYERS = 4;

struct Cache : dtTileCacheAlloc, dtTileCacheCompressor, dtTileCacheMeshProcess {
  Mesh mesh;
  Owned<dtTileCache> tiles{dtAllocTileCache(), dtFreeTileCache};
  std::vector<unsigned char> arena = std::vector<unsigned char>(1 << 20);
  size_t used = 0;

  void reset() override { used = 0; }
  void *alloc(size_t size) override {
    void *start = arena.data() + used;
    used += (size + 15) / 16 * 16;
    return used <= arena.size() ? start : nullptr;
  }
  void free(void *) override {}

  int maxCompressedSize(int size) override { return size; }
  dtStatus compress(const unsigned char *from, int size, unsigned char *to, int, int *written) override {
    std::memcpy(to, from, *written = size);
    return DT_SUCCESS;
  }
  dtStatus decompress(const unsigned char *from, int size, unsigned char *to, int room, int *written) override {
    return compress(from, size, to, room, written);
  }

  void process(dtNavMeshCreateParams *params, unsigned char *, unsigned short *flags) override { std::fill_n(flags, params->polyCount, 1); }

  void add_tile(rcConfig config, const Geometry &geometry, int x, int y);
  void settle() {
    for (bool is_done = false; !is_done;) tiles->update(0, mesh.mesh.get(), &is_done);
  }
};

void Cache::add_tile(rcConfig config, const Geometry &geometry, int x, int y) {
  const int border = config.walkableRadius + 3;
  config.width = config.height = TILE + 2 * border;
  for (const auto &[axis, tile] : {std::pair(0, x), std::pair(2, y)}) {
    config.bmin[axis] += static_cast<float>(tile * TILE - border) * config.cs;
    config.bmax[axis] = config.bmin[axis] + static_cast<float>(config.width) * config.cs;
  }
  rcContext context(false);
  Owned<rcHeightfieldLayerSet> set{rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet};
  rcBuildHeightfieldLayers(&context, *walkable(context, config, geometry, {}), border, config.walkableHeight, *set);
  for (int index = 0; index < set->nlayers; index++) {
    const rcHeightfieldLayer &layer = set->layers[index];
    const auto byte = [](int value) { return static_cast<unsigned char>(value); };
    dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC, DT_TILECACHE_VERSION, x, y, index, {}, {},
                                  static_cast<unsigned short>(layer.hmin), static_cast<unsigned short>(layer.hmax),
                                  byte(layer.width), byte(layer.height), byte(layer.minx), byte(layer.maxx), byte(layer.miny), byte(layer.maxy)};
    dtVcopy(header.bmin, layer.bmin);
    dtVcopy(header.bmax, layer.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    dtBuildTileCacheLayer(this, &header, layer.heights, layer.areas, layer.cons, &data, &size);
    tiles->addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr);
  }
  tiles->buildNavMeshTilesAt(x, y, mesh.mesh.get());
}

extern "C" Cache *peer_cache(const Geometry *geometry, const Settings *settings) {
  const rcConfig config = configure(*geometry, *settings);
  const int columns = (config.width + TILE - 1) / TILE, rows = (config.height + TILE - 1) / TILE, room = columns * rows * LAYERS;
  dtTileCacheParams params{{}, config.cs, config.ch, TILE, TILE, settings->height, settings->radius, settings->step,
                           config.maxSimplificationError, room, 128};
  dtNavMeshParams layout{{}, TILE * config.cs, TILE * config.cs, room, 1 << (22 - dtIlog2(dtNextPow2(room)))};
  dtVcopy(params.orig, config.bmin);
  dtVcopy(layout.orig, config.bmin);
  auto cache = std::make_unique<Cache>();
  if (dtStatusFailed(cache->tiles->init(&params, cache.get(), cache.get(), cache.get())) || dtStatusFailed(cache->mesh.mesh->init(&layout))) return nullptr;
  for (int tile = 0; tile < columns * rows; tile++) cache->add_tile(config, *geometry, tile % columns, tile / columns);
  return cache->mesh.start_queries() ? cache.release() : nullptr;
}

extern "C" Mesh *peer_cache_mesh(Cache *cache) { return &cache->mesh; }

extern "C" dtObstacleRef peer_carve(Cache *cache, const float *foot, float radius, float height) {
  dtObstacleRef obstacle = 0;
  cache->tiles->addObstacle(foot, radius, height, &obstacle);
  cache->settle();
  return obstacle;
}

extern "C" void peer_uncarve(Cache *cache, dtObstacleRef obstacle) {
  cache->tiles->removeObstacle(obstacle);
  cache->settle();
}

extern "C" void peer_cache_free(Cache *cache) { delete cache; }
