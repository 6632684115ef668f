/* Turns a fuzzer's bytes into edits to the columns of a file. */
#include "edit.h"

#include "rollback/forge.h"

#include <string.h>

/* Small numbers make good indices, and another element's word a likely link. */
static uint32_t changed_word(fuzz_input *input, uint8_t how, uint32_t old, const forge_column *column)
{
    const uint8_t byte = take_byte(input);
    uint32_t word = byte;
    if (how == 0) return old ^ 1u << byte % 32;
    if (how == 1) return old + byte - 128;
    if (how == 2) memcpy(&word, column->elements + (size_t)byte * 4 % (column->bytes - 3), sizeof word);
    if (how == 3) memcpy(&word, &(float){take_float(input)}, sizeof word);
    return word;
}

static void edit(fuzz_input *input, unsigned char *bytes, size_t *size)
{
    forge_column column = {0};
    uint32_t column_count;
    memcpy(&column_count, bytes + FORGE_COLUMN_COUNT, sizeof column_count);
    for (uint32_t skipped = take_byte(input) % column_count; forge_next(bytes, *size, &column) && skipped;) skipped--;
    const uint8_t how = take_byte(input) % 8;
    const size_t element = take_byte(input), offset = 4 * (size_t)take_byte(input);
    if (!column.heading || (how != 7 && (column.count == 0 || column.element_bytes == 0))) return;
    if (how == 7) {
        column.heading[offset / 4 % FORGE_HEADING_BYTES] = (unsigned char)element;
    } else if (how == 6) {
        /* Takes its last element out. */
        unsigned char *const end = column.elements + column.bytes;
        memmove(end - column.element_bytes, end, (size_t)(bytes + *size - end));
        memcpy(column.heading + FORGE_COUNT, &(uint32_t){column.count - 1}, sizeof column.count);
        *size -= column.element_bytes;
    } else if (how == 5 || column.element_bytes % 4) {
        column.elements[(element * column.element_bytes + offset / 4) % column.bytes] = take_byte(input);
    } else {
        unsigned char *const at =
            column.elements + element % column.count * column.element_bytes + offset % column.element_bytes;
        uint32_t word;
        memcpy(&word, at, sizeof word);
        word = changed_word(input, how, word, &column);
        memcpy(at, &word, sizeof word);
    }
}

unsigned char *edited_copy(fuzz_input *input, unsigned char *draft, size_t *size)
{
    while (input->left) edit(input, draft, size);
    forge_seal(draft, *size);
    return memcpy(exact_array(*size, 1), draft, *size);
}
