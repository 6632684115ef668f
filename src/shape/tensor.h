/* Inertia tensors, in double. */
#ifndef CAROM_SHAPE_TENSOR_H
#define CAROM_SHAPE_TENSOR_H

#include <carom/base.h>

typedef struct crm_tensor {
    double m[3][3];
} crm_tensor;

typedef struct crm_principal {
    double moments[3];
    carom_quat axes;
} crm_principal;

/* Adds a part whose principal axes are turned by `axes`, and whose centre of mass is at `offset`. */
void crm_tensor_add_part(crm_tensor *sum, double mass, const double unit_moments[3], carom_quat axes,
                         carom_vec3 offset);

/* A tensor that is already diagonal keeps its axes. */
crm_principal crm_tensor_principal(crm_tensor tensor);

#endif
