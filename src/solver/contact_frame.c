#include "solver/contact_frame.h"

#include "broadphase/pairs.h"

static void clear_where(wide_mask lanes, wide_inverse_mass *mass)
{
    if (!wide_any(lanes)) return;
    const wide_mask kept = wide_not(lanes);
    const wide_symmetric m = mass->angular;
    *mass = (wide_inverse_mass){wide_vec3_keep(kept, mass->linear),
                                {wide_keep(kept, m.xx), wide_keep(kept, m.yy), wide_keep(kept, m.zz),
                                 wide_keep(kept, m.xy), wide_keep(kept, m.xz), wide_keep(kept, m.yz)}};
}

void WIDE_NAME(crm_fix_immovable_sides)(const wide_index *flags, wide_anchors *anchors)
{
    clear_where(wide_has_flag(flags->of, CRM_PAIR_A_IMMOVABLE), &anchors->a);
    clear_where(wide_has_flag(flags->of, CRM_PAIR_B_IMMOVABLE), &anchors->b);
}
