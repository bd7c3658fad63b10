#include "harness.h"

static SurefootPathPoint points[32];

static SurefootPath path_to(const Scene *s, float x) {
    SurefootPath path;
    OK(surefoot_graph_find_path(
        s->graph, s->profile, at(1, 0), at(x, 0), points, COUNT(points), sizeof *points, &path, sizeof path));
    return path;
}

static int stands_at(const Scene *s, float x, float y) {
    SurefootVec3 point;
    SurefootBool found;
    OK(surefoot_graph_standable_point(s->graph, s->profile, at(x, y + 0.3f), &point, &found));
    return found && near(point, x, y);
}

static void a_path_is_complete_or_partial(void) {
    Scene s = scene();
    SurefootPath path = path_to(&s, 9);
    EXPECT(path.kind == SUREFOOT_PATH_KIND_COMPLETE && fabsf(path.cost - 2) < 0.01f);
    EXPECT(near(points[0].position, 1, 0) && near(points[path.point_count - 1].position, 9, 0));
    path = path_to(&s, 20);
    EXPECT(path.kind == SUREFOOT_PATH_KIND_PARTIAL && near(points[path.point_count - 1].position, 10, 0));
}

static void every_kind_of_geometry_is_stood_on(void) {
    SurefootProfileOptions climber = default_profile();
    climber.climbs = 1;
    Scene s = scene_with(climber);
    SurefootVec3 corners[] = {at(40, 0), at(46, 0), at(45, 2), at(41, 2)};
    uint8_t tiles[] = {SUREFOOT_TILE_KIND_SOLID, SUREFOOT_TILE_KIND_EMPTY, SUREFOOT_TILE_KIND_ONE_WAY};
    OPTIONS(Tile, tile, grid);
    grid.origin = at(50, 0);
    grid.cell_width = 4;
    grid.columns = 3;
    OK(surefoot_graph_add_box(s.graph, NO_GROUP, at(30, 0), at(34, 1)));
    OK(surefoot_graph_add_polygon(s.graph, NO_GROUP, corners, COUNT(corners)));
    OK(surefoot_graph_add_tiles(s.graph, NO_GROUP, &grid, tiles, COUNT(tiles)));
    OK(surefoot_graph_add_segment(s.graph, NO_GROUP, at(3, 5), at(7, 5), SUREFOOT_SEGMENT_KIND_ONE_WAY));
    OK(surefoot_graph_add_ladder(s.graph, NO_GROUP, at(5, 0), at(5, 5)));
    EXPECT(!stands_at(&s, 32, 1));
    OK(surefoot_graph_commit(s.graph));
    EXPECT(stands_at(&s, 32, 1) && stands_at(&s, 43, 2) && stands_at(&s, 52, 1) && stands_at(&s, 60, 1));
    EXPECT(!stands_at(&s, 56, 1) && can_reach(&s, 6, 5));
    OK(surefoot_graph_set_tiles(s.graph, NO_GROUP, at(55, 0.5f), 1, tiles, 1));
    OK(surefoot_graph_commit(s.graph));
    EXPECT(stands_at(&s, 56, 1));
}

static void a_group_comes_and_goes_as_one(void) {
    Scene s = scene();
    SurefootGroup room;
    SurefootBounds bounds;
    SurefootBool found;
    uint64_t tag;
    OK(surefoot_group_create(s.graph, 8, &room));
    OK(surefoot_graph_add_segment(s.graph, room, at(10, 0), at(14, 0), SUREFOOT_SEGMENT_KIND_SOLID));
    OK(surefoot_graph_commit(s.graph));
    OK(surefoot_group_bounds(s.graph, room, &bounds, &found));
    OK(surefoot_group_tag(s.graph, room, &tag));
    EXPECT(can_reach(&s, 20, 0) && tag == 8 && found && near(bounds.min, 10, 0) && near(bounds.max, 14, 0));
    OK(surefoot_group_clear(s.graph, room));
    OK(surefoot_graph_commit(s.graph));
    OK(surefoot_group_bounds(s.graph, room, &bounds, &found));
    EXPECT(!can_reach(&s, 20, 0) && !found);
    OK(surefoot_group_destroy(s.graph, room));
}

static void a_link_is_priced_switched_and_removed(void) {
    Scene s = scene();
    SurefootLink link = bridge_the_gap(&s, SUREFOOT_LINK_KIND_TELEPORT);
    uint64_t tag;
    OK(surefoot_link_tag(s.graph, link, &tag));
    OK(surefoot_link_set_cost(s.graph, link, 10));
    EXPECT(tag == 5 && fabsf(path_to(&s, 19).cost - 13) < 0.05f);
    EXPECT(points[2].link_kind == SUREFOOT_LINK_KIND_TELEPORT && near(points[2].position, 15, 0));
    OK(surefoot_link_set_cost(s.graph, link, -1));
    EXPECT(path_to(&s, 19).cost < 5);
    OK(surefoot_link_set_enabled(s.graph, link, 0));
    EXPECT(!can_reach(&s, 19, 0));
    OK(surefoot_link_set_enabled(s.graph, link, 1));
    EXPECT(can_reach(&s, 19, 0));
    OK(surefoot_link_destroy(s.graph, link));
    EXPECT(!can_reach(&s, 19, 0));
}

static void an_obstacle_closes_the_way_and_the_view(void) {
    Scene s = scene();
    SurefootObstacle door;
    SurefootVec3 closest;
    SurefootBool found, clear;
    uint64_t tag;
    OPTIONS(Obstacle, obstacle, options);
    options.min = at(5, 0);
    options.max = at(6, 3);
    options.tag = 9;
    OK(surefoot_obstacle_create(s.graph, &options, &door));
    OK(surefoot_obstacle_tag(s.graph, door, &tag));
    OK(surefoot_graph_closest_reachable(s.graph, s.profile, at(1, 0), at(9, 0), &closest, &found));
    OK(surefoot_graph_line_of_sight(s.graph, at(1, 1), at(9, 1), &clear));
    EXPECT(tag == 9 && found && near(closest, 4.6f, 0) && !clear);
    OK(surefoot_obstacle_move(s.graph, door, at(5, 3), at(6, 6), 0));
    OK(surefoot_graph_line_of_sight(s.graph, at(1, 1), at(9, 1), &clear));
    EXPECT(can_reach(&s, 9, 0) && clear);
    OK(surefoot_obstacle_destroy(s.graph, door));
}

static void a_banned_area_closes_the_way(void) {
    SurefootProfileOptions careful = default_profile();
    careful.area_costs[3] = INFINITY;
    Scene s = scene_with(careful);
    SurefootArea lava;
    uint64_t tag;
    OPTIONS(Area, area, options);
    options.min = at(4, -1);
    options.max = at(6, 1);
    options.kind = 3;
    options.tag = 4;
    OK(surefoot_area_create(s.graph, &options, &lava));
    OK(surefoot_area_tag(s.graph, lava, &tag));
    EXPECT(tag == 4 && !can_reach(&s, 9, 0));
    OK(surefoot_area_move(s.graph, lava, at(16, -1), at(18, 1), 0));
    EXPECT(can_reach(&s, 9, 0));
    OK(surefoot_area_destroy(s.graph, lava));
}

static void a_platform_joins_its_stops(void) {
    Scene s = scene();
    SurefootPlatform ferry;
    SurefootVec3 stops[] = {at(11, 0), at(13, 0)};
    uint64_t tag;
    OPTIONS(Platform, platform, options);
    options.position = stops[0];
    options.width = 2;
    options.tag = 6;
    OK(surefoot_platform_create(s.graph, &options, stops, COUNT(stops), &ferry));
    OK(surefoot_platform_move(s.graph, ferry, at(12, 0)));
    OK(surefoot_platform_tag(s.graph, ferry, &tag));
    EXPECT(tag == 6 && can_reach(&s, 20, 0));
    OK(surefoot_platform_destroy(s.graph, ferry));
    EXPECT(!can_reach(&s, 20, 0));
}

static void goals_and_random_points_are_reachable(void) {
    Scene s = scene();
    SurefootVec3 goals[] = {at(14.5f, 0), at(1, 0), at(3, 0)}, point;
    SurefootNearestGoal nearest;
    SurefootBool found;
    OK(surefoot_graph_nearest_goal(s.graph, s.profile, at(9, 0), goals, COUNT(goals), &nearest, &found));
    EXPECT(found && nearest.index == 2 && fabsf(nearest.cost - 1.5f) < 0.01f);
    OPTIONS(Random, random, options);
    options.has_center = 1;
    options.center = at(7, 0);
    options.radius = 1;
    OK(surefoot_graph_random_point(s.graph, s.profile, at(1, 0), &options, &point, &found));
    EXPECT(found && point.x >= 6 && point.x <= 8);
    options.center = at(20, 0);
    OK(surefoot_graph_random_point(s.graph, s.profile, at(1, 0), &options, &point, &found));
    EXPECT(!found);
}

static void the_bake_can_be_listed(void) {
    Scene s = scene();
    SurefootLink link = bridge_the_gap(&s, SUREFOOT_LINK_KIND_TELEPORT);
    SurefootSpanPart spans[32];
    SurefootLinkPart links[32];
    uint32_t count;
    float standable = 0;
    OK(surefoot_profile_spans(s.graph, s.profile, spans, COUNT(spans), sizeof *spans, &count));
    for (uint32_t i = 0; i < count; i++) {
        standable += spans[i].standable ? fabsf(spans[i].to.x - spans[i].from.x) : 0;
    }
    EXPECT(fabsf(standable - 20) < 0.2f);
    OK(surefoot_profile_links(s.graph, s.profile, links, COUNT(links), sizeof *links, &count));
    uint32_t ours = 0;
    while (ours < count && links[ours].link.id != link.id) {
        ours++;
    }
    EXPECT(ours < count && links[ours].kind == SUREFOOT_LINK_KIND_TELEPORT);
    EXPECT(near(links[ours].from, 9, 0) && near(links[ours].to, 15, 0));
}

int main(void) {
    a_path_is_complete_or_partial();
    every_kind_of_geometry_is_stood_on();
    a_group_comes_and_goes_as_one();
    a_link_is_priced_switched_and_removed();
    an_obstacle_closes_the_way_and_the_view();
    a_banned_area_closes_the_way();
    a_platform_joins_its_stops();
    goals_and_random_points_are_reachable();
    the_bake_can_be_listed();
    return 0;
}
