// The games on trial: how each shapes a body, senses it and applies its commands. Only the shape is declared.
#pragma once

#include <vector>

enum class Shape { box, capsule, cut_corners };

// Who turns a command into a velocity.
enum class Motor {
    // The game's own code, which takes the slope from the command's normal.
    own,
    // The same, but it takes the slope from the wanted velocity.
    own_slope_from_velocity,
    // surefoot_graph_drive.
    library,
};

struct Host {
    const char* name;
    // The share of trips that must arrive.
    double bar;
    Shape shape = Shape::box;
    Motor motor = Motor::own;
    int late_steps = 0;
    // The seconds over which the speed is eased towards the command.
    float easing = 0;
    bool has_one_ray = false;
    float damping = 0;
    // As a multiple of the profile's.
    float gravity = 1;
    // Each step is from half to one and a half times the profile's.
    bool has_uneven_steps = false;
    // Its unit is the pixel, and its y axis points down.
    bool is_in_pixels = false;

    // Whether it differs from the first host in anything that a game seen from above has.
    bool applies_from_above() const { return late_steps > 0 || easing > 0 || damping > 0 || motor == Motor::library; }
};

constexpr float corner_cut = 0.1f;

// The first is ideal.
inline std::vector<Host> hosts() {
    std::vector<Host> all;
    auto add = [&](const char* name, double bar) -> Host& { return all.emplace_back(Host{name, bar}); };
    add("box", 0.999);
    add("capsule", 0.998).shape = Shape::capsule;
    add("cut_corners", 0.998).shape = Shape::cut_corners;
    add("late", 0.995).late_steps = 1;
    add("two_steps_late", 0.995).late_steps = 2;
    add("eased", 0.995).easing = 0.1f;
    add("one_ray", 0.995).has_one_ray = true;
    add("damping", 0.995).damping = 0.1f;
    add("more_gravity", 0.99).gravity = 1.05f;
    Host& mixed = add("all_at_once", 0.99);
    mixed.shape = Shape::capsule;
    mixed.late_steps = 1;
    mixed.has_uneven_steps = mixed.is_in_pixels = true;
    mixed.damping = 0.05f;
    add("slope_from_velocity", 0.999).motor = Motor::own_slope_from_velocity;
    add("library_motor", 0.999).motor = Motor::library;
    Host& round = add("library_motor_capsule", 0.998);
    round.motor = Motor::library;
    round.shape = Shape::capsule;
    Host& late = add("library_motor_late", 0.995);
    late.motor = Motor::library;
    late.late_steps = 1;
    return all;
}

// Those that play the levels with furniture.
inline std::vector<Host> furnished_hosts() {
    return {{"furnished_box", 0.995, Shape::box, Motor::library}, {"furnished_capsule", 0.995, Shape::capsule, Motor::library}};
}

inline std::vector<Host> all_hosts() {
    std::vector<Host> all = hosts();
    for (const Host& host : furnished_hosts()) all.push_back(host);
    return all;
}
