#include "suites.h"

int main(int argc, char **argv)
{
    bench_add_resolve();
    return bench_main(argc, argv);
}
