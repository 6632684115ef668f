/* Vectors in double, which holds the differences and products of floats all but exactly. */
#ifndef CAROM_SHAPE_EXACT_H
#define CAROM_SHAPE_EXACT_H

#include <carom/base.h>
#include <math.h>

typedef struct crm_exact_vec3 {
    double x, y, z;
} crm_exact_vec3;

static inline crm_exact_vec3 exact_between(carom_vec3 from, carom_vec3 to)
{
    return (crm_exact_vec3){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static inline crm_exact_vec3 exact_add_scaled(crm_exact_vec3 a, crm_exact_vec3 b, double s)
{
    return (crm_exact_vec3){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

static inline crm_exact_vec3 exact_cross(crm_exact_vec3 a, crm_exact_vec3 b)
{
    return (crm_exact_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double exact_dot(crm_exact_vec3 a, crm_exact_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double exact_length(crm_exact_vec3 a) { return sqrt(exact_dot(a, a)); }

#endif
