// An enemy in Box2D 2.4 jumps a pit and climbs a ledge. On its way back it meets a crate that
// navigation was never told of, and gives up. The program fails if either trip ends otherwise.
//
//     c++ -std=c++17 box2d_enemy.cpp $(pkg-config --cflags --libs surefoot) -lbox2d

#include <box2d/box2d.h>
#include <surefoot.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

b2Body* add_box(b2World& world, b2BodyType type, b2Vec2 feet, float width, float height) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = feet;
    definition.fixedRotation = true;
    b2PolygonShape shape;
    shape.SetAsBox(width / 2, height / 2, {0, height / 2}, 0);
    b2Body* body = world.CreateBody(&definition);
    body->CreateFixture(&shape, 1);
    return body;
}

bool is_grounded(b2Body& body) {
    for (b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
        if (!edge->contact->IsTouching()) continue;
        b2WorldManifold manifold;
        edge->contact->GetWorldManifold(&manifold);
        // The normal points away from the contact's first fixture.
        const bool is_first = edge->contact->GetFixtureA()->GetBody() == &body;
        if ((is_first ? -manifold.normal.y : manifold.normal.y) > 0.6f) return true;
    }
    return false;
}

SurefootProfileOptions jumper() {
    auto options = surefoot::default_profile_options();
    options.jump_height = 2;
    options.acceleration = 40;
    options.air_acceleration = 20;
    return options;
}

SurefootAgentOptions standing_at(b2Vec2 feet) {
    auto options = surefoot::default_agent_options();
    options.position = {feet.x, feet.y, 0};
    return options;
}

// Box2D owns the body. Surefoot reads it, and says what velocity to give it.
class Enemy {
public:
    Enemy(b2World& world, surefoot::Graph& graph, b2Vec2 feet, const SurefootProfileOptions& abilities)
        : body_(add_box(world, b2_dynamicBody, feet, abilities.width, abilities.height)),
          profile_(graph, abilities),
          agent_(graph, profile_, standing_at(feet)) {}

    void go_to(b2Vec2 goal) { agent_.request_move({goal.x, goal.y, 0}); }

    b2Vec2 feet() const { return body_->GetPosition(); }

    // Call it before each step of the physics.
    void update(float dt) {
        const b2Vec2 velocity = body_->GetLinearVelocity();
        SurefootBody state{};
        state.position = {feet().x, feet().y, 0};
        state.velocity = {velocity.x, velocity.y, 0};
        state.grounded = is_grounded(*body_);

        const SurefootDrive drive = agent_.drive(state, agent_.tick(state, dt), dt);
        if (drive.has_velocity) body_->SetLinearVelocity({drive.velocity.x, drive.velocity.y});
        body_->SetGravityScale(drive.gravity_scale);
    }

private:
    b2Body* body_;
    surefoot::Profile profile_;
    surefoot::Agent agent_;
};

// The game's loop, until the enemy's move ends. After a minute, it gives an empty event.
SurefootEvent play(b2World& world, surefoot::Graph& graph, Enemy& enemy, float dt) {
    for (float time = 0; time < 60; time += dt) {
        enemy.update(dt);
        world.Step(dt, 8, 3);
        while (auto event = graph.poll_event()) {
            if (event->kind == SUREFOOT_EVENT_KIND_MOVE_ENDED) return *event;
        }
    }
    return {};
}

}  // namespace

int main() {
    const SurefootProfileOptions abilities = jumper();
    b2World world({0, -abilities.gravity});
    surefoot::Graph graph;

    auto add_ground = [&](float left, float right, float top) {
        const float bottom = -5;
        add_box(world, b2_staticBody, {(left + right) / 2, bottom}, right - left, top - bottom);
        graph.add_box({left, bottom, 0}, {right, top, 0});
    };
    add_ground(0, 8, 0);
    add_ground(10, 16, 0);
    add_ground(16, 22, 1.5f);
    graph.commit();

    const b2Vec2 home{1, 0}, ledge{20, 1.5f};
    Enemy enemy(world, graph, home, abilities);

    enemy.go_to(ledge);
    const SurefootEvent out = play(world, graph, enemy, abilities.time_step);
    const bool arrived = out.outcome == SUREFOOT_OUTCOME_ARRIVED && b2Distance(enemy.feet(), ledge) < 0.3f;
    std::printf("arrived: %s, at (%.1f, %.1f)\n", arrived ? "yes" : "no", enemy.feet().x, enemy.feet().y);

    // Only Box2D knows of this.
    const float crate_side = 4;
    add_box(world, b2_staticBody, {crate_side - 0.5f, 0}, 1, 4);
    enemy.go_to(home);
    const SurefootEvent back = play(world, graph, enemy, abilities.time_step);
    const bool blocked = back.reason == SUREFOOT_REASON_BLOCKED && std::abs(enemy.feet().x - crate_side) < 1;
    std::printf("blocked: %s, at (%.1f, %.1f)\n", blocked ? "yes" : "no", enemy.feet().x, enemy.feet().y);

    return arrived && blocked ? EXIT_SUCCESS : EXIT_FAILURE;
}
