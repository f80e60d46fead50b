# primates._native, with the library inside it. From Python 3.11 it uses the stable ABI.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(SKBUILD_SABI_COMPONENT)
  set(abi USE_SABI ${SKBUILD_SABI_VERSION})
endif()
python_add_library(_native MODULE ${abi} WITH_SOABI
  shared/library/python/native.c $<TARGET_OBJECTS:primates_objects>)
target_compile_options(_native PRIVATE -Wall -Wextra)
# Otherwise its calls could bind to a libprimates that the process had loaded before.
target_link_options(_native PRIVATE $<$<PLATFORM_ID:Linux,FreeBSD>:LINKER:-Bsymbolic>)
install(TARGETS _native DESTINATION primates)
