# shellcheck shell=bash
# Steps that install and link Carom as its users do, and that guard its ABI and size.

warnings=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
max_one_backend_bytes=1350000 # with GCC 12 and AVX2 it takes about 1,280,000
soname=$(<tests/abi/soname.txt) # the one that the ABI baseline describes

# consume NAME COMMAND...: runs a build of tests/install/consumer.c. All must print the same version and hash.
consume() { (cd "$outside" && "${@:2}") | tee "$work/$1.consumer"; }

compare_consumers() {
    compgen -G "$work/*.consumer" >/dev/null || return 0
    [[ $(sort -u "$work"/*.consumer | wc -l) == 1 ]] || fail "The consumers differ:"$'\n'"$(grep . "$work"/*.consumer)"
}

# libdir_in PREFIX: where Meson put the libraries, which depends on the system.
libdir_in() { dirname "$(find "$1" -name libcarom.a)"; }

# consume_gltf COMMAND...: runs a build of tests/install/gltf_consumer.c, which must agree with the installed command.
consume_gltf() {
    local file=$root/tests/tools/data/lift.gltf
    diff <("$prefix/bin/carom" run "$file" --steps 60 --hash) <("$@" "$file") || fail "$* differs from the command."
    expect_refusal "CAROM_INVALID_ARGUMENT: is not valid JSON" "$@" "$root/LICENSE"
}

# with_carom PKG_CONFIG_OPTIONS COMMAND...: xargs undoes the backslashes with which pkg-config escapes spaces.
# shellcheck disable=SC2086 # the options are a list of words
with_carom() { pkg-config --cflags --libs $1 carom | xargs "${@:2}"; }
# shellcheck disable=SC2086
with_gltf() { pkg-config --cflags --libs $1 carom-gltf | xargs "${@:2}"; }

# Installs the native build, in another folder than the one that it was configured for.
install_native() {
    build_native
    prefix=$outside/staged/usr/local
    [[ -d $prefix ]] || meson install -C "$work/native" --quiet --no-rebuild --destdir "$outside/staged"
    libdir=$(libdir_in "$prefix")
}

step_headers() {
    local compiler header
    for compiler in {gcc,clang}' -x c -std=c11 -Wstrict-prototypes' {g++,clang++}' -x c++ -std=c++17'; do
        for header in include/carom/*.h; do
            # shellcheck disable=SC2086 # a compiler and its options
            $compiler "${warnings[@]}" -Iinclude -fsyntax-only - <<<"#include <${header#include/}>"
        done
    done
}

step_abi() {
    tools/scripts/abi
    tests/abi/guard.sh
}

step_library() {
    install_native
    [[ $(readelf -d "$libdir/libcarom.so") == *"soname: [$soname]"* ]] || fail "The soname is not $soname."
    nm -D --defined-only -j "$libdir/libcarom.so" | LC_ALL=C sort | diff <(tools/scripts/abi --functions | grep -v ^carom_gltf_) - ||
        fail "The shared library must export the headers' functions (<), and nothing else (>)."
    nm -D --defined-only -j "$libdir/libcarom-gltf.so" | LC_ALL=C sort | diff <(tools/scripts/abi --functions | grep ^carom_gltf_) - ||
        fail "libcarom-gltf must export its header's functions (<), and nothing else (>)."
    if readelf -d "$libdir/libcarom.so" | grep NEEDED | grep -vE '\[(libc|libm|libpthread|ld-linux[^.]*)\.so'; then
        fail "The core library may need only the C library."
    fi
    nm -g --defined-only -j "$libdir/libcarom.a" >"$work/static.names"
    nm -g --defined-only -j "$libdir/libcarom-gltf.a" >>"$work/static.names"
    if grep -vE '^(carom|crm)_' "$work/static.names"; then fail "These names in the static libraries may clash with a host's."; fi
}

# Links the native build's common code with one backend's kernels. That differs from a one-backend build only by the
# references to the other backends, which stay undefined, and add a few kilobytes.
step_size() {
    local library="$outside/one_backend.so" parts=(src/libcommon.a "src/libkernels_$widest_backend.a") bytes
    build_native
    ninja --quiet -C "$work/native" "${parts[@]}"
    cc -shared -s -pthread -o "$library" -Wl,--whole-archive "${parts[@]/#/$work/native/}" -Wl,--no-whole-archive -lm
    if nm -D -u -j "$library" | grep -E '^(carom|crm)_' | grep -vE '_(scalar|sse2)$'; then
        fail "The one-backend library lacks the code that is listed above."
    fi
    bytes=$(stat -c %s "$library")
    say "Stripped, the shared library with only the $widest_backend backend takes $bytes bytes."
    ((bytes < max_one_backend_bytes)) || fail "It must take under $max_one_backend_bytes."
}

step_pkg_config() {
    local consumer=tests/install/consumer.c program
    install_native
    local -x PKG_CONFIG_PATH=$libdir/pkgconfig PKG_CONFIG_SYSROOT_DIR=$outside/staged
    with_carom '' cc "${warnings[@]}" $consumer -o "$outside/c_shared"
    with_carom '' c++ "${warnings[@]}" -x c++ $consumer -o "$outside/cpp_shared"
    with_carom --static cc -static $consumer -o "$outside/c_static"
    with_carom --static c++ -static -x c++ $consumer -o "$outside/cpp_static"
    for program in {c,cpp}_shared; do consume "$program" env LD_LIBRARY_PATH="$libdir" "./$program"; done
    for program in {c,cpp}_static; do consume "$program" "./$program"; done
    grep -qF "Carom $(pkg-config --modversion carom):" "$work/c_shared.consumer" || fail "carom.pc has another version."
    (cd "$outside" && "$prefix/bin/carom" run cradle --hash)

    consumer=tests/install/gltf_consumer.c
    with_gltf '' cc "${warnings[@]}" $consumer -o "$outside/gltf_c"
    with_gltf '' c++ "${warnings[@]}" -x c++ $consumer -o "$outside/gltf_cpp"
    with_gltf --static cc -static $consumer -o "$outside/gltf_static"
    for program in gltf_{c,cpp}; do consume_gltf env LD_LIBRARY_PATH="$libdir" "$outside/$program"; done
    consume_gltf "$outside/gltf_static"
}

# Compiles every example in the manual against the installed tree, and runs those that have a main.
step_examples() {
    install_native
    local -x PKG_CONFIG_PATH=$libdir/pkgconfig PKG_CONFIG_SYSROOT_DIR=$outside/staged LD_LIBRARY_PATH=$libdir
    with_gltf '' tests/docs/examples.sh
}

step_cmake() {
    local kind
    install_native
    quietly cmake -G Ninja -S tests/install/cmake -B "$outside/cmake" -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build "$outside/cmake"
    for kind in carom shared static; do consume "cmake_$kind" "cmake/with_$kind"; done
    [[ $(readelf -d "$outside/cmake/with_shared") == *"[$soname]"* ]] || fail "carom::shared is not shared."
    [[ $(readelf -d "$outside/cmake/with_static") != *libcarom* ]] || fail "carom::static is not static."
    for kind in gltf gltf_shared gltf_static; do consume_gltf "$outside/cmake/with_$kind"; done
    [[ $(readelf -d "$outside/cmake/with_gltf_static") != *libcarom* ]] || fail "carom::gltf_static is not static."
}

# This and the next take the last commit, not the working tree. Between them they also show that GCC and Clang at -O0
# give the release build's hash.
step_dist() {
    local prefix="$outside/from dist" small=(-Dauto_features=disabled -Dbackends=scalar -Doptimization=0)
    configure "$work/dist" "${small[@]}"
    rm -rf "$work/dist/meson-dist"
    meson dist -C "$work/dist" --no-tests --allow-dirty --formats gztar
    mkdir "$outside/unpacked"
    tar -xf "$work"/dist/meson-dist/carom-*.tar.gz -C "$outside/unpacked" --strip-components 1
    quietly meson setup "$outside/unpacked/build" "$outside/unpacked" --werror --prefix "$prefix" "${small[@]}"
    ninja --quiet -j "$(nproc)" -C "$outside/unpacked/build"
    meson install -C "$outside/unpacked/build" --quiet --no-rebuild
    rm -rf "$outside/unpacked"

    local -x LD_LIBRARY_PATH PKG_CONFIG_PATH
    LD_LIBRARY_PATH=$(libdir_in "$prefix")
    PKG_CONFIG_PATH=$LD_LIBRARY_PATH/pkgconfig
    with_carom '' cc tests/install/consumer.c -o "$outside/dist"
    consume dist ./dist
    if find "$prefix" -name '*gltf*' | grep .; then fail "A build without glTF installs the files that are listed above."; fi
    "$prefix/bin/carom" run cradle --hash
}

step_subproject() {
    local parent=$outside/user/parent
    cp -r tests/install "$outside/user"
    mkdir "$parent/subprojects"
    printf '[wrap-git]\nurl = file://%s\nrevision = head\n\n[provide]\ndependency_names = carom\n' "$root" \
        >"$parent/subprojects/carom.wrap"
    CC=clang quietly meson setup "$parent/build" "$parent" --force-fallback-for carom --prefix "$parent/prefix" \
        -Dcarom:backends=scalar
    ninja --quiet -j "$(nproc)" -C "$parent/build"
    meson install -C "$parent/build" --quiet --no-rebuild
    consume subproject "$parent/prefix/bin/consumer"

    # expect_none SUBJECT FILTER: jq's filter finds nothing in what Meson says of the subject.
    expect_none() {
        local found
        found=$(jq -r "$2" "$parent/build/meson-info/intro-$1.json")
        [[ -z $found ]] || fail "The subproject adds these to the parent's $1:"$'\n'"$found"
    }
    expect_none targets '.[] | select(.subproject and .type != "alias") | .filename[] | select(test("/lib(carom|cold|common|kernels_scalar).a$") | not)'
    expect_none targets '.[] | select(.name == "consumer").target_sources[].parameters[] | select(test("CRM_|CAROM_|/carom/src|no-fast"))'
    expect_none dependencies '.[].name | select(test("^(carom|simde|threads)$") | not)'
    expect_none installed '.[] | select(endswith("/bin/consumer") | not)'
    expect_none tests '.[].name'
}
