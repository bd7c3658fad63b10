// A set of lattice cells, kept as runs.
#pragma once

#include <algorithm>
#include <vector>

class Cells {
public:
    struct Run {
        long first, last;
    };
    // In order, and apart.
    std::vector<Run> runs;

    void add(long first, long last) {
        if (first > last) return;
        auto from = std::partition_point(runs.begin(), runs.end(), [&](Run run) { return run.last < first - 1; });
        auto to = from;
        for (; to != runs.end() && to->first <= last + 1; ++to) first = std::min(first, to->first), last = std::max(last, to->last);
        runs.insert(runs.erase(from, to), {first, last});
    }

    void add(const Cells& other, long shift = 0) {
        for (Run run : other.runs) add(run.first + shift, run.last + shift);
    }

    // Removes the cells in a range, and gives them back.
    Cells take(long first, long last) {
        Cells kept, taken;
        for (Run run : runs) {
            kept.add(run.first, std::min(run.last, first - 1));
            taken.add(std::max(run.first, first), std::min(run.last, last));
            kept.add(std::max(run.first, last + 1), run.last);
        }
        runs.swap(kept.runs);
        return taken;
    }

    bool meets(long first, long last) const {
        return std::any_of(runs.begin(), runs.end(), [&](Run run) { return run.first <= last && first <= run.last; });
    }
};
