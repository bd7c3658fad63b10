// An enemy's plan: it fetches the key, unless breaking the door has become quicker.

#include <stdio.h>
#include <stdlib.h>

#include "surefoot.h"

static void check(SurefootStatus status) {
    if (status != SUREFOOT_STATUS_OK) {
        char message[512];
        surefoot_error_message(message, sizeof message);
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

static void follow_hints(SurefootPlanner planner, int32_t state[3]) {
    SurefootHint hint;
    check(surefoot_planner_hint(planner, state, 3, &hint, sizeof hint));
    while (hint.kind == SUREFOOT_HINT_KIND_ACT) {
        char name[64];
        uint32_t length;
        SurefootBool allowed;
        check(surefoot_planner_action_name(planner, hint.action, name, sizeof name, &length));
        printf("%g s to go: %s\n", hint.cost, name);
        check(surefoot_planner_apply(planner, hint.action, state, 3, &allowed));
        check(surefoot_planner_hint(planner, state, 3, &hint, sizeof hint));
    }
}

int main(void) {
    SurefootPlannerOptions options;
    SurefootPlanner planner;
    check(surefoot_planner_options_default(&options, sizeof options));
    check(surefoot_planner_create(&options, &planner));

    check(surefoot_planner_add_variable(planner, "has_key", 0, 1, 0));
    check(surefoot_planner_add_variable(planner, "open", 0, 1, 0));
    check(surefoot_planner_add_variable(planner, "planks", 0, 3, 3));
    check(surefoot_planner_add_action(planner, "fetch the key", "", "", "has_key = true", 4));
    check(surefoot_planner_add_action(planner, "unlock the door", "", "has_key", "open = true", 1));
    check(surefoot_planner_add_action(planner, "break a plank", "", "", "planks -= 1", 3));
    check(surefoot_planner_set_goal(planner, "open or planks == 0"));

    int32_t state[3];
    check(surefoot_planner_start_state(planner, state, 3));
    follow_hints(planner, state);

    int32_t after_a_blast[3] = {0, 0, 1};
    follow_hints(planner, after_a_blast);

    check(surefoot_planner_destroy(planner));
    return 0;
}
