export_sources = files('csv.c', 'export.c', host_machine.system() == 'windows' ? 'safe_file_absent.c' : 'safe_file.c')
export_deps = [scenes_dep]

if has_gltf
  subdir('glb')
  export_deps += [import_dep, jansson_dep]
else
  export_deps += declare_dependency(compile_args: '-DCAROM_LACKS_GLB')
endif

png_dep = dependency('libpng', version: '>= 1.6', required: get_option('pictures'))
gif_dep = cc.find_library('gif', has_headers: 'gif_lib.h', required: get_option('pictures'))
export_sources += files('absent.c', 'film.c')
export_deps += render_dep
foreach format, library : {'png': png_dep, 'gif': gif_dep}
  if library.found()
    export_sources += files(format + '.c')
    export_deps += library
  else
    export_deps += declare_dependency(compile_args: '-DCAROM_LACKS_' + format.to_upper())
  endif
endforeach

export_dep = declare_dependency(
  link_with: static_library('export', export_sources, c_args: strict_args + fuzzed_args, dependencies: export_deps),
  dependencies: export_deps,
)
