/* Collide and slide: go until something is met, clip what is left of the way by every plane met so far, and go on. */
#include "mover/move.h"

/* A normal may be out by about this sine, so a way that goes into a plane by less only follows it. */
#define ALONG_SINE 1e-4f
/* A surface that is met again is left at this sine, which is twice the error of a normal between curved shapes. */
#define PARTING_SINE 4e-3f
#define SAME_PLANE_COSINE 0.9999f

/* Keeps the longest candidate that is allowed, which is also the nearest. */
static void consider(const crm_slide *slide, carom_vec3 candidate, carom_vec3 *best)
{
    const float length = vec3_length(candidate);
    for (uint32_t i = 0; i < slide->count; i++)
        if (vec3_dot(candidate, slide->normals[i]) < -ALONG_SINE * length) return;
    if (length > vec3_length(*best)) *best = candidate;
}

/* The answer is the vector itself, or lies in one plane, or in the crease of two, or is zero. */
carom_vec3 crm_slide_clip(const crm_slide *slide, carom_vec3 wanted)
{
    carom_vec3 best = vec3_splat(0);
    consider(slide, wanted, &best);
    for (uint32_t i = 0; i < slide->count; i++) {
        const carom_vec3 normal = slide->normals[i];
        consider(slide, vec3_sub(wanted, vec3_scale(normal, vec3_dot(wanted, normal))), &best);
        for (uint32_t k = 0; k < i; k++) {
            if (fabsf(vec3_dot(normal, slide->normals[k])) > SAME_PLANE_COSINE) continue;
            const carom_vec3 crease = unit_or_zero(vec3_cross(normal, slide->normals[k]));
            consider(slide, vec3_scale(crease, vec3_dot(wanted, crease)), &best);
        }
    }
    return vec3_length(best) > ALONG_SINE * vec3_length(wanted) ? best : vec3_splat(0);
}

/* Returns what is left of the way. */
static carom_vec3 meet_plane(crm_slide *slide, const carom_hit *hit, carom_vec3 normal, carom_vec3 wanted)
{
    uint32_t place = 0;
    while (place < slide->count && vec3_dot(slide->normals[place], normal) < SAME_PLANE_COSINE) place++;
    const bool is_new = place == slide->count;
    slide->count += is_new;
    slide->hits[place] = *hit;
    slide->normals[place] = normal;
    const carom_vec3 way = crm_slide_clip(slide, wanted);
    return is_new ? way : vec3_add(way, vec3_scale(normal, PARTING_SINE * vec3_length(way)));
}

crm_slide crm_slide_freely(crm_move *move, carom_pos from, carom_vec3 way)
{
    crm_slide slide = {.end = from};
    carom_vec3 wanted = way;
    for (uint32_t touch = 0; touch < CRM_MOVER_MAX_TOUCHES; touch++) {
        carom_hit hit;
        wanted = vec3_scale(wanted, crm_mover_advance(move, &slide.end, way, &hit));
        if (!hit.collider.bits) break;
        way = meet_plane(&slide, &hit, hit.normal, wanted);
    }
    return slide;
}

crm_slide crm_slide_level(crm_move *move, carom_pos from, carom_vec3 way, carom_vec3 floor)
{
    crm_slide slide = {.end = from};
    carom_vec3 wanted = way;
    for (uint32_t touch = 0; touch < CRM_MOVER_MAX_TOUCHES; touch++) {
        const carom_vec3 downhill = vec3_scale(level_part(move, floor), 1 / height_of(move, floor));
        carom_hit hit;
        const float left =
            crm_mover_advance(move, &slide.end, vec3_sub(way, upwards(move, vec3_dot(way, downhill))), &hit);
        if (!hit.collider.bits) break;
        wanted = vec3_scale(wanted, left);
        if (is_walkable(move, hit.normal)) {
            const bool is_new = vec3_dot(floor, hit.normal) < SAME_PLANE_COSINE;
            way = vec3_scale(way, left);
            floor = is_new ? hit.normal : vec3_sub(hit.normal, vec3_scale(unit_or_zero(way), PARTING_SINE));
            continue;
        }
        /* The wall stands on the line where the surface meets the floor, so neither a steep slope nor a ceiling is
         * followed up or down. */
        const carom_vec3 wall =
            vec3_sub(level_part(move, hit.normal), vec3_scale(downhill, height_of(move, hit.normal)));
        way = meet_plane(&slide, &hit, unit_or_zero(wall), wanted);
    }
    return slide;
}

crm_descent crm_slide_down(crm_move *move, carom_pos from, float drop)
{
    crm_slide slide = {.end = from};
    carom_vec3 way = upwards(move, -drop);
    for (uint32_t touch = 0; touch < CRM_MOVER_MAX_TOUCHES; touch++) {
        carom_hit hit;
        drop *= crm_mover_advance(move, &slide.end, way, &hit);
        if (!hit.collider.bits) break;
        if (crm_mover_find_footing(move, &hit)) return (crm_descent){slide.end, CAROM_STANDING, hit};
        way = meet_plane(&slide, &hit, hit.normal, upwards(move, -drop));
        /* Two steep slopes bear it together, if their crease is not steep. */
        if (slide.count > 1 && vec3_length(way) <= move->slope_sine * drop) {
            hit.normal = move->def.up;
            return (crm_descent){slide.end, CAROM_STANDING, hit};
        }
    }
    return (crm_descent){.end = slide.end, .footing = slide.count ? CAROM_SLIDING : CAROM_AIRBORNE};
}
