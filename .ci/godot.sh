# shellcheck shell=bash
# The Godot extension, built on the native library and run without a display.

step_godot() {
    build_native
    local -x CAROM_BUILD=$work GODOT=${GODOT:-$work/godot/editor/godot}
    local run=(timeout 300 bindings/godot/run) hashes
    [[ -x $GODOT ]] || bindings/godot/install_godot "$work/godot/editor"
    CAROM_LIBRARY=$work/native/src/libcarom.a CFLAGS=-Werror bindings/godot/build linux
    "${run[@]}" tests Carom
    "${run[@]}" tests 'Jolt Physics'

    # The example plays, rewinds and plays again.
    hashes=$(THREADS=1 "${run[@]}" example Carom --quit-after 560 2>&1 && THREADS=3 "${run[@]}" example Carom --quit-after 200 2>&1)
    [[ $(uniq -c <<<"$hashes") =~ ^\ +3\ Tick\ 180,\ hash\ -?[0-9]{9,}$ ]] || fail "The example's runs differ: $hashes"

    # Only here are Godot's headers at hand.
    if command -v clang-tidy >/dev/null; then
        nice clang-tidy --quiet bindings/godot/src/*.c -- -std=c17 -Wall -Wextra -Wconversion -Iinclude \
            -isystem "$work/godot/glue" 2>&1 | sed '/^[0-9]* warnings\? generated\.$/d'
    fi
}
