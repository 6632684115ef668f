# shellcheck shell=bash
# Shared by the scripts. Their own messages go to stderr, which leaves stdout to the program that they run.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.." && pwd)
build=${CAROM_BUILD:-$root/build}
apt_options=()

say() { printf '== %s\n' "$*" >&2; }

fail() {
    say "$@"
    exit 1
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$1 failed:"$'\n'"$output"
}

# Installs what the carom command needs, and the given packages, where they are missing.
# shellcheck disable=SC2120 # some callers need no further package
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "This system has no apt, so nothing is installed. The README lists what the build needs."
        return
    fi
    local package missing=() as_root=()
    for package in gcc libc6-dev meson ninja-build pkg-config libsimde-dev libjansson-dev nettle-dev \
        libpng-dev libgif-dev "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "There is no sudo. As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "${apt_options[@]}")
    "${apt[@]}" update >&2 || say "Some package lists are out of reach; going on with the others."
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
        fail "apt-get could not install ${missing[*]}. Mend what it reports above, and run this again."
}

# configure DIRECTORY [MESON OPTION]...
# Quiet unless it fails. A configuration that cannot be renewed, as after an interrupted run, is made afresh.
configure() {
    local directory=$1
    shift
    if [[ -f $directory/build.ninja ]]; then
        { meson setup --reconfigure "$@" "$directory" "$root" && ninja -C "$directory" build.ninja; } &>/dev/null &&
            return
    fi
    mkdir -p "$directory"
    [[ -w $directory ]] || fail "$directory belongs to another user. Remove it, and run this again."
    rm -rf "$directory/meson-private"
    quietly meson setup "$@" "$directory" "$root"
}

# build_targets MESON_OPTION TARGET...
build_targets() {
    say "Building in $build"
    configure "$build" -Dgltf=enabled -Dpictures=enabled "$1"
    ninja -C "$build" "${@:2}" >&2
}
