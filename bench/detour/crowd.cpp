// DetourCrowd, with the settings that its demo calls high quality.
#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <algorithm>

#include "peer.hpp"

// Each trip is a start and a goal. Corridors are put in at once, since the crowd's own queue takes many seconds.
extern "C" dtCrowd *peer_crowd(Mesh *mesh, const Settings *settings, float speed, float acceleration, const float *trips, int count) {
  dtCrowd *crowd = dtAllocCrowd();
  crowd->init(count, settings->radius, mesh->mesh.get());
  dtObstacleAvoidanceParams quality = *crowd->getObstacleAvoidanceParams(0);
  quality.velBias = 0.5f;
  quality.adaptiveDivs = 7;
  quality.adaptiveRings = 3;
  quality.adaptiveDepth = 3;
  crowd->setObstacleAvoidanceParams(0, &quality);

  dtCrowdAgentParams params{};
  params.radius = settings->radius;
  params.height = settings->height;
  params.maxAcceleration = acceleration;
  params.maxSpeed = speed;
  params.collisionQueryRange = 12 * settings->radius;
  params.pathOptimizationRange = 30 * settings->radius;
  params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
  for (const float *trip = trips; trip < trips + 6 * count; trip += 6) {
    dtCrowdAgent &agent = *crowd->getEditableAgent(crowd->addAgent(trip, &params));
    agent.targetRef = mesh->locate(trip + 3, agent.targetPos);
    int polygons = 0;
    mesh->query->findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos, &mesh->filter, mesh->corridor.data(),
                          &polygons, 255);
    agent.corridor.setCorridor(agent.targetPos, mesh->corridor.data(), std::max(polygons, 1));
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
  }
  return crowd;
}

extern "C" void peer_crowd_step(dtCrowd *crowd, float dt, float *positions) {
  crowd->update(dt, nullptr);
  for (int index = 0; index < crowd->getAgentCount(); index++) dtVcopy(positions + 3 * index, crowd->getAgent(index)->npos);
}

extern "C" void peer_crowd_free(dtCrowd *crowd) { dtFreeCrowd(crowd); }

// An agent's structs, and its corridor of 256 polygons.
extern "C" uint32_t peer_agent_bytes() { return sizeof(dtCrowdAgent) + sizeof(dtCrowdAgentAnimation) + 256 * sizeof(dtPolyRef); }
