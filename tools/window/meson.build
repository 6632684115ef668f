sdl_dep = dependency('sdl2', version: '>= 2.0.8', required: get_option('viewer'), include_type: 'system')
sdl_font_dep = cc.find_library('SDL2_test', required: get_option('viewer')) # comes with SDL2, and has a small font
has_window = sdl_dep.found() and sdl_font_dep.found()
if has_window
  window_deps = [render_dep, sdl_font_dep, sdl_dep]
  window_dep = declare_dependency(
    link_with: static_library('window', 'window.c', c_args: strict_args, dependencies: [window_deps, carom_internal_dep]),
    dependencies: window_deps,
  )
endif
