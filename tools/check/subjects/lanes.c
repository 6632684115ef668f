/* The lane type's own operations, which must be exact. */
#include "check/lane_probes.h"
#include "check/subjects.h"

#include <float.h>

/* Half are the values on which instruction sets differ. */
static float awkward_float(random_source *random)
{
    static const float awkward[] = {0, 0, 1, NAN, INFINITY, FLT_MAX, FLT_MIN, FLT_TRUE_MIN};
    const uint32_t kinds = sizeof awkward / sizeof *awkward, kind = random_below(random, 2 * kinds);
    const float size = kind < kinds ? awkward[kind] : random_float(random, 0, 4);
    return random_below(random, 2) ? -size : size;
}

static void check_exactly(check_run *run, size_t item, const char *field, double value, double expected)
{
    if (isnan(expected) && isnan(value))
        check_same(run, item, field, value);
    else if (check_near(run, item, field, value, expected, 0) && !signbit(value) != !signbit(expected))
        check_near(run, item, field, 1 / value, 1 / expected,
                   0); /* fails, with the zeros' signs shown as infinities' */
}

void check_lane_operations(check_run *run)
{
    float as[CHECK_MAX_COUNT] = {0}, bs[CHECK_MAX_COUNT] = {0}, results[PROBE_OPERATION_COUNT * CHECK_MAX_COUNT];
    uint32_t all_flags[CHECK_MAX_COUNT] = {0};
    for (size_t i = 0; i < run->count; i++) {
        as[i] = awkward_float(&run->random);
        bs[i] = awkward_float(&run->random);
        all_flags[i] = (uint32_t)random_bits(&run->random);
    }
    lane_probes_for(run->backend)->operations(run->count, as, bs, all_flags, results, CHECK_MAX_COUNT);
    for (size_t i = 0; i < run->count; i++) {
        const float a = as[i], b = bs[i];
        const uint32_t *const flags = all_flags + i;
        size_t row = 0;
#define COMPARE(name, wide_form, plain_form) \
    check_exactly(run, i, name, results[row++ * CHECK_MAX_COUNT + i], (float)(plain_form));
        PROBE_OPERATIONS(COMPARE)
#undef COMPARE
    }
}

static float part_of(probe_quad quad, size_t part)
{
    const float parts[] = {quad.xyz.x, quad.xyz.y, quad.xyz.z, quad.w};
    return parts[part % 4];
}

void check_lane_transposes(check_run *run)
{
    probe_quad quads[CHECK_MAX_COUNT] = {0}, permuted[CHECK_MAX_COUNT];
    uint32_t order[CHECK_MAX_COUNT] = {0};
    float xs[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        quads[i].xyz = random_vec3(&run->random, -1, 1);
        quads[i].w = awkward_float(&run->random);
        order[i] = random_below(&run->random, run->count);
    }
    lane_probes_for(run->backend)->transposes(run->count, quads, order, xs, permuted);
    for (size_t i = 0; i < run->count; i++) {
        check_exactly(run, i, "x in lanes", xs[i], quads[order[i]].xyz.x);
        for (size_t part = 0; part < 4; part++)
            check_exactly(run, i, "quad written", part_of(permuted[i], part), part_of(quads[order[i]], part + 1));
    }
}

void check_lane_gathers(check_run *run)
{
    uint32_t order[CHECK_MAX_COUNT] = {0}, twice[CHECK_MAX_COUNT];
    float floats[CHECK_MAX_COUNT] = {0}, found[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        order[i] = random_below(&run->random, run->count);
        floats[i] = awkward_float(&run->random);
    }
    lane_probes_for(run->backend)->gathers((uint32_t)run->count, order, floats, twice, found);
    for (size_t i = 0; i < run->count; i++) {
        check_exactly(run, i, "index", (float)twice[i], (float)order[order[i]]);
        check_exactly(run, i, "float", found[i], floats[order[i]]);
    }
    const size_t last = run->count - 1, lanes = carom_backend_lanes(run->backend);
    bool repeats = true;
    for (size_t i = run->count; i % lanes; i++) repeats &= twice[i] == twice[last];
    check_exactly(run, last, "idle lanes repeat it", repeats, true);
}

/* The words' lowest bits spell every mask of eight lanes. */
void check_lane_compression(check_run *run)
{
    enum { COUNT = CRM_MAX_LANES << CRM_MAX_LANES };
    uint32_t words[COUNT], odd[COUNT], matched = 0, expected = 0;
    for (uint32_t i = 0; i < COUNT; i++) words[i] = 2 * i + (i / CRM_MAX_LANES >> i % CRM_MAX_LANES & 1);
    const uint32_t count = lane_probes_for(run->backend)->compress(COUNT, words, odd);
    for (uint32_t i = 0; i < COUNT; i++)
        if (words[i] % 2) matched += expected++ < count && odd[expected - 1] == words[i];
    check_exactly(run, 0, "count", (float)count, (float)expected);
    check_exactly(run, 0, "words in place", (float)matched, (float)expected);
}

void check_lane_doubles(check_run *run)
{
    probe_doubles a[CHECK_MAX_COUNT] = {0}, b[CHECK_MAX_COUNT] = {0}, moved[CHECK_MAX_COUNT] = {0};
    probe_quad differences[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        for (size_t part = 0; part < 4; part++) {
            a[i].parts[part] = CAROM_MAX_COORDINATE / 3 * random_float(&run->random, -1, 1);
            b[i].parts[part] = a[i].parts[part] + random_float(&run->random, -10, 10) / 3.0;
        }
        moved[i] = b[i];
    }
    lane_probes_for(run->backend)->doubles(run->count, a, moved, differences);
    for (size_t i = 0; i < run->count; i++) {
        for (size_t part = 0; part < 4; part++) {
            const float difference = (float)(a[i].parts[part] - b[i].parts[part]);
            check_exactly(run, i, "difference", part_of(differences[i], part), difference);
            check_exactly(run, i, "sum", moved[i].parts[part], b[i].parts[part] + difference);
        }
    }
}
