# Draws chart.tsv, which report.jq writes, as results.svg.
set terminal svg size 960,420 font 'sans-serif,12' background 'white' noenhanced
set output 'results.svg'
set datafile separator tab
set title 'Milliseconds a step on one thread (lower is better)'
set key below
set style data histogram
set style histogram clustered gap 1.5
set style fill solid noborder
set border 3
set tics nomirror
set grid ytics
set yrange [0:*]
columns = words(system("head -n 1 chart.tsv | tr ' ' _"))
plot for [i=2:columns] 'chart.tsv' using i:xtic(1) title columnheader(i)
