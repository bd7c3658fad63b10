// The trial of generated links in Box2D. scripts/trial builds and runs it, and docs/performance.md explains it.
//
//   trial generate SEED         prints a level, as a scenario with no agents
//   trial run TRIPS STEM...     tries each level with each body at each rate
//
// A run prints each trip that went wrong as a scenario file, then a line of figures, and fails if they fall short.

#include <future>

#include "coverage.hpp"
#include "trips.hpp"

namespace {

constexpr int rates[] = {30, 50, 120};

template <typename Work>
void for_each_case(const std::vector<Level>& levels, Work work) {
    for (const Level& level : levels) {
        for (int rate : rates) {
            for (const Kind& kind : kinds(rate)) {
                Navigation navigation(level, kind.options);
                work(level, kind, navigation);
            }
        }
    }
}

double share(long part, long whole) { return whole > 0 ? double(part) / double(whole) : 0; }

bool run(int trips_each, const std::vector<Level>& levels) {
    CoverageCounts coverage;
    auto measuring = std::async(std::launch::async, [&] {
        for_each_case(levels, [&](const Level& level, const Kind& kind, Navigation& navigation) {
            measure_coverage(level, kind, navigation, coverage);
        });
    });
    TripCounts trips;
    Random random(1);
    for_each_case(levels, [&](const Level& level, const Kind& kind, Navigation& navigation) {
        run_trips(level, kind, navigation, trips_each, random, trips);
    });
    measuring.get();

    const double arrival = share(trips.arrivals, trips.trips), first_try = share(trips.links_crossed, trips.links);
    const double covered = share(coverage.connected, coverage.pairs);
    std::cout << format(R"({"trips": %ld, "arrival_rate": %.5f, "link_first_try_rate": %.5f, "unsettled": %ld, "coverage": %.5f, )",
                        trips.trips, arrival, first_try, trips.unsettled, covered)
              << format(R"("levels": %zu, "links": %ld, "floor_pairs": %ld})", levels.size(), trips.links, coverage.pairs) << "\n";
    return arrival >= 0.999 && first_try >= 0.99 && trips.unsettled == 0 && covered >= 0.98;
}

}  // namespace

int main(int count, char** values) {
    const std::vector<std::string> arguments(values + 1, values + count);
    try {
        if (arguments.size() == 2 && arguments[0] == "generate") {
            std::cout << generate_scenario(std::stoull(arguments[1]));
            return 0;
        }
        if (arguments.size() < 3 || arguments[0] != "run") throw std::runtime_error("usage: trial generate SEED | trial run TRIPS STEM...");
        std::vector<Level> levels;
        for (size_t index = 2; index < arguments.size(); ++index) levels.push_back(read_level(arguments[index]));
        return run(std::stoi(arguments[1]), levels) ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << "trial: " << error.what() << "\n";
        return 2;
    }
}
