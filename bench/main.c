/* carom_bench: benchmarks of the kernels and of whole scenes. */
#include "suites.h"

int main(int argc, char **argv)
{
    bench_add_resolve();
    bench_add_collide();
    bench_add_level();
    bench_add_convex();
    bench_add_mesh();
    bench_add_scenes();
    bench_add_tree();
    bench_add_queries();
    bench_add_joints();
    bench_add_snapshots();
    bench_add_sleep();
    return bench_main(argc, argv);
}
