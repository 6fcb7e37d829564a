# Finds Rust, and works out what to ask of it: rust_target, cargo_arguments, rust_flags, features, cargo_output and
# system_libraries.

find_program(TWINSTEP_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
get_filename_component(cargo_folder "${TWINSTEP_CARGO}" DIRECTORY)
find_program(TWINSTEP_RUSTC rustc HINTS "${cargo_folder}" NO_CMAKE_FIND_ROOT_PATH)
execute_process(COMMAND "${TWINSTEP_RUSTC}" -vV WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE about)
if(NOT TWINSTEP_CARGO OR NOT about MATCHES "^rustc ([^\n]+)\n.*\nhost: ([^\n]+)")
  message(FATAL_ERROR "Twinstep needs cargo and rustc, of Rust 1.94 or later. Install them from https://rustup.rs")
endif()
set(rustc_version "${CMAKE_MATCH_1}")
set(rust_target "${CMAKE_MATCH_2}")

if(TWINSTEP_TARGET)
  set(rust_target "${TWINSTEP_TARGET}")
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "To cross-compile, set TWINSTEP_TARGET to Rust's name for the target.")
endif()
if(NOT TWINSTEP_PROFILE MATCHES "^(release|quick|dev)$")
  message(FATAL_ERROR "TWINSTEP_PROFILE: expected release, quick or dev, got \"${TWINSTEP_PROFILE}\".")
endif()

set(rust_flags ${TWINSTEP_RUSTFLAGS})
if(TWINSTEP_AVX2)
  if(NOT rust_target MATCHES "^x86_64-")
    message(FATAL_ERROR "TWINSTEP_AVX2 needs an x86-64 target, and this one is ${rust_target}.")
  endif()
  # scripts/build/rust.mjs gives the reason for each.
  list(APPEND rust_flags -Ctarget-cpu=x86-64-v3 -Ctarget-feature=-fma -Cllvm-args=-x86-sse2avx)
endif()
if(rust_target MATCHES "-musl$")
  # Rust links musl statically by default, and then makes no shared library.
  list(APPEND rust_flags -Ctarget-feature=-crt-static)
endif()

# A profile names functions by their symbols, which another compiler, target or feature changes.
set(profiles "${PROJECT_SOURCE_DIR}/bindings/node/profile")
if(TWINSTEP_PGO AND TWINSTEP_PROFILE STREQUAL "release" AND NOT TWINSTEP_THREADS AND EXISTS "${profiles}/library.profdata")
  file(READ "${profiles}/made-for.json" note)
  string(FIND "${note}" "\"rustc\": \"${rustc_version}\",\n  \"host\": \"${rust_target}\"" position)
  if(position GREATER_EQUAL 0)
    list(APPEND rust_flags "-Cprofile-use=${profiles}/library.profdata" -Cllvm-args=-no-pgo-warn-mismatch)
  endif()
endif()

set(features host-allocator)
if(TWINSTEP_THREADS)
  string(APPEND features ",threads")
endif()
# Without the rlib among the crate types, Cargo also applies link-time optimisation.
set(cargo_arguments --locked --package=twinstep --lib --crate-type=cdylib,staticlib --features=${features}
  --profile=${TWINSTEP_PROFILE} "--target-dir=${TWINSTEP_CARGO_DIR}")
string(REPLACE "dev" "debug" cargo_output "${TWINSTEP_PROFILE}")
# The target is named so that the flags do not reach build scripts and macros. A plain dev build leaves it out, and so
# shares what `cargo build` has compiled.
if(TWINSTEP_TARGET OR rust_flags OR NOT TWINSTEP_PROFILE STREQUAL "dev")
  list(APPEND cargo_arguments --target=${rust_target})
  string(PREPEND cargo_output "${rust_target}/")
endif()
string(PREPEND cargo_output "${TWINSTEP_CARGO_DIR}/")

# No dependency needs a system library that Rust's standard one does not, so an empty crate gives the list.
file(WRITE "${PROJECT_BINARY_DIR}/empty.rs" "")
execute_process(
  COMMAND "${TWINSTEP_RUSTC}" --crate-type=staticlib --target=${rust_target} ${rust_flags} --color=never
    --print=native-static-libs "${PROJECT_BINARY_DIR}/empty.rs" -o "${PROJECT_BINARY_DIR}/empty.a"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  ERROR_VARIABLE notes)
file(REMOVE "${PROJECT_BINARY_DIR}/empty.a")
if(NOT notes MATCHES "native-static-libs: ([^\r\n]*)")
  message(FATAL_ERROR "rustc cannot build for ${rust_target}:\n${notes}")
endif()
string(REPLACE " " ";" system_libraries "${CMAKE_MATCH_1}")
list(REMOVE_DUPLICATES system_libraries)
# The compiler adds its own runtime, in the form that suits the rest of the link.
list(FILTER system_libraries EXCLUDE REGEX "^(-lc|-lgcc_s|-lSystem|/defaultlib:.*)$")
