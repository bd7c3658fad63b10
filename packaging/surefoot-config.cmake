# find_package(surefoot) defines these, for the platform that is being built for:
#
#   surefoot::shared   except on iOS and the web
#   surefoot::static   except on Windows with a compiler other than MinGW

# Sets `result` to the name that the platform's folder in lib would have.
function(_surefoot_platform result)
  string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
  # On Windows, the system's processor is the host's even when the compiler builds for another.
  foreach(id IN ITEMS "${CMAKE_C_COMPILER_ARCHITECTURE_ID}" "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}")
    if(WIN32 AND id)
      string(TOLOWER "${id}" processor)
    endif()
  endforeach()
  string(TOLOWER "${CMAKE_SYSTEM_NAME}-${processor}" platform)
  string(REGEX REPLACE "-(x86_64|amd64)$" "-x64" platform "${platform}")
  string(REGEX REPLACE "-aarch64$" "-arm64" platform "${platform}")
  if(EMSCRIPTEN)
    set(platform web)
  elseif(CMAKE_SIZEOF_VOID_P EQUAL 4)
    string(APPEND platform "-32-bit")
  elseif(platform MATCHES "^darwin-")
    set(platform macos)
  elseif(platform MATCHES "^ios-")
    set(platform ios-arm64)
  endif()
  set(${result} "${platform}" PARENT_SCOPE)
endfunction()

function(_surefoot_import)
  get_filename_component(sdk "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
  _surefoot_platform(platform)
  set(lib "${sdk}/lib/${platform}")
  if(NOT IS_DIRECTORY "${lib}")
    file(GLOB platforms RELATIVE "${sdk}/lib" "${sdk}/lib/*")
    string(REPLACE ";" ", " platforms "${platforms}")
    set(surefoot_FOUND FALSE PARENT_SCOPE)
    set(surefoot_NOT_FOUND_MESSAGE "This SDK has no library for ${platform}. It has: ${platforms}." PARENT_SCOPE)
    return()
  endif()

  if(NOT TARGET surefoot::shared AND NOT platform MATCHES "^(ios-|web)")
    add_library(surefoot::shared SHARED IMPORTED)
    set_target_properties(surefoot::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${sdk}/include")
    if(WIN32)
      set_target_properties(surefoot::shared PROPERTIES
        IMPORTED_LOCATION "${lib}/surefoot.dll" IMPORTED_IMPLIB "${lib}/surefoot.lib")
    elseif(APPLE)
      set_target_properties(surefoot::shared PROPERTIES
        IMPORTED_LOCATION "${lib}/libsurefoot.dylib" IMPORTED_SONAME "@rpath/libsurefoot.dylib")
    else()
      set_target_properties(surefoot::shared PROPERTIES
        IMPORTED_LOCATION "${lib}/libsurefoot.so" IMPORTED_SONAME libsurefoot.so)
    endif()
  endif()

  if(NOT TARGET surefoot::static AND (MINGW OR NOT WIN32))
    # What Rust's standard library needs of the system.
    if(WIN32)
      set(system ntdll userenv ws2_32 dbghelp)
    elseif(ANDROID)
      set(system dl m)
    elseif(APPLE)
      set(system "")
    else()
      set(system pthread dl m rt util)
    endif()
    add_library(surefoot::static STATIC IMPORTED)
    set_target_properties(surefoot::static PROPERTIES
      IMPORTED_LOCATION "${lib}/libsurefoot.a"
      INTERFACE_INCLUDE_DIRECTORIES "${sdk}/include"
      INTERFACE_LINK_LIBRARIES "${system}")
  endif()
endfunction()

_surefoot_import()
