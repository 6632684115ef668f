# libFuzzer's targets: a row's NAME.c becomes fuzz_NAME, and `meson test --suite fuzz` runs each for a few seconds.
# A row may list 'dependencies', and 'seeds', which are files to start from, by their paths from the project's root.
fuzzers = {
  'hull': {},
  'mesh': {},
  'height_field': {},
  'saved_shape': {'dependencies': rollback_dep},
  'snapshot': {'dependencies': rollback_dep},
}
if has_gltf
  scene_seeds = ['tests/tools/data/yard.gltf', 'tests/tools/data/lift.gltf', 'tests/tools/data/swing.gltf']
  scene_seeds += ['tests/tools/data/blender_flap.gltf', 'tests/tools/data/godot_areas.gltf']
  fuzzers += {'gltf': {'dependencies': [export_dep], 'seeds': scene_seeds}}
endif

fuzz_kit = static_library(
  'fuzz_kit',
  'edit.c',
  'input.c',
  'surface.c',
  c_args: strict_args,
  dependencies: rollback_dep,
)

fuzz_programs = []
foreach name, row : fuzzers
  program = executable(
    'fuzz_' + name,
    name + '.c',
    c_args: strict_args + fuzzed_args,
    link_args: '-fsanitize=fuzzer',
    objects: fuzzed_objects,
    link_with: fuzz_kit,
    include_directories: tools_include,
    dependencies: [carom_internal_dep, row.get('dependencies', [])],
  )
  fuzz_programs += program
  seeds = []
  foreach seed : row.get('seeds', [])
    seeds += meson.project_source_root() / seed
  endforeach
  arguments = ['-seed=1', '-max_total_time=4', '-timeout=20'] + (seeds == [] ? [] : ['-seed_inputs=' + ','.join(seeds)])
  test(name, program, args: arguments, suite: 'fuzz', timeout: 120)
endforeach
alias_target('fuzzers', fuzz_programs)
