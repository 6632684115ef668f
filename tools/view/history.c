#include "view/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void forget(history *h, size_t index)
{
    moment *const m = &h->moments[index];
    h->bytes -= m->size;
    free(m->snapshot);
    memmove(m, m + 1, (--h->count - index) * sizeof *m);
}

/* The moment whose loss leaves the smallest gap for its age. It is neither the first nor the last. */
static size_t least_missed(const history *h)
{
    const moment *const m = h->moments;
    size_t best = 1;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < h->count; i++) {
        const double loss = (double)(m[i + 1].step - m[i - 1].step) / (m[h->count - 1].step - m[i].step);
        if (loss >= least) continue;
        least = loss;
        best = i;
    }
    return best;
}

void history_push(history *h, scene *s, uint32_t step, carom_joint_id drag)
{
    moment now = {.step = step, .seconds = s->seconds, .drag = drag};
    if (!scene_require(s, carom_world_save(s->world, NULL, 0, &now.size))) return;
    while (h->count > 2 && (h->count == HISTORY_MOST_MOMENTS || h->bytes + now.size > HISTORY_MOST_BYTES))
        forget(h, least_missed(h));
    now.snapshot = malloc(now.size);
    if (!now.snapshot) {
        scene_fail(s, "out of memory");
        return;
    }
    scene_require(s, carom_world_save(s->world, now.snapshot, now.size, &now.size));
    h->moments[h->count++] = now;
    h->bytes += now.size;
}

uint32_t history_pop(history *h, scene *s, carom_shape *const *shapes, size_t shape_count)
{
    const moment then = h->moments[h->count - 1];
    if (scene_require(s, carom_world_restore(s->world, then.snapshot, then.size, CAROM_TRUSTED, shapes, shape_count)) &&
        then.drag.bits)
        scene_require(s, carom_joint_destroy(s->world, then.drag));
    s->seconds = then.seconds;
    forget(h, h->count - 1);
    return then.step;
}

void history_cut(history *h, size_t count)
{
    while (h->count > count) forget(h, h->count - 1);
}
