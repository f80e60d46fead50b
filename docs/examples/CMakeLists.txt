cmake_minimum_required(VERSION 3.18)
project(primates_examples LANGUAGES C CXX)

find_package(primates 1 REQUIRED)

add_executable(seal seal.c)
target_link_libraries(seal PRIVATE primates::primates)

add_executable(batch batch.cpp)
target_compile_features(batch PRIVATE cxx_std_11)
target_link_libraries(batch PRIVATE primates::static)
