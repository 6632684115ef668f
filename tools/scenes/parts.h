/* What the built-in scenes are made of. A failure is kept in the scene, so a recipe needs no checks of its own. */
#ifndef CAROM_SCENES_PARTS_H
#define CAROM_SCENES_PARTS_H

#include "scenes/scene.h"

#define HALF_ROOT 0.70710678f /* the sine and cosine in a quarter turn's quaternion */

/* How many bodies to put along a side that has full_count at full size; at least two. */
uint32_t scene_count(const scene *s, uint32_t full_count);

/* Default colliders with a new shape. */
carom_collider_def scene_sphere(scene *s, float radius);
carom_collider_def scene_box(scene *s, carom_vec3 half_extents);
carom_collider_def scene_capsule(scene *s, float radius, float half_height);
carom_collider_def scene_cylinder(scene *s, float radius, float half_height);
/* The hull of random points on an ellipsoid whose longest radius is at most the one given. */
carom_collider_def scene_rock(scene *s, float radius);

/* One collider of each common shape, all about 0.8 m across. */
enum { PROP_KINDS = 5 };
typedef struct scene_props {
    const char *names[PROP_KINDS];
    carom_collider_def colliders[PROP_KINDS];
} scene_props;
scene_props scene_make_props(scene *s);

/* A default body. */
carom_body_def scene_body_def(carom_motion motion, carom_vec3 position);
/* A dynamic one that flies from one point to the other in this time. */
carom_body_def scene_thrown(scene *s, carom_vec3 from, carom_vec3 to, float seconds);

carom_body_id scene_add(scene *s, const char *name, carom_body_def body, carom_collider_def collider);
void scene_attach(scene *s, carom_body_id body, carom_collider_def collider);

/* Static boxes of the given material, whose shape is not used. The floor's top is at y = 0. The walls enclose a
 * space of the given half extents, and each axis named in `axes`, such as "xz", gets a pair. */
void scene_add_floor(scene *s, float half_width, carom_collider_def material);
void scene_add_walls(scene *s, const char *axes, carom_vec3 centre, carom_vec3 half_extents, float thickness,
                     carom_collider_def material);

/* The frame on a body that now has this position and rotation in the world. With no body it is on the world. */
carom_joint_frame scene_frame(scene *s, carom_body_id body, carom_vec3 position, carom_quat rotation);
/* A free hinge about the z axis of a frame that now has this position and rotation in the world. */
carom_joint_id scene_add_hinge(scene *s, carom_body_id a, carom_body_id b, carom_vec3 position, carom_quat rotation);

/* Rolling hills as a static height field, centred on the origin. They lie between y = -height and y = 0. */
void scene_add_hills(scene *s, uint32_t half_count, float spacing, float height);

/* Cells in a block that is centred on the y axis. They are numbered along x, then z, then upwards. */
typedef struct scene_grid {
    uint32_t columns, layers, rows; /* along x, y and z */
    float pitch;                    /* m between neighbours */
    float lowest;                   /* the height of the first layer */
} scene_grid;

static inline uint32_t grid_cell_count(scene_grid grid) { return grid.columns * grid.layers * grid.rows; }
carom_vec3 grid_cell(scene_grid grid, uint32_t index);
/* A bin that holds the grid with a cell to spare all round. Returns half its inner width. */
float scene_add_bin(scene *s, scene_grid grid);

/* The town's plots are centred on multiples of this, in m, with clear streets half way between. */
#define TOWN_PLOT_WIDTH 12.0f

/* The recipes' builders; builtin.c lists them. */
void build_pyramid(scene *s);
void build_pyramids(scene *s);
void build_balls(scene *s);
void build_mixer(scene *s);
void build_mixed(scene *s);
void build_cradle(scene *s);
void build_billiards(scene *s);
void build_asteroids(scene *s);
void build_gas(scene *s);
void build_rocks(scene *s);
void build_terrain(scene *s);
void build_pendulum(scene *s);
void build_net(scene *s);
void build_ragdolls(scene *s);
void build_car(scene *s);
void build_harbour(scene *s);
void build_rally(scene *s);
void build_tumble(scene *s);
void build_carts(scene *s);
void build_bridges(scene *s);
void build_furniture(scene *s);
void build_blast(scene *s);
void build_breach(scene *s);
void build_poles(scene *s);
void build_town(scene *s);
void build_clutter(scene *s);
void build_ragdoll(scene *s);

#endif
