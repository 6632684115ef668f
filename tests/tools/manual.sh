#!/bin/sh
# The manual page has an entry for each command and option of --help, and for no other.
# Usage: manual.sh COMMAND PAGE
set -eu

# The help lists commands and options two spaces in. The page gives each an item, and drops an option's first hyphen.
in_help=$("$1" --help | sed -nE 's/^  (-[a-z]), (--[a-z-]+).*/\1 \2/p; s/^  ([a-z-]+).*/\1/p' | tr ' ' '\n' | sort)
in_page=$(grep '^\.It ' "$2" | grep -oE '(Fl|Cm) [a-z-]+' | sed 's/^Fl /-/; s/^Cm //' | sort)

if [ -z "$in_help" ] || [ "$in_help" != "$in_page" ]; then
    printf 'The help has:\n%s\n\nBut the page has:\n%s\n' "$in_help" "$in_page" >&2
    exit 1
fi
