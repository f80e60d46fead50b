# Sets primates_backends: those that PRIMATES_BACKENDS names, or else the portable one and every
# other that the compiler can build for its target.
include(CheckCSourceCompiles)

set(PRIMATES_BACKENDS "" CACHE STRING
  "Back ends to build, of ${PRIMATES_KNOWN_BACKENDS}. Empty: all that suit the target.")

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR knows nothing of flags such as -m32.
function(primates_can_build backend result)
  if(NOT DEFINED PRIMATES_${backend}_ARCHITECTURE)
    set(${result} TRUE PARENT_SCOPE)
    return()
  endif()
  list(JOIN PRIMATES_${backend}_FLAGS " " CMAKE_REQUIRED_FLAGS)
  set(CMAKE_REQUIRED_QUIET TRUE)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  # GCC on Windows does not align the stack for the vectors that it spills.
  check_c_source_compiles("
    #if !defined(${PRIMATES_${backend}_ARCHITECTURE}) || defined(_WIN32)
    #error
    #endif
    int main(void) { return 0; }" PRIMATES_CAN_BUILD_${backend})
  set(${result} "${PRIMATES_CAN_BUILD_${backend}}" PARENT_SCOPE)
endfunction()

set(primates_backends ${PRIMATES_BACKENDS})
list(REMOVE_DUPLICATES primates_backends)
foreach(backend IN LISTS primates_backends)
  if(NOT backend IN_LIST PRIMATES_KNOWN_BACKENDS)
    message(FATAL_ERROR "PRIMATES_BACKENDS: ${backend} is not one of ${PRIMATES_KNOWN_BACKENDS}")
  endif()
  primates_can_build(${backend} possible)
  if(NOT possible)
    message(FATAL_ERROR "PRIMATES_BACKENDS: this compiler cannot build ${backend} for its target")
  endif()
endforeach()

set(has_portable FALSE)
foreach(backend IN LISTS PRIMATES_KNOWN_BACKENDS)
  if(NOT DEFINED PRIMATES_${backend}_ARCHITECTURE)
    if(backend IN_LIST primates_backends)
      set(has_portable TRUE)
    endif()
  elseif(NOT PRIMATES_BACKENDS)
    primates_can_build(${backend} possible)
    if(possible)
      list(APPEND primates_backends ${backend})
    endif()
  endif()
endforeach()

# Whatever was asked for, the library runs on every CPU of its architecture.
if(NOT has_portable AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  list(APPEND primates_backends ${PRIMATES_PORTABLE_8})
elseif(NOT has_portable)
  list(APPEND primates_backends ${PRIMATES_PORTABLE_4})
endif()
message(STATUS "libprimates back ends: ${primates_backends}")
