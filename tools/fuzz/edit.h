/* Forging a snapshot or a saved shape from a real one. */
#ifndef CAROM_FUZZ_EDIT_H
#define CAROM_FUZZ_EDIT_H

#include "input.h"

/* Applies the rest of the input to the draft as edits, and repairs the checksums. Returns a copy of exactly the new
 * size, which the caller frees. */
unsigned char *edited_copy(fuzz_input *input, unsigned char *draft, size_t *size);

#endif
