/* The two tangents of a contact. */
#ifndef CAROM_REFERENCE_BASIS_H
#define CAROM_REFERENCE_BASIS_H

#include "reference/vector.h"

/* With the unit normal they make a right-handed frame: first x second = normal. */
typedef struct ref_tangents {
    ref_vec first, second;
} ref_tangents;

ref_tangents ref_contact_tangents(ref_vec normal);

#endif
