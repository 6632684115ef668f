/* The columns that are particular to hulls and to meshes. A function that reads or checks fails the call if it finds a
 * fault, and then leaks nothing. */
#ifndef CAROM_SHAPE_SAVED_KINDS_H
#define CAROM_SHAPE_SAVED_KINDS_H

#include "shape/hull/hull.h"
#include "shape/mesh/mesh.h"
#include "shape/saved/fields.h"

/* The area of a mesh's many layers can give it an inner radius far beyond its size. In m. */
#define CRM_MAX_INNER_RADIUS 1e11f

void crm_write_hull(crm_writer *writer, const crm_hull *hull);
void crm_write_mesh(crm_writer *writer, const crm_mesh *mesh);

/* The caller reads the new shape's hash and mass properties. */
void crm_read_hull(crm_reader *reader, const carom_allocator *allocator, carom_shape **shape);
void crm_read_mesh(crm_reader *reader, const carom_allocator *allocator, carom_shape **shape);

/* Checks the contents of a mesh's arrays, whose lengths agree. Sets what derives from them: triangle_count, and the
 * materials' cached flags. */
bool crm_check_saved_mesh(const crm_reader *reader, const carom_allocator *allocator, crm_mesh *mesh);

#endif
