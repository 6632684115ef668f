/* What the playground and the driving demo are made of. A collider's user data is its colour. */
#ifndef CAROM_DEMOS_PROPS_H
#define CAROM_DEMOS_PROPS_H

#include "demo.h"

#define DT WINDOW_TICK_SECONDS
#define UPRIGHT ((carom_quat){0, 0, 0, 1})

enum { STONE = 0x7F8CA0, BRICK = 0xB0876A, CREAM = 0xEDE6D6 };
enum { GOLD = 0xF2B632, BLUE = 0x3E8EDE, RED = 0xE8553E, GREEN = 0x4DBB6C };

extern carom_world *world; /* from demo_world */

carom_body_state state_of(carom_body_id body);
carom_vec3 between(carom_pos from, carom_pos to);
float length_of(carom_vec3 v);
float limited(float value, float limit);

/* Whichever call takes one of these shapes also releases it. */
carom_shape *box(float x, float y, float z);
carom_shape *capsule(float radius, float half_height);
carom_shape *sphere(float radius);

carom_body_id add_empty(carom_motion motion, carom_pos position, carom_quat rotation);
void attach(carom_body_id body, carom_vec3 offset, carom_shape *shape, float density, uint32_t colour);
/* Upright, and as dense as a light wood. */
carom_body_id add_body(carom_motion motion, carom_pos position, carom_shape *shape, uint32_t colour);
/* A ragdoll that nothing holds up but sleep. Returns its head. */
carom_body_id add_doll(carom_pos feet, uint32_t shirt);

/* From -1 to 1. */
float key_axis(SDL_Keycode less, SDL_Keycode more);
/* Call it in each tick. The camera lags, which smooths stairs and bumps. */
void trail(camera *c, carom_pos subject);
look paint(const carom_draw_shape *shape);

#endif
