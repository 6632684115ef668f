#!/bin/sh
# Folders depend one way: each includes only itself and those before it. Run this in the project's root.
set -eu
library='core simd shape body broadphase narrowphase island solver resolve query world snapshot mover ragdoll'
tools='scenes rollback import render export window view demos check command fuzz'
status=0

complain() {
    echo "$1" >&2
    status=1
}

# may_include FOLDER NAME...: it includes no folders but these. A path that climbs with ".." counts as another.
may_include() {
    folder=$1
    shift
    allowed=$(echo "$*" | tr ' ' '|')
    if grep -rnE '^ *# *include "[^"]*/' "$folder" | grep -vE "include \"($allowed)/[^.]" >&2; then
        complain "$folder may include only: $*"
    fi
}

earlier=
for name in $library; do
    earlier="${earlier:+$earlier }$name"
    may_include "src/$name" "$earlier"
done
may_include src/reference reference # an oracle shares no code with the kernels
may_include src/validate "$earlier" validate # only the tests may include it
may_include src/gltf gltf reference # the public API, and the reference's inline vectors in double
earlier="$earlier reference gltf"
for name in $tools; do
    earlier="$earlier $name"
    may_include "tools/$name" "$earlier"
done
may_include tools/demos render window # they show the public API

for path in src/*/ tools/*/; do
    case " $earlier validate cross scripts " in
    *" $(basename "$path") "*) ;;
    *) complain "$path has no place in the order of $0" ;;
    esac
done
if grep -rn 'include <simde/' include src tools | grep -v '^src/simd/' >&2; then
    complain "Only src/simd may include SIMDe."
fi
exit $status
