# gavel's own objects, linked a second time, statically. scripts/make-portable builds this target,
# having put the archives that Debian lacks into lib/ beside it.
set(folder "${PROJECT_SOURCE_DIR}/build/portable")
add_executable(gavel-portable EXCLUDE_FROM_ALL host.cpp iconv.cpp locale.cpp $<TARGET_OBJECTS:gavel>)
set_target_properties(gavel-portable PROPERTIES OUTPUT_NAME gavel RUNTIME_OUTPUT_DIRECTORY "${folder}")
target_link_directories(gavel-portable PRIVATE "${folder}/lib")
target_link_options(gavel-portable PRIVATE -static -s -Wl,--gc-sections,--wrap=newlocale)

# That libnats has larger structures than the system's, so the queue is compiled with its headers.
file(GLOB queue_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/judge/queue/*.cpp")
target_sources(gavel-portable PRIVATE ${queue_sources})
target_include_directories(gavel-portable SYSTEM PRIVATE "${folder}")
get_property(ours GLOBAL PROPERTY GAVEL_LIBRARIES)
list(REMOVE_ITEM ours gavel_queue)

# Ours are named as files, since as targets they would bring their shared libraries along.
list(TRANSFORM ours REPLACE ".+" "$<TARGET_FILE:\\0>")
set(others boost_url boost_json boost_container boost_filesystem fmt yaml-cpp csv sodium pugixml md4c
           SQLiteCpp sqlite3 nats_static curl ssl crypto archive nettle acl zstd lz4 bz2 xml2 lzma z
           icui18n icuuc icudata)
list(TRANSFORM others PREPEND -l)
target_link_libraries(gavel-portable PRIVATE
  gavel_options -Wl,--start-group ${ours} ${others} -Wl,--end-group)
