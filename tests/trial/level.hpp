// A level, as `surefoot geometry` prints it.
#pragma once

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

struct Point {
    double x, y;
};

using Points = std::vector<Point>;

// From above, the solids of a level are walls on a floor that reaches round them all.
enum class View { side, above };

// A moving platform, which goes to and fro between two stops.
struct Lift {
    Point from, to;
    double width, speed, rest;

    double seconds_a_lap() const { return 2 * (std::hypot(to.x - from.x, to.y - from.y) / speed + rest); }

    Point at(double time) const {
        const double half = seconds_a_lap() / 2, into = std::fmod(time, 2 * half);
        auto share = [&](double since) { return std::clamp((since - rest) / (half - rest), 0.0, 1.0); };
        const double along = share(into) - share(into - half);
        return {from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along};
    }
};

struct Level {
    std::string name;
    // What the library is given: shapes that may touch and overlap.
    std::vector<Points> boxes, polygons;
    // What the physics is given: the same solids united, anticlockwise round each.
    std::vector<Points> outlines;
    std::vector<Points> segments, one_ways, ladders;
    // The least and the greatest corner of each standable obstacle, and of each area that every body keeps out of.
    std::vector<Points> crates, hazards;
    std::vector<Lift> lifts;
};

inline std::string read_file(const std::string& path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

// Reads STEM.txt.
inline Level read_level(const std::string& stem) {
    Level level;
    level.name = stem.substr(stem.find_last_of('/') + 1);
    std::istringstream lines(read_file(stem + ".txt"));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string kind;
        size_t count = 2;
        words >> kind;
        if (kind == "area") continue;
        if (kind == "polygon" || kind == "outline") words >> count;
        Points points(count);
        for (Point& point : points) words >> point.x >> point.y;
        auto* list = kind == "box"       ? &level.boxes
                     : kind == "polygon" ? &level.polygons
                     : kind == "outline" ? &level.outlines
                     : kind == "segment" ? &level.segments
                     : kind == "one_way" ? &level.one_ways
                     : kind == "ladder"  ? &level.ladders
                                         : nullptr;
        if (!words || !list) throw std::runtime_error(stem + ".txt: cannot make sense of: " + line);
        list->push_back(points);
    }
    return level;
}
