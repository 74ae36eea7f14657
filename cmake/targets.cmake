# The kinds of target that dendrix is made of. Each takes the sources of its folder, and of FOLDERS
# below it; those named *.test.cc become the program build/tests/NAME_tests.

function(_dendrix_library target kind name)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "FOLDERS;USES;LIBRARIES;TEST_LIBRARIES")
  list(TRANSFORM arg_FOLDERS APPEND /*.cc)
  list(TRANSFORM arg_USES PREPEND dendrix_)
  file(GLOB sources CONFIGURE_DEPENDS *.cc ${arg_FOLDERS})
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "\\.test\\.cc$")
  list(FILTER sources EXCLUDE REGEX "\\.test\\.cc$")

  foreach(source IN LISTS sources)  # Highway compiles these once for each instruction set
    file(STRINGS ${source} dispatches REGEX "hwy/foreach_target.h")
    if(dispatches)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()

  add_library(${target} ${kind} ${sources})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE fmt::fmt ${arg_LIBRARIES})

  if(DENDRIX_DEVELOPER AND tests)
    add_executable(${name}_tests ${tests})
    target_compile_options(${name}_tests PRIVATE -O0 -U_FORTIFY_SOURCE)  # a third of the compile time
    target_link_libraries(${name}_tests PRIVATE ${target} fmt::fmt GTest::gmock_main
                                                ${arg_TEST_LIBRARIES})
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                   ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
  endif()
endfunction()

# dendrix_layer(NAME [FOLDERS ...] [USES layer...] [LIBRARIES ...] [TEST_LIBRARIES ...])
# One layer of the library: libdendrix_NAME.so.
function(dendrix_layer name)
  _dendrix_library(dendrix_${name} SHARED ${name} ${ARGN})
  target_link_libraries(dendrix INTERFACE dendrix_${name})
endfunction()

# dendrix_module(NAME ...), with the same arguments.
# An optional part that nothing links to: core/module.h loads it on first use.
function(dendrix_module name)
  _dendrix_library(dendrix_module_${name} SHARED ${name} ${ARGN})
  if(DENDRIX_OPTIONAL_PARTS)
    set_property(GLOBAL APPEND PROPERTY DENDRIX_MODULES dendrix_module_${name})
  else()
    set_target_properties(dendrix_module_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# dendrix_embed(TARGET HEADER NAME FILE [NAME FILE ...])
# Gives the target <HEADER>, in which each NAME is a string constant with the text of its FILE.
function(dendrix_embed target header)
  while(ARGN)
    list(POP_FRONT ARGN name file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(APPEND constants "constexpr const char* ${name} = R\"embedded(${text})embedded\";\n")
  endwhile()
  file(CONFIGURE OUTPUT embedded/${header} CONTENT "@constants@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
