# Draws results.svg, with a panel for each name in `groups`, from the NAME.tsv that report.jq writes.
set terminal svg size 960,420*words(groups) font 'sans-serif,12' background 'white' noenhanced
set output 'results.svg'
set datafile separator tab
set key below
set style data histogram
set style histogram clustered gap 1.5
set style fill solid noborder
set border 3
set tics nomirror
set grid ytics
set yrange [0:*]
set multiplot layout words(groups),1
do for [group in groups] {
    set title (group eq 'game' ? 'Game content' : 'Large scenes').': milliseconds a step on one thread (lower is better)'
    columns = words(system("head -n 1 ".group.".tsv | tr ' ' _"))
    plot for [i=2:columns] group.'.tsv' using i:xtic(1) title columnheader(i)
}
unset multiplot
