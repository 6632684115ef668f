view_sources = has_window ? files('hand.c', 'history.c', 'view.c') : files('absent.c')
view_deps = has_window ? [scenes_dep, window_dep] : [scenes_dep]

# The viewer works without its menu, so nothing requires these. SDL_RenderGeometryRaw has had its form since 2.0.20.
has_menu = false
if has_window and sdl_dep.version().version_compare('>= 2.0.20')
  imgui_dep = dependency('imgui', version: '>= 1.80', required: false, include_type: 'system')
  has_menu = imgui_dep.found() and add_languages('cpp', native: false, required: false)
endif
# The menu makes the C++ compiler link the command, and one compiler's runtime does not serve another's instrumentation.
if has_menu and (get_option('b_sanitize') != 'none' or get_option('b_coverage') or get_option('b_lto'))
  has_menu = meson.get_compiler('cpp').get_id() == cc.get_id()
endif
menu_args = []
if has_menu
  view_sources += files('menu.cpp')
  view_deps += imgui_dep
  menu_args = meson.get_compiler('cpp').get_supported_arguments('-Wconversion', '-Wshadow')
elif has_window
  view_sources += files('menu_absent.c')
endif

view_dep = declare_dependency(
  link_with: static_library('view', view_sources, c_args: strict_args, cpp_args: menu_args, dependencies: view_deps),
  dependencies: view_deps,
)
