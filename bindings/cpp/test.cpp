// Tests surefoot.hpp against the real library. scripts/test-release runs it.

#include <surefoot.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <type_traits>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

namespace {

using surefoot::Agent;
using surefoot::Graph;
using surefoot::Profile;

template <class T>
constexpr bool only_moves = std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T> &&
                            !std::is_copy_constructible_v<T> && !std::is_copy_assignable_v<T>;
static_assert(only_moves<Graph> && only_moves<Profile> && only_moves<Agent>);

void expect(bool holds, const char* condition, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: expected %s\n", __FILE__, line, condition);
    std::exit(EXIT_FAILURE);
}

template <class Call>
std::optional<surefoot::Error> error_of(Call call) {
    try {
        call();
    } catch (const surefoot::Error& error) {
        return error;
    }
    return std::nullopt;
}

uint64_t live_objects() {
    uint64_t count;
    surefoot::check(surefoot_live_object_count(&count));
    return count;
}

// Floors from 0 to 10 and from 14 to 20.
Graph level_with_a_gap() {
    Graph graph;
    graph.add_segment({0, 0, 0}, {10, 0, 0});
    graph.add_box({14, -1, 0}, {20, 0, 0});
    graph.commit();
    return graph;
}

SurefootAgentOptions mover_at(float x) {
    auto options = surefoot::default_agent_options();
    options.position = {x, 0, 0};
    options.built_in_mover = true;
    return options;
}

SurefootBody body_of(const Agent& agent) {
    SurefootBody body{};
    body.agent = agent.handle();
    body.position = agent.status().position;
    return body;
}

void an_error_has_the_status_and_whole_message_of_the_library() {
    Graph graph;
    const auto error = error_of([&] { graph.add_segment({NAN, 0, 0}, {1, 0, 0}); });
    char message[1024];
    EXPECT(surefoot_error_message(message, sizeof message) > 10);
    EXPECT(error && error->status() == SUREFOOT_STATUS_INVALID_ARGUMENT);
    EXPECT(std::string(error->what()) == message);
}

void a_constructor_that_throws_leaves_nothing() {
    auto options = surefoot::default_graph_options();
    options.units_per_metre = -1;
    EXPECT(error_of([&] { Graph graph(options); }).has_value());
}

void defaults_follow_the_units() {
    EXPECT(surefoot::default_profile_options(32).height == 32 * surefoot::default_profile_options().height);
}

void a_move_hands_over_and_an_assignment_frees_the_old_object() {
    Graph graph = level_with_a_gap();
    Profile walker(graph, surefoot::default_profile_options());
    Agent first(graph, walker, mover_at(1));
    const uint64_t with_one = live_objects();
    Agent second(graph, walker, mover_at(2));
    first = std::move(second);
    EXPECT(live_objects() == with_one && first.status().position.x == 2);
    EXPECT(second.handle().id == 0);
    EXPECT(error_of([&] { second.stop(); }).value().status() == SUREFOOT_STATUS_INVALID_HANDLE);

    Agent& same = first;
    first = std::move(same);
    EXPECT(live_objects() == with_one && first.status().position.x == 2);
}

void objects_are_freed_before_their_graph() {
    Graph graph = level_with_a_gap();
    const uint64_t empty = live_objects();
    {
        Profile walker(graph, surefoot::default_profile_options());
        Agent agent(graph, walker, mover_at(1));
        EXPECT(live_objects() == empty + 2);
    }
    EXPECT(live_objects() == empty);
}

void an_agent_may_outlive_its_profile_and_its_graph() {
    auto graph = std::make_unique<Graph>(level_with_a_gap());
    Agent agent(*graph, Profile(*graph, surefoot::default_profile_options()), mover_at(1));
    agent.request_move({5, 0, 0});
    EXPECT(agent.tick(body_of(agent), 0.02f).velocity.x > 0);
    agent.stop();
    EXPECT(!agent.is_moving());
    graph.reset();
    EXPECT(error_of([&] { agent.stop(); }).value().status() == SUREFOOT_STATUS_INVALID_HANDLE);
}

void a_path_over_a_gap_is_partial() {
    Graph graph = level_with_a_gap();
    const auto path = Profile(graph, surefoot::default_profile_options()).find_path({1, 0, 0}, {18, 0, 0});
    EXPECT(path.kind == SUREFOOT_PATH_KIND_PARTIAL && path.cost > 0);
    EXPECT(path.points.size() == 2 && std::abs(path.points.back().position.x - 10) < 0.01f);
}

void a_long_path_comes_whole() {
    Graph graph;
    for (float x = 0; x < 200; x += 2) {
        graph.add_segment({x, 0, 0}, {x + 1, 0.2f, 0});
        graph.add_segment({x + 1, 0.2f, 0}, {x + 2, 0, 0});
    }
    graph.commit();
    const auto path = Profile(graph, surefoot::default_profile_options()).find_path({1, 0.2f, 0}, {199, 0.2f, 0});
    EXPECT(path.kind == SUREFOOT_PATH_KIND_COMPLETE && path.points.size() > 150);
    EXPECT(std::abs(path.points.back().position.x - 199) < 0.01f);
}

void a_step_moves_many_and_each_move_ends_in_an_event() {
    Graph graph = level_with_a_gap();
    Profile walker(graph, surefoot::default_profile_options());
    Agent near(graph, walker, mover_at(1)), far(graph, walker, mover_at(2));
    near.request_move({9, 0, 0});
    const uint64_t second_move = near.request_move({4, 0, 0});
    far.request_move({18, 0, 0});
    std::vector<SurefootCommand> commands;
    for (int step = 0; step < 300; ++step) graph.step({body_of(near), body_of(far)}, 0.02f, commands);
    EXPECT(commands.size() == 2 && commands[1].agent.id == far.handle().id);

    std::vector<SurefootEvent> ends;
    while (auto event = graph.poll_event()) {
        if (event->kind == SUREFOOT_EVENT_KIND_MOVE_ENDED) ends.push_back(*event);
    }
    EXPECT(ends.size() == 3 && ends[0].outcome == SUREFOOT_OUTCOME_CANCELLED);
    EXPECT(ends[1].outcome == SUREFOOT_OUTCOME_ARRIVED && ends[1].move_id == second_move);
    EXPECT(ends[2].outcome == SUREFOOT_OUTCOME_OBSTRUCTED && ends[2].agent.id == far.handle().id);

    graph.step({}, 0.02f, commands);
    EXPECT(commands.empty());
}

void a_restore_brings_back_an_agent_to_adopt() {
    Graph graph = level_with_a_gap();
    Profile walker(graph, surefoot::default_profile_options());
    std::vector<uint8_t> saved, again;
    {
        Agent enemy(graph, walker, mover_at(1));
        enemy.request_move({9, 0, 0});
        graph.snapshot(saved);
    }
    Agent later(graph, walker, mover_at(2));
    graph.restore(saved);
    EXPECT(graph.agents().size() == 1 && error_of([&] { later.status(); }));
    Agent enemy(graph, graph.agents()[0].agent);
    graph.snapshot(again);
    EXPECT(enemy.is_moving() && surefoot::snapshot_checksum(again) == surefoot::snapshot_checksum(saved));
}

void a_recording_grows_with_each_step_until_it_is_stopped() {
    Graph graph = level_with_a_gap();
    std::vector<SurefootCommand> commands;
    graph.start_recording();
    const size_t before = graph.recording().size();
    graph.step({}, 0.02f, commands);
    EXPECT(graph.recording().size() > before);
    graph.stop_recording();
    EXPECT(error_of([&] { graph.recording(); })->status() == SUREFOOT_STATUS_INVALID_STATE);
}

void an_agent_keeps_its_distance_and_takes_another_profile() {
    Graph graph = level_with_a_gap();
    SurefootProfileOptions options = surefoot::default_profile_options();
    Profile walker(graph, options);
    options.run_speed = 8;
    Profile runner(graph, options);
    Agent agent(graph, walker, mover_at(2));
    SurefootTarget target;
    surefoot::check(surefoot_target_create(graph.handle(), {1, 0, 0}, 0, &target));
    const auto place = walker.best_place({2, 0, 0}, {sizeof(SurefootPlaceOptions), {1, 0, 0}, 3, 4, 0, 10});
    EXPECT(place && place->satisfies && std::abs(place->position.x - 4) < 0.01f);

    agent.set_tactics({sizeof(SurefootTacticsOptions), 3, 4, 0, 6});
    agent.set_profile(runner);
    agent.keep_distance(target);
    for (int step = 0; step < 50; ++step) agent.tick(body_of(agent), 0.02f);
    EXPECT(agent.status().profile.id == runner.handle().id && std::abs(agent.status().position.x - 4.5f) < 0.5f);
    agent.flee(target);
    for (int step = 0; step < 50; ++step) agent.tick(body_of(agent), 0.02f);
    EXPECT(agent.status().position.x >= 7);
}

}  // namespace

int main() {
    for (auto test : {
             an_error_has_the_status_and_whole_message_of_the_library,
             a_constructor_that_throws_leaves_nothing,
             defaults_follow_the_units,
             a_move_hands_over_and_an_assignment_frees_the_old_object,
             objects_are_freed_before_their_graph,
             an_agent_may_outlive_its_profile_and_its_graph,
             a_path_over_a_gap_is_partial,
             a_long_path_comes_whole,
             a_step_moves_many_and_each_move_ends_in_an_event,
             a_restore_brings_back_an_agent_to_adopt,
             a_recording_grows_with_each_step_until_it_is_stopped,
             an_agent_keeps_its_distance_and_takes_another_profile,
         }) {
        test();
        EXPECT(live_objects() == 0);
    }
}
