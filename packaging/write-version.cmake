# Writes to FILE what tells find_package the SDK's VERSION.
include(CMakePackageConfigHelpers)
# The ABI only grows, so a later minor version serves. surefoot-config.cmake checks the processor.
write_basic_package_version_file("${FILE}" VERSION "${VERSION}" COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
