// The trial of real bodies in Box2D. scripts/trial builds and runs it, and docs/performance.md explains it.
//
//   trial generate SEED         prints a level, as a scenario with no agents
//   trial towers SEED           the same, for bodies with abilities
//   trial run TRIPS STEM...     tries each level with each body, at each rate, in each host
//   trial trip STEM VIEW HOST BODY RATE X Y X Y CLOCK     plays one trip, and with TRIAL_TRACE set prints each step
//
// A STEM is a file that `surefoot geometry` wrote, less ".txt", or else "furnished-" and a seed. The bodies with
// abilities play those whose names start with "towers".
// A run prints each trip that went wrong as the arguments of `trip`, then a table and a line of figures, and fails
// if they fall short. With TRIAL_HOSTS set to some names, it plays only those hosts, and measures no coverage.
// With TRIAL_RECORDINGS set to a folder, it writes there a recording of each graph, for `surefoot replay`.

#include <atomic>
#include <future>
#include <map>

#include "coverage.hpp"
#include "furnish.hpp"
#include "trips.hpp"

namespace {

constexpr int rates[] = {30, 50, 120};

double share(long part, long whole) { return whole > 0 ? double(part) / double(whole) : 0; }

// A level with furniture is made here, and any other is read.
Level level_named(const std::string& stem) {
    const std::string furnished = "furnished-";
    return stem.rfind(furnished, 0) == 0 ? furnished_level(std::stoull(stem.substr(furnished.size()))) : read_level(stem);
}

bool needs_abilities(const Level& level) { return level.name.rfind("towers", 0) == 0; }

std::vector<Kind> kinds_for(const Level& level, int rate) { return needs_abilities(level) ? agile_kinds(rate) : kinds(rate); }

struct Results {
    // By host.
    std::map<std::string, TripCounts> side, above, agile;
    CoverageCounts coverage, agile_coverage;
    // Of the pairs of floors that the library connects for a box, how many it connects for a capsule.
    CoverageCounts capsule;

    void add(const Results& other) {
        for (auto [own, others] : {std::pair{&side, &other.side}, std::pair{&above, &other.above}, std::pair{&agile, &other.agile}}) {
            for (const auto& [name, more] : *others) (*own)[name].add(more);
        }
        coverage.add(other.coverage);
        agile_coverage.add(other.agile_coverage);
        capsule.add(other.capsule);
    }
};

void try_level(const Level& level, int trips, uint64_t seed, Results& results) {
    const char* only = std::getenv("TRIAL_HOSTS");
    for (int rate : rates) {
        for (const Kind& plain : kinds_for(level, rate)) {
            ++seed;
            // Hosts that declare the same body share a bake.
            std::map<std::tuple<View, Shape, bool>, Navigation> baked;
            auto navigation_for = [&](const Host& host, View view) -> const Navigation& {
                const std::tuple key{view, view == View::side ? host.shape : Shape::box, host.is_in_pixels};
                return baked.try_emplace(key, level, plain.shaped(host.shape).options, view, host.is_in_pixels).first->second;
            };
            const bool is_furnished = !level.crates.empty() || !level.hazards.empty(), is_agile = needs_abilities(level);
            const std::vector<Host> all = is_furnished ? furnished_hosts() : hosts();
            for (const Host& host : all) {
                if (only && (" " + std::string(only) + " ").find(" " + std::string(host.name) + " ") == std::string::npos) continue;
                const Kind kind = plain.shaped(host.shape);
                run_trips({level, kind, host, navigation_for(host, View::side)}, trips, seed, (is_agile ? results.agile : results.side)[host.name]);
                if (!is_furnished && !is_agile && (&host == &all[0] || host.applies_from_above())) {
                    run_trips({level, kind, host, navigation_for(host, View::above)}, trips / 5, seed, results.above[host.name]);
                }
            }
            // With abilities, brute force is too slow at the higher rates.
            if (!only && is_agile && rate == rates[0]) measure_coverage(level, plain, navigation_for(all[0], View::side), results.agile_coverage);
            if (only || is_furnished || is_agile) continue;
            measure_coverage(level, plain, navigation_for(all[0], View::side), results.coverage);
            compare_promises(navigation_for(all[0], View::side), navigation_for(all[1], View::side), seed, results.capsule);
        }
    }
}

// With few trips, one that is lost by chance would break a bar, so the count is rounded up.
bool meets(const TripCounts& counts, double bar) {
    return double(counts.trips - counts.arrivals) <= std::ceil(double(counts.trips) * (1 - bar)) && counts.unsettled + counts.flung == 0;
}

// Prints the table of the bodies with abilities, and gives their counts in all hosts together.
TripCounts report_abilities(Results& results) {
    TripCounts all;
    std::cout << "\n| host | trips of bodies with abilities | that use one | arrive | links at the first try | unsettled | flung |\n"
              << "|---|---|---|---|---|---|---|\n";
    for (const Host& host : hosts()) {
        if (!results.agile.count(host.name)) continue;
        const TripCounts& counts = results.agile[host.name];
        std::cout << format("| %s | %ld | %ld | %.2f%% | %.2f%% | %ld | %ld |\n", host.name, counts.trips, counts.with_abilities,
                            100 * share(counts.arrivals, counts.trips), 100 * share(counts.links_crossed, counts.links), counts.unsettled, counts.flung);
        all.add(counts);
    }
    return all;
}

bool report(Results& results, size_t levels) {
    const TripCounts agile = report_abilities(results);
    const double agile_covered = share(results.agile_coverage.connected, results.agile_coverage.pairs);
    bool passes = meets(agile, 0.995) && (results.agile_coverage.pairs == 0 || agile_covered >= 0.95);
    std::string figures;
    std::cout << "\n| host | trips | arrive | links at the first try | trips from above | arrive | unsettled | flung |\n"
              << "|---|---|---|---|---|---|---|---|\n";
    for (const Host& host : all_hosts()) {
        if (!results.side.count(host.name)) continue;
        const TripCounts &side = results.side[host.name], &above = results.above[host.name];
        const double arrival = share(side.arrivals, side.trips);
        const std::string from_above = above.trips ? format("%ld | %.2f%%", above.trips, 100 * share(above.arrivals, above.trips)) : " | ";
        const bool is_met = meets(side, host.bar) && meets(above, host.bar);
        std::cout << format("| %s | %ld | %.2f%% | %.2f%% | %s | %ld | %ld |%s\n", host.name, side.trips, 100 * arrival,
                            100 * share(side.links_crossed, side.links), from_above.c_str(), side.unsettled + above.unsettled,
                            side.flung + above.flung, is_met ? "" : " SHORT");
        figures += format(R"(%s"%s": %.5f)", figures.empty() ? "" : ", ", host.name, arrival);
        passes &= is_met;
    }
    if (results.coverage.pairs + results.agile_coverage.pairs == 0) return passes && (!figures.empty() || agile.trips > 0);

    const TripCounts& box = results.side["box"];
    const double arrival = share(box.arrivals, box.trips), first_try = share(box.links_crossed, box.links);
    const double covered = share(results.coverage.connected, results.coverage.pairs);
    const double capsule = share(results.capsule.connected, results.capsule.pairs);
    long unsettled = 0, flung = 0;
    for (const auto* view : {&results.side, &results.above, &results.agile}) {
        for (const auto& [name, counts] : *view) unsettled += counts.unsettled, flung += counts.flung;
    }
    std::cout << format("\n"
                        R"({"trips": %ld, "arrival_rate": %.5f, "link_first_try_rate": %.5f, "unsettled": %ld, "coverage": %.5f, )",
                        box.trips, arrival, first_try, unsettled, covered)
              << format(R"("levels": %zu, "links": %ld, "floor_pairs": %ld, "flung": %ld, "capsule_coverage": %.5f, )", levels, box.links,
                        results.coverage.pairs, flung, capsule)
              << format(R"("ability_trips": %ld, "ability_arrival_rate": %.5f, "ability_coverage": %.5f, )", agile.trips,
                        share(agile.arrivals, agile.trips), agile_covered)
              << R"("hosts": {)" << figures << "}}\n";
    return passes && arrival >= 0.999 && first_try >= 0.99 && covered >= 0.98 && capsule >= 0.9;
}

bool run(int trips, const std::vector<Level>& levels) {
    std::atomic<size_t> next{0};
    auto work = [&] {
        Results results;
        for (size_t index; (index = next++) < levels.size();) try_level(levels[index], trips, 100 * index, results);
        return results;
    };
    auto other = std::async(std::launch::async, work);
    Results results = work();
    results.add(other.get());
    return report(results, levels.size());
}

bool play_one(const std::vector<std::string>& words) {
    const Level level = level_named(words[1]);
    auto number = [&](size_t index) { return std::stof(words[index]); };
    for (const Host& host : all_hosts()) {
        for (const Kind& plain : kinds_for(level, std::stoi(words[5]))) {
            if (host.name != words[3] || plain.name != words[4]) continue;
            const Kind kind = plain.shaped(host.shape);
            const Navigation navigation(level, kind.options, words[2] == "above" ? View::above : View::side, host.is_in_pixels);
            const Setting setting{level, kind, host, navigation};
            Game game(level, kind.options, host, navigation);
            game.wait_until(std::stod(words[10]));
            const SurefootVec3 from{number(6), number(7), 0}, to{number(8), number(9), 0};
            const Trip trip = setting.play(game, from, to, 60);
            setting.report(from, to, trip);
            return trip.arrived;
        }
    }
    throw std::runtime_error("there is no such host or body");
}

}  // namespace

int main(int count, char** values) {
    const std::vector<std::string> arguments(values + 1, values + count);
    try {
        if (arguments.size() == 2 && (arguments[0] == "generate" || arguments[0] == "towers")) {
            std::cout << (arguments[0] == "towers" ? generate_towers : generate_scenario)(std::stoull(arguments[1]));
            return 0;
        }
        if (arguments.size() == 11 && arguments[0] == "trip") return play_one(arguments) ? 0 : 1;
        if (arguments.size() < 3 || arguments[0] != "run") {
            throw std::runtime_error("usage: trial generate SEED | towers SEED | run TRIPS STEM... | trip STEM VIEW HOST BODY RATE X Y X Y CLOCK");
        }
        std::vector<Level> levels;
        for (size_t index = 2; index < arguments.size(); ++index) levels.push_back(level_named(arguments[index]));
        return run(std::stoi(arguments[1]), levels) ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << "trial: " << error.what() << "\n";
        return 2;
    }
}
