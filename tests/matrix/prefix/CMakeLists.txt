# The matrix's player in C, on each library of an installed prefix, with any platform's compiler.
cmake_minimum_required(VERSION 3.21)
project(player C)

find_package(twinstep REQUIRED)
# A generator expression keeps Visual Studio from adding a folder for the configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

foreach(library twinstep static)
  add_executable(player-${library} ../player.c)
  target_link_libraries(player-${library} PRIVATE twinstep::${library})
endforeach()
if(WIN32)
  add_custom_command(TARGET player-twinstep POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_RUNTIME_DLLS:player-twinstep> "${PROJECT_BINARY_DIR}")
endif()
