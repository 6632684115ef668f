#include "simd/trigonometry.h"

void WIDE_NAME(crm_large_half_angle)(wide squared, wide_half_angle *half)
{
    const wide length = wide_max(wide_sqrt(squared), wide_one());
    *half = wide_half_angle_of(length);
    half->sine = wide_div(half->sine, length);
}
