#include "suites.h"

int main(int argc, char **argv)
{
    bench_add_resolve();
    bench_add_collide();
    return bench_main(argc, argv);
}
