// The three bodies on trial, and a level in the library.
#pragma once

#include <surefoot.h>

#include <array>
#include <cmath>
#include <stdexcept>

#include "level.hpp"

inline void check(SurefootStatus status) {
    if (status == SUREFOOT_STATUS_OK) return;
    char message[512];
    surefoot_error_message(message, sizeof message);
    throw std::runtime_error(message);
}

inline SurefootVec3 vec3(Point point) { return {float(point.x), float(point.y), 0}; }

struct Kind {
    const char* name;
    SurefootProfileOptions options;
};

// One steers freely, one is heavy and slow to turn, and one cannot steer in the air at all.
inline std::array<Kind, 3> kinds(int steps_a_second) {
    SurefootProfileOptions nimble;
    check(surefoot_profile_options_default(&nimble, sizeof nimble, 1));
    nimble.time_step = 1.0f / float(steps_a_second);
    // Box2D moves a body at most 2 m in a step.
    nimble.terminal_speed = 55;
    nimble.climbs = nimble.drops_through = 1;
    SurefootProfileOptions heavy = nimble, ballistic = nimble;

    nimble.height = 0.9f;
    nimble.run_speed = 7;
    nimble.jump_height = 4.5f;

    heavy.width = 0.7f;
    heavy.run_speed = 5;
    heavy.jump_height = 3.4f;
    heavy.acceleration = 40;
    heavy.air_acceleration = 20;
    heavy.fall_gravity_scale = 1.6f;
    heavy.terminal_speed = 18;
    heavy.max_fall = 12;

    ballistic.width = 0.6f;
    ballistic.height = 0.8f;
    ballistic.run_speed = 6;
    ballistic.jump_height = 3.6f;
    ballistic.acceleration = 60;
    ballistic.air_acceleration = 0;
    return {{{"nimble", nimble}, {"heavy", heavy}, {"ballistic", ballistic}}};
}

class Navigation {
public:
    SurefootGraph graph{};
    SurefootProfile profile{};

    Navigation(const Level& level, const SurefootProfileOptions& body) {
        SurefootGraphOptions options;
        check(surefoot_graph_options_default(&options, sizeof options));
        check(surefoot_graph_create(&options, &graph));
        for (const Points& box : level.boxes) check(surefoot_graph_add_box(graph, {}, vec3(box[0]), vec3(box[1])));
        for (const Points& polygon : level.polygons) {
            std::vector<SurefootVec3> corners;
            for (Point corner : polygon) corners.push_back(vec3(corner));
            check(surefoot_graph_add_polygon(graph, {}, corners.data(), uint32_t(corners.size())));
        }
        add_segments(level.segments, SUREFOOT_SEGMENT_KIND_SOLID);
        add_segments(level.one_ways, SUREFOOT_SEGMENT_KIND_ONE_WAY);
        for (const Points& ends : level.ladders) check(surefoot_graph_add_ladder(graph, {}, vec3(ends[0]), vec3(ends[1])));
        check(surefoot_graph_commit(graph));
        check(surefoot_profile_create(graph, &body, &profile));
    }

    Navigation(const Navigation&) = delete;
    ~Navigation() { surefoot_graph_destroy(graph); }

    std::vector<SurefootSpanPart> standable_parts() const {
        uint32_t count = 0;
        surefoot_profile_spans(graph, profile, nullptr, 0, sizeof(SurefootSpanPart), &count);
        std::vector<SurefootSpanPart> all(count), standable;
        check(surefoot_profile_spans(graph, profile, all.data(), count, sizeof(SurefootSpanPart), &count));
        for (const SurefootSpanPart& part : all) {
            if (part.standable) standable.push_back(part);
        }
        return standable;
    }

    // False too where the library would only stand somewhere else, near the goal.
    bool connects(Point from, Point to) const {
        SurefootBool reachable = 0;
        check(surefoot_graph_can_reach(graph, profile, vec3(from), vec3(to), &reachable));
        return reachable && stands_at(from) && stands_at(to);
    }

private:
    bool stands_at(Point point) const {
        SurefootVec3 found{};
        SurefootBool is_found = 0;
        check(surefoot_graph_standable_point(graph, profile, vec3(point), &found, &is_found));
        return is_found && std::hypot(found.x - point.x, found.y - point.y) < 0.5;
    }

    void add_segments(const std::vector<Points>& segments, uint32_t kind) {
        for (const Points& ends : segments) check(surefoot_graph_add_segment(graph, {}, vec3(ends[0]), vec3(ends[1]), kind));
    }
};
