find_package(SQLiteCpp REQUIRED)
gavel_library(store PUBLIC gavel_contest PRIVATE SQLiteCpp Boost::json)

file(GLOB migrations RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/migrations" CONFIGURE_DEPENDS
     migrations/*.sql)
gavel_embed(gavel_store store_migrations BASE "${CMAKE_CURRENT_SOURCE_DIR}/migrations"
            FILES ${migrations})
