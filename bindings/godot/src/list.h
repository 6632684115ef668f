/* Growable arrays. All zero is an empty list. */
#ifndef CAROM_GODOT_LIST_H
#define CAROM_GODOT_LIST_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Returns room for at least `count` items, with any new ones zeroed. Like Godot's own containers, it ends the program
 * if memory runs out. */
void *grow(void *items, size_t *capacity, size_t count, size_t item_size);
static inline void *allocate(size_t count, size_t size) { return grow(NULL, &(size_t){0}, count, size); }

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): an argument is a type, and items may be pointers.
 */
#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }
#define RESERVE(list, wanted)             \
    ((void)((wanted) > (list).capacity && \
            ((list).items = grow((list).items, &(list).capacity, wanted, sizeof *(list).items))))
#define PUSH(list, ...) (RESERVE(list, (list).count + 1), (list).items[(list).count++] = (__VA_ARGS__))
#define REMOVE_AT(list, i) \
    memmove((list).items + (i), (list).items + (i) + 1, (--(list).count - (i)) * sizeof *(list).items)
#define COPY(to, from)                                     \
    (RESERVE(to, (from).count), (to).count = (from).count, \
     (void)((to).count && memcpy((to).items, (from).items, (to).count * sizeof *(to).items)))
#define SORT(list, compare) ((list).count ? qsort((list).items, (list).count, sizeof *(list).items, compare) : (void)0)
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
