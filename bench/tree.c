/* The broad phase's BVH on its own. */
#include "broadphase/kernels.h"
#include "check/backends.h"
#include "scenes/scene.h"
#include "suites.h"

#include <stdlib.h>

/* Unit cubes in a room where each overlaps about two others. */
enum { TREE_ITEMS = 16384 };
static const float ROOM_SIDE = 40;

typedef struct fixture {
    carom_allocator allocator;
    crm_tree tree;
    crm_tree_scratch scratch;
    crm_aabb aabbs[TREE_ITEMS];
    uint32_t position_of[TREE_ITEMS], found[TREE_ITEMS];
} fixture;

static bool rebuild(fixture *f)
{
    f->tree.edits = UINT64_MAX;
    if (!CRM_RESERVE(&f->allocator, &f->scratch.keys, TREE_ITEMS)) return false;
    crm_tree_rebuild_if_worn(&f->tree, NULL, &f->scratch, f->position_of, f->aabbs);
    return true;
}

static void close_fixture(fixture *f)
{
    CRM_FREE(&f->allocator, &f->tree.nodes);
    CRM_FREE(&f->allocator, &f->scratch.keys);
    free(f);
}

static bool fill_tree(fixture *f)
{
    random_source random = {1};
    if (!crm_choose_allocator(&CRM_CALL, "allocator", NULL, &f->allocator)) return false;
    for (uint32_t i = 0; i < TREE_ITEMS; i++) {
        const carom_vec3 at = random_vec3(&random, 0, ROOM_SIDE);
        f->aabbs[i] = (crm_aabb){{at.x, at.y, at.z, 0}, {at.x + 1, at.y + 1, at.z + 1, 0}};
        if (!crm_tree_reserve(&f->allocator, &f->tree, 1)) return false;
        crm_tree_insert(&f->tree, crm_broad_kernels_for(first_backend())->find_parent, f->position_of, i, f->aabbs[i]);
    }
    return rebuild(f);
}

/* NULL, with the benchmark failed, if memory ran out. */
static fixture *open_fixture(bench_state *state)
{
    fixture *const f = calloc(1, sizeof *f);
    if (f && fill_tree(f)) return f;
    if (f) close_fixture(f);
    bench_fail(state, "out of memory");
    return NULL;
}

static void query_tree(bench_state *state, carom_backend backend, const void *context)
{
    (void)context;
    fixture *const f = open_fixture(state);
    if (!f) return;
    const crm_broad_kernels *const kernels = crm_broad_kernels_for(backend);
    size_t found = 0;
    while (bench_running(state)) {
        found = 0;
        for (size_t i = 0; i < TREE_ITEMS; i++) found += kernels->query(&f->tree, &f->aabbs[i], f->found);
    }
    bench_set_items(state, TREE_ITEMS);
    bench_set_counter(state, "found_per_query", (double)found / (double)TREE_ITEMS);
    close_fixture(f);
}

static void rebuild_tree(bench_state *state, carom_backend backend, const void *context)
{
    (void)backend;
    (void)context;
    fixture *const f = open_fixture(state);
    if (!f) return;
    while (bench_running(state))
        if (!rebuild(f)) bench_fail(state, "out of memory");
    bench_set_items(state, TREE_ITEMS);
    close_fixture(f);
}

void bench_add_tree(void)
{
    bench_add("tree/search", query_tree, NULL);
    bench_add_on("tree/rebuild", first_backend(), rebuild_tree, NULL);
}
