/* Meshes, height fields and bodies of any shape, for tests. */
#ifndef CAROM_TESTS_KIT_GROUND_H
#define CAROM_TESTS_KIT_GROUND_H

#include "kit/world.h"

typedef double height_function(double x, double z);
double level(double x, double z);

/* Squares of ground centred on the origin. The field's own origin is a corner, so it takes the centre's position. */
carom_shape *grid_mesh(int cells, double half, height_function *height);
carom_shape *grid_field(int cells, double half, height_function *height, vec centre, const uint16_t *cell_materials);

extern const uint32_t cube_indices[36];
void cube_corners(vec half, vec centre, carom_vec3 corners[8]);
carom_shape *mesh_of(const carom_vec3 *vertices, size_t vertex_count, const uint32_t *indices, size_t triangle_count);
carom_shape *box_mesh(vec half);

/* Gives the body's collider this shape instead, and takes over the caller's reference. */
body reshape(body b, carom_shape *shape);
#define ADD_SHAPE(world, shape, ...) reshape(ADD(world, ball(1), __VA_ARGS__), shape)

/* Upright, each reaches `size` below its origin. */
enum { A_BALL, A_CAPSULE, A_BOX, A_HULL, A_CYLINDER, A_TAPERED_CAPSULE, A_MESH };
#define FOR_EVERY_KIND(name) FOR(name, A_BALL, A_CAPSULE, A_BOX, A_HULL, A_CYLINDER, A_TAPERED_CAPSULE, A_MESH)
carom_shape *shape_of_kind(int kind, double size);

/* Flat static ground at y = 0, reaching `half` each way, in `cells` pieces per side. */
enum { MESH_GROUND, FIELD_GROUND, TWO_FIELDS, BOX_TILES, HULL_TILES, MESH_TILES };
void add_ground(carom_world *world, int kind, int cells, double half, ref_quat turn, double e, double mu);

/* Runs the body's world, and returns the lowest that its bottom got, or 0 if it stayed above that. */
double lowest_bottom(body b, int steps);

#define UNTURNED ((ref_quat){0, 0, 0, 1})

#endif
