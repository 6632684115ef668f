# They see only the library's public headers.
if has_window
  foreach demo : ['asteroids', 'billiards', 'cradle', 'playground']
    executable(demo, demo + '.c', c_args: strict_args, dependencies: window_dep)
  endforeach
endif
