# Made by `micromouse compile`. Use it with:
#   add_subdirectory(path/to/this/folder)
#   target_link_libraries(my_firmware mouse_logic)
cmake_minimum_required(VERSION 3.13)
project(mouse_logic C)

add_library(mouse_logic STATIC mouse_logic.c)
target_include_directories(mouse_logic PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(mouse_logic PRIVATE c_std_99)

add_executable(mouse_logic_example EXCLUDE_FROM_ALL examples/plain/main.c)
target_link_libraries(mouse_logic_example mouse_logic)
