# A user's project: the C example and a C++ program, each against both libraries.
cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)

find_package(twinstep 0.1 REQUIRED)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
# Warnings in our headers count too.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

foreach(language c cpp)
  add_executable(${language}-shared room.${language})
  target_link_libraries(${language}-shared PRIVATE twinstep::twinstep)
  add_executable(${language}-static room.${language})
  target_link_libraries(${language}-static PRIVATE twinstep::static)
endforeach()
