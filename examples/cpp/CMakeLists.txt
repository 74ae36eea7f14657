cmake_minimum_required(VERSION 3.28)
project(dendrix_example LANGUAGES CXX)

find_package(dendrix REQUIRED)
add_executable(small_study small_study.cc)
target_link_libraries(small_study PRIVATE dendrix::dendrix)
