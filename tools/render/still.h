/* A still is what a world showed at one moment, kept for drawing. */
#ifndef CAROM_RENDER_STILL_H
#define CAROM_RENDER_STILL_H

#include "render/models.h"

typedef enum look_style {
    LOOK_SOLID,
    LOOK_OUTLINE,
    LOOK_CUTAWAY, /* without the triangles that part the eye from the camera's target */
} look_style;

/* A sphere has a cap at each end of its y axis, to show how it turns. */
typedef struct look {
    uint32_t colour, cap_colour;
    float cap_height; /* over the radius: 0 is none, and 1 covers all */
    look_style style;
} look;

typedef struct figure {
    const model *model;
    carom_collider_id collider;
    carom_pos position;
    carom_quat rotation;
    look look;
} figure;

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
typedef struct still {
    figure *figures;
    size_t figure_count;
    stroke *strokes;
    size_t stroke_count;
    size_t figure_capacity, stroke_capacity;
    bool is_incomplete; /* memory ran out */
} still;

enum {
    STILL_SCENERY = 1, /* the shapes of static bodies */
    STILL_ACTORS = 2,  /* and of all others */
    STILL_JOINTS = 4,
    STILL_CONTACTS = 8, /* and dims the sleepers, which have none */
    STILL_BOUNDS = 16,
};

typedef look shape_painter(const carom_draw_shape *shape);

/* Adds the parts that the STILL_ flags name. Without a painter, a body's colour comes from its id. */
void still_add_world(still *s, const carom_world *world, uint32_t parts, model_table *models, shape_painter *paint);
void still_add_stroke(still *s, stroke added);
void still_free(still *s);

#endif
