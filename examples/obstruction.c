// An enemy is sent across a gap that it cannot jump. It walks to the edge, stops, and says so.
//
//     cargo build --release
//     cc examples/obstruction.c -Iinclude -Ltarget/release -lsurefoot -o target/obstruction
//     LD_LIBRARY_PATH=target/release target/obstruction

#include <stdio.h>
#include <stdlib.h>

#include "surefoot.h"

static void check(SurefootStatus status) {
    if (status != SUREFOOT_STATUS_OK) {
        char message[256];
        surefoot_error_message(message, sizeof message);
        fprintf(stderr, "surefoot: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static void add_floor(SurefootGraph graph, float left, float right) {
    SurefootGroup no_group = {0};
    SurefootVec3 from = {left, 0, 0}, to = {right, 0, 0};
    check(surefoot_graph_add_segment(graph, no_group, from, to, SUREFOOT_SEGMENT_KIND_SOLID));
}

int main(void) {
    SurefootGraphOptions graph_options;
    SurefootGraph graph;
    check(surefoot_graph_options_default(&graph_options, sizeof graph_options));
    check(surefoot_graph_create(&graph_options, &graph));
    add_floor(graph, 0, 10);
    add_floor(graph, 14, 20);
    check(surefoot_graph_commit(graph));

    SurefootProfileOptions profile_options;
    SurefootProfile walker;
    check(surefoot_profile_options_default(&profile_options, sizeof profile_options, 1.0f));
    check(surefoot_profile_create(graph, &profile_options, &walker));

    SurefootAgentOptions agent_options;
    SurefootAgent enemy;
    check(surefoot_agent_options_default(&agent_options, sizeof agent_options));
    agent_options.position = (SurefootVec3){1, 0, 0};
    check(surefoot_agent_create(graph, walker, &agent_options, &enemy));

    check(surefoot_agent_request_move(graph, enemy, (SurefootVec3){18, 0, 0}, NULL));

    const float dt = 0.02f;
    SurefootBody body = {.position = agent_options.position, .grounded = 1};
    for (SurefootBool moving = 1; moving;) {
        SurefootCommand command;
        check(surefoot_agent_tick(graph, enemy, &body, sizeof body, dt, &command, sizeof command));
        // A game hands the command to its physics here, and reads the body back.
        body.velocity = command.velocity;
        body.position.x += body.velocity.x * dt;
        check(surefoot_agent_is_moving(graph, enemy, &moving));
    }

    SurefootBool obstructed, found;
    SurefootVec3 closest;
    check(surefoot_agent_last_move_obstructed(graph, enemy, &obstructed));
    check(surefoot_agent_closest_reachable(graph, enemy, &closest, &found));
    printf("obstructed: %s\n", obstructed ? "yes" : "no");
    if (found) {
        printf("closest reachable point: (%.1f, %.1f)\n", closest.x, closest.y);
    }

    check(surefoot_graph_destroy(graph));
    return EXIT_SUCCESS;
}
