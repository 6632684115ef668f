/* What marks a container as a snapshot. */
#include "snapshot/container.h"

const crm_file_type crm_snapshot_file = {{'C', 'A', 'R', 'O', 'M', 'S', 'N', 'P'}, "snapshot", CRM_SNAPSHOT_FORMAT};
