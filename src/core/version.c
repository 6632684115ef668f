#include <carom/version.h>

/* The build gives the text, and a test holds the header's numbers to it. */
const char *carom_version(void) { return CAROM_VERSION; }

uint32_t carom_version_number(void) { return CAROM_VERSION_NUMBER; }
