#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace gavel {

/// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;
};

enum class Severity { Warning, Error };

/// A fault in something that the user gave us, and how to mend it.
struct Diagnostic {
  Location location;
  std::string message;
  std::string remedy;
  Severity severity = Severity::Error;
};

/// "file:3:7: error: message", with the remedy on a second line. Safe to print on a terminal.
std::string to_string(const Diagnostic& diagnostic);

/// Bad usage or an unusable package: exit code 2.
class UserError : public std::runtime_error {
 public:
  explicit UserError(Diagnostic diagnostic);
  UserError(Location location, std::string message, std::string remedy);

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// A fault of this machine or of Gavel. It ends as JE or exit code 3, and never counts against a
/// contestant.
class HostError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws a HostError "cannot <attempt>: <what errno says>".
[[noreturn]] void throw_errno(std::string_view attempt);

}  // namespace gavel
