# shellcheck shell=bash
# Steps that run the tests, the fuzzers and the benchmarks.

# run_every_test COMMAND...: runs Criterion's tests, and fails if any of them fails or is skipped.
run_every_test() {
    local results="$work/$step.json"
    "$@" --json="$results" || return
    [[ $(jq .skipped "$results") == 0 ]] && return
    say "These tests were skipped: $(jq -r '.test_suites[].tests[] | select(.status == "SKIPPED").name' "$results")"
    return 1
}

step_tests() {
    build_native
    CAROM_BUILD="$work/native" run_every_test tools/scripts/test
    meson test -C "$work/native" --no-rebuild --list | grep -vx criterion | xargs meson test -C "$work/native" --no-rebuild --print-errorlogs
    check native "$work/native/tools/carom"
}

# The program that tools/scripts/portability compares between builds. Alone, it shows that float modes and threads
# change no hash, and that the committed snapshot of format 1 restores.
step_hashes() {
    build_native
    "$work/native/tests/portability/hashes" tests/snapshot/data/format_1.snapshot | tee "$work/parts.hashes"
}

step_viewer() {
    build_native
    tests/tools/viewer.sh "$work/native"
}

# Every test, with assertions. A test's worlds run on the widest backend. The others run in the tests that compare
# backends, and in `carom check`, which also shows that Clang gives the same bits as GCC.
step_sanitisers() {
    local report="$work/asan/report" status=0 backend checker
    build_asan
    rm -f "$report".*
    # Reports go to files, because Criterion does not fail a test whose process leaks at exit.
    local -x ASAN_OPTIONS="log_path='$report'"
    check clang "$work/asan/tools/carom" &
    checker=$!
    run_every_test "$work/asan/tests/carom_tests" || status=$?
    wait "$checker" || status=$?
    if cat "$report".* 2>/dev/null || ((status)); then fail "The tests or carom check fail under the sanitisers."; fi

    local backends=(scalar sse2 avx2)
    if ! grep -qw avx2 /proc/cpuinfo; then
        say "WARNING: this CPU has no AVX2, so the tests ran on SSE2, and the AVX2 backend was not sanitised."
        backends=(scalar sse2)
    fi
    for backend in "${backends[@]}"; do
        grep -q "^scene .* $backend" "$work/clang.check" || fail "The sanitised build did not run on $backend."
    done
}

step_fuzz() {
    build_asan
    meson test -C "$work/asan" --no-rebuild --suite fuzz --print-errorlogs
}

# Every backend shares its work between threads in the same way, so one is enough.
step_threads() {
    build_sanitised tsan tests/thread_tests thread -Dbackends=sse2
    TSAN_OPTIONS=halt_on_error=1 "$work/tsan/tests/thread_tests"
}

# A smoke run on every backend: all the kernels, three of the benchmarks that step whole scenes, and a report of races.
step_benchmarks() {
    build_native
    "$work/native/bench/carom_bench" --benchmark_min_time=0.001 --benchmark_filter='-^(scene|snapshot)/'
    "$work/native/bench/carom_bench" --benchmark_min_time=0.001 --benchmark_filter='^(scene/mixed|scene/gas|snapshot/mixed/save)/'
    "$work/native/bench/race/carom_crowd" | grep '^carom '
    "$work/native/bench/race/carom_cars" | grep '^carom '
    CAROM_BUILD="$work/native" tools/scripts/bench --scale 0.01 --only '(^|/)(carts|sight|net|gas|rays|ragdoll|resolve_contacts)/'
    grep -q '^| rays | ' "$work/native/results/results.md" || fail "The benchmarks' tables have no row for rays."
    grep -q '^| carts | widest gap' "$work/native/results/results.md" || fail "The benchmarks' tables have no error for carts."
    grep -q '>rays<' "$work/native/results/results.svg" || fail "The benchmarks' chart has no bar for rays."
}
