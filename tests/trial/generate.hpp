// Makes levels that lie on no grid: ground with pits, steps and ramps, and ledges above it.
#pragma once

#include <algorithm>
#include <cstdio>
#include <string>

#include "random.hpp"

template <typename... Values>
std::string format(const char* pattern, Values... values) {
    char text[512];
    std::snprintf(text, sizeof text, pattern, values...);
    return text;
}

inline std::string generate_scenario(uint64_t seed) {
    constexpr double length = 70;
    Random random(seed);
    std::string solids, platforms, ladders;
    auto box = [&](double left, double bottom, double right, double top) {
        solids += format("  { min = [%.2f, %.2f], max = [%.2f, %.2f] },\n", left, bottom, right, top);
    };

    box(-1, -8, 0, 30);
    box(0, -8, length + 12, -6);
    for (double x = 0, y = 0; x < length;) {
        const double end = x + random.between(1, 7);
        const double rise = random.chance(0.3) ? (end - x) * random.between(-0.8, 0.8) * (y > 2 ? -0.5 : 0.5) : 0;
        solids += format("  { points = [[%.2f, -6], [%.2f, -6], [%.2f, %.2f], [%.2f, %.2f]] },\n", x, end, end, y + rise, x, y);
        x = end;
        y += rise;
        const double kind = random.between(0, 1);
        if (kind < 0.3) x += random.between(0.3, 4);
        if (kind > 0.15 && kind < 0.6) y += random.between(-2.5, 2.5);
        if (kind > 0.9) y += random.between(-0.1, 0.1);
        y = y < -3 ? -3 : y > 4 ? 4 : y;
    }
    for (int count = 0; count < 45; ++count) {
        const double x = random.between(0, length), y = random.between(3, 20), width = random.between(0.6, 6);
        if (random.chance(0.3)) {
            platforms += format("  { from = [%.2f, %.2f], to = [%.2f, %.2f] },\n", x, y, x + width, y);
        } else {
            box(x, y - random.between(0.2, random.chance(0.2) ? 4 : 1), x + width, y);
        }
        if (random.chance(0.1)) ladders += format("  { bottom = [%.2f, -6], top = [%.2f, %.2f] },\n", x - 0.5, x - 0.5, y);
    }
    return "solids = [\n" + solids + "]\nplatforms = [\n" + platforms + "]\nladders = [\n" + ladders + "]\n";
}

// Towers with shafts and wide gaps between them, and a few ledges. Plain jumps join little of it.
inline std::string generate_towers(uint64_t seed) {
    constexpr double length = 60;
    Random random(seed);
    std::string solids, platforms;
    auto box = [&](double left, double bottom, double right, double top) {
        solids += format("  { min = [%.2f, %.2f], max = [%.2f, %.2f] },\n", left, bottom, right, top);
    };

    box(-1, -2, 0, 22);
    for (double x = 0, height = 1; x < length;) {
        const double end = x + random.between(1.5, 6), kind = random.between(0, 1);
        box(x, -2, end, height);
        const double gap = kind < 0.4 ? random.between(1.4, 3.5) : kind < 0.75 ? random.between(4, 10) : 0;
        if (gap > 0 && (gap < 4 || random.chance(0.7))) box(end, -2, end + gap, random.between(-1, 1));
        x = end + gap;
        height = std::clamp(height + random.between(-4, 5), 1.5, 14.0);
    }
    for (int count = 0; count < 14; ++count) {
        const double x = random.between(0, length), y = random.between(5, 20), width = random.between(1, 5);
        if (random.chance(0.25)) {
            platforms += format("  { from = [%.2f, %.2f], to = [%.2f, %.2f] },\n", x, y, x + width, y);
        } else {
            box(x, y - random.between(0.3, random.chance(0.4) ? 5 : 1), x + width, y);
        }
    }
    return "solids = [\n" + solids + "]\nplatforms = [\n" + platforms + "]\n";
}
