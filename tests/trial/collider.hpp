// A box against a level's edges, for the brute-force search. It shares nothing with the library.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "level.hpp"

struct Edge {
    Point left, right;
    bool one_way, faces_up;

    double grade() const { return (right.y - left.y) / (right.x - left.x); }

    // The least and the greatest height of the part between two x. The least is the greater if there is none.
    std::pair<double, double> heights(double from, double to) const {
        if (to < left.x || from > right.x) return {1, -1};
        if (left.x == right.x) return std::minmax(left.y, right.y);
        const double a = left.y + (std::max(from, left.x) - left.x) * grade(), b = left.y + (std::min(to, right.x) - left.x) * grade();
        return {std::min(a, b), std::max(a, b)};
    }

    // The same, for the x of the part between two heights.
    std::pair<double, double> across(double low, double high) const {
        if (std::max(left.y, right.y) < low || std::min(left.y, right.y) > high) return {1, -1};
        if (left.x == right.x || left.y == right.y) return {left.x, right.x};
        const double a = left.x + (low - left.y) / grade(), b = left.x + (high - left.y) / grade();
        return {std::max(left.x, std::min(a, b)), std::min(right.x, std::max(a, b))};
    }
};

class Collider {
public:
    std::vector<Edge> edges;
    double bottom = std::numeric_limits<double>::infinity();

    explicit Collider(const Level& level) : outlines(level.outlines) {
        for (const Points& outline : outlines) {
            for (size_t index = 0; index < outline.size(); ++index) {
                const Point a = outline[index], b = outline[(index + 1) % outline.size()];
                add(a, b, false, b.x < a.x);
            }
        }
        for (const Points& ends : level.segments) add(ends[0], ends[1], false, true);
        for (const Points& ends : level.one_ways) add(ends[0], ends[1], true, true);
    }

    // The edges that come into a box, and perhaps some more.
    std::vector<const Edge*> near(double left, double right, double low, double high) const {
        std::vector<const Edge*> found;
        for (int row = cell(low); row <= cell(high); ++row) {
            for (auto it = cells.lower_bound({row, cell(left)}); it != cells.end() && it->first <= Cell{row, cell(right)}; ++it) {
                for (size_t index : it->second) {
                    const Edge& edge = edges[index];
                    if (std::max(edge.left.y, edge.right.y) >= low && std::min(edge.left.y, edge.right.y) <= high) found.push_back(&edge);
                }
            }
        }
        std::sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }

    bool is_free(double left, double right, double low, double high) const {
        const std::vector<const Edge*> found = near(left, right, low, high);
        return std::none_of(found.begin(), found.end(), [&](const Edge* edge) {
            const auto [least, most] = edge->heights(left, right);
            return !edge->one_way && least <= most && most > low && least < high;
        });
    }

    bool is_inside_solid(Point point) const {
        bool inside = false;
        for (const Points& outline : outlines) {
            for (size_t index = 0; index < outline.size(); ++index) {
                const Point a = outline[index], b = outline[(index + 1) % outline.size()];
                inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
            }
        }
        return inside;
    }

private:
    using Cell = std::pair<int, int>;
    const std::vector<Points>& outlines;
    std::map<Cell, std::vector<size_t>> cells;

    static int cell(double at) { return int(std::floor(at / 4)); }

    void add(Point a, Point b, bool one_way, bool faces_up) {
        if (b.x < a.x) std::swap(a, b);
        for (int row = cell(std::min(a.y, b.y)); row <= cell(std::max(a.y, b.y)); ++row) {
            for (int column = cell(a.x); column <= cell(b.x); ++column) cells[{row, column}].push_back(edges.size());
        }
        edges.push_back({a, b, one_way, faces_up && a.x < b.x});
        bottom = std::min({bottom, a.y, b.y});
    }
};
