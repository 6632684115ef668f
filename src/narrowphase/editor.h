/* The user's contact editor, a pre-solve callback that may veto a contact or change its friction and restitution. */
#ifndef CAROM_NARROWPHASE_EDITOR_H
#define CAROM_NARROWPHASE_EDITOR_H

#include "narrowphase/detect.h"

typedef struct crm_editor {
    carom_contact_editor *edit;
    void *context;
    const carom_backend *backend; /* the world's */
} crm_editor;

/* After detection: undoes the last step's edits, and calls the editor for each editable pair that has a role. */
void crm_edit_pairs(const crm_editor *editor, const crm_scene *scene, const crm_narrow_kernels *kernels,
                    const crm_step *step);

/* For a pair that was found after an impact, in mid step. Returns whether it is vetoed. */
bool crm_edit_late_pair(const crm_editor *editor, const crm_scene *scene, const crm_narrow_kernels *kernels,
                        const crm_step *step, uint32_t pair);

#endif
