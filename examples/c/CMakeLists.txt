cmake_minimum_required(VERSION 3.16)
project(room C)

find_package(twinstep REQUIRED)

add_executable(room room.c)
target_compile_features(room PRIVATE c_std_99)
target_link_libraries(room PRIVATE twinstep::twinstep)
