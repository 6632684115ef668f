# shellcheck shell=bash
# Steps that read the source.

sources() { find include src tools tests bench bindings -type f \( "$@" \) -print0 | sort -z; }

step_format() {
    sources -name '*.[ch]' -o -name '*.cpp' | xargs -0 clang-format --dry-run --Werror
    sources -name '*.sh' -o -path 'tools/scripts/*' -o -path 'bindings/*' -executable ! -name '*.py' |
        xargs -0 shellcheck --external-sources --check-sourced .ci/run
}

# tidy BUILD: reads the files named on the input. It gives way to the other lanes, and fills the time that they leave.
tidy() {
    nice xargs -0 -n 6 -P "$(nproc)" clang-tidy --quiet -p "$work/$1" 2>&1 | sed '/^[0-9]* warnings\? generated\.$/d'
}

# This reports Clang's own warnings too. Parsing SIMDe takes longer than checking a kernel, so the kernels are read as
# scalar code, and the wide lanes through the one file that tries all their operations.
step_tidy() {
    local -x CC=clang CXX=clang++
    configure "$work/tidy" -Dauto_features=enabled -Dfuzzers=true -Dbackends=scalar
    configure "$work/tidy_wide" -Dbenchmarks=disabled -Dbackends=sse2,avx2
    printf 'tools/check/lane_probes.c\0' | tidy tidy_wide
    clang-tidy --quiet src/core/os_windows.c -- --target=x86_64-w64-mingw32 -isystem /usr/share/mingw-w64/include \
        -std=c17 -Wall -Wextra -Wconversion -Iinclude -Isrc
    # The peers' adapters need headers that are not installed. The step godot reads the bindings.
    sources -name '*.c' -o -name '*.cpp' | grep -zvE '^bench/peers/|^bindings/|/os_windows\.c$' | tidy tidy
}

step_warnings() { build_native; }
