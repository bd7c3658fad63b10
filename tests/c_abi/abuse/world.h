// A small graph with one of every object, a planner, and a way to tell whether they have changed.

#include "../harness.h"

#define MOST_SAVED 65536
#define MOST_STATE 8192

enum { GRAPH, PLANNER, PROFILE, AGENT, GROUP, LINK, OBSTACLE, AREA, PLATFORM, TARGET, WAYPOINTS, HANDLES };

static const char *const HANDLE_TYPES[HANDLES] = {
    "SurefootGraph", "SurefootPlanner", "SurefootProfile", "SurefootAgent", "SurefootGroup", "SurefootLink",
    "SurefootObstacle", "SurefootArea", "SurefootPlatform", "SurefootTarget", "SurefootWaypoints"};

typedef struct {
    uint64_t ids[HANDLES];
} World;

typedef struct {
    uint64_t objects;
    SurefootAgentStatus agent;
    SurefootPlannerCounts planner;
    uint32_t saved_size, state_size;
    uint8_t saved[MOST_SAVED], state[MOST_STATE];
} Snapshot;

static const SurefootVec3 LOW = {1, 0, 1}, HIGH = {3, 2, 3};
static const SurefootVec3 CORNERS[] = {{1, 0, 1}, {2, 1, 7}, {7, 0, 1}};

static SurefootAgent walk_into_a_link(SurefootGraph graph, SurefootTarget target) {
    SurefootProfile profile;
    SurefootAgent agent;
    SurefootCommand command;
    SurefootBrainOptions brain;
    SurefootProfileOptions body = default_profile();
    body.voxel_size = 0.5f;
    OK(surefoot_profile_create(graph, &body, &profile));
    OPTIONS(Agent, agent, options);
    options.position = LOW;
    options.built_in_mover = 1;
    OK(surefoot_agent_create(graph, profile, &options, &agent));
    OK(surefoot_brain_options_default(&brain, sizeof brain, 1));
    brain.senses = SUREFOOT_SENSES_GAME;
    OK(surefoot_agent_set_brain(graph, agent, &brain));
    OK(surefoot_agent_set_brain_targets(graph, agent, &target, 1));
    for (int step = 0; step < 6; step++) {
        uint64_t move;
        SurefootBody at_rest = {.agent = agent, .position = LOW};
        OK(surefoot_agent_request_move(graph, agent, CORNERS[2], &move));
        OK(surefoot_agent_tick(graph, agent, &at_rest, sizeof at_rest, DT, &command, sizeof command));
    }
    return agent;
}

static World new_world(uint32_t kind) {
    SurefootGraph graph;
    SurefootGroup group;
    OPTIONS(Graph, graph, options);
    options.kind = kind;
    OK(surefoot_graph_create(&options, &graph));
    OPTIONS(Recording, recording, kept);
    kept.max_bytes = 8 * MOST_SAVED;
    OK(surefoot_graph_start_recording(graph, &kept));
    OK(surefoot_group_create(graph, 0, &group));
    const SurefootVec3 floor[] = {{0, 0, 0}, {8, 0, 0}, {8, 0, 8}, {0, 0, 8}};
    OK(kind == SUREFOOT_GRAPH_KIND_TOP_DOWN ? surefoot_graph_add_floor(graph, group, floor, 4, NULL, 0)
                                            : surefoot_graph_add_box(graph, group, at(0, -1), floor[2]));
    if (kind != SUREFOOT_GRAPH_KIND_MESH) {
        const uint8_t empty[4 * 4] = {0};
        OPTIONS(Tile, tile, grid);
        grid.columns = 4;
        OK(surefoot_graph_add_tiles(graph, group, &grid, empty, sizeof empty));
    }
    OK(surefoot_graph_commit(graph));

    SurefootLink link;
    const SurefootVec3 stops[] = {LOW, CORNERS[2]};
    OPTIONS(Link, link, door);
    door.kind = SUREFOOT_LINK_KIND_CUSTOM;
    door.cost = 0;
    OK(surefoot_link_create(graph, &door, stops, 2, &link));
    SurefootObstacle obstacle;
    OPTIONS(Obstacle, obstacle, crate);
    crate.min = crate.max = at(20, 0);
    OK(surefoot_obstacle_create(graph, &crate, &obstacle));
    SurefootArea area;
    OPTIONS(Area, area, puddle);
    OK(surefoot_area_create(graph, &puddle, &area));
    SurefootPlatform platform = {0};
    OPTIONS(Platform, platform, lift);
    lift.width = 1;
    if (kind == SUREFOOT_GRAPH_KIND_SIDE) {
        OK(surefoot_platform_create(graph, &lift, &crate.min, 1, &platform));
    }
    SurefootTarget target;
    OK(surefoot_target_create(graph, HIGH, 0, &target));
    SurefootWaypoints waypoints;
    OK(surefoot_waypoints_create(graph, CORNERS, 3, 0, &waypoints));
    SurefootAgent agent = walk_into_a_link(graph, target);
    // No agent uses this one, so that it can be destroyed.
    SurefootProfile profile;
    SurefootProfileOptions body = default_profile();
    body.voxel_size = 0.5f;
    OK(surefoot_profile_create(graph, &body, &profile));

    SurefootPlanner planner;
    SurefootHint hint;
    OPTIONS(Planner, planner, limits);
    OK(surefoot_planner_create(&limits, &planner));
    OK(surefoot_planner_add_variable(planner, "x", 0, 2, 0));
    OK(surefoot_planner_add_action(planner, "up", "", "", "x += 1", 1));
    OK(surefoot_planner_add_action(planner, "down", "", "", "x -= 1", 1));
    OK(surefoot_planner_set_goal(planner, "x == 2"));
    OK(surefoot_planner_solve(planner, &hint, sizeof hint));
    return (World){{graph.id, planner.id, profile.id, agent.id, group.id, link.id, obstacle.id, area.id,
                    platform.id, target.id, waypoints.id}};
}

// A call may have destroyed either already.
static void destroy_world(const World *world) {
    surefoot_graph_destroy((SurefootGraph){world->ids[GRAPH]});
    surefoot_planner_destroy((SurefootPlanner){world->ids[PLANNER]});
}

// Saving fails if any geometry has been added or removed.
static void take_snapshot(const World *world, Snapshot *shot) {
    SurefootGraph graph = {world->ids[GRAPH]};
    memset(shot, 0, sizeof *shot);
    shot->objects = live_objects();
    OK(surefoot_agent_status(graph, (SurefootAgent){world->ids[AGENT]}, &shot->agent, sizeof shot->agent));
    OK(surefoot_planner_counts((SurefootPlanner){world->ids[PLANNER]}, &shot->planner, sizeof shot->planner));
    OK(surefoot_graph_save(graph, shot->saved, MOST_SAVED, &shot->saved_size));
    OK(surefoot_graph_snapshot(graph, shot->state, MOST_STATE, &shot->state_size));
}
