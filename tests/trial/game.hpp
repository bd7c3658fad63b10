// A host's code: it senses the body, and applies commands to it in its own way.
#pragma once

#include <deque>

#include "navigation.hpp"
#include "physics.hpp"
#include "random.hpp"

class Game {
public:
    Game(const Level& played, const SurefootProfileOptions& options, const Host& game, const Navigation& library)
        : level(played), profile(options), host(game), navigation(library), physics(played, options, game, library.view) {}

    void spawn(SurefootAgent own, SurefootVec3 feet) {
        agent = own;
        physics.spawn(feet);
        random = Random(7);
        SurefootCommand nothing{};
        nothing.agent = agent;
        waiting.assign(size_t(host.late_steps), nothing);
    }

    b2Vec2 feet() const { return physics.body->GetPosition(); }

    b2Vec2 velocity() const { return physics.body->GetLinearVelocity(); }

    bool is_in_a_hazard() const {
        // A round body has nothing at its corners, and the library takes a body to be a skin thinner.
        const double side = profile.width / 2 - profile.corner_radius * 0.3 - 0.0075;
        return std::any_of(level.hazards.begin(), level.hazards.end(), [&](const Points& box) {
            return feet().x + side > box[0].x && feet().x - side < box[1].x && feet().y < box[1].y && feet().y + profile.height > box[0].y;
        });
    }

    // The longest that it may have to wait for platforms and ride them, if it needs each once.
    double seconds_of_rides() const {
        double seconds = 0;
        for (const Lift& lift : level.lifts) seconds += 1.5 * lift.seconds_a_lap();
        return seconds;
    }

    // The seconds for which the platforms have been moving.
    double clock() const { return time; }

    // Lets the platforms move, with no agent, until the clock shows so many seconds.
    void wait_until(double seconds) {
        physics.spawn({0, -1000, 0});
        while (time + profile.time_step / 2 < seconds) {
            move_lifts(profile.time_step);
            check(surefoot_graph_step(navigation.graph, nullptr, 0, sizeof(SurefootBody), profile.time_step, nullptr, sizeof(SurefootCommand)));
            physics.step(profile.time_step);
        }
    }

    // Steps the agent and then the physics, and gives the command and the seconds that passed.
    std::pair<SurefootCommand, float> step() {
        const float dt = profile.time_step * (host.has_uneven_steps ? float(random.between(0.5, 1.5)) : 1);
        SurefootBody body{};
        body.agent = agent;
        body.position = navigation.to_game({feet().x, feet().y, 0});
        body.velocity = navigation.to_game({velocity().x, velocity().y, 0});
        body.grounded = host.has_one_ray ? physics.ray_hits() : physics.is_grounded();
        body.ground_velocity = navigation.to_game({physics.ground_velocity().x, physics.ground_velocity().y, 0});
        move_lifts(dt);
        SurefootCommand given;
        check(surefoot_graph_step(navigation.graph, &body, 1, sizeof body, dt, &given, sizeof given));
        waiting.push_back(given);
        if (host.motor == Motor::library) {
            drive(body, waiting.front(), dt);
        } else {
            obey(in_metres(waiting.front()), dt);
        }
        waiting.pop_front();
        physics.step(dt);
        return {in_metres(given), dt};
    }

private:
    const Level& level;
    double time = 0;
    uint32_t air_jumps = 0;
    SurefootProfileOptions profile;
    Host host;
    const Navigation& navigation;
    Physics physics;
    Random random{7};
    SurefootAgent agent{};
    std::deque<SurefootCommand> waiting;

    void move_lifts(float dt) {
        for (size_t lift = 0; lift < level.lifts.size(); ++lift) {
            navigation.move_lift(lift, level.lifts[lift].at(time));
            physics.steer_lift(lift, level.lifts[lift].at(time + dt), dt);
        }
        time += dt;
    }

    SurefootCommand in_metres(SurefootCommand command) const {
        for (SurefootVec3* vector : {&command.velocity, &command.launch_velocity, &command.normal}) {
            *vector = navigation.to_metres(*vector);
        }
        return command;
    }

    void drive(const SurefootBody& body, const SurefootCommand& command, float dt) {
        SurefootDrive drive;
        check(surefoot_graph_drive(navigation.graph, &body, sizeof body, &command, sizeof command, dt, &drive, sizeof drive));
        const SurefootVec3 next = navigation.to_metres(drive.velocity);
        if (drive.has_velocity) physics.body->SetLinearVelocity({next.x, next.y});
        physics.body->SetGravityScale(drive.gravity_scale);
        physics.passes_one_ways = drive.passes_one_ways;
    }

    // The change of velocity that the game makes in one step, to close a gap.
    b2Vec2 change(b2Vec2 gap, float acceleration, float dt) const {
        const b2Vec2 eased = (host.easing > dt ? dt / host.easing : 1) * gap;
        return eased.Length() > acceleration * dt ? acceleration * dt / eased.Length() * eased : eased;
    }

    // A game counts the jumps in the air, and lets a body jump only from a wall that it is at.
    bool may_use(const SurefootCommand& command) {
        if (command.action == SUREFOOT_ACTION_AIR_JUMP) return air_jumps++ < profile.air_jumps;
        return command.action == SUREFOOT_ACTION_WALL_JUMP && physics.is_at_a_wall(command.launch_velocity.x > 0 ? -1 : 1);
    }

    // What a game's own motor does with a command.
    void obey(const SurefootCommand& command, float dt) {
        const bool grounded = physics.is_grounded(), climbs = command.action == SUREFOOT_ACTION_CLIMB;
        const bool dashes = command.action == SUREFOOT_ACTION_DASH;
        const b2Vec2 wanted{command.velocity.x, command.velocity.y};
        if (grounded || climbs) air_jumps = 0;
        b2Vec2 next = velocity();
        if (navigation.view == View::above) {
            if (command.driving || command.stop) next += change(wanted - next, profile.acceleration, dt);
            return physics.body->SetLinearVelocity(next);
        }
        if (climbs) {
            next += change(wanted - next, INFINITY, dt);
        } else if (dashes) {
            next = wanted;
        } else if (command.action == SUREFOOT_ACTION_JUMP || may_use(command)) {
            next = {command.launch_velocity.x, command.launch_velocity.y};
        } else if (command.driving || command.stop) {
            next += change({wanted.x - next.x, 0}, grounded ? profile.acceleration : profile.air_acceleration, dt);
            // On the ground it keeps to the slope that the command gives, at whatever speed it has.
            if (host.motor == Motor::own) {
                const bool is_following = command.activity == SUREFOOT_ACTIVITY_FOLLOWING;
                if (grounded && is_following) next.y = -next.x * command.normal.x / command.normal.y;
            } else if (grounded && command.action == SUREFOOT_ACTION_NONE && b2Dot(velocity(), physics.ground_normal()) < 1) {
                next.y = wanted.x == 0 ? 0 : next.x * wanted.y / wanted.x;
            }
        }
        const float scale = climbs || dashes ? 0 : next.y > 0 ? 1 : profile.fall_gravity_scale;
        next.y = std::max(next.y, -profile.terminal_speed + scale * profile.gravity * host.gravity * dt);
        physics.body->SetGravityScale(scale);
        physics.body->SetLinearVelocity(next);
        physics.passes_one_ways = climbs || command.action == SUREFOOT_ACTION_DROP_THROUGH;
    }
};
