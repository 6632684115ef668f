/* The resolver on its own, for callers who bring their own detector and arrays. It needs no world. */
#ifndef CAROM_RESOLVE_H
#define CAROM_RESOLVE_H

#include <carom/backend.h>
#include <carom/collide.h>

CAROM_BEGIN_DECLS

CAROM_END_DECLS

#endif
