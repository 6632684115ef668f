/* Clusters: the contacts between two colliders that share a normal, as those of a crate on many triangles of a floor.
 * One of them, the leader, takes the best four of all their points, and only it is solved. The floor then acts as one
 * face: it is no stiffer where its triangles are small, and a wheel that crosses their edges feels nothing. */
#ifndef CAROM_NARROWPHASE_MESH_CLUSTERS_H
#define CAROM_NARROWPHASE_MESH_CLUSTERS_H

#include "narrowphase/detect.h"

/* Normals that are closer than this count as one. */
#define CRM_MERGE_COSINE 0.9999f

/* Links in these lists are indices plus one. */
typedef struct crm_follower {
    uint32_t pair, next;
} crm_follower;

typedef struct crm_contact_cluster {
    uint32_t leader, first_follower;
    uint32_t collider, next; /* its pairs' a, and the next cluster of its bucket */
    carom_vec3 normal;
} crm_contact_cluster;

/* The loaded contact of a triangle that its collider has just left. */
typedef struct crm_orphan {
    uint32_t pair, contact;
    float strain;
} crm_orphan;

typedef struct crm_contact_clusters {
    const carom_allocator *allocator;
    const crm_scene *scene;
    CRM_ARRAY(crm_contact_cluster) all; /* of this step */
    CRM_ARRAY(crm_follower) followers;
    CRM_ARRAY(crm_orphan) orphans;
    crm_indices first_cluster; /* a hash table, by collider; the count is a power of two */
    crm_indices stale;         /* the pairs to collide again before merging */
    crm_indices unmerged;      /* the clusters to merge */
} crm_contact_clusters;

void crm_contact_clusters_free(crm_contact_clusters *clusters);

/* For a pair that is to lose its contact. If that bore a cluster's load, keeps it for the next leader, and returns
 * true. Otherwise a body that slides over small triangles would have no warm start, and sink. `orphans` must have room.
 */
bool crm_keep_orphan(crm_contact_clusters *clusters, uint32_t pair);
/* Releases those that no cluster has adopted. */
void crm_release_orphans(crm_contact_clusters *clusters);

/* Starts a step's clusters from the soft pairs, and removes the followers from that list. A swept pair that only
 * continues the face of a loaded cluster gets a contact, and follows too. Fills `stale` and `unmerged`. Returns false
 * if memory ran out, as does the next. */
bool crm_cluster_contacts(crm_contact_clusters *clusters, crm_indices *soft, const crm_indices *swept);

/* The same for pairs that got their contacts in mid step. One that continues a loaded cluster adds no points. */
bool crm_cluster_late_contacts(crm_contact_clusters *clusters, crm_indices *settled);

/* After the solve: a follower counts as loaded if its leader is, so that the next step gives both one role. */
void crm_share_loads(const crm_contact_clusters *clusters);

/* Gives the leaders of the listed clusters their points. */
typedef struct crm_merge_kernels {
    void (*merge)(const crm_contact_clusters *clusters, const crm_step *step, const uint32_t *list, uint32_t count);
} crm_merge_kernels;

CRM_DECLARE_KERNELS(crm_merge_kernels)

#endif
