/* The subjects of `carom check`. docs/checking.md lists their tolerances. */
#ifndef CAROM_CHECK_SUBJECTS_H
#define CAROM_CHECK_SUBJECTS_H

#include "check/check.h"

void check_contact_basis(check_run *run);

#endif
