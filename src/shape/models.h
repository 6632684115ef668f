/* The shapes that point to nothing, ready for crm_shape_create. Their lengths must already have been checked. */
#ifndef CAROM_SHAPE_MODELS_H
#define CAROM_SHAPE_MODELS_H

#include "shape/shape.h"

/* A sphere or a capsule. */
carom_shape crm_round_model(crm_shape_kind kind, float radius, float half_height);
carom_shape crm_box_model(carom_vec3 half_extents);
carom_shape crm_frustum_model(float bottom_radius, float top_radius, float half_height);
carom_shape crm_tapered_capsule_model(float bottom_radius, float top_radius, float half_height);
carom_shape crm_plane_model(void);

#endif
