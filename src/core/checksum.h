/* A checksum that runs near the speed of memory. Snapshots hold its values, so it must never change.
 * It finds any change within one 8-byte word, and is not proof against an attacker. */
#ifndef CAROM_CORE_CHECKSUM_H
#define CAROM_CORE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* Each step can be undone, so two different words never give one sum. The multiplier is the fraction of the square root
 * of 3. */
static inline uint64_t crm_checksum_word(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0xBB67AE8584CAA73Bu;
    return sum ^ sum >> 32;
}

/* `data` may be NULL if there are no bytes. */
uint64_t crm_checksum(uint64_t seed, const void *data, size_t bytes);
/* The same, while it copies them. */
uint64_t crm_checksum_copy(uint64_t seed, void *to, const void *data, size_t bytes);

#endif
