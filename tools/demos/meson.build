# They see only the library's public headers.
if has_window
  foreach demo : ['asteroids', 'billiards', 'cradle']
    executable(demo, demo + '.c', c_args: strict_args, dependencies: window_dep)
  endforeach
  props = static_library('props', 'buggy.c', 'island.c', 'props.c', c_args: strict_args, dependencies: window_dep)
  foreach demo : ['driving', 'playground', 'trailer']
    executable(demo, demo + '.c', c_args: strict_args, link_with: props, dependencies: window_dep)
  endforeach
endif
