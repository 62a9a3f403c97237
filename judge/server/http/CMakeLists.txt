find_package(ZLIB REQUIRED)
gavel_library(http PUBLIC gavel_report
              PRIVATE Boost::url ZLIB::ZLIB)
