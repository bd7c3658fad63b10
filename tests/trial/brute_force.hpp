// Finds which floors a body can get between by trying its inputs: every take-off point, several strengths
// of jump, and every way to steer, on a lattice of positions and speeds. It may rub along walls and bump
// its head. It may use an ability in any step, from the next lower of a set of heights that are 0.2 m apart.
//
// Its safety margin is one step's travel and 0.1 m. A jump is 0.1 m lower than the profile's, and the body
// keeps half of the margin under it on the ledge that it leaves and on the one that it lands on.
#pragma once

#include <surefoot.h>

#include <array>
#include <set>
#include <tuple>
#include <utility>

#include "cells.hpp"
#include "collider.hpp"

class BruteForce {
public:
    struct Floor {
        // Where the body can rest, from left to right.
        Points samples;
        // The floors that one flight or climb leads to.
        std::set<size_t> exits;
    };
    std::vector<Floor> floors;

    BruteForce(const Level& level, const SurefootProfileOptions& options)
        : collider(level), body(options), dt(options.time_step), half(options.width / 2), grade(std::tan(options.max_slope * M_PI / 180)),
          support((options.run_speed * dt + 0.1) / 2), unit(options.run_speed * dt / top) {
        find_floors();
        for (Floor& floor : floors) take_off(floor);
        for (const Points& ladder : level.ladders) climb(ladder[0], ladder[1]);
    }

    // Whether there is floor under the middle of the feet, so that a game could send an agent here.
    bool is_goal(Point at) const { return !collider.near(at.x, at.x, at.y - half * grade, at.y).empty() && rest(at.x, 0, at.y + 0.01, at.y - half * grade) > none; }

private:
    // Speeds run from -top to top lattice cells a step.
    static constexpr int top = 6;
    // Box2D's gap between shapes, the spacing of floor samples, and the height of nothing.
    static constexpr double skin = 0.02, spacing = 0.02, none = -1e30;
    // For each speed, from -top, the cells that the body can be in with it.
    using States = std::array<Cells, 2 * top + 1>;

    static constexpr double height_spacing = 0.2, deepest = 12;

    // What a flight has used so far.
    struct Used {
        uint32_t air_jumps = 0;
        bool has_dashed = false;
        // The side of the last wall that it jumped from.
        int wall = 0;
    };
    enum class Launch { air_jump, wall_jump, dash_left, dash_right };
    // A launch in the air: its kind, its height in spacings, and what has been used with it.
    using Start = std::tuple<Launch, long, uint32_t, bool, int>;
    // The cells of each that have been flown from, and that are yet to be, for the present floor.
    std::map<Start, Cells> tried, waiting;

    Collider collider;
    SurefootProfileOptions body;
    double dt, half, grade, support, unit;
    // For each sample's column: its height and its floor.
    std::multimap<long, std::pair<double, size_t>> columns;

    // The highest walkable edge under a box, between two heights.
    double rest(double x, double half_width, double high, double low) const {
        double highest = none;
        for (const Edge* edge : collider.near(x - half_width, x + half_width, low, high)) {
            const auto [least, most] = edge->heights(x - half_width, x + half_width);
            if (edge->faces_up && std::abs(edge->grade()) <= grade && least <= most && most <= high && most >= low) highest = std::max(highest, most);
        }
        return highest;
    }

    bool fits(Point at) const {
        return collider.is_free(at.x - half, at.x + half, at.y + 1e-4, at.y + body.height) &&
               collider.is_free(at.x - half - skin, at.x + half + skin, at.y + skin * (grade + 0.1), at.y + body.height + skin);
    }

    void find_floors() {
        std::map<long, std::set<double>> heights;
        for (const Edge& edge : collider.edges) {
            if (!edge.faces_up || std::abs(edge.grade()) > grade) continue;
            for (long column = std::lround((edge.left.x - half) / spacing) + 1; double(column) * spacing < edge.right.x + half - spacing / 2; ++column) {
                const double x = double(column) * spacing, y = edge.heights(x - half, x + half).second;
                if (fits({x, y}) && !(edge.one_way && collider.is_inside_solid({x, y + 0.1}))) heights[column].insert(std::round(y * 1e5) / 1e5);
            }
        }
        for (const auto& [column, ys] : heights) {
            for (double y : ys) {
                size_t floor = floor_at(column - 1, y, spacing * grade + 1e-3);
                if (floor == floors.size() || floors[floor].samples.back().x > (double(column) - 0.5) * spacing) {
                    floor = floors.size();
                    floors.emplace_back();
                }
                floors[floor].samples.push_back({double(column) * spacing, y});
                columns.insert({column, {y, floor}});
            }
        }
    }

    size_t floor_at(long column, double y, double within) const {
        size_t best = floors.size();
        for (auto [it, end] = columns.equal_range(column); it != end; ++it) {
            if (std::abs(it->second.first - y) <= within) within = std::abs(it->second.first - y), best = it->second.second;
        }
        return best;
    }

    bool is_held_up(Point at) const { return rest(at.x, half - support, at.y + 0.01, at.y - support * grade - 0.01) > none; }

    static States with_speeds(const Cells& cells, int slowest, int fastest) {
        States states;
        for (int speed = slowest; speed <= fastest; ++speed) states[size_t(speed + top)] = cells;
        return states;
    }

    void take_off(Floor& floor) {
        const Points& samples = floor.samples;
        std::map<double, Cells> starts;
        double last_on_slope = none;
        for (size_t index = 0; index < samples.size(); ++index) {
            const Point at = samples[index];
            const bool is_level = index + 1 < samples.size() && samples[index + 1].y == at.y;
            if (!is_held_up(at) || (!is_level && at.x < last_on_slope + 0.4)) continue;
            if (!is_level) last_on_slope = at.x;
            starts[at.y].add(std::lround(at.x / unit), std::lround((at.x + (is_level ? spacing : 0)) / unit));
        }
        for (const auto& [y, cells] : starts) {
            for (double share : {0.03, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1.0}) {
                const double rising = std::sqrt(2 * body.gravity * (body.jump_height - 0.1) * share);
                fly(floor, with_speeds(cells, -top, top), y, y, rising, -none, {});
            }
            fly(floor, with_speeds(cells, 0, 0), y, y, 0, y - 0.25, {});
            for (int way : {-1, 1}) dash(floor, cells, y, y, way, {0, true, 0});
        }
        for (int side : {-1, 1}) {
            const Point end = side < 0 ? samples.front() : samples.back();
            const long cell = std::lround((end.x + side * (spacing + skin + unit)) / unit);
            const States outward = with_speeds({{{cell, cell}}}, side < 0 ? -top : 1, side < 0 ? -1 : top);
            if (fits({double(cell) * unit, end.y})) fly(floor, outward, end.y, end.y, 0, -none, {});
        }
        use_abilities(floor, samples.front().y);
    }

    void note_launch(Launch launch, double y, Used used, Cells cells) {
        const Start start{launch, std::lround(std::floor(y / height_spacing)), used.air_jumps, used.has_dashed, used.wall};
        for (Cells::Run run : tried[start].runs) cells.take(run.first, run.last);
        if (cells.runs.empty()) return;
        tried[start].add(cells);
        waiting[start].add(cells);
    }

    // Notes all that a body in these cells could do next.
    void note_launches(const Cells& cells, double y, Used used, const std::vector<const Edge*>& edges) {
        if (used.air_jumps < body.air_jumps) note_launch(Launch::air_jump, y, {used.air_jumps + 1, used.has_dashed, used.wall}, cells);
        if (body.dash_speed > 0 && !used.has_dashed) {
            for (Launch launch : {Launch::dash_left, Launch::dash_right}) note_launch(launch, y, {used.air_jumps, true, used.wall}, cells);
        }
        for (const Edge* edge : edges) {
            const auto [low, high] = std::minmax(edge->left.y, edge->right.y);
            const bool is_beside = low <= y - height_spacing + 0.3 * body.height && high >= y + 0.7 * body.height;
            if (body.wall_jump[1] == 0 || edge->left.x != edge->right.x || !is_beside) continue;
            const Cells::Run run = beside(*edge, low, high);
            for (auto [cell, side] : {std::pair{run.first - 1, 1}, std::pair{run.last + 1, -1}}) {
                if (side != used.wall && cells.meets(cell, cell)) note_launch(Launch::wall_jump, y, {used.air_jumps, used.has_dashed, side}, {{{cell, cell}}});
            }
        }
    }

    void use_abilities(Floor& floor, double floor_height) {
        while (!waiting.empty()) {
            for (const auto& [start, cells] : std::exchange(waiting, {})) {
                const auto [launch, level, air_jumps, has_dashed, wall] = start;
                const double y = double(level) * height_spacing;
                const Used used{air_jumps, has_dashed, wall};
                // The lattice has no speed above the run speed.
                const int away = -wall * std::min(top, int(top * body.wall_jump[0] / body.run_speed));
                if (y < floor_height - deepest) continue;
                if (launch == Launch::air_jump) {
                    for (double share : {0.25, 0.6, 1.0}) {
                        fly(floor, with_speeds(cells, -top, top), floor_height, y, std::sqrt(2 * body.gravity * body.jump_height * share), -none, used);
                    }
                } else if (launch == Launch::wall_jump) {
                    fly(floor, with_speeds(cells, away, away), floor_height, y, body.wall_jump[1], -none, used);
                } else {
                    dash(floor, cells, floor_height, y, launch == Launch::dash_left ? -1 : 1, used);
                }
            }
        }
        tried.clear();
    }

    // A dash is one step short, and a wall stops it.
    void dash(Floor& floor, Cells cells, double start, double y, int way, Used used) {
        if (body.dash_speed == 0 || cells.runs.empty()) return;
        const double length = body.dash_speed * (body.dash_time - dt), reach = length + half + skin;
        Cells walls;
        for (const Edge* edge : collider.near(double(cells.runs.front().first) * unit - reach, double(cells.runs.back().last) * unit + reach, y, y + body.height + skin)) {
            const Cells::Run run = beside(*edge, y + 1e-4, y + body.height + skin);
            if (!edge->one_way) walls.add(run.first, run.last);
        }
        for (Cells::Run wall : walls.runs) cells.take(wall.first, wall.last);
        for (long count = std::lround(length / unit); count > 0; --count) {
            Cells moved;
            moved.add(cells, way);
            for (Cells::Run wall : walls.runs) moved.add(moved.take(wall.first, wall.last), -way);
            cells = moved;
        }
        fly(floor, with_speeds(cells, -top, top), start, y, 0, -none, used);
    }

    // The cells in which the body, with its skin, is level with the part of an edge between two heights.
    Cells::Run beside(const Edge& edge, double low, double high) const {
        const auto [left, right] = edge.across(low, high);
        if (left > right) return {1, 0};
        return {std::lround(std::ceil((left - half - skin) / unit + 1e-6)), std::lround(std::floor((right + half + skin) / unit - 1e-6))};
    }

    // One step sideways, with every change of speed that the body can make. A wall stops it beside itself.
    States steer(const States& states, int step, const Cells& walls) const {
        const double per_step = std::min(body.air_acceleration * dt * dt / unit, 2.0 * top);
        const int change = step == 0 ? 0 : int(per_step * step) - int(per_step * (step - 1));
        States moved;
        Cells stopped;
        for (int speed = -top; speed <= top; ++speed) {
            Cells& cells = moved[size_t(speed + top)];
            for (int before = std::max(-top, speed - change); before <= std::min(top, speed + change); ++before) {
                cells.add(states[size_t(before + top)], speed);
            }
            for (Cells::Run wall : walls.runs) {
                if (cells.meets(wall.first - top, wall.last + top)) cells.take(wall.first + speed, wall.last + speed);
                if (!cells.meets(wall.first, wall.last)) continue;
                cells.take(wall.first, wall.last);
                const long cell = speed > 0 ? wall.first - 1 : wall.last + 1;
                stopped.add(cell, cell);
            }
        }
        moved[top].add(stopped);
        return moved;
    }

    // Steps states that share a height. One-way floors above `solid_below` let them pass.
    void fly(Floor& from, States states, double start, double y, double rising, double solid_below, Used used) {
        const double head = body.height + skin;
        for (int step = 0; y > collider.bottom && y > start - body.max_fall; ++step) {
            Cells all;
            for (const Cells& cells : states) all.add(cells);
            if (all.runs.empty()) return;
            rising = std::max(rising - body.gravity * (rising > 0 ? 1 : body.fall_gravity_scale) * dt, -double(body.terminal_speed));
            const double next = y + rising * dt, reach = half + skin + top * unit;
            auto edges = collider.near(double(all.runs.front().first) * unit - reach, double(all.runs.back().last) * unit + reach,
                                       std::min(y, next), std::max(y, next) + head);

            if (step > 0) note_launches(all, y, used, edges);

            // Sideways first, and then up or down. In its first step it is already clear of the slope that it leaves.
            Cells walls;
            for (const Edge* edge : edges) {
                const bool is_left_behind = step == 0 && std::abs(edge->grade()) <= grade;
                const Cells::Run run = beside(*edge, (is_left_behind ? std::max(y, next) : y) + 1e-4, y + head - 1e-4);
                if (!edge->one_way) walls.add(run.first, run.last);
            }
            states = steer(states, step, walls);

            // The first thing in its way comes first.
            std::sort(edges.begin(), edges.end(), [&](const Edge* a, const Edge* b) {
                return (a->left.y + a->right.y - b->left.y - b->right.y) * rising < 0;
            });
            for (const Edge* edge : edges) {
                if (edge->one_way && (rising > 0 || edge->left.y > solid_below)) continue;
                const Cells::Run run = rising > 0 ? beside(*edge, y + head - 1e-4, next + head) : beside(*edge, next, y + 1e-4);
                if (run.first > run.last || !all.meets(run.first - top, run.last + top)) continue;
                States met;
                for (size_t speed = 0; speed < met.size(); ++speed) met[speed] = states[speed].take(run.first, run.last);
                if (rising > 0) {
                    fly(from, met, start, std::max(y, std::min(edge->left.y, edge->right.y) - head - 1e-3), 0, solid_below, used);
                } else {
                    land(from, met, *edge, start - body.max_fall);
                }
            }
            y = next;
        }
    }

    // A landing counts if the body can then brake without leaving the floor.
    void land(Floor& from, const States& states, const Edge& edge, double lowest) {
        for (int speed = -top; speed <= top; ++speed) {
            for (Cells::Run run : states[size_t(speed + top)].runs) {
                for (long cell = run.first; cell <= run.last; ++cell) {
                    const double x = double(cell) * unit, y = edge.heights(x - half - skin, x + half + skin).second;
                    const size_t floor = floor_at(std::lround(x / spacing), y, 2 * skin * grade + 0.01);
                    if (y < lowest || floor == floors.size() || !(from.exits.count(floor) || is_held_up({x, y}))) continue;
                    const Point end = speed < 0 ? floors[floor].samples.front() : floors[floor].samples.back();
                    const double velocity = speed * unit / dt, stop = x + velocity * std::abs(velocity) / (2 * body.acceleration);
                    const bool is_known = from.exits.count(floor) > 0, stops = (end.x - stop) * speed >= support * std::abs(speed);
                    if (is_known || stops || !fits({end.x + 2 * spacing * (speed < 0 ? -1 : 1), end.y})) {
                        from.exits.insert(floor);
                        cell = std::max(cell, std::lround(floors[floor].samples.back().x / unit));
                    }
                }
            }
        }
    }

    // A ladder joins the floors whose edge is within 0.6 m of it, where the body fits all the way.
    void climb(Point bottom, Point summit) {
        std::vector<std::pair<double, size_t>> stations;
        const double reach = 0.6;
        for (auto it = columns.lower_bound(std::lround((bottom.x - reach) / spacing)); it != columns.end() && double(it->first) * spacing <= bottom.x + reach; ++it) {
            const Point at{double(it->first) * spacing, it->second.first};
            const double left = std::min(at.x, bottom.x) - half, right = std::max(at.x, bottom.x) + half;
            if (at.y >= bottom.y - reach && at.y <= summit.y + reach && is_goal(at) && collider.is_free(left - skin, right + skin, at.y + 0.03, at.y + 0.05 + body.height)) {
                stations.push_back(it->second);
            }
        }
        std::sort(stations.begin(), stations.end());
        for (size_t index = 1; index < stations.size(); ++index) {
            const auto [low, lower] = stations[index - 1];
            const auto [high, higher] = stations[index];
            if (collider.is_free(bottom.x - half - skin, bottom.x + half + skin, low + 0.03, high + 0.05 + body.height)) {
                floors[lower].exits.insert(higher);
                floors[higher].exits.insert(lower);
            }
        }
    }
};
