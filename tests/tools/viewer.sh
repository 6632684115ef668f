#!/usr/bin/env bash
# Plays the viewer and the demos in real windows, on a display of its own. Each window's title reports its state.
# Usage: tests/tools/viewer.sh BUILD_DIRECTORY      Needs Xvfb, xdotool and a build with Dear ImGui.
set -euo pipefail
tools=$1/tools
program=
window=

coproc XVFB { exec Xvfb -displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset; }
trap 'kill $XVFB_PID $program' EXIT
read -r display <&"${XVFB[0]}"
export DISPLAY=:$display SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

# expect PATTERN: waits until the title matches.
expect() {
    local title deadline=$((SECONDS + 30))
    # shellcheck disable=SC2053 # it is a pattern
    until title=$(xdotool getwindowname "$window") && [[ $title == $1 ]]; do
        if ((SECONDS > deadline)) || ! kill -0 "$program"; then
            echo "Expected the title \"$1\", but it is \"$title\"." >&2
            exit 1
        fi
        sleep 0.02
    done
}

# start PATTERN COMMAND...
start() {
    "${@:2}" &
    program=$!
    # SDL may replace its first window, so wait for the one that has a state in its title.
    window=$(timeout 30 xdotool search --sync --onlyvisible --name ': ')
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 5 300
    expect "$1"
}

stop() {
    xdotool key Escape
    wait "$program"
    program=
}

hash_at() { "$tools/carom" run mixed --hash --steps "$@"; }

start "*paused at step 5, hash $(hash_at 5)" "$tools/carom" view mixed --steps 5
xdotool key c x Right Right
expect "*paused at step 7, hash $(hash_at 7)"
xdotool key Left Left Left Left b Right
expect "*paused at step 4, hash $(hash_at 4)"
xdotool keydown r
expect "*paused at step 0, hash $(hash_at 0)"
xdotool keyup r mousemove 520 308 mousedown 1 key space
expect "*dragging"
xdotool key b mousemove 480 100 sleep 0.1 key Home mouseup 1 key Right
expect "*paused at step 1, hash $(hash_at 1)"
stop

# The menu. The viewer takes its input in order, so each hash shows that all the clicks before it had their effect.
click() { xdotool mousemove "$1" "$2" click 1; }
backends=()
for backend in scalar sse2 neon avx2; do
    if "$tools/carom" run car --steps 0 --backend "$backend" &>/dev/null; then backends+=("$backend"); fi
done
first=${backends[0]}
start "car: *paused at step 0*" "$tools/carom" view car --steps 0
xdotool key Right Right Right # a key takes a tick, and the menu needs a few to lay itself out
click 780 243 # mixed
expect "mixed: *paused at step 0, hash $(hash_at 0)"
# Each backend in turn takes over the run, and goes on to the same bits.
x=743 step=0
for backend in "${backends[@]}"; do
    xdotool key Right
    click $x 166
    xdotool key Right
    x=$((x + 31 + 7 * ${#backend})) step=$((step + 2))
    expect "mixed: $backend x*, paused at step $step, hash $(hash_at $step)"
done
xdotool key Home
click 743 166 # the first backend
click 750 63  # two threads
click 743 86  # no sleep
click 876 126 # 240 Hz
xdotool key Right Right
expect "mixed: $first x2, no sleep, paused at step 2, hash $(hash_at 2 --dt 1/240 --no-sleep)"
# The settings outlast a scene.
click 880 294 # pendulum
xdotool key Right
swung=$("$tools/carom" run pendulum --steps 1 --dt 1/240 --no-sleep --hash)
expect "pendulum: $first x2, no sleep, paused at step 1, hash $swung"
xdotool key Left
click 860 40 # more gravity
xdotool key Right
expect "pendulum: $first x2, no sleep, paused at step 1, hash !($swung)"
stop

start "*best jump 0.0 m, dolls down 0, reached the start" "$tools/demos/playground"
xdotool key e
expect "*, carrying"
xdotool key e
expect "*dolls down [1-4], reached the start"
# Straight ahead lie the stairs, the lift, and a tower whose parapet ends the walk, however long the key is held.
xdotool keydown w
expect "*reached the @(landing|lift|first tower)"
expect "*reached the first tower"
# The shuttle is to the right. Its hurdle holds the player until they jump.
xdotool keydown d
expect "*reached the end of the line"
xdotool keyup w key space
expect "*reached the golden tower!"
xdotool keyup d key Return
expect "*best jump 0.0 m, *reached the start"
xdotool key space
expect "*best jump 1.[23] m, *reached the start" # 5 m/s upwards gives 1.27 m
stop

# The road is straight, so the throttle alone takes the car over the hill, the bridge and the ramp.
start "*: 0 km/h, bridge ahead, jump 0 m, dolls swimming 0, dry, heading 0" "$tools/demos/driving"
xdotool keydown w
expect "*: [3-5][0-9] km/h, *"
expect "*bridge crossed*"
expect "*bridge crossed, jump @([5-9]|[12][0-9]) m, dolls swimming [1-5], wet*"
xdotool keyup w key Return
expect "*: 0 km/h, bridge ahead, jump 0 m, *, dry, heading 0"
xdotool keydown s
expect "*: -[1-9]* km/h, *"
xdotool keyup s key Return keydown d keydown w
expect "*heading [2-8][0-9]"
xdotool keyup d keyup w
stop

start "*: 0 impacts" "$tools/demos/cradle"
xdotool mousemove 340 385 mousedown 1
expect "*holding a ball"
xdotool mousemove 600 385
expect "*: [1-9]* impacts, holding a ball"
xdotool mouseup 1
expect "* impacts"
stop

start "*score 0, lives 3, rocks 5" "$tools/demos/asteroids"
xdotool keydown Left keydown space
expect "*score [1-9]*"
xdotool keyup Left keyup space
stop

# The cue ball goes straight into a corner pocket.
start "*shots 0, fouls 0, balls 15, your shot" "$tools/demos/billiards"
xdotool mousemove 135 133 mousedown 1
expect "*full power"
xdotool mouseup 1
expect "*shots 1, fouls 1, balls 15, your shot"
stop

echo "The windows work."
