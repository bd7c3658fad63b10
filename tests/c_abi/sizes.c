// An older caller has shorter structs than the library, and a newer one has longer.

#include "harness.h"

static void a_default_function_writes_no_more_than_its_size(void) {
    SurefootProfileOptions options;
    uint32_t size = offsetof(SurefootProfileOptions, walk_speed);
    options.walk_speed = 42;
    OK(surefoot_profile_options_default(&options, size, 10));
    EXPECT(options.size == size && options.height == 16 && options.walk_speed == 42);
}

static void missing_fields_take_defaults_in_the_units_of_the_graph(void) {
    Scene s = {.graph = {0}};
    SurefootProfileOptions old = {.size = offsetof(SurefootProfileOptions, walk_speed), .width = 20, .height = 40};
    OPTIONS(Graph, graph, pixels);
    pixels.units_per_metre = 32;
    pixels.axes = SUREFOOT_AXES_Y_DOWN;
    OK(surefoot_graph_create(&pixels, &s.graph));
    OK(surefoot_graph_add_box(s.graph, NO_GROUP, at(-100, 0), at(640, 32)));
    OK(surefoot_graph_commit(s.graph));
    OK(surefoot_profile_create(s.graph, &old, &s.profile));
    s.agent = add_agent(&s, at(0, 0));
    request(&s, 600);
    play(&s, 0.2f);
    EXPECT(near(s.command.velocity, 4 * 32, 0) && near(s.command.normal, 0, -1));
}

static void an_unknown_tail_must_be_zero(void) {
    Scene s = scene();
    struct {
        SurefootProfileOptions known;
        uint32_t swims;
    } newer = {.swims = 1};
    OK(surefoot_profile_options_default(&newer.known, sizeof newer, 1));
    EXPECT(newer.known.size == sizeof newer && newer.swims == 0);
    OK(surefoot_profile_create(s.graph, &newer.known, &s.profile));
    newer.swims = 1;
    REFUSED(surefoot_profile_create(s.graph, &newer.known, &s.profile), INVALID_ARGUMENT, "newer library");
    s.body.reserved = 1;
    REFUSED(surefoot_agent_tick(s.graph, s.agent, &s.body, sizeof s.body, DT, &s.command, sizeof s.command),
            INVALID_ARGUMENT, "reserved");
}

static void a_size_that_no_struct_has_is_refused(void) {
    Scene s = scene();
    SurefootProfileOptions options = default_profile();
    uint32_t sizes[] = {0, 7, SUREFOOT_MAX_STRUCT_SIZE + 4};
    for (uint32_t i = 0; i < COUNT(sizes); i++) {
        options.size = sizes[i];
        REFUSED(surefoot_profile_create(s.graph, &options, &s.profile), INVALID_ARGUMENT, "struct size");
        REFUSED(surefoot_profile_options_default(&options, sizes[i], 1), INVALID_ARGUMENT, "struct size");
    }
}

static void arrays_are_walked_by_the_callers_element_size(void) {
    Scene s = scene();
    SurefootAgent second = add_agent(&s, at(5, 0));
    request(&s, 9);

    struct {
        SurefootAgent agent;
        SurefootVec3 position, velocity;
    } old_bodies[] = {{second, {5, 0, 0}, {0, 0, 0}}, {s.agent, {1, 0, 0}, {0, 0, 0}}};
    struct {
        SurefootCommand known;
        uint64_t added;
    } new_commands[2] = {{.added = 1}, {.added = 1}};
    OK(surefoot_graph_step(s.graph, (SurefootBody *)old_bodies, 2, sizeof *old_bodies, DT,
                           &new_commands[0].known, sizeof *new_commands));
    EXPECT(near(new_commands[0].known.position, 5, 0) && new_commands[1].known.driving);
    EXPECT(new_commands[0].added == 0 && new_commands[1].added == 0);

    struct {
        SurefootBody known;
        uint64_t added;
    } new_bodies[] = {{{.agent = second, .position = {5, 0, 0}}, 0}, {s.body, 0}};
    struct {
        SurefootAgent agent;
        SurefootBool driving, stop;
    } old_commands[3] = {[2].driving = 42};
    OK(surefoot_graph_step(s.graph, &new_bodies[0].known, 2, sizeof *new_bodies, DT,
                           (SurefootCommand *)old_commands, sizeof *old_commands));
    EXPECT(old_commands[1].agent.id == s.agent.id && old_commands[1].driving && old_commands[2].driving == 42);
}

int main(void) {
    EXPECT(surefoot_abi_version() == SUREFOOT_ABI_VERSION);
    a_default_function_writes_no_more_than_its_size();
    missing_fields_take_defaults_in_the_units_of_the_graph();
    an_unknown_tail_must_be_zero();
    a_size_that_no_struct_has_is_refused();
    arrays_are_walked_by_the_callers_element_size();
    return 0;
}
