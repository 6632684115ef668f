/* Reading and writing a system's crm_joint_node records, one per lane.
 *
 * In a system of instances, a bundle's records are always the same one of each mechanism. They are then stored as a
 * block of wide values, in the record's order, and nothing needs transposing. */
#ifndef CAROM_SOLVER_JOINTS_NODES_H
#define CAROM_SOLVER_JOINTS_NODES_H

#include "body/wide_body.h"
#include "solver/joints/system.h"

typedef struct wide_nodes {
    char *array;
    const wide_index *offsets;
    bool is_block;
} wide_nodes;

WIDE_INLINE wide_nodes nodes_at(const crm_joint_system *system, const wide_index *offsets)
{
    return (wide_nodes){system->nodes, offsets, system->has_instances};
}

/* For code that never sees instances, since its mechanisms have loops. */
WIDE_INLINE wide_nodes ordinary(wide_nodes nodes)
{
    CRM_ASSERT(!nodes.is_block);
    nodes.is_block = false;
    return nodes;
}

WIDE_INLINE char *record_of(wide_nodes nodes, size_t lane) { return nodes.array + nodes.offsets->of[lane]; }

WIDE_INLINE wide_records records_of(wide_nodes nodes)
{
    wide_records records;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) records.at[lane] = record_of(nodes, lane);
    return records;
}

/* The block's values, from the float that is at this offset in a record. */
WIDE_INLINE wide *block_of(wide_nodes nodes, size_t offset)
{
    return (wide *)record_of(nodes, 0) + offset / sizeof(float);
}

WIDE_INLINE wide_vec3 vec3_at(const wide *values) { return (wide_vec3){values[0], values[1], values[2]}; }
WIDE_INLINE wide_quad quad_at(const wide *values) { return (wide_quad){values[0], values[1], values[2], values[3]}; }

WIDE_INLINE void set_vec3(wide *values, wide_vec3 a)
{
    values[0] = a.x;
    values[1] = a.y;
    values[2] = a.z;
}

WIDE_INLINE void set_quad(wide *values, wide_quad quad)
{
    set_vec3(values, wide_xyz(quad));
    values[3] = quad.w;
}

/* `count` quads, from that offset on. */
WIDE_INLINE void read_quads(wide_nodes nodes, size_t offset, size_t count, wide_quad *quads)
{
    if (nodes.is_block) {
        WIDE_UNROLL
        for (size_t i = 0; i < count; i++) quads[i] = quad_at(block_of(nodes, offset) + 4 * i);
        return;
    }
    const wide_records records = records_of(nodes);
    WIDE_UNROLL
    for (size_t i = 0; i < count; i++) quads[i] = wide_read(records, offset + i * 4 * sizeof(float));
}

WIDE_INLINE void write_quads(wide_nodes nodes, size_t offset, size_t count, const wide_quad *quads)
{
    if (nodes.is_block) {
        wide *const values = block_of(nodes, offset);
        WIDE_UNROLL
        for (size_t i = 0; i < count; i++) set_quad(values + 4 * i, quads[i]);
        return;
    }
    const wide_records records = records_of(nodes);
    WIDE_UNROLL
    for (size_t i = 0; i < count; i++) wide_write(records, offset + i * 4 * sizeof(float), quads[i]);
}

/* nodes.c: between records and an array of wide values. */
void WIDE_NAME(crm_gather_quads)(const char *array, const wide_index *offsets, size_t count, wide *values);
void WIDE_NAME(crm_scatter_quads)(char *array, const wide_index *offsets, size_t count, const wide *values);

/* For more values than the registers hold. A block is used where it is, and other records go through `scratch`. */
WIDE_INLINE void *room_for_quads(wide_nodes nodes, size_t offset, void *scratch)
{
    return nodes.is_block ? block_of(nodes, offset) : scratch;
}

WIDE_INLINE void *open_quads(wide_nodes nodes, size_t offset, size_t count, void *scratch)
{
    if (!nodes.is_block) WIDE_NAME(crm_gather_quads)(nodes.array + offset, nodes.offsets, count, scratch);
    return room_for_quads(nodes, offset, scratch);
}

/* Writes back what one of those two returned. */
WIDE_INLINE void close_quads(wide_nodes nodes, size_t offset, size_t count, const void *values)
{
    if (!nodes.is_block) WIDE_NAME(crm_scatter_quads)(nodes.array + offset, nodes.offsets, count, values);
}

WIDE_INLINE wide_quad quad_sum(wide_quad a, wide_quad b)
{
    return wide_quad_of(wide_vec3_add(wide_xyz(a), wide_xyz(b)), wide_add(a.w, b.w));
}

/* Leaves out the lanes whose bits are set, which a block never has. */
WIDE_INLINE void add_quads(wide_nodes nodes, uint32_t skipped, size_t offset, size_t count, const wide_quad *quads)
{
    if (nodes.is_block) {
        wide *const values = block_of(nodes, offset);
        WIDE_UNROLL
        for (size_t i = 0; i < count; i++) set_quad(values + 4 * i, quad_sum(quad_at(values + 4 * i), quads[i]));
        return;
    }
    crm_joint_node sink;
    wide_records records = records_of(nodes);
    if (skipped) {
        memset((char *)&sink + offset, 0, count * 4 * sizeof(float));
        records = wide_records_only(records, ~skipped, &sink);
    }
    WIDE_UNROLL
    for (size_t i = 0, at = offset; i < count; i++, at += 4 * sizeof(float))
        wide_write(records, at, quad_sum(wide_read(records, at), quads[i]));
}

WIDE_INLINE wide_motion read_motion_at(wide_nodes nodes, size_t offset)
{
    wide_quad quads[2];
    read_quads(nodes, offset, 2, quads);
    return (wide_motion){wide_xyz(quads[0]), wide_xyz(quads[1])};
}

/* The quads' fourth floats are left undefined. */
WIDE_INLINE void write_motion_at(wide_nodes nodes, size_t offset, wide_motion motion)
{
    if (nodes.is_block) {
        wide *const values = block_of(nodes, offset);
        set_vec3(values, motion.linear);
        set_vec3(values + 4, motion.angular);
    } else {
        write_quads(
            nodes, offset, 2,
            (const wide_quad[]){wide_quad_of(motion.linear, wide_zero()), wide_quad_of(motion.angular, wide_zero())});
    }
}

/* Zeros need no transposing. */
WIDE_INLINE void clear_quads(wide_nodes nodes, size_t offset, size_t count)
{
    if (nodes.is_block) {
        wide *const values = block_of(nodes, offset);
        WIDE_UNROLL
        for (size_t i = 0; i < count; i++) set_quad(values + 4 * i, wide_quad_of(wide_vec3_zero(), wide_zero()));
        return;
    }
    const wide_records records = records_of(nodes);
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) memset(records.at[lane] + offset, 0, count * 4 * sizeof(float));
}

#endif
