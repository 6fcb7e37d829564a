# A game that fetches Twinstep as it builds. The test gives ORIGIN, which stands for a repository's URL.
cmake_minimum_required(VERSION 3.16)
project(game CXX)

include(FetchContent)
FetchContent_Declare(twinstep ${ORIGIN})
FetchContent_MakeAvailable(twinstep)

set(CMAKE_CXX_STANDARD 17)
add_library(main OBJECT game.cpp)
target_link_libraries(main PRIVATE twinstep::static)
target_compile_options(main PRIVATE -fno-exceptions -fno-rtti -Wall -Wextra -Werror)

add_executable(shared $<TARGET_OBJECTS:main>)
target_link_libraries(shared PRIVATE twinstep::twinstep)
add_executable(static $<TARGET_OBJECTS:main>)
target_link_libraries(static PRIVATE twinstep::static)
