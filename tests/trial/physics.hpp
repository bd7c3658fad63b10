// One dynamic box in Box2D, with its usual friction, moved by nothing but velocity and action commands.
#pragma once

#include <box2d/box2d.h>
#include <surefoot.h>

#include <algorithm>

#include "level.hpp"

class Physics : b2ContactListener {
public:
    Physics(const Level& level, const SurefootProfileOptions& options) : profile(options), world({0, -options.gravity}) {
        world.SetContactListener(this);
        world.SetAllowSleeping(false);
        b2BodyDef fixed;
        b2Body* ground = world.CreateBody(&fixed);
        for (const Points& outline : level.outlines) add_outline(ground, outline);
        for (const Points& ends : level.segments) add_edge(ground, ends, false);
        for (const Points& ends : level.one_ways) add_edge(ground, ends, true);
    }

    void spawn(SurefootVec3 feet) {
        if (box) world.DestroyBody(box);
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.fixedRotation = true;
        definition.position = {feet.x, feet.y + b2_polygonRadius * 2};
        box = world.CreateBody(&definition);
        b2PolygonShape shape;
        shape.SetAsBox(profile.width / 2, profile.height / 2, {0, profile.height / 2}, 0);
        box->CreateFixture(&shape, 1);
    }

    SurefootBody body() const {
        SurefootBody body{};
        body.position = {box->GetPosition().x, box->GetPosition().y, 0};
        body.velocity = {box->GetLinearVelocity().x, box->GetLinearVelocity().y, 0};
        body.grounded = is_grounded();
        return body;
    }

    // What a game's motor does with a command, and then one step.
    void step(const SurefootCommand& command) {
        const bool grounded = is_grounded(), climbs = command.action == SUREFOOT_ACTION_CLIMB;
        b2Vec2 velocity = box->GetLinearVelocity();
        if (climbs) {
            velocity = {command.velocity.x, command.velocity.y};
        } else if (command.action == SUREFOOT_ACTION_JUMP) {
            velocity = {command.launch_velocity.x, command.launch_velocity.y};
        } else if (command.driving || command.stop) {
            const float change = (grounded ? profile.acceleration : profile.air_acceleration) * profile.time_step;
            velocity.x += std::clamp(command.velocity.x - velocity.x, -change, change);
            // On the ground it keeps to the slope that the command gives, at whatever speed it has.
            const bool follows_slope = grounded && command.activity == SUREFOOT_ACTIVITY_FOLLOWING;
            if (follows_slope) velocity.y = -velocity.x * command.normal.x / command.normal.y;
        }
        const float scale = climbs ? 0 : velocity.y > 0 ? 1 : profile.fall_gravity_scale;
        velocity.y = std::max(velocity.y, -profile.terminal_speed + scale * profile.gravity * profile.time_step);
        box->SetGravityScale(scale);
        box->SetLinearVelocity(velocity);
        passes_one_ways = climbs || command.action == SUREFOOT_ACTION_DROP_THROUGH;
        feet_before = box->GetPosition();
        world.Step(profile.time_step, 8, 3);
    }

private:
    SurefootProfileOptions profile;
    b2World world;
    b2Body* box = nullptr;
    b2Vec2 feet_before{0, 0};
    bool passes_one_ways = false;

    static b2Vec2 vec2(Point point) { return {float(point.x), float(point.y)}; }

    static void add_outline(b2Body* ground, const Points& outline) {
        std::vector<b2Vec2> corners;
        auto is_apart = [](b2Vec2 a, b2Vec2 b) { return b2Distance(a, b) > 2 * b2_linearSlop; };
        for (Point corner : outline) {
            if (corners.empty() || is_apart(corners.back(), vec2(corner))) corners.push_back(vec2(corner));
        }
        if (!is_apart(corners.back(), corners.front())) corners.pop_back();
        if (corners.size() < 3) return;
        b2ChainShape chain;
        chain.CreateLoop(corners.data(), int32(corners.size()));
        ground->CreateFixture(&chain, 0);
    }

    static void add_edge(b2Body* ground, const Points& ends, bool one_way) {
        b2EdgeShape edge;
        edge.SetTwoSided(vec2(ends[0]), vec2(ends[1]));
        ground->CreateFixture(&edge, 0)->GetUserData().pointer = one_way;
    }

    // Box2D puts the level's fixture first in a contact, so the normal points at the box.
    bool is_grounded() const {
        for (b2ContactEdge* edge = box->GetContactList(); edge; edge = edge->next) {
            b2WorldManifold manifold;
            edge->contact->GetWorldManifold(&manifold);
            if (edge->contact->IsTouching() && edge->contact->IsEnabled() && manifold.normal.y > 0.6f) return true;
        }
        return false;
    }

    // A one-way floor holds a body whose feet were above it when the step began.
    void PreSolve(b2Contact* contact, const b2Manifold*) override {
        if (!contact->GetFixtureA()->GetUserData().pointer) return;
        const auto* edge = static_cast<const b2EdgeShape*>(contact->GetFixtureA()->GetShape());
        const b2Vec2 a = edge->m_vertex1, b = edge->m_vertex2;
        auto height = [&](float x) { return a.y + (b.y - a.y) * std::clamp((x - a.x) / (b.x - a.x), 0.0f, 1.0f); };
        const float top = std::max(height(feet_before.x - profile.width / 2), height(feet_before.x + profile.width / 2));
        contact->SetEnabled(!passes_one_ways && feet_before.y >= top - b2_linearSlop);
    }
};
