// Each test makes calls that must be refused, on a scene with an agent in mid move.

#include "harness.h"

static void null_pointers(Scene *s) {
    SurefootVec3 point;
    OPTIONS(Agent, agent, options);
    OPTIONS(Graph, graph, graph_options);
    REFUSED(surefoot_graph_options_default(NULL, 8), INVALID_ARGUMENT, "options must not be a null");
    REFUSED(surefoot_graph_create(NULL, &s->graph), INVALID_ARGUMENT, "options must not be a null");
    REFUSED(surefoot_graph_create(&graph_options, NULL), INVALID_ARGUMENT, "graph must not be a null");
    REFUSED(surefoot_agent_create(s->graph, s->profile, &options, NULL), INVALID_ARGUMENT, "agent must not");
    REFUSED(surefoot_agent_request_random_move(s->graph, s->agent, NULL), INVALID_ARGUMENT, "started");
    REFUSED(surefoot_agent_closest_reachable(s->graph, s->agent, &point, NULL), INVALID_ARGUMENT, "found");
    REFUSED(surefoot_graph_add_polygon(s->graph, NO_GROUP, NULL, 3), INVALID_ARGUMENT, "corners");
    REFUSED(surefoot_agent_tick(s->graph, s->agent, &s->body, sizeof s->body, DT, NULL, sizeof s->command),
            INVALID_ARGUMENT, "command must not");
    REFUSED(surefoot_graph_step(s->graph, NULL, 1, sizeof s->body, DT, &s->command, sizeof s->command),
            INVALID_ARGUMENT, "bodies must not");
}

static void bad_handles(Scene *s) {
    Scene other = scene();
    SurefootAgent stale = add_agent(s, at(2, 0));
    OK(surefoot_agent_destroy(s->graph, stale));
    SurefootAgent in_the_same_slot = add_agent(s, at(2, 0));
    REFUSED(surefoot_agent_kill(s->graph, stale), INVALID_HANDLE, "destroyed");
    REFUSED(surefoot_agent_kill(s->graph, other.agent), INVALID_HANDLE, "another graph");
    REFUSED(surefoot_agent_kill(s->graph, (SurefootAgent){0}), INVALID_HANDLE, "agent handle is null");
    REFUSED(surefoot_agent_kill(s->graph, (SurefootAgent){s->profile.id}), INVALID_HANDLE, "kind");
    REFUSED(surefoot_agent_kill(s->graph, (SurefootAgent){UINT64_MAX}), INVALID_HANDLE, "not live");
    REFUSED(surefoot_agent_kill((SurefootGraph){0}, s->agent), INVALID_HANDLE, "graph handle is null");
    REFUSED(surefoot_graph_destroy((SurefootGraph){s->agent.id}), INVALID_HANDLE, "graph handle");

    SurefootBody bodies[] = {s->body, {.agent = stale}};
    SurefootCommand commands[2];
    REFUSED(surefoot_graph_step(s->graph, bodies, 2, sizeof *bodies, DT, commands, sizeof *commands),
            INVALID_HANDLE, "agent");
    OK(surefoot_agent_destroy(s->graph, in_the_same_slot));
    OK(surefoot_graph_destroy(other.graph));
    REFUSED(surefoot_graph_destroy(other.graph), INVALID_HANDLE, "destroyed");
}

static void bad_numbers(Scene *s) {
    uint64_t move = 123;
    SurefootBody lost = s->body;
    SurefootProfileOptions profile = default_profile();
    lost.position.y = INFINITY;
    profile.width = -1;
    REFUSED(surefoot_agent_request_move(s->graph, s->agent, at(NAN, 0), &move), INVALID_ARGUMENT, "NaN");
    EXPECT(move == 123);
    REFUSED(surefoot_agent_set_speed(s->graph, s->agent, -1), INVALID_ARGUMENT, "speed");
    REFUSED(surefoot_profile_create(s->graph, &profile, &s->profile), INVALID_ARGUMENT, "width");
    REFUSED(surefoot_profile_options_default(&profile, sizeof profile, 0), INVALID_ARGUMENT, "units_per_metre");
    REFUSED(surefoot_agent_tick(s->graph, s->agent, &s->body, sizeof lost, -DT, &s->command, sizeof s->command),
            INVALID_ARGUMENT, "dt");
    REFUSED(surefoot_agent_tick(s->graph, s->agent, &lost, sizeof lost, DT, &s->command, sizeof s->command),
            INVALID_ARGUMENT, "position");
    REFUSED(surefoot_graph_add_segment(s->graph, NO_GROUP, at(5, 1), at(5, 1), 0), INVALID_ARGUMENT, "length");

    SurefootLink link;
    SurefootVec3 stops[] = {at(9, 0), at(15, 0)};
    OPTIONS(Link, link, options);
    options.cost = NAN;
    REFUSED(surefoot_link_create(s->graph, &options, stops, 2, &link), INVALID_ARGUMENT, "cost");
    OPTIONS(Patrol, patrol, patrol);
    patrol.min_pause = 9;
    REFUSED(surefoot_agent_set_patrol(s->graph, s->agent, &patrol), INVALID_ARGUMENT, "min_pause");
}

static void unknown_enums(Scene *s) {
    uint8_t tiles[] = {SUREFOOT_TILE_KIND_SOLID, 200};
    OPTIONS(Graph, graph, options);
    OPTIONS(Tile, tile, grid);
    options.axes = 3;
    grid.origin = at(5, 0);
    grid.columns = 2;
    REFUSED(surefoot_graph_create(&options, &s->graph), INVALID_ARGUMENT, "axes is 3, but must be a SurefootAxes");
    REFUSED(surefoot_graph_add_tiles(s->graph, NO_GROUP, &grid, tiles, 2), INVALID_ARGUMENT, "tile is 200");
    REFUSED(surefoot_graph_add_segment(s->graph, NO_GROUP, at(5, 0), at(5, 9), 2), INVALID_ARGUMENT, "kind is 2");
    REFUSED(surefoot_agent_set_mode(s->graph, s->agent, UINT32_MAX), INVALID_ARGUMENT, "SurefootMode");
    REFUSED(surefoot_agent_stop(s->graph, s->agent, 2), INVALID_ARGUMENT, "Safe, Forced");
    REFUSED(surefoot_agent_set_brain_state(s->graph, s->agent, SUREFOOT_BRAIN_STATE_NONE), INVALID_ARGUMENT, "state");
}

static void counts_past_the_limits(Scene *s) {
    SurefootVec3 point = at(0, 0);
    SurefootWaypoints list;
    REFUSED(surefoot_graph_add_polygon(s->graph, NO_GROUP, &point, UINT32_MAX), LIMIT_EXCEEDED, "MAX_EDGES");
    REFUSED(surefoot_waypoints_create(s->graph, &point, SUREFOOT_MAX_POINTS + 1, 0, &list),
            LIMIT_EXCEEDED, "SUREFOOT_MAX_POINTS");
    REFUSED(surefoot_graph_step(s->graph, &s->body, UINT32_MAX, sizeof s->body, DT, &s->command, sizeof s->command),
            LIMIT_EXCEEDED, "MAX_OBJECTS");
}

static void short_buffers(Scene *s) {
    SurefootPathPoint point = {.position = {42, 0, 0}};
    SurefootPath path;
    uint32_t count = 0;
    REFUSED(surefoot_graph_find_path(
                s->graph, s->profile, at(1, 0), at(9, 0), &point, 1, sizeof point, &path, sizeof path),
            BUFFER_TOO_SMALL, "needs room for 2");
    EXPECT(path.point_count == 2 && point.position.x == 42);
    REFUSED(surefoot_profile_spans(s->graph, s->profile, NULL, 0, sizeof(SurefootSpanPart), &count),
            BUFFER_TOO_SMALL, "parts has room for 0");
    EXPECT(count >= 2);

    char text[] = "########";
    EXPECT(surefoot_error_message(text, 6) == surefoot_error_message(NULL, 0));
    EXPECT(memcmp(text, "parts\0##", sizeof text) == 0);
}

static void calls_out_of_turn(Scene *s) {
    SurefootGraph uncommitted = empty_graph();
    SurefootBool clear;
    REFUSED(surefoot_graph_line_of_sight(uncommitted, at(0, 0), at(1, 0), &clear), NOT_COMMITTED, "commit");
    REFUSED(surefoot_profile_destroy(s->graph, s->profile), INVALID_STATE, "agent");
    OK(surefoot_graph_destroy(uncommitted));
}

static void expect_no_change_from(void (*refused_calls)(Scene *)) {
    Scene s = scene();
    request(&s, 9);
    play(&s, 0.5f);
    SurefootAgentStatus before = status_of(&s);
    SurefootCommand last_command = s.command;
    uint64_t objects = live_objects();

    refused_calls(&s);

    SurefootAgentStatus after = status_of(&s);
    EXPECT(memcmp(&before, &after, sizeof before) == 0 && live_objects() == objects);
    EXPECT(memcmp(&last_command, &s.command, sizeof last_command) == 0);
    OK(surefoot_graph_commit(s.graph));
    play(&s, 2);
    EXPECT(near(s.body.position, 9, 0));
}

int main(void) {
    expect_no_change_from(null_pointers);
    expect_no_change_from(bad_handles);
    expect_no_change_from(bad_numbers);
    expect_no_change_from(unknown_enums);
    expect_no_change_from(counts_past_the_limits);
    expect_no_change_from(short_buffers);
    expect_no_change_from(calls_out_of_turn);
    return 0;
}
