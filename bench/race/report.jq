# Turns a list of Google Benchmark's reports into Markdown tables, and into a chart's data.

def distinct: reduce .[] as $item ([]; if any(. == $item) then . else . + [$item] end);

# One benchmark's rounds as one. Each step counts with its least time, and all else is from the quickest round.
def best:
  (map([to_entries[] | select(.key | startswith("ms at ")).value]) | transpose | map(min)) as $steps
  | min_by(.real_time) | with_entries(select(.key | startswith("ms at ") | not))
  | if $steps == [] then . else . + {step_ms: ($steps | add / length), worst_ms: ($steps | max)} end;

# The resolver's benchmarks are named call/backend, and the races group/race/engine/threads.
def labelled:
  (.name / "/") as $parts
  | (if .name | startswith("resolve_") then ["resolver"] + $parts[:2] else $parts end) as [$group, $race, $engine, $threads]
  | . + {group: $group, race: $race, engine: $engine, threads: $threads};

# In the order in which they ran.
def runs:
  [.[].benchmarks[] | select(.error_occurred | not)] as $all
  | $all | map(.name) | distinct | map(. as $name | $all | map(select(.name == $name)) | best | labelled);

def is_peer: .engine | IN("box3d", "jolt", "box2d");
def of($group): map(select(.group == $group));
def on($threads): map(select(.threads == $threads));
def names(field): map(field) | distinct;
def find($race; $engine): first(.[] | select(.race == $race and .engine == $engine)) // null;
def widest: first(.[] | select(is_peer | not) | .engine) // null;
def backends: map(select(is_peer | not)) | names(.engine);
def group_title: {game: "Game content", large: "Large scenes", small: "Small worlds"}[.];
def title: {box3d: "Box3D", jolt: "Jolt", box2d: "Box2D", scalar: "Carom scalar"}[.] // "Carom \(ascii_upcase)";

# Three digits.
def figure:
  if type != "number" then . // "-"
  elif isnan then "NaN"
  elif . == 0 then "0"
  elif . >= 100 then round | tostring
  else pow(10; 2 - (log10 | floor)) as $shift | . * $shift | round / $shift | tostring end;

def both: if any then map(figure) | join(" / ") else null end;
def over($below): if . and $below then . / $below else null end;
def geometric_mean: if length > 0 and all then map(log) | add / length | exp else null end;

# Takes the rows, and gives nothing if there are none.
def table($heading; $columns):
  def line: "| \(map(figure) | join(" | ")) |";
  select(length > 0)
  | "", "## \($heading)", "", ($columns | line), ($columns | map("---") | "|\(join("|"))|"), (.[] | line);

# A row per race, and a column per engine.
def by_engine($heading; cell):
  . as $runs | names(.engine) as $engines
  | [names(.race)[] as $race
     | [$race, first($runs[] | select(.race == $race)).bodies, ($engines[] as $e | $runs | find($race; $e) | cell)]]
  | table($heading; ["Race", "Bodies", ($engines[] | title)]);

# The faster 3D peer's time over this backend's, in each race that both ran.
def leads($backend; time):
  [names(.race)[] as $race
   | ([find($race; "box3d", "jolt") | time | values] | min) as $peer | (find($race; $backend) | time) as $own
   | {race: $race, lead: ($peer | over($own) | values)}];

def mean_lead: map(.lead) | geometric_mean;
def smallest_lead: min_by(.lead) | if . then "\(.lead | figure) (\(.race))" else null end;

def summary:
  [(("game", "large", "small") as $group | of($group) | backends[] as $backend
    | [($group | group_title), ($backend | title),
       (leads($backend; .step_ms), leads($backend; .worst_ms) | mean_lead, smallest_lead)])
   | select(.[2])]
  | table("Lead on one thread: the time of the faster of Box3D and Jolt, over Carom's";
          ["Races", "Backend", "Mean step: geometric mean", "Smallest", "Worst step: geometric mean", "Smallest"]);

def lead_table($heading):
  backends as $backends | [$backends[] as $b | leads($b; .step_ms), leads($b; .worst_ms)] as $columns
  | [(names(.race)[] as $race | [$race, ($columns[] | map(select(.race == $race))[0].lead)]),
     ["Geometric mean", ($columns[] | mean_lead)], ["Smallest", ($columns[] | map(.lead) | min)]]
  | map(select(.[1:] | any))
  | table($heading; ["Race", ($backends[] | title | "\(.), mean step", "\(.), worst step")]);

# A row for each of a race's measures.
def accuracy($heading):
  . as $runs | names(.engine) as $engines
  | [names(.race)[] as $race | (first($runs[] | select(.race == $race)) | keys[] | select(startswith("error: "))) as $key
     | [$race, ($key | ltrimstr("error: ")), ($engines[] as $e | $runs | find($race; $e)[$key])]]
  | table($heading; ["Race", "Error", ($engines[] | title)]);

# All backends have the same errors, so only the widest is listed there.
def group_tables($group):
  ($group | group_title) as $title | (if $group == "small" then ["µs", 0.001] else ["ms", 1] end) as [$unit, $ms]
  | def times($heading): by_engine("\($heading): mean / worst step, \($unit)"; [.step_ms, .worst_ms | over($ms)] | both);
  of($group) | widest as $backend
  | (on("1")
     | times($title), lead_table("\($title): lead"),
       (map(select(is_peer or .engine == $backend)) | accuracy("\($title): accuracy")),
       by_engine("\($title): peak memory, MB"; .peak_mb)),
    (on("2") | times("\($title) on two threads"), lead_table("\($title) on two threads: lead"));

def stages:
  widest as $backend
  | map(select(.engine == $backend and .solver_ms)
        | [.race, .broad_ms, .narrow_ms, .impact_ms, .solver_ms, .integrator_ms, .spike])
  | table("Time by stage on \($backend), ms a step";
          ["Race", "Broad phase", "Narrow phase", "Impacts", "Solver", "Integrator", "Worst step over its neighbours"]);

def growth:
  def a_body(figure): if . then figure / .bodies else null end;
  . as $runs
  | of("growth")
  | map(. as $run | ($runs | find($run.race | rtrimstr("_x10"); $run.engine) | select(. != $run) // null) as $base
        | [.race, .bodies, .step_ms, .peak_mb,
           (a_body(.step_ms) | over($base | a_body(.step_ms))), (a_body(.peak_mb) | over($base | a_body(.peak_mb)))])
  | table("Growth"; ["Race", "Bodies", "ms a step", "Peak MB", "Time a body grows by", "Memory a body grows by"]);

def resolver:
  . as $runs | names(.engine) as $engines
  | [names(.race)[] as $call | [$call, ($engines[] as $e | $runs | find($call; $e).items_per_second | over(1e6))]]
  | table("The stand-alone resolver, millions of contacts a second"; ["Call", ($engines[] | title)]);

def tables:
  "# Carom's benchmarks", "", "    \($ARGS.named.command)", "",
  (.[0].context // empty
   | "- \($ARGS.named.cpu), \(.num_cpus) CPUs, on \(.date[:10]). The load average was \(.load_avg[0] | figure) at the start."),
  (map(.context | to_entries[] | select(.key | startswith("engine ")) | .value) | distinct[] | "- \(.)."),
  ([.[].benchmarks[] | select(.error_occurred) | "- **\(.name) failed:** \(.error_message)"] | distinct[]),
  (runs
   | (on("1") | summary),
     group_tables("game", "large", "small"),
     (on("1") | (of("game") + of("large") | stages), growth),
     (of("resolver") | resolver));

# Tab-separated: a row per race, and each engine's milliseconds per step on one thread.
def chart($group):
  runs | of($group) | on("1") | select(length > 0) | . as $runs | names(.engine) as $engines
  | ["Race", ($engines[] | title)], (names(.race)[] as $race | [$race, ($engines[] as $e | find($race; $e).step_ms // "NaN")])
  | @tsv;
