# shellcheck shell=bash
# Steps for other CPUs, and for the instructions that the compiler chose.

# A Cortex-A72 has only the first version of the instruction set, and is the quicker to emulate.
step_arm() {
    local carom=(qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu "$work/arm/tools/carom")
    build_arm
    check arm "${carom[@]}"
    grep -q '^scene .* neon' "$work/arm.check" || fail "The ARM run did not use NEON."
    expect_refusal "built without glTF" "${carom[@]}" run tests/tools/data/yard.gltf
    expect_refusal "built without libpng" "${carom[@]}" run cradle -o "$work/absent.png"
    expect_refusal "built without SDL2" "${carom[@]}" view cradle
}

# No AVX may leak out of the AVX2 backend. A Core 2 has none, and is slow to emulate, so it runs only small scenes.
step_old_cpu() {
    local carom=(qemu-x86_64 -cpu core2duo "$work/native/tools/carom") avx=$':\tv[a-z]+ ' scene hash
    build_native
    find "$work/native" -name '*.o' -path '*_avx2.a.p/*' -exec objdump -d --no-show-raw-insn {} + >"$work/avx2.asm"
    find "$work/native" -name '*.o' ! -path '*_avx2.a.p/*' -exec objdump -d --no-show-raw-insn {} + >"$work/rest.asm"
    grep -qE "$avx" "$work/avx2.asm" || fail "The AVX2 backend's listing has no AVX."
    if grep -E "$avx" "$work/rest.asm"; then fail "There is AVX outside the AVX2 backend; see $work/rest.asm."; fi
    for scene in cradle billiards pendulum car; do
        hash=$("${carom[@]}" run "$scene" --steps 60 --hash)
        [[ $hash == "$("${carom[-1]}" run "$scene" --steps 60 --hash)" ]] || fail "A Core 2 ends $scene differently."
    done
    expect_refusal "avx2 is not available" "${carom[@]}" run cradle --backend avx2
}

# scan_for_fusion BUILD CPU OBJDUMP: finding a multiply shows that the listing is what the patterns expect.
scan_for_fusion() {
    local -A multiply=([x86_64]=vmulps [aarch64]=fmul)
    local -A fused=([x86_64]='vfn?m(add|sub)\w+' [aarch64]='fn?m(add|sub)|fml[as]|fcmla')
    find "$work/$1"/{src,tools} -name '*.o' -exec "$3" -d --no-show-raw-insn {} + >"$work/$1.asm"
    grep -qE "\s${multiply[$2]}\s" "$work/$1.asm" || fail "The $1 listing has no ${multiply[$2]}."
    if grep -E "\s(${fused[$2]})\s" "$work/$1.asm"; then fail "The $1 build has fused multiply-adds; see $work/$1.asm."; fi
}

step_fusion() {
    build_native
    scan_for_fusion native "$(uname -m)" objdump
}

step_arm_fusion() {
    build_arm
    scan_for_fusion arm aarch64 aarch64-linux-gnu-objdump
}
