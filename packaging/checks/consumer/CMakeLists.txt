# A game's project, as scripts/test-release builds it against the SDK. That adds first.cpp and test.cpp.
cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -pedantic -Werror)
# Or the compiler would keep quiet about our headers.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)

find_package(surefoot ${VERSION} EXACT REQUIRED)
# Parts of a large project each look for it.
find_package(surefoot REQUIRED)

function(add_program name source library)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

add_program(shared "${surefoot_DIR}/../examples/obstruction.c" surefoot::shared)
add_program(static "${surefoot_DIR}/../examples/obstruction.c" surefoot::static)
add_program(first first.cpp surefoot::shared)
add_program(wrapper test.cpp surefoot::static)

if(WIN32)
  add_custom_command(TARGET shared POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:surefoot::shared> $<TARGET_FILE_DIR:shared>)
endif()
