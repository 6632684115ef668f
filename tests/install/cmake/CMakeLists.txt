# A user's project, which CI builds against an installed Carom that has been moved.
cmake_minimum_required(VERSION 3.19)
project(consumer C)

foreach(version 0.9 1.9999 2 0.1...<1)
  find_package(carom ${version} QUIET)
  if(carom_FOUND)
    message(FATAL_ERROR "Carom ${carom_VERSION} was taken for ${version}.")
  endif()
endforeach()

find_package(carom 1...<2 REQUIRED)
find_package(carom 1.0 REQUIRED) # as two folders of one project might
foreach(kind carom shared static)
  add_executable(with_${kind} ../consumer.c)
  target_link_libraries(with_${kind} PRIVATE carom::${kind})
endforeach()

find_package(carom-gltf 1.1 REQUIRED)
foreach(kind gltf gltf_shared gltf_static)
  add_executable(with_${kind} ../gltf_consumer.c)
  target_link_libraries(with_${kind} PRIVATE carom::${kind})
endforeach()
