/* Seeded random numbers for scenes, checks, tests and benchmarks. They are the same on every machine.
 * C leaves the order of a call's arguments and of an initialiser's items open, so draw in separate statements. */
#ifndef CAROM_SCENES_RANDOM_H
#define CAROM_SCENES_RANDOM_H

#include "core/math.h"

typedef struct random_source {
    uint64_t state; /* the seed, at first */
} random_source;

/* SplitMix64, by Steele, Lea and Flood. */
static inline uint64_t random_bits(random_source *random)
{
    uint64_t z = random->state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static inline uint32_t random_below(random_source *random, uint32_t bound)
{
    return (uint32_t)((random_bits(random) >> 32) * bound >> 32);
}

static inline float random_float(random_source *random, float low, float high)
{
    return low + (high - low) * ((float)(random_bits(random) >> 40) * 0x1p-24f);
}

static inline carom_vec3 random_vec3(random_source *random, float low, float high)
{
    const float x = random_float(random, low, high);
    const float y = random_float(random, low, high);
    const float z = random_float(random, low, high);
    return (carom_vec3){x, y, z};
}

static inline carom_vec3 random_direction(random_source *random)
{
    for (;;) {
        const carom_vec3 v = random_vec3(random, -1, 1);
        const float length = vec3_length(v);
        if (length > 0.1f && length <= 1) return vec3_scale(v, 1 / length);
    }
}

static inline carom_quat random_rotation(random_source *random)
{
    for (;;) {
        const carom_vec3 v = random_vec3(random, -1, 1);
        const float w = random_float(random, -1, 1), squared = vec3_dot(v, v) + w * w;
        if (squared > 0.01f && squared <= 1) return quat_normalize((carom_quat){v.x, v.y, v.z, w});
    }
}

#endif
