#pragma once

#include "tests/support/eventually.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/visitor.hpp"

namespace gavel::testing {

/// A `gavel serve` that is ready for requests. It is killed on destruction.
struct Served : Process {
  Served(const fs::path& folder, const fs::path& data, int wanted_port = 0,
         const ProcessOptions& options = {})
      : Served({gavel_program(), "serve", folder, "--data", data, "--port",
                std::to_string(wanted_port)},
               options) {}
  explicit Served(const std::vector<std::string>& argv, const ProcessOptions& options = {})
      : Process(argv, options) {
    const auto is_ready = [&] { return out().find("Sandbox:") != std::string::npos; };
    eventually([&] { return is_ready() || err().find("error") != std::string::npos; });
    if (!is_ready()) throw HostError("gavel serve did not start: " + err());
    for (const std::string& word : split_words(out())) {
      if (word.starts_with("http:")) port = std::stoi(word.substr(word.rfind(':') + 1));
      if (word.find("/setup#") != std::string::npos) setup_link = word;
    }
  }

  int port = 0;
  std::string setup_link;
};

}  // namespace gavel::testing
