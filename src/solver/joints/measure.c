#include "solver/joints/measure.h"

void WIDE_NAME(crm_measure_rows)(const crm_batch *batch, const joint_bundle *bundle, const wide_motion *a,
                                 const wide_motion *b)
{
    measure_rows(batch, *bundle, *a, *b);
}
