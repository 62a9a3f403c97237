add_subdirectory(http)
gavel_library(server FOLDERS api auth dispatch routes site
              PUBLIC gavel_http gavel_worker gavel_store gavel_report gavel_web
              PRIVATE gavel_statement PkgConfig::sodium PkgConfig::icu)
