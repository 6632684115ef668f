/* The world's kernels are checked through worlds that hold one independent body or pair for each input. */
#ifndef CAROM_CHECK_SAMPLES_SMALL_WORLD_H
#define CAROM_CHECK_SAMPLES_SMALL_WORLD_H

#include "check/check.h"
#include "reference/motion.h"

#include <carom/carom.h>

#define SMALL_WORLD_STEP (1.0f / 60)

/* A call that fails, fails the run. */
typedef struct small_world {
    check_run *run;
    carom_world *world;
} small_world;

typedef struct small_body {
    carom_body_id id;
    carom_collider_id collider;
} small_body;

/* Gravity is along -y. */
small_world small_world_open(check_run *run, float gravity);
void small_world_step(small_world w, float dt, uint32_t steps);
void small_world_close(small_world w);

/* The reference's force and torque act for the next step. */
small_body small_world_add(small_world w, const ref_body *body, carom_motion motion, carom_collider_def material);
/* A static square, 3 m wide, of triangles much smaller than a body. Its normal is the turned y axis. */
void small_world_add_sheet(small_world w, ref_vec centre, ref_quat turn, carom_collider_def material);
/* The model with the pose and velocity that the world now gives the body. */
ref_body small_world_read(small_world w, small_body body, ref_body model);

carom_collider_def small_material(float restitution, float friction);

/* A body at rest, well clear of every other item's: any shape with lengths of 0.1 to 0.5 m, any rotation, and 0.5 to 5
 * kg. */
ref_body random_body(random_source *random, size_t item);
/* The same, but a solid sphere. */
ref_body random_sphere(random_source *random, size_t item);
/* Up to `max` long along each axis. */
ref_vec random_ref_vec(random_source *random, float max);

void check_near_ref(check_run *run, size_t item, const char *field, ref_vec value, ref_vec reference, double tolerance);

#endif
