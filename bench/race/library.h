// The scene library for C++, and the two scenes that only the races use.
#ifndef CAROM_BENCH_RACE_LIBRARY_H
#define CAROM_BENCH_RACE_LIBRARY_H

#include <carom/carom.h>
#include <math.h>

CAROM_BEGIN_DECLS

#include "scenes/parts.h"

void build_stack(scene *s);
// Static bodies, all within TARGETS_HALF_HEIGHT of y = 0.
void build_targets(scene *s);
#define TARGETS_HALF_HEIGHT 6.0f

CAROM_END_DECLS

#endif
