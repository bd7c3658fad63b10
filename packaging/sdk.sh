# shellcheck shell=bash
# Sourced by scripts/package: lays out the SDK for C and C++.

# pack_sdk ARCHIVE
pack_sdk() {
  local sdk=${work:?}/surefoot-sdk-${version:?}
  copy_tracked . "$sdk" docs include 'examples/*.c' 'examples/*.cpp'
  cp bindings/cpp/surefoot.hpp "$sdk/include"
  cp packaging/sdk-readme.md "$sdk/README.md"
  cp -r "${lib:?}" "$work"/legal/* "$sdk"
  install -D --mode=644 packaging/surefoot-config.cmake "$sdk/cmake/surefoot-config.cmake"
  cmake -DVERSION="$version" -DFILE="$sdk/cmake/surefoot-config-version.cmake" -P packaging/write-version.cmake
  write_tar "$sdk" "$1"
}
