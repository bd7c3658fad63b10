// Sends a body on seeded trips, and counts how they go.
#pragma once

#include <cstdlib>
#include <iostream>

#include "game.hpp"
#include "generate.hpp"

struct TripCounts {
    long trips = 0, arrivals = 0, links = 0, links_crossed = 0, unsettled = 0, flung = 0, with_abilities = 0;

    void add(const TripCounts& more) {
        trips += more.trips, arrivals += more.arrivals, links += more.links, links_crossed += more.links_crossed;
        unsettled += more.unsettled, flung += more.flung, with_abilities += more.with_abilities;
    }
};

struct Trip {
    bool arrived = false, settled = false, is_flung = false, is_hurt = false, has_used_an_ability = false;
    long links = 0, links_crossed = 0;
    double clock_at_start = 0, seconds = 0;
    std::string account;
};

// It is late after three times its cost, ten seconds and any rides, and is given a minute more to end at all.
inline Trip travel(const Navigation& navigation, Game& game, const SurefootProfileOptions& body, SurefootVec3 from, SurefootVec3 to,
                   float cost) {
    const SurefootGraph graph = navigation.graph;
    SurefootAgentOptions options;
    check(surefoot_agent_options_default(&options, sizeof options));
    options.position = navigation.to_game(from);
    SurefootAgent agent;
    check(surefoot_agent_create(graph, navigation.profile, &options, &agent));
    check(surefoot_agent_request_move(graph, agent, navigation.to_game(to), nullptr));
    game.spawn(agent, from);

    Trip trip;
    trip.clock_at_start = game.clock();
    const double deadline = 3 * cost + 10 + game.seconds_of_rides(), launch_speed = std::sqrt(2 * body.gravity * body.jump_height);
    const bool traces = std::getenv("TRIAL_TRACE");
    for (bool is_retry = false; !trip.settled && trip.seconds < deadline + 60;) {
        const b2Vec2 feet = game.feet(), velocity = game.velocity();
        auto note = [&](const std::string& what) {
            trip.account += format(" %s at [%.2f, %.2f], %.2f s;", what.c_str(), feet.x, feet.y, trip.seconds);
        };
        if (!trip.is_flung && (std::abs(velocity.x) > std::max(2 * body.run_speed, 1.1f * body.dash_speed) || velocity.y > 2 * launch_speed)) {
            trip.is_flung = true;
            note("it was flung");
        }
        if (!trip.is_hurt && game.is_in_a_hazard()) {
            trip.is_hurt = true;
            note("it touched a hazard");
        }
        const auto [command, dt] = game.step();
        trip.has_used_an_ability |= command.action >= SUREFOOT_ACTION_AIR_JUMP;
        if (traces) {
            std::cerr << format("%.3f at %.3f %.3f going %.2f %.2f: activity %u, motion %u, action %u, velocity %.2f %.2f, launch %.2f %.2f\n",
                                trip.seconds, feet.x, feet.y, velocity.x, velocity.y, command.activity, command.motion, command.action,
                                command.velocity.x, command.velocity.y, command.launch_velocity.x, command.launch_velocity.y);
        }

        SurefootEvent events[16];
        uint32_t count = 0;
        check(surefoot_graph_poll_events(graph, events, 16, sizeof *events, &count));
        for (const SurefootEvent* event = events; event < events + count; ++event) {
            if (event->agent.id != agent.id) continue;
            if (event->kind == SUREFOOT_EVENT_KIND_LINK_ENDED) {
                trip.links += !is_retry;
                trip.links_crossed += !is_retry && event->crossed;
                is_retry = !event->crossed;
                if (is_retry) note(format("a link of kind %u failed", event->link_kind));
            } else if (event->kind == SUREFOOT_EVENT_KIND_MOVE_ENDED) {
                const bool is_there = std::hypot(feet.x - to.x, feet.y - to.y) <= 0.3;
                trip.settled = true;
                trip.arrived = event->outcome == SUREFOOT_OUTCOME_ARRIVED && is_there && trip.seconds <= deadline && !trip.is_hurt;
                note(format("ended with outcome %u and reason %u", event->outcome, event->reason));
            }
        }
        trip.seconds += dt;
    }
    check(surefoot_agent_destroy(graph, agent));
    return trip;
}

// One kind of body on one level, in one game.
struct Setting {
    const Level& level;
    const Kind& kind;
    const Host& host;
    const Navigation& navigation;

    Trip play(Game& game, SurefootVec3 from, SurefootVec3 to, float cost) const {
        return travel(navigation, game, kind.options, from, to, cost);
    }

    // The arguments of `trial trip` that play it again.
    void report(SurefootVec3 from, SurefootVec3 to, const Trip& trip) const {
        std::cout << format("%s %s %s %s %.0f %.9g %.9g %.9g %.9g %.3f", level.name.c_str(), navigation.view == View::side ? "side" : "above",
                            host.name, kind.name, 1 / double(kind.options.time_step), from.x, from.y, to.x, to.y, trip.clock_at_start)
                  << (trip.arrived ? " # arrived:" : " # FAILED:") + trip.account + "\n";
    }
};

// Tries pairs until `wanted` of them count: their paths are complete, and in side view have a generated flight.
// A few of the others are played too, since every move must end.
inline void run_trips(const Setting& setting, int wanted, uint64_t seed, TripCounts& counts) {
    const Navigation& navigation = setting.navigation;
    const std::vector<std::array<SurefootVec3, 2>> floors = navigation.floors();
    Random random(seed);
    auto pick = [&] {
        const auto [a, b] = floors[random.bits() % floors.size()];
        const float along = float(random.between(0, 1));
        return SurefootVec3{a.x + (b.x - a.x) * along, a.y + (b.y - a.y) * along, 0};
    };
    Game game(setting.level, setting.kind.options, setting.host, navigation);
    std::vector<SurefootPathPoint> points(65536);
    for (int tries = 0, counted = 0; !floors.empty() && counted < wanted && tries < 50 * wanted; ++tries) {
        const SurefootVec3 from = pick(), to = pick();
        SurefootPath path;
        check(surefoot_graph_find_path(navigation.graph, navigation.profile, navigation.to_game(from), navigation.to_game(to),
                                       points.data(), uint32_t(points.size()), sizeof points[0], &path, sizeof path));
        const bool flies = std::any_of(points.begin(), points.begin() + path.point_count, [](const SurefootPathPoint& point) {
            return point.link_kind != SUREFOOT_LINK_KIND_NONE && point.link_kind != SUREFOOT_LINK_KIND_CLIMB;
        });
        const bool is_counted = (flies || navigation.view == View::above) && path.kind == SUREFOOT_PATH_KIND_COMPLETE;
        if (!is_counted && tries >= wanted / 2) continue;

        const Trip trip = setting.play(game, from, to, path.cost);
        counts.unsettled += !trip.settled;
        counts.flung += trip.is_flung;
        if (is_counted) {
            ++counted;
            ++counts.trips;
            counts.arrivals += trip.arrived;
            counts.with_abilities += trip.has_used_an_ability;
            counts.links += trip.links;
            counts.links_crossed += trip.links_crossed;
        }
        if (!trip.settled || trip.is_flung || (is_counted && !trip.arrived)) setting.report(from, to, trip);
    }
}
