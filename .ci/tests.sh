# shellcheck shell=bash
# Steps that run the tests, the fuzzers and the benchmarks.

step_tests() {
    build_native
    CAROM_BUILD="$work/native" tools/scripts/test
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

# Under Clang, so this also shows that a second compiler gives the same bits.
# Reports go to files, because Criterion does not fail a test whose process leaks at exit.
step_sanitisers() {
    local report="$work/asan/report" status=0
    # These take small worlds through thousands of steps, on paths that the other suites take too.
    local long_runs='planar|chains|scenes|welds|joint_kinds|bounce|impact|friction|continuous|check|rocking'
    long_runs+='|joint_springs|joint_motors|ball_joints|hanging_cradles|stacks|flight|game'
    # Each test is a process, forked from one that grows with the quarantine. Criterion's libraries call strstr on long
    # texts as it starts.
    local options="log_path='$report':quarantine_size_mb=32:intercept_strstr=0"
    build_asan
    rm -f "$report".*
    ASAN_OPTIONS=$options "$work/asan/tests/carom_tests" --filter "!($long_runs)/*" || status=$?
    if cat "$report".* 2>/dev/null || ((status)); then fail "The tests fail under the sanitisers."; fi
    check clang "$work/asan/tools/carom"
}

step_fuzz() {
    build_asan
    meson test -C "$work/asan" --no-rebuild --suite fuzz --print-errorlogs
}

step_threads() {
    build_sanitised tsan tests/thread_tests thread
    TSAN_OPTIONS=halt_on_error=1 "$work/tsan/tests/thread_tests"
}

# Only that they run, on one backend: all the kernels, and three of those that step whole scenes; then a report.
step_benchmarks() {
    build_native
    "$work/native/bench/carom_bench" --benchmark_min_time=0.001 --benchmark_filter='-^(scene|snapshot)/|/(scalar|avx2)$'
    "$work/native/bench/carom_bench" --benchmark_min_time=0.001 --benchmark_filter="^(scene/mixed|scene/gas|snapshot/mixed/save)/$four_lanes"
    CAROM_BUILD="$work/native" tools/scripts/bench --scale 0.01 --only "^(net|gas|rays|resolve_contacts)/$four_lanes"
    grep -q '^| rays | ' "$work/native/results/results.md" || fail "The benchmarks' tables have no row for rays."
    grep -q '>rays<' "$work/native/results/results.svg" || fail "The benchmarks' chart has no bar for rays."
}
