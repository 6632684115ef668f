export_sources = files('csv.c', 'export.c', 'safe_file.c')
export_deps = [scenes_dep]

export_dep = declare_dependency(
  link_with: static_library('export', export_sources, c_args: strict_args, dependencies: export_deps),
  dependencies: export_deps,
)
