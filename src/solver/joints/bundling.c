/* Numbering a system's nodes, and sorting its joints into bundles. */
#include "core/counting_sort.h"
#include "solver/joints/builder.h"

#define WORD_OF(field) (offsetof(crm_joint_lane, field) / sizeof(uint32_t))

/* Where a mechanism's bodies, anchors and eliminated joints start among the system's nodes, and their spacing. */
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

static crm_bundle_entry *bundle_entry(const builder *build, uint32_t index)
{
    return &build->in->bundles.items[build->entry.first_bundle + index];
}

static bool list_bundle(builder *build, crm_bundle_entry bundle)
{
    crm_joint_systems *const in = build->in;
    build->entry.bundle_count++;
    return CRM_PUSH(in->allocator, &in->bundles, bundle) &&
           CRM_RESERVE(in->allocator, &in->lanes, in->lanes.count + lane_words(build));
}

static bool add_bundle(builder *build, uint32_t layout)
{
    const crm_joint_systems *const in = build->in;
    crm_bundle_entry bundle =
        in->kernels->place_bundle(&in->scene->joints->layouts.items[layout], build->entry.is_iterated, &build->bundles);
    bundle.layout = layout;
    return build->bundles.kept <= INT32_MAX && build->bundles.work <= INT32_MAX && list_bundle(build, bundle);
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

/* `filled` is by bundle: how many of its lanes have a joint, or for a repeat the bundle that it repeats. */
static void fill_idle_lanes(const builder *build, const uint32_t *filled)
{
    const size_t width = build->in->lane_count, words = CRM_LANE_WORDS * width;
    for (uint32_t bundle = 0; bundle < build->entry.bundle_count; bundle++) {
        uint32_t *field = lanes_of(build) + bundle * words;
        if (bundle_entry(build, bundle)->is_repeat) {
            memcpy(field, lanes_of(build) + filled[bundle] * words, words * sizeof *field);
            continue;
        }
        for (size_t word = 0; word < CRM_LANE_WORDS; word++, field += width)
            for (uint32_t lane = filled[bundle]; lane < width; lane++) field[lane] = field[filled[bundle] - 1];
    }
}

/* Lists a bundle again, for `count` joints that follow its first `filled`. */
static bool repeat_bundle(builder *build, uint32_t host, uint32_t filled, uint32_t count)
{
    crm_bundle_entry repeat = *bundle_entry(build, host);
    bundle_entry(build, host)->other_lanes |= (uint8_t)(0xFFu << filled);
    repeat.is_repeat = true;
    repeat.other_lanes = (uint8_t) ~(((1u << count) - 1) << filled);
    return list_bundle(build, repeat);
}

/* How many of the sorted joints, from that one on, can share a bundle. */
static uint32_t count_alike(const builder *build, uint32_t first)
{
    const crm_joint_systems *const in = build->in;
    const uint32_t *const sorted = in->sorted.items + first,
                          most = min_u32(in->lane_count, build->entry.joint_count - first);
    uint32_t count = 1;
    while (count < most && in->stages.items[sorted[count]] == in->stages.items[sorted[0]] &&
           in->layouts.items[sorted[count]] == in->layouts.items[sorted[0]])
        count++;
    return count;
}

/* Leaves each joint's lane in `keys`. */
static bool bundle_by_stage(builder *build)
{
    sort_joints(build);
    const crm_joint_systems *const in = build->in;
    const uint32_t *const sorted = in->sorted.items, width = in->lane_count;
    uint32_t *const filled = in->by_layout.items;
    uint32_t *const latest = in->key_ends.items; /* by layout: its last bundle of eliminated joints, plus 1 */
    if (build->tree_count) memset(latest, 0, in->scene->joints->layouts.count * sizeof *latest);
    for (uint32_t next = 0, bundle = 0; next < build->entry.joint_count; bundle++) {
        const uint32_t count = count_alike(build, next), layout = in->layouts.items[sorted[next]];
        const bool is_tree = in->stages.items[sorted[next]] < build->tree_stages;
        const bool repeats = is_tree && latest[layout] && filled[latest[layout] - 1] + count <= width &&
                             !bundle_entry(build, latest[layout] - 1)->has_generals;
        const uint32_t host = repeats ? latest[layout] - 1 : bundle;
        filled[bundle] = repeats ? host : 0;
        if (!(repeats ? repeat_bundle(build, host, filled[host], count) : add_bundle(build, layout))) return false;
        for (uint32_t i = 0; i < count; i++) in->keys.items[sorted[next++]] = host * width + filled[host]++;
        if (is_tree) latest[layout] = host + 1;
        build->entry.tree_bundle_count += is_tree;
    }
    number_nodes(build);
    fill_idle_lanes(build, filled);
    return true;
}

bool crm_bundle_joints(builder *build)
{
    return build->entry.has_instances ? bundle_instances(build) : bundle_by_stage(build);
}

uint32_t crm_list_cores(builder *build)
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

void crm_list_strips(const builder *build)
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
