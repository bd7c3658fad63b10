// How many of the pairs of floors that brute force connects the library connects too.
#pragma once

#include <iostream>
#include <optional>

#include "brute_force.hpp"
#include "generate.hpp"
#include "navigation.hpp"
#include "random.hpp"

struct CoverageCounts {
    long pairs = 0, connected = 0;

    void add(const CoverageCounts& more) { pairs += more.pairs, connected += more.connected; }
};

// The point nearest to the middle of a floor that an agent could be sent to.
inline std::optional<Point> goal_on(const BruteForce& search, const Points& samples) {
    for (size_t away = 0; away <= samples.size() / 2; ++away) {
        for (size_t index : {samples.size() / 2 - away, (samples.size() - 1) / 2 + away}) {
            if (index < samples.size() && search.is_goal(samples[index])) return samples[index];
        }
    }
    return std::nullopt;
}

inline void measure_coverage(const Level& level, const Kind& kind, const Navigation& navigation, CoverageCounts& counts) {
    const BruteForce search(level, kind.options);
    std::vector<std::optional<Point>> goals;
    for (const BruteForce::Floor& floor : search.floors) goals.push_back(goal_on(search, floor.samples));

    const CoverageCounts before = counts;
    std::string missing;
    for (size_t from = 0; from < goals.size(); ++from) {
        if (!goals[from]) continue;
        std::vector<size_t> reached{from};
        std::vector<bool> seen(goals.size());
        seen[from] = true;
        for (size_t next = 0; next < reached.size(); ++next) {
            for (size_t to : search.floors[reached[next]].exits) {
                if (seen[to]) continue;
                seen[to] = true;
                reached.push_back(to);
                if (!goals[to]) continue;
                const bool is_connected = navigation.connects(*goals[from], *goals[to]);
                ++counts.pairs;
                counts.connected += is_connected;
                if (!is_connected && next == 0 && missing.size() < 200) {
                    missing += format(" [%.2f, %.2f] to [%.2f, %.2f];", goals[from]->x, goals[from]->y, goals[to]->x, goals[to]->y);
                }
            }
        }
    }
    const long pairs = counts.pairs - before.pairs, missed = pairs - (counts.connected - before.connected);
    if (missed > 0) {
        std::cerr << level.name << ", " << kind.name << format(", %.0f steps a second: ", 1 / double(kind.options.time_step)) << missed
                  << " of " << pairs << " pairs are not connected, for want of" << missing << "\n";
    }
}

// Counts seeded pairs of points that the library connects for a box, and how many of them it does for a capsule.
inline void compare_promises(const Navigation& box, const Navigation& capsule, uint64_t seed, CoverageCounts& counts) {
    const auto floors = box.floors();
    Random random(seed);
    auto pick = [&] {
        const auto [a, b] = floors[random.bits() % floors.size()];
        return Point{(a.x + b.x) / 2, (a.y + b.y) / 2};
    };
    for (int tries = 0; !floors.empty() && tries < 300; ++tries) {
        const Point from = pick(), to = pick();
        if (!box.connects(from, to)) continue;
        ++counts.pairs;
        counts.connected += capsule.connects(from, to);
    }
}
