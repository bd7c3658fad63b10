// Surefoot for C++17: objects that free themselves, and failures that throw.
//
// This covers what every game needs. For the rest, pass an object's handle() to a function of
// surefoot.h, and the result to check():
//
//     surefoot::check(surefoot_agent_set_speed(graph.handle(), enemy.handle(), 2.5f));
//
// Structs and enums are those of surefoot.h, which documents them.

#ifndef SUREFOOT_HPP
#define SUREFOOT_HPP

#include <surefoot.h>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace surefoot {

// A refused call, which has changed nothing. what() is the library's message.
class Error : public std::runtime_error {
public:
    Error(SurefootStatus status, const std::string& message) : std::runtime_error(message), status_(status) {}

    SurefootStatus status() const noexcept { return status_; }

private:
    SurefootStatus status_;
};

// Throws an Error if the call that this thread has just made failed.
inline void check(SurefootStatus status) {
    if (status == SUREFOOT_STATUS_OK) return;
    const uint32_t capacity = surefoot_error_message(nullptr, 0);
    std::vector<char> message(capacity);
    surefoot_error_message(message.data(), capacity);
    throw Error(status, message.data());
}

inline SurefootGraphOptions default_graph_options() {
    SurefootGraphOptions options;
    check(surefoot_graph_options_default(&options, sizeof options));
    return options;
}

// Its lengths depend on the graph's units.
inline SurefootProfileOptions default_profile_options(float units_per_metre = 1) {
    SurefootProfileOptions options;
    check(surefoot_profile_options_default(&options, sizeof options, units_per_metre));
    return options;
}

inline SurefootRecordingOptions default_recording_options() {
    SurefootRecordingOptions options;
    check(surefoot_recording_options_default(&options, sizeof options));
    return options;
}

inline SurefootAgentOptions default_agent_options() {
    SurefootAgentOptions options;
    check(surefoot_agent_options_default(&options, sizeof options));
    return options;
}

namespace detail {

inline void destroy(SurefootGraph, SurefootGraph graph) { surefoot_graph_destroy(graph); }
inline void destroy(SurefootGraph graph, SurefootProfile profile) { surefoot_profile_destroy(graph, profile); }
inline void destroy(SurefootGraph graph, SurefootAgent agent) { surefoot_agent_destroy(graph, agent); }

// Makes a call that writes a list, again with more room if it needs that.
template <class Item, class Call>
void fill(std::vector<Item>& items, Call call) {
    uint32_t count = 0;
    SurefootStatus status;
    do {
        items.reserve(count + count / 4);
        items.resize(items.capacity());
        status = call(items.data(), static_cast<uint32_t>(items.size()), &count);
    } while (status == SUREFOOT_STATUS_BUFFER_TOO_SMALL);
    check(status);
    items.resize(count);
}

// The one owner of a handle. The library refuses stale handles, so owners may end in any order.
template <class Handle>
class Owner {
public:
    Owner(Owner&& other) noexcept
        : graph_(std::exchange(other.graph_, {})), handle_(std::exchange(other.handle_, {})) {}

    Owner& operator=(Owner&& other) noexcept {
        Owner old(std::move(other));
        std::swap(graph_, old.graph_);
        std::swap(handle_, old.handle_);
        return *this;
    }

    // For the functions of surefoot.h. It is null once this object has been moved from.
    Handle handle() const noexcept { return handle_; }

protected:
    explicit Owner(SurefootGraph graph = {}) noexcept : graph_(graph) {}

    ~Owner() {
        if (handle_.id != 0) destroy(graph_, handle_);
    }

    SurefootGraph graph_;
    Handle handle_{};
};

}  // namespace detail

// A level with its agents. When it ends, so does all that is in it.
class Graph : public detail::Owner<SurefootGraph> {
public:
    explicit Graph(const SurefootGraphOptions& options = default_graph_options()) {
        check(surefoot_graph_create(&options, &handle_));
    }

    void add_segment(SurefootVec3 from, SurefootVec3 to, SurefootSegmentKind kind = SUREFOOT_SEGMENT_KIND_SOLID) {
        check(surefoot_graph_add_segment(handle_, {}, from, to, kind));
    }

    void add_box(SurefootVec3 min, SurefootVec3 max) { check(surefoot_graph_add_box(handle_, {}, min, max)); }

    // Bakes the geometry that has been added.
    void commit() { check(surefoot_graph_commit(handle_)); }

    // Gives a command for each body, in the same order. Keep `commands`, and a step allocates nothing.
    void step(const std::vector<SurefootBody>& bodies, float dt, std::vector<SurefootCommand>& commands) {
        commands.resize(bodies.size());
        check(surefoot_graph_step(handle_, bodies.data(), static_cast<uint32_t>(bodies.size()), sizeof(SurefootBody),
                                  dt, commands.data(), sizeof(SurefootCommand)));
    }

    // Takes the oldest event: while (auto event = graph.poll_event()) { ... }
    std::optional<SurefootEvent> poll_event() {
        SurefootEvent event;
        uint32_t count;
        check(surefoot_graph_poll_events(handle_, &event, 1, sizeof event, &count));
        return count > 0 ? std::optional(event) : std::nullopt;
    }

    // Writes over `bytes` with all that changes in play. Keep `bytes`, and a snapshot allocates nothing.
    void snapshot(std::vector<uint8_t>& bytes) const {
        detail::fill(bytes, [&](uint8_t* first, uint32_t room, uint32_t* count) {
            return surefoot_graph_snapshot(handle_, first, room, count);
        });
    }

    // Goes back to a snapshot. An Agent or a Profile that was made since is left with a stale handle. One that has
    // ended since is back with no owner: find it in agents(), and adopt it.
    void restore(const std::vector<uint8_t>& bytes) {
        check(surefoot_graph_restore(handle_, bytes.data(), static_cast<uint32_t>(bytes.size())));
    }

    void start_recording(const SurefootRecordingOptions& options = default_recording_options()) {
        check(surefoot_graph_start_recording(handle_, &options));
    }

    void stop_recording() { check(surefoot_graph_stop_recording(handle_)); }

    // What has been recorded, as a file for `surefoot replay`.
    std::vector<uint8_t> recording() const {
        std::vector<uint8_t> bytes;
        detail::fill(bytes, [&](uint8_t* first, uint32_t room, uint32_t* count) {
            return surefoot_graph_recording(handle_, first, room, count);
        });
        return bytes;
    }

    std::vector<SurefootListedAgent> agents() const {
        std::vector<SurefootListedAgent> agents;
        detail::fill(agents, [&](SurefootListedAgent* first, uint32_t room, uint32_t* count) {
            return surefoot_graph_agents(handle_, first, room, sizeof *first, count);
        });
        return agents;
    }
};

// The same on every peer that has made the same calls.
inline uint64_t snapshot_checksum(const std::vector<uint8_t>& bytes) {
    uint64_t checksum;
    check(surefoot_snapshot_checksum(bytes.data(), static_cast<uint32_t>(bytes.size()), &checksum));
    return checksum;
}

struct Path {
    SurefootPathKind kind;
    // Seconds of travel, times the profile's multipliers.
    float cost;
    std::vector<SurefootPathPoint> points;
};

// A kind of body. If it ends while an agent uses it, it is freed with the graph.
class Profile : public detail::Owner<SurefootProfile> {
public:
    Profile(Graph& graph, const SurefootProfileOptions& options) : Owner(graph.handle()) {
        check(surefoot_profile_create(graph_, &options, &handle_));
    }

    // If `to` is out of reach the path is partial, and ends at the closest reachable point.
    Path find_path(SurefootVec3 from, SurefootVec3 to) const {
        std::vector<SurefootPathPoint> points;
        SurefootPath path{};
        // Room for most paths, since a longer one is searched for twice.
        path.point_count = 64;
        SurefootStatus status;
        do {
            points.resize(path.point_count);
            status = surefoot_graph_find_path(graph_, handle_, from, to, points.data(), path.point_count,
                                              sizeof(SurefootPathPoint), &path, sizeof path);
        } while (status == SUREFOOT_STATUS_BUFFER_TOO_SMALL);
        check(status);
        points.resize(path.point_count);
        return {path.kind, path.cost, std::move(points)};
    }

    // The cheapest place to get to that is between two distances from a point. None if `from` is near no surface.
    std::optional<SurefootBestPlace> best_place(SurefootVec3 from, const SurefootPlaceOptions& options) const {
        SurefootBestPlace place;
        SurefootBool found;
        check(surefoot_graph_best_place(graph_, handle_, from, &options, &place, &found));
        return found ? std::optional(place) : std::nullopt;
    }
};

// One body that is being moved.
class Agent : public detail::Owner<SurefootAgent> {
public:
    Agent(Graph& graph, const Profile& profile, const SurefootAgentOptions& options) : Owner(graph.handle()) {
        check(surefoot_agent_create(graph_, profile.handle(), &options, &handle_));
    }

    // Adopts an agent that a restore has brought back.
    Agent(Graph& graph, SurefootAgent handle) noexcept : Owner(graph.handle()) { handle_ = handle; }

    // Starts a move to `goal`, or as close to it as the agent can get. Returns the id that its events carry.
    uint64_t request_move(SurefootVec3 goal) {
        uint64_t move_id;
        check(surefoot_agent_request_move(graph_, handle_, goal, &move_id));
        return move_id;
    }

    void stop(SurefootStopKind kind = SUREFOOT_STOP_KIND_SAFE) { check(surefoot_agent_stop(graph_, handle_, kind)); }

    // It keeps its move. On a link the change waits for the link's end, and an event says when it is made.
    void set_profile(const Profile& profile) { check(surefoot_agent_set_profile(graph_, handle_, profile.handle())); }

    void set_tactics(const SurefootTacticsOptions& options) { check(surefoot_agent_set_tactics(graph_, handle_, &options)); }

    void keep_distance(SurefootTarget target) { check(surefoot_agent_keep_distance(graph_, handle_, target)); }

    void flee(SurefootTarget target) { check(surefoot_agent_flee(graph_, handle_, target)); }

    // Steps this agent alone. Agents avoid each other only in Graph::step.
    SurefootCommand tick(const SurefootBody& body, float dt) {
        SurefootCommand command;
        check(surefoot_agent_tick(graph_, handle_, &body, sizeof body, dt, &command, sizeof command));
        return command;
    }

    // The motor: what to do to the body, to carry out a command in the next step of the physics.
    SurefootDrive drive(const SurefootBody& body, const SurefootCommand& command, float dt) const {
        SurefootDrive drive;
        check(surefoot_graph_drive(graph_, &body, sizeof body, &command, sizeof command, dt, &drive, sizeof drive));
        return drive;
    }

    bool is_moving() const {
        SurefootBool moving;
        check(surefoot_agent_is_moving(graph_, handle_, &moving));
        return moving != 0;
    }

    SurefootAgentStatus status() const {
        SurefootAgentStatus result;
        check(surefoot_agent_status(graph_, handle_, &result, sizeof result));
        return result;
    }
};

}  // namespace surefoot

#endif  // SUREFOOT_HPP
