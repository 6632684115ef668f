#!/bin/bash
# Compiles every C and C++ block in README.md and docs/, and also links and runs those that have a main(). Each
# row of docs/samples.md must link to a section that has such a program.
#
#     tests/docs/examples.sh $(pkg-config --cflags --libs carom-gltf)
#
# CC and CXX choose the compilers. Diagnostics point at the page and line.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Clang warns of linker flags that it does not use.
compile_flags=()
link_flags=()
for flag; do
    case $flag in
    -L*) link_flags+=("$flag" "-Wl,-rpath,${flag#-L}") ;;
    -l* | -Wl,* | *.a | *.so | *.so.*) link_flags+=("$flag") ;;
    *) compile_flags+=("$flag") ;;
    esac
done

# Writes each block to a file, and lists "file page:line".
(cd "$root" && awk -v work="$work" '
    FNR == 1 || /^ *``` *$/ { if (file) close(file); file = "" }
    file { print >file }
    /^ *```(c|cpp) *$/ {
        file = work "/" ++count "." substr($1, 4)
        printf "#line %d \"%s\"\n", FNR + 1, FILENAME >file
        print count "." substr($1, 4), FILENAME ":" FNR
    }' README.md docs/*.md) >"$work/blocks"

check_block() {
    local file=$1 command
    case $file in
    *.c) read -ra command <<<"${CC:-cc} -std=c11" ;;
    *) read -ra command <<<"${CXX:-c++} -std=c++17" ;;
    esac
    command+=(-Wall -Wextra -Wconversion -Werror "$file")
    if grep -q '^int main(' "$file"; then # a whole program, with its own includes
        "${command[@]}" "${compile_flags[@]}" "${link_flags[@]}" -lm -o "$file.out" && "$file.out" >/dev/null
    elif grep -q '^#include "' "$file"; then # internal code, for the scalar backend
        "${command[@]}" -I"$root/src" -I"$root/include" -c -o "$file.o"
    else
        command+=(-include carom/carom.h -include math.h -include stdlib.h)
        if [[ $file == *.cpp ]]; then command+=(-include new); fi
        "${command[@]}" "${compile_flags[@]}" -c -o "$file.o"
    fi
}

count=0
failures=0
while read -r file place; do
    count=$((count + 1))
    if ! check_block "$work/$file" </dev/null; then
        echo "$place: this example failed." >&2
        failures=$((failures + 1))
    fi
done <"$work/blocks"

# The sections that have a program, as links. A page's first section is the page itself.
(cd "$root/docs" && awk '
    FNR == 1 { anchor = "" }
    /^##+ / { anchor = tolower($0); sub(/^#+ /, "", anchor); gsub(/ /, "-", anchor); anchor = "#" anchor }
    /^int main\(/ { print FILENAME anchor }' ./*.md | sed 's|^\./||') >"$work/programs"
if sed -n 's/^| \[[^]]*\](\([^)]*\)).*/\1/p' "$root/docs/samples.md" | grep -vxFf "$work/programs" >&2; then
    echo "docs/samples.md links to the above, where there is no whole program." >&2
    exit 1
fi

if ((count == 0)); then
    echo "No C or C++ block was found in README.md or docs/." >&2
    exit 1
fi
echo "$((count - failures)) of $count examples passed."
((failures == 0))
