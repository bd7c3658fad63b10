// Plays a crowd with brains and edits on each saved fixture, and prints a hash that the scripts compare
// between this machine's library, the Windows DLL and the library for the web.

#include "harness.h"

#define AGENTS 250
#define STEPS 400

static uint32_t mixed(uint32_t hash, const void *bytes, size_t count) {
    for (size_t index = 0; index < count; index++) {
        hash = (hash ^ ((const uint8_t *)bytes)[index]) * 16777619u;
    }
    return hash;
}

static SurefootGraph load(const char *path, uint32_t threads) {
    static uint8_t bytes[1 << 18];
    SurefootGraph graph;
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    OK(surefoot_graph_load(bytes, (uint32_t)fread(bytes, 1, sizeof bytes, file), threads, &graph));
    fclose(file);
    return graph;
}

static uint32_t hash_of_a_game(SurefootGraph graph) {
    static SurefootBody bodies[AGENTS];
    static SurefootCommand commands[AGENTS];
    SurefootObject objects[16];
    SurefootTarget player;
    SurefootBrainOptions brain;
    uint32_t count, hash = 2166136261u;
    OK(surefoot_graph_objects(graph, objects, COUNT(objects), sizeof objects[0], &count));
    OK(surefoot_target_create(graph, at(0, 0), 0, &player));
    OK(surefoot_brain_options_default(&brain, sizeof brain, 1));
    for (int index = 0; index < AGENTS; index++) {
        // The fixture's three profiles come after its one group.
        Scene s = {.graph = graph, .profile = {objects[1 + index % 3].id}};
        SurefootVec3 position = {(float)(index % 39) + 0.5f, 0, (float)(index % 11) + 0.5f};
        bodies[index] = (SurefootBody){.agent = add_agent(&s, position), .position = position};
        OK(surefoot_agent_set_brain(graph, bodies[index].agent, &brain));
        OK(surefoot_agent_set_brain_targets(graph, bodies[index].agent, &player, 1));
    }
    for (int step = 0; step < STEPS; step++) {
        float x = (float)step / 10;
        if (step % 100 == 50) {
            OK(surefoot_graph_add_box(graph, NO_GROUP, at(x, 0), (SurefootVec3){x + 1, 1, 3}));
            OK(surefoot_graph_commit(graph));
        }
        OK(surefoot_target_move(graph, player, (SurefootVec3){x, 0, 9}));
        OK(surefoot_graph_step(graph, bodies, AGENTS, sizeof bodies[0], 0.05f, commands, sizeof commands[0]));
        for (int index = 0; index < AGENTS; index++) {
            bodies[index].position = commands[index].position;
            // The handle is left out: it differs from one graph to the next.
            hash = mixed(hash, &commands[index].driving, sizeof commands[0] - sizeof(SurefootAgent));
        }
    }
    OK(surefoot_graph_destroy(graph));
    return hash;
}

int main(void) {
    const char *kinds[] = {"side", "mesh", "topdown"};
    for (uint32_t kind = 0; kind < COUNT(kinds); kind++) {
        char path[64];
        snprintf(path, sizeof path, "tests/trust/fixtures/%s-1.surefoot", kinds[kind]);
        uint32_t hash = hash_of_a_game(load(path, 1));
#ifndef __EMSCRIPTEN__
        EXPECT(hash_of_a_game(load(path, 4)) == hash);
#endif
        printf("%s %08lx\n", kinds[kind], (unsigned long)hash);
    }
    return 0;
}
