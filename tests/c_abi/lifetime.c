#include <pthread.h>

#include "harness.h"

static void objects_are_counted_until_they_are_destroyed(void) {
    EXPECT(live_objects() == 0);
    Scene s = scene();
    EXPECT(live_objects() == 3);
    OK(surefoot_agent_destroy(s.graph, s.agent));
    OK(surefoot_profile_destroy(s.graph, s.profile));
    EXPECT(live_objects() == 1);
    bridge_the_gap(&s, SUREFOOT_LINK_KIND_TELEPORT);
    OK(surefoot_graph_destroy(s.graph));
    EXPECT(live_objects() == 0);
}

static void a_shutdown_frees_everything_and_no_handle_comes_back(void) {
    Scene before = scene();
    OK(surefoot_shutdown());
    EXPECT(live_objects() == 0);
    Scene after = scene();
    REFUSED(surefoot_graph_commit(before.graph), INVALID_HANDLE, "destroyed");
    REFUSED(surefoot_agent_kill(after.graph, before.agent), INVALID_HANDLE, "destroyed");
    EXPECT(can_reach(&after, 9, 0));
}

static void *query_until_the_graph_is_gone(void *argument) {
    const Scene *s = argument;
    SurefootStatus status;
    SurefootBool reachable = 1;
    EXPECT(surefoot_error_message(NULL, 0) == 1);
    do {
        status = surefoot_graph_can_reach(s->graph, s->profile, at(1, 0), at(9, 0), &reachable);
        EXPECT(reachable);
    } while (status == SUREFOOT_STATUS_OK);
    REFUSED(status, INVALID_HANDLE, "graph handle");
    return NULL;
}

static void a_graph_can_be_destroyed_under_threads_that_keep_their_own_messages(void) {
    Scene s = scene();
    pthread_t threads[3];
    REFUSED(surefoot_agent_set_mode(s.graph, s.agent, 99), INVALID_ARGUMENT, "mode is 99");
    for (uint32_t i = 0; i < COUNT(threads); i++) {
        EXPECT(pthread_create(&threads[i], NULL, query_until_the_graph_is_gone, &s) == 0);
    }
    request(&s, 9);
    play(&s, 20);
    OK(surefoot_graph_destroy(s.graph));
    for (uint32_t i = 0; i < COUNT(threads); i++) {
        EXPECT(pthread_join(threads[i], NULL) == 0);
    }
    EXPECT(message_has("mode is 99"));
}

int main(void) {
    objects_are_counted_until_they_are_destroyed();
    a_shutdown_frees_everything_and_no_handle_comes_back();
    a_graph_can_be_destroyed_under_threads_that_keep_their_own_messages();
    return 0;
}
