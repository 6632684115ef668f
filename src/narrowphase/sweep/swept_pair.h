/* A pair's two colliders on their way through a substep, one pair a lane. */
#ifndef CAROM_NARROWPHASE_SWEEP_SWEPT_PAIR_H
#define CAROM_NARROWPHASE_SWEEP_SWEPT_PAIR_H

#include "body/wide_trajectory.h"
#include "narrowphase/contact/bounce.h"
#include "narrowphase/contact/patch.h"
#include "narrowphase/detect.h"

typedef struct wide_swept_pair {
    wide_trajectory path_a, path_b;
    wide_placement shape_a, shape_b; /* in their bodies' axes */
    wide_vec3 apart;                 /* the centres of mass, at the step's start */
    wide_pair_detail detail;
    wide size;
    wide per_rebound; /* see bounce.h */
    wide touch_gap;   /* a point this close is touching */
    wide_index flags;
    uint32_t kinds;
    size_t points; /* the most that these kinds can have */
} wide_swept_pair;

/* The pair at one time. */
typedef struct wide_posed_pair {
    wide_trajectory_point a, b;
    wide_placement shape_a, shape_b; /* in the world's axes */
    wide_vec3 apart;
    wide_manifold manifold; /* its points are from a's centre of mass */
} wide_posed_pair;

/* The pairs are all of one pair of kinds. The first reads what does not change in a step, and the paths' rows. */
void WIDE_NAME(crm_read_swept_shapes)(const crm_scene *scene, const wide_index *pairs, wide_swept_pair *swept);
void WIDE_NAME(crm_read_swept_paths)(const crm_scene *scene, const crm_step *step, const wide_index *pairs,
                                     wide_swept_pair *swept);

/* `time` runs from the substep's start. */
void WIDE_NAME(crm_collide_at)(const crm_scene *scene, const wide_swept_pair *swept, wide time, wide reach,
                               wide_posed_pair *posed);

/* How fast the gap at one of the manifold's points opens. */
WIDE_INLINE wide opening_speed(const wide_posed_pair *posed, size_t point)
{
    const wide_vec3 arm_a = posed->manifold.point[point], arm_b = wide_vec3_sub(arm_a, posed->apart);
    return wide_dot(posed->manifold.normal,
                    wide_vec3_sub(wide_motion_at(posed->b.velocity, arm_b), wide_motion_at(posed->a.velocity, arm_a)));
}

/* How fast gravity and forces speed that up. */
WIDE_INLINE wide opening_acceleration(const wide_swept_pair *swept, const wide_posed_pair *posed)
{
    return wide_dot(posed->manifold.normal,
                    wide_vec3_sub(swept->path_b.acceleration.linear, swept->path_a.acceleration.linear));
}

/* A bounce that the pull would end within a substep is no bounce, whatever the world's threshold. */
WIDE_INLINE wide bounce_speed(const crm_step *step, const wide_swept_pair *swept, wide acceleration)
{
    return wide_max(wide_splat(step->bounce_threshold),
                    wide_mul(wide_times(acceleration, -step->h), swept->per_rebound));
}

#endif
