// Written against release 0.1. It must run with every later library, so never change it, or the header beside it.

#include <stdio.h>
#include <stdlib.h>
#include <surefoot.h>

#define HOLDS(condition) \
    do { \
        if (!(condition)) { \
            char message[256]; \
            surefoot_error_message(message, sizeof message); \
            fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, message); \
            exit(EXIT_FAILURE); \
        } \
    } while (0)
#define OK(call) HOLDS((call) == SUREFOOT_STATUS_OK)

static const SurefootGroup NO_GROUP = {0};

// Steps two agents until the first has no move. Two, so that the sizes of array elements matter.
static SurefootEvent play(SurefootGraph graph, SurefootBody bodies[2]) {
    for (int step = 0; step < 2000; step++) {
        SurefootCommand commands[2];
        SurefootEvent events[32];
        uint32_t count;
        OK(surefoot_graph_step(graph, bodies, 2, sizeof *bodies, 0.02f, commands, sizeof *commands));
        for (int index = 0; index < 2; index++) {
            HOLDS(commands[index].agent.id == bodies[index].agent.id);
            bodies[index].position = commands[index].position;
        }
        OK(surefoot_graph_poll_events(graph, events, 32, sizeof *events, &count));
        for (uint32_t index = 0; index < count; index++) {
            if (events[index].kind == SUREFOOT_EVENT_KIND_MOVE_ENDED && events[index].tag == 1) return events[index];
        }
    }
    exit(EXIT_FAILURE);
}

// A floor with a door across it, in one kind of graph.
static void visit(SurefootGraphKind kind) {
    SurefootGraphOptions options;
    SurefootGraph graph;
    OK(surefoot_graph_options_default(&options, sizeof options));
    options.kind = kind;
    OK(surefoot_graph_create(&options, &graph));
    SurefootVec3 floor[] = {{0, 0, 0}, {20, 0, 0}, {20, 0, 8}, {0, 0, 8}};
    OK(kind == SUREFOOT_GRAPH_KIND_TOP_DOWN ? surefoot_graph_add_floor(graph, NO_GROUP, floor, 4, NULL, 0)
                                            : surefoot_graph_add_box(graph, NO_GROUP, (SurefootVec3){0, -1, 0}, floor[2]));
    SurefootProfileOptions abilities;
    SurefootProfile profile;
    OK(surefoot_profile_options_person(&abilities, sizeof abilities, 1));
    OK(surefoot_profile_create(graph, &abilities, &profile));
    OK(surefoot_graph_commit(graph));

    SurefootObstacleOptions shape;
    SurefootObstacle door;
    OK(surefoot_obstacle_options_default(&shape, sizeof shape));
    shape.min = (SurefootVec3){12, -1, -1};
    shape.max = (SurefootVec3){13, 5, 9};
    OK(surefoot_obstacle_create(graph, &shape, &door));

    SurefootVec3 start = {5, 0, 4}, goal = {18, 0, 4};
    SurefootPathPoint points[8];
    SurefootPath path;
    OK(surefoot_graph_find_path(graph, profile, start, goal, points, 8, sizeof *points, &path, sizeof path));
    HOLDS(path.kind == SUREFOOT_PATH_KIND_PARTIAL && path.point_count == 2);
    HOLDS(points[1].position.x > 11.3f && points[1].position.x < 11.6f);

    SurefootBody bodies[2] = {{.position = start}, {.position = {2, 0, 2}}};
    for (int index = 0; index < 2; index++) {
        SurefootAgentOptions agent;
        OK(surefoot_agent_options_default(&agent, sizeof agent));
        agent.position = bodies[index].position;
        agent.built_in_mover = 1;
        agent.tag = (uint64_t)index + 1;
        OK(surefoot_agent_create(graph, profile, &agent, &bodies[index].agent));
    }
    OK(surefoot_agent_request_move(graph, bodies[0].agent, goal, NULL));
    SurefootEvent end = play(graph, bodies);
    HOLDS(end.outcome == SUREFOOT_OUTCOME_OBSTRUCTED && end.reason == SUREFOOT_REASON_UNREACHABLE);

    SurefootBrainOptions brain;
    SurefootTarget player;
    SurefootAgentStatus status;
    OK(surefoot_obstacle_destroy(graph, door));
    OK(surefoot_brain_options_default(&brain, sizeof brain, 1));
    brain.alert_range = brain.chase_range = 10;
    OK(surefoot_target_create(graph, goal, 0, &player));
    OK(surefoot_agent_set_brain(graph, bodies[0].agent, &brain));
    OK(surefoot_agent_set_brain_targets(graph, bodies[0].agent, &player, 1));
    HOLDS(play(graph, bodies).outcome == SUREFOOT_OUTCOME_ARRIVED);
    OK(surefoot_agent_status(graph, bodies[0].agent, &status, sizeof status));
    HOLDS(status.brain_state == SUREFOOT_BRAIN_STATE_CHASE && status.target.id == player.id);

    OK(surefoot_graph_destroy(graph));
    HOLDS(surefoot_graph_commit(graph) == SUREFOOT_STATUS_INVALID_HANDLE);
}

int main(void) {
    HOLDS(surefoot_abi_version() >= SUREFOOT_ABI_VERSION);
    visit(SUREFOOT_GRAPH_KIND_SIDE);
    visit(SUREFOOT_GRAPH_KIND_MESH);
    visit(SUREFOOT_GRAPH_KIND_TOP_DOWN);
    puts("ok");
    return 0;
}
