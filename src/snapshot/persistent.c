/* Saves and loads the persistent state, driven by one table of the format's columns. */
#include "snapshot/persistent.h"

#include <string.h>

/* All columns of a table have the same count. Row 0, which is blank, is left out of all but the world's. */
typedef enum table {
    WORLD,
    BODY_IDS,
    BODIES,
    COLLIDERS,
    JOINTS,
    JOINT_SETTINGS,
    FLUIDS,
    VEHICLES,
    WHEELS,
    TABLE_COUNT
} table;

typedef struct field {
    const char *tag;
    uint16_t table;
    uint16_t member_offset;             /* in carom_world: of the column's pointer, or for WORLD of the value */
    uint16_t cell_bytes, offset, bytes; /* an element is `bytes` long, at `offset` in its cell */
    uint16_t since;                     /* the format that added it; 0 if all have it */
    /* For an element that is not a plain copy. `decode` returns whether the element is valid. */
    void (*encode)(const void *cell, unsigned char *element);
    bool (*decode)(void *cell, const unsigned char *element);
    void (*encode_row)(const carom_world *world, uint32_t row,
                       unsigned char *element); /* if the cell does not tell all */
} field;

static void encode_bool(const void *cell, unsigned char *element) { *element = *(const bool *)cell; }

static bool decode_bool(void *cell, const unsigned char *element)
{
    *(bool *)cell = *element;
    return *element <= 1;
}

/* A live slot's row is left out, and recomputed by a restore. */
static void encode_slot(const void *cell, unsigned char *element)
{
    const crm_slot *const slot = cell;
    const uint32_t words[] = {slot->generation, slot->generation & 1 ? 0 : slot->row};
    memcpy(element, words, sizeof words);
}

static void encode_body_flags(const void *cell, unsigned char *element)
{
    const uint32_t flags = *(const uint32_t *)cell;
    element[0] = flags & CRM_BODY_DYNAMIC ? CAROM_DYNAMIC : flags & CRM_BODY_KINEMATIC ? CAROM_KINEMATIC : CAROM_STATIC;
    element[1] = flags & CRM_BODY_LOCKS;
    element[2] = (flags & CRM_BODY_NEVER_SLEEPS) != 0;
    element[3] = (flags & CRM_BODY_DISABLED) != 0;
}

static bool decode_body_flags(void *cell, const unsigned char *element)
{
    const uint32_t persistent =
        CRM_BODY_DYNAMIC | CRM_BODY_KINEMATIC | CRM_BODY_LOCKS | CRM_BODY_NEVER_SLEEPS | CRM_BODY_DISABLED;
    uint32_t *const flags = cell;
    *flags = (*flags & ~persistent) | crm_flags_of_motion((carom_motion)element[0]) | element[1] |
             (element[2] ? CRM_BODY_NEVER_SLEEPS : 0u) | (element[3] ? CRM_BODY_DISABLED : 0u);
    return element[0] <= CAROM_KINEMATIC && element[1] <= CRM_BODY_LOCKS && (element[2] | element[3]) <= 1;
}

enum { ROLE_OF_MOVER = 2, ROLE_AWAITS_MOVE = 4 };

static void encode_body_role(const carom_world *world, uint32_t row, unsigned char *element)
{
    const uint32_t flags = world->bodies.flags[row];
    element[0] = crm_counts_as_asleep(&world->sleep, row);
    element[1] = flags & CRM_BODY_OF_MOVER ? ROLE_OF_MOVER : (flags & CRM_BODY_CHARACTER) != 0;
    if (element[1] && !(flags & CRM_BODY_HAS_MOVED)) element[1] |= ROLE_AWAITS_MOVE;
}

/* It follows the flags. Without caches, the sleepers are put to sleep again as on request. */
static bool decode_body_role(void *cell, const unsigned char *element)
{
    uint32_t *const flags = cell;
    const int owner = element[1] & ~ROLE_AWAITS_MOVE;
    *flags |= (element[0] && !(*flags & CRM_BODY_ASLEEP) ? CRM_BODY_WANTS_SLEEP : 0u) |
              (owner ? CRM_BODY_CHARACTER : 0u) | (owner == ROLE_OF_MOVER ? CRM_BODY_OF_MOVER : 0u) |
              (owner && owner == element[1] ? CRM_BODY_HAS_MOVED : 0u);
    return element[0] <= 1 && owner <= ROLE_OF_MOVER && element[1] != ROLE_AWAITS_MOVE && !(element[0] && owner) &&
           (!(element[0] || owner) || (*flags & (CRM_BODY_DYNAMIC | CRM_BODY_DISABLED)) == CRM_BODY_DYNAMIC);
}

static void encode_shape(const void *cell, unsigned char *element)
{
    const carom_shape *const shape = ((const crm_collider_source *)cell)->shape;
    const uint64_t hash = shape ? shape->hash : 0;
    memcpy(element, &hash, sizeof hash);
}

static void encode_collider_flags(const void *cell, unsigned char *element)
{
    *element = (unsigned char)((*(const uint32_t *)cell & CRM_COLLIDER_OPTIONS) / CRM_COLLIDER_OPTION_UNIT);
}

static bool decode_collider_flags(void *cell, const unsigned char *element)
{
    uint32_t *const flags = cell;
    *flags = (*flags & ~(uint32_t)CRM_COLLIDER_OPTIONS) | (uint32_t)*element * CRM_COLLIDER_OPTION_UNIT;
    return *element <= CRM_COLLIDER_OPTIONS / CRM_COLLIDER_OPTION_UNIT;
}

static void encode_joint_flags(const void *cell, unsigned char *element)
{
    const uint32_t flags = *(const uint32_t *)cell;
    const uint16_t limited = flags & CRM_JOINT_LIMITED;
    memcpy(element, &limited, sizeof limited);
    element[2] = (flags & CRM_JOINT_COLLIDES) != 0;
    element[3] = (flags & CRM_JOINT_BROKEN) != 0;
}

static bool decode_joint_flags(void *cell, const unsigned char *element)
{
    uint16_t limited;
    memcpy(&limited, element, sizeof limited);
    uint32_t *const flags = cell;
    *flags = (*flags & ~(uint32_t)(CRM_JOINT_LIMITED | CRM_JOINT_COLLIDES | CRM_JOINT_BROKEN)) | limited |
             (element[2] ? CRM_JOINT_COLLIDES : 0u) | (element[3] ? CRM_JOINT_BROKEN : 0u);
    return limited >> CAROM_JOINT_AXES == 0 && (element[2] | element[3]) <= 1;
}

static void encode_joint_kind(const void *cell, unsigned char *element)
{
    *element = (unsigned char)((*(const uint32_t *)cell & CRM_JOINT_KIND) / CRM_JOINT_KIND_UNIT);
}

static bool decode_joint_kind(void *cell, const unsigned char *element)
{
    uint32_t *const flags = cell;
    *flags = (*flags & ~(uint32_t)CRM_JOINT_KIND) | (uint32_t)*element * CRM_JOINT_KIND_UNIT;
    return *element <= CAROM_PULLEY_JOINT;
}

/* `bytes` is the format's, and a member of any other size does not compile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members. */
#define FIXED(size, bytes) (sizeof(char[(size) == (bytes) ? (bytes) : -1]))
#define IN(table, column) table, CRM_OFFSET_OF(column), sizeof *CRM_MEMBER(column)
#define VALUE(member, bytes) WORLD, CRM_OFFSET_OF(member), bytes, 0, FIXED(sizeof CRM_MEMBER(member), bytes)
#define WHOLE(table, column, bytes) IN(table, column), 0, FIXED(sizeof *CRM_MEMBER(column), bytes)
#define SPAN(table, column, type, first, last, bytes) \
    IN(table, column), offsetof(type, first),         \
        FIXED(offsetof(type, last) + sizeof CRM_MEMBER(column)->last - offsetof(type, first), bytes)
#define PART(table, column, type, member, bytes) SPAN(table, column, type, member, member, bytes)
#define CODED(table, column, bytes) IN(table, column), 0, bytes
#define SETTINGS(first, last, bytes) \
    SPAN(JOINT_SETTINGS, joints.settings_pool.items, crm_joint_settings, first, last, bytes)
#define PLAIN .encode = NULL
/* NOLINTEND(bugprone-macro-parentheses) */

/* Tags, sizes and meanings never change: when a member moves, point its row at the new member, and when its
 * layout changes, give the row an encoder and a decoder. A column that an earlier format lacks is loaded as zeros, and
 * upgrade.c then fills it in. */
static const field fields[] = {
    {"world.gravity", VALUE(gravity, 12), PLAIN},
    {"world.bounce_threshold", VALUE(bounce_threshold, 4), PLAIN},
    {"world.enable_sleep", VALUE(enable_sleep, 1), .encode = encode_bool, .decode = decode_bool},
    {"world.free_body", VALUE(bodies.ids.first_free, 4), PLAIN},
    {"world.free_collider", VALUE(colliders.ids.first_free, 4), PLAIN},
    {"world.free_joint", VALUE(joints.ids.first_free, 4), PLAIN},
    {"world.free_fluid", VALUE(fluids.ids.first_free, 4), .since = 2},
    {"world.free_vehicle", VALUE(vehicles.ids.first_free, 4), .since = 2},
    {"world.free_wheel", VALUE(vehicles.wheel_ids.first_free, 4), .since = 2},

    {"body_slot.id", WHOLE(BODY_IDS, bodies.ids.slots.items, 8), .encode = encode_slot},
    {"body.slot", WHOLE(BODIES, bodies.slot, 4), PLAIN},
    {"body.flags", CODED(BODIES, bodies.flags, 4), .encode = encode_body_flags, .decode = decode_body_flags},
    {"body.place", PART(BODIES, bodies.position, crm_position, at, 24), PLAIN},
    {"body.centre", WHOLE(BODIES, bodies.centre, 12), PLAIN},
    {"body.rotation", WHOLE(BODIES, bodies.rotation, 16), PLAIN},
    {"body.linear_velocity", PART(BODIES, bodies.velocity, crm_motion, linear, 12), PLAIN},
    {"body.angular_velocity", PART(BODIES, bodies.velocity, crm_motion, angular, 12), PLAIN},
    {"body.mass", SPAN(BODIES, bodies.mass, carom_mass_def, given, axes, 48), PLAIN},
    {"body.gravity_scale", WHOLE(BODIES, bodies.gravity_scale, 4), PLAIN},
    {"body.linear_damping", WHOLE(BODIES, bodies.linear_damping, 4), PLAIN},
    {"body.angular_damping", WHOLE(BODIES, bodies.angular_damping, 4), PLAIN},
    {"body.force_x", WHOLE(BODIES, bodies.force_x, 4), PLAIN},
    {"body.force_y", WHOLE(BODIES, bodies.force_y, 4), PLAIN},
    {"body.force_z", WHOLE(BODIES, bodies.force_z, 4), PLAIN},
    {"body.torque_x", WHOLE(BODIES, bodies.torque_x, 4), PLAIN},
    {"body.torque_y", WHOLE(BODIES, bodies.torque_y, 4), PLAIN},
    {"body.torque_z", WHOLE(BODIES, bodies.torque_z, 4), PLAIN},
    {"body.user_data", WHOLE(BODIES, bodies.user_data, 8), PLAIN},
    {"body.vehicle", WHOLE(BODIES, bodies.vehicle, 4), .since = 2},
    {"body.role", CODED(BODIES, bodies.flags, 2), .encode_row = encode_body_role, .decode = decode_body_role,
     .since = 2},

    {"collider.id", WHOLE(COLLIDERS, colliders.ids.slots.items, 8), .encode = encode_slot},
    {"collider.body", WHOLE(COLLIDERS, colliders.body, 4), PLAIN},
    {"collider.flags", CODED(COLLIDERS, colliders.flags, 1), .encode = encode_collider_flags,
     .decode = decode_collider_flags},
    {CRM_SHAPE_TAG, CODED(COLLIDERS, colliders.source, 8), .encode = encode_shape},
    {"collider.position", PART(COLLIDERS, colliders.source, crm_collider_source, position, 12), PLAIN},
    {"collider.density", PART(COLLIDERS, colliders.source, crm_collider_source, density, 4), PLAIN},
    {"collider.rotation", PART(COLLIDERS, colliders.placement, crm_placement, rotation, 16), PLAIN},
    {"collider.material", SPAN(COLLIDERS, colliders.material, crm_material, friction, surface_velocity, 32), PLAIN},
    {"collider.mix", SPAN(COLLIDERS, colliders.material, crm_material, friction_mix, restitution_mix, 2), PLAIN},
    {"collider.filter", WHOLE(COLLIDERS, colliders.filter, 16), PLAIN},
    {"collider.user_data", WHOLE(COLLIDERS, colliders.user_data, 8), PLAIN},

    {"joint.id", WHOLE(JOINTS, joints.ids.slots.items, 8), .encode = encode_slot},
    {"joint.flags", CODED(JOINTS, joints.flags, 4), .encode = encode_joint_flags, .decode = decode_joint_flags},
    {"joint.body_a", PART(JOINTS, joints.ends, crm_joint_edges, of[0].body, 4), PLAIN},
    {"joint.body_b", PART(JOINTS, joints.ends, crm_joint_edges, of[1].body, 4), PLAIN},
    {"joint.position_a", PART(JOINTS, joints.frames, crm_joint_frames, of[0].position, 12), PLAIN},
    {"joint.position_b", PART(JOINTS, joints.frames, crm_joint_frames, of[1].position, 12), PLAIN},
    {"joint.rotation_a", PART(JOINTS, joints.frames, crm_joint_frames, of[0].rotation, 16), PLAIN},
    {"joint.rotation_b", PART(JOINTS, joints.frames, crm_joint_frames, of[1].rotation, 16), PLAIN},
    {"joint.pin", PART(JOINTS, joints.pin, crm_position, at, 24), PLAIN},
    {"joint.break_force", WHOLE(JOINTS, joints.break_force, 4), PLAIN},
    {"joint.break_torque", WHOLE(JOINTS, joints.break_torque, 4), PLAIN},
    {"joint.user_data", WHOLE(JOINTS, joints.user_data, 8), PLAIN},
    {"joint.settings", WHOLE(JOINTS, joints.settings, 4), PLAIN},
    {"joint.kind", CODED(JOINTS, joints.flags, 1), .encode = encode_joint_kind, .decode = decode_joint_kind,
     .since = 2},
    {"joint.winding", WHOLE(JOINTS, joints.winding, 8), .since = 2},

    {"settings.axes", SETTINGS(axes[0], axes[CAROM_ANGLE], 896), PLAIN},
    {"settings.pose_axes", SETTINGS(axes[CRM_POSE_X], axes[CRM_POSE_Z], 192), .since = 2},
    {"settings.target_pose", SETTINGS(target_pose, target_pose, 16), .since = 2},
    {"settings.transmission", SETTINGS(axes[CRM_TRANSMISSION], axes[CRM_TRANSMISSION], 64), .since = 2},
    {"settings.ratio", SETTINGS(transmission.ratio, transmission.ratio, 4), .since = 2},
    {"settings.axles", SETTINGS(transmission.axes, transmission.axes, 8), .since = 2},
    {"settings.pulley_a", SETTINGS(transmission.pulleys[0][0], transmission.pulleys[0][2], 24), .since = 2},
    {"settings.pulley_b", SETTINGS(transmission.pulleys[1][0], transmission.pulleys[1][2], 24), .since = 2},

    {"fluid.id", WHOLE(FLUIDS, fluids.ids.slots.items, 8), .encode = encode_slot, .since = 2},
    {"fluid.def", WHOLE(FLUIDS, fluids.all.items, 96), .since = 2},

    {"vehicle.id", WHOLE(VEHICLES, vehicles.ids.slots.items, 8), .encode = encode_slot, .since = 2},
    {"vehicle.record", WHOLE(VEHICLES, vehicles.all.items, 280), .since = 2},
    {"wheel.id", WHOLE(WHEELS, vehicles.wheel_ids.slots.items, 8), .encode = encode_slot, .since = 2},
    {"wheel.record", WHOLE(WHEELS, vehicles.wheels.items, 224), .since = 2},
};

#define FOR_FIELDS(name) for (const field *(name) = fields; (name) < fields + sizeof fields / sizeof *fields; (name)++)

crm_column_set crm_wholly_persistent_columns(void)
{
    crm_column_set set = {{false}};
    FOR_FIELDS (f)
        if (f->table != WORLD && f->bytes == f->cell_bytes && !f->decode)
            set.has[f->member_offset / sizeof(void *)] = true;
    return set;
}

/* The address of the first element, which is past the blank row. The column must be allocated. */
static unsigned char *cells_of(const carom_world *world, const field *f)
{
    unsigned char *const member = (unsigned char *)world + f->member_offset, *cells;
    if (f->table == WORLD) return member;
    memcpy(&cells, member, sizeof cells);
    CRM_ASSERT(cells);
    return cells + f->cell_bytes + f->offset;
}

/* A memcpy of constant size is several times faster. */
static void copy_strided(unsigned char *to, size_t to_stride, const unsigned char *from, size_t from_stride,
                         size_t bytes, uint32_t count)
{
#define COPY_ALL(size) \
    for (size_t i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, size)
    switch (bytes) {
    case 2: COPY_ALL(2); break;
    case 4: COPY_ALL(4); break;
    case 12: COPY_ALL(12); break;
    case 16: COPY_ALL(16); break;
    case 24: COPY_ALL(24); break;
    case 32: COPY_ALL(32); break;
    case 48: COPY_ALL(48); break;
    default: COPY_ALL(bytes);
    }
}

static uint32_t without_blank_row(uint32_t count) { return count ? count - 1 : 0; }

void crm_save_persistent(crm_writer *writer, const carom_world *world)
{
    const uint32_t counts[TABLE_COUNT] = {
        [WORLD] = 1,
        [BODY_IDS] = without_blank_row(world->bodies.ids.slots.count),
        [BODIES] = without_blank_row(world->bodies.rows.count),
        [COLLIDERS] = without_blank_row(world->colliders.rows.count),
        [JOINTS] = without_blank_row(world->joints.rows.count),
        [JOINT_SETTINGS] = without_blank_row(world->joints.settings_pool.count),
        [FLUIDS] = without_blank_row(world->fluids.all.count),
        [VEHICLES] = without_blank_row(world->vehicles.all.count),
        [WHEELS] = without_blank_row(world->vehicles.wheels.count),
    };
    FOR_FIELDS (f) {
        const uint32_t count = counts[f->table];
        unsigned char *const elements = crm_next_elements(writer);
        const unsigned char *const cells = elements && count ? cells_of(world, f) : NULL;
        const bool is_contiguous = f->bytes == f->cell_bytes && !f->encode;
        if (cells && f->encode_row)
            for (uint32_t i = 0; i < count; i++) f->encode_row(world, i + 1, elements + (size_t)i * f->bytes);
        else if (cells && f->encode)
            for (size_t i = 0; i < count; i++) f->encode(cells + i * f->cell_bytes, elements + i * f->bytes);
        else if (cells && !is_contiguous)
            copy_strided(elements, f->bytes, cells, f->cell_bytes, f->bytes, count);
        crm_write_column(writer, f->tag, f->bytes, count, is_contiguous ? cells : NULL);
    }
}

/* Requiring every column first keeps a small forged snapshot from causing a huge allocation. */
static bool read_counts(const crm_reader *reader, uint32_t counts[TABLE_COUNT])
{
    bool is_reported[TABLE_COUNT] = {[WORLD] = true};
    counts[WORLD] = 1;
    uint32_t column = 0;
    FOR_FIELDS (f) {
        if (f->since > reader->header.format) continue;
        if (!crm_find_column(reader, f->tag, f->bytes, &column)) return false;
        const uint32_t count = crm_heading_of(reader, column).count;
        if (is_reported[f->table] && count != counts[f->table])
            return crm_refuse(reader->call, "%s has %u elements, not %u", f->tag, count, counts[f->table]);
        if (count > CAROM_MAX_COUNT) return crm_refuse(reader->call, "%s passes CAROM_MAX_COUNT", f->tag);
        is_reported[f->table] = true;
        counts[f->table] = count;
    }
    return true;
}

/* Row 0 is kept, or made blank if there was none. */
static bool resize_store(const carom_allocator *allocator, crm_rows *rows, const size_t *sizes, uint32_t count)
{
    rows->count = min_u32(rows->count, 1);
    if (!crm_rows_reserve(allocator, rows, sizes, (size_t)count + 1)) return false;
    if (rows->count == 0) crm_rows_clear(rows, sizes, 0, 1);
    rows->count = count + 1;
    return true;
}

#define RESIZE_ARRAY(allocator, array, length)                                  \
    ((array)->count = 0, CRM_RESERVE(allocator, array, (size_t)(length) + 1) && \
                             CRM_EXTEND_WITH_ZEROS(allocator, array, 1) && ((array)->count += (length)) > 0)

bool crm_size_for_persistent(const crm_reader *reader, carom_world *world)
{
    static const size_t body_sizes[] = {CRM_BODY_COLUMNS(CRM_COLUMN_SIZE) 0},
                        collider_sizes[] = {CRM_COLLIDER_COLUMNS(CRM_COLUMN_SIZE) 0},
                        joint_sizes[] = {CRM_JOINT_COLUMNS(CRM_COLUMN_SIZE) 0};
    const carom_allocator *const allocator = &world->allocator;
    uint32_t counts[TABLE_COUNT] = {0};
    if (!read_counts(reader, counts)) return false;
    if (resize_store(allocator, &world->bodies.rows, body_sizes, counts[BODIES]) &&
        resize_store(allocator, &world->colliders.rows, collider_sizes, counts[COLLIDERS]) &&
        resize_store(allocator, &world->joints.rows, joint_sizes, counts[JOINTS]) &&
        RESIZE_ARRAY(allocator, &world->bodies.ids.slots, counts[BODY_IDS]) &&
        RESIZE_ARRAY(allocator, &world->colliders.ids.slots, counts[COLLIDERS]) &&
        RESIZE_ARRAY(allocator, &world->joints.ids.slots, counts[JOINTS]) &&
        RESIZE_ARRAY(allocator, &world->joints.settings_pool, counts[JOINT_SETTINGS]) &&
        RESIZE_ARRAY(allocator, &world->fluids.all, counts[FLUIDS]) &&
        RESIZE_ARRAY(allocator, &world->fluids.ids.slots, counts[FLUIDS]) &&
        RESIZE_ARRAY(allocator, &world->vehicles.all, counts[VEHICLES]) &&
        RESIZE_ARRAY(allocator, &world->vehicles.ids.slots, counts[VEHICLES]) &&
        RESIZE_ARRAY(allocator, &world->vehicles.wheels, counts[WHEELS]) &&
        RESIZE_ARRAY(allocator, &world->vehicles.wheel_ids.slots, counts[WHEELS]))
        return true;
    crm_fail_memory(reader->call);
    return false;
}

bool crm_load_persistent(crm_reader *reader, carom_world *world)
{
    /* No cache covers the settings' padding, or their columns that the format lacks. */
    memset(world->joints.settings_pool.items, 0, world->joints.settings_pool.count * sizeof(crm_joint_settings));
    uint32_t column = 0;
    FOR_FIELDS (f) {
        if (f->encode == encode_shape || f->since > reader->header.format) continue;
        if (!crm_find_column(reader, f->tag, f->bytes, &column)) return false;
        const uint32_t count = crm_heading_of(reader, column).count;
        const unsigned char *const elements = crm_elements_of(reader, column);
        unsigned char *const cells = cells_of(world, f);
        const bool is_contiguous = f->bytes == f->cell_bytes && !f->decode;
        if (!crm_read_column(reader, column, is_contiguous ? cells : NULL)) return false;
        if (!is_contiguous && !f->decode) copy_strided(cells, f->cell_bytes, elements, f->bytes, f->bytes, count);
        for (size_t i = 0; f->decode && i < count; i++)
            if (!f->decode(cells + i * f->cell_bytes, elements + i * f->bytes))
                return crm_refuse(reader->call, "%s[%zu] is out of range", f->tag, i);
    }
    return true;
}
