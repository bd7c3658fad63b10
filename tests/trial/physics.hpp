// One dynamic body in Box2D, with its usual friction, on a level. It knows nothing of commands.
#pragma once

#include <box2d/box2d.h>
#include <surefoot.h>

#include <algorithm>
#include <cmath>

#include "hosts.hpp"
#include "level.hpp"

class Physics : b2ContactListener {
public:
    b2Body* body = nullptr;
    bool passes_one_ways = false;

    Physics(const Level& level, const SurefootProfileOptions& options, const Host& game, View seen)
        : profile(options), host(game), view(seen), world({0, seen == View::side ? -options.gravity * game.gravity : 0}) {
        world.SetContactListener(this);
        world.SetAllowSleeping(false);
        b2BodyDef fixed;
        b2Body* ground = world.CreateBody(&fixed);
        for (const Points& outline : level.outlines) add_outline(ground, outline);
        if (view == View::above) return;
        for (const Points& ends : level.segments) add_edge(ground, ends, false);
        for (const Points& ends : level.one_ways) add_edge(ground, ends, true);
        for (const Points& box : level.crates) add_outline(ground, {box[0], {box[1].x, box[0].y}, box[1], {box[0].x, box[1].y}});
        for (const Lift& lift : level.lifts) {
            b2BodyDef moved;
            moved.type = b2_kinematicBody;
            moved.position = vec2(lift.from);
            add_edge(lifts.emplace_back(world.CreateBody(&moved)), {{-lift.width / 2, 0}, {lift.width / 2, 0}}, true);
        }
    }

    // Has a lift get to a point in the next step.
    void steer_lift(size_t index, Point to, float dt) {
        lifts[index]->SetLinearVelocity(1 / dt * (vec2(to) - lifts[index]->GetPosition()));
    }

    void spawn(SurefootVec3 feet) {
        if (body) world.DestroyBody(body);
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.fixedRotation = true;
        definition.linearDamping = host.damping;
        definition.position = {feet.x, feet.y + (view == View::side ? b2_polygonRadius * 2 : 0)};
        body = world.CreateBody(&definition);
        passes_one_ways = false;
        const float half = profile.width / 2, top = profile.height, cut = corner_cut;
        b2PolygonShape polygon;
        if (view == View::above) return add_circle(0, half - 2 * b2_polygonRadius);
        if (host.shape == Shape::box) {
            polygon.SetAsBox(half, top / 2, {0, top / 2}, 0);
        } else if (host.shape == Shape::capsule) {
            add_circle(half, half);
            add_circle(top - half, half);
            polygon.SetAsBox(half - b2_polygonRadius, top / 2 - half, {0, top / 2}, 0);
        } else {
            const b2Vec2 corners[] = {{cut - half, 0},   {half - cut, 0},   {half, cut},        {half, top - cut},
                                      {half - cut, top}, {cut - half, top}, {-half, top - cut}, {-half, cut}};
            polygon.Set(corners, 8);
        }
        body->CreateFixture(&polygon, 1);
    }

    void step(float dt) {
        feet_before = body->GetPosition();
        lifts_before.clear();
        for (b2Body* lift : lifts) lifts_before.push_back(lift->GetPosition());
        world.Step(dt, 8, 3);
    }

    // The normal of what the body rests on, or zero.
    b2Vec2 ground_normal() const { return ground().first; }

    b2Vec2 ground_velocity() const { return ground().second; }

    bool is_grounded() const { return view == View::above || ground_normal().y > 0; }

    // Whether a short ray down from the middle of the feet meets anything.
    bool ray_hits() const {
        return meets_the_level(body->GetPosition() + b2Vec2{0, 0.02f}, body->GetPosition() - b2Vec2{0, 0.08f});
    }

    // Whether a short ray from the middle of the body's side meets a wall.
    bool is_at_a_wall(float side) const {
        const b2Vec2 middle = body->GetPosition() + b2Vec2{0, profile.height / 2};
        return meets_the_level(middle, middle + b2Vec2{side * (profile.width / 2 + 0.08f), 0});
    }

private:
    SurefootProfileOptions profile;
    Host host;
    View view;
    b2World world;
    b2Vec2 feet_before{0, 0};
    std::vector<b2Body*> lifts;
    std::vector<b2Vec2> lifts_before;

    static b2Vec2 vec2(Point point) { return {float(point.x), float(point.y)}; }

    bool meets_the_level(b2Vec2 from, b2Vec2 to) const {
        struct : b2RayCastCallback {
            bool has_hit = false;
            float ReportFixture(b2Fixture* fixture, const b2Vec2&, const b2Vec2&, float) override {
                has_hit |= fixture->GetBody()->GetType() == b2_staticBody;
                return 1;
            }
        } ray;
        world.RayCast(&ray, from, to);
        return ray.has_hit;
    }

    // The normal and the velocity of what the body rests on. Of two floors, it moves with the one under its middle.
    // Box2D puts the level's fixture first in a contact, so a contact's normal points at the body.
    std::pair<b2Vec2, b2Vec2> ground() const {
        std::pair<b2Vec2, b2Vec2> found{{0, 0}, {0, 0}};
        float least = INFINITY;
        for (b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next) {
            b2WorldManifold manifold;
            edge->contact->GetWorldManifold(&manifold);
            if (!edge->contact->IsTouching() || !edge->contact->IsEnabled() || manifold.normal.y <= 0.6f) continue;
            const b2Vec2 middle = edge->contact->GetManifold()->pointCount == 2 ? 0.5f * (manifold.points[0] + manifold.points[1]) : manifold.points[0];
            const float aside = lifts.empty() ? 0 : std::abs(middle.x - body->GetPosition().x);
            if (aside < least) least = aside, found = {manifold.normal, edge->other->GetLinearVelocity()};
        }
        return found;
    }

    void add_circle(float height, float radius) {
        b2CircleShape circle;
        circle.m_p = {0, height};
        circle.m_radius = radius;
        body->CreateFixture(&circle, 1);
    }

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

    // A one-way floor holds a body that was above it when the step began.
    void PreSolve(b2Contact* contact, const b2Manifold*) override {
        if (!contact->GetFixtureA()->GetUserData().pointer) return;
        const auto* edge = static_cast<const b2EdgeShape*>(contact->GetFixtureA()->GetShape());
        const size_t moved = size_t(std::find(lifts.begin(), lifts.end(), contact->GetFixtureA()->GetBody()) - lifts.begin());
        const b2Vec2 origin = moved < lifts.size() ? lifts_before[moved] : b2Vec2{0, 0};
        const b2Vec2 a = origin + edge->m_vertex1, b = origin + edge->m_vertex2;
        // The height at which the body's flat underside, or a point of its corner, would rest on the floor.
        const float radius = profile.corner_radius, flat = profile.width / 2 - radius;
        auto rest = [&](float aside) {
            const float along = std::clamp((feet_before.x + aside - a.x) / (b.x - a.x), 0.0f, 1.0f);
            const float out = std::clamp(std::abs(a.x + (b.x - a.x) * along - feet_before.x) - flat, 0.0f, radius / 2);
            const float lift = host.shape == Shape::cut_corners ? out : radius - std::sqrt(radius * radius - out * out);
            return a.y + (b.y - a.y) * along - lift;
        };
        contact->SetEnabled(!passes_one_ways && feet_before.y >= std::max(rest(-flat), rest(flat)) - 2 * b2_linearSlop);
    }
};
