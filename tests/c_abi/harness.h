// Checks, and a small scene, for the tests of the C ABI. A failed check ends the program.

#ifndef HARNESS_H
#define HARNESS_H

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "surefoot.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define HERE __FILE__, __LINE__, __func__
#define EXPECT(condition) expect(HERE, #condition, (condition))
#define OK(call) expect(HERE, #call, (call) == SUREFOOT_STATUS_OK)
// The call must fail with this status, and its message must hold these words.
#define REFUSED(call, status, words) \
    expect(HERE, #call " gives " #status ": " words, (call) == SUREFOOT_STATUS_##status && message_has(words))
// Declares an option struct, filled with its defaults.
#define OPTIONS(Kind, kind, name) \
    Surefoot##Kind##Options name; \
    OK(surefoot_##kind##_options_default(&name, sizeof name))

#define DT 0.02f

static const SurefootGroup NO_GROUP = {0};

static inline int message_has(const char *words) {
    char message[512];
    surefoot_error_message(message, sizeof message);
    return strstr(message, words) != NULL;
}

static inline void expect(const char *file, int line, const char *test, const char *check, int holds) {
    if (!holds) {
        char message[512];
        surefoot_error_message(message, sizeof message);
        fprintf(stderr, "%s:%d: %s\n  expected: %s\n  last error: %s\n", file, line, test, check, message);
        exit(EXIT_FAILURE);
    }
}

static inline SurefootVec3 at(float x, float y) {
    return (SurefootVec3){x, y, 0};
}

static inline int near(SurefootVec3 point, float x, float y) {
    return fabsf(point.x - x) < 0.1f && fabsf(point.y - y) < 0.1f;
}

static inline SurefootProfileOptions default_profile(void) {
    SurefootProfileOptions options;
    OK(surefoot_profile_options_default(&options, sizeof options, 1));
    return options;
}

static inline SurefootGraph empty_graph(void) {
    SurefootGraph graph;
    OPTIONS(Graph, graph, options);
    OK(surefoot_graph_create(&options, &graph));
    return graph;
}

// Floors at height 0 from 0 to 10 and from 14 to 24, and at x = 1 an agent that cannot jump.
typedef struct {
    SurefootGraph graph;
    SurefootProfile profile;
    SurefootAgent agent;
    SurefootBody body;
    SurefootCommand command;
} Scene;

static inline SurefootAgent add_agent(const Scene *scene, SurefootVec3 position) {
    SurefootAgent agent;
    OPTIONS(Agent, agent, options);
    options.position = position;
    options.built_in_mover = 1;
    options.tag = 77;
    OK(surefoot_agent_create(scene->graph, scene->profile, &options, &agent));
    return agent;
}

static inline Scene scene_with(SurefootProfileOptions profile) {
    Scene s = {.graph = empty_graph()};
    OK(surefoot_graph_add_segment(s.graph, NO_GROUP, at(0, 0), at(10, 0), SUREFOOT_SEGMENT_KIND_SOLID));
    OK(surefoot_graph_add_segment(s.graph, NO_GROUP, at(14, 0), at(24, 0), SUREFOOT_SEGMENT_KIND_SOLID));
    OK(surefoot_graph_commit(s.graph));
    OK(surefoot_profile_create(s.graph, &profile, &s.profile));
    s.agent = add_agent(&s, at(1, 0));
    s.body = (SurefootBody){.agent = s.agent, .position = at(1, 0)};
    return s;
}

static inline Scene scene(void) {
    return scene_with(default_profile());
}

static inline SurefootLink bridge_the_gap(const Scene *s, SurefootLinkKind kind) {
    SurefootLink link;
    SurefootVec3 stops[] = {at(9, 0), at(15, 0)};
    OPTIONS(Link, link, options);
    options.kind = kind;
    options.tag = 5;
    OK(surefoot_link_create(s->graph, &options, stops, COUNT(stops), &link));
    return link;
}

static inline uint64_t request(const Scene *s, float x) {
    uint64_t move;
    OK(surefoot_agent_request_move(s->graph, s->agent, at(x, 0), &move));
    return move;
}

static inline void tick(Scene *s) {
    OK(surefoot_agent_tick(s->graph, s->agent, &s->body, sizeof s->body, DT, &s->command, sizeof s->command));
    s->body.position = s->command.position;
}

static inline void play(Scene *s, float seconds) {
    for (long steps = lroundf(seconds / DT); steps > 0; steps--) {
        tick(s);
    }
}

static inline SurefootAgentStatus status_of(const Scene *s) {
    SurefootAgentStatus status;
    OK(surefoot_agent_status(s->graph, s->agent, &status, sizeof status));
    return status;
}

// Polls up to the next event of this kind. If there is none, the result is all zeroes.
static inline SurefootEvent next_event(const Scene *s, SurefootEventKind kind) {
    SurefootEvent event;
    uint32_t count;
    do {
        OK(surefoot_graph_poll_events(s->graph, &event, 1, sizeof event, &count));
    } while (count == 1 && event.kind != kind);
    return count == 1 ? event : (SurefootEvent){.tag = 0};
}

static inline int can_reach(const Scene *s, float x, float y) {
    SurefootBool reachable;
    OK(surefoot_graph_can_reach(s->graph, s->profile, at(1, 0), at(x, y), &reachable));
    return reachable;
}

static inline uint64_t live_objects(void) {
    uint64_t count;
    OK(surefoot_live_object_count(&count));
    return count;
}

#endif
