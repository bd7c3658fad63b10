// Makes courses of islands that only a platformer's furniture joins: platforms, hanging ladders, crates and spikes.
#pragma once

#include "level.hpp"
#include "random.hpp"

inline Level furnished_level(uint64_t seed) {
    Random random(seed);
    Level level;
    level.name = "furnished-" + std::to_string(seed);
    double x = 0, y = 0;
    for (int island = 0; island < 7; ++island) {
        const double end = x + random.between(10, 14), middle = (x + end) / 2;
        level.boxes.push_back({{x, y - 2}, {end, y}});
        level.outlines.push_back({{x, y - 2}, {end, y - 2}, {end, y}, {x, y}});
        if (random.chance(0.5)) {
            level.hazards.push_back({{middle - 1, y}, {middle - 1 + random.between(0.3, 1.8), y + random.between(0.1, 0.5)}});
        } else {
            level.crates.push_back({{middle - 1, y}, {middle - 1 + random.between(0.5, 2), y + random.between(0.4, 1.5)}});
        }

        // Half of the platforms dock, and a third never rest.
        const double width = random.between(2, 4), speed = random.between(1.5, 3), rest = random.chance(0.33) ? 0 : random.between(0.3, 2);
        const double gap = random.chance(0.5) ? 0.05 : random.between(0.3, 1.5), dock = end + gap + width / 2;
        const double kind = random.between(0, 1), rise = random.between(6, 9);
        if (kind < 0.3) {
            const double length = random.between(9, 13), climb = random.chance(0.3) ? random.between(1, 4) : 0;
            level.lifts.push_back({{dock, y}, {dock + length, y + climb}, width, speed, rest});
            x = dock + length + width / 2 + gap;
            y += climb;
        } else if (kind < 0.6) {
            const double beyond = random.chance(0.4) ? random.between(3, 5) : 0;
            level.lifts.push_back({{dock, y - beyond}, {dock, y + rise + beyond}, width, speed, rest});
            x = dock + width / 2 + gap;
            y += rise;
        } else if (kind < 0.85) {
            const double ladder = end + random.between(-1.5, 2);
            level.ladders.push_back({{ladder, y + random.between(1, 2.5)}, {ladder, y + rise}});
            x = ladder + 0.5;
            y += rise;
        } else {
            level.crates.push_back({{end - 1.6, y}, {end - 0.1, y + 2.2}});
            x = end + 0.5;
            y += 4.8;
        }
    }
    return level;
}
