// Calls on navigation meshes that must be refused. Each would change the room if it were not.

#include "room.h"

#define BAD(call, words) REFUSED(call, INVALID_ARGUMENT, words)

static void bad_triangles(const Scene *s) {
    SurefootVec3 wall[] = {xyz(6, 0, 0), xyz(6, 3, 0), xyz(6, 3, 12), xyz(6, 0, 12)};
    uint8_t areas[] = {0, SUREFOOT_AREA_KINDS, 0};
    BAD(surefoot_graph_add_triangles(s->graph, NO_GROUP, NULL, 4, SQUARE, 2, NULL, 0), "vertices must not");
    BAD(surefoot_graph_add_triangles(s->graph, NO_GROUP, wall, 4, NULL, 2, NULL, 0), "triangles must not");
    BAD(surefoot_graph_add_triangles(s->graph, NO_GROUP, wall, 4, SQUARE, 2, NULL, 1), "areas must not");
    BAD(surefoot_graph_add_triangles(s->graph, NO_GROUP, wall, 3, SQUARE, 2, NULL, 0), "only 3 vertices");
    BAD(surefoot_graph_add_triangles(s->graph, NO_GROUP, wall, 4, SQUARE, 2, areas, 3), "as many areas");
    BAD(surefoot_graph_add_triangles(s->graph, NO_GROUP, wall, 4, SQUARE, 2, areas, 2), "from 0 to 31");
    REFUSED(surefoot_graph_add_triangles(s->graph, NO_GROUP, wall, 4, SQUARE, UINT32_MAX, NULL, 0), LIMIT_EXCEEDED,
            "SUREFOOT_MAX_TRIANGLES");
    wall[3].y = NAN;
    BAD(surefoot_graph_add_triangles(s->graph, NO_GROUP, wall, 4, SQUARE, 2, NULL, 0), "vertices[3]");
}

static void bad_options(const Scene *s) {
    SurefootGraph graph;
    SurefootObstacle obstacle;
    SurefootProfile profile;
    SurefootProfileOptions body = default_profile();
    OPTIONS(Graph, graph, settings);
    OPTIONS(Solid, solid, solid);
    OPTIONS(Obstacle, obstacle, crate);
    OPTIONS(Handling, handling, handling);
    solid.min = crate.min = xyz(5, 0, 5);
    solid.max = crate.max = xyz(7, 3, 7);
    settings.kind = solid.form = crate.carving = 9;
    handling.priority = 100;
    body.voxel_size = 0.0001f;
    BAD(surefoot_graph_create(&settings, &graph), "SurefootGraphKind");
    BAD(surefoot_graph_add_solid(s->graph, NO_GROUP, &solid), "SurefootVolumeForm");
    BAD(surefoot_obstacle_create(s->graph, &crate, &obstacle), "SurefootCarving");
    BAD(surefoot_agent_set_handling(s->graph, s->agent, &handling), "priority");
    BAD(surefoot_agent_set_handling(s->graph, s->agent, NULL), "options must not");
    BAD(surefoot_profile_create(s->graph, &body, &profile), "voxel_size");
    BAD(surefoot_profile_options_person(&body, sizeof body, 0), "units_per_metre");
    crate.carving = SUREFOOT_CARVING_ALWAYS;
    crate.yaw = INFINITY;
    BAD(surefoot_obstacle_create(s->graph, &crate, &obstacle), "yaw");
}

static void bad_queries(const Scene *s) {
    SurefootMeshPoint point;
    SurefootBool found;
    SurefootVec3 middle = xyz(6, 0, 6);
    BAD(surefoot_graph_nearest_point(s->graph, s->profile, middle, -1, &point, sizeof point, &found), "max_distance");
    BAD(surefoot_graph_nearest_edge(s->graph, s->profile, middle, &point, 0, &found), "struct size");
    BAD(surefoot_graph_raycast(s->graph, s->profile, middle, middle, NULL, sizeof point, &found), "point must not");
    BAD(surefoot_graph_bake_progress(s->graph, NULL, &found), "fraction must not");
    BAD(surefoot_graph_cancel_bake(s->graph, NULL), "found must not");
}

static void rings_that_do_not_fit_their_corners(void) {
    Scene s = bare(SUREFOOT_GRAPH_KIND_TOP_DOWN);
    SurefootVec3 corners[] = {xyz(0, 0, 0), xyz(9, 0, 0), xyz(9, 0, 9), xyz(0, 0, 9)};
    uint32_t wrapping[] = {UINT32_MAX, 5}, short_hole[] = {3, 1};
    BAD(surefoot_graph_add_floor(s.graph, NO_GROUP, corners, 4, wrapping, 2), "there are 4 corners");
    BAD(surefoot_graph_add_floor(s.graph, NO_GROUP, corners, 4, short_hole, 1), "add up to 3");
    BAD(surefoot_graph_add_floor(s.graph, NO_GROUP, corners, 4, short_hole, 2), "3 ");
    BAD(surefoot_graph_add_floor(s.graph, NO_GROUP, corners, 4, NULL, 1), "ring_sizes must not");
}

static void calls_for_another_kind_of_graph(const Scene *mesh) {
    Scene side = scene();
    SurefootMeshPoint point;
    SurefootBool found;
    SurefootVec3 corners[] = {xyz(0, 0, 0), xyz(9, 0, 0), xyz(9, 0, 9)};
    EXPECT(surefoot_graph_add_floor(mesh->graph, NO_GROUP, corners, 3, NULL, 0) && message_has("floors"));
    EXPECT(surefoot_graph_add_triangles(side.graph, NO_GROUP, corners, 3, SQUARE, 1, NULL, 0) &&
           message_has("triangles"));
    EXPECT(surefoot_graph_nearest_edge(side.graph, side.profile, at(1, 0), &point, sizeof point, &found) &&
           message_has("navigation mesh"));
}

int main(void) {
    Scene s = room();
    uint64_t objects = live_objects();
    bad_triangles(&s);
    bad_options(&s);
    bad_queries(&s);
    EXPECT(live_objects() == objects);
    rings_that_do_not_fit_their_corners();
    calls_for_another_kind_of_graph(&s);
    OK(surefoot_graph_commit(s.graph));
    EXPECT(!look_across(&s).has_normal);
    return 0;
}
