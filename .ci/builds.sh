# shellcheck shell=bash
# The builds that the steps share, and the comparison of their results.

# build_once NAME TARGETS [MESON OPTION]...
declare -A built
build_once() {
    [[ ${built[$1]:-} ]] && return
    local targets
    read -ra targets <<<"$2"
    configure "$work/$1" -Db_pch=true "${@:3}"
    ninja --quiet -j "$(nproc)" -C "$work/$1" "${targets[@]}"
    built[$1]=yes
}

# What the README builds, but with warnings as errors. auto_features would also turn assertions on, and then no step
# would test or measure the code that users get.
build_native() {
    build_once native 'all tests/portability/hashes bench/carom_bench bench/race/carom_race bench/race/carom_crowd bench/race/carom_cars' \
        --werror -Dauto_features=enabled -Dassertions=disabled
}

build_arm() { build_once arm tools/carom --werror --cross-file tools/cross/aarch64.ini -Dbackends=neon; }

# build_sanitised NAME TARGETS SANITISERS [MESON OPTION]...
build_sanitised() {
    CC=clang build_once "$1" "$2" -Db_sanitize="$3" -Db_lundef=false -Doptimization=1 -Dassertions=enabled \
        -Dauto_features=enabled -Dbenchmarks=disabled -Dc_args='-gline-tables-only -fno-sanitize-recover=all' "${@:4}"
}

build_asan() {
    build_sanitised asan 'tools/carom tests/carom_tests fuzzers' address,undefined -Dbackends=scalar,sse2,avx2 -Dfuzzers=true
}

# check NAME COMMAND...: `carom check` passes. Its hashes are compared once all lanes are done.
check() { "${@:2}" check | tee "$work/$1.check"; }

compare_checks() {
    local hashes='/^scene /s/ after .*//p' run
    compgen -G "$work/*.check" >/dev/null || return 0
    if [[ ! -f $work/native.check ]]; then
        build_native
        check native "$work/native/tools/carom"
    fi
    sed -n "$hashes" "$work/native.check" >"$work/native.hashes"
    [[ -s $work/native.hashes ]] || fail "carom check printed no hash."
    for run in "$work"/*.check; do
        sed -n "$hashes" "$run" | diff "$work/native.hashes" - || fail "The hashes in $run differ from the native build's."
    done
}

# expect_refusal MESSAGE COMMAND...
expect_refusal() {
    local output
    if output=$("${@:2}" 2>&1) || [[ $output != *"$1"* ]]; then fail "Expected \"$1\" from ${*:2}, but got: $output"; fi
}
