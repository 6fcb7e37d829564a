# The C and C++ library, for FetchContent, add_subdirectory or an install. Cargo compiles it; Node is not needed.
# docs/c.md lists the options.
cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
# C is enabled so that CMake finds the linker, the archiver and objcopy.
project(twinstep VERSION ${version} LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(TWINSTEP_INSTALL "Install the library with this project" ${is_top_level})
option(TWINSTEP_AVX2 "Faster, with the same results, and only for x86-64 processors with AVX2" OFF)
option(TWINSTEP_THREADS "Let twinstep_kernel_set_threads spread one room over several threads" OFF)
option(TWINSTEP_PGO "Optimise a release with the stored profile, where that fits the compiler" ON)
set(TWINSTEP_PROFILE release CACHE STRING "Cargo's profile, whatever CMake's build type is: release, quick or dev")
set(TWINSTEP_TARGET "" CACHE STRING "Rust's name for the target, when it is not this machine")
set(TWINSTEP_RUSTFLAGS "" CACHE STRING "More flags for rustc, as a list")
set(TWINSTEP_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

include(cmake/rust.cmake)
include(cmake/layout.cmake)

# The build tree holds a whole prefix, so that a project gets the same targets from it as from an install.
set(stage "${PROJECT_BINARY_DIR}/prefix")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" include/*)
foreach(header IN LISTS headers)
  configure_file("${header}" "${stage}/${header}" COPYONLY)
endforeach()
set(licences "${stage}/share/licenses/twinstep")
foreach(licence LICENSE-APACHE LICENSE-MIT)
  configure_file(${licence} "${licences}/${licence}" COPYONLY)
endforeach()

include(CMakePackageConfigHelpers)
set(package "${stage}/lib/cmake/twinstep")
configure_file(cmake/twinstep-config.cmake.in "${package}/twinstep-config.cmake" @ONLY)
write_basic_package_version_file("${package}/twinstep-config-version.cmake" COMPATIBILITY SameMajorVersion)
list(JOIN system_libraries " " system_flags)
foreach(name twinstep twinstep-static)
  configure_file(cmake/${name}.pc.in "${stage}/lib/pkgconfig/${name}.pc" @ONLY)
endforeach()

set(libraries ${shared_library} ${import_library} ${static_library})
list(TRANSFORM libraries PREPEND "${stage}/")
configure_file(cmake/build.cmake.in build.cmake @ONLY)
# It always runs, since Cargo knows what is fresh.
add_custom_target(twinstep_build
  COMMAND "${CMAKE_COMMAND}" -P "${PROJECT_BINARY_DIR}/build.cmake"
  BYPRODUCTS ${libraries}
  COMMENT "Building Twinstep with Cargo"
  USES_TERMINAL VERBATIM)

include("${package}/twinstep-config.cmake")
foreach(name twinstep::twinstep twinstep::static)
  set_target_properties(${name} PROPERTIES IMPORTED_GLOBAL TRUE)
  add_dependencies(${name} twinstep_build)
endforeach()

if(TWINSTEP_INSTALL)
  add_custom_command(OUTPUT "${licences}/THIRD-PARTY-NOTICES.txt"
    COMMAND "${CMAKE_COMMAND}" "-DCARGO=${TWINSTEP_CARGO}" "-DTARGET=${rust_target}" "-DFEATURES=${features}"
      "-DOUTPUT=${licences}/THIRD-PARTY-NOTICES.txt" -P cmake/notices.cmake
    DEPENDS Cargo.lock cmake/notices.cmake
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM)
  add_custom_target(twinstep_prefix ALL DEPENDS "${licences}/THIRD-PARTY-NOTICES.txt")
  add_dependencies(twinstep_prefix twinstep_build)
  install(DIRECTORY "${stage}/" DESTINATION . USE_SOURCE_PERMISSIONS)
endif()
