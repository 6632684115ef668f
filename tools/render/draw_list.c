/* Fills a draw list from carom_world_draw. */
#include "render/draw_list.h"

#include "core/math.h"
#include "render/colours.h"
#include "render/joint_strokes.h"
#include "scenes/room.h"

#include <stdlib.h>

void draw_list_add_stroke(draw_list *s, stroke added)
{
    s->is_incomplete |= !RESERVE_ARRAY(s->strokes, s->stroke_capacity, s->stroke_count + 1);
    if (!s->is_incomplete) s->strokes[s->stroke_count++] = added;
}

static void add_instance(draw_list *s, instance added)
{
    s->is_incomplete |= !added.model;
    s->is_incomplete |= !RESERVE_ARRAY(s->instances, s->instance_capacity, s->instance_count + 1);
    if (!s->is_incomplete) s->instances[s->instance_count++] = added;
}

/* Neighbours in a stack must differ, so the id is scrambled, and gives a tone as well as a hue. */
static look plain_look(const carom_draw_shape *shape)
{
    uint32_t bits = (uint32_t)shape->body.bits * 0x9E3779B1u;
    bits = (bits ^ bits >> 15) * 0x85EBCA6Bu >> 16;
    const uint32_t hue = (uint32_t)shape->body.bits + ((uint32_t)shape->body.bits > 4 * BODY_COLOURS ? bits : 0);
    const uint32_t colour = shape->motion == CAROM_STATIC ? COLOUR_STATIC
                            : shape->motion == CAROM_KINEMATIC
                                ? COLOUR_KINEMATIC
                                : lit_colour(body_colour(hue), FULL_LIGHT - bits % 5 * 5);
    if (shape->is_sensor) return (look){.colour = COLOUR_SENSOR, .style = LOOK_OUTLINE};
    return (look){colour, lit_colour(colour, FULL_LIGHT * 3 / 4), 0.3f, LOOK_SOLID};
}

typedef struct gathering {
    draw_list *into;
    const carom_world *world;
    uint32_t parts;
    model_table *models;
    shape_painter *paint;
} gathering;

static void add_shape(void *context, const carom_draw_shape *shape)
{
    const gathering *const g = context;
    draw_list *const s = g->into;
    if (!(g->parts & (shape->motion == CAROM_STATIC ? DRAW_STATIC : DRAW_MOVING))) return;
    instance added = {.model = model_of(g->models, shape->shape),
                      .collider = shape->collider,
                      .position = shape->position,
                      .rotation = shape->rotation,
                      .look = g->paint(shape)};
    if (shape->is_asleep && g->parts & DRAW_CONTACTS)
        added.look.colour = added.look.cap_colour = lit_colour(added.look.colour, FULL_LIGHT / 2);
    add_instance(s, added);
}

static void add_bounds(void *context, const carom_draw_bounds *bounds)
{
    const gathering *const g = context;
    draw_list_add_stroke(g->into, (stroke){bounds->low, bounds->high, COLOUR_BOUNDS, STROKE_BOX});
}

static void add_contact(void *context, const carom_draw_contact *contact)
{
    const gathering *const g = context;
    if (contact->force > 0)
        draw_list_add_stroke(
            g->into, (stroke){contact->point, pos_add(contact->point, contact->normal), COLOUR_CONTACT, STROKE_MARK});
}

static void add_joint(void *context, const carom_draw_joint *joint)
{
    const gathering *const g = context;
    draw_list_add_joint(g->into, g->world, joint);
}

static void add_fluid(void *context, carom_fluid_id fluid, const carom_fluid_def *def)
{
    (void)fluid;
    if (!def->has_surface) return;
    draw_list *const s = ((const gathering *)context)->into;
    s->is_incomplete |= !RESERVE_ARRAY(s->waters, s->water_capacity, s->water_count + 1);
    if (!s->is_incomplete) s->waters[s->water_count++] = *def;
}

/* A line across each side shows how it turns. */
static void add_wheel(void *context, carom_vehicle_id vehicle, const carom_wheel_def *def,
                      const carom_wheel_state *state)
{
    const gathering *const g = context;
    carom_vehicle_def owner;
    g->into->is_incomplete |= carom_vehicle_get_def(g->world, vehicle, &owner) != CAROM_OK;
    if (g->into->is_incomplete) return;
    const carom_vec3 left = vec3_cross(owner.up, owner.forward), axle = vec3_scale(left, left.y < 0 ? -1 : 1);
    const carom_quat y_to_axle = quat_normalize((carom_quat){axle.z, 0, -axle.x, 1 + axle.y});
    add_instance(g->into, (instance){.model = model_of_wheel(g->models, def->radius, def->width),
                                     .position = state->position,
                                     .rotation = quat_mul(state->rotation, y_to_axle),
                                     .look.colour = COLOUR_TYRE});
    const carom_vec3 spoke = quat_rotate(state->rotation, vec3_scale(owner.up, 0.7f * def->radius));
    for (int side = -1; side <= 1; side += 2) {
        const carom_pos hub =
            pos_add(state->position, quat_rotate(state->rotation, vec3_scale(axle, 0.55f * (float)side * def->width)));
        draw_list_add_stroke(
            g->into, (stroke){pos_add(hub, spoke), pos_add(hub, vec3_scale(spoke, -1)), COLOUR_KINEMATIC, STROKE_LINE});
    }
    if (g->parts & DRAW_CONTACTS && state->load > 0)
        draw_list_add_stroke(g->into,
                             (stroke){state->point, pos_add(state->point, state->normal), COLOUR_CONTACT, STROKE_MARK});
}

void draw_list_add_world(draw_list *s, const carom_world *world, uint32_t parts, model_table *models,
                         shape_painter *paint)
{
    gathering g = {s, world, parts, models, paint ? paint : plain_look};
    carom_drawer drawer = carom_drawer_default();
    drawer.context = &g;
    drawer.shape = parts & (DRAW_STATIC | DRAW_MOVING) ? add_shape : NULL;
    drawer.fluid = parts & DRAW_STATIC ? add_fluid : NULL;
    drawer.wheel = parts & DRAW_MOVING ? add_wheel : NULL;
    drawer.joint = parts & DRAW_JOINTS ? add_joint : NULL;
    drawer.contact = parts & DRAW_CONTACTS ? add_contact : NULL;
    drawer.bounds = parts & DRAW_AABBS ? add_bounds : NULL;
    s->is_incomplete |= carom_world_draw(world, &drawer) != CAROM_OK;
}

void draw_list_add_dressed(draw_list *s, const carom_world *world, visual_list visuals, uint32_t parts,
                           model_table *models, shape_painter *paint)
{
    const uint32_t replaced = visuals.count ? DRAW_STATIC | DRAW_MOVING : 0;
    draw_list_add_world(s, world, parts & ~replaced, models, paint);
    for (size_t i = 0; i < visuals.count; i++) {
        const visual *const v = &visuals.items[i];
        carom_body_state pose = {.position = v->position, .rotation = QUAT_IDENTITY};
        if (!(parts & (v->body.bits ? DRAW_MOVING : DRAW_STATIC))) continue;
        if (v->body.bits && carom_body_get_state(world, v->body, &pose) != CAROM_OK) continue;
        add_instance(
            s,
            (instance){model_of(models, v->shape), v->collider, pose.position, pose.rotation, {.colour = v->colour}});
    }
}

void draw_list_free(draw_list *s)
{
    free(s->instances);
    free(s->strokes);
    free(s->waters);
    *s = (draw_list){0};
}
