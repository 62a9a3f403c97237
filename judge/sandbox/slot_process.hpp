#pragma once

#include <memory>

#include "judge/base/unique_fd.hpp"

namespace gavel {

/// A running slot program and the socket to it. This is the one place that uses Boost.Process,
/// whose layout differs between releases.
class SlotProcess {
 public:
  SlotProcess();
  /// Calls `hang_up`, and waits for the process to end.
  ~SlotProcess();

  int channel() const { return channel_.get(); }
  /// Tells the process to end, without waiting.
  void hang_up() const;

 private:
  struct Handle;
  UniqueFd channel_;
  std::unique_ptr<Handle> handle_;
};

}  // namespace gavel
