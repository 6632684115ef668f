#include "suites.h"

int main(int argc, char **argv)
{
    /* Each file's function, from suites.h. */
    return bench_main(argc, argv);
}
