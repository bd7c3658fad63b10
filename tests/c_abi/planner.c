#include <pthread.h>

#include "harness.h"

static SurefootPlanner empty_planner(void) {
    SurefootPlanner planner;
    OPTIONS(Planner, planner, options);
    OK(surefoot_planner_create(&options, &planner));
    return planner;
}

static SurefootPlanner river(int32_t pairs, int32_t seats) {
    SurefootPlanner planner = empty_planner();
    OK(surefoot_planner_add_constant(planner, "pairs", pairs));
    OK(surefoot_planner_add_constant(planner, "seats", seats));
    OK(surefoot_planner_add_variable(planner, "priests", 0, pairs, pairs));
    OK(surefoot_planner_add_variable(planner, "devils", 0, pairs, pairs));
    OK(surefoot_planner_add_variable(planner, "boat", -1, 1, 1));
    OK(surefoot_planner_add_action(planner, "{p}P {d}D", "p from 0 to seats, d from 0 to seats",
                                   "p + d >= 1 and p + d <= seats",
                                   "priests -= boat * p, devils -= boat * d, boat = -boat", 1));
    OK(surefoot_planner_add_forbidden(planner, "priests > 0 and priests < pairs and priests != devils"));
    OK(surefoot_planner_set_goal(planner, "priests + devils == 0"));
    return planner;
}

static SurefootHint solved(SurefootPlanner planner) {
    SurefootHint hint;
    OK(surefoot_planner_solve(planner, &hint, sizeof hint));
    return hint;
}

static SurefootHint hint_in(SurefootPlanner planner, const int32_t state[3]) {
    SurefootHint hint;
    OK(surefoot_planner_hint(planner, state, 3, &hint, sizeof hint));
    return hint;
}

static void rivers_take_the_known_crossings(void) {
    EXPECT(solved(river(3, 2)).steps == 11 && solved(river(100, 4)).cost == 197);
    SurefootHint none = solved(river(4, 2));
    EXPECT(none.kind == SUREFOOT_HINT_KIND_HOPELESS && none.action == UINT32_MAX && isinf(none.cost));
    EXPECT(hint_in(river(3, 2), (int32_t[]){1, 3, 1}).kind == SUREFOOT_HINT_KIND_FORBIDDEN);
}

static void a_plan_tells_a_short_buffer_its_length_and_leads_to_the_goal(void) {
    SurefootPlanner planner = river(3, 2);
    SurefootHint hint;
    SurefootBool allowed;
    int32_t state[3];
    uint32_t actions[11] = {77};
    OK(surefoot_planner_start_state(planner, state, COUNT(state)));
    REFUSED(surefoot_planner_plan(planner, state, 3, actions, 10, &hint, sizeof hint), BUFFER_TOO_SMALL, "11");
    EXPECT(hint.steps == 11 && actions[0] == 77);
    OK(surefoot_planner_plan(planner, state, 3, actions, 11, &hint, sizeof hint));
    for (uint32_t step = 0; step < hint.steps; step++) {
        OK(surefoot_planner_apply(planner, actions[step], state, 3, &allowed));
        EXPECT(allowed);
    }
    EXPECT(hint_in(planner, state).kind == SUREFOOT_HINT_KIND_SOLVED);

    state[2] = 1;
    OK(surefoot_planner_apply(planner, 0, state, 3, &allowed));
    EXPECT(!allowed && state[0] == 0 && state[1] == 0 && state[2] == 1);
}

static void every_listed_edge_is_what_its_action_does(void) {
    SurefootPlanner planner = river(3, 2);
    SurefootPlannerCounts counts;
    SurefootStateEdge edges[34];
    uint32_t count;
    solved(planner);
    OK(surefoot_planner_counts(planner, &counts, sizeof counts));
    EXPECT(counts.variables == 3 && counts.actions == 5 && counts.states == 16 && counts.edges == 34);
    REFUSED(surefoot_planner_edges(planner, NULL, 0, sizeof *edges, &count), BUFFER_TOO_SMALL, "34");
    OK(surefoot_planner_edges(planner, edges, count, sizeof *edges, &count));
    for (uint32_t i = 0; i < count; i++) {
        int32_t from[3], to[3];
        SurefootBool allowed;
        OK(surefoot_planner_state(planner, edges[i].from, from, 3));
        OK(surefoot_planner_state(planner, edges[i].to, to, 3));
        OK(surefoot_planner_apply(planner, edges[i].action, from, 3, &allowed));
        EXPECT(allowed && memcmp(from, to, sizeof to) == 0 && edges[i].cost == 1);
    }
}

static void actions_are_found_by_name_and_named_by_number(void) {
    SurefootPlanner planner = river(3, 2);
    SurefootBool found;
    uint32_t action, count;
    char name[6];
    OK(surefoot_planner_find_action(planner, "2P 2D", &action, &found));
    EXPECT(!found);
    OK(surefoot_planner_find_action(planner, "1P 1D", &action, &found));
    REFUSED(surefoot_planner_action_name(planner, action, name, 5, &count), BUFFER_TOO_SMALL, "6");
    OK(surefoot_planner_action_name(planner, action, name, count, &count));
    EXPECT(found && strcmp(name, "1P 1D") == 0);
}

static void bad_input_is_refused_by_cause(void) {
    SurefootPlanner planner = river(3, 2), small;
    SurefootHint hint;
    int32_t state[3] = {3, 4, 1};
    REFUSED(surefoot_planner_set_goal(planner, "monks == 0"), INVALID_ARGUMENT, "unknown variable \"monks\"");
    REFUSED(surefoot_planner_set_goal(planner, NULL), INVALID_ARGUMENT, "condition must not be a null");
    REFUSED(surefoot_planner_add_constant(planner, "caf\xe9", 1), INVALID_ARGUMENT, "UTF-8");
    REFUSED(surefoot_planner_add_variable(planner, "x", 1, 0, 0), INVALID_ARGUMENT, "empty range");
    REFUSED(surefoot_planner_hint(planner, state, 3, &hint, sizeof hint), INVALID_ARGUMENT, "\"devils\" must");
    REFUSED(surefoot_planner_hint(planner, state, 2, &hint, sizeof hint), INVALID_ARGUMENT, "but has 2");
    REFUSED(surefoot_planner_hint(planner, NULL, 3, &hint, sizeof hint), INVALID_ARGUMENT, "null");
    REFUSED(surefoot_planner_start_state(planner, state, 2), BUFFER_TOO_SMALL, "room for 3");
    REFUSED(surefoot_planner_solve(empty_planner(), &hint, sizeof hint), INVALID_STATE, "no goal");
    EXPECT(solved(planner).steps == 11);

    OPTIONS(Planner, planner, options);
    EXPECT(options.max_states == SUREFOOT_MAX_STATES);
    options.max_states = 5;
    OK(surefoot_planner_create(&options, &small));
    OK(surefoot_planner_add_variable(small, "x", 0, 5, 0));
    OK(surefoot_planner_add_action(small, "up", "", "", "x += 1", 1));
    OK(surefoot_planner_set_goal(small, "x == 5"));
    REFUSED(surefoot_planner_solve(small, &hint, sizeof hint), LIMIT_EXCEEDED, "max_states");
}

static void planners_are_counted_and_their_handles_are_their_own(void) {
    OK(surefoot_shutdown());
    SurefootPlanner first = empty_planner(), second = empty_planner();
    SurefootGraph graph = empty_graph();
    EXPECT(live_objects() == 3);
    REFUSED(surefoot_planner_destroy((SurefootPlanner){graph.id}), INVALID_HANDLE, "planner handle");
    REFUSED(surefoot_graph_destroy((SurefootGraph){first.id}), INVALID_HANDLE, "graph handle");
    OK(surefoot_planner_destroy(first));
    REFUSED(surefoot_planner_set_goal(first, "true"), INVALID_HANDLE, "destroyed");
    EXPECT(live_objects() == 2);
    OK(surefoot_shutdown());
    EXPECT(live_objects() == 0);
    REFUSED(surefoot_planner_set_goal(second, "true"), INVALID_HANDLE, "destroyed");
}

static void *ask_until_the_planner_is_gone(void *argument) {
    SurefootHint hint;
    SurefootStatus status;
    while ((status = surefoot_planner_solve(*(SurefootPlanner *)argument, &hint, sizeof hint)) == 0) {
        EXPECT(hint.steps == 197);
    }
    REFUSED(status, INVALID_HANDLE, "planner handle");
    return NULL;
}

static void a_planner_can_be_changed_and_destroyed_under_other_threads(void) {
    SurefootPlanner planner = river(100, 4);
    pthread_t threads[3];
    for (uint32_t i = 0; i < COUNT(threads); i++) {
        EXPECT(pthread_create(&threads[i], NULL, ask_until_the_planner_is_gone, &planner) == 0);
    }
    for (int round = 0; round < 50; round++) {
        OK(surefoot_planner_set_goal(planner, "priests == 0 and devils == 0"));
        EXPECT(solved(planner).steps == 197);
    }
    OK(surefoot_planner_destroy(planner));
    for (uint32_t i = 0; i < COUNT(threads); i++) {
        EXPECT(pthread_join(threads[i], NULL) == 0);
    }
}

int main(void) {
    rivers_take_the_known_crossings();
    a_plan_tells_a_short_buffer_its_length_and_leads_to_the_goal();
    every_listed_edge_is_what_its_action_does();
    actions_are_found_by_name_and_named_by_number();
    bad_input_is_refused_by_cause();
    planners_are_counted_and_their_handles_are_their_own();
    a_planner_can_be_changed_and_destroyed_under_other_threads();
    return 0;
}
