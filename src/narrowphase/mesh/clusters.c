#include "narrowphase/mesh/clusters.h"

#include "core/tuning.h"
#include "narrowphase/narrow_phase.h"

void crm_contact_clusters_free(crm_contact_clusters *clusters)
{
    CRM_FREE(clusters->allocator, &clusters->all);
    CRM_FREE(clusters->allocator, &clusters->followers);
    CRM_FREE(clusters->allocator, &clusters->first_cluster);
    CRM_FREE(clusters->allocator, &clusters->orphans);
    CRM_FREE(clusters->allocator, &clusters->stale);
    CRM_FREE(clusters->allocator, &clusters->unmerged);
}

/* A sphere has one point on a face, however that is divided. */
static bool may_cluster(uint32_t flags)
{
    const uint32_t wanted = CRM_PAIR_TRIANGLES | CRM_PAIR_HAS_POINT;
    return (flags & (wanted | CRM_PAIR_SENSOR)) == wanted && (flags & CRM_PAIR_KINDS) / CRM_SHAPE_KINDS != CRM_SPHERE;
}

static bool have_same_materials(const crm_scene *scene, uint32_t first, uint32_t second)
{
    const crm_materials p = crm_pair_materials(scene->pairs, scene->colliders, first),
                        q = crm_pair_materials(scene->pairs, scene->colliders, second);
    const crm_surface *const surface = scene->pairs->surface; /* which the contact editor may have changed */
    return p.a == q.a && p.b == q.b && surface[first].friction == surface[second].friction &&
           surface[first].restitution == surface[second].restitution;
}

/* A pair that may bounce needs its own points: see detect.c. */
static bool continues_a_load(const crm_pairs *pairs, const crm_contact_cluster *cluster, uint32_t pair)
{
    return pairs->flags[cluster->leader] & CRM_PAIR_LOADED && !(pairs->flags[pair] & CRM_PAIR_BOUNCY);
}

static uint32_t *bucket_of(const crm_contact_clusters *clusters, uint32_t collider)
{
    return &clusters->first_cluster.items[collider & (clusters->first_cluster.count - 1)];
}

/* Of the clusters before `first_open`, only one whose load the pair continues will do. */
static crm_contact_cluster *find_cluster(const crm_contact_clusters *clusters, uint32_t pair, carom_vec3 normal,
                                         uint32_t first_open)
{
    const crm_pairs *const pairs = clusters->scene->pairs;
    for (uint32_t at = *bucket_of(clusters, pairs->a[pair]); at; at = clusters->all.items[at - 1].next) {
        crm_contact_cluster *const cluster = &clusters->all.items[at - 1];
        if (cluster->collider == pairs->a[pair] && vec3_dot(cluster->normal, normal) > CRM_MERGE_COSINE &&
            pairs->b[cluster->leader] == pairs->b[pair] &&
            (at > first_open || continues_a_load(pairs, cluster, pair)) &&
            have_same_materials(clusters->scene, cluster->leader, pair))
            return cluster;
    }
    return NULL;
}

static bool add_cluster(crm_contact_clusters *clusters, uint32_t pair, carom_vec3 normal)
{
    const uint32_t collider = clusters->scene->pairs->a[pair];
    const crm_contact_cluster cluster = {pair, 0, collider, *bucket_of(clusters, collider), normal};
    if (!CRM_PUSH(clusters->allocator, &clusters->all, cluster)) return false;
    *bucket_of(clusters, collider) = clusters->all.count;
    return true;
}

static bool has_led(uint32_t flags) { return (flags & (CRM_PAIR_LOADED | CRM_PAIR_FOLLOWS)) == CRM_PAIR_LOADED; }

/* The pair that carries the load leads, so that the warm start is kept. */
static bool add_follower(crm_contact_clusters *clusters, crm_contact_cluster *cluster, uint32_t pair)
{
    const uint32_t *const flags = clusters->scene->pairs->flags;
    const bool leads = has_led(flags[pair]) && !has_led(flags[cluster->leader]);
    const crm_follower follower = {leads ? cluster->leader : pair, cluster->first_follower};
    if (!CRM_PUSH(clusters->allocator, &clusters->followers, follower)) return false;
    cluster->first_follower = clusters->followers.count;
    if (leads) cluster->leader = pair;
    return true;
}

/* A merged manifold lasts as long as all its pairs' are recycled. The solver keeps only the leader's gaps up to date,
 * so once any pair has been collided, the others must be too. */
static bool review(crm_contact_clusters *clusters, uint32_t index)
{
    const crm_contact_cluster cluster = clusters->all.items[index];
    const crm_follower *const followers = clusters->followers.items;
    uint32_t *const flags = clusters->scene->pairs->flags;
    const uint32_t merged_follower = CRM_PAIR_MERGED | CRM_PAIR_FOLLOWS;
    const bool was_follower = flags[cluster.leader] & CRM_PAIR_FOLLOWS;
    bool is_merged = (flags[cluster.leader] & merged_follower) == CRM_PAIR_MERGED;
    flags[cluster.leader] &= ~(uint32_t)CRM_PAIR_FOLLOWS;
    for (uint32_t at = cluster.first_follower; at; at = followers[at - 1].next) {
        uint32_t *const own = &flags[followers[at - 1].pair];
        is_merged &= (*own & merged_follower) == merged_follower;
        *own |= CRM_PAIR_FOLLOWS;
    }
    if (is_merged || !(cluster.first_follower || was_follower)) return true;

    bool complete = !cluster.first_follower || CRM_PUSH(clusters->allocator, &clusters->unmerged, index);
    if (flags[cluster.leader] & CRM_PAIR_MERGED)
        complete &= CRM_PUSH(clusters->allocator, &clusters->stale, cluster.leader);
    for (uint32_t at = cluster.first_follower; at; at = followers[at - 1].next)
        if (flags[followers[at - 1].pair] & CRM_PAIR_MERGED)
            complete &= CRM_PUSH(clusters->allocator, &clusters->stale, followers[at - 1].pair);
    return complete;
}

/* Takes the pairs that may cluster out of the list. */
static bool sort_into_clusters(crm_contact_clusters *clusters, crm_indices *list)
{
    const crm_scene *const scene = clusters->scene;
    const uint32_t first_open = clusters->all.count;
    uint32_t kept = 0;
    bool complete = true;
    clusters->stale.count = clusters->unmerged.count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        enum { PREFETCH_DISTANCE = 12 };
        const uint32_t ahead = list->items[min_u32(i + PREFETCH_DISTANCE, list->count - 1)];
        if (may_cluster(scene->pairs->flags[ahead]))
            crm_prefetch(&scene->pool->contacts.items[scene->pairs->contact[ahead]]);
        const uint32_t pair = list->items[kept] = list->items[i];
        if (!may_cluster(scene->pairs->flags[pair])) {
            kept++;
            continue;
        }
        const carom_vec3 normal = scene->pool->contacts.items[scene->pairs->contact[pair]].normal;
        crm_contact_cluster *const cluster = find_cluster(clusters, pair, normal, first_open);
        if (cluster && cluster < clusters->all.items + first_open) {
            scene->pairs->flags[pair] |= CRM_PAIR_FOLLOWS | CRM_PAIR_LOADED;
        } else if (!(cluster ? add_follower(clusters, cluster, pair) : add_cluster(clusters, pair, normal))) {
            complete = false;
            kept++;
        }
    }
    list->count = kept;
    return complete;
}

/* The list has room for them, since each came from it. */
static bool list_leaders(crm_contact_clusters *clusters, uint32_t first, crm_indices *list)
{
    bool complete = true;
    for (uint32_t index = first; index < clusters->all.count; index++) {
        complete &= review(clusters, index);
        list->items[list->count++] = clusters->all.items[index].leader;
    }
    return complete;
}

static bool extend_faces(crm_contact_clusters *clusters, const crm_indices *swept)
{
    const crm_pairs *const pairs = clusters->scene->pairs;
    for (uint32_t i = 0; i < swept->count && clusters->all.count; i++) {
        const uint32_t pair = swept->items[i];
        if (!may_cluster(pairs->flags[pair]) || pairs->contact[pair]) continue;
        crm_contact_cluster *const cluster =
            find_cluster(clusters, pair, pairs->axis[pair].normal, clusters->all.count);
        if (cluster &&
            !(crm_pair_open_contact(clusters->allocator, clusters->scene, pair) &&
              add_follower(clusters, cluster, pair) && CRM_PUSH(clusters->allocator, &clusters->stale, pair)))
            return false;
    }
    return true;
}

bool crm_keep_orphan(crm_contact_clusters *clusters, uint32_t pair)
{
    const crm_pairs *const pairs = clusters->scene->pairs;
    if (!(may_cluster(pairs->flags[pair] | CRM_PAIR_HAS_POINT) && has_led(pairs->flags[pair]))) return false;
    clusters->orphans.items[clusters->orphans.count++] = (crm_orphan){pair, pairs->contact[pair], pairs->strain[pair]};
    return true;
}

/* A leader with no load of its own swaps contacts with the orphan. Its flags then have it collided and merged again,
 * which spreads that load over the new points. */
static void adopt_orphans(const crm_contact_clusters *clusters)
{
    const crm_pairs *const pairs = clusters->scene->pairs;
    for (uint32_t i = 0; i < clusters->orphans.count; i++) {
        crm_orphan *const orphan = &clusters->orphans.items[i];
        const crm_contact_cluster *const cluster =
            find_cluster(clusters, orphan->pair, clusters->scene->pool->contacts.items[orphan->contact].normal, 0);
        if (!cluster || has_led(pairs->flags[cluster->leader])) continue;
        const uint32_t blank = pairs->contact[cluster->leader];
        pairs->contact[cluster->leader] = orphan->contact;
        pairs->strain[cluster->leader] = orphan->strain;
        pairs->flags[cluster->leader] |= CRM_PAIR_LOADED | CRM_PAIR_FOLLOWS | CRM_PAIR_MERGED;
        orphan->contact = blank;
    }
}

void crm_release_orphans(crm_contact_clusters *clusters)
{
    for (uint32_t i = 0; i < clusters->orphans.count; i++)
        crm_contact_release(clusters->scene->pool, clusters->orphans.items[i].contact);
    clusters->orphans.count = 0;
}

bool crm_cluster_contacts(crm_contact_clusters *clusters, crm_indices *soft, const crm_indices *swept)
{
    for (uint32_t i = 0; i < clusters->all.count; i++) *bucket_of(clusters, clusters->all.items[i].collider) = 0;
    clusters->all.count = clusters->followers.count = clusters->stale.count = clusters->unmerged.count = 0;
    const crm_pairs *const pairs = clusters->scene->pairs;
    const bool has_triangles = crm_next_pair_with(pairs, 0, CRM_PAIR_TRIANGLES) < pairs->rows.count;
    if (!(CRM_EXTEND_WITH_ZEROS(clusters->allocator, &clusters->first_cluster,
                                1u << bit_length(clusters->scene->colliders->moving.count | 1)) &&
          (!has_triangles || sort_into_clusters(clusters, soft)) && extend_faces(clusters, swept)))
        return false;
    adopt_orphans(clusters);
    return list_leaders(clusters, 0, soft);
}

bool crm_cluster_late_contacts(crm_contact_clusters *clusters, crm_indices *settled)
{
    const uint32_t first = clusters->all.count;
    const bool complete = sort_into_clusters(clusters, settled);
    return list_leaders(clusters, first, settled) && complete;
}

void crm_share_loads(const crm_contact_clusters *clusters)
{
    uint32_t *const flags = clusters->scene->pairs->flags;
    for (uint32_t index = 0; index < clusters->all.count; index++) {
        const crm_contact_cluster *const cluster = &clusters->all.items[index];
        for (uint32_t at = cluster->first_follower; at; at = clusters->followers.items[at - 1].next) {
            uint32_t *const own = &flags[clusters->followers.items[at - 1].pair];
            *own = (*own & ~(uint32_t)CRM_PAIR_LOADED) | (flags[cluster->leader] & CRM_PAIR_LOADED);
        }
    }
}
