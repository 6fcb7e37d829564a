// The files by which build systems find the installed library. Each finds the prefix from its own place.

export function pkgConfig({ archive, system, version }, kind) {
  const libs =
    kind === "static"
      ? `Libs: \${prefix}/${archive} ${system.join(" ")}`
      : `Libs: -L\${libdir} -ltwinstep\nLibs.private: ${system.join(" ")}`;
  return `prefix=\${pcfiledir}/../..
includedir=\${prefix}/include
libdir=\${prefix}/lib

Name: Twinstep
Description: Deterministic physics for server-authoritative multiplayer games (${kind} library)
Version: ${version}
Cflags: -I\${includedir}
${libs}
`;
}

export function cmakeConfig({ shared, imports, soname, archive, system }) {
  return `if(TARGET twinstep::twinstep)
  return()
endif()
get_filename_component(_twinstep_prefix "\${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(twinstep::twinstep SHARED IMPORTED)
set_target_properties(twinstep::twinstep PROPERTIES
  IMPORTED_LOCATION "\${_twinstep_prefix}/${shared}"
  ${imports ? `IMPORTED_IMPLIB "\${_twinstep_prefix}/${imports}"` : `IMPORTED_SONAME "${soname}"`}
  INTERFACE_INCLUDE_DIRECTORIES "\${_twinstep_prefix}/include")

add_library(twinstep::static STATIC IMPORTED)
set_target_properties(twinstep::static PROPERTIES
  IMPORTED_LOCATION "\${_twinstep_prefix}/${archive}"
  INTERFACE_LINK_LIBRARIES "${system.join(";")}"
  INTERFACE_INCLUDE_DIRECTORIES "\${_twinstep_prefix}/include")

unset(_twinstep_prefix)
`;
}

/** Releases only add to the API, so this one suits any request for an earlier one. */
export function cmakeVersion({ version }) {
  return `set(PACKAGE_VERSION "${version}")
if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
`;
}
