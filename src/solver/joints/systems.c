/* Numbering a system's nodes, sorting its joints into bundles, and allotting its memory. */
#include "solver/joints/systems.h"

#include "core/counting_sort.h"

/* Beyond this much in all systems, their kernels prefetch. */
enum { CACHED_BYTES = 512 * 1024 };

#define WORD_OF(field) (offsetof(crm_joint_lane, field) / sizeof(uint32_t))

void crm_systems_free(crm_joint_systems *systems)
{
    const carom_allocator *const allocator = systems->allocator;
    CRM_FREE(allocator, &systems->all);
    CRM_FREE(allocator, &systems->slots);
    CRM_FREE(allocator, &systems->lanes);
    CRM_FREE(allocator, &systems->bundles);
    CRM_FREE(allocator, &systems->cores);
    CRM_FREE(allocator, &systems->core_joints);
    CRM_FREE(allocator, &systems->strips);
    CRM_FREE(allocator, &systems->lines);
    CRM_FREE(allocator, &systems->lent);
    CRM_FREE(allocator, &systems->layouts);
    CRM_FREE(allocator, &systems->stages);
    CRM_FREE(allocator, &systems->keys);
    CRM_FREE(allocator, &systems->key_ends);
    CRM_FREE(allocator, &systems->by_layout);
    CRM_FREE(allocator, &systems->sorted);
}

void crm_systems_use_backend(crm_joint_systems *systems, carom_backend backend)
{
    systems->kernels = crm_joint_kernels_for(backend);
    systems->lane_count = carom_backend_lanes(backend);
    crm_systems_clear(systems);
}

void crm_systems_clear(crm_joint_systems *systems)
{
    systems->all.count = systems->slots.count = systems->lanes.count = systems->bundles.count = 0;
    systems->cores.count = systems->core_joints.count = systems->strips.count = systems->lines.count = 0;
    systems->lent_work_lines = systems->lent_node_lines = 0;
}

/* One system in the making. It is written past the ends of the arrays, whose counts change once it is whole. */
typedef struct builder {
    crm_joint_systems *in;
    const crm_mechanisms *mechanisms;
    const uint32_t *list;
    crm_system_entry entry;
    uint32_t tree_count, tree_stages, stage_count;
    bool may_be_taut;        /* see crm_start_correction */
    crm_bundle_size bundles; /* of all so far */
    size_t kept_lines, work_lines, node_lines;
} builder;

static const crm_mechanism *mechanism_at(const builder *build, uint32_t index)
{
    return &build->mechanisms->all.items[build->list[index]];
}

static uint32_t allot_lines(size_t *line_count, size_t bytes)
{
    const size_t first = *line_count;
    *line_count += (bytes + sizeof(crm_cache_line) - 1) / sizeof(crm_cache_line);
    return (uint32_t)first;
}

static bool may_be_redundant(const crm_mechanism *mechanism)
{
    return mechanism->tree_count < mechanism->joint_count || mechanism->anchor_count > 1;
}

static void count_items(builder *build)
{
    crm_system_entry *const entry = &build->entry;
    uint32_t colours = 0;
    for (uint32_t i = 0; i < entry->mechanism_count; i++) {
        const crm_mechanism *const mechanism = mechanism_at(build, i);
        CRM_ASSERT(!mechanism->is_iterated || entry->mechanism_count == 1);
        entry->body_count += mechanism->body_count;
        entry->anchor_count += mechanism->anchor_count;
        entry->joint_count += mechanism->joint_count;
        entry->core_count += mechanism->core_rows > 0;
        entry->strip_count += mechanism->strip_count;
        build->tree_count += mechanism->tree_count;
        build->tree_stages = max_u32(build->tree_stages, mechanism->tree_stages);
        build->may_be_taut |= may_be_redundant(mechanism);
        colours = max_u32(colours, mechanism->core_colours);
    }
    if (entry->has_instances) { /* idle lanes have nodes of their own */
        entry->body_count = mechanism_at(build, 0)->body_count * build->in->lane_count;
        entry->anchor_count = mechanism_at(build, 0)->anchor_count * build->in->lane_count;
        build->tree_count = mechanism_at(build, 0)->tree_count * build->in->lane_count;
    }
    build->stage_count = build->tree_stages + colours;
}

static bool reserve_lists(const builder *build)
{
    crm_joint_systems *const in = build->in;
    const carom_allocator *const allocator = in->allocator;
    const crm_system_entry *const entry = &build->entry;
    const size_t count = entry->joint_count;
    return CRM_RESERVE(allocator, &in->all, in->all.count + 1) &&
           CRM_RESERVE(allocator, &in->slots,
                       in->slots.count + 2 * ((size_t)entry->body_count + entry->anchor_count)) &&
           CRM_RESERVE(allocator, &in->cores, (size_t)in->cores.count + entry->core_count) &&
           CRM_RESERVE(allocator, &in->core_joints,
                       in->core_joints.count + (entry->core_count ? count - build->tree_count : 0)) &&
           CRM_RESERVE(allocator, &in->strips, (size_t)in->strips.count + entry->strip_count + 1) &&
           CRM_RESERVE(allocator, &in->layouts, count) && CRM_RESERVE(allocator, &in->stages, count) &&
           CRM_RESERVE(allocator, &in->keys, count) && CRM_RESERVE(allocator, &in->by_layout, count) &&
           CRM_RESERVE(allocator, &in->sorted, count) &&
           CRM_RESERVE(allocator, &in->key_ends, max_u32(build->stage_count, in->scene->joints->layouts.count));
}

/* Where a mechanism's bodies, anchors and eliminated joints start among the system's nodes, and how far apart they are.
 */
typedef struct node_bases {
    uint32_t body, anchor, joint, stride;
} node_bases;

static uint32_t system_node(const crm_mechanism *mechanism, node_bases base, uint32_t node)
{
    if (node < mechanism->body_count) return base.body + node * base.stride;
    node -= mechanism->body_count;
    return node < mechanism->anchor_count ? base.anchor + node * base.stride
                                          : base.joint + (node - mechanism->anchor_count) * base.stride;
}

static uint32_t offset_of_node(const builder *build, uint32_t node)
{
    const uint32_t links = min_u32(node, build->entry.body_count + build->entry.anchor_count);
    return links * crm_link_bytes(build->entry.is_iterated) + (node - links) * CRM_FOLDED_NODE_BYTES;
}

static uint32_t *lanes_of(const builder *build) { return build->in->lanes.items + build->in->lanes.count; }

/* Writes the mechanism's joints to the lanes that are listed, and its bodies and anchors to `slots`. */
static void number_mechanism(const builder *build, uint32_t index, node_bases base, const uint32_t *lanes)
{
    const crm_joint_systems *const in = build->in;
    const crm_mechanism *const mechanism = mechanism_at(build, index);
    uint32_t *const slots = in->slots.items + in->slots.count;
    uint32_t *const mechanism_of = slots + build->entry.body_count + build->entry.anchor_count;
    const uint32_t flags = may_be_redundant(mechanism) ? CRM_MAY_BE_REDUNDANT : 0u;
    const size_t width = in->lane_count;
    for (uint32_t i = 0; i < mechanism->joint_count; i++) {
        const crm_mechanism_joint *const joint = &build->mechanisms->joints.items[mechanism->first_joint + i];
        crm_joint_lane lane = {.joint = joint->joint,
                               .output = offset_of_node(build, base.joint + i * base.stride),
                               .mechanism = index,
                               .flags = flags | (joint->b_is_child ? CRM_B_IS_CHILD : 0u) |
                                        (i + 1 == mechanism->joint_count ? CRM_IS_ROOT : 0u)};
        for (size_t side = 0; side < 2; side++) {
            const uint32_t node = system_node(mechanism, base, joint->bodies[side]);
            lane.bodies[side] = offset_of_node(build, node);
            lane.inputs[side] = offset_of_node(build, system_node(mechanism, base, joint->inputs[side]));
            if (joint->inputs[side] < mechanism->body_count + mechanism->anchor_count)
                lane.flags |= side ? CRM_PARENT_IS_LONE : CRM_CHILD_IS_LONE;
            mechanism_of[node] = index;
            lane.slots[side] = slots[node] = in->scene->joints->ends[joint->joint].of[side].body;
        }
        uint32_t *const words = lanes_of(build) + crm_first_word_of_lane(lanes[i], width);
        for (size_t word = 0; word < CRM_LANE_WORDS; word++)
            memcpy(&words[word * width], (const char *)&lane + word * sizeof *words, sizeof *words);
    }
}

static node_bases first_bases(const builder *build, uint32_t stride)
{
    return (node_bases){0, build->entry.body_count, build->entry.body_count + build->entry.anchor_count, stride};
}

/* Fills `slots`, and the lanes that `keys` lists. */
static void number_nodes(const builder *build)
{
    node_bases base = first_bases(build, 1);
    for (uint32_t index = 0, count = 0; index < build->entry.mechanism_count; index++) {
        const crm_mechanism *const mechanism = mechanism_at(build, index);
        number_mechanism(build, index, base, build->in->keys.items + count);
        count += mechanism->joint_count;
        base = (node_bases){base.body + mechanism->body_count, base.anchor + mechanism->anchor_count,
                            base.joint + mechanism->tree_count, 1};
    }
}

static size_t lane_words(const builder *build)
{
    return (size_t)build->entry.bundle_count * build->in->lane_count * CRM_LANE_WORDS;
}

static bool add_bundle(builder *build, uint32_t layout)
{
    crm_joint_systems *const in = build->in;
    crm_bundle_entry bundle =
        in->kernels->place_bundle(&in->scene->joints->layouts.items[layout], build->entry.is_iterated, &build->bundles);
    bundle.layout = layout;
    build->entry.bundle_count++;
    return build->bundles.kept <= INT32_MAX && build->bundles.work <= INT32_MAX &&
           CRM_PUSH(in->allocator, &in->bundles, bundle) &&
           CRM_RESERVE(in->allocator, &in->lanes, in->lanes.count + lane_words(build));
}

/* Fills the lane of an instance from lane 0, which has the same joints between the same nodes. A block is found by lane
 * 0 alone. */
static void number_instance(const builder *build, uint32_t lane)
{
    const crm_joint_systems *const in = build->in;
    const uint32_t index = min_u32(lane, build->entry.mechanism_count - 1), width = in->lane_count;
    const crm_mechanism *const mechanism = mechanism_at(build, index);
    uint32_t *const slots = in->slots.items + in->slots.count;
    uint32_t *const mechanism_of = slots + build->entry.body_count + build->entry.anchor_count;
    uint32_t *words = lanes_of(build);
    for (uint32_t i = 0; i < mechanism->joint_count; i++, words += CRM_LANE_WORDS * width) {
        const crm_mechanism_joint *const joint = &build->mechanisms->joints.items[mechanism->first_joint + i];
        for (size_t word = 0; word < WORD_OF(mechanism); word++) words[word * width + lane] = words[word * width];
        words[WORD_OF(mechanism) * width + lane] = index;
        words[WORD_OF(joint) * width + lane] = joint->joint;
        words[WORD_OF(flags) * width + lane] = words[WORD_OF(flags) * width];
        for (size_t side = 0; side < 2; side++) {
            const uint32_t node = joint->bodies[side] * width + lane;
            mechanism_of[node] = index;
            words[(WORD_OF(bodies) + side) * width + lane] += lane * (uint32_t)sizeof(crm_joint_node);
            words[(WORD_OF(slots) + side) * width + lane] = slots[node] =
                in->scene->joints->ends[joint->joint].of[side].body;
        }
    }
}

/* A bundle for each joint of the mechanism, in its order of elimination. */
static bool bundle_instances(builder *build)
{
    crm_joint_systems *const in = build->in;
    const uint32_t width = in->lane_count, count = mechanism_at(build, 0)->joint_count;
    const crm_mechanism_joint *const joints = build->mechanisms->joints.items + mechanism_at(build, 0)->first_joint;
    for (uint32_t i = 0; i < count; i++)
        if (!add_bundle(build, in->scene->joints->layout[joints[i].joint])) return false;
    for (uint32_t i = 0; i < count; i++) in->keys.items[i] = i * width;
    number_mechanism(build, 0, first_bases(build, width), in->keys.items);
    for (uint32_t lane = 1; lane < width; lane++) number_instance(build, lane);
    build->entry.tree_bundle_count = count;
    return true;
}

/* A radix sort, by stage and then by layout. */
static void sort_joints(const builder *build)
{
    const crm_joint_systems *const in = build->in;
    const crm_joints *const joints = in->scene->joints;
    uint32_t count = 0;
    for (uint32_t index = 0; index < build->entry.mechanism_count; index++) {
        const crm_mechanism *const mechanism = mechanism_at(build, index);
        for (uint32_t i = 0; i < mechanism->joint_count; i++, count++) {
            const crm_mechanism_joint *const joint = &build->mechanisms->joints.items[mechanism->first_joint + i];
            in->stages.items[count] = joint->stage + (i < mechanism->tree_count ? 0 : build->tree_stages);
            in->layouts.items[count] = joints->layout[joint->joint];
        }
    }
    crm_counting_sort(in->layouts.items, NULL, count, joints->layouts.count, in->key_ends.items, in->by_layout.items);
    for (uint32_t i = 0; i < count; i++) in->keys.items[i] = in->stages.items[in->by_layout.items[i]];
    crm_counting_sort(in->keys.items, in->by_layout.items, count, build->stage_count, in->key_ends.items,
                      in->sorted.items);
}

/* `filled` is by bundle: how many of its lanes have a joint. */
static void fill_idle_lanes(const builder *build, const uint32_t *filled)
{
    const uint32_t width = build->in->lane_count;
    uint32_t *field = lanes_of(build);
    for (uint32_t bundle = 0; bundle < build->entry.bundle_count; bundle++)
        for (size_t word = 0; word < CRM_LANE_WORDS; word++, field += width)
            for (uint32_t lane = filled[bundle]; lane < width; lane++) field[lane] = field[filled[bundle] - 1];
}

/* Leaves each joint's lane in `keys`. */
static bool bundle_by_stage(builder *build)
{
    sort_joints(build);
    const crm_joint_systems *const in = build->in;
    crm_system_entry *const entry = &build->entry;
    const uint32_t *const sorted = in->sorted.items, width = in->lane_count;
    uint32_t *const filled = in->by_layout.items;
    for (uint32_t next = 0, bundle = 0; next < entry->joint_count; bundle++) {
        const uint32_t stage = in->stages.items[sorted[next]], layout = in->layouts.items[sorted[next]];
        if (!add_bundle(build, layout)) return false;
        uint32_t lane = 0;
        while (lane < width && next < entry->joint_count && in->stages.items[sorted[next]] == stage &&
               in->layouts.items[sorted[next]] == layout)
            in->keys.items[sorted[next++]] = bundle * width + lane++;
        filled[bundle] = lane;
        entry->tree_bundle_count += stage < build->tree_stages;
    }
    number_nodes(build);
    fill_idle_lanes(build, filled);
    return true;
}

/* Returns how many joints the cores have. */
static uint32_t list_cores(builder *build)
{
    const crm_joint_systems *const in = build->in;
    crm_core *core = in->cores.items + in->cores.count;
    uint32_t count = 0;
    for (uint32_t index = 0, first = 0; index < build->entry.mechanism_count; index++) {
        const crm_mechanism *const mechanism = mechanism_at(build, index);
        const uint32_t joint_count = mechanism->joint_count - mechanism->tree_count;
        first += mechanism->joint_count;
        if (mechanism->core_rows == 0) continue;
        const crm_mechanism_joint *const from =
            build->mechanisms->joints.items + mechanism->first_joint + mechanism->tree_count;
        crm_core_joint *const to = in->core_joints.items + in->core_joints.count + count;
        for (uint32_t i = 0, row = 0; i < joint_count; i++) {
            to[i] = (crm_core_joint){.lane = in->keys.items[first - joint_count + i], .first_row = row};
            row += crm_layout_of(in->scene->joints, from[i].joint)->row_count;
        }
        for (uint32_t i = 0; i < joint_count; i++)
            to[i].end_row = from[i].band_end < joint_count ? to[from[i].band_end].first_row : mechanism->core_rows;
        const size_t bytes = in->kernels->core_bytes(mechanism->core_rows, mechanism->band_size);
        *core++ = (crm_core){index, count, joint_count, mechanism->core_rows, allot_lines(&build->work_lines, bytes)};
        count += joint_count;
    }
    return count;
}

static void list_strips(const builder *build)
{
    crm_joint_systems *const in = build->in;
    const crm_mechanism_strip *const from = build->mechanisms->strips.items + mechanism_at(build, 0)->first_strip;
    crm_strip *const to = in->strips.items + in->strips.count;
    to[0] = (crm_strip){0};
    for (uint32_t i = 0; i < build->entry.strip_count; i++) {
        const uint32_t joints = from[i].end_stage ? in->key_ends.items[from[i].end_stage - 1] : 0;
        to[i + 1] = (crm_strip){from[i].end_body,
                                joints ? in->keys.items[in->sorted.items[joints - 1]] / in->lane_count + 1 : 0};
    }
    in->strips.count += build->entry.strip_count + 1;
}

/* Once the bundles and cores have their lines. */
static void allot_rest(builder *build, size_t node_bytes)
{
    crm_system_entry *const entry = &build->entry;
    const size_t link_bundles = crm_chunk_count(entry->body_count, build->in->lane_count);
    const crm_bundle_size size = build->in->kernels->link_bundle_size;
    allot_lines(&build->node_lines, node_bytes);
    entry->revised_line = allot_lines(&build->node_lines, entry->mechanism_count * sizeof(uint32_t));
    entry->spare_line = (uint32_t)build->node_lines;
    if (!entry->is_iterated && build->may_be_taut) build->node_lines += build->work_lines;
    entry->kept_links_line = allot_lines(&build->kept_lines, link_bundles * size.kept);
    entry->link_work_line = allot_lines(&build->work_lines, link_bundles * size.work);
}

static bool place_own(builder *build)
{
    crm_joint_systems *const in = build->in;
    const size_t work = in->lines.count + build->kept_lines, nodes = work + build->work_lines;
    if (!CRM_RESERVE(in->allocator, &in->lines, nodes + build->node_lines)) return false;
    build->entry.work_line = (uint32_t)work;
    build->entry.node_line = (uint32_t)nodes;
    in->lines.count = (uint32_t)(nodes + build->node_lines);
    return true;
}

static bool place_borrowed(builder *build, uint32_t *borrowed)
{
    crm_joint_systems *const in = build->in;
    const uint64_t end = *borrowed + build->work_lines;
    const uint64_t work = end > in->lent_work_lines ? end : in->lent_work_lines;
    const uint64_t nodes = build->node_lines > in->lent_node_lines ? build->node_lines : in->lent_node_lines;
    const uint64_t lent = in->worker_count * (work + nodes);
    if (!(lent <= INT32_MAX && CRM_RESERVE(in->allocator, &in->lent, lent) &&
          CRM_RESERVE(in->allocator, &in->lines, in->lines.count + build->kept_lines)))
        return false;
    build->entry.work_line = *borrowed;
    *borrowed = (uint32_t)end;
    in->lent_work_lines = (uint32_t)work;
    in->lent_node_lines = (uint32_t)nodes;
    in->lines.count += (uint32_t)build->kept_lines;
    return true;
}

static bool build_system(builder *build, uint32_t *borrowed)
{
    crm_joint_systems *const in = build->in;
    crm_system_entry *const entry = &build->entry;
    count_items(build);
    const size_t link_count = (size_t)entry->body_count + entry->anchor_count;
    const uint64_t node_bytes = (uint64_t)link_count * crm_link_bytes(entry->is_iterated) +
                                (uint64_t)build->tree_count * CRM_FOLDED_NODE_BYTES +
                                in->lane_count * offsetof(crm_joint_node, motion);
    if (!(node_bytes <= INT32_MAX && reserve_lists(build) &&
          (entry->has_instances ? bundle_instances(build) : bundle_by_stage(build))))
        return false;
    allot_lines(&build->kept_lines, build->bundles.kept);
    allot_lines(&build->work_lines, build->bundles.work);
    const uint32_t core_joint_count = entry->core_count ? list_cores(build) : 0;
    allot_rest(build, (size_t)node_bytes);
    if (!(borrowed ? place_borrowed(build, borrowed) : place_own(build))) return false;

    if (entry->is_iterated) list_strips(build);
    in->lanes.count += (uint32_t)lane_words(build);
    in->slots.count += 2 * (uint32_t)link_count;
    in->cores.count += entry->core_count;
    in->core_joints.count += core_joint_count;
    in->all.items[in->all.count++] = *entry;
    return true;
}

static bool are_instances(const crm_joint_systems *systems, const crm_mechanisms *mechanisms, const uint32_t *list,
                          uint32_t count)
{
    const crm_mechanism *const all = mechanisms->all.items;
    if (count > systems->lane_count || !crm_instances_fill_lanes(systems, count) ||
        all[list[0]].tree_count < all[list[0]].joint_count)
        return false;
    for (uint32_t i = 1; i < count; i++)
        if (all[list[i]].prototype != all[list[0]].prototype) return false;
    return true;
}

bool crm_systems_add(crm_joint_systems *systems, const crm_mechanisms *mechanisms, const uint32_t *list, uint32_t count,
                     uint32_t *borrowed)
{
    CRM_ASSERT(count > 0 && !(borrowed && mechanisms->all.items[list[0]].is_iterated));
    builder build = {.in = systems,
                     .mechanisms = mechanisms,
                     .list = list,
                     .entry = {.mechanism_count = count,
                               .first_slot = systems->slots.count,
                               .first_bundle = systems->bundles.count,
                               .first_core = systems->cores.count,
                               .first_core_joint = systems->core_joints.count,
                               .first_strip = systems->strips.count,
                               .kept_line = systems->lines.count,
                               .is_iterated = mechanisms->all.items[list[0]].is_iterated,
                               .has_instances = are_instances(systems, mechanisms, list, count),
                               .borrows = borrowed != NULL}};
    if (build_system(&build, borrowed)) return true;
    systems->bundles.count = build.entry.first_bundle;
    return false;
}

crm_joint_system crm_system_at(const crm_joint_systems *systems, uint32_t index, crm_substep substep, uint32_t worker)
{
    CRM_ASSERT(index < systems->all.count);
    const crm_system_entry *const entry = &systems->all.items[index];
    CRM_ASSERT(!entry->borrows || worker < systems->worker_count);
    crm_cache_line *const lines = systems->lines.items;
    crm_cache_line *const scratch =
        entry->borrows ? systems->lent.items + (size_t)worker * (systems->lent_work_lines + systems->lent_node_lines)
                       : lines;
    crm_cache_line *const kept = lines + entry->kept_line, *const work = scratch + entry->work_line;
    crm_cache_line *const nodes = scratch + (entry->borrows ? systems->lent_work_lines : entry->node_line);
    return (crm_joint_system){
        .scene = systems->scene,
        .substep = substep,
        .first_drift = entry->is_iterated ? 0 : 0.5f * substep.h,
        .is_iterated = entry->is_iterated,
        .has_instances = entry->has_instances,
        .is_cold = systems->lines.count > CACHED_BYTES / sizeof *lines,
        .mechanism_count = entry->mechanism_count,
        .body_count = entry->body_count,
        .anchor_count = entry->anchor_count,
        .bundle_count = entry->bundle_count,
        .tree_bundle_count = entry->tree_bundle_count,
        .core_count = entry->core_count,
        .strip_count = entry->strip_count,
        .strip_bundles = entry->is_iterated ? crm_chunk_count(entry->bundle_count, entry->strip_count) : 0,
        .strip_bodies = entry->is_iterated ? crm_chunk_count(entry->body_count, entry->strip_count) : 0,
        .strips = entry->is_iterated ? systems->strips.items + entry->first_strip : NULL,
        .slots = systems->slots.items + entry->first_slot,
        .mechanism_of = systems->slots.items + entry->first_slot + entry->body_count + entry->anchor_count,
        .lanes = systems->lanes.items + (size_t)entry->first_bundle * systems->lane_count * CRM_LANE_WORDS,
        .bundles = systems->bundles.items + entry->first_bundle,
        .cores = entry->core_count ? systems->cores.items + entry->first_core : NULL,
        .core_joints = entry->core_count ? systems->core_joints.items + entry->first_core_joint : NULL,
        .kept = (char *)kept,
        .work = (char *)work,
        .factors = (char *)work,
        .spare = (char *)(nodes + entry->spare_line),
        .kept_links = kept + entry->kept_links_line,
        .link_work = work + entry->link_work_line,
        .nodes = (char *)nodes,
        .revised_in = (uint32_t *)(nodes + entry->revised_line),
    };
}
