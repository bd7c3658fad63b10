// Seeded numbers that do not depend on the standard library's distributions.
#pragma once

#include <cstdint>
#include <random>

class Random {
public:
    explicit Random(uint64_t seed) : engine(seed) {}

    uint64_t bits() { return engine(); }
    double between(double low, double high) { return low + (high - low) * double(bits() >> 11) / double(1ULL << 53); }
    bool chance(double share) { return between(0, 1) < share; }

private:
    std::mt19937_64 engine;
};
