/* The BVH against a plain list of AABBs. */
#include "broadphase/kernels.h"
#include "kit/world.h"

enum { ITEMS = 700 };

typedef struct model {
    carom_allocator allocator;
    crm_tree tree;
    crm_tree_scratch scratch;
    crm_aabb aabbs[ITEMS];
    uint32_t position_of[ITEMS];
    bool present[ITEMS];
} model;

/* Integer coordinates, so that ties and exact touches are common. */
static crm_aabb random_aabb(random_source *random, uint32_t spread)
{
    crm_aabb made = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        made.low[axis] = (float)random_below(random, spread) - 9;
        made.high[axis] = made.low[axis] + (float)random_below(random, 6);
    }
    return made;
}

static bool share_a_point(crm_aabb a, crm_aabb b)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (a.high[axis] < b.low[axis] || b.high[axis] < a.low[axis]) return false;
    return true;
}

static void expect_query(const model *m, crm_aabb wanted)
{
    uint32_t found[ITEMS], times_found[ITEMS] = {0};
    carom_backend backend;
    HOLDS(crm_choose_backend(&CRM_CALL, "backend", CAROM_BACKEND_AUTO, &backend));
    const uint32_t count = crm_broad_kernels_for(backend)->query(&m->tree, &wanted, found);
    for (uint32_t i = 0; i < count; i++) times_found[found[i]]++;
    for (uint32_t item = 0; item < ITEMS; item++)
        EQUAL(times_found[item], m->present[item] && share_a_point(m->aabbs[item], wanted));
}

static void edit(model *m, uint32_t item, bool wanted, crm_aabb where)
{
    m->aabbs[item] = where;
    if (wanted && m->present[item]) {
        crm_tree_move(&m->tree, m->position_of[item], &where);
        crm_tree_refit(&m->tree);
    } else if (wanted) {
        HOLDS(crm_tree_reserve(&m->allocator, &m->tree, 1));
        crm_tree_insert(&m->tree, crm_broad_kernels_for(first_backend())->find_parent, m->position_of, item, where);
    } else if (m->present[item]) {
        crm_tree_remove(&m->tree, m->position_of, item);
        crm_tree_refit(&m->tree);
    }
    m->present[item] = wanted;
}

/* Moving a few items refits their ancestors, and moving many refits the whole tree. */
static void move_some(model *m, random_source *random, uint32_t spread, uint32_t one_in)
{
    uint32_t moved[ITEMS], count = 0;
    for (uint32_t item = 0; item < ITEMS; item++) {
        if (!m->present[item] || random_below(random, one_in)) continue;
        m->aabbs[item] = random_aabb(random, spread);
        moved[count++] = item;
    }
    crm_tree_move_many(&m->tree, NULL, &(crm_indices){moved, count, ITEMS}, m->position_of, m->aabbs);
}

Test(tree, finds_what_a_plain_list_finds_through_any_edits)
{
    FOR(spread, 1, 30)
    FOR(rebuilds, 0, 1)
    {
        random_source random = {40};
        model m = {0};
        HOLDS(crm_choose_allocator(&CRM_CALL, "allocator", NULL, &m.allocator));
        /* The tree fills, thins out, empties and fills again. */
        FOR(fullness, 0.95, 0.3, 0, 0.02, 1)
        for (int round = 0; round < 7000; round++) {
            in_case("spread %g, rebuilds %g, fullness %g, round %d", spread, rebuilds, fullness, round);
            const uint32_t item = random_below(&random, ITEMS);
            const bool wanted = any_between(&random, 0, 1) < fullness;
            edit(&m, item, wanted, random_aabb(&random, (uint32_t)spread));
            if (round % 100 == 0) move_some(&m, &random, (uint32_t)spread, round % 200 ? 30 : 3);
            if (rebuilds) {
                HOLDS(CRM_RESERVE(&m.allocator, &m.scratch.keys, m.tree.item_count));
                crm_tree_rebuild_if_worn(&m.tree, NULL, &m.scratch, m.position_of, m.aabbs);
            }
            if (round % 16 == 0) expect_query(&m, random_aabb(&random, (uint32_t)spread));
            if (round % 500 == 0) expect_query(&m, (crm_aabb){{-99, -99, -99, 0}, {99, 99, 99, 0}});
        }
        AT_MOST(m.tree.nodes.count, ITEMS);
        CRM_FREE(&m.allocator, &m.tree.nodes);
        CRM_FREE(&m.allocator, &m.scratch.keys);
    }
}

Test(tree, stays_shallow_when_items_come_in_order)
{
    model m = {0};
    HOLDS(crm_choose_allocator(&CRM_CALL, "allocator", NULL, &m.allocator));
    for (uint32_t item = 0; item < ITEMS; item++)
        edit(&m, item, true, (crm_aabb){{(float)item, 0, 0, 0}, {(float)item + 1, 1, 1, 0}});
    AT_MOST(m.tree.nodes.items[m.tree.root].height, log(ITEMS) / log(4));
    CRM_FREE(&m.allocator, &m.tree.nodes);
}
