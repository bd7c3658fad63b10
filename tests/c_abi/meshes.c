// Navigation meshes: geometry, queries, carving, handling, and a bake that is watched from another thread.

#include <pthread.h>

#include "room.h"

static void queries_find_points_and_edges(void) {
    Scene s = room();
    SurefootMeshPoint point = {.areas = 42};
    SurefootBool found;
    OK(surefoot_graph_nearest_point(s.graph, s.profile, xyz(6, 3, 6), 2, &point, sizeof point, &found));
    EXPECT(!found && point.areas == 42);
    OK(surefoot_graph_nearest_point(s.graph, s.profile, xyz(6, 3, 6), 4, &point, sizeof point, &found));
    EXPECT(found && about(point.position, 6, 6) && fabsf(point.distance - 3) < 0.1f);
    EXPECT(point.areas == 1u << 3 && !point.has_normal);
    OK(surefoot_graph_nearest_edge(s.graph, s.profile, xyz(6, 0, 10), &point, sizeof point, &found));
    EXPECT(found && about(point.position, 6, 11.5f) && point.has_normal && about(point.normal, 0, -1));
    EXPECT(about(look_across(&s).position, 11, 6) && !look_across(&s).has_normal);
}

static void a_turned_solid_stops_a_ray(void) {
    Scene s = room();
    OPTIONS(Solid, solid, wall);
    wall.min = xyz(5.5f, 0, 3);
    wall.max = xyz(6.5f, 3, 9);
    wall.yaw = 90;
    OK(surefoot_graph_add_solid(s.graph, NO_GROUP, &wall));
    OK(surefoot_graph_commit(s.graph));
    SurefootMeshPoint end = look_across(&s);
    EXPECT(end.has_normal && about(end.position, 2.5f, 6) && end.normal.x < -0.9f);
}

static void a_moving_obstacle_carves_once_it_has_stood_for_the_carve_time(void) {
    Scene s = room();
    SurefootObstacle cart;
    OPTIONS(Obstacle, obstacle, options);
    options.min = xyz(5.5f, 0, 4);
    options.max = xyz(6.5f, 2, 8);
    options.moving = 1;
    OK(surefoot_obstacle_create(s.graph, &options, &cart));
    OK(surefoot_obstacle_move(s.graph, cart, options.min, options.max, 90));
    for (int step = 0; step < 60; step++) {
        EXPECT(step > 45 || !look_across(&s).has_normal);
        OK(surefoot_graph_step(s.graph, &s.body, 1, sizeof s.body, DT, &s.command, sizeof s.command));
    }
    EXPECT(about(look_across(&s).position, 3.5f, 6));

    OK(surefoot_obstacle_destroy(s.graph, cart));
    options.moving = 0;
    options.carving = SUREFOOT_CARVING_NEVER;
    OK(surefoot_obstacle_create(s.graph, &options, &cart));
    EXPECT(!look_across(&s).has_normal);
}

static void an_area_that_is_not_walkable_closes_the_mesh_where_it_is(void) {
    Scene s = room();
    SurefootArea pit;
    OPTIONS(Area, area, options);
    options.min = xyz(4, -1, 5.5f);
    options.max = xyz(8, 1, 9.5f);
    options.form = SUREFOOT_VOLUME_FORM_CYLINDER;
    options.kind = SUREFOOT_NOT_WALKABLE;
    OK(surefoot_area_create(s.graph, &options, &pit));
    EXPECT(about(look_across(&s).position, 4, 6));
    OK(surefoot_area_move(s.graph, pit, xyz(4, -1, 8), xyz(8, 1, 12), 30));
    EXPECT(!look_across(&s).has_normal);
}

static void a_floor_with_a_hole_is_listed_side_by_side(void) {
    Scene s = bare(SUREFOOT_GRAPH_KIND_TOP_DOWN);
    SurefootVec3 corners[] = {{0, 0, 0}, {12, 0, 0}, {12, 0, 12}, {0, 0, 12},
                              {5, 0, 5}, {7, 0, 5},  {7, 0, 7},   {5, 0, 7}};
    uint32_t sizes[] = {4, 4}, count;
    OK(surefoot_graph_add_floor(s.graph, NO_GROUP, corners, COUNT(corners), sizes, COUNT(sizes)));
    OK(surefoot_graph_commit(s.graph));
    EXPECT(about(look_across(&s).position, 4.5f, 6));

    SurefootPolygonSide sides[400];
    REFUSED(surefoot_profile_polygons(s.graph, s.profile, NULL, 0, sizeof *sides, &count), BUFFER_TOO_SMALL, "sides");
    OK(surefoot_profile_polygons(s.graph, s.profile, sides, count < 400 ? count : 400, sizeof *sides, &count));
    float area = 0, edges = 0;
    for (const SurefootPolygonSide *side = sides; side < sides + count; side++) {
        area += (side->from.x * side->to.z - side->to.x * side->from.z) / 2;
        edges += side->is_edge ? hypotf(side->to.x - side->from.x, side->to.z - side->from.z) : 0;
        EXPECT(side->island == sides[0].island && side->areas == 1 && side->cost_factor == 1);
    }
    EXPECT(fabsf(fabsf(area) - (11 * 11 - 3 * 3)) < 0.5f && fabsf(edges - (4 * 11 + 4 * 3)) < 1);

    OK(surefoot_graph_add_floor(s.graph, NO_GROUP, corners + 4, 4, NULL, 0));
    OK(surefoot_graph_commit(s.graph));
    EXPECT(!look_across(&s).has_normal);
}

static void an_agent_stops_at_its_stopping_distance(void) {
    Scene s = room();
    OPTIONS(Handling, handling, handling);
    handling.stopping_distance = 3;
    OK(surefoot_agent_set_handling(s.graph, s.agent, &handling));
    OK(surefoot_agent_request_move(s.graph, s.agent, xyz(11, 0, 6), NULL));
    play(&s, 4);
    EXPECT(status_of(&s).last_outcome == SUREFOOT_OUTCOME_ARRIVED && about(s.body.position, 8, 6));
}

// The game moves both bodies. The one at rest stands in a corridor for one, until it is told to step aside.
static void an_idle_agent_is_commanded_only_if_it_makes_way(void) {
    for (SurefootBool makes_way = 0; makes_way < 2; makes_way++) {
        Scene s = bare(SUREFOOT_GRAPH_KIND_MESH);
        add_square(&s, 12, 0);
        OK(surefoot_graph_add_box(s.graph, NO_GROUP, xyz(5, 0, 0), xyz(6, 3, 5.1f)));
        OK(surefoot_graph_add_box(s.graph, NO_GROUP, xyz(5, 0, 6.9f), xyz(6, 3, 12)));
        OK(surefoot_graph_commit(s.graph));
        SurefootBody bodies[] = {{.position = xyz(1, 0, 6), .grounded = 1}, {.position = xyz(5.5f, 0, 6), .grounded = 1}};
        for (int index = 0; index < 2; index++) {
            OPTIONS(Agent, agent, options);
            options.position = bodies[index].position;
            OK(surefoot_agent_create(s.graph, s.profile, &options, &bodies[index].agent));
        }
        OPTIONS(Handling, handling, handling);
        handling.makes_way = makes_way;
        OK(surefoot_agent_set_handling(s.graph, bodies[1].agent, &handling));
        s.agent = bodies[0].agent;
        OK(surefoot_agent_request_move(s.graph, s.agent, xyz(11, 0, 6), NULL));
        SurefootBool was_driven = 0;
        for (int step = 0; step < 500; step++) {
            SurefootCommand commands[2];
            OK(surefoot_graph_step(s.graph, bodies, 2, sizeof *bodies, 0.02f, commands, sizeof *commands));
            was_driven |= commands[1].driving;
            for (int index = 0; index < 2; index++) {
                bodies[index].velocity = commands[index].velocity;
                bodies[index].position.x += 0.02f * commands[index].velocity.x;
                bodies[index].position.z += 0.02f * commands[index].velocity.z;
            }
        }
        EXPECT(was_driven == makes_way && (status_of(&s).last_outcome == SUREFOOT_OUTCOME_ARRIVED) == makes_way);
    }
}

static void wait_for_a_bake(SurefootGraph graph) {
    SurefootBool found = 0;
    float fraction = -1;
    while (!found) {
        OK(surefoot_graph_bake_progress(graph, &fraction, &found));
    }
    EXPECT(fraction >= 0 && fraction < 1);
}

static void *destroy_once_begun(void *graph) {
    wait_for_a_bake(*(SurefootGraph *)graph);
    OK(surefoot_graph_destroy(*(SurefootGraph *)graph));
    return NULL;
}

static void *cancel_once_begun(void *graph) {
    SurefootBool found;
    wait_for_a_bake(*(SurefootGraph *)graph);
    OK(surefoot_graph_cancel_bake(*(SurefootGraph *)graph, &found));
    EXPECT(found);
    return NULL;
}

static void a_cancelled_bake_leaves_the_graph_as_it_was(void) {
    Scene s = room();
    pthread_t watcher;
    SurefootBool found;
    OK(surefoot_graph_cancel_bake(s.graph, &found));
    EXPECT(!found);
    add_square(&s, 2000, 0);
    EXPECT(pthread_create(&watcher, NULL, cancel_once_begun, &s.graph) == 0);
    REFUSED(surefoot_graph_commit(s.graph), CANCELLED, "cancelled");
    pthread_join(watcher, NULL);
    OK(surefoot_graph_can_reach(s.graph, s.profile, xyz(1, 0, 6), xyz(20, 0, 6), &found));
    EXPECT(!found);
}

static void destroying_a_graph_cancels_its_bake(void) {
    Scene s = room();
    pthread_t watcher;
    add_square(&s, 2000, 0);
    EXPECT(pthread_create(&watcher, NULL, destroy_once_begun, &s.graph) == 0);
    REFUSED(surefoot_graph_commit(s.graph), CANCELLED, "cancelled");
    pthread_join(watcher, NULL);
}

int main(void) {
    queries_find_points_and_edges();
    a_turned_solid_stops_a_ray();
    a_moving_obstacle_carves_once_it_has_stood_for_the_carve_time();
    an_area_that_is_not_walkable_closes_the_mesh_where_it_is();
    a_floor_with_a_hole_is_listed_side_by_side();
    an_agent_stops_at_its_stopping_distance();
    an_idle_agent_is_commanded_only_if_it_makes_way();
    a_cancelled_bake_leaves_the_graph_as_it_was();
    destroying_a_graph_cancels_its_bake();
    return 0;
}
