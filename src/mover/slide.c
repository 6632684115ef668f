/* Collide and slide: move to the first hit, clip the remaining displacement by every plane hit so far, and repeat. */
#include "mover/slide.h"

#include "mover/queries.h"

/* About the error of a normal. A vector that enters a plane at a smaller sine counts as parallel to it. */
#define PARALLEL_SINE 1e-4f
/* After a second hit on one plane, the mover leaves it at this sine: twice the error of a normal between curved shapes.
 */
#define SEPARATION_SINE 4e-3f

/* Keeps the longest candidate that enters no plane. Candidates are projections, so that one is also the nearest. */
static void consider(const crm_slide *slide, carom_vec3 candidate, carom_vec3 *best)
{
    const float length = vec3_length(candidate);
    for (uint32_t i = 0; i < slide->count; i++)
        if (vec3_dot(candidate, slide->normals[i]) < -PARALLEL_SINE * length) return;
    if (length > vec3_length(*best)) *best = candidate;
}

/* The result is the vector itself, its projection onto one plane or onto the crease of two, or zero. */
carom_vec3 crm_slide_clip(const crm_slide *slide, carom_vec3 wanted)
{
    carom_vec3 best = vec3_splat(0);
    consider(slide, wanted, &best);
    for (uint32_t i = 0; i < slide->count; i++) {
        const carom_vec3 normal = slide->normals[i];
        consider(slide, vec3_sub(wanted, vec3_scale(normal, vec3_dot(wanted, normal))), &best);
        for (uint32_t k = 0; k < i; k++) {
            if (fabsf(vec3_dot(normal, slide->normals[k])) > CRM_SAME_PLANE_COSINE) continue;
            const carom_vec3 crease = unit_or_zero(vec3_cross(normal, slide->normals[k]));
            consider(slide, vec3_scale(crease, vec3_dot(wanted, crease)), &best);
        }
    }
    return vec3_length(best) > PARALLEL_SINE * vec3_length(wanted) ? best : vec3_splat(0);
}

/* Returns the remaining displacement, clipped. */
static carom_vec3 add_plane(crm_slide *slide, const carom_hit *hit, carom_vec3 normal, carom_vec3 wanted)
{
    uint32_t index = 0;
    while (index < slide->count && vec3_dot(slide->normals[index], normal) < CRM_SAME_PLANE_COSINE) index++;
    const bool is_new = index == slide->count;
    CRM_ASSERT(index < CRM_MOVER_MAX_HITS);
    slide->count += is_new;
    slide->hits[index] = *hit;
    slide->normals[index] = normal;
    const carom_vec3 displacement = crm_slide_clip(slide, wanted);
    return is_new ? displacement
                  : vec3_add(displacement, vec3_scale(normal, SEPARATION_SINE * vec3_length(displacement)));
}

crm_slide crm_slide_freely(crm_move *move, carom_pos from, carom_vec3 displacement)
{
    crm_slide slide = {.end = from};
    carom_vec3 wanted = displacement;
    for (uint32_t iteration = 0; iteration < CRM_MOVER_MAX_HITS; iteration++) {
        carom_hit hit;
        wanted = vec3_scale(wanted, crm_mover_advance(move, &slide.end, displacement, &hit));
        if (!hit.collider.bits) break;
        displacement = add_plane(&slide, &hit, hit.normal, wanted);
    }
    return slide;
}

/* A light body is no wall. It gets a kick, and if that does not clear the way, the mover's body pushes on. */
static void kick(crm_move *move, const carom_hit *hit)
{
    move->ploughs = true;
    move->mover->flags |= CAROM_MOVER_HIT_WALL;
    crm_mover_add_contact(move, hit, horizontal_part(move, move->mover->velocity), move->mover->ground_velocity);
}

crm_slide crm_slide_horizontally(crm_move *move, carom_pos from, carom_vec3 displacement, carom_vec3 floor)
{
    crm_slide slide = {.end = from};
    carom_vec3 wanted = displacement;
    for (uint32_t iteration = 0; iteration < CRM_MOVER_MAX_HITS; iteration++) {
        const carom_vec3 downhill = vec3_scale(horizontal_part(move, floor), 1 / height_of(move, floor));
        carom_hit hit;
        const float remaining = crm_mover_advance(
            move, &slide.end, vec3_sub(displacement, upwards(move, vec3_dot(displacement, downhill))), &hit);
        if (!hit.collider.bits) break;
        wanted = vec3_scale(wanted, remaining);
        if (!crm_mover_can_stand_on(move, (uint32_t)hit.collider.bits)) {
            kick(move, &hit);
            displacement = vec3_scale(displacement, remaining);
            continue;
        }
        if (is_walkable(move, hit.normal)) {
            const bool is_new = vec3_dot(floor, hit.normal) < CRM_SAME_PLANE_COSINE;
            displacement = vec3_scale(displacement, remaining);
            floor = is_new ? hit.normal : vec3_sub(hit.normal, vec3_scale(unit_or_zero(displacement), SEPARATION_SINE));
            continue;
        }
        /* Use a vertical plane through the line where the surface meets the floor, so that the mover slides neither up
         * a steep slope nor down a ceiling. */
        const carom_vec3 wall =
            vec3_sub(horizontal_part(move, hit.normal), vec3_scale(downhill, height_of(move, hit.normal)));
        displacement = add_plane(&slide, &hit, unit_or_zero(wall), wanted);
    }
    return slide;
}

static crm_descent descend(crm_move *move, carom_pos from, float drop)
{
    crm_slide slide = {.end = from};
    carom_vec3 displacement = upwards(move, -drop);
    for (uint32_t iteration = 0; iteration < CRM_MOVER_MAX_HITS; iteration++) {
        carom_hit hit;
        drop *= crm_mover_advance(move, &slide.end, displacement, &hit);
        if (!hit.collider.bits) break;
        if (crm_mover_find_footing(move, &hit)) return (crm_descent){slide.end, CAROM_STANDING, hit};
        displacement = add_plane(&slide, &hit, hit.normal, upwards(move, -drop));
        /* It can stand between two steep slopes, if their crease is walkable. */
        if (slide.count > 1 && vec3_length(displacement) <= move->gait.slope_sine * drop) {
            hit.normal = move->gait.def.up;
            return (crm_descent){slide.end, CAROM_STANDING, hit};
        }
    }
    return slide.count ? (crm_descent){slide.end, CAROM_SLIDING, slide.hits[0]} : (crm_descent){.end = slide.end};
}

crm_descent crm_slide_down(crm_move *move, carom_pos from, float drop)
{
    move->seeks_ground = true;
    const crm_descent descent = descend(move, from, drop);
    move->seeks_ground = false;
    return descent;
}
