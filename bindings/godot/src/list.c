/* The memory of growable arrays. */
#include "list.h"

#include "godot.h"

void *grow(void *items, size_t *capacity, size_t count, size_t item_size)
{
    const size_t old = *capacity;
    *capacity = count > 2 * old ? count : 2 * old;
    char *const grown = realloc(items, *capacity * item_size + 1);
    if (!grown) {
        GD_ERROR("Out of memory.");
        abort();
    }
    memset(grown + old * item_size, 0, (*capacity - old) * item_size);
    return grown;
}
