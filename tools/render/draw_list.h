/* A draw list: the shapes and lines of a world at one moment. */
#ifndef CAROM_RENDER_DRAW_LIST_H
#define CAROM_RENDER_DRAW_LIST_H

#include "render/models.h"
#include "scenes/visual.h"

typedef enum look_style {
    LOOK_SOLID,
    LOOK_OUTLINE,
    LOOK_CUTAWAY, /* without the triangles whose planes lie between the eye and the camera's target */
} look_style;

/* A sphere has a cap at each end of its y axis, to show how it rotates. */
typedef struct look {
    uint32_t colour, cap_colour;
    float cap_height; /* as a fraction of the radius: 0 is none, and 1 covers all */
    look_style style;
} look;

typedef struct instance {
    const model *model;
    carom_collider_id collider;
    carom_pos position;
    carom_quat rotation;
    look look;
} instance;

typedef enum stroke_kind {
    STROKE_LINE,
    STROKE_THICK_LINE,
    STROKE_BOX,  /* with these opposite corners */
    STROKE_MARK, /* a dot, with a line of a fixed size towards the other end. Nothing hides it. */
} stroke_kind;

typedef struct stroke {
    carom_pos from, to;
    uint32_t colour;
    stroke_kind kind;
} stroke;

/* Zeroed, it is empty. */
typedef struct draw_list {
    instance *instances;
    size_t instance_count;
    stroke *strokes;
    size_t stroke_count;
    carom_fluid_def *waters; /* the fluids that have a surface */
    size_t water_count;
    size_t instance_capacity, stroke_capacity, water_capacity;
    bool is_incomplete; /* memory ran out */
} draw_list;

enum {
    DRAW_STATIC = 1, /* the shapes of static bodies, and the surfaces of fluids */
    DRAW_MOVING = 2, /* the shapes of all others, and the wheels of vehicles */
    DRAW_JOINTS = 4,
    DRAW_CONTACTS = 8, /* and dims sleeping bodies, which have none */
    DRAW_AABBS = 16,
};

typedef look shape_painter(const carom_draw_shape *shape);

/* Adds the parts that the DRAW_ flags name. Without a painter, a body's colour comes from its id. */
void draw_list_add_world(draw_list *s, const carom_world *world, uint32_t parts, model_table *models,
                         shape_painter *paint);
/* Likewise, but with the visuals in place of the colliders, if there are any. */
void draw_list_add_dressed(draw_list *s, const carom_world *world, visual_list visuals, uint32_t parts,
                           model_table *models, shape_painter *paint);
void draw_list_add_stroke(draw_list *s, stroke added);
void draw_list_free(draw_list *s);

#endif
