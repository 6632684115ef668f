view_sources = has_window ? files('hand.c', 'history.c', 'view.c') : files('absent.c')
view_deps = has_window ? [scenes_dep, window_dep] : [scenes_dep]
view_dep = declare_dependency(
  link_with: static_library('view', view_sources, c_args: strict_args, dependencies: view_deps),
  dependencies: view_deps,
)
