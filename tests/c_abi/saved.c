#include "harness.h"

static uint8_t bytes[16384];

static uint32_t save(SurefootGraph graph) {
    uint32_t size;
    REFUSED(surefoot_graph_save(graph, NULL, 0, &size), BUFFER_TOO_SMALL, "needs room for");
    EXPECT(size <= sizeof bytes);
    OK(surefoot_graph_save(graph, bytes, size, &size));
    return size;
}

static void a_loaded_graph_has_its_objects_under_new_handles(void) {
    Scene s = scene(), loaded;
    SurefootObject objects[4];
    uint32_t count;
    bridge_the_gap(&s, SUREFOOT_LINK_KIND_TELEPORT);
    OK(surefoot_graph_load(bytes, save(s.graph), 1, &loaded.graph));
    OK(surefoot_graph_objects(loaded.graph, objects, COUNT(objects), sizeof objects[0], &count));
    EXPECT(count == 2 && objects[0].kind == SUREFOOT_OBJECT_KIND_PROFILE && objects[1].tag == 5);
    loaded.profile.id = objects[0].id;
    EXPECT(can_reach(&loaded, 20, 0));
    OK(surefoot_link_destroy(loaded.graph, (SurefootLink){objects[1].id}));
    EXPECT(!can_reach(&loaded, 20, 0) && can_reach(&s, 20, 0));
}

static void a_saved_room_fills_the_gap_until_it_is_destroyed(void) {
    Scene s = scene();
    SurefootGraph apart = empty_graph();
    SurefootGroup room;
    OK(surefoot_graph_add_segment(apart, NO_GROUP, at(10, 0), at(14, 0), SUREFOOT_SEGMENT_KIND_SOLID));
    OK(surefoot_graph_commit(apart));
    OK(surefoot_group_create(s.graph, 0, &room));
    OK(surefoot_graph_add_saved(s.graph, room, bytes, save(apart)));
    OK(surefoot_graph_commit(s.graph));
    EXPECT(can_reach(&s, 20, 0));
    OK(surefoot_group_destroy(s.graph, room));
    OK(surefoot_graph_commit(s.graph));
    EXPECT(!can_reach(&s, 20, 0));
}

static void bad_bytes_are_refused_by_cause(void) {
    SurefootGraph graph;
    uint32_t size = save(scene().graph);
    REFUSED(surefoot_graph_load(bytes, size - 1, 1, &graph), TRUNCATED_DATA, "truncated");
    bytes[size / 2] ^= 1;
    REFUSED(surefoot_graph_load(bytes, size, 1, &graph), CORRUPT_DATA, "checksum");
    bytes[8] = 200;
    REFUSED(surefoot_graph_load(bytes, size, 1, &graph), NEWER_DATA, "newer library");
}

int main(void) {
    a_loaded_graph_has_its_objects_under_new_handles();
    a_saved_room_fills_the_gap_until_it_is_destroyed();
    bad_bytes_are_refused_by_cause();
    OK(surefoot_shutdown());
    return 0;
}
