// Box2D 2.4, set up as Unity sets it up, behind the few calls that Box2D.cs declares.

#include <box2d/box2d.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <set>
#include <tuple>
#include <vector>

namespace {

constexpr float friction = 0.4f, mass = 1;
constexpr int velocity_iterations = 8, position_iterations = 3;

struct Motion {
    b2Vec2 position, velocity;
    float angle, spin;
};

struct BodySettings {
    int32_t type, has_fixed_rotation;
    float gravity_scale, damping;
};

struct Rules {
    int32_t layer;
    // A bit for each layer that it wants contacts with.
    uint32_t wanted;
    // Of two colliders that disagree, the one with the greater rank decides.
    int32_t rank;
    // For a one-way effector: its up, and the cosine of half its surface arc. Otherwise up is zero.
    b2Vec2 up;
    float least_cosine;
};

struct Collider {
    int32_t id;
    b2Body* body;
    Rules rules;
    std::vector<b2Fixture*> fixtures;
    uintptr_t shapes;
};

struct Contact {
    int32_t own, other, is_enabled;
    b2Vec2 normal, point;
};

// One of Unity's shapes may be several fixtures here.
struct Part {
    Collider* collider;
    uintptr_t shape;
};

const Part& part_of(b2Fixture* fixture) { return *reinterpret_cast<Part*>(fixture->GetUserData().pointer); }

b2WorldManifold manifold_of(b2Contact* contact) {
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    return manifold;
}

struct World : b2ContactFilter, b2ContactListener {
    using Meeting = std::tuple<int32_t, uintptr_t, int32_t, int32_t, uintptr_t>;

    b2World box2d{{0, 0}};
    std::set<std::pair<int32_t, int32_t>> ignored;
    // Shapes that met an effector from outside its arc, and so pass it until they part: in this step and the last.
    std::set<Meeting> passing, passed;

    World() {
        box2d.SetContactFilter(this);
        box2d.SetContactListener(this);
    }

    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override {
        const Collider &a = *part_of(first).collider, &b = *part_of(second).collider;
        const bool a_wants = a.rules.wanted >> b.rules.layer & 1, b_wants = b.rules.wanted >> a.rules.layer & 1;
        if (ignored.count(std::minmax(a.id, b.id))) return false;
        return a.rules.rank == b.rules.rank ? a_wants && b_wants : a.rules.rank > b.rules.rank ? a_wants : b_wants;
    }

    void PreSolve(b2Contact* contact, const b2Manifold*) override {
        const Part &a = part_of(contact->GetFixtureA()), &b = part_of(contact->GetFixtureB());
        const b2Vec2 normal = manifold_of(contact).normal;
        if (lets_pass(a, contact->GetChildIndexA(), b, normal) || lets_pass(b, contact->GetChildIndexB(), a, -normal)) {
            contact->SetEnabled(false);
        }
    }

    bool lets_pass(const Part& floor, int32_t edge, const Part& body, b2Vec2 normal) {
        const Rules& rules = floor.collider->rules;
        if (rules.up.LengthSquared() == 0) return false;
        const Meeting meeting{floor.collider->id, floor.shape, edge, body.collider->id, body.shape};
        if (!passed.count(meeting) && b2Dot(normal, rules.up) >= rules.least_cosine - 1e-4f) return false;
        passing.insert(meeting);
        return true;
    }
};

std::unique_ptr<World> world;

void weigh(b2Body* body) {
    if (body->GetType() != b2_dynamicBody) return;
    body->ResetMassData();
    b2MassData data;
    body->GetMassData(&data);
    data.I = data.mass > 0 && !body->IsFixedRotation() ? data.I * mass / data.mass : 0;
    data.mass = mass;
    body->SetMassData(&data);
}

void add_fixture(Collider& collider, const b2Shape& shape) {
    b2FixtureDef definition;
    definition.shape = &shape;
    definition.friction = friction;
    definition.density = collider.body->GetType() == b2_staticBody ? 0 : 1;
    definition.userData.pointer = reinterpret_cast<uintptr_t>(new Part{&collider, collider.shapes});
    collider.fixtures.push_back(collider.body->CreateFixture(&definition));
}

void add_polygon(Collider& collider, const b2Vec2* points, int32_t count) {
    b2PolygonShape polygon;
    polygon.Set(points, count);
    add_fixture(collider, polygon);
}

// Box2D 2.4 keeps a polygon's corners sharp whatever its radius, so round ones are made of circles.
void add_round_corners(Collider& collider, const b2Vec2* points, int32_t count, float radius) {
    for (int32_t index = 0; index < count; ++index) {
        b2CircleShape circle;
        circle.m_p = points[index];
        circle.m_radius = radius;
        add_fixture(collider, circle);

        const b2Vec2 from = points[index], to = points[(index + 1) % count];
        b2Vec2 aside = (to - from).Skew();
        if (aside.Normalize() < 2 * b2_linearSlop || (count == 2 && index == 1)) continue;
        // Its corners stay inside the circles, where they catch on nothing.
        aside *= radius - b2_polygonRadius - b2_linearSlop;
        const b2Vec2 corners[] = {from - aside, to - aside, to + aside, from + aside};
        add_polygon(collider, corners, 4);
    }
}

// A chain has one side in Box2D 2.4, and two in Unity.
void add_edges(Collider& collider, const b2Vec2* points, int32_t count) {
    if (count > 3 && points[0] == points[count - 1]) {
        const std::vector<b2Vec2> forward(points, points + count - 1), backward(forward.rbegin(), forward.rend());
        for (const auto* loop : {&forward, &backward}) {
            b2ChainShape chain;
            chain.CreateLoop(loop->data(), count - 1);
            add_fixture(collider, chain);
        }
        return;
    }
    for (int32_t index = 1; index < count; ++index, ++collider.shapes) {
        b2EdgeShape edge;
        edge.SetTwoSided(points[index - 1], points[index]);
        if (b2Distance(points[index - 1], points[index]) > b2_linearSlop) add_fixture(collider, edge);
    }
}

bool overlaps(b2Fixture* fixture, const b2Shape& shape, const b2Transform& pose) {
    for (int32_t child = 0; child < fixture->GetShape()->GetChildCount(); ++child) {
        if (b2TestOverlap(fixture->GetShape(), child, &shape, 0, fixture->GetBody()->GetTransform(), pose)) return true;
    }
    return false;
}

}  // namespace

extern "C" {

// There must be no colliders left.
void world_reset() { world = std::make_unique<World>(); }

void world_step(float seconds, float gravity_x, float gravity_y, int32_t is_continuous) {
    world->passed = std::move(world->passing);
    world->passing.clear();
    world->box2d.SetGravity({gravity_x, gravity_y});
    world->box2d.SetContinuousPhysics(is_continuous);
    world->box2d.Step(seconds, velocity_iterations, position_iterations);
}

// Gives how many colliders overlap an upright box, and the ids of as many as fit.
int32_t world_overlap(const b2AABB* box, int32_t* ids, int32_t capacity) {
    struct : b2QueryCallback {
        b2PolygonShape shape;
        std::set<int32_t> found;
        bool ReportFixture(b2Fixture* fixture) override {
            if (overlaps(fixture, shape, b2Transform({0, 0}, b2Rot(0)))) found.insert(part_of(fixture).collider->id);
            return true;
        }
    } query;
    query.shape.SetAsBox(box->GetExtents().x, box->GetExtents().y, box->GetCenter(), 0);
    world->box2d.QueryAABB(&query, *box);
    int32_t count = 0;
    for (const int32_t id : query.found) {
        if (count < capacity) ids[count++] = id;
    }
    return count;
}

void world_ignore(int32_t first, int32_t second, int32_t ignores) {
    if (ignores) {
        world->ignored.insert(std::minmax(first, second));
    } else {
        world->ignored.erase(std::minmax(first, second));
    }
}

b2Body* body_create() {
    const b2BodyDef definition;
    return world->box2d.CreateBody(&definition);
}

// It must have no colliders left.
void body_destroy(b2Body* body) { world->box2d.DestroyBody(body); }

void body_configure(b2Body* body, const BodySettings* settings) {
    body->SetType(b2BodyType(settings->type));
    body->SetFixedRotation(settings->has_fixed_rotation);
    body->SetGravityScale(settings->gravity_scale);
    body->SetLinearDamping(settings->damping);
    body->SetAwake(true);
    weigh(body);
}

void body_place(b2Body* body, float x, float y, float angle) {
    body->SetTransform({x, y}, angle);
    body->SetAwake(true);
}

void body_set_velocity(b2Body* body, float x, float y) { body->SetLinearVelocity({x, y}); }

void body_read(b2Body* body, Motion* motion) {
    *motion = {body->GetPosition(), body->GetLinearVelocity(), body->GetAngle(), body->GetAngularVelocity()};
}

// One for each point. Normals point at the body.
int32_t body_contacts(b2Body* body, Contact* contacts, int32_t capacity) {
    int32_t count = 0;
    for (b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next) {
        b2Contact* contact = edge->contact;
        const int32_t a = part_of(contact->GetFixtureA()).collider->id, b = part_of(contact->GetFixtureB()).collider->id;
        const bool is_first = contact->GetFixtureA()->GetBody() == body;
        const b2WorldManifold manifold = manifold_of(contact);
        for (int32_t point = 0; contact->IsTouching() && point < contact->GetManifold()->pointCount && count < capacity; ++point) {
            contacts[count++] = {is_first ? a : b, is_first ? b : a, contact->IsEnabled(), is_first ? -manifold.normal : manifold.normal,
                                 manifold.points[point]};
        }
    }
    return count;
}

Collider* collider_create(b2Body* body, int32_t id) { return new Collider{id, body, {}, {}, 0}; }

void collider_destroy(Collider* collider) {
    for (b2Fixture* fixture : collider->fixtures) {
        const Part* part = &part_of(fixture);
        collider->body->DestroyFixture(fixture);
        delete part;
    }
    weigh(collider->body);
    delete collider;
}

void collider_add_shape(Collider* collider, int32_t is_edges, const b2Vec2* points, int32_t count, float radius) {
    if (is_edges) {
        add_edges(*collider, points, count);
    } else {
        if (count > 2) add_polygon(*collider, points, count);
        if (radius > 0) add_round_corners(*collider, points, count, radius);
    }
    ++collider->shapes;
    weigh(collider->body);
}

// Also has its contacts looked at again.
void collider_set_rules(Collider* collider, const Rules* rules) {
    collider->rules = *rules;
    collider->body->SetAwake(true);
    for (b2Fixture* fixture : collider->fixtures) fixture->Refilter();
}
}
