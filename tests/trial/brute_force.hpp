// Finds which floors a body can get between by trying its inputs: every take-off point, several strengths
// of jump, and every way to steer, on a lattice of positions and speeds. It may rub along walls and bump
// its head.
//
// Its safety margin is one step's travel and 0.1 m. A jump is 0.1 m lower than the profile's, and the body
// keeps half of the margin under it on the ledge that it leaves and on the one that it lands on.
#pragma once

#include <surefoot.h>

#include <set>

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
    // Speeds run from -top to top lattice units a step. A set of them is a mask with this bit for zero.
    static constexpr int top = 6;
    static constexpr unsigned any_speed = (1u << (2 * top + 1)) - 1;
    // Box2D's gap between shapes, the spacing of floor samples, and the height of nothing.
    static constexpr double skin = 0.02, spacing = 0.02, none = -1e30;
    using States = std::map<long, unsigned>;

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

    void take_off(Floor& floor) {
        std::map<double, States> starts;
        double last_on_slope = none;
        for (size_t index = 0; index < floor.samples.size(); ++index) {
            const Point at = floor.samples[index];
            const bool is_level = (index > 0 && floor.samples[index - 1].y == at.y) || (index + 1 < floor.samples.size() && floor.samples[index + 1].y == at.y);
            if (!is_held_up(at) || (!is_level && at.x < last_on_slope + 0.4)) continue;
            if (!is_level) last_on_slope = at.x;
            for (long cell = std::lround(std::ceil((at.x - spacing / 2) / unit)); double(cell) * unit < at.x + spacing / 2 || !starts.count(at.y); ++cell) {
                starts[at.y][cell] = any_speed;
            }
        }
        for (auto& [y, states] : starts) {
            for (double share : {0.03, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1.0}) {
                fly(floor, states, y, y, std::sqrt(2 * body.gravity * (body.jump_height - 0.1) * share), y + 100);
            }
            for (auto& state : states) state.second = 1u << top;
            fly(floor, states, y, y, 0, y - 0.25);
        }
        for (int side : {-1, 1}) {
            const Point end = side < 0 ? floor.samples.front() : floor.samples.back();
            const unsigned outward = side < 0 ? (1u << top) - 1 : any_speed & ~((2u << top) - 1);
            const long cell = std::lround((end.x + side * (spacing + skin + unit)) / unit);
            if (fits({double(cell) * unit, end.y})) fly(floor, {{cell, outward}}, end.y, end.y, 0, end.y + 100);
        }
    }

    // The speeds that steering can make of these in one step.
    unsigned steer(unsigned speeds, int step) const {
        const double per_step = std::min(body.air_acceleration * dt * dt / unit, 2.0 * top);
        for (int change = int(per_step * step) - int(per_step * (step - 1)); step > 0 && change > 0; --change) speeds |= speeds << 1 | speeds >> 1;
        return speeds & any_speed;
    }

    // Steps a set of states that share a height. One-way floors above `solid_below` let it pass.
    void fly(Floor& from, States states, double start, double y, double rising, double solid_below) {
        for (int step = 0; !states.empty() && y > collider.bottom && y > start - body.max_fall; ++step) {
            rising = std::max(rising - body.gravity * (rising > 0 ? 1 : body.fall_gravity_scale) * dt, -double(body.terminal_speed));
            const double next = y + rising * dt, head = body.height + skin, wide = half + skin;
            const long first = states.begin()->first - top, last = states.rbegin()->first + top;
            const auto edges = collider.near(double(first) * unit - wide, double(last) * unit + wide, std::min(y, next) - 0.1, std::max(y, next) + head);

            // Sideways first, at the higher of the two heights when it leaves a slope, and then up or down.
            const double feet = (step == 0 ? std::max(y, next) : y) + 1e-4;
            std::vector<signed char> walls(size_t(last - first + 1), -1);
            std::vector<unsigned> moved(walls.size());
            auto is_wall = [&](long cell) {
                signed char& known = walls[size_t(cell - first)];
                if (known < 0) known = Collider::hits(edges, double(cell) * unit - wide, double(cell) * unit + wide, feet, y + head);
                return known > 0;
            };
            for (const auto& [cell, before] : states) {
                const unsigned speeds = is_wall(cell) ? 0 : steer(before, step);
                for (int speed = -top; speed <= top; ++speed) {
                    if (!(speeds >> (speed + top) & 1)) continue;
                    long to = cell + speed;
                    while (is_wall(to)) to -= speed > 0 ? 1 : -1;
                    moved[size_t(to - first)] |= 1u << (to == cell + speed ? speed + top : top);
                }
            }

            states.clear();
            std::map<double, States> bumped;
            for (long cell = first; cell <= last; ++cell) {
                const unsigned speeds = moved[size_t(cell - first)];
                if (!speeds) continue;
                const double x = double(cell) * unit;
                double ceiling = -none, ground = none;
                for (const Edge* edge : edges) {
                    const auto [least, most] = edge->heights(x - wide, x + wide);
                    if (least > most) continue;
                    if (!edge->one_way && least >= y + head - 1e-6) ceiling = std::min(ceiling, least - head);
                    if (most <= y + 1e-4 && (!edge->one_way || most < solid_below)) ground = std::max(ground, most);
                }
                if (next > ceiling) {
                    bumped[std::floor(ceiling * 50) / 50][cell] = speeds;
                } else if (next > ground) {
                    states.emplace_hint(states.end(), cell, speeds);
                } else if (ground >= start - body.max_fall) {
                    land(from, {x, ground}, speeds);
                }
            }
            for (const auto& [height, under] : bumped) fly(from, under, start, std::max(height, y), 0, solid_below);
            y = next;
        }
    }

    // It counts if the body can then brake without leaving the floor.
    void land(Floor& from, Point at, unsigned speeds) {
        const size_t floor = floor_at(std::lround(at.x / spacing), at.y, 2 * skin * grade + 0.01);
        if (floor == floors.size() || from.exits.count(floor) || !is_held_up(at)) return;
        const Points& samples = floors[floor].samples;
        for (int speed = -top; speed <= top; ++speed) {
            const double velocity = speed * unit / dt, stop = at.x + velocity * std::abs(velocity) / (2 * body.acceleration);
            const Point end = speed < 0 ? samples.front() : samples.back();
            const bool stays = (end.x - stop) * speed >= support * std::abs(speed) || !fits({end.x + 2 * spacing * (speed < 0 ? -1 : 1), end.y});
            if ((speeds >> (speed + top) & 1) && stays) from.exits.insert(floor);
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
