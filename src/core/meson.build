common_sources += files('checksum.c', 'columns.c', 'scheduler.c', 'error.c', 'float_mode.c', 'ids.c', 'memory.c', 'sized.c')
common_sources += files('pose.c')
cold_sources += files('container.c', 'thread_pool.c', 'version.c')
cold_sources += files(host_machine.system() == 'windows' ? 'os_windows.c' : 'os_posix.c')

# Windows has threads of its own. Emscripten's need a page that shares memory, so the host decides, by -pthread.
threads_dep = host_machine.system() in ['windows', 'emscripten'] ? declare_dependency() : dependency('threads')

if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  # GCC aligns the stack of Win64 to 16 bytes, and then moves AVX registers to it as if it were to 32 (its bug 54412).
  if host_machine.cpu_family() == 'x86_64'
    add_project_arguments('-Wa,-muse-unaligned-vector-move', language: 'c')
  endif
  # Unoptimised code would call MinGW's sqrt, which rounds twice, on the x87.
  add_project_arguments('-Dsqrt=__builtin_sqrt', '-Dsqrtf=__builtin_sqrtf', language: 'c')
  # MinGW's isnan and signbit set this warning off for every double.
  add_project_arguments('-Wno-float-conversion', language: 'c')
  # Thread-local variables would otherwise need libgcc's DLL.
  add_project_link_arguments('-static-libgcc', language: 'c')
endif
