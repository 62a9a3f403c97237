#pragma once

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/visitor.hpp"

namespace gavel::testing {

/// A `gavel serve` that is ready for requests. It is killed on destruction.
struct Served : Process {
  Served(const fs::path& folder, const fs::path& data, int wanted_port = 0)
      : Process({gavel_program(), "serve", folder, "--data", data, "--port",
                 std::to_string(wanted_port)}) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(3);
    while (out().find("Sandbox:") == std::string::npos) {
      if (std::chrono::steady_clock::now() > deadline || err().find("error") != std::string::npos) {
        throw HostError("gavel serve did not start: " + err());
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    for (const std::string& word : split_words(out())) {
      if (word.starts_with("http:")) port = std::stoi(word.substr(word.rfind(':') + 1));
      if (word.find("/setup#") != std::string::npos) setup_link = word;
    }
  }

  int port = 0;
  std::string setup_link;
};

}  // namespace gavel::testing
