/* The geometry of a pair's static side, one pair at a time, in the world's axes. */
#ifndef CAROM_NARROWPHASE_SEAMS_SIDES_H
#define CAROM_NARROWPHASE_SEAMS_SIDES_H

#include "narrowphase/detect.h"

typedef struct crm_static_side {
    uint32_t collider;
    const carom_shape *shape;
    carom_quat rotation;
    carom_pos centre;
    carom_vec3 corner[3]; /* of a triangle, from the centre and in the shape's axes */
    float outward_sign;   /* turns the pair's normal into one that leaves this side */
} crm_static_side;

crm_static_side crm_static_side_of(const crm_scene *scene, uint32_t pair);

/* Its furthest point along a unit direction, from its centre. */
carom_vec3 crm_side_support(const crm_static_side *side, carom_vec3 direction);

/* The normal of its face that looks most along a unit direction. A round shape has a face every way. */
carom_vec3 crm_side_face(const crm_static_side *side, carom_vec3 direction);

#endif
