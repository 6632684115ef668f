/* Finds seams: for each rider, lists the ground faces that it touches, and tests which of its other sides
 * they hide. See seams.h. */
#include "narrowphase/seams/seams.h"

#include "core/assert.h"
#include "core/tuning.h"
#include "narrowphase/seams/sides.h"

/* A collider's sides are tested against at most this many of its nearest faces, so that the cost stays linear. */
enum { MAX_FACES = 16 };

/* A ramp that meets a floor at up to this angle, about 45 degrees, has its buried edge hidden. */
#define RAMP_COSINE 0.7f
/* The rounding error of a result, relative to the size of its operands. */
#define SEAM_ROUNDING 1e-6f

/* A ground face that the rider touches, or soon will: a possible occluder. */
typedef struct face {
    uint32_t side, collider;
    carom_pos point;
    carom_vec3 normal;
    float outward_sign;
    float gap;
    float depth;     /* the expected max penetration of the rider */
    crm_aabb extent; /* of its collider, and of those found to be flush with it */
} face;

void crm_seam_finder_free(crm_seam_finder *finder)
{
    CRM_FREE(finder->allocator, &finder->sides);
    CRM_FREE(finder->allocator, &finder->first_side);
    CRM_FREE(finder->allocator, &finder->changed);
}

static uint32_t rider_of(const crm_pairs *pairs, uint32_t pair)
{
    return pairs->flags[pair] & CRM_PAIR_A_IS_GROUND ? pairs->b[pair] : pairs->a[pair];
}

static bool move_as_one(const crm_colliders *colliders, uint32_t first, uint32_t second)
{
    return colliders->body[first] == colliders->body[second] ||
           !((colliders->flags[first] | colliders->flags[second]) & CRM_COLLIDER_MOVING);
}

static bool is_listed(const face *faces, uint32_t count, const face *found, float tolerance)
{
    for (uint32_t i = 0; i < count; i++)
        if (faces[i].collider == found->collider && vec3_dot(faces[i].normal, found->normal) > 1 - SEAM_ROUNDING &&
            fabsf(vec3_dot(pos_sub(found->point, faces[i].point), found->normal)) < tolerance)
            return true;
    return false;
}

/* Returns the new count. In a full list, a nearer face replaces the furthest. */
static uint32_t add_face(face faces[MAX_FACES], uint32_t count, const face *found)
{
    if (count < MAX_FACES) {
        faces[count] = *found;
        return count + 1;
    }
    face *furthest = faces;
    for (face *other = faces + 1; other < faces + count; other++)
        if (other->gap > furthest->gap) furthest = other;
    if (found->gap < furthest->gap) *furthest = *found;
    return count;
}

static uint32_t list_faces(const crm_seam_finder *finder, uint32_t first, face faces[MAX_FACES])
{
    const crm_pairs *const pairs = finder->scene->pairs;
    const crm_colliders *const colliders = finder->scene->colliders;
    uint32_t count = 0;
    for (uint32_t at = first; at; at = finder->sides.items[at - 1].next) {
        const uint32_t pair = finder->sides.items[at - 1].pair;
        if (!(pairs->role[pair] && pairs->flags[pair] & CRM_PAIR_HAS_POINT)) continue;
        const crm_ground_side side = crm_ground_side_of(finder->scene, pair);
        const carom_vec3 outward = vec3_scale(pairs->axis[pair].normal, side.outward_sign);
        const carom_vec3 normal = crm_side_face(&side, outward);
        if (vec3_length(vec3_cross(normal, outward)) > CRM_SEAM_SINE) continue;
        const float size = pairs->axis[pair].size;
        /* The sweep against the neighbour ignores that this face will stop the body, so allow for the whole step's
         * motion. */
        const float approach =
            max_float(vec3_dot(vec3_sub(colliders->motion_bound[side.collider].next_translation,
                                        colliders->motion_bound[rider_of(pairs, pair)].next_translation),
                               normal),
                      0);
        const face found = {.side = at - 1,
                            .collider = side.collider,
                            .point = pos_add(side.centre, crm_side_support(&side, normal)),
                            .normal = normal,
                            .outward_sign = side.outward_sign,
                            .gap = pairs->gap[pair],
                            .depth = max_float(-pairs->gap[pair], 0) + approach + CRM_SEAM_DEPTH * size,
                            .extent = colliders->aabb[side.collider]};
        if (!is_listed(faces, count, &found, CRM_SEAM_STEP * size)) count = add_face(faces, count, &found);
    }
    return count;
}

static bool are_adjacent(crm_aabb aabb, const crm_aabb *other, float tolerance)
{
    for (size_t axis = 0; axis < 3; axis++) {
        aabb.low[axis] -= tolerance;
        aabb.high[axis] += tolerance;
    }
    return crm_aabbs_overlap(&aabb, other);
}

/* The signed distance from the occluder's plane to the side's support point along a direction, reduced by the rounding
 * error. */
static float height_over(const face *occluder, const crm_ground_side *side, carom_vec3 direction)
{
    const carom_vec3 centre = pos_sub(side->centre, occluder->point), point = crm_side_support(side, direction);
    const float height = vec3_dot(vec3_add(centre, point), occluder->normal);
    const float rounding = SEAM_ROUNDING * vec3_dot(vec3_add(vec3_abs(centre), vec3_abs(point)), vec3_splat(1));
    return copysignf(max_float(fabsf(height) - rounding, 0), height);
}

static bool is_behind(const crm_seam_finder *finder, const face *own, const face *occluder)
{
    const uint32_t pair = finder->sides.items[own->side].pair;
    const crm_ground_side side = crm_ground_side_of(finder->scene, pair);
    return side.shape->kind != CRM_PLANE && move_as_one(finder->scene->colliders, own->collider, occluder->collider) &&
           height_over(occluder, &side, occluder->normal) <= CRM_SEAM_STEP * finder->scene->pairs->axis[pair].size;
}

/* The side faces of the tiles ahead are listed too, and are flush with each other. They are hidden, so they must not
 * act as occluders. */
static uint32_t drop_hidden_faces(const crm_seam_finder *finder, face *faces, uint32_t count)
{
    for (uint32_t i = count; i-- > 0;) {
        bool hidden = false;
        for (uint32_t k = 0; k < count && !hidden; k++)
            hidden = vec3_dot(faces[i].normal, faces[k].normal) < RAMP_COSINE &&
                     is_behind(finder, &faces[i], &faces[k]) && !is_behind(finder, &faces[k], &faces[i]);
        if (hidden) faces[i] = faces[--count];
    }
    return count;
}

/* Takes the first face that hides the whole side. Returns whether the side is flush with that face, and so extends
 * it. */
static bool choose_seam(crm_seam_finder *finder, uint32_t at, face *faces, uint32_t count)
{
    const crm_scene *const scene = finder->scene;
    crm_seam_side *const own = &finder->sides.items[at];
    const crm_ground_side side = crm_ground_side_of(scene, own->pair);
    const crm_aabb aabb = scene->colliders->aabb[side.collider];
    const crm_pair_axis axis = scene->pairs->axis[own->pair];
    const carom_vec3 outward = vec3_scale(axis.normal, side.outward_sign);
    const float max_step_height = CRM_SEAM_STEP * axis.size;
    for (face *occluder = faces; occluder < faces + count; occluder++) {
        if (occluder->side == at || !move_as_one(scene->colliders, side.collider, occluder->collider) ||
            !are_adjacent(aabb, &occluder->extent, 2 * CRM_SEAM_SINE * axis.size))
            continue;
        const float height = side.shape->kind == CRM_PLANE ? INFINITY : height_over(occluder, &side, occluder->normal);
        if (height <= max_step_height) {
            own->seam =
                (crm_seam){vec3_scale(occluder->normal, side.outward_sign), occluder->depth + max_float(height, 0)};
            if (height < -max_step_height) return false;
            /* Flush faces hide each other's edges, and a fast body may land on either. */
            finder->sides.items[occluder->side].seam =
                (crm_seam){vec3_scale(occluder->normal, occluder->outward_sign), occluder->depth};
            occluder->extent = crm_aabb_union(occluder->extent, aabb);
            return true;
        }
        /* A ramp that rises out of the face keeps its own normal, and only its buried edge is hidden. */
        const carom_vec3 slope = crm_side_face(&side, occluder->normal);
        const carom_vec3 nearest = vec3_add(outward, vec3_scale(occluder->normal, 0.01f));
        if (own->seam.depth == 0 && vec3_dot(slope, occluder->normal) > RAMP_COSINE && side.shape->kind != CRM_PLANE &&
            side.shape->geometry.radius == 0 && side.shape->kind != CRM_FRUSTUM &&
            height_over(occluder, &side, nearest) <= max_step_height)
            own->seam = (crm_seam){vec3_scale(slope, side.outward_sign), occluder->depth};
    }
    return false;
}

/* A body may cross many tiles in a step. Each flush tile extends its occluder, which may then be adjacent to the next,
 * so repeat until none grows. Only the first `exposed` sides can get a seam. */
static void choose_seams(crm_seam_finder *finder, uint32_t first, uint32_t exposed)
{
    const crm_seam_side *const sides = finder->sides.items;
    face faces[MAX_FACES];
    const uint32_t count = drop_hidden_faces(finder, faces, list_faces(finder, first, faces));
    for (bool extended = count > 0, is_first_pass = true; extended; is_first_pass = false) {
        extended = false;
        for (uint32_t side = first; side; side = sides[side - 1].next)
            if (side <= exposed && (is_first_pass || sides[side - 1].seam.depth == 0))
                extended |= choose_seam(finder, side - 1, faces, count);
    }
}

static void set_seam(crm_seam_finder *finder, const crm_seam_side *side, bool may_clear)
{
    crm_pairs *const pairs = finder->scene->pairs;
    const bool had = pairs->flags[side->pair] & CRM_PAIR_SEAM, has = side->seam.depth > 0;
    CRM_ASSERT(finder->changed.count < finder->changed.capacity);
    if (!has && !(had && may_clear)) return;
    /* A pair that already has the seam's normal need not be collided again. */
    const carom_vec3 normal = pairs->axis[side->pair].normal;
    const bool is_unchanged = had && vec3_is_zero(vec3_sub(pairs->seam[side->pair].normal, side->seam.normal));
    if (!is_unchanged && !(has && vec3_length(vec3_sub(normal, side->seam.normal)) < SEAM_ROUNDING))
        finder->changed.items[finder->changed.count++] = side->pair;
    pairs->seam[side->pair] = side->seam;
    pairs->flags[side->pair] = (pairs->flags[side->pair] & ~(uint32_t)CRM_PAIR_SEAM) | (has ? CRM_PAIR_SEAM : 0u);
}

/* The head of a rider's list of sides. Those that are not awake share one, which stays empty. */
static uint32_t *first_side_of(const crm_seam_finder *finder, uint32_t rider)
{
    const crm_colliders *const colliders = finder->scene->colliders;
    return &finder->first_side
                .items[crm_collider_is_awake(colliders->flags[rider]) ? colliders->ids.slots.items[rider].row + 1 : 0];
}

static void link_side(crm_seam_finder *finder, uint32_t at)
{
    uint32_t *const first = first_side_of(finder, rider_of(finder->scene->pairs, finder->sides.items[at].pair));
    CRM_ASSERT(at < finder->sides.count && *first != at + 1);
    if (first == finder->first_side.items) return;
    finder->sides.items[at].next = *first;
    *first = at + 1;
}

/* A mesh's inner triangles have no edge to hide, but they are needed as occluders: a body that nears the rim may rest
 * on nothing else. */
static bool add_inner_triangles(crm_seam_finder *finder, const crm_indices *list)
{
    const crm_pairs *const pairs = finder->scene->pairs;
    const uint32_t wanted = CRM_PAIR_TRIANGLES | CRM_PAIR_A_DYNAMIC | CRM_PAIR_HAS_POINT;
    for (uint32_t i = 0; i < (list ? list->count : pairs->rows.count); i++) {
        const uint32_t pair = list ? list->items[i] : i;
        if ((pairs->flags[pair] & (wanted | CRM_PAIR_EXPOSED)) != wanted || !*first_side_of(finder, pairs->a[pair]) ||
            finder->scene->colliders->flags[pairs->b[pair]] & CRM_COLLIDER_MOVING)
            continue;
        if (!CRM_PUSH(finder->allocator, &finder->sides, (crm_seam_side){.pair = pair})) return false;
        link_side(finder, finder->sides.count - 1);
    }
    return true;
}

/* Chooses seams for the exposed sides, one rider at a time. Their pairs come from `list`, or from all pairs
 * if it is NULL. */
static bool search(crm_seam_finder *finder, const crm_indices *list)
{
    const crm_pairs *const pairs = finder->scene->pairs;
    const uint32_t exposed = finder->sides.count;
    finder->changed.count = 0;
    if (exposed == 0) return true;
    if (!(CRM_RESERVE(finder->allocator, &finder->changed, exposed) &&
          CRM_EXTEND_WITH_ZEROS(finder->allocator, &finder->first_side, finder->scene->colliders->moving.count + 1)))
        return false;

    uint32_t all_flags = 0;
    for (uint32_t at = 0; at < exposed; at++) {
        link_side(finder, at);
        all_flags |= pairs->flags[finder->sides.items[at].pair];
    }
    const bool complete = !(all_flags & CRM_PAIR_TRIANGLES) || add_inner_triangles(finder, list);
    const crm_seam_side *const sides = finder->sides.items;
    for (uint32_t at = 0; at < exposed; at++) {
        uint32_t *const first = first_side_of(finder, rider_of(pairs, sides[at].pair));
        if (*first && sides[*first - 1].next) choose_seams(finder, *first, exposed);
        *first = 0;
        set_seam(finder, &sides[at], !list);
    }
    return complete;
}

bool crm_find_seams(crm_seam_finder *finder)
{
    crm_pairs *const pairs = finder->scene->pairs;
    finder->sides.count = 0;
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_EXPOSED) {
        if (!pairs->role[pair])
            pairs->flags[pair] &= ~(uint32_t)CRM_PAIR_SEAM;
        else if (!CRM_PUSH(finder->allocator, &finder->sides, (crm_seam_side){.pair = pair}))
            return false;
    }
    return search(finder, NULL);
}

bool crm_find_more_seams(crm_seam_finder *finder, const crm_indices *pairs)
{
    finder->sides.count = 0;
    for (uint32_t i = 0; i < pairs->count; i++)
        if (finder->scene->pairs->flags[pairs->items[i]] & CRM_PAIR_EXPOSED &&
            !CRM_PUSH(finder->allocator, &finder->sides, (crm_seam_side){.pair = pairs->items[i]}))
            return false;
    return search(finder, pairs);
}
