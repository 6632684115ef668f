#!/usr/bin/env bash
# Tests tools/scripts/abi, on copies of the headers that are changed in one way each.
set -euo pipefail
# shellcheck source=tools/scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../../tools/scripts/common.sh"
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

# expect "keeps to"|breaks SED_COMMAND...
expect() {
    local edit before output
    cp -r "$root/include/carom" "$copy"
    for edit in "${@:2}"; do
        before=$(cat "$copy"/carom/*.h)
        sed -i -E "$edit" "$copy"/carom/*.h
        [[ $(cat "$copy"/carom/*.h) != "$before" ]] || fail "$edit changes no header."
    done
    output=$("$root/tools/scripts/abi" "$copy" 2>&1) || true
    [[ $output == *" $1 the "* ]] || fail "Expected \"$1\" after ${*:2}, but got: $output"
}

append_to() { echo "s/^\} $1;/uint64_t added; &/"; }

expect 'keeps to' "$(append_to carom_world_def)" "$(append_to carom_body_state)" "$(append_to carom_event)" \
    's/^\} carom_status;/CAROM_ADDED, &/' 's/^CAROM_DEFINE_DEFAULT\(carom_world_def\)/& CAROM_API void carom_added(void);/'

expect breaks 's/\bcarom_world_step\(/carom_world_advance(/'
expect breaks '/carom_world_step\(/s/float/double/'
expect breaks 's/^ +CAROM_STALE_ID,/CAROM_ADDED, &/'
expect breaks 's/CAROM_LOCK_LINEAR_X = 1/CAROM_LOCK_LINEAR_X = 64/'
expect breaks 's/^#define CAROM_HOLE .*/#define CAROM_HOLE 7/'
expect breaks 's/float x, y, z, w;/float w, x, y, z;/'
expect breaks "$(append_to carom_allocator)"
expect breaks 's/^typedef struct carom_event \{/& uint64_t added;/'
expect breaks "$(append_to carom_world_def)" 's/float bounce_threshold;/uint32_t bounce_threshold;/'
expect breaks 's/^#define CAROM_MAX_ALIGNMENT 64/#define CAROM_MAX_ALIGNMENT 128/'
expect breaks 's/float bounce_threshold;/float least_bounce;/'
expect breaks 's/\bcarom_event_at\b/carom_event_in/'
expect breaks '/^#define CAROM_MAX_SEGMENTS/d'
expect breaks '/carom_world_get_gravity\(/s/const //'
say "The ABI's guard allows additions and stops breaks."
