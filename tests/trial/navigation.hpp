// The bodies on trial, and a level in the library.
#pragma once

#include <surefoot.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "hosts.hpp"
#include "level.hpp"

inline void check(SurefootStatus status) {
    if (status == SUREFOOT_STATUS_OK) return;
    char message[512];
    surefoot_error_message(message, sizeof message);
    throw std::runtime_error(message);
}

struct Kind {
    const char* name;
    SurefootProfileOptions options;

    Kind shaped(Shape shape) const {
        Kind kind = *this;
        kind.options.corner_radius = shape == Shape::capsule ? options.width / 2 : shape == Shape::cut_corners ? corner_cut : 0;
        return kind;
    }
};

// One steers freely, one is heavy and slow to turn, and one cannot steer in the air at all.
inline std::vector<Kind> kinds(int steps_a_second) {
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
    return {{"nimble", nimble}, {"heavy", heavy}, {"ballistic", ballistic}};
}

// Bodies with abilities. Their jumps are lower, so that they need them.
inline std::vector<Kind> agile_kinds(int steps_a_second) {
    const std::vector<Kind> plain = kinds(steps_a_second);
    SurefootProfileOptions double_jumper = plain[0].options, wall_jumper = plain[1].options, dasher = plain[2].options, acrobat = plain[0].options;
    double_jumper.jump_height = 2.2f;
    double_jumper.air_jumps = 1;

    wall_jumper.jump_height = 2.4f;
    wall_jumper.wall_jump[0] = 5;
    wall_jumper.wall_jump[1] = 11;

    dasher.jump_height = 2.6f;
    dasher.dash_speed = 15;
    dasher.dash_time = 0.25f;

    acrobat.run_speed = 5;
    acrobat.jump_height = 2;
    acrobat.air_jumps = 1;
    acrobat.wall_jump[0] = 6.5f;
    acrobat.wall_jump[1] = 10;
    acrobat.dash_speed = 14;
    acrobat.dash_time = 0.2f;
    return {{"double_jumper", double_jumper}, {"wall_jumper", wall_jumper}, {"dasher", dasher}, {"acrobat", acrobat}};
}

// Its methods take and give metres, with y up, whatever the graph's own units and axes are.
class Navigation {
public:
    const View view;
    // The folder for a recording of its last minute, if one is wanted.
    const char* const recordings = std::getenv("TRIAL_RECORDINGS");
    SurefootGraph graph{};
    SurefootProfile profile{};

    Navigation(const Level& level, SurefootProfileOptions body, View seen, bool is_in_pixels)
        : view(seen), scale(is_in_pixels ? 32 : 1), up(is_in_pixels ? -1 : 1) {
        SurefootGraphOptions options;
        check(surefoot_graph_options_default(&options, sizeof options));
        options.kind = view == View::side ? SUREFOOT_GRAPH_KIND_SIDE : SUREFOOT_GRAPH_KIND_TOP_DOWN;
        options.axes = is_in_pixels || view == View::above ? SUREFOOT_AXES_Y_DOWN : SUREFOOT_AXES_Y_UP;
        options.units_per_metre = scale;
        check(surefoot_graph_create(&options, &graph));
        for (const Points& box : level.boxes) add_polygon(corners_of(box[0], box[1]));
        for (const Points& polygon : level.polygons) add_polygon(polygon);
        if (view == View::above) {
            add_floor(level);
        } else {
            add_segments(level.segments, SUREFOOT_SEGMENT_KIND_SOLID);
            add_segments(level.one_ways, SUREFOOT_SEGMENT_KIND_ONE_WAY);
            for (const Points& ends : level.ladders) check(surefoot_graph_add_ladder(graph, {}, vec3(ends[0]), vec3(ends[1])));
        }
        check(surefoot_graph_commit(graph));
        furnish(level);
        body.area_costs[hazard] = INFINITY;
        for (float* length : {&body.width, &body.height, &body.corner_radius, &body.walk_speed, &body.run_speed, &body.climb_speed,
                              &body.acceleration, &body.air_acceleration, &body.step_height, &body.jump_height, &body.max_fall,
                              &body.gravity, &body.terminal_speed, &body.wall_jump[0], &body.wall_jump[1], &body.dash_speed}) {
            *length *= scale;
        }
        check(surefoot_profile_create(graph, &body, &profile));
        if (recordings) {
            SurefootRecordingOptions kept;
            check(surefoot_recording_options_default(&kept, sizeof kept));
            check(surefoot_graph_start_recording(graph, &kept));
        }
    }

    Navigation(const Navigation&) = delete;
    ~Navigation() {
        static std::atomic<int> written{0};
        if (recordings) {
            uint32_t count = 0;
            surefoot_graph_recording(graph, nullptr, 0, &count);
            std::vector<uint8_t> bytes(count);
            surefoot_graph_recording(graph, bytes.data(), count, &count);
            std::ofstream(recordings + ("/" + std::to_string(written++) + ".recording"), std::ios::binary)
                .write(reinterpret_cast<const char*>(bytes.data()), count);
        }
        surefoot_graph_destroy(graph);
    }

    SurefootVec3 to_game(SurefootVec3 metres) const { return {metres.x * scale, metres.y * scale * up, 0}; }

    SurefootVec3 to_metres(SurefootVec3 units) const { return {units.x / scale, units.y / scale * up, 0}; }

    void move_lift(size_t index, Point to) const { check(surefoot_platform_move(graph, lifts[index], vec3(to))); }

    // Lines on which a body can stand. From above they are single points.
    std::vector<std::array<SurefootVec3, 2>> floors() const {
        std::vector<std::array<SurefootVec3, 2>> lines;
        if (view == View::above) {
            for (SurefootVec3 point : grid) {
                SurefootBool is_found = 0;
                check(surefoot_graph_standable_point(graph, profile, point, &point, &is_found));
                if (is_found) lines.push_back({to_metres(point), to_metres(point)});
            }
            return lines;
        }
        uint32_t count = 0;
        surefoot_profile_spans(graph, profile, nullptr, 0, sizeof(SurefootSpanPart), &count);
        std::vector<SurefootSpanPart> parts(count);
        check(surefoot_profile_spans(graph, profile, parts.data(), count, sizeof(SurefootSpanPart), &count));
        for (const SurefootSpanPart& part : parts) {
            if (part.standable && !part.platform.id && std::isfinite(part.cost_factor)) lines.push_back({to_metres(part.from), to_metres(part.to)});
        }
        return lines;
    }

    // False too where the library would only stand somewhere else, near the goal.
    bool connects(Point from, Point to) const {
        SurefootBool reachable = 0;
        check(surefoot_graph_can_reach(graph, profile, vec3(from), vec3(to), &reachable));
        return reachable && stands_at(from) && stands_at(to);
    }

private:
    static constexpr uint32_t hazard = 1;
    float scale, up;
    std::vector<SurefootPlatform> lifts;
    // Points spread over the floor, from above.
    std::vector<SurefootVec3> grid;

    SurefootVec3 vec3(Point point) const { return to_game({float(point.x), float(point.y), 0}); }

    static Points corners_of(Point min, Point max) { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

    std::vector<SurefootVec3> ring(const Points& points) const {
        std::vector<SurefootVec3> corners;
        for (Point corner : points) corners.push_back(vec3(corner));
        return corners;
    }

    void add_polygon(const Points& points) {
        check(surefoot_graph_add_polygon(graph, {}, ring(points).data(), uint32_t(points.size())));
    }

    void furnish(const Level& level) {
        for (const Points& corners : level.crates) {
            SurefootObstacleOptions options;
            SurefootObstacle obstacle;
            check(surefoot_obstacle_options_default(&options, sizeof options));
            options.min = vec3(corners[0]), options.max = vec3(corners[1]), options.standable = 1;
            check(surefoot_obstacle_create(graph, &options, &obstacle));
        }
        for (const Points& corners : level.hazards) {
            SurefootAreaOptions options;
            SurefootArea area;
            check(surefoot_area_options_default(&options, sizeof options));
            options.min = vec3(corners[0]), options.max = vec3(corners[1]), options.kind = hazard;
            check(surefoot_area_create(graph, &options, &area));
        }
        for (const Lift& lift : level.lifts) {
            SurefootPlatformOptions options;
            check(surefoot_platform_options_default(&options, sizeof options));
            options.position = vec3(lift.from), options.width = float(lift.width) * scale;
            check(surefoot_platform_create(graph, &options, ring({lift.from, lift.to}).data(), 2, &lifts.emplace_back()));
        }
    }

    void add_floor(const Level& level) {
        Point min{INFINITY, INFINITY}, max{-INFINITY, -INFINITY};
        for (const Points& outline : level.outlines) {
            for (Point at : outline) {
                min = {std::min(min.x, at.x - 3), std::min(min.y, at.y - 3)};
                max = {std::max(max.x, at.x + 3), std::max(max.y, at.y + 3)};
            }
        }
        if (level.outlines.empty()) return;
        check(surefoot_graph_add_floor(graph, {}, ring(corners_of(min, max)).data(), 4, nullptr, 0));
        for (int index = 0; index < 400; ++index) {
            grid.push_back(vec3({min.x + (max.x - min.x) * (index % 20 + 0.5) / 20, min.y + (max.y - min.y) * (index / 20 + 0.5) / 20}));
        }
    }

    bool stands_at(Point point) const {
        SurefootVec3 found{};
        SurefootBool is_found = 0;
        check(surefoot_graph_standable_point(graph, profile, vec3(point), &found, &is_found));
        found = to_metres(found);
        return is_found && std::hypot(found.x - point.x, found.y - point.y) < 0.5;
    }

    void add_segments(const std::vector<Points>& segments, uint32_t kind) {
        for (const Points& ends : segments) check(surefoot_graph_add_segment(graph, {}, vec3(ends[0]), vec3(ends[1]), kind));
    }
};
