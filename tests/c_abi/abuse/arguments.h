// Sound arguments for any export, chosen by the types and names of its parameters.

#include "world.h"

#define MOST_PARAMETERS 12
#define ROOM MOST_SAVED
// Outputs are filled with this, to show whether they have been written.
#define UNWRITTEN 0x5a

typedef enum { VALUE, INPUT, OUTPUT } Passing;

typedef struct {
    const char *name, *type;
    Passing passing;
    uint32_t size;
} Parameter;

typedef struct {
    const char *name;
    uint32_t (*call)(void **arguments);
    int has_status, count;
    Parameter parameters[MOST_PARAMETERS];
} Export;

typedef struct {
    const char *owner, *name, *type;
    size_t offset;
} Field;

// Written from the header by exports.rs.
#include "exports.inc"

static World world;
static Snapshot before;
static uint64_t storage[MOST_PARAMETERS][ROOM / 8];
static void *arguments[MOST_PARAMETERS];

static int is(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

// Whether a name is among some words, each of which has a space on both sides.
static int among(const char *name, const char *words) {
    char word[96];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(words, word) != NULL;
}

static int ends_in(const char *name, const char *end) {
    return strlen(name) >= strlen(end) && is(name + strlen(name) - strlen(end), end);
}

// Its place in a world's ids, or -1 if the type is no handle.
static int handle_of(const char *type) {
    int handle = HANDLES - 1;
    while (handle >= 0 && !is(type, HANDLE_TYPES[handle])) {
        handle--;
    }
    return handle;
}

static void fill_value(const char *name, const char *type, void *place) {
    if (handle_of(type) >= 0) {
        *(uint64_t *)place = world.ids[handle_of(type)];
    } else if (is(type, "SurefootVec3")) {
        *(SurefootVec3 *)place = among(name, " max to ") ? HIGH : is(name, "top") ? (SurefootVec3){1, 2, 1} : LOW;
    } else if (is(type, "float")) {
        *(float *)place = is(name, "yaw") ? 0 : is(name, "dt") ? DT : 1;
    } else {
        *(uint32_t *)place = is(name, "capacity") ? ROOM / 128 : !among(name, " kind number ");
    }
}

static void fill_options(const Parameter *parameter, void *place) {
    uint32_t size = parameter->size;
    float units_per_metre = 1;
    for (const Export *export = EXPORTS; export < EXPORTS + COUNT(EXPORTS); export++) {
        if (ends_in(export->name, "_default") && is(export->parameters[0].type, parameter->type)) {
            OK(export->call((void *[]){place, &size, &units_per_metre}));
        }
    }
    for (const Field *field = FIELDS; field < FIELDS + COUNT(FIELDS); field++) {
        const char *needed = " min max columns width voxel_size has_home has_center waypoints ";
        if (is(field->owner, parameter->type) && among(field->name, needed)) {
            fill_value(field->name, field->type, (char *)place + field->offset);
        }
    }
}

// Gives the number of elements.
static uint32_t fill_input(const Export *export, const Parameter *parameter, void *place) {
    const char *name = parameter->name, *type = parameter->type;
    if (ends_in(type, "Options")) {
        fill_options(parameter, place);
    } else if (is(type, "SurefootVec3")) {
        memcpy(place, CORNERS, sizeof CORNERS);
        return COUNT(CORNERS);
    } else if (among(export->name, " surefoot_graph_restore surefoot_snapshot_checksum ")) {
        memcpy(place, before.state, before.state_size);
        return before.state_size;
    } else if (is(name, "bytes")) {
        memcpy(place, before.saved, before.saved_size);
        return before.saved_size;
    } else if (among(type, " SurefootBody SurefootCommand SurefootTarget ")) {
        *(uint64_t *)place = world.ids[is(type, "SurefootTarget") ? TARGET : AGENT];
    } else if (is(type, "char")) {
        strcpy(place, is(name, "name") ? "y" : is(name, "condition") ? "x == 1" : is(name, "effect") ? "x = 0" : "");
    } else if (is(type, "uint32_t")) {
        memcpy(place, is(name, "indices") ? (uint32_t[]){0, 1, 2} : (uint32_t[]){3, 0, 0}, 12);
    }
    return 1;
}

static void fill_arguments(const Export *export) {
    const Parameter *array = NULL;
    uint32_t elements = 1;
    for (int index = 0; index < export->count; index++) {
        const Parameter *parameter = &export->parameters[index];
        void *place = arguments[index] = storage[index];
        // A planner's state is read as well as written.
        int is_blank = parameter->passing == OUTPUT && !is(export->name, "surefoot_planner_apply");
        memset(place, is_blank ? UNWRITTEN : 0, ROOM);
        if (parameter->passing != VALUE) {
            array = parameter;
            elements = parameter->passing == INPUT ? fill_input(export, parameter, place) : 1;
        } else if (ends_in(parameter->name, "size")) {
            *(uint32_t *)place = array->size;
        } else if (ends_in(parameter->name, "count")) {
            *(uint32_t *)place = elements;
        } else if (is(parameter->name, "capacity") && array->size == 1) {
            *(uint32_t *)place = ROOM;
        } else {
            fill_value(parameter->name, parameter->type, place);
        }
    }
}
