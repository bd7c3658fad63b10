// A scene for the tests of navigation meshes.

#ifndef ROOM_H
#define ROOM_H

#include "harness.h"

static inline SurefootVec3 xyz(float x, float y, float z) {
    return (SurefootVec3){x, y, z};
}

// A voxel is a sixth of a metre, and an edge may be a voxel or so from where geometry would put it.
static inline int about(SurefootVec3 point, float x, float z) {
    return fabsf(point.x - x) < 0.3f && fabsf(point.z - z) < 0.3f;
}

// A graph with no geometry, and a person's profile.
static inline Scene bare(SurefootGraphKind kind) {
    Scene s = {.graph = {0}};
    SurefootProfileOptions person;
    OPTIONS(Graph, graph, options);
    options.kind = kind;
    options.carve_time = 1;
    OK(surefoot_graph_create(&options, &s.graph));
    OK(surefoot_profile_options_person(&person, sizeof person, 1));
    OK(surefoot_profile_create(s.graph, &person, &s.profile));
    return s;
}

static const uint32_t SQUARE[] = {0, 1, 2, 0, 2, 3};

static inline void add_square(const Scene *s, float side, uint8_t area) {
    SurefootVec3 corners[] = {xyz(0, 0, 0), xyz(0, 0, side), xyz(side, 0, side), xyz(side, 0, 0)};
    OK(surefoot_graph_add_triangles(s->graph, NO_GROUP, corners, 4, SQUARE, 2, &area, 1));
}

// A floor of area 3 from 0 to 12 in x and z, and an agent at (1, 0, 6).
static inline Scene room(void) {
    Scene s = bare(SUREFOOT_GRAPH_KIND_MESH);
    add_square(&s, 12, 3);
    OK(surefoot_graph_commit(s.graph));
    s.agent = add_agent(&s, xyz(1, 0, 6));
    s.body = (SurefootBody){.agent = s.agent, .position = xyz(1, 0, 6)};
    return s;
}

// A ray across the middle of the room.
static inline SurefootMeshPoint look_across(const Scene *s) {
    SurefootMeshPoint end;
    SurefootBool found;
    OK(surefoot_graph_raycast(s->graph, s->profile, xyz(1, 0, 6), xyz(11, 0, 6), &end, sizeof end, &found));
    EXPECT(found);
    return end;
}

#endif
