/* Adding systems, and allotting their memory. */
#include "solver/joints/builder.h"

/* Beyond this much in all systems, their kernels prefetch. */
enum { CACHED_BYTES = 512 * 1024 };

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
    if (!(node_bytes <= INT32_MAX && reserve_lists(build) && crm_bundle_joints(build))) return false;
    allot_lines(&build->kept_lines, build->bundles.kept);
    allot_lines(&build->work_lines, build->bundles.work);
    const uint32_t core_joint_count = entry->core_count ? crm_list_cores(build) : 0;
    allot_rest(build, (size_t)node_bytes);
    if (!(borrowed ? place_borrowed(build, borrowed) : place_own(build))) return false;

    if (entry->is_iterated) crm_list_strips(build);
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
