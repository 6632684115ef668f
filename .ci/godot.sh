# shellcheck shell=bash
# The Godot extension, built on the native library and run without a display.

# Debian sid moves on, so the glue must still build when Godot has more methods, parameters and structs.
check_later_godot() {
    local later=$work/godot/later
    mkdir -p "$later"
    cp "$work/godot/glue/gdextension_interface.h" "$later"
    jq '(.classes[] | select(.name == "PhysicsServer3DExtension").methods) +=
            [{name: "_body_set_aura", is_virtual: true, hash: 1, arguments: [{name: "aura", type: "Color"}]}] |
        (.classes[] | select(.name == "PhysicsServer3D").enums[] | select(.name == "AreaParameter").values) +=
            [{name: "AREA_PARAM_AURA", value: 40}] |
        .native_structures += [{name: "PhysicsServer3DExtensionAura", format: "Color color"}]' \
        "$work/godot/glue/extension_api.json" >"$later/extension_api.json"
    [[ $(bindings/godot/generate.py "$later" 2>&1) == *_body_set_aura* ]] || fail "A new method was not reported."
    cc -std=c17 -shared -fPIC -Iinclude -Ibindings/godot/src -isystem "$later" bindings/godot/src/*.c "$later/glue.c" \
        "$work/native/src/libcarom.a" -lm -pthread -Wl,--no-undefined -o "$later/later.so"
}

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

    check_later_godot
    # The DLL needs the library built again, which takes minutes. So only the extension's own code is checked.
    clang --target=x86_64-w64-mingw32 -isystem /usr/share/mingw-w64/include -std=c17 -fsyntax-only -Wall -Wextra \
        -Wconversion -Wshadow -Werror -Iinclude -Ibindings/godot/src -isystem "$work/godot/glue" \
        bindings/godot/src/*.c "$work/godot/glue/glue.c"

    # Only here are Godot's headers at hand.
    if command -v clang-tidy >/dev/null; then
        nice clang-tidy --quiet bindings/godot/src/*.c -- -std=c17 -Wall -Wextra -Wconversion -Iinclude \
            -isystem "$work/godot/glue" 2>&1 | sed '/^[0-9]* warnings\? generated\.$/d'
    fi
}
