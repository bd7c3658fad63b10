// Sends a body on seeded trips, and counts how they go.
#pragma once

#include <iostream>

#include "generate.hpp"
#include "navigation.hpp"
#include "physics.hpp"
#include "random.hpp"

struct TripCounts {
    long trips = 0, arrivals = 0, links = 0, links_crossed = 0, unsettled = 0;
};

struct Trip {
    bool arrived = false, settled = false;
    long links = 0, links_crossed = 0;
    double seconds = 0;
    std::string account;
};

// It is late after three times its cost and ten seconds, and is given a minute more to end at all.
inline Trip travel(Navigation& navigation, Physics& physics, float dt, SurefootVec3 from, SurefootVec3 to, float cost) {
    const SurefootGraph graph = navigation.graph;
    SurefootAgentOptions options;
    check(surefoot_agent_options_default(&options, sizeof options));
    options.position = from;
    SurefootAgent agent;
    uint64_t move = 0;
    check(surefoot_agent_create(graph, navigation.profile, &options, &agent));
    check(surefoot_agent_request_move(graph, agent, to, &move));
    physics.spawn(from);

    Trip trip;
    const double deadline = 3 * cost + 10;
    bool is_retry = false;
    for (; !trip.settled && trip.seconds < deadline + 60; trip.seconds += dt) {
        SurefootBody body = physics.body();
        body.agent = agent;
        SurefootCommand command;
        check(surefoot_graph_step(graph, &body, 1, sizeof body, dt, &command, sizeof command));
        physics.step(command);

        SurefootEvent events[16];
        uint32_t count = 0;
        check(surefoot_graph_poll_events(graph, events, 16, sizeof *events, &count));
        for (const SurefootEvent* event = events; event < events + count; ++event) {
            auto note = [&](const std::string& what) {
                trip.account += format(" %s at [%.2f, %.2f], %.2f s;", what.c_str(), body.position.x, body.position.y, trip.seconds);
            };
            if (event->agent.id != agent.id) continue;
            if (event->kind == SUREFOOT_EVENT_KIND_LINK_ENDED) {
                trip.links += !is_retry;
                trip.links_crossed += !is_retry && event->crossed;
                is_retry = !event->crossed;
                if (is_retry) note(format("a link of kind %u failed", event->link_kind));
            } else if (event->kind == SUREFOOT_EVENT_KIND_MOVE_ENDED) {
                const bool is_there = std::hypot(body.position.x - to.x, body.position.y - to.y) <= 0.3;
                trip.settled = true;
                trip.arrived = event->outcome == SUREFOOT_OUTCOME_ARRIVED && is_there && trip.seconds <= deadline;
                note(format("ended with outcome %u and reason %u", event->outcome, event->reason));
            }
        }
    }
    check(surefoot_agent_destroy(graph, agent));
    return trip;
}

inline void print_scenario(const Level& level, const Kind& kind, SurefootVec3 from, SurefootVec3 to, const Trip& trip) {
    const SurefootProfileOptions& body = kind.options;
    std::cout << "# " << level.name << ", " << kind.name << (trip.arrived ? ", arrived:" : ", FAILED:") << trip.account << "\n"
              << format("seconds = %.0f\ndt = %.9g\n", trip.seconds + 1, double(body.time_step)) << level.scenario
              << format("orders = [{ time = 0, agent = \"a\", move_to = [%.9g, %.9g] }]\n", to.x, to.y)
              << format("[[agents]]\nname = \"a\"\nat = [%.9g, %.9g]\nclimbs = true\ndrops_through = true\n", from.x, from.y)
              << format("width = %g\nheight = %g\nrun_speed = %g\n", body.width, body.height, body.run_speed)
              << format("jump_height = %g\nmax_fall = %g\n", body.jump_height, body.max_fall)
              << format("acceleration = %g\nair_acceleration = %g\n", body.acceleration, body.air_acceleration)
              << format("fall_gravity_scale = %g\nterminal_speed = %g\n\n", body.fall_gravity_scale, body.terminal_speed);
}

// Tries pairs until `wanted` of them count: their paths are complete, and have a generated flight. A few
// of the others are played too, since every move must end.
inline void run_trips(const Level& level, const Kind& kind, Navigation& navigation, int wanted, Random& random, TripCounts& counts) {
    const std::vector<SurefootSpanPart> parts = navigation.standable_parts();
    auto pick = [&] {
        const SurefootSpanPart& part = parts[random.bits() % parts.size()];
        const float along = float(random.between(0, 1));
        return SurefootVec3{part.from.x + (part.to.x - part.from.x) * along, part.from.y + (part.to.y - part.from.y) * along, 0};
    };
    Physics physics(level, kind.options);
    std::vector<SurefootPathPoint> points(65536);
    for (int tries = 0, counted = 0; !parts.empty() && counted < wanted && tries < 50 * wanted; ++tries) {
        const SurefootVec3 from = pick(), to = pick();
        SurefootPath path;
        check(surefoot_graph_find_path(navigation.graph, navigation.profile, from, to, points.data(), uint32_t(points.size()),
                                       sizeof points[0], &path, sizeof path));
        const bool flies = std::any_of(points.begin(), points.begin() + path.point_count, [](const SurefootPathPoint& point) {
            return point.link_kind != SUREFOOT_LINK_KIND_NONE && point.link_kind != SUREFOOT_LINK_KIND_CLIMB;
        });
        const bool is_counted = flies && path.kind == SUREFOOT_PATH_KIND_COMPLETE;
        if (!is_counted && tries >= wanted / 2) continue;

        const Trip trip = travel(navigation, physics, kind.options.time_step, from, to, path.cost);
        counts.unsettled += !trip.settled;
        if (is_counted) {
            ++counted;
            ++counts.trips;
            counts.arrivals += trip.arrived;
            counts.links += trip.links;
            counts.links_crossed += trip.links_crossed;
        }
        if (!trip.settled || (is_counted && (!trip.arrived || trip.links_crossed < trip.links))) {
            print_scenario(level, kind, from, to, trip);
        }
    }
}
