/* One function per file of benchmarks, which adds them with bench_add. */
#ifndef CAROM_BENCH_SUITES_H
#define CAROM_BENCH_SUITES_H

#include "bench.h"

void bench_add_resolve(void);
void bench_add_collide(void);
void bench_add_level(void);
void bench_add_convex(void);
void bench_add_mesh(void);
void bench_add_scenes(void);
void bench_add_tree(void);
void bench_add_queries(void);
void bench_add_joints(void);
void bench_add_snapshots(void);
void bench_add_sleep(void);

#endif
