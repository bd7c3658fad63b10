// Calls every export in the header soundly, and then with each argument and each field spoilt in turn.

#include "arguments.h"

typedef enum { MAY_WORK, MUST_FAIL } Verdict;

// Where a value lies: in an argument, or in the struct that it points to.
typedef struct {
    const Export *export;
    int index;
    size_t offset;
    const char *name;
} Place;

static uint32_t kind;
static World foreign, stale;
static Snapshot after;
static int calls, faults;

static void fault(Place place, const char *abuse, const char *what) {
    char message[256];
    surefoot_error_message(message, sizeof message);
    fprintf(stderr, "%s, graph kind %u, %s = %s: %s [%s]\n", place.export->name, kind, place.name, abuse, what, message);
    faults++;
}

static void renew_world(void) {
    destroy_world(&world);
    world = new_world(kind);
    take_snapshot(&world, &before);
}

static int has_written(const Export *export) {
    for (int index = 0; index < export->count && !is(export->name, "surefoot_planner_apply"); index++) {
        if (export->parameters[index].passing == OUTPUT && *(uint8_t *)storage[index] != UNWRITTEN) {
            return 1;
        }
    }
    return 0;
}

// If a folder is named, leaves a recording there for the test to play again. A call may have ended the recording.
static void write_recording(const Export *export) {
    static uint8_t bytes[MOST_SAVED];
    const char *folder = getenv("ABUSE_RECORDINGS");
    char name[1024];
    uint32_t count;
    if (folder && surefoot_graph_recording((SurefootGraph){world.ids[GRAPH]}, bytes, sizeof bytes, &count) == SUREFOOT_STATUS_OK) {
        snprintf(name, sizeof name, "%s/%s.%u", folder, export->name, kind);
        FILE *file = fopen(name, "wb");
        EXPECT(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
    }
}

// Calls with the arguments as they stand, and says whether it worked.
static int attempt(Place place, const char *abuse, Verdict verdict) {
    uint32_t status = place.export->call(arguments);
    calls++;
    if (!place.export->has_status) {
        return 1;
    }
    if (status == SUREFOOT_STATUS_PANICKED || (status == SUREFOOT_STATUS_OK && verdict == MUST_FAIL)) {
        fault(place, abuse, status == SUREFOOT_STATUS_OK ? "it was accepted" : "it panicked");
    }
    if (status == SUREFOOT_STATUS_OK || status == SUREFOOT_STATUS_PANICKED) {
        // Whatever was accepted must leave a graph that still works.
        SurefootCommand command;
        SurefootBody body = {.agent = {world.ids[AGENT]}, .position = LOW};
        SurefootGraph graph = {world.ids[GRAPH]};
        surefoot_graph_commit(graph);
        if (surefoot_graph_step(graph, &body, 1, sizeof body, DT, &command, sizeof command) == SUREFOOT_STATUS_PANICKED) {
            fault(place, abuse, "the next step panicked");
        }
        if (is(abuse, "sound")) {
            write_recording(place.export);
        }
        renew_world();
        return 1;
    }
    take_snapshot(&world, &after);
    if (memcmp(&before, &after, sizeof before) != 0) {
        fault(place, abuse, "it failed, but changed something");
        renew_world();
    }
    if (status != SUREFOOT_STATUS_BUFFER_TOO_SMALL && has_written(place.export)) {
        fault(place, abuse, "it failed, but wrote an output");
    }
    return 0;
}

#define SPOIL(place, type, value, verdict) \
    (fill_arguments((place).export), *(type *)((char *)storage[(place).index] + (place).offset) = (value), \
     attempt(place, #value, verdict))

static void spoil_handle(Place place, int handle) {
    // These name their agent apart from its body, whose own handle they ignore.
    if (among(place.export->name, " surefoot_agent_tick surefoot_graph_drive ") &&
        is(place.export->parameters[place.index].type, "SurefootBody")) {
        return;
    }
    int is_optional = handle == GROUP || handle == TARGET || handle == WAYPOINTS;
    SPOIL(place, uint64_t, 0, is_optional ? MAY_WORK : MUST_FAIL);
    SPOIL(place, uint64_t, stale.ids[handle], MUST_FAIL);
    SPOIL(place, uint64_t, 0x9e3779b97f4a7c15u * (uint64_t)calls, MUST_FAIL);
    SPOIL(place, uint64_t, world.ids[handle == LINK ? AREA : LINK], MUST_FAIL);
    if (handle != GRAPH && handle != PLANNER) {
        SPOIL(place, uint64_t, foreign.ids[handle], MUST_FAIL);
    }
}

static void spoil_float(Place place, Verdict if_huge) {
    SPOIL(place, float, NAN, MUST_FAIL);
    SPOIL(place, float, INFINITY, if_huge);
    SPOIL(place, float, -INFINITY, is(place.name, "cost") ? MAY_WORK : MUST_FAIL);
    SPOIL(place, float, 3e38f, MAY_WORK);
    SPOIL(place, float, 1e-40f, MAY_WORK);
}

static void spoil_size(Place place) {
    fill_arguments(place.export);
    uint32_t size = *(uint32_t *)((char *)storage[place.index] + place.offset);
    SPOIL(place, uint32_t, 0, MUST_FAIL);
    SPOIL(place, uint32_t, size + 1, MUST_FAIL);
    SPOIL(place, uint32_t, SUREFOOT_MAX_STRUCT_SIZE + 4, MUST_FAIL);
    SPOIL(place, uint32_t, 4, MAY_WORK);
    SPOIL(place, uint32_t, size - 4, MAY_WORK);
    if (!SPOIL(place, uint32_t, size + 8, MAY_WORK)) {
        fault(place, "size + 8", "a newer caller was refused");
    }
}

// Any number that is not named here is a count or an enum, so that a new one is held to the strict rule.
static const char *const UNBOUNDED = " capacity plan_budget backstop_resets link_retries priority ";
// Likewise, these are the floats for which infinity means no limit.
static const char *const LIMITS = " acceleration air_acceleration max_fall seconds terminal_speed turn_speed area_costs "
                                  "link_costs air_jump_cost wall_jump_cost dash_cost radius max_distance alert_range chase_range ";

static void spoil(Place place, const char *type) {
    if (handle_of(type) >= 0) {
        spoil_handle(place, handle_of(type));
    } else if (is(type, "SurefootVec3")) {
        for (int axis = 0; axis < 3; axis++, place.offset += sizeof(float)) {
            spoil_float(place, MUST_FAIL);
        }
    } else if (is(type, "float")) {
        spoil_float(place, among(place.name, LIMITS) ? MAY_WORK : MUST_FAIL);
    } else if (is(type, "uint32_t") && ends_in(place.name, "size")) {
        spoil_size(place);
    } else if (is(type, "uint32_t")) {
        SPOIL(place, uint32_t, 0, MAY_WORK);
        SPOIL(place, uint32_t, UINT32_MAX, among(place.name, UNBOUNDED) ? MAY_WORK : MUST_FAIL);
    } else if (is(type, "uint8_t") || is(type, "char")) {
        SPOIL(place, uint8_t, 0xfe, MUST_FAIL);
    } else {
        SPOIL(place, uint32_t, 0x80000000u, MAY_WORK);
    }
}

static void spoil_parameter(const Export *export, int index) {
    const Parameter *parameter = &export->parameters[index];
    Place place = {export, index, 0, parameter->name};
    if (parameter->passing != VALUE) {
        fill_arguments(export);
        arguments[index] = NULL;
        attempt(place, "NULL", among(place.name, " move_id ") ? MAY_WORK : MUST_FAIL);
    }
    if (parameter->passing == INPUT && (ends_in(parameter->type, "Options") || is(parameter->type, "SurefootBody"))) {
        for (const Field *field = FIELDS; field < FIELDS + COUNT(FIELDS); field++) {
            if (is(field->owner, parameter->type)) {
                spoil((Place){export, index, field->offset, field->name}, field->type);
            }
        }
    } else if (parameter->passing != OUTPUT) {
        spoil(place, parameter->type);
    }
}

int main(void) {
    for (const Export *export = EXPORTS; export < EXPORTS + COUNT(EXPORTS); export++) {
        Place whole = {export, 0, 0, "everything"};
        int has_worked = 0;
        OK(surefoot_shutdown());
        stale = new_world(SUREFOOT_GRAPH_KIND_SIDE);
        destroy_world(&stale);
        foreign = new_world(SUREFOOT_GRAPH_KIND_SIDE);
        int needs_graph = export->count > 0 && is(export->parameters[0].type, "SurefootGraph");
        for (kind = 0; kind <= (needs_graph ? SUREFOOT_GRAPH_KIND_TOP_DOWN : 0); kind++) {
            renew_world();
            fill_arguments(export);
            // Where the sound call fails, a refusal would prove nothing.
            if (attempt(whole, "sound", MAY_WORK)) {
                has_worked = 1;
                for (int index = 0; index < export->count; index++) {
                    spoil_parameter(export, index);
                }
            }
        }
        if (!has_worked) {
            fault(whole, "sound", "it never works: teach arguments.h what it needs");
        }
    }
    OK(surefoot_shutdown());
    printf("%u exports, %d calls\n", COUNT(EXPORTS), calls);
    return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
