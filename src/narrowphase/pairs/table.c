#include "narrowphase/pairs/pairs.h"

static pair_kernel *const kernels[CRM_SHAPE_KINDS][CRM_SHAPE_KINDS] = {
    [CRM_SPHERE][CRM_SPHERE] = WIDE_NAME(crm_sphere_sphere),
    [CRM_SPHERE][CRM_CAPSULE] = WIDE_NAME(crm_sphere_capsule),
    [CRM_SPHERE][CRM_BOX] = WIDE_NAME(crm_sphere_box),
    [CRM_CAPSULE][CRM_CAPSULE] = WIDE_NAME(crm_capsule_capsule),
    [CRM_CAPSULE][CRM_BOX] = WIDE_NAME(crm_capsule_box),
    [CRM_BOX][CRM_BOX] = WIDE_NAME(crm_box_box),
};

void WIDE_NAME(crm_collide_shapes)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                   wide_manifold *manifold)
{
    kernels[kind_a][kind_b](pair, manifold);
}
